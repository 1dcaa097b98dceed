//! Deals and claims as people write them.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    vec,
};

use bmn_notation::{
    Dealt, FileError, Format, Item, Label, Matched, Notation, Options, Pattern, Reader,
};
use bmn_rules::Deal;

use crate::{Error, ErrorKind, answer::Fields, printed::Printed};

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

    /// Says what the digits and letters in a deal mean.
    pub fn notation(mut self, notation: Notation) -> Reading {
        self.0.style.notation = notation;
        self
    }

    /// Says how a deck that is written with no separator becomes hands.
    pub fn dealt(mut self, dealt: Dealt) -> Reading {
        self.0.style.dealt = dealt;
        self
    }

    /// Says how many hands there are, so that a deck with no separator is dealt to that many.
    pub fn players(mut self, players: impl Into<Option<usize>>) -> Reading {
        self.0.style.players = players.into();
        self
    }

    /// Says what kind a file is, whatever its extension and its start.
    pub fn format(self, format: impl Into<Option<Format>>) -> Reading {
        Reading(Options { format: format.into(), ..self.0 })
    }

    /// Reads only what a pattern matches, such as `"<deal> in <tricks>".parse()` gives.
    pub fn pattern(self, pattern: impl Into<Option<Pattern>>) -> Reading {
        Reading(Options { pattern: pattern.into(), ..self.0 })
    }

    /// Says what number a file gives its first player: 0, or by default 1.
    pub fn players_from(self, first: u8) -> Reading {
        Reading(Options { players_from_zero: first == 0, ..self.0 })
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

    /// Reads ahead on every thread, for [`Work::in_order`](crate::Work::in_order). It is not stable.
    #[doc(hidden)]
    pub fn side_by_side(self, side_by_side: bool) -> Reading {
        Reading(Options { side_by_side, ..self.0 })
    }

    /// Reads one deal.
    pub fn deal(&self, text: &str) -> Result<Deal, Error> {
        bmn_notation::parse(text, self.0.style).map_err(Error::bad_input)
    }

    /// The deals in a log, a table or JSON. The path `-` is standard input.
    pub fn file(&self, path: &Path) -> Result<Entries<Box<dyn Read + Send>>, Error> {
        Ok(self.entries(&file_name(path), open(path)?))
    }

    /// The same from any source, which messages call `name`, and whose format the extension of that
    /// may show.
    pub fn entries<R: Read>(&self, name: &str, source: R) -> Entries<R> {
        let reader = Reader::new(name, source, self.0.clone());
        Entries { name: name.to_owned(), reader, listed: Vec::new().into_iter(), matched: None }
    }
}

/// The deals in a file. Reading goes on after a bad line.
pub struct Entries<R> {
    name: String,
    reader: Reader<R>,
    /// Those of one of our own answers.
    listed: vec::IntoIter<Entry>,
    matched: Option<Matched>,
}

impl<R> Entries<R> {
    /// Once they have all been read by a pattern, how many lines that matched.
    pub fn matched(&self) -> Option<Matched> {
        self.matched
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let error = loop {
            if let Some(entry) = self.listed.next() {
                return Some(Ok(entry));
            }
            match self.reader.next()? {
                Ok(Item::Entry(entry)) => {
                    return Some(Ok(Entry { line: entry.line(), deal: entry.deal }));
                }
                Ok(Item::Answer(line, text)) => {
                    match Fields::of(&text).and_then(|it| Printed::read(&it)) {
                        Ok(printed) => {
                            let entries = printed
                                .games()
                                .into_iter()
                                .map(|(deal, _)| Entry { line, deal: deal.clone() });
                            self.listed = Vec::from_iter(entries).into_iter();
                        }
                        Err(cause) => {
                            break FileError::Line(
                                line,
                                format!("this is no answer of bmn's: {cause}"),
                            );
                        }
                    }
                }
                Ok(Item::Matched(matched)) => self.matched = Some(matched),
                Ok(Item::Unread(..) | Item::Ignored(_)) => {}
                Err(error) => break error,
            }
        };
        let kind = if let FileError::Io(cause) = &error {
            ErrorKind::Io(cause.kind())
        } else {
            ErrorKind::BadInput
        };
        Some(Err(Error::new(kind, error.in_file(&self.name))))
    }
}

/// What messages call a file.
pub fn file_name(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Error> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let unopened = |cause: io::Error| {
        Error::new(ErrorKind::Io(cause.kind()), format!("{}: {cause}", path.display()))
    };
    Ok(Box::new(File::open(path).map_err(unopened)?))
}
