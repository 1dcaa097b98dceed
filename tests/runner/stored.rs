//! Runs that earlier releases saved. Never change these files: a new format gets new ones.

use std::path::Path;

use serde_json::Value;

use crate::{
    common::{Scratch, json},
    files::{answer, copy},
};

/// Each has shard 0 of 2 finished, and shard 1 stopped early.
const FORMAT_1: [(&str, &str); 4] = [
    ("hunt", "--deck camicia --seed 1 --keep 2 --threshold 150 --games 20000"),
    ("census", "--deck 12,2,2,0,0"),
    ("stats", "--deck 12,2,2,0,0 --seed 1 --games 20000"),
    ("loops", "--deck 12,2,2,0,0 --seed 1 --units 5"),
];

#[test]
fn format_1_is_verified_and_resumed() {
    for (command, options) in FORMAT_1 {
        let scratch = Scratch::new();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runner/format-1");
        copy(&stored.join(command), &scratch.path("run"));
        assert_eq!(scratch.json("report run")["missing"][0]["shard"], "1/2");
        assert_eq!(scratch.json("verify run --recompute 99")["failed"], Value::from(0));
        scratch.bmn(&format!("{command} --dir run --shard 1/2")).exits(0).notes("resuming after");
        let alone = json(&format!("{command} {options}"));
        assert_eq!(answer(scratch.json("report run")), answer(alone), "{command}");
    }
}
