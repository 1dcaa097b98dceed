//! A hunt's results.

use std::io::{self, Write};

use bmn_core::{
    Deal, Deck, Game, Hunt, Length, LongGameCounts, Outlook, Strategy,
    unstable::{MAX_ENDLESS, proved_longest, published_games, words},
};

use super::{Shown, endless_line, is_capped, record::announcements};
use crate::table::{self, Cell, CsvArgs, Extent};

pub const BEST_HEADING: &str = "The longest, one per family, each replayed by the plain simulator:";

/// Below this, a search says next to nothing about the games that it did not find.
const COVERAGE_TO_TELL: f64 = 0.01;

impl Shown for Hunt {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let Hunt { deck, seed, games, seconds, kernel, .. } = self;
        write!(text, "{}", announcements(&self.records))?;
        if *games == 0 {
            return Ok(writeln!(text, "No games were played.")?);
        }
        let (rate, games) = (*games as f64 / seconds, words::counted(*games, "game"));
        writeln!(text, "Played {games} of the deck {deck} with seed {seed}")?;
        let (time, threads) =
            (words::time(*seconds), words::counted(self.threads as u64, "thread"));
        writeln!(text, "in {time}: {} a second ({kernel}, {threads}).", words::rough(rate))?;
        if self.strategy == Strategy::Forks {
            write_worth(text, self.worth, self.worth_error)?;
        }

        writeln!(text, "\n{BEST_HEADING}")?;
        for Game { deal, length } in &self.best {
            writeln!(text, "{deal}  {length}")?;
        }
        let longest = self.longest_tricks;
        let Hunt { deck, endless, capped, forecast, coverage, .. } = self;
        let (deck, forecast, coverage, rate) = (*deck, *forecast, *coverage, Some(rate));
        Ok(Standing { deck, endless, capped, longest, forecast, coverage, rate }.write(text)?)
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        let extent = Extent::capped_if(is_capped(&self.capped, "endless"));
        writeln!(text, "deal,outcome,cards,tricks{}", extent.column())?;
        let finished = self.best.iter().map(|game| cells(&game.deal, Some(game.length)));
        let mut rows = finished.chain(self.endless.iter().map(|deal| cells(deal, None)));
        Ok(rows.try_for_each(|row| table.row(text, row.chain(extent.cell())))?)
    }

    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        Ok(write_histograms(text, &self.long_games)?)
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
    let (percent, worth) = (100.0 * error as f64 / worth as f64, words::rough(worth as f64));
    writeln!(
        text,
        "With their forks, they are worth {worth} dealt games, give or take {percent:.0}%."
    )
}

/// The long games of each strategy and threshold, as one table.
pub fn write_histograms(text: &mut dyn Write, long_games: &[LongGameCounts]) -> io::Result<()> {
    writeln!(text, "strategy,threshold,games,tricks,games_as_played,games_as_extended")?;
    for long in long_games {
        let LongGameCounts { strategy, threshold, games, .. } = long;
        for (tricks, [played, extended]) in long.tricks_histogram.beside(&long.extended_histogram) {
            writeln!(text, "{strategy},{threshold},{games},{tricks},{played},{extended}")?;
        }
    }
    Ok(())
}

/// What follows the best games of a hunt or a pool: the endless deals, and how the longest game stands
/// against the published ones and the forecast.
pub struct Standing<'a> {
    pub deck: Deck,
    pub endless: &'a [Deal],
    pub capped: &'a [String],
    pub longest: u64,
    pub forecast: Option<Outlook>,
    pub coverage: Option<f64>,
    /// The games a second, if one machine's is known.
    pub rate: Option<f64>,
}

impl Standing<'_> {
    pub fn write(&self, text: &mut dyn Write) -> io::Result<()> {
        let Standing { deck, endless, capped, longest, .. } = *self;
        let is_full = endless.len() >= MAX_ENDLESS;
        if is_capped(capped, "endless") && !is_full {
            writeln!(
                text,
                "\nSome games went on too long to tell whether they end, and are left out."
            )?;
        }
        if !endless.is_empty() {
            let only = if is_full { ", for only as many cycles as a hunt keeps" } else { "" };
            writeln!(text, "\nDeals that never end, one per cycle{only}:")?;
            endless.iter().try_for_each(|deal| writeln!(text, "{}", endless_line(deal)))?;
        }
        writeln!(text)?;
        if let Some((tricks, record)) =
            published_games(deck).into_iter().rfind(|&(tricks, _)| tricks < longest)
        {
            writeln!(text, "The best passes {tricks} tricks ({}).", record.credit())?;
        }
        let proved = proved_longest(deck);
        if let Some((tricks, credit)) = proved.as_ref().map(|it| (it.tricks, &it.credit)) {
            writeln!(
                text,
                "No game of this deck passes {tricks} tricks: every deal has been played ({credit})."
            )?;
        }
        let Some(outlook) = self.forecast.filter(|_| proved.is_none_or(|it| longest < it.tricks))
        else {
            return Ok(());
        };
        writeln!(text, "The forecast for this many games was {} tricks.", outlook.expected_tricks)?;
        let is_open = outlook.proved_longest.is_none();
        if let Some(coverage) = self.coverage.filter(|&it| is_open && it >= COVERAGE_TO_TELL) {
            let missed = words::odds(1.0 - coverage);
            writeln!(
                text,
                "If a longer game exists, the model's odds that it was missed are {missed}."
            )?;
        }
        let Outlook { target_tricks, odds, games_for_even_odds, .. } = outlook;
        let record = outlook.record_tricks.filter(|&record| is_open && longest <= record);
        if record.is_none_or(|record| target_tricks <= record) {
            self.write_odds(text, &format!("{target_tricks} tricks"), odds, games_for_even_odds)?;
        }
        if let (Some(record), Some(odds)) = (record, outlook.record_odds) {
            let goal = format!("passing the record of {record} tricks");
            self.write_odds(text, &goal, odds, outlook.games_for_record)?;
        }
        if let (Some(record), Some(odds)) = (outlook.record_cards, outlook.record_odds_by_cards) {
            let odds = words::odds(odds);
            writeln!(
                text,
                "Odds of passing the record of {record} cards in as many games again: {odds}."
            )?;
        }
        Ok(())
    }

    fn write_odds(
        &self,
        text: &mut dyn Write,
        goal: &str,
        odds: f64,
        games: Option<f64>,
    ) -> io::Result<()> {
        writeln!(text, "Odds of {goal} in as many games again: {}.", words::odds(odds))?;
        let Some(games) = games else {
            return writeln!(text, "This deck may well have no game that long.");
        };
        let time = self.rate.map(|rate| format!(", or {} at this rate", words::time(games / rate)));
        writeln!(text, "Even odds take {} games{}.", words::rough(games), time.unwrap_or_default())
    }
}
