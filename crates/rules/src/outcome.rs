//! Playing a deal to its end, or to the proof that it has none.

use serde::{Serialize, Serializer};

use crate::{Deal, HouseRules, Length, Seat, Table};

/// A cap on tricks far above what a deck of [`MAX_CARDS`](crate::MAX_CARDS) usually needs.
pub const DEFAULT_MAX_TRICKS: u64 = 100_000_000;

/// Most games are over by this trick, and so are never copied.
const FIRST_MARK: u64 = 128;

/// How a game turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Somebody wins.
    Finished {
        /// The whole game.
        length: Length,
        /// Who wins.
        winner: Seat,
    },
    /// The same hands and leader return, with the players in the same seats.
    Endless {
        /// Play before the first position that returns.
        lead_in: Length,
        /// Play until it does.
        period: Length,
    },
    /// The game neither ends nor repeats within the cap.
    Undecided {
        /// Play up to the cap.
        length: Length,
    },
}

impl Outcome {
    /// Play up to the end, the first repeat or the cap.
    pub fn length(&self) -> Length {
        match *self {
            Outcome::Finished { length, .. } | Outcome::Undecided { length } => length,
            Outcome::Endless { lead_in, period } => lead_in + period,
        }
    }

    /// `finished`, `endless` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Outcome::Finished { .. } => "finished",
            Outcome::Endless { .. } => "endless",
            Outcome::Undecided { .. } => "undecided",
        }
    }

    /// Who wins, if the game finishes.
    pub fn winner(&self) -> Option<Seat> {
        match *self {
            Outcome::Finished { winner, .. } => Some(winner),
            _ => None,
        }
    }

    /// The lead-in, if the game is endless.
    pub fn lead_in(&self) -> Option<Length> {
        match *self {
            Outcome::Endless { lead_in, .. } => Some(lead_in),
            _ => None,
        }
    }

    /// The period, if the game is endless.
    pub fn period(&self) -> Option<Length> {
        match *self {
            Outcome::Endless { period, .. } => Some(period),
            _ => None,
        }
    }
}

/// Plays a deal card by card, in memory that depends only on its size.
///
/// The outcome is undecided exactly when the game needs more than `max_tricks` to end or repeat.
/// More than two players have only the standard ending, and [`HouseRules::check`] refuses another.
pub fn play(deal: &Deal, house: impl Into<HouseRules>, max_tricks: u64) -> Outcome {
    play_out(deal, house.into(), max_tricks)
}

fn play_out(deal: &Deal, house: HouseRules, max_tricks: u64) -> Outcome {
    let start = || Table::new(deal, house);
    let mut table = start();
    // Brent's method: compare each position with a marked one, and move the mark at powers of two.
    // A game that repeats within the cap is in its cycle there, so the mark moves there last.
    let (mut mark, mut next_mark) = (None::<Table>, FIRST_MARK.min(max_tricks));
    let outcome = loop {
        table.skip_tricks_until(if mark.is_none() { next_mark } else { 0 });
        let length = table.length();
        if let Some(winner) = table.winner() {
            break Some(Outcome::Finished { length, winner });
        }
        if let Some(mark) = mark.as_ref().filter(|mark| table.repeats(mark)) {
            let period = length - mark.length();
            break Some(Outcome::Endless { lead_in: lead_in(&start(), period.tricks), period });
        }
        if length.tricks >= max_tricks.saturating_mul(2) {
            break None;
        }
        if length.tricks == next_mark {
            (mark, next_mark) = (Some(table.clone()), (2 * next_mark).min(max_tricks));
        }
    };
    outcome.filter(|outcome| outcome.length().tricks <= max_tricks).unwrap_or_else(|| {
        Outcome::Undecided { length: after(mark.unwrap_or_else(start), max_tricks).length() }
    })
}

fn lead_in(start: &Table, period_tricks: u64) -> Length {
    let mut behind = start.clone();
    let mut ahead = after(start.clone(), period_tricks);
    while !behind.repeats(&ahead) {
        behind.skip_trick();
        ahead.skip_trick();
    }
    behind.length()
}

fn after(mut table: Table, tricks: u64) -> Table {
    if table.length().tricks < tricks {
        table.skip_tricks_until(tricks);
    }
    table
}

/// A deal with its outcome. It serializes to the object that `bmn play --json` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The hands at the start.
    pub deal: Deal,
    /// How the game turns out.
    pub outcome: Outcome,
}

impl Serialize for Played {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            deal: &'a Deal,
            outcome: &'static str,
            cards: u64,
            tricks: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            winner: Option<Seat>,
            #[serde(skip_serializing_if = "Option::is_none")]
            lead_in: Option<Length>,
            #[serde(skip_serializing_if = "Option::is_none")]
            period: Option<Length>,
        }
        let Played { deal, outcome } = self;
        Fields {
            deal,
            outcome: outcome.name(),
            cards: outcome.length().cards,
            tricks: outcome.length().tricks,
            winner: outcome.winner(),
            lead_in: outcome.lead_in(),
            period: outcome.period(),
        }
        .serialize(serializer)
    }
}
