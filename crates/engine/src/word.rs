//! The two sizes of number that hold a bit for each card.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr, Sub},
};

/// The most cards in a *small* deck, whose positions are [`Packed`](crate::Packed). A GPU, a census
/// and forks take no more.
pub const MAX_PACKED_CARDS: usize = 60;
/// The most cards in a *large* one, which takes twice the room, and which only the CPU's kernels play.
pub const MAX_KERNEL_CARDS: usize = 2 * MAX_PACKED_CARDS;

/// `u64` for a small deck, and `u128` for a large one.
pub trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + From<u64>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The most cards that it is used for.
    const MAX_CARDS: usize;
    /// The tricks for which a game is followed to see whether it ends or repeats. A large deck of
    /// jacks has cycles of ten million tricks and more, which no search could wait for.
    const PATIENCE: u64;
    /// As the integers have it.
    const BITS: u32;
    /// No bit.
    const ZERO: Self;
    /// The lowest bit.
    const ONE: Self;

    /// As the integers have it.
    fn trailing_zeros(self) -> u32;
    /// As the integers have it.
    fn count_ones(self) -> u32;
    /// As the integers have it.
    fn checked_ilog2(self) -> Option<u32>;
    /// The lowest bit, as 0 or 1.
    fn parity(self) -> u32;
    /// Without its lowest set bit, if it has one.
    fn without_lowest(self) -> Self;

    /// The lowest so many bits.
    #[inline(always)]
    fn below(count: u32) -> Self {
        (Self::ONE << count) - Self::ONE
    }
}

macro_rules! word {
    ($word:ty, $max_cards:expr, $patience:expr) => {
        impl Word for $word {
            const MAX_CARDS: usize = $max_cards;
            const PATIENCE: u64 = $patience;
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline(always)]
            fn count_ones(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn checked_ilog2(self) -> Option<u32> {
                self.checked_ilog2()
            }
            #[inline(always)]
            fn parity(self) -> u32 {
                self as u32 & 1
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    };
}

word!(u64, MAX_PACKED_CARDS, u64::MAX);
word!(u128, MAX_KERNEL_CARDS, 1 << 17);

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn places<W: Word>(mut bits: W) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != W::ZERO).then(|| bits.trailing_zeros());
        bits = bits.without_lowest();
        lowest
    })
}
