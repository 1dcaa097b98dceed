//! How fast a backend is.

use std::{
    thread,
    time::{Duration, Instant},
};

use bmn_engine::{Batch, Deals, MAX_KERNEL_TRICKS, Pass};
use bmn_rules::Length;

use crate::{Backend, Error, Halt, Search, Units, Worker};

/// The items a second of a search's units from the `first` on, with all that its worker does.
pub fn search_rate(
    search: &impl Search,
    first: u64,
    backend: &Backend,
    threads: usize,
    time: Duration,
) -> Result<f64, Error> {
    let units = search.units();
    side_by_side(threads, |thread| {
        let (mut worker, mut next) = (backend.worker(search, thread)?, first);
        rate(time, |is_over| {
            let count = (u128::from(worker.appetite()) / units.largest()).max(1) as u64;
            let items: Vec<_> = (next..next + count).map(|unit| units.items(unit)).collect();
            next += count;
            Ok(worker.work(&items, is_over)?.iter().map(|(items, _)| items).sum())
        })
    })
}

/// The games a second of the kernels alone.
pub fn pass_rate(
    deals: &Deals,
    pass: Pass,
    backend: &Backend,
    threads: usize,
    time: Duration,
) -> Result<f64, Error> {
    let no_bar = Length { cards: u64::MAX, tricks: MAX_KERNEL_TRICKS };
    let unit = Units::KERNEL.largest() as u32;
    side_by_side(threads, |thread| {
        let mut kernel = backend.open(thread)?;
        rate(time, |_| {
            let size = deals.distinct().min(kernel.job_size(pass).into()) as u32;
            let batch =
                |first: u32| Batch { deals, first: first.into(), count: unit.min(size - first) };
            let job: Vec<_> =
                (0..size).step_by(unit as usize).map(|first| (batch(first), no_bar)).collect();
            kernel.play(pass, &job)?;
            Ok(size.into())
        })
    })
}

/// The items a second of some `work`, which is told when the time is over and says how many it did.
/// A GPU compiles its shader during the first job, and its jobs take a few more to grow.
fn rate(time: Duration, mut work: impl FnMut(Halt) -> Result<u128, Error>) -> Result<f64, Error> {
    [Duration::ZERO, time / 4, time].into_iter().try_fold(0.0, |_, time| {
        let (start, mut items) = (Instant::now(), 0);
        let is_over = || start.elapsed() >= time;
        while items == 0 || !is_over() {
            items += work(&is_over)?;
        }
        Ok(items as f64 / start.elapsed().as_secs_f64())
    })
}

/// The sum of the rates that some threads reach.
fn side_by_side(
    threads: usize,
    rate: impl Fn(usize) -> Result<f64, Error> + Sync,
) -> Result<f64, Error> {
    let rate = &rate;
    thread::scope(|scope| {
        let running: Vec<_> =
            (0..threads).map(|thread| scope.spawn(move || rate(thread))).collect();
        running.into_iter().map(|thread| thread.join().expect("a timing thread panicked")).sum()
    })
}
