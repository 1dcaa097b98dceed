//! A search with no `--dir`, whose terminal goes away.

use crate::{
    common::{Running, Scratch, json},
    runner::files::{answer, played},
};

const HUNT: &str = "--json hunt --seed 7 --threads 1 --kernel scalar";

/// The arguments of the command that follows these words in a log.
fn printed(log: &str, words: &str) -> Vec<String> {
    let line = log.lines().rfind(|line| line.contains(words)).unwrap().replace('\\', "/");
    shlex::split(line.split_once(": ").unwrap().1).unwrap().split_off(1)
}

#[test]
fn a_long_search_saves_itself_unless_it_is_told_not_to_or_cannot() {
    let [scratch, unwilling, unable] = [(); 3].map(|()| Scratch::new());
    unable.write("data", "a file, where the folder should be");
    let unsaved = unwilling.start(&format!("{HUNT} --no-save --time 32s"));
    let (hunt, warned) = (scratch.start(HUNT), unable.start(HUNT));
    let log = hunt.until(|it| it.stderr().contains("to pool it")).signal("KILL").stderr;

    let follow = |words, more: &str| {
        let mut command = scratch.command("--json");
        Running::start(command.args(printed(&log, words)).args(more.split_whitespace()))
            .wait()
            .exits(0)
    };
    let saved = played(&follow("to pack it", "").notes("not running, last saved").object());
    let goal = format!("--games {}", saved + 100_000);
    let resumed = follow("to resume it", &goal).notes("resuming after").object();
    assert_eq!(answer(resumed), answer(json(&format!("hunt --seed 7 --no-save {goal}"))));
    follow("to pack it", "");
    scratch.bmn("hunt --games 1000 --seed 8").exits(0).notes("to resume the newest instead");
    scratch.json("hunt --games 1000 --seed 8 --dir friend");
    assert_eq!(played(&follow("to pool it", "friend").object()), saved + 101_000);

    warned
        .until(|it| it.stderr().contains("goes on unsaved"))
        .signal("INT")
        .exits(130)
        .prints("best");
    unsaved.wait().exits(0);
    assert!(!unwilling.path("data").exists());
}

#[test]
fn a_report_tells_a_live_run_from_a_dead_one() {
    let scratch = Scratch::new();
    let hunt = scratch.start(&format!("{HUNT} --dir run"));
    let hunt = hunt.until(|_| scratch.path(super::files::JOURNAL).exists());
    let live = scratch.bmn("--json report run").exits(0).notes("\nrunning, last saved").object();
    hunt.signal("KILL");
    let dead = scratch.bmn("--json report run").exits(0).notes("not running, last saved").object();
    assert!(live["running"] == true && dead["running"] == false);
    assert!(humantime::parse_rfc3339(dead["last_saved"].as_str().unwrap()).is_ok());
}

#[cfg(unix)]
#[test]
fn a_hangup_saves_and_stops_a_run_unless_it_was_started_to_outlive_one() {
    use std::process::Command;

    let scratch = Scratch::new();
    let start = |wrapper: &str, dir| {
        let mut command = Command::new(wrapper);
        command.arg(crate::common::BMN).args(HUNT.split(' '));
        let hunt = Running::start(command.arg("--dir").arg(scratch.path(dir)));
        hunt.until(|it| it.stderr().contains("best so far"))
    };
    // If the tests were started under `nohup` themselves, every child ignores a hangup.
    if crate::common::run(Command::new("sh").args(["-c", "kill -s HUP $$"])).status.is_none() {
        let stopped = start("env", "run").signal("HUP").exits(130).object();
        assert_eq!(played(&scratch.json("report run")), played(&stopped));
    }

    let hunt = start("nohup", "detached");
    hunt.send("HUP");
    let progress_lines = |hunt: &Running| hunt.stderr().matches("games/s").count();
    let before = progress_lines(&hunt);
    hunt.until(|it| progress_lines(it) > before + 1).signal("TERM").exits(130);
}
