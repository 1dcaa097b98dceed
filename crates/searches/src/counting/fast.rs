//! Counting on a kernel, which tallies the ordinary games and sets the rest aside.

use std::{collections::HashMap, ops::Range};

use bmn_engine::{Deals, Fate, Fates, Kernel, Packed, Pass, Source, Tally};
use bmn_rules::{Cycle, Game, Length, Measure, Rules};
use bmn_runner::{Error, Halt, Worker};

use super::counts::{Counts, CycleDeals};
use crate::feed::{Backlog, Feed, Part};

/// Bounds the memory of a deck with ever more cycles.
const MOST_REPLAYED: usize = 10_000;

/// The longest games, by tricks and by cards.
type Longest = [Option<(Packed, Length)>; 2];

pub(crate) struct FastCounter {
    feed: Feed,
    rules: Rules,
    /// Of all that this worker has met. Only a game that matches one of them needs a name, and an
    /// endless game matches both.
    longest: Longest,
    fates: Fates<u64>,
    /// Each cycle as the plain simulator names it, with the first deal that it has replayed into it.
    replayed: HashMap<Packed, (Cycle, Packed)>,
}

/// What a unit has counted so far.
#[derive(Clone, Default)]
struct Counted {
    tally: Tally,
    /// Only if they were the worker's longest too.
    longest: Longest,
    /// For each cycle, the deal whose text sorts first, and how many there are.
    cycles: HashMap<Packed, (Packed, u64)>,
}

impl FastCounter {
    pub fn new(deals: Deals, rules: Rules, kernel: Box<dyn Kernel>) -> FastCounter {
        // Jobs start small, while the bar is low.
        let feed = Feed::new(deals, kernel, Pass::Tally(rules), 0);
        FastCounter {
            feed,
            rules,
            longest: [None; 2],
            fates: Fates::under(rules),
            replayed: HashMap::new(),
        }
    }

    fn bar(&self) -> Length {
        let [by_tricks, by_cards] =
            self.longest.map(|game| game.map_or(Length::default(), |(_, length)| length));
        Length { tricks: by_tricks.tricks, cards: by_cards.cards }
    }

    pub fn fate(&mut self, deal: Packed) -> Fate {
        self.fates.of(deal).expect("a small deck's games are followed to the last")
    }

    /// Plays out a game that was set aside.
    fn count(&mut self, deal: Packed, unit: &mut Counted) {
        let length = match self.fate(deal) {
            Fate::Finished { length, winner, .. } => {
                unit.tally.add(length, winner);
                length
            }
            Fate::Endless { least } => {
                let (first, deals) = unit.cycles.entry(least).or_insert((deal, 0));
                *first = std::cmp::min_by(*first, deal, Packed::text_order);
                *deals += 1;
                return;
            }
        };
        for (list, by) in [Measure::Tricks, Measure::Cards].into_iter().enumerate() {
            let beats = |(other, other_length): (Packed, Length)| {
                by.key(length)
                    .cmp(&by.key(other_length))
                    .then_with(|| other.text_order(&deal))
                    .is_gt()
            };
            if self.longest[list].is_none_or(beats) {
                self.longest[list] = Some((deal, length));
                unit.longest[list] = self.longest[list];
            }
        }
    }

    /// A unit's counts, once the plain simulator has replayed each deal that they name, unless
    /// an earlier unit's beats it.
    fn close(&mut self, unit: Counted, played: u128) -> Result<Counts, Error> {
        let Counted { tally, longest, cycles } = unit;
        let mut counts = Counts {
            tricks: tally.tricks[..].into(),
            cards: tally.cards[..].into(),
            first_player_wins: tally.first_player_wins,
            endless: cycles.values().map(|(_, deals)| deals).sum(),
            ..Counts::default()
        };
        for (deal, length) in longest.into_iter().flatten() {
            counts.offer(&Game { deal: deal.deal(), length });
        }
        counts.audit(&self.feed.deals.deck().into(), self.rules.into(), played).into_result()?;
        for (least, (deal, deals)) in cycles {
            let Cycle { position, period } = self.cycle_of(deal, least)?;
            counts.add_cycle(position, CycleDeals { deal: deal.deal(), period, deals });
        }
        if self.feed.deals.source() != Source::Every {
            counts.keep_cycles(Counts::most_cycles(self.feed.deals.deck()));
        }
        Ok(counts)
    }

    fn cycle_of(&mut self, deal: Packed, least: Packed) -> Result<Cycle, Error> {
        match self.replayed.get(&least) {
            Some((cycle, first)) if first.text_order(&deal).is_le() => Ok(cycle.clone()),
            _ => {
                let cycle = Cycle::reached_by(&deal.deal(), self.rules, u64::MAX)
                    .ok_or_else(|| Error::Replay(format!("{} is not endless", deal.deal())))?;
                if self.replayed.len() == MOST_REPLAYED {
                    self.replayed.clear();
                }
                self.replayed.insert(least, (cycle.clone(), deal));
                Ok(cycle)
            }
        }
    }
}

impl Worker<Counts> for FastCounter {
    fn appetite(&mut self) -> u32 {
        self.feed.job_size()
    }

    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Counts)>, Error> {
        let mut counted = vec![Counted::default(); units.len()];
        let (mut backlog, mut bar) = (Backlog::new(units, halt), self.bar());
        while let Some(parts) = self.feed.play(&mut backlog, |_| bar)? {
            for Part { unit, first, played } in parts {
                counted[unit].tally.merge(&played.tally);
                for offset in played.set_aside {
                    self.count(
                        self.feed.deals.deal(first + u128::from(offset)),
                        &mut counted[unit],
                    );
                }
            }
            bar = self.bar();
        }
        let close = |(played, unit)| Ok((played, self.close(unit, played)?));
        backlog.done.into_iter().zip(counted).map(close).collect()
    }
}
