//! Bytes into numbered lines of bounded length.

use std::io::{self, BufReader, Read};
use std::{collections::VecDeque, iter::Enumerate, mem::replace};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use regex::regex;

/// The longest line of JSON: 16 MiB, which holds a family of 300,000 deals as JSON.
pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The longest other line. The largest deal, spelt out with suits, needs a tenth of it.
pub(super) const MOST_TEXT_BYTES: usize = 1 << 20;

/// A part of a file that cannot be read.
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

pub(super) fn within(limit: usize, bytes: usize, line: u64) -> Fallible {
    let cause = || format!("it is longer than the limit of {} MiB", limit >> 20);
    if bytes <= limit { Ok(()) } else { bad(line, cause()) }
}

pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

type Utf8<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

pub(super) struct Lines<R> {
    bytes: Enumerate<io::Bytes<Utf8<R>>>,
    number: u64,
    after_return: bool,
    ended: bool,
    ahead: VecDeque<Fallible<Line>>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let (bytes, ahead) = (BufReader::new(text).bytes().enumerate(), VecDeque::new());
        Lines { bytes, number: 0, after_return: false, ended: false, ahead }
    }

    /// The text of the line that follows `skip` others, which will still be read in its turn.
    pub fn peek(&mut self, skip: usize) -> Option<&str> {
        while self.ahead.len() <= skip {
            let line = self.read().transpose()?;
            self.ahead.push_back(line);
        }
        self.ahead[skip].as_ref().ok().map(|line| line.text.as_str())
    }

    /// A line ends with LF, CR LF or CR alone.
    fn read(&mut self) -> Fallible<Option<Line>> {
        // Only a line's end clears this, so an error ends the file.
        if replace(&mut self.ended, true) {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(128);
        while self.ended {
            let Some((at, byte)) = self.bytes.next() else { break };
            let byte = byte?;
            match (byte, replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => self.ended = false,
                // Workbooks, pictures and programs all have a zero among their first bytes.
                (0, _) if at < 16 => return Err(FileError::NotText),
                _ => bytes.extend((bytes.len() <= MAX_LINE_BYTES).then_some(byte)),
            }
        }
        self.number += 1;
        within(MAX_LINE_BYTES, bytes.len(), self.number)?;
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        if text.contains('\x1b') || !text.is_ascii() {
            // A terminal has colours, and rules its tables with bars of its own.
            let colours = regex!(r"\x1b([^A-Za-z\x1b]*[A-Za-z])?");
            text = colours.replace_all(&text, "").replace(['│', '┃', '┆', '║'], "|");
        }
        Ok((!self.ended || !text.is_empty()).then_some(Line { number: self.number, text }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Fallible<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read().transpose())
    }
}
