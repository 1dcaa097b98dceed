//! The catalogue of cycles, against the plain simulator.

use std::collections::HashSet;

use bmn_loops::FairCycle;
use bmn_records::Catalogued;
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
        let (cycle, fair, _) = FairCycle::reached_by(deal).expect("the deal is endless");
        assert_eq!(deal.deck(), Deck::STANDARD);
        assert_eq!(fair, FairCycle { deal: deal.clone(), period: *period, balanced: *balanced });
        let credit = published.iter().find(|(known, _)| *known == cycle).map(|(_, credit)| credit);
        assert_eq!(published_by.as_ref(), credit, "{deal}");
        assert!(cycles.insert(cycle), "{deal} repeats a cycle");
    }
    assert!(!cycles.is_empty());
}
