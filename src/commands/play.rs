//! `bmn play`: the plain simulator.

use bmn_rules::{DEFAULT_MAX_TRICKS, Deal, Played, Rules, play};

use crate::{
    exit::{Status, bad_input},
    output::Output,
};

#[derive(clap::Args)]
pub struct Args {
    /// The deal, as hand/hand
    #[arg(allow_hyphen_values = true)]
    deal: String,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let deal: Deal = args.deal.parse().map_err(bad_input)?;
    let outcome = play(&deal, Rules::Standard, DEFAULT_MAX_TRICKS);
    out.result(&Played { deal, outcome }, |text| {
        writeln!(text, "{}: {}", outcome.name(), outcome.length())
    })?;
    Ok(Status::Done)
}
