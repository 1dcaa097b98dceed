//! Ring search, for cycles in which both hands stay large.
//!
//! A card that is won comes to the top again about one pass through the deck later. So a cycle is cut
//! into one or two *stretches* of about that length, and they are played side by side. Each turns
//! the cards that the one before it wins, and the last feeds the first. A card is guessed only when no
//! stretch can go on without it, and is checked when the stretch on its other side gets there.
//!
//! A branch is given up on a clash, when the deck runs short, or when its `cost` passes a
//! bound. The bound rises by one bit at a time, and each bit takes some 2.5 times the work.

mod cost;
mod play;

use bmn_rules::Deck;
use cost::{BIT, Link};
use play::{Found, Search};

use crate::{Halt, Unit};

/// A second or two of work.
const CARDS_PER_UNIT: u64 = 30_000_000;
/// A bound's work is estimated from a sample this many times smaller than a part of the bound before.
const SAMPLE: u64 = 24;
/// The most cards by which a stretch starts ahead of the next or behind it, in both hands together.
const MAX_AHEAD: usize = 24;
/// A start is shared out by up to this many of its first guesses.
const MAX_SHARED_GUESSES: u32 = 12;

/// The searches of one deck with `K` stretches, at each bound in turn, cut into units of work.
#[derive(Default)]
pub(crate) struct Rings<const K: usize> {
    /// For each bound so far, in bits, its number of parts. One that is too quick for a unit has none.
    parts: Vec<u64>,
}

impl<const K: usize> Rings<K> {
    /// Does the part with this `number`, counting through the bounds, unless the last bound is done.
    pub(crate) fn work(&mut self, mut number: u64, unit: &mut Unit) -> Option<()> {
        let Unit { deck, halt, .. } = *unit;
        // Only in a tiny deck is this reached, and by then it gives up little.
        let last = deck.size() + 8;
        for bits in 0..=last {
            if bits == self.parts.len() {
                let samples = SAMPLE * self.parts.last().map_or(1, |&parts| parts.max(1));
                let cards = samples * search::<K>(deck, bits, (0, samples), halt, &mut |_| {});
                (!halt()).then_some(())?;
                let is_worth_a_unit = cards > CARDS_PER_UNIT / 4 || bits == last;
                self.parts.push(if is_worth_a_unit { cards / CARDS_PER_UNIT + 1 } else { 0 });
            }
            if number < self.parts[bits] {
                let part = (number, self.parts[bits]);
                search::<K>(deck, bits, part, halt, &mut |open| _ = unit.try_position(open));
                return Some(());
            }
            number -= self.parts[bits];
        }
        None
    }
}

/// Which part of a search, and of how many.
type Part = (u64, u64);
/// Searches one `part` up to a bound of `bits`, and returns how many cards it played.
fn search<const K: usize>(deck: Deck, bits: usize, part: Part, halt: Halt, found: Found) -> u64 {
    let (bound, (part, parts)) = (bits as i32 * BIT, part);
    let most = MAX_AHEAD.min(deck.size() / 2 + 2).min(3 * bits + 3) as i8;
    let leads = (-most..=most).flat_map(|one| (-most..=most).map(move |other| [one, other]));
    let links: Vec<Link> = leads
        .filter(|[one, other]| one.abs() + other.abs() <= most)
        .flat_map(|ahead| [false, true].map(|swaps| Link { ahead, swaps }))
        .collect();
    // The two stretches of a ring can be named in either order, so only one order is tried.
    let pairs = (0..links.len()).flat_map(|one| (0..=one).map(move |other| [one, other]));
    let starts = (pairs.filter(|[one, other]| K == 2 || one == other))
        .map(|pair| std::array::from_fn::<_, K, _>(|stretch| links[pair[stretch]]))
        .filter(|start| cost::of_start(start) <= bound);

    let shared_guesses = (parts / 4).max(1).ilog2().min(MAX_SHARED_GUESSES);
    let mut search = Search::new(deck, bound, halt, found);
    for (start, number) in starts.zip(0_u64..) {
        // Neighbouring starts cost much the same, so scattering them evens out the parts.
        let guesses = ((number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 24) + part) % parts;
        if guesses < 1 << shared_guesses {
            search.run(start, guesses as u16 | 1 << shared_guesses);
        }
    }
    search.cards_played
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bmn_engine::SettledPositions;
    use bmn_rules::{Cycle, Deal, Rules};

    use super::*;
    use crate::Random;
    use crate::values::OpenPosition;

    fn cycle(position: &Deal) -> Option<Cycle> {
        Cycle::reached_by(position, Rules::Standard, 10_000)
    }

    fn cycles_of(open: OpenPosition, deck: Deck) -> impl Iterator<Item = Deal> {
        let filled = Vec::from_iter(open.fillings(deck, &mut Random::new(1, 1)));
        filled.into_iter().filter_map(|position| Some(cycle(&position)?.position))
    }

    fn cycles<const K: usize>(deck: Deck, bits: usize) -> BTreeSet<Deal> {
        let mut found = BTreeSet::new();
        search::<K>(deck, bits, (0, 1), &|| false, &mut |open| found.extend(cycles_of(open, deck)));
        found
    }

    #[test]
    fn it_finds_every_short_cycle_of_small_decks() {
        let mut short = 0;
        for deck in
            ["4,2,0,0,0", "8,4,0,0,0", "10,2,0,0,0", "11,2,1,0,0", "8,2,1,1,0", "12,2,2,0,0"]
        {
            let deck: Deck = deck.parse().unwrap();
            let found = &cycles::<1>(deck, 12) | &cycles::<2>(deck, 4);
            let settled = SettledPositions::new(deck).unwrap();
            let all =
                settled.cycles(0..settled.count()).into_iter().filter_map(|it| cycle(&it.deal()));
            for Cycle { position, .. } in all.filter(|it| it.period.cards <= 2 * deck.size() as u64)
            {
                assert!(found.contains(&position), "{position}");
                short += 1;
            }
        }
        assert!(short >= 6, "{short}");
    }

    #[test]
    fn the_parts_of_a_search_add_up_to_it() {
        let found = |part| {
            let mut found = Vec::new();
            let note = &mut |open: OpenPosition| found.push((open.split, open.places.to_vec()));
            search::<2>("8,4,0,0,0".parse().unwrap(), 8, part, &|| false, note);
            found
        };
        let (whole, parts) = (found((0, 1)), Vec::from_iter((0..17).map(|part| found((part, 17)))));
        assert!(parts.iter().all(|part| part.len() < whole.len()));
        assert_eq!(BTreeSet::from_iter(parts.concat()), BTreeSet::from_iter(whole));
    }

    #[test]
    fn one_stretch_finds_the_shortest_cycle_of_the_standard_deck() {
        let published = "A---QK-A-----Q---Q-A---QK-/-----J----J-K-J--AK-----J-".parse().unwrap();
        assert!(cycles::<1>(Deck::STANDARD, 10).contains(&cycle(&published).unwrap().position));
    }

    #[test]
    fn the_right_leads_give_wide_cycles_of_the_forty_card_deck() {
        for (leads, published) in [
            ([[2, -1], [-1, 2]], "-------J-----Q-Q-QJ-/J----K--K-J--Q-K-K--"),
            ([[0, -2], [-11, 2]], "-------K-KJ------J--/Q-QQ-Q-K---J--K---J-"),
        ] {
            let (deck, mut found) = (Deck::CAMICIA, BTreeSet::new());
            let note = &mut |open: OpenPosition| found.extend(cycles_of(open, deck));
            let mut search = Search::new(deck, 10 * BIT, &|| false, note);
            for swaps in [[false, false], [false, true], [true, false], [true, true]] {
                search.run([0, 1].map(|i| Link { ahead: leads[i], swaps: swaps[i] }), 1);
            }
            assert!(found.contains(&cycle(&published.parse().unwrap()).unwrap().position));
        }
    }
}
