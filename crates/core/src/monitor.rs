//! Watching and cancelling a long call.

use std::{
    fmt,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use bmn_runner::{Stop, Warnings};
use serde::Serialize;

use crate::events::Listener;

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics while it holds a monitor's lock")
}

/// A window on a long call. Its clones all show the same one.
#[derive(Clone, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    progress: Arc<Mutex<Progress>>,
    warnings: Arc<Mutex<Warnings>>,
    listener: Option<Arc<Mutex<Box<dyn Listener>>>>,
}

impl fmt::Debug for Monitor {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.debug_tuple("Monitor").field(&self.progress()).finish()
    }
}

/// How far a long call has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The games, deals, units, runs or bytes that are done.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u128>,
    /// The most tricks in any game that a search has found, or in any period.
    pub longest: Option<u64>,
}

impl Monitor {
    /// One that gives a search's events to `listener`, and is cancelled by raising a flag, as a signal
    /// can. It is not stable.
    #[doc(hidden)]
    pub fn with_listener(listener: Box<dyn Listener>, cancelled: Arc<AtomicBool>) -> Monitor {
        Monitor { cancelled, listener: Some(Arc::new(Mutex::new(listener))), ..Monitor::default() }
    }

    /// Makes the call end soon, with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). A search
    /// first saves its work. This cannot be undone.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// How far the call has got. A search updates this several times a second.
    pub fn progress(&self) -> Progress {
        *self.shown()
    }

    /// Why any GPU is left out, or was dropped.
    pub fn warnings(&self) -> Vec<String> {
        locked(&self.warnings).list()
    }

    pub(crate) fn keep_warnings(&self, warnings: Warnings) {
        *locked(&self.warnings) = warnings;
    }

    pub(crate) fn listener(&self) -> Option<MutexGuard<'_, Box<dyn Listener>>> {
        self.listener.as_deref().map(locked)
    }

    pub(crate) fn stop_at(&self, deadline: Option<Instant>) -> Stop {
        Stop::new(Arc::clone(&self.cancelled), deadline)
    }

    pub(crate) fn shown(&self) -> MutexGuard<'_, Progress> {
        locked(&self.progress)
    }

    pub(crate) fn start(&self, total: Option<u128>) {
        *self.shown() = Progress { total, ..Progress::default() };
    }

    /// Counts more as done, and fails if the call is cancelled.
    pub(crate) fn advance(&self, more: u64) -> Result<(), bmn_runner::Error> {
        self.shown().done += more;
        if self.cancelled.load(Relaxed) { Err(bmn_runner::Error::Cancelled) } else { Ok(()) }
    }
}
