//! Which sample to draw, as the runner sees it.

use bmn_engine::{Deals, Kernel, MAX_KERNEL_CARDS, Source};
use bmn_rules::{Dealing, Deck, HouseRules, Pickup, Rules};
use bmn_runner::{Audit, Choose, Error, Hardware, Search, Setting, Units, Worker};
use serde::{Deserialize, Serialize};

use super::workers::{NumberedSampler, ShuffledSampler};
use crate::{
    Counts,
    counting::{FastCounter, has_numbered_deals},
    options::{checked, fresh_seed},
};

crate::options! {
    /// The options of a sample of independent random deals.
    StatsOptions {
        /// What is dealt. The default is the standard deck.
        deck: Deck,
        /// How many play, from 2 to 10. Hands are as equal as can be, the larger first.
        players: usize,
        /// How many cards player 1 gets, if not a share like the others'.
        split: usize,
        /// The ending. More than two players have only the standard one.
        rules: Rules,
        /// How a pile is taken.
        pickup: Pickup,
        /// With a game's number, this decides its deal and any shuffled piles. The default is random.
        seed: u64,
        /// How many games the whole run plays. With no time limit, the default is a few seconds' worth.
        games: u64,
        /// The answer gives the share of games that turn more cards than this. The default is 1,000.
        longer_than: u64,
    }
}

impl Choose for StatsOptions {
    type Search = StatsPlan;

    fn choose(&self, stored: Option<&StatsPlan>, setting: Setting) -> Result<StatsPlan, Error> {
        let base = stored.copied().unwrap_or_else(|| StatsPlan::new(Deck::STANDARD, fresh_seed()));
        let stats = checked(
            StatsPlan {
                deck: self.deck.unwrap_or(base.deck),
                seed: self.seed.unwrap_or(base.seed),
                games: self.games.or(base.games),
                players: self.players.or(base.players),
                split: self.split.or(base.split),
                rules: self.rules.or(base.rules),
                pickup: self.pickup.or(base.pickup),
                longer_than: self.longer_than.or(base.longer_than),
            }
            .without_usual(),
        )?;
        // A game's length grows with the square of the deck's size.
        let usual = if stats.has_numbered_deals() {
            10_000_000
        } else {
            (10u64.pow(9) / stats.deck.size().pow(2) as u64).clamp(100, 1_000_000)
        };
        let needs_games = stored.is_none() && !setting.is_timed;
        Ok(StatsPlan { games: stats.games.or(needs_games.then_some(usual)), ..stats })
    }
}

/// A sample's parameters. Each house rule is left out where it is the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct StatsPlan {
    pub deck: Deck,
    pub seed: u64,
    pub games: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pickup: Option<Pickup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub longer_than: Option<u64>,
}

impl StatsPlan {
    /// What samples must share to make a pool.
    pub const GAME: &[&str] = &["deck", "players", "split", "rules", "pickup"];

    /// An open-ended sample of the usual game.
    pub fn new(deck: Deck, seed: u64) -> StatsPlan {
        let (players, split, rules, pickup) = (None, None, None, None);
        StatsPlan { deck, seed, games: None, players, split, rules, pickup, longer_than: None }
    }

    /// So that one game is always stored in one way.
    fn without_usual(self) -> StatsPlan {
        let is_uneven = self.dealing().ok() != StatsPlan { split: None, ..self }.dealing().ok();
        StatsPlan {
            players: self.players.filter(|&players| players != 2),
            split: self.split.filter(|_| is_uneven),
            rules: self.rules.filter(|&rules| rules != Rules::Standard),
            pickup: self.pickup.filter(|pickup| !pickup.is_usual()),
            ..self
        }
    }

    pub(super) fn dealing(&self) -> Result<Dealing, Error> {
        Dealing::new(self.deck, self.players.unwrap_or(2), self.split).map_err(|cause| {
            Error::BadInput(format!("{} cards cannot be dealt so: {cause}", self.deck.size()))
        })
    }

    fn has_numbered_deals(&self) -> bool {
        self.dealing().is_ok_and(|dealing| has_numbered_deals(&dealing, self.house()))
    }

    pub(super) fn house(&self) -> HouseRules {
        HouseRules::from(self.rules.unwrap_or_default()).pickup(self.pickup.unwrap_or_default())
    }
}

impl Search for StatsPlan {
    const COMMAND: &'static str = "stats";
    const IDENTITY: &'static [&'static str] =
        &["deck", "seed", "players", "split", "rules", "pickup"];
    const NEEDS_COUNTS: bool = true;
    type Findings = Counts;

    fn check(&self) -> Result<(), Error> {
        let players = self.dealing()?.sizes().len();
        self.house().check(players).map_err(|cause| Error::BadInput(cause.to_string()))
    }

    fn hardware(&self) -> Hardware {
        let is_usual = self.house().check_usual(self.players.unwrap_or(2), "kernels").is_ok();
        match self.has_numbered_deals() {
            true => Hardware::AnyKernel,
            false if is_usual && self.deck.size() <= MAX_KERNEL_CARDS => Hardware::CpuKernel,
            false => Hardware::NoKernel,
        }
    }

    fn units(&self) -> Units {
        // A game's length grows with the square of the deck's size.
        let largest = ((1 << 28) / self.deck.size().pow(2)).ilog2().min(18);
        if self.has_numbered_deals() { Units::KERNEL } else { Units::growing(0, largest) }
    }

    fn size(&self) -> Option<u128> {
        self.games.map(u128::from)
    }

    fn worker(&self, kernel: Box<dyn Kernel>) -> Result<Box<dyn Worker<Counts> + '_>, Error> {
        let (StatsPlan { deck, seed, .. }, house) = (*self, self.house());
        let cpu = kernel.cpu();
        Ok(if self.has_numbered_deals() {
            let deals = Deals::new(deck, Source::Independent { seed })?;
            let counter = FastCounter::new(deals.clone(), house.rules, kernel);
            Box::new(NumberedSampler { counter, cpu, deals, rules: house.rules })
        } else {
            let cpu = (self.hardware() == Hardware::CpuKernel).then_some(cpu);
            Box::new(ShuffledSampler { dealing: self.dealing()?, house, seed, cpu })
        })
    }

    fn merge(&self, total: &mut Counts, more: Counts) {
        total.merge(more);
        total.keep_cycles(Counts::most_cycles(self.deck));
    }

    fn finds(counts: &Counts) -> Counts {
        counts.finds()
    }

    fn audit(&self, counts: &Counts, games: u128) -> Audit {
        let mut audit = match self.dealing() {
            Ok(dealing) => counts.audit(&dealing, self.house(), games),
            Err(cause) => Audit { checked: 1, failures: vec![cause.to_string()] },
        };
        if counts.deals_in_cycles() > counts.endless.into() {
            audit.require(false, || "its cycles have more deals than never end".to_owned());
        }
        audit
    }

    fn repeatable(counts: Counts) -> Counts {
        Counts { cycles: Default::default(), by_jacks: Default::default(), ..counts }
    }

    fn digest(counts: &Counts) -> u32 {
        StatsPlan::repeatable(counts.clone()).digest()
    }
}

#[test]
fn a_sample_keeps_only_so_many_cycles_and_each_of_those_whole() {
    // The cycles are made up. Nothing here replays them.
    let stats = StatsPlan::new("9998,2,0,0,0".parse().unwrap(), 1);
    let mut total = Counts::default();
    for plain in (1..=15).chain((1..=15).rev()) {
        let deal: bmn_rules::Deal = format!("J/{}", "-".repeat(plain)).parse().unwrap();
        let cycle = crate::counting::CycleDeals {
            deal: deal.clone(),
            period: Default::default(),
            deals: 1,
        };
        stats.merge(
            &mut total,
            Counts { endless: 1, cycles: [(deal, cycle)].into(), ..Counts::default() },
        );
    }
    assert_eq!((total.endless, total.cycles.len(), total.deals_in_cycles()), (30, 10, 20));
}
