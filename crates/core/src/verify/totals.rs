//! The totals in the JSON of bmn's own commands. The games in it are checked as any others are.

use std::{collections::HashSet, error::Error};

use bmn_engine::{DEFAULT_MAX_POSITIONS, Family};
use bmn_records::Settled;
use bmn_rules::{Deal, Game, Measure, Seat};
use bmn_runner::Audit;
use bmn_searches::census::{check_settled, in_atlas};
use serde::Deserialize;
use serde_json::from_str;

use crate::{Answer, answer::Fields};

/// The most that `bmn family --max-positions` allows.
const MOST_POSITIONS: usize = 100_000_000;

type Checking<T> = Result<T, Box<dyn Error>>;

pub struct Checked {
    pub audit: Audit,
    /// The figures that only doing the work again could prove.
    pub unproven: Option<&'static str>,
    /// Deals that were checked here, and have no claim of their own.
    pub deals: HashSet<Deal>,
}

/// Checks the object that `family`, `census`, `atlas`, `stats`, `loops` or `hunt` prints.
pub fn check(text: &str) -> Checking<Checked> {
    let fields = Fields::of(text)?;
    if !fields.has("deck") {
        return family(from_str(text)?);
    }
    // A report keeps the finds of the journals whose counts it leaves out.
    let has_uncounted_finds = fields.has("duplicates") || fields.has("rejected");
    let mut audit = Audit::default();
    let unproven = match fields.answer()? {
        Some(Answer::Hunt(hunt)) => Some(hunt.check(&mut audit)),
        Some(Answer::Pool(pool)) => Some(pool.check(&mut audit)),
        Some(Answer::Census(census)) => Some(census.check(has_uncounted_finds, &mut audit)?),
        Some(Answer::Stats(stats)) => Some(stats.check(has_uncounted_finds, &mut audit)),
        Some(Answer::Loops(loops)) => Some(loops.check(&mut audit)),
        None => {
            let row: Settled = from_str(text)?;
            check_settled(&mut audit, &row);
            in_atlas(row.deck).is_none().then_some("the totals of a deck that is not in the atlas")
        }
    };
    Ok(Checked { audit, unproven, deals: HashSet::new() })
}

#[derive(Deserialize)]
struct FamilyTotals {
    positions: usize,
    balanced: usize,
    deals: Vec<Deal>,
    #[serde(default)]
    second_player_leads: Vec<Deal>,
    longest: Option<Game>,
}

fn family(claimed: FamilyTotals) -> Checking<Checked> {
    let first = claimed.deals.first().ok_or("it lists no deal")?;
    let family = Family::of(first, claimed.positions.clamp(DEFAULT_MAX_POSITIONS, MOST_POSITIONS))?;
    let (fair, mut audit) = (family.replayed_deals()?, Audit::default());
    audit.agree("positions", claimed.positions, family.members().len());
    audit.agree("balanced", claimed.balanced, fair.len());
    let deals: HashSet<Deal> = fair.iter().map(|(_, deal)| deal.clone()).collect();
    let listed: HashSet<&Deal> = claimed.deals.iter().collect();
    audit.agree(
        "the number of different deals",
        [listed.len(), claimed.deals.len()],
        [fair.len(); 2],
    );
    for deal in &claimed.deals {
        audit.require(deals.contains(deal), || {
            format!("{deal} is not a fair deal in the family of {first}")
        });
    }
    // The seats are those of the deal that was asked about, which may be on either side.
    let members = family.members();
    let seated = |seat| fair.iter().filter(move |(index, _)| members[*index].leader == Some(seat));
    let second: HashSet<&Deal> = claimed.second_player_leads.iter().collect();
    let is_side = |seat| second == seated(seat).map(|(_, deal)| deal).collect();
    audit.require(is_side(Seat::First) || is_side(Seat::Second), || {
        "second_player_leads is not the deals that one player leads".to_owned()
    });
    let longest = [Measure::Tricks, Measure::Cards].map(|by| family.longest(by));
    audit.require(longest.contains(&claimed.longest), || {
        "longest is not the family's longest game".to_owned()
    });
    Ok(Checked { audit, unproven: None, deals })
}
