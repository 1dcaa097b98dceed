//! Playing the stretches of a ring. A step returns nothing if its branch has failed. Where play could
//! go two ways, it explores one on a copy of the state, and goes on with the other.

use bmn_rules::{Card, Deck};

use super::cost::{self, Costs, Link};
use crate::{
    Halt,
    ties::{CAPACITY, Cell, OpenTrick, PLAIN, Ties},
    values::{Demand, OpenPosition, Values},
};

/// Takes a position that leads into a cycle, provided that neither hand runs out on the way round.
pub(super) type Found<'a> = &'a mut dyn FnMut(OpenPosition);

/// The place of the first card that a stretch turns. Cards can be won into the places before it.
const FIRST: u8 = 64;

#[derive(Clone, Copy, Default)]
struct Stretch {
    trick: OpenTrick,
    /// Whether it is still in the trick that it opens with.
    is_opening: bool,
    cards_left: u8,
    /// By player: the place of the next card to turn, and the place among the next stretch's cards
    /// where the next card won lands.
    turned: [u8; 2],
    won: [u8; 2],
    /// The plain and the court cards not yet seen in the hands that it starts with.
    unseen: [u8; 2],
    /// What the cards seen there take from the deck.
    demand: Demand,
}

/// A stretch, and one of its players.
type Hand = (usize, usize);

/// All that one branch knows, but for the cards in their places.
#[derive(Clone, Copy)]
struct State<const K: usize> {
    stretches: [Stretch; K],
    ties: Ties,
    /// For each group of tied cells, how many of its cards were seen in each stretch's hands.
    seen: [[u8; K]; CAPACITY],
    cost: i32,
    /// The next guesses, which are fixed for this part of the search, under a leading 1.
    fixed_guesses: u16,
}

pub(super) struct Search<'a, const K: usize> {
    deck: Deck,
    supply: Demand,
    courts: Values,
    costs: Costs,
    bound: i32,
    links: [Link; K],
    /// The cards that each stretch turns, by player and place. The state says which are known, so
    /// nothing here is undone on backing up.
    cards: [[[Cell; 256]; 2]; K],
    pub(super) cards_played: u64,
    halt: Halt<'a>,
    found: Found<'a>,
}

impl<'a, const K: usize> Search<'a, K> {
    pub(super) fn new(deck: Deck, bound: i32, halt: Halt<'a>, found: Found<'a>) -> Self {
        let costs = Costs::new(deck, K);
        let (supply, courts) = (Demand::met_by(deck), Values::in_deck(deck).and(Values::COURT));
        let (links, cards) = ([Link { ahead: [0; 2], swaps: false }; K], [[[PLAIN; 256]; 2]; K]);
        Search { deck, supply, courts, costs, bound, links, cards, cards_played: 0, halt, found }
    }

    pub(super) fn run(&mut self, links: [Link; K], fixed_guesses: u16) -> Option<()> {
        self.links = links;
        let mut stretches = [Stretch::default(); K];
        for (stretch, Link { ahead, .. }) in stretches.iter_mut().zip(links) {
            // The hands hold what the stretch turns, and what the next turns before these cards land.
            let cards = (self.deck.size() as u8).checked_add_signed(-ahead[0] - ahead[1]);
            stretch.cards_left = cards.filter(|&cards| cards > 0)?;
            (stretch.is_opening, stretch.trick.winner) = (true, Some(false));
            stretch.turned = [FIRST; 2];
            stretch.won = ahead.map(|ahead| FIRST.wrapping_add_signed(ahead));
            stretch.unseen = [self.deck.count(Card::Plain) as u8, self.deck.courts() as u8];
        }
        let (ties, seen, cost) = (Ties::new(), [[0; K]; CAPACITY], cost::of_start(&links));
        self.explore(State { stretches, ties, seen, cost, fixed_guesses })
    }

    /// The stretch that wins the cards which `player` turns in stretch `i`, and its name for them.
    #[inline(always)]
    fn before(&self, i: usize, player: usize) -> Hand {
        let before = (i + K - 1) % K;
        (before, player ^ usize::from(self.links[before].swaps))
    }

    /// The stretch that turns the cards which `player` wins in stretch `i`, and its name for them.
    #[inline(always)]
    fn after(&self, i: usize, player: usize) -> Hand {
        ((i + 1) % K, player ^ usize::from(self.links[i].swaps))
    }

    #[inline(always)]
    fn first_won(&self, (i, player): Hand) -> u8 {
        FIRST.wrapping_add_signed(self.links[i].ahead[player])
    }

    fn explore(&mut self, mut state: State<K>) -> Option<()> {
        loop {
            let mut moved = false;
            for i in 0..K {
                while let Some(cell) = self.known_card(&mut state, i)? {
                    self.play(&mut state, i, cell)?;
                    moved = K > 1;
                }
            }
            if moved {
                continue;
            }
            let waiting = (0..K).filter(|&i| state.stretches[i].cards_left > 0);
            let Some(i) = waiting.min_by_key(|&i| self.wait_for_check(&state, i)) else {
                return self.close(state);
            };
            (state.cost <= self.bound).then_some(())?;
            let cell = self.guess(&mut state, i)?;
            self.play(&mut state, i, cell)?;
        }
    }

    /// The next card of stretch `i`, if the stretch before has won it or the one after has turned it.
    /// If both have, this is its check.
    #[inline(always)]
    fn known_card(&mut self, state: &mut State<K>, i: usize) -> Option<Option<Cell>> {
        let Stretch { trick, cards_left, turned, won, .. } = state.stretches[i];
        if cards_left == 0 {
            let opener = self.links[i].swaps;
            return (trick.player == opener && trick.winner != Some(!opener)).then_some(None);
        }
        if trick.winner.is_none() {
            let mut other = *state;
            other.stretches[i].trick.winner = Some(false);
            self.explore(other);
            state.stretches[i].trick.winner = Some(true);
        }
        let (player, winner) = state.stretches[i].trick.player_and_winner();
        let (from, to) = (self.before(i, player), self.after(i, winner));
        let source = (self.first_won(from)..state.stretches[from.0].won[from.1])
            .contains(&turned[player])
            .then(|| self.cards[i][player][usize::from(turned[player])]);
        let target = (FIRST..state.stretches[to.0].turned[to.1])
            .contains(&won[winner])
            .then(|| self.cards[to.0][to.1][usize::from(won[winner])]);
        if let (Some(source), Some(target)) = (source, target) {
            self.check(state, source, target)?;
        }
        Some(source.or(target))
    }

    /// How far the stretches on either side are from the next card of stretch `i`. Guessing where this
    /// is least is ten times as quick as keeping the stretches level.
    #[inline(always)]
    fn wait_for_check(&self, state: &State<K>, i: usize) -> (i16, i16) {
        let Stretch { trick, turned, won, cards_left, .. } = state.stretches[i];
        let (player, winner) = trick.player_and_winner();
        let (from, to) = (self.before(i, player), self.after(i, winner));
        let ahead = i16::from(turned[player]) - i16::from(state.stretches[from.0].won[from.1]);
        let behind = i16::from(won[winner]) - i16::from(state.stretches[to.0].turned[to.1]);
        (ahead + behind, -i16::from(cards_left))
    }

    /// Explores a court card and gives a plain one, unless the opening or the part allows only one.
    #[inline(always)]
    fn guess(&mut self, state: &mut State<K>, i: usize) -> Option<Cell> {
        let is_court = if state.stretches[i].is_opening {
            state.stretches[i].trick.court == PLAIN
        } else if state.fixed_guesses > 1 {
            let is_court = state.fixed_guesses % 2 == 1;
            state.fixed_guesses /= 2;
            is_court
        } else {
            let mut other = *state;
            let court = self.guessed(&mut other, true);
            if court.and_then(|court| self.play(&mut other, i, court)).is_some() {
                self.explore(other);
            }
            false
        };
        self.guessed(state, is_court)
    }

    #[inline(always)]
    fn guessed(&self, state: &mut State<K>, is_court: bool) -> Option<Cell> {
        state.cost += self.costs.unchecked(if is_court { self.courts } else { Values::PLAIN });
        if is_court { state.ties.open(self.courts) } else { Some(PLAIN) }
    }

    /// Turns `cell` in stretch `i`, and puts it straight where the trick's winner will have it.
    #[inline(always)]
    fn play(&mut self, state: &mut State<K>, i: usize, cell: Cell) -> Option<()> {
        self.cards_played += 1;
        if self.cards_played.is_multiple_of(1 << 16) && (self.halt)() {
            self.bound = i32::MIN;
        }
        let Stretch { trick, is_opening, turned, won, .. } = state.stretches[i];
        (!is_opening || (cell == PLAIN) != (trick.court == PLAIN)).then_some(())?;
        let (player, winner) = trick.player_and_winner();
        let (from, to) = (self.before(i, player), self.after(i, winner));
        // A place that is known keeps its own cell, which other branches will not have tied to this one.
        if !(self.first_won(from)..state.stretches[from.0].won[from.1]).contains(&turned[player]) {
            self.cards[i][player][usize::from(turned[player])] = cell;
        }
        if !(FIRST..state.stretches[to.0].turned[to.1]).contains(&won[winner]) {
            self.cards[to.0][to.1][usize::from(won[winner])] = cell;
        }
        state.cost -= cost::CARD_PLAYED;
        // A stretch starts with the cards that the one before wins for it, and any above those.
        if turned[player] < self.first_won(from) {
            state.cost -= cost::CARD_AHEAD;
            self.see(state, i, cell)?;
            if from.1 == 1 && turned[player] + 1 == self.first_won(from) {
                let hand = &self.cards[i][player][FIRST.into()..=turned[player].into()];
                self.end_as_a_pile(state, hand)?;
            }
        }
        if won[winner] < FIRST {
            state.cost -= cost::CARD_AHEAD;
        } else {
            self.see(state, to.0, cell)?;
        }
        let stretch = &mut state.stretches[i];
        stretch.turned[player] += 1;
        stretch.won[winner] += 1;
        stretch.cards_left -= 1;

        let Some((paid_off, owed_more)) = stretch.trick.turn(cell, &state.ties) else {
            return Some(());
        };
        if paid_off.is_empty() {
            return self.narrow(state, trick.court, owed_more);
        }
        if !owed_more.is_empty() {
            let mut other = *state;
            if self.narrow(&mut other, trick.court, owed_more).is_some() {
                self.explore(other);
            }
        }
        if is_opening && paid_off != self.courts.lowest() {
            state.cost += cost::OPENED_BY_A_HIGHER_CARD;
        }
        state.stretches[i].is_opening = false;
        state.stretches[i].trick.end();
        self.narrow(state, trick.court, paid_off)
    }

    /// Takes from the deck a card of the hands that stretch `i` starts with.
    #[inline(always)]
    fn see(&self, state: &mut State<K>, i: usize, cell: Cell) -> Option<()> {
        let stretch = &mut state.stretches[i];
        stretch.demand = stretch.demand + Demand::of(&[state.ties.values(cell)]);
        stretch.demand.fits(self.supply).then_some(())?;
        state.cost += self.costs.drawn(cell != PLAIN, stretch.unseen);
        stretch.unseen[usize::from(cell != PLAIN)] -= 1;
        state.seen[state.ties.group(cell)][i] += 1;
        Some(())
    }

    /// Requires that these, the last cards of a hand, could be the end of a pile.
    fn end_as_a_pile(&self, state: &mut State<K>, cards: &[Cell]) -> Option<()> {
        let Some(last) = cards.iter().rposition(|&cell| cell != PLAIN) else {
            return (!Values::above(cards.len() as u8 - 1).and(self.courts).is_empty())
                .then_some(());
        };
        state.cost -= cost::ENDS_AS_A_PILE;
        let paid_off = Values::with_debt((cards.len() - 1 - last) as u8);
        self.narrow(state, cards[last], state.ties.values(cards[last]).and(paid_off))
    }

    /// Leaves a court card only these of its values.
    #[inline(always)]
    fn narrow(&self, state: &mut State<K>, cell: Cell, values: Values) -> Option<()> {
        let before = state.ties.values(cell);
        if values != before {
            (!values.is_empty()).then_some(())?;
            state.ties.narrow(cell, values);
            state.cost += self.costs.unchecked(values) - self.costs.unchecked(before);
            let more = Demand::of(&[values]) - Demand::of(&[before]);
            let seen = state.seen[state.ties.group(cell)];
            for (stretch, seen) in state.stretches.iter_mut().zip(seen) {
                stretch.demand = stretch.demand + more * u64::from(seen);
                stretch.demand.fits(self.supply).then_some(())?;
            }
        }
        Some(())
    }

    /// Two guesses have met in one place, so they must agree, and one of them is repaid.
    #[inline(always)]
    fn check(&self, state: &mut State<K>, one: Cell, other: Cell) -> Option<()> {
        let shared = state.ties.values(one).and(state.ties.values(other));
        let groups = [one, other].map(|cell| state.ties.group(cell));
        if groups[0] != groups[1] {
            self.narrow(state, one, shared)?;
            self.narrow(state, other, shared)?;
            state.ties.tie(one, other);
            let seen = std::array::from_fn(|i| state.seen[groups[0]][i] + state.seen[groups[1]][i]);
            state.seen[state.ties.group(one)] = seen;
        }
        state.cost -= self.costs.unchecked(shared);
        Some(())
    }

    /// Checks that each stretch ends where the next began, and the cards that lie across the joins.
    fn close(&mut self, mut state: State<K>) -> Option<()> {
        let hands = || (0..K).flat_map(|i| [(i, 0), (i, 1)]);
        for (i, player) in hands() {
            let (next, same) = self.after(i, player);
            let turned = state.stretches[next].turned[same];
            let next_won = turned.checked_add_signed(self.links[next].ahead[same]);
            (turned > FIRST && next_won == Some(state.stretches[i].won[player])).then_some(())?;
        }
        for (i, player) in hands() {
            let to = self.after(i, player);
            for place in self.first_won((i, player))..state.stretches[i].won[player] {
                let turned = self.card_at(&state, to, i32::from(place) - i32::from(FIRST));
                self.check(&mut state, self.cards[to.0][to.1][usize::from(place)], turned)?;
            }
        }
        let [first, second] = [0, 1].map(|player| {
            let turned = i32::from(state.stretches[0].turned[player] - FIRST);
            (0..turned + i32::from(self.links[0].ahead[player]))
                .map(|place| state.ties.values(self.card_at(&state, (0, player), place)))
                .collect::<Vec<_>>()
        });
        (!first.is_empty() && !second.is_empty()).then_some(())?;
        (self.found)(OpenPosition { split: first.len(), places: &[first, second].concat() });
        Some(())
    }

    /// The card that a player turns so many places after the start of a stretch, all round the ring.
    fn card_at(&self, state: &State<K>, (i, player): Hand, place: i32) -> Cell {
        let count = |(i, player): Hand| i32::from(state.stretches[i].turned[player] - FIRST);
        if place < 0 {
            self.card_at(state, self.before(i, player), place + count(self.before(i, player)))
        } else if place >= count((i, player)) {
            self.card_at(state, self.after(i, player), place - count((i, player)))
        } else {
            self.cards[i][player][usize::from(FIRST) + place as usize]
        }
    }
}
