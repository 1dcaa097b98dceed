//! Reading the shards of a run from any number of directories, each unit once.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Audit, Backend, Effort, Error, Results, Search, Shard, Stop, Worker,
    run::{Sample, Stretch},
    store::{
        self, journal,
        manifest::{self, Manifest},
    },
};

/// What a report's results leave out.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coverage {
    /// The shards with work left, or, in an open-ended run, with none done.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Gap>,
    /// Each journal that failed a check, with the reason. Nothing in it is counted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rejected: Vec<String>,
    /// The journals whose units overlap those of another that got at least as far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub duplicates: Vec<String>,
}

/// The part of a shard that is not done.
#[derive(Clone, Debug, Serialize)]
pub struct Gap {
    /// Which shard.
    pub shard: Shard,
    /// How many of its items are done.
    pub done: u64,
    /// How many it has, unless the run is open-ended.
    pub of: Option<u128>,
    /// The number of the first item that it lacks.
    pub next: u128,
}

/// One journal that could be read, and whose claims were replayed.
struct Part<F> {
    path: PathBuf,
    shard: Shard,
    next: u128,
    all: Stretch<F>,
    audit: Audit,
}

/// The journals of one run.
pub(crate) struct Journals<S: Search> {
    search: S,
    shards: u32,
    parts: Vec<Part<S::Findings>>,
    unreadable: Vec<String>,
}

/// The manifest of a directory that must hold a run.
pub(crate) fn manifest_of(dir: &Path) -> Result<Manifest, Error> {
    let manifest = if dir.is_dir() { Manifest::read(dir)? } else { None };
    manifest.ok_or_else(|| {
        Error::BadInput(format!(
            "{} is not a run's directory: it has no {}",
            dir.display(),
            manifest::FILE
        ))
    })
}

impl<S: Search> Journals<S> {
    pub fn read(first_dir: &Path, other_dirs: &[PathBuf]) -> Result<Journals<S>, Error> {
        let manifest = manifest_of(first_dir)?;
        let mut search: S = manifest.search(first_dir)?;
        let mut paths = store::journals(first_dir)?;
        for dir in other_dirs {
            let other: S = manifest_of(dir)?.search(dir)?;
            if let Some((first, other)) = manifest::difference(&search, &other) {
                let (first_dir, dir) = (first_dir.display(), dir.display());
                return Err(Error::BadInput(format!(
                    "{first_dir} and {dir} hold different runs: one has {first}, the other {other}"
                )));
            }
            if other.size().unwrap_or(u128::MAX) > search.size().unwrap_or(u128::MAX) {
                search = other;
            }
            paths.extend(store::journals(dir)?);
        }
        let read = |path: PathBuf| {
            let journal::Contents { shard, progress, .. } =
                journal::read(&path, &search).map_err(|error| error.to_string())?;
            let next = progress.next_item(&search, shard);
            let all = progress.flatten(&search);
            let audit = search.audit(&all.findings, all.effort.items.into());
            Ok(Part { path, shard, next, all, audit })
        };
        let (parts, unreadable) = paths.into_par_iter().partition_map(|path| match read(path) {
            Ok(part) => rayon::iter::Either::Left(part),
            Err(cause) => rayon::iter::Either::Right(cause),
        });
        Ok(Journals { search, shards: manifest.shards, parts, unreadable })
    }

    /// Recomputes up to `count` of the units that the journals fingerprint, spread over the shards.
    pub fn recompute(&mut self, count: usize, backend: &Backend) -> Result<(), Error> {
        let mut samples: Vec<(usize, usize, Sample)> = Vec::new();
        for (owner, part) in self.parts.iter().enumerate() {
            samples.extend(
                part.all.samples.iter().enumerate().map(|(turn, &sample)| (turn, owner, sample)),
            );
        }
        samples.sort_by_key(|(turn, _, sample)| (*turn, sample.lot()));
        samples.truncate(count);
        let digest = |&(_, _, sample): &(usize, usize, Sample)| {
            let mut worker = self.search.worker(backend, 0)?;
            Ok(S::digest(&worker.work(sample.range(&self.search), &Stop::default())?.1))
        };
        let digests: Vec<u32> = samples.par_iter().map(digest).collect::<Result<_, Error>>()?;
        for ((_, owner, sample), digest) in samples.into_iter().zip(digests) {
            self.parts[owner].audit.require(digest == sample.digest, || {
                format!("work unit {} gives another result when recomputed", sample.unit)
            });
        }
        Ok(())
    }

    /// Every check made, with each failure named by its file. Reading a journal is one check.
    pub fn audit(&self) -> Audit {
        let mut total =
            Audit { checked: self.unreadable.len() as u64, failures: self.unreadable.clone() };
        for Part { path, audit, .. } in &self.parts {
            total.checked += 1 + audit.checked;
            total.failures.extend(
                audit.failures.iter().map(|failure| format!("{}: {failure}", path.display())),
            );
        }
        total
    }

    pub fn merge(mut self) -> Result<(Results<S>, Coverage), Error> {
        let mut coverage = Coverage { rejected: self.audit().failures, ..Coverage::default() };
        self.parts.retain(|part| part.audit.failures.is_empty());
        self.parts.sort_by_key(|part| Reverse(part.all.effort.items));
        let finest = self.finest_split()?;
        let Journals { search, parts, .. } = self;
        let gap = |shard, done: u64, next| {
            let of = search.size().map(|size| search.units().share(shard, size));
            (u128::from(done) < of.unwrap_or(1)).then_some(Gap { shard, done, of, next })
        };

        let mut covered = vec![false; finest as usize];
        let (mut findings, mut effort) = (S::Findings::default(), Effort::default());
        for Part { path, shard, next, all, .. } in parts {
            let classes =
                || (shard.index() as usize..finest as usize).step_by(shard.count() as usize);
            if classes().any(|class| covered[class]) {
                coverage.duplicates.push(path.display().to_string());
                continue;
            }
            classes().for_each(|class| covered[class] = true);
            coverage.missing.extend(gap(shard, all.effort.items, next));
            search.merge(&mut findings, all.findings);
            effort.add_beside(all.effort);
        }
        let absent = (0..finest)
            .filter(|&index| !covered[index as usize])
            .flat_map(|index| Shard::new(index, finest));
        coverage.missing.extend(
            absent.filter_map(|shard| gap(shard, 0, search.units().items(shard.unit(0)).start)),
        );
        coverage.missing.sort_by_key(|gap| gap.shard);
        Ok((Results { search, findings, effort }, coverage))
    }

    /// The least number of shards that every journal's own split divides.
    fn finest_split(&self) -> Result<u32, Error> {
        self.parts.iter().try_fold(self.shards, |finest, part| {
            let mut multiples = (finest..=Shard::MAX_COUNT).step_by(finest as usize);
            multiples.find(|multiple| multiple.is_multiple_of(part.shard.count())).ok_or_else(
                || {
                    Error::BadInput(format!(
                        "{} is split too differently from the rest to merge",
                        part.path.display()
                    ))
                },
            )
        })
    }
}
