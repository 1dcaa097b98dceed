//! The record in named values: a table's row, or a JSON object.

use super::vocabulary::{Options, Unit::Either, Word, Word::*, is_blank, whole_number};
use super::{grammar, looks, record::Record, spot};
use crate::{Notation, pairing::may_be_one_hand, parse};

const NAMELESS: &str = "a column with no name";

pub(super) struct Field {
    pub name: String,
    pub word: Word,
    pub value: String,
    /// Whether `word` is more than a guess at what `name` means.
    pub sure: bool,
}

impl Field {
    pub fn named(name: String, options: &Options) -> Field {
        Field { word: options.column(&name), name, value: String::new(), sure: true }
    }
}

/// The deal that the names announce. A "deal" may only be a number, and "player 1" a name.
fn named_deal(fields: &[Field], notation: Notation) -> Option<String> {
    let named = |word| fields.iter().filter(move |it| it.word == word);
    let is_deal = |text: &str| looks::is_deal(text, true, notation);
    let is_number =
        |text: &str| text.len() < 20 && !text.starts_with('0') && whole_number(text).is_some();
    let deal = named(Deal).find(|it| is_deal(&it.value) && !is_number(&it.value));
    let Some(Field { name, value, .. }) = deal else {
        let mut pairs = (0..2).flat_map(|seat| named(Hand(seat)).zip(named(Hand(seat + 1))));
        let (one, other) = pairs.next()?;
        let label = if one.word == Hand(0) { "p0: " } else { "" };
        // A hand whose partner's cell is empty is to be reported, and not cut in half.
        let is_lone = |hand: &str| is_deal(hand) && may_be_one_hand(hand, notation);
        let hands = format!("{label}{}/{}", one.value, other.value);
        return Some(hands).filter(|it| is_deal(it) || is_lone(it.trim_matches('/')));
    };
    // What is called a deal is a whole one, whatever the next row holds.
    let is_cut = !value.contains('/') && fields.len() > 1 && !name.to_lowercase().contains("hand");
    let halved = is_cut.then(|| parse(value, notation).ok()).flatten();
    Some(halved.map_or_else(|| value.clone(), String::from))
}

pub(super) fn read(fields: &[Field], line: u64, options: &Options) -> Record {
    let (mut record, mut unknown) = (Record::new(line), Vec::new());
    record.deals.extend(named_deal(fields, options.notation));
    let is_named = !record.deals.is_empty();
    // With no second player, "first player" names the leader.
    let has_second = fields.iter().any(|field| field.word == Hand(2));
    for field in fields.iter().filter(|field| !is_blank(&field.value)) {
        match field.word {
            _ if !is_named && !spot::find(&field.value, false, options.notation).is_empty() => {
                let mut inside = grammar::read(&field.value, line, None, options);
                record.deals.append(&mut inside.deals);
                record.absorb(&inside, true);
            }
            Hand(_) if has_second => {}
            Aside | Other | Deal => {}
            _ if take(field, &mut record, options) => {}
            _ => unknown.push(field),
        }
    }
    // If the deal is not under its name, the results may not be under theirs.
    if !is_named && fields.iter().any(|it| it.word == Deal && it.value.is_empty()) {
        record.make_unsure();
    }
    let names_result = |it: &Field| it.word.is_result() && !matches!(it.word, Count(_, Either));
    if record.deals.is_empty() || record.has_results() || fields.iter().any(names_result) {
        let name = |it: &&Field| if it.name.is_empty() { NAMELESS } else { &it.name }.to_owned();
        record.ignored.extend(unknown.iter().map(name));
    } else if !unknown.is_empty() {
        // With no results found, any of the other fields may hold them.
        let words = unknown.iter().map(|field| format!("{}: {}|", field.name, field.value));
        record.absorb(&grammar::beside(&String::from_iter(words), line, None, options), false);
    }
    record.has_own_figures = record.has_figures();
    record
}

/// Adds what a field says to a record, or why it cannot be read, unless the field is unknown.
fn take(Field { name, word, value, sure }: &Field, record: &mut Record, options: &Options) -> bool {
    let in_words = || grammar::beside(value, record.line, None, options);
    // Once a cell has been misread, the others may be too.
    let sure = *sure && record.unread.is_empty();
    // A cycle is as often numbered as measured.
    if *word == Unknown || (name.eq_ignore_ascii_case("cycle") && whole_number(value).is_some()) {
        return false;
    } else if let Some(figure) = options.figure(*word, value) {
        record.put(figure, sure);
    } else if let Some(said) = Some(in_words()).filter(Record::has_results) {
        // In the place of a count, `inf` may only be an overflow.
        record.absorb(&said, sure && (!word.is_unit() || value.starts_with(char::is_numeric)));
    } else if !sure || *word >= Wins(0) || matches!(word, Count(_, Either) | Balanced) {
        return false;
    } else {
        let what = if word.is_unit() { "count of " } else { "" }.to_owned() + &word.name();
        record.fault = Some(format!("\"{value:.60}\" cannot be read as the {what}"));
    }
    true
}
