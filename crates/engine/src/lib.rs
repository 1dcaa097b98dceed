//! Fast play: packed positions, playing backwards, and one kernel per instruction set.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod ancestors;
mod backward;
mod deals;
mod family;
mod fates;
mod forks;
mod hand;
mod kernel;
mod linked;
mod packed;
mod pile;
mod word;

pub use deals::{Deals, SettledPositions, Source, Undealable, fair_deals};
pub use family::{DEFAULT_MAX_POSITIONS, FailedReplay, Family, Member, NoFamily};
pub use fates::Fates;
pub use forks::{Forks, Start, Unforkable};
pub use kernel::{
    Batch, Cpu, Kernel, KernelError, KernelWord, MAX_KERNEL_TRICKS, Pass, Played, Tally, UNPLAYED,
};
pub use linked::Linked;
pub use packed::{Fate, Packed, PackedIn, PackedTrick};
pub use pile::{Place, Predecessor, undo_trick};
pub use word::{MAX_KERNEL_CARDS, MAX_PACKED_CARDS, Word};
