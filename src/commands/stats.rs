//! `bmn stats`: estimates from a random sample of deals.

use bmn_core::{Deck, StatsOptions, unstable::Request};

use super::search::Job;
use crate::{
    export::ExportArgs,
    run_args::{KernelArg, RunArgs},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A of up to 10,000 cards [default: standard]
    #[arg(long)]
    deck: Option<Deck>,
    /// How many games the whole run plays [default without --time: 1e7, fewer for large decks]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    games: Option<u64>,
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

impl Args {
    pub fn job(self) -> Job {
        let options = StatsOptions::new().deck(self.deck).seed(self.seed).games(self.games);
        Job {
            request: Request::Stats(options),
            run: self.run,
            kernel: Some(self.kernel),
            export: self.export,
        }
    }
}
