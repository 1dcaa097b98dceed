//! Play Beggar-my-neighbour exactly.

pub use bmn_rules::{
    Card, DEFAULT_MAX_TRICKS, Deal, DealError, Deck, DeckError, Game, Length, MAX_CARDS, Outcome,
    Rules, Seat, UnknownRules, play,
};
