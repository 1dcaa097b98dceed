//! A hunt's results.

use std::io::{self, Write};

use bmn_core::Answer;
use bmn_rules::{Deal, Deck, Game, Length, Measure};
use bmn_search::{Hunt, HuntSummary, Outlook, Results, Strategy};

use super::announcement;
use crate::{
    human,
    long::Shown,
    table::{self, Cell, CsvArgs},
};

pub const BEST_HEADING: &str = "The longest, one per family, each replayed by the plain simulator:";

/// Below this, a search says next to nothing about the games that it did not find.
const COVERAGE_TO_TELL: f64 = 0.01;

impl Shown for Results<Hunt> {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let hunt = HuntSummary::of(self)?;
        let HuntSummary { deck, seed, games, seconds, kernel, .. } = &hunt;
        hunt.records.iter().try_for_each(|record| writeln!(text, "{}", announcement(record)))?;
        if *games == 0 {
            return Ok(writeln!(text, "No games were played.")?);
        }
        let (rate, games) = (*games as f64 / seconds, human::counted(*games, "game"));
        writeln!(text, "Played {games} of the deck {deck} with seed {seed}")?;
        let (time, threads) =
            (human::time(*seconds), human::counted(hunt.threads as u64, "thread"));
        writeln!(text, "in {time}: {} a second ({kernel}, {threads}).", human::rough(rate))?;
        if hunt.strategy == Strategy::Forks {
            write_worth(text, hunt.worth, hunt.worth_error)?;
        }

        writeln!(text, "\n{BEST_HEADING}")?;
        for Game { deal, length } in &hunt.best {
            writeln!(text, "{deal}  {length}")?;
        }
        let longest =
            self.findings.best(Measure::Tricks).next().map_or(0, |game| game.length.tricks);
        Ok(write_standing(
            text,
            *deck,
            &hunt.endless,
            longest,
            hunt.forecast,
            hunt.coverage,
            Some(rate),
        )?)
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> io::Result<()> {
        writeln!(text, "deal,outcome,cards,tricks")?;
        for game in self.findings.best(self.search.by) {
            table.row(text, cells(&game.deal, Some(game.length)))?;
        }
        self.findings.endless().try_for_each(|deal| table.row(text, cells(deal, None)))
    }

    fn answer(&self) -> anyhow::Result<Answer> {
        Ok(Answer::Hunt(HuntSummary::of(self)?))
    }
}

/// The deal, outcome, cards and tricks of a game, which has no length if it is endless.
pub fn cells(deal: &Deal, length: Option<Length>) -> impl Iterator<Item = Cell> + use<> {
    let outcome = table::plain(if length.is_some() { "finished" } else { "endless" });
    [table::text(deal), outcome].into_iter().chain(table::length(length))
}

/// What games that include forks are worth.
pub fn write_worth(text: &mut dyn Write, worth: u64, error: Option<u64>) -> io::Result<()> {
    let Some(error) = error else {
        return writeln!(text, "The forks have found too little to measure their worth by.");
    };
    let (percent, worth) = (100.0 * error as f64 / worth as f64, human::rough(worth as f64));
    writeln!(
        text,
        "With their forks, they are worth {worth} dealt games, give or take {percent:.0}%."
    )
}

/// What follows the best games: the endless deals, and how the `longest` stands against the
/// published games and the forecast. `rate` is the games a second, if one machine's is known.
pub fn write_standing(
    text: &mut dyn Write,
    deck: Deck,
    endless: &[Deal],
    longest: u64,
    forecast: Option<Outlook>,
    coverage: Option<f64>,
    rate: Option<f64>,
) -> io::Result<()> {
    if !endless.is_empty() {
        writeln!(text, "\nDeals that never end, one per cycle:")?;
        endless.iter().try_for_each(|deal| writeln!(text, "{deal}  endless"))?;
    }
    writeln!(text)?;
    if let Some((tricks, record)) =
        bmn_records::finished(deck).into_iter().rfind(|&(tricks, _)| tricks < longest)
    {
        writeln!(text, "The best passes {tricks} tricks ({}).", record.credit())?;
    }
    let Some(Outlook { expected_tricks, target_tricks, odds, games_for_even_odds, .. }) = forecast
    else {
        return Ok(());
    };
    writeln!(text, "The forecast for this many games was {expected_tricks} tricks.")?;
    if let Some(coverage) = coverage.filter(|&coverage| coverage >= COVERAGE_TO_TELL) {
        let missed = human::odds(1.0 - coverage);
        writeln!(
            text,
            "If a longer game exists, the model's odds that it was missed are {missed}."
        )?;
    }
    let odds = human::odds(odds);
    writeln!(text, "Odds of {target_tricks} tricks in as many games again: {odds}.")?;
    let Some(games) = games_for_even_odds else {
        return writeln!(text, "This deck may well have no game that long.");
    };
    let time = rate.map(|rate| format!(", or {} at this rate", human::time(games / rate)));
    writeln!(text, "Even odds take {} games{}.", human::rough(games), time.unwrap_or_default())
}
