//! What a hunt can expect to find. `docs/hunting.md` has the model and how well it holds.

use bmn_engine::{Cpu, fair_deals};
use bmn_rules::Deck;
use bmn_runner::{Effort, Error, Results, Search};

use super::{
    evidence::{Evidence, LongGameCounts},
    gain::Gain,
};
use crate::{
    Estimate, Histogram, Tail,
    hunt::{
        memo::Memo,
        pilot::{self, Pilot},
        plan::HuntPlan,
        strategy::Strategy,
    },
};

/// Some long families are met more often than others. This is the variance of their rates, over the
/// square of the mean, for deals and for forks. `examples/reach.rs` measures both.
const UNEVENNESS: [f64; 2] = [0.1, 0.25];

/// So many of a hunt's own long games give their tail, and their share of all games, to within 2%.
const ENOUGH_LONG_GAMES: u64 = 4096;
/// A sample's tail is first fitted to its longest games: one in so many, or in so many of a large one.
const TOP_OF_PILOT: u64 = 16;
const TOP_OF_BATCH: u64 = 64;
/// Two tails disagree if they are so many errors apart. Chance must hardly ever do it, as the fit is then
/// left with the fewer games.
const BEYOND_CHANCE: f64 = 4.0;

/// The chance of finding a game of any length in any number of games.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The lengths of random deals.
    pub tail: Tail,
    /// Extension multiplies the finds by 1, plus this for each trick past the threshold.
    pub gain_per_trick: f64,
    /// How many dealt games find as many long ones as one of the hunt's games does. It is taken to be
    /// 1, with no error, for forks that have found too little to measure.
    pub worth_per_game: Estimate,
    pub(super) threshold: u64,
    /// Times the share of deals that reach a length, this is the families that do.
    families: f64,
    unevenness: f64,
    /// The games that have been played without finding the lengths asked about.
    in_vain: f64,
    /// The tricks of the deck's longest game, if an exhaustive search has found it.
    pub(super) proved: Option<u64>,
}

impl Model {
    /// From a hunt so far, eked out by a fixed sample while it is short. The tail is good to 1%.
    /// A deck whose games all have much the same length has no forecast.
    pub fn of(results: &Results<HuntPlan>) -> Result<Option<Model>, Error> {
        Model::from(&Evidence::of(results))
    }

    /// The same with a sample that takes a second or so, for a tail good to 0.2% or better. At the length of
    /// the record, an error in the tail is forty times as large in the odds.
    pub(super) fn thorough(evidence: &Evidence) -> Result<Option<Model>, Error> {
        Model::with_sample(evidence, &*Pilot::thorough(evidence.deck)?, TOP_OF_BATCH)
    }

    pub(crate) fn from(evidence: &Evidence) -> Result<Option<Model>, Error> {
        Model::with_sample(evidence, &*Pilot::of(evidence.deck)?, TOP_OF_PILOT)
    }

    fn with_sample(evidence: &Evidence, sample: &Pilot, top: u64) -> Result<Option<Model>, Error> {
        let deck = evidence.deck;
        let [deals, forks] = [Strategy::Deals, Strategy::Forks].map(|it| evidence.richest(it));
        let Some(tail) = fit_tail(evidence, &sample.tricks, top) else { return Ok(None) };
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

        let default_threshold = HuntPlan::new(deck, 0)?.threshold;
        Ok(Some(Model {
            tail,
            gain_per_trick: gain.per_trick,
            worth_per_game,
            threshold: evidence.mean_threshold(fork_worth).unwrap_or(default_threshold),
            families: fair_deals(deck) * pilot::families_per_deal(deck)?,
            in_vain: 0.0,
            proved: bmn_records::proved_longest(deck).map(|longest| longest.tricks),
            unevenness: UNEVENNESS[0] + from_forks * (UNEVENNESS[1] - UNEVENNESS[0]),
        }))
    }

    /// The model alone, without what an exhaustive search has shown, so that the two can be compared.
    pub fn unaided(self) -> Model {
        Model { proved: None, ..self }
    }

    /// The same with the threshold that a hunt has, on average, over its first so many games.
    pub fn over_first(self, hunt: &HuntPlan, games: f64) -> Model {
        Model { threshold: hunt.mean_threshold(games), ..self }
    }

    /// The same for lengths that so many games have not found, which leaves fewer families to hope for.
    pub(crate) fn after(self, in_vain: f64) -> Model {
        Model { in_vain, ..self }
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
        -libm::expm1(-libm::log1p(self.unevenness * meetings) / self.unevenness)
    }

    /// The chance that so many games find one of at least `tricks`.
    ///
    /// The deck has only so many families that long, perhaps none, and each may be found many times.
    /// Where its longest game is known, it has that one's family for certain, and none longer.
    pub fn odds(&self, games: f64, tricks: u64) -> f64 {
        let [before, after] = [0.0, games].map(|more| self.share_met(self.in_vain + more, tricks));
        let families = |tricks| self.families * self.tail.share_at(tricks);
        match self.proved {
            None => -libm::expm1(-families(tricks) * (after - before)),
            Some(longest) if tricks > longest => 0.0,
            Some(longest) => {
                let longest_is_met = (after - before) / (1.0 - before).max(f64::MIN_POSITIVE);
                let others = (families(tricks) - families(longest)) * (after - before);
                -libm::expm1(libm::log1p(-longest_is_met) - others)
            }
        }
    }

    /// The games that give these odds of at least `tricks`, unless the deck is too unlikely to
    /// hold such a game.
    pub fn games_for(&self, odds: f64, tricks: u64) -> Option<f64> {
        let (mut fewer, mut more) = (1.0, 1e60_f64);
        (self.odds(more, tricks) >= odds).then(|| {
            for _ in 0..f64::MANTISSA_DIGITS {
                let middle = (fewer * more).sqrt();
                *(if self.odds(middle, tricks) < odds { &mut fewer } else { &mut more }) = middle;
            }
            more.round()
        })
    }

    /// The most tricks that so many games reach with these odds. With infinite games, that is the
    /// deck's longest game.
    pub fn best(&self, games: f64, odds: f64) -> u64 {
        (1..).find(|&tricks| self.odds(games, tricks) < odds).map_or(0, |too_long| too_long - 1)
    }
}

/// How many dealt games a fork of this deck is worth, by a fixed sample on the CPU. Its threshold is
/// low, so that a few games give many finds.
pub fn fork_worth(deck: Deck) -> Result<f64, Error> {
    static WORTHS: Memo<f64> = Memo::new();
    Ok(*WORTHS.of(deck, || measure_fork_worth(deck))?)
}

fn measure_fork_worth(deck: Deck) -> Result<f64, Error> {
    let games = pilot::GAMES / 2;
    let threshold = Pilot::of(deck)?.tricks.reached_by_at_most(pilot::GAMES / 64);
    let search = HuntPlan { threshold, ..HuntPlan::new(deck, 0)?.of_forks()? };
    search.check()?;
    let findings =
        search.worker(Box::new(Cpu::best()))?.finish(1 << 29..(1 << 29) + u128::from(games))?;
    let results =
        Results { search, findings, effort: Effort { items: games, ..Effort::default() } };
    Ok(Model::of(&results)?.map_or(1.0, |model| model.worth_per_game.value))
}

/// For a plot: the strategy and threshold that have the most long games, with the fit to those.
pub fn richest_with_tail(
    deck: Deck,
    counts: &[LongGameCounts],
) -> Result<Option<(&LongGameCounts, Option<Tail>)>, Error> {
    let size = |it: &&LongGameCounts| (it.tricks_histogram.total(), it.strategy, it.games);
    let Some(richest) = counts.iter().max_by_key(size) else { return Ok(None) };
    let tail = match richest.strategy {
        Strategy::Deals => {
            fit_tail(&Evidence::of_counts(deck, counts), &Pilot::of(deck)?.tricks, TOP_OF_PILOT)
        }
        Strategy::Forks => Tail::above(&richest.tricks_histogram, richest.threshold, richest.games),
    };
    Ok(Some((richest, tail)))
}

/// The tail of all the hunts' long games together. Forks get rarer as quickly as deals do, though
/// from another level.
///
/// The longest one in `top` of a `sample` join them, and then ever more of it, for as long as
/// that changes the fit by no more than chance would. In the standard deck the tail is steady from the
/// longest quarter on, which makes the error four times smaller. In a small deck it is not.
fn fit_tail(evidence: &Evidence, sample: &Histogram, top: u64) -> Option<Tail> {
    let sampled = Tail::of_top(sample, top)?;
    // A threshold may have been set among games that are too short to be in the tail.
    let own = evidence.excesses(sampled.cutoff);
    let fit = |mut excesses: Histogram| {
        excesses.merge(&own);
        Tail::above(&excesses, 0, excesses.total())
    };
    let mut slope = fit(Histogram::default()).filter(|_| own.total() > ENOUGH_LONG_GAMES);
    for one_in in [TOP_OF_BATCH, TOP_OF_PILOT, 4].into_iter().filter(|&one_in| one_in <= top) {
        let wider = fit(sample.past(sample.reached_by_at_most(sample.total() / one_in)));
        if slope
            .zip(wider)
            .is_some_and(|(it, wider)| (wider.tricks - it.tricks).abs() > BEYOND_CHANCE * it.error)
        {
            break;
        }
        slope = wider;
    }
    let level = evidence.richest(Strategy::Deals).and_then(|(threshold, long)| {
        let cutoff = threshold.max(sampled.cutoff);
        Tail::above(&long.dealt, cutoff, long.games)
            .filter(|_| long.dealt.at_least(cutoff) > ENOUGH_LONG_GAMES)
    });
    slope.map(|Tail { tricks, error, .. }| Tail { tricks, error, ..level.unwrap_or(sampled) })
}

/// The tricks that as few deals reach as reach so many `cards`. Both tails are fitted to the same
/// games, so most of their error cancels.
pub(super) fn tricks_as_rare_as(deck: Deck, cards: u64) -> Result<Option<u64>, Error> {
    let pilot = Pilot::of(deck)?;
    let [by_tricks, by_cards] =
        [&pilot.tricks, &pilot.cards].map(|lengths| Tail::of_top(lengths, TOP_OF_PILOT));
    Ok(by_tricks.zip(by_cards).map(|(by_tricks, by_cards)| {
        let e_folds = libm::log(by_tricks.share / by_cards.share_at(cards));
        (by_tricks.cutoff as f64 + e_folds * by_tricks.tricks).round() as u64
    }))
}
