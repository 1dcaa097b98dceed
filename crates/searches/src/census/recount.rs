//! A census's totals against what can be known without playing its deals again.

use bmn_records::Settled;
use bmn_rules::{Deck, Rules};
use bmn_runner::{Audit, Search};
use serde_json::{Value, json};

use super::plan::CensusPlan;
use crate::{
    Counts,
    counting::{CycleDeals, check_fair_deals},
};

impl CensusPlan {
    /// Recounts each cycle's fair deals from its family, and compares a whole deck with the atlas.
    pub fn recount(&self, counts: &Counts, deals: u64) -> Audit {
        let (mut audit, whole) = (Audit::default(), Some(deals.into()) == self.size());
        for CycleDeals { deal, deals, .. } in counts.cycles.values() {
            // Families are of the standard ending, and `last-card` cuts some of their games short.
            check_fair_deals(&mut audit, deal, *deals, whole && self.rules != Rules::LastCard);
        }
        if whole && self.all_cycles {
            for (position, CycleDeals { deal, .. }) in &counts.cycles {
                audit.require(counts.all_cycles.contains_key(position), || {
                    format!("the cycle that {deal} reaches is missing from the list of all cycles")
                });
            }
            for cycle in counts.unreached_cycles().filter(|_| self.rules != Rules::LastCard) {
                check_fair_deals(&mut audit, &cycle.position, 0, true);
            }
        }
        if let (Some(game), Some(most_cards)) = (&counts.longest_by_tricks, counts.cards.longest())
            && whole
            && self.rules == Rules::Standard
        {
            let Counts { endless, first_player_wins, .. } = *counts;
            let (deck, cycles, longest_by_tricks) =
                (self.deck, counts.cycles.len() as u64, game.clone());
            let all = self.all_cycles.then(|| counts.cycles_and_positions());
            check_settled(
                &mut audit,
                &Settled {
                    deck,
                    deals: deals.saturating_sub(counts.settled_positions),
                    endless,
                    cycles,
                    first_player_wins,
                    longest_by_tricks,
                    most_cards,
                    all_cycles: all.map(|(cycles, _)| cycles),
                    cycle_positions: all.map(|(_, positions)| positions),
                },
            );
        }
        audit
    }
}

/// Checks a deck's totals against the atlas, if it is there.
pub fn check_settled(audit: &mut Audit, claimed: &Settled) {
    if let (Value::Object(fields), Some(row)) = (json!(claimed), in_atlas(claimed.deck)) {
        let row = json!(row);
        for (name, value) in fields {
            audit.require(value == row[&name], || {
                format!("{name} is given as {value}, but the atlas has {}", row[&name])
            });
        }
    }
}

/// The published totals of a deck.
pub fn in_atlas(deck: Deck) -> Option<&'static Settled> {
    bmn_records::atlas().iter().find(|row| row.deck == deck)
}
