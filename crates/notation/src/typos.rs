//! Deals that are probably the standard deck, mistyped.

use bmn_rules::{Card, Deal, Deck};

/// Two cards mistaken for others put four counts off by one. Further off is another deck on purpose.
const MOST_CARDS_OFF: usize = 4;
/// Leaving out a whole rank, which makes 48 cards, is on purpose too.
const MOST_SIZE_OFF: usize = 3;

/// What is off, if the deal is nearly the standard 52 cards but not quite.
pub fn deck_warning(deal: &Deal) -> Option<String> {
    let (deck, standard) = (deal.deck(), Deck::STANDARD);
    let off = |card: &Card| deck.count(*card).abs_diff(standard.count(*card));
    if !(1..=MOST_CARDS_OFF).contains(&Card::ALL.iter().map(off).sum())
        || deck.size().abs_diff(standard.size()) > MOST_SIZE_OFF
    {
        return None;
    }
    let size = (deck.size() != standard.size())
        .then(|| format!("{} cards, not {}", deck.size(), standard.size()));
    let kinds = Card::ALL.into_iter().rev().filter(|card| off(card) > 0).map(|card| {
        let plural = if deck.count(card) == 1 { "" } else { "s" };
        format!("{} {}{plural}, not {}", deck.count(card), card.name(), standard.count(card))
    });
    let faults: Vec<String> = size.into_iter().chain(kinds).collect();
    Some(format!("this is nearly the standard deck, but has {}", faults.join("; ")))
}
