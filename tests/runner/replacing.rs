//! No output takes the place of work that it lacks.

use std::fs;

use crate::{
    common::Scratch,
    runner::files::{add, repack, unpack},
};

/// Asserts that a command is refused, and leaves the file as it was.
#[track_caller]
fn spares(scratch: &Scratch, file: &str, line: &str, cause: &str) {
    let before = fs::read(scratch.path(file)).unwrap();
    scratch.bmn(line).exits(2).notes("will not be replaced").notes(cause);
    assert_eq!(fs::read(scratch.path(file)).unwrap(), before);
}

fn two_packs() -> Scratch {
    let scratch = Scratch::new();
    for (seed, name) in [(1, "ann"), (2, "bob")] {
        scratch.json(&format!("hunt --seed {seed} --games 1e4 --dir {name}"));
        scratch.json(&format!("report {name} --pack {name}.bmn"));
    }
    scratch
}

#[test]
fn a_pack_replaces_only_one_whose_work_it_all_has() {
    let scratch = two_packs();
    spares(&scratch, "ann.bmn", "report --pack ann.bmn bob.bmn", "ann.bmn has work that");
    spares(&scratch, "ann/manifest.json", "report ann --pack ann/manifest.json", "or a pack");
    scratch.json("census --deck 8,2,2,0,0 --dir census");
    spares(&scratch, "ann.bmn", "report census --pack ann.bmn", "has work that");

    scratch.json("report ann --pack early.bmn");
    scratch.json("hunt --games 10001 --dir ann");
    scratch.json("report ann --pack ann.bmn --name Ann");
    spares(&scratch, "ann.bmn", "report early.bmn --pack ann.bmn", "has work that");
    assert_eq!(scratch.json("report ann.bmn bob.bmn --pack ann.bmn")["games"], 20_001);
    assert_eq!(scratch.json("report ann bob --pack ann.bmn")["games"], 20_001);
    spares(&scratch, "ann.bmn", "report ann --pack ann.bmn", "ann.bmn (run 2) has work that");
}

#[test]
fn a_pack_that_cannot_be_read_whole_is_never_replaced() {
    let scratch = two_packs();
    scratch.json("report ann bob --pack all.bmn");
    let (whole, lines) = (fs::read(scratch.path("all.bmn")).unwrap(), unpack(&scratch, "all.bmn"));
    let [mut newer, mut false_claim] = [lines.clone(), lines];
    newer[0]["format"] = 2.into();
    add(&mut false_claim[2]["blocks"][0]["findings"]["by_tricks"][0]["game"]["tricks"], 1);
    for (bytes, cause) in [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (repack(&newer), "format 2"),
        (repack(&false_claim), "all.bmn (run 1)"),
    ] {
        scratch.write("all.bmn", bytes);
        spares(&scratch, "all.bmn", "report all.bmn bob.bmn --pack all.bmn", cause);
    }
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let scratch = two_packs();
    for line in [
        "report --svg ann.bmn bob.bmn",
        "hunt --games 9 --svg ann.bmn",
        "atlas --svg ann.bmn",
        "play J-/-- --html ann.bmn",
        "family J-/-- --dot ann.bmn",
        "family J-/-- --figure ann.bmn",
    ] {
        spares(&scratch, "ann.bmn", line, "ann.bmn is not a");
    }
    for line in
        ["play J-/-- --svg one --html two", "family J-/-- --figure one --dot three"].repeat(2)
    {
        scratch.bmn(line).exits(0);
    }
    scratch.bmn("report ann --pack new.bmn --svg ./new.bmn").exits(2).notes("the same file");
}
