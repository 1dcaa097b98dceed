//! What a hunt's long games say about its deck, and what they promise a hunter.

mod evidence;
mod gain;
mod model;
mod outlook;
mod prospects;

pub(super) use evidence::Evidence;
pub use evidence::LongGameCounts;
pub use model::{Model, fork_worth, richest_with_tail};
pub use outlook::Outlook;
pub(super) use outlook::Standing;
pub use prospects::{Basis, Budget, Forecast, ForecastOptions, Target};
