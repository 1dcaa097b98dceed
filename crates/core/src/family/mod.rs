//! Playing backwards.

pub(crate) mod map;

use std::{io, sync::Arc};

pub use bmn_engine::DEFAULT_MAX_POSITIONS;
use bmn_rules::{Deal, Game, Length, Measure, Seat};
use serde::Serialize;

use crate::Error;

/// Every position that flows into one ending or cycle. Once [sorted](Family::sorted), it serializes
/// as `bmn family --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Family {
    /// How many positions there are.
    pub positions: usize,
    /// How many of them are fair deals.
    pub balanced: usize,
    /// Those deals.
    pub deals: Vec<Deal>,
    /// The ones in which the player who was dealt the second hand leads.
    pub second_player_leads: Vec<Deal>,
    /// The longest game from one of them, unless they are endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longest: Option<Game>,
    #[serde(skip)]
    fair: Vec<FairDeal>,
    #[serde(skip)]
    start: Deal,
    #[serde(skip)]
    tree: Arc<bmn_engine::Family>,
}

/// A fair deal of a [`Family`], which the plain simulator has replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FairDeal {
    /// The hands.
    pub deal: Deal,
    /// Its game, unless that is endless.
    pub length: Option<Length>,
    /// Whether the player who was dealt the second hand leads.
    pub second_leads: bool,
    /// Its place among the [members](Family::members).
    pub index: usize,
}

/// A position of a [`Family`]. It serializes as `bmn family --positions --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The hands, the leader's first.
    pub position: Deal,
    /// The position after its trick, unless that ends the game.
    pub next: Option<Deal>,
    /// Whether it is a fair deal.
    pub balanced: bool,
    /// The tricks to the end of the game, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tricks: Option<u64>,
    /// The tricks to the cycle, if it is endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lead_in_tricks: Option<u64>,
}

/// The family of `deal` under the standard rules, unless it has more than `max_positions`.
///
/// ```
/// let family = bmn_core::family(&"J--/-J-".parse()?, bmn_core::DEFAULT_MAX_POSITIONS)?;
/// assert_eq!(family.members().filter(|member| member.lead_in_tricks == Some(0)).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn family(deal: &Deal, max_positions: usize) -> Result<Family, Error> {
    let tree = bmn_engine::Family::of(deal, max_positions)?;
    let describe = |(index, deal)| FairDeal {
        index,
        deal,
        length: tree.length(index),
        second_leads: tree.members()[index].leader == Some(Seat::Second),
    };
    let fair = tree.replayed_deals()?.into_iter().map(describe).collect();
    Ok(Family::new(deal.clone(), Arc::new(tree), fair, Measure::Tricks))
}

impl Family {
    fn new(start: Deal, tree: Arc<bmn_engine::Family>, fair: Vec<FairDeal>, by: Measure) -> Family {
        let deal = |fair: &FairDeal| fair.deal.clone();
        Family {
            positions: tree.members().len(),
            balanced: fair.len(),
            deals: fair.iter().map(deal).collect(),
            second_player_leads: fair.iter().filter(|fair| fair.second_leads).map(deal).collect(),
            longest: tree.longest(by),
            fair,
            start,
            tree,
        }
    }

    /// The same with the longest games first, by this measure. Endless deals go in text order.
    pub fn sorted(mut self, by: Measure) -> Family {
        let key = |fair: &FairDeal| fair.length.map(|length| by.key(length));
        self.fair.sort_by(|one, other| key(other).cmp(&key(one)).then(one.deal.cmp(&other.deal)));
        Family::new(self.start, self.tree, self.fair, by)
    }

    /// Each of [`Family::deals`], with its game.
    pub fn fair_deals(&self) -> &[FairDeal] {
        &self.fair
    }

    /// How many positions its cycle has, if it is endless.
    pub fn cycle_positions(&self) -> Option<usize> {
        self.tree.outcome().period().map(|_| self.tree.roots())
    }

    /// Whether each player has the other's hand after going once round its cycle.
    pub fn swaps_seats(&self) -> bool {
        self.tree.outcome().period().is_some_and(|period| period.tricks > self.tree.roots() as u64)
    }

    /// Every position, starting with those of the cycle, or the one before the last trick.
    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.tree.members().iter().enumerate().map(|(index, member)| Member {
            position: self.tree.position(index),
            next: member.next.map(|next| self.tree.position(next)),
            balanced: member.balanced,
            tricks: self.tree.length(index).map(|length| length.tricks),
            lead_in_tricks: self.cycle_positions().map(|_| member.to_root.tricks),
        })
    }

    /// A picture of the whole family.
    pub fn svg(&self) -> String {
        bmn_draw::family_svg(&self.tree, &self.start)
    }

    /// A figure for print: the fair deals and their paths, each position with its hands.
    pub fn figure(&self) -> Result<String, Error> {
        bmn_draw::figure_svg(&self.tree, &self.start)
            .map_err(|cause| Error::new(crate::ErrorKind::TooLarge, cause))
    }

    /// Writes the family as a graph for Graphviz.
    pub fn write_dot(&self, to: &mut impl io::Write) -> io::Result<()> {
        bmn_draw::write_family_dot(&self.tree, to)
    }
}
