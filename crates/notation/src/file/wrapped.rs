//! Lists of cards that wrap over lines.

use std::io::Read;

use bmn_rules::Deck;

use super::lines::{Fallible, Line, Lines, bad};
use super::looks;
use crate::{Notation, hands::Hands, marks::label, parse};

/// The most lines that one list may wrap over.
const MOST_LINES: usize = 250;
const UNSPLIT: &str = "these cards make one deck with the lines below; put / between its hands";

/// How many cards a text is, if it is nothing else.
fn size(text: &str, notation: Notation) -> Option<usize> {
    let cards = &text[label(text).map_or(0, |(_, length)| length)..];
    let is_prose = cards.contains(|c: char| c.is_alphabetic() && !"JQKATSHDC".contains(c));
    let hands = || Hands::read(text, notation).or_else(|_| Hands::read(text, Notation::Digits));
    (!text.is_empty() && !is_prose).then(|| hands().map_or(0, |hands| hands.cards.len()))
}

fn is_open(text: &str) -> bool {
    text.matches(['[', '{']).count() > text.matches([']', '}']).count()
}

/// Whether a list goes on: a bracket is still open, or a comma follows its last card.
fn goes_on(text: &str) -> bool {
    is_open(text) || text.strip_suffix(',').is_some_and(|list| !list.ends_with([']', '}']))
}

/// Joins to `line` the lines below it, if its list goes on, or if together they are one or two decks.
pub(super) fn join(line: &mut Line, lines: &mut Lines<impl Read>, notation: Notation) -> Fallible {
    // Most lines are a whole deal already.
    if line.text.len() > Deck::STANDARD.size() && looks::is_plain(&line.text) {
        return Ok(());
    }
    let start = line.text.find(['[', '{']).filter(|_| is_open(&line.text)).unwrap_or(0);
    let mut text = line.text[start..].trim().to_owned();
    let Some(mut total) = size(&text, notation).filter(|&size| size > 0) else { return Ok(()) };
    // As many cards as a deck, which are not one, may be a hand of two decks.
    let is_odd = || parse(&text, notation).is_ok_and(|deal| deal.deck() != Deck::STANDARD);
    let is_half = total == Deck::STANDARD.size() && !text.contains('/') && is_odd();
    let deck = if is_half { Deck::DOUBLE } else { Deck::STANDARD };
    let listed = text.split([',', ' ']).filter(|word| !word.is_empty()).count() > 3;
    let continued = listed && goes_on(&text);
    let wants = |text: &str, total| if continued { goes_on(text) } else { total < deck.size() };
    for more in 0..MOST_LINES {
        let next = wants(&text, total).then(|| lines.peek(more)).flatten().unwrap_or("").trim();
        let fits =
            |&size: &usize| size < deck.size() && !(next.contains('/') && text.contains('/'));
        let Some(added) = size(next, notation).filter(fits) else { break };
        let two_hands = more == 0 && ((added == total && !is_half) || label(&text).is_some());
        text.extend([if listed || label(next).is_some() { " " } else { "" }, next]);
        total += added;
        let is_deck = |it: &Hands| !two_hands && it.deal().is_ok_and(|deal| deal.deck() == deck);
        let hands = (!wants(&text, total)).then(|| Hands::read(&text, notation).ok()).flatten();
        if let Some(hands) = hands.filter(|hands| continued || is_deck(hands)) {
            lines.nth(more);
            line.text.replace_range(start.., &text);
            let is_clear = continued || hands.split.is_some();
            return if is_clear { Ok(()) } else { bad(line.number, UNSPLIT) };
        }
    }
    Ok(())
}
