//! A hunt in the page. All its state is a pack, which the page stores.

use std::error::Error;

use bmn_engine::Cpu;
use bmn_rules::{Deal, Deck, Game, Measure};
use bmn_search::{
    Finds, Forecast, Hunt, NewRecord, Results, Search, Source, Step, Stepped, Worker,
};
use bmn_web::to_json;
use serde::{Deserialize, Serialize};

use crate::routes::Reply;

/// A forecast for a shorter hunt would play as many games as the hunt has, and delay its first finds.
const FORECAST_FROM_GAMES: u64 = 1 << 22;
const HOUR_SECONDS: f64 = 3600.0;

/// As text, since a page's numbers do not hold 64 bits.
#[derive(Deserialize)]
pub struct Seed {
    seed: String,
}

/// The pack of what `bmn hunt --seed` starts.
pub fn begin(Seed { seed }: Seed) -> Reply {
    let unreadable = |_| format!("a seed is a whole number from 0 to {}", u64::MAX);
    let hunt = Hunt::new(Deck::STANDARD, seed.trim().parse().map_err(unreadable)?)?;
    Ok(Stepped::new(hunt).pack()?)
}

/// The next units, and what they took.
#[derive(Deserialize)]
pub struct Work {
    steps: Vec<Step<Finds>>,
    seconds: f64,
    threads: usize,
}

pub fn add(Work { steps, seconds, threads }: Work, pack: &Source) -> Reply {
    let mut hunt = Stepped::<Hunt>::open(pack)?;
    hunt.add(steps, seconds, threads)?;
    Ok(hunt.pack()?)
}

/// Plays the units of one hunt.
pub struct Player {
    hunt: &'static Hunt,
    worker: Box<dyn Worker<Finds>>,
}

#[derive(Deserialize)]
pub struct Unit {
    unit: u64,
}

impl Player {
    pub fn of(pack: &Source) -> Result<Player, Box<dyn Error>> {
        // A Web Worker joins one hunt, and ends with it.
        let hunt = &*Box::leak(Box::new(Stepped::<Hunt>::open(pack)?.into_results().search));
        Ok(Player { hunt, worker: hunt.worker(Box::new(Cpu::best()))? })
    }

    pub fn play(&mut self, Unit { unit }: Unit) -> Reply {
        Ok(to_json(&Step::play(self.hunt, &mut *self.worker, Cpu::best().name(), unit)?))
    }
}

/// Keeps the last forecast, with the seed and the games that it was fitted to.
#[derive(Default)]
pub struct Viewer(Option<(u64, u64, Option<Forecast>)>);

/// The games a second, if the hunt is running.
#[derive(Deserialize)]
pub struct Pace {
    rate: Option<f64>,
}

/// `HuntData` in the pages' types.
#[derive(Serialize)]
struct View<'a> {
    seed: String,
    units: u64,
    games: u64,
    seconds: f64,
    rate: f64,
    best: Vec<&'a Game>,
    endless: Vec<&'a Deal>,
    records: Vec<NewRecord>,
    expected_tricks: Option<u64>,
    published: Vec<Published>,
}

/// A published game, and what it takes to pass it at the hunt's rate.
#[derive(Serialize)]
struct Published {
    deal: &'static Deal,
    tricks: u64,
    credit: String,
    odds_in_an_hour: Option<f64>,
    seconds_for_even_odds: Option<f64>,
}

impl Viewer {
    pub fn show(&mut self, Pace { rate }: Pace, pack: &Source) -> Reply {
        let stepped = Stepped::<Hunt>::open(pack)?;
        let (units, results) = (stepped.units(), stepped.into_results());
        let Results { search: hunt, findings, effort } = &results;
        let (forecast, games) = (self.forecast(&results)?, effort.items as f64);
        let rate = rate.unwrap_or(if effort.seconds > 0.0 { games / effort.seconds } else { 0.0 });
        let published = |(tricks, record): (u64, &'static bmn_records::Record)| Published {
            deal: &record.deal,
            tricks,
            credit: record.credit(),
            odds_in_an_hour: forecast.map(|it| it.odds(rate * HOUR_SECONDS, tricks + 1)),
            seconds_for_even_odds: forecast
                .and_then(|it| Some(it.games_for(0.5, tricks + 1)? / rate)),
        };
        Ok(to_json(&View {
            seed: hunt.seed.to_string(),
            units,
            games: effort.items,
            seconds: effort.seconds,
            rate,
            best: findings.best(Measure::Tricks).collect(),
            endless: findings.endless().collect(),
            records: hunt.new_records(findings),
            expected_tricks: forecast.map(|it| it.best(games, 0.5)),
            published: bmn_records::finished(hunt.deck).into_iter().rev().map(published).collect(),
        }))
    }

    /// A fit plays games of its own, so it stands until the hunt is four times as long.
    fn forecast(&mut self, results: &Results<Hunt>) -> Result<Option<Forecast>, Box<dyn Error>> {
        let (seed, games) = (results.search.seed, results.effort.items);
        match self.0 {
            _ if games < FORECAST_FROM_GAMES => Ok(None),
            Some((fitted, at, forecast)) if fitted == seed && games / 4 < at => Ok(forecast),
            _ => Ok(self.0.insert((seed, games, Forecast::of(results)?)).2),
        }
    }
}
