//! What a sample estimates.

use bmn_rules::{Deck, Game};
use bmn_runner::Results;
use serde::{Deserialize, Serialize};

use super::plan::StatsPlan;
use crate::{Estimate, Histogram, Quantile, ReachedCycle, Tail};

/// What a sample estimates. `docs/formats.md` describes the fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// What was dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// The games played.
    pub games: u64,
    /// How many never end.
    pub endless: u64,
    /// The cycles that those reach.
    #[serde(default)]
    pub found: Vec<ReachedCycle>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<String>,
    /// How many passed the cap on tricks.
    pub undecided: u64,
    /// The mean tricks of those that finish.
    pub mean_tricks: Option<f64>,
    /// Its standard error.
    pub mean_tricks_error: Option<f64>,
    /// Their mean cards.
    pub mean_cards: Option<f64>,
    /// Its standard error.
    pub mean_cards_error: Option<f64>,
    /// The share of them that player 1 wins.
    pub first_player_win_rate: Option<f64>,
    /// Its standard error.
    pub first_player_win_rate_error: Option<f64>,
    /// Long games get e times rarer every so many tricks.
    pub tail_tricks: Option<f64>,
    /// Its standard error.
    pub tail_tricks_error: Option<f64>,
    /// The length from which that was fitted.
    pub tail_cutoff: Option<u64>,
    /// The usual quantiles of the tricks.
    pub tricks_quantiles: Vec<Quantile>,
    /// The same for cards.
    pub cards_quantiles: Vec<Quantile>,
    /// The finite game with the most tricks.
    pub longest_by_tricks: Option<Game>,
    /// How many finished games had each number of tricks.
    pub tricks_histogram: Histogram,
    /// The same for cards.
    pub cards_histogram: Histogram,
}

impl Stats {
    /// Sums up a sample.
    #[doc(hidden)]
    pub fn of(results: &Results<StatsPlan>) -> Stats {
        let counts = results.findings.clone();
        let parts = |estimate: Option<Estimate>| {
            (estimate.map(|it| it.value), estimate.and_then(|it| it.error))
        };
        let (mean_tricks, mean_tricks_error) = parts(Estimate::mean(&counts.tricks));
        let (mean_cards, mean_cards_error) = parts(Estimate::mean(&counts.cards));
        let (first_player_win_rate, first_player_win_rate_error) =
            parts(Estimate::share(counts.first_player_wins, counts.tricks.total()));
        let tail = Tail::of(&counts.tricks);
        Stats {
            deck: results.search.deck,
            seed: results.search.seed,
            games: results.effort.items,
            endless: counts.endless,
            found: ReachedCycle::among(&counts).collect(),
            capped: Vec::from_iter(counts.has_more_cycles().then(|| "found".to_owned())),
            undecided: counts.undecided,
            mean_tricks,
            mean_tricks_error,
            mean_cards,
            mean_cards_error,
            first_player_win_rate,
            first_player_win_rate_error,
            tail_tricks: tail.map(|tail| tail.tricks),
            tail_tricks_error: tail.map(|tail| tail.error),
            tail_cutoff: tail.map(|tail| tail.cutoff),
            tricks_quantiles: Quantile::usual(&counts.tricks),
            cards_quantiles: Quantile::usual(&counts.cards),
            longest_by_tricks: counts.longest_by_tricks,
            tricks_histogram: counts.tricks,
            cards_histogram: counts.cards,
        }
    }
}
