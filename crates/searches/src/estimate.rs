//! Estimates from independent games, with their errors.

use serde::{Deserialize, Serialize};

use crate::Histogram;

/// How many standard errors make a 95% interval.
const Z_95: f64 = 1.96;

/// A figure with its standard error.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Its standard error, which one game alone cannot give.
    pub error: Option<f64>,
}

impl Estimate {
    /// The mean length, if there is a game.
    pub fn mean(lengths: &Histogram) -> Option<Estimate> {
        let count = lengths.total() as f64;
        let value = lengths.excess_over(0) / count;
        let squares: f64 = lengths
            .iter()
            .map(|(length, games)| (length as f64 - value).powi(2) * games as f64)
            .sum();
        let error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt());
        (count > 0.0).then_some(Estimate { value, error })
    }

    /// The share of `hits` in `games`, as the mean of so many ones among zeros.
    pub fn share(hits: u64, games: u64) -> Option<Estimate> {
        Estimate::mean(&[games.saturating_sub(hits), hits][..].into())
    }
}

/// The length that a share of the games does not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quantile {
    /// That share.
    pub share: f64,
    /// The length in the sample.
    pub length: u64,
    /// The lower end of its 95% interval, unless the sample is too small to give one.
    pub low: Option<u64>,
    /// The upper end, likewise.
    pub high: Option<u64>,
}

impl Quantile {
    /// The usual quantiles. Intervals come from order statistics, and so assume no distribution.
    pub fn usual(lengths: &Histogram) -> Vec<Quantile> {
        let count = lengths.total() as f64;
        let at_rank = |rank: f64| {
            let longer = (1.0..=count).contains(&rank).then_some((count - rank) as u64)?;
            lengths.below_top(longer)
        };
        let quantile = |share: f64| {
            let (rank, spread) = (count * share, Z_95 * (count * share * (1.0 - share)).sqrt());
            let (low, high) =
                (at_rank((rank - spread).floor()), at_rank((rank + spread).ceil() + 1.0));
            Some(Quantile { share, length: at_rank(rank.ceil())?, low, high })
        };
        [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999].into_iter().filter_map(quantile).collect()
    }
}
