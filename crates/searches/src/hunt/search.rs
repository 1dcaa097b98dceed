//! A hunt as the runner sees it.

use bmn_engine::{Deals, Fates, Forks, Kernel, MAX_PACKED_CARDS, PackedIn, Source, Word};
use bmn_rules::{Deal, Measure, Rules};
use bmn_runner::{Audit, Error, Hardware, Search, Units, Worker};

use super::{finds::Finds, leaders::Find, plan::HuntPlan, strategy::Strategy, worker::HuntWorker};
use crate::Histogram;

impl HuntPlan {
    /// Whether its positions need a `u128`, which no GPU plays.
    pub(super) fn is_large(&self) -> bool {
        self.deck.size() > MAX_PACKED_CARDS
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

impl Search for HuntPlan {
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
        if !(1..=HuntPlan::MAX_KEEP).contains(&self.keep) {
            return Err(Error::BadInput(format!(
                "--keep must be from 1 to {}",
                HuntPlan::MAX_KEEP
            )));
        }
        Deals::new(self.deck, Source::Crossed { seed: self.seed })?;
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

    fn hardware(&self) -> Hardware {
        if self.is_large() { Hardware::CpuKernel } else { Hardware::AnyKernel }
    }

    fn units(&self) -> Units {
        Units::KERNEL
    }

    fn size(&self) -> Option<u128> {
        self.games.map(u128::from)
    }

    fn worker(&self, kernel: Box<dyn Kernel>) -> Result<Box<dyn Worker<Finds> + '_>, Error> {
        self.check()?;
        Ok(match self.is_large() {
            true => Box::new(HuntWorker::<u128>::new(self, kernel)?),
            false => Box::new(HuntWorker::<u64>::new(self, kernel)?),
        })
    }

    fn merge(&self, total: &mut Finds, more: Finds) {
        total.by_tricks.merge(Measure::Tricks, self.keep, more.by_tricks);
        total.by_cards.merge(Measure::Cards, self.keep, more.by_cards);
        total.records.merge(Measure::Tricks, HuntPlan::MAX_RECORDS, more.records);
        total.add_endless(more.endless);
        total.has_undecided |= more.has_undecided;
        total.dealt.merge(&more.dealt);
        total.extended.merge(&more.extended);
        more.forks.iter().for_each(|(&at, long)| total.forks.entry(at).or_default().merge(long));
    }

    fn finds(all: &Finds) -> Finds {
        Finds {
            by_tricks: all.by_tricks.clone(),
            by_cards: all.by_cards.clone(),
            endless: all.endless.clone(),
            has_undecided: all.has_undecided,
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
            || endless.len() > HuntPlan::MAX_ENDLESS
            || records.0.len() > HuntPlan::MAX_RECORDS
        {
            audit.require(false, || "it lists more games than the hunt keeps".to_owned());
            return audit;
        }
        let only_by_cards = by_cards.0.iter().filter(|find| !by_tricks.0.contains(find));
        let only_records = records.0.iter().filter(|find| !by_tricks.0.contains(find));
        let dealing = self.deck.into();
        let misnamed = if self.is_large() { misnamed::<u128> } else { misnamed::<u64> };
        for Find { game, family } in by_tricks.0.iter().chain(only_by_cards).chain(only_records) {
            audit.game(game, &dealing, Rules::Standard.into());
            audit.failures.extend(misnamed(&game.deal, family));
        }
        for (cycle, deal) in endless {
            // That gives up on a cycle that would keep the plain simulator for ever.
            match misnamed(deal, cycle) {
                Some(fault) => audit.require(false, || fault),
                None => audit.endless(deal, self.deck, Rules::Standard),
            }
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
fn misnamed<W: Word>(deal: &Deal, family: &Deal) -> Option<String> {
    let own = Fates::<W>::under(Rules::Standard).of(PackedIn::new(deal)?).map(|it| it.family());
    (own.is_none() || PackedIn::new(family) != own)
        .then(|| format!("{deal} is not of the family {family}"))
}
