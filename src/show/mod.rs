//! The answers of searches, as text and as tables.

mod census;
pub mod cycle;
mod hunt;
mod loops;
mod pool;
pub mod record;
mod stats;

use std::io::{self, Write};

use bmn_core::{Answer, Deal, Histogram, unstable::is_uncatalogued};

use crate::table::{CsvArgs, Extent};

pub const NO_LENGTHS: &str =
    "loops have no lengths to count or plot; bmn family --svg draws one loop";

/// An answer in every form that a user can have printed, but JSON.
pub trait Shown {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()>;
    fn csv(&self, table: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()>;
    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()>;
}

pub fn shown(answer: &Answer) -> &dyn Shown {
    match answer {
        Answer::Hunt(hunt) => hunt,
        Answer::Pool(pool) => pool,
        Answer::Census(census) => census,
        Answer::Stats(stats) => stats,
        Answer::Loops(loops) => loops,
        _ => unreachable!("the program is released with its library"),
    }
}

/// Whether a limit has cut this field of an answer short.
fn is_capped(capped: &[String], field: &str) -> bool {
    capped.iter().any(|name| name == field)
}

/// An endless deal as any search lists it.
fn endless_line(deal: &Deal) -> String {
    format!("{deal}  endless{}", novelty(deal))
}

/// What follows an endless deal that may be a discovery.
pub fn novelty(deal: &Deal) -> &'static str {
    if is_uncatalogued(deal) { "  # NOT IN THE CATALOGUE" } else { "" }
}

/// Both histograms as one table.
fn histograms_csv(
    [tricks, cards]: [&Histogram; 2],
    extent: Extent,
    text: &mut dyn Write,
) -> io::Result<()> {
    let so_far = extent.suffix();
    writeln!(
        text,
        "length,games_with_that_many_tricks{so_far},games_with_that_many_cards{so_far}"
    )?;
    tricks.beside(cards).try_for_each(|(length, [by_tricks, by_cards])| {
        writeln!(text, "{length},{by_tricks},{by_cards}")
    })
}
