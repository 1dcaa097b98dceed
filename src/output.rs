//! Results go to stdout, as text or JSON; everything else goes to stderr.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use serde::Serialize;

use crate::exit::bad_input;

/// Buffered stdout, which knows whether `--json` was given.
pub struct Output {
    json: bool,
    stdout: BufWriter<Stdout>,
}

impl Output {
    pub fn new(json: bool) -> Output {
        Output { json, stdout: BufWriter::new(io::stdout()) }
    }

    /// Prints one result: as a line of JSON, or as whatever `text` writes.
    pub fn result(
        &mut self,
        object: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        if self.json {
            serde_json::to_writer(&mut self.stdout, object).map_err(io::Error::from)?;
            Ok(writeln!(self.stdout)?)
        } else {
            Ok(text(&mut self.stdout)?)
        }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Refuses a command's `--csv` beside `--json`.
    pub fn check_csv(&self, csv: bool) -> anyhow::Result<()> {
        if csv && self.json { Err(bad_input("choose one of --csv and --json")) } else { Ok(()) }
    }

    /// Stdout itself, for text that has no counterpart in JSON.
    pub fn text(&mut self) -> &mut dyn Write {
        &mut self.stdout
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.stdout.flush()?)
    }
}

/// Prints a line of progress or a warning. A closed or full stderr must not end a run.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
