//! Playing out many games of one deck, whose endless ones fall into the same few cycles.

use bmn_rules::Rules;
use rustc_hash::FxHashMap;

use crate::{Fate, PackedIn, Word, packed::Reached};

/// One in so many positions of a cycle is kept, so a game that joins it is known that soon.
const SPACING: usize = 32;
/// They take up to 7 MB.
const MOST_LANDMARKS: usize = 25_000;

/// The cycles that have been met, so that no game need go round one of them again.
#[derive(Debug)]
pub struct Fates<W> {
    rules: Rules,
    /// Positions of cycles, each with the least of its own.
    landmarks: FxHashMap<PackedIn<W>, PackedIn<W>>,
}

impl<W: Word> Fates<W> {
    /// For games with this ending.
    pub fn under(rules: Rules) -> Fates<W> {
        Fates { rules, landmarks: FxHashMap::default() }
    }

    /// Where a position leads, unless that takes more than [`Word::PATIENCE`] to see.
    pub fn of(&mut self, start: PackedIn<W>) -> Option<Fate<W>> {
        let is_known = |position: &PackedIn<W>| self.landmarks.contains_key(position);
        match start.play_out(self.rules, is_known)? {
            Reached::End(fate) => Some(fate),
            Reached::Cycle(position) => {
                let known = self.landmarks.get(&position).copied();
                Some(Fate::Endless { least: known.unwrap_or_else(|| self.learn(position)) })
            }
        }
    }

    /// Keeps some positions of the cycle through this one, and gives its least.
    fn learn(&mut self, position: PackedIn<W>) -> PackedIn<W> {
        let (least, room) = (position.least_of_cycle(), MOST_LANDMARKS - self.landmarks.len());
        self.landmarks
            .extend(least.round_its_cycle().step_by(SPACING).take(room).map(|it| (it, least)));
        least
    }
}
