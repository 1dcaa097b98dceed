//! `bmn loops`: building endless games.

use std::{path::PathBuf, time::Duration};

use bmn_core::{
    Deal, Deck, LoopsOptions,
    unstable::{Ended, Request},
};

use super::search::{Job, status};
use crate::{
    deal_args::NotationArg,
    exit::{Status, bad_input},
    export::ExportArgs,
    output::{Output, note},
    run_args::RunArgs,
    show::{NO_LENGTHS, cycle::write_cycle},
    table::{self, CsvArgs, Extent},
    values,
};

/// The part of `--time` that is kept for combining modules, unless that is over a tenth of it.
const TIME_TO_COMBINE: Duration = Duration::from_millis(600);

#[derive(clap::Args)]
#[command(mut_arg("svg", |svg| svg.hide(true).value_parser(|_: &str| Err::<PathBuf, _>(NO_LENGTHS))))]
#[command(mut_arg("histogram", |histogram| histogram.hide(true)))]
pub struct Args {
    /// standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A of up to 120 cards [default: standard, or the
    /// cards of --from]
    #[arg(long)]
    deck: Option<Deck>,
    /// Start from this loop too: change its court cards, reuse its modules and grow it
    #[arg(long, value_name = "DEAL")]
    from: Option<String>,
    /// Search for nothing, and show the modules of the cycle that this deal reaches
    #[arg(long, value_name = "DEAL", conflicts_with_all = ["deck", "from", "units", "seed", "time", "dir", "shard", "csv", "svg"])]
    explain: Option<String>,
    /// Stop when the whole run has done this many units of work, each of a few seconds at most
    #[arg(long, value_name = "N", value_parser = values::positive)]
    units: Option<u64>,
    /// The seed of the random choices [default: a random one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    /// In place of the cycles, print a table of the modules that the run knows
    #[arg(long, conflicts_with = "explain")]
    modules: bool,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    export: ExportArgs,
}

impl Args {
    fn deal(&self, text: Option<&String>) -> anyhow::Result<Option<Deal>> {
        text.map(|text| self.notation.one_deal(std::slice::from_ref(text))).transpose()
    }

    pub fn job(self) -> anyhow::Result<Job> {
        if self.explain.is_some() {
            return Err(bad_input("--explain searches for nothing, so it needs no cluster"));
        }
        let from = self.deal(self.from.as_ref())?;
        let options =
            LoopsOptions::new().deck(self.deck).seed(self.seed).from(from).units(self.units);
        Ok(Job {
            request: Request::Loops(options),
            run: self.run,
            kernel: None,
            export: self.export,
        })
    }
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    if let Some(deal) = args.deal(args.explain.as_ref())? {
        return explain(&deal, out);
    }
    if args.export.histogram {
        return Err(bad_input(format!("--histogram: {NO_LENGTHS}")));
    }
    let (lists_modules, mut job) = (args.modules, args.job()?);
    job.run.time = job.run.time.map(|time| time - TIME_TO_COMBINE.min(time / 10));
    if !lists_modules {
        return job.run(out);
    }
    let ended = job.search(out)?;
    list_modules(&ended, job.export.table, out)?;
    status(ended.stopped)
}

fn explain(deal: &Deal, out: &mut Output) -> anyhow::Result<Status> {
    let explanation = bmn_core::explain(deal)?;
    out.result(&explanation, |text| {
        writeln!(text, "{deal}  endless, period {}", explanation.period)?;
        writeln!(text, "Its cycle, in canonical form, is {}", explanation.cycle)?;
        write_cycle(text, &explanation)
    })?;
    Ok(Status::Done)
}

fn list_modules(ended: &Ended, table: CsvArgs, out: &mut Output) -> anyhow::Result<()> {
    let (modules, is_full) = ended.modules()?;
    let extent = Extent::capped_if(is_full);
    is_full.then(|| {
        note("warning: the run has found more modules than it keeps, so these are not all")
    });
    table.start(out, &format!("module,carry,small_hand{}", extent.column()))?;
    for row in modules {
        let (module, carry, small_hand) = (&row.module, &row.carry, &row.small_hand);
        out.result(&row, |text| {
            if table.csv {
                table.row(
                    text,
                    [module, carry, small_hand].map(table::text).into_iter().chain(extent.cell()),
                )
            } else {
                writeln!(text, "{module}")
            }
        })?;
    }
    Ok(())
}
