//! The length of a game, and which of two games is the longer.

use std::{cmp::Ordering, fmt, ops};

use serde::{Deserialize, Serialize};

use crate::Deal;

/// A stretch of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Length {
    /// Cards turned.
    pub cards: u64,
    /// Tricks played. An unfinished last pile counts as one.
    pub tricks: u64,
}

impl ops::Add for Length {
    type Output = Length;

    fn add(self, other: Length) -> Length {
        Length { cards: self.cards + other.cards, tricks: self.tricks + other.tricks }
    }
}

impl ops::Sub for Length {
    type Output = Length;

    fn sub(self, other: Length) -> Length {
        Length { cards: self.cards - other.cards, tricks: self.tricks - other.tricks }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Length { cards, tricks } = *self;
        write!(f, "{tricks} trick{}, {cards} card{}", plural(tricks), plural(cards))
    }
}

/// A deal whose game finishes, with its length.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Game {
    /// The hands at the start.
    pub deal: Deal,
    /// How long it lasts.
    #[serde(flatten)]
    pub length: Length,
}

/// What makes one game longer than another. The other count breaks a tie, then the deal's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Most tricks.
    #[default]
    Tricks,
    /// Most cards.
    Cards,
}

impl Measure {
    /// A key that is greater for the longer game.
    pub fn key(self, length: Length) -> (u64, u64) {
        match self {
            Measure::Tricks => (length.tricks, length.cards),
            Measure::Cards => (length.cards, length.tricks),
        }
    }

    /// The order that puts the longest game first.
    pub fn longest_first(self, one: &Game, other: &Game) -> Ordering {
        self.key(other.length).cmp(&self.key(one.length)).then_with(|| one.deal.cmp(&other.deal))
    }
}
