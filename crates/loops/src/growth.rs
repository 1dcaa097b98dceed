//! Growth: find the loops of tiny decks by brute force, then edit them into loops of larger ones.

use std::iter::repeat_n;

use bmn_engine::{Fate, Packed};
use bmn_rules::{Card, Deck};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Random,
    pattern::Pattern,
    values::{Demand, Values},
};

const NICHE_SIZE: usize = 8;
/// Mutants tried from one position, which repays the cost of choosing it.
const LITTER: usize = 32;

type Hands = [Vec<Card>; 2];

/// Loops of the deck and of its parts, in niches, so that a common shape cannot crowd out a rare one.
pub(crate) struct Nursery {
    deck: Deck,
    cards: Vec<Card>,
    supply: Demand,
    /// A parent comes from the niche with the most cards among this many.
    haste: usize,
    niches: Vec<Vec<Pattern>>,
    niche_numbers: FxHashMap<[usize; 4], usize>,
    seen_cycles: FxHashSet<Packed>,
    seen_patterns: FxHashSet<u64>,
}

impl Nursery {
    pub(crate) fn new(deck: Deck, haste: usize) -> Nursery {
        Nursery {
            deck,
            haste,
            cards: deck.cards().collect(),
            supply: Demand::met_by(deck),
            niches: Vec::new(),
            niche_numbers: FxHashMap::default(),
            seen_cycles: FxHashSet::default(),
            seen_patterns: FxHashSet::default(),
        }
    }

    /// Tries random positions of `size` cards drawn from the deck.
    pub(crate) fn sow(
        &mut self,
        size: usize,
        random: &mut Random,
        found: &mut impl FnMut(&Pattern),
    ) {
        let mut cards = self.cards.clone();
        for _ in 0..LITTER / 8 {
            random.shuffle(&mut cards);
            for _ in 0..8 {
                let cards = &mut cards[..size];
                cards.rotate_left(1);
                let (first, second) = cards.split_at(1 + random.below(size - 1));
                self.try_hands(first, second, random, found);
            }
        }
    }

    /// Tries mutants of one of the loops kept.
    pub(crate) fn breed(&mut self, random: &mut Random, found: &mut impl FnMut(&Pattern)) {
        let (Some(parent), Some(mate)) = (self.choose(random), self.choose(random)) else { return };
        let mut child = parent.clone();
        for _ in 0..LITTER {
            child.clone_from(&parent);
            for _ in 0..=random.below(3) {
                self.mutate(&mut child, &mate, random);
            }
            let size = child[0].len() + child[1].len();
            let plain = child.iter().flatten().filter(|card| !card.is_court()).count();
            if plain <= self.deck.count(Card::Plain) && size - plain <= self.deck.courts() {
                self.try_hands(&child[0], &child[1], random, found);
            }
        }
    }

    fn choose(&self, random: &mut Random) -> Option<Hands> {
        let drawn =
            (0..self.haste).filter_map(|_| self.niches.get(random.below(self.niches.len())));
        let niche = drawn.max_by_key(|niche| niche[0].layout(0).places.len())?;
        let pattern = random.pick(niche);
        let layout = pattern.layout(random.below(pattern.tricks()));
        let (first, second) = layout.places.split_at(layout.split);
        Some([first, second].map(|hand| hand.iter().map(|place| place.any(random)).collect()))
    }

    fn mutate(&self, hands: &mut Hands, mate: &Hands, random: &mut Random) {
        let place = random.below(hands[0].len() + hands[1].len() + 2);
        let (side, place) =
            place.checked_sub(hands[0].len() + 1).map_or((0, place), |rest| (1, rest));
        let hand = &mut hands[side];
        let end = place + random.below(hand.len() - place + 1);
        match random.below(16) {
            0..=3 => hand.insert(place, *random.pick(&self.cards)),
            4 => drop(hand.splice(place..place, repeat_n(Card::Plain, 2 + random.below(3)))),
            5..=7 if place < hand.len() => drop(hand.remove(place)),
            8..=9 if place < hand.len() => hand[place] = *random.pick(&self.cards),
            10 => drop(hand.drain(place..end)),
            11 => {
                hand.extend_from_within(place..end);
                hand[end..].rotate_right(end - place);
            }
            12 => {
                // A hand that is played in a repeating order can be longer by any number of repeats.
                for hand in hands {
                    hand.extend_from_within(random.below(hand.len() + 1)..);
                }
            }
            13 => hands.iter_mut().zip(mate).for_each(|(hand, more)| hand.extend(more)),
            _ => {
                let donor = &mate
                    [usize::from(random.below(mate[0].len() + mate[1].len()) >= mate[0].len())];
                let from = random.below(donor.len());
                let graft = &donor[from..=from + random.below(donor.len() - from)];
                let end = if random.below(2) == 0 { place } else { end };
                hand.splice(place..end, graft.iter().copied());
            }
        }
    }

    /// Keeps the pattern of the cycle that these hands reach, if it is new, and shows it to `found`
    /// if it uses the whole deck.
    pub(crate) fn try_hands(
        &mut self,
        first: &[Card],
        second: &[Card],
        random: &mut Random,
        found: &mut impl FnMut(&Pattern),
    ) -> Option<()> {
        let Fate::Endless { least } = Packed::of_hands(first, second)?.fate() else { return None };
        self.seen_cycles.insert(least).then_some(())?;
        let position = least.deal();
        let pattern = Pattern::of(position.first(), position.second())?;
        let places = pattern.layout(0).places;
        (Demand::of(places).fits(self.supply) && self.seen_patterns.insert(pattern.key()))
            .then_some(())?;
        if places.len() == self.deck.size() {
            found(&pattern);
        }
        let count = |card| places.iter().filter(|&&place| place == Values::only(card)).count();
        let (least, most) = pattern.smaller_hand();
        let traits = [places.len(), count(Card::Plain), least, most / 4];
        let number = *self.niche_numbers.entry(traits).or_insert(self.niches.len());
        match self.niches.get_mut(number) {
            None => self.niches.push(vec![pattern]),
            Some(niche) if niche.len() < NICHE_SIZE => niche.push(pattern),
            Some(niche) => niche[random.below(NICHE_SIZE)] = pattern,
        }
        Some(())
    }
}
