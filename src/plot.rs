//! The plot of game lengths that the long commands share.

use bmn_draw::{Distribution, Mark};
use bmn_records::Kind;
use bmn_rules::Deck;
use bmn_search::{Counts, Histogram, Tail};

const WIDTH: u32 = 800;

/// The distribution with its fitted tail, and the deck's published records. Shares are of
/// `games`, of which the histogram may hold only the longest.
pub fn lengths(
    what: &str,
    deck: Deck,
    tricks: &Histogram,
    games: u64,
    tail: Option<Tail>,
) -> String {
    let records =
        bmn_records::finished(deck).into_iter().filter(|(_, record)| record.kind != Kind::Long);
    let marks: Vec<_> =
        records.map(|(tricks, record)| Mark { tricks, label: record.credit() }).collect();
    let tail =
        tail.map(|tail| bmn_draw::Tail { scale: tail.share_at(0), tail_tricks: tail.tricks });
    let title = format!("{what} of the deck {deck}");
    Distribution { title: &title, histogram: &tricks.0, tail, marks: &marks }
        .svg_among(games, WIDTH)
}

/// The plot of a census or a sample.
pub fn counted(what: &str, deck: Deck, counts: &Counts) -> String {
    lengths(what, deck, &counts.tricks, counts.tricks.total(), Tail::of(&counts.tricks))
}
