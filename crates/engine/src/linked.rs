//! A game in mid-trick, held as the shader holds it, so that each court card keeps its number.
//!
//! Each hand, and the pile, is a chain of *links*. A link is so many plain cards, and then a court
//! card or the end of the hand. So a player takes a pile of any size by one addition, and the
//! smaller of two links says who comes to a court card first.

use std::hint::select_unpredictable as select;

use bmn_rules::Deck;

use crate::{Packed, deals::Order, hand::Hand, word::places};

/// The most court cards in a [`Linked`] game.
pub(crate) const MAX_LINKED_COURTS: usize = 16;

// A link to a court card is `COURT + plain cards * PLAIN + HALF + twice the card's number`. The link
// at the end of a hand is `plain cards * PLAIN - HALF`. That lacks `COURT`, so it compares as a hand
// that never comes to a court card.
const HALF: i32 = 2 * MAX_LINKED_COURTS as i32;
const PLAIN: i32 = 2 * HALF;
const COURT: i32 = -384 * PLAIN;
/// Links above this are ends of hands, even after a beaten payer has gone on paying for four steps.
const LAST_COURT: i32 = COURT + 128 * PLAIN;

/// A game just after the *claimant* has played a court card, which the *payer* must answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Linked {
    /// By each court card's number, what follows it. That of the card just played is still the front
    /// of the claimant's hand.
    pub links: [i32; MAX_LINKED_COURTS],
    /// The front of the payer's hand.
    pub payer: i32,
    /// The front of the pile, plus `HALF`.
    pub pile: i32,
    /// The number of the card just played.
    pub card: usize,
    /// The number of the last court card in the claimant's hand.
    pub claimant_last: usize,
    /// The same for the payer.
    pub payer_last: usize,
    /// Two bits for each card, by its number: its debt less one.
    pub values: u32,
}

fn number(link: i32) -> usize {
    (link >> 1) as usize % MAX_LINKED_COURTS
}

impl Linked {
    /// A deal with a court card, played as far as the first. Cards are numbered as in an [`Order`].
    pub(crate) fn dealt(deck: &Deck, layout: u64, order: &Order) -> Linked {
        let (half, courts) = (deck.size() as i32 / 2, deck.courts());
        let mut links = [0; MAX_LINKED_COURTS];
        let mut chain = |hand: u64, number: &dyn Fn(usize) -> usize| {
            let (mut front, mut last, mut top) = (0, None, 0);
            let mut link =
                |last: Option<usize>, to| *last.map_or(&mut front, |it| &mut links[it]) = to;
            for (index, place) in places(hand & ((1 << half) - 1)).enumerate() {
                link(last, COURT + (place as i32 - top) * PLAIN + HALF + 2 * number(index) as i32);
                (last, top) = (Some(number(index)), place as i32 + 1);
            }
            link(last, (half - top) * PLAIN - HALF);
            (front, last.unwrap_or(0))
        };
        let (first, claimant_last) = chain(layout, &|index| index);
        let (second, payer_last) = chain(layout >> half, &|index| courts - 1 - index);
        let values =
            order[..courts].iter().rfold(0, |values, &value| values << 2 | u32::from(value));
        let mut game = Linked { links, claimant_last, payer_last, values, ..Linked::default() };
        game.lead(first, second + HALF, true);
        game
    }

    /// Plays on to the next court card, and says whether the pile was taken on the way.
    ///
    /// A beaten payer goes on paying, so this needs no test for the end.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> bool {
        let card = self.card % MAX_LINKED_COURTS;
        let debt = (self.values >> (2 * card) & 3) as i32 * PLAIN + HALF;
        let rest = self.payer.wrapping_sub(debt);
        let paid = rest >= COURT + PLAIN;
        let joined = &mut self.links[self.claimant_last % MAX_LINKED_COURTS];
        *joined = joined.wrapping_add(select(paid, self.pile, 0));
        let claimant = std::mem::replace(&mut self.links[card], select(paid, debt, self.payer));
        self.claimant_last = select(paid, card, self.claimant_last);
        self.lead(claimant, rest, paid);
        paid
    }

    /// Goes to the nearer court card of the two hands. The payer's cards come half a turn later.
    #[inline(always)]
    fn lead(&mut self, claimant: i32, rest: i32, is_new_trick: bool) {
        let next = claimant.min(rest);
        let pile = next.wrapping_mul(2).wrapping_sub(next & (HALF - 1) | COURT);
        self.card = number(next);
        self.pile = select(is_new_trick, pile, self.pile);
        self.payer = select(is_new_trick, claimant.wrapping_add(rest).wrapping_sub(pile), claimant);
        let lasts = (self.claimant_last, self.payer_last);
        (self.claimant_last, self.payer_last) = select(claimant < rest, lasts, (lasts.1, lasts.0));
    }

    /// Whether the payer has no court card, and so can never take a pile.
    #[inline(always)]
    pub(crate) fn is_decided(&self) -> bool {
        self.payer > LAST_COURT
    }

    /// Whether the payer's next so many cards are plain.
    #[inline(always)]
    pub(crate) fn meets_plain(&self, cards: u32) -> bool {
        self.payer >= COURT + cards as i32 * PLAIN
    }

    /// The position from which the trick in progress began, unless the links are not a game of `deck`.
    pub fn position(&self, deck: Deck) -> Option<Packed> {
        let mut unmet = deck.size() as u32;
        let mut follow = |link: i32| {
            let is_court = link <= LAST_COURT;
            let plain = link.wrapping_sub(if is_court { COURT } else { -HALF }) / PLAIN;
            let mut cards = Hand::plain(
                u32::try_from(plain + i32::from(is_court)).ok().filter(|&it| it <= unmet)?,
            );
            unmet -= cards.len();
            if is_court {
                cards.put(plain as u32, (self.values >> (2 * number(link)) & 3) + 1);
            }
            Some((cards, is_court.then(|| number(link))))
        };

        // Those who played the pile's first court card, and their opponent, get their cards back.
        let (first, mut card) = follow(self.pile.wrapping_sub(HALF))?;
        let opening = first.plain_on_top();
        let mut hands = [first.without_top(opening.div_ceil(2)), Hand::plain(opening.div_ceil(2))];
        let mut claimant = 0;
        while card? != self.card {
            let cards;
            (cards, card) = follow(self.links[card?])?;
            claimant ^= 1;
            hands[claimant] = hands[claimant].followed_by(cards);
        }
        for (seat, front) in [(claimant, self.links[card?]), (claimant ^ 1, self.payer)] {
            let mut link = Some(front);
            while let Some(this) = link {
                let (cards, card) = follow(this)?;
                hands[seat] = hands[seat].followed_by(cards);
                link = card.map(|card| self.links[card]);
            }
        }
        let leader = opening as usize % 2;
        let position = Packed { leader: hands[leader], other: hands[leader ^ 1] };
        (unmet == 0 && !hands.iter().any(|hand| hand.is_empty())).then_some(position)
    }
}
