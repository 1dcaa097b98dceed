//! From the patterns that one unit of work builds to the cycles and fair deals that it reports.

use std::cmp::Reverse;

use bmn_rules::{Cycle, Deal, Deck};
use rustc_hash::FxHashSet;

use crate::{
    FairCycle, Findings, Halt, Random,
    findings::cycle_of,
    joint::Template,
    library::Library,
    pattern::{Layout, Pattern},
    values::{Demand, fillings},
};

/// How many cycles without a fair deal a unit reports, apart from its longest. There can be
/// millions, and each would take room in the journal.
const OTHERS_PER_UNIT: usize = 200;
/// The fillings tried of one balanced layout. The standard deck never has so many.
const MAX_FILLINGS: usize = 5_000;
/// The fillings tried of a pattern that might have the longest period so far.
const TRIES_FOR_LONGEST: usize = 4;
/// The rows of modules tried in all, when there are too many to try each.
const ROWS_PER_LIBRARY: u64 = 200_000;
/// What one trick on the plain simulator costs, in positions walked backwards.
const COST_OF_REPLAY: u64 = 8;

pub(crate) struct Harvest<'a> {
    pub(crate) findings: Findings,
    deck: Deck,
    supply: Demand,
    halt: Halt<'a>,
    random: Random,
    /// The work left, in positions walked backwards. Counting it keeps a unit short and repeatable.
    budget: u64,
    longest: u64,
    patterns: FxHashSet<u64>,
    deals: FxHashSet<Deal>,
}

impl<'a> Harvest<'a> {
    pub(crate) fn new(deck: Deck, budget: u64, random: Random, halt: Halt<'a>) -> Harvest<'a> {
        Harvest {
            findings: Findings::default(),
            deck,
            supply: Demand::met_by(deck),
            halt,
            random,
            budget,
            longest: 0,
            patterns: FxHashSet::default(),
            deals: FxHashSet::default(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.budget == 0 || (self.halt)()
    }

    fn spend(&mut self, work: u64) {
        self.budget = self.budget.saturating_sub(work);
    }

    /// Completes each anchor to the whole deck, the longest first: those lead to fair deals most often.
    pub(crate) fn combine<'t>(
        &mut self,
        library: &Library,
        anchors: impl Iterator<Item = &'t Template>,
        random: &mut Random,
    ) -> Option<()> {
        let mut anchors: Vec<_> =
            anchors.filter(|anchor| library.rows_beside(anchor) > 0).collect();
        anchors.sort_by_key(|anchor| Reverse(anchor.places().len()));
        let rows = ROWS_PER_LIBRARY.div_ceil(anchors.len().max(1) as u64);
        for (done, anchor) in anchors.iter().enumerate() {
            let share = self.budget / (anchors.len() - done).min(32) as u64;
            let floor = self.budget - share;
            library.complete(anchor, rows, random, |hand| {
                let pattern = Pattern::of(hand, &library.joint().small)?;
                self.gather(&pattern);
                (self.budget > floor && !self.is_over()).then_some(())
            });
            (!self.is_over()).then_some(())?;
        }
        Some(())
    }

    /// Takes every cycle of `pattern` that has a fair deal, and a sample of the rest.
    pub(crate) fn gather(&mut self, pattern: &Pattern) {
        self.spend(COST_OF_REPLAY * pattern.tricks() as u64);
        if !self.patterns.insert(pattern.key()) {
            return;
        }
        if self.deck.size().is_multiple_of(2) {
            let walked = pattern.walk_back(self.supply, |layout| self.take_fair(layout));
            self.spend(walked as u64);
        }
        // Where a cycle swaps the seats, its period passes through each position twice.
        let may_be_longest = 2 * pattern.most_positions() as u64 > self.longest;
        let has_room = self.findings.others.len() < OTHERS_PER_UNIT;
        let layout = pattern.layout(0);
        for _ in 0..if may_be_longest { TRIES_FOR_LONGEST } else { has_room.into() } {
            let filling = fillings(layout.places, self.deck, 1, &mut self.random).pop();
            let Some(Cycle { position, period }) =
                filling.and_then(|cards| cycle_of(&layout.filled(&cards)))
            else {
                return;
            };
            self.spend(COST_OF_REPLAY * 4 * period.tricks);
            if (has_room || period.tricks > self.longest)
                && !self.findings.fair.contains_key(&position)
            {
                self.findings.others.insert((
                    Reverse(period.tricks),
                    Reverse(period.cards),
                    position,
                ));
            }
            self.longest = self.longest.max(period.tricks);
        }
    }

    fn take_fair(&mut self, layout: Layout) {
        if self.is_over() {
            return;
        }
        for cards in fillings(layout.places, self.deck, MAX_FILLINGS, &mut self.random) {
            let deal = layout.filled(&cards);
            if !self.deals.contains(&deal)
                && !self.is_over()
                && let Some((cycle, fair, deals)) = FairCycle::reached_by(&deal)
            {
                self.spend(fair.balanced * cycle.period.tricks * COST_OF_REPLAY);
                self.deals.extend(deals);
                self.findings.fair.insert(cycle.position, fair);
            }
            self.deals.insert(deal);
        }
    }
}
