//! A run's results as text, JSON, CSV or a plot.

use std::{
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use bmn_core::{Answer, Picture};
use bmn_search::Counts;
use serde::Serialize;

use crate::{
    exit::bad_input,
    output::Output,
    save,
    table::{CsvArgs, Extent},
};

pub const NO_LENGTHS: &str =
    "loops have no lengths to count or plot; bmn family --svg draws one loop";

/// The `--csv`, `--histogram` and `--svg` options.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ExportArgs {
    #[command(flatten)]
    pub table: CsvArgs,
    /// With --csv, list how many games had each length; for a hunt, those that reached its threshold
    #[arg(long, requires = "csv")]
    pub histogram: bool,
    /// Plot the distribution of game lengths in this file
    #[arg(long, value_name = "FILE", value_parser = save::picture(Picture::Svg))]
    svg: Option<PathBuf>,
}

/// Results in every form that a user can ask for, but JSON.
pub trait Shown {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()>;
    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()>;
    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()>;
    fn answer(&self) -> anyhow::Result<Answer>;
}

impl ExportArgs {
    pub fn is_given(&self) -> bool {
        self.table.csv || self.svg.is_some()
    }

    /// Refuses before the work what would fail after it.
    pub fn check(&self, out: &Output) -> anyhow::Result<()> {
        self.table.check(out)
    }

    /// Whether the results are printed for people.
    pub fn is_text(&self, out: &Output) -> bool {
        !self.table.csv && !out.is_json()
    }

    pub fn writes(&self, path: &Path) -> bool {
        self.svg.as_ref().is_some_and(|svg| path::absolute(svg).ok() == path::absolute(path).ok())
    }

    /// Prints the results, and writes the plot.
    pub fn show(&self, results: &(impl Shown + Serialize), out: &mut Output) -> anyhow::Result<()> {
        self.show_as(results, results, out)
    }

    /// The same, with another `object` for `--json`.
    pub fn show_as(
        &self,
        results: &impl Shown,
        object: &impl Serialize,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        if self.histogram {
            results.histogram_csv(out.text())?;
        } else if self.table.csv {
            results.csv(self.table, out.text())?;
        } else if out.is_json() {
            out.result(object, |_| Ok(()))?;
        } else {
            results.text(out.text())?;
        }
        if let Some(path) = &self.svg {
            let svg =
                results.answer()?.svg().ok_or_else(|| bad_input(format!("--svg: {NO_LENGTHS}")))?;
            save::text(Some(path), || svg)?;
        }
        Ok(())
    }
}

/// Both histograms as one table.
pub fn histograms_csv(counts: &Counts, extent: Extent, text: &mut dyn Write) -> io::Result<()> {
    let so_far = extent.suffix();
    writeln!(
        text,
        "length,games_with_that_many_tricks{so_far},games_with_that_many_cards{so_far}"
    )?;
    counts.tricks.beside(&counts.cards).try_for_each(|(length, [by_tricks, by_cards])| {
        writeln!(text, "{length},{by_tricks},{by_cards}")
    })
}
