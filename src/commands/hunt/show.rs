//! A hunt's results.

use std::io::{self, Write};

use bmn_notation::csv_cell;
use bmn_rules::{Game, Measure};
use bmn_search::{Forecast, Hunt, HuntSummary, Outlook, Results};
use serde::Serialize;

use crate::{human, long::Shown, plot};

impl Shown for Results<Hunt> {
    fn object(&self) -> anyhow::Result<impl Serialize> {
        Ok(HuntSummary::of(self)?)
    }

    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let HuntSummary {
            deck,
            seed,
            games,
            seconds,
            kernel,
            threads,
            best,
            endless,
            forecast,
            ..
        } = HuntSummary::of(self)?;
        if games == 0 {
            return Ok(writeln!(text, "No games were played.")?);
        }
        let rate = games as f64 / seconds;
        writeln!(
            text,
            "Played {} of the deck {deck} with seed {seed}",
            human::counted(games, "game")
        )?;
        let (time, threads) = (human::time(seconds), human::counted(threads as u64, "thread"));
        writeln!(text, "in {time}: {} a second ({kernel}, {threads}).", human::rough(rate))?;

        writeln!(text, "\nThe longest, one per family, each replayed by the plain simulator:")?;
        for Game { deal, length } in &best {
            writeln!(text, "{deal}  {length}")?;
        }
        if !endless.is_empty() {
            writeln!(text, "\nDeals that never end, one per cycle:")?;
            endless.iter().try_for_each(|deal| writeln!(text, "{deal}  endless"))?;
        }

        writeln!(text)?;
        let longest =
            self.findings.best(Measure::Tricks).next().map_or(0, |game| game.length.tricks);
        if let Some((tricks, record)) =
            bmn_records::finished(deck).into_iter().rfind(|&(tricks, _)| tricks < longest)
        {
            writeln!(text, "The best passes {tricks} tricks ({}).", record.credit())?;
        }
        if let Some(Outlook { expected_tricks, target_tricks, odds, games_for_even_odds }) =
            forecast
        {
            writeln!(text, "The forecast for this many games was {expected_tricks} tricks.")?;
            writeln!(
                text,
                "Odds of {target_tricks} tricks in as many games again: {}.",
                human::odds(odds)
            )?;
            match games_for_even_odds {
                Some(games) => writeln!(
                    text,
                    "Even odds take {} games, or {} at this rate.",
                    human::rough(games),
                    human::time(games / rate)
                )?,
                None => writeln!(text, "This deck may well have no game that long.")?,
            }
        }
        Ok(())
    }

    fn csv(&self, text: &mut dyn Write) -> io::Result<()> {
        writeln!(text, "deal,outcome,cards,tricks")?;
        for Game { deal, length } in self.findings.best(self.search.by) {
            writeln!(text, "{},finished,{},{}", csv_cell(deal), length.cards, length.tricks)?;
        }
        self.findings.endless().try_for_each(|deal| writeln!(text, "{},endless,,", csv_cell(deal)))
    }

    fn svg(&self) -> anyhow::Result<String> {
        let tail = Forecast::of(self)?.map(|forecast| forecast.tail);
        Ok(plot::lengths(
            "Long games",
            self.search.deck,
            &self.findings.dealt,
            self.effort.items,
            tail,
        ))
    }
}
