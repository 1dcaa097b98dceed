//! `bmn loops`, end to end.

use crate::common::{Scratch, bmn, json};
use serde_json::Value;

const SMALL: &str = "loops --deck 12,2,2,0,0 --seed 1";

fn findings(mut object: Value) -> Value {
    object["seconds"].take();
    object
}

#[test]
fn a_small_deck_gives_the_cycles_and_deals_that_its_census_counts() {
    for deck in ["12,2,2,0,0", "14,4,0,0,0", "10,0,2,2,0"] {
        let loops = json(&format!("loops --deck {deck} --seed 1 --units 2"));
        let census = json(&format!("census --deck {deck}"));
        assert_eq!(loops["balanced_cycles"], census["cycles"], "{deck}");
        assert_eq!(loops["balanced_deals"], census["endless"], "{deck}");
    }
}

#[test]
fn five_units_build_the_catalogue_but_for_its_wide_cycle() {
    let loops = json("loops --seed 1 --units 5");
    let mut catalogue: Vec<_> = bmn_records::catalogue().iter().collect();
    catalogue.retain(|cycle| cycle.period.tricks > 6);
    let expected = catalogue.iter().map(
        |it| serde_json::json!({"deal": it.deal, "period": it.period, "balanced": it.balanced}),
    );
    assert_eq!(loops["found"], Value::from_iter(expected));
    assert_eq!(loops["balanced_cycles"], 272);
    assert_eq!(loops["longest_period"]["period"]["tricks"], 200);
}

#[test]
fn the_text_accounts_for_every_cycle_kept_and_for_a_period_twice_its_cycle() {
    let ran = bmn("loops --deck 8,4,0,0,0 --seed 1 --units 2").exits(0);
    ran.prints("simulator: 5.")
        .prints("a fair deal: 4,")
        .prints("no fair deal was found: at least 1.");
    bmn("loops --explain J--/-J-").exits(0).prints("half as long").prints("goes round twice");
    bmn("family J--/-J-").exits(0).prints("goes round twice");
    assert!(
        !bmn("loops --explain --------------------J--Q-Q-Q-Q-K-KJ--K-K-A-A-A-AJ-/J-")
            .exits(0)
            .stdout
            .contains("twice")
    );
}

#[test]
fn the_modules_are_listed_with_their_open_values() {
    let command = "loops --deck 12,3,1,1,1 --seed 1 --units 1 --modules";
    bmn(&format!("{command} --csv --raw")).exits(0).prints("\n--J,-,J-\n").prints("[QKA]");
    assert!(bmn(&format!("{command} --json")).exits(0).objects().len() > 3);
}

#[test]
fn shards_resuming_and_threads_do_not_change_the_answer() {
    let scratch = Scratch::new();
    let whole = findings(json(&format!("{SMALL} --units 5 --threads 1")));
    for shard in 0..2 {
        scratch.json(&format!("{SMALL} --units 5 --dir shards --shard {shard}/2"));
    }
    assert_eq!(findings(scratch.json("report shards")), whole);
    scratch.json(&format!("{SMALL} --units 2 --dir resumed"));
    assert_eq!(findings(scratch.json("loops --units 5 --dir resumed --threads 3")), whole);
    let verified = scratch.json("verify shards --recompute 2");
    assert!(verified["checked"].as_u64() >= whole["cycles"].as_u64());
}

#[test]
fn every_form_of_the_results_can_be_verified() {
    let scratch = Scratch::new();
    for (name, flag) in [("loops.txt", ""), ("loops.csv", "--csv"), ("loops.jsonl", "--json")] {
        scratch.write(name, bmn(&format!("{SMALL} --units 2 {flag}")).exits(0).stdout);
        assert!(scratch.json(&format!("verify {name}"))["checked"].as_u64() > Some(0), "{name}");
    }
}

#[test]
fn an_interrupted_run_shows_what_it_has() {
    let running = Scratch::new().start(SMALL);
    let running = running.until(|running| running.stderr().contains("with a fair deal"));
    running.signal("INT").exits(130).prints("endless, period");
}

#[test]
fn a_deck_without_loops_says_none_found() {
    bmn("loops --deck 10,0,0,0,0 --units 4").exits(0).prints("none found");
    assert_eq!(json("loops --deck 1,1,0,0,0 --units 7")["longest_period"], Value::Null);
}

#[test]
fn a_given_loop_is_taken_apart_and_built_on() {
    let casella = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";
    let shape = &json(&format!("loops --explain {casella}"))["shape"];
    let modules = shape["modules"].as_array().unwrap();
    let mut sizes: Vec<_> = modules
        .iter()
        .map(|one| (one["cards"].as_str().unwrap().len(), one["period"].as_u64().unwrap()))
        .collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [(3, 1), (14, 2), (32, 4)]);

    let found = json(&format!("loops --from {casella} --units 1"))["found"].take();
    let of_its_period =
        found.as_array().unwrap().iter().filter(|one| one["period"]["tricks"] == 62);
    assert!(of_its_period.count() > 1, "{found}");
}

#[test]
fn bad_input_is_refused_before_any_work() {
    bmn("loops --from J-/--").exits(2).notes("not a loop");
    bmn("loops --explain J-/--").exits(2).notes("not a loop");
    bmn("loops --from --J-/K-J- --deck 8,4,0,0,0").exits(2).notes("lacks");
    bmn("loops --deck 200,4,4,4,4").exits(2).notes("120 cards");
    bmn("loops --svg plot.svg").exits(2).notes("no lengths");
}

#[test]
fn a_large_deck_is_searched_by_the_third_method() {
    let scratch = Scratch::new();
    scratch.json("loops --deck 88,4,4,4,4 --seed 1 --units 2 --dir run");
    assert!(scratch.read("run/shard-0-of-1.journal").contains(r#""methods":[3]"#));
    assert!(!scratch.bmn("verify run --recompute 1").exits(0).stderr.contains("cannot redo"));
}
