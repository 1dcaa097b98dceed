//! 64 games at a time with AVX-512. It needs only F and BW, which Skylake has.

#![allow(unsafe_code)]

use std::arch::{asm, x86_64::*};

use super::{
    job::{Job, Plays},
    wide::{self, Choice, Lanes, intrinsics},
};
use crate::Word;

pub(super) fn detect() -> Option<Plays> {
    let present = super::avx2::detect().is_some()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw");
    // SAFETY: the functions are handed out only if the processor has every feature that `play` enables.
    present.then_some(unsafe { Plays(|job| play::<_, 1>(job), |job| play::<_, 2>(job)) })
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,lzcnt,popcnt")]
fn play<W: Word, const N: usize>(job: Job<'_, W>) -> Vec<u32> {
    wide::play::<Avx512, W, N>(job)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The same vector, with its value hidden from the compiler. That would otherwise make two
/// instructions of a masked step by one, and a masked store, which is slow to read back, of a blend.
#[inline]
#[target_feature(enable = "avx512f")]
fn hidden(Avx512(mut vector): Avx512) -> Avx512 {
    // SAFETY: there is no instruction, only a comment.
    unsafe {
        asm!("/* {} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    Avx512(vector)
}

impl Lanes for Avx512 {
    const WIDTH: usize = 64;
    type Mask = __mmask64;

    intrinsics! {
        fn splat(byte: u8) -> Self { Avx512(_mm512_set1_epi8(byte as i8)) }
        fn load(bytes: &[u8]) -> Self { Avx512(_mm512_loadu_si512(bytes[..Self::WIDTH].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { _mm512_storeu_si512(bytes[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
        fn look_up(self, table: &[u8; 16]) -> Self {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Avx512(_mm512_shuffle_epi8(table, self.0))
        }

        fn plus(self, other: Self) -> Self { Avx512(_mm512_add_epi8(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Avx512(_mm512_sub_epi8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Avx512(_mm512_and_si512(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Avx512(_mm512_andnot_si512(other.0, self.0)) }
        fn min(self, other: Self) -> Self { Avx512(_mm512_min_epu8(self.0, other.0)) }
        fn min_signed(self, other: Self) -> Self { Avx512(_mm512_min_epi8(self.0, other.0)) }
        fn excess_over(self, other: Self) -> Self { Avx512(_mm512_subs_epu8(self.0, other.0)) }
        fn running_sum(self) -> Self {
            let sum = self.plus(Avx512(_mm512_bslli_epi128::<1>(self.0)));
            let sum = sum.plus(Avx512(_mm512_bslli_epi128::<2>(sum.0)));
            let sum = sum.plus(Avx512(_mm512_bslli_epi128::<4>(sum.0)));
            let sum = sum.plus(Avx512(_mm512_bslli_epi128::<8>(sum.0)));
            let (zero, quarters) = (Self::splat(0).0, _mm512_shuffle_epi8(sum.0, Self::splat(15).0));
            let sum = sum.plus(Avx512(_mm512_alignr_epi64::<6>(quarters, zero)));
            let pairs = _mm512_shuffle_epi8(sum.0, Self::splat(15).0);
            sum.plus(Avx512(_mm512_alignr_epi64::<4>(pairs, zero)))
        }
        fn quadruple(self) -> Self { Avx512(_mm512_slli_epi16::<2>(self.0)) }
        fn quarter(self) -> Self { Avx512(_mm512_srli_epi16::<2>(self.0)) }

        fn equals(self, other: Self) -> u64 { _mm512_cmpeq_epi8_mask(self.0, other.0) }
        fn below(self, other: Self) -> u64 { _mm512_cmplt_epi8_mask(self.0, other.0) }
        fn at_most(self, other: Self) -> u64 { _mm512_cmple_epu8_mask(self.0, other.0) }
        fn bit(self, index: usize) -> Choice<Self> { Choice(_mm512_test_epi8_mask(self.0, Self::splat(1 << index).0)) }

        fn select(mask: u64, yes: Self, no: Self) -> Self { Avx512(_mm512_mask_blend_epi8(mask, no.0, yes.0)) }
        fn replace(&mut self, mask: u64, new: Self) { *self = hidden(Self::select(mask, new, *self)) }
        fn increment(self, mask: u64) -> Self { Self::select(mask, self.plus(hidden(Self::splat(1))), self) }
        fn decrement(self, mask: u64) -> Self { Self::select(mask, self.minus(hidden(Self::splat(1))), self) }

        fn both(one: u64, other: u64) -> u64 { _kand_mask64(one, other) }
        fn either(one: u64, other: u64) -> u64 { _kor_mask64(one, other) }
        fn but_not(one: u64, other: u64) -> u64 { _kandn_mask64(other, one) }
        fn bits(mask: u64) -> u64 { mask }
    }
}
