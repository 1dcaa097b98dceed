//! Two hands, and the one way that the program writes them.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Card, Deck, MAX_CARDS};

/// Two non-empty hands, the leader's first: a deal, or any position between tricks.
///
/// It prints and parses as `hand/hand` in `-JQKA`, top card first, and sorts as that text does.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deal {
    cards: Vec<Card>,
    split: usize,
}

/// Why two hands are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The leader has no cards.
    #[error("the first hand is empty")]
    FirstHandEmpty,
    /// The other player has no cards.
    #[error("the second hand is empty")]
    SecondHandEmpty,
    /// There are more than [`MAX_CARDS`]: this many.
    #[error("the deal has {0} cards, and the limit is {MAX_CARDS}")]
    TooLarge(usize),
    /// The text has no `/`.
    #[error("there is no / between the hands")]
    NoSeparator,
    /// The text has something other than `-JQKA` in a hand.
    #[error("unknown card {symbol:?} at character {place}")]
    UnknownCard {
        /// What was found.
        symbol: char,
        /// Where, counting from 1.
        place: usize,
    },
}

impl Deal {
    /// A deal from the leader's hand and the other's, top card first.
    pub fn new(first: &[Card], second: &[Card]) -> Result<Deal, DealError> {
        match (first.len(), second.len()) {
            (0, _) => Err(DealError::FirstHandEmpty),
            (_, 0) => Err(DealError::SecondHandEmpty),
            (one, two) if one + two > MAX_CARDS => Err(DealError::TooLarge(one + two)),
            (split, _) => Ok(Deal { cards: [first, second].concat(), split }),
        }
    }

    /// The leader's hand, top card first.
    pub fn first(&self) -> &[Card] {
        &self.cards[..self.split]
    }

    /// The other hand, top card first.
    pub fn second(&self) -> &[Card] {
        &self.cards[self.split..]
    }

    /// How many cards the two hands hold.
    pub fn size(&self) -> usize {
        self.cards.len()
    }

    /// Whether the hands are the same size, which makes this a fair deal.
    pub fn is_balanced(&self) -> bool {
        self.split * 2 == self.size()
    }

    /// The deck that was dealt.
    pub fn deck(&self) -> Deck {
        Deck::of(&self.cards)
    }

    fn symbols(&self) -> impl Iterator<Item = char> {
        let symbol = |card: &Card| card.symbol();
        self.first().iter().map(symbol).chain(['/']).chain(self.second().iter().map(symbol))
    }
}

impl FromStr for Deal {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Deal, DealError> {
        let hand = |text: &str, first_place: usize| -> Result<Vec<Card>, DealError> {
            let card = |(symbol, place)| {
                Card::from_symbol(symbol).ok_or(DealError::UnknownCard { symbol, place })
            };
            text.chars().zip(first_place..).map(card).collect()
        };
        let (first, second) = text.split_once('/').ok_or(DealError::NoSeparator)?;
        Deal::new(&hand(first, 1)?, &hand(second, first.len() + 2)?)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.symbols().collect::<String>())
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Deal {
    fn cmp(&self, other: &Deal) -> Ordering {
        self.symbols().cmp(other.symbols())
    }
}

impl PartialOrd for Deal {
    fn partial_cmp(&self, other: &Deal) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TryFrom<String> for Deal {
    type Error = DealError;

    fn try_from(text: String) -> Result<Deal, DealError> {
        text.parse()
    }
}

impl From<Deal> for String {
    fn from(deal: Deal) -> String {
        deal.symbols().collect()
    }
}
