//! How long a device has had work, from any thread.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

#[derive(Debug, Default)]
pub struct BusyClock(Mutex<Count>);

#[derive(Debug, Default)]
struct Count {
    jobs: isize,
    total: Duration,
    until: Option<Instant>,
}

impl BusyClock {
    pub fn during<T>(&self, job: impl FnOnce() -> T) -> T {
        self.advance(1);
        let result = job();
        self.advance(-1);
        result
    }

    pub fn total(&self) -> Duration {
        self.advance(0)
    }

    fn advance(&self, more_jobs: isize) -> Duration {
        let mut count = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        if let Some(before) = count.until.replace(now)
            && count.jobs > 0
        {
            count.total += now - before;
        }
        count.jobs += more_jobs;
        count.total
    }
}
