//! The longest games found, one per family.

use bmn_engine::{PackedIn, Word};
use bmn_rules::{Deal, Game, Length, Measure};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A game, with the position from which its last trick starts, which names its family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub game: Game,
    pub family: Deal,
}

/// The best finds by one measure, longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Leaders(pub Vec<Find>);

impl Leaders {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that could join the best `keep` of `others`.
    pub fn admitted_to(&self, others: &Leaders, by: Measure, keep: usize) -> Leaders {
        let admitted = others.admitting(by, keep);
        Leaders(self.0.iter().filter(|find| admitted(find.game.length)).cloned().collect())
    }

    /// A test of whether a game of some length could join the best `keep`.
    pub fn admitting(&self, by: Measure, keep: usize) -> impl Fn(Length) -> bool + use<> {
        let last_kept = self.0.get(keep - 1).map(|last| by.key(last.game.length));
        move |length| last_kept <= Some(by.key(length))
    }

    /// Adds a game, and unpacks it and names its family only if it could be among the best `keep`.
    pub fn offer<W: Word>(
        &mut self,
        by: Measure,
        keep: usize,
        deal: PackedIn<W>,
        length: Length,
        family: impl FnOnce() -> PackedIn<W>,
    ) {
        if self.admitting(by, keep)(length) {
            let find = Find { game: Game { deal: deal.deal(), length }, family: family().deal() };
            let ahead = |other: &Find| by.longest_first(&other.game, &find.game).is_le();
            let (place, kin) = (
                self.0.partition_point(ahead),
                self.0.iter().position(|other| other.family == find.family),
            );
            if kin.is_none_or(|kin| kin >= place) {
                kin.map(|kin| self.0.remove(kin));
                self.0.insert(place, find);
                self.0.truncate(keep);
            }
        }
    }

    pub fn merge(&mut self, by: Measure, keep: usize, more: Leaders) {
        let (admitted, before) = (self.admitting(by, keep), self.0.len());
        self.0.extend(more.0.into_iter().filter(|find| admitted(find.game.length)));
        if self.0.len() == before {
            return;
        }
        self.0.sort_by(|one, other| by.longest_first(&one.game, &other.game));
        let mut families = FxHashSet::default();
        self.0.retain(|find| families.len() < keep && families.insert(find.family.clone()));
    }
}
