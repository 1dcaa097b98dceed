//! The long games of one hunt or many, from which a forecast is fitted.

use std::collections::BTreeMap;

use bmn_rules::Deck;
use bmn_runner::Results;
use serde::{Deserialize, Serialize};

use crate::{
    Histogram,
    hunt::{finds::LongGames, plan::HuntPlan, strategy::Strategy},
};

/// How many of the games that were played with one strategy and threshold reached it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LongGameCounts {
    /// Which games were played.
    pub strategy: Strategy,
    /// The fewest tricks that are counted.
    pub threshold: u64,
    /// How many games were played, long or not.
    pub games: u64,
    /// How many had each number of tricks, a fork with its head start.
    pub tricks_histogram: Histogram,
    /// The same games after extension, but for forks that no fair deal leads to.
    pub extended_histogram: Histogram,
}

/// Some hunts of a deck, as far as a forecast is concerned.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub deck: Deck,
    /// All the games played, by strategy.
    games: BTreeMap<Strategy, u64>,
    /// Those that are in histograms, by strategy and threshold.
    long: BTreeMap<(Strategy, u64), LongGames>,
}

impl Evidence {
    pub fn new(deck: Deck) -> Evidence {
        Evidence { deck, games: BTreeMap::new(), long: BTreeMap::new() }
    }

    pub fn of(results: &Results<HuntPlan>) -> Evidence {
        let mut evidence = Evidence::new(results.search.deck);
        evidence.add(results, results.effort.items);
        evidence
    }

    /// What an answer lists.
    pub fn of_counts(deck: Deck, counts: &[LongGameCounts]) -> Evidence {
        let long = |it: &LongGameCounts| {
            let (dealt, extended) = (it.tricks_histogram.clone(), it.extended_histogram.clone());
            ((it.strategy, it.threshold), LongGames { games: it.games, dealt, extended })
        };
        Evidence { long: counts.iter().map(long).collect(), ..Evidence::new(deck) }
    }

    /// Adds a hunt's histograms, and so many `games` of its strategy.
    pub fn add(
        &mut self,
        Results { search: hunt, findings, effort }: &Results<HuntPlan>,
        games: u64,
    ) {
        let total = self.games.entry(hunt.strategy).or_default();
        *total = total.saturating_add(games);
        let (dealt, extended) = (findings.dealt.clone(), findings.extended.clone());
        let of_deals = LongGames { games: effort.tallied(), dealt, extended };
        let of_deals = (hunt.strategy == Strategy::Deals).then_some((&hunt.threshold, &of_deals));
        for (&threshold, long) in findings.forks.iter().chain(of_deals) {
            self.long.entry((hunt.strategy, threshold)).or_default().merge(long);
        }
    }

    pub fn games(&self) -> u64 {
        self.games.values().fold(0, |sum, &games| sum.saturating_add(games))
    }

    pub fn counts(&self) -> Vec<LongGameCounts> {
        let counts = |(&(strategy, threshold), long): (_, &LongGames)| LongGameCounts {
            strategy,
            threshold,
            games: long.games,
            tricks_histogram: long.dealt.clone(),
            extended_histogram: long.extended.clone(),
        };
        self.long.iter().map(counts).collect()
    }

    /// By how many tricks each long game passed its threshold, or `least` if that is higher. In a
    /// geometric tail, these are alike whatever they are counted from.
    pub fn excesses(&self, least: u64) -> Histogram {
        let mut excesses = Histogram::default();
        for (&(_, threshold), long) in &self.long {
            excesses.merge(&long.dealt.past(threshold.max(least)));
        }
        excesses
    }

    /// The part of the games that were played as forks.
    pub fn fork_share(&self) -> f64 {
        self.games
            .get(&Strategy::Forks)
            .map_or(0.0, |&forks| forks as f64 / self.games().max(1) as f64)
    }

    /// Of a strategy's thresholds, the one that the most games reached, with those games.
    pub fn richest(&self, strategy: Strategy) -> Option<(u64, &LongGames)> {
        let own = self.long.iter().filter(|((own, _), _)| *own == strategy);
        let (&(_, threshold), long) =
            own.max_by_key(|(_, long)| (long.dealt.total(), long.games))?;
        Some((threshold, long))
    }

    /// The mean threshold, where a fork weighs as much as `fork_worth` deals. Extension's gain grows
    /// evenly with each trick past a threshold, so that of all the games is the gain past this.
    pub fn mean_threshold(&self, fork_worth: f64) -> Option<u64> {
        // One that no game reached gains nothing, and must not cancel what the others do.
        let longest = self.long.values().filter_map(|long| long.extended.longest()).max();
        let (mut sum, mut weights) = (0.0, 0.0);
        for (&(strategy, threshold), long) in &self.long {
            let weight =
                long.games as f64 * if strategy == Strategy::Forks { fork_worth } else { 1.0 };
            sum += weight * threshold.min(longest.unwrap_or(u64::MAX)) as f64;
            weights += weight;
        }
        (weights > 0.0).then(|| (sum / weights).round() as u64)
    }
}
