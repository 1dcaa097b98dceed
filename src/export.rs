//! A run's results as text, JSON, CSV or a plot.

use std::path::{self, Path, PathBuf};

use bmn_core::{Answer, unstable::Picture};
use serde::Serialize;

use crate::{
    exit::bad_input,
    output::Output,
    save,
    show::{NO_LENGTHS, shown},
    table::CsvArgs,
};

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

    /// Prints the answer, or `object` for `--json`, and writes the plot.
    pub fn show(
        &self,
        answer: &Answer,
        object: &impl Serialize,
        out: &mut Output,
    ) -> anyhow::Result<()> {
        let results = shown(answer);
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
            let svg = answer.svg().ok_or_else(|| bad_input(format!("--svg: {NO_LENGTHS}")))?;
            save::text(Some(path), || svg)?;
        }
        Ok(())
    }
}
