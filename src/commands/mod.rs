//! One module per command: its arguments and its text.

mod atlas;
mod bench;
mod census;
mod family;
mod forecast;
mod hunt;
mod loops;
mod manual;
mod play;
mod records;
mod report;
mod search;
mod serve;
mod stats;
mod submit;
mod verify;

use self::search::Job;
use crate::{exit::Status, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play deals to their end, or prove that they have none
    Play(play::Args),
    /// Play backwards to every position that shares a deal's ending or cycle
    Family(family::Args),
    #[command(flatten)]
    Long(Long<Nothing>),
    /// Look up the exact results for every small deck
    Atlas(atlas::Args),
    /// Say what a hunt can expect to find, and how soon
    Forecast(forecast::Args),
    /// Run a long command as a Slurm job array
    Submit(submit::Args),
    /// Merge saved runs, pool searches, and pack them into one file to send
    Report(report::Args),
    /// Replay the claims in saved runs or files of results
    Verify(verify::Args),
    /// List the published deals, with credit
    Records(records::Args),
    /// Time each kernel, and check that they agree
    Bench(bench::Args),
    /// Open the explorer: watch games, families, records and runs in a browser
    Serve(serve::Args),
    /// Print the script that makes a shell complete bmn's commands and options
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as in `bmn man | man -l -`
    Man,
}

impl Command {
    pub fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        match self {
            Command::Play(args) => play::run(args, out),
            Command::Family(args) => family::run(args, out),
            Command::Long(Long::Loops(With { args, .. })) => loops::run(args, out),
            Command::Long(command) => command.job()?.0.run(out),
            Command::Atlas(args) => atlas::run(args, out),
            Command::Forecast(args) => forecast::run(args, out),
            Command::Submit(args) => submit::run(args, out),
            Command::Report(args) => report::run(args, out),
            Command::Bench(args) => bench::run(args, out),
            Command::Verify(args) => verify::run(args, out),
            Command::Records(args) => records::run(args, out),
            Command::Serve(args) => serve::run(args, out),
            Command::Completions { shell } => manual::completions(shell, out),
            Command::Man => manual::man(out),
        }
    }
}

// The commands that run a search, with any more options that `submit` gives them.
#[derive(clap::Subcommand)]
pub enum Long<More: clap::Args> {
    /// Search random deals, or their forks, for the longest game
    Hunt(With<hunt::Args, More>),
    /// Build endless games from nothing, and find their fair deals
    Loops(With<loops::Args, More>),
    /// Play every fair deal of a small deck
    Census(With<census::Args, More>),
    /// Estimate how long games last from a random sample
    Stats(With<stats::Args, More>),
}

#[derive(clap::Args)]
pub struct With<Own: clap::Args, More: clap::Args> {
    #[command(flatten)]
    args: Own,
    #[command(flatten)]
    more: More,
}

#[derive(clap::Args)]
pub struct Nothing {}

impl<More: clap::Args> Long<More> {
    fn job(self) -> anyhow::Result<(Job, More)> {
        Ok(match self {
            Long::Hunt(With { args, more }) => (args.job(), more),
            Long::Loops(With { args, more }) => (args.job()?, more),
            Long::Census(With { args, more }) => (args.job(), more),
            Long::Stats(With { args, more }) => (args.job(), more),
        })
    }
}
