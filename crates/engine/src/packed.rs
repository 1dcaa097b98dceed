//! A position in six words, and forward play on it, a court card at a time.

use std::{cmp::Ordering, mem::swap};

use bmn_rules::{Card, Deal, Length, Rules, Seat, Table};

use crate::{MAX_KERNEL_CARDS, Word, hand::Hand, kernel::with_bit_instructions};

/// A position between tricks. Play is under the standard rules unless it names others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedIn<W> {
    pub(crate) leader: Hand<W>,
    pub(crate) other: Hand<W>,
}

/// A position of at most [`MAX_PACKED_CARDS`](crate::MAX_PACKED_CARDS).
pub type Packed = PackedIn<u64>;

/// What one trick did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedTrick<W = u64> {
    /// The cards turned.
    pub cards: u32,
    /// Whether the player who did not lead won the trick, or the game.
    pub lead_changes: bool,
    /// The next position, unless the game is over.
    pub next: Option<PackedIn<W>>,
}

/// Where a position leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate<W = u64> {
    /// To the end of the game.
    Finished {
        /// The whole game.
        length: Length,
        /// Who wins, the leader being player 1.
        winner: Seat,
        /// The position from which the last trick starts, which names the family.
        last: PackedIn<W>,
    },
    /// Into a cycle.
    Endless {
        /// The least of the cycle's positions, which names the family.
        least: PackedIn<W>,
    },
}

/// Where play stopped.
pub(crate) enum Reached<W> {
    End(Fate<W>),
    /// At this position of a cycle.
    Cycle(PackedIn<W>),
}

impl<W: Word> Fate<W> {
    /// The whole game, if it ends.
    pub fn length(&self) -> Option<Length> {
        match *self {
            Fate::Finished { length, .. } => Some(length),
            Fate::Endless { .. } => None,
        }
    }

    /// Who wins, if it ends.
    pub fn winner(&self) -> Option<Seat> {
        match *self {
            Fate::Finished { winner, .. } => Some(winner),
            Fate::Endless { .. } => None,
        }
    }

    /// The position that names the family.
    pub fn family(&self) -> PackedIn<W> {
        let (Fate::Finished { last: name, .. } | Fate::Endless { least: name }) = *self;
        name
    }
}

impl<W: Word> PackedIn<W> {
    /// Packs a deal for two, if it fits.
    pub fn new(deal: &Deal) -> Option<Self> {
        Self::of_hands(deal.first(), deal.second()).filter(|_| deal.players() == 2)
    }

    /// Packs two hands, the leader's first, if neither is empty and they fit.
    pub fn of_hands(leader: &[Card], other: &[Card]) -> Option<Self> {
        (!leader.is_empty() && !other.is_empty() && leader.len() + other.len() <= W::MAX_CARDS)
            .then(|| Self { leader: Hand::of(leader), other: Hand::of(other) })
    }

    /// Packs each card's debt, of which the leader holds the first `split`, if they make a deal that fits.
    #[inline]
    pub fn of_debts(debts: &[u8], split: usize) -> Option<Self> {
        let fits = (1..debts.len()).contains(&split) && debts.len() <= W::MAX_CARDS;
        let cards = fits.then(|| Hand::of_debts(debts))??;
        Some(Self { leader: cards.top(split as u32), other: cards.without_top(split as u32) })
    }

    /// Packs `hand/hand` in `-JQKA`, if that is all the text is, and the deal fits.
    #[inline]
    pub fn of_text(text: &str) -> Option<Self> {
        static DEBTS: [u8; 256] = {
            let (mut debts, mut index) = ([u8::MAX; 256], 0);
            while index < Card::ALL.len() {
                debts[Card::ALL[index].symbol() as usize] = Card::ALL[index].debt();
                index += 1;
            }
            debts
        };
        let (first, second) = text.split_once('/')?;
        let mut debts = [0; MAX_KERNEL_CARDS];
        let debts = debts[..W::MAX_CARDS].get_mut(..text.len() - 1)?;
        let (leader, other) = debts.split_at_mut(first.len());
        for (debts, hand) in [(leader, first), (other, second)] {
            debts
                .iter_mut()
                .zip(hand.bytes())
                .for_each(|(debt, card)| *debt = DEBTS[usize::from(card)]);
        }
        Self::of_debts(debts, first.len())
    }

    /// The same position in words that may be larger.
    pub fn widened<Wider: Word + From<W>>(self) -> PackedIn<Wider> {
        PackedIn { leader: self.leader.widened(), other: self.other.widened() }
    }

    /// Unpacks the position.
    pub fn deal(&self) -> Deal {
        Deal::new(&self.leader.cards(), &self.other.cards()).expect("a position has two hands")
    }

    /// Whether the hands are the same size.
    #[inline(always)]
    pub fn is_balanced(&self) -> bool {
        self.leader.len() == self.other.len()
    }

    /// How many jacks the leader holds.
    pub fn leader_jacks(&self) -> u32 {
        let Hand { courts, low, high } = self.leader;
        (courts & !low & !high).count_ones() - 1
    }

    #[inline(always)]
    pub(crate) fn court_count(&self) -> usize {
        self.leader.court_count() + self.other.court_count()
    }

    /// How the texts of two positions with the same split sort, without writing them.
    pub fn text_order(&self, other: &Self) -> Ordering {
        self.leader.text_order(other.leader).then_with(|| self.other.text_order(other.other))
    }

    /// Plays one trick.
    #[inline(always)]
    pub fn play_trick(&self) -> PackedTrick<W> {
        let mut lead_changes = self.other.plain_on_top() < self.leader.plain_on_top();
        let (mut player, mut debtor) = std::hint::select_unpredictable(
            lead_changes,
            (self.other, self.leader),
            (self.leader, self.other),
        );
        let mut run = player.plain_on_top();
        let mut cards = run + u32::from(lead_changes);
        debtor = debtor.without_top(cards);
        let mut pile = Hand { courts: W::ZERO, low: W::ZERO, high: W::ZERO };
        loop {
            player = player.without_top(run);
            cards += run;
            if player.is_empty() {
                return PackedTrick { cards, lead_changes: !lead_changes, next: None };
            }
            let debt = player.debt_at(0);
            pile.courts |= W::ONE << cards;
            pile.low |= (player.low & W::ONE) << cards;
            pile.high |= (player.high & W::ONE) << cards;
            player = player.without_top(1);
            cards += 1;
            run = debtor.plain_on_top();
            if run >= debt {
                cards += debt;
                pile.courts |= W::ONE << cards;
                let next =
                    Self { leader: player.followed_by(pile), other: debtor.without_top(debt) };
                let next = (!next.other.is_empty()).then_some(next);
                return PackedTrick { cards, lead_changes, next };
            }
            swap(&mut player, &mut debtor);
            lead_changes = !lead_changes;
        }
    }

    /// The position after `tricks` tricks with the cards that they take, if the game lasts.
    pub fn after(&self, tricks: u64) -> Option<(Self, u64)> {
        (0..tricks).try_fold((*self, 0), |(position, cards), _| {
            let trick = position.play_trick();
            Some((trick.next?, cards + u64::from(trick.cards)))
        })
    }

    /// Plays until the game ends, repeats or comes to a position that `is_in_cycle`, or else for
    /// [`Word::PATIENCE`].
    #[inline(always)]
    pub(crate) fn play_out(
        &self,
        rules: Rules,
        is_in_cycle: impl Fn(&Self) -> bool,
    ) -> Option<Reached<W>> {
        let (mut position, mut mark) = (*self, *self);
        let (mut length, mut leader) = (Length::default(), Seat::First);
        with_bit_instructions(
            #[inline(always)]
            || {
                while length.tricks < W::PATIENCE {
                    let Some(next) = position.play_on(rules, &mut length, &mut leader) else {
                        return Some(Reached::End(Fate::Finished {
                            length,
                            winner: leader,
                            last: position,
                        }));
                    };
                    position = next;
                    if position == mark || is_in_cycle(&position) {
                        return Some(Reached::Cycle(position));
                    }
                    if length.tricks.is_power_of_two() {
                        mark = position;
                    }
                }
                None
            },
        )
    }

    /// The length and winner of the game, if it ends in fewer than `bar` tricks.
    #[inline(always)]
    pub(crate) fn finish_below(mut self, rules: Rules, bar: u64) -> Option<(Length, Seat)> {
        let (mut length, mut leader) = (Length::default(), Seat::First);
        while length.tricks + 1 < bar {
            match self.play_on(rules, &mut length, &mut leader) {
                Some(next) => self = next,
                None => return (length.tricks < bar).then_some((length, leader)),
            }
        }
        None
    }

    /// Plays a trick, and counts it. If the game ends, `leader` becomes its winner.
    #[inline(always)]
    fn play_on(&self, rules: Rules, length: &mut Length, leader: &mut Seat) -> Option<Self> {
        let trick = self.play_trick();
        // A taker who holds only the pile has turned their last card.
        let next =
            trick.next.filter(|next| rules != Rules::LastCard || next.leader.len() > trick.cards);
        let (played, lead_changes) = match next {
            None if rules != Rules::Standard => self.plain_ending(rules),
            _ => (Length { cards: trick.cards.into(), tricks: 1 }, trick.lead_changes),
        };
        *length = *length + played;
        *leader = if lead_changes { leader.other() } else { *leader };
        next
    }

    /// The rest of a game that is about to end, and whether the leader loses it.
    fn plain_ending(&self, rules: Rules) -> (Length, bool) {
        let mut table = Table::new(&self.deal(), rules);
        while table.turn_card().is_some() {}
        (table.length(), table.winner() == Some(Seat::Second))
    }

    /// The positions of the cycle through this one, in order of play.
    pub(crate) fn round_its_cycle(self) -> impl Iterator<Item = Self> {
        let next = move |position: &Self| position.play_trick().next.filter(|next| *next != self);
        std::iter::successors(Some(self), next)
    }

    pub(crate) fn least_of_cycle(self) -> Self {
        self.round_its_cycle().fold(self, Self::min)
    }
}

impl Packed {
    /// Plays to the end of the game or to a repeat, however long that takes. For many games that may
    /// be endless, [`Fates`](crate::Fates) is quicker.
    pub fn fate(&self) -> Fate {
        match self.play_out(Rules::Standard, |_| false).expect("its patience has no end") {
            Reached::End(fate) => fate,
            Reached::Cycle(position) => Fate::Endless { least: position.least_of_cycle() },
        }
    }
}
