//! What every CPU kernel is asked to do.

use bmn_rules::{Length, Outcome, Rules, Seat};

use super::{Batch, MAX_KERNEL_TRICKS, Tally};
use crate::{PackedIn, Word};

/// Plays a job, and returns the offsets of the games that it set aside.
pub(super) type Play<W> = fn(Job<'_, W>) -> Vec<u32>;

/// A kernel, as it is compiled for small decks and for large ones.
#[derive(Clone, Copy, Debug)]
pub struct Plays(pub(super) Play<u64>, pub(super) Play<u128>);

/// A word whose positions a [`Cpu`](super::Cpu) can be given.
pub trait KernelWord: Word {
    /// The most tricks that it follows a game for, since an endless one would hold its lane for ever.
    const MAX_TRICKS: u64;

    #[doc(hidden)]
    fn play(plays: Plays, job: Job<'_, Self>) -> Vec<u32>;
}

impl KernelWord for u64 {
    const MAX_TRICKS: u64 = MAX_KERNEL_TRICKS;

    fn play(plays: Plays, job: Job<'_, u64>) -> Vec<u32> {
        plays.0(job)
    }
}

impl KernelWord for u128 {
    // A game's length grows with the square of the deck's size.
    const MAX_TRICKS: u64 = 4 * MAX_KERNEL_TRICKS;

    fn play(plays: Plays, job: Job<'_, u128>) -> Vec<u32> {
        plays.1(job)
    }
}

pub struct Job<'a, W> {
    pub(super) supply: Supply<'a, W>,
    /// Games with at least these tricks are set aside, and so are those with at least these cards
    /// unless the ledger is [`Ledger::None`].
    pub(super) bar: Length,
    pub(super) rules: Rules,
    pub(super) ledger: Ledger<'a>,
}

/// Where the deals come from.
#[derive(Clone, Copy)]
pub(super) enum Supply<'a, W> {
    Numbered(Batch<'a>),
    Listed(&'a [PackedIn<W>]),
}

impl<W: Word> Supply<'_, W> {
    pub fn count(self) -> usize {
        match self {
            Supply::Numbered(batch) => batch.count as usize,
            Supply::Listed(deals) => deals.len(),
        }
    }

    /// The most court cards in any of the deals.
    #[inline(always)]
    pub fn courts(self) -> usize {
        match self {
            Supply::Numbered(batch) => batch.deals.deck().courts(),
            Supply::Listed(deals) => {
                let mut most = 0;
                for deal in deals {
                    most = deal.court_count().max(most);
                }
                most
            }
        }
    }
}

/// What is kept of the games that are not set aside.
pub(super) enum Ledger<'a> {
    None,
    Tally(&'a mut Tally),
    /// Each game's outcome, at its offset.
    Each(&'a mut [Outcome]),
}

impl Ledger<'_> {
    #[inline(always)]
    pub fn add(&mut self, offset: u32, length: Length, winner: Seat) {
        match self {
            Ledger::None => {}
            Ledger::Tally(tally) => tally.add(length, winner),
            Ledger::Each(ends) => ends[offset as usize] = Outcome::Finished { length, winner },
        }
    }
}
