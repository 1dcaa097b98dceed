//! A fixed sample of a deck's games, which tells a hunt what counts as long.
//!
//! It depends on the deck alone, never on the seed or the kernel.

use std::sync::Arc;

use bmn_engine::{Batch, Cpu, Deals, Fates, Kernel, KernelWord, Pass, Played, Source};
use bmn_rules::{Deck, Length, Rules, Seat};
use bmn_runner::Error;

use super::{extend::WALK_BUDGET, memo::Memo};
use crate::Histogram;

pub(crate) const GAMES: u64 = 1 << 18;

/// The default threshold is the length that one game in this many reaches. Each doubling
/// of the walks adds 20 tricks' worth of gain, and here they take about 6% of the time.
const GAMES_PER_WALK: u64 = 4096;

/// The lengths of the sample's finished games.
pub(crate) struct Pilot {
    pub tricks: Histogram,
    pub cards: Histogram,
    /// The number and the tricks of each that reaches the default threshold, and of some shorter ones.
    long: Vec<(u32, u64)>,
}

impl Pilot {
    /// Of so many [`GAMES`].
    pub fn of(deck: Deck) -> Result<Arc<Pilot>, Error> {
        static PILOTS: Memo<Pilot> = Memo::new();
        PILOTS.of(deck, || {
            // More games can only raise the threshold, so that of the first few is a safe bar.
            let bar = Pilot::play(deck, GAMES as u32 / 32, u64::MAX)?.default_threshold();
            Pilot::play(deck, GAMES as u32, bar)
        })
    }

    /// Of a whole batch, which takes a second or so.
    pub fn thorough(deck: Deck) -> Result<Arc<Pilot>, Error> {
        static PILOTS: Memo<Pilot> = Memo::new();
        PILOTS.of(deck, || Pilot::play(deck, Batch::MAX_COUNT, u64::MAX))
    }

    /// Games of so many `tricks` are listed as long.
    fn play(deck: Deck, count: u32, tricks: u64) -> Result<Pilot, Error> {
        let (deals, bar) = (deals(deck)?, Length { cards: u64::MAX, tricks });
        let batch = Batch { deals: &deals, first: 0, count };
        let Played { mut set_aside, mut tally, .. } =
            Cpu::best().play_batch(Pass::Tally(Rules::Standard), batch, bar)?;
        set_aside.sort_unstable();
        let lengths = if deals.is_large() { lengths::<u128> } else { lengths::<u64> };
        let mut long = Vec::new();
        for some in set_aside.chunks(1 << 14) {
            for (number, length) in lengths(&deals, some) {
                // Nothing here asks who won.
                tally.add(length, Seat::First);
                long.extend((length.tricks >= tricks).then_some((number, length.tricks)));
            }
        }
        Ok(Pilot { tricks: tally.tricks[..].into(), cards: tally.cards[..].into(), long })
    }

    pub fn default_threshold(&self) -> u64 {
        self.tricks.reached_by_at_most(GAMES / GAMES_PER_WALK)
    }

    /// The tricks over which long games get twice as rare so many times. Whole numbers keep it the
    /// same on every machine.
    pub fn tricks_for_doublings(&self, doublings: u32) -> u64 {
        let commoner = self.tricks.reached_by_at_most((GAMES / GAMES_PER_WALK) << 8);
        (self.default_threshold() - commoner) * u64::from(doublings) / 8
    }
}

fn deals(deck: Deck) -> Result<Deals, Error> {
    Ok(Deals::new(deck, Source::Crossed { seed: 0 })?)
}

/// Those of the deals with these numbers that finish.
fn lengths<W: KernelWord>(deals: &Deals, numbers: &[u32]) -> Vec<(u32, Length)> {
    let starts = Vec::from_iter(numbers.iter().map(|&number| deals.deal::<W>(number.into())));
    let ends = Cpu::best().finish_each(&starts, Rules::Standard, u64::MAX);
    let mut fates = Fates::under(Rules::Standard);
    let length = |((&number, start), end): (_, Option<(Length, Seat)>)| {
        Some((number, end.map(|it| it.0).or_else(|| fates.of(start)?.length())?))
    };
    numbers.iter().zip(starts).zip(ends).filter_map(length).collect()
}

/// The families with a fair deal that reaches the default threshold, for each such deal.
pub(crate) fn families_per_deal(deck: Deck) -> Result<f64, Error> {
    static FAMILIES: Memo<f64> = Memo::new();
    let count = || {
        let (deals, pilot) = (deals(deck)?, Pilot::of(deck)?);
        let tricks = pilot.default_threshold();
        let kin = if deals.is_large() { kin::<u128> } else { kin::<u64> };
        let long = pilot.long.iter().filter(|&&(_, own)| own >= tricks);
        let shares =
            Vec::from_iter(long.map(|&(it, _)| 1.0 / f64::from(kin(&deals, it, tricks).max(1))));
        Ok(if shares.is_empty() { 1.0 } else { shares.iter().sum::<f64>() / shares.len() as f64 })
    };
    Ok(*FAMILIES.of(deck, count)?)
}

/// How many fair deals in the family of a finite one last so many tricks.
fn kin<W: KernelWord>(deals: &Deals, number: u32, tricks: u64) -> u32 {
    let Some(fate) = Fates::under(Rules::Standard).of(deals.deal::<W>(number.into())) else {
        return 0;
    };
    let mut kin = 0;
    fate.family().for_each_fair_ancestor(WALK_BUDGET, |_, before_last| {
        kin += u32::from(before_last.tricks + 1 >= tricks);
        Length::default()
    });
    kin
}
