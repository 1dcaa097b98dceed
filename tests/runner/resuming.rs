//! Stopping a run in every way, and going on with it.

use std::fs;

use serde_json::json;

use crate::{
    common::{Scratch, json},
    runner::SHORT,
    runner::files::{JOURNAL, answer, decode, encode, forge, played, snapshot},
};

mod signals {
    use super::*;
    use crate::common::Running;

    /// Runs that no machine finishes.
    const ENDLESS: [&str; 2] = ["hunt --seed 7 --games 1e15", "census --deck camicia"];
    const SLOWLY: &str = "--threads 2 --kernel scalar";

    fn saved(scratch: &Scratch) -> usize {
        let bytes = fs::read(scratch.path(JOURNAL)).unwrap_or_default();
        bytes.iter().filter(|&&byte| byte == b'\n').count()
    }

    /// Starts a run in `run`, and waits until it has saved something new.
    fn saving(scratch: &Scratch, run: &str) -> Running {
        let before = saved(scratch);
        scratch
            .start(&format!("--json {run} --dir run {SLOWLY}"))
            .until(|_| saved(scratch) > before)
    }

    #[test]
    fn ctrl_c_prints_the_results_so_far() {
        let scratch = Scratch::new();
        let hunt =
            scratch.start("hunt --threads 1").until(|hunt| hunt.stderr().contains("best so far"));
        hunt.signal("INT").exits(130).notes("interrupted").prints("The longest, one per family");
    }

    #[test]
    fn a_signal_saves_all_that_it_prints() {
        for (run, signal) in ENDLESS.into_iter().zip(["TERM", "INT"]) {
            let scratch = Scratch::new();
            let ran = saving(&scratch, run).signal(signal).exits(130).notes("same command resumes");
            let mut report = scratch.json("report run");
            assert_eq!(report["missing"][0]["done"], played(&ran.object()));
            report.as_object_mut().unwrap().remove("missing");
            assert_eq!(answer(report), answer(ran.object()), "{run}");
        }
    }

    #[test]
    fn a_hunt_gives_the_same_answer_after_signals_and_kills() {
        let scratch = Scratch::new();
        let mut done = 0;
        for signal in ["KILL", "TERM", "KILL"] {
            saving(&scratch, ENDLESS[0]).signal(signal);
            let before = std::mem::replace(&mut done, played(&scratch.json("report run")));
            assert!(done > before);
        }
        let games = done + 1_000_000;
        let resumed = scratch.bmn(&format!("--json hunt --dir run --games {games}")).exits(0);
        let alone = answer(json(&format!("hunt --seed 7 --games {games}")));
        assert_eq!(answer(resumed.notes("resuming after").object()), alone);
        assert_eq!(answer(scratch.json("report run")), alone);
    }

    #[test]
    fn a_census_gives_the_same_answer_after_a_kill() {
        // These deals outlast the first save on one scalar thread of any machine.
        let (scratch, census) = (Scratch::new(), "census --deck 10,2,2,2,2 --shard 0/2");
        let journal = scratch.path("run/shard-0-of-2.journal");
        let slow = scratch.start(&format!("{census} --dir run --threads 1 --kernel scalar"));
        assert_eq!(slow.until(|_| journal.exists()).signal("KILL").stdout, "");
        let resumed = scratch.bmn(&format!("--json {census} --dir run")).exits(0);
        assert_eq!(resumed.notes("resuming after").object(), json(census));
    }

    #[test]
    fn a_live_shard_can_be_reported_but_not_run_twice() {
        let scratch = Scratch::new();
        let first = saving(&scratch, ENDLESS[0]);
        let manifest = scratch.read("run/manifest.json");
        scratch.bmn("hunt --dir run --games 2e15").exits(2).notes("already running shard 0/1");
        assert_eq!(scratch.read("run/manifest.json"), manifest);

        let live = scratch.bmn("--json report run").exits(0).notes("missing: shard 0/1").object();
        scratch.bmn("verify run").exits(0);
        let last = first.signal("TERM").exits(130).object();
        assert!((1..=played(&last)).contains(&played(&live)));
        assert_eq!(played(&scratch.json("report run")), played(&last));
    }

    /// With a limit on the size of files, the system takes part of a write and refuses the rest.
    #[cfg(unix)]
    fn run_out_of_room(scratch: &Scratch, line: &str, room: u64) {
        let limited = format!(r#"ulimit -f {}; exec "$@""#, room / 512);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &limited, "sh", crate::common::BMN]).args(line.split(' '));
        // Its own output goes to pipes, which the limit does not reach.
        let output = shell.current_dir(scratch.path("")).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{stderr}");
        assert!(stderr.contains(&format!("{JOURNAL}: cannot save")), "{stderr}");
        assert!(!output.stdout.is_empty(), "the results so far are printed");
    }

    #[cfg(unix)]
    #[test]
    fn a_full_disk_stops_the_run_and_counts_nothing_twice() {
        for run in SHORT {
            let (scratch, saved_run) = (Scratch::new(), format!("{run} --dir run"));
            run_out_of_room(&scratch, &saved_run, 512);
            assert!(snapshot(&scratch.path("run")).keys().all(|name| !name.starts_with('.')));

            scratch.json(&format!("{saved_run} --time 0s"));
            let journal = scratch.read(JOURNAL);
            run_out_of_room(&scratch, &saved_run, journal.len() as u64 + 512);
            let torn = scratch.read(JOURNAL);
            assert!(torn.len() > journal.len() && torn.starts_with(&journal));

            let alone = answer(json(run));
            assert_eq!(answer(scratch.json(&saved_run)), alone, "{run}");
            assert_eq!(answer(scratch.json("report run")), alone, "{run}");
        }
    }
}

#[test]
fn what_a_killed_save_left_is_removed_by_the_next_run() {
    let scratch = Scratch::new();
    scratch.json("hunt --games 1000 --dir run");
    let before = snapshot(&scratch.path("run"));
    scratch.write("run/.bmn-draft-x1y2z3", &scratch.read(JOURNAL)[..100]);
    scratch.json("hunt --dir run");
    assert_eq!(snapshot(&scratch.path("run")), before);
}

#[test]
fn runs_too_short_for_a_unit_count_their_time_and_still_advance() {
    let scratch = Scratch::new();
    let short = || scratch.json("loops --deck 12,2,2,0,0 --seed 1 --time 0s --dir run");
    let first = short();
    assert!(first["units"] == 0 && first["seconds"].as_f64() > Some(0.0), "{first}");
    scratch.bmn("verify run --recompute 9").exits(0);
    assert_eq!(short()["units"], 1);
}

#[test]
fn a_torn_last_line_is_done_again() {
    for run in SHORT {
        let scratch = Scratch::new();
        let alone = answer(scratch.json(&format!("{run} --dir run")));
        let journal = scratch.read(JOURNAL);
        let header = journal.find('\n').unwrap() + 1;
        for length in [header + 3, journal.len() / 2, journal.len() - 2] {
            scratch.write(JOURNAL, &journal[..length]);
            assert!(played(&scratch.json("report run")) < played(&alone));
            assert_eq!(answer(scratch.json(&format!("{run} --dir run"))), alone, "{run}");
            assert_eq!(answer(scratch.json("report run")), alone, "{run}");
        }
    }
}

#[test]
fn a_journal_that_an_editor_saved_loses_nothing() {
    let scratch = Scratch::new();
    scratch.json("hunt --seed 7 --games 1e5 --dir run");
    let (journal, longer) = (scratch.read(JOURNAL), answer(json("hunt --seed 7 --games 2e5")));
    for edited in [journal.trim_end().to_owned(), journal.replace('\n', "\r\n") + "\r\n"] {
        scratch.write(JOURNAL, edited);
        scratch.bmn("hunt --games 2e5 --dir run").exits(0).notes("resuming after 100,000 games");
        assert_eq!(answer(scratch.json("report run")), longer);
    }
}

#[test]
fn raising_games_appends_to_the_run_and_takes_the_rest_from_its_manifest() {
    for (command, options) in [("hunt", "--keep 3 --threshold 150"), ("stats", "")] {
        let (scratch, run) =
            (Scratch::new(), format!("{command} --deck camicia --seed 7 {options}"));
        scratch.json(&format!("{run} --games 1000 --dir run"));
        for games in [1001, 4096, 300_000] {
            let before = scratch.read(JOURNAL);
            let raised = scratch.json(&format!("{command} --games {games} --dir run"));
            assert_eq!(answer(raised), answer(json(&format!("{run} --games {games}"))));
            assert!(scratch.read(JOURNAL).starts_with(&before));
        }
        let before = snapshot(&scratch.path("run"));
        scratch.bmn(&format!("{command} --dir run")).exits(0).notes("already reached its goal");
        assert_eq!(snapshot(&scratch.path("run")), before);
    }
}

#[track_caller]
fn refused(scratch: &Scratch, line: &str, status: i32, cause: &str) {
    let before = snapshot(&scratch.path("run"));
    assert_eq!(scratch.bmn(line).exits(status).notes(cause).stdout, "");
    assert!(snapshot(&scratch.path("run")) == before, "{line} changed the run");
}

#[test]
fn another_run_is_refused_and_changes_nothing() {
    let scratch = Scratch::new();
    scratch.json("hunt --seed 7 --games 1e5 --dir run --shard 0/2");
    for (line, cause) in [
        ("hunt --shard 0/2 --games 1e6 --seed 8", "has --seed 7, not --seed 8"),
        ("hunt --shard 1/2 --deck camicia", "not --deck 28,4,4,4,0"),
        ("hunt --shard 1/2 --threshold 99", "not --threshold 99"),
        ("hunt --shard 0/3", "split into 2, not 3"),
        ("hunt", "split into 2, not 1"),
        ("hunt --shard 0/2 --games 1e4", "already past a total of 10000"),
        ("hunt --shard 1/2 --games 1e4", "already past a total of 10000"),
        ("stats --shard 0/2", "holds a run of `hunt`, not of `stats`"),
    ] {
        refused(&scratch, &format!("{line} --dir run"), 2, cause);
    }
    refused(&scratch, "hunt --dir run/manifest.json", 2, "is not a directory");
    fs::remove_file(scratch.path("run/manifest.json")).unwrap();
    refused(&scratch, "hunt --dir run --shard 0/2", 1, "journals but no manifest.json");
}

#[test]
fn damage_in_mid_journal_is_named_and_changes_nothing() {
    let scratch = Scratch::new();
    for games in [8192, 16384, 32768] {
        scratch.json(&format!("stats --seed 7 --games {games} --dir run"));
    }
    let journal = scratch.read(JOURNAL);
    let lines: Vec<&str> = journal.split_inclusive('\n').collect();
    for (damaged, cause) in [
        (
            journal.replacen(r#""endless":0"#, r#""endless":1"#, 1),
            "line 2 is damaged: its checksum",
        ),
        ([&lines[..1], &lines[2..]].concat().concat(), "line 2 is damaged: it does not follow"),
        ([&lines[..2], &lines[1..]].concat().concat(), "line 3 is damaged: it does not follow"),
        (
            journal.replacen(lines[2], &"\0".repeat(lines[2].len()), 1) + lines[3],
            "line 3 is damaged",
        ),
        (lines[1..].concat(), "no known format"),
        (String::new(), "line 1 is damaged"),
    ] {
        scratch.write(JOURNAL, damaged);
        refused(&scratch, "stats --games 1e5 --dir run", 1, cause);
        scratch.bmn("report run").exits(1).notes(&format!("rejected: {JOURNAL}")).notes(cause);
        scratch.bmn("verify run").exits(1).prints(JOURNAL).prints(cause);
    }
}

#[test]
fn a_newer_format_is_refused() {
    let scratch = Scratch::new();
    scratch.json("hunt --games 1000 --dir run");
    forge(&scratch, JOURNAL, |lines| lines[0] = json!({"format": 2}));
    refused(&scratch, "hunt --dir run", 2, "journal is in format 2");
    scratch.write("run/manifest.json", r#"{"format": 2}"#);
    for line in ["hunt --dir run", "report run", "verify run"] {
        refused(&scratch, line, 2, "manifest.json is in format 2");
    }
}

#[test]
fn a_long_journal_is_summed_up_and_says_the_same() {
    let (scratch, journal) = (Scratch::new(), "run/shard-0-of-1000.journal");
    let stats = "stats --seed 7 --dir run --shard 0/1000";
    scratch.json(&format!("{stats} --games 1e10 --time 0s"));
    // A long run, which was stopped again and again in its first unit.
    let mut lines = decode(&scratch.read(journal));
    lines[1]["seconds"] = 1.into();
    scratch.write(journal, encode(&lines[0]) + &encode(&lines[1]).repeat(100));

    let resumed = scratch.json(&format!("{stats} --games 4e9"));
    let lines = decode(&scratch.read(journal));
    assert!(lines.len() < 10, "{} lines", lines.len());
    assert!(lines[1]["seconds"].as_f64().unwrap() > 100.0);
    assert_eq!(resumed, json("stats --seed 7 --shard 0/1000 --games 4e9"));
    assert_eq!(scratch.json("report run")["tricks_histogram"], resumed["tricks_histogram"]);
    scratch.bmn("verify run --recompute 2").exits(0);
}
