//! The hands, and the one way that the program writes them.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Card, Deck, MAX_CARDS, MAX_PLAYERS};

/// Two to ten non-empty hands, the leader's first: a deal, or any position between tricks.
///
/// It prints and parses as `hand/hand` in `-JQKA`, top card first, and sorts as that text does.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deal {
    cards: Vec<Card>,
    /// Where each hand starts, and then where the last ends.
    bounds: [u16; MAX_PLAYERS + 1],
    players: u8,
}

/// Why some hands are not a deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The leader has no cards.
    #[error("the first hand is empty")]
    FirstHandEmpty,
    /// Player 2 has no cards.
    #[error("the second hand is empty")]
    SecondHandEmpty,
    /// The later player of this number has no cards.
    #[error("hand {0} is empty")]
    LaterHandEmpty(usize),
    /// There are fewer hands than two, or more than [`MAX_PLAYERS`]: this many.
    #[error("a game has from 2 to {MAX_PLAYERS} players, with a hand each, not {0}")]
    Players(usize),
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

impl DealError {
    /// The error for the hand at this index.
    pub fn empty_hand(index: usize) -> DealError {
        match index {
            0 => DealError::FirstHandEmpty,
            1 => DealError::SecondHandEmpty,
            _ => DealError::LaterHandEmpty(index + 1),
        }
    }
}

impl Deal {
    /// A deal for two, from the leader's hand and the other's, top card first.
    pub fn new(first: &[Card], second: &[Card]) -> Result<Deal, DealError> {
        Deal::of_hands([first, second].into_iter())
    }

    /// A deal from its hands in order of play, each top card first.
    pub fn of_hands(
        hands: impl ExactSizeIterator<Item = impl AsRef<[Card]>>,
    ) -> Result<Deal, DealError> {
        let players = hands.len();
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(DealError::Players(players));
        }
        let (mut cards, mut bounds) = (Vec::with_capacity(64), [0; MAX_PLAYERS + 1]);
        for (index, hand) in hands.enumerate() {
            if hand.as_ref().is_empty() {
                return Err(DealError::empty_hand(index));
            }
            cards.extend_from_slice(hand.as_ref());
            bounds[index + 1] = cards.len() as u16;
        }
        match cards.len() {
            ..=MAX_CARDS => Ok(Deal { cards, bounds, players: players as u8 }),
            size => Err(DealError::TooLarge(size)),
        }
    }

    /// How many hands there are.
    pub fn players(&self) -> usize {
        self.players.into()
    }

    /// The hands in order of play, each top card first.
    pub fn hands(&self) -> impl ExactSizeIterator<Item = &[Card]> + Clone {
        (0..self.players()).map(|index| self.hand(index))
    }

    /// The leader's hand, top card first.
    pub fn first(&self) -> &[Card] {
        self.hand(0)
    }

    /// The next player's hand, top card first.
    pub fn second(&self) -> &[Card] {
        self.hand(1)
    }

    /// How many cards the hands hold.
    pub fn size(&self) -> usize {
        self.cards.len()
    }

    /// Whether the hands are all the same size, which makes this a fair deal.
    pub fn is_balanced(&self) -> bool {
        self.hands().all(|hand| hand.len() == self.first().len())
    }

    /// The deck that was dealt.
    pub fn deck(&self) -> Deck {
        Deck::of(&self.cards)
    }

    fn hand(&self, index: usize) -> &[Card] {
        &self.cards[self.bounds[index].into()..self.bounds[index + 1].into()]
    }

    fn text(&self) -> String {
        let mut text = Vec::with_capacity(self.size() + self.players());
        for hand in self.hands() {
            text.extend(hand.iter().map(|card| card.symbol() as u8));
            text.push(b'/');
        }
        text.pop();
        String::from_utf8(text).expect("the symbols are ASCII")
    }
}

impl FromStr for Deal {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Deal, DealError> {
        let separators = text.bytes().filter(|&byte| byte == b'/').count();
        if separators == 0 {
            return Err(DealError::NoSeparator);
        }
        let (card, mut others) = (|byte: u8| Card::from_symbol(byte.into()), 0);
        let cards = text.bytes().map(card).inspect(|card| others += usize::from(card.is_none()));
        let cards = Vec::from_iter(cards.map(|card| card.unwrap_or(Card::Plain)));
        if others > separators {
            let is_unknown =
                |&(symbol, _): &(char, _)| symbol != '/' && Card::from_symbol(symbol).is_none();
            let (symbol, place) = text.chars().zip(1..).find(is_unknown).unwrap_or_default();
            return Err(DealError::UnknownCard { symbol, place });
        }
        let (mut sizes, mut start) = (text.split('/').map(str::len), 0);
        Deal::of_hands((0..separators + 1).map(|_| {
            let hand = &cards[start..][..sizes.next().unwrap_or(0)];
            start += hand.len() + 1;
            hand
        }))
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Deal {
    fn cmp(&self, other: &Deal) -> Ordering {
        if self.bounds == other.bounds {
            let symbol = |card: &Card| card.symbol();
            return self.cards.iter().map(symbol).cmp(other.cards.iter().map(symbol));
        }
        self.text().cmp(&other.text())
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
        deal.text()
    }
}
