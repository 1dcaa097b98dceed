//! A cycle with the values of its court cards left open, as far as its play allows.
//!
//! One pattern stands for up to tens of thousands of cycles, and one backward walk serves them all.

use std::{collections::VecDeque, hash::BuildHasher};

use bmn_rules::{Card, Deal};
use rustc_hash::FxBuildHasher;

use crate::values::{Demand, Values};

/// Longer patterns are dropped: they would cost more to walk than a whole unit of work.
const MAX_TRICKS: usize = 5_000;
/// Ends a backward walk that a large deck could make last for hours.
const MAX_POSITIONS: usize = 200_000;

/// Two hands of open places, the leader's first.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Layout<'a> {
    pub(crate) places: &'a [Values],
    pub(crate) split: usize,
}

impl Layout<'_> {
    /// The position with these cards in the places.
    pub(crate) fn filled(&self, cards: &[Card]) -> Deal {
        Deal::new(&cards[..self.split], &cards[self.split..]).expect("a position has two hands")
    }
}

/// The positions of a cycle until its court cards are back in the same places, if not the same order.
pub(crate) struct Pattern {
    size: usize,
    /// One position after another.
    places: Vec<Values>,
    /// For each position, the size of the leader's hand, and of the pile of the trick played from it.
    tricks: Vec<(usize, usize)>,
    /// The lengths of the orbits in which court cards of open value change places.
    orbits: Vec<usize>,
}

impl Pattern {
    /// The pattern of the cycle that passes through these hands, if one does.
    pub(crate) fn of(first: &[Card], second: &[Card]) -> Option<Pattern> {
        let cards = [first, second].concat();
        let size = cards.len();
        let open = |card: &Card| if card.is_court() { Values::COURT } else { Values::PLAIN };
        let mut allowed: Vec<Values> = cards.iter().map(open).collect();
        // Each card goes by the number of the place where it started.
        let mut hands: [VecDeque<u8>; 2] =
            [(0..first.len() as u8).collect(), (first.len() as u8..size as u8).collect()];
        let (mut trail, mut tricks, mut pile) = (Vec::<u8>::new(), Vec::new(), Vec::new());
        while tricks.len() < MAX_TRICKS {
            hands.iter().for_each(|hand| trail.extend(hand));
            let split = hands[0].len();
            tricks.push((split, play_trick(&cards, &mut hands, &mut pile, &mut allowed)?));
            let now = hands.iter().flatten().map(|&number| usize::from(number));
            if hands[0].len() == first.len()
                && now.clone().zip(&cards).all(|(number, was)| open(&cards[number]) == open(was))
                && let Some((allowed, orbits)) = share_along_orbits(&cards, &allowed, now.collect())
            {
                let places = trail.iter().map(|&number| allowed[usize::from(number)]).collect();
                return Some(Pattern { size, places, tricks, orbits });
            }
        }
        None
    }

    pub(crate) fn tricks(&self) -> usize {
        self.tricks.len()
    }

    pub(crate) fn layout(&self, trick: usize) -> Layout<'_> {
        Layout {
            places: &self.places[trick * self.size..][..self.size],
            split: self.tricks[trick].0,
        }
    }

    /// A fingerprint that is the same from wherever the cycle was entered.
    pub(crate) fn key(&self) -> u64 {
        let hashes = (0..self.tricks()).map(|trick| FxBuildHasher.hash_one(self.layout(trick)));
        hashes.fold(u64::MAX, u64::min)
    }

    /// The fewest cards that a player ever holds, and the most that the poorer player ever holds.
    pub(crate) fn smaller_hand(&self) -> (usize, usize) {
        let sizes = self.tricks.iter().map(|&(split, _)| split.min(self.size - split));
        sizes.fold((self.size, 0), |(least, most), size| (least.min(size), most.max(size)))
    }

    /// No cycle of this pattern has more positions.
    pub(crate) fn most_positions(&self) -> usize {
        self.tricks().saturating_mul(self.orbits.iter().copied().fold(1, lcm))
    }

    /// Plays backwards from the cycle, and shows each balanced layout whose demand fits `supply`.
    ///
    /// Every filling of those layouts is an endless deal. Returns how many positions were walked.
    pub(crate) fn walk_back(&self, supply: Demand, mut balanced: impl FnMut(Layout)) -> usize {
        let mut stack = Stack { places: Vec::new(), splits: Vec::new(), supply };
        let mut places = Vec::new();
        let mut walked = 0;
        for trick in 0..self.tricks() {
            let root = self.layout(trick);
            let mut cycle_pile = self.tricks[(trick + self.tricks() - 1) % self.tricks()].1;
            stack.places.extend(root.places);
            stack.splits.push(root.split);
            while walked < MAX_POSITIONS
                && let Some(split) = stack.splits.pop()
            {
                walked += 1;
                places.clear();
                places.extend(stack.places.drain(stack.splits.len() * self.size..));
                if split * 2 == self.size {
                    balanced(Layout { places: &places, split });
                }
                stack.push_predecessors(&mut places, split, std::mem::take(&mut cycle_pile));
            }
        }
        walked
    }
}

/// Plays a trick, notes what it asks of each court card's value, and returns the size of its pile.
fn play_trick(
    cards: &[Card],
    hands: &mut [VecDeque<u8>; 2],
    pile: &mut Vec<u8>,
    allowed: &mut [Values],
) -> Option<usize> {
    let (mut player, mut court, mut paid) = (0, None, 0);
    loop {
        let number = hands[player].pop_front()?;
        pile.push(number);
        match court {
            _ if cards[usize::from(number)].is_court() => {
                (court, paid) = (Some(usize::from(number)), 0);
                player = 1 - player;
            }
            None => player = 1 - player,
            Some(court) if paid + 1 < cards[court].debt() => {
                paid += 1;
                allowed[court] = allowed[court].and(Values::above(paid));
            }
            Some(court) => {
                allowed[court] = allowed[court].and(Values::only(cards[court]));
                let size = pile.len();
                hands.swap(0, 1 - player);
                hands[0].extend(pile.drain(..));
                return (!hands[1].is_empty()).then_some(size);
            }
        }
    }
}

/// A card that moves to another's place must go on to play that card's part, so it has to satisfy
/// both. Returns nothing if the actual cards do not: then the next round of play differs.
fn share_along_orbits(
    cards: &[Card],
    allowed: &[Values],
    arrivals: Vec<usize>,
) -> Option<(Vec<Values>, Vec<usize>)> {
    let mut shared = vec![Values::NONE; cards.len()];
    let mut orbits = Vec::new();
    for start in 0..cards.len() {
        if !shared[start].is_empty() {
            continue;
        }
        let next = |&place: &usize| Some(arrivals[place]).filter(|&next| next != start);
        let orbit = || std::iter::successors(Some(start), next);
        let values = orbit().fold(allowed[start], |values, place| values.and(allowed[place]));
        orbit().all(|place| values.has(cards[place])).then_some(())?;
        orbit().for_each(|place| shared[place] = values);
        if values.cards().count() > 1 {
            orbits.push(orbit().count());
        }
    }
    Some((shared, orbits))
}

/// Layouts that wait to be played backwards.
struct Stack {
    places: Vec<Values>,
    splits: Vec<usize>,
    supply: Demand,
}

impl Stack {
    /// Tries each end of the leader's hand as the last pile, but for one of `skipped` cards.
    ///
    /// A pile settles what its court cards can be, so no choice of values is ever tried.
    fn push_predecessors(&mut self, places: &mut [Values], split: usize, skipped: usize) {
        let (mut plain_after, mut ended) = (0, false);
        for start in (0..split).rev() {
            let was = places[start];
            if was == Values::PLAIN {
                plain_after += 1;
            } else {
                let needed =
                    if ended { Values::above(plain_after) } else { Values::with_debt(plain_after) };
                places[start] = was.and(needed);
                if places[start].is_empty()
                    || (places[start] != was && !Demand::of(places).fits(self.supply))
                {
                    return;
                }
                (plain_after, ended) = (0, true);
            }
            if ended && split - start != skipped {
                self.push_dealt_back(&places[..start], &places[start..split], &places[split..]);
            }
        }
    }

    fn push_dealt_back(&mut self, kept: &[Values], pile: &[Values], loser: &[Values]) {
        let start = self.places.len();
        for hand in [0, 1] {
            let (mut player, mut paying) = (0, false);
            for &place in pile {
                if player == hand {
                    self.places.push(place);
                }
                paying |= place != Values::PLAIN;
                if place != Values::PLAIN || !paying {
                    player = 1 - player;
                }
            }
            self.places.extend(if player == hand { loser } else { kept });
            if hand == 0 {
                self.splits.push(self.places.len() - start);
            }
        }
    }
}

fn lcm(one: usize, other: usize) -> usize {
    (1..=other)
        .map(|times| one.saturating_mul(times))
        .find(|multiple| multiple % other == 0)
        .unwrap_or(one)
}
