//! One thread's census.

use std::ops::Range;

use bmn_engine::SettledPositions;
use bmn_rules::{Cycle, Rules};
use bmn_runner::{Error, Halt, Worker, in_batches};

use crate::{Counts, counting::FastCounter};

/// About a millisecond's work.
const BATCH: u32 = 1 << 15;

/// A census's items are its fair deals and then, if it is of all cycles, its settled positions.
pub(super) struct CensusWorker {
    /// An odd deck has no fair deal to count.
    pub counter: Option<FastCounter>,
    pub fair_deals: u128,
    /// Whether its last unit was all deals, which alone go to the kernel.
    pub is_dealing: bool,
    pub settled: SettledPositions,
    pub rules: Rules,
}

impl CensusWorker {
    /// Does a unit that is not all deals.
    fn work_past_deals(&mut self, items: Range<u128>, halt: Halt) -> Result<(u128, Counts), Error> {
        let deals = items.start..items.end.min(self.fair_deals);
        let (dealt, mut counts) = match &mut self.counter {
            Some(counter) if !deals.is_empty() => {
                counter.work(std::slice::from_ref(&deals), halt)?.swap_remove(0)
            }
            _ => Default::default(),
        };
        if items.start + dealt < deals.end {
            return Ok((dealt, counts));
        }
        let [start, end] = [items.start, items.end].map(|at| at.saturating_sub(self.fair_deals));
        let played = in_batches(start..end, halt, |first, left| {
            let count = left.min(BATCH);
            for found in self.settled.cycles(first..first + u128::from(count)) {
                let found = found.deal();
                let Cycle { position, period } = Cycle::reached_by(&found, self.rules, u64::MAX)
                    .ok_or_else(|| Error::Replay(format!("{found} is not endless")))?;
                counts.all_cycles.insert(position, period);
            }
            Ok(count)
        })?;
        counts.settled_positions = played as u64;
        Ok((dealt + played, counts))
    }
}

impl Worker<Counts> for CensusWorker {
    fn appetite(&mut self) -> u32 {
        self.counter.as_mut().filter(|_| self.is_dealing).map_or(0, Worker::appetite)
    }

    fn work(&mut self, units: &[Range<u128>], halt: Halt) -> Result<Vec<(u128, Counts)>, Error> {
        let of_deals = &units[..units.partition_point(|items| items.end <= self.fair_deals)];
        self.is_dealing = !of_deals.is_empty();
        match &mut self.counter {
            Some(counter) if self.is_dealing => counter.work(of_deals, halt),
            _ => Ok(vec![self.work_past_deals(units[0].clone(), halt)?]),
        }
    }
}
