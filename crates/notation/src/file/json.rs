//! Deals in JSON, at any depth. Values stay as text, so memory stays near the size of the input.
//!
//! A member that holds deals is read in its own turn, and what its object says is passed down to it.
//! The other members, and those of the objects in them, are the object's fields.

use std::{io::Read, mem::replace, ops::Range, sync::Arc};

use regex::regex;
use serde_json::{Deserializer, value::RawValue};

use super::lines::{Fallible, Line, Lines, MAX_LINE_BYTES, MOST_TEXT_BYTES, bad, within};
use super::vocabulary::{Options, Word, Word::*};
use super::{fields, fields::Field, grammar, looks, record::Record};
use crate::pairing::may_be_one_hand;

type Span = Range<usize>;

const INVALID: &str = "this is not valid JSON, counting from the start of its object";
const MOST_DEPTH: usize = 64;
const MOST_FIELDS: usize = 10_000;
/// The most unknown names that each deal inside an object carries.
const MOST_PASSED_DOWN: usize = 50;

/// Whether a line starts an object, or a list of them.
pub(super) fn starts(line: &str, lines: &mut Lines<impl Read>) -> bool {
    let inside = line.trim_start_matches(['[', ' ']).strip_prefix('{');
    let inside = inside.and_then(|it| if it.is_empty() { lines.peek(0) } else { Some(it) });
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// Takes the first value from a stretch of `text`. The brackets of a list may be on other lines.
fn next_value(text: &str, rest: &mut Span) -> Option<serde_json::Result<Span>> {
    let start = rest.start + text[rest.clone()].find(|c| !" \t\n,:]".contains(c))?;
    let raw = Deserializer::from_str(&text[start..rest.end]).into_iter::<&RawValue>().next()?;
    rest.start = raw.as_ref().map_or(rest.end, |raw| start + raw.get().len());
    Some(raw.map(|_| start..rest.start))
}

/// Where each name of an object is, and its value.
fn members(text: &str, object: Span) -> impl Iterator<Item = [Span; 2]> {
    let mut rest = object.start + 1..object.end - 1;
    let mut next = move || next_value(text, &mut rest)?.ok();
    std::iter::from_fn(move || Some([next()?, next()?]))
}

/// Values that are still to be read, with what the objects around them say.
#[derive(Clone)]
struct Values {
    at: Span,
    depth: usize,
    around: Arc<Record>,
}

/// A line of JSON, with the further lines that its objects need.
#[derive(Default)]
pub(super) struct Document {
    text: String,
    first_line: u64,
    line_ends: Vec<usize>,
    pending: Vec<Values>,
}

impl Document {
    pub fn read(Line { number, mut text }: Line, lines: &mut Lines<impl Read>) -> Fallible<Self> {
        let (mut open, mut line_ends) = (open_braces(&text), Vec::new());
        while open > 0
            && let Some(next) = lines.peek(0).filter(|next| goes_on(&text, next))
        {
            open += open_braces(next);
            line_ends.push(text.len());
            text.extend(["\n", next.trim_end()]);
            lines.next();
            within(MAX_LINE_BYTES, text.len(), number)?;
        }
        let at = text.find('{').unwrap_or(0)..text.len();
        let pending = vec![Values { at, depth: 0, around: Record::new(number).into() }];
        Ok(Document { text, first_line: number, line_ends, pending })
    }

    /// The record of the next value, which may have no deal.
    pub fn step(&mut self, options: &Options) -> Option<Fallible<Record>> {
        let mut values = self.pending.pop()?;
        let mut at = match next_value(&self.text, &mut values.at) {
            Some(Ok(at)) => at,
            Some(Err(error)) => return Some(bad(self.first_line, format!("{INVALID}: {error}"))),
            None => return Some(Ok(Record::new(self.first_line))),
        };
        if values.depth > 0 && self.text[values.at.clone()].trim_start().starts_with(':') {
            // This deal is the name of its results, and is read with them.
            (at.end, values.at.start) = (values.at.end, values.at.end);
        }
        self.pending.push(values.clone());
        Some(self.value(Values { at, ..values }, options))
    }

    fn value(&mut self, value: Values, options: &Options) -> Fallible<Record> {
        let (at, raw) = (&value.at, &self.text[value.at.clone()]);
        let line = self.first_line + self.line_ends.partition_point(|&end| end < at.start) as u64;
        // A deal with numbers, or two hands, is like a row with no header.
        let has_numbers = || raw.split('"').step_by(2).any(|it| it.contains(char::is_numeric));
        let is_row = || has_numbers() || raw.matches('"').count() == 4;
        if value.depth > MOST_DEPTH {
            bad(line, format!("the JSON is more than {MOST_DEPTH} levels deep"))
        } else if raw.starts_with('{') {
            self.object(value, line, options)
        } else if raw.starts_with('[') && (raw[1..].contains(['[', '{']) || !is_row()) {
            self.pending.push(Values { at: at.start + 1..at.end, depth: value.depth + 1, ..value });
            Ok(Record::new(line))
        } else {
            within(MOST_TEXT_BYTES, raw.len(), line)?;
            let mut record = grammar::read(&scalar(raw), line, None, options);
            if !record.deals.is_empty() {
                record.absorb(&value.around, true);
            }
            record.refuse_doubt(false).map(|()| record)
        }
    }

    fn object(&mut self, object: Values, line: u64, options: &Options) -> Fallible<Record> {
        let (mut around, depth) = (Record::clone(&object.around), object.depth + 1);
        around.line = line;
        let (fields, mut inside) = take_apart(&self.text, object.at, &mut around, options);
        let mut record = fields::read(&fields, line, options);
        let may_be_deal = |Field { word, value, .. }: &Field| {
            *word == Deal || (*word == Unknown && looks::doubtful(value, options).is_some())
        };
        let wants_deal = || object.depth > 0 || fields.iter().any(may_be_deal);
        // A table saved by columns has all the first hands together, and then all the second.
        let is_hand = |it: &&String| may_be_one_hand(it, options.notation);
        let is_column = |it: &Field| it.word == Hand(2) && it.value.starts_with('[');
        let has_columns = record.deals.len() > 1 && fields.iter().any(is_column);
        if has_columns || record.deals.iter().filter(is_hand).count() > 2 {
            return bad(line, "this object has more than two hands; give each deal its own object");
        } else if !record.deals.is_empty() {
            record.absorb(&around, true);
            record.get(Rules).into_iter().for_each(|rules| around.put((Rules, rules), false));
        } else if !inside.is_empty() {
            around.absorb(&replace(&mut record, Record::new(line)), false);
        } else if record.has_results() && wants_deal() {
            return bad(line, "this object has results but no deal");
        }
        around.ignored.truncate(MOST_PASSED_DOWN);
        let mut endless = around.clone();
        endless.put((Outcome, 1), true);
        let (around, endless) = (Arc::new(around), Arc::new(endless));
        // The deals that are called endless come last.
        inside.sort_by_key(|(word, _)| *word == Is(1));
        for (word, at) in inside.into_iter().rev() {
            let around = Arc::clone(if word == Is(1) { &endless } else { &around });
            self.pending.push(Values { at, depth, around });
        }
        Ok(record)
    }
}

/// An object's fields, and its members that hold deals. Any others are accounted for in `around`.
fn take_apart(
    text: &str,
    object: Span,
    around: &mut Record,
    options: &Options,
) -> (Vec<Field>, Vec<(Word, Span)>) {
    let keys = || members(text, object.clone()).map(|[key, _]| text[key].trim_matches('"'));
    let has = |names: &[&str]| keys().any(|key| names.contains(&key));
    // `bmn family` and the searches print summaries, whose totals are checked as a whole.
    let is_search = || has(&["deck"]) && has(&["found", "best", "longest_by_tricks"]);
    let has_totals = || has(&["games", "deals", "units"]) && (is_search() || has(&["positions"]));
    let lacks_deal = !has(&["deal"]);
    let is_summary = lacks_deal && !has(&["tricks", "cards"]) && has_totals();
    around.summary = is_summary.then(|| text[object.clone()].into()).or(around.summary.take());

    let (mut fields, mut inside) = (Vec::new(), Vec::new());
    let mut objects = vec![(String::new(), object.clone(), 0)];
    while let Some((parent, object, depth)) = objects.pop() {
        for [key_at, at] in members(text, object) {
            let (key, raw) = (scalar(&text[key_at.clone()]), &text[at.clone()]);
            // `period: {cards}` is the field `period cards`. Under an unknown name, it may be anything.
            let name = format!("{parent:.120}{key:.60}");
            let word = options.column(&name);
            let (sure, is_large) = (depth == 0 || word < Aside, raw.len() > MOST_TEXT_BYTES);
            let word = if sure { word } else { options.column(&key) };
            let is_hands = matches!(word, Deal | Hand(_)) && !raw.contains('/');
            let is_list = || !is_hands && holds_deals(raw, lacks_deal, options);
            match raw.as_bytes()[0] {
                _ if is_deal(&key) => inside.push((word, key_at.start..at.end)),
                _ if matches!(&*key, "trace" | "shape") => around.ignored.push(key),
                b'{' | b'[' if is_list() => inside.push((word, at)),
                _ if is_summary && word != Rules => {}
                _ if around.summary.is_some() && word == Balanced => {}
                b'{' if depth < MOST_DEPTH && objects.len() < MOST_FIELDS => {
                    objects.push((name + " ", at, depth + 1))
                }
                _ if is_large && word == Unknown => around.ignored.push(name),
                _ if is_large || fields.len() == MOST_FIELDS => around.leave(around.line, &name),
                _ => fields.push(Field { name, word, value: scalar(raw), sure }),
            }
        }
    }
    (fields, inside)
}

fn open_braces(line: &str) -> i64 {
    let outside = regex!(r#""([^"\\]|\\.)*""#).split(line).flat_map(str::bytes);
    outside.map(|byte| i64::from(byte == b'{') - i64::from(byte == b'}')).sum()
}

/// Whether `next` can be more of an open object. If not, it is still read in its own right.
fn goes_on(text: &str, next: &str) -> bool {
    let is_json = regex!(r#"^("([^"\\]|\\.)*"|true|false|null|[-+.0-9eE\[\]{},: \t])*$"#);
    is_json.is_match(next) && (!next.starts_with('{') || text.ends_with(['[', ',', ':']))
}

fn is_deal(text: &str) -> bool {
    looks::is_plain(text) || looks::is_deal_word(text)
}

/// Whether a list or an object has a deal in it, or, going `by_name`, a member that should be one.
fn holds_deals(raw: &str, by_name: bool, options: &Options) -> bool {
    let is_name =
        |key: &str| by_name && key.len() > 4 && matches!(options.word(key), Deal | Hand(2));
    let mut texts = regex!(r#""[^"]*"\s*:?"#).find_iter(raw).map(|text| text.as_str());
    texts.any(|it| it.split(['"', ' ']).any(is_deal) || (it.ends_with(':') && is_name(it)))
}

fn scalar(raw: &str) -> String {
    let text = raw.starts_with('"').then(|| serde_json::from_str(raw).ok()).flatten();
    text.unwrap_or_else(|| raw.to_owned())
}
