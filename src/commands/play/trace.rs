//! A game trick by trick, written as it is played, so that no game is too long to show.

use std::io::{self, Write};

use bmn_rules::{Played, Rules, Seat, Table};
use serde::{Serialize, Serializer};

/// The tricks of a game up to its end, its first repeat or the cap.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    pub played: &'a Played,
    pub rules: Rules,
}

#[derive(Serialize)]
struct Step {
    trick: u64,
    leader: Seat,
    /// The cards in the order they were turned.
    pile: String,
    /// Nobody takes a pile that the end of the game cuts short.
    taker: Option<Seat>,
    /// What players 1 and 2 hold afterwards.
    hands: [String; 2],
    /// Cards turned so far.
    cards: u64,
}

impl Trace<'_> {
    fn steps(self) -> impl Iterator<Item = Step> {
        let mut table = Table::new(&self.played.deal, self.rules);
        (1..=self.played.outcome.length().tricks).map_while(move |number| {
            let leader = table.to_play();
            let trick = table.play_trick()?;
            let hand = |seat| table.hand(seat).iter().map(|card| card.symbol()).collect();
            Some(Step {
                trick: number,
                leader,
                pile: trick.turns.iter().map(|turn| turn.card.symbol()).collect(),
                taker: trick.taker,
                hands: [Seat::First, Seat::Second].map(hand),
                cards: table.length().cards,
            })
        })
    }

    pub fn write(self, text: &mut dyn Write) -> io::Result<()> {
        for Step { trick, leader, pile, taker, hands, .. } in self.steps() {
            let taker =
                taker.map_or("nobody".to_owned(), |seat| format!("player {}", seat.number()));
            let [first, second] =
                hands.each_ref().map(|hand| if hand.is_empty() { "nothing" } else { hand });
            writeln!(
                text,
                "trick {trick}: player {} leads, {taker} takes {pile:8}  1: {first}  2: {second}",
                leader.number()
            )?;
        }
        Ok(())
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.steps())
    }
}
