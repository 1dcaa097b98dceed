//! 16 games at a time with WebAssembly's vectors.

#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::{
    job::{Job, Plays},
    wide::{self, Choice, Lanes, intrinsics},
};
use crate::Word;

/// There is nothing to detect: a browser without these vectors refuses the whole module.
pub(super) const PLAYS: Plays = Plays(play::<_, 1>, play::<_, 2>);

fn play<W: Word, const N: usize>(job: Job<'_, W>) -> Vec<u32> {
    wide::play::<Simd128, W, N>(job)
}

#[derive(Clone, Copy)]
struct Simd128(v128);

impl Lanes for Simd128 {
    const WIDTH: usize = 16;
    type Mask = v128;

    intrinsics! {
        fn splat(byte: u8) -> Self { Simd128(u8x16_splat(byte)) }
        fn load(bytes: &[u8]) -> Self { Simd128(v128_load(bytes[..Self::WIDTH].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { v128_store(bytes[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
        fn look_up(self, table: &[u8; 16]) -> Self { Simd128(u8x16_swizzle(Self::load(table).0, self.0)) }

        fn plus(self, other: Self) -> Self { Simd128(u8x16_add(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Simd128(u8x16_sub(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Simd128(v128_and(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Simd128(v128_andnot(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Simd128(u8x16_min(self.0, other.0)) }
        fn min_signed(self, other: Self) -> Self { Simd128(i8x16_min(self.0, other.0)) }
        fn excess_over(self, other: Self) -> Self { Simd128(u8x16_sub_sat(self.0, other.0)) }
        fn running_sum(self) -> Self {
            let sum = self.plus(Simd128(u64x2_shl(self.0, 8)));
            let sum = sum.plus(Simd128(u64x2_shl(sum.0, 16)));
            let sum = sum.plus(Simd128(u64x2_shl(sum.0, 32)));
            sum.plus(Simd128(u8x16_swizzle(sum.0, u64x2(u64::MAX, 0x0707_0707_0707_0707))))
        }
        // x86 has no shift of bytes, so a browser would add a mask to one.
        fn quadruple(self) -> Self { Simd128(u16x8_shl(self.0, 2)) }
        fn quarter(self) -> Self { Simd128(u16x8_shr(self.0, 2)) }

        fn equals(self, other: Self) -> v128 { u8x16_eq(self.0, other.0) }
        fn below(self, other: Self) -> v128 { i8x16_lt(self.0, other.0) }
        fn bit(self, index: usize) -> Choice<Self> {
            let bit = Self::splat(1 << index);
            Choice(self.and(bit).equals(bit))
        }

        fn select(mask: v128, yes: Self, no: Self) -> Self { Simd128(v128_bitselect(yes.0, no.0, mask)) }
        fn increment(self, mask: v128) -> Self { self.minus(Simd128(mask)) }
        fn decrement(self, mask: v128) -> Self { self.plus(Simd128(mask)) }

        fn both(one: v128, other: v128) -> v128 { v128_and(one, other) }
        fn either(one: v128, other: v128) -> v128 { v128_or(one, other) }
        fn but_not(one: v128, other: v128) -> v128 { v128_andnot(one, other) }
        fn bits(mask: v128) -> u64 { u8x16_bitmask(mask).into() }
    }
}
