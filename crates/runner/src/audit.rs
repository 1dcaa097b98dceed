//! Putting claims to the plain simulator.

use bmn_rules::{Deal, Deck, Game, Outcome, Rules, play};

use crate::Error;

/// How many claims were checked, and what was wrong with each that failed.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The claims checked.
    pub checked: u64,
    /// The ones that failed.
    pub failures: Vec<String>,
}

impl Audit {
    /// Records one check.
    pub fn require(&mut self, holds: bool, failure: impl FnOnce() -> String) {
        self.checked += 1;
        if !holds {
            self.failures.push(failure());
        }
    }

    /// Checks one figure against what it should be.
    pub fn agree<T: PartialEq + std::fmt::Debug>(&mut self, name: &str, claimed: T, actual: T) {
        self.require(claimed == actual, || {
            format!("{name} is given as {claimed:?}, but is {actual:?}").replace("Some", "")
        });
    }

    /// Adds the checks of another audit.
    pub fn add(&mut self, more: Audit) {
        self.checked += more.checked;
        self.failures.extend(more.failures);
    }

    /// Checks that `game` is from a fair deal of `deck`, and finishes at its length.
    pub fn game(&mut self, game: &Game, deck: Deck, rules: Rules) {
        let Game { deal, length } = game;
        let finishes = || {
            let outcome = play(deal, rules, length.tricks);
            outcome.winner().is_some() && outcome.length() == *length
        };
        self.require(is_fair(deal, deck) && finishes(), || {
            format!("{deal} is not a fair deal of {deck} that finishes after {length}")
        });
    }

    /// Checks that `deal` is a fair deal of `deck` whose game never ends.
    pub fn endless(&mut self, deal: &Deal, deck: Deck, rules: Rules) {
        let endless = || matches!(play(deal, rules, u64::MAX), Outcome::Endless { .. });
        self.require(is_fair(deal, deck) && endless(), || {
            format!("{deal} is not an endless fair deal of {deck}")
        });
    }

    /// Fails if any claim of a worker's did.
    pub fn into_result(self) -> Result<(), Error> {
        if self.failures.is_empty() { Ok(()) } else { Err(Error::Replay(self.failures.join("; "))) }
    }
}

/// Whether `deal` is one of the fair deals of `deck`.
pub fn is_fair(deal: &Deal, deck: Deck) -> bool {
    deal.is_balanced() && deal.deck() == deck
}
