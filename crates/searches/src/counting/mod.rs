//! What a census and a sample share: counting the outcomes of numbered deals.

mod counts;
mod cycles;
mod fast;

pub use counts::Counts;
pub(crate) use counts::{CycleDeals, has_numbered_deals, is_default};
pub use cycles::ReachedCycle;
pub(crate) use cycles::{check_fair_deals, cycles_by_position};
pub(crate) use fast::FastCounter;
