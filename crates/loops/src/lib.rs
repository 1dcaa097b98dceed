//! Building endless games from nothing.
//!
//! Three methods make loops: a search for periodic modules, which are then put side by side, growth
//! from the loops of tiny decks, and a search through short periods. Backward play then finds each
//! loop's fair deals.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod breeding;
mod builder;
mod findings;
mod growth;
mod harvest;
mod joint;
mod library;
mod pattern;
mod plan;
mod random;
mod shape;
mod skeleton;
mod values;
mod wheels;

pub use builder::{Builder, MAX_DECK, Unbuildable};
pub use findings::{FairCycle, Findings};
use random::Random;
pub use shape::{Module, Shape};

/// Says whether to put the work down.
type Halt<'a> = &'a dyn Fn() -> bool;
