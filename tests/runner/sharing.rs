//! Runs whose files others hold: readers on Windows, and dead machines on a shared file system.

use std::fs::{self, File};

use crate::{
    common::{Scratch, json},
    runner::files::{JOURNAL, answer, decode, encode, played},
};

#[test]
fn a_lock_that_nobody_will_release_is_named_and_can_be_ignored() {
    let scratch = Scratch::new();
    scratch.json("hunt --seed 7 --games 1000 --dir run");
    let dead = File::options().write(true).open(scratch.path("run/shard-0-of-1.lock")).unwrap();
    dead.lock().unwrap();
    scratch.bmn("hunt --games 1e5 --dir run").exits(2).notes("NFS").notes("--ignore-locks");
    let resumed = scratch.json("hunt --games 1e5 --dir run --ignore-locks");
    assert_eq!(answer(resumed), answer(json("hunt --seed 7 --games 1e5")));
}

#[test]
fn a_run_that_ignores_locks_stops_when_another_writes_its_journal() {
    let scratch = Scratch::new();
    let (line, journal) = ("hunt --threads 1 --dir run --ignore-locks", scratch.path(JOURNAL));
    let hunt = scratch.start(line).until(|_| journal.exists());
    let mut other = File::options().append(true).open(journal).unwrap();
    std::io::Write::write_all(&mut other, b"\n").unwrap();
    hunt.wait().exits(1).notes("another process is writing");
    scratch.bmn("verify run").exits(0);
}

#[test]
fn a_reader_never_ends_a_run_that_would_sum_up_its_journal() {
    let (scratch, journal) = (Scratch::new(), "run/shard-0-of-1000.journal");
    let stats = "stats --seed 7 --dir run --shard 0/1000";
    scratch.json(&format!("{stats} --games 2e8 --time 0s"));
    let lines = decode(&scratch.read(journal));
    scratch.write(journal, encode(&lines[0]) + &encode(&lines[1]).repeat(100));

    let mut reader = File::options();
    // As most programs open a file, so that it can be neither replaced nor deleted.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut reader, 3);
    let reader = reader.read(true).open(scratch.path(journal)).unwrap();
    let first = scratch.json(stats);
    assert_eq!(played(&scratch.json("report run")), played(&first));
    assert_eq!(scratch.read(journal).lines().count() > 100, cfg!(windows));

    drop(reader);
    // This total reaches a little way into the shard's second unit.
    let more = scratch.json(&format!("{stats} --games 1778200000"));
    assert!(scratch.read(journal).lines().count() < 100);
    assert_eq!(more, json("stats --seed 7 --shard 0/1000 --games 1778200000"));
    assert_eq!(fs::read_dir(scratch.path("run")).unwrap().count(), 3, "a draft is left");
}

#[cfg(windows)]
#[test]
fn a_run_waits_out_a_reader_that_bars_writers() {
    use std::os::windows::fs::OpenOptionsExt;

    let scratch = Scratch::new();
    let before = played(&scratch.json("hunt --games 1e15 --time 0s --dir run"));
    let reader = File::options().read(true).share_mode(1).open(scratch.path(JOURNAL)).unwrap();
    let hunt = scratch.start("--json hunt --threads 1 --dir run");
    let hunt = hunt.until(|hunt| hunt.stderr().contains("another program holds"));
    drop(reader);
    let hunt = hunt.until(|_| played(&scratch.json("report run")) > before);
    let last = hunt.signal("INT").exits(130).object();
    assert_eq!(played(&scratch.json("report run")), played(&last));
    scratch.bmn("verify run").exits(0);
}
