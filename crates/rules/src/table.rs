//! The plain simulator: one card at a time, as people play it.

use std::collections::VecDeque;

use crate::{Card, Deal, HouseRules, Length, MAX_PLAYERS, Pickup, Rules, Seat, dealing::shuffle};

/// One card turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who turned it.
    pub player: Seat,
    /// What it was.
    pub card: Card,
    /// Whether it paid off a debt, so that the creditor took the pile.
    pub pile_taken: bool,
}

/// One trick, card by card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trick {
    /// The cards in the order they were turned.
    pub turns: Vec<Turn>,
    /// Who took the pile: nobody, if the game ended first.
    pub taker: Option<Seat>,
}

/// A game in progress.
///
/// Nothing marks a player as out. One whose turn has found them with no cards can never get more.
#[derive(Clone, Debug)]
pub struct Table {
    house: HouseRules,
    players: usize,
    hands: [VecDeque<Card>; MAX_PLAYERS],
    pile: Vec<Card>,
    play: Play,
}

/// All of a game but its cards. It is apart so that it can stay in registers while many are turned.
#[derive(Clone, Copy, Debug, Default)]
struct Play {
    /// A seat, counted from 0.
    to_play: usize,
    /// Who last passed the turn on, and so takes the pile if a debt is paid.
    creditor: usize,
    owed: u8,
    length: Length,
    winner: Option<Seat>,
}

impl Table {
    /// The table before the first card. More than two players have only the standard ending.
    pub fn new(deal: &Deal, house: impl Into<HouseRules>) -> Table {
        let house = house.into();
        let mut hands: [VecDeque<Card>; MAX_PLAYERS] = Default::default();
        for (hand, dealt) in hands.iter_mut().zip(deal.hands()) {
            // With room to spare, a hand seldom wraps round its buffer, which is 4% quicker.
            hand.reserve(deal.size().max(800));
            hand.extend(dealt);
        }
        Table {
            house: house.rules(house.rules.for_players(deal.players())),
            players: deal.players(),
            hands,
            pile: Vec::with_capacity(deal.size()),
            play: Play::default(),
        }
    }

    /// Turns the next card, unless the game is over.
    pub fn turn_card(&mut self) -> Option<Turn> {
        let mut play = self.play;
        let turn = self.turn(&mut play);
        self.play = play;
        turn
    }

    #[inline(always)]
    fn turn(&mut self, play: &mut Play) -> Option<Turn> {
        if play.winner.is_some() {
            return None;
        }
        let player = play.to_play;
        let card = self.hands[player].pop_front()?;
        let was_last = self.hands[player].is_empty();
        play.length.tricks += u64::from(self.pile.is_empty());
        play.length.cards += 1;
        self.pile.push(card);

        let mut pile_taken = false;
        // One test that is hard to predict costs less than two.
        if card.is_court() | (play.owed == 0) {
            play.owed = card.debt();
            (play.creditor, play.to_play) = (player, self.after(player));
        } else {
            play.owed -= 1;
            if play.owed == 0 {
                self.give_pile(play.creditor, play.length.tricks);
                (play.to_play, pile_taken) = (play.creditor, true);
            }
        }
        if was_last || self.hands[play.to_play].is_empty() {
            *play = self.without_cards(*play, player, pile_taken);
        }
        Some(Turn { player: Seat::ALL[player], card, pile_taken })
    }

    #[inline(always)]
    fn give_pile(&mut self, taker: usize, trick: u64) {
        match self.house.pickup {
            Pickup::InOrder => {}
            Pickup::Reversed => self.pile.reverse(),
            Pickup::Shuffled => shuffle(&mut self.pile, self.house.seed, trick),
        }
        self.hands[taker].extend(&self.pile);
        self.pile.clear();
    }

    /// Ends the game or passes the turn on, now that `player`, or whoever is next, has no cards.
    #[cold]
    fn without_cards(&self, mut play: Play, player: usize, pile_taken: bool) -> Play {
        let rival = self.holders(play.to_play).find(|&seat| seat != play.creditor);
        match (self.house.rules, rival) {
            (Rules::LastCard, _) => play.winner = Some(Seat::ALL[player].other()),
            (Rules::Contest, None) if pile_taken => {}
            (_, None) => play.winner = Some(Seat::ALL[play.creditor]),
            (_, Some(_)) if pile_taken => {}
            (_, Some(rival)) => play.to_play = rival,
        }
        play
    }

    fn after(&self, seat: usize) -> usize {
        if seat + 1 < self.players { seat + 1 } else { 0 }
    }

    /// The players who hold cards, in order of play from this seat.
    fn holders(&self, first: usize) -> impl Iterator<Item = usize> {
        let round = std::iter::successors(Some(first), |&seat| Some(self.after(seat)));
        round.take(self.players).filter(|&seat| !self.hands[seat].is_empty())
    }

    /// Plays to the end of the trick, and says what happened, unless the game is over.
    pub fn play_trick(&mut self) -> Option<Trick> {
        let mut turns = vec![self.turn_card()?];
        while !self.pile.is_empty()
            && let Some(turn) = self.turn_card()
        {
            turns.push(turn);
        }
        Some(Trick { turns, taker: self.pile.is_empty().then_some(self.to_play()) })
    }

    /// Plays to the end of the trick, and keeps no account of it.
    pub fn skip_trick(&mut self) {
        self.skip_tricks_until(0);
    }

    /// The same, and on until so many tricks have been played in all.
    pub(crate) fn skip_tricks_until(&mut self, tricks: u64) {
        let mut play = self.play;
        while self
            .turn(&mut play)
            .is_some_and(|turn| !turn.pile_taken || play.length.tricks < tricks)
        {}
        self.play = play;
    }

    /// A player's cards, top card first.
    pub fn hand(&self, seat: Seat) -> &VecDeque<Card> {
        &self.hands[seat as usize]
    }

    /// The cards on the table, first played first.
    pub fn pile(&self) -> &[Card] {
        &self.pile
    }

    /// Whose turn it is.
    pub fn to_play(&self) -> Seat {
        Seat::ALL[self.play.to_play]
    }

    /// How many more cards that player must pay.
    pub fn owed(&self) -> u8 {
        self.play.owed
    }

    /// The cards turned and the tricks begun so far.
    pub fn length(&self) -> Length {
        self.play.length
    }

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Seat> {
        self.play.winner
    }

    /// The hands that hold cards, leader first, if play is between tricks and two or more do.
    pub fn position(&self) -> Option<Deal> {
        let cards = |seat: usize| Vec::from(self.hands[seat].clone());
        let deal =
            Deal::of_hands(Vec::from_iter(self.holders(self.play.to_play).map(cards)).iter());
        deal.ok().filter(|_| self.pile.is_empty())
    }

    /// Whether both tables, between tricks, have the same hands and leader in the same seats, and so
    /// the same future.
    pub(crate) fn repeats(&self, other: &Table) -> bool {
        self.play.to_play == other.play.to_play
            && self.hands == other.hands
            && self.house.pickup != Pickup::Shuffled
    }
}
