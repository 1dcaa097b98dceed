//! Searches for loops of one deck, with any seeds and starting loops, read as one.

use std::collections::BTreeSet;

use bmn_rules::Deal;
use serde::Serialize;

use crate::{
    Coverage, Effort, Error, Hunter, Loops, LoopsSummary, Pace, ReportOptions, Results,
    merge::merge, pack::Writer, report::member, source::Copy,
};

/// What several searches for loops found. It has `runs` in place of a seed.
#[derive(Clone, Debug, Serialize)]
pub struct LoopsPool(pub LoopsSummary);

/// One of a pool's searches for loops.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PooledLoops {
    /// Its seed.
    pub seed: u64,
    /// The loop that it started from.
    pub start: Option<Deal>,
    /// The units of work that it did.
    pub units: u64,
    /// Whether this release could do them all again.
    pub recomputable: bool,
    /// Who is credited with it.
    pub hunters: BTreeSet<Hunter>,
}

/// Pools copies of searches of one deck, of which there is at least one.
pub(crate) fn read(
    mut copies: Vec<Copy<Loops>>,
    options: &ReportOptions,
    mut pack: Option<&mut Writer>,
    pace: Pace,
) -> Result<(LoopsPool, Coverage), Error> {
    let identity = |copy: &Copy<Loops>| (copy.search.seed, copy.search.from.clone());
    copies.sort_by_cached_key(identity);
    let search = copies[0].search.clone();
    let mut total = Results { search, findings: Default::default(), effort: Effort::default() };
    let (mut runs, mut coverage) = (Vec::new(), Coverage::default());
    for copies in copies.chunk_by(|one, other| identity(one) == identity(other)) {
        let mut merged = merge(copies, pack.is_some(), pace);
        pace(0)?;
        if !merged.is_wholly_rejected() {
            if let Some(pack) = &mut pack {
                pack.add(&member(&mut merged, options))?;
            }
            let Results { search: Loops { seed, from, .. }, findings, effort } = merged.results;
            let recomputable = merged.coverage.unrecomputable.is_empty();
            let (units, hunters) = (effort.items, merged.hunters);
            runs.push(PooledLoops { seed, start: from, units, recomputable, hunters });
            total.findings.merge(findings);
            total.effort.add_beside(effort);
        }
        coverage.add(merged.coverage);
    }
    Ok((LoopsPool(LoopsSummary { sole_seed: None, runs, ..LoopsSummary::of(&total)? }), coverage))
}
