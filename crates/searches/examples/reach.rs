//! Measures how evenly deals and forks meet the long families, and how soon they find the longest.
//!
//! Every figure comes from fixed seeds, so any machine prints the same. It takes a quarter of an hour on two cores.

use std::{cmp::Reverse, collections::HashMap};

use bmn_engine::{Cpu, Packed};
use bmn_records::Settled;
use bmn_rules::{Deck, Measure};
use bmn_runner::{Effort, Error, Results, Search, complete};
use bmn_searches::hunt::{Finds, HuntPlan, Model, fork_worth};
use rayon::prelude::*;

/// Decks that are small enough for a hunt to meet each long family many times.
const SMALL_DECKS: [&str; 4] = ["16,2,2,2,2", "20,3,2,3,0", "18,2,3,3,0", "14,2,2,2,2"];
const FAMILIES: usize = 300;
/// A list of the best holds every long family of so many games.
const PIECE: u64 = 1 << 16;
/// The atlas is sampled at every so many decks with ten million deals, and forks.
const DECK_STRIDE: usize = 12;
const GOOD_WORTH: f64 = 1.3;

fn main() -> Result<(), Error> {
    SMALL_DECKS.iter().try_for_each(|deck| coverage(deck.parse().expect("it is a deck")))?;
    shared_families()?;
    work_to_the_longest()
}

fn both(deals: HuntPlan) -> Result<[HuntPlan; 2], Error> {
    Ok([deals.clone(), deals.of_forks()?])
}

/// How a hunt met one family.
struct Met {
    tricks: u64,
    times: u64,
    first_after: u64,
}

/// A hunt of so many games, with each family of at least `tricks` that it met.
struct Survey {
    families: HashMap<Packed, Met>,
    results: Results<HuntPlan>,
}

fn survey(hunt: &HuntPlan, seed: u64, games: u64, tricks: u64) -> Result<Survey, Error> {
    let search = HuntPlan { seed, keep: 200, max_threshold: None, ..hunt.clone() };
    let (mut families, mut findings) = (HashMap::<Packed, Met>::new(), Finds::default());
    let mut worker = search.worker(Box::new(Cpu::best()))?;
    for played in (PIECE..=games).step_by(PIECE as usize) {
        // Far enough in for only the threshold to count.
        let end = (1 << 40) + u128::from(played);
        let finds = worker.finish(end - u128::from(PIECE)..end)?;
        for game in finds.best(Measure::Tricks).filter(|game| game.length.tricks >= tricks) {
            let family = Packed::new(&game.deal).expect("it fits").fate().family();
            let new = Met { tricks: 0, times: 0, first_after: played };
            let met = families.entry(family).or_insert(new);
            (met.tricks, met.times) = (met.tricks.max(game.length.tricks), met.times + 1);
        }
        search.merge(&mut findings, finds);
    }
    drop(worker);
    let effort = Effort { items: games / PIECE * PIECE, ..Effort::default() };
    Ok(Survey { families, results: Results { search, findings, effort } })
}

fn two_seeds(hunt: &HuntPlan, games: u64, tricks: u64) -> Result<[Survey; 2], Error> {
    let (one, other) =
        rayon::join(|| survey(hunt, 1, games, tricks), || survey(hunt, 2, games, tricks));
    Ok([one?, other?])
}

/// The pairs of finds, one from each seed, that are of the same one of these families; and all pairs.
fn pairs<'a>(seeds: &[Survey; 2], families: impl Iterator<Item = &'a Packed>) -> (f64, f64) {
    let times =
        |family| seeds.each_ref().map(|it| it.families.get(family).map_or(0, |met| met.times));
    let [shared, one, other] =
        families.map(times).fold([0; 3], |[shared, ones, others], [one, other]| {
            [shared + one * other, ones + one, others + other]
        });
    (shared as f64, one as f64 * other as f64)
}

/// How the longest families of a small deck are met, beside what a hunt says of it.
fn coverage(deck: Deck) -> Result<(), Error> {
    let hunts = both(HuntPlan::new(deck, 0)?)?;
    let mut surveys = Vec::new();
    for hunt in &hunts {
        let trial = survey(hunt, 0, 1 << 22, u64::MAX)?.results;
        let forecast = Model::of(&trial)?.expect("the deck has a tail").unaided();
        let typical = forecast.best(f64::INFINITY, 0.5) * 4 / 5;
        let games =
            (1..).map(|step| step << 22).find(|&it| forecast.coverage(it as f64, typical) > 0.995);
        surveys.push(two_seeds(hunt, games.expect("coverage rises"), hunt.threshold)?);
    }
    let mut longest = HashMap::<Packed, u64>::new();
    for (family, met) in surveys.iter().flatten().flat_map(|it| &it.families) {
        longest.entry(*family).and_modify(|it| *it = met.tricks.max(*it)).or_insert(met.tricks);
    }
    let mut longest = Vec::from_iter(longest);
    longest.sort_by_key(|&(family, tricks)| (Reverse(tricks), family));
    longest.truncate(FAMILIES);
    println!(
        "{deck}: its {} families of {} to {} tricks",
        longest.len(),
        longest[longest.len() - 1].1,
        longest[0].1
    );

    for (hunt, seeds) in hunts.iter().zip(&surveys) {
        let forecast = Model::of(&seeds[0].results)?.expect("the deck has a tail");
        let (shared, all) = pairs(seeds, longest.iter().map(|(family, _)| family));
        let unevenness = shared * longest.len() as f64 / all - 1.0;
        print!(
            "  {}: worth {:.1}, unevenness {unevenness:.2}; coverage said and seen",
            hunt.strategy, forecast.worth_per_game.value
        );
        let mean = |of: &dyn Fn(&(Packed, u64)) -> f64| {
            longest.iter().map(of).sum::<f64>() / longest.len() as f64
        };
        let said = |games: u64| mean(&|&(_, tricks)| forecast.coverage(games as f64, tricks));
        for level in [0.5, 0.9, 0.99] {
            let mut all = (PIECE..=seeds[0].results.effort.items).step_by(PIECE as usize);
            let Some(games) = all.find(|&games| said(games) >= level) else { continue };
            let has = |it: &&Survey, family: &Packed| {
                it.families.get(family).is_some_and(|met| met.first_after <= games)
            };
            let seen =
                mean(&|(family, _)| seeds.iter().filter(|it| has(it, family)).count() as f64 / 2.0);
            print!("  {:.3} {seen:.3}", said(games));
        }
        println!();
    }
    Ok(())
}

/// The 40-card deck has too many long families to list, but two seeds share more the less even they are.
fn shared_families() -> Result<(), Error> {
    const TRICKS: u64 = 230;
    let hunts = both(HuntPlan { threshold: 140, ..HuntPlan::new(Deck::CAMICIA, 0)? })?;
    for (hunt, games) in hunts.iter().zip([1_000_000_000, 400_000_000]) {
        let seeds = two_seeds(hunt, games, TRICKS)?;
        let [one, other] = seeds.each_ref().map(|it| it.families.len() as f64);
        let shared = pairs(&seeds, seeds[0].families.keys()).0;
        println!(
            "the 40-card deck, {}: two seeds share {shared} of {one} and {other} families of {TRICKS} tricks, or 1 pair in {:.2e}",
            hunt.strategy,
            one * other / shared
        );
    }
    Ok(())
}

fn work_to_the_longest() -> Result<(), Error> {
    let has_forks =
        |row: &&Settled| HuntPlan::new(row.deck, 0).and_then(|it| it.of_forks()?.check()).is_ok();
    let large = bmn_records::atlas().iter().rev().filter(|row| row.deals >= 10_000_000);
    let decks: Vec<_> = large.step_by(DECK_STRIDE).filter(has_forks).collect();
    let work = |row: &&Settled| {
        let until_tricks = Some(row.longest_by_tricks.length.tricks);
        let hunt = HuntPlan { games: Some(row.deals), until_tricks, ..HuntPlan::new(row.deck, 1)? };
        let [deals, forks] = both(hunt)?.map(|hunt| complete(hunt, &Cpu::best().into(), 1));
        let games = |it: Results<HuntPlan>| {
            it.search.is_satisfied(&it.findings).then_some(it.effort.items as f64)
        };
        Ok((fork_worth(row.deck)?, games(deals?), games(forks?)))
    };
    let rows: Vec<_> = decks.par_iter().map(work).collect::<Result<_, Error>>()?;
    for (name, is_good) in [("at least", true), ("under", false)] {
        let rows: Vec<_> = rows.iter().filter(|row| (row.0 >= GOOD_WORTH) == is_good).collect();
        let mut ratios: Vec<f64> = rows.iter().filter_map(|row| Some(row.2? / row.1?)).collect();
        ratios.sort_by(f64::total_cmp);
        let missed = [
            rows.iter().filter(|it| it.1.is_none()).count(),
            rows.iter().filter(|it| it.2.is_none()).count(),
        ];
        println!(
            "{} atlas decks where a fork is worth {name} {GOOD_WORTH}: games of forks over games of deals {:.2?}; deals and forks miss the longest in {missed:?}",
            rows.len(),
            [1, 5, 9].map(|tenths| ratios.get(ratios.len() * tenths / 10))
        );
    }
    Ok(())
}
