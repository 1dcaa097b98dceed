//! Where the cards are in a line.

use std::{array::from_fn, ops::Range, sync::LazyLock};

use regex::regex;

use crate::marks::{is_quote, is_suit, is_typographic_dash, label};

/// Digits are a number until there are this many.
const LONG_RUN: usize = 20;
/// So many single cards in a row are no figures or words.
const LONG_LIST: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// Cards in a run that nothing else looks like, even if some are spoilt.
    Run,
    /// A run that may be a word, a number or a ruled line.
    Maybe,
    /// One card, which may be a letter or a figure.
    Card,
    Other,
}

fn is_dash(symbol: char) -> bool {
    symbol == '-' || is_typographic_dash(symbol)
}

fn is_court(symbol: char) -> bool {
    matches!(symbol.to_ascii_uppercase(), 'J' | 'Q' | 'K' | 'A')
}

/// Whether a symbol belongs in a word, and then whether it is of each kind that [`look`] counts.
fn kinds(symbol: char) -> [u32; 11] {
    let capital = symbol.to_ascii_uppercase();
    let kinds = [
        symbol.is_alphanumeric() || is_dash(symbol) || is_suit(symbol) || symbol == '\u{fe0f}',
        symbol != '\u{fe0f}',
        is_dash(symbol),
        is_court(symbol),
        is_court(symbol) || matches!(capital, '0'..='9' | 'T'),
        matches!(symbol, '1'..='4'),
        symbol == '0',
        is_suit(capital),
        capital == 'C',
        symbol.is_lowercase(),
        symbol.is_uppercase(),
    ];
    kinds.map(u32::from)
}

/// A table spares the processor a wrong guess at every other card.
static ASCII: LazyLock<[[u32; 11]; 128]> =
    LazyLock::new(|| from_fn(|it| kinds(char::from(it as u8))));

fn is_in_word(symbol: char) -> bool {
    ASCII.get(symbol as usize).map_or_else(|| kinds(symbol)[0], |kinds| kinds[0]) == 1
}

fn count_kinds(word: &str) -> [usize; 11] {
    let (mut counts, ascii) = ([0; 11], &*ASCII);
    let mut add =
        |more: &[u32; 11]| counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
    match word.is_ascii() {
        true => word.bytes().for_each(|symbol| add(&ascii[usize::from(symbol)])),
        false => word.chars().for_each(|symbol| add(&kinds(symbol))),
    }
    counts.map(|count| count as usize)
}

fn look(word: &str) -> Look {
    let [_, length, dashes, courts, ranks, debts, zeros, suits, clubs, lower, upper] =
        count_kinds(word);
    let is_one_case = lower == 0 || upper == 0;
    // A slip leaves most of the cards as they were.
    let is_mostly_cards = dashes > 0 && courts > 0 && 3 * (dashes + courts) >= 2 * length;
    if dashes + ranks + suits < length {
        return if is_mostly_cards || length >= LONG_RUN && 10 * (dashes + ranks) >= 9 * length {
            Look::Run
        } else {
            Look::Other
        };
    }
    let is_ten = word.contains("10");
    match () {
        _ if length == 1 && (suits == 0 || word == "C") => Look::Card,
        _ if dashes == 0
            && suits <= 1
            && ranks == 1 + usize::from(is_ten)
            && (is_ten || suits == 1) =>
        {
            Look::Card
        }
        _ if is_mostly_cards => Look::Run,
        _ if dashes > 1 && debts > 0 && dashes + debts == length && word.contains("--") => {
            Look::Run
        }
        _ if word.starts_with('0') && debts > 0 && debts + zeros == length => Look::Run,
        _ if length >= LONG_RUN
            && (courts > 0 || debts > 0 && debts + zeros + dashes + 1 >= length) =>
        {
            Look::Run
        }
        _ if is_one_case && (suits == clubs || suits >= ranks / 2 && ranks > 3) => Look::Maybe,
        _ => Look::Other,
    }
}

/// Words that may be cards, and go together.
struct Chain<'a> {
    range: Range<usize>,
    words: usize,
    last: (&'a str, Look),
    has_run: bool,
    /// Whether a divider or a label parts it.
    is_parted: bool,
}

impl Chain<'_> {
    fn is_cards(&self, line: &str) -> bool {
        if self.has_run {
            return true;
        }
        let text = &line[self.range.clone()];
        let is_whole =
            text.len() == line.trim_matches(|it: char| it.is_whitespace() || is_quote(it)).len();
        let has_court = text.contains(is_court);
        let is_marked =
            has_court || text.contains(is_dash) || text.contains('[') || text.starts_with('0');
        let is_rule = text.chars().all(|it| is_dash(it) || " |".contains(it));
        self.is_parted && !is_rule && (is_marked || is_whole)
            || self.words >= LONG_LIST && !is_rule
            || self.words > 1 && text.contains(|it: char| is_suit(it) && !it.is_ascii())
            || is_whole && has_court && text.len() > 1
    }
}

/// The stretches of `line` that are a hand or a deal, each with any labels and brackets.
pub(super) fn spans(line: &str) -> Vec<Range<usize>> {
    let mut chains: Vec<Chain> = Vec::new();
    let (mut place, mut labelled_from) = (0, None);
    while let Some(skipped) = line[place..].find(is_in_word) {
        let start = place + skipped;
        if let Some((_, length)) = label(&line[start..]).filter(|_| !line[..start].ends_with('/')) {
            (place, labelled_from) = (start + length, Some(start));
            continue;
        }
        place =
            line[start..].find(|it| !is_in_word(it)).map_or(line.len(), |length| start + length);
        let word = &line[start..place];
        if matches!(word, "vs" | "v") {
            continue;
        }
        let (look, label) = (look(word), labelled_from.take());
        let start = label.unwrap_or(start);
        // In `J/J 2 tricks`, the digit is no card. After a list it may be, which its reader must doubt.
        let is_count =
            word.starts_with(char::is_numeric) && regex!(r"^ \pL{3}").is_match(&line[place..]);
        let chain = chains.last().filter(|it| !(is_count && it.is_parted && it.words == 2));
        let link = chain.and_then(|chain| {
            link(chain.last, &line[chain.range.end..start], (word, look), label.is_some())
        });
        match (chains.last_mut(), link) {
            _ if look == Look::Other => {}
            (Some(chain), Some(parts)) => {
                (chain.range.end, chain.last, chain.words) = (place, (word, look), chain.words + 1);
                chain.is_parted |= parts;
                chain.has_run |= look == Look::Run;
            }
            _ => {
                // A label shows that a hand of one letter, or of plain cards, is one.
                let has_run = look == Look::Run
                    || label.is_some()
                        && !word.starts_with(char::is_numeric)
                        && !word.starts_with(char::is_lowercase);
                chains.push(Chain {
                    range: start..place,
                    words: 1,
                    last: (word, look),
                    has_run,
                    is_parted: false,
                });
            }
        }
    }
    chains.iter_mut().for_each(|chain| chain.range = widened(line, chain.range.clone()));
    chains.into_iter().filter(|chain| chain.is_cards(line)).map(|chain| chain.range).collect()
}

/// Whether two words go together, and if so whether what is between them parts hands.
fn link(
    (last, was): (&str, Look),
    gap: &str,
    (word, look): (&str, Look),
    is_labelled: bool,
) -> Option<bool> {
    let bare = gap.trim_matches([' ', '.']);
    if matches!(bare, "vs" | "v") {
        return Some(true);
    } else if !gap.chars().all(|it| it.is_whitespace() || is_quote(it) || ",;/|[]()".contains(it)) {
        return None;
    }
    let is_alike = match (was, look) {
        (Look::Run, Look::Run) => true,
        // A figure in brackets is not the next of a list.
        (Look::Card, Look::Card) => !gap.contains('(') && (!gap.contains('[') || gap.contains(']')),
        (Look::Card, _) | (_, Look::Card) => false,
        _ => last.len() == word.len() && (was != look || !word.starts_with(char::is_numeric)),
    };
    let parts = is_labelled
        || gap.contains('/')
        || is_alike && (gap.contains('|') || gap.contains(']') && gap.contains('['));
    (parts || is_alike).then_some(parts)
}

/// With the brackets that part its hands, and a slash that shows one of them to be empty.
fn widened(line: &str, Range { start, end }: Range<usize>) -> Range<usize> {
    let before = line[..start].trim_end_matches(|it| is_quote(it) || it == '[');
    let after = line[end..].trim_start_matches(|it| is_quote(it) || it == ']');
    let is_bracketed = line[before.len()..start].contains('[');
    match () {
        _ if is_bracketed => before.len()..line.len() - after.len(),
        _ if line[end..].trim_end() == "/" => start..end + 1,
        _ => start - usize::from(line[..start].trim_start() == "/")..end,
    }
}
