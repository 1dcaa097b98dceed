//! Which census to take.

use bmn_engine::{Deals, SettledPositions, Source};
use bmn_rules::{Deck, Rules};
use bmn_runner::{Choose, Error, Search, Setting};
use serde::{Deserialize, Serialize};

use crate::{counting::is_default, options::checked};

crate::options! {
    /// The options of a census, which plays every fair deal of a deck.
    CensusOptions {
        /// What is dealt: at most 60 cards, and an even number unless all cycles are asked for.
        /// Only a saved run has a default.
        deck: Deck,
        /// The ending. The default is the standard one.
        rules: Rules,
        /// Also finds the cycles that no fair deal reaches. The default is not to.
        all_cycles: bool,
    }
}

impl Choose for CensusOptions {
    type Search = CensusPlan;

    fn choose(&self, stored: Option<&CensusPlan>, _: Setting) -> Result<CensusPlan, Error> {
        let deck = self.deck.or(stored.map(|census| census.deck)).ok_or_else(|| {
            Error::BadInput("a census needs a deck, such as --deck 14,2,2,2,0".to_owned())
        })?;
        let rules = self.rules.or(stored.map(|census| census.rules)).unwrap_or_default();
        let all_cycles = self.all_cycles.or(stored.map(|census| census.all_cycles));
        checked(CensusPlan { deck, rules, all_cycles: all_cycles.unwrap_or(false) })
    }
}

/// A census's parameters: it plays every fair deal once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CensusPlan {
    /// What is dealt.
    pub deck: Deck,
    /// The ending.
    pub rules: Rules,
    /// Whether it also finds the cycles that no fair deal reaches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all_cycles: bool,
}

impl CensusPlan {
    /// The most deals: some 1,500 times the standard deck's, and few enough to number the units in 64 bits.
    pub const MAX_DEALS: u128 = 10u128.pow(24);

    /// A census of a deck that can have one.
    pub fn new(deck: Deck, rules: Rules) -> Result<CensusPlan, Error> {
        let census = CensusPlan { deck, rules, all_cycles: false };
        census.check().map(|()| census)
    }

    /// How many fair deals the deck has: none, if it is odd.
    pub fn fair_deals(&self) -> u128 {
        Deals::new(self.deck, Source::Every).map_or(0, |deals| deals.distinct())
    }

    /// How many settled positions it plays, after its fair deals.
    pub fn settled_positions(&self) -> u128 {
        let settled = SettledPositions::new(self.deck).ok().filter(|_| self.all_cycles);
        settled.map_or(0, |settled| settled.count())
    }
}
