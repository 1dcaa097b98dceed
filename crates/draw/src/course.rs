//! The sizes of the two hands through a game.

use bmn_rules::{Deal, Rules, Seat, Table};

use crate::sheet::line_through;

/// A longer game is averaged down to about this many points.
const MAX_POINTS: u64 = 700;

/// The chart of hand sizes: the first hand hangs from the top, the second stands on the bottom,
/// and the gap between them is the pile.
#[derive(Clone, Debug)]
pub struct Course {
    /// Shares, of the game and of the deck.
    points: Vec<(f64, [f64; 2])>,
}

impl Course {
    /// Plays the first `cards` cards of a game, in constant memory.
    pub fn of(deal: &Deal, rules: Rules, cards: u64) -> Course {
        let mut table = Table::new(deal, rules);
        let held = |table: &Table| {
            [Seat::First, Seat::Second]
                .map(|seat| table.hand(seat).len() as f64 / deal.size() as f64)
        };
        let mut points = vec![(0.0, held(&table))];
        let stride = cards.div_ceil(MAX_POINTS).max(1);
        for start in (0..cards).step_by(stride as usize) {
            let count = stride.min(cards - start) as f64;
            let mut mean = [0.0; 2];
            for _ in 0..count as u64 {
                table.turn_card();
                let [first, second] = held(&table);
                mean = [mean[0] + first / count, mean[1] + second / count];
            }
            points.push(((start as f64 + (count + 1.0) / 2.0) / cards as f64, mean));
        }
        points.push((1.0, held(&table)));
        Course { points }
    }

    /// SVG path data for each player's area, in a box with its corner at the origin.
    pub fn areas(&self, width: f64, height: f64) -> [String; 2] {
        [(0, 0.0, height), (1, height, -height)].map(|(seat, base, reach)| {
            let edge = self.points.iter().map(|(at, held)| (at * width, base + reach * held[seat]));
            line_through(edge.chain([(width, base), (0.0, base)])) + "z"
        })
    }
}
