//! A game card by card, in a form that a page can show without knowing the rules.

use bmn_core::{
    Deal, Played, Rules, Table,
    unstable::{Course, Face},
};
use serde::Serialize;

/// The most cards that a replay holds: twelve times the longest known 52-card game.
pub const MAX_REPLAY_CARDS: u64 = 100_000;

/// A trick turns each card at most once, so tricks times the deck's size bounds a game's work.
const MAX_TRICKS_TIMES_CARDS: u64 = 50_000_000;
const MAX_TRICKS: u64 = 1_000_000;

/// Plays the deal as far as one request may.
pub fn within_budget(deal: Deal, rules: Rules) -> bmn_core::Replay {
    let max_tricks = (MAX_TRICKS_TIMES_CARDS / deal.size() as u64).min(MAX_TRICKS);
    bmn_core::Replay::of(deal, rules, max_tricks)
}

/// `ReplayData` in the pages' types. A card is its number in the deal, and seats count from 0.
#[derive(Serialize)]
pub struct Replay<'a> {
    #[serde(flatten)]
    played: &'a Played,
    rules: Rules,
    faces: Vec<String>,
    /// Every card that each player ever holds, in the order it reaches their hand.
    streams: [Vec<usize>; 2],
    /// The card, who turned it, who is next, what they owe, and whether they took the pile.
    turns: Vec<(usize, usize, usize, u8, bool)>,
    /// The chart of hand sizes, in a box of 1000 by 100.
    areas: [String; 2],
}

impl Replay<'_> {
    pub fn of(played: &Played, rules: Rules) -> Replay<'_> {
        let Played { deal, outcome } = played;
        let cards = outcome.length().cards.min(MAX_REPLAY_CARDS);
        let split = deal.first().len();
        let mut streams = [Vec::from_iter(0..split), Vec::from_iter(split..deal.size())];
        let mut turned = [0, 0];
        let (mut pile, mut turns) = (Vec::new(), Vec::new());
        let mut table = Table::new(deal, rules);
        while table.length().cards < cards
            && let Some(turn) = table.turn_card()
        {
            let (player, next) = (turn.player as usize, table.to_play() as usize);
            let card = streams[player][turned[player]];
            turned[player] += 1;
            pile.push(card);
            if turn.pile_taken {
                streams[next].append(&mut pile);
            }
            turns.push((card, player, next, table.owed(), turn.pile_taken));
        }
        let faces = Face::of_deal(deal).iter().map(Face::to_string).collect();
        let areas = Course::of(deal, rules, cards).areas(1000.0, 100.0);
        Replay { played, rules, faces, streams, turns, areas }
    }
}
