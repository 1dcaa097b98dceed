//! What a caller asks of each search. Whatever is not given comes from the saved run, if there is
//! one, and otherwise has its default.

use std::hash::{BuildHasher, RandomState};

use bmn_rules::{Deal, Deck, Measure, Rules};

use crate::{Backend, Census, Error, Hunt, Loops, Search, Stats, Strategy, bench};

/// Defines a set of options, each with a method that sets it. The fields are private, so that more
/// can be added, and the set is also read from JSON with the same names.
macro_rules! options {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(pub(crate) $field: Option<$type>,)*
        }

        impl $name {
            /// Nothing is given yet.
            pub fn new() -> Self {
                Self::default()
            }

            $(
                $(#[$doc])*
                pub fn $field(mut self, $field: impl Into<Option<$type>>) -> Self {
                    self.$field = $field.into();
                    self
                }
            )*
        }
    };
}
pub(crate) use options;

/// Options from which a search's parameters follow.
pub trait Choose {
    /// The search.
    type Search: Search;

    /// The parameters, given those of a saved run.
    fn choose(
        &self,
        stored: Option<&Self::Search>,
        setting: Setting,
    ) -> Result<Self::Search, Error>;
}

/// How a run will be carried out, which some defaults depend on.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// Whether a time limit will end it.
    pub is_timed: bool,
    /// What it will play on, beside the CPU.
    pub gpus: Gpus<'a>,
}

/// The GPUs that a run will have.
#[derive(Clone, Copy)]
pub enum Gpus<'a> {
    /// It will have none.
    None,
    /// Any in this backend, with so many threads.
    Here(&'a Backend, usize),
    /// Some on other machines, which cannot be timed.
    Elsewhere,
}

/// A seed for a run that was given none. It stays exact in any JSON reader.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

fn checked<S: Search>(search: S) -> Result<S, Error> {
    search.check().map(|()| search)
}

options! {
    /// The options of a hunt for long games. With no limit, it goes on until it is stopped.
    HuntOptions {
        /// What is dealt: an even number of cards, at most 60. The default is the standard deck.
        deck: Deck,
        /// With a game's number, this decides its deal. The default is random.
        seed: u64,
        /// How many games the whole run plays.
        games: u64,
        /// Stops at a game of at least this many tricks.
        until_tricks: u64,
        /// Also treats any game of more than this many tricks as a record.
        record: u64,
        /// Games of at least this many tricks are extended backwards. The deck sets the default.
        threshold: u64,
        /// Which games to play. The default is forks where GPUs are measured to find more by them,
        /// unless both a seed and a number of games are given, and otherwise deals.
        strategy: Strategy,
        /// How far the threshold of forks rises as the hunt goes on. The deck sets the default.
        max_threshold: u64,
        /// How many of the best games to keep, up to 1,000. The default is 10.
        keep: usize,
        /// Which list of best games to give. The default is by tricks.
        by: Measure,
    }
}

impl Choose for HuntOptions {
    type Search = Hunt;

    fn choose(&self, stored: Option<&Hunt>, setting: Setting) -> Result<Hunt, Error> {
        let base = match stored {
            Some(stored) => stored.clone(),
            None => Hunt::new(self.deck.unwrap_or(Deck::STANDARD), fresh_seed())?,
        };
        let mut hunt = Hunt {
            deck: self.deck.unwrap_or(base.deck),
            seed: self.seed.unwrap_or(base.seed),
            threshold: self.threshold.unwrap_or(base.threshold),
            keep: self.keep.unwrap_or(base.keep),
            by: self.by.unwrap_or(base.by),
            games: self.games.or(base.games),
            until_tricks: self.until_tricks.or(base.until_tricks),
            record: self.record.or(base.record),
            ..base
        };
        // A published command must keep its answer on any machine.
        let is_settled = stored.is_some() || (self.seed.is_some() && self.games.is_some());
        let strategy = match self.strategy {
            Some(strategy) => strategy,
            None if is_settled || self.max_threshold.is_some() => base.strategy,
            None => bench::best_strategy(&hunt, setting.gpus)?,
        };
        if strategy != base.strategy {
            hunt = match strategy {
                Strategy::Forks => hunt.of_forks()?,
                Strategy::Deals => Hunt { strategy, max_threshold: None, ..hunt },
            };
        }
        checked(Hunt { max_threshold: self.max_threshold.or(hunt.max_threshold), ..hunt })
    }
}

options! {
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
    type Search = Census;

    fn choose(&self, stored: Option<&Census>, _: Setting) -> Result<Census, Error> {
        let deck = self.deck.or(stored.map(|census| census.deck)).ok_or_else(|| {
            Error::BadInput("a census needs a deck, such as --deck 14,2,2,2,0".to_owned())
        })?;
        let rules = self.rules.or(stored.map(|census| census.rules)).unwrap_or_default();
        let all_cycles = self.all_cycles.or(stored.map(|census| census.all_cycles));
        checked(Census { deck, rules, all_cycles: all_cycles.unwrap_or(false) })
    }
}

options! {
    /// The options of a sample of independent random deals.
    StatsOptions {
        /// What is dealt: an even number of cards. The default is the standard deck.
        deck: Deck,
        /// With a game's number, this decides its deal. The default is random.
        seed: u64,
        /// How many games the whole run plays. With no time limit, the default is a few seconds' worth.
        games: u64,
    }
}

impl Choose for StatsOptions {
    type Search = Stats;

    fn choose(&self, stored: Option<&Stats>, setting: Setting) -> Result<Stats, Error> {
        let deck = self.deck.or(stored.map(|stats| stats.deck)).unwrap_or(Deck::STANDARD);
        let seed = self.seed.or(stored.map(|stats| stats.seed)).unwrap_or_else(fresh_seed);
        let stats = Stats::new(deck, seed)?;
        // A game's length grows with the square of the deck's size.
        let usual = if stats.uses_kernel() {
            10_000_000
        } else {
            (10u64.pow(9) / deck.size().pow(2) as u64).max(100)
        };
        let otherwise = stored.map_or((!setting.is_timed).then_some(usual), |stats| stats.games);
        Ok(Stats { games: self.games.or(otherwise), ..stats })
    }
}

options! {
    /// The options of a search for endless games. With no limit, it goes on until it is stopped.
    LoopsOptions {
        /// The cards that every loop must use, at most 120. The default is those of the loop to start
        /// from, or else the standard deck.
        deck: Deck,
        /// With a unit's number, this decides its random choices. The default is random.
        seed: u64,
        /// A loop to start from, as well as from nothing.
        from: Deal,
        /// How many units of work the whole run does, each of a few seconds at most.
        units: u64,
    }
}

impl Choose for LoopsOptions {
    type Search = Loops;

    fn choose(&self, stored: Option<&Loops>, _: Setting) -> Result<Loops, Error> {
        let from = self.from.as_ref();
        let deck = self.deck.or(stored.map(|stored| stored.deck)).or(from.map(Deal::deck));
        checked(Loops {
            deck: deck.unwrap_or(Deck::STANDARD),
            seed: self.seed.or(stored.map(|stored| stored.seed)).unwrap_or_else(fresh_seed),
            from: from.or(stored.and_then(|stored| stored.from.as_ref())).cloned(),
            units: self.units.or(stored.and_then(|stored| stored.units)),
        })
    }
}
