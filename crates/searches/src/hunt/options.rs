//! What a caller asks of a hunt, and the strategy that suits the hardware.

use std::time::Duration;

use bmn_engine::{MAX_PACKED_CARDS, fair_deals};
use bmn_rules::{Deck, Measure};
use bmn_runner::{Backend, Choose, Error, Gpus, Search, Setting, timing};

use super::{
    forecast::{ForecastOptions, fork_worth},
    plan::HuntPlan,
    strategy::Strategy,
};
use crate::options::{checked, fresh_seed};

/// How long `auto` times each strategy for.
const TRIAL: Duration = Duration::from_millis(400);
/// Forks must be worth this many times more, to make up for their higher threshold, and for meeting
/// the long families less evenly.
const MARGIN: f64 = 1.3;
/// A GPU soon deals every long family of a deck with fewer deals than this, and deals do so most evenly.
const FEWEST_DEALS: f64 = 1e12;

crate::options! {
    /// The options of a hunt for long games. With no limit, it goes on until it is stopped.
    HuntOptions {
        /// What is dealt: an even number of cards, at most 120. The default is the standard deck.
        deck: Deck,
        /// With a game's number, this decides its deal. The default is random.
        seed: u64,
        /// How many games the whole run plays.
        games: u64,
        /// Stops at a game of at least this many tricks.
        until_tricks: u64,
        /// Also treats any game of more than this many tricks as a record.
        record: u64,
        /// Games of at least this many tricks are extended backwards. The deck sets the default.
        threshold: u64,
        /// Which games to play. The default is forks where GPUs are measured to find more by them,
        /// unless both a seed and a number of games are given, and otherwise deals.
        strategy: Strategy,
        /// How far the threshold of forks rises as the hunt goes on. The deck sets the default.
        max_threshold: u64,
        /// How many of the best games to keep, up to 1,000. The default is 10.
        keep: usize,
        /// Which list of best games to give. The default is by tricks.
        by: Measure,
    }
}

impl Choose for HuntOptions {
    type Search = HuntPlan;

    fn choose(&self, stored: Option<&HuntPlan>, setting: Setting) -> Result<HuntPlan, Error> {
        let base = match stored {
            Some(stored) => stored.clone(),
            None => HuntPlan::new(self.deck.unwrap_or(Deck::STANDARD), fresh_seed())?,
        };
        let mut hunt = HuntPlan {
            deck: self.deck.unwrap_or(base.deck),
            seed: self.seed.unwrap_or(base.seed),
            threshold: self.threshold.unwrap_or(base.threshold),
            keep: self.keep.unwrap_or(base.keep),
            by: self.by.unwrap_or(base.by),
            games: self.games.or(base.games),
            until_tricks: self.until_tricks.or(base.until_tricks),
            record: self.record.or(base.record),
            ..base
        };
        if hunt.is_large() && setting.gpus.are_asked_for() {
            return Err(Error::BadInput(format!(
                "a GPU takes at most {MAX_PACKED_CARDS} cards, so hunt the deck {} on the CPU, and ask for no GPU",
                hunt.deck
            )));
        }
        // A published command must keep its answer on any machine.
        let is_settled = stored.is_some() || (self.seed.is_some() && self.games.is_some());
        let strategy = match self.strategy {
            Some(strategy) => strategy,
            None if is_settled || self.max_threshold.is_some() => base.strategy,
            None => best_strategy(&hunt, setting.gpus)?,
        };
        if strategy != base.strategy {
            hunt = match strategy {
                Strategy::Forks => hunt.of_forks()?,
                Strategy::Deals => HuntPlan { strategy, max_threshold: None, ..hunt },
            };
        }
        checked(HuntPlan { max_threshold: self.max_threshold.or(hunt.max_threshold), ..hunt })
    }
}

/// The strategy by which a hunt like this one of deals is worth the most a second.
fn best_strategy(deals: &HuntPlan, gpus: Gpus) -> Result<Strategy, Error> {
    let backend = match gpus {
        Gpus::Here(backend, threads) if backend.devices().next().is_some() => {
            Some((backend, threads))
        }
        Gpus::Elsewhere => None,
        // The vector kernels cannot play forks, and are many times faster without.
        _ => return Ok(Strategy::Deals),
    };
    let has_many = fair_deals(deals.deck) >= FEWEST_DEALS;
    let forks = deals.clone().of_forks()?;
    let mut gain = if has_many && forks.check().is_ok() { fork_worth(deals.deck)? } else { 0.0 };
    if let Some((backend, threads)) = backend.filter(|_| gain >= MARGIN) {
        let rate = |hunt| steady_rate(hunt, backend, threads, TRIAL);
        gain *= rate(&forks)? / rate(deals)?;
    }
    Ok(if gain >= MARGIN { Strategy::Forks } else { Strategy::Deals })
}

/// The games a second of a hunt that is well under way, with dealing and extension included.
pub fn steady_rate(
    hunt: &HuntPlan,
    backend: &Backend,
    threads: usize,
    time: Duration,
) -> Result<f64, Error> {
    let risen = HuntPlan::STEADY_UNIT + HuntPlan::LAST_RISE / hunt.units().largest() as u64;
    timing::search_rate(hunt, risen, backend, threads, time)
}

/// A forecast's trial.
impl Choose for ForecastOptions {
    type Search = HuntPlan;

    fn choose(&self, _: Option<&HuntPlan>, setting: Setting) -> Result<HuntPlan, Error> {
        // The fixed sample has the games of seed 0.
        let options = HuntOptions::new().deck(self.deck).seed(1).threshold(self.threshold);
        options.strategy(self.strategy).choose(None, setting)
    }
}
