//! Deals waiting for a lane, laid out as the lanes will hold them: one column each.

use std::ops::Range;

use super::{
    games::{CARD, FIRST, SECOND},
    lanes::{Lanes, MAX_WIDTH},
    queues::MAX_ROWS,
};
use crate::{
    Batch,
    deals::{Dealer, Layout, MAX_LAYOUTS, Strip, places},
};

/// How many deals one table look-up can hand out.
pub const HANDFUL: usize = 16;

/// A strip is added only while less than a handful waits, and is copied in whole vectors.
const COLUMNS: usize = HANDFUL + MAX_LAYOUTS + MAX_WIDTH;
type Line = [u8; COLUMNS];

pub struct Columns {
    pub rows: [[Line; 2]; MAX_ROWS],
    pub first_courts: Line,
}

impl Columns {
    const BLANK: Columns =
        Columns { rows: [[[0; COLUMNS]; 2]; MAX_ROWS], first_courts: [0; COLUMNS] };

    /// Writes a deal whose nth court card in each hand has the value `value(seat, n)`.
    #[inline(always)]
    fn write(
        &mut self,
        column: usize,
        layout: Layout,
        half: u32,
        courts: usize,
        value: impl Fn(usize, usize) -> u8,
    ) {
        let in_first = (layout & ((1 << half) - 1)).count_ones() as usize;
        self.first_courts[column] = in_first as u8;
        // The leader's queue is read before anything checks that it holds a card.
        self.rows[0][FIRST][column] = half as u8 * CARD;
        let mut places = places(layout);
        for index in 0..courts {
            let seat = usize::from(index >= in_first);
            let (row, place) =
                (index - seat * in_first, places.next().unwrap_or(0) - seat as u32 * half);
            self.rows[row][seat][column] = place as u8 * CARD + value(seat, row);
        }
    }
}

pub struct Stage<'a> {
    dealer: Dealer<'a>,
    half: u32,
    courts: usize,
    /// The grid's layouts, with every court card a jack.
    layouts: Box<Columns>,
    pub waiting: Box<Columns>,
    /// The waiting columns.
    pub start: usize,
    end: usize,
    /// The offset in the batch of the deal at `start`.
    pub offset: u32,
}

impl<'a> Stage<'a> {
    pub fn new(batch: Batch<'a>) -> Stage<'a> {
        let deck = batch.deals.deck();
        Stage {
            dealer: Dealer::new(batch.deals, batch.first, batch.count),
            half: deck.size() as u32 / 2,
            courts: deck.courts(),
            layouts: Box::new(Columns::BLANK),
            waiting: Box::new(Columns::BLANK),
            start: 0,
            end: 0,
            offset: 0,
        }
    }

    /// How many rows of a fresh deal can matter.
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.courts.clamp(1, self.half as usize)
    }

    /// How many deals are ready, up to `wanted` and a handful. None are once the batch is used up.
    #[inline(always)]
    pub fn ready<V: Lanes>(&mut self, wanted: usize) -> usize {
        let wanted = wanted.min(HANDFUL);
        if self.end - self.start < wanted {
            self.top_up::<V>();
        }
        wanted.min(self.end - self.start)
    }

    #[inline(always)]
    pub fn take(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u32;
    }

    #[inline(always)]
    fn top_up<V: Lanes>(&mut self) {
        let (rows, half, courts) = (self.rows(), self.half, self.courts);
        let Columns { rows: lines, first_courts } = &mut *self.waiting;
        for line in lines[..rows].as_flattened_mut().iter_mut().chain([first_courts]) {
            line.copy_within(self.start..self.start + HANDFUL, 0);
        }
        (self.start, self.end) = (0, self.end - self.start);

        let index =
            |seat, row: usize| if seat == SECOND { courts.saturating_sub(row + 1) } else { row };
        while self.end < HANDFUL
            && let Some(strip) = self.dealer.next_strip()
        {
            let Strip { layouts, ref columns, new_layouts, orders } = strip;
            if let [order] = orders {
                if new_layouts {
                    for (column, &layout) in layouts.iter().enumerate() {
                        self.layouts.write(column, layout, half, courts, |_, _| 0);
                    }
                }
                for (row, (from, to)) in
                    self.layouts.rows.iter().zip(&mut self.waiting.rows[..rows]).enumerate()
                {
                    for (seat, (from, to)) in from.iter().zip(to).enumerate() {
                        copy_plus::<V>(from, columns, to, self.end, order[index(seat, row)]);
                    }
                }
                copy_plus::<V>(
                    &self.layouts.first_courts,
                    columns,
                    &mut self.waiting.first_courts,
                    self.end,
                    0,
                );
            } else {
                for (to, from) in (self.end..).zip(columns.clone()) {
                    let value = |seat, row| orders[from][index(seat, row)];
                    self.waiting.write(to, layouts[from], half, courts, value);
                }
            }
            self.end += columns.len();
        }
    }
}

#[inline(always)]
fn copy_plus<V: Lanes>(
    from: &Line,
    columns: &Range<usize>,
    to: &mut Line,
    target: usize,
    value: u8,
) {
    for step in (0..columns.len()).step_by(V::WIDTH) {
        if let (Some(from), Some(to)) =
            (from[columns.start + step..].first_chunk(), to[target + step..].first_chunk_mut())
        {
            V::load(from).plus(V::splat(value)).store(to);
        }
    }
}
