//! Finished work as a merge sees it, whether it came from a journal or a pack.

use serde::{Deserialize, Serialize};

use super::progress::{Methods, Progress, Sample, Stretch};
use crate::{Audit, Effort, Search, Shard, Units, text};

/// Far more than any work has taken, and small enough to add up.
const MAX_SECONDS: f64 = 1e15;

/// The first so many items of one shard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub shard: Shard,
    /// How many of its units are whole.
    pub units: u64,
    #[serde(flatten)]
    pub effort: Effort,
    #[serde(default = "Methods::first", skip_serializing_if = "Methods::is_first")]
    pub methods: Methods,
    /// The fingerprint of what these items gave, by which two copies are compared.
    pub digest: u32,
    /// Whether its block has only its finds, and not its counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untallied: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<Sample>,
}

impl Extent {
    /// The number of the first item that the shard lacks, if its counts agree on one.
    fn checked_next(&self, units: Units) -> Option<u128> {
        let unit = units.items(self.shard.unit(self.units));
        let begun = u128::from(self.effort.items).checked_sub(units.share(self.shard, unit.start));
        begun.map(|begun| unit.start + begun).filter(|&next| next <= unit.end)
    }

    /// The same, of an extent that passed its audit.
    pub fn next(&self, units: Units) -> u128 {
        self.checked_next(units).expect("the extent was audited")
    }

    fn fault(&self, search: &impl Search) -> Option<&'static str> {
        let (units, count) = (search.units(), u64::from(self.shard.count()));
        let Some(next) = self.checked_next(units) else {
            return Some("its count of items does not fit its units");
        };
        let is_own = |sample: &Sample| {
            let items = units.items_below(sample.unit, Some(next));
            sample.unit % count == u64::from(self.shard.index())
                && u128::from(sample.items) == items.end - items.start
        };
        let Effort { items, seconds, kernel, .. } = &self.effort;
        if search.limit().is_some_and(|limit| u128::from(*items) > units.share(self.shard, limit)) {
            Some("it has more items than there are")
        } else if !self.samples.iter().all(is_own) {
            Some("its samples are not of its own units")
        } else if !(0.0..MAX_SECONDS).contains(seconds) || text::check(kernel).is_err() {
            Some("its time or its kernel is not one that a run has")
        } else {
            None
        }
    }
}

/// Some extents with what they gave. A journal is a block of one extent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Block<F> {
    #[serde(rename = "shards")]
    pub extents: Vec<Extent>,
    pub findings: F,
}

impl<F> Block<F> {
    pub fn of<S: Search<Findings = F>>(search: &S, shard: Shard, progress: Progress<F>) -> Self {
        let Stretch { units, effort, methods, samples, findings, .. } = progress.flatten(search);
        let digest = S::digest(&findings);
        let extent = Extent { shard, units, effort, methods, digest, untallied: false, samples };
        Block { extents: vec![extent], findings }
    }

    /// The extents whose counts are in the findings.
    pub fn tallied(&self) -> impl Iterator<Item = &Extent> {
        self.extents.iter().filter(|extent| !extent.untallied)
    }

    pub fn tallied_items(&self) -> u128 {
        self.tallied().map(|extent| u128::from(extent.effort.items)).sum()
    }

    /// Checks that the extents are sound, and replays the findings.
    pub fn audit<S: Search<Findings = F>>(&self, search: &S) -> Audit {
        let mut audit = search.audit(&self.findings, self.tallied_items());
        for extent in &self.extents {
            let Extent { methods, effort, samples, .. } = extent;
            let fault = extent.fault(search).map(str::to_owned);
            let fault = fault.or_else(|| methods.fault(search, effort.items > 0, samples));
            audit.failures.extend(fault.map(|fault| format!("shard {}: {fault}", extent.shard)));
        }
        let has_work = self.extents.iter().any(|extent| extent.effort.items > 0);
        if has_work && self.extents.iter().all(|extent| extent.samples.is_empty()) {
            audit.failures.push("it has work, but no samples of it".to_owned());
        }
        let is_one_journal = matches!(&self.extents[..],
            [only] if !only.untallied && only.digest == S::digest(&self.findings));
        if S::NEEDS_COUNTS && !is_one_journal {
            audit.failures.push("its counts are not those of one shard".to_owned());
        }
        audit
    }
}
