//! What the commands that search have in common.

use bmn_core::{
    Error, ErrorKind,
    unstable::{Ended, Request},
};

use crate::{
    console::Console,
    exit::Status,
    export::ExportArgs,
    output::Output,
    run_args::{KernelArg, RunArgs},
};

/// A search, with all the options that it was given.
pub struct Job {
    pub request: Request,
    pub run: RunArgs,
    pub kernel: Option<KernelArg>,
    pub export: ExportArgs,
}

impl Job {
    /// Searches, and prints the answer even after an interruption or a failure.
    pub fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let ended = self.search(out)?;
        let answer = if self.export.table.csv { ended.answer_for_table() } else { ended.answer() }?;
        self.export.show(&answer, &answer, out)?;
        status(ended.stopped)
    }

    pub fn search(&self, out: &Output) -> anyhow::Result<Ended> {
        self.export.check(out)?;
        Ok(self.run.work(self.kernel.as_ref(), Console::new(&self.run))?.run(&self.request)?)
    }
}

/// The status of a search, given what stopped it.
pub fn status(stopped: Option<Error>) -> anyhow::Result<Status> {
    match stopped {
        None => Ok(Status::Done),
        Some(cause) if cause.kind() == ErrorKind::Cancelled => Ok(Status::Interrupted),
        Some(cause) => Err(cause.into()),
    }
}
