//! Claims made in words, such as `5104 turns, 712 tricks` or `cards=5104`.

use super::claim::{Claim, Field, outcome_named, seat_named, whole_number};

/// The claim in what is left of a line without its deal. What is ambiguous is not claimed.
pub(super) fn claim(rest: &str) -> Result<Claim, String> {
    let rest = rest.to_lowercase();
    let words = words(&rest);
    let mut claim = Claim::default();
    let word = |index: Option<usize>| words.get(index?).copied();
    let before = |index: usize| word(index.checked_sub(1)).unwrap_or_default();
    let assigns = |index: usize| matches!(word(Some(index + 1)), Some(":" | "="));
    let after = |index: usize| word(Some(index + 1 + usize::from(assigns(index)))).unwrap_or("");

    // Numbers stand all before their units or all after. In `3 cards 8 tricks 2` it could be either.
    let is_unit = |word: &str| matches!(word.trim_end_matches('s'), "card" | "turn" | "trick");
    let units = || (0..words.len()).filter(|&index| is_unit(words[index]));
    let has_before = |index| whole_number(before(index)).is_some();
    let has_after = |index| whole_number(after(index)).is_some();
    let numbers_follow =
        units().all(has_after) && (units().any(assigns) || !units().all(has_before));
    let ambiguous = !numbers_follow && units().all(has_after);

    let (mut cards, mut tricks) = (Field::Cards, Field::Tricks);
    for (index, &this) in words.iter().enumerate() {
        match this {
            "period" | "cycle" => (cards, tricks) = (Field::PeriodCards, Field::PeriodTricks),
            "lead-in" => (cards, tricks) = (Field::LeadInCards, Field::LeadInTricks),
            "wins" | "won" => claim.winner = seat_named(before(index)).or(claim.winner),
            "winner" if after(index) == "player" => {
                claim.winner = seat_named(after(index + 1 + usize::from(assigns(index))));
            }
            "winner" if assigns(index) || matches!(after(index), "1" | "2") => {
                claim.winner = seat_named(after(index));
            }
            "rules" | "ending" => {
                claim.rules = before(index).parse().or_else(|_| after(index).parse()).ok();
            }
            _ if is_unit(this) && !ambiguous => {
                let follows = numbers_follow || (assigns(index) && has_after(index));
                let number = if follows { after(index) } else { before(index) };
                // "A deal of 52 cards" and "a 52 card deal" give the size of the deck.
                let of = index.checked_sub(2).map(|index| words[index]) == Some("of");
                let deck = matches!(number, "52" | "40")
                    && (this == "card" || (this == "cards" && of && cards == Field::Cards));
                if whole_number(number).is_some() && !deck {
                    claim.set(if this.starts_with("trick") { tricks } else { cards }, number)?;
                }
            }
            _ if before(index) != "not" => claim.outcome = claim.outcome.or(outcome_named(this)),
            _ => {}
        }
    }
    Ok(claim)
}

/// The claim of exactly two numbers with no names. A game has more cards than tricks.
pub(super) fn bare_numbers<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Claim> {
    let mut numbers = cells.filter(|cell| !cell.trim().is_empty()).map(whole_number);
    let (Some(Some(one)), Some(Some(other)), None) =
        (numbers.next(), numbers.next(), numbers.next())
    else {
        return None;
    };
    Some(Claim { cards: Some(one.max(other)), tricks: Some(one.min(other)), ..Claim::default() })
}

/// Words, numbers with their thousands marks, and the punctuation that binds or parts them.
fn words(mut text: &str) -> Vec<&str> {
    let is_punctuation = |c: char| matches!(c, ':' | '=' | ',' | ';' | '|' | '.' | '(' | ')');
    let mut words = Vec::new();
    while let Some(start) = text.find(|c: char| c.is_alphanumeric() || is_punctuation(c)) {
        text = &text[start..];
        let end_from = |from: usize| {
            let ends = |c: char| !c.is_alphanumeric() && !matches!(c, '-' | '_');
            text[from..].find(ends).map_or(text.len(), |end| from + end)
        };
        let mut end = end_from(0).max(1);
        while let Some(mark @ (',' | '.' | '\u{a0}' | '\u{202f}')) = text[end..].chars().next()
            && let longer = end_from(end + mark.len_utf8())
            && whole_number(&text[..longer]).is_some()
        {
            end = longer;
        }
        words.push(&text[..end]);
        text = &text[end..];
    }
    words
}
