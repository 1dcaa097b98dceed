//! Strangers' hunts as one search.

use std::fs;

use serde_json::{Value, json};

use crate::{
    common::{Scratch, timeless},
    runner::files::{answer, forge, repack, unpack},
};

/// Three hunts with nothing in common but the deck, each packed under its hunter's name.
fn three_hunters() -> (Scratch, Vec<Value>) {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("packs")).unwrap();
    let hunts = [
        ("ann", "--seed 1 --games 2e5"),
        ("bo", "--seed 2 --games 3e5 --threshold 200 --keep 3 --by cards"),
        ("cy", "--seed 3 --games 4e5 --keep 12 --shard 1/4"),
    ];
    let pack = |(name, options)| {
        scratch.json(&format!("hunt {options} --dir {name}"));
        scratch.json(&format!("report {name} --by tricks --pack packs/{name}.bmn --name {name}"))
    };
    let reports = hunts.into_iter().map(pack).collect();
    (scratch, reports)
}

fn list<'a>(object: &'a Value, field: &str) -> &'a [Value] {
    object[field].as_array().unwrap()
}

#[test]
fn a_pool_has_everyones_games_and_credits_each_find() {
    let (scratch, each) = three_hunters();
    let pool = scratch.json("report packs");
    assert_eq!(pool["games"], each.iter().map(|it| it["games"].as_u64().unwrap()).sum::<u64>());
    for (run, alone) in list(&pool, "runs").iter().zip(&each) {
        assert!(["seed", "games", "hunters"].iter().all(|field| run[field] == alone[field]));
    }
    assert_eq!(list(&pool, "best").len(), 12);
    for found in list(&pool, "best") {
        let finder = &each[found["run"].as_u64().unwrap() as usize];
        assert!(list(finder, "best").iter().any(|game| game["deal"] == found["deal"]));
        assert_eq!((&found["seed"], &found["hunters"]), (&finder["seed"], &finder["hunters"]));
    }
    let most =
        |field: &str| each.iter().map(|it| it.pointer(field).unwrap().as_u64()).max().unwrap();
    assert_eq!(pool["best"][0]["tricks"].as_u64(), most("/best/0/tricks"));
    assert!(pool["forecast"]["expected_tricks"].as_u64() > most("/forecast/expected_tricks"));

    let by_cards = scratch.json("report packs --by cards");
    assert!(list(&by_cards, "best").is_sorted_by_key(|it| std::cmp::Reverse(it["cards"].as_u64())));
    scratch
        .bmn("report packs --svg pool.svg")
        .exits(0)
        .prints("Pooled 3 hunts")
        .prints(r#"by "bo""#);
    assert!(scratch.read("pool.svg").contains("<svg"));
}

#[test]
fn packs_of_packs_and_repeats_change_nothing() {
    let (scratch, _) = three_hunters();
    let pool = scratch.json("report packs/cy.bmn packs/ann.bmn packs/bo.bmn");
    scratch.json("report packs/ann.bmn packs/bo.bmn --pack two.bmn --name keeper");
    scratch.json("report two.bmn packs/cy.bmn --pack two.bmn");
    assert_eq!(scratch.json("report two.bmn"), pool);
    assert_eq!(scratch.json("verify two.bmn --recompute 3")["failed"], 0);
    let mut again = scratch.json("report ann two.bmn packs");
    assert_eq!(
        again.as_object_mut().unwrap().remove("duplicates").unwrap().as_array().unwrap().len(),
        4
    );
    assert_eq!(again, pool);
}

#[test]
fn every_form_of_a_pool_can_be_verified() {
    let (scratch, _) = three_hunters();
    for (name, flag) in [("pool.txt", ""), ("pool.csv", "--csv"), ("pool.json", "--json")] {
        scratch.write(name, scratch.bmn(&format!("report packs {flag}")).exits(0).stdout);
        assert!(scratch.json(&format!("verify {name}"))["checked"].as_u64() >= Some(12), "{name}");
    }
}

#[test]
fn another_deck_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.json("hunt --games 1000 --dir usual");
    scratch.json("hunt --games 1000 --deck camicia --dir forty");
    let refused = scratch.bmn("report usual forty --pack both.bmn").exits(2);
    refused.notes("forty and usual hold different runs: one has --deck 28,4,4,4,0");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn bad_runs_are_named_and_the_rest_reported() {
    let (scratch, _) = three_hunters();
    let sound = scratch.json("report packs/ann.bmn packs/bo.bmn");
    forge(&scratch, "cy/shard-1-of-4.journal", |lines| {
        lines[1]["findings"]["by_tricks"][0]["game"]["tricks"] = 1200.into();
    });
    let mut newer = unpack(&scratch, "packs/cy.bmn");
    newer[0]["format"] = 2.into();
    scratch.write("packs/newer.bmn", repack(&newer));
    let whole = fs::read(scratch.path("packs/cy.bmn")).unwrap();
    scratch.write("packs/cy.bmn", &whole[..whole.len() / 2]);
    fs::create_dir(scratch.path("packs/broken")).unwrap();
    scratch.write("packs/broken/manifest.json", "{");
    scratch.write("packs/._ann.bmn", "what a Mac adds to an archive");
    scratch.write("notes.txt", "thanks, all");

    let ran = scratch.bmn("--json report packs cy notes.txt").exits(1);
    let mut pool = timeless(ran.object());
    let rejected = pool.as_object_mut().unwrap().remove("rejected").unwrap();
    assert_eq!((pool, rejected.as_array().unwrap().len()), (sound, 5));
    ran.notes("cy/shard-1-of-4.journal: ")
        .notes("newer.bmn is in format 2")
        .notes("cy.bmn: it is cut short")
        .notes("broken/manifest.json")
        .notes("notes.txt is not a run's directory or a pack");
}

#[test]
fn a_name_stays_text() {
    let (scratch, _) = three_hunters();
    let pack = |name: &str| {
        crate::common::run(
            scratch.command("report ann --pack packs/ann.bmn").arg(format!("--name={name}")),
        )
    };
    pack("Ann\n1165 tricks").exits(2).notes("one line");
    pack(&"Ann".repeat(40)).exits(2).notes("at most 100 characters");
    pack(r#"=1+1,"Zoë" <b>"#).exits(0);
    assert_eq!(scratch.json("report packs")["runs"][0]["hunters"], json!([r#"=1+1,"Zoë" <b>"#]));
    scratch.bmn("report packs --csv").prints(r#","'=1+1,""Zoë"" <b>""#);

    pack("Ann, 1200 tricks").exits(0);
    scratch.write("pool.txt", scratch.bmn("report packs").prints("1200 tricks").stdout);
    scratch.bmn("verify pool.txt").exits(0);

    let mut lines = unpack(&scratch, "packs/ann.bmn");
    lines[2]["hunters"] = json!(["\u{1b}[2JAnn"]);
    scratch.write("packs/ann.bmn", repack(&lines));
    let ran = scratch.bmn("report packs").exits(1).notes("ann.bmn: a name is one line");
    assert!(!(ran.stdout + &ran.stderr).contains('\u{1b}'));
}

#[test]
fn many_runs_add_up() {
    const RUNS: u64 = 200;
    let scratch = Scratch::new();
    scratch.json("hunt --seed 0 --games 100 --keep 1 --dir run");
    scratch.json("report run --pack one.bmn");
    let [header, manifest, body, _] = &unpack(&scratch, "one.bmn")[..] else { panic!() };
    let mut lines = vec![header.clone()];
    for seed in 0..RUNS {
        lines.extend([manifest.clone(), body.clone()]);
        lines[1 + 2 * seed as usize]["parameters"]["seed"] = seed.into();
    }
    lines.push(json!({ "runs": RUNS }));
    scratch.write("many.bmn", repack(&lines));
    let pool = scratch.json("report many.bmn");
    assert_eq!((&pool["games"], list(&pool, "runs").len()), (&json!(100 * RUNS), RUNS as usize));
    assert_eq!((list(&pool, "best").len(), &pool["best"][0]["run"]), (1, &json!(0)));
    // Copying one hunt under other seeds passes a replay, and not a recomputation.
    scratch.bmn("verify many.bmn --recompute 2").exits(1).prints("many.bmn (run ");
}

#[test]
fn a_folder_is_read_to_any_depth() {
    let scratch = Scratch::new();
    for (seed, place) in [(1, "packs"), (2, "packs/club/2026"), (3, "packs/.trash")] {
        fs::create_dir_all(scratch.path(place)).unwrap();
        scratch.json(&format!("hunt --seed {seed} --games 1000 --dir run{seed}"));
        scratch.json(&format!("report run{seed} --pack {place}/mine.bmn"));
    }
    scratch.json("hunt --seed 4 --games 1000 --dir packs/club/live");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", scratch.path("packs/club/back")).unwrap();
    let pool = scratch.bmn("--json report packs").exits(0).notes("no run is left out").object();
    assert_eq!(pool["games"], 3000);
    scratch.write("packs/club/2026/torn.bmn", "");
    scratch.bmn("verify packs").exits(1).prints("torn.bmn");
}

#[test]
fn searches_for_loops_with_different_seeds_are_pooled() {
    let scratch = Scratch::new();
    let cycles = |object: &serde_json::Value| object["found"].as_array().unwrap().clone();
    let runs = [1, 2].map(|seed| {
        scratch.json(&format!("loops --deck 8,2,2,2,2 --seed {seed} --units 2 --dir {seed}"))
    });
    let pool = scratch.json("report 1 2 --pack both.bmn --name Ann");
    assert!(runs.iter().flat_map(cycles).all(|cycle| cycles(&pool).contains(&cycle)));
    assert!(!cycles(&pool).is_empty() && pool["units"] == 4 && pool["seed"].is_null());
    assert_eq!(answer(scratch.json("report both.bmn")), answer(pool.clone()));
    scratch.bmn("report both.bmn").exits(0).prints("seed 2, by \"Ann\"");
    scratch.write("pool.json", pool.to_string());
    scratch.bmn("verify pool.json both.bmn").exits(0);
}

#[test]
fn a_pools_longest_games_are_checked_against_its_best_and_listed_as_unproven() {
    let scratch = Scratch::new();
    for seed in [1, 2] {
        scratch.json(&format!("hunt --seed {seed} --games 1e4 --dir {seed}"));
    }
    let mut pool = scratch.json("report 1 2");
    scratch.write("pool.json", pool.to_string());
    scratch.bmn("verify pool.json").exits(0).notes("longest of its runs");
    let finder = pool["best"][0]["run"].as_u64().unwrap() as usize;
    pool["runs"][finder]["longest"] = 5.into();
    scratch.write("pool.json", pool.to_string());
    scratch.bmn("verify pool.json").exits(1).prints("longer than its run's longest");
}
