//! The rules of Beggar-my-neighbour, and the plain simulator that judges every faster path.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod card;
mod cycle;
mod deal;
mod deck;
mod game;
mod outcome;
mod rules;
mod table;

pub use card::Card;
pub use cycle::Cycle;
pub use deal::{Deal, DealError};
pub use deck::{Deck, DeckError, MAX_CARDS};
pub use game::{Game, Length, Measure};
pub use outcome::{DEFAULT_MAX_TRICKS, Outcome, Played, play};
pub use rules::{Rules, UnknownRules};
pub use table::{Seat, Table, Trick, Turn};
