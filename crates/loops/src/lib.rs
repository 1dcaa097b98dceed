//! Building endless games from nothing. `docs/loops.md` explains the methods and their words.
//!
//! | Place | Its job |
//! |---|---|
//! | `builder`, `plan` | Do one numbered unit of work, with the search whose turn it is |
//! | `modules` | Cycles in which one hand gets very small: find its modules, and put them side by side |
//! | `ring` | Cycles in which both hands stay large |
//! | `growth` | Any cycles, by editing those of tiny decks |
//! | `pattern`, `unit`, `findings` | From a cycle to all that play alike, their fair deals, and what is kept |
//! | `values`, `ties` | Court cards whose values are left open |
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod builder;
mod findings;
mod growth;
mod limits;
mod modules;
mod pattern;
mod plan;
mod random;
mod ring;
mod ties;
mod unit;
mod values;

pub use builder::{Builder, Unbuildable};
pub use findings::{Disagreement, FairCycle, Findings, Reached};
use limits::Halt;
pub use limits::MAX_DECK;
pub use modules::{KnownModule, Module, Shape};
use random::Random;
use unit::Unit;
