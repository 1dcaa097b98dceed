//! A family, laid out for a page that draws it.

use bmn_draw::Layout;
use bmn_rules::{Deal, Length};
use serde::Serialize;

use super::Family;

/// `FamilyData` in the pages' types.
#[derive(Serialize)]
pub struct FamilyMap {
    endless: bool,
    roots: usize,
    start: usize,
    positions: Vec<Deal>,
    depths: Vec<u64>,
    fair: Vec<FairDeal>,
    bounds: [(i32, i32); 2],
    points: Vec<(i32, i32)>,
    branches: String,
    game: String,
}

#[derive(Serialize)]
struct FairDeal {
    index: usize,
    second_leads: bool,
    /// The whole game, or the lead-in of an endless one.
    #[serde(flatten)]
    length: Length,
}

impl FamilyMap {
    /// Lays a family out, with the game that it was asked about marked.
    pub fn of(Family { fair: replayed, tree: family, start: deal, .. }: &Family) -> FamilyMap {
        let members = family.members();
        let start = family.index_of(deal).expect("a deal is in its own family");
        let layout = Layout::of(family, start);
        let fair = |&super::FairDeal { index, second_leads, length, .. }| FairDeal {
            index,
            second_leads,
            length: length.unwrap_or(members[index].to_root),
        };
        FamilyMap {
            endless: family.outcome().period().is_some(),
            roots: family.roots(),
            start,
            positions: (0..members.len()).map(|index| family.position(index)).collect(),
            depths: members.iter().map(|member| member.to_root.tricks).collect(),
            fair: replayed.iter().map(fair).collect(),
            bounds: layout.bounds(),
            points: layout.points,
            branches: layout.branches,
            game: layout.game,
        }
    }
}
