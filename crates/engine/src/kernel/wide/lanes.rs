//! What an instruction set must provide.

/// The most lanes of any instruction set.
pub const MAX_WIDTH: usize = 64;

/// A vector of bytes, one per game. Arithmetic wraps.
pub trait Lanes: Copy {
    /// How many lanes there are: a multiple of 16, up to [`MAX_WIDTH`].
    const WIDTH: usize;
    /// A yes or no for each lane.
    type Mask: Copy;

    fn splat(byte: u8) -> Self;
    /// The first `WIDTH` bytes.
    fn load(bytes: &[u8; MAX_WIDTH]) -> Self;
    fn store(self, bytes: &mut [u8; MAX_WIDTH]);
    /// In each lane, the entry of `table` that the lane names, if it is below 16.
    fn look_up(self, table: &[u8; 16]) -> Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The lesser as unsigned bytes.
    fn min(self, other: Self) -> Self;
    /// Each lane divided by four, provided that all are multiples of four.
    fn quarter(self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// Compares as signed bytes.
    fn below(self, other: Self) -> Self::Mask;

    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Zero where the mask says no.
    fn only(self, mask: Self::Mask) -> Self;
    /// Zero where the mask says yes.
    fn except(self, mask: Self::Mask) -> Self;
    /// 255 where the mask says yes.
    fn saturate(self, mask: Self::Mask) -> Self;
    fn increment(self, mask: Self::Mask) -> Self;
    fn decrement(self, mask: Self::Mask) -> Self;

    fn both(one: Self::Mask, other: Self::Mask) -> Self::Mask;
    fn either(one: Self::Mask, other: Self::Mask) -> Self::Mask;
    fn but_not(one: Self::Mask, other: Self::Mask) -> Self::Mask;
    /// One bit per lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u64;

    /// Compares as unsigned bytes.
    #[inline(always)]
    fn at_most(self, other: Self) -> Self::Mask {
        self.min(other).equals(self)
    }

    #[inline(always)]
    fn bytes(self) -> [u8; MAX_WIDTH] {
        let mut bytes = [0; MAX_WIDTH];
        self.store(&mut bytes);
        bytes
    }
}

/// Defines methods of [`Lanes`] from intrinsics, for a type that is private to its kernel's file.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the type is used only by its file's `play`, which is handed out only once the
            // instruction set is detected. Pointers come from arrays at least a vector long.
            #[allow(unused_unsafe)]
            unsafe { $body }
        }
    )*};
}
pub(in crate::kernel) use intrinsics;
