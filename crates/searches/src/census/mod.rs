//! The census: every fair deal of a deck, and if asked every cycle.

mod answer;
pub mod atlas;
mod check;
mod plan;
mod recount;
mod search;
mod worker;

pub use answer::Census;
pub use plan::{CensusOptions, CensusPlan};
pub use recount::{check_settled, in_atlas};
