//! What a line holds, as far as that does not depend on the lines around it.

use std::{borrow::Cow, ops::Range};

use regex::regex;

use super::{
    advice::pattern_for,
    sentence::{self, Sentence},
    spans::spans,
};
use crate::{
    Notation,
    file::{Options, names::dates, record::NUMBER_OR_DEAL},
    marks::label,
    pairing::may_be_one_hand,
};

/// A line's content. Each text in it has spaces for what is passed over.
pub(super) enum Content {
    Blank,
    /// A deal in our own notation, and nothing else. Most files are lists of these.
    Bare,
    /// A label on a line of its own, which belongs to the hand below it.
    Label(String),
    /// A deal or a hand, with what the rest of the line says.
    Cards {
        line: String,
        cards: Range<usize>,
        rest: String,
        said: Sentence,
    },
    /// No cards, but perhaps the results of some.
    Results {
        line: String,
        said: Sentence,
    },
    /// Why it cannot be read.
    Refused(String),
}

impl Content {
    pub fn of(text: &str, options: &Options) -> Content {
        let is_own = |all, byte| all & matches!(byte, b'-' | b'J' | b'Q' | b'K' | b'A' | b'/');
        match text.trim_end() {
            "" => Content::Blank,
            _ if text.bytes().fold(true, is_own) && text.contains('/') => Content::Bare,
            text => Content::of_kept(without_asides(text).into_owned(), options),
        }
    }

    fn of_kept(line: String, options: &Options) -> Content {
        let (whole, notation) = (line.trim(), options.style.notation);
        if label(whole).is_some_and(|(_, length)| length == whole.len()) {
            return Content::Label(format!("{whole} "));
        }
        let is_digits = whole.len() > 1 && whole.bytes().all(|it| matches!(it, b'0'..=b'4'));
        let is_plain = whole.len() > 1 && whole.bytes().all(|it| it == b'-');
        let mut cards = spans(&line);
        if cards.is_empty()
            && (is_plain
                || is_digits
                    && (notation == Notation::Digits || whole.bytes().all(|it| it == b'0')))
        {
            cards.push(0..line.len());
        }
        match &mut cards[..] {
            [] if is_digits => Content::Refused(NUMBER_OR_DEAL.to_owned()),
            [] => Content::Results { said: sentence::read(&line, &options.labels), line },
            [cards] => {
                // Before a whole deal, `1:` is no label, but a number like any other.
                let text = &line[cards.clone()];
                if let Some((_, length)) = label(text).filter(|_| {
                    !may_be_one_hand(text, notation) && !regex!("[:=].*[:=]").is_match(text)
                }) {
                    cards.start += length;
                }
                let rest = blanked(&line, cards);
                let said = sentence::read(&rest, &options.labels);
                Content::Cards { line, cards: cards.clone(), rest, said }
            }
            several => {
                let advice = pattern_for(&line, several, &Sentence::default());
                Content::Refused(format!("there are cards in {} places; {advice}", several.len()))
            }
        }
    }
}

pub(in crate::file) fn is_comment(line: &str) -> bool {
    regex!(r"^\s*(# |#$|##|//)").is_match(line)
}

pub(in crate::file) fn has_cards(line: &str) -> bool {
    !spans(&without_asides(line)).is_empty()
}

/// Whether a cell holds cards and nothing else.
pub(in crate::file) fn is_all_cards(cell: &str) -> bool {
    let cell = without_asides(cell);
    matches!(&spans(&cell)[..], [only] if !blanked(&cell, only).contains(char::is_alphanumeric))
}

/// The line with spaces for what is passed over: a comment, dates, times, `play`'s advice on an
/// undecided game, and the number of a thread, or of a seed that shuffles no piles.
fn without_asides(line: &str) -> Cow<'_, str> {
    // Most lines have no sign of any, which one search shows.
    if !regex!(r"(?i-u)#|//|seed|thread|--max|[0-9][-:./][0-9]").is_match(line) {
        return line.into();
    }
    let line = line.replace("; --max-tricks raises the cap", "");
    let comment = regex!(r"(^|\s)(#([^0-9]|$)|//)").find(&line);
    let line = &line[..comment.map_or(line.len(), |it| it.start())];
    let spaces = |aside: &regex::Captures| " ".repeat(aside[0].len());
    let numbered = match regex!("(?i-u)shuffled").is_match(line) {
        true => regex!(r"(?i-u)\bthread[ :=#]*[0-9]+\b"),
        false => regex!(r"(?i-u)\b(seed|thread)[ :=#]*[0-9]+\b"),
    };
    let line = numbered.replace_all(line, spaces);
    dates().replace_all(&line, spaces).into_owned().into()
}

/// The line with a mark in place of its cards, which parts what is before them from what is after.
fn blanked(line: &str, cards: &Range<usize>) -> String {
    [&line[..cards.start], "|", &" ".repeat(cards.len() - 1), &line[cards.end..]].concat()
}
