//! Backward play on packed positions, by the rule that `pile` states, a court card at a time. The plain
//! cards before a pile's first court card are its *opening*.

use std::{mem::swap, ops::Range};

use crate::{PackedIn, Word, hand::Hand};

/// The last pile undone as far as one of its court cards, taken to be its first.
#[derive(Clone, Copy)]
pub(crate) struct Undone<W> {
    /// The present leader's hand, of which the top `rest` cards are not yet undone.
    winner: Hand<W>,
    rest: u32,
    /// How many of those are plain cards at the bottom, and so could be the opening.
    longest_opening: u32,
    /// The cards given back to the player of that court card, and to their opponent.
    opener_cards: Hand<W>,
    opponent_cards: Hand<W>,
    winner_opens: bool,
    loser: Hand<W>,
}

impl<W: Word> Undone<W> {
    /// The position before a trick whose opening has this many cards.
    #[inline(always)]
    pub fn before(&self, opening: u32) -> PackedIn<W> {
        let kept = self.winner.top(self.rest - opening);
        let (opener, opponent) =
            if self.winner_opens { (kept, self.loser) } else { (self.loser, kept) };
        let opener = self.opener_cards.followed_by(opener).under_plain(opening / 2);
        let opponent = self.opponent_cards.followed_by(opponent).under_plain(opening.div_ceil(2));
        if opening.is_multiple_of(2) {
            PackedIn { leader: opener, other: opponent }
        } else {
            PackedIn { leader: opponent, other: opener }
        }
    }

    #[inline(always)]
    pub fn cards(&self, opening: u32) -> u32 {
        self.winner.len() - self.rest + opening
    }

    #[inline(always)]
    pub fn loser_leads(&self, opening: u32) -> bool {
        opening.is_multiple_of(2) != self.winner_opens
    }

    /// How many cards the loser holds before a trick with this opening.
    #[inline(always)]
    pub fn loser_size(&self, opening: u32) -> u32 {
        let given = if self.winner_opens { self.opponent_cards } else { self.opener_cards };
        self.loser.len() + given.len() + (opening + u32::from(self.winner_opens)) / 2
    }

    /// The openings that give the loser `size` cards.
    #[inline(always)]
    pub fn openings_giving_loser(&self, size: u32) -> Range<u32> {
        let lacking = size as i32 - self.loser_size(0) as i32;
        let first = 2 * lacking - i32::from(self.winner_opens);
        first.max(0) as u32..(first + 2).clamp(0, self.longest_opening as i32 + 1) as u32
    }

    #[inline(always)]
    pub fn openings(&self) -> Range<u32> {
        0..self.longest_opening + 1
    }

    /// The openings that do not leave the winner's hand barren.
    #[inline(always)]
    pub fn fertile_openings(&self) -> Range<u32> {
        let Some(court) = (self.rest - self.longest_opening).checked_sub(1) else {
            return self.openings();
        };
        let after = (self.longest_opening + 1).saturating_sub(self.winner.debt_at(court));
        after.saturating_sub(1)..after
    }
}

/// Whether no pile can ever be taken from under the hand. Going backwards, a hand only gains cards
/// on top, so one that ends wrongly stays barren.
#[inline(always)]
pub(crate) fn is_barren<W: Word>(hand: Hand<W>) -> bool {
    paid_court(hand).is_none() && hand.courts.without_lowest() != W::ZERO
}

/// The place of the hand's last court card, if exactly its debt in plain cards lies under it.
#[inline(always)]
fn paid_court<W: Word>(hand: Hand<W>) -> Option<u32> {
    let len = hand.len();
    hand.court_above(len).filter(|&place| place + 1 + hand.debt_at(place) == len)
}

impl<W: Word> PackedIn<W> {
    /// Undoes the last pile as far as each court card that could have been its first.
    #[inline(always)]
    pub(crate) fn for_each_first_court(&self, mut visit: impl FnMut(&Undone<W>)) {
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
    pub fn for_each_predecessor(&self, mut visit: impl FnMut(Self, u32)) {
        self.for_each_first_court(|undone| {
            for opening in undone.openings() {
                visit(undone.before(opening), undone.cards(opening));
            }
        });
    }
}
