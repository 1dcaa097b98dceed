//! From a deck to hands.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{Card, Deal, DealError, Deck, MAX_PLAYERS};

/// A deck, and how many of its cards each player gets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealing {
    deck: Deck,
    sizes: Vec<usize>,
}

impl Dealing {
    /// Hands that are as equal as can be, the larger first. With a `split`, player 1 gets that many
    /// cards, and the others share the rest in that way.
    pub fn new(deck: Deck, players: usize, split: Option<usize>) -> Result<Dealing, DealError> {
        let sizes = match split {
            _ if !(2..=MAX_PLAYERS).contains(&players) => return Err(DealError::Players(players)),
            None => shares(deck.size(), players).collect(),
            Some(first) => {
                let others = shares(deck.size().saturating_sub(first), players - 1);
                Vec::from_iter([first].into_iter().chain(others))
            }
        };
        match sizes.iter().position(|&size| size == 0) {
            Some(empty) => Err(DealError::empty_hand(empty)),
            None => Ok(Dealing { deck, sizes }),
        }
    }

    /// What is dealt.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// The size of each hand, player 1's first.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Whether `deal` is one of its deals.
    pub fn gives(&self, deal: &Deal) -> bool {
        deal.deck() == self.deck && deal.hands().map(<[Card]>::len).eq(self.sizes.iter().copied())
    }

    /// Hands out the cards of its deck in this order, all of player 1's first.
    pub fn cut(&self, mut cards: &[Card]) -> Result<Deal, DealError> {
        Deal::of_hands(self.sizes.iter().map(|&size| cards.split_off(..size).unwrap_or_default()))
    }

    /// The random deal of this `number` among those of a `seed`.
    pub fn random(&self, seed: u64, number: u64) -> Deal {
        let mut cards = Vec::with_capacity(self.deck.size());
        Card::ALL.iter().for_each(|&card| cards.resize(cards.len() + self.deck.count(card), card));
        shuffle(&mut cards, seed, number);
        self.cut(&cards).expect("every hand has a card")
    }
}

/// For two players.
impl From<Deck> for Dealing {
    fn from(deck: Deck) -> Dealing {
        Dealing { deck, sizes: shares(deck.size(), 2).collect() }
    }
}

fn shares(cards: usize, players: usize) -> impl Iterator<Item = usize> {
    (0..players).map(move |seat| cards / players + usize::from(seat < cards % players))
}

/// It is written out because stored runs and published seeds depend on every step of it.
pub(crate) fn shuffle(cards: &mut [Card], seed: u64, number: u64) {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut words = ChaCha8Rng::from_seed(key);
    words.set_stream(number);
    for last in 1..cards.len() {
        let picked = (u128::from(words.next_u64()) * (last as u128 + 1)) >> 64;
        cards.swap(last, picked as usize);
    }
}
