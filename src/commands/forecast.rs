//! `bmn forecast`: what some hardware will buy.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use bmn_core::unstable::words;
use bmn_core::{
    Budget, Deck, Forecast, ForecastOptions, MAX_THREADS, ReportOptions, Source, Strategy, Target,
    Work,
};

use super::{hunt::StrategyArg, search::status};
use crate::{
    console::Console,
    exit::Status,
    output::Output,
    run_args::{KernelArg, RunArgs},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// Forecast more of these hunts, at their own rate: a run's directory, a pack, or a folder of those
    #[arg(value_name = "PATH", conflicts_with_all = ["deck", "threshold", "strategy", "trial", "threads", "kernel", "devices"])]
    paths: Vec<PathBuf>,
    /// standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A of up to 120 cards [default: standard]
    #[arg(long)]
    deck: Option<Deck>,
    /// How long the hunt would run [default: a range of times]
    #[arg(long, value_name = "T", value_parser = values::time, conflicts_with = "games")]
    time: Option<Duration>,
    /// How many games the hunt would play
    #[arg(long, value_name = "N", value_parser = values::positive)]
    games: Option<u64>,
    /// A length to reach [default: one more than each published game, up to the deck's longest]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    tricks: Vec<u64>,
    /// The games a second of the hardware [default: as measured here]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    rate: Option<u64>,
    /// The hunt's threshold for extension [default: set by the deck]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threshold: Option<u64>,
    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    trial_args: TrialArgs,
}

#[derive(clap::Args)]
struct TrialArgs {
    /// How long to hunt first, to measure the rate, the tail and the gain of extension
    #[arg(long, value_name = "T", default_value = "5s", value_parser = values::time)]
    trial: Duration,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::count_up_to::<MAX_THREADS>)]
    threads: Option<usize>,
    #[command(flatten)]
    kernel: KernelArg,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    let options = ForecastOptions::new()
        .deck(args.deck)
        .time(args.time)
        .games(args.games)
        .tricks(Some(args.tricks).filter(|tricks| !tricks.is_empty()))
        .rate(args.rate)
        .threshold(args.threshold)
        .strategy(args.strategy.given());
    let (forecast, status) = if args.paths.is_empty() {
        from_trial(&args.trial_args, &options)?
    } else {
        from_saved(args.paths, &options)?
    };
    out.result(&forecast, |text| write(&forecast, text))?;
    Ok(status)
}

fn from_trial(args: &TrialArgs, options: &ForecastOptions) -> anyhow::Result<(Forecast, Status)> {
    let trial = RunArgs {
        time: Some(args.trial),
        threads: args.threads,
        no_save: true,
        ..RunArgs::default()
    };
    let work = trial.work(Some(&args.kernel), Console::of_trial(&trial))?;
    let (forecast, stopped) = work.trial(options)?;
    Ok((forecast, status(stopped)?))
}

fn from_saved(
    paths: Vec<PathBuf>,
    options: &ForecastOptions,
) -> anyhow::Result<(Forecast, Status)> {
    let sources: Vec<_> = paths.into_iter().map(Source::Path).collect();
    let report = Work::new().report(&sources, &ReportOptions::new())?;
    super::report::explain(report.coverage());
    let status = if report.coverage().rejected.is_empty() { Status::Done } else { Status::Failed };
    Ok((report.forecast(options)?, status))
}

fn write(forecast: &Forecast, text: &mut dyn Write) -> io::Result<()> {
    let Forecast { deck, threshold, tail_tricks, gain_per_trick, longest_tricks, .. } = forecast;
    writeln!(
        text,
        "A hunt of the deck {deck} at {} games a second.",
        words::rough(forecast.games_per_second)
    )?;
    if let hunts @ 2.. = forecast.hunts_at_once {
        let each = words::rough(forecast.games_per_second / hunts as f64);
        writeln!(
            text,
            "That needs all {hunts} hunts going at once: each plays {each} on average."
        )?;
    }
    if forecast.strategy == Strategy::Forks {
        writeln!(text, "It plays forks, each worth {:.1} dealt games.", forecast.worth_per_game)?;
    }
    writeln!(
        text,
        "Games get e times rarer every {tail_tricks:.2} tricks. Extension multiplies the finds"
    )?;
    writeln!(text, "by 1 + {gain_per_trick:.4} for each trick past {threshold}.\n")?;
    writeln!(text, "{:20}{:16}Best in tricks (four hunts in five)", "Time", "Games")?;
    let mut last_time = String::new();
    for Budget { seconds, games, expected_tricks, low_tricks, high_tricks, .. } in &forecast.budgets
    {
        last_time = words::time(*seconds);
        writeln!(
            text,
            "{last_time:20}{:16}{expected_tricks} ({low_tricks} to {high_tricks})",
            words::rough(*games)
        )?;
    }
    if !forecast.targets.is_empty() {
        writeln!(
            text,
            "\n{:8}{:22}{:24}Odds in {last_time}",
            "Tricks", "Games for even odds", "Time"
        )?;
    }
    for Target { tricks, games, seconds, odds, .. } in &forecast.targets {
        let (games, time) = (games.map(words::rough), seconds.map(words::time));
        let never = if forecast.longest_is_proved { "does not exist" } else { "may not exist" };
        let (games, time) = (games.unwrap_or(never.to_owned()), time.unwrap_or_default());
        writeln!(text, "{tricks:<8}{games:22}{time:24}{}", words::odds(*odds))?;
    }
    if forecast.longest_is_proved {
        return writeln!(
            text,
            "\nEvery deal has been played, and the longest finite game has {longest_tricks} tricks."
        );
    }
    writeln!(
        text,
        "\nIf the tail holds, the deck's longest finite game has about {longest_tricks} tricks."
    )
}
