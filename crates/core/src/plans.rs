//! What differs from one kind of search to the next, once the runner has done its part.

use bmn_engine::MAX_KERNEL_CARDS;
use bmn_rules::Deck;
use bmn_runner::{Backend, Hardware, Results, Run, Search};
use bmn_searches::{
    Counts,
    census::{Census, CensusPlan},
    hunt::{Basis, Forecast, ForecastOptions, Hunt, HuntPlan, Strategy},
    loops::{Loops, LoopsPlan},
    stats::{Stats, StatsPlan},
};

use crate::{
    Answer, Error, ErrorKind,
    bench::census_rate,
    events::{About, Event, HuntSoFar, SoFar},
};

pub(crate) trait Plan: Search {
    fn deck(&self) -> Deck;

    fn answer(results: &Results<Self>) -> Result<Answer, Error>;

    /// The most tricks in any game or period.
    fn longest(findings: &Self::Findings) -> Option<u64>;

    fn about(run: &Run<Self>, backend: &Backend, cores: usize) -> Result<About, Error>;

    fn so_far(run: &Run<Self>) -> SoFar<'_>;

    /// Any advice for a run whose GPUs have had work for this share of the time.
    fn advice(_run: &Run<Self>, _busy: f64) -> Option<Event<'static>> {
        None
    }
}

impl Plan for HuntPlan {
    fn deck(&self) -> Deck {
        self.deck
    }

    fn answer(results: &Results<Self>) -> Result<Answer, Error> {
        Ok(Answer::Hunt(Hunt::of(results)?))
    }

    fn longest(finds: &Self::Findings) -> Option<u64> {
        finds.longest_tricks()
    }

    fn about(run: &Run<Self>, _: &Backend, _: usize) -> Result<About, Error> {
        let &HuntPlan { seed, strategy, games, until_tricks, .. } = run.search();
        let has_goal = games.or(until_tricks).is_some();
        Ok(About::Hunt { seed, plays_forks: strategy == Strategy::Forks, has_goal })
    }

    fn so_far(run: &Run<Self>) -> SoFar<'_> {
        let (hunt, finds) = (run.search(), run.findings());
        SoFar::Hunt(HuntSoFar {
            best: finds.best(hunt.by).next(),
            most_tricks: finds.longest_tricks().unwrap_or(0),
            endless: finds.endless().collect(),
            records: hunt.new_records(run.records()),
        })
    }

    fn advice(run: &Run<Self>, busy: f64) -> Option<Event<'static>> {
        let (option, value) = run.search().advice(run.done(), busy)?;
        Some(Event::IdleGpu { share: 1.0 - busy, option, value })
    }
}

impl Plan for CensusPlan {
    fn deck(&self) -> Deck {
        self.deck
    }

    fn answer(results: &Results<Self>) -> Result<Answer, Error> {
        Ok(Answer::Census(Census::of(results)))
    }

    fn longest(counts: &Counts) -> Option<u64> {
        counts.tricks.longest()
    }

    fn about(run: &Run<Self>, backend: &Backend, cores: usize) -> Result<About, Error> {
        let (census, left) = (run.search(), run.share().unwrap_or(0) - u128::from(run.done()));
        Ok(About::Census {
            fair_deals: census.fair_deals(),
            settled_positions: census.all_cycles.then(|| census.settled_positions()),
            seconds_left: left as f64 / census_rate(census, backend, cores)?,
        })
    }

    fn so_far(run: &Run<Self>) -> SoFar<'_> {
        match run.findings() {
            counts if counts.settled_positions > 0 => SoFar::Cycles(counts.all_cycles.len()),
            counts => games(counts),
        }
    }
}

impl Plan for StatsPlan {
    fn deck(&self) -> Deck {
        self.deck
    }

    fn answer(results: &Results<Self>) -> Result<Answer, Error> {
        Ok(Answer::Stats(Stats::of(results)?))
    }

    fn longest(counts: &Counts) -> Option<u64> {
        counts.tricks.longest()
    }

    fn about(run: &Run<Self>, _: &Backend, _: usize) -> Result<About, Error> {
        let is_plain = run.search().hardware() == Hardware::NoKernel;
        Ok(About::Stats { passed_limit: is_plain.then_some(MAX_KERNEL_CARDS) })
    }

    fn so_far(run: &Run<Self>) -> SoFar<'_> {
        games(run.findings())
    }
}

impl Plan for LoopsPlan {
    fn deck(&self) -> Deck {
        self.deck
    }

    fn answer(results: &Results<Self>) -> Result<Answer, Error> {
        Ok(Answer::Loops(Loops::of(results)?))
    }

    fn longest(found: &Self::Findings) -> Option<u64> {
        Some(found.longest()?.period.tricks)
    }

    fn about(run: &Run<Self>, _: &Backend, _: usize) -> Result<About, Error> {
        Ok(About::Loops { has_goal: run.search().units.is_some() })
    }

    fn so_far(run: &Run<Self>) -> SoFar<'_> {
        let (found, [is_capped, ..]) = (run.findings(), run.findings().full_lists());
        SoFar::Loops {
            fair_cycles: found.fair().len(),
            is_capped,
            longest_period: Self::longest(found),
        }
    }
}

fn games(counts: &Counts) -> SoFar<'static> {
    SoFar::Games { most_tricks: counts.tricks.longest().unwrap_or(0), endless: counts.endless }
}

pub(crate) fn forecast(basis: &Basis, options: &ForecastOptions) -> Result<Forecast, Error> {
    let why_not = "this deck's games vary too little in length for a forecast";
    basis.forecast(options)?.ok_or_else(|| Error::new(ErrorKind::NoForecast, why_not))
}
