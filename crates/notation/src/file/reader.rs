//! Choosing a file's format, and reading it a piece at a time.

use std::{io::Read, path::Path, vec};

use regex::regex;
use strum::{Display, EnumString};

use super::{
    Options,
    found::{Fallible, Found, Item},
    json,
    lines::Lines,
    table::{Layout, Table},
    text::Text,
};

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = String, parse_err_fn = unknown_format)]
#[non_exhaustive]
pub enum Format {
    /// A table, parted by commas, semicolons or tabs.
    #[strum(to_string = "csv", serialize = "tsv")]
    Csv,
    /// Flat objects, or lists of them.
    #[strum(to_string = "json", serialize = "jsonl", serialize = "ndjson")]
    Json,
    /// Lines that each hold a deal or a hand, or its results.
    Text,
}

fn unknown_format(text: &str) -> String {
    format!("unknown format {text:?}: choose csv, json or text")
}

/// What is in a file, in order. Only a pattern, or a list of JSON, takes memory that grows with it.
pub struct Reader<R> {
    state: Option<State<R>>,
    found: Found,
    ready: vec::IntoIter<Fallible<Item>>,
}

enum State<R> {
    Table(Box<Table<R>>),
    Json(Lines<R>),
    Text(Lines<R>, Text),
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark. The extension of `name` may show the format.
    pub fn new(name: &str, source: R, mut options: Options) -> Reader<R> {
        let extension = Path::new(name).extension().and_then(|it| it.to_str()?.parse().ok());
        options.format = options.format.or(extension);
        let mut found = Found::new(options);
        Reader { state: open(Lines::new(source), &mut found), found, ready: Vec::new().into_iter() }
    }
}

impl<R: Read> State<R> {
    /// Reads a row or some lines, unless there is nothing left.
    fn advance(&mut self, found: &mut Found) -> Fallible<bool> {
        match self {
            State::Table(table) => table.read(found),
            State::Json(lines) => Ok(json::read(lines, found)),
            State::Text(lines, text) => Ok(text.read(lines, found)),
        }
    }
}

fn open<R: Read>(mut lines: Lines<R>, found: &mut Found) -> Option<State<R>> {
    if let Some(pattern) = found.options.pattern.clone() {
        pattern.read(&mut lines, found).unwrap_or_else(|error| found.push(Err(error)));
        return None;
    }
    let format = found.options.format;
    if format == Some(Format::Json) || format.is_none() && starts_as_json(&mut lines) {
        return Some(State::Json(lines));
    }
    let may_be_table = format != Some(Format::Text) && !found.options.eager;
    Some(
        match may_be_table
            .then(|| Layout::of(&mut lines, format.is_some(), &found.options))
            .flatten()
        {
            Some(layout) => State::Table(Table::new(lines, layout, found).into()),
            None => State::Text(lines, Text::default()),
        },
    )
}

/// A bracket alone may start a list of cards, or the time in a log.
fn starts_as_json(lines: &mut Lines<impl Read>) -> bool {
    let mut start = String::new();
    for index in 0..4 {
        start.extend(
            lines.peek(index).unwrap_or_default().chars().filter(|it| !it.is_whitespace()).take(80),
        );
        if !matches!(start.as_str(), "" | "[" | "{" | "[{") {
            break;
        }
    }
    regex!(r#"^\[?\{"[^"]*":"#).is_match(&start)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Fallible<Item>;

    fn next(&mut self) -> Option<Fallible<Item>> {
        if self.ready.len() == 0 {
            while let Some(state) = self.state.as_mut().filter(|_| !self.found.has_enough()) {
                match state.advance(&mut self.found) {
                    Ok(true) => {}
                    Ok(false) => self.state = None,
                    Err(error) => self.found.push(Err(error)),
                }
            }
            self.ready = self.found.give().into_iter();
        }
        self.ready.next()
    }
}
