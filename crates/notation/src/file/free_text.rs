//! Deals in a line whose layout nothing has announced: a log, a note, or a row with no header.

use std::ops::Range;

use super::{
    Found,
    claim::{Field, whole_number},
    looks, table, wording,
};
use crate::{
    cards::Notation,
    hands::is_full_deck,
    marks::{is_quote, label},
};

/// The deals in a line, whole or spoilt.
pub(super) fn find(line: &str, notation: Notation) -> Vec<Found> {
    if looks::is_deal(line, true, notation) {
        return vec![Found::bare(line)];
    }
    if let Some(found) =
        [':', '\t', ';', '|', ','].into_iter().find_map(|by| in_cell(line, by, notation))
    {
        return vec![found];
    }
    let mut spans = spans(line);
    if spans.is_empty() {
        spans.extend(
            between_prose(line)
                .into_iter()
                .filter(|span| looks::is_deal(&line[span.clone()], false, notation)),
        );
        // Cards left outside mean that the "prose" is a slip in the middle of a deal.
        let outside =
            words(line).filter(|word| spans.len() == 1 && !spans[0].contains(&word.start));
        if outside.filter(|word| line[word.clone()].chars().all(|c| "JQKA".contains(c))).count() > 1
        {
            return vec![Found::bare(line)];
        }
    }
    match &spans[..] {
        [] if looks::is_spoilt_deal(line) => vec![Found::bare(line)],
        [only] => {
            let rest = format!("{} | {}", &line[..only.start], &line[only.end..]);
            let by = ['\t', ';', ','].into_iter().find(|&by| rest.contains(by)).unwrap_or(' ');
            let cells = table::cells(&rest.replace(['|', ':'], by.encode_utf8(&mut [0; 4])), by);
            let numbers = cells.iter().map(|cell| cell.trim_matches(is_edge));
            vec![with_claim(&line[only.clone()], numbers, &rest)]
        }
        // Nothing says which of several deals the numbers are about.
        several => several.iter().map(|span| Found::bare(&line[span.clone()])).collect(),
    }
}

fn with_claim<'a>(deal: &str, cells: impl Iterator<Item = &'a str>, rest: &str) -> Found {
    let claim = wording::bare_numbers(cells).map_or_else(|| wording::claim(rest), Ok);
    Found { text: deal.to_owned(), claim }
}

/// The one cell that is a deal, when the line is cut at each `delimiter`.
fn in_cell(line: &str, delimiter: char, notation: Notation) -> Option<Found> {
    if !line.contains(delimiter) {
        return None;
    }
    let mut cells = table::cells(line, delimiter);
    let index = cells.iter().position(|cell| looks::is_deal(cell, false, notation))?;
    let deal = cells.remove(index);
    // The delimiter may be one inside the deal, as in `5,Q/K,7`, or there may be more to it.
    let is_more = |cell: &String| {
        let is_card = cell.len() == 1 && "-JQKAT".contains(cell.as_str());
        let listed = delimiter == ',' && is_card && deal.len() < 6;
        listed || words(cell).any(|word| looks::is_deal_word(&cell[word]))
    };
    let labelled = delimiter == ':' && label(line).is_some() && !deal.contains('/');
    if labelled || cells.iter().any(is_more) {
        return None;
    }
    let rest = if delimiter == ':' { line.replacen(&deal, "|", 1) } else { cells.join(" | ") };
    let numbers: Vec<&str> = match delimiter {
        ':' => cells.iter().flat_map(|cell| cell.split([' ', ',', '\t'])).collect(),
        _ => cells.iter().map(String::as_str).collect(),
    };
    Some(with_claim(&deal, numbers.into_iter(), &rest))
}

fn is_edge(c: char) -> bool {
    c.is_whitespace() || is_quote(c) || ",;:|=()[]{}<>*.!".contains(c)
}

fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let pieces = line.split_inclusive(is_edge).scan(0, |offset, piece| {
        let start = std::mem::replace(offset, *offset + piece.len());
        Some(start..start + piece.trim_end_matches(is_edge).len())
    });
    pieces.filter(|word| !word.is_empty())
}

/// The stretches of a line that hold a deal each: a deal word, and its neighbours that belong to it.
fn spans(line: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open: Option<Span> = None;
    for word in words(line) {
        let text = &line[word.clone()];
        let anchor = looks::is_deal_word(text);
        let is_label = || label(&line[word.start..]).is_some();
        if !anchor && !looks::is_part_of_deal(text) && !is_label() {
            // "Player" is the start of a label, and its number the next word.
            if !["vs", "player", "hand"].iter().any(|link| text.eq_ignore_ascii_case(link)) {
                spans.extend(open.take().and_then(Span::deal));
            }
            continue;
        }
        let whole = anchor && (text.trim_matches('/').contains('/') || is_full_deck(text.len()));
        let apart = open.as_ref().is_some_and(|span| {
            let spaced = line[span.cards_end..word.start].trim().is_empty();
            span.anchored && ((whole && span.whole) || (!spaced && (whole || span.whole)))
        });
        if apart {
            spans.extend(open.take().and_then(Span::deal));
        }
        let span = open.get_or_insert(Span {
            start: word.start,
            cards_end: word.start,
            anchored: false,
            whole: false,
        });
        if !is_label() {
            span.cards_end = word.end;
        }
        span.anchored |= anchor;
        span.whole |= whole;
    }
    spans.extend(open.and_then(Span::deal));
    spans
}

/// The stretches between words in lower case, where a short or spaced-out deal may stand.
fn between_prose(line: &str) -> Vec<Range<usize>> {
    let words: Vec<Range<usize>> = words(line).collect();
    let text = |index: usize| words.get(index).map_or("", |word| &line[word.clone()]);
    let is_prose = |&index: &usize| {
        let counts = whole_number(text(index)).is_some() && Field::named(text(index + 1)).is_some();
        counts || text(index).contains(|c: char| c.is_lowercase() || c == '#')
    };
    let prose: Vec<_> =
        (0..words.len()).filter(is_prose).map(|index| words[index].clone()).collect();
    let starts = [0].into_iter().chain(prose.iter().map(|word| word.end));
    let ends = prose.iter().map(|word| word.start).chain([line.len()]);
    let is_margin = |c: char| is_edge(c) && !matches!(c, '[' | ']');
    let trimmed = starts.zip(ends).map(|(start, end)| {
        let start = end - line[start..end].trim_start_matches(is_margin).len();
        start..start + line[start..end].trim_end_matches(is_margin).len()
    });
    // Three characters, as in `Q/A`, are more likely to be prose too.
    trimmed.filter(|span| span.len() > 3).collect()
}

struct Span {
    start: usize,
    cards_end: usize,
    /// It has a word that can only be cards.
    anchored: bool,
    /// It has a word that is a deal by itself.
    whole: bool,
}

impl Span {
    fn deal(self) -> Option<Range<usize>> {
        self.anchored.then_some(self.start..self.cards_end)
    }
}
