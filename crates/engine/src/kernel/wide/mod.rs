//! The vector kernel, written once for every instruction set: a game in each byte lane.
//!
//! Whatever touches a vector must be inlined into the kernel's entry point, or it is compiled without
//! the instruction set and calls each intrinsic. So no closure here holds vector code.

mod games;
mod lanes;
mod queues;
mod stage;

use bmn_rules::Length;

use games::{CARD, Counter, FIRST, Games, Player, SECOND, Score};
pub(super) use lanes::{Lanes, MAX_WIDTH, intrinsics};
use queues::Queues;
use stage::{HANDFUL, Stage};

use super::{Batch, Tally};
use crate::deals::places;

/// Counts of tricks start this far below the bar, so the top bit says that a game has reached it.
const AT_BAR: u16 = 0x8000;

#[inline(always)]
pub(super) fn play<V: Lanes>(batch: Batch<'_>, bar: Length, tally: Option<&mut Tally>) -> Vec<u32> {
    match tally {
        Some(tally) => {
            tally.make_room_below(bar);
            Floor::<V>::new(batch, bar).play::<true>(tally)
        }
        None => Floor::<V>::new(batch, bar).play::<false>(&mut Tally::default()),
    }
}

/// The lanes, with what it takes to keep them full.
struct Floor<'a, V: Lanes> {
    games: Games<V>,
    queues: Queues<V>,
    tricks: Counter<V>,
    /// Each lane's offset in the batch: the three bytes of its handful's, and its place in that.
    offset: [V; 4],
    /// A bit for each lane with a game that has not been collected.
    busy: u64,
    stage: Stage<'a>,
    size: u8,
    courts: u8,
    bar: Length,
    set_aside: Vec<u32>,
}

impl<'a, V: Lanes> Floor<'a, V> {
    #[inline(always)]
    fn new(batch: Batch<'a>, bar: Length) -> Self {
        let zero = V::splat(0);
        let none = zero.below(zero);
        let games = Games {
            players: [Player { top: zero, end: zero, courts: zero }; 2],
            tolerated: zero,
            clock: zero,
            live: none,
            tricks: zero,
            score: Score { cards: Counter::splat(0), pile: zero, first_lost: none },
        };
        Floor {
            games,
            queues: Queues::new(batch.deals.deck().courts()),
            tricks: Counter::splat(0),
            offset: [zero; 4],
            busy: 0,
            stage: Stage::new(batch),
            size: batch.deals.deck().size() as u8,
            courts: batch.deals.deck().courts() as u8,
            bar,
            set_aside: Vec::new(),
        }
    }

    #[inline(always)]
    fn play<const TALLY: bool>(mut self, tally: &mut Tally) -> Vec<u32> {
        // A refill costs about a round and a half, and a finished lane idles until the next one.
        // Games last longer the more court cards there are. Either side of this, speed is flat.
        let double_rounds = self.courts / 4 + 1;
        loop {
            self.refill::<TALLY>();
            if self.busy == 0 {
                return self.set_aside;
            }
            let mut games = self.games;
            for _ in 0..double_rounds {
                games.double_round::<TALLY>(&mut self.queues, V::splat(self.courts));
            }
            self.games = games;
            self.collect::<TALLY>(tally);
        }
    }

    /// Frees the lanes whose games are over or have reached the bar.
    #[inline(always)]
    fn collect<const TALLY: bool>(&mut self, tally: &mut Tally) {
        self.tricks = self.tricks.plus(self.games.tricks);
        self.games.tricks = V::splat(0);
        let mut long = V::bits(self.tricks.high.below(V::splat(0))) & self.busy;
        let over = self.busy & !V::bits(self.games.live) & !long;
        if TALLY {
            long |= self.count(over, tally);
        }
        self.busy &= !(long | over);
        if long != 0 {
            let [low, middle, high, place] = self.offset;
            let [low, middle, high, place] =
                [low.bytes(), middle.bytes(), high.bytes(), place.bytes()];
            self.set_aside.extend(places(long).map(|lane| lane as usize).map(|lane| {
                u32::from_le_bytes([low[lane], middle[lane], high[lane], 0])
                    + u32::from(place[lane])
            }));
        }
    }

    /// Tallies finished games, but for those with too many cards, whose lanes it returns.
    #[inline(always)]
    fn count(&self, over: u64, tally: &mut Tally) -> u64 {
        let Score { cards, pile, first_lost } = self.games.score;
        // Lanes lose only when they must play and cannot. If the last pile is one real card, the
        // loser had none before it, and under the standard rules that trick is never begun.
        let one_too_many = V::bits(pile.and(V::splat(!3)).equals(V::splat(CARD)));
        let (cards_low, cards_high) = (cards.low.bytes(), cards.high.bytes());
        let (tricks_low, tricks_high) = (self.tricks.low.bytes(), self.tricks.high.bytes());
        let tricks_at_start = usize::from(self.tricks_at_start());
        let (by_tricks, by_cards) =
            (&mut tally.tricks[..], &mut tally.cards[..self.bar.cards as usize]);
        let mut long = 0;
        for lane in places(over) {
            let lane = lane as usize % MAX_WIDTH;
            let extra = (one_too_many >> lane & 1) as usize;
            let cards = usize::from(u16::from_le_bytes([cards_low[lane], cards_high[lane]]));
            let tricks = usize::from(u16::from_le_bytes([tricks_low[lane], tricks_high[lane]]));
            if let Some(games) = by_cards.get_mut(cards - extra) {
                *games += 1;
                by_tricks[tricks - tricks_at_start - extra] += 1;
            } else {
                long |= 1 << lane;
            }
        }
        tally.first_player_wins += u64::from((over & !long & !V::bits(first_lost)).count_ones());
        long
    }

    #[inline(always)]
    fn tricks_at_start(&self) -> u16 {
        AT_BAR - self.bar.tricks as u16
    }

    /// Deals the next games into the free lanes, a handful at a time.
    #[inline(always)]
    fn refill<const TALLY: bool>(&mut self) {
        loop {
            let free = !self.busy & u64::MAX >> (64 - V::WIDTH);
            let count = self.stage.ready::<V>(free.count_ones() as usize);
            if count == 0 {
                return;
            }
            let place = V::load(&places_among(free, V::WIDTH));
            let lanes = place.at_most(V::splat(count as u8 - 1));
            self.deal::<TALLY>(lanes, place);
            self.stage.take(count);
            self.busy |= V::bits(lanes);
            if count < HANDFUL {
                return;
            }
        }
    }

    /// Starts each game with the second player about to pay a debt of one with an imaginary plain
    /// card, so that the first trick opens as every other does.
    #[inline(always)]
    fn deal<const TALLY: bool>(&mut self, lanes: V::Mask, place: V) {
        let (waiting, start) = (&*self.stage.waiting, self.stage.start);
        let [first, second] = &mut self.queues.rows;
        for ((first, second), lines) in
            first.iter_mut().zip(second).zip(&waiting.rows[..self.stage.rows()])
        {
            replace(first, lanes, place.look_up(handful(&lines[FIRST], start)));
            replace(second, lanes, place.look_up(handful(&lines[SECOND], start)));
        }
        let first_courts = place.look_up(handful(&waiting.first_courts, start));
        let second_courts = V::splat(self.courts).minus(first_courts);
        let games = &mut self.games;
        for (seat, top, courts) in
            [(FIRST, 0, first_courts), (SECOND, CARD.wrapping_neg(), second_courts)]
        {
            let player = &mut games.players[seat];
            replace(&mut player.top, lanes, V::splat(top));
            replace(&mut player.end, lanes, V::splat(self.size / 2 * CARD));
            replace(&mut player.courts, lanes, courts);
        }
        replace(&mut games.clock, lanes, V::splat((self.size - 1) * CARD));
        games.tolerated = games.tolerated.except(lanes);
        games.live = V::either(games.live, lanes);
        if TALLY {
            // Neither that card nor the imaginary one that ends the game is counted.
            games.score.cards.reset(lanes, 2u16.wrapping_neg());
            games.score.first_lost = V::but_not(games.score.first_lost, lanes);
        }
        self.tricks.reset(lanes, self.tricks_at_start());
        let [low, middle, high, _] = self.stage.offset.to_le_bytes();
        for (byte, new) in
            self.offset.iter_mut().zip([V::splat(low), V::splat(middle), V::splat(high), place])
        {
            replace(byte, lanes, new);
        }
    }
}

#[inline(always)]
fn replace<V: Lanes>(value: &mut V, lanes: V::Mask, new: V) {
    *value = V::select(lanes, new, *value);
}

#[inline(always)]
fn handful(line: &[u8], start: usize) -> &[u8; HANDFUL] {
    line[start..].first_chunk().expect("lines are padded")
}

/// For each set bit, how many are set below it. Each clear bit gets a number of 128 or more.
#[inline(always)]
fn places_among(bits: u64, width: usize) -> [u8; MAX_WIDTH] {
    static WITHIN_BYTE: [u64; 256] = {
        let mut table = [0; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let (byte, bit) = (index / 8, index % 8);
            let below = (byte as u64 & ((1 << bit) - 1)).count_ones() as u64;
            table[byte] |= if byte >> bit & 1 == 1 { below } else { 128 } << (8 * bit);
            index += 1;
        }
        table
    };
    let mut places = [0; MAX_WIDTH];
    let mut earlier = 0;
    for (eight, byte) in places[..width].as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
        *eight = (WITHIN_BYTE[usize::from(byte)] + earlier * 0x0101_0101_0101_0101).to_le_bytes();
        earlier += u64::from(byte.count_ones());
    }
    places
}
