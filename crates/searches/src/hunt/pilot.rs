//! A fixed sample of a deck's games, which tells a hunt what counts as long.
//!
//! It depends on the deck alone, never on the seed or the kernel.

use std::sync::{Mutex, PoisonError};

use bmn_engine::{Batch, Cpu, Deals, Fate, Kernel, Pass, Played, Source};
use bmn_rules::{Deck, Length, Rules};
use bmn_runner::Error;

use super::extend::WALK_BUDGET;
use crate::Histogram;

pub(crate) const GAMES: u64 = 1 << 18;

/// The default threshold is the length that one game in this many reaches. Each doubling
/// of the walks adds 20 tricks' worth of gain, and here they take about 6% of the time.
const GAMES_PER_WALK: u64 = 4096;

pub(crate) fn default_threshold(pilot: &Histogram) -> u64 {
    pilot.reached_by_at_most(GAMES / GAMES_PER_WALK)
}

/// The tricks over which long games get twice as rare so many times. Whole numbers keep it the same
/// on every machine.
pub(crate) fn tricks_for_doublings(pilot: &Histogram, doublings: u32) -> u64 {
    let for_eight =
        default_threshold(pilot) - pilot.reached_by_at_most((GAMES / GAMES_PER_WALK) << 8);
    for_eight * u64::from(doublings) / 8
}

/// The tricks of the sample's finished games.
pub(crate) fn tricks(deck: Deck) -> Result<Histogram, Error> {
    lengths_of_first(deck, GAMES as u32).map(|[tricks, _]| tricks)
}

/// The tricks and the cards of a sample of any size, up to one batch.
pub(crate) fn lengths_of_first(deck: Deck, count: u32) -> Result<[Histogram; 2], Error> {
    type Sample = ((Deck, u32), [Histogram; 2]);
    // A hunt's options, each of its threads and its forecast all ask for the same one.
    static LAST: Mutex<Option<Sample>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    match &*last {
        Some((sample, lengths)) if *sample == (deck, count) => Ok(lengths.clone()),
        _ => Ok(last.insert(((deck, count), play(deck, count)?)).1.clone()),
    }
}

fn play(deck: Deck, count: u32) -> Result<[Histogram; 2], Error> {
    let deals = Deals::new(deck, Source::Crossed { seed: 0 })?;
    let no_bar = Length { cards: u64::MAX, tricks: u64::MAX };
    let batch = Batch { deals: &deals, first: 0, count };
    let Played { set_aside, mut tally, .. } =
        Cpu::best().play_batch(Pass::Tally(Rules::Standard), batch, no_bar)?;
    for offset in set_aside {
        if let Fate::Finished { length, winner, .. } = deals.deal(offset.into()).fate() {
            tally.add(length, winner);
        }
    }
    Ok([tally.tricks[..].into(), tally.cards[..].into()])
}

/// The families with a fair deal of at least `tricks`, for each such deal.
pub(crate) fn families_per_deal(deck: Deck, tricks: u64) -> Result<f64, Error> {
    let deals = Deals::new(deck, Source::Crossed { seed: 0 })?;
    let mut offsets =
        Cpu::best().sift(Batch { deals: &deals, first: 0, count: GAMES as u32 }, tricks)?;
    offsets.sort_unstable();
    let share_of_family = |offset: u32| match deals.deal(offset.into()).fate() {
        Fate::Finished { length, last, .. } if length.tricks >= tricks => {
            let mut kin = 0;
            last.for_each_fair_ancestor(WALK_BUDGET, |_, before_last| {
                kin += u32::from(before_last.tricks + 1 >= tricks);
                Length::default()
            });
            Some(1.0 / f64::from(kin.max(1)))
        }
        _ => None,
    };
    let shares: Vec<f64> = offsets.into_iter().filter_map(share_of_family).collect();
    Ok(if shares.is_empty() { 1.0 } else { shares.iter().sum::<f64>() / shares.len() as f64 })
}
