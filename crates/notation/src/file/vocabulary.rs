//! What names and their values mean.

use std::{str::FromStr, sync::LazyLock};

use regex::regex;
use rustc_hash::FxHashMap;

use crate::Notation;
use {Part::*, Unit::*, Word::*};

/// No name is longer, which bounds the search for the words in one.
const LONGEST_NAME: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Game,
    LeadIn,
    Period,
}

/// `Either` is for a name such as `length`, which some programs count in cards and some in tricks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Tricks,
    Cards,
    Either,
}

/// What a word means. Those before `Rules` name results, and those up to `Aside` can name a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Outcome,
    Count(Part, Unit),
    Winner,
    Positions,
    Balanced,
    Loser,
    /// An outcome by its number, as a word or as the name of a flag.
    Is(u64),
    Rules,
    Leader,
    /// This and the next are flags for one player, such as `b_starts` and `p1_wins`.
    Leads(u64),
    Wins(u64),
    Deal,
    Hand(u64),
    /// It may hold an outcome, or something like `ok`.
    Status,
    /// A figure of other games, such as a mean or a threshold.
    Other,
    /// A date, a seed, a timing, a name: something that says nothing of the game.
    Aside,
    Number,
    Yes,
    Not,
    Hedge,
    After,
    /// An outcome that these rules do not have.
    Vague,
    Filler,
    Break,
    Unknown,
}

/// The words for each meaning, its own name first. Case, punctuation and a last `s` do not matter.
const WORDS: &[(Word, &str)] = &[
    (Deal, "deal hand position starting-hand"),
    (Hand(0), "p0 player0 hand0"),
    (Hand(1), "hand1 1 a first left one p1 player-a 1st-player hand-a deck1 deck-a"),
    (Hand(2), "hand2 2 b second right two p2 player-b 2nd-player hand-b deck2 deck-b"),
    (Count(Game, Cards), "cards card turn"),
    (Count(Game, Tricks), "tricks trick"),
    (Count(Game, Either), "length len moves plays steps rounds battles flips"),
    (Count(Period, Either), "period cycle loop looping looped cyclic periodic per-cycle per-loop"),
    (Count(Period, Either), "repeats-every"),
    (Count(LeadIn, Either), "lead-in preperiod transient enters starts-at to-the-cycle"),
    (Count(LeadIn, Either), "loop-start cycle-start enters-a-loop enters-a-cycle"),
    (Positions, "positions"),
    (Balanced, "balanced fair-deal"),
    (Outcome, "outcome"),
    (Is(0), "finished finishes finish finite terminate terminated terminating terminal stop end"),
    (Is(0), "ended halt game-over"),
    (Is(1), "endless infinite inf ∞ forever eternal perpetual unending never-ending repeat"),
    (Is(1), "repeating infinite-loop endless-loop"),
    (Is(2), "undecided"),
    (Winner, "winner win won winning victory victor"),
    (Loser, "loser lose lost"),
    (Leader, "leader lead starts starter on-lead to-play to-move goes-first plays-first"),
    (Leader, "whose-turn moves-first next-leader starting-player start-player next-player"),
    (Leader, "current-player active-player"),
    (Leads(1), "a-start a-lead"),
    (Leads(2), "b-start b-lead"),
    (Rules, "rules rule ruleset ending"),
    (Status, "status result detected"),
    (Other, "previous prev old previous-best previous-record old-best old-record mean average"),
    (Other, "avg median per passes threshold limit cap target config param setting option"),
    (Aside, "ignore seed id index idx nr rank place row line entry game deals cycles sample"),
    (Aside, "trial attempt try tries iteration iter generation gen epoch batch shard run job"),
    (Aside, "task thread worker core cpu gpu node host pid date time timestamp ts year elapsed"),
    (Aside, "took duration runtime speed rate progress eta checked tested searched simulated"),
    (Aside, "shuffles s sec ms seconds us µs ns min minute h hour day am pm utc jan january feb"),
    (Aside, "february mar march apr april may jun june jul july aug august sep sept september"),
    (Aside, "oct october nov november dec december name finder author credit source command"),
    (Aside, "version request arxiv deck size hash offset cc cpp rs py kb mb gb"),
    (Yes, "true yes y"),
    (Not, "not not-a no non never false doesn't didn't isn't won't cannot"),
    (Hedge, "about around approx approximately roughly nearly almost over under than least up-to"),
    (Hedge, "maybe perhaps possibly probably might hundred thousand dozen"),
    (After, "after total overall"),
    (Vague, "draw drawn tie tied stalemate timeout timed-out aborted unfinished"),
    (Filler, "the who no-of an of is was were are there it has had and with for in by to be does"),
    (Filler, "player some n num number count played turned taken laid long lasts lasted"),
    (Filler, "appears stats million billion"),
];

static MEANINGS: LazyLock<FxHashMap<String, Word>> = LazyLock::new(|| {
    let words = WORDS.iter().flat_map(|(word, all)| all.split(' ').map(|it| (squash(it), *word)));
    words.collect()
});

impl Word {
    pub fn is_result(self) -> bool {
        self < Rules
    }

    pub fn is_unit(self) -> bool {
        matches!(self, Count(_, Cards | Tricks))
    }

    pub fn name(self) -> String {
        if let Count(part @ (LeadIn | Period), unit @ (Cards | Tricks)) = self {
            return Count(part, Either).name() + " " + &Count(Game, unit).name();
        }
        let words = WORDS.iter().find(|(word, _)| *word == self).map_or("", |(_, all)| all);
        words.split(' ').take(1).collect()
    }

    /// What this word and the next mean as one name.
    fn fuse(self, next: Word) -> Word {
        match (self, next) {
            (Filler | Status | After, word) | (word, Filler | Status) => word,
            (Not, Is(outcome @ (0 | 1))) => Is(1 - outcome),
            (Not, Count(Period, Either)) => Is(0),
            (Count(LeadIn, Either), Count(Period, Either)) => self,
            (Count(part, Either), Count(Game, unit)) => Count(part, unit),
            (Count(Game, unit), Count(part, Either)) => Count(part, unit),
            (Hand(seat), Leader) => Leads(seat),
            (Hand(seat), Winner) => Wins(seat),
            (Hand(seat), Deal | Count(Game, Cards)) | (Deal, Hand(seat)) => Hand(seat),
            (Other, _) if next <= Aside => Other,
            (Aside | Deal, Aside) => Aside,
            _ => Unknown,
        }
    }
}

/// What the user says that a column or a label means, written `NAME=MEANING`.
#[derive(Clone, Debug)]
pub struct Label(String, Word);

impl FromStr for Label {
    type Err = String;

    fn from_str(text: &str) -> Result<Label, String> {
        let (name, meaning) = text.rsplit_once('=').unwrap_or_default();
        let label = Label(squash(name), Options::default().word(meaning));
        let usage = "write NAME=MEANING, with a MEANING such as deal, hand1, leader, cards, tricks, winner, endless, period_tricks or ignore";
        if label.0.is_empty() || label.1 > Aside { Err(usage.to_owned()) } else { Ok(label) }
    }
}

fn squash(text: &str) -> String {
    let mut letters = text.to_lowercase();
    letters.retain(|c| c.is_alphanumeric() || c == '∞');
    letters
}

pub(super) fn is_blank(value: &str) -> bool {
    let blanks = ["", "-", "–", "—", "na", "n/a", "null", "none", "nan", "[]"];
    blanks.iter().any(|blank| value.eq_ignore_ascii_case(blank))
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What digits in a deal mean.
    pub notation: Notation,
    /// What the file's own names for columns and figures mean.
    pub labels: Vec<Label>,
    /// Give each whole deal at once, as somebody who types them expects, and read nothing below it.
    pub eager: bool,
}

impl From<Notation> for Options {
    fn from(notation: Notation) -> Options {
        Options { notation, ..Options::default() }
    }
}

impl Options {
    /// A word, or several that make one name in any spelling, such as `nTricksPlayed`.
    pub(super) fn word(&self, name: &str) -> Word {
        let letters = if name.len() > LONGEST_NAME { String::new() } else { squash(name) };
        self.listed(&letters).unwrap_or_else(|| self.run_together(&letters))
    }

    /// The user's words come first.
    fn listed(&self, letters: &str) -> Option<Word> {
        let own = self.labels.iter().rfind(|label| label.0 == letters).map(|label| &label.1);
        let singular = || MEANINGS.get(letters.strip_suffix('s').filter(|it| it.len() > 2)?);
        own.or_else(|| MEANINGS.get(letters)).or_else(singular).copied()
    }

    /// The longest word that starts `letters`, fused with the rest.
    fn run_together(&self, letters: &str) -> Word {
        let mut heads = (1..=letters.len()).rev().flat_map(|end| letters.split_at_checked(end));
        // Scraps spell ordinary words by chance, as `s` and `core` do.
        let is_scrap = |head: &str| head.len() < 3 && !head.ends_with(['1', '2']);
        let first = heads.find_map(|(head, rest)| {
            let word = if matches!(head, "game" | "total") { Filler } else { self.listed(head)? };
            (!is_scrap(head) || matches!(word, Filler | Not)).then_some((word, rest))
        });
        match first {
            None => Unknown,
            Some((word, "")) => word,
            // One may end `time_s`.
            Some((Aside, rest)) if self.listed(rest) == Some(Aside) => Aside,
            Some((word, rest)) => word.fuse(self.run_together(rest)),
        }
    }

    /// What a column or a JSON field holds. A remark in brackets that is not a unit does not matter.
    pub(super) fn column(&self, name: &str) -> Word {
        let (bare, remark) = name.split_once(['(', '[']).unwrap_or((name, ""));
        match [name, bare].into_iter().map(|it| self.word(it)).find(|&word| word != Unknown) {
            // As in `duration (tricks)`.
            Some(Aside) if self.word(remark).is_unit() && self.word(name) == Unknown => Unknown,
            // Columns called "#" and "No" number the rows.
            word if name == "#" || word == Some(Not) => Aside,
            Some(word) if word <= Aside && whole_number(name).is_none() => word,
            _ => Unknown,
        }
    }

    /// The figure that a name and its value state, in a table, in JSON or in words.
    pub(super) fn figure(&self, name: Word, value: &str) -> Option<(Word, u64)> {
        let count = whole_number(value.trim_end_matches('.'));
        let word = || self.word(&count.map_or(value.to_owned(), |count| count.to_string()));
        let seat = || (1..=2).find(|&seat| word() == Hand(seat) && !value.starts_with('-'));
        let flag = || match (word(), count) {
            (Yes, _) | (_, Some(1)) => Some(true),
            (Not, _) | (_, Some(0)) => Some(false),
            _ => None,
        };
        let is_named = |rules: &bmn_rules::Rules| squash(rules.name()) == squash(value);
        Some(match (name, count) {
            // No period is so short, so this is a flag, as in `loop=1`.
            (Count(Period, Either), None | Some(0 | 1)) => (Outcome, flag()?.into()),
            (Count(..) | Positions | Balanced, Some(count)) => (name, count),
            (Outcome | Status, None) if matches!(word(), Is(_)) => self.figure(word(), "1")?,
            (Winner, _) | (Status, None) => (Winner, seat()?),
            (Loser, _) => (Winner, 3 - seat()?),
            (Leader, _) => (Leader, seat().unwrap_or(0)),
            // As in `first player: B` and `turn: B`.
            (Hand(1) | Count(Game, Cards), _) => (Leader, seat()?),
            (Leads(seat), _) => (Leader, if flag()? { seat } else { 3 - seat }),
            (Wins(seat), None) => (Winner, if flag()? { seat } else { 3 - seat }),
            (Is(2), _) if !flag()? => (Aside, 0),
            (Is(outcome), _) => (Outcome, if flag()? { outcome } else { 1 - outcome }),
            (Rules, _) => (Rules, bmn_rules::Rules::ALL.iter().position(is_named)? as u64),
            _ => return None,
        })
    }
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
