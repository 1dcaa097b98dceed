//! What a search tells a front end while it runs.

use std::path::PathBuf;

use bmn_rules::{Deal, Deck, Game};
use bmn_runner::Shard;
use bmn_searches::hunt::NewRecord;

/// Follows a search through its [`Monitor`](crate::Monitor). It is called on the thread that made the
/// call, which no worker waits for.
pub trait Listener: Send {
    /// Comes once the run is open, and may refuse it as bad input.
    fn begin(&mut self, start: &Start, so_far: SoFar) -> Result<(), String>;

    /// Only warnings come before the start.
    fn hear(&mut self, event: Event);

    /// An empty directory in which to start saving an unfinished run. It is asked with each progress.
    fn place_to_save(&mut self) -> Option<PathBuf>;
}

/// A run that is about to work.
#[derive(Clone)]
pub struct Start {
    pub command: &'static str,
    /// The options that say which run it is, as in `--seed 7`.
    pub options: Vec<String>,
    pub deck: Deck,
    pub shard: Shard,
    /// Whether runs of it that differ can be pooled.
    pub can_pool: bool,
    pub about: About,
    pub kernel: &'static str,
    pub threads: usize,
    /// The number and name of each.
    pub gpus: Vec<(usize, String)>,
    /// The kernel that plays beside them, if one does.
    pub cpu_beside: Option<&'static str>,
    /// The items that were done before.
    pub done: u64,
    /// The items of this shard, unless the run is open-ended.
    pub share: Option<u128>,
    pub is_finished: bool,
}

/// What only one kind of search has to say at its start.
#[derive(Clone, Copy)]
pub enum About {
    Hunt {
        seed: u64,
        plays_forks: bool,
        has_goal: bool,
    },
    /// There are settled positions if all cycles are asked for. The time left is a rough measure.
    Census {
        fair_deals: u128,
        settled_positions: Option<u128>,
        seconds_left: f64,
    },
    /// The kernels' limit on cards, if the deck passes it.
    Stats {
        passed_limit: Option<usize>,
    },
    Loops {
        has_goal: bool,
    },
}

/// What a run has found.
pub enum SoFar<'a> {
    Hunt(HuntSoFar<'a>),
    /// A census or a sample.
    Games {
        most_tricks: u64,
        endless: u64,
    },
    /// A census that has gone on to the cycles from any split.
    Cycles(usize),
    Loops {
        fair_cycles: usize,
        is_capped: bool,
        longest_period: Option<u64>,
    },
}

/// What a hunt has found.
#[derive(Default)]
pub struct HuntSoFar<'a> {
    /// By the hunt's own measure.
    pub best: Option<&'a Game>,
    pub most_tricks: u64,
    pub endless: Vec<&'a Deal>,
    pub records: Vec<NewRecord>,
}

/// News of a run.
pub enum Event<'a> {
    /// Why a GPU is left out, or why saving waits.
    Warning(&'a str),
    /// It comes ten times a second, with the items that are done.
    Progress(u64, SoFar<'a>),
    /// Saving in the listener's place has begun, or why it has ended.
    Saving(Result<(), String>),
    /// The GPUs wait for the CPU for this share of the time, which this value of an option would mend.
    IdleGpu { share: f64, option: &'static str, value: u64 },
    /// The last event. The share is of the items that GPUs played, if the CPU kernel played too.
    End { so_far: SoFar<'a>, gpu_share: Option<f64>, is_finished: bool, is_cancelled: bool },
}
