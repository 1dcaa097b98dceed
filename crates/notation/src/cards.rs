//! The second pass: which one reading of the marks fits the whole deal.

use bmn_rules::{Card, Deck};

use crate::{
    error::{Cause, Error},
    marks::{Gap, Mark, is_suit},
    style::Notation,
};

/// A card, and where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written {
    pub card: Card,
    pub place: usize,
    pub gap_before: Gap,
}

impl Written {
    fn new(card: Card, first: &Mark) -> Written {
        Written { card, place: first.place, gap_before: first.gap_before }
    }
}

pub(crate) fn read(mut marks: Vec<Mark>, notation: Notation) -> Result<Vec<Written>, Error> {
    divide_at_lone_hyphen(&mut marks);
    let first = |test: fn(char) -> bool| marks.iter().find(|mark| test(mark.symbol));
    let suit = first(|symbol| is_suit(symbol) && symbol != 'C');
    let digit = first(|symbol| symbol.is_ascii_digit());
    if first(|symbol| symbol == '-').is_some() {
        let has_courts = first(|symbol| symbol.is_ascii_alphabetic()).is_some();
        return match (suit, digit) {
            (Some(suit), _) => Err(Cause::UnknownCard(suit.symbol).at(suit.place)),
            (_, Some(digit)) if has_courts => {
                Err(Cause::DigitAmongHyphens(digit.symbol).at(digit.place))
            }
            (_, Some(_)) => as_debts(&marks),
            _ => as_ranks(&marks, Notation::Ranks),
        };
    }
    let ranks = || {
        if suit.is_some() {
            as_ranks_with_suits(&marks, notation)
        } else {
            as_ranks(&marks, notation)
        }
    };
    match notation {
        Notation::Digits if suit.is_none() && digit.is_some() => as_debts(&marks),
        Notation::Digits | Notation::Ranks | Notation::Italian => ranks(),
        Notation::Auto if has_letters(&marks) || lists_a_ten(&marks) => match ranks()? {
            cards if cards.len() == Deck::CAMICIA.size() && may_be_italian(&marks) => {
                Err(Cause::WhoseRanks.into())
            }
            cards => Ok(cards),
        },
        Notation::Auto => match (as_debts(&marks), ranks()) {
            (Ok(_), Ok(_)) => Err(Cause::DebtsOrRanks.into()),
            (Ok(cards), Err(_)) | (Err(_), Ok(cards)) => Ok(cards),
            // Blame the reading that more of the digits fit.
            (Err(debts), Err(ranks)) => {
                let count =
                    |digits: &str| marks.iter().filter(|m| digits.contains(m.symbol)).count();
                Err(if count("01") >= count("56789") { debts } else { ranks })
            }
        },
    }
}

/// Among digits, a single hyphen is no card: it parts the hands.
fn divide_at_lone_hyphen(marks: &mut Vec<Mark>) {
    let mut others = (0..marks.len()).filter(|&index| !marks[index].symbol.is_ascii_digit());
    if let (Some(hyphen), None) = (others.next(), others.next())
        && marks[hyphen].symbol == '-'
        && (1..marks.len() - 1).contains(&hyphen)
        // Where there is no zero, the hyphen may be the one plain card.
        && (marks.iter().any(|mark| mark.symbol == '0') || 2 * hyphen + 1 == marks.len())
        && marks[1..].iter().all(|mark| mark.gap_before != Gap::Divider)
    {
        marks.remove(hyphen);
        marks[hyphen].gap_before = Gap::Divider;
    }
}

/// Whether there are low ranks, and none that the Italian deck lacks.
fn may_be_italian(marks: &[Mark]) -> bool {
    let has = |symbols: &str| marks.iter().any(|mark| symbols.contains(mark.symbol));
    has("234567") && !has("890T")
}

fn has_letters(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| !mark.symbol.is_ascii_digit())
}

/// Whether cards are listed one by one, as in `10 2 / 3`, where `10` cannot be two debts.
fn lists_a_ten(marks: &[Mark]) -> bool {
    let words = || marks.chunk_by(|_, next| next.gap_before == Gap::None);
    let is_ten =
        |word: &[Mark]| matches!(rank(word, Notation::Ranks), Some((_, 2))) && word.len() == 2;
    words().count() > 2 && words().any(is_ten) && words().all(|w| w.len() == 1 || is_ten(w))
}

fn as_debts(marks: &[Mark]) -> Result<Vec<Written>, Error> {
    let card = |mark: &Mark| {
        let debt = if mark.symbol == '-' { Some(0) } else { mark.symbol.to_digit(10) };
        let card = debt.and_then(|debt| Card::from_debt(debt as u8));
        let card = card.ok_or_else(|| Cause::NotADebt(mark.symbol).at(mark.place))?;
        Ok(Written::new(card, mark))
    };
    marks.iter().map(card).collect()
}

/// The rank that starts `marks`, and how many of them it takes.
fn rank(marks: &[Mark], notation: Notation) -> Option<(Card, usize)> {
    let is_italian = notation == Notation::Italian;
    let zero_follows =
        marks.get(1).is_some_and(|it| it.symbol == '0' && it.gap_before == Gap::None);
    match marks.first()?.symbol {
        '1' if zero_follows => Some((Card::Plain, 2)),
        'A' if is_italian => Some((Card::from_debt(1)?, 1)),
        low @ '1'..='3' if is_italian => Some((Card::from_debt(low as u8 - b'0')?, 1)),
        'J' | 'Q' | 'K' if is_italian => Some((Card::Plain, 1)),
        '2'..='9' | 'T' => Some((Card::Plain, 1)),
        symbol => Some((Card::from_symbol(symbol)?, 1)),
    }
}

fn as_ranks(mut marks: &[Mark], notation: Notation) -> Result<Vec<Written>, Error> {
    // Beside letters, as in `00J0`, a zero can only be plain.
    let zero_is_plain = has_letters(marks);
    let mut cards = Vec::with_capacity(marks.len());
    while let Some(first) = marks.first() {
        let plain = first.symbol == 'C' || (first.symbol == '0' && zero_is_plain);
        let rank = if plain { Some((Card::Plain, 1)) } else { rank(marks, notation) };
        let (card, length) = rank.ok_or_else(|| Cause::NotARank(first.symbol).at(first.place))?;
        cards.push(Written::new(card, first));
        marks = &marks[length..];
    }
    Ok(cards)
}

fn as_ranks_with_suits(mut marks: &[Mark], notation: Notation) -> Result<Vec<Written>, Error> {
    let mut cards = Vec::new();
    while let Some(first) = marks.first() {
        let rank = if is_suit(first.symbol) {
            rank(&marks[1..], notation)
        } else {
            rank(marks, notation)
                .filter(|&(_, length)| marks.get(length).is_some_and(|m| is_suit(m.symbol)))
        };
        let whole = rank.filter(|&(_, n)| marks[1..=n].iter().all(|m| m.gap_before == Gap::None));
        let (card, length) = whole.ok_or_else(|| Cause::HalfACard(first.symbol).at(first.place))?;
        cards.push(Written::new(card, first));
        marks = &marks[length + 1..];
    }
    Ok(cards)
}
