//! Taking games out of the lanes.

use bmn_rules::{Length, Outcome, Rules, Seat};

use super::{
    FilledLanes,
    ending::Ending,
    lanes::{Lanes, MAX_WIDTH},
};
use crate::{Word, kernel::job::Ledger, word::places};

impl<V: Lanes, W: Word, const N: usize> FilledLanes<'_, V, W, N> {
    /// Frees the lanes whose games are over or have reached the bar, after so many turns.
    #[inline(always)]
    pub(super) fn collect<E: Ending>(&mut self, turns: u8) {
        let zero = V::splat(0);
        self.tricks = self.tricks.plus(V::splat(turns).minus(self.games.same_tricks));
        self.games.same_tricks = zero;
        let mut at_bar = self.tricks.high.below(zero);
        if E::EXACT && N > 1 {
            // In a large deck, the count of cards could otherwise wrap first.
            at_bar = V::either(at_bar, self.games.score.taken.high.below(zero));
        }
        self.games.over = V::either(self.games.over, at_bar);
        let mut long = self.busy & V::bits(at_bar);
        let over = self.busy & V::bits(self.games.over) & !long;
        if E::EXACT {
            long |= self.record(over);
        }
        self.busy &= !(long | over);
        if long != 0 {
            let offsets = Offsets::new(self.offset);
            self.set_aside.extend(places(long).map(|lane| offsets.of(lane as usize)));
        }
    }

    /// Enters finished games in the ledger, but for those with too many cards, whose lanes it returns.
    #[inline(always)]
    fn record(&mut self, over: u64) -> u64 {
        let (pile, first_lost) = (self.games.last_pile(), self.games.score.first_lost);
        let (cards, tricks) = (self.games.score.taken.plus(pile), self.tricks);
        // If the last pile is one card, the loser had none before it, and under the standard rules
        // that trick is never begun.
        let one_too_many = match self.rules {
            Rules::Standard => V::bits(pile.equals(V::splat(1))),
            _ => 0,
        };
        let (cards_low, cards_high) = (cards.low.bytes(), cards.high.bytes());
        let (tricks_low, tricks_high) = (tricks.low.bytes(), tricks.high.bytes());
        let tricks_at_start = u64::from(self.tricks_at_start());
        let length = |lane: usize| {
            let extra = one_too_many >> lane & 1;
            let cards = u64::from(u16::from_le_bytes([cards_low[lane], cards_high[lane]]));
            let tricks = u64::from(u16::from_le_bytes([tricks_low[lane], tricks_high[lane]]));
            Length { cards: cards - extra, tricks: tricks - tricks_at_start - extra }
        };
        let lanes = places(over).map(|lane| lane as usize % MAX_WIDTH);
        let (first_lost, mut long) = (V::bits(first_lost), 0);
        if let Ledger::Tally(tally) = &mut self.ledger {
            let (by_tricks, by_cards) =
                (&mut tally.tricks[..], &mut tally.cards[..self.bar.cards as usize]);
            for lane in lanes {
                let Length { cards, tricks } = length(lane);
                if let Some(games) = by_cards.get_mut(cards as usize) {
                    *games += 1;
                    by_tricks[tricks as usize] += 1;
                } else {
                    long |= 1 << lane;
                }
            }
            tally.first_player_wins += u64::from((over & !long & !first_lost).count_ones());
        } else if let Ledger::Each(ends) = &mut self.ledger {
            let offsets = Offsets::new(self.offset);
            for lane in lanes {
                let winner = if first_lost >> lane & 1 == 1 { Seat::Second } else { Seat::First };
                ends[offsets.of(lane) as usize] =
                    Outcome::Finished { length: length(lane), winner };
            }
        }
        long
    }
}

/// [`FilledLanes::offset`], where single lanes can be read.
struct Offsets([[u8; MAX_WIDTH]; 4]);

impl Offsets {
    #[inline(always)]
    fn new<V: Lanes>([low, middle, high, place]: [V; 4]) -> Offsets {
        Offsets([low.bytes(), middle.bytes(), high.bytes(), place.bytes()])
    }

    #[inline(always)]
    fn of(&self, lane: usize) -> u32 {
        let [low, middle, high, place] = &self.0;
        u32::from_le_bytes([low[lane], middle[lane], high[lane], 0]) + u32::from(place[lane])
    }
}
