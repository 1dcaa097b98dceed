//! What a hunt has found.

use std::collections::BTreeMap;

use bmn_rules::{Deal, Game, Measure};
use serde::{Deserialize, Serialize};

use super::{leaders::Leaders, plan::HuntPlan};
use crate::Histogram;

/// What a hunt has found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finds {
    pub(super) by_tricks: Leaders,
    pub(super) by_cards: Leaders,
    /// An endless deal for each cycle, which is named by one of its positions.
    pub(super) endless: BTreeMap<Deal, Deal>,
    /// Whether any game of a large deck was given up on, having neither ended nor repeated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_undecided: bool,
    /// In a hunt of deals, the tricks of each game that reached the threshold.
    pub dealt: Histogram,
    /// The tricks of the same games after extension.
    pub extended: Histogram,
    /// In a hunt of forks, the same for each threshold that it has had.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub forks: BTreeMap<u64, LongGames>,
    /// The games that passed a record when they were found, by tricks, however few the lists keep.
    #[serde(default, skip_serializing_if = "Leaders::is_empty")]
    pub(super) records: Leaders,
}

/// Those of some games that reached one threshold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongGames {
    /// How many games were played.
    pub games: u64,
    /// The tricks of each that reached it, with any head start.
    pub dealt: Histogram,
    /// The tricks of the same games after extension, but for forks that no fair deal leads to.
    pub extended: Histogram,
}

impl LongGames {
    pub(crate) fn merge(&mut self, more: &LongGames) {
        self.games = self.games.saturating_add(more.games);
        self.dealt.merge(&more.dealt);
        self.extended.merge(&more.extended);
    }
}

impl Finds {
    /// The best games, longest first, one per family.
    pub fn best(&self, by: Measure) -> impl Iterator<Item = &Game> {
        self.leaders(by).0.iter().map(|find| &find.game)
    }

    /// The tricks of the longest game, if there is one.
    pub fn longest_tricks(&self) -> Option<u64> {
        self.best(Measure::Tricks).next().map(|game| game.length.tricks)
    }

    /// The endless deals, one per cycle.
    pub fn endless(&self) -> impl ExactSizeIterator<Item = &Deal> {
        self.endless.values()
    }

    /// The fields of a hunt's answer whose lists may lack something.
    pub fn capped(&self) -> Vec<String> {
        let endless = self.has_undecided || self.endless.len() >= HuntPlan::MAX_ENDLESS;
        let endless = endless.then_some("endless");
        let records = (self.records.0.len() >= HuntPlan::MAX_RECORDS).then_some("records");
        endless.into_iter().chain(records).map(String::from).collect()
    }

    /// Every finite game on any list.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Game> {
        [&self.by_tricks, &self.by_cards, &self.records]
            .into_iter()
            .flat_map(|it| &it.0)
            .map(|find| &find.game)
    }

    pub(super) fn leaders(&self, by: Measure) -> &Leaders {
        if by == Measure::Tricks { &self.by_tricks } else { &self.by_cards }
    }

    pub(super) fn leaders_mut(&mut self) -> [&mut Leaders; 2] {
        [&mut self.by_tricks, &mut self.by_cards]
    }

    pub(super) fn add_endless(&mut self, deals: impl IntoIterator<Item = (Deal, Deal)>) {
        for (cycle, deal) in deals {
            if self.endless.get(&cycle).is_none_or(|kept| deal < *kept) {
                self.endless.insert(cycle, deal);
            }
            if self.endless.len() > HuntPlan::MAX_ENDLESS {
                self.endless.pop_last();
            }
        }
    }
}
