//! The long searches, and the runner that they share.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

pub mod atlas;
mod audit;
mod backend;
pub mod bench;
mod count;
mod error;
mod estimate;
mod feed;
mod folder;
mod glance;
mod histogram;
mod hunt;
mod kinds;
mod loops;
mod merge;
mod options;
mod pack;
mod pool;
mod recompute;
mod replace;
mod report;
mod results;
mod run;
mod search;
mod source;
mod stepped;
mod store;
mod summary;
mod text;
mod units;
mod verify;

pub use audit::Audit;
pub use backend::{Backend, Devices, Warnings, cores};
pub use count::{Census, Counts, CycleDeals, Stats, in_atlas};
pub use error::Error;
pub use estimate::{
    Basis, Budget, Estimate, Forecast, ForecastOptions, LongGameCounts, Outlook, Prospects,
    Quantile, Tail, Target, prospects,
};
pub use folder::{Links, is_pack, is_run, runs_under};
pub use glance::{Glance, Lengths};
pub use histogram::Histogram;
pub use hunt::{Finds, Hunt, LongGames, NewRecord, Strategy};
pub use loops::{LongestPeriod, Loops, LoopsSummary};
pub use merge::{Coverage, Gap};
pub use options::{CensusOptions, Choose, Gpus, HuntOptions, LoopsOptions, Setting, StatsOptions};
pub use pool::{Found, LoopsPool, Pool, PooledLoops, PooledRun};
pub use report::{Activity, Report, ReportOptions, hunted_deck, pack, pack_to, report};
pub use results::{Effort, Results};
pub use run::{Run, Stop, complete};
pub use search::{Halt, NEVER, Pace, Search, UNPACED, Worker, option_for, option_with};
pub use source::Source;
pub use stepped::{Step, Stepped};
pub use store::{Locks, prepare, running_shards, shard_count, sync, work_left};
pub use summary::{CensusSummary, HuntSummary, ReachedCycle, StatsSummary, Summarised};
pub use text::Hunter;
pub use units::{Shard, Units};
pub use verify::{Verified, verify};

// A new search implements `Search` and `Summarised`, and is named here.
kinds::searches!(Hunt, Loops, Census, Stats);
