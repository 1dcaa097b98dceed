//! The vector kernel, written once for every instruction set: a game in each byte lane.
//!
//! Whatever touches a vector must be inlined into the kernel's entry point, or it is compiled without
//! the instruction set and calls each intrinsic. So no closure here holds vector code.

mod collect;
mod columns;
mod court;
mod ending;
mod games;
mod lanes;
mod queue;
mod refill;
mod stage;

use bmn_rules::{Length, Rules};

use court::Court;
use ending::{Decided, Emptied, Ending, Stuck};
use games::{Counter, Games, Player, Prospect, Score};
pub(super) use lanes::{Choice, Lanes, intrinsics};
use queue::{Queue, ROUNDS};
use stage::Stage;

use super::job::{Job, Ledger, Supply};
use crate::Word;

/// Counts of tricks start this far below the bar, so the top bit says that a game has reached it.
const AT_BAR: u16 = 0x8000;

/// A [`Court`] has `N` bytes: one for a small deck, and two for a large one.
#[inline(always)]
pub(super) fn play<V: Lanes, W: Word, const N: usize>(job: Job<'_, W>) -> Vec<u32> {
    let Job { supply, bar, rules, ledger } = job;
    let rows = supply.courts();
    let mut lanes = FilledLanes::<V, W, N>::new(Stage::new(supply, rows), bar, rules, ledger);
    if let Ledger::Tally(tally) = &mut lanes.ledger {
        tally.make_room_below(bar);
    }
    match (&lanes.ledger, supply) {
        (Ledger::None, Supply::Numbered(batch)) => {
            let unseen = ending::most_tricks_once_decided(batch.deals.deck());
            lanes.bar.tricks = bar.tricks.saturating_sub(unseen);
            lanes.play::<Decided>(rows);
        }
        _ if rules == Rules::LastCard => lanes.play::<Emptied>(rows),
        _ => lanes.play::<Stuck>(rows),
    }
    lanes.set_aside
}

/// The lanes, with what it takes to keep them full.
struct FilledLanes<'a, V: Lanes, W, const N: usize> {
    games: Games<V, N>,
    /// Each player has one for each byte of a court card.
    queues: [[Queue<V>; N]; 2],
    tricks: Counter<V>,
    /// Each lane's offset in the batch: the three bytes of its handful's, and its place in that.
    offset: [V; 4],
    /// A bit for each lane with a game that has not been collected.
    busy: u64,
    stage: Stage<'a, W, N>,
    bar: Length,
    rules: Rules,
    ledger: Ledger<'a>,
    set_aside: Vec<u32>,
}

impl<'a, V: Lanes, W: Word, const N: usize> FilledLanes<'a, V, W, N> {
    #[inline(always)]
    fn new(stage: Stage<'a, W, N>, bar: Length, rules: Rules, ledger: Ledger<'a>) -> Self {
        let zero = V::splat(0);
        let (none, jack) = (zero.below(zero), Court::jack_at(zero));
        let games = Games {
            players: [Player { from_top: zero, behind: zero, queued: zero }; 2],
            size: zero,
            all_courts: zero,
            next: Prospect { court: jack, gap: zero, tolerated: zero, behind_if_paid: zero },
            answered: none,
            answer: jack,
            over: zero.equals(zero),
            same_tricks: zero,
            score: Score { taken: Counter::splat(0), last_entry: jack, first_lost: none },
        };
        FilledLanes {
            games,
            queues: [[Queue::new(); N]; 2],
            tricks: Counter::splat(0),
            offset: [zero; 4],
            busy: 0,
            stage,
            bar,
            rules,
            ledger,
            set_aside: Vec::new(),
        }
    }

    /// Plays every deal. None has more court cards than `rows`.
    #[inline(always)]
    fn play<E: Ending>(&mut self, rows: usize) {
        // A refill costs about half as much as an advance, and a finished lane idles until the next.
        // Games last longer the more court cards there are. Either side of this, speed is flat.
        let advances = (rows / 5 + 1).min(8);
        loop {
            self.refill::<E>(rows);
            if self.busy == 0 {
                return;
            }
            let mut games = self.games;
            for _ in 0..advances {
                games.advance::<E>(&mut self.queues, rows);
            }
            self.games = games;
            self.collect::<E>((advances * 2 * ROUNDS) as u8);
        }
    }

    #[inline(always)]
    fn tricks_at_start(&self) -> u16 {
        AT_BAR - self.bar.tricks as u16
    }
}
