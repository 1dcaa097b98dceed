//! `bmn census`: every fair deal of a deck.

use std::io::Write;

use bmn_core::Answer;
use bmn_rules::{Deck, Game, Rules};
use bmn_search::{
    Backend, Census, CensusOptions, CensusSummary, Counts, Results, Run, Search, bench,
};

use crate::{
    exit::{Status, bad_input},
    human,
    long::{ExportArgs, KernelArg, RunArgs, Shown, cores, histograms_csv},
    output::{Output, note},
    table::{CsvArgs, Extent},
};

#[derive(clap::Args)]
pub struct Args {
    /// Counts plain,J,Q,K,A of up to 60 cards, such as 14,2,2,2,0; or a name, such as camicia
    #[arg(long)]
    deck: Option<Deck>,
    /// The ending: standard, contest or last-card [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Also find the cycles that no fair deal reaches; the deck may then be odd
    #[arg(long)]
    all_cycles: bool,
    #[command(flatten)]
    pub kernel: KernelArg,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub export: ExportArgs,
}

impl Args {
    pub fn options(&self) -> CensusOptions {
        let all_cycles = self.all_cycles.then_some(true);
        CensusOptions::new().deck(self.deck).rules(self.rules).all_cycles(all_cycles)
    }
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    args.export.check(out)?;
    let invocation = args.run.begin()?;
    let backend = args.kernel.backend()?;
    let run = invocation.open(&args.options(), &backend)?;
    estimate(&run, &backend, &args.run)?;
    let noun = if run.search().all_cycles { "position" } else { "deal" };
    let ended = invocation.drive(run, &backend, noun, news);
    args.export.show(&ended.results, out)?;
    ended.status
}

fn news(run: &Run<Census>) -> String {
    let Counts { tricks, endless, settled_positions, all_cycles, .. } = run.findings();
    if *settled_positions > 0 {
        return format!("{} from any split", human::counted(all_cycles.len() as u64, "cycle"));
    }
    format!("longest {} tricks, {} endless", tricks.longest().unwrap_or(0), human::exact(*endless))
}

/// Says how long the work will take, and refuses years of it that nothing would keep or end.
fn estimate(run: &Run<Census>, backend: &Backend, args: &RunArgs) -> anyhow::Result<()> {
    let (census, size) = (run.search(), run.search().size().unwrap_or(0));
    let left = run.share().unwrap_or(0) - u128::from(run.done());
    let seconds = left as f64 / bench::census_rate(census, backend, args.threads().min(cores()))?;
    let part = if left == size {
        String::new()
    } else {
        format!(", {} of them left here", human::exact(left))
    };
    let mut items = human::counted(census.fair_deals(), "fair deal");
    if census.all_cycles {
        items += &format!(
            " and {} to play",
            human::counted(census.settled_positions(), "settled position")
        );
    }
    let time = human::time(seconds);
    note(format_args!("the deck {} has {items}{part}; estimated time: {time}", census.deck));
    if seconds >= human::YEAR {
        let advice = "that would take years here: use `bmn hunt` to search the deck, or split the census over machines with --shard I/N";
        if let RunArgs { time: None, dir: None, shard: None, .. } = args {
            return Err(bad_input(format!("{advice}. To start anyway, give --dir or --time")));
        }
        note(format_args!("warning: {advice}"));
    }
    Ok(())
}

impl Shown for Results<Census> {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let census = CensusSummary::of(self);
        let CensusSummary { deck, rules, complete, deals, endless, first_player_wins, .. } = census;
        let is_odd = deck.size() % 2 == 1;
        if complete && is_odd {
            writeln!(text, "The deck {deck} is odd, so it has no fair deal.")?;
        } else if complete {
            writeln!(
                text,
                "Every fair deal of the deck {deck} was played once, under the {rules} rules."
            )?;
        } else {
            let all = human::exact(self.search.size().unwrap_or(0));
            let items = if self.search.all_cycles { "positions to play" } else { "fair deals" };
            writeln!(text, "This census of the deck {deck} under the {rules} rules is partial.")?;
            writeln!(
                text,
                "It covers only some of the {all} {items}, and proves nothing of the rest."
            )?;
        }
        writeln!(text, "\nDeals              {}", human::exact(deals))?;
        writeln!(text, "Won by player 1    {}", human::exact(first_player_wins))?;
        writeln!(text, "Won by player 2    {}", human::exact(deals - endless - first_player_wins))?;
        writeln!(text, "Endless            {}", human::exact(endless))?;
        writeln!(text, "Cycles             {}", human::exact(census.cycles as u64))?;
        if let (Some(cycles), Some(positions)) = (census.all_cycles, census.cycle_positions) {
            writeln!(text, "Cycles, any split  {}", human::exact(cycles))?;
            writeln!(text, "Their positions    {}", human::exact(positions))?;
        }
        for (measure, game) in
            [("tricks", census.longest_by_tricks), ("cards", census.longest_by_cards)]
        {
            if let Some(Game { deal, length }) = game {
                writeln!(text, "\nThe longest by {measure}:\n{deal}  {length}")?;
            }
        }
        let (reached, others) = census.found.split_at(census.cycles);
        if !reached.is_empty() {
            writeln!(text, "\nThe cycles, each with one of its deals:")?;
        }
        for cycle in reached {
            writeln!(
                text,
                "{}  endless, period {}; {}{}",
                cycle.deal,
                cycle.period,
                human::counted(cycle.balanced, "deal"),
                if complete { "" } else { "  # so far" }
            )?;
        }
        if !others.is_empty() {
            writeln!(
                text,
                "\nThe cycles that none of these deals reaches, each with one of its positions:"
            )?;
        }
        for cycle in others {
            writeln!(text, "{}  endless, period {}", cycle.deal, cycle.period)?;
        }
        Ok(())
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        if !self.search.all_cycles {
            return self.histogram_csv(text);
        }
        let found = CensusSummary::of(self).found;
        Ok(table.cycles(
            text,
            extent(self),
            found.iter().map(|it| (&it.deal, it.period, it.balanced)),
        )?)
    }

    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        Ok(histograms_csv(&self.findings, extent(self), text)?)
    }

    fn answer(&self) -> anyhow::Result<Answer> {
        Ok(Answer::Census(CensusSummary::of(self)))
    }
}

fn extent(census: &Results<Census>) -> Extent {
    if census.is_complete() {
        return Extent::Whole;
    }
    note("warning: this table is of a partial census");
    Extent::Partial
}
