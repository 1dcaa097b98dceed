//! One game per byte lane, and the turn that advances them all without a branch.
//!
//! Only court cards are stored, each as a [`Court`]. A hand is a queue of them, one vector per row, and
//! plain cards are the gaps between their places.
//!
//! Within a trick the players' court cards alternate, so a *round* gives each player one *turn*, in
//! which they pay what they owe and play at most one court card. The pile is written behind both
//! hands as it grows. Taking it only moves the end of the taker's hand.

use super::{
    court::Court,
    ending::Ending,
    lanes::Lanes,
    queue::{Edit, Pending, Queue},
};

pub const FIRST: usize = 0;
pub const SECOND: usize = 1;

/// The *queue* of a player is their hand with the pile behind it.
#[derive(Clone, Copy)]
pub struct Player<V> {
    /// Zero less the place of their top card.
    pub from_top: V,
    /// The deck's size, less the place after the rival's hand. With the places of both top cards
    /// added, it is the place after this queue.
    pub behind: V,
    /// The court cards in the queue, which are all but those in the rival's hand.
    pub queued: V,
}

/// Everything about the games but the queues.
#[derive(Clone, Copy)]
pub struct Games<V: Lanes, const N: usize> {
    pub players: [Player<V>; 2],
    /// The deck's size in places, and its number of court cards.
    pub size: V,
    pub all_courts: V,
    pub next: Prospect<V, N>,
    /// Whether the last turn played a court card, and that card as it lies in the next player's queue.
    pub answered: V::Mask,
    pub answer: Court<V, N>,
    pub over: V::Mask,
    /// The turns that began no trick, since these were last collected.
    pub same_tricks: V,
    pub score: Score<V, N>,
}

/// What faces the player whose turn is next.
#[derive(Clone, Copy)]
pub struct Prospect<V, const N: usize> {
    /// Their first court card, and the plain cards above it.
    pub court: Court<V, N>,
    pub gap: V,
    /// The most plain cards that they can turn without paying off their debt.
    pub tolerated: V,
    /// What their `behind` becomes if they do pay it off.
    pub behind_if_paid: V,
}

/// What only an exact [`Ending`] needs.
#[derive(Clone, Copy)]
pub struct Score<V: Lanes, const N: usize> {
    /// The cards in the piles that were taken.
    pub taken: Counter<V>,
    /// The last card turned, as it lies in the other player's queue.
    pub last_entry: Court<V, N>,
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
        self.low.replace(lanes, fresh.low);
        self.high.replace(lanes, fresh.high);
    }
}

impl<V: Lanes, const N: usize> Games<V, N> {
    const CARD: u8 = Court::<V, N>::CARD;

    /// Plays three rounds, which is [`ROUNDS`](super::queue::ROUNDS), and rewrites each queue once.
    #[inline(always)]
    pub fn advance<E: Ending>(&mut self, queues: &mut [[Queue<V>; N]; 2], rows: usize) {
        let [first, second] = queues;
        let mut queues = [Pending::new(first, rows), Pending::new(second, rows)];
        let mut fewest_courts = V::splat(u8::MAX);
        self.round::<E>(&mut queues, &mut fewest_courts);
        self.round::<E>(&mut queues, &mut fewest_courts);
        self.round::<E>(&mut queues, &mut fewest_courts);
        if !E::EXACT {
            self.over = V::either(self.over, fewest_courts.equals(V::splat(0)));
        }
    }

    #[inline(always)]
    fn round<E: Ending>(
        &mut self,
        [first, second]: &mut [Pending<'_, V, N>; 2],
        fewest_courts: &mut V,
    ) {
        let early = self.turn::<E, SECOND>(first.front());
        second.add(early.edit);
        let late = self.turn::<E, FIRST>(second.front());
        first.add(late.edit);
        *fewest_courts = fewest_courts.min(early.courts).min(late.courts);
        if E::EXACT {
            self.score.taken = self.score.taken.plus(early.taken.plus(late.taken));
        }
    }

    /// One turn for player `ME`, given the first entry of the rival's queue.
    ///
    /// Lanes whose game is over go on computing nonsense. With an exact ending, they take no pile.
    #[inline(always)]
    fn turn<E: Ending, const ME: usize>(&mut self, rival_front: Court<V, N>) -> Turn<V, N> {
        let (mut me, mut rival) = (self.players[ME], self.players[1 - ME]);
        let zero = V::splat(0);
        let Prospect { court, gap, tolerated, behind_if_paid } = self.next;
        let courts = self.all_courts.minus(rival.queued);

        // Where the debt is paid off, the rival takes the pile and leads.
        let through_court = gap.excess_over(tolerated);
        let mut same_trick = through_court.equals(zero);
        if E::EXACT {
            same_trick = V::either(same_trick, self.over);
        }
        self.same_tricks = self.same_tricks.increment(same_trick);
        me.queued = V::select(same_trick, me.queued, courts);
        me.behind = V::select(same_trick, me.behind, behind_if_paid);
        let taken = Court::<V, N>::cards_in(self.players[ME].behind.minus(me.behind));

        // Then both turn plain cards until one of them comes to a court card.
        let rival_court = self.first_court::<E>(rival_front, me);
        let rival_gap = rival_court.plus(rival.from_top).place();
        let opening = through_court.min(rival_gap);
        let short = through_court.minus(opening);
        let played = short.equals(zero);
        me.from_top = court.minus_next_place().plus(short);
        let entry = court.plus(opening).minus(rival.from_top);
        let (for_me, for_rival) = (entry.plus(me.behind), entry.plus(rival.behind));
        let has_answer = V::both(self.answered, same_trick);
        let edit = Edit::new(played, me.queued.decrement(played), has_answer, self.answer, for_me);
        rival.queued = rival.queued.increment(played);

        if E::EXACT {
            let fatal = if E::LAST_CARD_IS_FATAL {
                court.place().equals(self.fatal_place::<E>(rival))
            } else {
                courts.equals(zero)
            };
            let lost = V::both(played, fatal);
            self.score.last_entry = for_rival.or_where(self.over, self.score.last_entry);
            if ME == FIRST {
                let first_lost = V::but_not(lost, self.over);
                self.score.first_lost = V::either(self.score.first_lost, first_lost);
            }
            self.over = V::either(self.over, lost);
        }

        // If `ME` was cut short, the rival's court card is on top, and any debt will do.
        let tolerated = court.value_in_places();
        let pile_end = for_me.place().plus(tolerated).plus(V::splat(2 * Self::CARD));
        self.next = Prospect {
            court: rival_court,
            gap: rival_gap.minus(opening),
            tolerated,
            behind_if_paid: self.size.minus(pile_end),
        };
        (self.answered, self.answer) = (played, for_rival);
        (self.players[ME], self.players[1 - ME]) = (me, rival);
        Turn { edit, courts, taken }
    }

    /// The first court card of the player who faces `rival`, given the first entry of their queue.
    #[inline(always)]
    pub fn first_court<E: Ending>(&self, front: Court<V, N>, rival: Player<V>) -> Court<V, N> {
        if E::EXACT {
            let fatal = Court::jack_at(self.fatal_place::<E>(rival));
            front.or_where(rival.queued.equals(self.all_courts), fatal)
        } else {
            front
        }
    }

    /// The place of the fatal card of the player who faces `rival`.
    #[inline(always)]
    fn fatal_place<E: Ending>(&self, rival: Player<V>) -> V {
        self.size.minus(V::splat(u8::from(E::LAST_CARD_IS_FATAL) * Self::CARD)).minus(rival.behind)
    }

    /// Where a game is over, the cards that lay on the table when the fatal one was turned.
    #[inline(always)]
    pub fn last_pile(&self) -> V {
        let [first, second] = self.players;
        let behind = V::select(self.score.first_lost, first.behind, second.behind);
        Court::<V, N>::cards_in(self.score.last_entry.plus(behind).minus(self.size).place())
    }
}

/// What a turn did.
struct Turn<V: Lanes, const N: usize> {
    /// What it and the turn before did to the player's queue.
    edit: Edit<V, N>,
    /// The court cards with which they began it.
    courts: V,
    /// The cards of the pile that the rival took.
    taken: V,
}
