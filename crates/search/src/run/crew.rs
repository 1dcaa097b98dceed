//! Threads that take a shard's units in turn, and hand their results back in order.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use super::progress::Sample;
use crate::{Backend, Error, Search, Shard, Stop, Worker};

/// How often the caller hears from the crew when no unit ends.
const TICK: Duration = Duration::from_millis(100);
/// How many units per thread may wait for a slow earlier one, which bounds memory.
const LEAD_PER_THREAD: u64 = 64;

/// One unit's result. If it is not whole, it is the last.
pub(super) struct Done<F> {
    pub whole: bool,
    pub sample: Sample,
    pub findings: F,
}

pub(super) struct Crew<'a, S> {
    pub search: &'a S,
    pub backend: &'a Backend,
    pub shard: Shard,
    pub threads: usize,
    pub stop: &'a Stop,
    /// The first unit to do, counted within the shard.
    pub first: u64,
}

type Message<F> = Result<(u64, Done<F>), Error>;

impl<S: Search> Crew<'_, S> {
    /// Gives `take` each result in order, and nothing at each tick, for as long as it returns true.
    pub fn run(
        &self,
        mut take: impl FnMut(Option<Done<S::Findings>>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (claimed, taken) = (&AtomicU64::new(self.first), &AtomicU64::new(self.first));
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            let _halt = HaltOnDrop(self.stop);
            for (number, sender) in std::iter::repeat_n(sender, self.threads).enumerate() {
                let work = move || {
                    let guard = HaltOnDrop(self.stop);
                    if let Err(error) = self.work(number, claimed, taken, &sender) {
                        let _ = sender.send(Err(error));
                    }
                    // Only a panic leaves the others waiting for a unit that will never come.
                    std::mem::forget(guard);
                };
                thread::Builder::new().spawn_scoped(scope, work).map_err(|cause| {
                    Error::BadInput(format!("cannot start {} threads: {cause}", self.threads))
                })?;
            }
            let mut early = BTreeMap::new();
            loop {
                match receiver.recv_timeout(TICK) {
                    Ok(message) => early.extend([message?]),
                    Err(RecvTimeoutError::Timeout) if take(None)? => {}
                    Err(_) => return Ok(()),
                }
                while let Some(done) = early.remove(&taken.load(Relaxed)) {
                    let whole = done.whole;
                    if !(take(Some(done))? && whole) {
                        return Ok(());
                    }
                    taken.fetch_add(1, Relaxed);
                }
            }
        })
    }

    fn work(
        &self,
        thread: usize,
        claimed: &AtomicU64,
        taken: &AtomicU64,
        results: &Sender<Message<S::Findings>>,
    ) -> Result<(), Error> {
        let mut worker = self.search.worker(self.backend, thread)?;
        let (units, size) = (self.search.units(), self.search.size());
        loop {
            let index = claimed.fetch_add(1, Relaxed);
            let lead = LEAD_PER_THREAD * self.threads as u64;
            while index > taken.load(Relaxed) + lead && !self.stop.is_set() {
                thread::sleep(Duration::from_millis(1));
            }
            let unit = self.shard.unit(index);
            let items = units.items_below(unit, size);
            // The first unit is always begun, so that the shortest run has something to show.
            if items.is_empty() || (self.stop.is_set() && index > self.first) {
                return Ok(());
            }
            let (count, findings) = worker.work(items.clone(), self.stop)?;
            let sample = Sample { unit, items: count as u64, digest: S::digest(&findings) };
            let whole = items.start + count == units.items(unit).end;
            let _ = results.send(Ok((index, Done { whole, sample, findings })));
        }
    }
}

struct HaltOnDrop<'a>(&'a Stop);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}
