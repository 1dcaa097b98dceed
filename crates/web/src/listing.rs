//! What the Runs view asks for and is shown, wherever the runs are kept.

use std::collections::BTreeMap;

use bmn_core::{Deck, Error, Source, unstable::hunted_deck};
use serde::{Deserialize, Serialize};

use crate::RunView;

/// Which run a page shows, and how wide its plot is.
#[derive(Deserialize)]
#[allow(missing_docs)]
pub struct Wanted {
    pub run: Option<String>,
    pub width: u32,
}

/// `RunsData` in the pages' types.
#[derive(Default, Serialize)]
#[allow(missing_docs)]
pub struct Listing {
    pub dir: Option<String>,
    /// A command that starts a run in `dir`, from any working directory.
    pub first_hunt: Option<String>,
    pub names: Vec<String>,
    /// A further name for each deck that several of those hunt.
    pub pools: Vec<String>,
    pub name: Option<String>,
    pub run: Option<RunView>,
    /// How long ago it last saved, in words.
    pub idle: String,
    pub error: Option<String>,
    /// Of the packs that a page holds, those that make up `run`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    /// What is wrong with each pack or folder that cannot be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
}

/// What a run or a pack is to the pools.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It goes into this deck's.
    Hunts(Deck),
    /// It goes into none.
    Other,
    /// It goes into every pool, to be named there as left out.
    Unreadable,
}

impl Role {
    /// The role of what can be read.
    pub fn of(source: &Source) -> Result<Role, Error> {
        Ok(hunted_deck(source)?.map_or(Role::Other, Role::Hunts))
    }
}

/// For each deck that several of `runs` hunt, a name for their pool, and those runs.
pub fn pools<Run: Clone>(runs: &[(Run, Role)]) -> Vec<(String, Vec<Run>)> {
    let mut by_deck = BTreeMap::<Deck, Vec<Run>>::new();
    let mut unreadable = Vec::new();
    for (run, role) in runs {
        match role {
            Role::Hunts(deck) => by_deck.entry(*deck).or_default().push(run.clone()),
            Role::Unreadable => unreadable.push(run.clone()),
            Role::Other => {}
        }
    }
    let pools = by_deck.into_iter().rev().filter(|(_, runs)| runs.len() > 1);
    pools
        .map(|(deck, runs)| (format!("pool/{deck}"), [runs, unreadable.clone()].concat()))
        .collect()
}
