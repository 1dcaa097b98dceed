//! The reasons for which workers put their work down.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

/// Tells workers when to stop. The default never does.
#[derive(Debug, Default)]
pub struct Stop {
    interrupt: Arc<AtomicBool>,
    deadline: Option<Instant>,
    halted: AtomicBool,
}

impl Stop {
    /// Stops once `interrupt` is raised, or at the deadline.
    pub fn new(interrupt: Arc<AtomicBool>, deadline: Option<Instant>) -> Stop {
        Stop { interrupt, deadline, halted: AtomicBool::new(false) }
    }

    /// Whether to stop. It reads the clock, so ask every millisecond or so, not every step.
    pub fn is_set(&self) -> bool {
        self.is_interrupted()
            || self.halted.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the interrupt was raised.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    pub(super) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }
}
