//! `census` and `stats`, as users run them.

use crate::common::{Scratch, bmn, json};
use bmn::{Deck, Histogram, Outcome, Rules, Seat};
use bmn_engine::{Deals, Source};
use serde_json::Value;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

#[test]
fn known_censuses_match() {
    let mut rows = csv::Reader::from_reader(&include_bytes!("census.csv")[..]);
    let rows: Vec<([usize; 5], Rules, [u64; 6])> = rows.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 8);
    for (counts, rules, expected) in rows {
        let census = json(&format!("census --deck {} --rules {rules}", Deck::new(counts).unwrap()));
        let fields = [
            "/deals",
            "/endless",
            "/first_player_wins",
            "/longest_by_tricks/tricks",
            "/longest_by_cards/cards",
            "/cards_histogram/18",
        ];
        let found =
            fields.map(|field| census.pointer(field).map_or(0, |count| count.as_u64().unwrap()));
        assert_eq!(found, expected, "{counts:?} under {rules}");
        assert_eq!(census["complete"], true);
    }
}

#[test]
fn a_census_under_each_ending_is_the_plain_simulators() {
    for deck in ["12,2,2,0,0", "2,2,2,1,1"].map(|deck| deck.parse::<Deck>().unwrap()) {
        let deals = Deals::new(deck, Source::Every).unwrap();
        for &rules in Rules::ALL {
            let (mut tricks, mut cards) = (Histogram::default(), Histogram::default());
            let (mut wins, mut endless) = (0, 0);
            for number in 0..deals.distinct() {
                match bmn::play(&deals.deal::<u64>(number).deal(), rules, u64::MAX) {
                    Outcome::Finished { length, winner } => {
                        tricks.add(length.tricks, 1);
                        cards.add(length.cards, 1);
                        wins += u64::from(winner == Seat::First);
                    }
                    _ => endless += 1,
                }
            }
            let census = bmn::census(deck, rules).unwrap();
            assert_eq!(
                (census.first_player_wins, census.endless),
                (wins, endless),
                "{deck} {rules}"
            );
            assert_eq!((census.tricks_histogram, census.cards_histogram), (tricks, cards));
        }
    }
}

#[test]
fn the_contests_ending_changes_no_winner_and_no_cycle() {
    for deck in ["12,2,2,0,0", "22,4,0,0,0", "7,1,2,1,1"] {
        let [standard, contest] = ["standard", "contest"]
            .map(|rules| json(&format!("census --deck {deck} --rules {rules}")));
        for field in ["deals", "endless", "cycles", "found", "first_player_wins"] {
            assert_eq!(standard[field], contest[field], "{field} of {deck}");
        }
    }
}

#[test]
fn of_equally_long_games_the_first_in_text_order_is_the_longest() {
    let census = json("census --deck 0,2,2,2,2 --threads 3");
    assert_eq!(census["longest_by_tricks"]["deal"], "AAJJ/KKQQ");
    assert_eq!(census["longest_by_cards"], census["longest_by_tricks"]);
}

#[test]
fn it_says_first_what_it_is_in_for() {
    let ran = bmn("census --deck 10,1,1,1,1").exits(0).prints("Every fair deal");
    let first_line = ran.stderr.lines().next().unwrap();
    assert!(first_line.contains("24,024 fair deals") && first_line.contains("estimated time"));

    bmn("census --deck standard")
        .exits(2)
        .notes("653,534,134,886,878,245,000")
        .notes("years")
        .notes("hunt")
        .notes("--shard");
    bmn("census --deck standard --time 1ms").exits(0).prints("partial");
    assert_eq!(json("census --deck 10,1,1,1,1 --shard 0/2")["complete"], false);
    for (deck, cause) in [
        ("13,2,2,2,2", "odd"),
        ("60,2,0,0,0", "at most 60"),
        ("12,12,12,12,12", "at most 1e24"),
        ("0,0,0,0,0", "at least 2"),
    ] {
        bmn(&format!("census --deck {deck}")).exits(2).notes(cause);
    }
}

#[test]
fn error_bars_cover_the_true_figures_as_often_as_they_should() {
    let census = json("census --deck 14,2,2,2,0");
    let finished = number(&census["deals"]) - number(&census["endless"]);
    let histogram = census["tricks_histogram"].as_object().unwrap();
    let tricks: f64 = histogram
        .iter()
        .map(|(tricks, games)| tricks.parse::<f64>().unwrap() * number(games))
        .sum();
    let samples: Vec<Value> = (0..60)
        .map(|seed| {
            json(&format!("stats --deck 14,2,2,2,0 --games 2e4 --seed {seed} --kernel scalar"))
        })
        .collect();
    for (field, truth) in [
        ("mean_tricks", tricks / finished),
        ("first_player_win_rate", number(&census["first_player_wins"]) / finished),
    ] {
        let error = format!("{field}_error");
        let squares = samples
            .iter()
            .map(|stats| ((number(&stats[field]) - truth) / number(&stats[&error])).powi(2));
        // Chi-squared with 60 degrees of freedom lies in this range 998 times in 1,000.
        let chi_squared: f64 = squares.sum();
        assert!((31.0..100.0).contains(&chi_squared), "{field}: {chi_squared}");
    }
}

#[test]
fn the_standard_deck_has_its_known_mean_and_tail() {
    let stats = json("stats --games 1e6 --seed 1");
    for (field, known) in [("mean_tricks", 35.24), ("mean_cards", 254.6), ("tail_tricks", 28.66)] {
        let error = number(&stats[format!("{field}_error")]);
        assert!(
            (number(&stats[field]) - known).abs() < 4.0 * error && error < known / 400.0,
            "{field}"
        );
    }
}

#[test]
fn stats_takes_any_size_of_deck_or_sample() {
    let [one, two] = [1, 2].map(|threads| {
        json(&format!("stats --deck 72,8,8,8,8 --games 2000 --seed 1 --threads {threads}"))
    });
    assert_eq!(one, two);
    assert!(number(&one["mean_tricks"]) > 100.0);
    assert_eq!(json("stats --deck 10000,0,0,0,0 --games 2")["mean_cards"], 10_000.0);
    assert_eq!(json("stats --games 1")["mean_tricks_error"], Value::Null);
    assert_eq!(json("stats --deck 101,0,0,0,0 --games 2")["mean_cards"], 101.0);
}

#[test]
fn a_sample_of_shuffled_deals_on_a_kernel_is_what_the_plain_simulator_finds() {
    for (deck, split, rules) in
        [("double", 52, "standard"), ("60,4,0,0,0", 32, "contest"), ("standard", 20, "last-card")]
    {
        let ran = bmn(&format!(
            "--json stats --deck {deck} --split {split} --rules {rules} --games 3000 --seed 4"
        ));
        assert!(!ran.stderr.contains("plain simulator"));
        let (stats, mut cards) = (ran.exits(0).object(), bmn::Histogram::default());
        let dealing = bmn::Dealing::new(deck.parse().unwrap(), 2, Some(split)).unwrap();
        let rules: bmn::Rules = rules.parse().unwrap();
        for outcome in (0..3000).map(|it| bmn::play(&dealing.random(4, it), rules, u64::MAX)) {
            cards.add(outcome.length().cards, outcome.winner().is_some().into());
        }
        assert_eq!(stats["cards_histogram"], serde_json::to_value(&cards).unwrap());
        assert_eq!(stats["endless"], 3000 - cards.total());
    }
}

#[test]
fn runs_and_their_reports_export_the_same_table_and_plot() {
    for command in ["census --deck 12,2,2,0,0", "stats --games 1e4", "hunt --games 1e5"] {
        let scratch = Scratch::new();
        let direct = scratch.bmn(&format!("{command} --dir run --csv --svg direct.svg")).exits(0);
        let reported = scratch.bmn("report run --csv --svg reported.svg").exits(0);
        assert_eq!(direct.stdout, reported.stdout);
        assert!(direct.stdout.lines().count() > 10);
        assert_eq!(scratch.read("direct.svg"), scratch.read("reported.svg"));
        assert_eq!(scratch.read("direct.svg").contains("Nessler"), !command.starts_with("census"));
    }
}
