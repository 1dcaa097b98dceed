//! Choosing among the kernels that this processor can run.

use bmn_rules::{DEFAULT_MAX_TRICKS, Length, Outcome, Rules, Seat, play};

use super::{
    Batch, Kernel, KernelError, KernelWord, Pass, Played,
    job::{Job, Ledger, Plays, Supply},
    scalar,
};
use crate::{Forks, PackedIn};

/// Fewer games than this are over before a vector kernel has filled its tables.
const FEWEST_FOR_LANES: usize = 8;

/// What stands for a game until a kernel has finished it.
pub const UNPLAYED: Outcome = Outcome::Undecided { length: Length { cards: 0, tricks: 0 } };

/// A kernel that this processor can run.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    name: &'static str,
    plays: Plays,
}

impl Cpu {
    /// Every kernel that runs here, slowest first.
    pub fn available() -> Vec<Cpu> {
        let kernels = [
            ("scalar", Some(scalar::PLAYS)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", super::avx2::detect()),
            #[cfg(target_arch = "x86_64")]
            ("avx512", super::avx512::detect()),
            #[cfg(target_arch = "aarch64")]
            ("neon", super::neon::detect()),
            #[cfg(target_feature = "simd128")]
            ("simd128", Some(super::simd128::PLAYS)),
        ];
        kernels.into_iter().filter_map(|(name, plays)| Some(Cpu { name, plays: plays? })).collect()
    }

    /// The fastest kernel that runs here.
    pub fn best() -> Cpu {
        Cpu::available().pop().expect("the scalar kernel runs anywhere")
    }

    /// The name that `--kernel` takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The outcome of each of up to [`Batch::MAX_COUNT`] deals, as the plain simulator gives it with its
    /// default cap. They may be of any splits and decks.
    pub fn play_each<W: KernelWord>(&self, deals: &[PackedIn<W>], rules: Rules) -> Vec<Outcome> {
        let mut outcomes = vec![UNPLAYED; deals.len()];
        self.play_into(deals, rules, &mut outcomes);
        outcomes
    }

    /// The same, into room that the caller has.
    pub fn play_into<W: KernelWord>(
        &self,
        deals: &[PackedIn<W>],
        rules: Rules,
        outcomes: &mut [Outcome],
    ) {
        let no_bar = Length { cards: u64::MAX, tricks: u64::MAX };
        for offset in self.run(Supply::Listed(deals), rules, no_bar, Ledger::Each(outcomes)) {
            outcomes[offset as usize] =
                play(&deals[offset as usize].deal(), rules, DEFAULT_MAX_TRICKS);
        }
    }

    /// The length and winner of each game, but for those that are set aside at a bar of so many `tricks`.
    pub fn finish_each<W: KernelWord>(
        &self,
        deals: &[PackedIn<W>],
        rules: Rules,
        tricks: u64,
    ) -> impl Iterator<Item = Option<(Length, Seat)>> + use<W> {
        let mut outcomes = vec![UNPLAYED; deals.len()];
        let bar = Length { cards: u64::MAX, tricks };
        self.run(Supply::Listed(deals), rules, bar, Ledger::Each(&mut outcomes));
        outcomes.into_iter().map(|outcome| Some((outcome.length(), outcome.winner()?)))
    }

    fn play_numbered<W: KernelWord>(
        &self,
        pass: Pass,
        batch: Batch<'_>,
        bar: Length,
    ) -> Result<Played, KernelError> {
        let (supply, mut played) = (Supply::<W>::Numbered(batch), Played::default());
        match pass {
            Pass::Sift => {
                let bar = Length { cards: u64::MAX, ..bar };
                played.set_aside = self.run(supply, Rules::Standard, bar, Ledger::None);
            }
            Pass::Tally(rules) => {
                played.set_aside = self.run(supply, rules, bar, Ledger::Tally(&mut played.tally));
            }
            Pass::Fork => played.starts = Forks::of(batch.deals.deck())?.play(batch, bar.tricks),
        }
        Ok(played)
    }

    fn run<W: KernelWord>(
        &self,
        supply: Supply<'_, W>,
        rules: Rules,
        bar: Length,
        ledger: Ledger<'_>,
    ) -> Vec<u32> {
        assert!(supply.count() <= Batch::MAX_COUNT as usize);
        let tricks = bar.tricks.min(W::MAX_TRICKS);
        let cards = bar.cards.min(tricks * W::MAX_CARDS as u64).min(u16::MAX.into());
        let plays = if supply.count() < FEWEST_FOR_LANES { scalar::PLAYS } else { self.plays };
        W::play(plays, Job { supply, bar: Length { cards, tricks }, rules, ledger })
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
        let play = |&(batch, bar): &(Batch<'_>, Length)| match batch.deals.is_large() {
            true => self.play_numbered::<u128>(pass, batch, bar),
            false => self.play_numbered::<u64>(pass, batch, bar),
        };
        job.iter().map(play).collect()
    }

    fn cpu(&self) -> Cpu {
        *self
    }
}
