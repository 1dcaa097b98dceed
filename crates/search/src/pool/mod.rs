//! Runs of one deck, with any seeds and options, read as one search.

pub(crate) mod hunts;
pub(crate) mod loops;

pub use hunts::{Found, Pool, PooledRun};
pub use loops::{LoopsPool, PooledLoops};
