//! The cycles found so far, in a form that merges in any order and has a bounded size.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use bmn_engine::Family;
use bmn_rules::{Cycle, DEFAULT_MAX_TRICKS, Deal, Length, Rules, play};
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

/// The plain simulator denies what a search or backward play says of this position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} does not reach the cycle that it should")]
pub struct Disagreement(pub(crate) Deal);

/// What an endless fair deal leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reached {
    /// A cycle whose fair deals the plain simulator has all taken to it.
    Counted {
        /// Its canonical position.
        position: Deal,
        /// What is kept of it.
        cycle: FairCycle,
        /// Its fair deals.
        deals: Vec<Deal>,
    },
    /// A period or a family past the limit.
    TooLarge,
}

impl Reached {
    /// Follows a fair `deal` that should be endless, and counts a family of up to `max_positions`.
    pub fn by(deal: &Deal, max_positions: usize) -> Result<Reached, Disagreement> {
        let (Some(cycle), Ok(family)) = (cycle_of(deal)?, Family::of(deal, max_positions)) else {
            return Ok(Reached::TooLarge);
        };
        let replayed = family.replayed_deals().map_err(|_| Disagreement(deal.clone()))?;
        let deals: Vec<Deal> = replayed.into_iter().map(|(_, fair)| fair).collect();
        let first = deals.iter().min().filter(|_| deals.contains(deal));
        let deal = first.ok_or_else(|| Disagreement(deal.clone()))?.clone();
        let fair = FairCycle { deal, period: cycle.period, balanced: deals.len() as u64 };
        Ok(Reached::Counted { position: cycle.position, cycle: fair, deals })
    }
}

/// The cycle of a `position` that should be endless, unless it is too long to follow.
pub(crate) fn cycle_of(position: &Deal) -> Result<Option<Cycle>, Disagreement> {
    match Cycle::reached_by(position, Rules::Standard, DEFAULT_MAX_TRICKS) {
        None if play(position, Rules::Standard, DEFAULT_MAX_TRICKS).winner().is_some() => {
            Err(Disagreement(position.clone()))
        }
        cycle => Ok(cycle),
    }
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
    /// The wide cycles that ring search has found, by their canonical positions.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub wide: BTreeSet<Deal>,
    /// Positions whose games did not end, but whose period or family is too large to count.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub uncounted: BTreeSet<Deal>,
}

impl Findings {
    /// The most cycles with a fair deal that are kept, in text order, beside the longest.
    pub const MAX_FAIR: usize = 50_000;
    /// The most other cycles that are kept: those with the longest periods.
    pub const MAX_OTHERS: usize = 20_000;
    const MAX_MODULES: usize = 20_000;
    const MAX_WIDE: usize = 1_000;
    const MAX_UNCOUNTED: usize = 100;

    /// Adds `more`. The result does not depend on order or grouping.
    pub fn merge(&mut self, more: Findings) {
        self.fair.extend(more.fair);
        if self.fair.len() > Findings::MAX_FAIR {
            let longest = self.fair().min_by_key(|&(name, it)| rank(name, it.period));
            let longest = longest.map(|(name, cycle)| (name.clone(), cycle.clone()));
            self.keep_first_fair();
            self.fair.extend(longest);
        }
        keep_first(&mut self.others, more.others, Findings::MAX_OTHERS);
        keep_first(&mut self.modules, more.modules, Findings::MAX_MODULES);
        keep_first(&mut self.wide, more.wide, Findings::MAX_WIDE);
        keep_first(&mut self.uncounted, more.uncounted, Findings::MAX_UNCOUNTED);
    }

    /// Forgets the cycles with a fair deal past the limit, even the longest.
    pub fn keep_first_fair(&mut self) {
        while self.fair.len() > Findings::MAX_FAIR {
            self.fair.pop_last();
        }
    }

    /// Whether each list is full: the cycles with a fair deal, the wide ones, the positions that are
    /// not counted, and the modules.
    pub fn full_lists(&self) -> [bool; 4] {
        [
            self.fair.len() >= Findings::MAX_FAIR,
            self.wide.len() >= Findings::MAX_WIDE,
            self.uncounted.len() >= Findings::MAX_UNCOUNTED,
            self.modules.len() >= Findings::MAX_MODULES,
        ]
    }

    pub(crate) fn add_other(&mut self, Cycle { position, period }: Cycle) {
        if !self.fair.contains_key(&position) {
            self.others.insert((Reverse(period.tricks), Reverse(period.cards), position));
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
        let fair =
            self.fair().map(|(name, it)| Cycle { position: name.clone(), period: it.period });
        let cycles = fair.chain(self.others().next());
        cycles.min_by(|one, other| {
            rank(&one.position, one.period).cmp(&rank(&other.position, other.period))
        })
    }
}

/// Sorts the longest period first.
fn rank(position: &Deal, period: Length) -> (Reverse<(u64, u64)>, &Deal) {
    (Reverse((period.tricks, period.cards)), position)
}

fn keep_first<T: Ord>(kept: &mut BTreeSet<T>, more: BTreeSet<T>, most: usize) {
    kept.extend(more);
    while kept.len() > most {
        kept.pop_last();
    }
}

#[test]
fn a_game_that_ends_is_an_error_and_a_large_family_is_an_outcome_of_its_own() {
    let reached = |deal: &str, cap| Reached::by(&deal.parse().unwrap(), cap);
    assert!(
        matches!(reached("J--/-J-", 3), Ok(Reached::Counted { deals, .. }) if deals.len() == 1)
    );
    assert_eq!(reached("J--/-J-", 2), Ok(Reached::TooLarge));
    assert!(reached("J-/--", 3).is_err());
}

#[test]
fn a_full_list_keeps_its_longest_cycle_wherever_that_sorts() {
    // The cycles are made up. Nothing here replays them.
    let mut more = Findings::default();
    for number in 0..=Findings::MAX_FAIR as u64 + 9 {
        let hand = format!("{number:016b}").replace('0', "-").replace('1', "J");
        let deal: Deal = format!("{hand}/-").parse().unwrap();
        let period = Length { cards: number, tricks: number };
        more.fair.insert(deal.clone(), FairCycle { deal, period, balanced: 1 });
    }
    let (longest, mut all) = (more.longest(), Findings::default());
    all.merge(more);
    assert_eq!((all.longest(), all.fair.len()), (longest, Findings::MAX_FAIR + 1));
    assert_eq!(all.full_lists(), [true, false, false, false]);
}
