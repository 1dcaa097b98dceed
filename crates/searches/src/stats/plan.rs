//! Which sample to draw, as the runner sees it.

use bmn_engine::{Deals, Kernel, MAX_PACKED_CARDS, Source, Undealable};
use bmn_rules::{Deck, Rules};
use bmn_runner::{Audit, Choose, Error, Search, Setting, Units, Worker};
use serde::{Deserialize, Serialize};

use super::plain::PlainCounter;
use crate::{Counts, counting::FastCounter, options::fresh_seed};

crate::options! {
    /// The options of a sample of independent random deals.
    StatsOptions {
        /// What is dealt: an even number of cards. The default is the standard deck.
        deck: Deck,
        /// With a game's number, this decides its deal. The default is random.
        seed: u64,
        /// How many games the whole run plays. With no time limit, the default is a few seconds' worth.
        games: u64,
    }
}

impl Choose for StatsOptions {
    type Search = StatsPlan;

    fn choose(&self, stored: Option<&StatsPlan>, setting: Setting) -> Result<StatsPlan, Error> {
        let deck = self.deck.or(stored.map(|stats| stats.deck)).unwrap_or(Deck::STANDARD);
        let seed = self.seed.or(stored.map(|stats| stats.seed)).unwrap_or_else(fresh_seed);
        let stats = StatsPlan::new(deck, seed)?;
        // A game's length grows with the square of the deck's size.
        let usual = if stats.uses_kernel() {
            10_000_000
        } else {
            (10u64.pow(9) / deck.size().pow(2) as u64).max(100)
        };
        let otherwise = stored.map_or((!setting.is_timed).then_some(usual), |stats| stats.games);
        Ok(StatsPlan { games: self.games.or(otherwise), ..stats })
    }
}

/// A sample's parameters: it plays independent random deals under the standard rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatsPlan {
    /// What is dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// How many games to play in all.
    pub games: Option<u64>,
}

impl StatsPlan {
    /// An open-ended sample of a deck that has fair deals.
    pub fn new(deck: Deck, seed: u64) -> Result<StatsPlan, Error> {
        if deck.size() % 2 == 1 {
            return Err(Undealable::Odd(deck).into());
        }
        Ok(StatsPlan { deck, seed, games: None })
    }
}

impl Search for StatsPlan {
    const COMMAND: &'static str = "stats";
    const IDENTITY: &'static [&'static str] = &["deck", "seed"];
    const NEEDS_COUNTS: bool = true;
    type Findings = Counts;

    fn check(&self) -> Result<(), Error> {
        StatsPlan::new(self.deck, self.seed).map(drop)
    }

    /// The plain simulator plays a deck that is too large.
    fn uses_kernel(&self) -> bool {
        self.deck.size() <= MAX_PACKED_CARDS
    }

    fn units(&self) -> Units {
        // A game's length grows with the square of the deck's size.
        let largest = ((1 << 28) / self.deck.size().pow(2)).ilog2();
        if self.uses_kernel() { Units::KERNEL } else { Units::growing(0, largest) }
    }

    fn size(&self) -> Option<u128> {
        self.games.map(u128::from)
    }

    fn worker(&self, kernel: Box<dyn Kernel>) -> Result<Box<dyn Worker<Counts> + '_>, Error> {
        let StatsPlan { deck, seed, .. } = *self;
        Ok(if self.uses_kernel() {
            let deals = Deals::new(deck, Source::Independent { seed })?;
            Box::new(FastCounter::new(deals, Rules::Standard, kernel))
        } else {
            Box::new(PlainCounter { deck, seed })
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
        let mut audit = counts.audit(self.deck, Rules::Standard, games);
        if counts.deals_in_cycles() > counts.endless.into() {
            audit.require(false, || "its cycles have more deals than never end".to_owned());
        }
        audit
    }

    fn repeatable(counts: Counts) -> Counts {
        Counts { cycles: Default::default(), ..counts }
    }

    fn digest(counts: &Counts) -> u32 {
        StatsPlan::repeatable(counts.clone()).digest()
    }
}

#[test]
fn a_sample_keeps_only_so_many_cycles_and_each_of_those_whole() {
    // The cycles are made up. Nothing here replays them.
    let stats = StatsPlan::new("9998,2,0,0,0".parse().unwrap(), 1).unwrap();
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
