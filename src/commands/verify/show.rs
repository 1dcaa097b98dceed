//! A verdict as text.

use std::io::{self, Write};

use bmn_core::{Failure, FalseClaim, Verdict, unstable::MOST_LISTED};

use crate::{commands::play::Summary, output::note};

/// Says on stderr what was not checked.
pub fn notes(verdict: &Verdict) {
    verdict.errors.iter().for_each(|error| note(format_args!("error: {error}")));
    if verdict.unreadable > verdict.errors.len() as u64 {
        note(format_args!(
            "error: only the first {MOST_LISTED} of {} are listed",
            verdict.unreadable
        ));
    }
    verdict.ignored.iter().for_each(|column| note(format_args!("ignored in {column}")));
    for what in &verdict.unproven {
        note(format_args!("only a recomputation could prove, in {what}"));
    }
}

pub fn write(text: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
    for failure in &verdict.failures {
        match failure {
            Failure::Claim(claim) => write_claim(text, claim)?,
            Failure::Other { reason, .. } => writeln!(text, "{reason}")?,
        }
    }
    write!(text, "{} checked, {} failed", verdict.checked, verdict.failed)?;
    if verdict.failed > verdict.failures.len() as u64 {
        write!(text, " (the first {MOST_LISTED} are listed)")?;
    }
    for (count, what) in [(verdict.unclaimed, "with no claim"), (verdict.unreadable, "unreadable")]
    {
        if count > 0 {
            write!(text, ", {count} {what}")?;
        }
    }
    writeln!(text)
}

fn write_claim(text: &mut dyn Write, claim: &FalseClaim) -> io::Result<()> {
    let FalseClaim { file, line, deal, rules, claimed, replayed, holds_under } = claim;
    writeln!(text, "{file}, line {line}: {deal}")?;
    writeln!(text, "  claimed:  {claimed}")?;
    writeln!(text, "  replayed: {} ({rules} rules)", Summary(replayed.outcome))?;
    if !holds_under.is_empty() {
        let names: Vec<&str> = holds_under.iter().map(|rules| rules.name()).collect();
        writeln!(text, "  the claim holds under --rules {}", names.join(" or "))?;
    }
    Ok(())
}
