//! Where the deals in a line or a cell start and end.

use std::{iter::once, mem::replace, sync::LazyLock};

use regex::{Regex, regex};

use super::looks::{EDGES, count, is_deal, is_deal_word, is_edge, is_group, is_spoilt};
use super::vocabulary::{Options, Word};
use crate::{Notation, hands::is_full_deck, marks::label, pairing::may_be_one_hand};

/// What may stand between deals, from the surest to the least sure.
static CUTS: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    let (edge, inside) = (format!(r"[\s\[\]{EDGES}]"), format!(r"[^\s\[\]{EDGES}]"));
    let count = r"(?i-u:\b[0-9]{1,12} +(card|turn|tric)[a-z]*)([^a-zA-Z:=]|$)";
    let seed = r"(?i-u:\b(seed|hash|id|index|offset)[[:punct:] ]+[0-9]{1,20}\b)";
    let time = r"(?-u:\b[0-9]{2}(:[0-9]{2})+\b|\b[0-9]{1,6}\.[0-9]{1,6}[a-z]*\b)";
    // Prose has a small letter, a foreign one, or a `#`.
    let prose = format!(r"{count}|{seed}|{time}|{inside}*[a-z#[\w--[[:ascii:]]]]{inside}*");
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
        let is_hand =
            player(name, false, options).is_some() && is_deal(hand, true, options.notation);
        found.extend(is_hand.then_some(hand));
    }
    let is_lone_hand = matches!(found[..], [it] if may_be_one_hand(it, options.notation));
    let (mut deals, mut rest, mut from) = (Vec::new(), String::new(), 0);
    for cards in found {
        let start = cards.as_ptr().addr() - text.as_ptr().addr();
        let before = &text[from..start];
        let label =
            (!cards.contains(['/', ':'])).then(|| player(before, is_lone_hand, options)).flatten();
        deals.push(label.map_or(cards.to_owned(), |(seat, _)| format!("p{seat}: {cards}")));
        rest.extend([label.map_or(before, |(_, unlabelled)| unlabelled), "|"]);
        from = start + cards.len();
    }
    (deals, rest + &text[from..])
}

/// The seat whose name ends a text, as in `second hand:`, and the text before that name.
fn player<'a>(text: &'a str, is_lone_hand: bool, options: &Options) -> Option<(u64, &'a str)> {
    let names = regex!(r#"(\w+ )?(\w+)["']? *([:=])?[-\s"'>,;|]*$"#).captures(text)?;
    let starts = [names.get(0)?.start(), names.get(2)?.start()];
    // With no colon, `1` may number a row, `A` start a sentence, and `P2` have won a whole deal.
    let is_clear = |&start: &usize| {
        names.get(3).is_some() || (is_lone_hand && text[start..].starts_with(['p', 'P']))
    };
    starts.into_iter().filter(is_clear).find_map(|start| match options.word(&text[start..]) {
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
    let inside = text.contains(',').then(|| lists.captures(text)?.get(1)).flatten();
    inside.map_or(text, |it| it.as_str())
}
