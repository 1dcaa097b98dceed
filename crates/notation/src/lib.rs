//! The ways people write a deal of Beggar-my-neighbour, and the files that they keep deals in.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod cards;
mod error;
mod file;
mod hands;
mod marks;
mod pairing;
mod style;
mod typos;

pub use error::Error;
pub use file::{Claim, Entry, FileError, Format, Item, Label, Matched, Options, Pattern, Reader};
pub use hands::parse;
pub use pairing::{parse_each, parse_hands};
pub use style::{Dealt, Notation, Style};
pub use typos::deck_warning;
