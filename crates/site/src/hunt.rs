//! A hunt in the page. All its state is a pack, which the page stores.

use bmn_core::{
    Deal, Error, Game, Hunt, NewRecord, Source,
    unstable::{HuntPlayer, HuntStep, Model, SteppedHunt, published_games, words},
};
use bmn_web::{Tile, tile, to_json};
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
    Ok(SteppedHunt::new(seed.trim().parse().map_err(unreadable)?)?.pack()?)
}

/// The next units, and what they took.
#[derive(Deserialize)]
pub struct Work {
    steps: Vec<HuntStep>,
    seconds: f64,
    threads: usize,
}

pub fn add(Work { steps, seconds, threads }: Work, pack: &Source) -> Reply {
    let mut hunt = SteppedHunt::open(pack)?;
    hunt.add(steps, seconds, threads)?;
    Ok(hunt.pack()?)
}

#[derive(Deserialize)]
pub struct Unit {
    unit: u64,
}

pub fn play(Unit { unit }: Unit, player: &mut HuntPlayer) -> Reply {
    Ok(to_json(&player.play(unit)?))
}

/// Keeps the last forecast, with the seed and the games that it was fitted to.
#[derive(Default)]
pub struct Viewer(Option<(u64, u64, Option<Model>)>);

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
    tiles: Vec<Tile>,
    best: &'a [Game],
    endless: &'a [Deal],
    records: &'a [NewRecord],
    published: Vec<Published>,
}

/// A published game, and the time that gives even odds of passing it at the hunt's rate.
#[derive(Serialize)]
struct Published {
    deal: &'static Deal,
    tricks: u64,
    credit: String,
    wait: Option<String>,
}

impl Viewer {
    pub fn show(&mut self, Pace { rate }: Pace, pack: &Source) -> Reply {
        let stepped = SteppedHunt::open(pack)?;
        let hunt = stepped.answer()?;
        let (model, games) = (self.model(&stepped, &hunt)?, hunt.games as f64);
        let when = if rate.is_some() { "now" } else { "on average" };
        let rate = rate.or((hunt.seconds > 0.0).then(|| games / hunt.seconds)).unwrap_or(0.0);
        let published = published_games(hunt.deck).into_iter().rev().map(|(tricks, record)| {
            let seconds = model.and_then(|it| Some(it.games_for(0.5, tricks + 1)? / rate));
            let wait = seconds.filter(|it| it.is_finite()).map(words::time);
            Published { deal: &record.deal, tricks, credit: record.credit(), wait }
        });
        let published: Vec<_> = published.collect();
        let expected = model.map(|it| format!("forecast: {}", it.best(games, 0.5)));
        let mut tiles = vec![
            tile("Games", words::rough(games), format!("in {}", words::time(hunt.seconds))),
            tile("Games a second", words::rough(rate), when),
            tile(
                "Your longest",
                words::counted(hunt.longest_tricks, "trick"),
                expected.unwrap_or_default(),
            ),
        ];
        tiles.extend(published.first().map(|&Published { tricks, .. }| {
            let chance = model.map(|it| to_one_figure(it.odds(rate * HOUR_SECONDS, tricks + 1)));
            let term = format!("Odds of passing {}", words::exact(tricks));
            tile(term, chance.map_or("…".to_owned(), words::odds), "in an hour")
        }));
        let Hunt { seed, games, best, endless, records, .. } = &hunt;
        let (seed, units) = (seed.to_string(), stepped.units());
        Ok(to_json(&View { seed, units, games: *games, tiles, best, endless, records, published }))
    }

    /// A fit plays games of its own, so it stands until the hunt is four times as long.
    fn model(
        &mut self,
        stepped: &SteppedHunt,
        &Hunt { seed, games, .. }: &Hunt,
    ) -> Result<Option<Model>, Error> {
        match self.0 {
            _ if games < FORECAST_FROM_GAMES => Ok(None),
            Some((fitted, at, model)) if fitted == seed && games / 4 < at => Ok(model),
            _ => Ok(self.0.insert((seed, games, stepped.model()?)).2),
        }
    }
}

/// So far out, the "one in" of a forecast is good to one figure at best.
fn to_one_figure(chance: f64) -> f64 {
    format!("{:.0e}", 1.0 / chance).parse().map_or(chance, f64::recip)
}
