//! The long searches.

use std::time::Duration;

use bmn_engine::Cpu;
use bmn_loops::{Shape, Unbuildable};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Length, Rules};
use bmn_search::{
    Basis, CensusOptions, Choose, Finds, ForecastOptions, Gpus, HuntOptions, Locks, LoopsOptions,
    Run, Search, Setting, Shard, Source, StatsOptions,
};
use serde::Serialize;

use crate::{Census, Error, Forecast, Hunt, Loops, Stats, Work};

/// How long a forecast's trial lasts if no time is given.
const TRIAL: Duration = Duration::from_secs(5);

/// What a search gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Searched<T> {
    /// What it found.
    pub answer: T,
    /// Its work, for [`Work::report`] to merge with other shards, or to pool with other hunts.
    /// It is an error if the work is too much for a pack, and the answer holds all the same.
    pub pack: Result<Source, Error>,
}

/// Hunts through so many random deals on all cores, as `bmn hunt` does with the same seed.
///
/// The deck must have an even number of cards, at most 60. [`Work::hunt`] has more options.
pub fn hunt(deck: Deck, seed: u64, games: u64) -> Result<Hunt, Error> {
    let options = HuntOptions::new().deck(deck).seed(seed).games(games);
    Ok(Hunt::of(&Work::on_cpu().search(&options, Finds::longest_tricks)?.into_results())?)
}

/// Plays every fair deal of a deck on all cores, however long that takes.
///
/// The deck must have an even number of cards, at most 60. [`Work::census`] has more options.
///
/// ```
/// let census = bmn_core::census("12,2,2,0,0".parse()?, bmn_core::Rules::Standard)?;
/// assert_eq!((census.deals, census.endless), (10_920, 18));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn census(deck: Deck, rules: Rules) -> Result<Census, Error> {
    let options = CensusOptions::new().deck(deck).rules(rules);
    Ok(Census::of(&Work::on_cpu().search(&options, |_| None)?.into_results()))
}

/// A cycle, taken apart. It serializes as `bmn loops --explain --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The deal that was asked about.
    pub deal: Deal,
    /// The cycle that it reaches, named by the position whose text sorts first.
    pub cycle: Deal,
    /// The cycle's period.
    pub period: Length,
    #[doc(hidden)]
    pub shape: Option<Shape>,
}

/// The cycle that an endless deal of up to 120 cards reaches, with its modules if it has any.
pub fn explain(deal: &Deal) -> Result<Explanation, Error> {
    if deal.size() > bmn_loops::MAX_DECK {
        return Err(Error::bad_input(Unbuildable::TooLarge(deal.size())));
    }
    let cycle = Cycle::reached_by(deal, Rules::Standard, DEFAULT_MAX_TRICKS)
        .ok_or_else(|| Error::bad_input(Unbuildable::NotALoop(deal.clone())))?;
    let shape = Shape::of(&cycle);
    Ok(Explanation { deal: deal.clone(), cycle: cycle.position, period: cycle.period, shape })
}

impl Work {
    fn on_cpu() -> Work {
        Work::new().kernel(Cpu::best().name())
    }

    /// Searches random deals, or their forks, for the longest game.
    pub fn hunt(&self, options: &HuntOptions) -> Result<Searched<Hunt>, Error> {
        let run = self.search(options, Finds::longest_tricks)?;
        Ok(Searched { pack: pack(&run), answer: Hunt::of(&run.into_results())? })
    }

    /// Plays every fair deal of a deck.
    pub fn census(&self, options: &CensusOptions) -> Result<Searched<Census>, Error> {
        let run = self.search(options, |counts| counts.tricks.longest())?;
        Ok(Searched { pack: pack(&run), answer: Census::of(&run.into_results()) })
    }

    /// Estimates how long games last, from a random sample.
    pub fn stats(&self, options: &StatsOptions) -> Result<Searched<Stats>, Error> {
        let run = self.search(options, |counts| counts.tricks.longest())?;
        Ok(Searched { pack: pack(&run), answer: Stats::of(&run.into_results()) })
    }

    /// Builds endless games, and finds their fair deals.
    pub fn loops(&self, options: &LoopsOptions) -> Result<Searched<Loops>, Error> {
        let longest = |found: &bmn_loops::Findings| Some(found.longest()?.period.tricks);
        let run = self.clone().kernel("scalar").devices("none").search(options, longest)?;
        Ok(Searched { pack: pack(&run), answer: Loops::of(&run.into_results())? })
    }

    /// Says what a hunt can expect to find. It first hunts for the [time](Work::time) given, or
    /// for 5 seconds, and saves nothing.
    pub fn forecast(&self, options: &ForecastOptions) -> Result<Forecast, Error> {
        let trial = self.clone().time(self.time.unwrap_or(TRIAL)).dir(None).shard(None);
        let basis = Basis::of_trial(&trial.search(options, Finds::longest_tricks)?.into_results());
        Ok(bmn_search::prospects(options, &basis)?)
    }

    fn search<O: Choose>(
        &self,
        options: &O,
        longest: impl Fn(&<O::Search as Search>::Findings) -> Option<u64>,
    ) -> Result<Run<O::Search>, Error> {
        let backend = self.backend()?;
        let threads = self.threads_on(&backend)?;
        let setting =
            Setting { is_timed: self.time.is_some(), gpus: Gpus::Here(&backend, threads) };
        let choose = |stored: Option<&_>| options.choose(stored, setting);
        let (shard, locks) =
            (self.shard.unwrap_or(Shard::WHOLE), Locks::ignored_if(self.ignore_locks));
        let mut run = Run::open_with(self.dir.as_deref(), shard, locks, choose)?;
        let show = |run: &Run<O::Search>| {
            let mut shown = self.monitor.shown();
            (shown.done, shown.total) = (run.done(), run.share());
            shown.longest = longest(run.findings());
        };
        let worked = run.work(&backend, threads, &self.stop(), |run| show(run));
        show(&run);
        match worked.and_then(|()| self.monitor.advance(0)) {
            Ok(()) => Ok(run),
            Err(cause) => Err(Error::from(cause).with_pack(pack(&run).ok())),
        }
    }
}

fn pack<S: Search>(run: &Run<S>) -> Result<Source, Error> {
    Ok(Source::Pack { name: format!("the {}", S::COMMAND).into(), bytes: run.pack(None)?.into() })
}
