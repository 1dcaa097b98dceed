//! Deals as the lanes take them: one in each column of some lines of bytes.

use std::ops::Range;

use super::{court::card, lanes::Lanes};
use crate::{MAX_KERNEL_CARDS, Word, hand::Hand};

/// How many deals one table look-up can hand out.
pub const HANDFUL: usize = 16;

/// A handful can be read from any column that a byte can name, which saves checking.
const COLUMNS: usize = 256 + HANDFUL;
pub type Line = [u8; COLUMNS];

/// The lines that give each hand's cards, in places, and its court cards, the first player's first.
pub const SIZES: [usize; 2] = [0, 1];
pub const COURTS: [usize; 2] = [2, 3];
const HEAD: usize = 4;

/// The first of the `rows` lines that hold one byte of each court card: the first player's downwards,
/// and the second player's upwards from the last. Places run on from the first hand into the second.
#[inline(always)]
pub fn entries(byte: usize, rows: usize) -> usize {
    HEAD + byte * rows
}

/// The last byte of the court card at each place, and one for the place after any word.
type ByPlace = [u8; 129];

macro_rules! by_place {
    (|$place:ident| $byte:expr) => {{
        let (mut table, mut $place) = ([0; 129], 0u8);
        while $place < 128 {
            table[$place as usize] = $byte;
            $place += 1;
        }
        table
    }};
}

const BYTE_OF: ByPlace = by_place!(|place| place / 8);
const BIT_OF: ByPlace = by_place!(|place| 1 << (place % 8));

pub struct Columns<const N: usize>(pub Vec<Line>);

impl<const N: usize> Columns<N> {
    pub const JACKS: ByPlace =
        by_place!(|place| if N == 1 { place.wrapping_mul(card(N)) } else { 0 });

    pub fn blank(rows: usize) -> Self {
        Columns(vec![[0; _]; entries(N, rows)])
    }

    #[inline(always)]
    fn rows(&self) -> usize {
        (self.0.len() - HEAD) / N
    }

    /// The [`ByPlace`] of some cards. It spreads the two bits of each value over a byte.
    #[inline(always)]
    pub fn last_bytes<V: Lanes, W: Word>(cards: Hand<W>) -> ByPlace {
        let [low, high] = [cards.low.into(), cards.high.into()].map(u128::to_le_bytes);
        let mut bytes = [0; _];
        for first in (0..W::BITS as usize).step_by(V::WIDTH) {
            let (byte, bit) = (V::load(&BYTE_OF[first..]), V::load(&BIT_OF[first..]));
            let twos = byte.look_up(&high).and(bit).min(V::splat(1));
            let ones = byte.look_up(&low).and(bit).min(V::splat(1));
            V::load(&Self::JACKS[first..])
                .plus(twos)
                .plus(twos)
                .plus(ones)
                .store(&mut bytes[first..]);
        }
        bytes
    }

    /// Writes a deal with hands of these sizes. Its court cards all go downwards, until the second
    /// hand is [turned](Columns::turn_second_hands).
    #[inline(always)]
    pub fn write<W: Word>(
        &mut self,
        column: usize,
        mut layout: W,
        sizes: [u32; 2],
        last_bytes: &ByPlace,
    ) {
        let (column, rows) = (usize::from(column as u8), self.rows());
        let (head, lines) = self.0.split_first_chunk_mut::<HEAD>().expect("there is a head");
        let in_first = (layout & W::below(sizes[0])).count_ones();
        for (seat, courts) in [in_first, layout.count_ones() - in_first].into_iter().enumerate() {
            head[SIZES[seat]][column] = sizes[seat] as u8 * card(N);
            head[COURTS[seat]][column] = courts as u8;
        }
        // Rows past the last court card get nonsense, which is cheaper than a branch.
        for row in 0..rows {
            let place = layout.trailing_zeros();
            layout = layout.without_lowest();
            if N > 1 {
                lines[row][column] = place as u8;
            }
            lines[(N - 1) * rows + row][column] = last_bytes[place as usize];
        }
    }

    /// Moves the second player's court cards to their rows, in columns that have just been written.
    #[inline(always)]
    pub fn turn_second_hands<V: Lanes>(&mut self, columns: Range<usize>) {
        let (rows, mut second) = (self.rows(), [V::splat(0); MAX_KERNEL_CARDS]);
        let second = &mut second[..rows];
        for column in columns.step_by(V::WIDTH) {
            let in_first = V::load(&self.0[COURTS[0]][column..]);
            for byte in 0..N {
                let lines = &mut self.0[entries(byte, rows)..][..rows];
                for (entry, line) in second.iter_mut().zip(&*lines) {
                    *entry = V::load(&line[column..]);
                }
                // Each lane drops its first player's cards, a power of two at a time.
                for bit in (0..).take_while(|bit| 1 << bit < rows) {
                    for row in 0..rows - (1 << bit) {
                        second[row] =
                            V::pick(in_first.bit(bit), second[row + (1 << bit)], second[row]);
                    }
                }
                for ((line, &entry), row) in lines.iter_mut().zip(second.iter().rev()).zip(0..) {
                    let line = &mut line[column..];
                    V::select(V::splat(row).below(in_first), V::load(line), entry).store(line);
                }
            }
        }
    }

    /// Gives the jacks of a column the values of an order, which has one for each row.
    #[inline(always)]
    pub fn add_values(&mut self, column: usize, order: &[u8]) {
        let first = entries(N - 1, self.rows());
        for (line, value) in self.0[first..].iter_mut().zip(order) {
            line[usize::from(column as u8)] += value;
        }
    }
}
