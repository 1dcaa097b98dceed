//! Exact results for every small deck.

use std::sync::LazyLock;

use bmn_rules::{Deck, Game, Length};
use serde::{Deserialize, Serialize};

use crate::data;

/// What playing every fair deal of one deck shows, under the standard ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settled {
    /// The deck.
    pub deck: Deck,
    /// How many fair deals it has.
    pub deals: u64,
    /// How many of them never end.
    pub endless: u64,
    /// How many cycles those reach.
    pub cycles: u64,
    /// How many player 1 wins.
    pub first_player_wins: u64,
    /// The longest finite game.
    pub longest_by_tricks: Game,
    /// The most cards in any finite game.
    pub most_cards: u64,
    /// How many cycles the deck has from any split, if those were counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub all_cycles: Option<u64>,
    /// How many positions they have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cycle_positions: Option<u64>,
}

#[derive(Deserialize)]
struct Row {
    deck: Deck,
    deals: u64,
    endless_deals: u64,
    cycles: u64,
    first_player_wins: u64,
    most_cards: u64,
    deal: String,
    cards: u64,
    tricks: u64,
    all_cycles: Option<u64>,
    cycle_positions: Option<u64>,
}

impl From<Row> for Settled {
    fn from(row: Row) -> Settled {
        // The apostrophe keeps a deal as text in a spreadsheet.
        let deal = row.deal.trim_start_matches('\'').parse().expect("the atlas holds deals");
        let length = Length { cards: row.cards, tricks: row.tricks };
        Settled {
            deck: row.deck,
            deals: row.deals,
            endless: row.endless_deals,
            cycles: row.cycles,
            first_player_wins: row.first_player_wins,
            longest_by_tricks: Game { deal, length },
            most_cards: row.most_cards,
            all_cycles: row.all_cycles,
            cycle_positions: row.cycle_positions,
        }
    }
}

const FILE: &str = include_str!("../data/atlas.csv");

/// One deck's row. Every hunt asks, and most decks have none, which a glance at the text shows.
pub(crate) fn settled(deck: Deck) -> Option<&'static Settled> {
    FILE.contains(&format!("\"{deck}\"")).then(|| atlas().iter().find(|it| it.deck == deck))?
}

/// Every deck in the atlas, fewest deals first.
pub fn atlas() -> &'static [Settled] {
    static ATLAS: LazyLock<Vec<Settled>> =
        LazyLock::new(|| data::rows::<Row>(FILE).into_iter().map(Settled::from).collect());
    &ATLAS
}
