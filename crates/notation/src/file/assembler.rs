//! Records into entries: hands find their partners, and results on lines of their own their deals.

use std::{collections::VecDeque, mem::replace, mem::take};

use bmn_rules::Deck;

use super::lines::{Fallible, FileError, bad};
use super::{claim::Entry, record::Record, vocabulary::Word};
use crate::pairing::{may_be_one_hand, pair, parse_hands};
use crate::{Notation, hands::is_full_deck, marks::label, parse};

/// The most lines of results that wait for a deal below them.
const MOST_WAITING: usize = 20;

#[derive(Default)]
pub(super) struct Assembler {
    pub notation: Notation,
    /// The last deal or hand, which later lines may add to.
    last: Option<Record>,
    /// Whether any line, and whether a blank one, has come since.
    pub interrupted: bool,
    after_blank: bool,
    waiting: Vec<Record>,
    pub deals_taken: u64,
    pub first_stray: Option<u64>,
    pub ready: VecDeque<Fallible<Entry>>,
}

impl Assembler {
    /// Takes the record of a `line` that has deals. Two hands in one record are one deal.
    pub fn take(&mut self, mut record: Record, line: &str) {
        let (mut deals, number) = (take(&mut record.deals), record.line);
        if deals.len() == 2 && deals.iter().all(|text| self.is_hand(text)) {
            deals = vec![deals.join("/")];
        }
        for note in take(&mut self.waiting) {
            self.first_stray = self.first_stray.or(hear(&mut record, note, false));
        }
        let start = (!line.is_empty()).then(|| line.find(&deals[0])).flatten();
        record.offset = start.map(|at| line[..at].chars().count());
        let is_one_of_several = deals.len() > 1;
        for deal in deals {
            let mut next = replace(&mut record, Record::new(number));
            (next.deals, next.is_one_of_several) = (vec![deal], is_one_of_several);
            if self.join(&next).is_none() {
                self.close();
                (self.last, self.deals_taken) = (Some(next), self.deals_taken + 1);
            }
            (self.interrupted, self.after_blank) = (false, false);
        }
    }

    /// Takes the record of a row or an object, which no line below adds to.
    pub fn take_whole(&mut self, record: Record) {
        if record.deals.is_empty() {
            return self.pass_over(&record);
        }
        self.take(record, "");
        self.close_whole();
    }

    fn is_hand(&self, text: &str) -> bool {
        !text.contains('/') && (is_named_hand(text) || may_be_one_hand(text, self.notation))
    }

    /// The hand that waits for a partner.
    pub fn hand(&self) -> Option<&str> {
        self.last.as_ref().map(|last| last.deals[0].as_str()).filter(|it| self.is_hand(it))
    }

    /// Makes one deal of the last hand and this one, if they belong together.
    fn join(&mut self, second: &Record) -> Option<()> {
        let (first, one) = self.last.as_ref().zip(self.hand())?;
        let other = second.deals.first().filter(|it| self.is_hand(it))?;
        // Unequal hands need more to go on: a name before each, or the deck that they make.
        let are_named = !self.interrupted && first.offset.min(second.offset) > Some(0);
        let (which, deal) = pair(one, other, self.notation).or_else(|| {
            let deal = parse_hands(one, other, self.notation).1.ok()?;
            let is_deck = [Deck::STANDARD, Deck::CAMICIA].contains(&deal.deck());
            (are_named || is_deck).then_some((0, Ok(deal)))
        })?;
        let sizes = deal.as_ref().map_or([0; 2], |it| [it.first().len(), it.second().len()]);
        let (mut first, second) = (first.without_size(sizes[0]), second.without_size(sizes[1]));
        // Text that is not understood may be results, if each could be a deal of the same deck.
        let deck = |text| parse(text, self.notation).map(|deal| deal.deck()).ok();
        let are_same_deck = || deck(one).is_some_and(|it| Some(it) == deck(other));
        let is_game = |it: &Record| {
            let has_results = it.has_results() || (it.has_figures() && are_same_deck());
            has_results && (it.has_own_figures || self.interrupted)
        };
        let are_apart = self.interrupted && !is_full_deck(sizes[0] + sizes[1]);
        if (are_apart && label(one).and(label(other)).is_none())
            || (is_game(&first) && is_game(&second) && !is_named_hand(one))
        {
            return None;
        }
        if let Err(error) = deal {
            self.ready.push_back([first, second][which].spoilt(error));
            self.last = None;
        } else {
            first.absorb(&second, true);
            first.deals = vec![format!("{one}/{other}")];
            self.last = Some(first);
        }
        Some(())
    }

    /// Takes a record with no deal. It is about the deal above, unless that has such figures already.
    pub fn note(&mut self, note: Record) {
        let is_below = !self.after_blank && self.waiting.is_empty();
        let is_clear = note.has_results() && !note.in_prose && note.unread.is_empty();
        self.interrupted = true;
        if let Some(last) = &mut self.last
            && is_below
            && note.words().all(|word| word == Word::Outcome || last.get(word).is_none())
        {
            self.first_stray = self.first_stray.or(hear(last, note, true));
        } else if is_clear || note.has_counts() || note.get(Word::Leader).is_some() {
            self.waiting.push(note);
        } else {
            self.pass_over(&note);
        }
        if self.waiting.len() > MOST_WAITING {
            self.end_paragraph();
        }
    }

    /// Results that no deal has followed belong to the last one.
    pub fn end_paragraph(&mut self) {
        for note in take(&mut self.waiting) {
            let stray = match &mut self.last {
                Some(last) => hear(last, note, !self.after_blank),
                None => note.stray_line(),
            };
            self.first_stray = self.first_stray.or(stray);
        }
        (self.interrupted, self.after_blank) = (true, true);
    }

    pub fn pass_over(&mut self, note: &Record) {
        self.first_stray = self.first_stray.or(note.stray_line());
    }

    /// Ends what may be said about the last deal.
    pub fn close(&mut self) {
        let Some(last) = self.last.take() else { return };
        let is_half =
            is_named_hand(&last.deals[0]) && may_be_one_hand(&last.deals[0], self.notation);
        self.ready.push_back(match parse(&last.deals[0], self.notation) {
            _ if is_half => bad(last.line, "this hand has a label, but the other hand is missing"),
            Ok(deal) => last.dealt(deal),
            Err(error) => last.spoilt(error),
        });
    }

    /// The same, unless that is a hand whose partner may follow.
    pub fn close_whole(&mut self) {
        if self.hand().is_none() {
            self.close();
        }
    }

    pub fn refuse(&mut self, error: FileError) {
        self.close();
        self.ready.push_back(Err(error));
    }
}

/// Adds a note to a deal, and returns its line if some of its numbers are passed over.
fn hear(deal: &mut Record, mut note: Record, below: bool) -> Option<u64> {
    let is_number = |(_, text): &(u64, String)| !text.chars().all(char::is_alphabetic);
    // Any number of lines may follow one deal, so their names are not kept.
    note.ignored.clear();
    let mut stray = None;
    if note.in_prose && deal.has_results() {
        // Among the lines of a log, a stray number or a different result is about something else.
        let differs = |word| deal.get(word).is_some_and(|it| Some(it) != note.get(word));
        let is_tally = !note.has_counts() && note.unread.iter().any(is_number);
        if !below || note.fault.is_some() || note.words().any(differs) || is_tally {
            return note.stray_line();
        }
        stray = note.unread.extract_if(.., |it| is_number(it)).last().map(|(line, _)| line);
    }
    // Below a line that has results of its own, a count may be the total of a whole search.
    let may_be_total = deal.has_own_figures && note.has_counts();
    deal.absorb(&note, below && !note.in_prose && !may_be_total);
    stray
}

/// Whether a text is one hand with a label such as `A:` or `p2=`. A bare `1:` may number a deal.
fn is_named_hand(text: &str) -> bool {
    let is_only = |(_, length)| !text[length..].contains([':', '=']);
    label(text).is_some_and(is_only) && !text.starts_with(char::is_numeric)
}
