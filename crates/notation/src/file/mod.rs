//! Files of deals, as people and programs keep them.
//!
//! Each line goes to `json`, to `table` if a header has named its columns, or else to `free_text`.
//! They yield the text of each deal, which `reader` parses, pairing hands that come a line each.

mod claim;
mod free_text;
mod json;
mod lines;
mod looks;
mod reader;
mod table;
mod wording;

use std::io;

use bmn_rules::Deal;

pub use claim::Claim;
pub use lines::MAX_LINE_BYTES;
pub use reader::Reader;

/// A deal in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// The hands.
    pub deal: Deal,
    /// What the file says of its game, or why that cannot be read.
    pub claim: Result<Claim, String>,
}

/// A part of a file that cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// One line is bad. Reading goes on after it.
    #[error("line {line}: {message}")]
    Line {
        /// The line, counting from 1.
        line: u64,
        /// The cause, and the place in the line.
        message: String,
    },
    /// The file is not text. Reading ends.
    #[error("this is not a text file; save it as CSV or plain text, in UTF-8")]
    NotText,
    /// The system could not read the file. Reading ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The text of a deal, or of one hand, with what is said beside it.
#[derive(Debug)]
struct Found {
    text: String,
    claim: Result<Claim, String>,
}

impl Found {
    fn bare(text: &str) -> Found {
        Found { text: text.to_owned(), claim: Ok(Claim::default()) }
    }
}
