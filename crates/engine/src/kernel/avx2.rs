//! 32 games at a time with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    job::{Job, Plays},
    wide::{self, Choice, Lanes, intrinsics},
};
use crate::Word;

pub(super) fn detect() -> Option<Plays> {
    let present = is_x86_feature_detected!("avx2") && super::bits::are_present();
    // SAFETY: the functions are handed out only if the processor has every feature that `play` enables.
    present.then_some(unsafe { Plays(|job| play::<_, 1>(job), |job| play::<_, 2>(job)) })
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn play<W: Word, const N: usize>(job: Job<'_, W>) -> Vec<u32> {
    wide::play::<Avx2, W, N>(job)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const WIDTH: usize = 32;
    type Mask = __m256i;

    intrinsics! {
        fn splat(byte: u8) -> Self { Avx2(_mm256_set1_epi8(byte as i8)) }
        fn load(bytes: &[u8]) -> Self { Avx2(_mm256_loadu_si256(bytes[..Self::WIDTH].as_ptr().cast())) }
        fn store(self, bytes: &mut [u8]) { _mm256_storeu_si256(bytes[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
        fn look_up(self, table: &[u8; 16]) -> Self {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            Avx2(_mm256_shuffle_epi8(table, self.0))
        }

        fn plus(self, other: Self) -> Self { Avx2(_mm256_add_epi8(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Avx2(_mm256_sub_epi8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Avx2(_mm256_and_si256(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Avx2(_mm256_andnot_si256(other.0, self.0)) }
        fn min(self, other: Self) -> Self { Avx2(_mm256_min_epu8(self.0, other.0)) }
        fn min_signed(self, other: Self) -> Self { Avx2(_mm256_min_epi8(self.0, other.0)) }
        fn excess_over(self, other: Self) -> Self { Avx2(_mm256_subs_epu8(self.0, other.0)) }
        fn running_sum(self) -> Self {
            let sum = self.plus(Avx2(_mm256_bslli_epi128::<1>(self.0)));
            let sum = sum.plus(Avx2(_mm256_bslli_epi128::<2>(sum.0)));
            let sum = sum.plus(Avx2(_mm256_bslli_epi128::<4>(sum.0)));
            let sum = sum.plus(Avx2(_mm256_bslli_epi128::<8>(sum.0)));
            let halves = _mm256_shuffle_epi8(sum.0, Self::splat(15).0);
            sum.plus(Avx2(_mm256_permute2x128_si256::<0x08>(halves, halves)))
        }
        fn quadruple(self) -> Self { Avx2(_mm256_slli_epi16::<2>(self.0)) }
        fn quarter(self) -> Self { Avx2(_mm256_srli_epi16::<2>(self.0)) }

        fn equals(self, other: Self) -> __m256i { _mm256_cmpeq_epi8(self.0, other.0) }
        fn below(self, other: Self) -> __m256i { _mm256_cmpgt_epi8(other.0, self.0) }
        // A blend reads only the top bit of each lane.
        fn bit(self, index: usize) -> Choice<Self> { Choice(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(7 - index as i32))) }

        fn select(mask: __m256i, yes: Self, no: Self) -> Self { Avx2(_mm256_blendv_epi8(no.0, yes.0, mask)) }
        fn increment(self, mask: __m256i) -> Self { self.minus(Avx2(mask)) }
        fn decrement(self, mask: __m256i) -> Self { self.plus(Avx2(mask)) }

        fn both(one: __m256i, other: __m256i) -> __m256i { _mm256_and_si256(one, other) }
        fn either(one: __m256i, other: __m256i) -> __m256i { _mm256_or_si256(one, other) }
        fn but_not(one: __m256i, other: __m256i) -> __m256i { _mm256_andnot_si256(other, one) }
        fn bits(mask: __m256i) -> u64 { u64::from(_mm256_movemask_epi8(mask) as u32) }
    }
}
