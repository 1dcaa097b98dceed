//! What a hunt can expect to find. `docs/statistics.md` has the model and how well it holds.

use bmn_engine::{Batch, Deals, Source};
use bmn_rules::Deck;

use super::{Estimate, Evidence, Tail, gain::Gain};
use crate::{Error, Hunt, Results, Strategy, hunt::pilot};

/// Some long families are met more often than others. This is the variance of their rates, over the
/// square of the mean, for deals and for forks. `examples/reach.rs` measures both.
const UNEVENNESS: [f64; 2] = [0.1, 0.25];

/// The chance of finding a game of any length in any number of games.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The lengths of random deals.
    pub tail: Tail,
    /// Extension multiplies the finds by 1, plus this for each trick past the threshold.
    pub gain_per_trick: f64,
    /// How many dealt games find as many long ones as one of the hunt's games does. It is taken to be
    /// 1, with no error, for forks that have found too little to measure.
    pub worth_per_game: Estimate,
    threshold: u64,
    /// Times the share of deals that reach a length, this is the families that do.
    families: f64,
    unevenness: f64,
    /// The games that have been played without finding the lengths asked about.
    in_vain: f64,
}

impl Forecast {
    /// From a hunt so far, eked out by a fixed sample while it is short. The tail is good to 1%.
    /// A deck whose games all have much the same length has no forecast.
    pub fn of(results: &Results<Hunt>) -> Result<Option<Forecast>, Error> {
        Forecast::from(&Evidence::of(results))
    }

    /// The same with a sample that takes a second or so, for a tail good to 0.2%. At the length of
    /// the record, an error in the tail is forty times as large in the odds.
    pub fn thorough(results: &Results<Hunt>) -> Result<Option<Forecast>, Error> {
        Forecast::with_sample(&Evidence::of(results), Batch::MAX_COUNT, 64)
    }

    pub(crate) fn from(evidence: &Evidence) -> Result<Option<Forecast>, Error> {
        Forecast::with_sample(evidence, pilot::GAMES as u32, 16)
    }

    /// Fits the longest one in `top` of a sample, unless the hunts have more long games of their own.
    fn with_sample(evidence: &Evidence, games: u32, top: u64) -> Result<Option<Forecast>, Error> {
        let deck = evidence.deck;
        let [deals, forks] = [Strategy::Deals, Strategy::Forks].map(|it| evidence.richest(it));
        let [own, of_forks] = [deals, forks].map(|long| {
            let (threshold, long) =
                long.filter(|(_, it)| it.dealt.total() > u64::from(games) / top)?;
            Tail::above(&long.dealt, threshold, long.games)
        });
        let sampled = || Ok::<_, Error>(Tail::of_top(&pilot::tricks_of_first(deck, games)?, top));
        let Some(mut tail) = own.map_or_else(sampled, |own| Ok(Some(own)))? else {
            return Ok(None);
        };
        // Forks get rarer as quickly as deals do, though from another level.
        if let Some(Tail { tricks, error, .. }) = of_forks.filter(|it| it.error < tail.error) {
            tail = Tail { tricks, error, ..tail };
        }

        let gain = Gain::of(deck, deals, &tail)?;
        let fork = forks.and_then(|(threshold, long)| gain.fork_worth(threshold, long, &tail));
        let Estimate { value: fork_worth, error } =
            fork.unwrap_or(Estimate { value: 1.0, error: None });
        let share = evidence.fork_share();
        let worth_per_game = Estimate {
            value: 1.0 + share * (fork_worth - 1.0),
            error: if share > 0.0 { error.map(|error| share * error) } else { Some(0.0) },
        };
        let from_forks = share * fork_worth / worth_per_game.value;

        let default_threshold = Hunt::new(deck, 0)?.threshold;
        let distinct = Deals::new(deck, Source::Every)?.distinct() as f64;
        Ok(Some(Forecast {
            tail,
            gain_per_trick: gain.per_trick,
            worth_per_game,
            threshold: evidence.mean_threshold(fork_worth).unwrap_or(default_threshold),
            families: distinct * pilot::families_per_deal(deck, default_threshold)?,
            in_vain: 0.0,
            unevenness: UNEVENNESS[0] + from_forks * (UNEVENNESS[1] - UNEVENNESS[0]),
        }))
    }

    /// The same for a hunt with another threshold.
    pub(crate) fn extending_from(self, threshold: u64) -> Forecast {
        Forecast { threshold, ..self }
    }

    /// The same for lengths that so many games have not found, which leaves fewer families to hope for.
    pub(crate) fn after(self, in_vain: f64) -> Forecast {
        Forecast { in_vain, ..self }
    }

    /// The finds of at least `tricks` for each game played.
    pub fn finds_per_game(&self, tricks: u64) -> f64 {
        self.families * self.tail.share_at(tricks) * self.meetings_per_game(tricks)
    }

    /// How often one game meets any one family of at least `tricks`, on average.
    fn meetings_per_game(&self, tricks: u64) -> f64 {
        let gain = 1.0 + self.gain_per_trick * tricks.saturating_sub(self.threshold) as f64;
        self.worth_per_game.value * gain / self.families
    }

    /// The chance that so many games meet any one family of just `tricks`.
    pub fn coverage(&self, games: f64, tricks: u64) -> f64 {
        // Families of at least some length are on average a tail longer, and so easier to meet.
        self.share_met(games, tricks.saturating_sub(self.tail.tricks.round() as u64))
    }

    /// The share of the families of at least `tricks` that so many games meet.
    fn share_met(&self, games: f64, tricks: u64) -> f64 {
        // The families' rates are taken to follow a gamma distribution.
        let meetings = games * self.meetings_per_game(tricks);
        -(-(self.unevenness * meetings).ln_1p() / self.unevenness).exp_m1()
    }

    /// The chance that so many games find one of at least `tricks`.
    ///
    /// The deck has only so many families that long, perhaps none, and each may be found many times.
    pub fn odds(&self, games: f64, tricks: u64) -> f64 {
        let [before, after] = [0.0, games].map(|more| self.share_met(self.in_vain + more, tricks));
        -(-self.families * self.tail.share_at(tricks) * (after - before)).exp_m1()
    }

    /// The games that give these odds of at least `tricks`, unless the deck is too unlikely to
    /// hold such a game.
    pub fn games_for(&self, odds: f64, tricks: u64) -> Option<f64> {
        let more = -(-odds).ln_1p() / (self.families * self.tail.share_at(tricks));
        let share = self.share_met(self.in_vain, tricks) + more;
        let meetings = (-self.unevenness * (-share).ln_1p()).exp_m1() / self.unevenness;
        let games = meetings / self.meetings_per_game(tricks) - self.in_vain;
        games.is_finite().then_some(games.max(1.0))
    }

    /// The [odds](Forecast::odds) of `tricks` in so many games, and the games for even odds. There are
    /// none where an exhaustive search has shown that `deck` has no game so long.
    pub(crate) fn chances(&self, deck: Deck, games: f64, tricks: u64) -> (f64, Option<f64>) {
        if bmn_records::proved_longest(deck).is_some_and(|longest| longest.tricks < tricks) {
            return (0.0, None);
        }
        (self.odds(games, tricks), self.games_for(0.5, tricks).map(f64::round))
    }

    /// The most tricks that so many games reach with these odds. With infinite games, that is the
    /// deck's longest game.
    pub fn best(&self, games: f64, odds: f64) -> u64 {
        (1..).find(|&tricks| self.odds(games, tricks) < odds).map_or(0, |too_long| too_long - 1)
    }
}
