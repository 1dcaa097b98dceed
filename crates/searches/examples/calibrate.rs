//! Measures forecasts against real hunts, and forecasts and hunts against the atlas.
//!
//! Every figure comes from fixed seeds, so any machine prints the same. It takes a few minutes.

use std::thread::available_parallelism;

use bmn_engine::Cpu;
use bmn_records::Settled;
use bmn_rules::Deck;
use bmn_runner::{Error, Results, complete};
use bmn_searches::hunt::{Basis, HuntPlan, Model};

/// None of the hunts that a forecast is compared with has it.
const TRIAL_SEED: u64 = 1000;
const HUNTS: u64 = 200;
const GAMES_PER_HUNT: u64 = 5_000_000;
/// The atlas is sampled at every so many decks with at least a million deals.
const DECK_STRIDE: usize = 20;

fn main() -> Result<(), Error> {
    forecast_against_hunts()?;
    against_the_atlas()
}

fn run(hunt: HuntPlan) -> Result<Results<HuntPlan>, Error> {
    complete(hunt, &Cpu::best().into(), available_parallelism().map_or(1, usize::from))
}

fn forecast(deck: Deck, games: u64) -> Result<Option<Model>, Error> {
    let trial = run(HuntPlan { games: Some(games), ..HuntPlan::new(deck, TRIAL_SEED)? })?;
    Ok(Basis::of_trial(&trial).model()?.map(Model::unaided))
}

fn best(results: &Results<HuntPlan>) -> u64 {
    results.findings.longest_tricks().unwrap_or(0)
}

/// The values that a tenth, half and nine tenths of the sample lie below.
fn spread(mut sample: Vec<f64>) -> [f64; 3] {
    sample.sort_by(f64::total_cmp);
    [1, 5, 9].map(|tenths| sample[sample.len() * tenths / 10])
}

fn forecast_against_hunts() -> Result<(), Error> {
    let forecast = forecast(Deck::STANDARD, 100_000_000)?.expect("the standard deck has a tail");
    let hunt = HuntPlan { games: Some(GAMES_PER_HUNT), ..HuntPlan::new(Deck::STANDARD, 0)? };
    let hunts = (1..=HUNTS).map(|seed| Ok(best(&run(HuntPlan { seed, ..hunt.clone() })?) as f64));
    let found = spread(hunts.collect::<Result<_, Error>>()?);
    let expected = [0.9, 0.5, 0.1].map(|odds| forecast.best(GAMES_PER_HUNT as f64, odds));
    println!("best of {GAMES_PER_HUNT} games: forecast {expected:?}, {HUNTS} hunts {found:?}");
    for tricks in [500, 600, 700] {
        println!(
            "finds of {tricks} tricks a game: forecast {:.2e}",
            forecast.finds_per_game(tricks)
        );
    }
    let camicia = self::forecast(Deck::CAMICIA, 100_000_000)?.expect("the deck has a tail");
    println!(
        "longest of the 40-card deck: forecast {:?}",
        [0.9, 0.5, 0.1].map(|odds| camicia.best(f64::INFINITY, odds))
    );
    Ok(())
}

fn against_the_atlas() -> Result<(), Error> {
    let large = bmn_records::atlas().iter().filter(|row| row.deals >= 1_000_000);
    let decks: Vec<&Settled> = large.rev().step_by(DECK_STRIDE).collect();
    for (name, mostly_plain) in [("at least", true), ("under", false)] {
        let is_mostly_plain = |row: &&&Settled| 3 * row.deck.courts() <= row.deck.size();
        let (mut forecasts, mut shares, mut missed) = (Vec::new(), Vec::new(), 0);
        for row in decks.iter().filter(|row| is_mostly_plain(row) == mostly_plain) {
            let longest = row.longest_by_tricks.length.tricks;
            let expected =
                forecast(row.deck, 1 << 20)?.map(|forecast| forecast.best(f64::INFINITY, 0.5));
            forecasts.extend(expected.map(|expected| expected as f64 / longest as f64));
            let hunt = HuntPlan {
                games: Some(row.deals),
                until_tricks: Some(longest),
                ..HuntPlan::new(row.deck, 1)?
            };
            let results = run(hunt)?;
            missed += usize::from(best(&results) < longest);
            shares.push(results.effort.items as f64 / row.deals as f64);
        }
        println!("{} decks with {name} two thirds plain cards", shares.len());
        println!(
            "  forecast over true longest: {:.2?} for {} decks",
            spread(forecasts.clone()),
            forecasts.len()
        );
        println!(
            "  games to find it over deals: {:.4?}; {missed} not found in as many games as deals",
            spread(shares)
        );
    }
    Ok(())
}
