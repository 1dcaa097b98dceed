//! One module per command: its arguments and its text.

mod play;
mod records;
mod verify;

use crate::{exit::Status, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play deals to their end, or prove that they have none
    Play(play::Args),
    /// Replay the claims in files of results
    Verify(verify::Args),
    /// List the published deals, with credit
    Records(records::Args),
}

impl Command {
    pub fn run(self, out: &mut Output) -> anyhow::Result<Status> {
        match self {
            Command::Play(args) => play::run(args, out),
            Command::Verify(args) => verify::run(args, out),
            Command::Records(args) => records::run(args, out),
        }
    }
}
