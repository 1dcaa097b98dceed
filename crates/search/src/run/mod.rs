//! The runner that every long search shares: threads, shards and saving.
//!
//! Units are merged strictly in order, so a shard's state is always "its first so many units". That
//! is what makes the answer independent of threads and interruptions.

mod crew;
mod progress;
mod stop;
mod units;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use crew::{Crew, Done};
pub use progress::Effort;
pub(crate) use progress::{Progress, Stretch};
pub use stop::Stop;
pub use units::{Shard, Units};

use crate::{
    Backend, Error, Search,
    store::{self, Journal},
};

/// The most work that a crash loses, beside the units in hand. Many shards save less often, to
/// spare the file system that they share.
fn save_every(shard: Shard) -> Duration {
    Duration::from_secs(if shard.count() > 100 { 5 } else { 1 })
}

/// A search with what it has found, over one shard or many.
#[derive(Clone, Debug)]
pub struct Results<S: Search> {
    /// The parameters.
    pub search: S,
    /// What was found.
    pub findings: S::Findings,
    /// The work behind it.
    pub effort: Effort,
}

impl<S: Search> Results<S> {
    /// Whether the run has a size, and these results cover all of it.
    pub fn is_complete(&self) -> bool {
        self.search.size() == Some(self.effort.items.into())
    }
}

/// One shard of a search, ready to go on from wherever it was saved.
pub struct Run<S: Search> {
    search: S,
    shard: Shard,
    progress: Progress<S::Findings>,
    journal: Option<Journal>,
}

impl<S: Search> Run<S> {
    /// Starts a run, or resumes the one in `dir`.
    ///
    /// `choose` gives the parameters, and is shown the stored ones to take what it lacks from them.
    /// If anything is wrong, the directory is left as it was.
    pub fn open(
        dir: Option<&Path>,
        shard: Shard,
        choose: impl Fn(Option<&S>) -> Result<S, Error>,
    ) -> Result<Run<S>, Error> {
        let Some(dir) = dir else {
            return Ok(Run {
                search: choose(None)?,
                shard,
                progress: Progress::default(),
                journal: None,
            });
        };
        let (search, progress, journal) = store::open_shard(dir, shard, choose)?;
        Ok(Run { search, shard, progress, journal: Some(journal) })
    }

    /// The parameters.
    pub fn search(&self) -> &S {
        &self.search
    }

    /// How many items are done.
    pub fn done(&self) -> u64 {
        self.progress.items()
    }

    /// How many items this shard has in all, unless the run is open-ended.
    pub fn share(&self) -> Option<u128> {
        Some(self.search.units().share(self.shard, self.search.size()?))
    }

    /// What the whole units so far have found.
    pub fn findings(&self) -> &S::Findings {
        &self.progress.whole.findings
    }

    /// Whether nothing is left to do.
    pub fn is_finished(&self) -> bool {
        self.share() == Some(self.done().into()) || self.progress.satisfies(&self.search)
    }

    /// Works until the shard is finished or `stop` is set, calling `watch` after each unit and
    /// several times a second. What was done before an error is kept.
    pub fn work(
        &mut self,
        backend: &Backend,
        threads: usize,
        stop: &Stop,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), Error> {
        if self.is_finished() {
            return Ok(());
        }
        let search = self.search.clone();
        let first = self.progress.whole.units;
        let crew = Crew { search: &search, backend, shard: self.shard, threads, stop, first };
        let mut unsaved = Progress::default();
        unsaved.whole.start = first;
        let (mut last_unit, mut last_save) = (Instant::now(), Instant::now());
        let worked = crew.run(|done| {
            if let Some(Done { whole, sample, findings }) = done
                && (whole || sample.items > self.progress.begun_items())
            {
                let seconds =
                    std::mem::replace(&mut last_unit, Instant::now()).elapsed().as_secs_f64();
                let stretch = Stretch {
                    start: self.progress.whole.units,
                    units: whole.into(),
                    effort: Effort {
                        items: sample.items,
                        seconds,
                        kernel: backend.name().to_owned(),
                        threads,
                    },
                    samples: vec![sample],
                    findings,
                };
                if self.journal.is_some() {
                    unsaved.add(&search, stretch.clone());
                }
                self.progress.add(&search, stretch);
            }
            if last_save.elapsed() >= save_every(self.shard) {
                self.save(&mut unsaved)?;
                last_save = Instant::now();
            }
            watch(self);
            Ok(!search.is_satisfied(self.findings()))
        });
        worked.and(self.save(&mut unsaved))
    }

    fn save(&mut self, unsaved: &mut Progress<S::Findings>) -> Result<(), Error> {
        let news = std::mem::take(unsaved);
        unsaved.whole.start = self.progress.whole.units;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&news, &self.progress))
    }

    /// Everything that the shard has found.
    pub fn into_results(self) -> Results<S> {
        let Stretch { effort, findings, .. } = self.progress.flatten(&self.search);
        Results { search: self.search, findings, effort }
    }
}
