//! The plot of game lengths that the long commands share.

use bmn_draw::{Distribution, Mark};
use bmn_records::Kind;
use bmn_rules::Deck;
use bmn_search::{Histogram, Tail};

/// The distribution with its fitted tail, and the deck's published records.
pub fn lengths(what: &str, deck: Deck, tricks: &Histogram, tail: Option<Tail>) -> String {
    let records =
        bmn_records::finished(deck).into_iter().filter(|(_, record)| record.kind != Kind::Long);
    let marks: Vec<_> =
        records.map(|(tricks, record)| Mark { tricks, label: record.credit() }).collect();
    let tail =
        tail.map(|tail| bmn_draw::Tail { scale: tail.share_at(0), tail_tricks: tail.tricks });
    let title = format!("{what} of the deck {deck}");
    Distribution { title: &title, histogram: &tricks.0, tail, marks: &marks }.svg()
}
