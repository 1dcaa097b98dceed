//! What a census counted.

use bmn_rules::{Deck, Game, Rules};
use bmn_runner::{Results, Search};
use serde::{Deserialize, Serialize};

use super::plan::CensusPlan;
use crate::{Estimate, Histogram, ReachedCycle};

/// What a census counted. `docs/formats.md` describes the fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// What was dealt.
    pub deck: Deck,
    /// The ending.
    pub rules: Rules,
    /// Whether every fair deal was played, and every settled position if all cycles were asked for.
    pub complete: bool,
    /// How many deals were.
    pub deals: u64,
    /// How many there are.
    pub deals_in_deck: Option<u128>,
    /// How many of those played never end.
    pub endless: u64,
    /// How many cycles those reach.
    pub cycles: usize,
    /// How many player 1 wins.
    pub first_player_wins: u64,
    /// The finite game with the most tricks.
    pub longest_by_tricks: Option<Game>,
    /// The finite game with the most cards.
    pub longest_by_cards: Option<Game>,
    /// If all cycles were asked for, how many there are from any split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_cycles: Option<u64>,
    /// How many positions they have. A position and its seat swap are one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle_positions: Option<u64>,
    /// How many settled positions were played to find them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled_positions: Option<u64>,
    /// The cycles that the deals reach, and then any others.
    pub found: Vec<ReachedCycle>,
    /// How many finished games had each number of tricks.
    pub tricks_histogram: Histogram,
    /// The same for cards.
    pub cards_histogram: Histogram,
}

impl Census {
    /// Sums up a census, whole or partial.
    #[doc(hidden)]
    pub fn of(results: &Results<CensusPlan>) -> Census {
        let counts = results.findings.clone();
        let reached = ReachedCycle::among(&counts);
        let others = (counts.unreached_cycles()).map(|cycle| ReachedCycle {
            deal: cycle.position,
            period: cycle.period,
            balanced: 0,
        });
        let found = reached.chain(others).collect();
        let all = results.search.all_cycles.then(|| counts.cycles_and_positions());
        Census {
            deck: results.search.deck,
            rules: results.search.rules,
            complete: results.is_complete(),
            deals: results.effort.items.saturating_sub(counts.settled_positions),
            deals_in_deck: Some(results.search.fair_deals()),
            endless: counts.endless,
            cycles: counts.cycles.len(),
            all_cycles: all.map(|(cycles, _)| cycles),
            cycle_positions: all.map(|(_, positions)| positions),
            settled_positions: all.and(Some(counts.settled_positions)),
            first_player_wins: counts.first_player_wins,
            longest_by_tricks: counts.longest_by_tricks,
            longest_by_cards: counts.longest_by_cards,
            found,
            tricks_histogram: counts.tricks,
            cards_histogram: counts.cards,
        }
    }

    /// The mean tricks of the games that finish.
    pub fn mean_tricks(&self) -> Option<f64> {
        Estimate::mean(&self.tricks_histogram).map(|mean| mean.value)
    }

    /// How many deals and settled positions the whole census plays.
    #[doc(hidden)]
    pub fn size(&self) -> u128 {
        self.plan().size().unwrap_or(0)
    }

    /// The census that gives this answer.
    pub(super) fn plan(&self) -> CensusPlan {
        CensusPlan { deck: self.deck, rules: self.rules, all_cycles: self.all_cycles.is_some() }
    }
}
