//! Threads that take a shard's units in turn, and hand their results back in order.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use super::stop::Stop;
use crate::{Backend, Error, Search, Shard, Worker, store::progress::Sample};

/// How often the caller hears from the crew when no unit ends.
const TICK: Duration = Duration::from_millis(100);
/// How many units may wait for a slow earlier one, which bounds memory: so many for each thread, and
/// so many times the most that one has claimed at once.
const LEAD_PER_THREAD: u64 = 64;
const LEAD_IN_CLAIMS: u64 = 16;
const MAX_CLAIM: u64 = 256;

/// One unit's result. If it is not whole, it is the last.
pub(super) struct Done<F> {
    pub whole: bool,
    pub sample: Sample,
    pub findings: F,
}

/// What the caller hears.
pub(super) enum Event<F> {
    Tick,
    /// The next unit in order.
    Unit(Done<F>),
    /// Finds that pass a record. They come at once, even from a unit whose turn never comes.
    Records(F),
}

pub(super) struct Crew<'a, S> {
    pub search: &'a S,
    pub backend: &'a Backend,
    pub shard: Shard,
    pub threads: usize,
    pub stop: &'a Stop,
    /// The first unit to do, counted within the shard.
    pub first: u64,
    /// Whether that unit goes on past the deadline.
    pub finish_first: bool,
}

/// What the threads share.
struct Board {
    /// The next unit to hand out, and the next that the caller waits for.
    claimed: AtomicU64,
    taken: AtomicU64,
    largest_claim: AtomicU64,
    /// Set once the caller wants no more.
    dismissed: AtomicBool,
}

type Message<F> = Result<(u64, Done<F>), Error>;

impl<S: Search> Crew<'_, S> {
    /// Gives `take` each event, for as long as it returns true.
    pub fn run(
        &self,
        mut take: impl FnMut(Event<S::Findings>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let board = &Board {
            claimed: self.first.into(),
            taken: self.first.into(),
            largest_claim: 0.into(),
            dismissed: false.into(),
        };
        let (sender, receiver) = mpsc::channel();
        let worked = thread::scope(|scope| {
            let _dismiss = DismissOnDrop(board);
            for (number, sender) in std::iter::repeat_n(sender, self.threads).enumerate() {
                let work = move || {
                    let guard = DismissOnDrop(board);
                    if let Err(error) = self.work(number, board, &sender) {
                        let _ = sender.send(Err(error));
                    }
                    // Only a panic leaves the others waiting for a unit that will never come.
                    std::mem::forget(guard);
                };
                thread::Builder::new().spawn_scoped(scope, work).map_err(|cause| {
                    Error::BadInput(format!("cannot start {} threads: {cause}", self.threads))
                })?;
            }
            self.collect(board, &receiver, &mut take)
        });
        let unwanted = receiver.try_iter().flatten();
        let records = unwanted.filter_map(|(_, done)| self.search.records(&done.findings));
        records.map(|records| take(Event::Records(records)).map(drop)).fold(worked, Result::and)
    }

    fn collect(
        &self,
        board: &Board,
        results: &Receiver<Message<S::Findings>>,
        take: &mut impl FnMut(Event<S::Findings>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let mut early = BTreeMap::new();
        loop {
            match results.recv_timeout(TICK) {
                Ok(message) => {
                    let (index, done) = message?;
                    if let Some(records) = self.search.records(&done.findings) {
                        take(Event::Records(records))?;
                    }
                    early.insert(index, done);
                }
                Err(RecvTimeoutError::Timeout) if take(Event::Tick)? => {}
                Err(_) => return Ok(()),
            }
            while let Some(done) = early.remove(&board.taken.load(Relaxed)) {
                let whole = done.whole;
                if !(take(Event::Unit(done))? && whole) {
                    return Ok(());
                }
                board.taken.fetch_add(1, Relaxed);
            }
        }
    }

    fn work(
        &self,
        thread: usize,
        board: &Board,
        results: &Sender<Message<S::Findings>>,
    ) -> Result<(), Error> {
        let mut worker = self.backend.worker(self.search, thread)?;
        let (units, size) = (self.search.units(), self.search.size());
        loop {
            let Range { start: mut index, end } = self.claim(&mut worker, board);
            while index < end {
                let halt = || self.must_halt(index, board);
                let items =
                    (index..end).map(|index| units.items_below(self.shard.unit(index), size));
                let items: Vec<_> = items.take_while(|items| !items.is_empty()).collect();
                // The first unit is always begun, so that the shortest run has something to show.
                if items.is_empty() || (halt() && index > self.first) {
                    return Ok(());
                }
                for (count, findings) in worker.work(&items, &halt)? {
                    let (unit, method) = (self.shard.unit(index), self.search.method());
                    let digest = S::digest(&findings);
                    let sample = Sample { unit, items: count as u64, digest, method };
                    let Range { start, end } = units.items(unit);
                    let done = Done { whole: start + count == end, sample, findings };
                    let _ = results.send(Ok((index, done)));
                    index += 1;
                }
            }
        }
    }

    /// Takes the next units, as many as the worker wants, once the caller is not far behind.
    fn claim(&self, worker: &mut dyn Worker<S::Findings>, board: &Board) -> Range<u64> {
        loop {
            let lead = LEAD_PER_THREAD * self.threads as u64
                + LEAD_IN_CLAIMS * board.largest_claim.load(Relaxed);
            let next = board.claimed.load(Relaxed);
            if next <= board.taken.load(Relaxed) + lead || self.must_halt(next, board) {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        let (appetite, units) = (u128::from(worker.appetite()), self.search.units());
        let mut count = 0;
        let first = board.claimed.fetch_update(Relaxed, Relaxed, |first| {
            count = units.fitting(self.shard, first..first + MAX_CLAIM, appetite).max(1);
            Some(first + count)
        });
        let first = first.expect("it always claims one");
        board.largest_claim.fetch_max(count, Relaxed);
        first..first + count
    }

    fn must_halt(&self, index: u64, board: &Board) -> bool {
        let overruns = self.finish_first && index == self.first;
        board.dismissed.load(Relaxed)
            || if overruns { self.stop.is_interrupted() } else { self.stop.is_set() }
    }
}

struct DismissOnDrop<'a>(&'a Board);

impl Drop for DismissOnDrop<'_> {
    fn drop(&mut self) {
        self.0.dismissed.store(true, Relaxed);
    }
}
