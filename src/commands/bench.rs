//! `bmn bench`: each kernel's speed, and the proof that they agree.

use std::{
    io::{self, Write},
    time::Duration,
};

use bmn_engine::Cpu;
use bmn_rules::Deck;
use bmn_search::{Backend, Error, Hunt, bench};
use serde::Serialize;

use crate::{
    exit::Status,
    human,
    long::{DevicesArg, cores, warn},
    output::{Output, note},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// How long to time each kernel under each strategy
    #[arg(long, value_name = "T", default_value = "2s", value_parser = values::time)]
    time: Duration,
    #[command(flatten)]
    on: DevicesArg,
}

#[derive(Serialize)]
struct Row {
    kernel: &'static str,
    threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    device: Option<String>,
    #[serde(flatten)]
    deals: Timing,
    forks: Timing,
}

/// A kernel under one strategy.
#[derive(Serialize)]
struct Timing {
    /// Of a default hunt, with dealing and extension included.
    games_per_second: f64,
    worth_per_second: f64,
    /// On a GPU, with nothing to extend, so that the CPU is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    device_games_per_second: Option<f64>,
    signature: String,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let cpus = Cpu::available().into_iter().map(|cpu| Ok(Backend::from(cpu)));
    let (gpus, warnings) = Backend::each_gpu(&args.on.devices)?;
    warn(&warnings);
    let fork_worth = bench::fork_worth(Deck::STANDARD)?;
    let mut signatures = Vec::new();
    let mut failed = 0;
    for backend in cpus.chain(gpus) {
        match backend.and_then(|backend| measure(&backend, args.time, fork_worth)) {
            Ok(row) => {
                out.result(&row, |text| row.write(text))?;
                out.flush()?;
                signatures.push([row.deals.signature, row.forks.signature]);
            }
            Err(error) => {
                note(error);
                failed += 1u32;
            }
        }
    }
    signatures.dedup();
    anyhow::ensure!(
        signatures.len() <= 1,
        "the kernels disagree, so their results cannot be trusted"
    );
    anyhow::ensure!(failed == 0, "{} failed", human::counted(failed, "kernel"));
    Ok(Status::Done)
}

fn measure(backend: &Backend, time: Duration, fork_worth: f64) -> Result<Row, Error> {
    let device = backend.devices().next().map(|(_, name)| name);
    let threads = if device.is_some() { backend.threads(None, cores()) } else { 1 };
    let timing = |hunt: &Hunt, worth: f64, signature| {
        let rate = bench::hunt_rate(hunt, backend, threads, time)?;
        let alone = device.as_ref().map(|_| bench::device_rate(hunt.strategy, backend, time));
        Ok::<_, Error>(Timing {
            games_per_second: rate.round(),
            worth_per_second: (rate * worth).round(),
            device_games_per_second: alone.transpose()?.map(f64::round),
            signature,
        })
    };
    let hunt = Hunt::new(Deck::STANDARD, 1)?;
    let deals = timing(&hunt, 1.0, bench::signature(backend)?)?;
    let forks = timing(&hunt.of_forks()?, fork_worth, bench::forks_signature(backend)?)?;
    Ok(Row { kernel: backend.name(), threads, device, deals, forks })
}

impl Row {
    fn write(&self, text: &mut dyn Write) -> io::Result<()> {
        let device = self.device.iter().map(|device| format!(": {device}")).collect::<String>();
        writeln!(
            text,
            "{} on {}{device}",
            self.kernel,
            human::counted(self.threads as u64, "thread")
        )?;
        for (strategy, timing) in [("deals", &self.deals), ("forks", &self.forks)] {
            let [games, worth] =
                [timing.games_per_second, timing.worth_per_second].map(human::rough);
            let signature = &timing.signature;
            writeln!(
                text,
                "  {strategy} {games:>14} games a second, worth {worth:>14}, signature {signature}"
            )?;
            if let Some(rate) = timing.device_games_per_second {
                writeln!(text, "  {:5} {:>14} with none extended", "", human::rough(rate))?;
            }
        }
        Ok(())
    }
}
