//! What the name of a column, a field or a figure means.

use std::{borrow::Cow, str::FromStr, sync::LazyLock};

use bmn_rules::MAX_PLAYERS;
use regex::regex;
use rustc_hash::FxHashMap;
use strum::{Display, EnumString};

use Meaning::*;

/// What a value is. Each is written as `--label` and `--pattern` take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(super) enum Meaning {
    Deal,
    /// That of the player with this number.
    #[strum(to_string = "hand{0}")]
    Hand(u8),
    /// A deal, unless something else is.
    Deck,
    Leader,
    Players,
    Dealt,
    Rules,
    Pickup,
    /// That of shuffled piles. Any other game has no use for it.
    Seed,
    Outcome,
    Finished,
    Endless,
    Tricks,
    Cards,
    LeadInTricks,
    LeadInCards,
    PeriodTricks,
    PeriodCards,
    Winner,
    /// This and the next count the deal's family.
    Positions,
    Balanced,
    Ignore,
}

/// Case, spaces and punctuation do not matter in a name.
const NAMES: &[(Meaning, &str)] = &[
    (Deal, "deal starting-hands"),
    (Hand(1), "hand-a player-a a first-hand"),
    (Hand(2), "hand-b player-b b second-hand"),
    (Hand(3), "hand-c player-c third-hand"),
    (Hand(4), "hand-d player-d fourth-hand"),
    (Deck, "deck hands position"),
    (Leader, "leader next-leader lead leads starter starts to-play goes-first first-player"),
    (Players, "players num-players"),
    (Dealt, "dealt"),
    (Rules, "rules ending"),
    (Pickup, "pickup"),
    (Seed, "seed"),
    (Outcome, "outcome"),
    (Finished, "finished finite terminates"),
    (Endless, "endless infinite never-ends loop-detected"),
    (Tricks, "tricks trick tricks-played num-tricks n-tricks number-of-tricks total-tricks"),
    (Cards, "cards card cards-played num-cards n-cards number-of-cards total-cards"),
    (Cards, "turns turn num-turns n-turns number-of-turns total-turns"),
    (LeadInTricks, "lead-in-tricks"),
    (LeadInCards, "lead-in-cards"),
    (PeriodTricks, "period-tricks"),
    (PeriodCards, "period-cards"),
    (Winner, "winner wins won won-by"),
    (Positions, "positions"),
    (Balanced, "balanced fair-deals fair-deal"),
    (Ignore, "thread"),
];

static MEANINGS: LazyLock<FxHashMap<String, Meaning>> = LazyLock::new(|| {
    let listed = NAMES
        .iter()
        .flat_map(|(meaning, all)| all.split(' ').map(|it| (squash(it).into(), *meaning)));
    // One hand too many is named too, so that it is refused and not passed over.
    let numbered = (1..=MAX_PLAYERS as u8 + 1)
        .flat_map(|seat| ["hand", "player", "p"].map(|it| (format!("{it}{seat}"), Hand(seat))));
    listed.chain(numbered).collect()
});

impl Meaning {
    pub fn is_cards(self) -> bool {
        self <= Deck
    }

    pub fn is_count(self) -> bool {
        (Tricks..=PeriodCards).contains(&self) || matches!(self, Positions | Balanced | Players)
    }

    /// What a user has written for one.
    pub fn written(text: &str) -> Result<Meaning, String> {
        let all = "deal, hand1 to hand10, leader, players, cards, tricks, winner, outcome, finished, endless, rules, pickup, seed, period_cards, period_tricks, lead_in_cards, lead_in_tricks and ignore";
        let own = text.trim().replace(['-', ' '], "_").parse().ok();
        own.or_else(|| meaning(text, &[]))
            .ok_or_else(|| format!("{text:?} is no meaning: they are {all}"))
    }
}

/// What the user says that a column or a word means, written `NAME=MEANING`.
#[derive(Clone, Debug)]
pub struct Label(String, Meaning);

impl FromStr for Label {
    type Err = String;

    fn from_str(text: &str) -> Result<Label, String> {
        match text.rsplit_once('=') {
            Some((name, meaning)) if !squash(name).is_empty() => {
                Ok(Label(squash(name).into(), Meaning::written(meaning)?))
            }
            _ => Err("write NAME=MEANING, as in prese=tricks".to_owned()),
        }
    }
}

/// The option that gives a name a meaning, as a shell takes it.
pub(super) fn advice(name: &str, meaning: &str) -> String {
    let plain = name.replace(|it: char| !it.is_alphanumeric(), "_");
    format!("--label {plain:.60}={meaning}")
}

pub(super) fn squash(name: &str) -> Cow<'_, str> {
    // Most are like this already.
    if name.bytes().all(|it| it.is_ascii_lowercase() | it.is_ascii_digit()) {
        return name.into();
    }
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The user's names come first.
pub(super) fn meaning(name: &str, labels: &[Label]) -> Option<Meaning> {
    of_squashed(&squash(name), labels)
}

pub(super) fn of_squashed(name: &str, labels: &[Label]) -> Option<Meaning> {
    let own = labels.iter().rfind(|label| label.0 == name).map(|label| label.1);
    own.or_else(|| MEANINGS.get(name).copied())
}

/// The meanings of a table's columns or an object's fields. Of those that name cards, only the ones
/// that make the deal keep theirs.
pub(super) fn meanings<'a>(
    names: impl Iterator<Item = &'a str>,
    labels: &[Label],
) -> Vec<Option<Meaning>> {
    let all: Vec<_> = names.map(|name| meaning(name, labels)).collect();
    let has = |meaning| all.contains(&Some(meaning));
    let has_hands = has(Hand(1)) && has(Hand(2));
    let is_spare = |meaning: &Meaning| match meaning {
        Deck => has(Deal) || has_hands,
        Hand(_) => !has_hands && (has(Deal) || has(Deck)),
        _ => false,
    };
    all.iter().map(|meaning| meaning.filter(|it| !is_spare(it))).collect()
}

/// Whether a cell or a field says nothing.
pub(super) fn is_blank(value: &str) -> bool {
    let blanks = ["", "-", "–", "—", "na", "n/a", "null", "none", "nan"];
    blanks.iter().any(|blank| value.eq_ignore_ascii_case(blank))
}

/// Dates and times of day, which are passed over.
pub(super) fn dates() -> &'static regex::Regex {
    regex!(
        r"(?x-u) \b ( ((19|20)\d\d-\d\d-\d\dT?)? ([01]?\d|2[0-3]):[0-5]\d (:[0-5]\d(\.\d+)? (Z|[+-]\d\d:\d\d)?)? (\ ?[AaPp][Mm])?
          | (19|20)\d\d[-/][01]\d[-/][0-3]\d | [0-3]?\d[./-][0-3]?\d[./-](19|20)\d\d ) \b"
    )
}

/// A count as a spreadsheet may show it: `5104`, `5104.0`, `5.104E+03`, `5,104`, `5.104` or `5 104`.
///
/// Counts are whole, so three digits after a mark are thousands in any country.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let text = Some(text.trim()).filter(|it| it.starts_with(char::is_numeric))?;
    if let Ok(number) = text.parse() {
        return Some(number);
    } else if text.contains(['e', 'E']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && number < 1e15).then_some(number as u64);
    }
    let whole = regex!("[.,]00?$").replace(text, "");
    let is_whole = regex!(r"^([0-9]+|[1-9][0-9]{0,2}([,.'’_\s][0-9]{3})+)$").is_match(&whole);
    whole.replace(|c: char| !c.is_ascii_digit(), "").parse().ok().filter(|_| is_whole)
}
