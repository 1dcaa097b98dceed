//! Doing a unit again when a GPU fails in the middle of it.

use std::ops::Range;

use super::shared::SharedGpus;
use crate::{Error, Halt, Worker};

pub(super) struct Redoing<'a, F, H> {
    pub gpus: Option<&'a SharedGpus>,
    pub worker: Box<dyn Worker<F> + 'a>,
    pub hire: H,
}

impl<'a, F, H: Fn() -> Result<Box<dyn Worker<F> + 'a>, Error>> Worker<F> for Redoing<'a, F, H> {
    fn appetite(&mut self) -> u32 {
        self.worker.appetite()
    }

    /// A GPU that fails may have played wrongly just before, and for any thread. So every unit that
    /// was in hand at the time starts again.
    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, F)>, Error> {
        let faults = || self.gpus.map(SharedGpus::faults);
        loop {
            let before = faults();
            let worked = self.worker.work(units, halt);
            if faults() == before {
                return worked;
            }
            self.worker = (self.hire)()?;
        }
    }
}
