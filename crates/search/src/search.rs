//! What a long search must provide to be run, saved, sharded and merged.

use std::ops::Range;

use serde::{Serialize, de::DeserializeOwned};

use crate::{Audit, Backend, Error, Results, Run, Shard, Stop, Units};

/// A search through numbered items, such as deals. Its value is its parameters, as the manifest
/// stores them.
pub trait Search: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync {
    /// The command that runs it.
    const COMMAND: &'static str;

    /// What some of the items gave.
    type Findings: Clone + Default + Serialize + DeserializeOwned + Send + Sync;

    /// The options, with their values, that a run cannot change once it has begun.
    fn identity(&self) -> Vec<(&'static str, String)>;

    /// How items are grouped into work units.
    fn units(&self) -> Units;

    /// How many items the whole run has, unless it is open-ended.
    fn size(&self) -> Option<u128>;

    /// What thread number `thread` works with.
    fn worker(
        &self,
        backend: &Backend,
        thread: usize,
    ) -> Result<impl Worker<Self::Findings>, Error>;

    /// Combines findings. The result must not depend on their order or grouping.
    fn merge(&self, total: &mut Self::Findings, more: Self::Findings);

    /// Replays every claim on the plain simulator, given how many items the findings cover.
    fn audit(&self, findings: &Self::Findings, items: u128) -> Audit;

    /// Whether the run has what it was started for.
    fn is_satisfied(&self, _findings: &Self::Findings) -> bool {
        false
    }

    /// A fingerprint of one unit's findings, which any worker on any kernel must reproduce.
    fn digest(findings: &Self::Findings) -> u32 {
        fingerprint(findings)
    }
}

/// One thread's part of a search.
pub trait Worker<Findings> {
    /// Works through `items`, all from one unit, and returns how many it did with what they gave.
    ///
    /// It does fewer than all only if `stop` is set, and then the first so many. Each claim in the
    /// findings has been replayed by the plain simulator.
    fn work(&mut self, items: Range<u128>, stop: &Stop) -> Result<(u128, Findings), Error>;
}

/// Runs a search that has a size from start to finish, and saves nothing.
pub fn complete<S: Search>(
    search: S,
    backend: &Backend,
    threads: usize,
) -> Result<Results<S>, Error> {
    let mut run = Run::open(None, Shard::WHOLE, |_| Ok(search.clone()))?;
    run.work(backend, threads, &Stop::default(), |_| {})?;
    Ok(run.into_results())
}

pub(crate) fn fingerprint(value: &impl Serialize) -> u32 {
    crc32fast::hash(to_json(value).as_bytes())
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only text and number keys")
}

/// Offers `play` the first number and the count of the items left, until they are done or `stop` is
/// set. It says how many it took each time, and this returns their sum.
pub(crate) fn in_batches(
    items: Range<u128>,
    stop: &Stop,
    mut play: impl FnMut(u128, u32) -> Result<u32, Error>,
) -> Result<u128, Error> {
    let mut next = items.start;
    while next < items.end {
        next += u128::from(play(next, u32::try_from(items.end - next).unwrap_or(u32::MAX))?);
        if stop.is_set() {
            break;
        }
    }
    Ok(next - items.start)
}
