//! `bmn atlas`: exact results for every small deck.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use bmn_core::unstable::words;
use bmn_core::{
    Deck, Game, MAX_THREADS, Settled,
    unstable::{Picture, atlas_svg},
};

use crate::{
    exit::Status,
    output::Output,
    run_args::{KernelArg, with_warnings},
    save,
    table::{self, CsvArgs},
    values,
};

const CSV_HEADER: &str = "deck,deals,endless_deals,cycles,first_player_wins,most_cards,deal,cards,tricks,all_cycles,cycle_positions";

#[derive(clap::Args)]
pub struct Args {
    /// Only this deck, as counts plain,J,Q,K,A; it may be given more than once
    #[arg(long)]
    deck: Vec<Deck>,
    /// Only the decks that have an endless deal
    #[arg(long)]
    endless: bool,
    /// Play the decks with up to this many deals afresh, and any --deck, instead of looking them up
    #[arg(long, value_name = "DEALS", value_parser = values::count)]
    compute: Option<u64>,
    /// How many threads compute [default: one per core]
    #[arg(long, value_name = "N", requires = "compute", value_parser = values::count_up_to::<MAX_THREADS>)]
    threads: Option<usize>,
    #[command(flatten)]
    kernel: KernelArg,
    #[command(flatten)]
    table: CsvArgs,
    /// Draw which decks loop in this file
    #[arg(long, value_name = "FILE", value_parser = save::picture(Picture::Svg))]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    args.table.check(out)?;
    let rows = with_warnings(args.kernel.work(), |work| {
        work.threads(args.threads).atlas(&args.deck, args.compute)
    })?;
    args.table.start(out, CSV_HEADER)?;
    if !args.table.csv && !out.is_json() {
        writeln!(
            out.text(),
            "{:12}{:>14}{:>9}{:>7}{:>11}  Longest game",
            "Deck",
            "Deals",
            "Endless",
            "Cycles",
            "Any split"
        )?;
    }
    let mut drawn = Vec::new();
    for row in rows {
        let row = row?;
        if row.endless > 0 || !args.endless {
            out.result(&row, |text| {
                if args.table.csv {
                    write_csv(args.table, text, &row)
                } else {
                    write_text(text, &row)
                }
            })?;
            out.flush()?;
        }
        drawn.push(row);
        if out.is_closed() && args.svg.is_none() {
            break;
        }
    }
    save::text(args.svg.as_deref(), || atlas_svg(&drawn))?;
    Ok(Status::Done)
}

fn write_text(text: &mut dyn Write, row: &Settled) -> io::Result<()> {
    let [deals, endless, cycles] = [row.deals, row.endless, row.cycles].map(words::exact);
    let Game { deal, length } = &row.longest_by_tricks;
    let all = row.all_cycles.map(words::exact).unwrap_or_default();
    writeln!(text, "{:12}{deals:>14}{endless:>9}{cycles:>7}{all:>11}  {deal}  {length}", row.deck)
}

fn write_csv(table: CsvArgs, to: &mut dyn Write, row: &Settled) -> io::Result<()> {
    let Settled { deck, deals, endless, cycles, first_player_wins, most_cards, .. } = row;
    let Game { deal, length } = &row.longest_by_tricks;
    let counts = [deals, endless, cycles, first_player_wins, most_cards].map(table::plain);
    let game = [table::text(deal)].into_iter().chain(table::length(Some(*length)));
    let all = [row.all_cycles, row.cycle_positions].map(|it| it.map_or(table::EMPTY, table::plain));
    table.row(to, [table::plain(deck)].into_iter().chain(counts).chain(game).chain(all))
}
