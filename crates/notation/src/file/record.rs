//! What a line, a row or an object holds, with its deals and hands still as text.

use std::{collections::BTreeMap, mem::take, sync::Arc};

use bmn_rules::Deal;

use super::claim::{Claim, Entry};
use super::lines::{Fallible, bad};
use super::vocabulary::{Part::Game, Unit, Word};
use crate::{Error, marks::label};

/// More than this of a deal's unread text would tell the user nothing new.
const MOST_UNREAD: usize = 8;

/// The fields that have no comment become those of an [`Entry`].
#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: u64,
    pub deals: Vec<String>,
    /// With no deals, the first cards that may have been one.
    pub doubt: Option<String>,
    /// The value for each word, and for whether it was read surely.
    figures: BTreeMap<(Word, bool), u64>,
    /// Why its figures cannot be read.
    pub fault: Option<String>,
    pub unread: Vec<(u64, String)>,
    pub ignored: Vec<String>,
    pub summary: Option<Arc<str>>,
    /// Its line has other words than the grammar's, so it may be about something else.
    pub in_prose: bool,
    /// Its own line or object has figures, whatever is added from around it.
    pub has_own_figures: bool,
    /// Its line has other deals too, which results on it, above it or below it may be about.
    pub is_one_of_several: bool,
    /// How many characters of its line come before the deal, if that is written there as it stands.
    pub offset: Option<usize>,
}

impl Record {
    pub fn new(line: u64) -> Record {
        Record { line, ..Record::default() }
    }

    pub fn of(deal: &str, line: u64) -> Record {
        Record { line, deals: vec![deal.to_owned()], ..Record::default() }
    }

    pub fn put(&mut self, (word, value): (Word, u64), sure: bool) {
        let sure = sure && !matches!(word, Word::Count(_, Unit::Either));
        if self.figures.insert((word, sure), value).is_some_and(|earlier| earlier != value) {
            self.fault
                .get_or_insert_with(|| format!("there are two values for the {}", word.name()));
        }
    }

    pub fn make_unsure(&mut self) {
        let figures = take(&mut self.figures);
        figures.into_iter().for_each(|((word, _), value)| self.put((word, value), false));
    }

    pub fn leave(&mut self, line: u64, text: &str) {
        if self.unread.len() < MOST_UNREAD {
            self.unread.push((line, format!("{text:.60}").replace(char::is_whitespace, " ")));
        }
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.figures.keys().map(|&(word, _)| word)
    }

    pub fn get(&self, word: Word) -> Option<u64> {
        self.figures.get(&(word, true)).or(self.figures.get(&(word, false))).copied()
    }

    pub fn has_counts(&self) -> bool {
        self.words().any(|word| matches!(word, Word::Count(..)))
    }

    pub fn has_results(&self) -> bool {
        self.fault.is_some() || self.words().any(Word::is_result)
    }

    pub fn has_figures(&self) -> bool {
        self.has_results() || !self.unread.is_empty()
    }

    /// Its line, if the user must be told when no deal takes it.
    pub fn stray_line(&self) -> Option<u64> {
        self.has_figures().then_some(self.line)
    }

    /// Without a count of cards that is only the `size` of the hand that it stands beside.
    pub fn without_size(&self, size: usize) -> Record {
        let (mut record, size) = (self.clone(), (Word::Count(Game, Unit::Cards), size as u64));
        record.figures.retain(|&(word, _), &mut value| (word, value) != size);
        record
    }

    /// Takes in what `more` says: as it stands if that is `sure`, or else as a guess.
    pub fn absorb(&mut self, more: &Record, sure: bool) {
        more.figures.iter().for_each(|(&(word, was), &value)| self.put((word, value), sure && was));
        more.unread.iter().for_each(|(line, text)| self.leave(*line, text));
        self.ignored.extend_from_slice(&more.ignored);
        self.fault = self.fault.take().or_else(|| more.fault.clone());
        self.summary = self.summary.take().or_else(|| more.summary.clone());
    }

    /// Refuses its doubtful cards, if results or a row of numbers rest on them, or `more` does.
    pub fn refuse_doubt(&self, more: bool) -> Fallible {
        let Some(cards) = &self.doubt else { return Ok(()) };
        let is_row =
            !self.in_prose && !self.unread.is_empty() && cards.contains(char::is_alphabetic);
        let cause =
            || format!("{cards:.60} could be a hand or a deal; write the deal as in -Q-/K-");
        if more || is_row || self.has_results() { bad(self.line, cause()) } else { Ok(()) }
    }

    /// Why the hands as written are not a deal.
    pub fn spoilt(&self, error: Error) -> Fallible<Entry> {
        match self.offset {
            Some(offset) => bad(self.line, error.after(offset).to_string()),
            None => bad(self.line, format!("in {:.120}: {error}", self.deals[0])),
        }
    }

    /// The entry for the hands as written. A stated leader's hand goes first, and the seats with it.
    pub fn dealt(mut self, mut deal: Deal) -> Fallible<Entry> {
        if self.is_one_of_several && self.has_results() {
            self.fault = Some("there are results beside several deals".into());
        }
        let from_zero = label(&self.deals[0]).is_some_and(|(player, _)| player == 0);
        if from_zero && self.get(Word::Winner).is_some() {
            self.fault = Some("the players are numbered from 0, so the winner is unclear".into());
        }
        match (self.get(Word::Leader), from_zero) {
            (None, _) | (Some(1), false) => {}
            (Some(2), false) => {
                deal = Deal::new(deal.second(), deal.first()).expect("the hands are a deal's");
                let winners = self.figures.range_mut((Word::Winner, false)..=(Word::Winner, true));
                winners.for_each(|(_, seat)| *seat = 3 - *seat);
            }
            _ => {
                return bad(
                    self.line,
                    "the leader is unclear: call the players 1 and 2, or A and B",
                );
            }
        }
        let Record { line, figures, fault, unread, ignored, summary, .. } = self;
        let [mut guess, mut claim] = [Claim::default(), Claim::default()];
        for ((word, sure), value) in figures {
            if sure { &mut claim } else { &mut guess }.0.insert(word, value);
        }
        Ok(Entry {
            line,
            deal,
            claim: fault.map_or(Ok(claim), Err),
            guess,
            unread,
            ignored,
            summary,
        })
    }
}
