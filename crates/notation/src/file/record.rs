//! From the named values that stand with a deal to that deal, and its claim.

use compact_str::{CompactString, ToCompactString};
use regex::regex;

use super::{
    Claim, Options,
    claim::OUTCOMES,
    found::{Fallible, FileError},
    names::{
        self,
        Meaning::{self, *},
        is_blank, squash, whole_number,
    },
};
use crate::{Notation, Style, pairing::label, parse};

pub(super) const NUMBER_OR_DEAL: &str =
    "this could be a number or a deal; put / between the hands, or use --notation digits";

/// A deal in a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The hands, the leader's first.
    pub deal: bmn_rules::Deal,
    /// What the file says of its game, or why that cannot be read.
    pub claim: Result<Claim, String>,
    /// Whether it shows that the file numbers its players from 0, though the options do not.
    pub names_player_zero: bool,
    record: Record,
}

impl Entry {
    /// The line on which it starts, counting from 1.
    pub fn line(&self) -> u64 {
        self.record.line
    }

    /// Whether the claim stands beside something that is not understood, so that a false one may
    /// only be misread.
    pub fn is_doubtful(&self) -> bool {
        self.record.is_doubtful
    }

    /// What it would be with each other way of reading, and the option that says so.
    pub fn other_readings(&self, options: &Options) -> impl Iterator<Item = (&'static str, Entry)> {
        let Options { style, players_from_zero, .. } = *options;
        let others = [
            (
                "--notation italian",
                Style { notation: Notation::Italian, ..style },
                players_from_zero,
            ),
            (
                "--dealt alternately",
                Style { dealt: crate::Dealt::Alternately, ..style },
                players_from_zero,
            ),
            ("--players-from 0", style, true),
        ];
        others.into_iter().filter_map(|(option, style, players_from_zero)| {
            let options = Options { style, players_from_zero, ..Options::default() };
            Some((option, self.record.clone().entry(&options).ok()?))
        })
    }
}

/// The values of a row, an object, a match or some lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub line: u64,
    pub values: Vec<(Meaning, CompactString)>,
    pub is_doubtful: bool,
}

impl Record {
    pub fn new(line: u64) -> Record {
        Record { line, values: Vec::with_capacity(8), is_doubtful: false }
    }

    pub fn add(&mut self, meaning: Meaning, value: &str) {
        let is_card = meaning.is_cards() && value == "-";
        if meaning != Ignore && (is_card || !is_blank(value)) {
            self.values.push((meaning, value.into()));
        }
    }

    /// Adds a cell or a field, and says whether it was understood. A date or a time is.
    pub fn take(&mut self, meaning: Option<Meaning>, value: &str) -> bool {
        meaning.into_iter().for_each(|meaning| self.add(meaning, value));
        meaning.is_some()
            || is_blank(value)
            || names::dates().replace_all(value, "").trim().is_empty()
    }

    pub fn has_cards(&self) -> bool {
        self.values.iter().any(|(meaning, _)| meaning.is_cards())
    }

    pub fn has_results(&self) -> bool {
        self.values.iter().any(|(meaning, _)| *meaning >= Outcome)
    }

    fn all(&self, wanted: Meaning) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |it| it.0 == wanted).map(|it| it.1.as_str())
    }

    /// The one value of something that the deal depends on.
    fn only(&self, meaning: Meaning) -> Result<Option<&str>, String> {
        let mut values = self.all(meaning);
        match (values.next(), values.next()) {
            (Some(one), Some(other)) if one != other => Err(format!(
                "there are two values for the {meaning}; --label NAME=ignore leaves one out"
            )),
            (one, _) => Ok(one),
        }
    }

    pub fn entry(self, options: &Options) -> Fallible<Entry> {
        let is_zero = |(meaning, value): &(Meaning, CompactString)| match meaning {
            Leader | Winner => seat(value, true) == Some(0) && seat(value, false).is_none(),
            Deal | Hand(_) => label(value) == Some(0),
            _ => false,
        };
        let names_player_zero = !options.players_from_zero && self.values.iter().any(is_zero);
        let seat = |value: &str| match seat(value, options.players_from_zero) {
            Some(seat) if !names_player_zero => Ok(seat),
            _ if names_player_zero => {
                Err("there is a player 0; if that is the first, give --players-from 0".to_owned())
            }
            _ => Err(format!("\"{value:.60}\" cannot be read as a player")),
        };
        let read = || {
            let leader = self.only(Leader)?.map(seat).transpose()?.unwrap_or(0);
            let deal = self.deal(options.style)?;
            let players = deal.players() as u64;
            if leader >= players {
                return Err("the leader is not one of the players".to_owned());
            }
            let after_leader =
                |seat| if seat < players { (seat + players - leader) % players } else { seat };
            Ok((led_by(deal, leader as usize), self.claim(|value| seat(value).map(after_leader))))
        };
        let (deal, claim) = read().map_err(|cause| FileError::Line(self.line, cause))?;
        Ok(Entry { deal, claim, names_player_zero, record: self })
    }

    fn deal(&self, mut style: Style) -> Result<bmn_rules::Deal, String> {
        if let Some(players) = self.only(Players)? {
            let unread = || format!("\"{players:.60}\" cannot be read as the count of players");
            style.players = Some(whole_number(players).ok_or_else(unread)? as usize);
        }
        style.dealt = self.only(Dealt)?.map_or(Ok(style.dealt), str::parse)?;
        let whole = self.only(Deal)?.or(self.only(Deck)?);
        let seats = self.values.iter().map(|it| if let Hand(seat) = it.0 { seat } else { 0 });
        let hands = (1..=seats.max().unwrap_or(0)).map(|seat| self.only(Hand(seat)));
        let hands = hands.collect::<Result<Vec<_>, _>>()?;
        let spreadsheet = regex!(r"^(#[A-Z]|Err:|[0-9][.,][0-9]+[Ee]\+)");
        if let Some(cell) =
            whole.iter().chain(hands.iter().flatten()).find(|it| spreadsheet.is_match(it))
        {
            return Err(format!(
                "the deal is {cell:.60}, as a spreadsheet has changed it; keep deals in cells of text"
            ));
        }
        match (whole, hands.into_iter().collect::<Option<Vec<_>>>().as_deref()) {
            (Some(text), Some([]))
                if style.notation == Notation::Auto
                    && regex!("^[1-4][0-4]{1,18}$").is_match(text) =>
            {
                Err(NUMBER_OR_DEAL.to_owned())
            }
            (Some(text), Some([])) => parse(text, style).map_err(|cause| in_text(text, cause)),
            (None, Some(hands @ [_, _, ..])) if !hands.iter().any(|it| it.contains('/')) => {
                let text = hands.join("/");
                parse(&text, style).map_err(|cause| in_text(&text, cause))
            }
            (None, None | Some([] | [_])) => {
                Err("a hand is missing; --label NAME=hand1 or NAME=hand2 names its place"
                    .to_owned())
            }
            _ => {
                Err("there is more than one deal here; --label NAME=ignore leaves one out"
                    .to_owned())
            }
        }
    }

    /// `seat` gives a player's place after the leader.
    fn claim(&self, seat: impl Fn(&str) -> Result<u64, String>) -> Result<Claim, String> {
        let mut claim = Claim::default();
        for &(meaning, ref value) in self.values.iter().filter(|it| it.0 >= Rules) {
            let figure = match meaning {
                Winner => Some((Winner, seat(value)? + 1)),
                // Other programs have seeds of other kinds, and several of them.
                Seed if whole_number(value).is_none() || self.only(Seed).is_err() => continue,
                Balanced if whole_number(value).is_none() && flag(value).is_some() => {
                    claim.is_fair = flag(value);
                    continue;
                }
                _ => figure(meaning, value),
            };
            let what = if meaning.is_count() { "count of " } else { "" };
            let (meaning, value) = figure.ok_or_else(|| {
                format!("\"{value:.60}\" cannot be read as the {what}{meaning}; if it is something else, give --label NAME=ignore")
            })?;
            claim.add(meaning, value)?;
        }
        Ok(claim)
    }
}

/// The same hands, with the one at this index first.
fn led_by(deal: bmn_rules::Deal, leader: usize) -> bmn_rules::Deal {
    if leader == 0 {
        return deal;
    }
    let mut hands = Vec::from_iter(deal.hands());
    hands.rotate_left(leader);
    bmn_rules::Deal::of_hands(hands.iter()).expect("they are the hands of a deal")
}

fn in_text(text: &str, cause: crate::Error) -> String {
    format!("in \"{text:.120}\": {cause}")
}

/// A value as a claim holds it.
pub(super) fn figure(meaning: Meaning, value: &str) -> Option<(Meaning, u64)> {
    Some(match meaning {
        Rules => (Rules, place_among(bmn_rules::Rules::ALL, value)?),
        Pickup => (Pickup, place_among(bmn_rules::Pickup::ALL, value)?),
        Outcome => match names::meaning(value, &[]) {
            Some(named @ (Finished | Endless)) => figure(named, "true")?,
            _ => (Outcome, OUTCOMES.iter().position(|it| it.eq_ignore_ascii_case(value))? as u64),
        },
        Finished | Endless => (Outcome, u64::from(flag(value)? == (meaning == Endless))),
        _ => (meaning, whole_number(value)?),
    })
}

fn place_among(names: &[impl ToCompactString], value: &str) -> Option<u64> {
    names
        .iter()
        .position(|name| squash(&name.to_compact_string()) == squash(value))
        .map(|it| it as u64)
}

pub(super) fn flag(value: &str) -> Option<bool> {
    let is = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    (is(["true", "yes", "1"]) || is(["false", "no", "0"])).then(|| is(["true", "yes", "1"]))
}

/// A player's place at the table, from 0.
pub(super) fn seat(value: &str, from_zero: bool) -> Option<u64> {
    let name = squash(value);
    let bare =
        name.strip_prefix("player").or(name.strip_prefix('p')).or(name.strip_suffix("player"));
    match bare.unwrap_or(&name) {
        "a" | "first" => Some(0),
        "b" | "second" => Some(1),
        "third" => Some(2),
        "fourth" => Some(3),
        _ if value.starts_with('-') => None,
        number => whole_number(value).or(number.parse().ok())?.checked_sub(u64::from(!from_zero)),
    }
}
