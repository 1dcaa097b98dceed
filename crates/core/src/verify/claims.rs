//! One claim against the plain simulator.

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family};
use bmn_notation::{Claim, Entry, Options};
use bmn_rules::{Deal, Outcome, Rules, play};

/// How claims are replayed.
#[derive(Clone, Copy)]
pub struct Judge {
    /// For claims that name no ending.
    pub rules: Rules,
    /// A replay past this fails its claim.
    pub max_tricks: u64,
}

/// What a replay shows of a claim.
pub enum Finding {
    Holds,
    /// The game is this, and not as claimed.
    False(Outcome),
    /// The game is as claimed, but something else is not.
    Miscounted(String),
    /// Why it cannot be checked.
    Unknown(String),
}

impl Judge {
    pub fn rules_of(&self, claim: &Claim) -> Rules {
        claim.rules().unwrap_or(self.rules)
    }

    fn replay(&self, deal: &Deal, claim: &Claim, rules: Rules) -> Outcome {
        play(deal, rules, claim.cap().map_or(self.max_tricks, |cap| cap.min(self.max_tricks)))
    }

    pub fn check(&self, deal: &Deal, claim: &Claim) -> Finding {
        let outcome = self.replay(deal, claim, self.rules_of(claim));
        if !claim.holds_for(&outcome) {
            Finding::False(outcome)
        } else if claim.is_fair.is_some_and(|is_fair| is_fair != deal.is_balanced()) {
            Finding::Miscounted(format!(
                "{deal} is {}a fair deal",
                if deal.is_balanced() { "" } else { "not " }
            ))
        } else if claim.family() == [None; 2] {
            Finding::Holds
        } else {
            self.recount(deal, claim, &outcome)
        }
    }

    /// Checks a claim's counts of the deal's family.
    fn recount(&self, deal: &Deal, claim: &Claim, outcome: &Outcome) -> Finding {
        let family = match Family::of(deal, DEFAULT_MAX_POSITIONS) {
            Ok(family) => family,
            Err(cause) => return Finding::Unknown(format!("{cause}, too many to recount")),
        };
        // Another ending stops some of the family's games short of its cycle.
        let rules = self.rules_of(claim);
        let stays = |&index: &usize| {
            rules == Rules::Standard
                || outcome.period().is_none()
                || play(&family.position(index), rules, self.max_tricks).period().is_some()
        };
        let counts = [
            ("positions", family.members().len()),
            ("fair deals", family.balanced().filter(stays).count()),
        ];
        let wrong = claim.family().into_iter().zip(counts).find_map(|(claimed, (what, actual))| {
            let wrong = claimed.filter(|&claimed| claimed != actual as u64)?;
            Some(format!("the family of {deal} has {actual} {what}, not {wrong}"))
        });
        wrong.map_or(Finding::Holds, Finding::Miscounted)
    }

    /// The other endings under which a claim is true.
    pub fn other_endings(&self, deal: &Deal, claim: &Claim) -> Vec<Rules> {
        let others = Rules::ALL.iter().copied().filter(|&other| other != self.rules_of(claim));
        others.filter(|&other| claim.holds_for(&self.replay(deal, claim, other))).collect()
    }

    /// The options that read an entry in a way that makes it true.
    pub fn other_readings(&self, entry: &Entry, options: &Options) -> Vec<&'static str> {
        let holds = |Entry { deal, claim, .. }: &Entry| {
            claim.as_ref().is_ok_and(|claim| matches!(self.check(deal, claim), Finding::Holds))
        };
        entry.other_readings(options).filter(|(_, other)| holds(other)).map(|it| it.0).collect()
    }
}
