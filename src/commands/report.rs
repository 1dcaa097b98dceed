//! `bmn report`: a saved run, merged over its shards.

use std::path::PathBuf;

use bmn_search::{AnyResults, Coverage, Gap, Report};

use crate::{
    exit::Status,
    human,
    long::ExportArgs,
    output::{Output, note},
};

/// How many gaps or duplicates are named on stderr. The JSON has them all.
const MOST_NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The run's directory, or copies of it from several machines
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    #[command(flatten)]
    export: ExportArgs,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    args.export.check(out)?;
    let Report { results, coverage } = bmn_search::report(&args.dirs)?;
    match &results {
        AnyResults::Hunt(results) => args.export.show(results, &coverage, out),
        AnyResults::Loops(results) => args.export.show(results, &coverage, out),
        AnyResults::Census(results) => args.export.show(results, &coverage, out),
        AnyResults::Stats(results) => args.export.show(results, &coverage, out),
    }?;
    out.flush()?;
    explain(&coverage);
    Ok(if coverage.rejected.is_empty() { Status::Done } else { Status::Failed })
}

fn explain(Coverage { missing, rejected, duplicates }: &Coverage) {
    list(
        duplicates
            .iter()
            .map(|path| format!("duplicate: {path} repeats work that is counted already")),
    );
    list(missing.iter().map(|&Gap { shard, done, of, next }| match of {
        Some(of) => format!(
            "missing: shard {shard} has done {} of {}, and stops before number {next}",
            human::exact(done),
            human::exact(of)
        ),
        None => format!("missing: shard {shard} has saved nothing"),
    }));
    rejected.iter().for_each(|reason| note(format_args!("rejected: {reason}")));
    if missing.is_empty() && rejected.is_empty() {
        note("no shard is missing, and no work is counted twice");
    }
}

fn list(lines: impl ExactSizeIterator<Item = String>) {
    let more = lines.len().saturating_sub(MOST_NAMED);
    lines.take(MOST_NAMED).for_each(note);
    if more > 0 {
        note(format_args!("  and {more} more, which --json lists"));
    }
}
