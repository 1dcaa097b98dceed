//! The reasons for which a caller has a run put its work down.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

/// Tells a run when to stop. The default never does. Runs only read it, so one serves for many.
#[derive(Debug, Default)]
pub struct Stop {
    interrupt: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Stops once `interrupt` is raised, or at the deadline.
    pub fn new(interrupt: Arc<AtomicBool>, deadline: Option<Instant>) -> Stop {
        Stop { interrupt, deadline }
    }

    /// Whether to stop. It reads the clock, so ask every millisecond or so, not every step.
    pub fn is_set(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the interrupt was raised.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }
}
