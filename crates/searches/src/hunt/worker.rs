//! One thread's hunt: have a kernel find long games, and extend them.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    sync::Arc,
};

use bmn_engine::{Deals, Fates, Kernel, KernelWord, PackedIn, Pass, Played, Source};
use bmn_rules::{Length, Measure, Rules};
use bmn_runner::{Error, Halt, NEVER, Search, Worker};

use super::{
    extend::{MEASURES, extend},
    finds::{Finds, LongGames},
    pilot::{self, Pilot},
    plan::HuntPlan,
    record::Marks,
    strategy::Strategy,
};
use crate::feed::{Backlog, Feed, Part, fitting_games};

/// It is public for a page, whose GPU is no [`Kernel`], as no call can wait for it.
pub struct HuntWorker<'a, W = u64> {
    hunt: &'a HuntPlan,
    feed: Feed,
    pilot: Arc<Pilot>,
    marks: Marks,
    /// The best of its games so far. Its units are merged in order, so no game that these beat is
    /// ever shown.
    replayed: Finds,
    fates: Fates<W>,
}

/// What a unit looks for, and has found so far.
#[derive(Default)]
struct Bag<W> {
    /// The fewest tricks of a game for the lists, and of one that is looked at, as it may be a record.
    bar: u64,
    lowest_bar: u64,
    threshold: u64,
    finds: Finds,
    long: LongGames,
    /// For each cycle, the fair deal whose text sorts first.
    endless: HashMap<PackedIn<W>, PackedIn<W>>,
    /// The cycles that were reached from other positions.
    cycles: HashSet<PackedIn<W>>,
}

impl<'a, W: KernelWord> HuntWorker<'a, W> {
    /// The kernel plays all but the games that are given to [`HuntWorker::finds_among`].
    pub fn new(hunt: &'a HuntPlan, kernel: Box<dyn Kernel>) -> Result<Self, Error> {
        // The two strategies deal apart, so that a pool can count both whole.
        let (pass, seed) = match hunt.strategy {
            Strategy::Deals => (Pass::Sift, hunt.seed),
            Strategy::Forks => (Pass::Fork, !hunt.seed),
        };
        let deals = Deals::new(hunt.deck, Source::Crossed { seed })?;
        let pilot = Pilot::of(hunt.deck)?;
        let games = fitting_games(pilot::GAMES, pilot.tricks.at_least(hunt.threshold).max(1));
        let feed = Feed::new(deals, kernel, pass, games);
        Ok(HuntWorker {
            hunt,
            feed,
            pilot,
            marks: Marks::of(hunt),
            replayed: Finds::default(),
            fates: Fates::under(Rules::Standard),
        })
    }

    /// The deals of the hunt, and the bar of the unit that starts at game number `first`.
    pub fn sought(&self, first: u128) -> (&Deals, Length) {
        (&self.feed.deals, self.bag(first).kernel_bar())
    }

    /// The findings of a unit, from what each part of it gave, with the number of its first game.
    pub fn finds_among(
        &mut self,
        unit: Range<u128>,
        parts: impl Iterator<Item = (u128, Played)>,
    ) -> Result<Finds, Error> {
        let mut bag = self.bag(unit.start);
        parts.for_each(|(first, played)| self.take(first, &played, &mut bag));
        self.close(bag, (unit.end - unit.start) as u64)
    }

    /// Only the counts of the long games among these, which need no list and no replay.
    pub(super) fn long_games(&mut self, games: Range<u128>) -> Result<LongGames, Error> {
        let threshold = self.hunt.threshold_at(games.start);
        let mut bag = Bag { bar: u64::MAX, lowest_bar: threshold, threshold, ..Bag::default() };
        let mut backlog = Backlog::new(std::slice::from_ref(&games), NEVER);
        while let Some(parts) = self.feed.play(&mut backlog, |_| bag.kernel_bar())? {
            parts.iter().for_each(|part| self.take(part.first, &part.played, &mut bag));
        }
        Ok(LongGames { games: (games.end - games.start) as u64, ..bag.long })
    }

    fn bag(&self, first: u128) -> Bag<W> {
        let threshold = self.hunt.threshold_at(first);
        let bar = self.bar(first, self.hunt.keep).min(threshold);
        let for_records = self.marks.fewest_tricks().unwrap_or(u64::MAX);
        let lowest_bar = for_records.max(self.bar(first, HuntPlan::MAX_RECORDS)).min(bar);
        Bag { bar, lowest_bar, threshold, ..Bag::default() }
    }

    fn take(&mut self, first: u128, played: &Played, bag: &mut Bag<W>) {
        let deal = |&offset| self.feed.deals.deal(first + u128::from(offset));
        let forks = played.starts.iter().map(|start| start.position.widened::<W>());
        let starts: Vec<_> = forks.chain(played.set_aside.iter().map(deal)).collect();
        let head_starts = played.starts.iter().map(|start| start.head_start.into());
        self.examine(&starts, head_starts.chain(std::iter::repeat(0)), bag);
    }

    /// The fewest tricks worth a look in the unit that starts at game number `first`, but for the
    /// threshold.
    ///
    /// Below that, a game matters only if it could be among the best `keep`. So the bar starts at
    /// nothing, and stays where the games before should have passed it many times over.
    fn bar(&self, first: u128, keep: usize) -> u64 {
        let wanted = 8 * keep as u128 * u128::from(pilot::GAMES);
        let in_pilot = wanted.checked_div(first).map_or(pilot::GAMES, |games| games.max(1) as u64);
        let doublings_past_pilot = match self.hunt.strategy {
            // Stored fingerprints fix this bar.
            Strategy::Deals => 0,
            Strategy::Forks => (first / wanted).checked_ilog2().unwrap_or(0),
        };
        self.pilot.tricks.below_top(in_pilot).unwrap_or(0)
            + self.pilot.tricks_for_doublings(doublings_past_pilot)
    }

    /// Looks at the games that a kernel left, each with its head start. Some fall short of the bar.
    fn examine(
        &mut self,
        starts: &[PackedIn<W>],
        head_starts: impl Iterator<Item = u64>,
        bag: &mut Bag<W>,
    ) {
        // Few finite games go further, and those that never end should not go far.
        let far = 2 * self.pilot.tricks.longest().unwrap_or(0);
        let ends = self.feed.cpu().finish_each(starts, Rules::Standard, far);
        for ((&start, head_start), end) in starts.iter().zip(head_starts).zip(ends) {
            let mut known = None;
            let mut fate = || *known.get_or_insert_with(|| self.fates.of(start));
            let Some(length) = end.map(|(length, _)| length).or_else(|| fate()?.length()) else {
                match fate() {
                    Some(cycle) => bag.add_endless(cycle.family(), start),
                    None => bag.finds.has_undecided = true,
                }
                continue;
            };
            let mut family = || fate().expect("the game has just ended").family();
            let tricks = head_start + length.tricks;
            if tricks < bag.lowest_bar {
                continue;
            }
            let excess = tricks.checked_sub(bag.threshold);
            let games = match excess {
                None if self.hunt.strategy == Strategy::Deals => Some([(start, length); 2]),
                _ => extend(start, length, excess.unwrap_or(0)),
            };
            if excess.is_some() {
                bag.long.dealt.add(tricks, 1);
                games.inspect(|[(_, length), _]| bag.long.extended.add(length.tricks, 1));
            }
            for ((by, (deal, length)), leaders) in
                MEASURES.into_iter().zip(games.into_iter().flatten()).zip(bag.finds.leaders_mut())
            {
                if tricks >= bag.bar {
                    leaders.offer(by, self.hunt.keep, deal, length, &mut family);
                }
            }
            for (deal, length) in games.into_iter().flatten() {
                if self.marks.are_passed_by(length) {
                    bag.finds.records.offer(
                        Measure::Tricks,
                        HuntPlan::MAX_RECORDS,
                        deal,
                        length,
                        &mut family,
                    );
                }
            }
        }
    }

    /// A unit's findings, once the plain simulator has replayed all that could be shown.
    fn close(&mut self, mut bag: Bag<W>, games: u64) -> Result<Finds, Error> {
        for cycle in std::mem::take(&mut bag.cycles) {
            cycle.fair_deal_behind_cycle().inspect(|&deal| bag.add_endless(cycle, deal));
        }
        let Bag { mut finds, endless, long, threshold, .. } = bag;
        finds.add_endless(endless.into_iter().map(|(cycle, deal)| (cycle.deal(), deal.deal())));

        let mut news = Finds { endless: finds.endless.clone(), ..Finds::default() };
        news.endless
            .retain(|cycle, deal| self.replayed.endless.get(cycle).is_none_or(|it| *deal < *it));
        for (by, leaders) in MEASURES.into_iter().zip(news.leaders_mut()) {
            *leaders = finds.leaders(by).admitted_to(self.replayed.leaders(by), by, self.hunt.keep);
        }
        news.records = finds.records.admitted_to(
            &self.replayed.records,
            Measure::Tricks,
            HuntPlan::MAX_RECORDS,
        );
        self.hunt.audit(&news, 0).into_result()?;
        self.hunt.merge(&mut self.replayed, news);

        match self.hunt.strategy {
            Strategy::Deals => (finds.dealt, finds.extended) = (long.dealt, long.extended),
            Strategy::Forks => finds.forks = [(threshold, LongGames { games, ..long })].into(),
        }
        Ok(finds)
    }
}

impl<W: KernelWord> Bag<W> {
    fn kernel_bar(&self) -> Length {
        Length { cards: u64::MAX, tricks: self.lowest_bar }
    }

    fn add_endless(&mut self, cycle: PackedIn<W>, start: PackedIn<W>) {
        if start.is_balanced() {
            let first = self.endless.entry(cycle).or_insert(start);
            *first = std::cmp::min_by(*first, start, PackedIn::text_order);
        } else {
            self.cycles.insert(cycle);
        }
    }
}

impl<W: KernelWord> Worker<Finds> for HuntWorker<'_, W> {
    fn appetite(&mut self) -> u32 {
        self.feed.job_size()
    }

    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Finds)>, Error> {
        let mut bags: Vec<_> = units.iter().map(|games| self.bag(games.start)).collect();
        let mut backlog = Backlog::new(units, halt);
        while let Some(parts) = self.feed.play(&mut backlog, |unit| bags[unit].kernel_bar())? {
            for Part { unit, first, played } in parts {
                self.take(first, &played, &mut bags[unit]);
            }
        }
        let close = |(games, bag)| Ok((games, self.close(bag, games as u64)?));
        backlog.done.into_iter().zip(bags).map(close).collect()
    }
}
