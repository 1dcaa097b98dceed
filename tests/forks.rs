//! `hunt --strategy forks`, as users run it. `gpu.rs` has it on a GPU.

use std::collections::HashSet;

use crate::common::{Scratch, bmn, json};
use bmn::{Deal, Deck, Game, Outcome, Rules, play};
use bmn_engine::{Cpu, Packed};
use bmn_runner::Search;
use bmn_searches::hunt::HuntPlan;
use serde_json::Value;

fn forks(options: &str) -> Value {
    json(&format!("hunt --strategy forks {options}"))
}

fn number(object: &Value, name: &str) -> f64 {
    object[name].as_f64().unwrap_or_else(|| panic!("no {name} in {object}"))
}

#[test]
fn each_find_is_a_fair_deal_of_its_own_family() {
    for deck in ["standard", "camicia", "jass", "20,3,0,0,3", "56,1,0,0,1", "0,4,4,4,4"] {
        let hunt = forks(&format!("--deck {deck} --seed 1 --games 100001 --keep 20"));
        assert_eq!((&hunt["strategy"], &hunt["games"]), (&"forks".into(), &100_001.into()));
        let best: Vec<Game> = serde_json::from_value(hunt["best"].clone()).unwrap();
        let families = best.iter().map(|game| Packed::new(&game.deal).unwrap().fate().family());
        assert_eq!(families.collect::<HashSet<_>>().len(), 20, "{deck}");
        for Game { deal, length } in best {
            assert!(deal.is_balanced() && deal.deck() == deck.parse().unwrap());
            assert_eq!(play(&deal, Rules::Standard, u64::MAX).length(), length);
        }
    }
}

#[test]
fn forks_find_what_the_census_knows() {
    for deck in ["12,2,2,0,0", "8,2,2,1,1"] {
        let census = json(&format!("census --deck {deck}"));
        let hunt = forks(&format!("--deck {deck} --seed 1 --games 2e6 --threshold 20"));
        assert_eq!(hunt["best"][0], census["longest_by_tricks"]);
        let endless: Vec<Deal> = serde_json::from_value(hunt["endless"].clone()).unwrap();
        assert_eq!(endless.len() as u64, census["cycles"], "{deck}");
        let is_endless =
            |deal| matches!(play(deal, Rules::Standard, u64::MAX), Outcome::Endless { .. });
        assert!(endless.iter().all(|deal| deal.is_balanced() && is_endless(deal)));
    }
}

#[test]
fn their_worth_is_the_deals_that_find_as_many() {
    let finds = |hunt: HuntPlan, games: u128| {
        let mut worker = hunt.worker(Box::new(Cpu::best())).unwrap();
        let finds = worker.finish(1 << 29..(1 << 29) + games).unwrap();
        let extended = finds.forks.values().map(|long| &long.extended).chain([&finds.extended]);
        extended.map(|tricks| tricks.at_least(330)).sum::<u64>() as f64 / games as f64
    };
    let deals = HuntPlan { threshold: 160, ..HuntPlan::new(Deck::STANDARD, 2).unwrap() };
    let ratio = finds(deals.clone().of_forks().unwrap(), 1 << 22) / finds(deals, 1 << 24);
    assert!(ratio > 2.8, "{ratio}");

    let hunt = forks("--seed 3 --games 4e6 --threshold 160");
    let [worth, error] = ["worth", "worth_error"].map(|name| number(&hunt, name) / 4e6);
    assert!(
        (worth - ratio).abs() < 3.0 * error && error < 0.15 * worth,
        "{worth} ± {error}, {ratio}"
    );
    let deals = json(&format!("hunt --seed 3 --games {} --threshold 160", hunt["worth"]));
    assert_eq!((&deals["worth"], &deals["worth_error"]), (&deals["games"], &0.into()));
    let [by_forks, by_deals] = [&hunt, &deals].map(|it| number(&it["forecast"], "record_odds"));
    assert!((0.3..3.0).contains(&(by_forks / by_deals)), "{by_forks} against {by_deals}");
}

#[test]
fn a_forecast_counts_their_worth() {
    let forecast = |strategy| {
        json(&format!("forecast --strategy {strategy} --trial 2s --rate 7e9 --tricks 1165"))
    };
    let [forks, deals] = ["forks", "deals"].map(forecast);
    assert_eq!((&forks["strategy"], &deals["worth_per_game"]), (&"forks".into(), &1.0.into()));
    let saving = number(&deals["targets"][0], "games") / number(&forks["targets"][0], "games");
    let share_of_worth = saving / number(&forks, "worth_per_game");
    assert!((0.5..1.3).contains(&share_of_worth), "{saving} {forks}");
}

#[test]
fn they_pool_beside_deals_of_the_same_seed() {
    let scratch = Scratch::new();
    let forks = scratch.json("hunt --strategy forks --seed 1 --games 1e6 --dir forks");
    scratch.json("hunt --seed 1 --games 2e6 --dir deals");
    scratch.json("hunt --strategy forks --seed 1 --games 1e5 --keep 2 --dir again");
    let pool = scratch.json("report forks deals again --pack all.bmn");
    assert_eq!(pool["games"], 3_000_000);
    // The pool fits its tail to the deals too.
    let of_forks = (number(&pool, "worth") - 2e6) / number(&forks, "worth");
    assert!((0.98..1.02).contains(&of_forks), "{of_forks}");
    let strategies = pool["runs"].as_array().unwrap().iter().map(|run| &run["strategy"]);
    assert!(strategies.eq(&["deals", "forks", "forks"].map(Value::from)));
    assert_eq!(scratch.json("report all.bmn"), pool);
    scratch.bmn("report all.bmn").exits(0).prints("forks of seed 1").prints("they are worth ");
    assert_eq!(scratch.json("verify all.bmn --recompute 5")["failed"], 0);
    for form in ["--json", "--csv", ""] {
        for path in ["forks", "all.bmn"] {
            scratch.write("results", scratch.bmn(&format!("report {path} {form}")).stdout);
            assert_eq!(scratch.json("verify results")["checked"], 10, "{path} {form}");
        }
    }
}

#[test]
fn coverage_says_how_surely_no_longer_game_exists() {
    for strategy in ["deals", "forks"] {
        let line = |games| {
            format!("hunt --strategy {strategy} --deck 14,2,2,2,0 --seed 1 --games {games}")
        };
        let [little, much] = ["1e3", "3e6"].map(|games| number(&json(&line(games)), "coverage"));
        assert!(little < 0.05 && (0.99..=1.0).contains(&much), "{strategy}: {little} {much}");
    }
    bmn("hunt --deck 14,5,1,0,0 --seed 1 --games 3e5").exits(0).prints("If a longer game exists");
}

#[test]
fn the_threshold_rises_with_the_units_number() {
    let scratch = Scratch::new();
    // Unit 3,000 alone, which lies past the last rise.
    let shard = "--strategy forks --seed 1 --games 2e10 --shard 3000/9000";
    for (options, threshold) in [("", 401), ("--max-threshold 300", 300)] {
        let hunt = scratch.json(&format!("hunt {shard} {options} --dir {threshold}"));
        assert_eq!((&hunt["threshold"], &hunt["max_threshold"]), (&244.into(), &threshold.into()));
        let journal = scratch.read(&format!("{threshold}/shard-3000-of-9000.journal"));
        assert!(journal.contains(&format!(r#""forks":{{"{threshold}":{{"games":4194304,"#)));
    }
}

#[test]
fn a_cpu_alone_stays_on_deals_and_a_saved_hunt_on_its_own_strategy() {
    assert_eq!(json("hunt --games 1000 --devices none")["strategy"], "deals");
    let scratch = Scratch::new();
    scratch.json("hunt --strategy forks --games 1000 --dir run");
    let resumed = scratch.bmn("--json hunt --games 2000 --dir run --devices none").exits(0);
    assert_eq!(resumed.notes("with no GPU").object()["strategy"], "forks");
    scratch.bmn("hunt --strategy deals --dir run").exits(2).notes("has --strategy forks");
}

#[test]
fn impossible_requests_are_refused_with_the_cause() {
    for (options, cause) in [
        ("--strategy forks --deck 36,5,5,4,4", "at most 16 court cards"),
        ("--strategy forks --deck 10,4,0,0,0", "two or more values"),
        ("--strategy forks --deck 35,4,4,4,4", "odd"),
        ("--strategy forks --max-threshold 100", "below the threshold, which is 244"),
        ("--max-threshold 400", "needs --strategy forks"),
        ("--strategy spoons", "auto, deals, forks"),
    ] {
        bmn(&format!("hunt --games 1 {options}")).exits(2).notes(cause);
    }
}

#[test]
fn a_deck_that_is_searched_through_offers_no_odds_of_a_longer_game() {
    // It is not in the atlas, so only the coverage can say so.
    let deck: Deck = "40,3,0,2,1".parse().unwrap();
    assert!(bmn_records::proved_longest(deck).is_none());
    let hunt = json(&format!("hunt --deck {deck} --seed 1 --games 3e7"));
    let (coverage, odds) = (number(&hunt, "coverage"), number(&hunt["forecast"], "odds"));
    assert!(coverage > 0.9 && odds < 1.0 - coverage + 0.05, "{coverage} {odds}");
}
