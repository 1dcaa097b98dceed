//! Which search for loops to run, as the runner sees it.

use std::{cell::Cell, ops::Range};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Kernel};
use bmn_loops::{Builder, Disagreement, FairCycle, Findings, KnownModule, Reached};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Rules, play};
use bmn_runner::{Audit, Choose, Error, Halt, Hardware, Search, Setting, Units, Worker};
use serde::{Deserialize, Serialize};

use crate::options::{checked, fresh_seed};

crate::options! {
    /// The options of a search for endless games. With no limit, it goes on until it is stopped.
    LoopsOptions {
        /// The cards that every loop must use, at most 120. The default is those of the loop to start
        /// from, or else the standard deck.
        deck: Deck,
        /// With a unit's number, this decides its random choices. The default is random.
        seed: u64,
        /// A loop to start from, as well as from nothing.
        from: Deal,
        /// How many units of work the whole run does, each of a few seconds at most.
        units: u64,
    }
}

impl Choose for LoopsOptions {
    type Search = LoopsPlan;

    fn choose(&self, stored: Option<&LoopsPlan>, _: Setting) -> Result<LoopsPlan, Error> {
        let from = self.from.as_ref();
        let deck = self.deck.or(stored.map(|stored| stored.deck)).or(from.map(Deal::deck));
        checked(LoopsPlan {
            deck: deck.unwrap_or(Deck::STANDARD),
            seed: self.seed.or(stored.map(|stored| stored.seed)).unwrap_or_else(fresh_seed),
            from: from.or(stored.and_then(|stored| stored.from.as_ref())).cloned(),
            units: self.units.or(stored.and_then(|stored| stored.units)),
        })
    }
}

/// The parameters of a search for loops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoopsPlan {
    /// The cards that every loop must use.
    pub deck: Deck,
    /// With a unit's number, this decides its random choices.
    pub seed: u64,
    /// A loop to start from.
    pub from: Option<Deal>,
    /// How many units of work to do in all.
    pub units: Option<u64>,
}

impl LoopsPlan {
    pub(super) fn builder(&self) -> Result<Builder, Error> {
        Builder::new(self.deck, self.seed, self.from.as_ref())
            .map_err(|cause| Error::BadInput(cause.to_string()))
    }

    /// The modules of the main joint that are known to a run with these findings.
    pub fn modules(&self, findings: &Findings) -> Result<Vec<KnownModule>, Error> {
        Ok(self.builder()?.modules(findings))
    }
}

pub(super) fn failed_replay(cause: Disagreement) -> Error {
    Error::Replay(cause.to_string())
}

impl Search for LoopsPlan {
    const COMMAND: &'static str = "loops";
    const IDENTITY: &'static [&'static str] = &["deck", "seed", "from"];
    const NEEDS_COUNTS: bool = false;
    type Findings = Findings;

    fn method(&self) -> u32 {
        Builder::METHOD
    }

    fn has_had_method(&self, method: u32) -> bool {
        (1..=Builder::METHOD).contains(&method)
    }

    fn check(&self) -> Result<(), Error> {
        self.builder().map(drop)
    }

    fn hardware(&self) -> Hardware {
        Hardware::NoKernel
    }

    fn units(&self) -> Units {
        Units::growing(0, 0)
    }

    fn size(&self) -> Option<u128> {
        self.units.map(u128::from)
    }

    fn worker(&self, _: Box<dyn Kernel>) -> Result<Box<dyn Worker<Findings> + '_>, Error> {
        Ok(Box::new(LoopsWorker(self.builder()?)))
    }

    fn merge(&self, total: &mut Findings, more: Findings) {
        total.merge(more);
    }

    fn finds(findings: &Findings) -> Findings {
        findings.clone()
    }

    fn repeatable(mut findings: Findings) -> Findings {
        findings.keep_first_fair();
        findings
    }

    fn audit(&self, findings: &Findings, _units: u128) -> Audit {
        let fair: Vec<_> = findings.fair().collect();
        let others: Vec<_> = findings.others().collect();
        let wrong_fair = fair.iter().filter_map(|&(position, claim)| {
            let holds = claim.deal.deck() == self.deck
                && matches!(Reached::by(&claim.deal, DEFAULT_MAX_POSITIONS), Ok(Reached::Counted { position: name, cycle, .. }) if (&name, &cycle) == (position, claim));
            let FairCycle { deal, period, balanced } = claim;
            (!holds).then(|| format!("{deal} is not the first of {balanced} fair deals of {} that reach {position}, with a period of {period}", self.deck))
        });
        let wrong_others = others.iter().filter_map(|cycle @ Cycle { position, period }| {
            let holds = (position.players(), position.deck()) == (2, self.deck)
                && Cycle::reached_by(position, Rules::Standard, period.tricks).as_ref()
                    == Some(cycle);
            (!holds).then(|| {
                format!("{position} is not a cycle of {} with a period of {period}", self.deck)
            })
        });
        let mut audit = Audit {
            checked: (fair.len() + others.len()) as u64,
            failures: wrong_fair.chain(wrong_others).collect(),
        };
        for deal in findings.uncounted.iter().chain(&findings.wide) {
            let goes_on = play(deal, Rules::Standard, DEFAULT_MAX_TRICKS).winner().is_none();
            audit.require(goes_on && (deal.players(), deal.deck()) == (2, self.deck), || {
                format!("{deal} is not an endless position of {}", self.deck)
            });
        }
        audit
    }
}

struct LoopsWorker(Builder);

impl Worker<Findings> for LoopsWorker {
    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Findings)>, Error> {
        let halted = Cell::new(units[0].is_empty());
        let findings = self.0.work(units[0].start as u64, &|| {
            halted.set(halted.get() || halt());
            halted.get()
        });
        let findings = findings.map_err(failed_replay)?;
        Ok(vec![if halted.get() { (0, Findings::default()) } else { (1, findings) }])
    }
}
