//! How many cards there are of each kind.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Card;

/// The most cards that a deck or a deal may have.
pub const MAX_CARDS: usize = 10_000;

/// The number of cards of each kind, written `plain,J,Q,K,A` or by a name, such as `standard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deck {
    counts: [usize; 5],
}

/// Why a deck was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// The text is neither a name nor five counts.
    #[error(
        "{0:?} is not a deck: write standard, camicia, piquet, jass, spanish, double, or five counts plain,J,Q,K,A such as 36,4,4,4,4"
    )]
    Unreadable(String),
    /// There are not enough cards for two hands.
    #[error("a deck needs at least 2 cards")]
    TooSmall,
    /// There are more than [`MAX_CARDS`].
    #[error("a deck may have at most {MAX_CARDS} cards")]
    TooLarge,
}

impl Deck {
    /// The usual 52 cards.
    pub const STANDARD: Deck = Deck { counts: [36, 4, 4, 4, 4] };
    /// The Italian 40 cards.
    pub const CAMICIA: Deck = Deck { counts: [28, 4, 4, 4, 0] };
    /// The 32 cards from seven to ace.
    pub const PIQUET: Deck = Deck { counts: [16, 4, 4, 4, 4] };
    /// The 36 cards from six to ace.
    pub const JASS: Deck = Deck { counts: [20, 4, 4, 4, 4] };
    /// The 48 cards that have no tens.
    pub const SPANISH: Deck = Deck { counts: [32, 4, 4, 4, 4] };
    /// Two packs of 52 cards.
    pub const DOUBLE: Deck = Deck { counts: [72, 8, 8, 8, 8] };

    /// A deck from its counts of plain cards, jacks, queens, kings and aces.
    pub fn new(counts: [usize; 5]) -> Result<Deck, DeckError> {
        match counts.into_iter().fold(0, usize::saturating_add) {
            0 | 1 => Err(DeckError::TooSmall),
            2..=MAX_CARDS => Ok(Deck { counts }),
            _ => Err(DeckError::TooLarge),
        }
    }

    /// The deck of some cards, which nothing checks. It is not stable.
    #[doc(hidden)]
    pub fn of(cards: &[Card]) -> Deck {
        // Counts that fit 16 bits are taken many cards at a time.
        let of_some =
            |kind, some: &[Card]| some.iter().map(|&card| u16::from(card == kind)).sum::<u16>();
        let count = |kind| cards.chunks(1 << 15).map(|some| usize::from(of_some(kind, some))).sum();
        Deck { counts: Card::ALL.map(count) }
    }

    /// The counts of plain cards, jacks, queens, kings and aces.
    pub const fn counts(&self) -> [usize; 5] {
        self.counts
    }

    /// How many cards of one kind there are.
    pub const fn count(&self, card: Card) -> usize {
        self.counts[card as usize]
    }

    /// How many cards there are in all.
    pub fn size(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many court cards there are.
    pub fn courts(&self) -> usize {
        self.size() - self.count(Card::Plain)
    }

    /// Every card, in order of debt.
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        let deck = *self;
        Card::ALL.into_iter().flat_map(move |card| std::iter::repeat_n(card, deck.count(card)))
    }
}

impl FromStr for Deck {
    type Err = DeckError;

    fn from_str(text: &str) -> Result<Deck, DeckError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "standard" => Ok(Deck::STANDARD),
            "camicia" => Ok(Deck::CAMICIA),
            "piquet" => Ok(Deck::PIQUET),
            "jass" => Ok(Deck::JASS),
            "spanish" => Ok(Deck::SPANISH),
            "double" => Ok(Deck::DOUBLE),
            list => {
                let counts: Option<Vec<usize>> =
                    list.split(',').map(|count| count.trim().parse().ok()).collect();
                let five = counts.and_then(|counts| counts.try_into().ok());
                Deck::new(five.ok_or_else(|| DeckError::Unreadable(text.to_owned()))?)
            }
        }
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [plain, jacks, queens, kings, aces] = self.counts;
        f.pad(&format!("{plain},{jacks},{queens},{kings},{aces}"))
    }
}

impl TryFrom<String> for Deck {
    type Error = DeckError;

    fn try_from(text: String) -> Result<Deck, DeckError> {
        text.parse()
    }
}

impl From<Deck> for String {
    fn from(deck: Deck) -> String {
        deck.to_string()
    }
}
