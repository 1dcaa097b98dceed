//! The decks whose every deal has been played.

use bmn_rules::Deck;
use serde::Serialize;

use crate::{Kind, atlas::settled, finished};

/// A length that no finite game of a deck passes, under the standard ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Proved {
    /// The tricks of the longest game.
    pub tricks: u64,
    /// Whose exhaustive search shows it.
    pub credit: String,
}

/// The longest game of `deck`, if an exhaustive search has settled it.
pub fn proved_longest(deck: Deck) -> Option<Proved> {
    let published = finished(deck).into_iter().rfind(|(_, record)| record.kind == Kind::OtherDeck);
    published.map(|(tricks, record)| Proved { tricks, credit: record.credit() }).or_else(|| {
        let settled = settled(deck)?;
        let tricks = settled.longest_by_tricks.length.tricks;
        Some(Proved { tricks, credit: "the atlas".to_owned() })
    })
}
