//! The search for endless games, as units of work for the runner.

use std::{cell::Cell, ops::Range};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Kernel};
use bmn_loops::{Builder, Disagreement, FairCycle, Findings, KnownModule, Reached};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Deck, Length, Rules, play};
use serde::{Deserialize, Serialize};

use crate::{Audit, Error, Glance, Halt, PooledLoops, Results, Search, Summarised, Units, Worker};

/// The parameters of a search for loops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loops {
    /// The cards that every loop must use.
    pub deck: Deck,
    /// With a unit's number, this decides its random choices.
    pub seed: u64,
    /// A loop to start from.
    pub from: Option<Deal>,
    /// How many units of work to do in all.
    pub units: Option<u64>,
}

impl Loops {
    fn builder(&self) -> Result<Builder, Error> {
        Builder::new(self.deck, self.seed, self.from.as_ref())
            .map_err(|cause| Error::BadInput(cause.to_string()))
    }

    /// The modules of the main joint that are known to a run with these findings.
    pub fn modules(&self, findings: &Findings) -> Result<Vec<KnownModule>, Error> {
        Ok(self.builder()?.modules(findings))
    }
}

impl From<Disagreement> for Error {
    fn from(cause: Disagreement) -> Error {
        Error::Replay(cause.to_string())
    }
}

impl Search for Loops {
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

    fn units(&self) -> Units {
        Units::growing(0, 0)
    }

    fn size(&self) -> Option<u128> {
        self.units.map(u128::from)
    }

    fn worker(&self, _: Box<dyn Kernel>) -> Result<Box<dyn Worker<Findings> + '_>, Error> {
        Ok(Box::new(self.builder()?))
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
            let holds = position.deck() == self.deck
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
            audit.require(goes_on && deal.deck() == self.deck, || {
                format!("{deal} is not an endless position of {}", self.deck)
            });
        }
        audit
    }
}

impl Worker<Findings> for Builder {
    fn work(&mut self, units: Range<u128>, halt: Halt) -> Result<(u128, Findings), Error> {
        let halted = Cell::new(units.is_empty());
        let findings = Builder::work(self, units.start as u64, &|| {
            halted.set(halted.get() || halt());
            halted.get()
        })?;
        Ok(if halted.get() { (0, Findings::default()) } else { (1, findings) })
    }
}

/// What `bmn loops --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LoopsSummary {
    /// The cards that every loop uses.
    pub deck: Deck,
    /// The seed of the run, or of the first of a pool's, whose JSON has none.
    #[serde(skip)]
    pub seed: u64,
    #[serde(rename = "seed", skip_serializing_if = "Option::is_none")]
    pub(crate) sole_seed: Option<u64>,
    /// In a pool, its runs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<PooledLoops>,
    /// The units of work done.
    pub units: u64,
    /// The time that they took, summed over shards.
    pub seconds: f64,
    /// The distinct cycles kept. Those without a fair deal are a sample.
    pub cycles: u64,
    /// How many of them have a fair deal.
    pub balanced_cycles: u64,
    /// How many fair deals they have in all.
    pub balanced_deals: u64,
    /// The cycles that have a fair deal, longest period first.
    pub found: Vec<FairCycle>,
    /// The longest period from any split.
    pub longest_period: Option<LongestPeriod>,
    /// The wide cycles that ring search found, whether or not they have a fair deal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wide: Vec<LongestPeriod>,
    /// The cycles kept that are not in `found`, longest first.
    #[serde(skip)]
    #[doc(hidden)]
    pub others: Vec<Cycle>,
    /// Positions that are left out of all this, because their period or family is too large to count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Deal>,
    /// In the standard deck, the deals in `found` whose cycles are not in the catalogue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncatalogued: Option<Vec<Deal>>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<&'static str>,
}

/// A cycle from any split, such as the one with the longest period.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LongestPeriod {
    /// The cycle's canonical position.
    pub deal: Deal,
    /// Its period.
    pub period: Length,
}

impl LoopsSummary {
    /// Sums up a run, after combining the modules that different units and shards found.
    #[doc(hidden)]
    pub fn of(results: &Results<Loops>) -> Result<LoopsSummary, Error> {
        let mut findings = results.findings.clone();
        results.search.builder()?.combine(&mut findings)?;
        let mut found: Vec<FairCycle> = findings.fair().map(|(_, fair)| fair.clone()).collect();
        found.sort_by_cached_key(|fair| {
            (std::cmp::Reverse((fair.period.tricks, fair.period.cards)), fair.deal.clone())
        });
        let (others, longest): (Vec<_>, _) = (findings.others().collect(), findings.longest());
        let shown = |Cycle { position, period }| LongestPeriod { deal: position, period };
        let replayed = |deal| Cycle::reached_by(deal, Rules::Standard, DEFAULT_MAX_TRICKS);
        let Loops { deck, seed, .. } = results.search;
        let [has_more_fair, has_more_wide, has_more_uncounted, _] = findings.full_lists();
        let capped = [
            ("found", has_more_fair),
            ("balanced_cycles", has_more_fair),
            ("balanced_deals", has_more_fair),
            ("cycles", has_more_fair || !others.is_empty()),
            ("wide", has_more_wide),
            ("uncounted", has_more_uncounted),
        ];
        let uncatalogued =
            found.iter().map(|it| &it.deal).filter(|it| bmn_records::is_uncatalogued(it));
        Ok(LoopsSummary {
            deck,
            seed,
            sole_seed: Some(seed),
            runs: Vec::new(),
            uncatalogued: (deck == Deck::STANDARD).then(|| uncatalogued.cloned().collect()),
            capped: capped.into_iter().filter(|(_, is)| *is).map(|(name, _)| name).collect(),
            units: results.effort.items,
            seconds: results.effort.seconds,
            cycles: (found.len() + others.len()) as u64,
            balanced_cycles: found.len() as u64,
            balanced_deals: found.iter().map(|fair| fair.balanced).sum(),
            found,
            uncounted: findings.uncounted.iter().cloned().collect(),
            longest_period: longest.map(shown),
            wide: findings.wide.iter().filter_map(replayed).map(shown).collect(),
            others,
        })
    }

    pub(crate) fn glance(&self) -> Glance {
        Glance {
            items: self.units,
            seconds: self.seconds,
            endless: self.found.iter().map(|fair| fair.deal.clone()).collect(),
            has_more_cycles: self.capped.contains(&"found"),
            ..Glance::new(Loops::COMMAND, self.deck)
        }
    }
}

impl Summarised for Loops {
    fn summary(results: &Results<Loops>) -> Result<impl Serialize, Error> {
        LoopsSummary::of(results)
    }

    fn glance(results: &Results<Loops>) -> Result<Glance, Error> {
        let Glance { deck, endless, has_more_cycles, .. } = LoopsSummary::of(results)?.glance();
        let progress = Glance::progress(results, deck, Some(results.search.seed));
        Ok(Glance { endless, has_more_cycles, ..progress })
    }
}
