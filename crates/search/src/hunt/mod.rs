//! The hunt for long games: random deals or forks through a kernel, and backward play from the long ones.

mod extend;
mod finds;
mod leaders;
pub(crate) mod pilot;
mod record;
mod strategy;
mod worker;

use bmn_engine::{Deals, Fate, Forks, Kernel, Packed, Source};
use bmn_rules::{Deal, Deck, Measure, Rules};
use serde::{Deserialize, Serialize};

use crate::{Audit, Error, Histogram, Search, Units, Worker};
pub use finds::{Finds, LongGames};
use leaders::Find;
pub use record::NewRecord;
pub(crate) use record::published;
pub use strategy::Strategy;

/// A hunt's parameters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunt {
    /// What is dealt.
    pub deck: Deck,
    /// With a game's number, this decides its deal.
    pub seed: u64,
    /// Games of at least this many tricks are extended backwards.
    pub threshold: u64,
    /// How many games to keep by each measure, from 1 to [`Hunt::MAX_KEEP`].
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

impl Hunt {
    /// The longest list of best games.
    pub const MAX_KEEP: usize = 1000;
    /// The most cycles for which an endless deal is kept.
    pub const MAX_ENDLESS: usize = 1000;
    /// The most games past a record that are kept.
    pub const MAX_RECORDS: usize = 1000;

    /// An open-ended hunt of deals, with the deck's default threshold.
    pub fn new(deck: Deck, seed: u64) -> Result<Hunt, Error> {
        let threshold = pilot::default_threshold(&pilot::tricks(deck)?);
        Ok(Hunt {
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

    /// Whether the counts of long games could be those of so many games, with the `longest` listed.
    fn counts_fit(&self, finds: &Finds, games: u128, longest: Option<u64>) -> bool {
        let Finds { dealt, extended, forks, .. } = finds;
        let fit = |threshold, games: u128, dealt: &Histogram, extended: &Histogram| {
            u128::from(dealt.total()) <= games
                && dealt.at_least(threshold) == dealt.total()
                && extended.total() <= dealt.total()
                && extended.longest() <= longest
        };
        match self.strategy {
            Strategy::Deals => {
                fit(self.threshold, games, dealt, extended)
                    && extended.total() == dealt.total()
                    && dealt.longest() <= extended.longest()
                    && forks.is_empty()
            }
            Strategy::Forks => {
                fit(0, 0, dealt, extended)
                    && forks.values().map(|long| u128::from(long.games)).sum::<u128>() == games
                    && forks
                        .iter()
                        .all(|(&at, it)| fit(at, it.games.into(), &it.dealt, &it.extended))
            }
        }
    }
}

impl Search for Hunt {
    const COMMAND: &'static str = "hunt";
    const IDENTITY: &'static [&'static str] =
        &["deck", "seed", "threshold", "keep", "strategy", "max_threshold"];
    const NEEDS_COUNTS: bool = false;
    type Findings = Finds;

    fn method(&self) -> u32 {
        match self.strategy {
            Strategy::Deals => 1,
            Strategy::Forks => 2,
        }
    }

    fn check(&self) -> Result<(), Error> {
        if !(1..=Hunt::MAX_KEEP).contains(&self.keep) {
            return Err(Error::BadInput(format!("--keep must be from 1 to {}", Hunt::MAX_KEEP)));
        }
        Deals::new(self.deck, Source::Every)?;
        let refusal = match (self.strategy, self.max_threshold) {
            (Strategy::Deals, None) => return Ok(()),
            (Strategy::Deals, Some(_)) => "--max-threshold needs --strategy forks".to_owned(),
            (Strategy::Forks, Some(top)) if top < self.threshold => {
                format!("--max-threshold is below the threshold, which is {}", self.threshold)
            }
            (Strategy::Forks, _) => match Forks::of(self.deck) {
                Ok(_) => return Ok(()),
                Err(cause) => cause.to_string(),
            },
        };
        Err(Error::BadInput(refusal))
    }

    fn units(&self) -> Units {
        Units::KERNEL
    }

    fn size(&self) -> Option<u128> {
        self.games.map(u128::from)
    }

    fn worker(&self, kernel: Box<dyn Kernel>) -> Result<Box<dyn Worker<Finds> + '_>, Error> {
        self.check()?;
        Ok(Box::new(worker::Hunter::new(self, kernel)?))
    }

    fn merge(&self, total: &mut Finds, more: Finds) {
        total.by_tricks.merge(Measure::Tricks, self.keep, more.by_tricks);
        total.by_cards.merge(Measure::Cards, self.keep, more.by_cards);
        total.records.merge(Measure::Tricks, Hunt::MAX_RECORDS, more.records);
        total.add_endless(more.endless);
        total.dealt.merge(&more.dealt);
        total.extended.merge(&more.extended);
        more.forks.iter().for_each(|(&at, long)| total.forks.entry(at).or_default().merge(long));
    }

    fn finds(all: &Finds) -> Finds {
        Finds {
            by_tricks: all.by_tricks.clone(),
            by_cards: all.by_cards.clone(),
            endless: all.endless.clone(),
            records: all.records.clone(),
            ..Finds::default()
        }
    }

    fn repeatable(finds: Finds) -> Finds {
        Finds { records: Default::default(), ..finds }
    }

    fn audit(&self, finds: &Finds, games: u128) -> Audit {
        let Finds { by_tricks, by_cards, endless, records, .. } = finds;
        let mut audit = Audit::default();
        if by_tricks.0.len().max(by_cards.0.len()) > self.keep
            || endless.len() > Hunt::MAX_ENDLESS
            || records.0.len() > Hunt::MAX_RECORDS
        {
            audit.require(false, || "it lists more games than the hunt keeps".to_owned());
            return audit;
        }
        let only_by_cards = by_cards.0.iter().filter(|find| !by_tricks.0.contains(find));
        let only_records = records.0.iter().filter(|find| !by_tricks.0.contains(find));
        for Find { game, family } in by_tricks.0.iter().chain(only_by_cards).chain(only_records) {
            audit.game(game, self.deck, Rules::Standard);
            audit.failures.extend(misnamed(&game.deal, family));
        }
        for (cycle, deal) in endless {
            audit.endless(deal, self.deck, Rules::Standard);
            audit.failures.extend(misnamed(deal, cycle));
        }
        let longest = by_tricks.0.iter().map(|find| find.game.length.tricks).max();
        if !self.counts_fit(finds, games, longest) {
            audit
                .failures
                .push("its counts of long games do not fit the games played and found".to_owned());
        }
        audit
    }

    fn records(&self, finds: &Finds) -> Option<Finds> {
        self.record_finds(finds)
    }

    fn is_satisfied(&self, finds: &Finds) -> bool {
        self.until_tricks.zip(finds.longest_tricks()).is_some_and(|(goal, tricks)| tricks >= goal)
    }
}

/// A game under another family's name could push that family's best out of a list.
fn misnamed(deal: &Deal, family: &Deal) -> Option<String> {
    let (Fate::Finished { last: own, .. } | Fate::Endless { least: own }) =
        Packed::new(deal)?.fate();
    (Packed::new(family) != Some(own)).then(|| format!("{deal} is not of the family {family}"))
}
