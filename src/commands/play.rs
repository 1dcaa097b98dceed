//! `bmn play`: the plain simulator.

use bmn_rules::{DEFAULT_MAX_TRICKS, Deal, Played, Rules, play};

use crate::{exit::Status, output::Output};

#[derive(clap::Args)]
pub struct Args {
    /// The deal, as hand/hand
    #[arg(required = true)]
    deal: Vec<String>,
    #[command(flatten)]
    notation: crate::deal_args::NotationArg,
    /// Call a game undecided after this many tricks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_TRICKS, value_parser = crate::values::count)]
    max_tricks: u64,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let deal: Deal = args.notation.one_deal(&args.deal)?;
    let outcome = play(&deal, Rules::Standard, args.max_tricks);
    out.result(&Played { deal, outcome }, |text| {
        writeln!(text, "{}: {}", outcome.name(), outcome.length())
    })?;
    Ok(Status::Done)
}
