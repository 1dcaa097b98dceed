//! Cycles whose play repeats within a few dozen cards, whatever the sizes of the hands.
//!
//! If play repeats after each player has turned so many cards, the stream of cards through each hand
//! is a *wheel* of that many cells, going round and round. A card is turned from one cell and, once
//! won, lands in another, so those two must allow the same values. The search plays one period,
//! guessing as little as it can, and ties such cells together until something clashes.

use bmn_rules::Deck;

use crate::{
    Halt,
    values::{Demand, Values},
};

/// The longest period searched, in cards.
pub(crate) const MAX_PERIOD: usize = 64;

/// Gives `found` the places of one position, and the leader's share of them, for each cycle with a
/// period of `cards` in this `part` of so many, until it has searched `max_nodes`.
pub(crate) fn search(
    deck: Deck,
    cards: usize,
    (part, parts): (u64, u64),
    max_nodes: u64,
    halt: Halt,
    found: &mut dyn FnMut(&[Values], usize),
) {
    let shapes = (1..deck.size()).flat_map(|leader| {
        (1..cards).flat_map(move |turned| [false, true].map(|swaps| (leader, turned, swaps)))
    });
    // Neighbouring shapes cost much the same, so scattering them evens out the parts.
    let in_part = |number: u64| (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % parts == part;
    let mut nodes_left = max_nodes;
    for ((leader, turned, swaps), _) in shapes.zip(0..).filter(|&(_, number)| in_part(number)) {
        if nodes_left == 0 || halt() {
            break;
        }
        let (held, turns) = ([leader, deck.size() - leader], [turned, cards - turned]);
        if let Some(mut wheels) = Wheels::new(deck, held, turns, swaps, nodes_left, found) {
            wheels.start_trick(0);
            nodes_left = wheels.nodes_left;
        }
    }
}

/// Cells that are tied together, as the one that stands for them has it.
#[derive(Clone, Copy)]
struct Knot {
    values: Values,
    /// How many of the cards held at the start lie in these cells.
    cards: u8,
    tied_to: u8,
}

struct Wheels<'a> {
    /// By player: the cards held at the start, those to turn and to win in a period, and those so far.
    held: [usize; 2],
    turns: [usize; 2],
    wins: [usize; 2],
    turned: [usize; 2],
    won: [usize; 2],
    /// How many cards of each stream had reached the hand when the trick began.
    reached: [usize; 2],
    /// Whether the period ends with each player in the other's place, so that they share one wheel.
    swaps: bool,
    /// The cell of each card of each stream.
    cells: [Vec<u8>; 2],
    knots: [Knot; MAX_PERIOD],
    demand: Demand,
    supply: Demand,
    nodes_left: u64,
    found: &'a mut dyn FnMut(&[Values], usize),
}

impl<'a> Wheels<'a> {
    fn new(
        deck: Deck,
        held: [usize; 2],
        turns: [usize; 2],
        swaps: bool,
        nodes_left: u64,
        found: &'a mut dyn FnMut(&[Values], usize),
    ) -> Option<Wheels<'a>> {
        let period = turns[0] + turns[1];
        let wins =
            |seat: usize| (turns[seat] + held[seat ^ usize::from(swaps)]).checked_sub(held[seat]);
        let cells = [0, 1].map(|seat| {
            let start = seat * turns[0];
            let cell =
                |card| if swaps { (start + card) % period } else { start + card % turns[seat] };
            (0..held[seat] + period).map(|card| cell(card) as u8).collect::<Vec<_>>()
        });
        let values = Values::in_deck(deck);
        let mut knots: [Knot; MAX_PERIOD] =
            std::array::from_fn(|cell| Knot { values, cards: 0, tied_to: cell as u8 });
        for &cell in cells[0][..held[0]].iter().chain(&cells[1][..held[1]]) {
            knots[usize::from(cell)].cards += 1;
        }
        Some(Wheels {
            held,
            turns,
            wins: [wins(0)?, wins(1)?],
            turned: [0; 2],
            won: [0; 2],
            reached: held,
            swaps,
            cells,
            knots,
            demand: Demand::of(&[values]) * deck.size() as u8,
            supply: Demand::met_by(deck),
            nodes_left,
            found,
        })
    }

    fn knot_of(&self, mut cell: u8) -> u8 {
        while self.knots[usize::from(cell)].tied_to != cell {
            cell = self.knots[usize::from(cell)].tied_to;
        }
        cell
    }

    /// Goes on with a knot changed, if the deck can still fill it, and then changes it back.
    fn with(&mut self, knot: u8, values: Values, cards: u8, go_on: impl FnOnce(&mut Self)) {
        let (before, demand) = (self.knots[usize::from(knot)], self.demand);
        self.demand =
            demand - Demand::of(&[before.values]) * before.cards + Demand::of(&[values]) * cards;
        if !values.is_empty() && self.demand.fits(self.supply) {
            self.knots[usize::from(knot)] = Knot { values, cards, ..before };
            go_on(self);
            self.knots[usize::from(knot)] = before;
        }
        self.demand = demand;
    }

    fn narrowed(&mut self, cell: u8, values: Values, go_on: impl FnOnce(&mut Self)) {
        let knot = self.knot_of(cell);
        let Knot { values: before, cards, .. } = self.knots[usize::from(knot)];
        self.with(knot, before.and(values), cards, go_on);
    }

    fn tied(&mut self, one: u8, other: u8, go_on: impl FnOnce(&mut Self)) {
        let (one, other) = (self.knot_of(one), self.knot_of(other));
        if one == other {
            return go_on(self);
        }
        let (kept, merged) = (self.knots[usize::from(one)], self.knots[usize::from(other)]);
        self.with(other, merged.values, 0, |wheels| {
            wheels.knots[usize::from(other)].tied_to = one;
            wheels.with(one, kept.values.and(merged.values), kept.cards + merged.cards, go_on);
        });
    }

    fn start_trick(&mut self, leader: usize) {
        if self.turned == self.turns {
            if leader == usize::from(self.swaps) {
                let cells =
                    self.cells[0][..self.held[0]].iter().chain(&self.cells[1][..self.held[1]]);
                let places: Vec<_> =
                    cells.map(|&cell| self.knots[usize::from(self.knot_of(cell))].values).collect();
                (self.found)(&places, self.held[0]);
            }
            return;
        }
        let before = self.reached;
        self.reached = [0, 1].map(|seat| self.held[seat] + self.won[seat]);
        let in_hand = [0, 1].map(|seat| self.reached[seat] - self.turned[seat]);
        // Each cycle is sought only from a trick at which the leader's hand is smallest.
        if in_hand[leader] >= self.held[0] && in_hand[1 - leader] > 0 {
            self.turn_card(leader, 0, None);
            self.turn_card(leader, 1, None);
        }
        self.reached = before;
    }

    /// The trick's `winner` is chosen ahead, so each card lands at once. `debt` is the cell of the
    /// court card being paid for, with the cards paid so far.
    fn turn_card(&mut self, player: usize, winner: usize, debt: Option<(u8, u8)>) {
        if self.turned[player] == self.turns[player].min(self.reached[player])
            || self.won[winner] == self.wins[winner]
            || self.nodes_left == 0
        {
            return;
        }
        self.nodes_left -= 1;
        let from = self.cells[player][self.turned[player]];
        let to = self.cells[winner][self.held[winner] + self.won[winner]];
        self.turned[player] += 1;
        self.won[winner] += 1;
        self.tied(from, to, |wheels| {
            wheels.narrowed(from, Values::PLAIN, |wheels| wheels.after_plain(player, winner, debt));
            wheels.narrowed(from, Values::COURT, |wheels| {
                wheels.turn_card(1 - player, winner, Some((from, 0)))
            });
        });
        self.turned[player] -= 1;
        self.won[winner] -= 1;
    }

    fn after_plain(&mut self, player: usize, winner: usize, debt: Option<(u8, u8)>) {
        let Some((court, paid)) = debt else { return self.turn_card(1 - player, winner, None) };
        if winner != player {
            self.narrowed(court, Values::with_debt(paid + 1), |wheels| wheels.start_trick(winner));
        }
        self.narrowed(court, Values::above(paid + 1), |wheels| {
            wheels.turn_card(player, winner, Some((court, paid + 1)))
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use bmn_engine::{Deals, Source};
    use bmn_rules::{Card, Cycle, Deal, Rules};

    use super::*;
    use crate::{Random, values::fillings};

    #[test]
    fn it_finds_exactly_the_cycles_that_playing_every_position_finds() {
        let decks = [
            "4,2,0,0,0",
            "8,4,0,0,0",
            "10,2,0,0,0",
            "7,2,1,0,0",
            "5,2,0,1,0",
            "8,2,1,1,0",
            "9,3,1,1,0",
        ];
        let cycles: usize = decks.iter().map(|deck| compare(deck.parse().unwrap())).sum();
        assert!(cycles >= 5, "{cycles}");
    }

    /// Returns how many short cycles the deck has.
    fn compare(deck: Deck) -> usize {
        const LONGEST: usize = 36;
        let cycle = |cards: &[Card], split| {
            let position = Deal::new(&cards[..split], &cards[split..]).unwrap();
            Cycle::reached_by(&position, Rules::Standard, 1000)
                .map(|cycle| (cycle.position, cycle.period.cards))
        };
        let mut found = BTreeSet::new();
        for (cards, part) in (2..=LONGEST).flat_map(|cards| [(cards, 0), (cards, 1)]) {
            search(deck, cards, (part, 2), u64::MAX, &|| false, &mut |places, split| {
                let filled = fillings(places, deck, usize::MAX, &mut Random::new(1, 1));
                found.extend(filled.iter().map(|cards| cycle(cards, split).expect("it loops")));
            });
        }
        let deals = Deals::new(deck, Source::Every).unwrap();
        let orders = (0..deals.distinct()).map(|number| deals.deal(number).deal());
        let mut all = BTreeSet::new();
        for cards in orders.map(|deal| [deal.first(), deal.second()].concat()) {
            all.extend((1..deck.size()).filter_map(|split| cycle(&cards, split)));
        }
        // Values may take several turns of the wheels to return, so it finds longer cycles too.
        all.retain(|&(_, cards)| cards <= LONGEST as u64);
        found.retain(|&(_, cards)| cards <= LONGEST as u64);
        assert_eq!(found, all, "{deck}");
        all.len()
    }
}
