//! Fast play: packed positions, playing backwards, and one kernel per instruction set.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod backward;
mod family;
mod hand;
mod packed;

pub use family::{DEFAULT_MAX_POSITIONS, Family, FamilyTooLarge, Member};
pub use packed::{Fate, MAX_PACKED_CARDS, Packed, PackedTrick};
