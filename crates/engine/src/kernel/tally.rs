//! Counts of finished games.

use bmn_rules::{Length, Seat};

/// How many games had each length, and who won them.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The games with each number of tricks.
    pub tricks: Vec<u64>,
    /// The games with each number of cards.
    pub cards: Vec<u64>,
    /// The games that player 1 won.
    pub first_player_wins: u64,
}

impl Tally {
    /// Counts one game.
    #[inline]
    pub fn add(&mut self, length: Length, winner: Seat) {
        self.make_room_below(length + Length { cards: 1, tricks: 1 });
        self.tricks[length.tricks as usize] += 1;
        self.cards[length.cards as usize] += 1;
        self.first_player_wins += u64::from(winner == Seat::First);
    }

    /// Counts the games of another tally.
    pub fn merge(&mut self, more: &Tally) {
        for (total, more) in [(&mut self.tricks, &more.tricks), (&mut self.cards, &more.cards)] {
            total.resize(total.len().max(more.len()), 0);
            total.iter_mut().zip(more).for_each(|(total, games)| *total += games);
        }
        self.first_player_wins += more.first_player_wins;
    }

    /// Gives every length below `bar` its counter.
    #[inline]
    pub fn make_room_below(&mut self, bar: Length) {
        for (counts, bar) in [(&mut self.tricks, bar.tricks), (&mut self.cards, bar.cards)] {
            if counts.len() < bar as usize {
                counts.resize(bar as usize, 0);
            }
        }
    }
}
