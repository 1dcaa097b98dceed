//! Telling the user how to have a line read that is not understood.

use std::ops::Range;

use regex::regex;

use super::sentence::Sentence;
use crate::marks::label;

/// A longer line gets no pattern made of it.
const LONGEST_EXAMPLE: usize = 1000;

/// Advice to read the line by a pattern, which keeps what was understood and leaves the rest open.
pub(super) fn pattern_for(line: &str, cards: &[Range<usize>], said: &Sentence) -> String {
    let names: &[&str] = if cards.len() == 1 { &["deal"] } else { &["hand1", "hand2"] };
    let cards =
        cards.iter().zip(names.iter().chain(std::iter::repeat(&"_"))).map(|(place, name)| {
            let start = place.start
                + label(&line[place.clone()]).filter(|_| cards.len() > 1).map_or(0, |it| it.1);
            (start..place.end, name.to_string())
        });
    let figures = said
        .figures
        .iter()
        .filter_map(|(meaning, _, place)| Some((place.clone()?, meaning.to_string())));
    let open = said.unread_numbers.iter().map(|place| (place.clone(), "_".to_owned()));
    let mut values: Vec<_> = cards.chain(figures).chain(open).collect();
    values.sort_by_key(|(place, _)| place.start);
    let (mut pattern, mut end) = (String::new(), 0);
    for (place, name) in values.iter().filter(|_| line.len() <= LONGEST_EXAMPLE) {
        pattern += &format!("{}<{name}>", &line[end..place.start]);
        end = place.end;
    }
    pattern += if end > 0 { &line[end..] } else { "<deal>" };
    // Where a date or a seed was, there is now a run of spaces.
    let pattern = regex!(" {5,}").replace_all(pattern.trim(), "<_>");
    format!("this reads the line: --pattern={}", shlex::try_quote(&pattern).unwrap_or_default())
}
