//! A run in one file, honest or not.

use std::fs;

use serde_json::{Value, json};

use crate::{
    common::{Scratch, json},
    runner::files::{add, answer, gzip, repack, unpack},
};

/// A scratch with the run in `run`, and in `run.bmn`.
fn packed(run: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.json(&format!("{run} --dir run"));
    scratch.json("report run --pack run.bmn");
    scratch
}

#[test]
fn packed_shards_merge_as_their_directories_do() {
    for run in
        ["hunt --seed 7 --games 3e5", "census --deck 10,2,2,2,0", "stats --seed 7 --games 1e5"]
    {
        let scratch = Scratch::new();
        for (dir, shard) in [("a", 0), ("a", 2), ("b", 1)] {
            scratch.json(&format!("{run} --dir {dir} --shard {shard}/3"));
        }
        let report = scratch.bmn("report a --pack a.bmn").exits(0).stdout;
        assert_eq!(scratch.bmn("report a.bmn").exits(0).notes("missing: shard 1/3").stdout, report);
        scratch.json("report a.bmn b --pack all.bmn");
        assert_eq!(answer(scratch.json("report all.bmn")), answer(json(run)), "{run}");
        let [replayed, redone] =
            [0, 99].map(|it| scratch.json(&format!("verify all.bmn --recompute {it}")));
        assert!(redone["checked"].as_u64() > replayed["checked"].as_u64());
    }
}

#[test]
fn a_pack_beside_a_later_copy_of_one_shard_counts_both() {
    let scratch = Scratch::new();
    for shard in ["0/2", "1/2"] {
        scratch.json(&format!("hunt --seed 7 --games 1e5 --dir run --shard {shard}"));
    }
    scratch.json("report run --pack early.bmn");
    for dir in ["run", "later"] {
        scratch.json(&format!("hunt --seed 7 --games 3e5 --dir {dir} --shard 0/2"));
    }
    scratch.json("report early.bmn later --pack both.bmn");
    let (both, run) = (scratch.json("report both.bmn"), scratch.json("report run"));
    assert!(["games", "best", "missing"].iter().all(|field| both[field] == run[field]));
    scratch.bmn("verify both.bmn --recompute 99").exits(0);
}

#[test]
fn a_hunt_of_many_shards_is_a_few_kilobytes() {
    let scratch = Scratch::new();
    for shard in 0..12 {
        scratch.json(&format!("hunt --seed 7 --games 1e6 --dir run --shard {shard}/12"));
    }
    scratch.json("report run --pack run.bmn");
    assert!(fs::metadata(scratch.path("run.bmn")).unwrap().len() < 4000);
}

#[test]
fn a_false_pack_is_rejected_by_name() {
    type Forgery = fn(&mut Value);
    let forgeries: [(Forgery, &str, &str); 8] = [
        (
            |it| add(&mut it["findings"]["by_tricks"][0]["game"]["tricks"], 1),
            "0",
            "not a fair deal",
        ),
        (|it| it["findings"]["by_cards"][1]["family"] = "J--/-J-".into(), "0", "not of the family"),
        (|it| it["findings"]["dealt"]["9999"] = 1.into(), "0", "counts of long games"),
        (|it| it["shards"][0]["items"] = u64::MAX.into(), "0", "does not fit its units"),
        (|it| it["shards"][0]["samples"][0]["unit"] = u64::MAX.into(), "0", "its samples"),
        (|it| it["shards"][0]["kernel"] = "\u{1b}[2J".into(), "0", "its kernel"),
        (|it| it["shards"][0]["samples"][0]["digest"] = 1.into(), "99", ": work unit "),
        (|it| _ = it["findings"]["by_cards"].as_array_mut().unwrap().pop(), "99", "its work gives"),
    ];
    let scratch = packed("hunt --seed 7 --games 1e5");
    for (forgery, recompute, cause) in forgeries {
        let mut lines = unpack(&scratch, "run.bmn");
        forgery(&mut lines[2]["blocks"][0]);
        scratch.write("false.bmn", repack(&lines));
        let verify = scratch.bmn(&format!("verify false.bmn --recompute {recompute}"));
        verify.exits(1).prints("false.bmn: ").prints(cause);
        let report = scratch.bmn("--json report false.bmn").exits((recompute == "0").into());
        assert_eq!(report.object()["games"], if recompute == "0" { 0 } else { 100_000 });
    }
}

#[test]
fn games_that_were_claimed_and_never_played_are_caught() {
    let scratch = packed("hunt --seed 7 --games 4096");
    let mut lines = unpack(&scratch, "run.bmn");
    let (units, shard) = (1_000_000, &mut lines[2]["blocks"][0]["shards"][0]);
    shard["items"] = json!(bmn_runner::Units::KERNEL.items(units).start);
    shard["units"] = units.into();
    scratch.write("run.bmn", repack(&lines));
    scratch.bmn("verify run.bmn").exits(0);
    let verify = scratch.bmn("verify run.bmn --recompute 1").exits(1);
    verify.prints("finds what the run lacks").notes("under 0.01% of the work");
}

#[test]
fn a_damaged_or_oversized_pack_is_refused() {
    let scratch = packed("hunt --seed 7 --games 1e4");
    let (whole, lines) = (fs::read(scratch.path("run.bmn")).unwrap(), unpack(&scratch, "run.bmn"));
    let header = gzip(&format!("{}\n", lines[0]));
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let mut unkept = lines.clone();
    unkept[1]["parameters"]["keep"] = 0.into();
    for (bytes, status, cause) in [
        (flipped, 1, "bad.bmn: it is damaged"),
        (whole[..whole.len() - 1].to_vec(), 1, "bad.bmn: it is cut short"),
        (header.clone(), 1, "bad.bmn: it is cut short"),
        (whole.repeat(2), 1, "does not end where it says"),
        (repack(&unkept), 1, "--keep must be from 1"),
        (Vec::new(), 2, "bad.bmn is not a run's directory or a pack"),
        (gzip("some other file"), 2, "bad.bmn is not a run's directory or a pack"),
        ([header, gzip(&" ".repeat(65 << 20))].concat(), 2, "limit of 64 MiB for one run"),
    ] {
        scratch.write("bad.bmn", bytes);
        assert_eq!(scratch.bmn("report bad.bmn").exits(status).notes(cause).stdout, "");
    }
    let huge = fs::File::options().write(true).open(scratch.path("run.bmn")).unwrap();
    huge.set_len(257 << 20).unwrap();
    scratch.bmn("verify run.bmn").exits(2).notes("limit of 256 MiB");
}

#[test]
fn work_that_names_no_true_method_or_has_no_samples_is_damage() {
    let scratch = packed("hunt --seed 7 --games 4096");
    for (methods, cause) in [
        (json!([]), "does not name the method"),
        (json!([99]), "method 99, which this search has never had"),
        (json!([2]), "method 2, which this search has never had"),
        (json!([1]), "no samples"),
    ] {
        let mut lines = unpack(&scratch, "run.bmn");
        let shard = &mut lines[2]["blocks"][0]["shards"][0];
        shard["items"] = json!(bmn_runner::Units::KERNEL.items(1_000_000).start);
        (shard["units"], shard["samples"], shard["methods"]) =
            (json!(1_000_000), json!([]), methods);
        scratch.write("false.bmn", repack(&lines));
        scratch.bmn("verify false.bmn --recompute 1").exits(1).prints(cause);
        assert_eq!(scratch.bmn("--json report false.bmn run").exits(1).object()["games"], 4096);
    }
}

#[test]
fn one_recomputation_serves_all_the_paths_and_goes_where_the_work_is_claimed() {
    let scratch = packed("hunt --seed 7 --games 4096");
    let mut lines = unpack(&scratch, "run.bmn");
    let shard = &mut lines[2]["blocks"][0]["shards"][0];
    shard["items"] = json!(bmn_runner::Units::KERNEL.items(1_000_000).start);
    shard["units"] = 1_000_000.into();
    scratch.write("false.bmn", repack(&lines));
    let verify = |recompute| {
        scratch.bmn(&format!("--json verify run false.bmn run.bmn --recompute {recompute}"))
    };
    let (replayed, redone) = (verify(0).exits(0).object(), verify(1).exits(1).object());
    assert_eq!(redone["checked"], replayed["checked"].as_u64().unwrap() + 1);
    assert_eq!(redone["failures"][0]["file"], "false.bmn");
}

#[test]
fn a_run_with_no_directory_packs_itself() {
    let options = bmn::HuntOptions::new().deck("camicia".parse().ok()).seed(7).games(20_000);
    let Ok(bmn::Source::Pack { bytes, .. }) = bmn::Work::new().hunt(&options).unwrap().pack else {
        panic!("the hunt has no pack");
    };
    let scratch = Scratch::new();
    scratch.write("run.bmn", bytes);
    let alone = json("hunt --deck camicia --seed 7 --games 20000");
    assert_eq!(answer(scratch.json("report run.bmn")), answer(alone));
    scratch.bmn("verify run.bmn --recompute 9").exits(0);
}
