//! Counts what forks find beside deals, and times the host's half of a hunt. See docs/speed.md.

mod stand_in;

use std::{
    collections::HashSet,
    fs,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use bmn_engine::{Cpu, Kernel, Packed};
use bmn_rules::{Deck, Measure};
use bmn_runner::{Backend, Locks, Results, Run, Shard, Stop, complete, cores};
use bmn_searches::hunt::{Hunt, HuntPlan};
use clap::Parser;
use stand_in::{Recorder, Recording, Replayer};

#[derive(Parser)]
struct Args {
    /// How many forks to play, in millions. Up to 1,073, the threshold does not rise
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(100..=1073))]
    millions: u64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long the host is timed for
    #[arg(long, value_name = "T", default_value = "60s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

const LONG: u64 = 500;
/// The vector kernels make deals cheap, so their count can have the smaller error.
const MORE_DEALS: u64 = 10;
/// As many kernels as a GPU has.
const KERNELS: usize = 3;

fn main() -> Result<()> {
    let args = Args::parse();
    let (hunt, games) = (HuntPlan::new(Deck::STANDARD, args.seed)?, args.millions * 1_000_000);
    let deals = HuntPlan { games: Some(MORE_DEALS * games), ..hunt.clone() };
    let by_deals = print_finds(&complete(deals, &Cpu::best().into(), cores())?)?;

    let forks =
        HuntPlan { games: Some(games), keep: HuntPlan::MAX_KEEP, ..hunt.clone().of_forks()? };
    let recorder = Recorder::default();
    let forks = complete(forks, &on_gpu(cores(), || Box::new(recorder.clone())), cores())?;
    let (by_forks, recording) = (print_finds(&forks)?, recorder.finish(games));
    let ratio = MORE_DEALS as f64 * by_forks / by_deals;
    let error = ratio * (1.0 / by_forks + 1.0 / by_deals).sqrt();
    println!("forks find {ratio:.2} ± {error:.2} times as many for each game");
    let long = forks.findings.best(Measure::Tricks).filter(|game| game.length.tricks >= LONG);
    let families: HashSet<_> =
        long.filter_map(|game| Some(Packed::new(&game.deal)?.fate().family())).collect();
    let again = recording.times_met(&families) - families.len();
    println!("{again} finds repeat one of the {} longest families", families.len());

    time_host(hunt.of_forks()?, recording, args.time)
}

fn on_gpu(kernels: usize, kernel: impl Fn() -> Box<dyn Kernel>) -> Backend {
    Backend::from(Cpu::best()).beside((0..kernels).map(|_| (0, kernel())))
}

/// Gives the finds of [`LONG`] tricks.
fn print_finds(results: &Results<HuntPlan>) -> Result<f64> {
    let Results { search: hunt, findings, effort } = results;
    let extended = findings.forks.values().map(|long| &long.extended).chain([&findings.extended]);
    let finds: u64 = extended.map(|tricks| tricks.at_least(LONG)).sum();
    let Hunt { worth, worth_error, best, .. } = Hunt::of(results)?;
    let [worth, error] =
        [worth, worth_error.unwrap_or(0)].map(|it| it as f64 / effort.items as f64);
    println!(
        "{}: {finds} finds of {LONG} tricks in {} games at the threshold {}; the best has {}; each game is worth {worth:.2} ± {error:.2}",
        hunt.strategy, effort.items, hunt.threshold, best[0].length.tricks
    );
    Ok(finds as f64)
}

/// Runs a saved hunt on a device that takes no time, so that only the host limits it.
fn time_host(hunt: HuntPlan, recording: Recording, time: Duration) -> Result<()> {
    let recording = Arc::new(recording);
    let backend = on_gpu(KERNELS, || Box::new(Replayer::new(Arc::clone(&recording))));
    let dir = tempfile::tempdir()?;
    let mut run = Run::open(dir.path(), Shard::WHOLE, Locks::Needed, |_| Ok(hunt.clone()))?;
    println!("the host, on {} cores:", cores());
    for _ in 0..4 {
        let (start, before) = (Instant::now(), run.done());
        let stop = Stop::new(Arc::default(), Some(start + time / 4));
        run.work(&backend, cores() + KERNELS, &stop, |_| {})?;
        let rate = (run.done() - before) as f64 / start.elapsed().as_secs_f64();
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown");
        println!(
            "  {rate:.2e} games a second, up to {:.1e}; memory {}",
            run.done() as f64,
            memory.trim()
        );
    }
    Ok(())
}
