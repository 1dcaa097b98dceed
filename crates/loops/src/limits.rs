//! How large a deck may be, and how much work a search may do.

use bmn_engine::MAX_PACKED_CARDS;
use bmn_rules::Deck;

/// The most cards in a deck that loops are built for.
pub const MAX_DECK: usize = 120;

/// Says whether to put the work down.
pub(crate) type Halt<'a> = &'a dyn Fn() -> bool;

/// Cuts an allowance of `work` whose cost grows with this power of a large deck's size.
pub(crate) fn scaled(work: u64, deck: Deck, power: u32) -> u64 {
    let size = deck.size().max(MAX_PACKED_CARDS) as u64;
    (0..power).fold(work, |work, _| work * MAX_PACKED_CARDS as u64 / size)
}
