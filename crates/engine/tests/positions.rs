//! Packed and backward play against the plain simulator.

mod common;

use std::collections::BTreeSet;

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family, Fate, Fates, NoFamily, Packed, PackedIn};
use bmn_rules::{Card, Cycle, Deal, Length, Measure, Outcome, Rules, Seat, Table, play};
use proptest::prelude::*;

const CASELLA: &str = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";

fn deals(longest_hand: usize) -> impl Strategy<Value = Deal> {
    (1..20u32, 1..5usize).prop_flat_map(move |(plain_weight, kinds)| {
        let court = prop::sample::select(&Card::ALL[1..=kinds]);
        let card = prop_oneof![plain_weight => Just(Card::Plain), 4 => court];
        let hand = || prop::collection::vec(card.clone(), 1..=longest_hand);
        (hand(), hand()).prop_map(|(first, second)| Deal::new(&first, &second).unwrap())
    })
}

fn successor(deal: &Deal) -> Option<Deal> {
    let mut table = Table::new(deal, Rules::Standard);
    table.skip_trick();
    table.position()
}

#[test]
fn known_families_have_their_sizes_and_longest_games() {
    type Row = (Deal, usize, usize, Option<u64>, Option<u64>);
    let mut rows = csv::Reader::from_reader(&include_bytes!("families.csv")[..]);
    let rows: Vec<Row> = rows.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 8);
    for (deal, positions, balanced, tricks, cards) in rows {
        let family = Family::of(&deal, DEFAULT_MAX_POSITIONS).unwrap();
        let longest = family.longest(Measure::Tricks).map(|game| Measure::Tricks.key(game.length));
        assert_eq!(
            (family.members().len(), family.balanced().count(), longest),
            (positions, balanced, tricks.zip(cards)),
            "{deal}"
        );
    }
}

#[test]
fn the_cap_on_a_family_is_exact() {
    let deal = CASELLA.parse().unwrap();
    assert!(Family::of(&deal, 2670).is_ok());
    assert_eq!(Family::of(&deal, 2669).unwrap_err(), NoFamily::OverCap(2669));
}

#[test]
fn seats_are_marked_unless_the_cycle_swaps_them() {
    let family = Family::of(&CASELLA.parse().unwrap(), DEFAULT_MAX_POSITIONS).unwrap();
    let asked = family.index_of(&CASELLA.parse().unwrap()).unwrap();
    assert_eq!(family.members()[asked].leader, Some(Seat::First));
    assert!(family.balanced().any(|index| family.members()[index].leader == Some(Seat::Second)));

    let swapping = Family::of(&"J--/-J-".parse().unwrap(), 10).unwrap();
    assert!(swapping.members().iter().all(|member| member.leader.is_none()));
}

proptest! {
    #![proptest_config(common::seeded(1000))]

    #[test]
    fn packed_play_agrees_with_the_plain_simulator(deal in prop_oneof![deals(6), deals(30)]) {
        let packed = Packed::new(&deal).unwrap();
        prop_assert_eq!(&packed.deal(), &deal);
        match packed.fate() {
            Fate::Finished { length, winner, last } => {
                let plain = play(&deal, Rules::Standard, u64::MAX);
                prop_assert_eq!(plain, Outcome::Finished { length, winner });
                prop_assert_eq!(successor(&last.deal()), None);
            }
            Fate::Endless { least } => {
                let cycle = |deal| Cycle::reached_by(deal, Rules::Standard, u64::MAX).unwrap();
                let least = least.deal();
                prop_assert_eq!(cycle(&deal), cycle(&least));
            }
        }
    }

    #[test]
    fn a_large_position_plays_forwards_and_backwards_as_the_plain_simulator_does(deal in deals(60)) {
        let packed = PackedIn::<u128>::new(&deal).unwrap();
        prop_assert_eq!(&packed.deal(), &deal);
        let fate = Fates::under(Rules::Standard).of(packed);
        let plain = play(&deal, Rules::Standard, 1 << 16);
        prop_assert_eq!(fate.and_then(|it| it.length().zip(it.winner())), plain.winner().map(|it| (plain.length(), it)));
        let Some(next) = packed.play_trick().next else { return Ok(()) };
        let mut predecessors = Vec::new();
        next.for_each_predecessor(|before, _| predecessors.push(before.deal()));
        prop_assert!(predecessors.contains(&deal));
        prop_assert!(predecessors.iter().all(|before| successor(before) == Some(next.deal())));
    }

    #[test]
    fn packed_positions_sort_as_their_texts_do(deal in deals(30), from in 0..30usize) {
        let mut second = deal.second().to_vec();
        second[from % deal.second().len()..].reverse();
        let other = Deal::new(deal.first(), &second).unwrap();
        let order = Packed::new(&deal).unwrap().text_order(&Packed::new(&other).unwrap());
        prop_assert_eq!(order, deal.to_string().cmp(&other.to_string()));
    }

    #[test]
    fn predecessors_are_exactly_the_positions_that_lead_here(deal in deals(30)) {
        let Some(next) = successor(&deal) else { return Ok(()) };
        let mut predecessors = Vec::new();
        Packed::new(&next).unwrap().for_each_predecessor(|before, _| predecessors.push(before.deal()));
        prop_assert_eq!(predecessors.iter().filter(|&before| *before == deal).count(), 1);
        for before in predecessors {
            prop_assert_eq!(successor(&before), Some(next.clone()));
        }
    }

    #[test]
    fn the_quick_walk_finds_the_fair_deals_of_the_whole_family(deal in deals(14)) {
        let family = Family::of(&deal, DEFAULT_MAX_POSITIONS).unwrap();
        prop_assert!(family.index_of(&deal).is_some());
        let root = Packed::new(&family.position(0)).unwrap();
        if family.outcome().winner().is_some() {
            let mut walked = BTreeSet::new();
            let finished = root.for_each_fair_ancestor(usize::MAX, |fair, between| {
                assert!(walked.insert((fair.deal(), between.cards, between.tricks)));
                Length::default()
            });
            let listed = family.balanced().filter(|&index| index > 0).map(|index| {
                let between = family.members()[index].to_root;
                (family.position(index), between.cards, between.tricks)
            });
            prop_assert!(finished);
            prop_assert_eq!(&walked, &listed.collect::<BTreeSet<_>>());

            let (mut floor, mut pruned) = (Length::default(), BTreeSet::new());
            root.for_each_fair_ancestor(usize::MAX, |fair, Length { cards, tricks }| {
                pruned.insert((fair.deal(), cards, tricks));
                floor = Length { cards: floor.cards.max(cards), tricks: floor.tricks.max(tricks) };
                floor
            });
            walked.retain(|&(_, cards, tricks)| cards >= floor.cards || tricks >= floor.tricks);
            prop_assert!(walked.is_subset(&pruned));
        }
    }
}

#[test]
fn remembered_cycles_change_no_fate() {
    let dealing = bmn_rules::Dealing::from("56,4,0,0,0".parse::<bmn_rules::Deck>().unwrap());
    let (mut fates, mut endless) = (Fates::under(Rules::Standard), 0);
    for deal in (0..3000).map(|number| Packed::new(&dealing.random(1, number)).unwrap()) {
        assert_eq!(fates.of(deal), Some(deal.fate()));
        endless += u32::from(deal.fate().winner().is_none());
    }
    assert!(endless > 50, "{endless}");
}

#[test]
fn a_cycle_gives_a_fair_deal_exactly_when_its_family_has_one() {
    let (mut with, mut without) = (0, 0);
    for deck in ["8,4,0,0,0", "12,2,2,0,0", "8,2,2,1,1"] {
        let settled = bmn_engine::SettledPositions::new(deck.parse().unwrap()).unwrap();
        for cycle in settled.cycles(0..settled.count()) {
            let family = Family::of(&cycle.deal(), 1 << 20).unwrap();
            let fair: Vec<_> = family.balanced().map(|index| family.position(index)).collect();
            let found = cycle.fair_deal_behind_cycle();
            assert!(
                found.map_or(fair.is_empty(), |deal| fair.contains(&deal.deal())),
                "{}",
                cycle.deal()
            );
            *if found.is_some() { &mut with } else { &mut without } += 1;
        }
    }
    assert!(with > 0 && without > 0, "{with} {without}");
}
