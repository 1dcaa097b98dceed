//! The exponential tail of game lengths.

use crate::Histogram;

/// A geometric distribution fitted to the games at or above a cut-off.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    /// The fewest tricks of a game in the fit.
    pub cutoff: u64,
    /// The share of all games that reach the cut-off.
    pub share: f64,
    /// The tricks over which that share falls by a factor of e.
    pub tricks: f64,
    /// The standard error of `tricks`, if games are independent and the tail is geometric.
    pub error: f64,
}

impl Tail {
    /// Fits the longest fifth of the games, which in the standard deck is those from 54 tricks.
    pub fn of(tricks: &Histogram) -> Option<Tail> {
        Tail::of_top(tricks, 5)
    }

    pub(crate) fn of_top(tricks: &Histogram, one_in: u64) -> Option<Tail> {
        let games = tricks.total();
        Tail::above(tricks, tricks.reached_by_at_most(games / one_in), games)
    }

    /// Fits by maximum likelihood. Of `games` in all, `tricks` need hold only those from `cutoff`.
    pub(crate) fn above(tricks: &Histogram, cutoff: u64, games: u64) -> Option<Tail> {
        let count = tricks.at_least(cutoff) as f64;
        let mean_excess = tricks.excess_over(cutoff) / count;
        let tail = 1.0 / libm::log1p(1.0 / mean_excess);
        let error = tail * tail / (count * mean_excess * (mean_excess + 1.0)).sqrt();
        (mean_excess > 0.0).then_some(Tail {
            cutoff,
            share: count / games as f64,
            tricks: tail,
            error,
        })
    }

    /// The share of games with at least this many tricks.
    pub fn share_at(&self, tricks: u64) -> f64 {
        self.share * libm::exp((self.cutoff as f64 - tricks as f64) / self.tricks)
    }
}
