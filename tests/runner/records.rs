//! A record is saved at once, and announced everywhere. No game is known to pass the published
//! one, so these hunts are given a lower one.

use std::fs;

use serde_json::Value;

use crate::{common::Scratch, runner::files::JOURNAL};

const HUNT: &str = "hunt --seed 7 --games 3e5 --record 300";
const TABLE: &str = "richardpmann.com/beggar-my-neighbour-records.html";

/// The deal as the record table writes it.
fn entry(game: &Value) -> String {
    format!("1: {}", game["deal"].as_str().unwrap().replace('/', "\n2: "))
}

#[test]
fn a_record_is_announced_by_the_hunt_and_by_every_report() {
    let scratch = Scratch::new();
    let hunt = scratch.bmn(&format!("--json {HUNT} --dir run")).exits(0);
    let object = hunt.object();
    assert_eq!(object["records"][0]["deal"], object["best"][0]["deal"]);
    let entry = entry(&object["best"][0]);
    hunt.notes("NEW RECORD").notes(&entry).notes(TABLE);

    scratch.json("report run --pack run.bmn --name Ann");
    scratch.json("hunt --seed 8 --games 1000 --record 250 --dir other");
    for paths in ["run", "run.bmn", "run.bmn other"] {
        let text = scratch.bmn(&format!("report {paths}")).exits(0);
        let text = text
            .prints("NEW RECORD: the game below passes 300 tricks")
            .prints(&entry)
            .prints(TABLE);
        scratch.write("report.txt", text.stdout);
        scratch.bmn("verify report.txt").exits(0);
        scratch.bmn(&format!("report {paths} --csv")).exits(0).notes(&entry);
        scratch.write("report.json", scratch.bmn(&format!("--json report {paths}")).stdout);
        scratch.bmn("verify report.json").exits(0);
    }
    scratch.bmn("report run.bmn other").prints(r#"It is credited to "Ann""#);
    scratch.json("hunt --seed 9 --games 1000 --dir unmoved");
    assert_eq!(scratch.json("report run unmoved")["records"], Value::Null);
}

#[test]
fn a_record_outlives_a_journal_that_never_got_it() {
    let scratch = Scratch::new();
    let best = scratch.json(&format!("{HUNT} --dir run"))["best"][0].take();
    fs::remove_file(scratch.path(JOURNAL)).unwrap();
    scratch.bmn("report run --pack run.bmn").exits(0).prints(&entry(&best));
    assert_eq!(scratch.json("report run.bmn")["best"][0], best);
    scratch.bmn("hunt --dir run --games 1").exits(0).notes(&entry(&best));
}

#[test]
fn a_hunt_with_no_directory_saves_its_record_in_a_file() {
    let scratch = Scratch::new();
    let hunt = scratch.bmn(&format!("--json {HUNT}")).exits(0).notes("saved in bmn-record-7.txt");
    assert!(scratch.read("bmn-record-7.txt").contains(&entry(&hunt.object()["best"][0])));
    assert!(scratch.json("verify bmn-record-7.txt")["checked"].as_u64() > Some(0));
}

#[test]
fn an_ordinary_hunt_announces_none() {
    let scratch = Scratch::new();
    let hunt = scratch.bmn("hunt --seed 7 --games 3e5").exits(0);
    assert!(!(hunt.stdout + &hunt.stderr).contains("RECORD"));
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn every_game_past_the_record_is_kept_however_few_the_lists_keep() {
    let (scratch, hunt) = (Scratch::new(), "hunt --seed 7 --games 3e5");
    let deals = |games: &Value| -> Vec<Value> {
        let games = games.as_array().unwrap().iter().filter(|it| it["tricks"].as_u64() > Some(220));
        games.map(|game| game["deal"].clone()).collect()
    };
    let all = deals(&scratch.json(&format!("{hunt} --keep 1000"))["best"]);
    assert!((100..1000).contains(&all.len()));
    let ran = scratch.bmn(&format!("--json {hunt} --keep 1 --record 220 --dir run")).exits(0);
    assert_eq!(deals(&ran.object()["records"]), all);
    assert!(all.iter().all(|deal| ran.stderr.contains(deal.as_str().unwrap())));
    assert_eq!(ran.object()["best"], scratch.json(&format!("{hunt} --keep 1"))["best"]);

    scratch.json("hunt --seed 8 --games 1 --record 220 --dir other");
    scratch.json("report run other --pack pool.bmn");
    assert_eq!(deals(&scratch.json("report pool.bmn")["records"]), all);
    scratch.bmn("report pool.bmn").exits(0).prints(all[all.len() - 1].as_str().unwrap());
    scratch.json("hunt --dir run --record 400");
    scratch.bmn("verify run --recompute 9").exits(0);

    let flood = "hunt --seed 7 --games 2e4 --record 9";
    assert_eq!(scratch.json(flood)["capped"][0], "records");
    scratch.bmn(flood).prints("at least 999 games");
}
