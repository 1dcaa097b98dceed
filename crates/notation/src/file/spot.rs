//! What tells a deal from the numbers, dates and words around it.
//!
//! Much that the parser accepts is something else in a file: `2024` is four debts, and `Jack` four cards.

use std::{iter::once, mem::replace, sync::LazyLock};

use regex::{Regex, regex};

use super::vocabulary::{Options, Word};
use crate::hands::{Hands, is_full_deck};
use crate::{Notation, error::Cause, marks::Gap, marks::label};

/// Digits are a hand from this many on. Shorter runs are the counts and dates in a log.
const LONG_DIGITS: usize = 20;
/// Letters are a hand from this many on, wherever they stand.
const LONG_LETTERS: usize = 12;
const DASHES: &str = "-‐‑‒–—―−";
/// What may stand at the edge of a deal, beside blanks.
const EDGES: &str = r#",;:|&=(){}<>*.!'"`‘’“”"#;

/// What may stand between deals, from the surest to the least sure.
static CUTS: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    let (edge, inside) = (format!(r"[\s\[\]{EDGES}]"), format!(r"[^\s\[\]{EDGES}]"));
    let count = r"(?i-u:\b[0-9]{1,12} +(card|turn|tric)[a-z]*)([^a-zA-Z:=]|$)";
    let seed = r"(?i-u:\b(seed|hash|id|index|offset)[[:punct:] ]+[0-9]{1,20}\b)";
    // Prose has a small letter, a foreign one, or a `#`.
    let prose = format!(r"{count}|{seed}|{inside}*[a-z#[\w--[[:ascii:]]]]{inside}*");
    let other_word = format!("{inside}*[{inside}--[-JQKA/]]{inside}*");
    let last_numbers = r"[, (\[]+[1-9][0-9]{1,5}([, ]+[0-9]{1,6})?[)\]]?$";
    let cuts = [&prose, "[:;|\t\"]", last_numbers, ",", &other_word, &edge];
    cuts.map(|cut| Regex::new(cut).expect("a valid pattern"))
});

/// The deals and hands in a text, whole or spoilt, and the rest of it with a `|` for each.
pub(super) fn take_deals(text: &str, options: &Options) -> (Vec<String>, String) {
    let mut found = find(text, true, options.notation);
    if let Some(end) = text.find([':', '=']).filter(|_| found.is_empty()) {
        let (name, hand) = text.split_at(end + 1);
        let is_hand = player(name, options).is_some() && is_deal(hand, true, options.notation);
        found.extend(is_hand.then_some(hand));
    }
    let (mut deals, mut rest, mut from) = (Vec::new(), String::new(), 0);
    for cards in found {
        let start = cards.as_ptr().addr() - text.as_ptr().addr();
        let before = &text[from..start];
        let label = (!cards.contains(['/', ':'])).then(|| player(before, options)).flatten();
        deals.push(label.map_or(cards.to_owned(), |(seat, _)| format!("p{seat}: {cards}")));
        rest.extend([label.map_or(before, |(_, unlabelled)| unlabelled), "|"]);
        from = start + cards.len();
    }
    (deals, rest + &text[from..])
}

/// The seat whose name ends a text, as in `second hand:`, and the text before that name.
fn player<'a>(text: &'a str, options: &Options) -> Option<(u64, &'a str)> {
    let names = regex!(r#"(\w+ )?(\w+)["']? *[:=][\s"']*$"#).captures(text)?;
    let starts = [names.get(0)?.start(), names.get(2)?.start()];
    starts.into_iter().find_map(|start| match options.word(&text[start..]) {
        Word::Hand(seat) => Some((seat, &text[..start])),
        _ => None,
    })
}

/// The parts of a text that are deals. Less evidence is needed if it is a line `alone`.
pub(super) fn find(text: &str, alone: bool, notation: Notation) -> Vec<&str> {
    if is_deal(without_numbers(text), alone, notation) {
        return vec![without_numbers(text)];
    }
    let mut found = Vec::new();
    search(text, &*CUTS, notation, &mut found);
    // These two are English as well, unless a count goes with them.
    found.retain(|it| !matches!(*it, "Q/A" | "A/C") || text.contains(char::is_numeric));
    // Cards left outside part of a deck mean that the cut was at a slip in the middle of a deal.
    let is_slip = |cards: &str| {
        let outside = text.split(cards).flat_map(|it| it.split([' ', ',']));
        let strays: Vec<_> = outside.filter(|it| count(it, "-JQKA") == it.len()).collect();
        let is_cut = count(cards, "[") != count(cards, "]");
        is_cut || strays.iter().any(|it| is_group(it)) || count(&strays.concat(), "JQKA") > 1
    };
    match found[..] {
        [] if is_spoilt(text) => vec![text],
        [only] if !is_full_deck(count(only, "-JQKA01234")) && is_slip(only) => vec![text],
        _ => found,
    }
}

/// Cuts a text, and cuts again each part that is not a deal. No cut is made in a word of cards.
fn search<'a>(text: &'a str, cuts: &[Regex], notation: Notation, found: &mut Vec<&'a str>) {
    let Some((cut, finer)) = cuts.split_first() else {
        return found.extend(is_deal_word(text).then_some(text));
    };
    let is_of_deal = |word: &str, rest| is_deal_word(word) || word == "vs" || label(rest).is_some();
    let gaps = cut.find_iter(text).filter(|it| !is_of_deal(it.as_str(), &text[it.start()..]));
    let mut from = 0;
    for gap in gaps.map(|it| it.range()).chain(once(text.len()..text.len())) {
        // In `… J 8 9 tricks 98`, the last card of a deck only looks like a count.
        let is_card = regex!("^([2-9]|10) ")
            .find(&text[gap.clone()])
            .filter(|_| is_full_deck(count(&text[from..gap.start], "123456789TJQKA") + 1));
        let part = &text[replace(&mut from, gap.end)..gap.start + is_card.map_or(0, |it| it.len())];
        // These brackets are those of a remark beside it.
        let part = part.trim_start_matches(|c| is_edge(c) || c == ']');
        match without_numbers(part.trim_end_matches(|c| is_edge(c) || c == '[')) {
            part if part.len() < 3 => {}
            part if is_deal(part, false, notation) => found.push(part),
            part => search(part, finer, notation, found),
        }
    }
}

/// A few numbers before or after lists in brackets are not more of their cards.
fn without_numbers(text: &str) -> &str {
    let lists = regex!(r"^(?:[0-9]{1,6}[, ]+){0,3}(\[.*,.*\])(?:[, ]+[0-9]{1,6}){0,3}$");
    lists.captures(text).and_then(|it| it.get(1)).map_or(text, |it| it.as_str())
}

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
fn is_group(word: &str) -> bool {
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
fn is_spoilt(text: &str) -> bool {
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
    let lopsided = split && smaller * 2 != size && (smaller < 2 || is_full_deck(size - smaller));
    if gaps.any(|gap| gap != spacing) {
        return !has_digits
            && (is_full_deck(size)
                || (!text.contains(',') && text.split_whitespace().all(is_group)));
    } else if lopsided && !marked {
        return false;
    } else if regex!("(?i-u:[JQKACT])|[♠-♧]").is_match(text) {
        let is_word = !hyphen && text.contains(char::is_lowercase);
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
