//! What the work of a hunt or a pool amounts to.

use bmn_rules::{Deck, Measure};
use bmn_runner::Error;
use serde::{Deserialize, Serialize};

use super::{
    evidence::{Evidence, LongGameCounts},
    model::{Model, tricks_as_rare_as},
};
use crate::{
    Estimate,
    hunt::{finds::Finds, record::published},
};

/// How a hunt's best compares with its forecast, and what it takes to do better.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The median best for this many games.
    pub expected_tricks: u64,
    /// The length that passes the next published game, or else the hunt's own best. Until the hunt
    /// has the deck's longest game, it is never past that, if it is known.
    pub target_tricks: u64,
    /// The chance of that in as many games again.
    pub odds: f64,
    /// The games that make it an even chance, if any number does.
    pub games_for_even_odds: Option<f64>,
    /// The tricks of the deck's published record, if it has one.
    pub record_tricks: Option<u64>,
    /// The chance of passing that in as many games again.
    pub record_odds: Option<f64>,
    /// The games that make it an even chance, if any number does.
    pub games_for_record: Option<f64>,
    /// The cards of the published record by cards, if there is one.
    pub record_cards: Option<u64>,
    /// The chance of passing that in as many games again.
    pub record_odds_by_cards: Option<f64>,
    /// The tricks of the deck's longest game, if an exhaustive search has settled it.
    pub proved_longest: Option<u64>,
    /// Games get e times rarer every so many tricks.
    #[serde(default)]
    pub tail_tricks: f64,
}

impl Outlook {
    fn of(model: &Model, deck: Deck, games: f64, best: u64) -> Result<Outlook, Error> {
        let published_tricks = bmn_records::finished(deck).into_iter().map(|(tricks, _)| tricks);
        let past_next = published_tricks.filter(|&tricks| tricks >= best).min().unwrap_or(best) + 1;
        let target_tricks = past_next.min(model.proved.unwrap_or(u64::MAX)).max(best + 1);
        let [record_tricks, record_cards] =
            [Measure::Tricks, Measure::Cards].map(|by| Some(published(deck, by)?.0));
        let as_rare = record_cards.map(|cards| tricks_as_rare_as(deck, cards + 1)).transpose()?;
        let ahead = model.after(games);
        Ok(Outlook {
            expected_tricks: model.best(games, 0.5),
            target_tricks,
            odds: ahead.odds(games, target_tricks),
            games_for_even_odds: ahead.games_for(0.5, target_tricks),
            record_tricks,
            record_odds: record_tricks.map(|record| ahead.odds(games, record + 1)),
            games_for_record: record_tricks.and_then(|record| ahead.games_for(0.5, record + 1)),
            record_cards,
            record_odds_by_cards: as_rare.flatten().map(|tricks| ahead.odds(games, tricks)),
            proved_longest: model.proved,
            tail_tricks: model.tail.tricks,
        })
    }
}

/// The figures that a hunt and a pool both draw from their evidence.
pub(crate) struct Standing {
    pub worth: u64,
    pub worth_error: Option<u64>,
    pub coverage: Option<f64>,
    pub forecast: Option<Outlook>,
    pub long_games: Vec<LongGameCounts>,
}

impl Standing {
    pub fn of(evidence: &Evidence, finds: &Finds, model: Option<Model>) -> Result<Standing, Error> {
        let games = evidence.games() as f64;
        let unmeasured =
            Estimate { value: 1.0, error: (evidence.fork_share() == 0.0).then_some(0.0) };
        let Estimate { value, error } = model.map_or(unmeasured, |it| it.worth_per_game);
        let with_best = model.zip(finds.longest_tricks());
        Ok(Standing {
            // A float does not hold every count.
            worth: if value == 1.0 { evidence.games() } else { (games * value) as u64 },
            worth_error: error.map(|error| (games * error) as u64),
            coverage: with_best.map(|(model, best)| model.coverage(games, best)),
            forecast: with_best
                .map(|(it, best)| Outlook::of(&it, evidence.deck, games, best))
                .transpose()?,
            long_games: evidence.counts(),
        })
    }
}
