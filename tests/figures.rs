//! No find is dropped, and no figure passes for more than it is.

use crate::common::{Scratch, bmn, json};
use bmn::{DEFAULT_MAX_TRICKS, Rules, play};
use serde_json::Value;

fn sum(numbers: impl IntoIterator<Item = Value>) -> u64 {
    numbers.into_iter().map(|number| number.as_u64().unwrap()).sum()
}

#[test]
fn a_sample_keeps_a_deal_for_each_cycle_on_kernels_and_off_them() {
    for sample in ["8,2,2,2,2 --games 1e5", "60,2,0,0,0 --games 300"] {
        let (scratch, line) = (Scratch::new(), format!("stats --seed 1 --deck {sample}"));
        let stats = json(&line);
        let found = stats["found"].as_array().unwrap();
        assert!(!found.is_empty() && stats["capped"].is_null());
        assert_eq!(stats["endless"], sum(found.iter().map(|cycle| cycle["balanced"].clone())));
        let deal = found[0]["deal"].as_str().unwrap();
        assert!(
            play(&deal.parse().unwrap(), Rules::Standard, DEFAULT_MAX_TRICKS).period().is_some()
        );
        bmn(&format!("{line} --csv")).notes(deal);
        scratch.write("stats.txt", bmn(&line).prints(deal).stdout);
        scratch.write("stats.json", stats.to_string());
        scratch.bmn("verify stats.txt stats.json").exits(0);
    }
}

#[test]
fn a_full_list_says_so_in_every_form() {
    let scratch = Scratch::new();
    scratch.json("loops --deck piquet --seed 1 --units 32 --dir loops");
    scratch.bmn("report loops").prints("fair deal: at least 50,00").prints(", with at least ");
    scratch.bmn("report loops --csv").prints(",balanced,capped\n").prints(",true\n");
    assert!(
        scratch.json("report loops")["capped"]
            .as_array()
            .unwrap()
            .contains(&"balanced_deals".into())
    );
}

#[test]
fn a_partial_census_has_no_column_that_passes_for_a_whole_count() {
    let (scratch, census) = (Scratch::new(), "census --deck 12,2,2,0,0 --all-cycles --csv");
    bmn(census).prints(",balanced\n");
    scratch.write(
        "part.csv",
        bmn(&format!("{census} --shard 0/2")).prints(",balanced_so_far\n").stdout,
    );
    scratch.write("part.txt", bmn("census --deck 12,2,2,0,0 --shard 0/2").prints("so far").stdout);
    scratch.bmn("verify part.csv part.txt").exits(0);
    bmn(&format!("{census} --shard 0/2 --histogram")).prints("games_with_that_many_cards_so_far\n");
}

#[test]
fn a_hunt_gives_its_long_games_and_the_odds_of_the_record() {
    let hunt = "hunt --seed 1 --games 1e6";
    let Value::Object(object) = json(hunt) else { panic!("an answer is an object") };
    let (long, forecast) = (&object["long_games"][0], &object["forecast"]);
    let played = sum(long["tricks_histogram"].as_object().unwrap().values().cloned());
    assert!(long["games"] == 1_000_000 && (150..400).contains(&played));
    let table = bmn(&format!("{hunt} --csv --histogram")).stdout;
    let cells =
        table.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse::<u64>().unwrap());
    assert_eq!(cells.sum::<u64>(), played);

    assert_eq!(
        (&forecast["record_tricks"], &forecast["record_cards"]),
        (&1164.into(), &8344.into())
    );
    let odds = |name: &str| forecast[name].as_f64().unwrap();
    // One game holds both records, and has a usual number of cards a trick.
    assert!((0.2..5.0).contains(&(odds("record_odds_by_cards") / odds("record_odds"))));
    bmn(hunt).prints("Odds of passing the record of 1164 tricks").prints("record of 8344 cards");
}

#[test]
fn no_forecast_passes_a_game_that_is_proved_the_longest() {
    let hunt = "hunt --deck camicia --seed 1 --games 1e5";
    assert_eq!(json(hunt)["forecast"]["target_tricks"], 757);
    assert!(!bmn(hunt).prints("Odds of 757 tricks").stdout.contains("758"));
    let hunt = "hunt --deck 12,2,2,0,0 --seed 1 --games 1e6";
    assert_eq!(json(hunt)["forecast"]["expected_tricks"], 62);
    assert!(!bmn(hunt).prints("No game of this deck passes 62 tricks").stdout.contains("Odds"));
    let forecast = json("forecast --deck 12,2,2,0,0 --trial 0.1s");
    assert!(forecast["longest_tricks"] == 62 && forecast["longest_is_proved"] == true);
    assert!(
        forecast["budgets"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["high_tricks"].as_u64() <= Some(62))
    );
}

#[test]
fn a_lucky_hunt_does_not_bend_the_tail() {
    let scratch = Scratch::new();
    // Its own long games give a tail of 29.7, which is over two errors out.
    scratch.json("hunt --strategy deals --seed 36 --games 2.2e7 --dir lucky");
    let tail = scratch.json("forecast lucky")["tail_tricks"].as_f64().unwrap();
    assert!((28.6..28.8).contains(&tail), "{tail}");
}

#[test]
fn a_forecast_is_fitted_to_a_run_or_a_pool() {
    let scratch = Scratch::new();
    let runs =
        [1, 2].map(|seed| scratch.json(&format!("hunt --seed {seed} --games 5e6 --dir {seed}")));
    let rates = runs.map(|run| 5e6 / run["seconds"].as_f64().unwrap());
    let [one, both] = ["1", "1 2"].map(|paths| scratch.json(&format!("forecast {paths}")));
    let figure = |forecast: &Value, name: &str| forecast[name].as_f64().unwrap();
    assert!((figure(&one, "games_per_second") - rates[0]).abs() <= 1.0);
    assert!((figure(&both, "games_per_second") - rates[0] - rates[1]).abs() <= 1.0);
    assert_eq!([&one, &both].map(|it| figure(it, "hunts_at_once")), [1.0, 2.0]);
    scratch.bmn("forecast 1 2").exits(0).prints("all 2 hunts going at once");
    assert_ne!(one["tail_tricks"], both["tail_tricks"]);
    assert!(figure(&both, "tail_tricks_error") < figure(&one, "tail_tricks_error"));
    scratch.bmn("forecast 1 --deck camicia").exits(2);
    scratch.json("stats --games 9 --dir sample");
    scratch.bmn("forecast sample").exits(2).notes("needs hunts");
}
