//! Exit statuses, which scripts depend on.

use std::error::Error;

use bmn_core::ErrorKind;

use crate::output::note;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

/// Marks an error as the user's to mend, which exits with status 2. Any other exits with 1.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct BadInput(Box<dyn Error + Send + Sync>);

/// An error, or a message, that blames the input or the usage.
pub fn bad_input(cause: impl Into<Box<dyn Error + Send + Sync>>) -> anyhow::Error {
    BadInput(cause.into()).into()
}

/// Prints the error, if any, and gives the process's status.
pub fn code(result: anyhow::Result<Status>) -> u8 {
    let status = result.unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        let refused = error.downcast_ref().map(bmn_core::Error::kind) == Some(ErrorKind::BadInput);
        if refused || error.is::<BadInput>() { Status::BadInput } else { Status::Failed }
    });
    status as u8
}

/// Makes a limit on the size of files fail a write, as a full disk does, and not end the process.
#[cfg(unix)]
pub fn survive_size_limit() {
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread);
}
