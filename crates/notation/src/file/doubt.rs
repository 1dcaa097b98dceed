//! Cards that are too few, or too like numbers, for `spot` to take for a deal among other words.
//!
//! They are refused if anything rests on them, since passing them over could pass a false claim.

use regex::regex;

use super::spot::{count, is_edge};
use super::vocabulary::{Options, Word};
use crate::{Notation, parse};

/// The first such cards in a text that has no deal.
pub(super) fn find<'a>(text: &'a str, options: &Options) -> Option<&'a str> {
    let parts = text.split(|c| is_edge(c) || c == '[' || c == ']');
    let words: Vec<&str> = parts.filter(|it| !it.is_empty()).collect();
    let is_name = |it: &&str| matches!(options.word(it), Word::Aside | Word::Other);
    let is_named = |at: usize| words[at.saturating_sub(1)..].iter().take(3).any(is_name);
    let is_cards = |&at: &usize| are_letters(words[at]) || (are_debts(words[at]) && !is_named(at));
    list(text).or_else(|| (0..words.len()).find(is_cards).map(|at| words[at]))
}

/// Six or more cards, written one by one, with a court card among them.
fn list(text: &str) -> Option<&str> {
    let lists = regex!(
        r"(?x) (?: ^ | [[:^alnum:]] )
        ( (?: (?:10|[-0-9JQKAT]) [,\ ]\ ? ){5,} (?:10|[-0-9JQKAT]) )
        (?: $ | [[:^alnum:]] )"
    );
    let has_court = |it: &&str| regex!("[JQKA]|^[0, ]*[1-4][0-4, ]*$").is_match(it);
    lists.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str())).find(has_court)
}

/// `Jack`, `A100` and the list of ranks `J-Q-K-A` are not.
fn are_letters(word: &str) -> bool {
    let [dashes, courts] = ["-", "JQKAjqka"].map(|marks| count(word, marks));
    let is_sparse =
        word.len() > 3 && (1..=dashes).contains(&courts) && dashes + courts == word.len();
    let is_dense = word.len() > 5 && courts > 1 && (dashes > 0 || count(word, "JQKA") > 1);
    is_sparse || (is_dense && parse(word, Notation::Auto).is_ok())
}

/// Few counters have ten digits under 5, or eight with a zero in front.
fn are_debts(word: &str) -> bool {
    let is_date_or_round = || regex!("^(20[0-3][0-4][01]|[^0].*0000$|0*$)").is_match(word);
    regex!("^(0[0-4]{3,}[/-]?[0-4]{4,}|[0-4]{10,})$").is_match(word) && !is_date_or_round()
}
