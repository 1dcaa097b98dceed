//! `bmn play`, `bmn verify` and `bmn records`, as a user runs them.

use assert_cmd::Command;
use serde_json::{Value, json};

const RECORD: &str = "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---";
const MANASSE: &str = "Q--J----K--K-J---Q---A---A/---K-K--JA-QA--J-----Q----";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn bmn(args: &[&str], stdin: &str) -> Run {
    let output =
        Command::new(env!("CARGO_BIN_EXE_bmn")).args(args).write_stdin(stdin).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn a_deal_that_starts_with_hyphens_is_a_deal_wherever_it_stands() {
    let (first, second) = RECORD.split_once('/').unwrap();
    for args in [
        &["play", RECORD, "--json"][..],
        &["--json", "play", "--rules", "standard", RECORD],
        &["play", first, "--json", second],
        &["play", first, "/", second, "--json"],
        &["play", "--json", "--", RECORD],
    ] {
        let run = bmn(args, "");
        let expected = json!({"deal": RECORD, "outcome": "finished", "cards": 8344, "tricks": 1164, "winner": 2, "rules": "standard"});
        assert_eq!((run.objects(), run.status, &*run.stderr), (vec![expected], 0, ""), "{args:?}");
    }
}

#[test]
fn a_mistyped_option_is_still_an_option() {
    let run = bmn(&["play", RECORD, "--trase"], "");
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(run.stderr.contains("--trace"), "{}", run.stderr);
}

#[test]
fn the_ending_and_the_cap_are_options() {
    let first =
        |args: &[&str]| bmn(&[&["play", "--json", MANASSE], args].concat(), "").objects().remove(0);
    assert_eq!(first(&["--rules", "contest"])["tricks"], 713);
    assert_eq!(first(&["--max-tricks", "7e2"])["outcome"], "undecided");
}

#[test]
fn a_bad_deal_is_reported_and_the_rest_are_played() {
    for run in [
        bmn(&["play", "--json", "J/-J", "-J-Z/J", "J--/-J-"], ""),
        bmn(&["play", "--json", "--file", "-"], "J/-J\n-J-Z/J\nJ--/-J-\n"),
    ] {
        assert_eq!((run.status, run.objects().len()), (2, 2));
        assert!(run.stderr.contains("unknown card 'Z' at character 4"), "{}", run.stderr);
    }
}

#[test]
fn a_missing_or_empty_file_is_an_error() {
    for (file, message) in [("no-such-file.txt", "no-such-file.txt: "), ("-", "no deals")] {
        let run = bmn(&["play", "--file", file], "just words\n");
        assert!(run.status == 2 && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_mistyped_deck_plays_with_a_warning() {
    let run = bmn(&["play", &RECORD.replacen('-', "Q", 1), "--json"], "");
    assert_eq!((run.status, run.objects().len()), (0, 1));
    assert!(run.stderr.contains("5 queens"), "{}", run.stderr);
}

#[test]
fn a_trace_shows_each_trick() {
    let trace = bmn(&["play", "J/-J", "--trace", "--json"], "").objects()[0]["trace"].clone();
    let expected = json!([
        {"trick": 1, "leader": 1, "pile": "J-", "taker": 1, "hands": ["J-", "J"], "cards": 2},
        {"trick": 2, "leader": 1, "pile": "JJ-", "taker": 2, "hands": ["", "JJ-"], "cards": 5},
    ]);
    assert_eq!(trace, expected);
    assert_eq!(bmn(&["play", RECORD, "--trace"], "").stdout.lines().count(), 1164 + 1);
}

#[test]
fn every_form_of_output_reads_back_in_and_verifies() {
    let deals =
        ["play", RECORD, MANASSE, "J--/-J-", "-/-", "--rules", "contest", "--max-tricks", "1000"];
    let text = bmn(&deals, "").stdout;
    for form in [&[][..], &["--json"], &["--csv"], &["--trace"], &["--trace", "--json"]] {
        let output = bmn(&[&deals, form].concat(), "").stdout;
        let again =
            bmn(&["play", "--file", "-", "--rules", "contest", "--max-tricks", "1000"], &output);
        assert_eq!((again.status, &again.stdout), (0, &text), "{form:?}");
        let verified = bmn(&["verify", "-"], &output);
        assert_eq!((verified.status, &*verified.stdout), (0, "4 checked, 0 failed\n"), "{form:?}");
    }
    assert!(bmn(&["play", RECORD, "--csv"], "").stdout.contains("\n'---AJ"));
}

#[test]
fn verify_names_each_false_claim() {
    let claims = format!("{RECORD}: 1164 tricks\n{MANASSE}: 713 tricks\nJ/-J is endless\n");
    let run = bmn(&["verify", "-", "--json"], &claims);
    let report = &run.objects()[0];
    assert_eq!((run.status, &report["checked"], &report["failed"]), (1, &json!(3), &json!(2)));
    let failure = &report["failures"][0];
    assert_eq!((&failure["file"], &failure["line"]), (&json!("stdin"), &json!(2)));
    assert_eq!(failure["claimed"], json!({"tricks": 713}));
    assert_eq!(failure["replayed"]["tricks"], 712);
    assert_eq!(failure["holds_under"], json!(["contest"]));

    let claim = format!("{MANASSE}: 713 tricks");
    assert!(bmn(&["verify", "-"], &claim).stdout.contains("holds under --rules contest"));
    assert_eq!(bmn(&["verify", "-", "--rules", "contest"], &claim).status, 0);
}

#[test]
fn verify_does_not_pass_what_it_could_not_check() {
    for file in ["", RECORD, "J/-J: 2 tricks\nJ-Z/-J-: 3 tricks", "deal,tricks\nJ/-J,two"] {
        let run = bmn(&["verify", "-"], file);
        assert!(
            run.status == 2 && run.stderr.starts_with("error: stdin"),
            "{file}: {}",
            run.stderr
        );
    }
}

#[test]
fn the_records_carry_credit_and_verify() {
    let listed = bmn(&["records", "--json"], "");
    let records = listed.objects();
    let longest = records.iter().find(|record| record["deal"] == RECORD).unwrap();
    assert_eq!(longest["credit"], "Reed Nessler, 2022");
    let verified = bmn(&["verify", "-", "--json"], &listed.stdout);
    assert_eq!((verified.status, &verified.objects()[0]["checked"]), (0, &json!(records.len())));

    let text = bmn(&["records"], "").stdout;
    assert!(text.contains("610 tricks by Scott Turner"));
    assert_eq!(bmn(&["verify", "-"], &text).status, 0);
}
