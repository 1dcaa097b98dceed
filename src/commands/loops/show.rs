//! The results of a search for loops.

use std::io::{self, Write};

use bmn_core::Answer;
use bmn_loops::{FairCycle, Shape};
use bmn_rules::{Cycle, Deal, Length};
use bmn_search::{LongestPeriod, LoopsSummary, PooledLoops};

use super::explain::write_cycle;
use crate::{
    commands::hunt,
    exit::bad_input,
    human,
    long::{NO_LENGTHS, Shown},
    output::note,
    table::{CsvArgs, Extent},
};

/// How many cycles with a fair deal the text lists. JSON and CSV have them all.
const MOST_LISTED: usize = 20;
/// How many it lists of other kinds.
const MOST_OTHERS: usize = 5;

/// An endless deal as any search lists it.
pub fn endless_line(deal: &Deal) -> String {
    format!("{deal}  endless{}", novelty(deal))
}

/// What follows an endless deal that may be a discovery.
pub fn novelty(deal: &Deal) -> &'static str {
    if bmn_records::is_uncatalogued(deal) { "  # NOT IN THE CATALOGUE" } else { "" }
}

fn write_some<'a>(
    text: &mut dyn Write,
    heading: &str,
    is_capped: bool,
    cycles: impl ExactSizeIterator<Item = (&'a Deal, Length)>,
) -> io::Result<()> {
    let count = cycles.len();
    if count > 0 {
        let shown = if count > MOST_OTHERS { ", such as these" } else { "" };
        writeln!(
            text,
            "\n{heading}: {}{}{shown}.",
            human::at_least(is_capped),
            human::exact(count as u64)
        )?;
    }
    (cycles.take(MOST_OTHERS))
        .try_for_each(|(deal, period)| writeln!(text, "{deal}  endless, period {period}"))
}

/// As in `seed 7, by "Ann"`.
fn origin(PooledLoops { seed, start, recomputable, hunters, .. }: &PooledLoops) -> String {
    let mut parts = vec![format!("seed {seed}")];
    parts.extend(start.as_ref().map(|_| "from a given loop".to_owned()));
    parts.extend((!hunters.is_empty()).then(|| format!("by {}", hunt::credit(hunters))));
    parts.extend((!recomputable).then(|| "which this bmn cannot recompute".to_owned()));
    parts.join(", ")
}

impl Shown for LoopsSummary {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let LoopsSummary {
            deck, seed, runs, cycles, balanced_cycles, balanced_deals, found, ..
        } = self;
        let is_capped = |field| self.capped.contains(&field);
        let (units, time) = (human::counted(self.units, "unit"), human::time(self.seconds));
        if runs.is_empty() {
            writeln!(
                text,
                "Searched the deck {deck} with seed {seed}: {units} of work in {time}."
            )?;
        } else {
            let count = human::counted(runs.len() as u64, "run");
            writeln!(text, "Searched the deck {deck} in {count}, with {units} of work in all.")?;
        }
        for run in runs {
            writeln!(text, "{:>15}  {}", human::counted(run.units, "unit"), origin(run))?;
        }
        for deal in &self.uncounted {
            writeln!(text, "Not counted, as its period or its family is too large: {deal}")?;
        }
        if is_capped("uncounted") {
            writeln!(text, "More were too large to count than a run keeps.")?;
        }
        let Some(LongestPeriod { deal, period, .. }) = self.longest_period.clone() else {
            let none = if self.uncounted.is_empty() { "none found" } else { "none counted" };
            return Ok(writeln!(
                text,
                "Cycles: {none}. The search is not exhaustive, so some may exist."
            )?);
        };
        writeln!(
            text,
            "Cycles kept, each replayed by the plain simulator: {}.",
            human::exact(*cycles)
        )?;
        if found.is_empty() {
            writeln!(text, "Cycles with a fair deal: none found.")?;
        } else {
            let deals = human::counted(*balanced_deals, "endless deal");
            let (at_least, cycles) =
                (human::at_least(is_capped("found")), human::exact(*balanced_cycles));
            writeln!(
                text,
                "Cycles with a fair deal: {at_least}{cycles}, with {at_least}{deals} in all."
            )?;
            if is_capped("found") {
                writeln!(text, "That is as many as a run keeps, so it may have found others.")?;
            }
            match self.uncatalogued.as_deref() {
                None => {}
                Some([]) => writeln!(text, "The catalogue has them all.")?,
                Some(new) => {
                    new.iter().try_for_each(|deal| writeln!(text, "{}", endless_line(deal)))?
                }
            }
            writeln!(text)?;
        }
        for FairCycle { deal, period, balanced } in found.iter().take(MOST_LISTED) {
            writeln!(
                text,
                "{deal}  endless, period {period}  # {}",
                human::counted(*balanced, "fair deal")
            )?;
        }
        if found.len() > MOST_LISTED {
            writeln!(text, "and {} more, which --json and --csv list", found.len() - MOST_LISTED)?;
        }
        let others = self.others.iter().map(|cycle| (&cycle.position, cycle.period));
        write_some(text, "Cycles for which no fair deal was found", true, others)?;
        let wide = self.wide.iter().map(|cycle| (&cycle.deal, cycle.period));
        write_some(
            text,
            "Wide cycles from ring search, with or without a fair deal",
            is_capped("wide"),
            wide,
        )?;
        writeln!(text, "\nThe longest period, from any split:\n{deal}  endless, period {period}")?;
        let longest = Cycle { position: deal, period };
        Ok(write_cycle(text, &longest, Shape::of(&longest).as_ref())?)
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        self.uncatalogued.iter().flatten().for_each(|deal| note(endless_line(deal)));
        let extent = Extent::capped_if(self.capped.contains(&"found"));
        Ok(table.cycles(
            text,
            extent,
            self.found.iter().map(|it| (&it.deal, it.period, it.balanced)),
        )?)
    }

    fn histogram_csv(&self, _: &mut dyn Write) -> anyhow::Result<()> {
        Err(bad_input(format!("--histogram: {NO_LENGTHS}")))
    }

    fn answer(&self) -> anyhow::Result<Answer> {
        Ok(Answer::Loops(self.clone()))
    }
}
