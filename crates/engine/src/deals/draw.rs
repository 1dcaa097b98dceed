//! Random layouts and orders.
//!
//! Grid `g` reads stream `g` of ChaCha8, whose key is the seed, little-endian, then zeros. Each draw
//! takes one 32-bit word per court card, so any draw can be made alone, on any device. The layouts
//! are drawn first, then the orders.

use bmn_rules::Deck;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{Order, sorted_order};
use crate::Word;

pub(super) struct Draws {
    words: ChaCha8Rng,
    size: usize,
    courts: usize,
    sorted: Order,
}

impl Draws {
    pub fn new(deck: Deck, seed: u64, grid: u64) -> Draws {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(grid);
        Draws { words, size: deck.size(), courts: deck.courts(), sorted: sorted_order(&deck) }
    }

    pub fn skip_to(&mut self, draw: usize) -> &mut Draws {
        self.words.set_word_pos((draw * self.courts) as u128);
        self
    }

    /// Floyd's method for a random subset.
    #[inline]
    pub fn layout<W: Word>(&mut self) -> W {
        (self.size - self.courts..self.size).fold(W::ZERO, |layout, last| {
            let picked = W::ONE << self.up_to(last) as u32;
            layout
                | std::hint::select_unpredictable(
                    layout & picked == W::ZERO,
                    picked,
                    W::ONE << last as u32,
                )
        })
    }

    pub fn order(&mut self) -> Order {
        let mut order = self.sorted;
        for last in 0..self.courts {
            order.swap(last, self.up_to(last));
        }
        order
    }

    /// Never rejecting a word keeps the draws aligned, for a bias of under 3 parts in 10^8.
    #[inline]
    fn up_to(&mut self, last: usize) -> usize {
        ((u64::from(self.words.next_u32()) * (last as u64 + 1)) >> 32) as usize
    }
}
