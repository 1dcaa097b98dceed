//! Runs that earlier releases saved. Never change these files: a new format gets new ones.

use std::path::Path;

use serde_json::Value;

use crate::{
    common::{Scratch, command, json, run},
    files::{JOURNAL, answer, copy, forge},
};

/// Each has shard 0 of 2 finished, and shard 1 stopped early.
const FORMAT_1: [(&str, &str); 7] = [
    ("hunt-forks", "--strategy forks --seed 1 --keep 2 --threshold 150 --games 20000"),
    ("hunt", "--deck camicia --seed 1 --keep 2 --threshold 150 --games 20000"),
    ("census", "--deck 12,2,2,0,0"),
    ("census-contest", "--deck 12,2,2,0,0 --rules contest"),
    ("census-last-card", "--deck 12,2,2,0,0 --rules last-card"),
    ("stats", "--deck 12,2,2,0,0 --seed 1 --games 20000"),
    ("loops", "--deck 12,2,2,0,0 --seed 1 --units 5"),
];

#[test]
fn format_1_is_verified_and_resumed() {
    for (name, options) in FORMAT_1 {
        let command = name.split('-').next().unwrap();
        let scratch = Scratch::new();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner/format-1");
        copy(&stored.join(name), &scratch.path("run"));
        assert_eq!(scratch.json("report run")["missing"][0]["shard"], "1/2");
        assert_eq!(scratch.json("verify run --recompute 99")["failed"], Value::from(0));
        scratch.bmn(&format!("{command} --dir run --shard 1/2")).exits(0).notes("resuming after");
        let alone = json(&format!("{command} {options}"));
        assert_eq!(answer(scratch.json("report run")), answer(alone), "{name}");
    }
}

/// `reports.jsonl` is from commit aea49e4, less forecasts, gaps and histograms. That also wrote the
/// runs named `-late`, which hold one unit of the largest size.
#[test]
fn stored_runs_give_the_answers_that_the_release_gave() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner/format-1");
    for line in std::fs::read_to_string(stored.join("reports.jsonl")).unwrap().lines() {
        for (name, old) in serde_json::from_str::<Value>(line).unwrap().as_object().unwrap() {
            let in_place =
                |line: String| run(command(&line).current_dir(&stored)).exits(0).object();
            assert_within(old, &in_place(format!("--json report {name}")));
            assert_eq!(in_place(format!("--json verify {name} --recompute 1"))["failed"], 0);
        }
    }
}

/// Objects may have gained fields.
fn assert_within(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().for_each(|(name, old)| assert_within(old, &new[name]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_within(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn format_1_is_packed_whole() {
    for (command, _) in FORMAT_1 {
        let scratch = Scratch::new();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner/format-1");
        copy(&stored.join(command), &scratch.path("run"));
        let report = scratch.json("report run --pack run.bmn");
        assert_eq!(scratch.json("report run.bmn"), report, "{command}");
        assert_eq!(scratch.json("verify run.bmn --recompute 99")["failed"], 0);
    }
}

#[test]
fn packs_of_format_1_are_read() {
    let scratch = Scratch::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner/format-1");
    for (pack, run) in [("census.bmn", "census"), ("pool.bmn", "hunt")] {
        std::fs::copy(stored.join(pack), scratch.path(pack)).unwrap();
        copy(&stored.join(run), &scratch.path(run));
        scratch.bmn(&format!("verify {pack} --recompute 99")).exits(0);
    }
    assert_eq!(scratch.json("report census.bmn"), scratch.json("report census"));
    scratch.json("hunt --deck camicia --seed 2 --games 5000 --keep 3 --dir other");
    scratch.json("report other --pack other.bmn --name Ann");
    assert_eq!(scratch.json("report pool.bmn"), scratch.json("report hunt other.bmn"));
}

#[test]
fn work_by_a_retired_method_is_kept_and_resumed_but_not_recomputed() {
    let scratch = Scratch::new();
    scratch.json("hunt --seed 7 --games 8192 --dir run");
    copy(&scratch.path("run"), &scratch.path("today"));
    // Another method, which missed the best game by cards.
    forge(&scratch, JOURNAL, |lines| {
        for line in &mut lines[1..] {
            line["methods"] = serde_json::json!([0]);
            line["findings"]["by_cards"].as_array_mut().unwrap().remove(0);
            line["samples"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| it["method"] = 0.into());
        }
    });
    let both = scratch.json("report run today");
    assert_eq!((&both["games"], &both["rejected"]), (&8192.into(), &Value::Null));

    let resumed = scratch.json("hunt --games 20000 --dir run");
    assert_eq!(answer(resumed), answer(json("hunt --seed 7 --games 20000")));
    scratch.json("report run --pack run.bmn");
    for path in ["run", "run.bmn"] {
        let verify = scratch.bmn(&format!("verify {path} --recompute 99"));
        verify.exits(0).notes("cannot redo method 0 of `hunt`");
    }
}
