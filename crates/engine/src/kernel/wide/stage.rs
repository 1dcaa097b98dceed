//! Deals waiting for a lane, one column each.

use std::iter::repeat_n;

use super::{
    columns::{Columns, HANDFUL, Line, entries},
    lanes::Lanes,
};
use crate::{
    PackedIn, Word,
    deals::{Dealer, MAX_LAYOUTS, Strip},
    kernel::job::Supply,
};

enum Source<'a, W, const N: usize> {
    Grids {
        dealer: Dealer<'a, W>,
        half: u32,
        /// The grid's layouts, with every court card a jack.
        layouts: Columns<N>,
    },
    List(&'a [PackedIn<W>]),
}

pub struct Stage<'a, W, const N: usize> {
    source: Source<'a, W, N>,
    /// The most court cards in any deal.
    rows: usize,
    pub waiting: Columns<N>,
    /// The waiting columns.
    pub start: usize,
    end: usize,
    /// The offset in the batch of the deal at `start`.
    pub offset: u32,
}

impl<'a, W: Word, const N: usize> Stage<'a, W, N> {
    pub fn new(supply: Supply<'a, W>, rows: usize) -> Self {
        let source = match supply {
            Supply::Numbered(batch) => Source::Grids {
                dealer: Dealer::new(batch.deals, batch.first, batch.count),
                half: batch.deals.deck().size() as u32 / 2,
                layouts: Columns::blank(rows),
            },
            Supply::Listed(deals) => Source::List(deals),
        };
        Stage { source, rows, waiting: Columns::blank(rows), start: 0, end: 0, offset: 0 }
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
        let (rows, waiting) = (self.rows, &mut self.waiting);
        let start = usize::from(self.start as u8);
        for line in &mut waiting.0 {
            line.copy_within(start..start + HANDFUL, 0);
        }
        (self.start, self.end) = (0, self.end - self.start);
        match &mut self.source {
            Source::List(deals) => {
                let first = self.end;
                for deal in deals.split_off(..deals.len().min(MAX_LAYOUTS)).unwrap_or_default() {
                    let sizes = [deal.leader.len(), deal.other.len()];
                    let cards = deal.leader.followed_by(deal.other);
                    let layout = cards.courts ^ W::ONE << (sizes[0] + sizes[1]);
                    waiting.write(
                        self.end,
                        layout,
                        sizes,
                        &Columns::<N>::last_bytes::<V, W>(cards),
                    );
                    self.end += 1;
                }
                waiting.turn_second_hands::<V>(first..self.end);
            }
            Source::Grids { dealer, half, layouts: jacks } => {
                while self.end < HANDFUL
                    && let Some(strip) = dealer.next_strip()
                {
                    let Strip { layouts, ref columns, new_layouts, orders } = strip;
                    if let [order] = orders {
                        if new_layouts {
                            for (column, &layout) in layouts.iter().enumerate() {
                                jacks.write(column, layout, [*half; 2], &Columns::<N>::JACKS);
                            }
                            jacks.turn_second_hands::<V>(0..layouts.len());
                        }
                        let values = repeat_n(&0, entries(N - 1, rows)).chain(order);
                        for ((from, to), &value) in jacks.0.iter().zip(&mut waiting.0).zip(values) {
                            copy_plus::<V>(from, columns.start, to, self.end, value);
                        }
                    } else {
                        let moves = (self.end..).zip(columns.clone());
                        moves.clone().for_each(|(to, from)| {
                            waiting.write(to, layouts[from], [*half; 2], &Columns::<N>::JACKS)
                        });
                        waiting.turn_second_hands::<V>(self.end..self.end + columns.len());
                        moves.for_each(|(to, from)| waiting.add_values(to, &orders[from]));
                    }
                    self.end += columns.len();
                }
            }
        }
    }
}

/// Copies as many columns as any strip has, adding `value` to each.
#[inline(always)]
fn copy_plus<V: Lanes>(from: &Line, source: usize, to: &mut Line, target: usize, value: u8) {
    for step in 0..MAX_LAYOUTS / V::WIDTH {
        let (from, to) = (&from[source % MAX_LAYOUTS..], &mut to[target % HANDFUL..]);
        V::load(&from[step * V::WIDTH..]).plus(V::splat(value)).store(&mut to[step * V::WIDTH..]);
    }
}
