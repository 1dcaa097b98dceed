//! One game per byte lane, and the round that advances them all without a branch.
//!
//! Only court cards are stored. Each is one byte: its place in the stream of cards that pass through
//! its holder's hand, times four, plus its debt less one. Places wrap at 64, which is more than a deck.
//! A hand is a queue of such bytes, one vector per row, and plain cards are the gaps between places.
//!
//! Within a trick the players' court cards alternate, so a round gives each player one *turn*, in
//! which they pay what they owe and play at most one court card. The pile is written behind both
//! hands as it grows. Taking it only moves the end of the taker's hand.

use super::{
    lanes::Lanes,
    queues::{Edit, Queues},
};

/// What one card adds to a place.
pub const CARD: u8 = 4;
/// As a value of `Games::tolerated`: no debt, and the court card is due whatever lies above it.
const ANY_GAP: u8 = u8::MAX;

pub const FIRST: usize = 0;
pub const SECOND: usize = 1;

#[derive(Clone, Copy)]
pub struct Player<V> {
    /// The place of the top card, and the place after the last.
    pub top: V,
    pub end: V,
    /// How many court cards the hand holds.
    pub courts: V,
}

/// Everything about the games but the queues.
#[derive(Clone, Copy)]
pub struct Games<V: Lanes> {
    pub players: [Player<V>; 2],
    /// The most plain cards that the next player can turn without paying off their debt.
    pub tolerated: V,
    /// The deck's size plus both `top`s. Less one hand's `end`, it is the place after the pile
    /// behind the other hand.
    pub clock: V,
    pub live: V::Mask,
    /// The tricks begun since these were last collected.
    pub tricks: V,
    pub score: Score<V>,
}

/// What only a tally needs.
#[derive(Clone, Copy)]
pub struct Score<V: Lanes> {
    pub cards: Counter<V>,
    /// The last pile, in places, give or take a value.
    pub pile: V,
    pub first_lost: V::Mask,
}

/// A 16-bit count in each lane.
#[derive(Clone, Copy)]
pub struct Counter<V> {
    pub low: V,
    pub high: V,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub fn splat(count: u16) -> Self {
        let [low, high] = count.to_le_bytes();
        Counter { low: V::splat(low), high: V::splat(high) }
    }

    #[inline(always)]
    pub fn plus(self, more: V) -> Self {
        let low = self.low.plus(more);
        Counter { low, high: self.high.plus(V::splat(1)).decrement(more.at_most(low)) }
    }

    #[inline(always)]
    pub fn reset(&mut self, lanes: V::Mask, count: u16) {
        let fresh = Self::splat(count);
        self.low = V::select(lanes, fresh.low, self.low);
        self.high = V::select(lanes, fresh.high, self.high);
    }
}

/// What a turn did.
struct Turn<V: Lanes> {
    /// The debt was not paid off, so the same trick goes on.
    same_trick: V::Mask,
    /// A court card was played.
    played: V::Mask,
    /// That card as it would lie in each hand.
    entries: [V; 2],
    cards: V,
}

impl<V: Lanes> Games<V> {
    /// One turn for player `ME`, given the first row of each queue.
    ///
    /// A hand with no court card has an imaginary one just past its end: playing that is losing.
    /// Lanes whose game is over go on computing nonsense, which `live` keeps out of the counts.
    #[inline(always)]
    fn turn<const ME: usize, const TALLY: bool>(
        &mut self,
        fronts: [V; 2],
        all_courts: V,
    ) -> Turn<V> {
        let (mut me, mut rival) = (self.players[ME], self.players[1 - ME]);
        let (card, place_bits) = (V::splat(CARD), V::splat(!3));
        let no_courts = me.courts.equals(V::splat(0));
        let front = V::select(no_courts, me.end, fronts[ME]);
        let gap = front.minus(me.top).and(place_bits);
        let same_trick = gap.at_most(self.tolerated);

        // Where the debt is paid off, the rival takes the pile and leads.
        let paid = self.tolerated.plus(card).except(same_trick);
        let clock = self.clock.plus(paid);
        rival.end = V::select(same_trick, rival.end, clock.minus(me.end));
        rival.courts = V::select(same_trick, rival.courts, all_courts.minus(me.courts));

        // Then both turn plain cards until one of them comes to a court card.
        let through_court = gap.plus(card).minus(paid);
        let rival_gap = fronts[1 - ME].minus(rival.top).and(place_bits).saturate(same_trick);
        let mine = through_court.min(rival_gap);
        let played = mine.equals(through_court);
        let theirs = mine.except(same_trick);
        me.top = me.top.plus(paid).plus(mine);
        me.courts = me.courts.decrement(played);
        rival.top = rival.top.plus(theirs);
        let clock = clock.plus(mine).plus(theirs);

        let value = front.and(V::splat(3));
        let doubled = value.plus(value);
        self.tolerated = V::select(played, doubled.plus(doubled), V::splat(ANY_GAP));
        let entry = clock.plus(front.or(place_bits));
        let mut entries = [entry.minus(me.end); 2];
        entries[ME] = entry.minus(rival.end);

        let lost = V::both(V::both(no_courts, played), self.live);
        let cards = clock.minus(self.clock).only(self.live);
        self.tricks = self.tricks.increment(V::but_not(self.live, same_trick));
        if TALLY {
            self.score.pile = V::select(lost, entries[1 - ME].minus(rival.end), self.score.pile);
            if ME == FIRST {
                self.score.first_lost = V::either(self.score.first_lost, lost);
            }
        }
        self.live = V::but_not(self.live, lost);
        self.clock = clock;
        (self.players[ME], self.players[1 - ME]) = (me, rival);
        Turn { same_trick, played, entries, cards }
    }

    /// Two rounds. Storing rows is what costs most, so both are applied in one pass over them, which
    /// makes the kernel about 9% faster on Zen 3.
    #[inline(always)]
    pub fn double_round<const TALLY: bool>(&mut self, queues: &mut Queues<V>, all_courts: V) {
        let [first, second] = &queues.rows;
        let one = self.round::<TALLY>([first[0], second[0]], second[1], all_courts);
        let fronts = [queues.edited(FIRST, 0, &one), queues.edited(SECOND, 0, &one)];
        let two = self.round::<TALLY>(fronts, queues.edited(SECOND, 1, &one), all_courts);
        queues.edit_twice(FIRST, &one, &two);
        queues.edit_twice(SECOND, &one, &two);
    }

    /// A turn for the second player, then one for the first. `second_next` is the second row of the
    /// second player's queue.
    #[inline(always)]
    fn round<const TALLY: bool>(
        &mut self,
        mut fronts: [V; 2],
        second_next: V,
        all_courts: V,
    ) -> [Edit<V>; 2] {
        let early = self.turn::<SECOND, TALLY>(fronts, all_courts);

        // Each queue, with the pile behind it, holds all the court cards but the other hand's.
        let behind_second = all_courts.minus(self.players[FIRST].courts);
        let only_that_card = behind_second.equals(V::splat(1));
        fronts[SECOND] = V::select(only_that_card, early.entries[SECOND], second_next);
        let late = self.turn::<FIRST, TALLY>(fronts, all_courts);
        let behind_first = all_courts.minus(self.players[SECOND].courts).decrement(late.played);
        if TALLY {
            let cards = early.cards.quarter().plus(late.cards.quarter());
            self.score.cards = self.score.cards.plus(cards);
        }

        let early_stays = V::both(early.played, late.same_trick);
        [
            Edit::new(
                late.played,
                behind_first,
                early_stays,
                early.entries[FIRST],
                late.entries[FIRST],
            ),
            Edit::new(
                early.played,
                behind_second,
                early.played,
                early.entries[SECOND],
                late.entries[SECOND],
            ),
        ]
    }
}
