//! Deals and claims as people write them.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bmn_notation::{FileError, Label, Notation, Options, Reader};
use bmn_rules::Deal;

use crate::{Error, ErrorKind};

/// Reads a deal in any notation that the program takes. [`str::parse`] reads only `hand/hand`.
pub fn read_deal(text: &str) -> Result<Deal, Error> {
    Reading::new().deal(text)
}

/// How to read deals, and files of them.
///
/// ```
/// let log = "# two games\nJ--/-J-: endless\nJ-/--\n";
/// let entries = bmn_core::Reading::new().entries("the log", log.as_bytes());
/// let lines: Vec<u64> = entries.map(|entry| Ok(entry?.line)).collect::<Result<_, bmn_core::Error>>()?;
/// assert_eq!(lines, [2, 3]);
/// # Ok::<(), bmn_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reading(pub(crate) Options);

/// A deal in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// The hands.
    pub deal: Deal,
}

impl Reading {
    /// Takes any notation that is not ambiguous.
    pub fn new() -> Reading {
        Reading::default()
    }

    /// Says what digits in a deal mean.
    pub fn notation(self, notation: Notation) -> Reading {
        Reading(Options { notation, ..self.0 })
    }

    /// Says what one of a file's own names means, as `"prese=tricks".parse()` does.
    pub fn label(mut self, label: Label) -> Reading {
        self.0.labels.push(label);
        self
    }

    /// Gives each deal as soon as its line is read, as somebody who types them expects.
    pub fn eager(self, eager: bool) -> Reading {
        Reading(Options { eager, ..self.0 })
    }

    /// Reads one deal.
    pub fn deal(&self, text: &str) -> Result<Deal, Error> {
        bmn_notation::parse(text, self.0.notation).map_err(Error::bad_input)
    }

    /// The deals in a log, a table or JSON. The path `-` is standard input.
    pub fn file(
        &self,
        path: &Path,
    ) -> Result<impl Iterator<Item = Result<Entry, Error>> + use<>, Error> {
        Ok(self.entries(&file_name(path), open(path)?))
    }

    /// The same from any source, which messages call `name`. Reading goes on after a bad line.
    pub fn entries<R: Read>(
        &self,
        name: &str,
        source: R,
    ) -> impl Iterator<Item = Result<Entry, Error>> + use<R> {
        let name = name.to_owned();
        Reader::new(source, self.0.clone()).map(move |entry| match entry {
            Ok(entry) => Ok(Entry { line: entry.line, deal: entry.deal }),
            Err(ref error @ FileError::Io(ref cause)) => {
                Err(Error::new(ErrorKind::Io(cause.kind()), error.in_file(&name)))
            }
            Err(error) => Err(Error::bad_input(error.in_file(&name))),
        })
    }
}

/// What messages call a file.
pub fn file_name(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    let unopened = |cause: io::Error| {
        Error::new(ErrorKind::Io(cause.kind()), format!("{}: {cause}", path.display()))
    };
    Ok(Box::new(File::open(path).map_err(unopened)?))
}
