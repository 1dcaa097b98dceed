//! Tables, completions and the manual page, as users ask for them.

use std::collections::HashSet;

use crate::common::{Scratch, bmn, json};

#[test]
fn spreadsheets_get_text_and_programs_get_it_raw() {
    for line in ["play -J-/J--", "play -J-/J-- --trace", "family -J-/J-- --positions", "records"] {
        let [safe, raw] =
            ["", " --raw"].map(|raw| bmn(&format!("{line} --csv{raw}")).exits(0).stdout);
        let cells = |table: &str| -> Vec<String> {
            let rows =
                csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
            rows.flat_map(|row| row.iter().map(str::to_owned).collect::<Vec<_>>()).collect()
        };
        let (safe, raw) = (cells(&safe), cells(&raw));
        assert!(safe != raw && safe.iter().all(|cell| !cell.starts_with(['-', '=', '+', '@'])));
        assert!(safe.iter().map(|cell| cell.trim_start_matches('\'')).eq(&raw), "{line}");
    }
    bmn("records --raw").exits(2).notes("--csv");
    bmn("records --csv --json").exits(2).notes("choose one");
}

#[test]
fn a_trace_has_a_row_for_each_trick() {
    let rows = "deal,trick,leader,pile,taker,first_hand,second_hand,cards\n\
        J-/--,1,1,J-,1,-J-,-,2\nJ-/--,2,1,--J,,-,,5\n";
    assert_eq!(bmn("play J-/-- --trace --csv --raw").exits(0).stdout, rows);
}

#[test]
fn each_position_is_one_trick_before_the_next() {
    for (deal, distance) in [("J-Q--/-J---", "tricks"), ("J--/-J-", "lead_in_tricks")] {
        let rows = bmn(&format!("--json family {deal} --positions")).exits(0).objects();
        let family = json(&format!("family {deal}"));
        assert_eq!(family["positions"], rows.len());
        assert_eq!(family["balanced"], rows.iter().filter(|row| row["balanced"] == true).count());
        for row in &rows {
            let position: bmn::Deal = row["position"].as_str().unwrap().parse().unwrap();
            let outcome = bmn::play(&position, bmn::Rules::Standard, 1000);
            assert_eq!(row[distance], outcome.lead_in().unwrap_or(outcome.length()).tricks);
            let mut table = bmn::Table::new(&position, bmn::Rules::Standard);
            table.skip_trick();
            let next = table.position().filter(|_| table.winner().is_none());
            assert_eq!(row["next"], serde_json::json!(next));
        }
    }
}

#[test]
fn a_file_gives_a_family_for_each_deal_that_can_be_read() {
    let scratch = Scratch::new();
    scratch.write("deals", "J--/-J-\nJ-Z--/-J---\nJ-Q--/-J---\n");
    let rows = scratch.bmn("--json family --file deals").exits(2).notes("line 2").objects();
    assert_eq!((rows.len(), &rows[1]["deal"]), (2, &"J-Q--/-J---".into()));
    assert_eq!(rows[1]["deals"], json("family J-Q--/-J---")["deals"]);
    scratch.write("deals", "# none yet\n");
    scratch.bmn("family --file deals").exits(2).notes("no deals");
}

#[test]
fn every_endless_deal_of_the_catalogue_is_listed_once() {
    let rows = bmn("--json records --endless-deals").exits(0).objects();
    let distinct = |field| rows.iter().map(|row| row[field].as_str()).collect::<HashSet<_>>().len();
    assert_eq!((rows.len(), distinct("deal"), distinct("cycle")), (9055, 9055, 273));
    assert_eq!(
        json(&format!("play {}", rows[0]["deal"].as_str().unwrap()))["lead_in"],
        rows[0]["lead_in"]
    );
}

#[test]
fn shells_and_man_are_told_of_every_command() {
    for line in
        ["completions bash", "completions zsh", "completions fish", "completions powershell"]
    {
        bmn(line).exits(0).prints("forecast").prints("until-tricks");
    }
    bmn("man").exits(0).prints(".TH bmn 1").prints(".SH \"BMN HUNT\"").prints("until\\-tricks");
}
