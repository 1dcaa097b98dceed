//! Results go to stdout, as text or JSON; everything else goes to stderr.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use serde::Serialize;

/// Buffered stdout, which knows whether `--json` was given.
///
/// A reader such as `head` may close it early. What is printed is then dropped, and the command
/// goes on to write its files and to give its own status.
pub struct Output {
    json: bool,
    stdout: BufWriter<Stdout>,
    closed: bool,
}

impl Output {
    pub fn new(json: bool) -> Output {
        Output { json, stdout: BufWriter::with_capacity(1 << 16, io::stdout()), closed: false }
    }

    /// Prints one result: as a line of JSON, or as whatever `text` writes.
    pub fn result(
        &mut self,
        object: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let json = self.json;
        Ok(self.unless_closed(|stdout| {
            if !json {
                return text(stdout);
            }
            serde_json::to_writer(&mut *stdout, object)?;
            writeln!(stdout)
        })?)
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Stdout itself, for text that has no counterpart in JSON.
    pub fn text(&mut self) -> &mut dyn Write {
        self
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.unless_closed(Write::flush)?)
    }

    /// Whether nobody is reading any more.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn unless_closed(
        &mut self,
        print: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
    ) -> io::Result<()> {
        let printed = if self.closed { Ok(()) } else { print(&mut self.stdout) };
        self.closed |=
            printed.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.closed { Ok(()) } else { printed }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|stdout| stdout.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(Write::flush)
    }
}

/// Prints a line of progress or a warning. A closed or full stderr must not end a run.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
