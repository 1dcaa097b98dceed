//! Results as users get them. Each type serializes to its command's JSON object.

use bmn_rules::{Deal, Deck, Game, Length, Rules};
use serde::{Serialize, Serializer, ser::Error as _};

use crate::{
    Census, Counts, Error, Estimate, Glance, Histogram, Hunt, Lengths, LongGameCounts, NewRecord,
    Outlook, Quantile, Results, Search, Stats, Strategy, Tail,
    estimate::{Evidence, Standing},
};

/// A search whose results can be shown.
pub trait Summarised: Search {
    /// Its command's JSON object.
    fn summary(results: &Results<Self>) -> Result<impl Serialize, Error>;

    /// What a page shows of it.
    fn glance(results: &Results<Self>) -> Result<Glance, Error>;
}

impl<S: Summarised> Serialize for Results<S> {
    fn serialize<To: Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        S::summary(self).map_err(To::Error::custom)?.serialize(to)
    }
}

/// What a hunt found. `docs/hunting.md` describes the fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HuntSummary {
    /// What was dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// Which games were played.
    pub strategy: Strategy,
    /// Games of at least this many tricks were extended backwards.
    pub threshold: u64,
    /// With forks, the threshold rises to this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_threshold: Option<u64>,
    /// The games played.
    pub games: u64,
    /// How many dealt games would have found as many long ones.
    pub worth: u64,
    /// Its standard error, unless forks have found too little to measure it by.
    pub worth_error: Option<u64>,
    /// The chance that any one family as long as the best has been met.
    pub coverage: Option<f64>,
    /// The time that they took.
    pub seconds: f64,
    /// What last played them.
    pub kernel: String,
    /// On how many threads.
    pub threads: usize,
    /// The longest games, one per family, longest first.
    pub best: Vec<Game>,
    /// The endless deals, one per cycle.
    pub endless: Vec<Deal>,
    /// What so many games can expect.
    pub forecast: Option<Outlook>,
    /// The games that pass a record.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<NewRecord>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<&'static str>,
    /// How many games reached each threshold, by their tricks.
    pub long_games: Vec<LongGameCounts>,
    #[serde(skip)]
    #[doc(hidden)]
    pub lengths: Lengths,
}

impl HuntSummary {
    /// Sums up a hunt.
    #[doc(hidden)]
    pub fn of(results: &Results<Hunt>) -> Result<HuntSummary, Error> {
        let Results { search: hunt, findings, effort } = results;
        let Standing { worth, worth_error, coverage, forecast, long_games, lengths } =
            Standing::of(&Evidence::of(results), findings)?;
        Ok(HuntSummary {
            deck: hunt.deck,
            seed: hunt.seed,
            strategy: hunt.strategy,
            threshold: hunt.threshold,
            max_threshold: hunt.max_threshold,
            games: effort.items,
            worth,
            worth_error,
            coverage,
            seconds: effort.seconds,
            kernel: effort.kernel.clone(),
            threads: effort.threads,
            best: findings.best(hunt.by).cloned().collect(),
            endless: findings.endless().cloned().collect(),
            forecast,
            records: hunt.new_records(findings),
            capped: findings.capped(),
            long_games,
            lengths,
        })
    }
}

impl Summarised for Hunt {
    fn summary(results: &Results<Hunt>) -> Result<impl Serialize, Error> {
        HuntSummary::of(results)
    }

    fn glance(results: &Results<Hunt>) -> Result<Glance, Error> {
        let HuntSummary {
            deck,
            seed,
            games,
            worth,
            best,
            endless,
            forecast,
            mut records,
            capped,
            lengths,
            ..
        } = HuntSummary::of(results)?;
        let progress = Glance::progress(results, deck, Some(seed));
        let (worth, has_more_cycles) =
            ((worth != games).then_some(worth), capped.contains(&"endless"));
        records.retain(|record| record.is_headline);
        Ok(Glance { best, endless, has_more_cycles, worth, forecast, records, lengths, ..progress })
    }
}

/// What a census counted. `docs/census.md` describes the fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CensusSummary {
    /// What was dealt.
    pub deck: Deck,
    /// The ending.
    pub rules: Rules,
    /// Whether every fair deal was played, and every settled position if all cycles were asked for.
    pub complete: bool,
    /// How many deals were.
    pub deals: u64,
    /// How many there are.
    pub deals_in_deck: Option<u128>,
    /// How many of those played never end.
    pub endless: u64,
    /// How many cycles those reach.
    pub cycles: usize,
    /// How many player 1 wins.
    pub first_player_wins: u64,
    /// The finite game with the most tricks.
    pub longest_by_tricks: Option<Game>,
    /// The finite game with the most cards.
    pub longest_by_cards: Option<Game>,
    /// If all cycles were asked for, how many there are from any split.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_cycles: Option<u64>,
    /// How many positions they have. A position and its seat swap are one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle_positions: Option<u64>,
    /// How many settled positions were played to find them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled_positions: Option<u64>,
    /// The cycles that the deals reach, and then any others.
    pub found: Vec<ReachedCycle>,
    /// How many finished games had each number of tricks.
    pub tricks_histogram: Histogram,
    /// The same for cards.
    pub cards_histogram: Histogram,
}

/// A cycle, with the fair deals that reach it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReachedCycle {
    /// The first of those deals in text order or, if there is none, the first of its own positions.
    pub deal: Deal,
    /// The cycle's period.
    pub period: Length,
    /// How many of the deals played reach it.
    pub balanced: u64,
}

impl ReachedCycle {
    fn among(counts: &Counts) -> impl Iterator<Item = ReachedCycle> {
        counts.cycles.values().map(|cycle| ReachedCycle {
            deal: cycle.deal.clone(),
            period: cycle.period,
            balanced: cycle.deals,
        })
    }
}

impl CensusSummary {
    /// Sums up a census, whole or partial.
    #[doc(hidden)]
    pub fn of(results: &Results<Census>) -> CensusSummary {
        let counts = results.findings.clone();
        let reached = ReachedCycle::among(&counts);
        let others = (counts.unreached_cycles()).map(|cycle| ReachedCycle {
            deal: cycle.position,
            period: cycle.period,
            balanced: 0,
        });
        let found = reached.chain(others).collect();
        let all = results.search.all_cycles.then(|| counts.cycles_and_positions());
        CensusSummary {
            deck: results.search.deck,
            rules: results.search.rules,
            complete: results.is_complete(),
            deals: results.effort.items.saturating_sub(counts.settled_positions),
            deals_in_deck: Some(results.search.fair_deals()),
            endless: counts.endless,
            cycles: counts.cycles.len(),
            all_cycles: all.map(|(cycles, _)| cycles),
            cycle_positions: all.map(|(_, positions)| positions),
            settled_positions: all.and(Some(counts.settled_positions)),
            first_player_wins: counts.first_player_wins,
            longest_by_tricks: counts.longest_by_tricks,
            longest_by_cards: counts.longest_by_cards,
            found,
            tricks_histogram: counts.tricks,
            cards_histogram: counts.cards,
        }
    }
}

impl Summarised for Census {
    fn summary(results: &Results<Census>) -> Result<impl Serialize, Error> {
        Ok(CensusSummary::of(results))
    }

    fn glance(results: &Results<Census>) -> Result<Glance, Error> {
        let Census { deck, rules, .. } = results.search;
        Ok(Glance { rules, ..Glance::progress(results, deck, None) }.with_counts(&results.findings))
    }
}

/// What a sample estimates. `docs/statistics.md` describes the fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StatsSummary {
    /// What was dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// The games played.
    pub games: u64,
    /// How many never end.
    pub endless: u64,
    /// The cycles that those reach.
    pub found: Vec<ReachedCycle>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<&'static str>,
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

impl StatsSummary {
    /// Sums up a sample.
    #[doc(hidden)]
    pub fn of(results: &Results<Stats>) -> StatsSummary {
        let counts = results.findings.clone();
        let parts = |estimate: Option<Estimate>| {
            (estimate.map(|it| it.value), estimate.and_then(|it| it.error))
        };
        let (mean_tricks, mean_tricks_error) = parts(Estimate::mean(&counts.tricks));
        let (mean_cards, mean_cards_error) = parts(Estimate::mean(&counts.cards));
        let (first_player_win_rate, first_player_win_rate_error) =
            parts(Estimate::share(counts.first_player_wins, counts.tricks.total()));
        let tail = Tail::of(&counts.tricks);
        StatsSummary {
            deck: results.search.deck,
            seed: results.search.seed,
            games: results.effort.items,
            endless: counts.endless,
            found: ReachedCycle::among(&counts).collect(),
            capped: Vec::from_iter(counts.has_more_cycles().then_some("found")),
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

impl Summarised for Stats {
    fn summary(results: &Results<Stats>) -> Result<impl Serialize, Error> {
        Ok(StatsSummary::of(results))
    }

    fn glance(results: &Results<Stats>) -> Result<Glance, Error> {
        let Stats { deck, seed, .. } = results.search;
        let has_more_cycles = results.findings.has_more_cycles();
        let progress = Glance { has_more_cycles, ..Glance::progress(results, deck, Some(seed)) };
        Ok(progress.with_counts(&results.findings))
    }
}
