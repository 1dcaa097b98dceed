//! The court cards of both hands in every lane: row `n` holds each hand's nth.

use super::lanes::Lanes;
use crate::MAX_PACKED_CARDS;

/// Two rounds read two rows past the last.
pub const MAX_ROWS: usize = MAX_PACKED_CARDS + 2;

pub struct Queues<V> {
    pub rows: [[V; MAX_ROWS]; 2],
    /// Each row's own index, which is cheaper to load than to count.
    numbers: [V; MAX_ROWS],
    pairs: usize,
}

/// What a round does to one queue.
pub struct Edit<V: Lanes> {
    pop: V::Mask,
    /// How many rows survive. The rest are free, so the two new entries may be written over all of
    /// them, one to the even rows and one to the odd.
    kept: V,
    fill: [V; 2],
}

impl<V: Lanes> Edit<V> {
    /// Drops the first entry where `pop` says, then writes `late` in `late_row`, and `early` above
    /// it where `has_early` says.
    #[inline(always)]
    pub fn new(pop: V::Mask, late_row: V, has_early: V::Mask, early: V, late: V) -> Self {
        let even = late_row.and(V::splat(1)).equals(V::splat(0));
        let fill = [V::select(even, late, early), V::select(even, early, late)];
        Edit { pop, kept: late_row.decrement(has_early), fill }
    }

    /// A row's new entry, given its old one and the one below.
    #[inline(always)]
    fn apply(&self, row: usize, number: V, entry: V, below: V) -> V {
        V::select(number.below(self.kept), V::select(self.pop, below, entry), self.fill[row % 2])
    }
}

impl<V: Lanes> Queues<V> {
    #[inline(always)]
    pub fn new(courts: usize) -> Self {
        let mut numbers = [V::splat(0); MAX_ROWS];
        for (number, row) in numbers.iter_mut().zip(0..) {
            *number = V::splat(row);
        }
        Queues { rows: [[V::splat(0); MAX_ROWS]; 2], numbers, pairs: courts.div_ceil(2).max(1) }
    }

    /// One entry as it will be after a round.
    #[inline(always)]
    pub fn edited(&self, seat: usize, row: usize, edits: &[Edit<V>; 2]) -> V {
        edits[seat].apply(row, self.numbers[row], self.rows[seat][row], self.rows[seat][row + 1])
    }

    #[inline(always)]
    pub fn edit_twice(&mut self, seat: usize, one: &[Edit<V>; 2], two: &[Edit<V>; 2]) {
        let mut between = self.edited(seat, 0, one);
        let rows = &mut self.rows[seat];
        let (mut below, mut number) = (rows[1], self.numbers[0]);
        for pair in 0..self.pairs.min(MAX_PACKED_CARDS / 2) {
            for row in [2 * pair, 2 * pair + 1] {
                let (further, next_number) = (rows[row + 2], self.numbers[row + 1]);
                let next_between = one[seat].apply(row + 1, next_number, below, further);
                rows[row] = two[seat].apply(row, number, between, next_between);
                (between, below, number) = (next_between, further, next_number);
            }
        }
    }
}
