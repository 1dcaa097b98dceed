//! What some hardware will buy: a forecast for given times and lengths.

use std::time::Duration;

use bmn_rules::Deck;
use serde::Serialize;

use super::Forecast;
use crate::{Choose, Error, Hunt, HuntOptions, Results, Setting, Strategy, options::options};

/// A minute, an hour, a day, 30 days and a year.
const USUAL_TIMES: [f64; 5] = [60.0, 3600.0, 86_400.0, 2_592_000.0, 31_557_600.0];

options! {
    /// The options of a forecast, which is fitted to a short trial hunt.
    ForecastOptions {
        /// What would be dealt. The default is the standard deck.
        deck: Deck,
        /// How long the hunt would run. The default is a range of times.
        time: Duration,
        /// How many games the hunt would play, unless a time is given.
        games: u64,
        /// Lengths to reach. The default is one more than each published game.
        tricks: Vec<u64>,
        /// The games a second of the hardware. The default is that of the trial.
        rate: u64,
        /// The hunt's threshold for extension. The deck sets the default.
        threshold: u64,
        /// Which games it would play. The default is what a hunt here would choose.
        strategy: Strategy,
    }
}

/// The trial.
impl Choose for ForecastOptions {
    type Search = Hunt;

    fn choose(&self, _: Option<&Hunt>, setting: Setting) -> Result<Hunt, Error> {
        let options = HuntOptions::new().deck(self.deck).seed(0).threshold(self.threshold);
        options.strategy(self.strategy).choose(None, setting)
    }
}

/// What a hunt can expect to find, and how soon. It serializes as `bmn forecast --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Prospects {
    /// What would be dealt.
    pub deck: Deck,
    /// Which games would be played.
    pub strategy: Strategy,
    /// The tricks from which games would be extended, at first.
    pub threshold: u64,
    /// The rate that turns games into times.
    pub games_per_second: f64,
    /// How many dealt games each of them is worth.
    pub worth_per_game: f64,
    /// Games get e times rarer every so many tricks.
    pub tail_tricks: f64,
    /// Extension multiplies the finds by 1, plus this for each trick past the threshold.
    pub gain_per_trick: f64,
    /// The median of the deck's longest game.
    pub longest_tricks: u64,
    /// What each time buys.
    pub budgets: Vec<Budget>,
    /// What each length costs.
    pub targets: Vec<Target>,
}

/// The best game after some time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Budget {
    /// The time.
    pub seconds: f64,
    /// The games played in it.
    pub games: f64,
    /// The median of the best.
    pub expected_tricks: u64,
    /// Nine hunts in ten reach this.
    pub low_tricks: u64,
    /// One hunt in ten reaches this.
    pub high_tricks: u64,
}

/// What it takes to reach a length.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// The length.
    pub tricks: u64,
    /// The games that give even odds, unless the deck may well have no such game.
    pub games: Option<f64>,
    /// The time that they take.
    pub seconds: Option<f64>,
    /// The odds within the last budget.
    pub odds: f64,
}

/// Answers `options` from the results of their trial.
pub fn prospects(options: &ForecastOptions, trial: &Results<Hunt>) -> Result<Prospects, Error> {
    let Results { search: hunt, effort, .. } = trial;
    let forecast = Forecast::thorough(trial)?.ok_or(Error::NoForecast)?;
    let rate = options.rate.map_or(effort.items as f64 / effort.seconds, |rate| rate as f64);
    let for_games = options.games.map(|games| games as f64 / rate);
    let asked = options.time.map(|time| time.as_secs_f64()).or(for_games);
    let over = |games: f64| forecast.extending_from(hunt.mean_threshold(games));
    let budget = |seconds: f64| {
        let games = (seconds * rate).round();
        let [low_tricks, expected_tricks, high_tricks] =
            [0.9, 0.5, 0.1].map(|odds| over(games).best(games, odds));
        Budget { seconds, games, expected_tricks, low_tricks, high_tricks }
    };
    let times = asked.map_or(USUAL_TIMES.to_vec(), |seconds| vec![seconds]);
    let budgets: Vec<_> = times.into_iter().map(budget).collect();
    let target = |tricks| {
        let chances = |games| over(games).chances(hunt.deck, games, tricks);
        let (odds, roughly) = chances(budgets[budgets.len() - 1].games);
        let games = roughly.and_then(|games| chances(games).1);
        Target { tricks, games, seconds: games.map(|games| games / rate), odds }
    };
    let past_records =
        || bmn_records::finished(hunt.deck).iter().map(|(tricks, _)| tricks + 1).collect();
    let lengths: Vec<u64> = options.tricks.clone().unwrap_or_else(past_records);
    Ok(Prospects {
        deck: hunt.deck,
        strategy: hunt.strategy,
        threshold: hunt.threshold,
        games_per_second: rate.round(),
        worth_per_game: forecast.worth_per_game.value,
        tail_tricks: forecast.tail.tricks,
        gain_per_trick: forecast.gain_per_trick,
        longest_tricks: forecast.best(f64::INFINITY, 0.5),
        targets: lengths.into_iter().map(target).collect(),
        budgets,
    })
}
