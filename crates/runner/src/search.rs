//! What a long search must provide to be run, saved, sharded and merged.
//!
//! A search knows nothing of threads, clocks or files. It is handed a kernel, and asks a [`Halt`]
//! whether to stop.

use std::{fmt::Debug, ops::Range};

use bmn_engine::Kernel;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Audit, Error, Units};

/// Says whether to put the work down. It may be slow, so it is asked between batches.
pub type Halt<'a> = &'a dyn Fn() -> bool;

/// Lets the work run to its end.
pub const NEVER: Halt<'static> = &|| false;

/// Is told how many more journals were read or units redone, and may fail to end the call.
pub type Pace<'a> = &'a (dyn Fn(u64) -> Result<(), Error> + Sync);

/// Lets runs be read to their end.
pub const UNPACED: Pace<'static> = &|_| Ok(());

/// Checks the findings of so many items.
pub type Recount<S> = fn(&S, &<S as Search>::Findings, u64) -> Audit;

/// A search through numbered items, such as deals. Its value is its parameters, as the manifest
/// stores them.
pub trait Search: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync {
    /// The command that runs it.
    const COMMAND: &'static str;

    /// The stored names of the parameters that a run cannot change once it has begun. Their order
    /// is part of the stored format.
    const IDENTITY: &'static [&'static str];

    /// Whether its counts are the answer, as a census's are. If not, work can be counted as done
    /// with only its [finds](Search::finds) at hand.
    const NEEDS_COUNTS: bool;

    /// Any check that only all the shards of a run together can be put to.
    const RECOUNT: Option<Recount<Self>> = None;

    /// What some of the items gave.
    type Findings: Clone + Debug + Default + Serialize + DeserializeOwned + Send + Sync;

    /// Which way of searching this is. Raise it with any change to what a unit finds, so that
    /// earlier work is kept but no longer recomputed.
    fn method(&self) -> u32 {
        1
    }

    /// Whether any release has searched in this way.
    fn has_had_method(&self, method: u32) -> bool {
        method == self.method()
    }

    /// Refuses parameters that no run can have.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The kernels that its worker has any use for.
    fn hardware(&self) -> Hardware {
        Hardware::AnyKernel
    }

    /// How items are grouped into work units.
    fn units(&self) -> Units;

    /// How many items the whole run has, unless it is open-ended.
    fn size(&self) -> Option<u128>;

    /// How many items there are at all, if their numbers come to an end.
    fn limit(&self) -> Option<u128> {
        None
    }

    /// What does the work, one unit after another.
    fn worker(
        &self,
        kernel: Box<dyn Kernel>,
    ) -> Result<Box<dyn Worker<Self::Findings> + '_>, Error>;

    /// Combines findings. The result must not depend on their order or grouping.
    fn merge(&self, total: &mut Self::Findings, more: Self::Findings);

    /// The games and cycles among the findings, without the counts. Merging them twice is harmless.
    fn finds(findings: &Self::Findings) -> Self::Findings;

    /// Replays every claim on the plain simulator, given how many items the findings count.
    fn audit(&self, findings: &Self::Findings, items: u128) -> Audit;

    /// The finds that pass a record, which are saved at once.
    fn records(&self, _findings: &Self::Findings) -> Option<Self::Findings> {
        None
    }

    /// Whether the run has what it was started for.
    fn is_satisfied(&self, _findings: &Self::Findings) -> bool {
        false
    }

    /// The findings without those that recomputing need not give again, because earlier releases
    /// did not keep them, or they depend on an option that a run may change.
    fn repeatable(findings: Self::Findings) -> Self::Findings {
        findings
    }

    /// A fingerprint of one unit's findings, which any worker on any kernel must reproduce.
    fn digest(findings: &Self::Findings) -> u32 {
        fingerprint(&Self::repeatable(findings.clone()))
    }

    /// Each parameter of [`Search::IDENTITY`] that is set, with its stored value.
    fn identity(&self) -> Vec<(&'static str, String)> {
        let stored = serde_json::to_value(self).expect("parameters are plain JSON");
        let value = |&name| match &stored[name] {
            Value::Null => None,
            Value::String(text) => Some((name, text.clone())),
            other => Some((name, other.to_string())),
        };
        Self::IDENTITY.iter().filter_map(value).collect()
    }
}

/// What can play a search's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardware {
    /// A GPU or the CPU.
    AnyKernel,
    /// The CPU alone.
    CpuKernel,
    /// Only its own code, or the plain simulator.
    NoKernel,
}

/// What does a search's work.
pub trait Worker<Findings> {
    /// Works through the first of some units, and as many more as suits it and `halt` allows. For
    /// each, it returns how many items it did and what they gave. All but the last are whole, and
    /// that has its first so many.
    ///
    /// Each claim in the findings has been replayed by the plain simulator, unless this worker's
    /// earlier ones beat it.
    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Findings)>, Error>;

    /// How many items it would rather have at once, if that is several units.
    fn appetite(&mut self) -> u32 {
        0
    }

    /// What all these items of one unit give.
    fn finish(&mut self, items: Range<u128>) -> Result<Findings, Error> {
        Ok(self.work(&[items], NEVER)?.swap_remove(0).1)
    }
}

/// The searches that a program has. The runner meets their names in stored runs.
pub trait Known {
    /// The [command](Search::COMMAND) of each.
    const COMMANDS: &[&str];

    /// Does a task for each in turn.
    fn each(task: &mut impl Task) -> Result<(), Error>;
}

/// Something to do with the stored runs of each search.
pub trait Task {
    /// Does it for those of one.
    fn on<S: Search>(&mut self) -> Result<(), Error>;
}

/// The option that sets a stored parameter, for messages and command lines. Nothing stored uses it.
pub fn option_for(parameter: &str) -> String {
    format!("--{}", parameter.replace('_', "-"))
}

/// An `option` with its `value` after `between`. A switch that is on needs no value.
pub fn option_with(option: &str, between: char, value: &str) -> String {
    if value == "true" { option.to_owned() } else { format!("{option}{between}{value}") }
}

/// A checksum of a value as it is stored.
pub fn fingerprint(value: &impl Serialize) -> u32 {
    crc32fast::hash(to_json(value).as_bytes())
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have only text and number keys")
}

/// Offers `play` the first number and the count of the items left, until they are done or `halt`
/// says so. It says how many it took each time, and this returns their sum.
pub fn in_batches(
    items: Range<u128>,
    halt: Halt,
    mut play: impl FnMut(u128, u32) -> Result<u32, Error>,
) -> Result<u128, Error> {
    let mut next = items.start;
    while next < items.end {
        next += u128::from(play(next, u32::try_from(items.end - next).unwrap_or(u32::MAX))?);
        if halt() {
            break;
        }
    }
    Ok(next - items.start)
}
