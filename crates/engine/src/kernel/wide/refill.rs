//! Putting new games into the lanes.

use super::{
    FilledLanes,
    columns::{COURTS, HANDFUL, Line, SIZES, entries},
    court::card,
    ending::Ending,
    games::{FIRST, SECOND},
    lanes::Lanes,
    queue::court_in,
};
use crate::Word;

/// Fewer free lanes than this, left over from a handful, wait for the next refill.
const WORTH_DEALING: usize = 6;

impl<V: Lanes, W: Word, const N: usize> FilledLanes<'_, V, W, N> {
    /// Deals the next games into the free lanes, a handful at a time.
    #[inline(always)]
    pub(super) fn refill<E: Ending>(&mut self, rows: usize) {
        loop {
            let free = V::bits(self.games.over).count_ones() as usize;
            let count = self.stage.ready::<V>(free);
            if count == 0 {
                return;
            }
            let place = V::splat(0).increment(self.games.over).running_sum().minus(V::splat(1));
            let lanes = V::both(self.games.over, place.below(V::splat(count as u8)));
            self.deal::<E>(rows, lanes, place);
            self.stage.take(count);
            self.busy |= V::bits(lanes);
            if free - count < WORTH_DEALING {
                return;
            }
        }
    }

    /// Starts each game with the second player about to pay a debt of one with an imaginary plain
    /// card, so that the first trick opens as every other does.
    #[inline(always)]
    fn deal<E: Ending>(&mut self, rows: usize, lanes: V::Mask, place: V) {
        let (lines, start) = (&self.stage.waiting.0, self.stage.start);
        let [first, second] = &mut self.queues;
        for (byte, (first, second)) in first.iter_mut().zip(&mut *second).enumerate() {
            for ((line, first), second) in lines[entries(byte, rows)..][..rows]
                .iter()
                .zip(&mut first.rows)
                .zip(second.rows[..rows].iter_mut().rev())
            {
                let entry = place.look_up(handful(line, start));
                first.replace(lanes, entry);
                second.replace(lanes, entry);
            }
        }
        let games = &mut self.games;
        let first_cards = place.look_up(handful(&lines[SIZES[FIRST]], start));
        let second_cards = place.look_up(handful(&lines[SIZES[SECOND]], start));
        let first_courts = place.look_up(handful(&lines[COURTS[FIRST]], start));
        let second_courts = place.look_up(handful(&lines[COURTS[SECOND]], start));
        games.size.replace(lanes, first_cards.plus(second_cards));
        games.all_courts.replace(lanes, first_courts.plus(second_courts));
        let [leader, payer] = &mut games.players;
        leader.from_top.replace(lanes, V::splat(0));
        leader.behind.replace(lanes, V::splat(0));
        leader.queued.replace(lanes, first_courts);
        payer.behind.replace(lanes, second_cards);
        payer.queued.replace(lanes, second_courts);
        let court = games.first_court::<E>(court_in(second, 0), games.players[FIRST]);
        let gap = court.place().minus(first_cards).plus(V::splat(card(N)));
        let next = &mut games.next;
        next.court = next.court.or_where(lanes, court);
        next.gap.replace(lanes, gap);
        next.behind_if_paid.replace(lanes, second_cards);
        next.tolerated.replace(lanes, V::splat(0));
        games.over = V::but_not(games.over, lanes);
        if E::EXACT {
            games.score.taken.reset(lanes, E::LAST_CARD_IS_FATAL.into());
            games.score.first_lost = V::but_not(games.score.first_lost, lanes);
        }
        self.tricks.reset(lanes, self.tricks_at_start());
        let [low, middle, high, _] = self.stage.offset.to_le_bytes();
        for (byte, new) in
            self.offset.iter_mut().zip([V::splat(low), V::splat(middle), V::splat(high), place])
        {
            byte.replace(lanes, new);
        }
    }
}

#[inline(always)]
fn handful(line: &Line, start: usize) -> &[u8; HANDFUL] {
    line[usize::from(start as u8)..].first_chunk().expect("lines are padded")
}
