//! Counting outcomes: of every deal in a census, or of a random sample.

mod all_cycles;
mod counts;
mod fast;
mod plain;
mod recount;

use bmn_engine::{Deals, Kernel, MAX_PACKED_CARDS, SettledPositions, Source, Undealable};
use bmn_rules::{Deck, Rules};
use serde::{Deserialize, Serialize};

use crate::{Audit, Error, Search, Units, Worker};
use all_cycles::CensusWorker;
pub use counts::{Counts, CycleDeals};
use fast::FastCounter;
use plain::PlainCounter;
pub use recount::in_atlas;

/// A census's parameters: it plays every fair deal once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// What is dealt.
    pub deck: Deck,
    /// The ending.
    pub rules: Rules,
    /// Whether it also finds the cycles that no fair deal reaches.
    #[serde(default, skip_serializing_if = "counts::is_default")]
    pub all_cycles: bool,
}

impl Census {
    /// The most deals: some 1,500 times the standard deck's, and few enough to number the units in 64 bits.
    pub const MAX_DEALS: u128 = 10u128.pow(24);

    /// A census of a deck that can have one.
    pub fn new(deck: Deck, rules: Rules) -> Result<Census, Error> {
        let census = Census { deck, rules, all_cycles: false };
        census.check().map(|()| census)
    }

    /// How many fair deals the deck has: none, if it is odd.
    pub fn fair_deals(&self) -> u128 {
        Deals::new(self.deck, Source::Every).map_or(0, |deals| deals.distinct())
    }
}

impl Search for Census {
    const COMMAND: &'static str = "census";
    const IDENTITY: &'static [&'static str] = &["deck", "rules", "all_cycles"];
    const NEEDS_COUNTS: bool = true;
    type Findings = Counts;

    fn check(&self) -> Result<(), Error> {
        let Census { deck, all_cycles, .. } = *self;
        if all_cycles {
            SettledPositions::new(deck)?;
        } else {
            Deals::new(deck, Source::Every)?;
        }
        let items = self.fair_deals().saturating_add(self.settled_positions());
        if items > Census::MAX_DEALS {
            return Err(Error::BadInput(format!(
                "the deck {deck} has {:.1e} deals, and a census takes at most {:.0e}: try `bmn hunt` or `bmn stats`",
                items as f64,
                Census::MAX_DEALS as f64
            )));
        }
        Ok(())
    }

    fn units(&self) -> Units {
        // Stored runs fix these sizes.
        if self.rules == Rules::Standard { Units::KERNEL } else { Units::growing(12, 18) }
    }

    fn size(&self) -> Option<u128> {
        Some(self.fair_deals().saturating_add(self.settled_positions()))
    }

    fn limit(&self) -> Option<u128> {
        self.size()
    }

    fn worker(&self, kernel: Box<dyn Kernel>) -> Result<Box<dyn Worker<Counts> + '_>, Error> {
        let deals = Deals::new(self.deck, Source::Every).ok();
        Ok(Box::new(CensusWorker {
            counter: deals.map(|deals| FastCounter::new(deals, self.rules, kernel)),
            fair_deals: self.fair_deals(),
            is_dealing: false,
            settled: SettledPositions::new(self.deck)?,
            rules: self.rules,
        }))
    }

    fn merge(&self, total: &mut Counts, more: Counts) {
        total.merge(more);
    }

    fn finds(counts: &Counts) -> Counts {
        counts.finds()
    }

    fn audit(&self, counts: &Counts, deals: u128) -> Audit {
        let mut audit = counts.audit(self.deck, self.rules, deals);
        if counts.settled_positions > 0 || !counts.all_cycles.is_empty() {
            let is_possible = u128::from(counts.settled_positions) <= self.settled_positions();
            audit.require(self.all_cycles && is_possible, || {
                "it counts more settled positions than this census has".to_owned()
            });
        }
        audit.require(counts.deals_in_cycles() == counts.endless.into(), || {
            "the cycles' deals do not add up to the endless deals".to_owned()
        });
        let longest = [
            counts.longest_by_tricks.as_ref().map(|game| game.length.tricks),
            counts.longest_by_cards.as_ref().map(|game| game.length.cards),
        ];
        audit.require(longest == [counts.tricks.longest(), counts.cards.longest()], || {
            "the longest games are not the longest in the histograms".to_owned()
        });
        audit
    }

    fn digest(counts: &Counts) -> u32 {
        counts.digest()
    }
}

/// A sample's parameters: it plays independent random deals under the standard rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// What is dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// How many games to play in all.
    pub games: Option<u64>,
}

impl Stats {
    /// An open-ended sample of a deck that has fair deals.
    pub fn new(deck: Deck, seed: u64) -> Result<Stats, Error> {
        if deck.size() % 2 == 1 {
            return Err(Undealable::Odd(deck).into());
        }
        Ok(Stats { deck, seed, games: None })
    }

    /// The most cycles for which a sample keeps an endless deal. Those of a large deck take more room.
    pub fn most_cycles(deck: Deck) -> usize {
        (100_000 / deck.size()).min(1000)
    }

    /// Whether the kernels play it. If not, the plain simulator does.
    pub fn uses_kernel(&self) -> bool {
        self.deck.size() <= MAX_PACKED_CARDS
    }
}

impl Search for Stats {
    const COMMAND: &'static str = "stats";
    const IDENTITY: &'static [&'static str] = &["deck", "seed"];
    const NEEDS_COUNTS: bool = true;
    type Findings = Counts;

    fn check(&self) -> Result<(), Error> {
        Stats::new(self.deck, self.seed).map(drop)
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
        let Stats { deck, seed, .. } = *self;
        Ok(if self.uses_kernel() {
            let deals = Deals::new(deck, Source::Independent { seed })?;
            Box::new(FastCounter::new(deals, Rules::Standard, kernel))
        } else {
            Box::new(PlainCounter { deck, seed })
        })
    }

    fn merge(&self, total: &mut Counts, more: Counts) {
        total.merge(more);
        total.keep_cycles(Stats::most_cycles(self.deck));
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
        Stats::repeatable(counts.clone()).digest()
    }
}

#[test]
fn a_sample_keeps_only_so_many_cycles_and_each_of_those_whole() {
    // The cycles are made up. Nothing here replays them.
    let stats = Stats::new("9998,2,0,0,0".parse().unwrap(), 1).unwrap();
    let mut total = Counts::default();
    for plain in (1..=15).chain((1..=15).rev()) {
        let deal: bmn_rules::Deal = format!("J/{}", "-".repeat(plain)).parse().unwrap();
        let cycle = CycleDeals { deal: deal.clone(), period: Default::default(), deals: 1 };
        stats.merge(
            &mut total,
            Counts { endless: 1, cycles: [(deal, cycle)].into(), ..Counts::default() },
        );
    }
    assert_eq!((total.endless, total.cycles.len(), total.deals_in_cycles()), (30, 10, 20));
}
