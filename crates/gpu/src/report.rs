//! The layout of what a job sends back.

use bmn_engine::{MAX_KERNEL_TRICKS, Pass};

/// Games with this many cards are never tallied on the device, which keeps a report small.
pub const MAX_TALLIED_CARDS: u64 = 8192;

// A report has these words, then the counts of each batch, and then the list of long games.
pub const TICKETS: usize = 0;
pub const LISTED: usize = 1;
const HEADER: usize = 2;

// A batch's counts. Only a tally has more than the first.
pub const PLAYED: usize = 0;
pub const FIRST_WINS: usize = 1;
pub const BY_TRICKS: usize = 2;
pub const BY_CARDS: usize = BY_TRICKS + MAX_KERNEL_TRICKS as usize;
const TALLY_WORDS: usize = BY_CARDS + MAX_TALLIED_CARDS as usize;

/// An entry of the list is an offset in the job: of a game, or of a walker with the game it took up.
pub const START_WORDS: usize = 13;

pub fn entry_words(pass: Pass) -> usize {
    if pass == Pass::Fork { START_WORDS } else { 1 }
}

pub fn counts_start(pass: Pass, batch: usize) -> usize {
    HEADER + batch * if matches!(pass, Pass::Tally(_)) { TALLY_WORDS } else { 1 }
}
