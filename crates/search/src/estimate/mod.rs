//! What samples say about a deck, and what they promise a hunter.

mod evidence;
mod forecast;
mod gain;
mod outlook;
mod prospects;
mod sample;
mod tail;

pub(crate) use evidence::Evidence;
pub use evidence::LongGameCounts;
pub use forecast::Forecast;
pub use outlook::Outlook;
pub(crate) use outlook::Standing;
pub use prospects::{Basis, Budget, ForecastOptions, Prospects, Target, prospects};
pub use sample::{Estimate, Quantile};
pub use tail::Tail;
