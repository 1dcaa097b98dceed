//! The last pass: where each hand ends.

use bmn_rules::{Card, Deal, DealError, Dealing, Deck};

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
    let style @ Style { notation, players, .. } = style.into();
    // Our own form is much the quickest to read, also with the apostrophe that it has in a table.
    let unquoted = text.strip_prefix('\'').filter(|_| notation == Notation::Auto).unwrap_or(text);
    // Without a hyphen, the same letters may be Italian ranks.
    let own = unquoted.parse().ok().filter(|_| notation != Notation::Italian || text.contains('-'));
    let deal: Deal = own.map_or_else(|| Hands::read(text, style)?.deal(style), Ok)?;
    match players {
        Some(players) if players != deal.players() => {
            Err(Cause::OtherPlayers(deal.players(), players).into())
        }
        _ => Ok(deal),
    }
}

/// Whether this many cards are a whole deal even with no separator.
pub(crate) fn is_full_deck(cards: usize) -> bool {
    cards == Deck::STANDARD.size() || cards == Deck::CAMICIA.size()
}

/// Whether these [counts](Deck::counts) are exactly those of the standard or the Italian deck.
pub(crate) fn is_pack(counts: [usize; 5]) -> bool {
    counts == Deck::STANDARD.counts() || counts == Deck::CAMICIA.counts()
}

/// Cards as they were written: several hands, or one run with no separator.
#[derive(Debug)]
pub(crate) struct Hands {
    pub cards: Vec<Written>,
    /// The index of the first card of each hand but the first.
    pub splits: Vec<usize>,
    pub labels: Vec<u8>,
}

impl Hands {
    pub fn read(text: &str, style: impl Into<Style>) -> Result<Hands, Error> {
        let Style { notation, players, .. } = style.into();
        let found = marks::scan(text)?;
        if found.marks.is_empty() {
            return Err(Cause::Empty.into());
        }
        let cards = cards::read(found.marks, notation)?;
        let mut splits = gaps(&cards, |gap| gap == Gap::Divider);
        if let Some(&EmptyHand { marks_before, place }) = found.empty_hands.first() {
            let between = splits.iter().filter(|&&index| cards[index].place < place).count();
            return Err(DealError::empty_hand(usize::from(marks_before > 0) + between).into());
        } else if splits.is_empty() {
            splits = splits_without_divider(&cards, players.unwrap_or(2))?;
        }
        Ok(Hands { cards, splits, labels: found.labels })
    }

    /// The deal, with a run dealt in this way.
    pub fn deal(&self, Style { dealt, players, .. }: Style) -> Result<Deal, Error> {
        let cards: Vec<Card> = self.cards.iter().map(|written| written.card).collect();
        if self.splits.is_empty() {
            return deal_out(&cards, dealt, players);
        }
        let bounds = [&[0], &self.splits[..], &[cards.len()]].concat();
        let mut hands = Vec::from_iter(bounds.windows(2).map(|it| &cards[it[0]..it[1]]));
        if self.labels.len() == hands.len() {
            let mut seated = Vec::from_iter(self.labels.iter().zip(hands));
            seated.sort_by_key(|&(label, _)| label);
            if seated.windows(2).any(|pair| pair[0].0 + 1 != *pair[1].0) {
                return Err(Cause::Labels.into());
            }
            hands = seated.into_iter().map(|(_, hand)| hand).collect();
        }
        Ok(Deal::of_hands(hands.iter())?)
    }
}

/// An odd card may be a slip, unless the number of `players` shows that this is a deck to be dealt.
fn deal_out(cards: &[Card], dealt: Dealt, players: Option<usize>) -> Result<Deal, Error> {
    let players = match players {
        None if cards.len() % 2 == 1 => return Err(Cause::Odd(cards.len()).into()),
        _ => players.unwrap_or(2),
    };
    let dealing = Dealing::new(Deck::of(cards), players, None)?;
    let in_turn = (0..players).flat_map(|seat| cards.iter().copied().skip(seat).step_by(players));
    Ok(match dealt {
        Dealt::Cut => dealing.cut(cards)?,
        Dealt::Alternately => dealing.cut(&Vec::from_iter(in_turn))?,
    })
}

/// The indices of the cards that follow a gap of some kind.
fn gaps(cards: &[Written], is_of_kind: impl Fn(Gap) -> bool) -> Vec<usize> {
    (1..cards.len()).filter(|&index| is_of_kind(cards[index].gap_before)).collect()
}

/// Spaces and commas may stand between cards or between hands. One that occurs just often enough
/// parts the hands.
fn splits_without_divider(cards: &[Written], players: usize) -> Result<Vec<usize>, Error> {
    for kind in [Gap::Newline, Gap::Semicolon, Gap::Tab, Gap::Comma, Gap::Space] {
        let splits = gaps(cards, |gap| gap == kind);
        if splits.len() + 1 == players {
            return Ok(splits);
        }
    }
    let breaks = gaps(cards, |gap| gap != Gap::None);
    let one_by_one = breaks.len() == cards.len() - 1;
    let in_even_groups = is_full_deck(cards.len())
        && breaks.iter().zip(1..).all(|(&index, group)| index == breaks[0] * group)
        && (breaks.len() > 2 || breaks.is_empty());
    if breaks.is_empty() || one_by_one || in_even_groups {
        Ok(Vec::new())
    } else {
        let first_spare = breaks.get(players.saturating_sub(1)).map(|&index| cards[index].place);
        Err(Error { cause: Cause::Groups(breaks.len() + 1, players), place: first_spare })
    }
}
