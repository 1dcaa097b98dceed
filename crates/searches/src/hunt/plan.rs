//! A hunt's parameters, and the threshold that rises as a hunt of forks goes on.

use bmn_rules::{Deck, Measure};
use bmn_runner::Error;
use serde::{Deserialize, Serialize};

use super::{pilot::Pilot, strategy::Strategy};

/// The game numbers at which the threshold of forks takes an equal step up. Each starts a unit or
/// falls in one, whose threshold is that of its first game.
const RISES: [u64; 4] = [1 << 30, 1 << 31, 1 << 32, 1 << 33];

/// By default it ends where long games are 2^8 times rarer, so that two cores can extend those of
/// 1e10 games a second. That loses a sixth of the finds as long as the record.
const DOUBLINGS: u32 = 8;

/// A hunt's parameters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HuntPlan {
    /// What is dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// Games of at least this many tricks are extended backwards.
    pub threshold: u64,
    /// How many games to keep by each measure, from 1 to [`HuntPlan::MAX_KEEP`].
    pub keep: usize,
    /// Which of the two lists to show.
    pub by: Measure,
    /// How many games to play in all.
    pub games: Option<u64>,
    /// A shard stops at a game of at least this many tricks.
    pub until_tricks: Option<u64>,
    /// A game of more tricks than this counts as a record, as one past the published record does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<u64>,
    /// Which games are played.
    #[serde(default, skip_serializing_if = "Strategy::is_default")]
    pub strategy: Strategy,
    /// With forks, the threshold rises to this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_threshold: Option<u64>,
}

impl HuntPlan {
    /// The longest list of best games.
    pub const MAX_KEEP: usize = 1000;
    /// The most cycles for which an endless deal is kept.
    pub const MAX_ENDLESS: usize = 1000;
    /// The most games past a record that are kept.
    pub const MAX_RECORDS: usize = 1000;

    /// Past the early units, where a hunt also looks at short games.
    pub const STEADY_UNIT: u64 = 1000;

    /// An open-ended hunt of deals, with the deck's default threshold.
    pub fn new(deck: Deck, seed: u64) -> Result<HuntPlan, Error> {
        let threshold = Pilot::of(deck)?.default_threshold();
        Ok(HuntPlan {
            deck,
            seed,
            threshold,
            keep: 10,
            by: Measure::Tricks,
            games: None,
            until_tricks: None,
            record: None,
            strategy: Strategy::Deals,
            max_threshold: None,
        })
    }

    /// The same hunt, of forks, whose threshold rises as far as suits the deck.
    pub fn of_forks(self) -> Result<HuntPlan, Error> {
        let pilot = Pilot::of(self.deck)?;
        let top = pilot.default_threshold() + pilot.tricks_for_doublings(DOUBLINGS);
        Ok(HuntPlan {
            strategy: Strategy::Forks,
            max_threshold: Some(top.max(self.threshold)),
            ..self
        })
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
    let deals = HuntPlan::new(bmn_rules::Deck::STANDARD, 1).unwrap();
    let forks = HuntPlan { max_threshold: Some(404), ..deals.clone().of_forks().unwrap() };
    let firsts = [0, (1 << 30) - 1, 1 << 30, 5 << 30, 1 << 33, 1 << 60];
    assert_eq!(firsts.map(|first| forks.threshold_at(first)), [244, 244, 284, 364, 404, 404]);
    assert_eq!(
        [1e9, 2f64.powi(31), 1e18].map(|games| forks.mean_threshold(games)),
        [244, 264, 404]
    );
    assert_eq!((deals.threshold_at(1 << 60), deals.mean_threshold(1e18)), (244, 244));
}
