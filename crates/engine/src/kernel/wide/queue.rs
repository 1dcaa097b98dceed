//! One hand's court cards in every lane, with the pile's behind them: row `n` holds the nth.
//!
//! A lane cannot index its own rows, so any change means a *pass* over all of them. That is what costs
//! most, so the edits of a few rounds are combined and applied in one pass.

use super::{court::Court, lanes::Lanes};
use crate::{MAX_KERNEL_CARDS, MAX_PACKED_CARDS};

/// The rounds between passes. Three drop up to three entries, which is a shift by two and by one.
pub const ROUNDS: usize = 3;

/// A pass takes the rows in groups, one for each slot of its tail, and reads a few rows further.
const GROUP: usize = 8;
const MAX_ROWS: usize = MAX_KERNEL_CARDS.next_multiple_of(GROUP) + ROUNDS;

/// One byte of each card.
#[derive(Clone, Copy)]
pub struct Queue<V> {
    pub rows: [V; MAX_ROWS],
    /// Each row's own index, which is cheaper to load than to count.
    numbers: [V; MAX_ROWS],
}

impl<V: Lanes> Queue<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let mut numbers = [V::splat(0); MAX_ROWS];
        for (number, row) in numbers.iter_mut().zip(0..) {
            *number = V::splat(row);
        }
        Queue { rows: [V::splat(0); MAX_ROWS], numbers }
    }

    /// Drops the first `dropped` entries, and then writes `tail`.
    #[inline(always)]
    fn pass<const N: usize>(&mut self, rows: usize, dropped: V, tail: Tail<V, GROUP>) {
        let (by_one, by_two) = (dropped.bit(0), dropped.bit(1));
        let mut here = V::pick(by_two, self.rows[2], self.rows[0]);
        for group in 0..(N * MAX_PACKED_CARDS).div_ceil(GROUP) {
            for slot in 0..GROUP {
                let row = group * GROUP + slot;
                if slot % 4 == 0 && row >= rows {
                    return;
                }
                let next = V::pick(by_two, self.rows[row + 3], self.rows[row + 1]);
                self.rows[row] = tail.over(slot, self.numbers[row], V::pick(by_one, next, here));
                here = next;
            }
        }
    }
}

/// Up to `N` new entries at the end of a queue. The rows after them are free, so an entry may be
/// written to every `N`th row, and needs only to know its row modulo `N`.
#[derive(Clone, Copy)]
struct Tail<V, const N: usize> {
    /// The row of the first, which is negative if that has been dropped already.
    start: V,
    slots: [V; N],
}

impl<V: Lanes, const N: usize> Tail<V, N> {
    /// The entry of row `number`, which was `old`.
    #[inline(always)]
    fn over(&self, slot: usize, number: V, old: V) -> V {
        V::select(number.below(self.start), old, self.slots[slot % N])
    }

    /// This tail, with another written over it that starts at most `N` rows later. `TWICE` is
    /// twice `N`.
    #[inline(always)]
    fn then<const M: usize, const TWICE: usize>(self, later: Tail<V, M>) -> Tail<V, TWICE> {
        // For each start, a bit for each of the `N` slots from there on.
        let covered = const {
            let (mut table, mut start) = ([0; 16], 0);
            while start < 16 {
                let bits = ((1u16 << N) - 1) << (start % TWICE);
                table[start] = (bits | bits >> TWICE) as u8;
                start += 1;
            }
            table
        };
        let covered = later.start.and(V::splat(15)).look_up(&covered);
        let mut slots = [self.start; TWICE];
        for slot in 0..N {
            let (is_later, old, new) = (covered.bit(slot), self.slots[slot], later.slots[slot % M]);
            slots[slot] = V::pick(is_later, new, old);
            slots[slot + N] = V::pick(is_later, old, new);
        }
        Tail { start: self.start.min_signed(later.start), slots }
    }
}

/// What a round does to one queue.
#[derive(Clone, Copy)]
pub struct Edit<V: Lanes, const N: usize> {
    pop: V::Mask,
    start: V,
    late_row: V,
    early: Court<V, N>,
    late: Court<V, N>,
}

impl<V: Lanes, const N: usize> Edit<V, N> {
    /// Drops the first entry where `pop` says, then writes `late` in `late_row`, and `early` above
    /// it where `has_early` says.
    #[inline(always)]
    pub fn new(
        pop: V::Mask,
        late_row: V,
        has_early: V::Mask,
        early: Court<V, N>,
        late: Court<V, N>,
    ) -> Self {
        Edit { pop, start: late_row.decrement(has_early), late_row, early, late }
    }

    /// One byte of the new entries, as they lie once so many more have been dropped.
    #[inline(always)]
    fn tail(&self, byte: usize, dropped: V) -> Tail<V, 2> {
        let odd = self.late_row.minus(dropped).bit(0);
        let (early, late) = (self.early.0[byte], self.late.0[byte]);
        let slots = [V::pick(odd, early, late), V::pick(odd, late, early)];
        Tail { start: self.start.minus(dropped), slots }
    }
}

/// A queue between passes: only the rows that will be read before the next are kept current.
pub struct Pending<'a, V: Lanes, const N: usize> {
    queues: &'a mut [Queue<V>; N],
    rows: usize,
    head: [Court<V, N>; ROUNDS],
    edits: [Option<Edit<V, N>>; ROUNDS - 1],
}

/// The court card in one row of a player's queues.
#[inline(always)]
pub fn court_in<V: Lanes, const N: usize>(queues: &[Queue<V>; N], row: usize) -> Court<V, N> {
    let mut court = Court([queues[0].rows[row]; N]);
    court.0[N - 1] = queues[N - 1].rows[row];
    court
}

impl<'a, V: Lanes, const N: usize> Pending<'a, V, N> {
    /// Only the first `rows` rows can hold anything.
    #[inline(always)]
    pub fn new(queues: &'a mut [Queue<V>; N], rows: usize) -> Self {
        let head = [court_in(queues, 0), court_in(queues, 1), court_in(queues, 2)];
        Pending { queues, rows, head, edits: [None; _] }
    }

    #[inline(always)]
    pub fn front(&self) -> Court<V, N> {
        self.head[0]
    }

    /// Ends a round. The last of [`ROUNDS`] makes the pass.
    #[inline(always)]
    pub fn add(&mut self, edit: Edit<V, N>) {
        let zero = V::splat(0);
        match self.edits {
            [None, _] => self.edits[0] = Some(edit),
            [_, None] => self.edits[1] = Some(edit),
            [Some(one), Some(two)] => {
                let after_two = zero.increment(edit.pop);
                let after_one = after_two.increment(two.pop);
                for (byte, queue) in self.queues.iter_mut().enumerate() {
                    let earlier: Tail<V, 4> =
                        one.tail(byte, after_one).then(two.tail(byte, after_two));
                    let tail = earlier.then(edit.tail(byte, zero));
                    queue.pass::<N>(self.rows, after_one.increment(one.pop), tail);
                }
                self.head[0] = court_in(self.queues, 0);
                return;
            }
        }
        for row in 0..ROUNDS - 1 {
            self.head[row] = self.head[row].or_where(edit.pop, self.head[row + 1]);
            for (byte, old) in self.head[row].0.iter_mut().enumerate() {
                *old = edit.tail(byte, zero).over(row, V::splat(row as u8), *old);
            }
        }
    }
}
