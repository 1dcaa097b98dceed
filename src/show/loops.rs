//! The results of a search for loops.

use std::io::{self, Write};

use bmn_core::{
    Deal, Explanation, FairCycle, Length, LongestPeriod, Loops, PooledLoops, Rules, unstable::words,
};

use super::{NO_LENGTHS, Shown, cycle::write_cycle, endless_line, is_capped, record};
use crate::{
    exit::bad_input,
    output::note,
    table::{CsvArgs, Extent},
};

/// How many cycles with a fair deal the text lists. JSON and CSV have them all.
const MOST_LISTED: usize = 20;
/// How many it lists of other kinds.
const MOST_OTHERS: usize = 5;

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
            words::at_least(is_capped),
            words::exact(count as u64)
        )?;
    }
    (cycles.take(MOST_OTHERS))
        .try_for_each(|(deal, period)| writeln!(text, "{deal}  endless, period {period}"))
}

/// As in `seed 7, by "Ann"`.
fn origin(PooledLoops { seed, start, recomputable, hunters, .. }: &PooledLoops) -> String {
    let mut parts = vec![format!("seed {seed}")];
    parts.extend(start.as_ref().map(|_| "from a given loop".to_owned()));
    parts.extend((!hunters.is_empty()).then(|| format!("by {}", record::credit(hunters))));
    parts.extend((!recomputable).then(|| "which this bmn cannot recompute".to_owned()));
    parts.join(", ")
}

impl Shown for Loops {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let Loops { deck, seed, runs, cycles, balanced_cycles, balanced_deals, found, .. } = self;
        let is_capped = |field| is_capped(&self.capped, field);
        let (units, time) = (words::counted(self.units, "unit"), words::time(self.seconds));
        if let Some(seed) = seed {
            writeln!(
                text,
                "Searched the deck {deck} with seed {seed}: {units} of work in {time}."
            )?;
        } else {
            let count = words::counted(runs.len() as u64, "run");
            writeln!(text, "Searched the deck {deck} in {count}, with {units} of work in all.")?;
        }
        for run in runs {
            writeln!(text, "{:>15}  {}", words::counted(run.units, "unit"), origin(run))?;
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
            words::exact(*cycles)
        )?;
        if found.is_empty() {
            writeln!(text, "Cycles with a fair deal: none found.")?;
        } else {
            let deals = words::counted(*balanced_deals, "endless deal");
            let (at_least, cycles) =
                (words::at_least(is_capped("found")), words::exact(*balanced_cycles));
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
                words::counted(*balanced, "fair deal")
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
        Ok(write_cycle(text, &Explanation::of_cycle(deal, period))?)
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        self.uncatalogued.iter().flatten().for_each(|deal| note(endless_line(deal)));
        let extent = Extent::capped_if(is_capped(&self.capped, "found"));
        Ok(table.cycles(
            text,
            (extent, Rules::Standard),
            self.found.iter().map(|it| (&it.deal, it.period, it.balanced)),
        )?)
    }

    fn histogram_csv(&self, _: &mut dyn Write) -> anyhow::Result<()> {
        Err(bad_input(format!("--histogram: {NO_LENGTHS}")))
    }
}
