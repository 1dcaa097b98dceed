//! `hunt`, `bench` and `forecast`, as users run them.

use std::collections::HashSet;

use crate::common::{Scratch, bmn, json};
use bmn::{Deal, Game, Rules, play};
use bmn_engine::{Deals, Fate, Packed, Source};
use serde_json::Value;

fn best(hunt: &Value) -> Vec<Game> {
    serde_json::from_value(hunt["best"].clone()).unwrap()
}

fn family_of(deal: &Deal) -> Packed {
    match Packed::new(deal).unwrap().fate() {
        Fate::Finished { last: name, .. } | Fate::Endless { least: name } => name,
    }
}

#[test]
fn the_best_are_true_sorted_and_of_different_families() {
    for (by, key) in [("tricks", 0), ("cards", 1)] {
        let games = best(&json(&format!(
            "hunt --deck 14,2,2,2,0 --seed 3 --games 5e5 --keep 25 --by {by}"
        )));
        assert_eq!(games.len(), 25);
        assert!(games.is_sorted_by_key(|game| std::cmp::Reverse(
            [game.length.tricks, game.length.cards][key]
        )));
        assert_eq!(
            games.iter().map(|game| family_of(&game.deal)).collect::<HashSet<_>>().len(),
            25
        );
        for Game { deal, length } in games {
            assert!(deal.is_balanced());
            assert_eq!(play(&deal, Rules::Standard, u64::MAX).length(), length);
        }
    }
}

#[test]
fn without_extension_the_best_is_the_longest_game_dealt() {
    let deals = Deals::new(bmn::Deck::STANDARD, Source::Crossed { seed: 9 }).unwrap();
    let tricks =
        |number| play(&deals.deal::<u64>(number).deal(), Rules::Standard, u64::MAX).length().tricks;
    for games in [1, 1000, 50_000] {
        let hunt = json(&format!("hunt --seed 9 --games {games} --threshold 5000"));
        assert_eq!(hunt["games"], games as u64);
        assert_eq!(Some(best(&hunt)[0].length.tricks), (0..games).map(tricks).max());
    }
}

#[test]
fn extension_finds_the_longest_deal_of_the_family() {
    let extended = best(&json("hunt --seed 1 --games 1e6"));
    let dealt = best(&json("hunt --seed 1 --games 1e6 --threshold 5000"));
    assert!(extended[0].length.tricks > dealt[0].length.tricks);
    for game in &extended[..3] {
        assert_eq!(bmn::family(&game.deal, 1 << 20).unwrap().longest.as_ref(), Some(game));
    }
}

#[test]
fn the_double_pack_is_hunted_alike_on_every_kernel_and_extended() {
    let (scratch, hunt) = (Scratch::new(), "hunt --deck double --seed 1 --games 4e4");
    let extended = best(&scratch.json(&format!("{hunt} --dir run")));
    assert_eq!(best(&json(&format!("{hunt} --kernel scalar --threads 1"))), extended);
    assert_eq!(best(&scratch.json("report run")), extended);
    assert_eq!(scratch.json("verify run --recompute 1")["failed"], 0);

    let dealt = best(&json(&format!("{hunt} --threshold 50000")));
    let deals = Deals::new(bmn::Deck::DOUBLE, Source::Crossed { seed: 1 }).unwrap();
    let tricks =
        |it| play(&deals.deal::<u128>(it).deal(), Rules::Standard, u64::MAX).length().tricks;
    assert_eq!(Some(dealt[0].length.tricks), (0..40_000).map(tricks).max());
    assert!(extended[0].length.tricks > dealt[0].length.tricks);
    for game in &extended[..2] {
        assert_eq!(bmn::family(&game.deal, 1 << 21).unwrap().longest.as_ref(), Some(game));
    }
}

#[test]
fn a_hunt_says_when_it_has_given_up_on_games_of_a_large_deck() {
    let (scratch, hunt) = (Scratch::new(), "hunt --deck 112,8,0,0,0 --seed 1 --games 5e4");
    assert_eq!(scratch.json(&format!("{hunt} --dir run"))["capped"][0], "endless");
    assert!(scratch.bmn("report run").exits(0).stdout.contains("too long to tell"));
}

#[test]
fn a_hunt_finds_what_the_census_knows() {
    let census = json("census --deck 12,2,2,0,0");
    let ran =
        bmn("--json hunt --deck 12,2,2,0,0 --seed 1 --games 3e5").exits(0).notes("endless deal: ");
    let hunt = ran.object();
    assert_eq!(hunt["best"][0], census["longest_by_tricks"]);
    assert_eq!(hunt["endless"].as_array().unwrap().len() as u64, census["cycles"]);
    assert_eq!(hunt["games"], 300_000);
}

#[test]
fn it_stops_at_the_length_asked_for_whatever_the_threads() {
    let [one, three] = [1, 3]
        .map(|threads| json(&format!("hunt --seed 2 --until-tricks 450 --threads {threads}")));
    assert!(best(&one)[0].length.tricks >= 450);
    assert_eq!((&one["games"], &one["best"]), (&three["games"], &three["best"]));
}

#[test]
fn the_seed_that_it_picks_and_the_games_that_it_played_repeat_the_hunt() {
    let ran = bmn("--json hunt --time 200ms").exits(0);
    let first = ran.object();
    ran.notes(&format!("--seed {}", first["seed"]));
    let again = json(&format!("hunt --seed {} --games {}", first["seed"], first["games"]));
    assert_eq!(again["best"], first["best"]);
}

/// Only the last work unit of the hunt is played: the one that made the find.
#[test]
fn our_own_record_comes_from_its_command() {
    let own = bmn_records::all().iter().find(|record| record.command.is_some()).unwrap();
    let command = own.command.as_ref().unwrap().strip_prefix("bmn ").unwrap();
    let hunt = json(&format!("{command} --games 5712379904 --shard 1937/2000"));
    assert_eq!(best(&hunt)[0], Game { deal: own.deal.clone(), length: own.outcome.length() });
}

#[test]
fn every_form_of_its_output_verifies() {
    let scratch = Scratch::new();
    for form in ["--json", "--csv", ""] {
        let ran =
            scratch.bmn(&format!("hunt --deck 12,2,2,0,0 --seed 1 --games 1e5 {form}")).exits(0);
        scratch.write("results", ran.stdout);
        let verified = scratch.json("verify results");
        assert!(verified["checked"].as_u64() > Some(10), "{form}: {verified}");
    }
}

#[test]
fn impossible_requests_are_refused_with_the_cause() {
    for (options, cause) in [
        ("--deck 35,4,4,4,4", "odd"),
        ("--deck 106,4,4,4,4", "at most 120"),
        ("--deck 46,4,4,4,4 --strategy forks", "at most 60"),
        ("--deck 36,4,4", "five counts"),
        ("--games 0", "at least 1"),
        ("--keep 0", "from 1 to"),
        ("--threads 0", "from 1 to"),
        ("--time 10", "like 90s"),
        ("--time 10M", "ambiguous"),
        ("--shard 4/4", "count from 0"),
    ] {
        bmn(&format!("hunt {options}")).exits(2).notes(cause);
    }
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    bmn(&format!("hunt --kernel {foreign}")).exits(2).notes("cannot run");
}

#[test]
fn decks_with_nothing_to_find_still_have_a_best() {
    for deck in ["2,0,0,0,0", "60,0,0,0,0", "0,15,15,15,15", "59,1,0,0,0"] {
        assert!(!best(&json(&format!("hunt --deck {deck} --games 5000"))).is_empty(), "{deck}");
    }
}

#[test]
fn every_kernel_has_the_same_signature() {
    let rows = bmn("--json bench --time 1ms").exits(0).objects();
    assert_eq!(rows[0]["kernel"], "scalar");
    assert!(rows.len() >= bmn_engine::Cpu::available().len());
    assert!(rows.iter().all(|row| row["signature"] == rows[0]["signature"]));
}

#[test]
fn the_forecast_holds_for_real_hunts() {
    let forecast = json("forecast --deck camicia --games 2e5 --trial 1ms --tricks 250");
    let [low, high] =
        ["low_tricks", "high_tricks"].map(|bound| forecast["budgets"][0][bound].as_u64().unwrap());
    let bests: Vec<u64> = (0..100)
        .map(|seed| bmn::HuntOptions::new().deck(bmn::Deck::CAMICIA).seed(seed).games(200_000))
        .map(|options| {
            bmn::Work::new().devices("none").hunt(&options).unwrap().answer.best[0].length.tricks
        })
        .collect();
    let within = bests.iter().filter(|best| (low..=high).contains(best)).count();
    assert!((65..=92).contains(&within), "{within} of 100 hunts were within {low} to {high}");
    let reached = bests.iter().filter(|&&best| best >= 250).count() as f64 / 100.0;
    let odds = forecast["targets"][0]["odds"].as_f64().unwrap();
    assert!((reached - odds).abs() < 0.15, "{reached} against {odds}");
}
