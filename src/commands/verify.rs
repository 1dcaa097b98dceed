//! `bmn verify`: replays what files of results claim.

mod file;
mod tally;

use std::path::PathBuf;

use bmn_rules::{DEFAULT_MAX_TRICKS, Rules};

use self::tally::Tally;
use crate::{deal_args::NotationArg, exit::Status, output::Output, values};

#[derive(clap::Args)]
pub struct Args {
    /// A log, a CSV file or JSON lines, with results beside the deals; - is stdin
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The ending for claims that name none: standard, contest or last-card
    #[arg(long, default_value_t)]
    rules: Rules,
    #[command(flatten)]
    notation: NotationArg,
    /// Stop a replay after this many tricks, and fail its claim
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_TRICKS, value_parser = values::count)]
    max_tricks: u64,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let mut tally = Tally::new(args.rules, args.max_tricks);
    for path in &args.paths {
        file::check(path, args.notation.notation, &mut tally);
    }
    if tally.checked > 0 {
        out.result(&tally, |text| tally.write(text))?;
    }
    Ok(tally.status())
}
