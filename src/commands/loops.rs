//! `bmn loops`: building endless games.

mod explain;
mod show;

pub use explain::SWAPPED;
pub use show::{endless_line, novelty};

use std::{path::PathBuf, time::Duration};

use bmn_loops::KnownModule;
use bmn_rules::{Deal, Deck};
use bmn_search::{Backend, Loops, LoopsOptions, LoopsSummary, Results, Run};

use crate::{
    deal_args::NotationArg,
    exit::{Status, bad_input},
    human,
    long::{ExportArgs, NO_LENGTHS, RunArgs},
    output::{Output, note},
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
    pub run: RunArgs,
    #[command(flatten)]
    pub export: ExportArgs,
}

impl Args {
    fn deal(&self, text: Option<&String>) -> anyhow::Result<Option<Deal>> {
        text.map(|text| self.notation.one_deal(std::slice::from_ref(text))).transpose()
    }

    pub fn options(&self) -> anyhow::Result<LoopsOptions> {
        if self.explain.is_some() {
            return Err(bad_input("--explain searches for nothing, so it needs no cluster"));
        }
        let from = self.deal(self.from.as_ref())?;
        Ok(LoopsOptions::new().deck(self.deck).seed(self.seed).from(from).units(self.units))
    }
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    if let Some(deal) = args.deal(args.explain.as_ref())? {
        return explain::run(&deal, out);
    }
    args.export.check(out)?;
    if args.export.histogram {
        return Err(bad_input(format!("--histogram: {NO_LENGTHS}")));
    }
    let options = args.options()?;
    let time = args.run.time.map(|time| time - TIME_TO_COMBINE.min(time / 10));
    let run_args = RunArgs { time, ..args.run.clone() };
    let invocation = run_args.begin()?;
    let backend = Backend::named("scalar")?;
    let run = invocation.open(&options, &backend)?;
    if run.search().deck.size() % 2 == 1 {
        note("the deck has an odd number of cards, so no loop can have a fair deal");
    }
    if time.is_none() && run.search().units.is_none() {
        note("there is no limit, so this goes on until Ctrl-C");
    }
    let ended = invocation.drive(run, &backend, "unit", news);
    if args.modules {
        list_modules(&ended.results, args.export.table, out)?;
    } else {
        args.export.show(&LoopsSummary::of(&ended.results)?, out)?;
    }
    ended.status
}

fn list_modules(results: &Results<Loops>, table: CsvArgs, out: &mut Output) -> anyhow::Result<()> {
    let [.., is_full] = results.findings.full_lists();
    let extent = Extent::capped_if(is_full);
    is_full.then(|| {
        note("warning: the run has found more modules than it keeps, so these are not all")
    });
    table.start(out, &format!("module,carry,small_hand{}", extent.column()))?;
    for row in results.search.modules(&results.findings)? {
        let KnownModule { module, carry, small_hand } = &row;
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

fn news(run: &Run<Loops>) -> String {
    let [is_full, ..] = run.findings().full_lists();
    let fair = human::at_least(is_full).to_owned()
        + &human::counted(run.findings().fair().len() as u64, "cycle");
    match run.findings().longest() {
        Some(cycle) => {
            format!("{fair} with a fair deal, longest period {} tricks", cycle.period.tricks)
        }
        None => "no cycle yet".to_owned(),
    }
}
