//! The plain simulator against published results and its own definitions.

use std::collections::HashMap;

use bmn_rules::{
    Card, Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Length, Outcome, Rules, Seat, Table, play,
};
use proptest::{prelude::*, test_runner::RngSeed};

#[derive(serde::Deserialize)]
struct Known {
    deal: Deal,
    rules: Rules,
    outcome: String,
    cards: u64,
    tricks: u64,
    winner: Option<Seat>,
    period_cards: Option<u64>,
    period_tricks: Option<u64>,
}

fn known_games() -> Vec<Known> {
    let mut rows = csv::Reader::from_reader(&include_bytes!("games.csv")[..]);
    let games: Vec<Known> = rows.deserialize().map(Result::unwrap).collect();
    assert!(!games.is_empty());
    games
}

#[test]
fn known_games_play_as_published() {
    for known in known_games() {
        let outcome = play(&known.deal, known.rules, DEFAULT_MAX_TRICKS);
        let period = outcome.period().map(|period| (period.cards, period.tricks));
        assert_eq!(
            (outcome.name(), outcome.length(), outcome.winner(), period),
            (
                known.outcome.as_str(),
                Length { cards: known.cards, tricks: known.tricks },
                known.winner,
                known.period_cards.zip(known.period_tricks)
            ),
            "{} under {}",
            known.deal,
            known.rules
        );
    }
}

#[test]
fn the_cap_decides_exactly_the_games_within_it() {
    for Known { deal, rules, tricks, outcome, .. } in known_games() {
        assert_eq!(play(&deal, rules, tricks).name(), outcome, "{deal}");
        let short = play(&deal, rules, tricks - 1);
        assert_eq!((short.name(), short.length().tricks), ("undecided", tricks - 1), "{deal}");
    }
}

#[test]
fn every_position_of_a_cycle_names_the_same_cycle() {
    let deal: Deal = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA".parse().unwrap();
    let cycle = Cycle::reached_by(&deal, Rules::Standard, 1000).unwrap();
    let mut table = Table::new(&deal, Rules::Standard);
    for _ in 0..70 {
        table.skip_trick();
        let later = Cycle::reached_by(&table.position().unwrap(), Rules::Standard, 1000);
        assert_eq!(later.as_ref(), Some(&cycle));
    }
}

#[test]
fn decks_are_read_by_name_or_by_counts() {
    assert_eq!("Camicia".parse(), Ok(Deck::CAMICIA));
    assert_eq!("36, 4,4,4,4".parse(), Ok(Deck::STANDARD));
    for bad in ["36,4,4,4", "1,0,0,0,0", "10001,0,0,0,0", "18446744073709551615,4,0,0,0", "-1"] {
        assert!(bad.parse::<Deck>().is_err(), "{bad}");
    }
}

fn outcome_by_remembering_every_position(deal: &Deal, rules: Rules) -> Outcome {
    let mut table = Table::new(deal, rules);
    let mut seen = HashMap::new();
    loop {
        let length = table.length();
        if let Some(winner) = table.winner() {
            return Outcome::Finished { length, winner };
        }
        if let Some(lead_in) = seen.insert((table.position(), table.to_play()), length) {
            return Outcome::Endless { lead_in, period: length - lead_in };
        }
        table.play_trick();
    }
}

fn hand() -> impl Strategy<Value = Vec<Card>> {
    let card = prop_oneof![8 => Just(Card::Plain), 3 => Just(Card::Jack), 1 => Just(Card::Queen)];
    prop::collection::vec(card, 1..9)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn constant_memory_finds_the_first_repeat(first in hand(), second in hand()) {
        let deal = Deal::new(&first, &second).unwrap();
        for &rules in Rules::ALL {
            let expected = outcome_by_remembering_every_position(&deal, rules);
            prop_assert_eq!(play(&deal, rules, u64::MAX), expected);
        }
    }
}
