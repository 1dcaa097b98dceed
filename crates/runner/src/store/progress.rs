//! What a shard has done so far.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Effort, Search, Shard};

/// How many units a shard remembers well enough for `verify` to recompute them.
const SAMPLES: usize = 16;

/// Consecutive units of one shard, with what they gave. It is one line of a journal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stretch<F> {
    /// The first unit, counted within the shard.
    pub start: u64,
    /// How many whole units. With none, this is the first `items` of unit `start`, and any later
    /// stretch replaces it.
    pub units: u64,
    #[serde(flatten)]
    pub effort: Effort,
    #[serde(default = "Methods::first", skip_serializing_if = "Methods::is_first")]
    pub methods: Methods,
    pub samples: Vec<Sample>,
    pub findings: F,
}

/// Which methods of searching did some work. Files leave out the first, which is all that the
/// earliest knew.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Methods(BTreeSet<u32>);

impl Methods {
    pub fn of(method: u32) -> Methods {
        Methods([method].into())
    }

    pub fn first() -> Methods {
        Methods::of(first_method())
    }

    pub fn is_first(&self) -> bool {
        self.sole().is_some_and(|method| is_first_method(&method))
    }

    /// What is wrong with these as the methods of some work that has such `samples`.
    pub fn fault(
        &self,
        search: &impl Search,
        has_work: bool,
        samples: &[Sample],
    ) -> Option<String> {
        let mut all = self.iter().chain(samples.iter().map(|sample| sample.method));
        if let Some(unknown) = all.find(|&method| !search.has_had_method(method)) {
            return Some(format!(
                "it names method {unknown}, which this search has never had, unless in a newer bmn"
            ));
        }
        let is_named = |sample: &Sample| self.0.contains(&sample.method);
        ((has_work && self.0.is_empty()) || !samples.iter().all(is_named))
            .then(|| "it does not name the method that did its work".to_owned())
    }

    /// Those that are no longer the search's own, and so cannot be recomputed.
    pub fn retired(&self, search: &impl Search) -> impl Iterator<Item = u32> {
        self.iter().filter(|&method| method != search.method())
    }

    /// The method, if there was only one.
    pub fn sole(&self) -> Option<u32> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }
}

impl FromIterator<u32> for Methods {
    fn from_iter<I: IntoIterator<Item = u32>>(methods: I) -> Methods {
        Methods(methods.into_iter().collect())
    }
}

fn first_method() -> u32 {
    1
}

fn is_first_method(method: &u32) -> bool {
    *method == first_method()
}

/// The fingerprint of the first `items` of a unit, numbered in the whole run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub unit: u64,
    pub items: u64,
    pub digest: u32,
    #[serde(default = "first_method", skip_serializing_if = "is_first_method")]
    pub method: u32,
}

impl Sample {
    /// Keeping the least of these keeps a sample that is spread evenly over the run.
    fn lot(&self) -> u64 {
        (self.unit ^ 0x5555_5555).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Leaves several shards as many samples between them as one has.
    pub fn thin(shards: Vec<&mut Vec<Sample>>) {
        let lots: BTreeSet<u64> = shards.iter().flat_map(|it| it.iter().map(Sample::lot)).collect();
        if let Some(&first_dropped) = lots.iter().nth(SAMPLES) {
            shards.into_iter().for_each(|it| it.retain(|sample| sample.lot() < first_dropped));
        }
    }
}

impl<F> Stretch<F> {
    /// Whether it has as many samples as it should, all from its own units.
    pub fn has_own_samples(&self, shard: Shard) -> bool {
        let (units, count) = (self.units.max(1), u64::from(shard.count()));
        let is_own = |sample: &Sample| {
            sample.unit % count == u64::from(shard.index())
                && (sample.unit / count).checked_sub(self.start).is_some_and(|index| index < units)
        };
        self.samples.len() as u64 == units.min(SAMPLES as u64) && self.samples.iter().all(is_own)
    }

    pub fn extend<S: Search<Findings = F>>(&mut self, search: &S, next: Stretch<F>) {
        self.units += next.units;
        self.effort = Effort {
            items: self.effort.items.saturating_add(next.effort.items),
            seconds: self.effort.seconds + next.effort.seconds,
            ..next.effort
        };
        self.methods.0.extend(next.methods.0);
        self.samples.extend(next.samples);
        self.samples.sort_by_key(Sample::lot);
        self.samples.truncate(SAMPLES);
        search.merge(&mut self.findings, next.findings);
    }
}

/// A shard's first so many units, and perhaps the start of the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress<F> {
    pub whole: Stretch<F>,
    pub begun: Option<Stretch<F>>,
}

impl<F> Progress<F> {
    /// No work, starting where this ends.
    pub fn sequel(&self) -> Progress<F>
    where
        F: Default,
    {
        Progress { whole: Stretch { start: self.whole.units, ..Stretch::default() }, begun: None }
    }

    /// Adds a stretch that starts where the whole units end.
    pub fn add<S: Search<Findings = F>>(&mut self, search: &S, mut next: Stretch<F>) {
        next.effort.seconds += self.begun.take().map_or(0.0, |replaced| replaced.effort.seconds);
        if next.units == 0 {
            self.begun = Some(next);
        } else {
            self.whole.extend(search, next);
        }
    }

    pub fn begun_items(&self) -> u64 {
        self.begun.as_ref().map_or(0, |begun| begun.effort.items)
    }

    pub fn items(&self) -> u64 {
        self.whole.effort.items.saturating_add(self.begun_items())
    }

    /// The first item of the shard that is not done.
    pub fn next_item(&self, search: &impl Search, shard: Shard) -> u128 {
        search.units().items(shard.unit(self.whole.units)).start + u128::from(self.begun_items())
    }

    /// Whether the findings are what the run was started for.
    pub fn satisfies<S: Search<Findings = F>>(&self, search: &S) -> bool {
        self.begun.iter().chain([&self.whole]).any(|part| search.is_satisfied(&part.findings))
    }

    /// Whether the count of items is what these units of `shard` hold.
    pub fn adds_up(&self, search: &impl Search, shard: Shard) -> bool {
        search.units().share(shard, self.next_item(search, shard)) == u128::from(self.items())
    }

    /// Everything as one stretch, which can be shown but not continued.
    pub fn flatten<S: Search<Findings = F>>(mut self, search: &S) -> Stretch<F> {
        if let Some(begun) = self.begun {
            self.whole.extend(search, begun);
        }
        self.whole
    }
}
