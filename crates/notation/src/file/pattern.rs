//! Reading any program's output by a pattern that the user writes.

use std::{io::Read, str::FromStr};

use regex::{Regex, regex};
use serde::Serialize;

use super::{
    found::{Fallible, Found, Item},
    lines::Lines,
    names::Meaning,
    record::Record,
};

/// Text in which `<deal>`, `<tricks>` and the other meanings of a [`Label`](super::Label) stand for
/// values, `<_>` for anything within a line, and a space for any white space.
#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    meanings: Vec<Meaning>,
}

/// How many lines of a file a pattern has read. Empty ones do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Matched {
    /// Those that are part of a match.
    pub matched_lines: u64,
    /// The others.
    pub unmatched_lines: u64,
}

/// A whole number, or what shows that it is none, so that no part of a number passes for it.
const COUNT: &str = r"(?:[0-9]{1,3}(?:[,.'][0-9]{3})+|[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)";
const WORD: &str = r"(?:[Pp]layer )?[\w-]+";
const CARD: &str = r#"["']?(?:(?:10|[1-9JQKATjqkat])(?:[SHDCshdc♠-♧❤]\x{fe0f}?)?|[SHDC♠-♧❤]\x{fe0f}?(?:10|[1-9JQKAT])|[-0C])\b{end-half}["']?"#;
const ANY_RUN: &str = r"[-0-9JQKATCjqkatc]+";
/// Cards in a run that is neither a count nor a word.
const RUN: &str = r"(?:[-0-9JQKATCjqka]*-[-0-9JQKATCjqka]*|[0-9TC]*[JQKA][0-9JQKATC]+|0[0-4]+|[0-9]{13,})\b{end-half}";

/// Where text goes before them, cards may go on over lines, as the next deal must wait for that text.
fn cards(meaning: Meaning, follows_text: bool) -> String {
    let space = if follows_text { r"\s" } else { r"[ \t]" };
    let divider = if meaning == Meaning::Deal { r"/|\[\]" } else { "" };
    let listed = format!("{CARD}(?:(?:{space}|[,{divider}])+{CARD})+");
    let first =
        if follows_text { ANY_RUN } else { &format!("(?:{RUN}|{ANY_RUN}(?: ?/ ?{ANY_RUN}))") };
    let slash = if meaning == Meaning::Deal { &format!("| ?[/|] ?{ANY_RUN}") } else { "" };
    format!(r"[\[(]*(?:{listed}|{first}(?:{space}+{RUN}{slash})*)[\])]*")
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Pattern, String> {
        let (mut source, mut meanings, mut follows_text) = (String::new(), Vec::new(), false);
        for piece in regex!(r"<\w+>|\s+|.").find_iter(text.trim()).map(|piece| piece.as_str()) {
            let name = piece.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
            let meaning =
                name.map(|it| if it == "_" { Ok(Meaning::Ignore) } else { Meaning::written(it) });
            source += &match meaning.transpose()? {
                None if piece.trim().is_empty() => r"\s+".to_owned(),
                None => {
                    follows_text = true;
                    regex::escape(piece)
                }
                Some(Meaning::Ignore) => ".*?".to_owned(),
                Some(meaning) => {
                    meanings.push(meaning);
                    match meaning {
                        _ if meaning.is_cards() => format!("({})", cards(meaning, follows_text)),
                        _ if meaning.is_count() => format!("({COUNT})"),
                        _ => format!("({WORD})"),
                    }
                }
            };
        }
        let has = |meaning| meanings.contains(&meaning);
        if !(has(Meaning::Deal) || has(Meaning::Hand(1)) && has(Meaning::Hand(2))) {
            return Err("a pattern needs <deal>, or <hand1> and <hand2>".to_owned());
        }
        Ok(Pattern { regex: Regex::new(&source).map_err(|cause| cause.to_string())?, meanings })
    }
}

impl Pattern {
    pub(super) fn read(&self, lines: &mut Lines<impl Read>, found: &mut Found) -> Fallible {
        let Some(mut whole) = lines.next().transpose()? else { return Ok(()) };
        lines.append_to(&mut whole)?;
        let text = whole.text.as_str();
        let (mut counts, mut line, mut end) = (Matched::default(), 1, 0);
        for values in self.regex.captures_iter(text) {
            let span = values.get_match();
            let between = &text[end..span.start()];
            line += between.matches('\n').count() as u64;
            pass_over(between, end > 0, true, &mut counts, found);
            let mut record = Record::new(line);
            for (&meaning, value) in self.meanings.iter().zip(values.iter().skip(1).flatten()) {
                record.add(meaning, &unwrapped(value.as_str()));
            }
            // A value at either end has nothing to show that it is whole.
            let is_cut = |beside: Option<char>, place| {
                let has_value = values
                    .iter()
                    .skip(1)
                    .flatten()
                    .any(|it| it.start() == place || it.end() == place);
                has_value && beside.is_some_and(|it| it.is_alphanumeric() || "-/–—".contains(it))
            };
            if is_cut(between.chars().next_back(), span.start())
                || is_cut(text[span.end()..].chars().next(), span.end())
            {
                found.refuse(line, "the pattern matches only part of a deal or a number");
            } else {
                found.record(record);
            }
            let is_same_line = end > 0 && !between.contains('\n');
            counts.matched_lines += filled(span.as_str().lines()) - u64::from(is_same_line);
            (line, end) = (line + span.as_str().matches('\n').count() as u64, span.end());
        }
        pass_over(&text[end..], end > 0, false, &mut counts, found);
        found.push(Ok(Item::Matched(counts)));
        Ok(())
    }
}

fn filled<'a>(lines: impl Iterator<Item = &'a str>) -> u64 {
    lines.filter(|line| !line.trim().is_empty()).count() as u64
}

/// Accounts for text between matches, whose first and last lines may be theirs too.
fn pass_over(
    text: &str,
    after_match: bool,
    before_match: bool,
    counts: &mut Matched,
    found: &mut Found,
) {
    let mut lines = text.split('\n');
    let beside = [after_match.then(|| lines.next()), before_match.then(|| lines.next_back())];
    if beside.into_iter().flatten().flatten().any(|rest| rest.contains(char::is_alphanumeric)) {
        found.ignore("what stands beside the matches of the pattern");
    }
    counts.unmatched_lines += filled(lines);
}

/// Cards that go on over lines, as they would be on one.
fn unwrapped(value: &str) -> String {
    let is_listed = value.lines().next().is_some_and(|first| first.trim().contains([' ', ',']));
    value.lines().map(str::trim).collect::<Vec<_>>().join(if is_listed { " " } else { "" })
}
