//! What the work of a hunt or a pool amounts to.

use bmn_rules::{Deck, Measure};
use serde::Serialize;

use super::{Estimate, Evidence, Forecast, Tail};
use crate::{Error, Finds, Lengths, Strategy};

/// How a hunt's best compares with its forecast, and what it takes to do better.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The median best for this many games.
    pub expected_tricks: u64,
    /// The length that passes the next published game, or else the hunt's own best.
    pub target_tricks: u64,
    /// The chance of that in as many games again.
    pub odds: f64,
    /// The games that make it an even chance, if any number does.
    pub games_for_even_odds: Option<f64>,
    /// The chance of passing the deck's published record in as many games again, if it has one.
    pub record_odds: Option<f64>,
}

impl Outlook {
    fn of(forecast: &Forecast, deck: Deck, games: f64, best: u64) -> Outlook {
        let records = || bmn_records::finished(deck).into_iter().map(|(tricks, _)| tricks);
        let target_tricks = records().filter(|&tricks| tricks >= best).min().unwrap_or(best) + 1;
        let chances = |tricks| forecast.after(games).chances(deck, games, tricks);
        let (odds, games_for_even_odds) = chances(target_tricks);
        Outlook {
            expected_tricks: forecast.best(games, 0.5),
            target_tricks,
            odds,
            games_for_even_odds,
            record_odds: records().max().map(|record| chances(record + 1).0),
        }
    }
}

/// The figures that a hunt and a pool both draw from their evidence.
pub(crate) struct Standing {
    pub worth: u64,
    pub worth_error: Option<u64>,
    pub coverage: Option<f64>,
    pub forecast: Option<Outlook>,
    pub lengths: Lengths,
}

impl Standing {
    pub fn of(evidence: &Evidence, finds: &Finds) -> Result<Standing, Error> {
        let (forecast, games) = (Forecast::from(evidence)?, evidence.games() as f64);
        let unmeasured =
            Estimate { value: 1.0, error: (evidence.fork_share() == 0.0).then_some(0.0) };
        let Estimate { value, error } = forecast.map_or(unmeasured, |it| it.worth_per_game);
        let best = finds.best(Measure::Tricks).next().map(|game| game.length.tricks);
        let with_best = forecast.zip(best);
        Ok(Standing {
            // A float does not hold every count.
            worth: if value == 1.0 { evidence.games() } else { (games * value) as u64 },
            worth_error: error.map(|error| (games * error) as u64),
            coverage: with_best.map(|(forecast, best)| forecast.coverage(games, best)),
            forecast: with_best.map(|(it, best)| Outlook::of(&it, evidence.deck, games, best)),
            lengths: lengths(evidence, forecast),
        })
    }
}

/// The long games of one threshold, with their tail.
fn lengths(evidence: &Evidence, forecast: Option<Forecast>) -> Lengths {
    let deals =
        evidence.richest(Strategy::Deals).map(|(_, long)| (long, forecast.map(|it| it.tail)));
    let forks = evidence.richest(Strategy::Forks);
    let forks = forks.map(|(at, long)| (long, Tail::above(&long.dealt, at, long.games)));
    let richest = deals.into_iter().chain(forks).max_by_key(|(long, _)| long.dealt.total());
    richest.map_or_else(Lengths::default, |(long, tail)| Lengths {
        tricks: long.dealt.clone(),
        among: Some(long.games),
        tail,
    })
}
