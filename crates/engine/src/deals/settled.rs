//! The positions among which every cycle has one, numbered.
//!
//! A position is *settled* if each hand ends as a pile does: with a court card, and exactly its debt
//! in plain cards. In a cycle both players take tricks and neither is left without a court card, so
//! every position of it is settled. The largest hand of a cycle has just taken a trick, so it is the
//! leader's, and is over half the deck.

use std::ops::Range;

use bmn_rules::{Card, Deck};

use super::{Undealable, rank};
use crate::{MAX_PACKED_CARDS, Packed, hand::Hand, kernel::with_bit_instructions, word::places};

/// The settled positions of a deck in which the leader holds over half the cards.
#[derive(Clone, Debug)]
pub struct SettledPositions(Vec<Group>);

/// Those with one pair of endings. Numbers run along the splits, then the layouts, then the orders.
#[derive(Clone, Debug)]
struct Group {
    /// The last court card of the leader's hand with its debt, and the same for the other hand.
    endings: [Hand; 2],
    /// The rest of the deck, which lies above them.
    plain: usize,
    courts: [usize; 4],
    /// How many of those cards the leader may hold.
    splits: Range<u32>,
    count: u128,
}

impl SettledPositions {
    /// The positions of a deck of at most [`MAX_PACKED_CARDS`], which may be odd.
    pub fn new(deck: Deck) -> Result<SettledPositions, Undealable> {
        if deck.size() > MAX_PACKED_CARDS {
            return Err(Undealable::TooLarge(deck, MAX_PACKED_CARDS));
        }
        let courts = &Card::ALL[1..];
        let pairs = courts.iter().flat_map(|&one| courts.iter().map(move |&other| [one, other]));
        Ok(SettledPositions(pairs.filter_map(|last| Group::new(deck, last)).collect()))
    }

    /// How many there are. It saturates.
    pub fn count(&self) -> u128 {
        self.0.iter().map(|group| group.count).fold(0, u128::saturating_add)
    }

    /// Visits the positions with these numbers, in order.
    #[inline(always)]
    pub fn for_each(&self, mut numbers: Range<u128>, mut visit: impl FnMut(Packed)) {
        for group in &self.0 {
            group.for_each(numbers.start..numbers.end.min(group.count), &mut visit);
            let [start, end] =
                [numbers.start, numbers.end].map(|at| at.saturating_sub(group.count));
            numbers = start..end;
        }
    }

    /// Of the positions with these numbers, each that is the greatest of a cycle. Every cycle of the
    /// deck has exactly one such among all the numbers.
    pub fn cycles(&self, numbers: Range<u128>) -> Vec<Packed> {
        let mut found = Vec::new();
        with_bit_instructions(
            #[inline(always)]
            || {
                self.for_each(
                    numbers,
                    #[inline(always)]
                    |position| {
                        if is_greatest_of_a_cycle(position) {
                            found.push(position);
                        }
                    },
                )
            },
        );
        found
    }
}

/// Play nearly always ends, or passes a greater position, within a few tricks.
#[inline(always)]
fn is_greatest_of_a_cycle(start: Packed) -> bool {
    let (mut position, mut mark, mut tricks) = (start, start, 0_u64);
    // Positions sort by the leader's hand, and hands by their size first.
    while let Some(next) = position.play_trick().next {
        if next >= start || next == mark {
            return next == start;
        }
        (position, tricks) = (next, tricks + 1);
        if tricks.is_power_of_two() {
            mark = position;
        }
    }
    false
}

impl Group {
    fn new(deck: Deck, last_courts: [Card; 2]) -> Option<Group> {
        let [mut plain, mut courts @ ..] = deck.counts();
        let mut endings = [Hand::EMPTY; 2];
        for (ending, court) in endings.iter_mut().zip(last_courts) {
            let debt = usize::from(court.debt());
            plain = plain.checked_sub(debt)?;
            courts[debt - 1] = courts[debt - 1].checked_sub(1)?;
            *ending = Hand::plain(debt as u32 + 1);
            ending.put(0, debt as u32);
        }
        let size = plain + courts.iter().sum::<usize>();
        let splits = (deck.size() as u32 / 2 + 1).saturating_sub(endings[0].len())..size as u32 + 1;
        let layouts = u128::from(rank::choose(size, size - plain)) * splits.len() as u128;
        let count = layouts.saturating_mul(rank::orders(courts));
        Some(Group { endings, plain, courts, splits, count })
    }

    #[inline(always)]
    fn for_each(&self, numbers: Range<u128>, visit: &mut impl FnMut(Packed)) {
        if numbers.is_empty() {
            return;
        }
        let courts = self.courts.iter().sum();
        let (size, splits) = (self.plain + courts, self.splits.len() as u128);
        let layouts = rank::choose(size, courts);
        let (arrangement, mut skipped) =
            (numbers.start / splits, (numbers.start % splits) as usize);
        let mut order = rank::order(self.courts, arrangement / u128::from(layouts));
        let mut layout_rank = (arrangement % u128::from(layouts)) as u64;
        let mut left = numbers.end - numbers.start;
        loop {
            let mut cards = Hand::plain(size as u32);
            for (place, value) in places(rank::layout(size, courts, layout_rank)).zip(order) {
                cards.put(place, u32::from(value) + 1);
            }
            for split in self.splits.clone().skip(std::mem::take(&mut skipped)) {
                visit(Packed {
                    leader: cards.top(split).followed_by(self.endings[0]),
                    other: cards.without_top(split).followed_by(self.endings[1]),
                });
                left -= 1;
                if left == 0 {
                    return;
                }
            }
            layout_rank += 1;
            if layout_rank == layouts {
                layout_rank = 0;
                rank::advance(&mut order[..courts]);
            }
        }
    }
}
