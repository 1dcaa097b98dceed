//! A pool's results.

use std::{cmp::Reverse, io::Write};

use bmn_core::{Found, Game, Pool, PooledRun, Strategy, unstable::words};

use super::{
    Shown,
    hunt::{self, Standing},
    is_capped, record,
};
use crate::table::{self, CsvArgs, EMPTY, Extent};

/// How many of the largest runs the text lists, beside those with a best game. The JSON has them all.
const MOST_LISTED: usize = 20;

impl Shown for Pool {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let Pool { deck, games, best, endless, capped, records, runs, .. } = self;
        write!(text, "{}", record::announcements(records))?;
        let (hunts, games) =
            (words::counted(runs.len() as u64, "hunt"), words::counted(*games, "game"));
        writeln!(text, "Pooled {hunts} of the deck {deck}, with {games} in all.")?;
        if runs.iter().any(|run| run.strategy == Strategy::Forks) {
            hunt::write_worth(text, self.worth, self.worth_error)?;
        }
        writeln!(text)?;
        let mut listed: Vec<_> = (0..runs.len()).collect();
        listed.sort_by_key(|&run| Reverse(runs[run].games));
        let largest = listed.get(..MOST_LISTED).unwrap_or(&listed).to_vec();
        listed.retain(|run| largest.contains(run) || best.iter().any(|found| found.run == *run));
        for run in listed.iter().map(|&run| &runs[run]) {
            writeln!(text, "{:>25}  {}", words::counted(run.games, "game"), origin(run))?;
        }
        if runs.len() > listed.len() {
            writeln!(text, "and {} more, which --json lists", runs.len() - listed.len())?;
        }

        writeln!(text, "\n{}", hunt::BEST_HEADING)?;
        for Found { game: Game { deal, length }, seed, .. } in best {
            writeln!(text, "{deal}  {length}  # seed {seed}")?;
        }
        let longest = runs.iter().filter_map(|run| run.longest).max().unwrap_or(0);
        let (deck, forecast, coverage) = (*deck, self.forecast, self.coverage);
        Ok(Standing { deck, endless, capped, longest, forecast, coverage, rate: None }
            .write(text)?)
    }

    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        let extent = Extent::capped_if(is_capped(&self.capped, "endless"));
        writeln!(text, "deal,outcome,cards,tricks,seed,hunter{}", extent.column())?;
        for Found { game, seed, hunters, .. } in &self.best {
            let names: Vec<_> = hunters.iter().map(ToString::to_string).collect();
            let finder = [table::plain(seed), table::text(names.join("; "))];
            table.row(
                text,
                hunt::cells(&game.deal, Some(game.length)).chain(finder).chain(extent.cell()),
            )?;
        }
        for deal in &self.endless {
            table.row(text, hunt::cells(deal, None).chain([EMPTY; 2]).chain(extent.cell()))?;
        }
        Ok(())
    }

    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        Ok(hunt::write_histograms(text, &self.long_games)?)
    }
}

/// As in `seed 7 in ann.bmn, by "Ann"`.
fn origin(PooledRun { seed, strategy, path, hunters, .. }: &PooledRun) -> String {
    let by = if hunters.is_empty() {
        String::new()
    } else {
        format!(", by {}", record::credit(hunters))
    };
    let of = if *strategy == Strategy::Forks { "forks of " } else { "" };
    format!("{of}seed {seed} in {path}{by}")
}
