//! `bmn hunt`: the search for long games.

use bmn_core::{
    Deck, HuntOptions, Measure, Strategy,
    unstable::{MAX_KEEP, Request},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::search::Job;
use crate::{
    export::ExportArgs,
    run_args::{KernelArg, RunArgs},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A of up to 120 cards [default: standard]
    #[arg(long)]
    deck: Option<Deck>,
    /// Stop when the whole run has played this many games, such as 1e9
    #[arg(long, value_name = "N", value_parser = values::positive)]
    games: Option<u64>,
    /// Stop at a game of at least this many tricks
    #[arg(long, value_name = "N", value_parser = values::positive)]
    until_tricks: Option<u64>,
    /// Also save and announce as a record any game of more than this many tricks
    #[arg(long, value_name = "N", value_parser = values::positive)]
    record: Option<u64>,
    /// Extend games of at least this many tricks backwards [default: set by the deck]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threshold: Option<u64>,
    #[command(flatten)]
    strategy: StrategyArg,
    /// With --strategy forks, how far the threshold rises as the hunt goes on [default: set by the deck]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    max_threshold: Option<u64>,
    /// Which list of best games to show [default: tricks]
    #[arg(long, value_parser = measure())]
    by: Option<Measure>,
    /// How many of the best games to keep [default: 10]
    #[arg(long, value_name = "N", value_parser = values::count_up_to::<MAX_KEEP>)]
    keep: Option<usize>,
    /// The seed of the deals [default: a random one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    #[command(flatten)]
    kernel: KernelArg,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    export: ExportArgs,
}

/// The `--strategy` option.
#[derive(clap::Args)]
pub struct StrategyArg {
    /// Which games to play; auto takes forks where a GPU is measured to find more by them, unless both --seed and --games are given
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = ["auto", "deals", "forks"])]
    strategy: String,
}

impl StrategyArg {
    pub fn given(&self) -> Option<Strategy> {
        self.strategy.parse().ok()
    }
}

/// The parser of `--by`.
pub fn measure() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(["tricks", "cards"])
        .map(|name| if name == "cards" { Measure::Cards } else { Measure::Tricks })
}

impl Args {
    pub fn job(self) -> Job {
        let options = HuntOptions::new()
            .deck(self.deck)
            .seed(self.seed)
            .threshold(self.threshold)
            .strategy(self.strategy.given())
            .max_threshold(self.max_threshold)
            .keep(self.keep)
            .by(self.by)
            .games(self.games)
            .until_tricks(self.until_tricks)
            .record(self.record);
        Job {
            request: Request::Hunt(options),
            run: self.run,
            kernel: Some(self.kernel),
            export: self.export,
        }
    }
}
