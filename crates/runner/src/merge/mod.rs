//! Merging the copies of one run: every find counts, and no unit counts twice.

mod choice;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Mutex,
};

use choice::{Choice, Merit};
pub use choice::{Reach, items_once};
use rayon::{iter::Either, prelude::*};
use serde::Serialize;

use crate::{
    Effort, Hunter, Pace, Results, Search, Shard,
    search::to_json,
    store::{
        block::{Block, Extent},
        pack::Body,
        progress::Sample,
        source::{Contents, Part, RunCopy},
    },
};

/// What a report's results leave out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The shards with work left, or, in an open-ended run, with none done.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Gap>,
    /// Each file or run that failed a check, with the reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rejected: Vec<String>,
    /// The journals that share units with others that cover more. Their finds count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub duplicates: Vec<String>,
    /// The work that is counted, but was done by a method that this release cannot recompute.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unrecomputable: Vec<String>,
}

impl Coverage {
    /// Adds what one of a pool's runs leaves out. A pool has no total, so nothing of it is missing.
    pub(crate) fn add(&mut self, more: Coverage) {
        self.rejected.extend(more.rejected);
        self.duplicates.extend(more.duplicates);
        self.unrecomputable.extend(more.unrecomputable);
    }
}

/// The part of a shard that is not done.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// Which shard.
    pub shard: Shard,
    /// How many of its items are done.
    pub done: u64,
    /// How many it has, unless the run is open-ended.
    pub of: Option<u128>,
    /// The number of the first item that it lacks.
    pub next: u128,
}

/// One run, from all its copies.
pub struct Merged<S: Search> {
    /// What the sound parts hold.
    pub results: Results<S>,
    /// The first place that it was read from.
    pub path: String,
    /// Who is credited with it.
    pub hunters: BTreeSet<Hunter>,
    /// What the results leave out, but for the missing shards.
    pub coverage: Coverage,
    /// Into how many shards the copies are split.
    pub(crate) splits: BTreeSet<u32>,
    /// The furthest copy of each shard. It is untallied unless its counts are in the results.
    extents: Vec<Extent>,
    /// What each of those gave, if that was kept for a pack.
    own_findings: Vec<S::Findings>,
    choice: Choice,
}

/// A block that passed its audit.
struct Sound<F> {
    name: String,
    block: Block<F>,
    /// Whether its findings have gone into the total already.
    is_merged: bool,
    is_disputed: bool,
}

/// Merges copies that have one identity. A pack can be made only of what is merged `for_pack`.
/// Once `pace` fails, the rest is rejected unread.
pub(crate) fn merge<S: Search>(copies: &[RunCopy<S>], for_pack: bool, pace: Pace) -> Merged<S> {
    let largest = copies.iter().rev().max_by_key(|copy| copy.search.size().unwrap_or(u128::MAX));
    let search = largest.expect("a run has a copy").search.clone();
    let (mut parts, mut hunters, mut rejected) = (Vec::new(), BTreeSet::new(), Vec::new());
    for copy in copies {
        match copy.entry.contents::<S>() {
            Ok(Contents { parts: more, hunters: names }) => {
                parts.extend(more);
                hunters.extend(names);
            }
            Err(error) => rejected.push(error.to_string()),
        }
    }
    let keeps_each = for_pack && S::NEEDS_COUNTS;
    let (mut blocks, mut findings) = read(&search, parts, keeps_each, &mut rejected, pace);
    rejected.extend(mark_disputes(&mut blocks));

    let furthest = furthest::<S>(&blocks);
    let choice = Choice::among(furthest.iter().map(|(&shard, &(merit, _))| (shard, merit)));
    let mut splits: BTreeSet<u32> = copies.iter().map(|copy| copy.shards).collect();
    splits.extend(furthest.keys().map(|shard| shard.count()));
    let (mut extents, mut own_findings) = (Vec::new(), Vec::new());
    let mut coverage = Coverage { rejected, ..Coverage::default() };
    for (number, Sound { name, block, is_merged, is_disputed }) in blocks.into_iter().enumerate() {
        let is_furthest = |index, extent: &Extent| {
            furthest.get(&extent.shard).is_some_and(|&(_, place)| place == (number, index))
        };
        let is_counted = |index, it: &Extent| is_furthest(index, it) && choice.counts(it.shard);
        let mut all = block.extents.iter().enumerate();
        let tallies = !is_disputed && all.all(|(index, it)| it.untallied || is_counted(index, it));
        let is_one_shard = block.extents.len() == 1;
        for (index, extent) in block.extents.into_iter().enumerate() {
            let place = || match is_one_shard {
                true => name.clone(),
                false => format!("{name}, shard {}", extent.shard),
            };
            if !is_counted(index, &extent) && !is_disputed {
                coverage.duplicates.push(place());
            }
            if is_furthest(index, &extent) {
                let items = extent.effort.items;
                let retired =
                    |method| format!("{}: up to {items} units by method {method}", place());
                coverage.unrecomputable.extend(extent.methods.retired(&search).map(retired));
                extents.push(Extent { untallied: extent.untallied || !tallies, ..extent });
                own_findings.extend(keeps_each.then(|| block.findings.clone()));
            }
        }
        if !is_merged {
            let more = if tallies { block.findings } else { S::finds(&block.findings) };
            search.merge(&mut findings, more);
        }
    }
    let effort = effort(&search, &extents, &choice);
    let results = Results { search, findings, effort };
    let path = copies[0].entry.source.name().display().to_string();
    Merged { results, path, hunters, coverage, splits, extents, own_findings, choice }
}

/// Reads and audits the parts. One that can have no rival goes into the total at once, unless
/// `keeps_each`, so that memory does not grow with the shards.
fn read<S: Search>(
    search: &S,
    parts: Vec<Part<S::Findings>>,
    keeps_each: bool,
    rejected: &mut Vec<String>,
    pace: Pace,
) -> (Vec<Sound<S::Findings>>, S::Findings) {
    let claimed: Vec<Vec<Shard>> = parts.par_iter().map(Part::shards).collect();
    let mut claims = HashMap::<Shard, usize>::new();
    claimed.iter().flatten().for_each(|&shard| *claims.entry(shard).or_default() += 1);
    let splits: BTreeSet<u32> = claims.keys().map(|shard| shard.count()).collect();

    let total = Mutex::new(S::Findings::default());
    let read = |(part, claimed): (Part<S::Findings>, Vec<Shard>)| {
        pace(1).map_err(|error| vec![error.to_string()])?;
        let name = part.name();
        let mut block = part.read(search, |_, _| {}).map_err(|error| vec![error.to_string()])?;
        let mut failures = block.audit(search).failures;
        if !block.extents.iter().map(|extent| &extent.shard).eq(&claimed) {
            failures.push("it was replaced while being read".to_owned());
        }
        if !failures.is_empty() {
            return Err(failures.iter().map(|failure| format!("{name}: {failure}")).collect());
        }
        let is_merged =
            !keeps_each && splits.len() == 1 && claimed.iter().all(|shard| claims[shard] == 1);
        if is_merged {
            let findings = std::mem::take(&mut block.findings);
            search.merge(&mut total.lock().expect("no merge panics"), findings);
        }
        Ok(Sound { name, block, is_merged, is_disputed: false })
    };
    let (blocks, failures): (Vec<_>, Vec<Vec<String>>) = (parts.into_par_iter().zip(claimed))
        .partition_map(|part| read(part).map_or_else(Either::Right, Either::Left));
    rejected.extend(failures.concat());
    (blocks, total.into_inner().expect("no merge panics"))
}

/// Marks the blocks that did the very same items by the same method, yet disagree on what those
/// gave. Nothing here can tell whose counts are right.
fn mark_disputes<F>(blocks: &mut [Sound<F>]) -> Vec<String> {
    let work = |extent: &Extent| Some((extent.shard, extent.effort.items, extent.methods.sole()?));
    let (mut firsts, mut disputes) = (HashMap::new(), HashMap::new());
    for Sound { name, block, .. } in blocks.iter() {
        for (work, digest) in block.extents.iter().filter_map(|it| Some((work(it)?, it.digest))) {
            let (first, expected) = *firsts.entry(work).or_insert((name, digest));
            if digest != expected {
                disputes.insert(work, format!("{first} and {name}"));
            }
        }
    }
    let mark = |sound: &mut Sound<F>| {
        let both = sound.block.extents.iter().find_map(|extent| disputes.get(&work(extent)?))?;
        sound.is_disputed = true;
        let remedy = "`bmn verify --recompute` can tell which is wrong";
        Some(format!("{}: {both} disagree on the same work. {remedy}", sound.name))
    };
    blocks.iter_mut().filter_map(mark).collect()
}

/// For each shard, its best extent's merit, and the numbers of its block and of it in the block.
fn furthest<S: Search>(blocks: &[Sound<S::Findings>]) -> BTreeMap<Shard, (Merit, (usize, usize))> {
    let mut furthest = BTreeMap::new();
    let usable = blocks.iter().enumerate().filter(|(_, it)| !(it.is_disputed && S::NEEDS_COUNTS));
    for (number, Sound { block, .. }) in usable {
        // A block's counts are taken whole or not at all, so among equals the largest is preferred.
        let tallied = block.tallied_items();
        for (index, Extent { shard, effort, untallied, .. }) in block.extents.iter().enumerate() {
            let merit = (effort.items.into(), if *untallied { 0 } else { tallied });
            if furthest.get(shard).is_none_or(|&(best, _)| merit > best) {
                furthest.insert(*shard, (merit, (number, index)));
            }
        }
    }
    furthest
}

fn reaches(search: &impl Search, extents: &[Extent]) -> Vec<Reach> {
    extents.iter().map(|it| Reach { shard: it.shard, next: it.next(search.units()) }).collect()
}

fn effort<S: Search>(search: &S, extents: &[Extent], choice: &Choice) -> Effort {
    let (mut effort, mut tallied) = (Effort::default(), 0u64);
    for extent in extents.iter().filter(|extent| choice.counts(extent.shard)) {
        tallied = tallied.saturating_add(if extent.untallied { 0 } else { extent.effort.items });
        effort.add_beside(extent.effort.clone());
    }
    if !S::NEEDS_COUNTS {
        effort.items = items_once(search.units(), &reaches(search, extents));
    }
    Effort { untallied: effort.items.saturating_sub(tallied), ..effort }
}

impl<S: Search> Merged<S> {
    /// Whether something was rejected, and nothing is left.
    pub(crate) fn is_wholly_rejected(&self) -> bool {
        !self.coverage.rejected.is_empty()
            && to_json(&self.results.findings) == to_json(&S::Findings::default())
    }

    /// How far each shard got.
    pub fn reaches(&self) -> Vec<Reach> {
        reaches(&self.results.search, &self.extents)
    }

    /// The work left, as shards of the splits that the copies have.
    pub(crate) fn missing(&self) -> Vec<Gap> {
        let (units, size) = (self.results.search.units(), self.results.search.size());
        let counted = self.extents.iter().filter(|extent| self.choice.counts(extent.shard));
        let begun = counted.map(|extent| (extent.shard, extent.effort.items, extent.next(units)));
        let absent = self.choice.absent().into_iter().flat_map(|shard| {
            let split = self.splits.iter().find(|split| split.is_multiple_of(shard.count()));
            shard.cut_to(*split.expect("a shard is cut only on the way to a split"))
        });
        let gap = |(shard, done, next): (Shard, u64, u128)| {
            let of = size.map(|size| units.share(shard, size));
            (u128::from(done) < of.unwrap_or(1)).then_some(Gap { shard, done, of, next })
        };
        let all = begun.chain(absent.map(|shard| (shard, 0, units.items(shard.unit(0)).start)));
        let mut gaps: Vec<Gap> = all.filter_map(gap).collect();
        gaps.sort_by_key(|gap| gap.shard);
        if self.results.is_complete() { Vec::new() } else { gaps }
    }

    /// The run as a pack holds it. Where the counts are not the answer, all shards share one block,
    /// which keeps the pack small.
    pub(crate) fn packed(&self) -> Body<S::Findings> {
        let mut extents = self.extents.clone();
        let blocks = if S::NEEDS_COUNTS {
            let own = |(extent, findings): (Extent, &S::Findings)| Block {
                extents: vec![Extent { untallied: false, ..extent }],
                findings: findings.clone(),
            };
            extents.into_iter().zip(&self.own_findings).map(own).collect()
        } else {
            Sample::thin(extents.iter_mut().map(|extent| &mut extent.samples).collect());
            vec![Block { extents, findings: self.results.findings.clone() }]
        };
        Body { hunters: self.hunters.clone(), blocks }
    }
}
