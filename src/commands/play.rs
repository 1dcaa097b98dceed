//! `bmn play`: the plain simulator.

mod pictures;
mod show;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use bmn_core::{
    DEFAULT_MAX_TRICKS, Deal, Dealing, Deck, Entry, HouseRules, Pickup, Replay, Rules, Work,
    unstable::{deck_warning, file_name, fresh_seed},
};

pub use self::show::Summary;
use crate::{
    deal_args::{ReadingArgs, note_matched},
    exit::{Status, bad_input},
    house_args::HouseArgs,
    output::{Output, note},
    table::CsvArgs,
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// A deal such as J--/-J-, or its two hands. It may start with a hyphen, and have up to ten hands
    #[arg(value_name = "DEAL", required_unless_present_any = ["file", "random"])]
    deals: Vec<String>,
    /// Play every deal in a log, a CSV file or JSON lines; - is stdin
    #[arg(long, short, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// Shuffle a deck, and play that deal
    #[arg(long, conflicts_with_all = ["deals", "file"])]
    random: bool,
    /// With --random: standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A [default: standard]
    #[arg(long, requires = "random", conflicts_with_all = ["deals", "file"])]
    deck: Option<Deck>,
    /// With --random, how many cards player 1 gets. The others share the rest
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["deals", "file"])]
    split: Option<usize>,
    /// The seed of --random and of shuffled piles [default: a random one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    /// When a player loses: standard, contest or last-card
    #[arg(long, default_value_t)]
    rules: Rules,
    #[command(flatten)]
    house: HouseArgs,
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

pub fn run(mut args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let HouseArgs { players, pickup } = args.house;
    args.reading.notation = args.reading.notation.players(players);
    let house = HouseRules::from(args.rules).pickup(pickup.unwrap_or_default());
    if args.seed.is_some() && !args.random && house.pickup != Pickup::Shuffled {
        return Err(bad_input("--seed is for --random, or for --pickup shuffled"));
    }
    let house = house.seed(args.seed.unwrap_or_else(fresh_seed));
    args.pictures.check(&args.file)?;
    args.table.check(out)?;
    let (show, status) = (show::Show::new(args.table, args.trace), Status::Done);
    let mut player = Player { args: &args, house, show, out, status, to_draw: Vec::new() };
    if args.random {
        let deck = args.deck.unwrap_or(Deck::STANDARD);
        let dealing = Dealing::new(deck, players.unwrap_or(2), args.split).map_err(bad_input)?;
        player.show(Replay::random(&dealing, house, args.max_tricks), String::new)?;
    }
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
        && args.deals.first().is_some_and(|first| Path::new(first).is_file())
    {
        note("to play the deals in a file, put --file before its name");
    }
    for path in &args.file {
        player.play_file(path)?;
    }
    if player.status == Status::Done {
        player.out.flush()?;
        args.pictures.save(&player.to_draw)?;
    }
    Ok(player.status)
}

/// Plays what it can, and remembers whether anything was refused.
struct Player<'a> {
    args: &'a Args,
    house: HouseRules,
    show: show::Show,
    out: &'a mut Output,
    status: Status,
    /// The first two games, which is enough to tell whether there is just one.
    to_draw: Vec<Replay>,
}

impl Player<'_> {
    fn play_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let (name, is_stdin) = (file_name(path), path == "-");
        // Somebody who types deals, or follows a growing log, is waiting for each answer.
        let watched = is_stdin && io::stdout().is_terminal();
        let reading = self.args.reading.reading().eager(watched && io::stdin().is_terminal());
        let mut entries = match reading.side_by_side(!watched).file(path) {
            Ok(entries) => entries,
            Err(error) => return self.refuse(&error.to_string()),
        };
        let (house, max_tricks, is_wanted) =
            (self.house, self.args.max_tricks, AtomicBool::new(true));
        let play = |entry: Result<Entry, bmn_core::Error>| {
            entry.map(|Entry { line, deal, .. }| {
                let warning = deck_warning(&deal);
                (
                    line,
                    warning,
                    is_wanted.load(Relaxed).then(|| Replay::under(deal, house, max_tricks)),
                )
            })
        };
        let (mut empty, mut printed) = (true, Ok(()));
        let mut take = |played: Result<_, bmn_core::Error>| {
            empty = false;
            printed = match played {
                Ok((line, warning, replay)) => {
                    self.tell(warning, replay, || format!("{name}, line {line}: "))
                }
                Err(error) => self.refuse(&error.to_string()),
            }
            .and_then(|()| if watched { self.out.flush() } else { Ok(()) });
            is_wanted.store(!self.out.is_closed() || self.to_draw.len() < 2, Relaxed);
            // A file is read to its end for the sake of the status, but stdin may have no end.
            printed.is_ok() && !(is_stdin && self.out.is_closed())
        };
        if watched {
            entries.by_ref().map(play).all(take);
        } else {
            Work::new().in_order(&mut entries, play, &mut take)?;
        }
        printed?;
        self.out.flush()?;
        note_matched(&name, entries.matched());
        if empty { self.refuse(&format!("{name}: there are no deals in it")) } else { Ok(()) }
    }

    fn play(&mut self, deal: Deal, place: impl Fn() -> String) -> anyhow::Result<()> {
        let warning = deck_warning(&deal);
        self.tell(warning, Some(Replay::under(deal, self.house, self.args.max_tricks)), place)
    }

    /// Gives any warning about a deal, and then its game, if that was played.
    fn tell(
        &mut self,
        warning: Option<String>,
        replay: Option<Result<Replay, bmn_core::Error>>,
        place: impl Fn() -> String,
    ) -> anyhow::Result<()> {
        if let Some(warning) = warning {
            self.out.flush()?;
            note(format_args!("warning: {}{warning}", place()));
        }
        replay.map_or(Ok(()), |replay| self.show(replay, place))
    }

    fn show(
        &mut self,
        replay: Result<Replay, bmn_core::Error>,
        place: impl Fn() -> String,
    ) -> anyhow::Result<()> {
        let replay = replay.map_err(|error| error.to_string());
        match replay
            .and_then(|it| self.args.pictures.admit(&it).and(self.show.admit(&it)).and(Ok(it)))
        {
            Ok(replay) => {
                self.show.game(self.out, &replay)?;
                self.to_draw.extend((self.to_draw.len() < 2).then_some(replay));
                Ok(())
            }
            Err(cause) => self.refuse(&format!("{}{cause}", place())),
        }
    }

    fn refuse(&mut self, error: &str) -> anyhow::Result<()> {
        // On a terminal, the message then stands among the results in the order of the input.
        self.out.flush()?;
        note(format_args!("error: {error}"));
        self.status = Status::BadInput;
        Ok(())
    }
}
