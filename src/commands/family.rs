//! `bmn family`: every position that shares a deal's ending or cycle.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::anyhow;
use bmn_core::unstable::words;
use bmn_core::{
    DEFAULT_MAX_POSITIONS, Deal, ErrorKind, FairDeal, Family, Measure, Member, unstable::Picture,
};
use serde::Serialize;

use super::hunt::measure;
use crate::{
    deal_args::{ReadingArgs, note_matched},
    exit::{Status, bad_input},
    output::{Output, note},
    save,
    table::{self, CsvArgs, EMPTY, plain},
    values,
};

/// At some 50 bytes a position beside its cards, this is 5 GB.
const MOST_POSITIONS: usize = 100_000_000;
/// How many deals the text lists without `--all`.
const MOST_LISTED: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// The deal, or its two hands
    #[arg(value_name = "DEAL", required_unless_present = "file")]
    deal: Vec<String>,
    /// Give a row for the family of each deal in a log, a CSV file or JSON lines; - is stdin
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["deal", "positions", "all", "svg", "figure", "dot"])]
    file: Option<PathBuf>,
    /// Give a row for every position, with the next, and its tricks to the end or the cycle
    #[arg(long, conflicts_with = "all")]
    positions: bool,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    table: CsvArgs,
    /// What makes a game the longest
    #[arg(long, default_value = "tricks", value_parser = measure())]
    by: Measure,
    /// List every fair deal, however many there are
    #[arg(long)]
    all: bool,
    /// Give up on a family with more positions than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_POSITIONS, value_parser = values::count_up_to::<MOST_POSITIONS>)]
    max_positions: usize,
    /// Draw the family to this file
    #[arg(long, value_name = "FILE", value_parser = save::picture(Picture::Svg))]
    svg: Option<PathBuf>,
    /// Draw the fair deals and their paths to this file, each position with its hands
    #[arg(long, value_name = "FILE", value_parser = save::picture(Picture::Svg))]
    figure: Option<PathBuf>,
    /// Write the family to this file as a graph for Graphviz
    #[arg(long, value_name = "FILE", value_parser = save::picture(Picture::Dot))]
    dot: Option<PathBuf>,
}

const ROW_HEADER: &str = "deal,positions,balanced,longest,longest_cards,longest_tricks";

/// A deal with its family.
#[derive(Serialize)]
struct Row<'a> {
    deal: &'a Deal,
    #[serde(flatten)]
    family: &'a Family,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    save::apart(&[("--svg", &args.svg), ("--figure", &args.figure), ("--dot", &args.dot)], &[])?;
    args.table.check(out)?;
    if let Some(path) = &args.file {
        return args.each_in(path, out);
    }
    let deal = args.reading.notation.one_deal(&args.deal)?;
    let family = args.family(&deal)?;
    save::text(args.svg.as_deref(), || family.svg())?;
    save::with(args.dot.as_deref(), |file| family.write_dot(file))?;

    if args.positions {
        args.table.start(out, "position,next,balanced,tricks,lead_in_tricks")?;
        for member in family.members() {
            out.result(&member, |to| args.write_member(to, &member))?;
        }
    } else if args.table.csv {
        args.table.start(out, ROW_HEADER)?;
        args.write_row(out.text(), &Row { deal: &deal, family: &family })?;
    } else {
        let most = if args.all { family.balanced } else { MOST_LISTED };
        out.result(&family, |text| write(text, &family, most))?;
    }
    // Last, since a family may be too large for it.
    let figure = args.figure.as_ref().map(|_| family.figure()).transpose()?;
    save::text(args.figure.as_deref(), || figure.unwrap_or_default())?;
    Ok(Status::Done)
}

impl Args {
    fn family(&self, deal: &Deal) -> anyhow::Result<Family> {
        match bmn_core::family(deal, self.max_positions) {
            Err(over) if over.kind() == ErrorKind::OverCap => {
                Err(anyhow!("{over}: raise the cap with --max-positions"))
            }
            family => Ok(family?.sorted(self.by)),
        }
    }

    /// Goes on after a line that is bad, or whose family is too large.
    fn each_in(&self, path: &Path, out: &mut Output) -> anyhow::Result<Status> {
        let (name, mut status) = (bmn_core::unstable::file_name(path), None);
        let mut entries = self.reading.reading().file(path).map_err(bad_input)?;
        self.table.start(out, ROW_HEADER)?;
        for entry in &mut entries {
            let (error, ended) = match entry.map(|entry| (self.family(&entry.deal), entry)) {
                Ok((Ok(family), entry)) => {
                    let row = Row { deal: &entry.deal, family: &family };
                    out.result(&row, |to| self.write_row(to, &row))?;
                    status.get_or_insert(Status::Done);
                    continue;
                }
                Ok((Err(error), entry)) => {
                    (format!("{name}, line {}: {error}", entry.line), Status::Failed)
                }
                Err(error) => (error.to_string(), Status::BadInput),
            };
            out.flush()?;
            note(format_args!("error: {error}"));
            status = Some(ended);
        }
        note_matched(&name, entries.matched());
        status.ok_or_else(|| bad_input(format!("{name}: there are no deals in it")))
    }

    fn write_row(&self, to: &mut dyn Write, Row { deal, family }: &Row) -> io::Result<()> {
        let (positions, balanced) = (family.positions as u64, family.balanced as u64);
        let longest = family.longest.as_ref();
        if self.table.csv {
            let name = longest.map_or(EMPTY, |game| table::text(&game.deal));
            let first = [table::text(deal), plain(positions), plain(balanced), name];
            let length = table::length(longest.map(|game| game.length));
            return self.table.row(to, first.into_iter().chain(length));
        }
        let positions = words::counted(positions, "position");
        writeln!(to, "{deal}  {positions}, {}", words::counted(balanced, "fair deal"))?;
        longest.map_or(Ok(()), |game| writeln!(to, "  the longest: {}  {}", game.deal, game.length))
    }

    fn write_member(&self, to: &mut dyn Write, member: &Member) -> io::Result<()> {
        let Member { position, next, balanced, tricks, lead_in_tricks, .. } = member;
        if self.table.csv {
            let next = next.as_ref().map_or(EMPTY, table::text);
            let [to_end, to_cycle] = [tricks, lead_in_tricks].map(|it| it.map_or(EMPTY, plain));
            return self
                .table
                .row(to, [table::text(position), next, plain(balanced), to_end, to_cycle]);
        }
        let next = next.as_ref().map_or("the end".to_owned(), ToString::to_string);
        let goal = if tricks.is_some() { "end" } else { "cycle" };
        let tricks = words::counted(tricks.or(*lead_in_tricks).unwrap_or(0), "trick");
        let fair = if *balanced { ", fair" } else { "" };
        writeln!(to, "{position} leads to {next}; {tricks} to the {goal}{fair}")
    }
}

fn write(text: &mut dyn Write, family: &Family, most: usize) -> io::Result<()> {
    let fair = family.fair_deals();
    let positions = words::counted(family.positions as u64, "position");
    let deals = words::counted(fair.len() as u64, "fair deal");
    match family.cycle_positions() {
        Some(cycle) => {
            let cycle = words::counted(cycle as u64, "position");
            writeln!(text, "The family of this cycle of {cycle} has {positions}, with {deals}.")?;
            if family.swaps_seats() {
                writeln!(text, "{}", crate::show::cycle::SWAPPED)?;
            }
        }
        None => writeln!(
            text,
            "The family of this ending has {positions}, with {deals}. The longest come first."
        )?,
    }
    for FairDeal { deal, length, second_leads, .. } in fair.iter().take(most) {
        let outcome = length.map_or("endless".to_owned(), |length| length.to_string());
        writeln!(
            text,
            "{deal}  {outcome}{}",
            if *second_leads { "  (second player leads)" } else { "" }
        )?;
    }
    if fair.len() > most {
        writeln!(text, "and {} more, which --all lists", words::exact((fair.len() - most) as u64))?;
    }
    Ok(())
}
