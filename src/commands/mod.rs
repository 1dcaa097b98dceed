//! One module per command: its arguments and its text.

mod atlas;
mod bench;
mod census;
mod family;
mod forecast;
mod hunt;
mod loops;
mod play;
mod records;
mod report;
mod serve;
mod stats;
mod submit;
mod verify;

use crate::{exit::Status, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play deals to their end, or prove that they have none
    Play(play::Args),
    /// Play backwards to every position that shares a deal's ending or cycle
    Family(family::Args),
    /// Search random deals for the longest game
    Hunt(hunt::Args),
    /// Build endless games from nothing, and find their fair deals
    Loops(loops::Args),
    /// Play every fair deal of a small deck
    Census(census::Args),
    /// Look up the exact results for every small deck
    Atlas(atlas::Args),
    /// Estimate how long games last from a random sample
    Stats(stats::Args),
    /// Say what a hunt can expect to find, and how soon
    Forecast(forecast::Args),
    /// Run a long command as a Slurm job array
    Submit(submit::Args),
    /// Merge the shards of a saved run, and say what is missing
    Report(report::Args),
    /// Replay the claims in saved runs or files of results
    Verify(verify::Args),
    /// List the published deals, with credit
    Records(records::Args),
    /// Time each kernel, and check that they agree
    Bench(bench::Args),
    /// Open the explorer: watch games, families, records and runs in a browser
    Serve(serve::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        match self {
            Command::Play(args) => play::run(args, out),
            Command::Family(args) => family::run(args, out),
            Command::Hunt(args) => hunt::run(args, out),
            Command::Loops(args) => loops::run(args, out),
            Command::Census(args) => census::run(args, out),
            Command::Atlas(args) => atlas::run(args, out),
            Command::Stats(args) => stats::run(args, out),
            Command::Forecast(args) => forecast::run(args, out),
            Command::Submit(args) => submit::run(args, out),
            Command::Report(args) => report::run(args, out),
            Command::Bench(args) => bench::run(args, out),
            Command::Verify(args) => verify::run(args, out),
            Command::Records(args) => records::run(args, out),
            Command::Serve(args) => serve::run(args, out),
        }
    }
}
