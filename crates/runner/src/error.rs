//! What can go wrong in a run.

use std::{
    io,
    path::{Path, PathBuf},
};

use bmn_engine::{KernelError, Undealable};

/// Why a run could not start, go on or be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is at fault, and the message says how.
    #[error("{0}")]
    BadInput(String),
    /// A stored file is not as it was written.
    #[error("{}: {cause}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A device failed.
    #[error(transparent)]
    Kernel(#[from] KernelError),
    /// The plain simulator disagrees with a faster path.
    #[error("a result failed its replay, which means a bug or faulty hardware: {0}")]
    Replay(String),
    /// The caller asked for an end.
    #[error("the call was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Error {
        Error::Damaged { path: path.to_owned(), cause: crate::text::shown(&cause.to_string()) }
    }
}

impl From<Undealable> for Error {
    fn from(cause: Undealable) -> Error {
        Error::BadInput(cause.to_string())
    }
}
