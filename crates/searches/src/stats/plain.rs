//! Sampling on the plain simulator, for the decks that are too large for the kernels.

use std::ops::Range;

use bmn_rules::{Card, Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Game, Outcome, Rules, Seat, play};
use bmn_runner::{Error, Halt, Worker, in_batches};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{Counts, counting::CycleDeals};

pub(super) struct PlainCounter {
    pub deck: Deck,
    pub seed: u64,
}

impl Worker<Counts> for PlainCounter {
    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Counts)>, Error> {
        let mut counts = Counts::default();
        let played = in_batches(units[0].clone(), halt, |number, _| {
            let deal = shuffled(self.deck, self.seed, number as u64);
            match play(&deal, Rules::Standard, DEFAULT_MAX_TRICKS) {
                Outcome::Finished { length, winner } => {
                    counts.tricks.add(length.tricks, 1);
                    counts.cards.add(length.cards, 1);
                    counts.first_player_wins += u64::from(winner == Seat::First);
                    counts.offer(&Game { deal, length });
                }
                Outcome::Endless { .. } => {
                    let Cycle { position, period } =
                        Cycle::reached_by(&deal, Rules::Standard, DEFAULT_MAX_TRICKS)
                            .expect("the game has just repeated");
                    counts.endless += 1;
                    counts.add_cycle(position, CycleDeals { deal, period, deals: 1 });
                    counts.keep_cycles(Counts::most_cycles(self.deck));
                }
                Outcome::Undecided { .. } => counts.undecided += 1,
            }
            Ok(1)
        })?;
        Ok(vec![(played, counts)])
    }
}

/// The shuffle is written out because stored runs depend on every step of it.
fn shuffled(deck: Deck, seed: u64, number: u64) -> Deal {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut words = ChaCha8Rng::from_seed(key);
    words.set_stream(number);
    let mut cards: Vec<Card> = deck.cards().collect();
    for last in 1..cards.len() {
        let picked = (u128::from(words.next_u64()) * (last as u128 + 1)) >> 64;
        cards.swap(last, picked as usize);
    }
    let (first, second) = cards.split_at(cards.len() / 2);
    Deal::new(first, second).expect("a deck has at least two cards")
}
