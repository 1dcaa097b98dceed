//! Fixed workloads, to time the kernels and to show that they agree.

use std::{
    thread,
    time::{Duration, Instant},
};

use bmn_engine::{Batch, Cpu, Deals, MAX_KERNEL_TRICKS, Pass, SettledPositions, Source};
use bmn_rules::{Deck, Length, Rules};

use crate::{
    Backend, Census, Effort, Error, Forecast, Gpus, Halt, Hunt, NEVER, Results, Search, Stats,
    Strategy, Units, Worker, hunt::pilot, search::fingerprint,
};

/// Past the early units, where a hunt also looks at short games.
pub(crate) const STEADY_UNIT: u64 = 1000;

/// How long `auto` times each strategy for.
const TRIAL: Duration = Duration::from_millis(400);
/// Forks must be worth this many times more, to make up for their higher threshold, and for meeting
/// the long families less evenly.
const MARGIN: f64 = 1.3;
/// A GPU soon deals every long family of a deck with fewer deals than this, and deals do so most evenly.
const FEWEST_DEALS: u128 = 10u128.pow(12);

/// The findings of so many items from the `first`.
fn findings<S: Search>(
    search: &S,
    backend: &Backend,
    first: u128,
    count: u128,
) -> Result<S::Findings, Error> {
    Ok(search.worker(backend.open(0)?)?.work(first..first + count, NEVER)?.1)
}

/// A fingerprint of a small hunt, sample and census of the standard deck. Every kernel must give
/// the same one.
pub fn signature(backend: &Backend) -> Result<String, Error> {
    let steady = Units::KERNEL.items(STEADY_UNIT).start;
    let census = Census::new(Deck::STANDARD, Rules::Standard)?;
    let digests = [
        fingerprint(&findings(&Hunt::new(Deck::STANDARD, 1)?, backend, steady, 100_000)?),
        fingerprint(&findings(&Stats::new(Deck::STANDARD, 1)?, backend, steady, 20_000)?),
        fingerprint(&findings(&census, backend, 3 * 10u128.pow(20), 20_000)?),
    ];
    Ok(format!("{:08x}", fingerprint(&digests)))
}

/// The same for a small hunt of forks.
pub fn forks_signature(backend: &Backend) -> Result<String, Error> {
    let hunt = Hunt::new(Deck::STANDARD, 1)?.of_forks()?;
    Ok(format!("{:08x}", fingerprint(&findings(&hunt, backend, 1 << 29, 30_000)?)))
}

/// How many dealt games a fork of this deck is worth, by a fixed sample on the CPU. Its threshold is
/// low, so that a few games give many finds.
pub fn fork_worth(deck: Deck) -> Result<f64, Error> {
    let games = pilot::GAMES / 2;
    let threshold = pilot::tricks(deck)?.reached_by_at_most(pilot::GAMES / 64);
    let search = Hunt { threshold, ..Hunt::new(deck, 0)?.of_forks()? };
    search.check()?;
    let findings = findings(&search, &Cpu::best().into(), 1 << 29, games.into())?;
    let results =
        Results { search, findings, effort: Effort { items: games, ..Effort::default() } };
    Ok(Forecast::of(&results)?.map_or(1.0, |forecast| forecast.worth_per_game.value))
}

/// The strategy by which a hunt like this one of deals is worth the most a second.
pub(crate) fn best_strategy(deals: &Hunt, gpus: Gpus) -> Result<Strategy, Error> {
    let backend = match gpus {
        Gpus::Here(backend, threads) if backend.devices().next().is_some() => {
            Some((backend, threads))
        }
        Gpus::Elsewhere => None,
        // The vector kernels cannot play forks, and are many times faster without.
        _ => return Ok(Strategy::Deals),
    };
    let is_large = Deals::new(deals.deck, Source::Every)?.distinct() >= FEWEST_DEALS;
    let forks = deals.clone().of_forks()?;
    let mut gain = if is_large && forks.check().is_ok() { fork_worth(deals.deck)? } else { 0.0 };
    if let Some((backend, threads)) = backend.filter(|_| gain >= MARGIN) {
        let rate = |hunt| hunt_rate(hunt, backend, threads, TRIAL);
        gain *= rate(&forks)? / rate(deals)?;
    }
    Ok(if gain >= MARGIN { Strategy::Forks } else { Strategy::Deals })
}

/// The games a second of a hunt that is well under way, with dealing and extension included.
pub fn hunt_rate(
    hunt: &Hunt,
    backend: &Backend,
    threads: usize,
    time: Duration,
) -> Result<f64, Error> {
    let units = hunt.units();
    let risen = STEADY_UNIT + Hunt::LAST_RISE / units.largest() as u64;
    side_by_side(threads, |thread| {
        let (mut worker, mut next) = (backend.worker(hunt, thread)?, risen);
        rate(time, |is_over| {
            let count = (u128::from(worker.appetite()) / units.largest()).max(1) as u64;
            let items: Vec<_> = (next..next + count).map(|unit| units.items(unit)).collect();
            next += count;
            Ok(worker.work_together(&items, is_over)?.iter().map(|(games, _)| games).sum())
        })
    })
}

/// The games a second of a backend's GPUs with nothing to extend, so that the CPU is no limit.
pub fn device_rate(strategy: Strategy, backend: &Backend, time: Duration) -> Result<f64, Error> {
    let deals = Deals::new(Deck::STANDARD, Source::Crossed { seed: 1 })?;
    let pass = if strategy == Strategy::Forks { Pass::Fork } else { Pass::Sift };
    pass_rate(&deals, pass, backend, backend.gpu_threads(), time)
}

fn pass_rate(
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

/// Roughly the items a second of a census on so many cores.
pub fn census_rate(census: &Census, backend: &Backend, cores: usize) -> Result<f64, Error> {
    let shares = [census.fair_deals(), census.settled_positions()].map(|items| items as f64);
    let mut seconds = 0.0;
    if shares[0] > 0.0 {
        seconds += shares[0] / dealing_rate(census, backend, cores)?;
    }
    if shares[1] > 0.0 {
        seconds += shares[1] / settled_rate(census)? / cores as f64;
    }
    Ok(if seconds > 0.0 { (shares[0] + shares[1]) / seconds } else { f64::INFINITY })
}

/// The settled positions a second of one core, from places spread over all of them.
fn settled_rate(census: &Census) -> Result<f64, Error> {
    let (settled, start) = (SettledPositions::new(census.deck)?, Instant::now());
    let step = settled.count().div_ceil(64);
    let each = step.min(500);
    (0..64).for_each(|place| {
        drop(std::hint::black_box(settled.cycles(place * step..place * step + each)))
    });
    Ok(64.0 * each as f64 / start.elapsed().as_secs_f64())
}

/// It plays random deals, as neighbouring ranks are not typical of the deck.
fn dealing_rate(census: &Census, backend: &Backend, cores: usize) -> Result<f64, Error> {
    let deals = Deals::new(census.deck, Source::Crossed { seed: 0 })?;
    let rate = |backend: Backend, threads, time| {
        pass_rate(&deals, Pass::Tally(census.rules), &backend, threads, time)
    };
    let [gpus, cpu] = backend.parts();
    let on_gpus = match gpus.map_or(Ok(0.0), |gpus| rate(gpus, backend.gpu_threads(), TRIAL / 2)) {
        // The run itself drops that GPU, and says why.
        Err(Error::Kernel(_)) if cpu.is_some() => 0.0,
        rate => rate?,
    };
    Ok(on_gpus + cpu.map_or(Ok(0.0), |cpu| rate(cpu, 1, Duration::ZERO))? * cores as f64)
}

#[test]
fn every_kernel_gives_the_released_signature() {
    for cpu in bmn_engine::Cpu::available() {
        assert_eq!(signature(&cpu.into()).unwrap(), "97d2105b", "{}", cpu.name());
        assert_eq!(forks_signature(&cpu.into()).unwrap(), "044488c9", "{}", cpu.name());
    }
}
