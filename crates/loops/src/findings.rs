//! The cycles found so far, in a form that merges in any order and has a bounded size.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family};
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Length, Rules};
use serde::{Deserialize, Serialize};

/// A cycle that fair deals reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FairCycle {
    /// Of those deals, the one whose text sorts first.
    pub deal: Deal,
    /// The cycle's period.
    pub period: Length,
    /// How many such deals there are.
    pub balanced: u64,
}

impl FairCycle {
    /// The cycle that `position` reaches, with all its fair deals, if it has any and the plain
    /// simulator takes each of them to it.
    pub fn reached_by(position: &Deal) -> Option<(Cycle, FairCycle, Vec<Deal>)> {
        let cycle = cycle_of(position)?;
        let family = Family::of(position, DEFAULT_MAX_POSITIONS).ok()?;
        let deals: Vec<Deal> = family.balanced().map(|index| family.position(index)).collect();
        deals.iter().all(|deal| cycle_of(deal).as_ref() == Some(&cycle)).then_some(())?;
        let fair = FairCycle {
            deal: deals.iter().min()?.clone(),
            period: cycle.period,
            balanced: deals.len() as u64,
        };
        Some((cycle, fair, deals))
    }
}

pub(crate) fn cycle_of(position: &Deal) -> Option<Cycle> {
    Cycle::reached_by(position, Rules::Standard, DEFAULT_MAX_TRICKS)
}

/// What a search has built. The plain simulator has replayed all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// By the cycle's canonical position.
    pub(crate) fair: BTreeMap<Deal, FairCycle>,
    /// Other cycles, longest first: the tricks and cards of the period, and the canonical position.
    pub(crate) others: BTreeSet<(Reverse<u64>, Reverse<u64>, Deal)>,
    /// Modules that no other unit knows, each as the loop that it makes alone.
    pub(crate) modules: BTreeSet<Deal>,
}

impl Findings {
    /// The most cycles with a fair deal that are kept.
    pub const MAX_FAIR: usize = 50_000;
    /// The most other cycles that are kept: those with the longest periods.
    pub const MAX_OTHERS: usize = 20_000;
    const MAX_MODULES: usize = 20_000;

    /// Adds `more`. The result does not depend on order or grouping.
    pub fn merge(&mut self, more: Findings) {
        self.fair.extend(more.fair);
        self.others.extend(more.others);
        self.modules.extend(more.modules);
        while self.fair.len() > Findings::MAX_FAIR {
            self.fair.pop_last();
        }
        while self.others.len() > Findings::MAX_OTHERS {
            self.others.pop_last();
        }
        while self.modules.len() > Findings::MAX_MODULES {
            self.modules.pop_last();
        }
    }

    /// The cycles that have a fair deal, each with its canonical position.
    pub fn fair(&self) -> impl ExactSizeIterator<Item = (&Deal, &FairCycle)> {
        self.fair.iter()
    }

    /// The other cycles kept, longest first.
    pub fn others(&self) -> impl Iterator<Item = Cycle> {
        let others =
            self.others.iter().filter(|(_, _, position)| !self.fair.contains_key(position));
        others.map(|(Reverse(tricks), Reverse(cards), position)| Cycle {
            position: position.clone(),
            period: Length { cards: *cards, tricks: *tricks },
        })
    }

    /// The cycle with the most tricks in its period, then the most cards.
    pub fn longest(&self) -> Option<Cycle> {
        let fair = self
            .fair()
            .map(|(position, fair)| Cycle { position: position.clone(), period: fair.period });
        let all = fair.chain(self.others().next());
        all.min_by_key(|cycle| {
            (Reverse((cycle.period.tricks, cycle.period.cards)), cycle.position.clone())
        })
    }
}
