//! Lines into deals, one line at a time.

use std::{collections::VecDeque, io::Read};

use bmn_rules::Deal;

use super::{
    Entry, FileError, Found, free_text, json,
    lines::{Line, Lines},
    looks,
    table::{self, Header},
};
use crate::{
    cards::Notation,
    error::Error,
    hands::{is_full_deck, parse},
    marks::label,
    pairing::{may_be_one_hand, pair},
};

/// The longest line other than JSON. The largest deal, spelt out with suits, needs a tenth of it.
const MOST_TEXT_BYTES: usize = 1 << 20;
/// The most lines in a row whose quoted cells hold line breaks.
const MOST_ROW_LINES: usize = 50;
/// The most lines in one indented JSON object.
const MOST_JSON_LINES: usize = 500_000;

/// The deals in a file, in order, in memory that does not grow with the file.
pub struct Reader<R> {
    lines: Lines<R>,
    notation: Notation,
    header: Option<Header>,
    /// A label on a line of its own, which belongs to the hand below it.
    label: Option<String>,
    /// What may be the first hand of two.
    held: Option<Piece>,
    ready: VecDeque<Result<Entry, FileError>>,
}

/// A deal or a hand, not yet parsed.
struct Piece {
    line: u64,
    found: Found,
    /// How many characters of its line come before it, if it is written there as it stands.
    offset: Option<usize>,
    /// It is a hand only if a partner says so: alone, it is a ruled line or a number.
    faint: bool,
    /// Some other line has come after it.
    interrupted: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark.
    pub fn new(source: R, notation: Notation) -> Reader<R> {
        let lines = Lines::new(source);
        Reader { lines, notation, header: None, label: None, held: None, ready: VecDeque::new() }
    }

    fn take_line(&mut self, line: &Line) {
        let text = line.text.trim();
        if let Ok(deal) = text.parse() {
            self.release();
            let claim = Ok(Default::default());
            return self.ready.push_back(Ok(Entry { line: line.number, deal, claim }));
        }
        let found = match self.find(line) {
            Ok(found) => found,
            Err(message) => {
                self.release();
                return self.ready.push_back(Err(FileError::Line { line: line.number, message }));
            }
        };
        let piece = |found: Found, faint| {
            let offset = line.text.find(&found.text).map(|at| line.text[..at].chars().count());
            Piece { line: line.number, found, offset, faint, interrupted: false }
        };
        if found.is_empty() {
            if !text.is_empty() && looks::is_faint_hand(text) {
                self.take_piece(piece(Found::bare(text), true));
            } else if let Some(held) = &mut self.held {
                held.interrupted = true;
            }
        }
        for found in found {
            self.take_piece(piece(found, false));
        }
    }

    fn find(&mut self, line: &Line) -> Result<Vec<Found>, String> {
        let text = line.text.trim();
        if text.len() > MOST_TEXT_BYTES && !json::starts(text) {
            return Err(format!("it is longer than the limit of {} MiB", MOST_TEXT_BYTES >> 20));
        }
        if text.is_empty() || is_trace(text) {
            return Ok(Vec::new());
        }
        if let Some(remark) = comment(text) {
            self.header = Header::read(remark).or(self.header.take());
            return Ok(Vec::new());
        }
        if json::starts(text) {
            return json::find(&self.whole_object(&line.text).unwrap_or_else(|| text.to_owned()));
        }
        if label(text).is_some_and(|(_, length)| length == text.len()) {
            self.label = Some(text.to_owned());
            return Ok(Vec::new());
        }
        let label = self.label.take();
        let mut found = match self.in_table(&line.text) {
            Some(found) => found?,
            None => free_text::find(text, self.notation),
        };
        match (&mut found[..], label) {
            ([], _) => self.header = Header::read(&line.text).or(self.header.take()),
            ([hand], Some(label)) if may_be_one_hand(&hand.text, self.notation) => {
                hand.text = format!("{label} {}", hand.text);
            }
            _ => {}
        }
        Ok(found)
    }

    /// An indented object runs from a lone `{` to the `}` that is indented alike.
    fn whole_object(&mut self, first: &str) -> Option<String> {
        let indent = first.trim_end().strip_suffix('{')?.trim_end_matches('[');
        let closes =
            |last: &str| last.strip_prefix(indent).is_some_and(|rest| rest.starts_with('}'));
        self.lines.joined(first.trim(), MOST_JSON_LINES, |_, last| closes(last))
    }

    fn in_table(&mut self, row: &str) -> Option<Result<Vec<Found>, String>> {
        let header = self.header.as_ref()?;
        if header.is_cut_short(row)
            && let Some(whole) =
                self.lines.joined(row, MOST_ROW_LINES, |text, _| header.is_row(text))
        {
            return header.find(&whole, self.notation);
        }
        header.find(row, self.notation)
    }

    fn take_piece(&mut self, piece: Piece) {
        let text = &piece.found.text;
        if text.contains('/') || !may_be_one_hand(text, self.notation) {
            self.release();
            return self.finish_alone(piece);
        }
        let paired = self.held.as_ref().and_then(|held| {
            let (which, deal) = pair(&held.found.text, text, self.notation)?;
            belong_together(held, &piece, &deal).then_some((which, deal))
        });
        match (paired, self.held.take()) {
            (Some((1, Err(error))), _) => self.finish(piece, Err(error)),
            (Some((_, deal)), Some(mut held)) => {
                if held.found.claim.as_ref().is_ok_and(|claim| claim.is_empty()) {
                    held.found.claim = piece.found.claim;
                }
                self.finish(held, deal);
            }
            (_, held) => {
                held.into_iter().for_each(|held| self.finish_alone(held));
                self.held = Some(piece);
            }
        }
    }

    fn release(&mut self) {
        if let Some(held) = self.held.take() {
            self.finish_alone(held);
        }
    }

    fn finish_alone(&mut self, piece: Piece) {
        if !piece.faint {
            let deal = parse(&piece.found.text, self.notation);
            self.finish(piece, deal);
        } else if looks::is_number_or_deal(&piece.found.text) {
            let message = "this could be a number or a deal; put / between the hands, or use --notation digits".to_owned();
            self.ready.push_back(Err(FileError::Line { line: piece.line, message }));
        }
    }

    fn finish(&mut self, piece: Piece, deal: Result<Deal, Error>) {
        let Piece { line, found, offset, .. } = piece;
        self.ready.push_back(match deal {
            Ok(deal) => Ok(Entry { line, deal, claim: found.claim }),
            Err(error) => {
                let message = match offset {
                    Some(offset) => error.after(offset).to_string(),
                    None => format!("in {:.120}: {error}", found.text),
                };
                Err(FileError::Line { line, message })
            }
        });
    }
}

/// Hands that are not strictly in a row, or that barely look like hands, need more to go on.
fn belong_together(first: &Piece, second: &Piece, deal: &Result<Deal, Error>) -> bool {
    let labelled = [first, second].iter().all(|piece| label(&piece.found.text).is_some());
    let full = deal.as_ref().is_ok_and(|deal| is_full_deck(deal.size()));
    let faint = first.faint || second.faint;
    !(first.faint && second.faint)
        && (labelled || full || !(first.interrupted || (faint && deal.is_err())))
}

/// The text of a comment. `#1` is a rank, and `#NAME?` what a spreadsheet made of a deal.
fn comment(line: &str) -> Option<&str> {
    let remark = line.strip_prefix('#').or_else(|| line.strip_prefix("//"))?;
    if remark.starts_with([',', ';', '\t']) {
        return Some(line);
    }
    let is_data = remark.starts_with(|c: char| c.is_ascii_digit()) || table::is_mangled(line);
    (!is_data).then(|| remark.trim_start_matches(' '))
}

/// A line of `bmn play --trace` shows hands, but they are no deal.
fn is_trace(line: &str) -> bool {
    let numbered = line.strip_prefix("trick ").and_then(|rest| rest.split_once(':'));
    numbered.is_some_and(|(number, _)| number.parse::<u64>().is_ok())
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(line)) => self.take_line(&line),
                Some(Err(error)) => {
                    self.release();
                    self.ready.push_back(Err(error));
                }
                None => {
                    self.release();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
