//! `bmn bench`: each kernel's speed, and the proof that they agree.

use std::time::Duration;

use bmn_engine::Cpu;
use bmn_search::{Backend, bench};
use serde::Serialize;

use crate::{exit::Status, human, output::Output, values};

#[derive(clap::Args)]
pub struct Args {
    /// How long to time each kernel
    #[arg(long, value_name = "T", default_value = "2s", value_parser = values::time)]
    time: Duration,
}

#[derive(Serialize)]
struct Row {
    kernel: &'static str,
    games_per_second: f64,
    signature: String,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let mut signatures = Vec::new();
    for backend in Cpu::available().into_iter().map(Backend::from) {
        let signature = bench::signature(&backend)?;
        let games_per_second = bench::hunt_rate(&backend, args.time)?.round();
        let row = Row { kernel: backend.name(), games_per_second, signature };
        out.result(&row, |text| {
            let rate = human::rough(games_per_second);
            writeln!(
                text,
                "{:7} {rate:>14} games a second on one thread, signature {}",
                row.kernel, row.signature
            )
        })?;
        out.flush()?;
        signatures.push(row.signature);
    }
    signatures.dedup();
    anyhow::ensure!(
        signatures.len() == 1,
        "the kernels disagree, so their results cannot be trusted"
    );
    Ok(Status::Done)
}
