//! The catalogue of cycles, against the plain simulator.

use std::collections::HashSet;

use bmn_loops::{FairCycle, Reached};
use bmn_records::{Catalogued, Record};
use bmn_rules::{Cycle, Deck, Rules};

#[test]
fn every_entry_is_a_distinct_cycle_with_its_period_deals_and_credit() {
    let published: Vec<_> = bmn_records::all()
        .iter()
        .filter(|record| record.command.is_none())
        .filter_map(|record| {
            Some((Cycle::reached_by(&record.deal, Rules::Standard, 10_000)?, record.credit()))
        })
        .collect();
    let mut cycles = HashSet::new();
    for Catalogued { deal, period, balanced, published_by } in bmn_records::catalogue() {
        let Ok(Reached::Counted { position, cycle: fair, .. }) = Reached::by(deal, 100_000) else {
            panic!("{deal} is not counted")
        };
        let cycle = Cycle { position, period: fair.period };
        assert_eq!(deal.deck(), Deck::STANDARD);
        assert_eq!(fair, FairCycle { deal: deal.clone(), period: *period, balanced: *balanced });
        let credit = published.iter().find(|(known, _)| *known == cycle).map(|(_, credit)| credit);
        assert_eq!(published_by.as_ref(), credit, "{deal}");
        assert!(cycles.insert(cycle), "{deal} repeats a cycle");
    }
    assert!(!cycles.is_empty());
}

#[test]
fn each_endless_fair_deal_among_the_records_has_its_count() {
    for Record { deal, outcome, balanced, .. } in bmn_records::all() {
        let count = || bmn::family(deal, 1_000_000).unwrap().balanced as u64;
        assert_eq!(
            *balanced,
            (deal.is_balanced() && outcome.period().is_some()).then(count),
            "{deal}"
        );
    }
}

#[test]
fn each_finite_game_of_ours_is_the_longest_of_its_family() {
    let ours = bmn_records::all()
        .iter()
        .filter(|it| it.command.is_some() && it.outcome.winner().is_some());
    assert!(ours.clone().count() >= 5);
    for Record { deal, outcome, .. } in ours {
        let longest = bmn::family(deal, bmn::DEFAULT_MAX_POSITIONS).unwrap().longest.unwrap();
        assert_eq!(longest.length.tricks, outcome.length().tricks, "{deal}");
    }
}

#[test]
fn a_cycle_of_the_standard_deck_is_told_from_those_of_the_catalogue() {
    // The published cycles that no fair deal reaches stand in for a new one.
    for Record { deal, outcome, balanced, .. } in bmn_records::all() {
        let is_outside =
            deal.deck() == Deck::STANDARD && outcome.period().is_some() && balanced.is_none();
        assert_eq!(bmn_records::is_uncatalogued(deal), is_outside, "{deal}");
    }
}
