//! `bmn records`: the published deals, with credit.

use std::io::{self, Write};

use bmn_records::{Catalogued, Kind, Record};
use bmn_rules::{DEFAULT_MAX_TRICKS, Played, Rules, play};
use serde::Serialize;

use crate::{
    exit::Status,
    human,
    output::{Output, note},
};

#[derive(clap::Args)]
pub struct Args {}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    played: Played,
    rules: Rules,
    credit: String,
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<&'a str>,
}

pub fn run(_args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let mut last_kind = None;
    for record in bmn_records::all() {
        let entry = Entry {
            played: Played { deal: record.deal.clone(), outcome: record.outcome },
            rules: Rules::Standard,
            credit: record.credit(),
            kind: record.kind,
            note: record.note.as_deref(),
            command: record.command.as_deref(),
        };
        out.result(&entry, |text| {
            if last_kind.replace(record.kind) != Some(record.kind) {
                writeln!(text, "{}", heading(record.kind))?;
            }
            write_row(text, record)
        })?;
    }
    list_catalogue(out)?;
    for claim in bmn_records::unverified() {
        let line = format!(
            "Claimed only: {} tricks by {}, {} ({})",
            claim.tricks, claim.claimant, claim.year, claim.note
        );
        // Scripts expect a deal in every entry, so a claim without one is not an entry.
        if out.is_json() { note(line) } else { writeln!(out.text(), "\n{line}")? }
    }
    Ok(Status::Done)
}

/// JSON has every cycle of the catalogue, and text only their number.
fn list_catalogue(out: &mut Output) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        played: Played,
        rules: Rules,
        credit: &'a str,
        kind: &'static str,
        balanced: u64,
    }
    let catalogue = bmn_records::catalogue();
    if !out.is_json() {
        let deals: u64 = catalogue.iter().map(|cycle| cycle.balanced).sum();
        let new = catalogue.iter().filter(|cycle| cycle.published_by.is_none()).count();
        return Ok(writeln!(
            out.text(),
            "\nThe catalogue built by bmn loops, which --json lists\n  {} cycles of the standard deck, reached by {} fair deals\n  {new} of the cycles are not in the sources we checked",
            catalogue.len(),
            human::exact(deals)
        )?);
    }
    catalogue.iter().try_for_each(|Catalogued { deal, balanced, published_by, .. }| {
        let outcome = play(deal, Rules::Standard, DEFAULT_MAX_TRICKS);
        let entry = Entry {
            played: Played { deal: deal.clone(), outcome },
            rules: Rules::Standard,
            credit: published_by.as_deref().unwrap_or("bmn loops"),
            kind: "catalogue",
            balanced: *balanced,
        };
        out.result(&entry, |_| Ok(()))
    })
}

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Longest => "The longest game of 52 cards, step by step (standard ending)",
        Kind::Long => "\nOther long games",
        Kind::OtherDeck => "\nOther decks",
        Kind::Endless => "\nEndless deals",
        Kind::Period => "\nRecord periods",
    }
}

/// Each row names its numbers, so that `bmn verify` can read the listing.
fn write_row(text: &mut dyn Write, record: &Record) -> io::Result<()> {
    let length = match record.outcome.period() {
        Some(period) => format!("period {period}"),
        None => record.outcome.length().to_string(),
    };
    writeln!(text, "  {:53}  {length:>23}  {}", record.deal, record.credit())?;
    if let Some(note) = &record.note {
        writeln!(text, "    # {note}")?;
    }
    if let Some(command) = &record.command {
        writeln!(text, "    # found by: {command}")?;
    }
    Ok(())
}
