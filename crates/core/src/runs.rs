//! Saved runs and packs as one answer.

use std::{collections::BTreeSet, path::Path};

use bmn_search::{
    Activity, AnyResults, Basis, Coverage, ForecastOptions, Hunter, Pool, ReportOptions, Source,
};
use serde::Serialize;

use crate::{Census, Error, Forecast, Hunt, Loops, Stats, Work};

/// A run or a pool, from all the places that hold some of it. It serializes as `bmn report --json`
/// prints it.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Report(bmn_search::Report);

/// What a [`Report`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// One hunt.
    Hunt(Hunt),
    /// Hunts of one deck that differ in their seeds or options.
    Pool(Pool),
    /// A census.
    Census(Census),
    /// A sample.
    Stats(Stats),
    /// A search for endless games, or several of one deck.
    Loops(Loops),
}

impl Report {
    /// What the sound parts hold.
    pub fn answer(&self) -> Result<Answer, Error> {
        Ok(match &self.0.results {
            AnyResults::Hunt(results) => Answer::Hunt(Hunt::of(results)?),
            AnyResults::Pool(pool) => Answer::Pool(pool.clone()),
            AnyResults::Census(results) => Answer::Census(Census::of(results)),
            AnyResults::Stats(results) => Answer::Stats(Stats::of(results)),
            AnyResults::Loops(results) => Answer::Loops(Loops::of(results)?),
            AnyResults::LoopsPool(pool) => Answer::Loops(pool.0.clone()),
        })
    }

    /// What more hunting can expect to find, at the rate of these hunts and by their own long games.
    pub fn forecast(&self, options: &ForecastOptions) -> Result<Forecast, Error> {
        Ok(bmn_search::prospects(options, &Basis::of_saved(&self.0.results, options)?)?)
    }

    /// Whether the work goes on, and when it last saved.
    pub fn activity(&self) -> Activity {
        self.0.activity
    }

    /// The command that made the runs, or `pool` for several hunts.
    pub fn kind(&self) -> &'static str {
        self.0.results.name()
    }

    /// What that leaves out.
    pub fn coverage(&self) -> &Coverage {
        &self.0.coverage
    }

    /// Who is credited with one run. A pool credits each of its own.
    pub fn hunters(&self) -> &BTreeSet<Hunter> {
        &self.0.hunters
    }
}

impl Work {
    /// Merges the runs in `sources`, which may be live, after replaying every claim in them. Hunts
    /// of one deck that differ make a pool, and so do its searches for loops.
    pub fn report(&self, sources: &[Source], options: &ReportOptions) -> Result<Report, Error> {
        self.monitor.start(None);
        let pace = |parts| self.monitor.advance(parts);
        self.in_pool(|| Ok(Report(bmn_search::report(sources, options, &pace)?)))
    }

    /// The same, and writes all that it counts to a pack: one small file to send. That may be one of
    /// the sources, and replaces only a pack whose work it all has.
    pub fn pack(
        &self,
        sources: &[Source],
        options: &ReportOptions,
        path: &Path,
    ) -> Result<Report, Error> {
        self.monitor.start(None);
        let pace = |parts| self.monitor.advance(parts);
        self.in_pool(|| Ok(Report(bmn_search::pack_to(sources, options, path, &pace)?)))
    }
}
