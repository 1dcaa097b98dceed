//! How large a family a page may ask for.

use bmn_core::{Deal, ErrorKind, Family, unstable::words::exact};

use crate::question::Refusal;

/// Four times the family of the longest known 52-card game.
const MAX_POSITIONS: usize = 250_000;
/// The cards in all the positions together, which bounds the work and the reply for large decks.
const MAX_CARDS: usize = 16_000_000;

/// The deal's family, unless it is more than one request may walk.
pub fn within_budget(deal: &Deal) -> Result<Family, Refusal> {
    let cap = MAX_POSITIONS.min(MAX_CARDS / deal.size());
    bmn_core::family(deal, cap).map_err(|error| match error.kind() {
        ErrorKind::OverCap => format!(
            "the family has more than {} positions, the explorer's limit for {} cards; \
             choose a smaller deal, or watch this one under Play",
            exact(cap as u64),
            exact(deal.size() as u64),
        ),
        _ => error.to_string(),
    })
}
