//! A deal in a file, and what the file says about its game.

use std::{collections::BTreeMap, fmt, sync::Arc};

use bmn_rules::{Deal, Outcome, Rules};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::vocabulary::{Part, Unit, Word};

/// A claim holds an outcome as its place in this list, and rules as theirs in [`Rules::ALL`].
pub(super) const OUTCOMES: [&str; 3] = ["finished", "endless", "undecided"];

/// A deal in a file. Each number or result beside it is in one of the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// The hands.
    pub deal: Deal,
    /// What the file surely says of its game, or why that cannot be read.
    pub claim: Result<Claim, String>,
    /// What the file seems to say. If it is false, it may have been misread.
    pub guess: Claim,
    /// The text that was not understood, with its lines.
    pub unread: Vec<(u64, String)>,
    /// The unknown columns or fields beside its results.
    pub ignored: Vec<String>,
    /// The whole JSON object of a command such as `census`, if the deal is listed in one.
    pub summary: Option<Arc<str>>,
}

/// What a file says about a deal's game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim(pub(super) BTreeMap<Word, u64>);

impl Claim {
    /// Whether there is nothing that a replay could contradict.
    pub fn is_empty(&self) -> bool {
        !self.0.keys().any(|word| word.is_result())
    }

    /// The ending that the counts are for.
    pub fn rules(&self) -> Option<Rules> {
        self.0.get(&Word::Rules).map(|&index| Rules::ALL[index as usize])
    }

    /// The cap that an undecided game was played to, which is its count of tricks.
    pub fn cap(&self) -> Option<u64> {
        self.0.get(&Word::Outcome).filter(|&&index| OUTCOMES[index as usize] == "undecided")?;
        self.0.get(&Word::Count(Part::Game, Unit::Tricks)).copied()
    }

    /// The counts of positions and of fair deals in the deal's family, which no replay shows.
    pub fn family(&self) -> [Option<u64>; 2] {
        [Word::Positions, Word::Balanced].map(|word| self.0.get(&word).copied())
    }

    /// Whether all that is claimed of the game itself is true of `outcome`.
    pub fn holds_for(&self, outcome: &Outcome) -> bool {
        self.0.iter().all(|(&word, &value)| match word {
            Word::Outcome => OUTCOMES[value as usize] == outcome.name(),
            Word::Winner => outcome.winner().is_some_and(|seat| value == u64::from(seat.number())),
            Word::Count(part, unit) => {
                let parts = [Some(outcome.length()), outcome.lead_in(), outcome.period()];
                let length = parts[part as usize].unwrap_or_default();
                (unit != Unit::Cards && value == length.tricks)
                    || (unit != Unit::Tricks && value == length.cards)
            }
            _ => true,
        })
    }

    fn results(&self) -> impl Iterator<Item = (Word, u64)> {
        self.0.iter().map(|(&word, &value)| (word, value)).filter(|it| it.0 <= Word::Winner)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |(word, value)| match word {
            Word::Outcome => OUTCOMES[value as usize].to_owned(),
            _ => format!("{} {value}", word.name()),
        };
        f.pad(&self.results().map(show).collect::<Vec<_>>().join(", "))
    }
}

/// The fields of `bmn play --json`, without those that are left open.
impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = json!({});
        for (word, value) in self.results() {
            let name = word.name().replace('-', "_");
            *name.split(' ').fold(&mut object, |object, key| &mut object[key]) = match word {
                Word::Outcome => json!(OUTCOMES[value as usize]),
                _ => json!(value),
            };
        }
        object.serialize(serializer)
    }
}
