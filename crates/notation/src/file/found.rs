//! What reading a file gives. Everything in it is in one of these, or on the list of what is passed over.

use std::io;

use rustc_hash::FxHashSet;

use super::{
    Options,
    pattern::Matched,
    record::{Entry, Record},
};

/// Something in a file.
#[derive(Clone, Debug)]
pub enum Item {
    /// A deal, with what is claimed of it.
    Entry(Entry),
    /// The JSON of a search or a family that starts on this line, which the caller has types for.
    Answer(u64, String),
    /// Why a figure on this line is not understood. No deal depends on it.
    Unread(u64, String),
    /// A word, a column or a field that is not understood, when it is first met.
    Ignored(String),
    /// How much a pattern has read. It comes last.
    Matched(Matched),
}

/// A part of a file whose deals cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The line of this number is bad, for this cause. Reading goes on after it.
    #[error("line {0}: {1}")]
    Line(u64, String),
    /// The file is not text. Reading ends.
    #[error("this is not a text file; save it as CSV or plain text, in UTF-8")]
    NotText,
    /// The system could not read the file. Reading ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl FileError {
    /// The message, after the name of the file.
    pub fn in_file(&self, name: &str) -> String {
        format!("{name}{} {self}", if matches!(self, FileError::Line(..)) { ',' } else { ':' })
    }
}

pub(super) type Fallible<T = ()> = Result<T, FileError>;

pub(super) fn bad<T>(line: u64, cause: impl Into<String>) -> Fallible<T> {
    Err(FileError::Line(line, cause.into()))
}

/// What has been read and not yet given.
pub(super) struct Found {
    pub options: Options,
    parts: Vec<Part>,
    ignored: FxHashSet<String>,
}

/// An item, or what one is yet to be made of.
enum Part {
    Item(Fallible<Item>),
    Record(Record),
}

impl Found {
    pub fn new(options: Options) -> Found {
        Found { options, parts: Vec::new(), ignored: FxHashSet::default() }
    }

    /// Whether it has a batch to give.
    pub fn has_enough(&self) -> bool {
        self.parts.len() >= self.options.batch()
    }

    pub fn give(&mut self) -> Vec<Fallible<Item>> {
        self.options.each(std::mem::take(&mut self.parts), |part| match part {
            Part::Item(item) => item,
            Part::Record(record) => record.entry(&self.options).map(Item::Entry),
        })
    }

    /// Takes what was found in the lines that come next.
    pub fn append(&mut self, later: Found) {
        for part in later.parts {
            match part {
                Part::Item(Ok(Item::Ignored(name))) => self.ignore(&name),
                part => self.parts.push(part),
            }
        }
    }

    pub fn push(&mut self, item: Fallible<Item>) {
        self.parts.push(Part::Item(item));
    }

    pub fn record(&mut self, record: Record) {
        self.parts.push(Part::Record(record));
    }

    pub fn refuse(&mut self, line: u64, cause: impl Into<String>) {
        self.push(bad(line, cause));
    }

    pub fn unread(&mut self, line: u64, cause: String) {
        self.push(Ok(Item::Unread(line, cause)));
    }

    pub fn ignore(&mut self, name: &str) {
        if !self.ignored.contains(name) {
            self.ignored.insert(name.to_owned());
            self.push(Ok(Item::Ignored(format!("{:.200}", name.replace(char::is_control, " ")))));
        }
    }
}
