//! The runner that every long search shares: threads, shards and saving.
//!
//! Units are merged strictly in order, so a shard's state is always "its first so many units". That
//! is what makes the answer independent of threads and interruptions.

mod crew;
mod stop;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use crew::{Crew, Done, Event};
pub use stop::Stop;

use crate::{
    Backend, Effort, Error, Locks, Results, Search, Shard,
    search::to_json,
    store::{
        block::Block,
        directory::open_shard,
        pack::{self, Body},
        progress::{Methods, Progress, Stretch},
        saving::Journal,
    },
};

/// The most work that a crash loses, beside the units in hand. Many shards save less often, to
/// spare the file system that they share.
fn save_every(shard: Shard) -> Duration {
    Duration::from_secs(if shard.count() > 100 { 5 } else { 1 })
}

/// Runs a search that has a size from start to finish, and saves nothing.
pub fn complete<S: Search>(
    search: S,
    backend: &Backend,
    threads: usize,
) -> Result<Results<S>, Error> {
    let mut run = Run::new(search, Shard::WHOLE);
    run.work(backend, threads, &Stop::default(), |_| {})?;
    Ok(run.results())
}

/// One shard of a search, ready to go on from wherever it was saved.
pub struct Run<S: Search> {
    search: S,
    shard: Shard,
    progress: Progress<S::Findings>,
    records: S::Findings,
    journal: Option<Journal>,
    /// What the journal lacks.
    unsaved: Progress<S::Findings>,
    /// Whether the caller would rather go on unsaved than stop.
    is_saving_optional: bool,
    save_failure: Option<Error>,
}

impl<S: Search> Run<S> {
    /// Starts a run that is not saved.
    pub fn new(search: S, shard: Shard) -> Run<S> {
        Run {
            search,
            shard,
            progress: Progress::default(),
            records: Default::default(),
            journal: None,
            unsaved: Progress::default(),
            is_saving_optional: false,
            save_failure: None,
        }
    }

    /// Starts a run in `dir`, or resumes the one that is there.
    ///
    /// `choose` gives the parameters, and is shown the stored ones to take what it lacks from them.
    /// If anything is wrong, the directory is left as it was.
    pub fn open(
        dir: &Path,
        shard: Shard,
        locks: Locks,
        choose: impl Fn(Option<&S>) -> Result<S, Error>,
    ) -> Result<Run<S>, Error> {
        let (search, progress, journal) = open_shard(dir, shard, locks, choose)?;
        let (records, unsaved) = (journal.records(&search)?, progress.sequel());
        Ok(Run { progress, records, journal: Some(journal), unsaved, ..Run::new(search, shard) })
    }

    /// Lets go of the directory, so that another process can go on with the shard.
    pub fn close(&mut self) {
        self.journal = None;
    }

    /// Starts saving a run that has no directory in an empty one, with all that it has done. If that
    /// fails, now or later, the run goes on and has a [failure](Run::take_save_failure) to tell of.
    pub fn save_in(&mut self, dir: &Path) {
        self.is_saving_optional = true;
        // Nobody else knows of the directory yet, so it needs no lock.
        match open_shard(dir, self.shard, Locks::Ignored, |_| Ok(self.search.clone())) {
            Ok((.., journal)) => self.journal = Some(journal),
            Err(cause) => self.save_failure = Some(cause),
        }
        self.unsaved = self.progress.clone();
        let _ = self.save();
        if let Some(records) = self.search.records(&self.records) {
            let _ = self.write(|journal, run| journal.save_records(&run.search, &records));
        }
    }

    /// Why the saving that [`Run::save_in`] began has just ended.
    pub fn take_save_failure(&mut self) -> Option<Error> {
        self.save_failure.take()
    }

    /// Which part of the search this is.
    pub fn shard(&self) -> Shard {
        self.shard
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

    /// The finds that pass a record, from any unit so far.
    pub fn records(&self) -> &S::Findings {
        &self.records
    }

    /// Whether nothing is left to do.
    pub fn is_finished(&self) -> bool {
        self.share() == Some(self.done().into()) || self.progress.satisfies(&self.search)
    }

    /// Whether another program's use of a file is keeping work from being saved for now.
    pub fn is_held_up(&self) -> bool {
        self.journal.as_ref().is_some_and(Journal::is_held_up)
    }

    /// Works until the shard is finished or `stop` is set, calling `watch` after each unit and
    /// several times a second. What was done before an error is kept.
    pub fn work(
        &mut self,
        backend: &Backend,
        threads: usize,
        stop: &Stop,
        mut watch: impl FnMut(&mut Self),
    ) -> Result<(), Error> {
        if self.is_finished() {
            return Ok(());
        }
        let search = self.search.clone();
        let first = self.progress.whole.units;
        // A unit that was cut short with nothing to show might otherwise never end in short runs.
        let finish_first = self.progress.begun.is_some() && self.progress.begun_items() == 0;
        let shard = self.shard;
        let crew = Crew { search: &search, backend, shard, threads, stop, first, finish_first };
        let (mut last_unit, mut last_save) = (Instant::now(), Instant::now());
        let worked = crew.run(|event| {
            match event {
                Event::Tick => {}
                Event::Records(finds) => self.keep_records(finds)?,
                Event::Unit(done) => {
                    let since = std::mem::replace(&mut last_unit, Instant::now());
                    let stretch = self.stretch(done, since.elapsed(), backend, threads);
                    if self.journal.is_some() {
                        self.unsaved.add(&search, stretch.clone());
                    }
                    self.progress.add(&search, stretch);
                }
            }
            if last_save.elapsed() >= save_every(self.shard) {
                self.save()?;
                last_save = Instant::now();
            }
            watch(self);
            Ok(!search.is_satisfied(self.findings()))
        });
        let saved =
            self.save().and_then(|()| self.write(|journal, run| journal.catch_up(&run.progress)));
        worked.and(saved)
    }

    /// What the next unit adds. If it got no further than an earlier try, that is only its time.
    fn stretch(
        &self,
        Done { whole, sample, findings }: Done<S::Findings>,
        time: Duration,
        backend: &Backend,
        threads: usize,
    ) -> Stretch<S::Findings> {
        let mut stretch = match &self.progress.begun {
            Some(earlier) if !whole && sample.items <= earlier.effort.items => earlier.clone(),
            _ => Stretch {
                start: self.progress.whole.units,
                units: whole.into(),
                effort: Effort {
                    items: sample.items,
                    kernel: backend.name().to_owned(),
                    threads,
                    ..Effort::default()
                },
                methods: Methods::of(sample.method),
                samples: vec![sample],
                findings,
            },
        };
        stretch.effort.seconds = time.as_secs_f64();
        stretch
    }

    fn keep_records(&mut self, finds: S::Findings) -> Result<(), Error> {
        let before = to_json(&self.records);
        self.search.merge(&mut self.records, finds);
        if to_json(&self.records) == before {
            return Ok(());
        }
        self.write(|journal, run| journal.save_records(&run.search, &run.records))
    }

    fn save(&mut self) -> Result<(), Error> {
        let news = std::mem::replace(&mut self.unsaved, self.progress.sequel());
        self.write(|journal, run| journal.append(&news, &run.progress))
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut Journal, &Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(mut journal) = self.journal.take() else { return Ok(()) };
        let written = write(&mut journal, self);
        if written.is_err() && self.is_saving_optional {
            self.save_failure = written.err();
            return Ok(());
        }
        self.journal = Some(journal);
        written
    }

    /// The shard's work so far as a pack, which needs no directory.
    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        let mut block = Block::of(&self.search, self.shard, self.progress.clone());
        self.search.merge(&mut block.findings, self.records.clone());
        let body = Body { hunters: Default::default(), blocks: vec![block] };
        pack::of_one_run(&self.search, self.shard.count(), &body)
    }

    /// Everything that the shard has found.
    pub fn results(&self) -> Results<S> {
        let Stretch { effort, mut findings, .. } = self.progress.clone().flatten(&self.search);
        self.search.merge(&mut findings, self.records.clone());
        Results { search: self.search.clone(), findings, effort }
    }
}
