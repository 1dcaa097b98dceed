//! Files of deals, and what they claim of each.
//!
//! A file has one format: `table`, `json`, `text` or the user's `pattern`. Each finds named values,
//! and hands them to `found` as a `record`. Whatever it finds no meaning for, it hands over too.

mod claim;
mod found;
mod json;
mod lines;
mod names;
mod pattern;
mod reader;
mod record;
mod table;
mod text;

pub use claim::Claim;
pub use found::{FileError, Item};
pub use names::Label;
pub use pattern::{Matched, Pattern};
pub use reader::{Format, Reader};
pub use record::Entry;

use rayon::prelude::*;

use crate::Style;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How to read its deals.
    pub style: Style,
    /// What its own names for columns and figures mean.
    pub labels: Vec<Label>,
    /// The default goes by its extension, and then by how it starts.
    pub format: Option<Format>,
    /// Read only what this matches, whatever the format.
    pub pattern: Option<Pattern>,
    /// Whether its first player is 0.
    pub players_from_zero: bool,
    /// Give each whole deal at once, as somebody who types them expects, and read nothing below it.
    pub eager: bool,
    /// Read ahead, so as to share the work among the threads of the caller's pool.
    pub side_by_side: bool,
}

impl Options {
    /// How many lines or rows are taken at a time.
    fn batch(&self) -> usize {
        if self.side_by_side { 1024 } else { 1 }
    }

    /// What `read` makes of each of some things, in order.
    fn each<T: Send, U: Send>(&self, all: Vec<T>, read: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
        match self.side_by_side {
            true => all.into_par_iter().map(read).collect(),
            false => all.into_iter().map(read).collect(),
        }
    }
}
