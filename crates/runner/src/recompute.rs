//! Checking stored work by doing a random part of it again.
//!
//! A unit's fingerprint shows that the machine played it right. Only redoing a whole journal line,
//! or a whole block of a pack, shows that its totals are what its units gave. Where that is too
//! much, a unit drawn from all of it must at least find nothing that the run lacks.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, RandomState},
};

use crate::{
    Backend, Error, Search, Shard, Units, Worker,
    search::to_json,
    store::{
        block::{Block, Extent},
        progress::{Sample, Stretch},
    },
};

/// Among more work than can be redone, no one claim gets over one part in so many of the budget.
const FEWEST_DRAWS: u128 = 2;

/// The first so many items of a shard, from one of its units on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    shard: Shard,
    /// Counted within the shard.
    first_unit: u64,
    items: u64,
    /// Whether its claim has its counts, and not only its finds.
    is_tallied: bool,
}

impl Span {
    /// As much of one unit as there are `items`.
    fn of_unit(shard: Shard, unit: u64, items: u64) -> Span {
        Span { shard, first_unit: unit / u64::from(shard.count()), items, is_tallied: false }
    }

    /// As much as it has of the unit with its item number `offset`.
    fn unit_at(&self, units: Units, offset: u128) -> Span {
        let before = |index| units.share(self.shard, units.items(self.shard.unit(index)).start);
        let start = before(self.first_unit);
        let (mut low, mut high) = (self.first_unit, self.first_unit.saturating_add(self.items));
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if before(middle) - start <= offset { &mut low } else { &mut high }) = middle;
        }
        let end = (before(low + 1) - start).min(self.items.into());
        Span::of_unit(self.shard, self.shard.unit(low), (end - (before(low) - start)) as u64)
    }
}

/// Work whose findings are stored as one total: a journal's line, or a pack's block.
pub(crate) struct Claim {
    spans: Vec<Span>,
    samples: Vec<(Shard, Sample)>,
    /// The line's number, and the fingerprint of its findings.
    line: Option<(usize, u32)>,
}

/// What to do again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drawn {
    /// Its place among the claims.
    pub claim: usize,
    /// One unit of it, or else all.
    only: Option<Span>,
}

impl Claim {
    pub fn of_line<S: Search>(shard: Shard, number: usize, line: &Stretch<S::Findings>) -> Claim {
        let items = line.effort.items;
        Claim {
            spans: vec![Span { shard, first_unit: line.start, items, is_tallied: true }],
            samples: line.samples.iter().map(|&sample| (shard, sample)).collect(),
            line: Some((number, S::digest(&line.findings))),
        }
    }

    pub fn of_block<F>(Block { extents, .. }: &Block<F>) -> Claim {
        let span = |&Extent { shard, ref effort, untallied, .. }: &Extent| Span {
            shard,
            first_unit: 0,
            items: effort.items,
            is_tallied: !untallied,
        };
        let samples = extents.iter().flat_map(|it| it.samples.iter().map(|&one| (it.shard, one)));
        Claim { spans: extents.iter().map(span).collect(), samples: samples.collect(), line: None }
    }

    pub fn items(&self) -> u128 {
        self.spans.iter().map(|span| u128::from(span.items)).sum()
    }

    fn unit_at(&self, units: Units, mut offset: u128) -> Option<Span> {
        let holds = |span: &&Span| {
            offset.checked_sub(span.items.into()).map(|rest| offset = rest).is_none()
        };
        let span = self.spans.iter().find(holds)?;
        Some(span.unit_at(units, offset))
    }

    /// Redoes what was drawn, and gives how many items that is, with any fault. `stored` reads the
    /// findings of the whole journal or block.
    pub fn redo<S: Search>(
        &self,
        Drawn { only, .. }: Drawn,
        search: &S,
        backend: &Backend,
        stored: impl FnOnce() -> Result<S::Findings, Error>,
    ) -> Result<(u128, Option<String>), Error> {
        let differs = |what: String| Some(format!("{what} gives another result when recomputed"));
        let backend = backend.suited_to(search);
        let mut worker = backend.worker(search, 0)?;
        let (mut done, mut total) = (0, None);
        let spans = if only.is_some() { only.as_slice() } else { &self.spans };
        for &Span { shard, first_unit, items, is_tallied } in spans {
            let (mut units, end) = (first_unit.., done + u128::from(items));
            while let Some(unit) = units.next().filter(|_| done < end).map(|it| shard.unit(it)) {
                let all = search.units().items(unit);
                let count = (all.end - all.start).min(end - done);
                let findings = worker.finish(all.start..all.start + count)?;
                done += count;
                let is_of_it = |it: &&Sample| (it.unit, u128::from(it.items)) == (unit, count);
                let mut samples = self.samples.iter().map(|(_, sample)| sample).filter(is_of_it);
                if samples.any(|sample| sample.digest != S::digest(&findings)) {
                    return Ok((done, differs(format!("work unit {unit}"))));
                }
                let findings = if is_tallied { findings } else { S::finds(&findings) };
                match &mut total {
                    Some(total) => search.merge(total, findings),
                    None => total = Some(findings),
                }
            }
        }
        let mut total = total.unwrap_or_default();
        let fault = match (only, self.line) {
            (None, Some((line, digest))) => {
                differs(format!("line {line}")).filter(|_| S::digest(&total) != digest)
            }
            (None, None) => {
                let stored = stored()?;
                search.merge(&mut total, S::finds(&stored));
                differs("its work".to_owned()).filter(|_| S::digest(&total) != S::digest(&stored))
            }
            (Some(Span { shard, first_unit, .. }), _) => {
                let (finds, unit) = (S::finds(&stored()?), shard.unit(first_unit));
                search.merge(&mut total, finds.clone());
                (to_json(&S::repeatable(total)) != to_json(&S::repeatable(finds))).then(|| {
                    format!("work unit {unit} finds what the run lacks, so it was not played")
                })
            }
        };
        Ok((done, fault))
    }
}

/// Draws as much work as `count` units of the largest size, in which every item claimed is as likely
/// as any other. The draw differs each time, so that a forger cannot know it and a second check sees more.
pub(crate) fn draw(claims: &[(&Claim, Units)], count: usize) -> Vec<Drawn> {
    let unit_size = claims.iter().map(|(_, units)| units.largest()).max().unwrap_or(0);
    let budget = count as u128 * unit_size;
    let mut total = 0;
    let start = |(claim, _): &(&Claim, _)| {
        let before = total;
        total += claim.items();
        before
    };
    let starts: Vec<u128> = claims.iter().map(start).collect();
    if total <= budget {
        return (0..claims.len()).map(|claim| Drawn { claim, only: None }).collect();
    }
    let (lots, mut drawn, mut left) = (RandomState::new(), BTreeSet::new(), budget);
    for turn in 0u64.. {
        let lot = |what: &str| lots.hash_one((turn, what));
        let item = (u128::from(lot("high")) << 64 | u128::from(lot("low"))) % total;
        let place = starts.partition_point(|&start| start <= item) - 1;
        let (claim, units) = claims[place];
        let is_whole = claim.items() <= left.min(budget / FEWEST_DRAWS).max(unit_size);
        let Some(rest) = left.checked_sub(unit_size.max(if is_whole { claim.items() } else { 0 }))
        else {
            break;
        };
        left = rest;
        // Every other unit is one with a fingerprint, while those last.
        let first = lot("sample") as usize % claim.samples.len().max(1);
        let sampled = (claim.samples[first..].iter().chain(&claim.samples[..first]))
            .map(|&(shard, sample)| Span::of_unit(shard, sample.unit, sample.items))
            .find(|&span| {
                turn % 2 == 1 && !drawn.contains(&Drawn { claim: place, only: Some(span) })
            });
        let only = sampled.or_else(|| claim.unit_at(units, item - starts[place]));
        drawn.insert(Drawn { claim: place, only: only.filter(|_| !is_whole) });
    }
    Vec::from_iter(drawn)
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNITS: Units = Units::growing(1, 4);

    fn claim(shard: Shard, items: u64) -> Claim {
        let span = Span { shard, first_unit: 3, items, is_tallied: true };
        Claim { spans: vec![span], samples: Vec::new(), line: None }
    }

    #[test]
    fn each_item_of_a_claim_leads_to_the_unit_that_has_it() {
        let claim = claim(Shard::new(2, 7).unwrap(), 1001);
        let spans: Vec<_> = (0..).map_while(|item| claim.unit_at(UNITS, item)).collect();
        assert_eq!(spans.len(), 1001);
        for (same, unit) in spans.chunk_by(PartialEq::eq).zip(3..) {
            assert_eq!((same[0].first_unit, same[0].items), (unit, same.len() as u64));
        }
    }

    #[test]
    fn a_draw_keeps_to_its_budget_and_goes_where_the_work_is_claimed() {
        let (small, large) = (claim(Shard::WHOLE, 40), claim(Shard::WHOLE, 1 << 60));
        let mut claims = vec![(&small, UNITS); 1000];
        let cost = |claims: &[(&Claim, Units)], count| -> u128 {
            let items =
                |it: Drawn| it.only.map_or(claims[it.claim].0.items(), |it| it.items.into());
            draw(claims, count).into_iter().map(items).sum()
        };
        for count in [1, 7, 100, 2499] {
            assert!((1..=16 * count as u128).contains(&cost(&claims, count)), "{count}");
        }
        assert_eq!(cost(&claims, 2500), 40_000);
        claims.push((&large, UNITS));
        assert!(draw(&claims, 20).iter().map(|it| it.claim).eq([1000; 20]));
    }
}
