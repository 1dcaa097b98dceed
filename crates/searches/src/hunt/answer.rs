//! What a hunt found.

use bmn_rules::{Deal, Deck, Game};
use bmn_runner::{Audit, Error, Results, is_fair};
use serde::{Deserialize, Serialize};

use super::{
    forecast::{Basis, Evidence, LongGameCounts, Model, Outlook, Standing},
    plan::HuntPlan,
    record::NewRecord,
    strategy::Strategy,
};

/// What a hunt found. `docs/formats.md` describes the fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hunt {
    /// What was dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// Which games were played.
    #[serde(default)]
    pub strategy: Strategy,
    /// Games of at least this many tricks were extended backwards.
    pub threshold: u64,
    /// With forks, the threshold rises to this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_threshold: Option<u64>,
    /// The games played.
    pub games: u64,
    /// How many dealt games would have found as many long ones.
    #[serde(default)]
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<NewRecord>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<String>,
    /// How many games reached each threshold, by their tricks.
    #[serde(default)]
    pub long_games: Vec<LongGameCounts>,
    /// The most tricks in any game, whichever list is given.
    #[serde(skip)]
    #[doc(hidden)]
    pub longest_tricks: u64,
    /// What a forecast is fitted to, unless the answer was read from JSON.
    #[serde(skip)]
    #[doc(hidden)]
    pub basis: Option<Box<Basis>>,
}

impl Hunt {
    /// Sums up a hunt.
    #[doc(hidden)]
    pub fn of(results: &Results<HuntPlan>) -> Result<Hunt, Error> {
        Hunt::with_model(results, Model::of(results)?)
    }

    /// The same with a model that is fitted already, or with no forecast.
    #[doc(hidden)]
    pub fn with_model(results: &Results<HuntPlan>, model: Option<Model>) -> Result<Hunt, Error> {
        let evidence = Evidence::of(results);
        let Results { search: hunt, findings, effort } = results;
        let Standing { worth, worth_error, coverage, forecast, long_games } =
            Standing::of(&evidence, findings, model)?;
        Ok(Hunt {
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
            longest_tricks: findings.longest_tricks().unwrap_or(0),
            basis: Some(Basis::of_past(evidence, vec![effort.rate()], findings).into()),
        })
    }

    /// Checks all that needs no recomputing, and says what is left unproven.
    #[doc(hidden)]
    pub fn check(&self, audit: &mut Audit) -> &'static str {
        check_deals(self.best.iter().map(|game| &game.deal).chain(&self.endless), self.deck, audit);
        "games, worth, long_games, the forecast, and that the seed gives these deals"
    }
}

pub(super) fn check_deals<'a>(
    mut deals: impl Iterator<Item = &'a Deal>,
    deck: Deck,
    audit: &mut Audit,
) {
    if let Some(stranger) = deals.find(|deal| !is_fair(deal, deck)) {
        audit.require(false, || format!("{stranger} is not a fair deal of {deck}"));
    }
}
