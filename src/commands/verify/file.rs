//! The claims in one file of results.

use std::path::Path;

use bmn_notation::{Entry, Notation};

use super::tally::Tally;
use crate::deal_files;

pub fn check(path: &Path, notation: Notation, tally: &mut Tally) {
    let name = deal_files::name(path);
    let before = (tally.checked, tally.unreadable);
    let mut deals = 0u64;
    for entry in deal_files::entries(path, notation) {
        match entry {
            Ok(Entry { line, deal, claim: Ok(claim) }) => {
                deals += 1;
                tally.check(&name, line, deal, claim);
            }
            Ok(Entry { line, claim: Err(error), .. }) => {
                tally.refuse(format_args!("{name}, line {line}: {error}"));
            }
            Err(error) => tally.refuse(error),
        }
    }
    // Silence would look like a pass.
    if (tally.checked, tally.unreadable) == before {
        let why = match deals {
            0 => "there are no deals in it",
            _ => "no deal in it has a result, such as \"712 tricks\" or a column named tricks",
        };
        tally.refuse(format_args!("{name}: nothing to check: {why}"));
    }
}
