//! `bmn verify` and `bmn play --file` on other programs' files, and on forgeries of bmn's own output.

use std::{fs, path::Path, process::Stdio};

use crate::common::{Ran, Scratch, bmn, command, json, run};
use serde_json::{Value, json};

/// 131 tricks and 925 cards, won by player 2.
const DEAL: &str = "--J---------QJA-AJJ-------/QKK---Q--K--A---Q---K---A-";
const CASELLA: &str = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";

/// Runs a command on a file, in whose text `@` is `DEAL`.
fn on_file(line: &str, text: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write("file", text.replace('@', DEAL));
    scratch.bmn(&format!("{line} file"))
}

#[test]
fn the_reported_files_get_their_right_results() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reported");
    for case in fs::read_to_string(folder.join("cases.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let line = if case["command"] == "play" { "--json play --file" } else { "--json verify" };
        let ran = run(command(line).arg(folder.join(case["file"].as_str().unwrap())));
        let is_right = if case["command"] == "play" {
            let deals: Value = ran.objects().iter().map(|game| game["deal"].clone()).collect();
            ran.status == Some(0) && deals == case["deals"]
        } else if case["holds"] == true {
            ran.status == Some(0) && ran.object()["checked"] == case["checked"]
        } else {
            matches!(ran.status, Some(1 | 2))
        };
        assert!(is_right, "{case}: {ran:?}");
    }
}

#[test]
fn what_is_not_understood_is_named_with_its_line() {
    for (text, message) in [
        ("@: 131 tricks\n@: 131 tricks, score 77", "line 2: not understood: \"score 77\""),
        ("@: 131 tricks, best 5", "not understood: \"best 5\""),
        ("@: 131 tricks\n@\nprese: 131", "line 3: not understood: \"prese: 131\""),
        ("@: over 100 tricks", "not understood: \"over 100 tricks\""),
        ("@: not 140 tricks", "not understood: \"not 140 tricks\""),
        ("@: 131 tricks, Alice wins", "not understood: \"wins\""),
        ("@: 131 tricks, player 1 vince", "not understood: \"player 1\""),
        ("@: 131 tricks, a draw", "not understood: \"draw\""),
        ("@: 131 tricks, endless?", "not understood: \"endless?\""),
        ("@: tricks=-131", "not understood: \"tricks=-131\""),
        (
            "@ 131 tricks beats J/-J 2 tricks\n@ 925 131 2",
            "line 2: not understood: \"925 131\", \"2\"",
        ),
        ("@ tricks, cards: 131, 925", "not understood: \"925\""),
        ("deal,duration (cards)\n@,925", "line 2: not understood: \"925\""),
        ("@ takes either player 999 tricks", "not understood: \"player 999\""),
        ("@ 925:138", "not understood: \"925:138\""),
        ("@: 131 tricks\nTotal cards played: 123456", "seems to claim \"cards 123456\""),
        ("@: 1 131 tricks", "seems to claim \"tricks 1131\""),
        ("{\"deals\": [\"@\", \"@\"], \"tricks\": [131, 131]}", "results beside several deals"),
        ("@ J/-J\n131 tricks", "line 1: there are results beside several deals"),
        ("deal\t@\tJ/-J\ntricks\t131\t2", "line 1: there are results beside several deals"),
        ("||tricks||cards||deal||\n|131|925|@|", "line 2: this seems to claim \"tricks 925\""),
        ("cards,deal\n925,@\n#DIV/0!,@", "line 3: \"#DIV/0!\" cannot be read"),
        ("deal,cards\n@,925\n#VALUE!,925", "line 3: the deal is #VALUE!"),
        ("inf,131,@", "line 1: this seems to claim \"endless\""),
        ("deal,tricks\n@,inf", "line 2: this seems to claim \"endless\""),
        ("deal,tricks\n@,-Infinity", "line 2: \"-Infinity\" cannot be read as the count of tricks"),
        ("deal,cards\n@,1e999", "cannot be read as the count of cards"),
        ("@: 131 tricks, 0.9k cards", "not understood: \"0.9k cards\""),
        ("@ won in 131 tricks by player 1", "not understood: \"won in\""),
        ("{\"games\": [{\"deal\": \"@\"}, {\"tricks\": 9}]}", "has results but no deal"),
        ("deal,tricks\n@,131\nMaxine,999", "line 3: this row has results but no deal"),
    ] {
        on_file("verify", text).exits(2).notes(message);
    }
}

#[test]
fn a_row_with_no_header_may_have_spaces_in_its_numbers() {
    let record = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---";
    for row in ["8 344,1 164,", "8\u{a0}344;1\u{a0}164;", "1 164\t8 344\t"] {
        let row = format!("{row}{record}");
        on_file("verify", &row).exits(0).prints("1 checked");
        assert_ne!(on_file("verify", &row.replace("164", "165")).status, Some(0), "{row}");
    }
}

#[test]
fn labels_say_what_a_name_means() {
    let table = "mazzo,carte,prese,vincitore\n@,925,131,2\n";
    on_file("verify", table).exits(2).notes("\"vincitore: 2\"").notes("--label");
    let labels = "verify --label carte=cards --label Prese=tricks --label vincitore=winner";
    on_file(labels, table).exits(0).prints("1 checked");
    on_file(labels, &table.replace("131", "132")).exits(1);
    on_file("verify --label Stiche=tricks --label score=ignore", "@ 131 Stiche, score 77").exits(0);
    on_file("verify --label score=points", "").exits(2).notes("period_tricks");
}

#[test]
fn an_unknown_column_beside_results_is_listed_once() {
    let ran = on_file("--json verify", "seed,deal,tricks,score\n1,@,131,7\n2,@,131,8\n").exits(0);
    assert_eq!(ran.object()["ignored"], json!(["file: score"]));
    assert_eq!(ran.stderr, "ignored in file: score\n");
    on_file("verify", ",deal,tricks\n0,@,131").exits(0).notes("file: a column with no name");
}

#[test]
fn words_beside_a_deal_that_may_be_results_are_listed_once() {
    for (words, listed) in [
        ("infinito=true", "infinito"),
        ("gagnant: A", "gagnant"),
        ("A", "A"),
        ("A takes all the cards", "takes"),
        ("beats the old record with 999 cards", "the old record with"),
    ] {
        let ran = on_file("verify", &format!("@: 131 tricks; {words}\n").repeat(2)).exits(0);
        assert_eq!(ran.stderr, format!("ignored in file: {listed}\n"));
    }
}

#[test]
fn nothing_is_ignored_in_an_explained_cycle() {
    let explained = bmn(&format!("loops --explain={CASELLA}")).exits(0);
    assert_eq!(on_file("verify", &explained.stdout).exits(0).stderr, "");
}

#[test]
fn figures_that_no_deal_goes_with_are_listed_once() {
    for text in [
        "@: 131 tricks\nthe best so far has 99 tricks\nthe best so far has 98 tricks",
        "\n99 tricks\n\n@: 131 tricks",
        "@: 131 tricks\nscore 77",
        "\nThe following is endless\n@: 131 tricks",
        "\nover 99 tricks\n@: 131 tricks",
        "\n# 99 tricks\n@: 131 tricks",
        "\n6999,999,030-004\n\n@: 131 tricks",
        "@: 131 tricks\n{\"tricks\": 99}",
    ] {
        let ran = on_file("verify", text).exits(0);
        assert_eq!(ran.stderr, "ignored in file: figures that no deal goes with, from line 2\n");
    }
    for text in ["@\n131 tricks\nSearch finished", "{\"tricks\": 131, \"deals\": [\"@\"]}"] {
        assert_eq!(on_file("verify", text).exits(0).stderr, "");
    }
}

#[test]
fn totals_in_our_own_text_and_tables_are_said_to_be_unchecked() {
    let deck = "--deck 12,2,2,0,0";
    for (line, status) in [
        ("family J-Q--/-J---", 0),
        (&format!("census {deck}"), 0),
        (&format!("census {deck} --csv"), 2),
        (&format!("atlas {deck}"), 0),
        (&format!("atlas {deck} --csv"), 0),
        (&format!("stats {deck} --seed 1 --games 1e4"), 0),
        (&format!("loops {deck} --seed 1 --units 2"), 0),
        (&format!("hunt {deck} --seed 1 --games 1e4"), 0),
    ] {
        let text = bmn(line).exits(0).stdout;
        on_file("verify", &text).exits(status).notes("checked only in the output of --json");
    }
    assert_eq!(on_file("verify", &bmn("play J/-J --csv").stdout).exits(0).stderr, "");
}

#[test]
fn a_table_of_tricks_claims_nothing_of_its_game() {
    let table = bmn(&format!("play {DEAL} J--/-J- --trace --csv")).exits(0).stdout;
    assert_eq!(on_file("verify", &table).exits(2).notes("without --trace").stdout, "");
}

#[test]
fn the_positions_of_a_family_are_checked_in_every_form() {
    for (deal, positions) in [("J-Q--/-J---", 12), ("J--/-J-", 3)] {
        for form in ["", "--csv", "--json"] {
            let rows = bmn(&format!("family {deal} --positions {form}")).exits(0).stdout;
            let ran = on_file("--json verify", &rows).exits(0).notes("next");
            assert_eq!(ran.object()["checked"], positions, "{deal} {form}");
        }
        let text = bmn(&format!("family {deal} --positions")).stdout;
        on_file("verify", &text.replace("; 1 trick", "; 2 tricks")).exits(1);
    }
}

/// The JSON pointer of every number in `value`.
fn numbers(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![at.to_owned()],
        Value::Array(items) => {
            items.iter().take(1).flat_map(|it| numbers(it, &format!("{at}/0"))).collect()
        }
        Value::Object(fields) if at.ends_with("histogram") => {
            fields.keys().take(1).map(|it| format!("{at}/{it}")).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, it)| numbers(it, &format!("{at}/{name}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn each_figure_of_our_own_json_is_checked_or_said_to_be_unproven() {
    for (line, unproven) in [
        (&*format!("family {CASELLA}"), ""),
        ("family J--Q--/-K--J-", ""),
        ("census --deck 12,2,2,0,0", ""),
        ("atlas --deck 12,2,2,0,0", ""),
        (
            "stats --deck 12,2,2,0,0 --seed 1 --games 1e4",
            "/seed /first_player_win_rate /first_player_win_rate_error",
        ),
        ("loops --deck 12,2,2,0,0 --seed 1 --units 2", "/seed /units /seconds /cycles"),
    ] {
        let honest = json(line);
        let verdict = on_file("--json verify", &honest.to_string()).exits(0).object();
        assert!(
            verdict["unclaimed"] == 0 && (unproven.is_empty() || verdict["unproven"] != json!([])),
            "{verdict}"
        );
        for pointer in
            numbers(&honest, "").iter().filter(|it| !unproven.split(' ').any(|not| not == *it))
        {
            let mut forged = honest.clone();
            let figure = forged.pointer_mut(pointer).unwrap();
            *figure = figure.as_u64().map_or(json!(0.123), |it| json!(it + 1));
            assert_eq!(on_file("verify", &forged.to_string()).status, Some(1), "{line}: {pointer}");
        }
    }
}

#[test]
fn a_forgery_that_adds_up_is_caught_by_recounting_the_family() {
    let mut census = json("census --deck 12,2,2,0,0 --rules contest");
    let moved = census["found"][0]["balanced"].as_u64().unwrap() + 1;
    census["found"][0]["balanced"] = moved.into();
    census["endless"] = (census["endless"].as_u64().unwrap() + 1).into();
    for (name, length) in [("tricks_histogram", "3"), ("cards_histogram", "20")] {
        census[name][length] = (census[name][length].as_u64().unwrap() - 1).into();
    }
    on_file("verify", &census.to_string())
        .exits(1)
        .prints("fair deals reach the cycle")
        .prints(" 1 failed");
    for text in
        [format!("deal,balanced\n{CASELLA},31"), format!("{CASELLA} endless # 29 fair deals")]
    {
        on_file("verify", &text).exits(1).prints("has 30 fair deals");
    }
}

#[test]
fn a_saved_census_whose_forged_counts_add_up_is_caught() {
    let (scratch, journal) = (Scratch::new(), "run/shard-0-of-1.journal");
    scratch.json("census --deck 12,2,2,0,0 --dir run");
    scratch.bmn("verify run").exits(0).notes("only a recomputation could prove");
    let honest = scratch.read(journal);
    let (earlier, line) = honest.trim_end().rsplit_once('\n').unwrap();
    let honest: Value = serde_json::from_str(&line[9..]).unwrap();
    let cycle = honest["findings"]["cycles"].as_object().unwrap().keys().next().unwrap();
    let in_cycle = format!("/cycles/{}/deals", cycle.replace('/', "~1"));
    for (raised, cause) in [
        (&["/undecided"][..], "undecided"),
        (&["/endless", &in_cycle], "fair deals reach the cycle"),
    ] {
        let mut forged = honest.clone();
        let changes =
            raised.iter().map(|it| (*it, 1)).chain([("/tricks/3", -1), ("/cards/20", -1)]);
        for (pointer, change) in changes {
            let count = forged["findings"].pointer_mut(pointer).unwrap();
            *count = (count.as_i64().unwrap() + change).into();
        }
        let checksum = crc32fast::hash(forged.to_string().as_bytes());
        scratch.write(journal, format!("{earlier}\n{checksum:08x} {forged}\n"));
        scratch.bmn("verify run").exits(1).prints(cause);
    }
}

/// The status of a command whose reader has gone before it prints.
fn status_unread(scratch: &Scratch, line: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    scratch.command(line).stdout(writer).stderr(Stdio::null()).status().unwrap().code()
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let scratch = Scratch::new();
    scratch.write("false", "J/-J: 99 tricks\n".repeat(1000));
    scratch.write("spoilt", "J/-J\n".repeat(1000) + "J-Z/-J-");
    assert_eq!(status_unread(&scratch, "verify false"), Some(1));
    assert_eq!(status_unread(&scratch, "play --file spoilt"), Some(2));
    assert_eq!(status_unread(&scratch, &format!("play {DEAL} --trace --svg game.svg")), Some(0));
    assert!(scratch.read("game.svg").starts_with("<svg"));
}

#[test]
fn a_picture_overwrites_neither_another_nor_the_input() {
    let scratch = Scratch::new();
    for name in ["deal.html", "deal.svg"] {
        scratch.write(name, DEAL);
    }
    for line in [
        "play J/-J --svg out --html ./out",
        "family J/-J --svg out --dot out",
        "play --file deal.html --html ./deal.html",
    ] {
        scratch.bmn(line).exits(2).notes("would overwrite");
    }
    let input = fs::File::open(scratch.path("deal.svg")).unwrap();
    let redirected = scratch.command("play --file - --svg deal.svg").stdin(input).output().unwrap();
    assert_eq!((redirected.status.code(), &*scratch.read("deal.svg")), (Some(2), DEAL));
    assert!(!scratch.path("out").exists());
}
