//! A cycle with the values of its court cards left open, as far as its play allows.
//!
//! One pattern stands for up to tens of thousands of cycles, and one backward walk serves them all.

use std::{collections::VecDeque, hash::BuildHasher, iter::successors};

use bmn_engine::{Place, undo_trick};
use bmn_rules::{Card, Deal, Rules, Table};
use rustc_hash::FxBuildHasher;

use crate::values::{Demand, OpenPosition, Values};

/// Longer patterns are dropped: they would cost more to walk than a whole unit of work.
pub(crate) const MAX_TRICKS: usize = 5_000;
/// Ends a backward walk that a large deck could make last for hours.
const MAX_POSITIONS: usize = 200_000;

/// The positions of a cycle until its court cards are back in the same places, if not the same order.
pub(crate) struct Pattern {
    size: usize,
    /// One position after another.
    places: Vec<Values>,
    /// For each position, the size of the leader's hand, and of the pile of the trick played from it.
    tricks: Vec<(usize, usize)>,
    /// No cycle of this pattern has more positions.
    pub(crate) most_positions: u64,
}

impl Pattern {
    /// The pattern of the cycle that passes through `position`, if one does.
    pub(crate) fn of(position: &Deal) -> Option<Pattern> {
        let cards = [position.first(), position.second()].concat();
        let (size, split) = (cards.len(), position.first().len());
        let open = |card: &Card| if card.is_court() { Values::COURT } else { Values::PLAIN };
        let mut allowed: Vec<Values> = cards.iter().map(open).collect();
        // Beside the table, each card goes by the number of the place where it started.
        let mut table = Table::new(position, Rules::Standard);
        let mut trail = Vec::from_iter(0..size as u8);
        let mut hands = [&trail[..split], &trail[split..]].map(|it| VecDeque::from(it.to_vec()));
        let (mut tricks, mut pile) = (Vec::new(), Vec::new());
        let (mut court, mut paid, mut leader_held) = (None, 0, split);
        while tricks.len() < MAX_TRICKS {
            let turn = table.turn_card()?;
            let number = hands[turn.player as usize].pop_front()?;
            pile.push(number);
            if turn.card.is_court() {
                (court, paid) = (Some(usize::from(number)), 0);
            } else if let Some(court) = court {
                paid += 1;
                allowed[court] = allowed[court].after_payment(paid, turn.pile_taken)?;
            }
            if !turn.pile_taken {
                continue;
            }
            let (loser, leader) = (turn.player as usize, turn.player.other() as usize);
            tricks.push((leader_held, pile.len()));
            hands[leader].extend(pile.drain(..));
            (court, leader_held) = (None, hands[leader].len());
            let now = hands[leader].iter().chain(&hands[loser]).map(|&number| usize::from(number));
            if leader_held == split
                && now.clone().zip(&cards).all(|(number, was)| open(&cards[number]) == open(was))
                && let Some((allowed, rounds)) = share_along_orbits(&cards, &allowed, now.collect())
            {
                let places = trail.iter().map(|&number| allowed[usize::from(number)]).collect();
                let most_positions = rounds * tricks.len() as u64;
                return Some(Pattern { size, places, tricks, most_positions });
            }
            [leader, loser].iter().for_each(|&seat| trail.extend(&hands[seat]));
        }
        None
    }

    pub(crate) fn tricks(&self) -> usize {
        self.tricks.len()
    }

    pub(crate) fn position(&self, trick: usize) -> OpenPosition<'_> {
        let places = &self.places[trick * self.size..][..self.size];
        OpenPosition { places, split: self.tricks[trick].0 }
    }

    /// A fingerprint that is the same from wherever the cycle was entered.
    pub(crate) fn key(&self) -> u64 {
        let hashes = (0..self.tricks()).map(|trick| FxBuildHasher.hash_one(self.position(trick)));
        hashes.fold(u64::MAX, u64::min)
    }

    /// The fewest cards that a player ever holds, and the most that the poorer player ever holds.
    pub(crate) fn smaller_hand(&self) -> (usize, usize) {
        let sizes = self.tricks.iter().map(|&(split, _)| split.min(self.size - split));
        sizes.fold((self.size, 0), |(least, most), size| (least.min(size), most.max(size)))
    }

    /// Plays backwards from the cycle, and shows each balanced position whose demand fits `supply`.
    /// A pile settles what its court cards can be, so no choice of values is ever tried.
    ///
    /// Every filling of those positions is an endless deal. Returns how many positions were walked.
    pub(crate) fn walk_back(
        &self,
        supply: Demand,
        mut balanced: impl FnMut(OpenPosition),
    ) -> usize {
        let (mut waiting, mut splits, mut places, mut walked) = (vec![], vec![], vec![], 0);
        for trick in 0..self.tricks() {
            // Undoing this pile would only go back round the cycle.
            let mut cycle_pile = self.tricks[(trick + self.tricks() - 1) % self.tricks()].1;
            waiting.extend_from_slice(self.position(trick).places);
            splits.push(self.position(trick).split);
            while walked < MAX_POSITIONS
                && let Some(split) = splits.pop()
            {
                walked += 1;
                places.clear();
                places.extend(waiting.drain(splits.len() * self.size..));
                if split * 2 == self.size {
                    balanced(OpenPosition { places: &places, split });
                }
                let skipped = std::mem::take(&mut cycle_pile);
                undo_trick(&mut places, split, |before| {
                    Demand::of(before.cards).fits(supply).then_some(())?;
                    if before.pile != skipped {
                        waiting.extend_from_slice(before.cards);
                        splits.push(before.split);
                    }
                    Some(())
                });
            }
        }
        walked
    }
}

/// A card that moves to another's place must go on to play that card's part, so it has to satisfy
/// both. Gives the values that this leaves, and how many rounds bring all open cards home. Gives
/// nothing if the actual cards do not satisfy them: then the next round of play differs.
fn share_along_orbits(
    cards: &[Card],
    allowed: &[Values],
    arrivals: Vec<usize>,
) -> Option<(Vec<Values>, u64)> {
    let (mut shared, mut rounds) = (allowed.to_vec(), 1);
    for start in (0..cards.len()).filter(|&place| cards[place].is_court()) {
        let next = |&place: &usize| Some(arrivals[place]).filter(|&next| next != start);
        let orbit = || successors(Some(start), next);
        shared[start] = orbit().fold(Values::COURT, |values, place| values.and(allowed[place]));
        shared[start].has(cards[start]).then_some(())?;
        if shared[start].cards().count() > 1 {
            rounds = num_integer::lcm(rounds, orbit().count() as u64);
        }
    }
    Some((shared, rounds))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bmn_engine::Family;
    use bmn_rules::{Cycle, Rules};

    use super::*;
    use crate::Random;

    fn cycle(deal: &Deal) -> Cycle {
        Cycle::reached_by(deal, Rules::Standard, 10_000).expect("the deal is endless")
    }

    #[test]
    fn one_walk_finds_the_fair_deals_of_every_filling() {
        let start: Deal = "--Q-K-Q-K-KQJ--J--------J-/J-".parse().unwrap();
        for deal in [start, "-------K-KJ------J--/Q-QQ-Q-K---J--K---J-".parse().unwrap()] {
            let (deck, position) = (deal.deck(), cycle(&deal).position);
            let pattern = Pattern::of(&position).unwrap();
            let filled =
                |open: OpenPosition| Vec::from_iter(open.fillings(deck, &mut Random::new(1, 0)));
            let (mut walked, mut expected) = (BTreeSet::new(), BTreeSet::new());
            pattern.walk_back(Demand::met_by(deck), |open| walked.extend(filled(open)));
            let cycles = filled(pattern.position(0));
            for one in &cycles {
                assert!(cycle(one).positions().count() as u64 <= pattern.most_positions);
                let family = Family::of(one, 100_000).unwrap();
                expected.extend(family.balanced().map(|index| family.position(index)));
            }
            assert!(cycles.len() > 1 && cycles.contains(&position), "{deal}");
            assert_eq!(walked, expected, "{deal}");
        }
    }

    #[test]
    fn a_cycle_has_one_key_and_no_other_position_has_a_pattern() {
        let deal: Deal = "--Q------QJ----JK---/---Q---J-Q-KJ--K-K--".parse().unwrap();
        let key = |deal: Deal| Some(Pattern::of(&deal)?.key());
        let keys: BTreeSet<_> = cycle(&deal).positions().map(|it| key(it).unwrap()).collect();
        assert_eq!((keys.len(), key(deal), key("J-/--".parse().unwrap())), (1, None, None));
    }
}
