//! Backward extension: from a long game to the longest fair deals that join it.

use bmn_engine::Packed;
use bmn_rules::{Length, Measure};

/// Ends a walk through a family far larger than any seen in the 52-card deck, after some 20 ms.
pub(super) const WALK_BUDGET: u64 = 500_000;

pub(super) const MEASURES: [Measure; 2] = [Measure::Tricks, Measure::Cards];

/// The longest fair deal, by each of [`MEASURES`], that joins the game within its first `reach`
/// tricks. The game's own deal is one of them.
pub(super) fn extend(deal: Packed, length: Length, reach: u64) -> [(Packed, Length); 2] {
    let mut best = [(deal, length); 2];
    let tricks = reach.min(length.tricks - 1);
    if let Some((junction, cards)) = deal.after(tricks) {
        let rest = length - Length { cards, tricks };
        junction.for_each_fair_ancestor(WALK_BUDGET, |fair, between| {
            for (by, best) in MEASURES.into_iter().zip(&mut best) {
                let order = by.key(between + rest).cmp(&by.key(best.1));
                if order.then_with(|| best.0.text_order(&fair)).is_gt() {
                    *best = (fair, between + rest);
                }
            }
        });
    }
    best
}
