//! Choosing among the kernels that this processor can run.

use bmn_rules::{Length, Outcome, Rules, Seat, play};

use super::{
    Batch, Kernel, KernelError, MAX_KERNEL_TRICKS, Pass, Played,
    job::{Job, Ledger, Play, Supply},
    scalar,
};
use crate::{Forks, MAX_PACKED_CARDS, Packed};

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
            #[cfg(target_feature = "simd128")]
            ("simd128", Some(super::simd128::play as Play)),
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

    /// The outcome of each deal, as the plain simulator gives it with no cap. The deals may be of
    /// any splits and decks.
    pub fn play_each(&self, deals: &[Packed], rules: Rules) -> Vec<Outcome> {
        let mut outcomes = Vec::with_capacity(deals.len());
        // Pieces this small stay in the cache.
        for deals in deals.chunks(1 << 14) {
            let ends = self.finish_each(deals, rules, MAX_KERNEL_TRICKS);
            outcomes.extend(deals.iter().zip(ends).map(|(deal, end)| match end {
                Some((length, winner)) => Outcome::Finished { length, winner },
                None => play(&deal.deal(), rules, u64::MAX),
            }));
        }
        outcomes
    }

    /// The length and winner of each game of up to [`Batch::MAX_COUNT`], but for those that are set
    /// aside at a bar of so many `tricks`.
    pub fn finish_each(
        &self,
        deals: &[Packed],
        rules: Rules,
        tricks: u64,
    ) -> Vec<Option<(Length, Seat)>> {
        let mut ends = vec![None; deals.len()];
        let bar = Length { cards: u64::MAX, tricks };
        self.run(Supply::Listed(deals), rules, bar, Ledger::Each(&mut ends));
        ends
    }

    fn run(&self, supply: Supply<'_>, rules: Rules, bar: Length, ledger: Ledger<'_>) -> Vec<u32> {
        assert!(supply.count() <= Batch::MAX_COUNT as usize);
        let tricks = bar.tricks.min(MAX_KERNEL_TRICKS);
        let cards = bar.cards.min(tricks * MAX_PACKED_CARDS as u64);
        (self.play)(Job { supply, bar: Length { cards, tricks }, rules, ledger })
    }
}

impl Kernel for Cpu {
    fn job_size(&mut self, pass: Pass) -> u32 {
        if pass == Pass::Fork { 1 << 15 } else { 1 << 17 }
    }

    fn play(
        &mut self,
        pass: Pass,
        job: &[(Batch<'_>, Length)],
    ) -> Result<Vec<Played>, KernelError> {
        let play = |&(batch, bar): &(Batch<'_>, Length)| {
            let (supply, mut played) = (Supply::Numbered(batch), Played::default());
            match pass {
                Pass::Sift => {
                    let bar = Length { cards: u64::MAX, ..bar };
                    played.set_aside = self.run(supply, Rules::Standard, bar, Ledger::None);
                }
                Pass::Tally(rules) => {
                    let ledger = Ledger::Tally(&mut played.tally);
                    played.set_aside = self.run(supply, rules, bar, ledger);
                }
                Pass::Fork => {
                    played.starts = Forks::of(batch.deals.deck())?.play(batch, bar.tricks)
                }
            }
            Ok(played)
        };
        job.iter().map(play).collect()
    }

    fn cpu(&self) -> Cpu {
        *self
    }
}
