//! Backward play on packed positions.
//!
//! The last pile lies at the bottom of the leader's hand. It ends with a court card and exactly its
//! debt in plain cards. Each earlier court card in it is followed by fewer plain cards than its
//! debt, and any number of plain cards, the opening, come before the first.

use std::mem::swap;

use bmn_rules::Length;

use crate::{Packed, hand::Hand};

/// The last pile undone as far as one of its court cards, taken to be its first.
#[derive(Clone, Copy)]
struct Undone {
    /// The present leader's hand, of which the top `rest` cards are not yet undone.
    winner: Hand,
    rest: u32,
    /// How many of those are plain cards at the bottom, and so could be the opening.
    longest_opening: u32,
    /// The cards given back to the player of that court card, and to their opponent.
    opener_cards: Hand,
    opponent_cards: Hand,
    winner_opens: bool,
    loser: Hand,
}

impl Undone {
    /// The position before a trick whose opening has this many cards.
    #[inline(always)]
    fn before(&self, opening: u32) -> Packed {
        let kept = self.winner.top(self.rest - opening);
        let (opener, opponent) =
            if self.winner_opens { (kept, self.loser) } else { (self.loser, kept) };
        let opener = self.opener_cards.followed_by(opener).under_plain(opening / 2);
        let opponent = self.opponent_cards.followed_by(opponent).under_plain(opening.div_ceil(2));
        if opening.is_multiple_of(2) {
            Packed { leader: opener, other: opponent }
        } else {
            Packed { leader: opponent, other: opener }
        }
    }

    #[inline(always)]
    fn cards(&self, opening: u32) -> u32 {
        self.winner.len() - self.rest + opening
    }

    /// The shortest opening that the loser leads. Every second one after it is theirs too.
    #[inline(always)]
    fn first_led_by_loser(&self) -> u32 {
        self.winner_opens.into()
    }

    /// The openings that give the loser `size` cards.
    #[inline(always)]
    fn openings_giving_loser(&self, size: u32) -> impl Iterator<Item = u32> {
        let given = if self.winner_opens { self.opponent_cards } else { self.opener_cards };
        let lacking = size as i32 - (self.loser.len() + given.len()) as i32;
        let first = 2 * lacking - i32::from(self.winner_opens);
        (first.max(0)..(first + 2).min(self.longest_opening as i32 + 1)).map(|i| i as u32)
    }

    /// The openings whose positions may have predecessors in turn: a superset, cheaply found.
    #[inline(always)]
    fn for_each_fertile_opening(&self, loser_is_fertile: bool, mut visit: impl FnMut(u32)) {
        let loser_leads = self.first_led_by_loser();
        if loser_is_fertile {
            (loser_leads..self.longest_opening + 1).step_by(2).for_each(&mut visit);
        }
        if self.longest_opening == self.rest {
            (1 - loser_leads..self.longest_opening + 1).step_by(2).for_each(visit);
        } else {
            let debt = self.winner.debt_at(self.rest - self.longest_opening - 1);
            if let Some(opening) = self.longest_opening.checked_sub(debt)
                && opening % 2 != loser_leads
            {
                visit(opening);
            }
        }
    }
}

/// The place of the hand's last court card, if exactly its debt in plain cards lies under it.
#[inline(always)]
fn paid_court(hand: Hand) -> Option<u32> {
    let len = hand.len();
    hand.court_above(len).filter(|&place| place + 1 + hand.debt_at(place) == len)
}

impl Packed {
    #[inline(always)]
    fn for_each_first_court(&self, mut visit: impl FnMut(&Undone)) {
        let winner = self.leader;
        let Some(mut place) = paid_court(winner) else { return };
        let mut undone = Undone {
            winner,
            rest: place,
            longest_opening: 0,
            opener_cards: Hand::EMPTY,
            opponent_cards: Hand::plain(winner.debt_at(place)),
            winner_opens: true,
            loser: self.other,
        };
        loop {
            undone.opener_cards = undone.opener_cards.under_plain(1);
            undone.opener_cards.put(0, winner.debt_at(place));
            let earlier = winner.court_above(place);
            undone.rest = place;
            undone.longest_opening = earlier.map_or(place, |earlier| place - earlier - 1);
            visit(&undone);
            match earlier {
                Some(earlier) if undone.longest_opening < winner.debt_at(earlier) => {
                    place = earlier
                }
                _ => return,
            }
            undone.opener_cards = undone.opener_cards.under_plain(undone.longest_opening);
            swap(&mut undone.opener_cards, &mut undone.opponent_cards);
            undone.winner_opens = !undone.winner_opens;
        }
    }

    /// Visits each position whose next trick leads here, with the cards of that trick.
    #[inline]
    pub fn for_each_predecessor(&self, mut visit: impl FnMut(Packed, u32)) {
        self.for_each_first_court(|undone| {
            for opening in 0..undone.longest_opening + 1 {
                visit(undone.before(opening), undone.cards(opening));
            }
        });
    }

    /// Visits each balanced position that flows into this one, with the play between the two.
    ///
    /// Most positions are unbalanced and have no predecessor, and those are never built. The walk
    /// gives up, and returns false, after `budget` others; behind a cycle it would never end.
    #[inline(always)]
    pub fn for_each_fair_ancestor(
        &self,
        budget: u64,
        mut visit: impl FnMut(Packed, Length),
    ) -> bool {
        let size = self.leader.len() + self.other.len();
        if size % 2 == 1 {
            return true;
        }
        let mut waiting = Vec::with_capacity(256);
        waiting.push((*self, Length::default()));
        for _ in 0..budget {
            let Some((position, behind)) = waiting.pop() else { return true };
            let loser = position.other;
            let loser_is_fertile = paid_court(loser).is_some() || loser.courts.is_power_of_two();
            position.for_each_first_court(|undone| {
                let step = |opening| {
                    let trick = Length { cards: undone.cards(opening).into(), tricks: 1 };
                    (undone.before(opening), behind + trick)
                };
                for (fair, between) in undone.openings_giving_loser(size / 2).map(step) {
                    visit(fair, between);
                }
                undone.for_each_fertile_opening(loser_is_fertile, |opening| {
                    waiting.push(step(opening))
                });
            });
        }
        waiting.is_empty()
    }
}
