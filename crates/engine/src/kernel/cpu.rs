//! Choosing among the kernels that this processor can run.

use bmn_rules::Length;

use super::{Batch, Kernel, KernelError, MAX_KERNEL_TRICKS, Tally, scalar};
use crate::MAX_PACKED_CARDS;

pub(super) type Play = fn(Batch<'_>, Length, Option<&mut Tally>) -> Vec<u32>;

/// A kernel that this processor can run.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    name: &'static str,
    play: Play,
}

impl Cpu {
    /// Every kernel that runs here, slowest first.
    pub fn available() -> Vec<Cpu> {
        let kernels = [
            ("scalar", Some(scalar::play as Play)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", super::avx2::detect()),
            #[cfg(target_arch = "x86_64")]
            ("avx512", super::avx512::detect()),
            #[cfg(target_arch = "aarch64")]
            ("neon", super::neon::detect()),
        ];
        kernels.into_iter().filter_map(|(name, play)| Some(Cpu { name, play: play? })).collect()
    }

    /// The fastest kernel that runs here.
    pub fn best() -> Cpu {
        Cpu::available().pop().expect("the scalar kernel runs anywhere")
    }

    /// The name that `--kernel` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    fn run(&self, batch: Batch<'_>, bar: Length, tally: Option<&mut Tally>) -> Vec<u32> {
        assert!(batch.count <= Batch::MAX_COUNT);
        let tricks = bar.tricks.min(MAX_KERNEL_TRICKS);
        let cards = bar.cards.min(tricks * MAX_PACKED_CARDS as u64);
        (self.play)(batch, Length { cards, tricks }, tally)
    }
}

impl Kernel for Cpu {
    fn batch_size(&self) -> u32 {
        1 << 17
    }

    fn sift(&mut self, batch: Batch<'_>, tricks: u64) -> Result<Vec<u32>, KernelError> {
        Ok(self.run(batch, Length { cards: u64::MAX, tricks }, None))
    }

    fn tally(
        &mut self,
        batch: Batch<'_>,
        bar: Length,
        tally: &mut Tally,
    ) -> Result<Vec<u32>, KernelError> {
        Ok(self.run(batch, bar, Some(tally)))
    }
}
