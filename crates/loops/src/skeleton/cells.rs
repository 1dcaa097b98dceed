//! Cards whose values are still open, and what the search has learnt about them.

use bmn_rules::Card;

use crate::values::Values;

/// A card in a stream: a known card under its debt, or the number of an open court card.
pub(super) type Cell = u8;

pub(super) const PLAIN: Cell = 0;
pub(super) const JACK: Cell = 1;
const KNOWN: usize = Card::ALL.len();
/// The search copies this at every branch. It allows for a dozen court cards in each of two passages.
const CAPACITY: usize = 32;

/// Court cards that must have the same values allowed, because one takes the other's place.
#[derive(Clone, Copy)]
pub(super) struct Orbits {
    parent: [Cell; CAPACITY],
    values: [Values; CAPACITY],
    used: u8,
}

impl Orbits {
    pub(super) fn new() -> Orbits {
        let mut values = [Values::NONE; CAPACITY];
        values[..KNOWN].copy_from_slice(&Card::ALL.map(Values::only));
        Orbits { parent: std::array::from_fn(|cell| cell as Cell), values, used: KNOWN as u8 }
    }

    pub(super) fn open(&mut self, values: Values) -> Option<Cell> {
        let cell = self.used;
        *self.values.get_mut(usize::from(cell))? = values;
        self.used += 1;
        Some(cell)
    }

    fn root(&self, cell: Cell) -> usize {
        let mut cell = usize::from(cell) % CAPACITY;
        while usize::from(self.parent[cell]) != cell {
            cell = usize::from(self.parent[cell]) % CAPACITY;
        }
        cell
    }

    pub(super) fn values(&self, cell: Cell) -> Values {
        self.values[self.root(cell)]
    }

    pub(super) fn narrow(&mut self, cell: Cell, values: Values) {
        self.values[self.root(cell)] = values;
    }

    /// Records that two cells stand in one place, if they can.
    #[inline]
    pub(super) fn unify(&mut self, one: Cell, other: Cell) -> bool {
        if one == other {
            return true;
        }
        if one.min(other) <= JACK {
            return false;
        }
        let (one, other) = (self.root(one), self.root(other));
        let shared = self.values[one].and(self.values[other]);
        self.parent[one.max(other)] = one.min(other) as Cell;
        self.values[one.min(other)] = shared;
        !shared.is_empty()
    }
}
