//! What a file says about a game, and the names that it says it under.

use std::fmt;

use bmn_rules::{Outcome, Rules, Seat};
use serde::Serialize;

/// What a file says about a deal's game. Whatever it leaves open is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "serde_json::Value")]
pub struct Claim {
    /// The ending that the counts are for.
    pub rules: Option<Rules>,
    /// `finished`, `endless` or `undecided`.
    pub outcome: Option<&'static str>,
    /// Cards turned, up to the end or the first repeat.
    pub cards: Option<u64>,
    /// Tricks played, likewise.
    pub tricks: Option<u64>,
    /// Who wins.
    pub winner: Option<Seat>,
    /// Cards in an endless game's period.
    pub period_cards: Option<u64>,
    /// Tricks in it.
    pub period_tricks: Option<u64>,
    /// Cards before that period starts.
    pub lead_in_cards: Option<u64>,
    /// Tricks before it.
    pub lead_in_tricks: Option<u64>,
}

impl Claim {
    /// Whether there is nothing that a replay could contradict.
    pub fn is_empty(&self) -> bool {
        Claim { rules: None, ..*self } == Claim::default()
    }

    /// Whether everything claimed is true of `outcome`.
    pub fn holds_for(&self, outcome: &Outcome) -> bool {
        fn agrees<T: PartialEq>(claimed: Option<T>, actual: Option<T>) -> bool {
            claimed.is_none() || claimed == actual
        }
        let counts = [
            (self.cards, self.tricks, Some(outcome.length())),
            (self.period_cards, self.period_tricks, outcome.period()),
            (self.lead_in_cards, self.lead_in_tricks, outcome.lead_in()),
        ];
        agrees(self.outcome, Some(outcome.name()))
            && agrees(self.winner, outcome.winner())
            && counts.into_iter().all(|(cards, tricks, actual)| {
                agrees(cards, actual.map(|length| length.cards))
                    && agrees(tricks, actual.map(|length| length.tricks))
            })
    }

    /// Takes in the value of a column or a JSON field. A blank says nothing.
    pub(super) fn set(&mut self, field: Field, text: &str) -> Result<(), String> {
        let value = text.trim().trim_end_matches('.').to_lowercase();
        if ["", "-", "na", "n/a", "null", "none", "nan"].contains(&value.as_str()) {
            return Ok(());
        }
        let count = || whole_number(value.trim_end_matches(char::is_alphabetic));
        let understood = match field {
            Field::Deal | Field::FirstHand | Field::SecondHand => return Ok(()),
            Field::Rules => fill(&mut self.rules, value.replace([' ', '_'], "-").parse().ok()),
            Field::Outcome => fill(&mut self.outcome, outcome_named(&value)),
            Field::Winner => fill(&mut self.winner, seat_named(&value)),
            Field::Cards => fill(&mut self.cards, count()),
            Field::Tricks => fill(&mut self.tricks, count()),
            Field::PeriodCards => fill(&mut self.period_cards, count()),
            Field::PeriodTricks => fill(&mut self.period_tricks, count()),
            Field::LeadInCards => fill(&mut self.lead_in_cards, count()),
            Field::LeadInTricks => fill(&mut self.lead_in_tricks, count()),
        };
        understood.map_err(|why| format!("{:?} {why} the {}", text.trim(), field.subject()))
    }
}

fn fill<T: PartialEq>(slot: &mut Option<T>, value: Option<T>) -> Result<(), &'static str> {
    let value = value.ok_or("cannot be read as")?;
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("is a second value for");
    }
    *slot = Some(value);
    Ok(())
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("tricks", self.tricks),
            ("cards", self.cards),
            ("winner", self.winner.map(|seat| seat.number().into())),
            ("lead-in tricks", self.lead_in_tricks),
            ("lead-in cards", self.lead_in_cards),
            ("period tricks", self.period_tricks),
            ("period cards", self.period_cards),
        ];
        let counts =
            counts.into_iter().filter_map(|(name, count)| Some(format!("{name} {}", count?)));
        let parts: Vec<String> =
            self.outcome.map(str::to_owned).into_iter().chain(counts).collect();
        f.pad(&parts.join(", "))
    }
}

/// The fields of `bmn play --json`, without those that are left open.
impl From<Claim> for serde_json::Value {
    fn from(claim: Claim) -> serde_json::Value {
        let known = |mut object: serde_json::Value| {
            let fields = object.as_object_mut()?;
            fields.retain(|_, value| !value.is_null());
            (!fields.is_empty()).then_some(object)
        };
        let length = |cards, tricks| known(serde_json::json!({"cards": cards, "tricks": tricks}));
        let fields = serde_json::json!({
            "outcome": claim.outcome,
            "cards": claim.cards,
            "tricks": claim.tricks,
            "winner": claim.winner,
            "lead_in": length(claim.lead_in_cards, claim.lead_in_tricks),
            "period": length(claim.period_cards, claim.period_tricks),
        });
        known(fields).unwrap_or_default()
    }
}

/// What a column or a JSON field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Deal,
    FirstHand,
    SecondHand,
    Rules,
    Outcome,
    Winner,
    Cards,
    Tricks,
    PeriodCards,
    PeriodTricks,
    LeadInCards,
    LeadInTricks,
}

impl Field {
    /// Case, punctuation and a remark in brackets do not matter.
    pub fn named(name: &str) -> Option<Field> {
        let name = name.split(['(', '[']).next()?.chars().filter(|c| c.is_alphanumeric());
        let name: String = name.flat_map(char::to_lowercase).collect();
        let bare = ["numberof", "num", "total"].iter().find_map(|word| name.strip_prefix(word));
        Some(match bare.unwrap_or(&name) {
            "deal" | "hands" | "position" | "startinghands" => Field::Deal,
            "hand1" | "handa" | "player1" | "playera" | "p1" | "firsthand" => Field::FirstHand,
            "hand2" | "handb" | "player2" | "playerb" | "p2" | "secondhand" => Field::SecondHand,
            "rules" | "ending" => Field::Rules,
            "outcome" => Field::Outcome,
            "winner" => Field::Winner,
            "cards" | "turns" | "cardsplayed" | "cardsturned" => Field::Cards,
            "tricks" | "tricksplayed" => Field::Tricks,
            "periodcards" => Field::PeriodCards,
            "periodtricks" => Field::PeriodTricks,
            "leadincards" => Field::LeadInCards,
            "leadintricks" => Field::LeadInTricks,
            _ => return None,
        })
    }

    pub fn holds_cards(self) -> bool {
        matches!(self, Field::Deal | Field::FirstHand | Field::SecondHand)
    }

    fn subject(self) -> &'static str {
        match self {
            Field::Deal | Field::FirstHand | Field::SecondHand => "deal",
            Field::Rules => "rules",
            Field::Outcome => "outcome",
            Field::Winner => "winner",
            Field::Cards | Field::PeriodCards | Field::LeadInCards => "count of cards",
            Field::Tricks | Field::PeriodTricks | Field::LeadInTricks => "count of tricks",
        }
    }
}

pub(super) fn outcome_named(word: &str) -> Option<&'static str> {
    match word {
        "finished" | "finite" => Some("finished"),
        "endless" | "infinite" => Some("endless"),
        "undecided" => Some("undecided"),
        _ => None,
    }
}

pub(super) fn seat_named(word: &str) -> Option<Seat> {
    match word.trim_start_matches("player").trim_start_matches('p').trim() {
        "a" | "first" => Some(Seat::First),
        "b" | "second" => Some(Seat::Second),
        number => u8::try_from(whole_number(number)?).ok()?.try_into().ok(),
    }
}

/// A count as a spreadsheet may show it: `5104`, `5104.0`, `5.104E+03`, `5,104`, `5.104` or `5 104`.
///
/// Counts are whole, so three digits after a mark are thousands in any country.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '_') || c.is_whitespace();
    let text = text.trim();
    if text.contains("E+") || text.contains("e+") {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as u64);
    }
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    let whole = whole.unwrap_or(text);
    let digits = whole.replace(is_mark, "");
    let grouped = whole.split(is_mark).skip(1).all(|group| group.len() == 3);
    digits.parse().ok().filter(|_| grouped && whole.starts_with(|c: char| c.is_ascii_digit()))
}
