//! The second pass: which one reading of the marks fits the whole deal.

use std::{fmt, str::FromStr};

use bmn_rules::Card;

use crate::{
    error::{Cause, Error},
    marks::{Gap, Mark, is_suit},
};

/// What the digits in a deal mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Whichever reading fits the whole deal. It is an error if both do.
    #[default]
    Auto,
    /// Debts: `0` is plain, and `1` to `4` are jack to ace.
    Digits,
    /// Ranks: `2` to `10` are all plain.
    Ranks,
}

impl Notation {
    fn name(self) -> &'static str {
        match self {
            Notation::Auto => "auto",
            Notation::Digits => "digits",
            Notation::Ranks => "ranks",
        }
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(text: &str) -> Result<Notation, String> {
        [Notation::Auto, Notation::Digits, Notation::Ranks]
            .into_iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| format!("unknown notation {text:?}: choose auto, digits or ranks"))
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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
        // Suits and digits do not go with hyphens, so these are slips or a stray number.
        if let Some(suit) = suit {
            return Err(Cause::UnknownCard(suit.symbol).at(suit.place));
        }
        if let Some(digit) = digit {
            return Err(Cause::DigitAmongHyphens(digit.symbol).at(digit.place));
        }
    }
    if suit.is_some() {
        return as_ranks_with_suits(&marks);
    }
    match notation {
        _ if digit.is_none() => as_ranks(&marks),
        Notation::Digits => as_debts(&marks),
        Notation::Ranks => as_ranks(&marks),
        Notation::Auto if has_letters(&marks) || lists_a_ten(&marks) => as_ranks(&marks),
        Notation::Auto => match (as_debts(&marks), as_ranks(&marks)) {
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
        && marks[1..].iter().all(|mark| mark.gap_before != Gap::Divider)
    {
        marks.remove(hyphen);
        marks[hyphen].gap_before = Gap::Divider;
    }
}

fn has_letters(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| !mark.symbol.is_ascii_digit())
}

/// Whether cards are listed one by one, as in `10 2 / 3`, where `10` cannot be two debts.
fn lists_a_ten(marks: &[Mark]) -> bool {
    let words = || marks.chunk_by(|_, next| next.gap_before == Gap::None);
    let is_ten = |word: &[Mark]| matches!(rank(word), Some((_, 2))) && word.len() == 2;
    words().count() > 2 && words().any(is_ten) && words().all(|w| w.len() == 1 || is_ten(w))
}

fn as_debts(marks: &[Mark]) -> Result<Vec<Written>, Error> {
    let card = |mark: &Mark| {
        let card = mark.symbol.to_digit(10).and_then(|debt| Card::from_debt(debt as u8));
        let card = card.ok_or_else(|| Cause::NotADebt(mark.symbol).at(mark.place))?;
        Ok(Written::new(card, mark))
    };
    marks.iter().map(card).collect()
}

/// The rank that starts `marks`, and how many of them it takes.
fn rank(marks: &[Mark]) -> Option<(Card, usize)> {
    match marks.first()?.symbol {
        '2'..='9' | 'T' => Some((Card::Plain, 1)),
        '1' => {
            let zero = marks.get(1).filter(|next| next.symbol == '0');
            zero.filter(|zero| zero.gap_before == Gap::None).map(|_| (Card::Plain, 2))
        }
        symbol => Some((Card::from_symbol(symbol)?, 1)),
    }
}

fn as_ranks(mut marks: &[Mark]) -> Result<Vec<Written>, Error> {
    // Beside letters, as in `00J0`, a zero can only be plain.
    let zero_is_plain = has_letters(marks);
    let mut cards = Vec::with_capacity(marks.len());
    while let Some(first) = marks.first() {
        let plain = first.symbol == 'C' || (first.symbol == '0' && zero_is_plain);
        let rank = if plain { Some((Card::Plain, 1)) } else { rank(marks) };
        let (card, length) = rank.ok_or_else(|| Cause::NotARank(first.symbol).at(first.place))?;
        cards.push(Written::new(card, first));
        marks = &marks[length..];
    }
    Ok(cards)
}

fn as_ranks_with_suits(mut marks: &[Mark]) -> Result<Vec<Written>, Error> {
    let mut cards = Vec::new();
    while let Some(first) = marks.first() {
        let rank = if is_suit(first.symbol) {
            rank(&marks[1..])
        } else {
            rank(marks).filter(|&(_, length)| marks.get(length).is_some_and(|m| is_suit(m.symbol)))
        };
        let whole = rank.filter(|&(_, n)| marks[1..=n].iter().all(|m| m.gap_before == Gap::None));
        let (card, length) = whole.ok_or_else(|| Cause::HalfACard(first.symbol).at(first.place))?;
        cards.push(Written::new(card, first));
        marks = &marks[length + 1..];
    }
    Ok(cards)
}
