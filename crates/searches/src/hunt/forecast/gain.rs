//! How many more long games a hunt finds by extension, and by forks, than dealing alone would.

use bmn_engine::Cpu;
use bmn_rules::Deck;
use bmn_runner::{Error, Search};

use crate::{
    Estimate, Tail,
    hunt::{
        finds::LongGames,
        memo::Memo,
        pilot::{self, Pilot},
        plan::HuntPlan,
        worker::HuntWorker,
    },
};

/// The gain of extension grows evenly with length, so it is measured where it is least noisy: at the
/// length that one find in this many reaches.
const GAIN_AT_ONE_IN: u64 = 6;
/// A fixed trial extends this many games, for a hunt that has fewer of its own.
const TRIAL_FINDS: u64 = 4096;
/// That of forks goes on growing, so it is measured further out as they come: at the length that so
/// many finds reach, and then that one in so many does.
const FORK_FINDS: u64 = 400;
const FORKS_AT_ONE_IN: u64 = 256;
/// Fewer than this say nothing.
const FEWEST_FORK_FINDS: u64 = 16;

/// Extension's gain in a hunt of deals.
pub(super) struct Gain {
    pub per_trick: f64,
    /// The finds that it was measured by.
    finds: u64,
}

impl Gain {
    /// From a hunt's `own` threshold and long games, if those are enough.
    pub fn of(deck: Deck, own: Option<(u64, &LongGames)>, tail: &Tail) -> Result<Gain, Error> {
        if let Some((threshold, long)) = own.filter(|(_, it)| it.extended.total() >= TRIAL_FINDS) {
            return Ok(Gain::past(threshold, long, tail));
        }
        static TRIALS: Memo<LongGames> = Memo::new();
        let threshold = Pilot::of(deck)?.tricks.reached_by_at_most(TRIAL_FINDS);
        let long = TRIALS.of(deck, || {
            let trial = HuntPlan { threshold, ..HuntPlan::new(deck, 0)? };
            let first = trial.units().items(HuntPlan::STEADY_UNIT).start;
            let (games, kernel) = (first..first + u128::from(pilot::GAMES), Box::new(Cpu::best()));
            match trial.is_large() {
                true => HuntWorker::<u128>::new(&trial, kernel)?.long_games(games),
                false => HuntWorker::<u64>::new(&trial, kernel)?.long_games(games),
            }
        })?;
        Ok(Gain::past(threshold, &long, tail))
    }

    fn past(threshold: u64, LongGames { dealt, extended, .. }: &LongGames, tail: &Tail) -> Gain {
        let wanted = extended.total() / GAIN_AT_ONE_IN;
        let length = extended.reached_by_at_most(wanted).max(threshold + 1);
        let unextended = dealt.total() as f64 * tail.share_at(length) / tail.share_at(threshold);
        let finds = extended.at_least(length);
        let per_trick = (finds as f64 / unextended - 1.0) / (length - threshold) as f64;
        Gain { per_trick: per_trick.max(0.0), finds }
    }

    /// The deals that would give as many finds as one of these forks, at the same threshold.
    pub fn fork_worth(&self, threshold: u64, forks: &LongGames, tail: &Tail) -> Option<Estimate> {
        let all = forks.extended.total();
        let wanted = (all / GAIN_AT_ONE_IN).min(FORK_FINDS).max(all / FORKS_AT_ONE_IN);
        let length = forks
            .extended
            .below_top(wanted)
            .filter(|_| wanted >= FEWEST_FORK_FINDS)?
            .max(threshold);
        let finds = forks.extended.at_least(length) as f64;
        let of_a_deal =
            tail.share_at(length) * (1.0 + self.per_trick * (length - threshold) as f64);
        let value = finds / (forks.games as f64 * of_a_deal);
        let of_tail = length.abs_diff(tail.cutoff) as f64 * tail.error / tail.tricks.powi(2);
        let variance = 1.0 / finds + 1.0 / self.finds.max(1) as f64 + of_tail.powi(2);
        value.is_normal().then(|| Estimate { value, error: Some(value * variance.sqrt()) })
    }
}
