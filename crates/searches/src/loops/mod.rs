//! The search for endless games, as units of work for the runner. `bmn-loops` does the building.

mod answer;
mod plan;
mod pool;

pub use answer::{LongestPeriod, Loops, PooledLoops};
pub use plan::{LoopsOptions, LoopsPlan};
pub use pool::pool;
