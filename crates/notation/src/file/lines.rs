//! Bytes into numbered lines of bounded length.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
    mem,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use regex::regex;

use super::found::{Fallible, FileError, bad};

/// The most that is held at once: a line or a list of JSON, or a file that a pattern reads.
const MOST_BYTES: usize = 1 << 30;
/// The longest other line. The largest deal, spelt out with suits, needs a tenth of it.
pub(super) const MOST_TEXT_BYTES: usize = 1 << 20;

pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

impl Line {
    /// Refuses a line that only JSON may be as long as.
    pub fn of_text(self) -> Fallible<Line> {
        within(MOST_TEXT_BYTES, self.text.len(), self.number).map(|()| self)
    }
}

fn within(limit: usize, bytes: usize, line: u64) -> Fallible {
    if bytes <= limit {
        Ok(())
    } else {
        bad(line, format!("it is longer than the limit of {} MiB", limit >> 20))
    }
}

pub(super) struct Lines<R> {
    bytes: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    after_return: bool,
    ended: bool,
    ahead: VecDeque<Fallible<Line>>,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let (bytes, ahead) = (BufReader::new(text), VecDeque::new());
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

    /// Adds all the lines that are left to one.
    pub fn append_to(&mut self, whole: &mut Line) -> Fallible {
        for line in self.by_ref() {
            whole.text.extend(["\n", &line?.text]);
            within(MOST_BYTES, whole.text.len(), whole.number)?;
        }
        Ok(())
    }

    /// A line ends with LF, CR LF or CR alone.
    fn read(&mut self) -> Fallible<Option<Line>> {
        // Only a line's end clears this, so an error ends the file.
        if mem::replace(&mut self.ended, true) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        while self.ended {
            let more = self.bytes.fill_buf()?;
            let Some(&first) = more.first() else { break };
            if mem::take(&mut self.after_return) && first == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', more);
            bytes.extend(&more[..end.unwrap_or(more.len())]);
            (self.ended, self.after_return) =
                (end.is_none(), end.is_some_and(|it| more[it] == b'\r'));
            let used = end.map_or(more.len(), |end| end + 1);
            self.bytes.consume(used);
            // Workbooks, pictures and programs all have a zero among their first bytes.
            if self.number == 0 && bytes.iter().take(16).any(|&byte| byte == 0) {
                self.ended = true;
                return Err(FileError::NotText);
            }
            within(MOST_BYTES, bytes.len(), self.number + 1)?;
        }
        self.number += 1;
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|other| String::from_utf8_lossy(other.as_bytes()).into_owned());
        if text.contains('\x1b') {
            let colours = regex!(r"\x1b\[[0-9;]*m");
            text = colours.replace_all(&text, "").into_owned();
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
