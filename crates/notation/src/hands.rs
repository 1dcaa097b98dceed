//! The last pass: where the first hand ends.

use bmn_rules::{Card, Deal, DealError, Deck};

use crate::{
    cards::{self, Written},
    error::{Cause, Error},
    marks::{self, EmptyHand, Gap},
    style::{Dealt, Notation, Style},
};

/// Reads one deal, in any of the ways that people write one.
///
/// ```
/// use bmn_notation::{Notation, parse};
///
/// assert_eq!(parse("5 Q 10 / K 7", Notation::Auto).unwrap().to_string(), "-Q-/K-");
/// ```
pub fn parse(text: &str, style: impl Into<Style>) -> Result<Deal, Error> {
    let Style { notation, dealt } = style.into();
    // Without a hyphen, the same letters may be Italian ranks.
    let own = text.parse().ok().filter(|_| notation != Notation::Italian || text.contains('-'));
    own.map_or_else(|| Hands::read(text, notation)?.deal(dealt), Ok)
}

/// Whether this many cards are a whole deal even with no separator.
pub(crate) fn is_full_deck(cards: usize) -> bool {
    cards == Deck::STANDARD.size() || cards == Deck::CAMICIA.size()
}

/// Whether these [counts](Deck::counts) are exactly those of the standard or the Italian deck.
pub(crate) fn is_pack(counts: [usize; 5]) -> bool {
    counts == Deck::STANDARD.counts() || counts == Deck::CAMICIA.counts()
}

/// Cards as they were written: two hands, or one run with no separator.
#[derive(Debug)]
pub(crate) struct Hands {
    pub cards: Vec<Written>,
    /// The index of the second hand's first card.
    pub split: Option<usize>,
    pub labels: Vec<u8>,
}

impl Hands {
    pub fn read(text: &str, notation: Notation) -> Result<Hands, Error> {
        let found = marks::scan(text)?;
        if found.marks.is_empty() {
            return Err(Cause::Empty.into());
        }
        let cards = cards::read(found.marks, notation)?;
        let dividers = gaps(&cards, |gap| gap == Gap::Divider);
        let split = match (&dividers[..], &found.empty_hands[..]) {
            ([], []) => split_without_divider(&cards)?,
            (&[split], []) => Some(split),
            ([], [EmptyHand { marks_before: 0, .. }]) => Err(DealError::FirstHandEmpty)?,
            ([], [_]) => Err(DealError::SecondHandEmpty)?,
            (_, empty) => {
                let starts = dividers.iter().map(|&index| cards[index].place);
                return Err(too_many_hands(starts.chain(empty.iter().map(|hand| hand.place))));
            }
        };
        Ok(Hands { cards, split, labels: found.labels })
    }

    /// The deal, with a run dealt in this way.
    pub fn deal(&self, dealt: Dealt) -> Result<Deal, Error> {
        let mut cards: Vec<Card> = self.cards.iter().map(|written| written.card).collect();
        if self.split.is_none() && dealt == Dealt::Alternately {
            cards = (0..2).flat_map(|seat| cards.iter().skip(seat).step_by(2)).copied().collect();
        }
        let half = cards.len().is_multiple_of(2).then_some(cards.len() / 2);
        let (first, second) = cards.split_at(self.split.or(half).ok_or(Cause::Odd(cards.len()))?);
        match self.labels[..] {
            [one, other] if one == other => Err(Cause::SameLabel.into()),
            [one, other] if one > other => Ok(Deal::new(second, first)?),
            _ => Ok(Deal::new(first, second)?),
        }
    }
}

/// The indices of the cards that follow a gap of some kind.
fn gaps(cards: &[Written], is_of_kind: impl Fn(Gap) -> bool) -> Vec<usize> {
    (1..cards.len()).filter(|&index| is_of_kind(cards[index].gap_before)).collect()
}

/// Spaces and commas may stand between cards or between hands. One that occurs once parts the hands.
fn split_without_divider(cards: &[Written]) -> Result<Option<usize>, Error> {
    for kind in [Gap::Newline, Gap::Semicolon, Gap::Tab, Gap::Comma, Gap::Space] {
        if let [only] = gaps(cards, |gap| gap == kind)[..] {
            return Ok(Some(only));
        }
    }
    let breaks = gaps(cards, |gap| gap != Gap::None);
    let one_by_one = breaks.len() == cards.len() - 1;
    let in_even_groups = is_full_deck(cards.len())
        && breaks.iter().zip(1..).all(|(&index, group)| index == breaks[0] * group)
        && (breaks.len() > 2 || breaks.is_empty());
    if breaks.is_empty() || one_by_one || in_even_groups {
        Ok(None)
    } else {
        Err(too_many_hands(breaks.iter().map(|&index| cards[index].place)))
    }
}

/// The error for two or more places where a further hand starts.
fn too_many_hands(starts: impl Iterator<Item = usize>) -> Error {
    let mut starts: Vec<usize> = starts.collect();
    starts.sort_unstable();
    let cause =
        if starts.len() == 2 { Cause::ThreeHands } else { Cause::ManyHands(starts.len() + 1) };
    Error { cause, place: starts.get(1).copied() }
}
