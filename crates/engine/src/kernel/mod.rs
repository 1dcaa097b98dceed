//! The one interface behind which every kernel plays deals in bulk.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
mod cpu;
mod job;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;
mod tally;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod wide;

pub(crate) use bits::with_bit_instructions;
pub use cpu::{Cpu, UNPLAYED};
pub use job::KernelWord;
pub use tally::Tally;

use bmn_rules::{Length, Rules};

use crate::{
    Deals, PackedIn, Start, Word,
    deals::{Dealer, assemble},
};

/// Consecutive deals to play.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// The sequence that they come from.
    pub deals: &'a Deals,
    /// The number of the first.
    pub first: u128,
    /// How many, at most [`Batch::MAX_COUNT`].
    pub count: u32,
}

impl Batch<'_> {
    /// The most deals in a batch.
    pub const MAX_COUNT: u32 = 1 << 24;

    /// Gives each deal in turn.
    #[inline(always)]
    pub fn for_each<W: Word>(self, mut take: impl FnMut(PackedIn<W>)) {
        let (deck, mut dealer) =
            (self.deals.deck(), Dealer::new(self.deals, self.first, self.count));
        while let Some(strip) = dealer.next_strip() {
            for column in strip.columns.clone() {
                take(assemble(&deck, strip.layouts[column], strip.order(column)));
            }
        }
    }
}

/// The most tricks that a kernel follows a game of a small deck for, so that its cards fit 16 bits.
pub const MAX_KERNEL_TRICKS: u64 = 1000;

/// A device failed, so its answer cannot be trusted. CPU kernels never do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct KernelError(pub String);

/// What a kernel does with a batch, given a *bar*: a length from which games are the caller's to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Sets aside each game with at least the bar's tricks, under the standard rules.
    Sift,
    /// Sets aside each game with at least its tricks or its cards, and tallies exactly the others.
    Tally(Rules),
    /// Plays as many games by [`Forks`](crate::Forks), and hands in those with the bar's tricks,
    /// but for a few that are decided well short of it.
    Fork,
}

/// What a batch gave. Whatever its pass does not ask for is empty.
///
/// The games that are left to the caller include every endless one, and may include some that are
/// shorter than the bar.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The offsets in the batch of the games set aside, in any order.
    pub set_aside: Vec<u32>,
    /// The games that were not.
    pub tally: Tally,
    /// The games that walkers handed in, sorted.
    pub starts: Vec<Start>,
}

/// A way to play many games, and leave the long ones to the caller.
pub trait Kernel: Send {
    /// How many games would make the next job efficient, and still end it soon enough to heed an
    /// interrupt. Ask before each job.
    fn job_size(&mut self, pass: Pass) -> u32;

    /// Plays a *job*: some batches of one deck, each with its bar.
    fn play(&mut self, pass: Pass, job: &[(Batch<'_>, Length)])
    -> Result<Vec<Played>, KernelError>;

    /// Plays a job of one batch.
    fn play_batch(
        &mut self,
        pass: Pass,
        batch: Batch<'_>,
        bar: Length,
    ) -> Result<Played, KernelError> {
        Ok(self.play(pass, &[(batch, bar)])?.swap_remove(0))
    }

    /// The offsets of the games that a bar of so many tricks sets aside.
    fn sift(&mut self, batch: Batch<'_>, tricks: u64) -> Result<Vec<u32>, KernelError> {
        Ok(self.play_batch(Pass::Sift, batch, Length { cards: u64::MAX, tricks })?.set_aside)
    }

    /// What plays out the games that were set aside.
    fn cpu(&self) -> Cpu {
        Cpu::best()
    }
}
