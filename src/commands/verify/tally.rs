//! Claims against the plain simulator, and the account of those that fail.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use bmn_notation::Claim;
use bmn_rules::{Deal, Played, Rules, play};
use bmn_search::Audit;
use serde::Serialize;

use crate::{commands::play::Summary, exit::Status, output::note};

/// Further failures are only counted, so that memory does not grow with the file.
const MOST_LISTED: usize = 10_000;

#[derive(Serialize)]
pub struct Tally {
    pub checked: u64,
    failed: u64,
    failures: Vec<Failure>,
    /// Deals that had no claim beside them.
    unclaimed: u64,
    /// Lines and files that could not be checked.
    pub unreadable: u64,
    #[serde(skip)]
    rules: Rules,
    #[serde(skip)]
    max_tricks: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Failure {
    Claim(Box<FalseClaim>),
    Run { file: String, reason: String },
}

#[derive(Serialize)]
struct FalseClaim {
    file: String,
    line: u64,
    deal: Deal,
    rules: Rules,
    claimed: Claim,
    replayed: Played,
    /// The other endings under which the claim is true.
    holds_under: Vec<Rules>,
}

impl Tally {
    /// `rules` is for claims that name no ending.
    pub fn new(rules: Rules, max_tricks: u64) -> Tally {
        let failures = Vec::new();
        Tally { checked: 0, failed: 0, failures, unclaimed: 0, unreadable: 0, rules, max_tricks }
    }

    /// Replays one claim.
    pub fn check(&mut self, file: &str, line: u64, deal: Deal, claimed: Claim) {
        if claimed.is_empty() {
            self.unclaimed += 1;
            return;
        }
        self.checked += 1;
        // An undecided game's count of tricks is the cap that it was played to.
        let own_cap = claimed.tricks.filter(|_| claimed.outcome == Some("undecided"));
        let cap = own_cap.map_or(self.max_tricks, |cap| cap.min(self.max_tricks));
        let rules = claimed.rules.unwrap_or(self.rules);
        let outcome = play(&deal, rules, cap);
        if claimed.holds_for(&outcome) {
            return;
        }
        self.failed += 1;
        if self.failures.len() < MOST_LISTED {
            let others = Rules::ALL.iter().copied().filter(|&other| other != rules);
            let holds_under =
                others.filter(|&other| claimed.holds_for(&play(&deal, other, cap))).collect();
            let replayed = Played { deal: deal.clone(), outcome };
            let file = file.to_owned();
            let claim = FalseClaim { file, line, deal, rules, claimed, replayed, holds_under };
            self.failures.push(Failure::Claim(Box::new(claim)));
        }
    }

    /// Adds the checks of the run in `dir`.
    pub fn add_run(&mut self, dir: &Path, audit: Audit) {
        self.checked += audit.checked;
        self.failed += audit.failures.len() as u64;
        let listed = audit.failures.into_iter().take(MOST_LISTED - self.failures.len());
        self.failures
            .extend(listed.map(|reason| Failure::Run { file: dir.display().to_string(), reason }));
    }

    /// Reports input that cannot be checked.
    pub fn refuse(&mut self, error: impl Display) {
        note(format_args!("error: {error}"));
        self.unreadable += 1;
    }

    pub fn status(&self) -> Status {
        match (self.failed, self.unreadable) {
            (0, 0) => Status::Done,
            (0, _) => Status::BadInput,
            _ => Status::Failed,
        }
    }

    pub fn write(&self, text: &mut dyn Write) -> io::Result<()> {
        for failure in &self.failures {
            match failure {
                Failure::Claim(claim) => claim.write(text)?,
                Failure::Run { reason, .. } => writeln!(text, "{reason}")?,
            }
        }
        write!(text, "{} checked, {} failed", self.checked, self.failed)?;
        if self.failed > self.failures.len() as u64 {
            write!(text, " (the first {MOST_LISTED} are listed)")?;
        }
        for (count, what) in [(self.unclaimed, "with no claim"), (self.unreadable, "unreadable")] {
            if count > 0 {
                write!(text, ", {count} {what}")?;
            }
        }
        writeln!(text)
    }
}

impl FalseClaim {
    fn write(&self, text: &mut dyn Write) -> io::Result<()> {
        let FalseClaim { file, line, deal, rules, claimed, replayed, holds_under } = self;
        writeln!(text, "{file}, line {line}: {deal}")?;
        writeln!(text, "  claimed:  {claimed}")?;
        writeln!(text, "  replayed: {} ({rules} rules)", Summary(replayed.outcome))?;
        if !holds_under.is_empty() {
            let names: Vec<&str> = holds_under.iter().map(|rules| rules.name()).collect();
            writeln!(text, "  the claim holds under --rules {}", names.join(" or "))?;
        }
        Ok(())
    }
}
