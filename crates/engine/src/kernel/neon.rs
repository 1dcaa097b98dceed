//! 16 games at a time with NEON.

#![allow(unsafe_code)]

use std::arch::{aarch64::*, is_aarch64_feature_detected};

use super::{
    job::{Job, Plays},
    wide::{self, Choice, Lanes, intrinsics},
};
use crate::Word;

pub(super) fn detect() -> Option<Plays> {
    // SAFETY: the functions are handed out only if the processor has the feature that `play` enables.
    is_aarch64_feature_detected!("neon")
        .then_some(unsafe { Plays(|job| play::<_, 1>(job), |job| play::<_, 2>(job)) })
}

#[target_feature(enable = "neon")]
fn play<W: Word, const N: usize>(job: Job<'_, W>) -> Vec<u32> {
    wide::play::<Neon, W, N>(job)
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

const LANE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

impl Lanes for Neon {
    const WIDTH: usize = 16;
    type Mask = uint8x16_t;

    intrinsics! {
        fn splat(byte: u8) -> Self { Neon(vdupq_n_u8(byte)) }
        fn load(bytes: &[u8]) -> Self { Neon(vld1q_u8(bytes[..Self::WIDTH].as_ptr())) }
        fn store(self, bytes: &mut [u8]) { vst1q_u8(bytes[..Self::WIDTH].as_mut_ptr(), self.0) }
        fn look_up(self, table: &[u8; 16]) -> Self { Neon(vqtbl1q_u8(vld1q_u8(table.as_ptr()), self.0)) }

        fn plus(self, other: Self) -> Self { Neon(vaddq_u8(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Neon(vsubq_u8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Neon(vandq_u8(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Neon(vbicq_u8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Neon(vminq_u8(self.0, other.0)) }
        fn min_signed(self, other: Self) -> Self {
            Neon(vreinterpretq_u8_s8(vminq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0))))
        }
        fn excess_over(self, other: Self) -> Self { Neon(vqsubq_u8(self.0, other.0)) }
        fn running_sum(self) -> Self {
            let zero = vdupq_n_u8(0);
            let sum = self.plus(Neon(vextq_u8::<15>(zero, self.0)));
            let sum = sum.plus(Neon(vextq_u8::<14>(zero, sum.0)));
            let sum = sum.plus(Neon(vextq_u8::<12>(zero, sum.0)));
            sum.plus(Neon(vextq_u8::<8>(zero, sum.0)))
        }
        fn quadruple(self) -> Self { Neon(vshlq_n_u8::<2>(self.0)) }
        fn quarter(self) -> Self { Neon(vshrq_n_u8::<2>(self.0)) }

        fn equals(self, other: Self) -> uint8x16_t { vceqq_u8(self.0, other.0) }
        fn below(self, other: Self) -> uint8x16_t { vcltq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0)) }
        fn at_most(self, other: Self) -> uint8x16_t { vcleq_u8(self.0, other.0) }
        fn bit(self, index: usize) -> Choice<Self> { Choice(vtstq_u8(self.0, vdupq_n_u8(1 << index))) }

        fn select(mask: uint8x16_t, yes: Self, no: Self) -> Self { Neon(vbslq_u8(mask, yes.0, no.0)) }
        fn increment(self, mask: uint8x16_t) -> Self { self.minus(Neon(mask)) }
        fn decrement(self, mask: uint8x16_t) -> Self { self.plus(Neon(mask)) }

        fn both(one: uint8x16_t, other: uint8x16_t) -> uint8x16_t { vandq_u8(one, other) }
        fn either(one: uint8x16_t, other: uint8x16_t) -> uint8x16_t { vorrq_u8(one, other) }
        fn but_not(one: uint8x16_t, other: uint8x16_t) -> uint8x16_t { vbicq_u8(one, other) }
        fn bits(mask: uint8x16_t) -> u64 {
            let bits = vandq_u8(mask, vld1q_u8(LANE_BITS.as_ptr()));
            u64::from(u16::from_le_bytes([vaddv_u8(vget_low_u8(bits)), vaddv_u8(vget_high_u8(bits))]))
        }
    }
}
