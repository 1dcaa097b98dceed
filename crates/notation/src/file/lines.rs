//! Bytes into numbered lines of bounded length.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::FileError;

/// The longest line of JSON: 16 MiB, which holds a family of 300,000 deals as JSON.
pub const MAX_LINE_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

pub(super) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    after_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    skipping: bool,
    ended: bool,
    returned: VecDeque<Result<Line, FileError>>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Lines {
            source: BufReader::new(decoded),
            number: 0,
            after_return: false,
            skipping: false,
            ended: false,
            returned: VecDeque::new(),
        }
    }

    /// Joins to `first` the lines up to one that `ends` it, looking at no more than `most` lines.
    ///
    /// If there is no such line, those that were looked at will be read again.
    pub fn joined(
        &mut self,
        first: &str,
        most: usize,
        ends: impl Fn(&str, &str) -> bool,
    ) -> Option<String> {
        let mut joined = first.to_owned();
        let mut seen = Vec::new();
        while seen.len() < most
            && joined.len() <= MAX_LINE_BYTES
            && let Some(next) = self.next()
        {
            seen.push(next);
            let Some(Ok(line)) = seen.last() else { break };
            joined.extend(["\n", &line.text]);
            if ends(&joined, &line.text) {
                return Some(joined);
            }
        }
        seen.into_iter().rev().for_each(|line| self.returned.push_front(line));
        None
    }

    /// A line ends with LF, CR LF or CR alone.
    fn read(&mut self) -> Result<Option<Line>, FileError> {
        let mut bytes = Vec::new();
        while !self.ended {
            let buffer = self.source.fill_buf()?;
            // Workbooks, archives and programs all have a zero among their first bytes.
            if self.number == 0 && bytes.iter().chain(buffer).take(16).any(|&byte| byte == 0) {
                return Err(FileError::NotText);
            }
            self.ended = buffer.is_empty();
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            if !self.skipping {
                bytes.extend_from_slice(part);
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.source.consume(used);

            if bytes.len() > MAX_LINE_BYTES {
                self.number += 1;
                self.skipping = end.is_none();
                let message =
                    format!("it is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
                return Err(FileError::Line { line: self.number, message });
            }
            if end.is_some() && std::mem::take(&mut self.skipping) {
                continue;
            }
            if end.is_some() || (self.ended && !bytes.is_empty()) {
                self.number += 1;
                let text = without_colours(&String::from_utf8_lossy(&bytes));
                return Ok(Some(Line { number: self.number, text }));
            }
        }
        Ok(None)
    }
}

/// A log saved from a terminal has escape sequences, each of which ends with a letter.
fn without_colours(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let mut text = parts.next().unwrap_or_default().to_owned();
    text.extend(parts.map(|part| {
        part.split_once(|c: char| c.is_ascii_alphabetic()).map_or(part, |(_, rest)| rest)
    }));
    text
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.returned.pop_front().or_else(|| {
            let line = self.read();
            self.ended |= matches!(line, Err(FileError::NotText | FileError::Io(_)));
            line.transpose()
        })
    }
}
