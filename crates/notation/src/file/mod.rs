//! Files of deals, as people and programs keep them.
//!
//! `table` and `json` yield the `fields` of a row or an object. In any other line, `spot` finds
//! the deals by their `looks`, and `grammar` pairs names with values. Either way, `vocabulary` says
//! what a name and its value mean, and the `assembler` joins each `record` of them into entries.

mod assembler;
mod claim;
mod fields;
mod grammar;
mod json;
mod lines;
mod looks;
mod reader;
mod record;
mod spot;
mod table;
mod tokens;
mod vocabulary;
mod wrapped;

pub use lines::{FileError, MAX_LINE_BYTES};
pub use {claim::Claim, claim::Entry, reader::Reader, vocabulary::Label, vocabulary::Options};
