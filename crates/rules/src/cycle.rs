//! One name for each cycle, whatever the rotation or the seating.

use serde::{Deserialize, Serialize};

use crate::{Deal, Length, Outcome, Rules, Table, play};

/// A set of positions that repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cycle {
    /// The canonical form: of the cycle's positions, the one whose text sorts first.
    pub position: Deal,
    /// Play until a position returns with the players in the same seats.
    pub period: Length,
}

impl Cycle {
    /// The cycle that `deal` falls into, if it repeats within `max_tricks`.
    pub fn reached_by(deal: &Deal, rules: Rules, max_tricks: u64) -> Option<Cycle> {
        let Outcome::Endless { lead_in, period } = play(deal, rules, max_tricks) else {
            return None;
        };
        let mut table = Table::new(deal, rules);
        for _ in 0..lead_in.tricks {
            table.skip_trick();
        }
        let positions = (0..period.tricks).filter_map(|_| {
            table.skip_trick();
            table.position()
        });
        Some(Cycle { position: positions.min()?, period })
    }
}
