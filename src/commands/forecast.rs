//! `bmn forecast`: what some hardware will buy.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Context;
use bmn_rules::Deck;
use bmn_search::{Forecast, Hunt, Run};
use serde::Serialize;

use crate::{
    exit::Status,
    human,
    long::{KernelArg, MAX_THREADS, RunArgs},
    output::Output,
    values,
};

/// A minute, an hour, a day, 30 days and a year.
const USUAL_TIMES: [f64; 5] = [60.0, 3600.0, 86_400.0, 2_592_000.0, human::YEAR];

#[derive(clap::Args)]
pub struct Args {
    /// standard, camicia, or counts plain,J,Q,K,A of up to 60 cards
    #[arg(long, default_value = "standard")]
    deck: Deck,
    /// How long the hunt would run [default: a range of times]
    #[arg(long, value_name = "T", value_parser = values::time, conflicts_with = "games")]
    time: Option<Duration>,
    /// How many games the hunt would play
    #[arg(long, value_name = "N", value_parser = values::positive)]
    games: Option<u64>,
    /// A length to reach [default: one more than each published game]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    tricks: Vec<u64>,
    /// The games a second of the hardware [default: as measured here]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    rate: Option<u64>,
    /// The hunt's threshold for extension [default: set by the deck]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threshold: Option<u64>,
    /// How long to hunt first, to measure the rate, the tail and the gain of extension
    #[arg(long, value_name = "T", default_value = "5s", value_parser = values::time)]
    trial: Duration,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::count_up_to::<MAX_THREADS>)]
    threads: Option<usize>,
    #[command(flatten)]
    kernel: KernelArg,
}

#[derive(Serialize)]
struct Summary {
    deck: Deck,
    threshold: u64,
    games_per_second: f64,
    tail_tricks: f64,
    gain_per_trick: f64,
    /// The median of the deck's longest game.
    longest_tricks: u64,
    budgets: Vec<Budget>,
    targets: Vec<Target>,
}

/// The best game after some time: the median, and the range that holds four hunts in five.
#[derive(Serialize)]
struct Budget {
    seconds: f64,
    games: f64,
    expected_tricks: u64,
    low_tricks: u64,
    high_tricks: u64,
}

/// What gives even odds of a length, and the odds within the last budget.
#[derive(Serialize)]
struct Target {
    tricks: u64,
    games: Option<f64>,
    seconds: Option<f64>,
    odds: f64,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let trial = RunArgs { time: Some(args.trial), threads: args.threads, ..RunArgs::default() };
    let backend = args.kernel.backend()?;
    let invocation = trial.begin()?;
    let run = invocation.open(|_| {
        let hunt = Hunt::new(args.deck, 0)?;
        Ok(Hunt { threshold: args.threshold.unwrap_or(hunt.threshold), ..hunt })
    })?;
    let ended = invocation.drive(run, &backend, "game", |_: &Run<Hunt>| String::new());
    let (results, status) = (ended.results, ended.status?);
    let forecast = Forecast::thorough(&results)?
        .context("this deck's games vary too little in length for a forecast")?;
    let rate =
        args.rate.map_or(results.effort.items as f64 / results.effort.seconds, |rate| rate as f64);

    let asked =
        args.time.map(|time| time.as_secs_f64()).or(args.games.map(|games| games as f64 / rate));
    let budget = |seconds: f64| {
        let games = (seconds * rate).round();
        let [low_tricks, expected_tricks, high_tricks] =
            [0.9, 0.5, 0.1].map(|odds| forecast.best(games, odds));
        Budget { seconds, games, expected_tricks, low_tricks, high_tricks }
    };
    let budgets: Vec<_> = asked
        .map_or(USUAL_TIMES.to_vec(), |seconds| vec![seconds])
        .into_iter()
        .map(budget)
        .collect();
    let target = |tricks| {
        let games = forecast.games_for(0.5, tricks).map(f64::round);
        let odds = forecast.odds(budgets[budgets.len() - 1].games, tricks);
        Target { tricks, games, seconds: games.map(|games| games / rate), odds }
    };
    let past_records =
        || bmn_records::finished(args.deck).iter().map(|(tricks, _)| tricks + 1).collect();
    let lengths: Vec<u64> = if args.tricks.is_empty() { past_records() } else { args.tricks };
    let summary = Summary {
        deck: args.deck,
        threshold: results.search.threshold,
        games_per_second: rate.round(),
        tail_tricks: forecast.tail.tricks,
        gain_per_trick: forecast.gain_per_trick,
        longest_tricks: forecast.best(f64::INFINITY, 0.5),
        targets: lengths.into_iter().map(target).collect(),
        budgets,
    };
    out.result(&summary, |text| summary.write(text))?;
    Ok(status)
}

impl Summary {
    fn write(&self, text: &mut dyn Write) -> io::Result<()> {
        let Summary { deck, threshold, tail_tricks, gain_per_trick, longest_tricks, .. } = self;
        writeln!(
            text,
            "A hunt of the deck {deck} at {} games a second.",
            human::rough(self.games_per_second)
        )?;
        writeln!(
            text,
            "Games get e times rarer every {tail_tricks:.2} tricks. Extension multiplies the finds"
        )?;
        writeln!(text, "by 1 + {gain_per_trick:.4} for each trick past {threshold}.\n")?;
        writeln!(text, "{:20}{:16}Best in tricks (four hunts in five)", "Time", "Games")?;
        let mut last_time = String::new();
        for Budget { seconds, games, expected_tricks, low_tricks, high_tricks } in &self.budgets {
            last_time = human::time(*seconds);
            writeln!(
                text,
                "{last_time:20}{:16}{expected_tricks} ({low_tricks} to {high_tricks})",
                human::rough(*games)
            )?;
        }
        if !self.targets.is_empty() {
            writeln!(
                text,
                "\n{:8}{:22}{:24}Odds in {last_time}",
                "Tricks", "Games for even odds", "Time"
            )?;
        }
        for Target { tricks, games, seconds, odds } in &self.targets {
            let (games, time) = (games.map(human::rough), seconds.map(human::time));
            let (games, time) =
                (games.unwrap_or("may not exist".to_owned()), time.unwrap_or_default());
            writeln!(text, "{tricks:<8}{games:22}{time:24}{}", human::odds(*odds))?;
        }
        writeln!(
            text,
            "\nIf the tail holds, the deck's longest finite game has about {longest_tricks} tricks."
        )
    }
}
