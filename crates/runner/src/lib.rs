//! Runs any [`Search`] on threads and devices, saves it, and reads it back. Nothing here knows what
//! is searched for. Each row uses only those below it.
//!
//! | Place | Its job |
//! |---|---|
//! | `reading`, `verify`, `recompute`, `replace` | Stored runs as one result, checked, or packed again |
//! | `merge` | The copies of one run, with no unit counted twice |
//! | `run`, `stepped`, `choose`, `timing` | Doing the work: on threads, or a unit at a time |
//! | `backend` | A kernel for each thread |
//! | `store` | Directories, journals and packs |
//! | `search`, `results`, `units`, `audit` | What a search provides |
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod audit;
mod backend;
mod choose;
mod error;
mod merge;
mod reading;
mod recompute;
mod replace;
mod results;
mod run;
mod search;
mod stepped;
mod store;
mod text;
pub mod timing;
mod units;
mod verify;

pub use audit::{Audit, is_fair};
pub use backend::{Backend, Devices, Warnings, cores};
pub use choose::{Choose, Gpus, Setting};
pub use error::Error;
pub use merge::{Coverage, Gap, Merged, items_once};
pub use reading::{Activity, Reading, StoredRun};
pub use replace::Replacement;
pub use results::{Effort, Results};
pub use run::{Run, Stop, complete};
pub use search::{
    Halt, Hardware, Known, NEVER, Pace, Recount, Search, Task, UNPACED, Worker, fingerprint,
    in_batches, option_for, option_with,
};
pub use stepped::{Step, Stepped};
pub use store::{
    directory::{prepare, shard_count, work_left},
    folder::{Links, files_of, is_pack, is_run, manifest_of, run_at, runs_under},
    lock::{Locks, running_shards},
    source::{Source, Survey},
    sync::sync,
};
pub use text::Hunter;
pub use units::{Shard, Units};
pub use verify::{Verified, verify};
