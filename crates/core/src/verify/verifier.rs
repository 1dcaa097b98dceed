//! Each claim in a file against the plain simulator.

use std::{collections::HashSet, io::Read, sync::Arc};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family, FamilyTooLarge};
use bmn_notation::{Claim, Entry, Options, Reader};
use bmn_rules::{Deal, Played, Rules, play};
use bmn_runner::{Audit, Error, Verified};

use super::{
    own_output, totals,
    verdict::{Failure, FalseClaim, Verdict, list_once},
};

const REMEDY: &str = "--label NAME=MEANING says what a name means, or NAME=ignore";

/// Checks files and runs, and keeps one account of them all.
pub struct Verifier {
    rules: Rules,
    max_tricks: u64,
    options: Options,
    /// The account so far.
    pub verdict: Verdict,
}

impl Verifier {
    /// `rules` is for claims that name no ending. A replay past `max_tricks` fails its claim.
    pub fn new(rules: Rules, max_tricks: u64, options: Options) -> Verifier {
        Verifier { rules, max_tricks, options, verdict: Verdict::default() }
    }

    /// Checks a log, a table or JSON. Messages call it `file`.
    pub fn file(&mut self, file: &str, mut source: impl Read) {
        let mut head = Vec::new();
        if let Err(error) = source.by_ref().take(own_output::HEAD_BYTES).read_to_end(&mut head) {
            return self.verdict.refuse(format!("{file}: {error}"));
        }
        let unchecked = own_output::unchecked(&head);
        let before = (self.verdict.checked, self.verdict.unreadable);
        // The last summary, and the deals that it has vouched for.
        let (mut summary, mut listed) = (None, HashSet::new());
        let mut deals = 0u64;
        let mut reader = Reader::new(head.chain(source), self.options.clone());
        for entry in &mut reader {
            match entry {
                Ok(entry) => {
                    deals += 1;
                    if let Some(text) = &entry.summary
                        && summary
                            .replace(text.clone())
                            .is_none_or(|last| !Arc::ptr_eq(&last, text))
                    {
                        listed = self.summary(file, entry.line, text);
                    }
                    let vouched = !listed.is_empty() && listed.contains(&entry.deal);
                    self.entry(file, entry, vouched);
                }
                Err(error) => self.verdict.refuse(error.in_file(file)),
            }
        }
        // Silence would look like a pass.
        if (self.verdict.checked, self.verdict.unreadable) == before {
            let why = match (deals, unchecked) {
                (0, Some(what)) => &format!("it has no games, but only {what}"),
                (0, None) => "there are no deals in it",
                _ => "no deal in it has a result, such as \"712 tricks\" or a column named tricks",
            };
            self.verdict.refuse(format!("{file}: nothing to check: {why}"));
        } else if let Some(what) = unchecked {
            list_once(&mut self.verdict.ignored, format!("{file}: {what}"));
        } else if let Some(line) = reader.first_stray_line() {
            let what = "figures that no deal goes with";
            list_once(&mut self.verdict.ignored, format!("{file}: {what}, from line {line}"));
        }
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

    fn summary(&mut self, file: &str, line: u64, text: &str) -> HashSet<Deal> {
        let place = format!("{file}, line {line}: ");
        match totals::check(text) {
            Ok(checked) => {
                self.verdict.add(file, &place, checked.audit);
                if let Some(what) = checked.unproven {
                    list_once(&mut self.verdict.unproven, format!("{file}: {what}"));
                }
                checked.deals
            }
            Err(cause) => {
                self.verdict.refuse(format!("{place}its totals cannot be checked: {cause}"));
                HashSet::new()
            }
        }
    }

    fn entry(&mut self, file: &str, entry: Entry, vouched: bool) {
        let Entry { line, deal, claim, guess, unread, ignored, .. } = entry;
        for name in ignored {
            list_once(&mut self.verdict.ignored, format!("{file}: {name}"));
        }
        for same_line in unread.chunk_by(|one, other| one.0 == other.0) {
            let texts: Vec<String> =
                same_line.iter().map(|(_, text)| format!("{text:?}")).collect();
            let (line, texts) = (same_line[0].0, texts.join(", "));
            self.verdict.refuse(format!("{file}, line {line}: not understood: {texts}; {REMEDY}"));
        }
        match claim {
            Err(cause) => self.verdict.refuse(format!("{file}, line {line}: {cause}")),
            Ok(claim) if !(claim.is_empty() && guess.is_empty()) => {
                self.claim(file, line, deal, claim, &guess);
            }
            Ok(_) => self.verdict.unclaimed += u64::from(!vouched && unread.is_empty()),
        }
    }

    fn claim(&mut self, file: &str, line: u64, deal: Deal, claimed: Claim, guess: &Claim) {
        let cap =
            claimed.cap().or(guess.cap()).map_or(self.max_tricks, |it| it.min(self.max_tricks));
        let rules = claimed.rules().or(guess.rules()).unwrap_or(self.rules);
        let outcome = play(&deal, rules, cap);
        let place = || format!("{file}, line {line}: ");
        if !claimed.holds_for(&outcome) {
            self.verdict.checked += 1;
            return self.verdict.fail(|| {
                let others = Rules::ALL.iter().copied().filter(|&other| other != rules);
                let holds = |&other: &Rules| claimed.holds_for(&play(&deal, other, cap));
                let (file, holds_under) = (file.to_owned(), others.filter(holds).collect());
                let replayed = Played { deal: deal.clone(), outcome };
                let claim = FalseClaim { file, line, deal, rules, claimed, replayed, holds_under };
                Failure::Claim(Box::new(claim))
            });
        }
        let (name, length) = (outcome.name(), outcome.length());
        if !guess.holds_for(&outcome) {
            let period = outcome.period().map_or(String::new(), |it| format!("; period {it}"));
            return self.verdict.refuse(format!(
                "{}this seems to claim \"{guess}\", but the game is {name} after {length}{period}: it is false, or misread; write it as in \"712 tricks\", or {REMEDY}",
                place()
            ));
        }
        match [&claimed, guess].map(|claim| miscount(&deal, claim)) {
            [Ok(None), Ok(None)] => self.verdict.checked += 1,
            [Ok(Some(cause)), _] => {
                self.verdict.add(file, &place(), Audit { checked: 1, failures: vec![cause] });
            }
            [_, Ok(Some(cause))] => self.verdict.refuse(format!("{}{cause}", place())),
            [Err(cause), _] | [_, Err(cause)] => {
                self.verdict.refuse(format!("{}{cause}, too many to recount", place()));
            }
        }
    }
}

/// What is wrong with a claim's counts of the deal's family, if it has any.
fn miscount(deal: &Deal, claim: &Claim) -> Result<Option<String>, FamilyTooLarge> {
    if claim.family() == [None; 2] {
        return Ok(None);
    }
    let family = Family::of(deal, DEFAULT_MAX_POSITIONS)?;
    let counts = [("positions", family.members().len()), ("fair deals", family.balanced().count())];
    Ok(claim.family().into_iter().zip(counts).find_map(|(claimed, (what, actual))| {
        let wrong = claimed.filter(|&claimed| claimed != actual as u64)?;
        Some(format!("the family of {deal} has {actual} {what}, not {wrong}"))
    }))
}
