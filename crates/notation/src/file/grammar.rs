//! The record in free text, such as `J/-J: 5 turns, 2 tricks` or `winner=2`.
//!
//! Names and values alternate. Every number, and every word about the outcome, ends up in a
//! figure, in an aside such as `seed 7`, or in unread text.

use std::slice::from_ref;

use regex::{Captures, regex};

use super::vocabulary::{Options, Part, Part::*, Unit::*, Word::*, is_blank, whole_number};
use super::{looks, record::Record, spot, tokens, tokens::Token};
use crate::marks::is_quote;

/// Reads a line or a cell. The line of a list may be numbered as the `row`th.
pub(super) fn read(text: &str, line: u64, row: Option<u64>, options: &Options) -> Record {
    // JSON may write a slash in this way.
    let text = &text.replace(r"\/", "/");
    let (deals, mut rest) = spot::take_deals(text, options);
    let doubt = deals.is_empty().then(|| looks::doubtful(text, options)).flatten();
    // Among words, digits are more often a counter, which no numbers beside it are about.
    let has_letters = |text: &str| text.contains(char::is_alphabetic);
    if let Some(cards) = doubt.filter(|cards| has_letters(cards) || !has_letters(text)) {
        rest = text.replacen(cards, "|", 1);
    }
    let bare = rest.replace("=\"|", "|").replace(is_quote, "");
    if bare.contains(",|") || (bare.contains("|,") && !bare.contains("|, ")) {
        // This is a row with no header, so a comma outside quotes does not mark thousands.
        let parts = rest.split('"').zip([",", "\""].into_iter().cycle());
        rest = parts.map(|(part, by)| part.replace(by, "|") + " ").collect();
    } else if regex!(r"^[0-9:]*\|[0-9:]*$").is_match(&rest) {
        // Nor does a colon mark a time.
        rest = rest.replace(':', "|");
    }
    let mut record = beside(&rest, line, row, options);
    record.has_own_figures = record.has_figures();
    (record.deals, record.doubt) = (deals, doubt.map(str::to_owned));
    record
}

/// Reads a text that has no deal, or has a `|` in its place.
pub(super) fn beside(text: &str, line: u64, row: Option<u64>, options: &Options) -> Record {
    let read = |text: &str, sure| {
        let (tokens, mut record) = (tokens::read(text, options), Record::new(line));
        record.in_prose = tokens.iter().any(|it| matches!(it.word, Unknown | Aside | Other));
        let (has_deal, loose) = (text.contains('|'), Vec::new());
        let is_terse = has_deal || !record.in_prose || text.split(' ').count() < 3;
        let mut parser = Parser { text, options, has_deal, record, part: Game, sure, loose };
        // A longer line with no deal, and no word for a result, is about something else.
        if is_terse || tokens.iter().any(|token| token.word < Deal) {
            tokens.split(|token| token.word == Break).for_each(|clause| parser.clause(clause));
            parser.loose_numbers(&tokens, row);
        }
        parser.record
    };
    // In `1 164 tricks` the space may part two numbers, or else thousands.
    let thousands = regex!(r"(^|[^0-9:./-])([0-9]{1,3}( [0-9]{3})+([a-z]|(?-u:\b)))");
    let join = |it: &Captures| it[1].to_owned() + &it[2].replace(' ', "\u{a0}");
    let joined = thousands.replace_all(text, join);
    let apart = read(text, joined == text);
    if joined == text || apart.unread.is_empty() { apart } else { read(&joined, false) }
}

/// Whether a number is a date, a time, a fraction, a rank, or an identifier too long to be a count.
fn is_stamp(number: &str) -> bool {
    let dated = regex!(
        r"^([0-9]{1,2}:|[0-9]+:[0-5][0-9]:)[0-5][0-9]($|[^0-9])|^[0-9]{1,4}[-/.][0-9]{1,2}[-/.]"
    );
    let other = regex!(r"^(#|([0-9][.-]?){10}|[0-9]{1,3}(,[0-9]{3}){3}|[0-9]+\.[0-9]+$)|[%a-df-z]");
    dated.is_match(number)
        || (other.is_match(number) && whole_number(number).is_none_or(|it| it >= 1 << 30))
}

fn is_year(number: &str) -> bool {
    number.len() == 4 && number.parse().is_ok_and(|year| (1940..2100).contains(&year))
}

/// Whether `value` is of the kind that goes with `name`, on either side of it.
fn takes(name: &Token, value: &Token, options: &Options) -> bool {
    let assigned = name.assigns && name.start < value.start;
    match (name.word, value.word) {
        (Other, Number) if name.text == "per" => name.start > value.start,
        (Count(..) | Positions | Balanced | Deal | Other | Aside, Number) => true,
        (Winner | Loser | Leader, Number) if value.text.len() > 1 => assigned,
        (Winner | Loser | Leader, Number | Hand(_)) => assigned || !name.assigns,
        // It will be reported.
        (word, Unknown) if assigned && word < Deal => true,
        (word, _) => (assigned || word == Rules) && options.figure(word, value.text).is_some(),
    }
}

struct Parser<'a> {
    text: &'a str,
    options: &'a Options,
    has_deal: bool,
    record: Record,
    /// What counts are of, as after the word "period".
    part: Part,
    sure: bool,
    /// The numbers that no name has taken.
    loose: Vec<&'a Token<'a>>,
}

impl<'a> Parser<'a> {
    fn leave(&mut self, tokens: &[Token]) {
        // What follows may be part of what was not understood.
        self.sure = false;
        let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
        self.record.leave(self.record.line, &self.text[first.start..last.start + last.text.len()]);
    }

    /// Lists what may be about a deal's game, as an unknown column is: `done=true`, `B` in a cell of
    /// its own, `A takes all`, or `beats the old record with 9 tricks`.
    fn list_unknown(&mut self, clause: &[Token]) {
        let is_choice = |it: &Token| matches!(it.word, Yes | Not | Hand(_));
        for (at, token) in clause.iter().enumerate() {
            let is_flag = token.assigns && clause.get(at + 1).is_some_and(is_choice);
            let is_deed =
                token.text.ends_with('s') && at > 0 && matches!(clause[at - 1].text, "A" | "B");
            let is_unknown = token.word == Unknown && (is_flag || is_deed);
            let is_other = token.word == Other && !token.text.contains('/');
            if is_unknown || is_other || (clause.len() == 1 && is_choice(token)) {
                self.record.ignored.push(format!("{:.60}", token.text));
            }
        }
    }

    fn clause(&mut self, tokens: &'a [Token]) {
        // In `endless: no` the denial is a value.
        let denies = |at: usize| tokens[at].word == Not && (at == 0 || !tokens[at - 1].assigns);
        let doubts = (0..tokens.len()).any(|at| tokens[at].word == Hedge || denies(at));
        if tokens.iter().any(|token| token.word == Vague || (doubts && token.word < Deal)) {
            return self.leave(tokens);
        }
        if self.has_deal {
            self.list_unknown(tokens);
        }
        let options = self.options;
        let is_before = |value: &Token, name: &Token| !value.assigns && takes(name, value, options);
        let runs = tokens.chunk_by(|one, next| takes(one, next, options) || is_before(one, next));
        runs.for_each(|run| self.run(run));
    }

    /// Reads names and values that alternate. Either every name is before its value, or after.
    fn run(&mut self, run: &'a [Token]) {
        let (first, last, is_odd) = (&run[0], &run[run.len() - 1], run.len() % 2 == 1);
        // Of an odd number, one end stands alone. In `3 cards 8 tricks 2` it could be either.
        let (is_spare, is_clear) = match first.word {
            Other => (false, false),
            Count(_, Cards | Tricks) => (false, first.assigns || !last.word.is_unit()),
            Number if is_stamp(first.text) => (true, true),
            Number => (is_year(first.text) || run.iter().any(|it| it.assigns), is_stamp(last.text)),
            _ => (matches!(last.word, Count(..) | Positions | Balanced), true),
        };
        let (spare, pairs) = run.split_at(usize::from(is_odd && is_spare));
        for tokens in spare.chunks(1).chain(pairs.chunks(2)) {
            match tokens {
                [token] => self.alone(token),
                _ => self.pair(tokens, is_clear || !is_odd),
            }
        }
    }

    fn pair(&mut self, pair: &[Token], is_clear: bool) {
        let is_name_first = takes(&pair[0], &pair[1], self.options);
        let (name, value) = if is_name_first { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
        // "A deal of 52 cards" and "a 52-card deal" give the size of the deck.
        let is_size = self.text[..value.start].ends_with("of ") || name.text.ends_with("card");
        self.sure &= name.word != Other;
        let word = match (name.word, self.part) {
            (Count(Game, Cards), Game) if is_size && matches!(value.text, "52" | "40") => return,
            (word, _) if word == Deal || word >= Other || is_blank(value.text) => return,
            (Count(Game, unit), part) => Count(part, unit),
            (word, _) => word,
        };
        // Joined to an unknown word, as in `max_tricks`, a name may mean anything.
        let is_whole = !self.text[..name.start].ends_with(|c: char| c == '_' || c.is_alphabetic());
        match self.options.figure(word, value.text.trim_start_matches('#')) {
            Some(figure) => self.record.put(figure, self.sure && is_clear && is_whole),
            None => self.leave(pair),
        }
    }

    fn alone(&mut self, token: &'a Token) {
        // A player's counts are not the game's, and programs detect a repeat at different moments.
        let is_player = matches!(token.word, Hand(_)) && (token.assigns || token.text != "A");
        self.sure &= !is_player && !token.text.contains("detected");
        match token.word {
            // In a row with no header, `inf` may only be a count that overflowed.
            Is(outcome) => self.record.put((Outcome, outcome), token.text.to_lowercase() != "inf"),
            Leads(seat) => self.record.put((Leader, seat), true),
            Wins(seat) => self.record.put((Winner, seat), true),
            // Away from a deal, it may be a search that starts.
            Leader if !self.has_deal && token.text.ends_with("starts") => {}
            Leader => self.record.put((Leader, 0), true),
            Winner | Loser => self.leave(from_ref(token)),
            Hand(1..) | Unknown if token.text.ends_with(char::is_numeric) => {
                self.leave(from_ref(token))
            }
            Count(part @ (Period | LeadIn), Either) => {
                self.part = part;
                self.record.put((Outcome, 1), false);
            }
            Aside if token.text == "cycles" => self.record.put((Outcome, 1), false),
            // As in `tricks, cards: 9, 52`, its number may be the next name's.
            Count(_, Cards | Tricks) => self.sure = false,
            After if self.part == Period => self.part = Game,
            Number => self.loose.push(token),
            _ => {}
        }
    }

    /// Exactly two are cards and tricks, of which a game has fewer. Others are labels, or else unread.
    fn loose_numbers(&mut self, tokens: &[Token], row: Option<u64>) {
        let (text, mut loose) = (self.text, std::mem::take(&mut self.loose));
        // As in `node07` and `hunt[42]`.
        let is_id = |at| text[..at].trim_end_matches('[').ends_with(char::is_alphabetic);
        loose.retain(|token| !is_id(token.start) && !is_stamp(token.text));
        if let [one, other] = loose[..]
            // With spaces in numbers, a space cannot also part them.
            && (!text.contains('\u{a0}') || text[one.start..other.start].contains(['|', ',', ';', '\t']))
            && !self.record.has_counts()
            && let [Some(one), Some(other)] = [one.text, other.text].map(whole_number)
        {
            let is_bare = tokens.iter().all(|it| matches!(it.word, Number | Break));
            let sure = self.sure && row.is_some() && is_bare;
            self.record.put((Count(Game, Cards), one.max(other)), sure);
            return self.record.put((Count(Game, Tricks), one.min(other)), sure);
        }
        for token in loose {
            let at = tokens.partition_point(|other| other.start < token.start);
            let [before, after] = [tokens[..at].last(), tokens.get(at + 1)];
            let [left, right] = [before, after].map(|it| it.is_some_and(|it| it.word == Unknown));
            let is_named = before.is_some_and(|it| it.assigns || (right && it.word == Break));
            let counts = |row| token.text.parse().is_ok_and(|it: u64| it == row || it == row - 1);
            let is_row = token.start == 0 && row.is_some_and(counts);
            if !is_row && (is_named || !is_year(token.text)) {
                self.leave(&tokens[at - usize::from(left)..=at + usize::from(right)]);
            }
        }
    }
}
