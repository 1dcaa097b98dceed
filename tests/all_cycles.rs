//! `census --all-cycles`, against known counts and against playing every position.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Scratch, bmn, json};
use bmn::{Card, CensusOptions, Deal, Deck, Rules, Work};
use bmn_engine::SettledPositions;
use bmn_rules::{Cycle, Table};
use serde_json::Value;

/// Every order of the cards with these counts, at every split.
fn every_position(counts: [usize; 5], cards: &mut Vec<Card>, visit: &mut impl FnMut(Deal)) {
    for kind in (0..5).filter(|&kind| counts[kind] > 0) {
        let mut left = counts;
        left[kind] -= 1;
        cards.push(Card::ALL[kind]);
        every_position(left, cards, visit);
        cards.pop();
    }
    for split in (1..cards.len()).filter(|_| counts == [0; 5]) {
        visit(Deal::new(&cards[..split], &cards[split..]).unwrap());
    }
}

#[test]
fn known_counts_match() {
    let mut rows = csv::Reader::from_reader(&include_bytes!("all-cycles.csv")[..]);
    let rows: Vec<([usize; 5], u64, u64)> = rows.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 6);
    for (counts, cycles, positions) in rows {
        let census = json(&format!("census --deck {} --all-cycles", Deck::new(counts).unwrap()));
        assert_eq!(census["all_cycles"], cycles, "{counts:?}");
        assert_eq!(census["cycle_positions"], positions, "{counts:?}");
        assert_eq!(census["found"].as_array().unwrap().len() as u64, cycles);
    }
}

#[test]
fn it_finds_what_playing_every_position_finds() {
    let decks = ["1,1,0,0,0", "4,2,0,0,0", "7,2,0,0,0", "8,4,0,0,0", "7,2,1,1,0", "10,0,2,1,0"];
    let decks = decks.into_iter().chain(["11,3,0,0,1", "12,0,0,1,2", "6,3,2,0,0", "15,1,1,1,0"]);
    let (mut all, mut unreached) = (0, 0);
    for (deck, &rules) in decks.zip(Rules::ALL.iter().cycle()) {
        let deck: Deck = deck.parse().unwrap();
        let (mut fair_deals, mut positions) = (BTreeMap::new(), 0);
        every_position(deck.counts(), &mut Vec::new(), &mut |deal| {
            if let Some(cycle) = Cycle::reached_by(&deal, rules, u64::MAX) {
                *fair_deals.entry(cycle.position).or_insert(0) += u64::from(deal.is_balanced());
                let mut table = Table::new(&deal, rules);
                let mut returns = |_| {
                    table.skip_trick();
                    table.position().as_ref() == Some(&deal)
                };
                positions += u64::from((0..cycle.period.tricks).any(&mut returns));
            }
        });
        let options = CensusOptions::new().deck(deck).rules(rules).all_cycles(true);
        let census = Work::new().kernel("scalar").census(&options).unwrap().answer;
        let name = |deal| Cycle::reached_by(deal, rules, u64::MAX).unwrap().position;
        let found = census.found.iter().map(|cycle| (name(&cycle.deal), cycle.balanced));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), fair_deals, "{deck}");
        assert_eq!(census.all_cycles, Some(fair_deals.len() as u64), "{deck}");
        assert_eq!(census.cycle_positions, Some(positions), "{deck}");
        (all, unreached) = (all + fair_deals.len(), unreached + fair_deals.len() - census.cycles);
    }
    assert!(all >= 10 && unreached >= 3, "{all} {unreached}");
}

#[test]
fn the_numbers_cover_each_settled_position_once_however_they_are_cut() {
    let deck: Deck = "8,2,1,1,1".parse().unwrap();
    let ends_as_a_pile = |hand: &[Card]| {
        let last = hand.iter().rposition(|card| card.is_court());
        last.is_some_and(|last| last + 1 + usize::from(hand[last].debt()) == hand.len())
    };
    let mut expected = BTreeSet::new();
    every_position(deck.counts(), &mut Vec::new(), &mut |deal| {
        let (first, second) = (deal.first(), deal.second());
        if first.len() > second.len() && ends_as_a_pile(first) && ends_as_a_pile(second) {
            expected.insert(deal);
        }
    });
    let (settled, mut listed) = (SettledPositions::new(deck).unwrap(), Vec::new());
    for first in (0..settled.count()).step_by(37) {
        settled.for_each(first..first + 37, |position| listed.push(position.deal()));
    }
    listed.sort();
    assert_eq!(listed, Vec::from_iter(expected));
    assert_eq!(listed.len() as u128, settled.count());
}

#[test]
fn it_adds_to_a_census_and_changes_nothing_in_it() {
    let (plain, mut all) =
        (json("census --deck 8,4,0,0,0"), json("census --deck 8,4,0,0,0 --all-cycles"));
    assert_eq!(all["found"].as_array_mut().unwrap().pop().unwrap()["balanced"], 0);
    for added in ["all_cycles", "cycle_positions", "settled_positions"] {
        assert!(all.as_object_mut().unwrap().remove(added).is_some());
    }
    assert_eq!(all, plain);
}

#[test]
fn it_is_saved_sharded_packed_and_verified() {
    for deck in ["16,4,1,0,0", "16,4,2,0,0"] {
        let (scratch, command) = (Scratch::new(), format!("census --deck {deck} --all-cycles"));
        scratch.json(&format!("{command} --dir run --shard 0/2"));
        assert_eq!(scratch.json("report run")["complete"], false);
        scratch.json("census --dir run --shard 1/2");
        let (whole, merged) = (json(&command), scratch.json("report run --pack run.bmn"));
        assert_eq!(whole["complete"], true);
        for field in ["complete", "deals", "all_cycles", "cycle_positions", "found"] {
            assert_eq!(merged[field], whole[field], "{field} of {deck}");
        }
        for path in ["run", "run.bmn"] {
            assert_eq!(scratch.json(&format!("verify {path} --recompute 99"))["failed"], 0);
        }
    }
    let scratch = Scratch::new();
    scratch.json("census --deck 8,4,0,0,0 --dir run");
    scratch.bmn("census --dir run --all-cycles").exits(2).notes("no --all-cycles");
}

#[test]
fn every_form_of_the_results_is_verified_and_a_false_count_is_not() {
    let scratch = Scratch::new();
    for deck in ["8,4,0,0,0", "6,3,0,0,0"] {
        for (name, flag) in [("all.txt", ""), ("all.csv", "--csv"), ("all.json", "--json")] {
            let command = format!("census --deck {deck} --all-cycles {flag} --svg plot.svg");
            scratch.write(name, scratch.bmn(&command).exits(0).stdout);
            assert!(
                scratch.json(&format!("verify {name}"))["checked"].as_u64() > Some(0),
                "{name}"
            );
        }
    }
    let census = json("census --deck 8,4,0,0,0 --all-cycles");
    for (field, value) in [("all_cycles", 6), ("cycle_positions", 25), ("cycles", 3)] {
        let mut false_census = census.clone();
        false_census[field] = Value::from(value);
        scratch.write("false.json", false_census.to_string());
        scratch.bmn("verify false.json").exits(1);
    }
}

#[test]
fn it_says_what_it_is_in_for_and_what_it_cannot_do() {
    bmn("census --deck 11,2,1,0,0 --all-cycles").exits(0).notes("settled positions");
    bmn("census --deck 3,0,0,0,0 --all-cycles").exits(0).prints("no fair deal");
    bmn("census --deck 35,4,4,4,4 --all-cycles").exits(2).notes("years");
    bmn("census --deck 59,2,0,0,0 --all-cycles").exits(2).notes("at most 60");
    bmn("census --deck 11,12,12,12,12 --all-cycles").exits(2).notes("at most 1e24");
}
