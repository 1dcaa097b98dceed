//! `bmn verify` and `bmn play --file` on other people's files.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::common::{Ran, Scratch, command, run};

/// 131 tricks and 925 cards, won by player 2.
pub const DEAL: &str = "--J---------QJA-AJJ-------/QKK---Q--K--A---Q---K---A-";

/// Runs a command on a file, in whose text `@` is `DEAL`.
pub fn on_file(line: &str, text: &str) -> Ran {
    on_file_with(line, &[], text)
}

fn on_file_with(line: &str, options: &[String], text: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write("file", text.replace('@', DEAL));
    run(scratch.command(&format!("{line} file")).args(options))
}

fn input(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "inputs", name].iter().collect()
}

fn cases(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(input(name)).unwrap();
    text.lines().map(|case| serde_json::from_str(case).unwrap()).collect()
}

fn each(ran: &Ran, field: &str) -> Value {
    ran.objects().iter().map(|game| game[field].clone()).collect()
}

#[test]
fn each_form_of_a_deal_is_read_or_refused() {
    for case in cases("forms.jsonl") {
        let text = case["input"].as_str().unwrap();
        let typed = run(command("--json play").arg(text));
        for ran in [typed, on_file("--json play --file", text)] {
            let expected = case.get("deal").map_or((2, json!([])), |deal| (0, json!([deal])));
            assert_eq!((ran.status.unwrap(), each(&ran, "deal")), expected, "{case}: {ran:?}");
        }
    }
}

#[test]
fn files_as_people_keep_them_hold_the_same_games() {
    for name in ["no-header.csv", "search-log.txt", "spreadsheet.csv", "two-lines-a-deal.txt"] {
        let played = run(command("--json play --file").arg(input(name))).exits(0);
        assert_eq!(each(&played, "tricks"), json!([712, 703, 623]), "{name}");
        if name != "two-lines-a-deal.txt" {
            run(command("verify").arg(input(name))).exits(0).prints("3 checked");
        }
    }
}

#[test]
fn the_reported_files_get_their_right_results() {
    for case in cases("reported/cases.jsonl") {
        let is_play = case["command"] == "play";
        let with = |options: &[Value]| {
            let file = input("reported").join(case["file"].as_str().unwrap());
            let line = if is_play { "--json play --file" } else { "--json verify" };
            run(command(line).arg(file).args(options.iter().map(|it| it.as_str().unwrap())))
        };
        let is_right = |ran: &Ran| match case["holds"].as_bool() {
            None => ran.status == Some(0) && each(ran, "deal") == case["deals"],
            Some(true) => {
                let is_named = case["must_name"].as_str().is_none_or(|it| ran.stderr.contains(it));
                ran.status == Some(0) && ran.object()["checked"] == case["checked"] && is_named
            }
            Some(false) => matches!(ran.status, Some(1 | 2)),
        };
        let ran = with(&[]);
        let is_refused = ran.status == Some(2) && ran.stderr.contains(", line ");
        let is_excused =
            case["may_refuse"] == true && is_refused || case["only_with_options"] == true;
        assert!(is_right(&ran) || is_excused, "{case}: {ran:?}");
        if let Some(ran) = case["options"].as_array().map(|options| with(options)) {
            assert!(is_right(&ran), "{case}: {ran:?}");
        }
    }
}

#[test]
fn a_table_that_is_saved_again_gives_the_same_result() {
    let rows = [
        ["Finder", "Deal", "Tricks", "Cards"],
        ["Zoë", DEAL, "131", "925"],
        ["Ada", "J/-J", "2", "6"],
    ];
    let scratch = Scratch::new();
    for (mark, end) in [(",", "\n"), (";", "\r\n"), ("\t", "\r\n"), (",", "\r")] {
        for cell in ["$", "\"$\"", " $ "] {
            let row = |row: [&str; 4]| row.map(|it| cell.replace('$', it)).join(mark) + end;
            let (table, empty) = (rows.map(row).concat(), mark.repeat(3) + end);
            let utf_16 =
                format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let latin_1 = table.chars().map(|it| it as u8).collect();
            let texts = [
                format!("\u{feff}{table}"),
                format!("Long games{empty}{empty}{table}{empty}{end}"),
                format!("sep={mark}{end}{table}"),
                table.replace(end, &end.repeat(2)),
                table.replace(end, &format!("{mark}{end}")),
                table.to_uppercase(),
                table.trim_end().to_owned(),
            ];
            for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16, latin_1]) {
                ["saved.csv", "saved.txt"].iter().for_each(|name| scratch.write(name, &bytes));
                let ran = scratch.bmn("verify saved.csv saved.txt");
                let is_right = ran.stdout.ends_with("4 checked, 2 failed\n");
                assert!(is_right, "{:?}: {ran:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

#[test]
fn a_number_that_is_not_understood_is_named_with_its_line() {
    for (text, message) in [
        ("@: 925 cards, 800 hands", "line 1: not understood: \"800"),
        ("@: 131 tricks\n@: 131 tricks, score 77", "line 2: not understood: \"score 77\""),
        ("@: 131 tricks\n@\nprese: 131", "line 3: not understood: \"prese: 131\""),
        ("@: 131 tricks, seed 4 5", "not understood: \"5\""),
        ("@: tricks=-131", "-131"),
        ("@ 925 131", "not understood: \"925\", \"131\""),
        ("@: 131 tricks, 0.9k cards", "not understood: \"0.9k\""),
        ("@: over 100 tricks", "seems to claim \"tricks 100\""),
        ("@: 131 tricks\nSo far, all 123456 cards", "seems to claim"),
        ("\n99 tricks\n\n@: 131 tricks", "line 2: \"99 tricks\" has results, but no deal"),
        ("1,925,131,@", "with no header, only two numbers are read"),
        ("cards,deal\n925,@\n#DIV/0!,@", "line 3: \"#DIV/0!\" cannot be read"),
        ("deal,cards\n@,1e999", "cannot be read as the count of cards"),
        ("deal,tricks\n@,131\n,999", "line 3: this row has no deal"),
        ("{\"games\": [{\"deal\": \"@\", \"tricks\": 9}]}", "no field of this object is a deal"),
    ] {
        on_file("verify", text).exits(2).notes(message);
    }
}

#[test]
fn a_word_a_column_or_a_field_that_is_not_understood_is_listed_once() {
    for (text, listed) in [
        ("seed,deal,tricks,score\n1,@,131,7\n2,@,131,8\n", "score"),
        (",deal,tricks\n0,@,131", "a column with no name"),
        ("@: 131 tricks; infinito\n@: 131 tricks; infinito", "infinito"),
        ("{\"deal\": \"@\", \"tricks\": 131, \"more\": {\"cards\": 1}}", "more"),
    ] {
        let ran = on_file("--json verify", text).exits(0);
        assert_eq!(ran.object()["ignored"], json!([format!("file: {listed}")]));
        assert_eq!(ran.stderr, format!("ignored in file: {listed}\n"));
    }
    let asides = "# best\n2024-01-02 10:20:30 thread 3 seed=9 @: 131 tricks in 1.5 s // so far";
    assert_eq!(on_file("verify", asides).exits(0).stderr, "");
}

#[test]
fn labels_say_what_a_name_means() {
    let table = "mazzo,carte,prese,vincitore\n@,925,131,2\n";
    on_file("verify", table).exits(2).notes("prese").notes("--label");
    let labels = "verify --label carte=cards --label Prese=tricks --label vincitore=winner";
    on_file(labels, table).exits(0).prints("1 checked");
    on_file(labels, &table.replace("131", "132")).exits(1);
    on_file("verify --label Stiche=tricks --label score=ignore", "@ 131 Stiche, score 77").exits(0);
    on_file("verify --label score=points", "").exits(2).notes("period_tricks");
}

#[test]
fn the_pattern_that_a_refusal_shows_reads_its_line() {
    for line in [
        "@: 925 cards, 800 hands",
        "2024-01-02 10:20:30 gen 17 (it's best) @ tricks=131 35% done",
        "| 1 | `@` | 131 tricks | 1999 |",
        "7 & @ & 131 tricks \\\\",
    ] {
        let advice = on_file("verify", line).exits(2).stderr;
        let option = advice.lines().find_map(|it| it.split_once("reads the line: ")).unwrap().1;
        let options = shlex::split(option).unwrap();
        let ran = on_file_with("verify", &options, line).exits(0);
        ran.prints("1 checked").notes("1 line matched the pattern, and 0 did not");
    }
}

#[test]
fn a_claim_that_holds_under_another_reading_says_which() {
    let (first, second) = DEAL.split_once('/').unwrap();
    let in_turn: String = first.chars().zip(second.chars()).flat_map(<[char; 2]>::from).collect();
    for (text, option) in [
        (&*format!("{in_turn}: 131 tricks"), "--dealt alternately"),
        ("A56/6A7: endless", "--notation italian"),
        ("@: 131 tricks, player 1 wins", "--players-from 0"),
    ] {
        on_file("verify", text).exits(1).prints(&format!("the claim holds under {option}"));
        on_file(&format!("verify {option}"), text).exits(0);
    }
    let from_zero = "@: player 1 wins\n-J/-: player 0 wins";
    on_file("verify", from_zero).exits(2).notes("--players-from 0");
}
