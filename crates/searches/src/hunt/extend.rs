//! Backward extension: from a long game to the longest fair deals that join it.

use bmn_engine::{PackedIn, Word};
use bmn_rules::{Length, Measure};

/// Holds a walk to 4 MB, or 7 in a large deck. That is more positions than the longest known game's whole family has.
pub(super) const WALK_BUDGET: usize = 1 << 16;

pub(super) const MEASURES: [Measure; 2] = [Measure::Tricks, Measure::Cards];

/// How many tricks into a game the walk back starts. Games join their family's trunk almost at once:
/// in the standard deck, 6 missed one long find in 688 that 40 made, and 10 missed none.
const REACH: u64 = 8;
/// Games far past the threshold are rare, so they can afford a trick more for each so many.
const EXCESS_PER_REACH: u64 = 4;

/// The longest fair deal, by each of [`MEASURES`], that joins the game from `start` early on, if any
/// does. `start` may be one of them. `excess` is the game's tricks past the threshold.
pub(super) fn extend<W: Word>(
    start: PackedIn<W>,
    length: Length,
    excess: u64,
) -> Option<[(PackedIn<W>, Length); 2]> {
    let mut best = start.is_balanced().then_some([(start, length); 2]);
    let tricks = (REACH + excess / EXCESS_PER_REACH).min(length.tricks - 1);
    if let Some((junction, cards)) = start.after(tricks) {
        let rest = length - Length { cards, tricks };
        junction.for_each_fair_ancestor(WALK_BUDGET, |fair, between| {
            let best = best.get_or_insert([(fair, between + rest); 2]);
            for (by, best) in MEASURES.into_iter().zip(&mut *best) {
                let order = by.key(between + rest).cmp(&by.key(best.1));
                if order.then_with(|| best.0.text_order(&fair)).is_gt() {
                    *best = (fair, between + rest);
                }
            }
            let [by_tricks, by_cards] = best.map(|(_, length)| length - rest);
            Length { tricks: by_tricks.tricks, cards: by_cards.cards }
        });
    }
    best
}
