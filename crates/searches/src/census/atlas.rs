//! Computing the atlas: a census of every small deck.

use bmn_engine::{Deals, Source};
use bmn_records::Settled;
use bmn_rules::{Deck, Rules};
use bmn_runner::Error;

use super::{answer::Census, plan::CensusPlan};
use crate::options::checked;

const LARGEST_DECK: usize = 52;
/// From none to four of each court card.
const COURT_COUNTS: usize = 5;

/// Each even deck of up to 52 cards and four of each court card that has at most `most_deals`,
/// fewest deals first.
pub fn decks(most_deals: u64) -> Vec<Deck> {
    let with_deals = |size: usize, code: usize| {
        let [jacks, queens, kings, aces] =
            [0, 1, 2, 3].map(|digit| code / COURT_COUNTS.pow(digit) % COURT_COUNTS);
        let plain = size.checked_sub(jacks + queens + kings + aces)?;
        let deck = Deck::new([plain, jacks, queens, kings, aces]).ok()?;
        Some((Deals::new(deck, Source::Every).ok()?.distinct(), deck))
    };
    let mut decks: Vec<_> = (0..=LARGEST_DECK)
        .flat_map(|size| (0..COURT_COUNTS.pow(4)).filter_map(move |code| with_deals(size, code)))
        .filter(|&(deals, _)| deals <= most_deals.into())
        .collect();
    decks.sort();
    decks.into_iter().map(|(_, deck)| deck).collect()
}

/// The census that gives a deck's entry.
pub fn plan(deck: Deck) -> Result<CensusPlan, Error> {
    checked(CensusPlan { all_cycles: true, ..CensusPlan::new(deck, Rules::Standard)? })
}

/// The entry that a whole census gives.
pub fn entry(census: Census) -> Result<Settled, Error> {
    let Census { deck, deals, endless, cycles, first_player_wins, .. } = census;
    let (Some(longest_by_tricks), Some(by_cards)) =
        (census.longest_by_tricks, census.longest_by_cards)
    else {
        return Err(Error::BadInput(format!("no game of the deck {deck} finishes")));
    };
    Ok(Settled {
        deck,
        deals,
        endless,
        cycles: cycles as u64,
        first_player_wins,
        longest_by_tricks,
        most_cards: by_cards.length.cards,
        all_cycles: census.all_cycles,
        cycle_positions: census.cycle_positions,
    })
}
