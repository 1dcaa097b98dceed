//! The guarantees in `docs/runs.md`, with real processes.

mod autosave;
mod files;
mod merging;
mod overlaps;
mod packs;
mod pools;
mod records;
mod replacing;
mod resuming;
mod sharing;
mod stored;

use crate::common::{Scratch, bmn, json};
use files::answer;
use serde_json::json;

/// Runs that take a moment, and end in the middle of a unit.
const SHORT: [&str; 4] = [
    "hunt --seed 7 --games 700001",
    "census --deck 12,2,2,2,0",
    "stats --seed 7 --games 700001",
    "hunt --strategy forks --seed 7 --games 300001",
];

#[test]
fn threads_and_kernels_do_not_change_the_answer() {
    for run in SHORT {
        let expected = answer(json(&format!("{run} --threads 1 --kernel scalar")));
        for kernel in bmn_engine::Cpu::available() {
            let object = json(&format!("{run} --threads 5 --kernel {}", kernel.name()));
            assert!(object.get("kernel").is_none_or(|name| name == kernel.name()));
            assert_eq!(answer(object), expected, "{run} on {}", kernel.name());
        }
    }
}

#[test]
fn shards_do_not_change_the_answer() {
    for run in SHORT {
        let scratch = Scratch::new();
        for index in [2, 0, 1] {
            scratch.json(&format!("{run} --dir run --shard {index}/3 --threads {}", index + 1));
        }
        assert_eq!(answer(scratch.json("report run")), answer(json(run)), "{run}");
    }
}

#[test]
fn a_seed_is_picked_and_printed_and_gives_the_same_hunt_again() {
    let [one, other] = [(); 2].map(|()| bmn("--json hunt --games 1000").exits(0));
    let (object, seed) = (one.object(), &one.object()["seed"]);
    assert_ne!(object["best"], other.object()["best"]);
    assert_eq!(answer(json(&format!("hunt --games 1000 --seed {seed}"))), answer(object));
    one.notes(&format!("--seed {seed}"));
}

#[test]
fn shards_that_start_at_once_agree_on_a_seed() {
    let scratch = Scratch::new();
    let start =
        |index| scratch.start(&format!("--json hunt --games 1e5 --dir run --shard {index}/8"));
    let shards: Vec<_> = (0..8).map(start).collect();
    let seeds: Vec<_> =
        shards.into_iter().map(|it| it.wait().exits(0).object()["seed"].take()).collect();
    assert!(seeds.iter().all(|seed| *seed == seeds[0]), "{seeds:?}");
    let alone = json(&format!("hunt --games 1e5 --seed {}", seeds[0]));
    assert_eq!(answer(scratch.json("report run")), answer(alone));
}

#[test]
fn logs_are_plain_lines_when_stderr_is_no_terminal() {
    let hunt = Scratch::new();
    let hunt = hunt.start("hunt --threads 1 --time 1h");
    let log = hunt.until(|hunt| hunt.stderr().contains(" left, best ")).stderr();
    assert!(log.contains("games/s") && log.contains("records passed"), "{log}");
    assert!(!log.contains(['\r', '\x1b']), "{log:?}");
}

#[test]
fn a_slurm_job_uses_no_more_threads_than_it_was_given() {
    let mut hunt = crate::common::command("--json hunt --games 1000 --kernel scalar");
    let object = crate::common::run(hunt.env("SLURM_CPUS_ON_NODE", "1")).exits(0).object();
    assert_eq!(object["threads"], json!(1));
}
