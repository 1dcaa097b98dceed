//! A census's results.

use std::io::Write;

use bmn_core::{Census, Game, unstable::words};

use super::{Shown, histograms_csv};
use crate::{
    output::note,
    table::{CsvArgs, Extent},
};

impl Shown for Census {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let Census { deck, rules, complete, deals, endless, first_player_wins, .. } = *self;
        let is_odd = deck.size() % 2 == 1;
        if complete && is_odd {
            writeln!(text, "The deck {deck} is odd, so it has no fair deal.")?;
        } else if complete {
            writeln!(
                text,
                "Every fair deal of the deck {deck} was played once, under the {rules} rules."
            )?;
        } else {
            let all = words::exact(self.size());
            let items = if self.all_cycles.is_some() { "positions to play" } else { "fair deals" };
            writeln!(text, "This census of the deck {deck} under the {rules} rules is partial.")?;
            writeln!(
                text,
                "It covers only some of the {all} {items}, and proves nothing of the rest."
            )?;
        }
        writeln!(text, "\nDeals              {}", words::exact(deals))?;
        writeln!(text, "Won by player 1    {}", words::exact(first_player_wins))?;
        writeln!(text, "Won by player 2    {}", words::exact(deals - endless - first_player_wins))?;
        writeln!(text, "Endless            {}", words::exact(endless))?;
        writeln!(text, "Cycles             {}", words::exact(self.cycles as u64))?;
        if let (Some(cycles), Some(positions)) = (self.all_cycles, self.cycle_positions) {
            writeln!(text, "Cycles, any split  {}", words::exact(cycles))?;
            writeln!(text, "Their positions    {}", words::exact(positions))?;
        }
        for (measure, game) in
            [("tricks", &self.longest_by_tricks), ("cards", &self.longest_by_cards)]
        {
            if let Some(Game { deal, length }) = game {
                writeln!(text, "\nThe longest by {measure}:\n{deal}  {length}")?;
            }
        }
        let (reached, others) = self.found.split_at(self.cycles);
        if !reached.is_empty() {
            writeln!(text, "\nThe cycles, each with one of its deals:")?;
        }
        for cycle in reached {
            writeln!(
                text,
                "{}  endless, period {}; {}{}",
                cycle.deal,
                cycle.period,
                words::counted(cycle.balanced, "deal"),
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
        if self.all_cycles.is_none() {
            return self.histogram_csv(text);
        }
        Ok(table.cycles(
            text,
            (extent(self), self.rules),
            self.found.iter().map(|it| (&it.deal, it.period, it.balanced)),
        )?)
    }

    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        Ok(histograms_csv([&self.tricks_histogram, &self.cards_histogram], extent(self), text)?)
    }
}

fn extent(census: &Census) -> Extent {
    if census.complete {
        return Extent::Whole;
    }
    note("warning: this table is of a partial census");
    Extent::Partial
}
