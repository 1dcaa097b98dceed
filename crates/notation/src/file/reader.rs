//! A file is free text until a header starts a table. An object of JSON may stand anywhere.

use std::io::Read;

use bmn_rules::Deck;
use regex::regex;

use super::lines::{Fallible, Line, Lines, MOST_TEXT_BYTES, bad, within};
use super::{Entry, Options, assembler::Assembler, record::Record, table::Table};
use super::{grammar, json, json::Document, looks, table, wrapped};
use crate::{hands::is_full_deck, marks::label, parse_hands};

const NUMBER_OR_DEAL: &str =
    "this could be a number or a deal; put / between the hands, or use --notation digits";

/// The deals in a file, in order, in memory that does not grow with the file.
pub struct Reader<R> {
    lines: Lines<R>,
    options: Options,
    table: Option<Table>,
    document: Document,
    /// A label on a line of its own, which belongs to the hand below it.
    label: Option<String>,
    /// The last line with doubtful cards. The line below it may hold their results.
    doubtful: Option<Record>,
    assembler: Assembler,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark.
    pub fn new(source: R, options: impl Into<Options>) -> Reader<R> {
        let (lines, options) = (Lines::new(source), options.into());
        let (document, mut assembler) = (Document::default(), Assembler::default());
        assembler.notation = options.notation;
        Reader { lines, options, table: None, document, label: None, doubtful: None, assembler }
    }

    /// The first line so far whose figures were passed over, because no deal goes with them.
    pub fn first_stray_line(&self) -> Option<u64> {
        self.assembler.first_stray
    }

    fn take_line(&mut self, mut line: Line) -> Fallible {
        if json::starts(line.text.trim(), &mut self.lines) {
            return Document::read(line, &mut self.lines).map(|document| self.document = document);
        }
        within(MOST_TEXT_BYTES, line.text.len(), line.number)?;
        if !self.options.eager && self.table.is_none() {
            wrapped::join(&mut line, &mut self.lines, self.options.notation)?;
        }
        let text = line.text.trim();
        if text.is_empty() {
            self.assembler.end_paragraph();
        } else if self.table.is_none() && looks::is_plain(text) {
            // Most files are lists of these, which need no grammar.
            self.assembler.take(Record::of(text, line.number), "");
        } else if regex!("^(//|#($|[^0-9,;\t]))").is_match(text) && !table::is_mangled(text) {
            // A comment may be a header. `#1` is a rank, `#,` a column, and `#NAME?` was a cell.
            let remark = text.trim_start_matches(['#', '/', ' ']);
            self.table = Table::under(remark, "", false, &self.options).or(self.table.take());
            self.assembler.note(Record::new(line.number));
            let said = grammar::beside(remark, line.number, None, &self.options);
            if said.has_counts() {
                self.assembler.pass_over(&said);
            }
        } else if label(text).is_some_and(|(_, length)| length == text.len()) {
            self.label = Some(format!("{text} "));
        } else if let Some(table) = &mut self.table
            && table.fill(&line.text, &mut self.lines)
            && let Some(row) = table.record(&line, &self.options)?
        {
            self.assembler.take_whole(row);
        } else {
            self.take_text(text, &line)?;
        }
        Ok(())
    }

    fn take_text(&mut self, text: &str, line: &Line) -> Fallible {
        // What looks like a deal or a claim in the output of `bmn` and other programs, and is not.
        let asides = regex!(
            r"(?x) ^trick\ [0-9]+:.* | ^[-JQKA\ ]*/[-JQKA]*/$                     # a game in play
            | ^It\ passes                                                         # a cycle's position
            | ^[-JQKA\ ]*returns\ after.*passage.* | ^where\ the\ leader\ holds.* # a cycle's modules
            | \ \ \(second\ player\ leads\)$ | \ leads\ to\ ([-JQKA/]+|the\ end); # a family
            | ^[0-9]+(,[0-9]+){4} (\ +[0-9,]+){3,4} \ \                           # a deck's totals
            | ^[0-9]{1,6}[.)]\  | ^[IWEF][0-9]{4}\ \S+\ +[0-9]+\ \S+              # a list or a log
            | ^-\ (?<keep>\w+\ ?[0-9AB]?:)                                        # a bullet"
        );
        let (text, label) = (&*asides.replace_all(text, "$keep"), self.label.take());
        let row = self.table.is_none().then_some(self.assembler.deals_taken + 1);
        let mut record = grammar::read(text, line.number, row, &self.options);
        if regex!("^(-+|[0-4]+)$").is_match(text) && self.has_partner(text) {
            record = Record::of(text, line.number);
        }
        if let ([hand], Some(label)) = (&mut record.deals[..], label)
            && !hand.contains('/')
        {
            hand.insert_str(0, &label);
        }
        if !record.deals.is_empty() {
            self.assembler.take(record, &line.text);
            return Ok(());
        }
        if let Some(above) = self.doubtful.take() {
            above.refuse_doubt(above.line + 1 == line.number && record.has_results())?;
        }
        if let Some(cards) = &record.doubt {
            record.refuse_doubt(self.has_partner(cards))?;
            self.doubtful = Some(record.clone());
        }
        let may_peek = self.table.is_none() && !self.options.eager;
        let below = may_peek.then(|| self.lines.peek(0)).flatten().unwrap_or("");
        let is_sentence = text.contains(' ') && !text.contains(['|', ';', '\t']);
        let is_claim = is_sentence && record.has_results() && record.unread.is_empty();
        if let Some(table) = Table::under(&line.text, below, is_claim, &self.options) {
            self.assembler.end_paragraph();
            self.table = Some(table);
        } else if regex!("^([0-4]{2}){3,}$").is_match(text) {
            return bad(line.number, NUMBER_OR_DEAL);
        } else {
            self.assembler.note(record);
        }
        Ok(())
    }

    /// Whether a ruled line, a number or a word is really a hand, as the one above or below shows.
    fn has_partner(&mut self, text: &str) -> bool {
        let (may_be_apart, notation) = (is_full_deck(2 * text.len()), self.options.notation);
        let is_partner = |other: &str| {
            let is_hand = other.len() == text.len() && looks::is_deal(other, true, notation);
            is_hand && parse_hands(text, other, notation).1.is_ok()
        };
        let above = self.assembler.hand().filter(|_| may_be_apart || !self.assembler.interrupted);
        let blanks = usize::from(may_be_apart && self.lines.peek(0) == Some(""));
        // Across a line of text, only a hand that completes a real deck shows it.
        let completes = |other: &str| {
            let deck = parse_hands(text, other, notation).1.map(|deal| deal.deck());
            is_partner(other) && matches!(deck, Ok(Deck::STANDARD | Deck::CAMICIA))
        };
        above.is_some_and(is_partner)
            || self.lines.peek(blanks).is_some_and(|it| is_partner(it.trim()))
            || (!self.options.eager && self.lines.peek(1).is_some_and(|it| completes(it.trim())))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Fallible<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.assembler.ready.is_empty() {
            let taken = if let Some(record) = self.document.step(&self.options) {
                record.map(|record| self.assembler.take_whole(record))
            } else if let Some(line) = self.lines.next() {
                line.and_then(|line| self.take_line(line))
            } else {
                self.assembler.end_paragraph();
                self.assembler.close();
                break;
            };
            taken.unwrap_or_else(|error| self.assembler.refuse(error));
            if self.options.eager {
                self.assembler.close_whole();
            }
        }
        self.assembler.ready.pop_front()
    }
}
