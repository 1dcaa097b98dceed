//! Searches for loops of one deck, with any seeds and starting loops, read as one.

use bmn_runner::{Effort, Error, Merged, Reading, Results, StoredRun};

use super::{
    answer::{Loops, PooledLoops},
    plan::LoopsPlan,
};

/// Pools some runs, of which there is at least one.
pub fn pool(reading: &mut Reading, mut stored: Vec<StoredRun<LoopsPlan>>) -> Result<Loops, Error> {
    stored.sort_by_cached_key(|run| (run.search().seed, run.search().from.clone()));
    let search = stored[0].search().clone();
    let mut total = Results { search, findings: Default::default(), effort: Effort::default() };
    let mut runs = Vec::new();
    let mut add = |Merged { results, hunters, coverage, .. }: Merged<LoopsPlan>| {
        let Results { search: LoopsPlan { seed, from, .. }, findings, effort } = results;
        let recomputable = coverage.unrecomputable.is_empty();
        runs.push(PooledLoops { seed, start: from, units: effort.items, recomputable, hunters });
        bmn_loops::Findings::merge(&mut total.findings, findings);
        total.effort.add_beside(effort);
    };
    reading.pool(&stored, |_, _| false, |group| group.into_iter().for_each(&mut add))?;
    Ok(Loops { seed: None, runs, ..Loops::of(&total)? })
}
