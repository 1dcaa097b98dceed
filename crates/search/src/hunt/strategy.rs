//! The two ways to hunt, and the threshold that rises as a hunt of forks goes on.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Hunt, pilot};
use crate::Error;

/// Which games a hunt plays.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Random deals.
    #[default]
    Deals,
    /// Games that share a long past with one just played. They suit a GPU.
    Forks,
}

impl Strategy {
    pub(super) fn is_default(&self) -> bool {
        *self == Strategy::default()
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Strategy {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Strategy, Self::Err> {
        Strategy::deserialize(serde::de::value::StrDeserializer::new(name))
    }
}

/// The game numbers at which the threshold of forks takes an equal step up. Each starts a unit or
/// falls in one, whose threshold is that of its first game.
const RISES: [u64; 4] = [1 << 30, 1 << 31, 1 << 32, 1 << 33];

/// By default it ends where long games are 2^8 times rarer, so that two cores can extend those of
/// 1e10 games a second. That loses a sixth of the finds as long as the record.
const DOUBLINGS: u32 = 8;

impl Hunt {
    /// The same hunt, of forks, whose threshold rises as far as suits the deck.
    pub fn of_forks(self) -> Result<Hunt, Error> {
        let pilot = pilot::tricks(self.deck)?;
        let top = pilot::default_threshold(&pilot) + pilot::tricks_for_doublings(&pilot, DOUBLINGS);
        Ok(Hunt { strategy: Strategy::Forks, max_threshold: Some(top.max(self.threshold)), ..self })
    }

    /// The number of a game from which the threshold rises no more.
    pub const LAST_RISE: u64 = RISES[RISES.len() - 1];

    /// The threshold of the unit that starts at this game number.
    pub(crate) fn threshold_at(&self, first: u128) -> u64 {
        let steps = RISES.partition_point(|&rise| u128::from(rise) <= first) as u128;
        let rise = self.max_threshold.map_or(0, |top| top.saturating_sub(self.threshold));
        self.threshold + (u128::from(rise) * steps / RISES.len() as u128) as u64
    }

    /// The mean threshold of the first so many games.
    pub(crate) fn mean_threshold(&self, games: f64) -> u64 {
        let step =
            |rise: u64| self.threshold_at(rise.into()) - self.threshold_at((rise - 1).into());
        let steps = RISES.map(|rise| step(rise) as f64 * (1.0 - rise as f64 / games).max(0.0));
        self.threshold + steps.iter().sum::<f64>().round() as u64
    }
}

#[test]
fn only_the_threshold_of_forks_rises() {
    let deals = Hunt::new(bmn_rules::Deck::STANDARD, 1).unwrap();
    let forks = Hunt { max_threshold: Some(404), ..deals.clone().of_forks().unwrap() };
    let firsts = [0, (1 << 30) - 1, 1 << 30, 5 << 30, 1 << 33, 1 << 60];
    assert_eq!(firsts.map(|first| forks.threshold_at(first)), [244, 244, 284, 364, 404, 404]);
    assert_eq!(
        [1e9, 2f64.powi(31), 1e18].map(|games| forks.mean_threshold(games)),
        [244, 264, 404]
    );
    assert_eq!((deals.threshold_at(1 << 60), deals.mean_threshold(1e18)), (244, 244));
}
