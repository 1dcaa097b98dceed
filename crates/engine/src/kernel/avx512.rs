//! 64 games at a time with AVX-512. It needs only F and BW, which Skylake has.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bmn_rules::Length;

use super::{
    Batch, Tally,
    cpu::Play,
    wide::{self, Lanes, MAX_WIDTH, intrinsics},
};

pub(super) fn detect() -> Option<Play> {
    let present = super::avx2::detect().is_some()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw");
    // SAFETY: the function is handed out only if the processor has every feature that `play` enables.
    present.then_some(|batch, bar, tally| unsafe { play(batch, bar, tally) })
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
fn play(batch: Batch<'_>, bar: Length, tally: Option<&mut Tally>) -> Vec<u32> {
    wide::play::<Avx512>(batch, bar, tally)
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const WIDTH: usize = 64;
    type Mask = __mmask64;

    intrinsics! {
        fn splat(byte: u8) -> Self { Avx512(_mm512_set1_epi8(byte as i8)) }
        fn load(bytes: &[u8; MAX_WIDTH]) -> Self { Avx512(_mm512_loadu_si512(bytes.as_ptr().cast())) }
        fn store(self, bytes: &mut [u8; MAX_WIDTH]) { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
        fn look_up(self, table: &[u8; 16]) -> Self {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Avx512(_mm512_shuffle_epi8(table, self.0))
        }

        fn plus(self, other: Self) -> Self { Avx512(_mm512_add_epi8(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Avx512(_mm512_sub_epi8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Avx512(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Avx512(_mm512_or_si512(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Avx512(_mm512_min_epu8(self.0, other.0)) }
        fn quarter(self) -> Self { Avx512(_mm512_srli_epi16::<2>(self.0)) }

        fn equals(self, other: Self) -> u64 { _mm512_cmpeq_epi8_mask(self.0, other.0) }
        fn below(self, other: Self) -> u64 { _mm512_cmplt_epi8_mask(self.0, other.0) }
        fn at_most(self, other: Self) -> u64 { _mm512_cmple_epu8_mask(self.0, other.0) }

        fn select(mask: u64, yes: Self, no: Self) -> Self { Avx512(_mm512_mask_blend_epi8(mask, no.0, yes.0)) }
        fn only(self, mask: u64) -> Self { Self::select(mask, self, Self::splat(0)) }
        fn except(self, mask: u64) -> Self { Self::select(mask, Self::splat(0), self) }
        fn saturate(self, mask: u64) -> Self { Self::select(mask, Self::splat(u8::MAX), self) }
        fn increment(self, mask: u64) -> Self { Self::select(mask, self.plus(Self::splat(1)), self) }
        fn decrement(self, mask: u64) -> Self { Self::select(mask, self.minus(Self::splat(1)), self) }

        fn both(one: u64, other: u64) -> u64 { _kand_mask64(one, other) }
        fn either(one: u64, other: u64) -> u64 { _kor_mask64(one, other) }
        fn but_not(one: u64, other: u64) -> u64 { _kandn_mask64(other, one) }
        fn bits(mask: u64) -> u64 { mask }
    }
}
