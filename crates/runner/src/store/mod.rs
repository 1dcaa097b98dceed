//! The stored format, which `docs/formats.md` describes. A run's directory has one manifest, and a
//! journal for each shard. A pack has any number of runs in one file.

pub mod block;
pub mod directory;
pub mod folder;
mod format;
mod journal;
pub mod lock;
pub mod manifest;
pub mod pack;
mod patience;
pub mod progress;
mod records;
pub mod saving;
pub mod source;
pub mod sync;
pub mod whole;
