//! The published atlas against fresh computation.

use crate::common::{bmn, json};
use bmn::{CensusOptions, Deck, Rules, Work, play};
use bmn_engine::Cpu;
use bmn_searches::census::atlas;

#[test]
fn the_atlas_has_every_deck_that_it_promises() {
    let mut promised = atlas::decks(100_000_000);
    promised.push("18,2,2,2,2".parse().unwrap());
    let listed: Vec<Deck> = bmn_records::atlas().iter().map(|row| row.deck).collect();
    assert!(listed == promised, "{} decks of {}", listed.len(), promised.len());
    for row in bmn_records::atlas() {
        let game = &row.longest_by_tricks;
        let outcome = play(&game.deal, Rules::Standard, u64::MAX);
        assert_eq!(
            (game.deal.deck(), outcome.name(), outcome.length()),
            (row.deck, "finished", game.length)
        );
    }
}

#[test]
fn a_sample_of_the_atlas_is_recomputed() {
    let rows = bmn_records::atlas().iter().filter(|row| row.deals <= 20_000_000);
    let sample: Vec<_> = rows.step_by(53).collect();
    assert!(sample.len() >= 100 && sample.iter().any(|row| row.cycles > 1));
    for row in sample {
        let census = Work::new()
            .kernel(Cpu::best().name())
            .census(&CensusOptions::new().deck(row.deck).all_cycles(true));
        assert_eq!(&atlas::entry(census.unwrap().answer).unwrap(), row);
    }
}

#[test]
fn the_atlas_command_looks_up_what_it_can_compute() {
    assert_eq!(json("atlas --deck 12,2,2,0,0"), json("atlas --compute 0 --deck 12,2,2,0,0"));
}

#[test]
fn a_deck_that_the_atlas_lacks_gets_a_command_that_works() {
    for deck in ["9,1,1,1,1", "7,5,0,0,0", "standard", "double"] {
        let refusal = bmn(&format!("atlas --deck {deck}")).exits(2).stderr;
        let command = refusal.split('`').nth(1).unwrap().strip_prefix("bmn ").unwrap();
        bmn(&format!("{command} --time 0.1s")).exits(0);
    }
}
