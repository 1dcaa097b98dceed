//! One account of everything in some files and runs.

use std::io::Read;

use bmn_notation::{Claim, Entry, FileError, Item, Options, Reader};
use bmn_rules::{Deal, HouseRules, Outcome, Played};
use bmn_runner::{Audit, Error, Verified};

use super::{
    claims::{Finding, Judge},
    totals,
    verdict::{Failure, FalseClaim, Verdict, list_once},
};
use crate::{answer::Fields, in_order::in_order, printed::Printed};

/// How many lines are refused in a file that has no deal.
const FIRST_REFUSALS: u64 = 5;

pub struct Verifier {
    pub judge: Judge,
    pub options: Options,
    pub verdict: Verdict,
}

/// What is kept while one file is read.
#[derive(Default)]
struct File<'a> {
    name: &'a str,
    has_deals: bool,
    names_player_zero: bool,
    /// The claims that fail by their winner alone, which a later player 0 would excuse.
    wrong_winners: Verdict,
}

impl Verifier {
    /// Checks a log, a table or JSON. Messages call it `name`.
    pub fn file(&mut self, name: &str, source: impl Read + Send) {
        let before = (self.verdict.checked, self.verdict.unreadable);
        let (mut file, judge) = (File { name, ..File::default() }, self.judge);
        let replay = |item: Result<Item, FileError>| {
            let finding = match &item {
                Ok(Item::Entry(Entry { deal, claim: Ok(claim), .. })) if !claim.is_empty() => {
                    Some(judge.check(deal, claim))
                }
                _ => None,
            };
            (item, finding)
        };
        in_order(Reader::new(name, source, self.options.clone()), replay, |(item, finding)| {
            match item {
                Ok(item) => self.item(item, finding, &mut file),
                Err(error) => self.verdict.refuse(error.in_file(name)),
            }
            true
        });
        if !file.names_player_zero {
            self.verdict.add_failures(file.wrong_winners);
        }
        let Verdict { checked, unreadable, errors, .. } = &mut self.verdict;
        // Silence would look like a pass, and a refusal of each line would hide why.
        let why = if *checked > before.0 || file.has_deals && *unreadable > before.1 {
            return;
        } else if file.has_deals {
            "no deal in it has a result, such as \"712 tricks\" or a column named tricks; --label NAME=tricks names another"
        } else {
            *unreadable = (*unreadable).min(before.1 + FIRST_REFUSALS);
            errors.truncate(*unreadable as usize);
            "no deal in it can be read"
        };
        self.verdict.refuse(format!("{name}: nothing to check: {why}"));
    }

    /// Adds the checks of a saved run or a pack, some of whose work may have been `recomputed`.
    pub fn run(&mut self, run: &str, verified: Result<Verified, Error>, recomputed: bool) {
        match verified {
            Ok(Verified { audit, .. }) if audit.checked == 0 => {
                self.verdict.refuse(format!("{run}: the run has saved no work yet"));
            }
            Ok(Verified { audit, notes }) => {
                self.verdict.add(run, "", audit);
                let counts = "that its counts are those of the games played";
                let notes = notes.iter().map(|note| format!("{run}: {counts}; {note}"));
                let remedy = format!("{run}: {counts}; --recompute N tests that");
                self.verdict.unproven.extend(notes.chain((!recomputed).then_some(remedy)));
            }
            Err(refusal @ Error::BadInput(_)) => self.verdict.refuse(refusal.to_string()),
            Err(fault) => {
                self.verdict.add(run, "", Audit { checked: 1, failures: vec![fault.to_string()] });
            }
        }
    }

    fn item(&mut self, item: Item, finding: Option<Finding>, file: &mut File) {
        let name = file.name;
        match item {
            Item::Entry(entry) => self.entry(&entry, finding, file),
            Item::Answer(line, text) => self.answer(&text, name, line).unwrap_or_else(|cause| {
                self.refuse(name, line, format!("its totals cannot be checked: {cause}"));
            }),
            Item::Unread(line, cause) => self.refuse(name, line, cause),
            Item::Ignored(what) => list_once(&mut self.verdict.ignored, format!("{name}: {what}")),
            Item::Matched(more) => {
                *self.verdict.matched_lines.get_or_insert(0) += more.matched_lines;
                *self.verdict.unmatched_lines.get_or_insert(0) += more.unmatched_lines;
            }
        }
    }

    fn entry(&mut self, entry: &Entry, finding: Option<Finding>, file: &mut File) {
        (file.has_deals, file.names_player_zero) =
            (true, file.names_player_zero || entry.names_player_zero);
        let (Entry { deal, claim, .. }, name, line) = (entry, file.name, entry.line());
        let (claim, finding) = match (claim, finding) {
            (Err(cause), _) => return self.refuse(name, line, cause.clone()),
            (_, None) => return self.verdict.unclaimed += 1,
            (Ok(claim), Some(finding)) => (claim, finding),
        };
        let replay @ (outcome, _) = match finding {
            Finding::Holds => return self.verdict.checked += 1,
            Finding::Unknown(cause) => return self.refuse(name, line, cause),
            Finding::Miscounted(cause) => {
                return self.add(name, line, Audit { checked: 1, failures: vec![cause] });
            }
            Finding::False(outcome, house) => (outcome, house),
        };
        if entry.is_doubtful() {
            let period = outcome.period().map_or(String::new(), |it| format!("; period {it}"));
            return self.refuse(name, line, format!(
                "this seems to claim \"{claim}\", but the game is {} after {}{period}: it is false, or misread; a pattern such as --pattern '<deal>: <tricks> tricks' says how to read it",
                outcome.name(), outcome.length(),
            ));
        }
        let (judge, options) = (self.judge, &self.options);
        let verdict = if claim.fails_by_winner(&outcome) {
            &mut file.wrong_winners
        } else {
            &mut self.verdict
        };
        verdict.checked += 1;
        verdict.fail(|| {
            let mut failure = false_claim(judge, deal, claim, replay, name, line);
            failure.holds_with.extend(judge.other_readings(entry, options));
            Failure::Claim(failure.into())
        });
    }

    fn refuse(&mut self, name: &str, line: u64, cause: String) {
        self.verdict.refuse(FileError::Line(line, cause).in_file(name));
    }

    fn add(&mut self, name: &str, line: u64, audit: Audit) {
        self.verdict.add(name, &format!("{name}, line {line}: "), audit);
    }

    /// Checks the JSON of one of our own commands.
    fn answer(
        &mut self,
        text: &str,
        name: &str,
        line: u64,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let fields = Fields::of(text)?;
        let printed = Printed::read(&fields)?;
        for field in printed.unknown_fields(text)? {
            list_once(&mut self.verdict.ignored, format!("{name}: {field:.200}"));
        }
        let HouseRules { rules, pickup, seed, .. } = printed.house();
        let judge = Judge { rules, pickup, seed: Some(seed), ..self.judge };
        for (deal, claim) in printed.games().iter().filter(|(_, claim)| !claim.is_empty()) {
            self.verdict.checked += 1;
            if let Finding::False(outcome, house) = judge.check(deal, claim) {
                self.verdict.fail(|| {
                    Failure::Claim(
                        false_claim(judge, deal, claim, (outcome, house), name, line).into(),
                    )
                });
            }
        }
        let mut audit = Audit::default();
        if let Some(what) = totals::check(printed, &fields, &mut audit)? {
            list_once(&mut self.verdict.unproven, format!("{name}: {what}"));
        }
        self.add(name, line, audit);
        Ok(())
    }
}

fn false_claim(
    judge: Judge,
    deal: &Deal,
    claim: &Claim,
    (outcome, house): (Outcome, HouseRules),
    file: &str,
    line: u64,
) -> FalseClaim {
    FalseClaim {
        file: file.to_owned(),
        line,
        deal: deal.clone(),
        rules: house.rules,
        pickup: house.pickup,
        claimed: claim.clone(),
        replayed: Played { deal: deal.clone(), outcome },
        holds_under: judge.other_endings(deal, claim, house),
        holds_with: Vec::from_iter(judge.other_pickup(deal, claim, house)),
    }
}
