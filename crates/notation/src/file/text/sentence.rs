//! The results that stand in a line, beside its cards.

use std::ops::Range;

use compact_str::CompactString;
use regex::regex;

use crate::file::{
    Label,
    names::{
        Meaning::{self, *},
        of_squashed, squash, whole_number,
    },
    record::{figure, flag, seat},
};

/// Words that only join figures.
const JOINING: [&str; 19] = [
    "after",
    "and",
    "appears",
    "be",
    "by",
    "game",
    "has",
    "in",
    "is",
    "it",
    "long",
    "of",
    "repeating",
    "the",
    "there",
    "to",
    "was",
    "were",
    "with",
];
/// A number before one of these is a time.
const TIME_UNITS: [&str; 8] = ["ms", "s", "sec", "seconds", "min", "minutes", "h", "hours"];
const PUNCTUATION: &str = ",;:.=()[]{}\"'`|/*!-–—→";
/// The most words in a name.
const LONGEST_NAME: usize = 3;

/// Everything in a line but its cards. Ranges are places in the line.
#[derive(Default)]
pub(super) struct Sentence {
    /// Each with its value. One that is said by its name alone has no place.
    pub figures: Vec<(Meaning, CompactString, Option<Range<usize>>)>,
    pub unread_words: Vec<Range<usize>>,
    pub unread_numbers: Vec<Range<usize>>,
    /// Whether a word that is not understood goes before a figure, and may change its sense.
    pub is_doubtful: bool,
    /// Whether it speaks of the leader or the players in a way that is not understood.
    pub hides_players: bool,
}

struct Parser<'a> {
    line: &'a str,
    tokens: Vec<Range<usize>>,
    labels: &'a [Label],
    /// What counts of tricks and cards are of, until the end of the clause.
    units: [Meaning; 2],
    after_unread: bool,
    said: Sentence,
}

pub(super) fn read(line: &str, labels: &[Label]) -> Sentence {
    let number_word_or_mark = regex!(
        r"(?:\B-)?[0-9]+(?:[,.'’_\u{a0}\u{202f}][0-9]{3}\b)*(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|[^\W0-9_]\w*|[-=]>|\S"
    );
    let mut tokens = Vec::with_capacity(32);
    // Where the cards were, there are many spaces, which are quicker to trim than to search.
    let after_spaces = |end: usize| line.len() - line[end..].trim_ascii_start().len();
    let token_after = |end| Some(number_word_or_mark.find_at(line, after_spaces(end))?.range());
    tokens.extend(std::iter::successors(token_after(0), |last| token_after(last.end)));
    let mut parser = Parser {
        line,
        tokens,
        labels,
        units: [Tricks, Cards],
        after_unread: false,
        said: Sentence::default(),
    };
    let mut next = 0;
    while next < parser.tokens.len() {
        next = parser.figure(next).unwrap_or_else(|| parser.other(next));
    }
    parser.said
}

impl<'a> Parser<'a> {
    fn token(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |range| &self.line[range.clone()])
    }

    fn is_number(&self, index: usize) -> bool {
        self.token(index).trim_start_matches('-').starts_with(char::is_numeric)
    }

    fn is(&self, index: usize, words: &[&str]) -> bool {
        let token = self.token(index);
        words.iter().any(|word| word.eq_ignore_ascii_case(token))
    }

    /// The longest name that starts here, and the token after it.
    fn name(&self, start: usize) -> Option<(Meaning, usize)> {
        let (mut name, mut next, mut longest) = (String::new(), start, None);
        for _ in 0..LONGEST_NAME {
            if !self.token(next).starts_with(char::is_alphabetic) {
                break;
            }
            name += &squash(self.token(next));
            next += 1;
            longest = of_squashed(&name, self.labels).map(|meaning| (meaning, next)).or(longest);
            next += usize::from(self.token(next) == "-");
        }
        longest
    }

    /// A player, as in `B`, `player 2` or `second player`, and the token after them.
    fn player(&self, start: usize) -> Option<usize> {
        let is_long = self.is(start, &["player"])
            || self.is(start + 1, &["player"]) && !self.is_number(start);
        let end = start + 1 + usize::from(is_long);
        seat(self.text(start..end)?, true).map(|_| end)
    }

    fn range(&self, tokens: Range<usize>) -> Option<Range<usize>> {
        Some(self.tokens.get(tokens.start)?.start..self.tokens.get(tokens.end - 1)?.end)
    }

    fn text(&self, tokens: Range<usize>) -> Option<&'a str> {
        Some(&self.line[self.range(tokens)?])
    }

    /// Takes a name with its value, in either order, and gives the token after them.
    fn figure(&mut self, start: usize) -> Option<usize> {
        let (meaning, value, end) = self.value_first(start).or_else(|| self.name_first(start))?;
        let meaning = match meaning {
            Tricks => self.units[0],
            Cards => self.units[1],
            other => other,
        };
        let place = value.and_then(|tokens| self.range(tokens));
        let value = place.clone().map_or("true", |place| &self.line[place]);
        if meaning != Ignore {
            self.said.figures.push((meaning, value.into(), place));
            self.said.is_doubtful |= self.after_unread;
        }
        Some(end)
    }

    fn value_first(&self, start: usize) -> Option<(Meaning, Option<Range<usize>>, usize)> {
        let named =
            |value_end: usize, fits: &dyn Fn(Meaning) -> bool| {
                let (meaning, end) =
                    self.name(value_end + usize::from(self.token(value_end) == "-"))?;
                // In `3 tricks=4`, the name has a value of its own.
                (fits(meaning) && !(self.is(end, &["=", ":"]) && self.is_number(end + 1)))
                    .then_some((meaning, Some(start..value_end), end))
            };
        let token = self.token(start);
        if self.is_number(start) && self.is(start + 1, &TIME_UNITS) {
            return Some((Ignore, None, start + 2));
        } else if token.eq_ignore_ascii_case("undecided") {
            return Some((Outcome, Some(start..start + 1), start + 1));
        } else if whole_number(token).is_some() {
            let is_own = |meaning| meaning == Ignore && !self.is(start + 1, &["thread"]);
            return match self.is(start + 1, &["position"]) {
                true => Some((Positions, Some(start..start + 1), start + 2)),
                false => named(start + 1, &|meaning| meaning.is_count() || is_own(meaning)),
            };
        }
        let rules_end = start + if self.token(start + 1) == "-" { 3 } else { 1 };
        let rules = self
            .is(start, &["standard", "contest", "last", "in", "reversed", "shuffled"])
            .then(|| self.text(start..rules_end))
            .flatten()
            .map(|name| {
                named(rules_end, &|it| matches!(it, Rules | Pickup) && figure(it, name).is_some())
            });
        rules.flatten().or_else(|| {
            named(self.player(start)?, &|it| {
                matches!(it, Winner | Leader) && !self.is(start + 2, &["by"])
            })
        })
    }

    fn name_first(&self, start: usize) -> Option<(Meaning, Option<Range<usize>>, usize)> {
        let (meaning, after_name) = self.name(start)?;
        let first = (after_name..).find(|&it| !self.is(it, &[":", "=", "\"", "'", "is", "the"]))?;
        let is_set = (after_name..first).any(|it| self.is(it, &[":", "="]));
        let end = match meaning {
            Winner | Leader => self.player(first)?,
            Finished | Endless if is_set && flag(self.token(first)).is_some() => first + 1,
            Finished | Endless => return Some((meaning, None, after_name)),
            Dealt => self.token(first).parse::<crate::Dealt>().ok().map(|_| first + 1)?,
            Rules | Pickup | Outcome => [first + 3, first + 1].into_iter().find(|&end| {
                self.text(first..end)
                    .is_some_and(|it| !it.contains(' ') && figure(meaning, it).is_some())
            })?,
            Seed if self.is_number(first) => first + 1,
            Ignore | Seed => {
                return Some((
                    Ignore,
                    None,
                    if self.is_number(first) { first + 1 } else { after_name },
                ));
            }
            // These only announce the cards.
            Deal | Deck => return Some((Ignore, None, after_name)),
            Hand(_) => return None,
            _ => whole_number(self.token(first)).map(|_| first + 1)?,
        };
        Some((meaning, Some(first..end), end))
    }

    /// Takes a token that is no figure, and gives the next.
    fn other(&mut self, index: usize) -> usize {
        let (token, place) = (self.token(index), self.tokens[index].clone());
        if self.is(index, &["period", "cycle", "loop"]) {
            self.units = [PeriodTricks, PeriodCards];
        } else if self.text(index..index + 3).is_some_and(|it| it.eq_ignore_ascii_case("lead-in")) {
            self.units = [LeadInTricks, LeadInCards];
            return index + 3;
        } else if self.is_number(index) {
            self.said.unread_numbers.push(place);
        } else if PUNCTUATION.contains(token) || matches!(token, "->" | "=>") {
            self.after_unread &= !matches!(token, "," | ";" | ":" | "." | "|");
            self.units = if token == ";" { [Tricks, Cards] } else { self.units };
        } else if self.is(index, &JOINING) {
            self.units = if token == "after" { [Tricks, Cards] } else { self.units };
        } else {
            // A place in a race has a first player too.
            self.said.hides_players |= matches!(self.name(index), Some((Leader | Players, _)))
                && !self.is(index, &["first"]);
            self.said.unread_words.push(place);
            self.after_unread = true;
        }
        index + 1
    }
}
