//! Reading and checking stored runs of any kind.

use std::path::{Path, PathBuf};

use crate::{
    Audit, Backend, Census, Coverage, Error, Hunt, Loops, Results, Search, Stats,
    merge::{Journals, manifest_of},
    recompute,
};

/// The results of a run of any kind.
#[derive(Clone, Debug)]
pub enum AnyResults {
    /// Of `hunt`.
    Hunt(Results<Hunt>),
    /// Of `loops`.
    Loops(Results<Loops>),
    /// Of `census`.
    Census(Results<Census>),
    /// Of `stats`.
    Stats(Results<Stats>),
}

/// A run merged over its shards.
#[derive(Clone, Debug)]
pub struct Report {
    /// What the sound journals hold.
    pub results: AnyResults,
    /// What that leaves out.
    pub coverage: Coverage,
}

/// Something to do with a run's journals, once its kind is known.
trait Task {
    type Output;

    fn on<S: Search>(
        self,
        journals: Journals<S>,
        wrap: fn(Results<S>) -> AnyResults,
    ) -> Result<Self::Output, Error>;
}

fn dispatch<T: Task>(dir: &Path, others: &[PathBuf], task: T) -> Result<T::Output, Error> {
    match manifest_of(dir)?.command.as_str() {
        Hunt::COMMAND => task.on(Journals::find(dir, others)?, AnyResults::Hunt),
        Loops::COMMAND => task.on(Journals::find(dir, others)?, AnyResults::Loops),
        Census::COMMAND => task.on(Journals::find(dir, others)?, AnyResults::Census),
        Stats::COMMAND => task.on(Journals::find(dir, others)?, AnyResults::Stats),
        other => Err(Error::BadInput(format!(
            "{} holds a run of {other:?}, which this bmn does not know",
            dir.display()
        ))),
    }
}

/// Merges the shards in `dirs`, which may be live, after replaying every claim in them.
pub fn report(dirs: &[PathBuf]) -> Result<Report, Error> {
    struct Merge;
    impl Task for Merge {
        type Output = Report;

        fn on<S: Search>(
            self,
            journals: Journals<S>,
            wrap: fn(Results<S>) -> AnyResults,
        ) -> Result<Report, Error> {
            let (results, coverage) = journals.merge()?;
            Ok(Report { results: wrap(results), coverage })
        }
    }
    let (first, others) =
        dirs.split_first().ok_or_else(|| Error::BadInput("no directory was given".to_owned()))?;
    dispatch(first, others, Merge)
}

/// Checks the run in `dir`: its checksums, every claim, and a random part of its work, as much as
/// twice `recompute` units. A backend is asked for only if that is some.
pub fn verify(
    dir: &Path,
    recompute: usize,
    backend: impl FnOnce() -> Result<Backend, Error>,
) -> Result<Audit, Error> {
    struct Verify(usize, Option<Backend>);
    impl Task for Verify {
        type Output = Audit;

        fn on<S: Search>(
            self,
            journals: Journals<S>,
            _: fn(Results<S>) -> AnyResults,
        ) -> Result<Audit, Error> {
            recompute::audit(&journals, self.1.as_ref().map(|backend| (self.0, backend)))
        }
    }
    dispatch(dir, &[], Verify(recompute, (recompute > 0).then(backend).transpose()?))
}
