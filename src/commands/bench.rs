//! `bmn bench`: each kernel's speed, and the proof that they agree.

use std::{
    io::{self, Write},
    time::Duration,
};

use bmn_core::unstable::{KernelSpeed, words};

use crate::{
    exit::Status,
    output::{Output, note},
    run_args::{DevicesArg, with_warnings},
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

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let mut signatures = Vec::new();
    let mut failed = 0;
    for row in with_warnings(args.on.work(), |work| work.bench(args.time))? {
        match row {
            Ok(row) => {
                out.result(&row, |text| write(&row, text))?;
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
    anyhow::ensure!(failed == 0, "{} failed", words::counted(failed, "kernel"));
    Ok(Status::Done)
}

fn write(row: &KernelSpeed, text: &mut dyn Write) -> io::Result<()> {
    let device = row.device.iter().map(|device| format!(": {device}")).collect::<String>();
    writeln!(text, "{} on {}{device}", row.kernel, words::counted(row.threads as u64, "thread"))?;
    for (strategy, timing) in [("deals", &row.deals), ("forks", &row.forks)] {
        let [games, worth] = [timing.games_per_second, timing.worth_per_second].map(words::rough);
        let signature = &timing.signature;
        writeln!(
            text,
            "  {strategy} {games:>14} games a second, worth {worth:>14}, signature {signature}"
        )?;
        if let Some(rate) = timing.device_games_per_second {
            writeln!(text, "  {:5} {:>14} with none extended", "", words::rough(rate))?;
        }
    }
    Ok(())
}
