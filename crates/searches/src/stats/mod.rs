//! The sample: independent random deals, and what they say of the whole deck.

mod answer;
mod check;
mod plain;
mod plan;

pub use answer::Stats;
pub use plan::{StatsOptions, StatsPlan};
