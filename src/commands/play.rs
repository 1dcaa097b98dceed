//! `bmn play`: the plain simulator.

mod pictures;
mod show;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use bmn_core::{
    DEFAULT_MAX_TRICKS, Deal, Played, Replay, Rules,
    unstable::{deck_warning, file_name},
};

pub use self::show::Summary;
use crate::{
    deal_args::{ReadingArgs, note_matched},
    exit::Status,
    output::{Output, note},
    table::CsvArgs,
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// A deal such as J--/-J-, or its two hands. It may start with a hyphen
    #[arg(value_name = "DEAL", required_unless_present = "file")]
    deals: Vec<String>,
    /// Play every deal in a log, a CSV file or JSON lines; - is stdin
    #[arg(long, short, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// When a player loses: standard, contest or last-card
    #[arg(long, default_value_t)]
    rules: Rules,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Call a game undecided if it neither ends nor repeats within this many tricks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_TRICKS, value_parser = values::count)]
    max_tricks: u64,
    /// Show each game trick by trick
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    table: CsvArgs,
    #[command(flatten)]
    pictures: pictures::Args,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    args.pictures.check(&args.file)?;
    args.table.start(out, &show::csv_header(args.trace))?;
    let mut player = Player { args: &args, out, status: Status::Done, to_draw: Vec::new() };
    let deals = args.reading.notation.deals(&args.deals);
    let several = deals.len() > 1;
    for (deal, number) in deals.into_iter().zip(1..) {
        match deal {
            Ok(deal) => player
                .play(deal, || if several { format!("deal {number}: ") } else { String::new() })?,
            Err(error) => player.refuse(&error)?,
        }
    }
    if args.file.is_empty()
        && player.status == Status::BadInput
        && Path::new(&args.deals[0]).is_file()
    {
        note("to play the deals in a file, put --file before its name");
    }
    for path in &args.file {
        player.play_file(path)?;
    }
    if player.status == Status::Done {
        player.out.flush()?;
        args.pictures.save(&player.to_draw, args.rules)?;
    }
    Ok(player.status)
}

/// Plays what it can, and remembers whether anything was refused.
struct Player<'a> {
    args: &'a Args,
    out: &'a mut Output,
    status: Status,
    /// The first two games, which is enough to tell whether there is just one.
    to_draw: Vec<Played>,
}

impl Player<'_> {
    fn play_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let name = file_name(path);
        // Somebody who types deals, or follows a growing log, is waiting for each answer.
        let watched = path == "-" && io::stdout().is_terminal();
        let mut empty = true;
        let reading = self.args.reading.reading().eager(watched && io::stdin().is_terminal());
        let mut entries = match reading.file(path) {
            Ok(entries) => entries,
            Err(error) => return self.refuse(&error.to_string()),
        };
        for entry in &mut entries {
            empty = false;
            match entry {
                Ok(entry) => self.play(entry.deal, || format!("{name}, line {}: ", entry.line))?,
                Err(error) => self.refuse(&error.to_string())?,
            }
            if watched {
                self.out.flush()?;
            }
            // A file is read to its end for the sake of the status, but stdin may have no end.
            if path == "-" && self.out.is_closed() {
                break;
            }
        }
        self.out.flush()?;
        note_matched(&name, entries.matched());
        if empty { self.refuse(&format!("{name}: there are no deals in it")) } else { Ok(()) }
    }

    fn play(&mut self, deal: Deal, place: impl Fn() -> String) -> anyhow::Result<()> {
        let Args { rules, max_tricks, trace, table, .. } = *self.args;
        if let Some(warning) = deck_warning(&deal) {
            self.out.flush()?;
            note(format_args!("warning: {}{warning}", place()));
        }
        if self.out.is_closed() && self.to_draw.len() == 2 {
            return Ok(());
        }
        let replay = Replay::of(deal, rules, max_tricks);
        if self.to_draw.len() < 2 {
            self.to_draw.push(replay.played.clone());
        }
        if table.csv {
            return Ok(show::csv_rows(table, self.out.text(), &replay, trace)?);
        }
        show::result(self.out, &replay, trace)
    }

    fn refuse(&mut self, error: &str) -> anyhow::Result<()> {
        // On a terminal, the message then stands among the results in the order of the input.
        self.out.flush()?;
        note(format_args!("error: {error}"));
        self.status = Status::BadInput;
        Ok(())
    }
}
