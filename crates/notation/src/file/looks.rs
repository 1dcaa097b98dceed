//! What tells a deal from the numbers, dates and words around it.
//!
//! Much that the parser accepts is something else in a file: `2024` is four debts, and `Jack` four cards.

use regex::regex;

use super::vocabulary::{Options, Word};
use crate::hands::{Hands, is_full_deck};
use crate::{Notation, error::Cause, marks::Gap, parse};

/// Digits are a hand from this many on. Shorter runs are the counts and dates in a log.
const LONG_DIGITS: usize = 20;
/// Letters are a hand from this many on, wherever they stand.
const LONG_LETTERS: usize = 12;
const DASHES: &str = "-‐‑‒–—―−";
/// What may stand at the edge of a deal, beside blanks.
pub(super) const EDGES: &str = r#",;:|&=(){}<>*.!'"`‘’“”"#;

pub(super) fn is_edge(c: char) -> bool {
    c.is_whitespace() || EDGES.contains(c)
}

pub(super) fn count(text: &str, of: &str) -> usize {
    text.chars().filter(|&c| of.contains(c)).count()
}

/// Whether a text is `hand/hand`, as `bmn` writes it.
pub(super) fn is_plain(text: &str) -> bool {
    let is_card = |card| matches!(card, b'-' | b'J' | b'Q' | b'K' | b'A');
    let is_hand = |hand: &str| !hand.is_empty() && hand.bytes().all(is_card);
    text.split_once('/').is_some_and(|(one, other)| is_hand(one) && is_hand(other))
}

/// Whether a word may be one of the groups that a deal is broken into.
pub(super) fn is_group(word: &str) -> bool {
    word == "/" || (word.len() > 2 && word.contains('-') && count(word, "JQKA") > 0)
}

/// Whether a word is, or was meant to be, a deal or a long hand, whatever stands beside it.
pub(super) fn is_deal_word(word: &str) -> bool {
    if word.len() < LONG_LETTERS && !word.contains('/') {
        return false;
    }
    let [dashes, courts, debts] = [DASHES, "JQKAjqka", "01234"].map(|marks| count(word, marks));
    let (length, capitals) = (word.chars().count(), !word.contains(char::is_lowercase));
    let short = word.contains('/') && length > 3 && (dashes > 1 || capitals) && courts + dashes > 1;
    let in_symbols = (dashes + courts + count(word, "/Cc")) * 4 >= length * 3;
    // A 64-bit seed or count has up to 20 digits too, but is not mostly zeros unless it is round.
    let is_hand = length == LONG_DIGITS && debts == length && count(word, "0") * 3 >= length;
    let in_debts = is_hand || (length > LONG_DIGITS && debts * 10 >= length * 9);
    (in_symbols && (short || (length >= LONG_LETTERS && courts > 0)))
        || (in_debts && !are_counters(word, true))
        || (length > LONG_DIGITS && regex!("(?i-u)^[0-9TA/]*[JQK][0-9TJQKA/]*$").is_match(word))
}

/// Whether digits are one or two large numbers: nearly all zeros, or short and among other words.
fn are_counters(text: &str, alone: bool) -> bool {
    let round = count(text, "123456789") * 6 < count(text, "0123456789");
    let short = !alone && regex!("^[0-9]{1,19}([^0-9]+[0-9]{1,19})+$").is_match(text);
    (round || short) && regex!("^([1-4][0-9]{6,}($|[[:^alnum:]]+))+$").is_match(text)
}

/// Whether text that does not parse is still mostly cards, so that it must be reported.
pub(super) fn is_spoilt(text: &str) -> bool {
    let ink = text.chars().filter(|&c| !c.is_whitespace() && !"'\"[](),".contains(c)).count();
    let [dashes, courts, capitals] = [DASHES, "JQKAjqka", "JQKA"].map(|marks| count(text, marks));
    let [digits, slashes] = ["0123456789", "/"].map(|marks| count(text, marks));
    let is_mixed = courts > 0 && dashes > 0 && (capitals > 0 || ink > 3);
    let listed = text.contains(['[', '/']) || ink >= 2 * LONG_DIGITS;
    let are_ranks = capitals > 0 && digits > 0 && listed && !text.contains(char::is_lowercase);
    let lone_debts =
        text.split([',', ';', ' ', '\t']).filter(|it| it.len() == 1 && ("0"..="4").contains(it));
    (is_mixed && (dashes + courts + slashes) * 3 >= ink * 2)
        || (are_ranks && (capitals + digits + slashes + count(text, "TSHDC♠♡♢♣♤♥♦♧")) * 6 >= ink * 5)
        || lone_debts.count() >= if text.contains('[') { LONG_DIGITS - 4 } else { 2 * LONG_DIGITS }
        // However the plain cards are written, this many court cards are no accident.
        || (capitals >= 12 && capitals * 5 >= text.matches(char::is_uppercase).count() * 4)
}

/// Whether all of `text` is a deal or a hand. On a line of its own, less evidence is needed.
pub(super) fn is_deal(text: &str, alone: bool, notation: Notation) -> bool {
    if is_plain(text) {
        return true;
    }
    let hands = match Hands::read(text, notation) {
        Ok(hands) => hands,
        // It has a shape all the same, which decides whether the ambiguity is worth reporting.
        Err(error) if error.cause == Cause::DebtsOrRanks => {
            let marked = text.contains(['/', '[']) || text.len() >= LONG_DIGITS;
            return marked && is_deal(text, alone, Notation::Digits);
        }
        Err(_) => return false,
    };
    let (size, split) = (hands.cards.len(), hands.split.is_some());
    let smaller = hands.split.map_or(size, |split| split.min(size - split));
    let inner = (1..size).filter(|&index| Some(index) != hands.split);
    let mut gaps = inner.map(|at| hands.cards[at].gap_before).filter(|&gap| gap != Gap::Newline);
    let spacing = gaps.next().unwrap_or(Gap::None);
    let [slash, hyphen] = ['/', '-'].map(|mark| text.contains(mark));
    let marked = slash || text.contains('[') || !hands.labels.is_empty();
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    // Uneven spacing, or a very uneven split, means that a number or a bullet was taken for cards.
    let is_scrap = smaller < 2 || (has_digits && smaller * 5 < size);
    let lopsided = split && smaller * 2 != size && (is_scrap || is_full_deck(size - smaller));
    if gaps.any(|gap| gap != spacing) {
        return !has_digits
            && (is_full_deck(size)
                || (!text.contains(',') && text.split_whitespace().all(is_group)));
    } else if lopsided && !marked {
        return false;
    } else if regex!("(?i-u:[JQKACT])|[♠-♧]").is_match(text) {
        let is_word = !hyphen && hands.labels.is_empty() && text.contains(char::is_lowercase);
        return match (marked, alone) {
            _ if (size >= LONG_LETTERS && spacing != Gap::Comma) || is_full_deck(size) => true,
            (true, _) => alone || (!is_word && split),
            (false, true) => !is_word && (size > 2 || (size == 2 && !split && !has_digits)),
            (false, false) => split && hyphen,
        };
    } else if !has_digits {
        // Hyphens with no slash are a ruled line.
        return marked && hyphen;
    }
    let digits = text.trim_matches(|c: char| c.is_whitespace() || "'\"`=,;".contains(c));
    let long = (size > LONG_DIGITS || is_deal_word(digits))
        && (slash || smaller * 5 >= size)
        && hands.cards.iter().any(|written| written.card.is_court());
    let is_date = regex!("^((19|20)../..?|..?/(19|20)..)$").is_match(digits);
    // No count is written with a leading zero, though a day or a month may be.
    let zero_led = regex!("(^|[ /-])0[^ /-]{2}").is_match(digits);
    let even = (!split && spacing == Gap::None) || smaller * 2 == size;
    let fills_line =
        alone && !is_date && (slash || (even && (zero_led || notation != Notation::Auto)));
    ((long || fills_line) && !(notation == Notation::Auto && are_counters(digits, alone)))
        || (text.contains('[') && spacing != Gap::None && split)
        || (slash && smaller > 2 && zero_led)
        || hands.labels.len() == 2
}

/// The first cards in a text that are too few, or too like numbers, to take for a deal among words.
pub(super) fn doubtful<'a>(text: &'a str, options: &Options) -> Option<&'a str> {
    let parts = text.split(|c| is_edge(c) || c == '[' || c == ']');
    let words: Vec<&str> = parts.filter(|it| !it.is_empty()).collect();
    let is_name = |it: &&str| matches!(options.word(it), Word::Aside | Word::Other);
    let is_named = |at: usize| words[at.saturating_sub(1)..].iter().take(3).any(is_name);
    let is_cards = |&at: &usize| are_letters(words[at]) || (are_debts(words[at]) && !is_named(at));
    list(text).or_else(|| (0..words.len()).find(is_cards).map(|at| words[at]))
}

/// Six or more cards, written one by one, with a court card among them.
fn list(text: &str) -> Option<&str> {
    let lists = regex!(
        r"(?x) (?: ^ | [[:^alnum:]] )
        ( (?: (?:10|[-0-9JQKAT]) [,\ ]\ ? ){5,} (?:10|[-0-9JQKAT]) )
        (?: $ | [[:^alnum:]] )"
    );
    let has_court = |it: &&str| regex!("[JQKA]|^[0, ]*[1-4][0-4, ]*$").is_match(it);
    lists.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str())).find(has_court)
}

/// `Jack`, `A100` and the list of ranks `J-Q-K-A` are not.
fn are_letters(word: &str) -> bool {
    let [dashes, courts] = ["-", "JQKAjqka"].map(|marks| count(word, marks));
    let is_sparse =
        word.len() > 3 && (1..=dashes).contains(&courts) && dashes + courts == word.len();
    let is_dense = word.len() > 5 && courts > 1 && (dashes > 0 || count(word, "JQKA") > 1);
    is_sparse || (is_dense && parse(word, Notation::Auto).is_ok())
}

/// Few counters have ten digits under 5, or eight with a zero in front.
fn are_debts(word: &str) -> bool {
    let is_date_or_round = || regex!("^(20[0-3][0-4][01]|[^0].*0000$|0*$)").is_match(word);
    regex!("^(0[0-4]{3,}[/-]?[0-4]{4,}|[0-4]{10,})$").is_match(word) && !is_date_or_round()
}
