//! Play Beggar-my-neighbour exactly, and search for its longest and endless games.
//!
//! This is the stable API. The `bmn-*` crates behind it may change in any release. Long runs, with
//! saving, shards and GPUs, are the job of the `bmn` program.
//!
//! ```
//! use bmn::{DEFAULT_MAX_TRICKS, Deck, Rules};
//!
//! let deal = bmn::read_deal("1: J-- 2: -J-")?;
//! let outcome = bmn::play(&deal, Rules::Standard, DEFAULT_MAX_TRICKS);
//! assert_eq!(outcome.period().map(|period| period.tricks), Some(2));
//! assert_eq!(bmn::family(&deal, 1000)?.positions, 3);
//!
//! let census = bmn::census("12,2,2,0,0".parse()?, Rules::Standard)?;
//! assert_eq!((census.deals, census.endless), (10_920, 18));
//!
//! let best = bmn::hunt(Deck::STANDARD, 1, 100_000)?.best.remove(0);
//! assert_eq!(bmn::play(&best.deal, Rules::Standard, DEFAULT_MAX_TRICKS).length(), best.length);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::{fmt::Display, num::NonZero, thread::available_parallelism};

use bmn_engine::Cpu;
use bmn_rules::Measure;
pub use bmn_rules::{
    Card, DEFAULT_MAX_TRICKS, Deal, DealError, Deck, DeckError, Game, Length, MAX_CARDS, Outcome,
    Rules, Seat, UnknownRules, play,
};
use bmn_search::{Results, Search};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Why a request was refused, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn refusal(cause: impl Display) -> Error {
    Error(cause.to_string())
}

/// Reads a deal in any notation that the program takes. [`str::parse`] reads only `hand/hand`.
pub fn read_deal(text: &str) -> Result<Deal, Error> {
    bmn_notation::parse(text, bmn_notation::Notation::default()).map_err(refusal)
}

/// Every position that flows into one ending or cycle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Family {
    /// How many positions there are.
    pub positions: usize,
    /// The fair deals among them.
    pub deals: Vec<Deal>,
    /// The longest game from one of those, unless they are endless.
    pub longest: Option<Game>,
}

/// The family of `deal` under the standard rules, unless it has more than `max_positions`.
pub fn family(deal: &Deal, max_positions: usize) -> Result<Family, Error> {
    let family = bmn_engine::Family::of(deal, max_positions).map_err(refusal)?;
    Ok(Family {
        positions: family.members().len(),
        deals: family
            .replayed_deals()
            .map_err(refusal)?
            .into_iter()
            .map(|(_, deal)| deal)
            .collect(),
        longest: family.longest(Measure::Tricks),
    })
}

/// What a hunt found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hunt {
    /// The ten longest games by tricks, one per family, longest first.
    pub best: Vec<Game>,
    /// The endless deals, one per cycle.
    pub endless: Vec<Deal>,
}

/// Hunts through so many random deals on all cores, as `bmn hunt` does with the same seed.
///
/// The deck must have an even number of cards, at most 60.
pub fn hunt(deck: Deck, seed: u64, games: u64) -> Result<Hunt, Error> {
    let hunt = bmn_search::Hunt::new(deck, seed).map_err(refusal)?;
    let finds = complete(bmn_search::Hunt { games: Some(games), ..hunt })?.findings;
    Ok(Hunt {
        best: finds.best(Measure::Tricks).cloned().collect(),
        endless: finds.endless().cloned().collect(),
    })
}

/// What playing every fair deal of a deck shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// How many fair deals there are.
    pub deals: u64,
    /// How many of them never end.
    pub endless: u64,
    /// How many cycles those reach.
    pub cycles: usize,
    /// How many player 1 wins.
    pub first_player_wins: u64,
    /// The finite game with the most tricks.
    pub longest_by_tricks: Option<Game>,
    /// The finite game with the most cards.
    pub longest_by_cards: Option<Game>,
}

/// Plays every fair deal of a deck on all cores, however long that takes.
///
/// The deck must have an even number of cards, at most 60.
pub fn census(deck: Deck, rules: Rules) -> Result<Census, Error> {
    let Results { findings, effort, .. } =
        complete(bmn_search::Census::new(deck, rules).map_err(refusal)?)?;
    Ok(Census {
        deals: effort.items,
        endless: findings.endless,
        cycles: findings.cycles.len(),
        first_player_wins: findings.first_player_wins,
        longest_by_tricks: findings.longest_by_tricks,
        longest_by_cards: findings.longest_by_cards,
    })
}

fn complete<S: Search>(search: S) -> Result<Results<S>, Error> {
    let threads = available_parallelism().map_or(1, NonZero::get);
    bmn_search::complete(search, &Cpu::best().into(), threads).map_err(refusal)
}
