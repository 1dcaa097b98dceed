//! `bmn census`: every fair deal of a deck.

use bmn_core::{CensusOptions, Deck, Rules, unstable::Request};

use super::search::Job;
use crate::{
    export::ExportArgs,
    run_args::{KernelArg, RunArgs},
};

#[derive(clap::Args)]
pub struct Args {
    /// Counts plain,J,Q,K,A of up to 60 cards, such as 14,2,2,2,0; or a name, such as camicia
    #[arg(long)]
    deck: Option<Deck>,
    /// The ending: standard, contest or last-card [default: standard]
    #[arg(long)]
    rules: Option<Rules>,
    /// Also find the cycles that no fair deal reaches; the deck may then be odd
    #[arg(long)]
    all_cycles: bool,
    #[command(flatten)]
    kernel: KernelArg,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    export: ExportArgs,
}

impl Args {
    pub fn job(self) -> Job {
        let all_cycles = self.all_cycles.then_some(true);
        let options = CensusOptions::new().deck(self.deck).rules(self.rules).all_cycles(all_cycles);
        Job {
            request: Request::Census(options),
            run: self.run,
            kernel: Some(self.kernel),
            export: self.export,
        }
    }
}
