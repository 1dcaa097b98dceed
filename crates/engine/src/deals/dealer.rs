//! Walking through a range of deals, one row of a grid at a time.

use std::{iter::successors, ops::Range};

use super::{Deals, MAX_LAYOUTS, Order, Place, Source, draw::Draws, rank};
use crate::Word;

/// Consecutive deals from one row of one grid.
pub(crate) struct Strip<'a, W> {
    /// All the grid's layouts, and which of them the strip uses.
    pub layouts: &'a [W],
    pub columns: Range<usize>,
    /// Whether `layouts` differ from the last strip's.
    pub new_layouts: bool,
    /// One order for the whole row, or one for each layout.
    pub orders: &'a [Order],
}

impl<W> Strip<'_, W> {
    pub fn order(&self, column: usize) -> &Order {
        self.orders.get(column).unwrap_or(&self.orders[0])
    }
}

pub(crate) struct Dealer<'a, W = u64> {
    deals: &'a Deals,
    next: Place,
    left: usize,
    layouts: Vec<W>,
    orders: Vec<Order>,
}

impl<'a, W: Word> Dealer<'a, W> {
    pub fn new(deals: &'a Deals, first: u128, count: u32) -> Self {
        let next = deals.place(first);
        Dealer { deals, next, left: count as usize, layouts: Vec::new(), orders: Vec::new() }
    }

    pub fn next_strip(&mut self) -> Option<Strip<'_, W>> {
        self.next_strip_of(MAX_LAYOUTS)
    }

    /// The next strip, of at most so many deals.
    pub fn next_strip_of(&mut self, most: usize) -> Option<Strip<'_, W>> {
        if self.left == 0 {
            return None;
        }
        let Place { grid, row, column } = self.next;
        let new_layouts = (row, column) == (0, 0) || self.layouts.is_empty();
        if new_layouts {
            self.start_grid();
        } else if self.deals.source == Source::Every && column == 0 {
            rank::advance(&mut self.orders[0][..self.deals.deck.courts()]);
        }
        let columns = column..self.layouts.len().min(column + self.left.min(most));
        self.left -= columns.len();
        self.next = if columns.end < self.layouts.len() {
            Place { grid, row, column: columns.end }
        } else if row + 1 < self.deals.height {
            Place { grid, row: row + 1, column: 0 }
        } else {
            Place { grid: grid + 1, row: 0, column: 0 }
        };
        let orders = match self.deals.source {
            Source::Crossed { .. } => std::slice::from_ref(&self.orders[row as usize]),
            Source::Independent { .. } | Source::Every => &self.orders,
        };
        Some(Strip { layouts: &self.layouts, columns, new_layouts, orders })
    }

    fn start_grid(&mut self) {
        let &Deals { deck, source, width, height, .. } = self.deals;
        let Place { grid, row, .. } = self.next;
        self.layouts.clear();
        self.orders.clear();
        let mut draw = |seed, orders| {
            let mut draws = Draws::new(deck, seed, grid);
            self.layouts.extend((0..width).map(|_| draws.layout::<W>()));
            self.orders.extend((0..orders).map(|_| draws.order()));
        };
        match source {
            Source::Crossed { seed } => draw(seed, height as usize),
            Source::Independent { seed } => draw(seed, width),
            Source::Every => {
                let first = rank::layout(deck.size(), deck.courts(), grid * width as u64);
                let layouts = successors(Some(first), |&layout| rank::next_layout(layout));
                self.layouts.extend(layouts.take(self.deals.width_of(grid)).map(W::from));
                self.orders.push(rank::order(rank::court_counts(&deck), row));
            }
        }
    }
}
