//! A run or a pool at a glance.

use std::{cmp::Reverse, collections::BTreeSet};

use bmn_draw::{Distribution, Mark};
use bmn_records::{Kind, Proved, Record};
use bmn_search::{
    AnyResults, Coverage, Error, Glance, Hunt, Hunter, Lengths, Pool, PooledRun, Report, Search,
    Shard,
};
use serde::Serialize;

/// A plot of fewer pixels than this has no room for names.
const NARROW_PLOT: u32 = 560;
/// How many of a pool's hunts are listed: those with the most games.
const MOST_HUNTS: usize = 50;

/// `RunData` in the pages' types.
#[derive(Clone, Serialize)]
pub struct RunView {
    #[serde(flatten)]
    glance: Glance,
    /// Whether a process is working on any shard now, and on which.
    running: bool,
    running_shards: Vec<Shard>,
    /// For a hunt of a deck that an exhaustive search has settled.
    proved_longest: Option<Proved>,
    hunters: BTreeSet<Hunter>,
    pool: Option<PoolView>,
    notes: Vec<String>,
    plot: Option<String>,
}

#[derive(Clone, Serialize)]
struct PoolView {
    hunts: usize,
    largest: Vec<HuntView>,
    /// The hunt that found each of the best games.
    finders: Vec<HuntView>,
}

#[derive(Clone, Serialize)]
struct HuntView {
    seed: String,
    games: u64,
    longest: Option<u64>,
    hunters: BTreeSet<Hunter>,
}

impl RunView {
    /// Sums up a report, with a plot of so many pixels.
    pub fn of(
        Report { results, hunters, coverage, .. }: Report,
        plot_width: u32,
    ) -> Result<RunView, Error> {
        let glance = results.glance()?;
        let is_hunt = glance.command == Hunt::COMMAND;
        Ok(RunView {
            running: false,
            running_shards: Vec::new(),
            proved_longest: bmn_records::proved_longest(glance.deck).filter(|_| is_hunt),
            hunters,
            pool: if let AnyResults::Pool(pool) = &results {
                Some(PoolView::of(pool))
            } else {
                None
            },
            notes: notes(coverage),
            plot: plot(&glance, plot_width),
            glance,
        })
    }

    /// The same, while processes work on these shards.
    pub fn with_running(self, running_shards: Vec<Shard>) -> RunView {
        RunView { running: !running_shards.is_empty(), running_shards, ..self }
    }

    /// The same, with more to tell the reader.
    pub fn with_notes(mut self, more: Vec<String>) -> RunView {
        self.notes.extend(more);
        self
    }
}

impl PoolView {
    fn of(Pool { runs, best, .. }: &Pool) -> PoolView {
        let view = |PooledRun { seed, games, longest, hunters, .. }: &PooledRun| HuntView {
            seed: seed.to_string(),
            games: *games,
            longest: *longest,
            hunters: hunters.clone(),
        };
        let mut largest: Vec<_> = runs.iter().collect();
        largest.sort_by_key(|run| Reverse(run.games));
        PoolView {
            hunts: runs.len(),
            largest: largest.into_iter().take(MOST_HUNTS).map(view).collect(),
            finders: best.iter().map(|found| view(&runs[found.run])).collect(),
        }
    }
}

/// Marks the run's best game, the next record to pass, and the greatest.
fn plot(glance: &Glance, width: u32) -> Option<String> {
    let best = glance.best.iter().map(|game| game.length.tricks).max()?;
    let narrow = width < NARROW_PLOT;
    let name = |record: &Record| match record.year {
        Some(year) if narrow => year.to_string(),
        _ => record.credit(),
    };
    let mut ahead = bmn_records::finished(glance.deck)
        .into_iter()
        .filter(|&(tricks, record)| tricks >= best && record.kind != Kind::Long)
        .map(|(tricks, record)| Mark { tricks, label: name(record) });
    let own =
        Mark { tricks: best, label: if narrow { "Best" } else { "This run's best" }.to_owned() };
    let marks: Vec<_> =
        [Some(own), ahead.next(), ahead.next_back()].into_iter().flatten().collect();
    let Lengths { tricks, among, tail } = &glance.lengths;
    let title = if among.is_some() { "The long games, as dealt" } else { "The games that finish" };
    let tail =
        tail.map(|tail| bmn_draw::Tail { scale: tail.share_at(0), tail_tricks: tail.tricks });
    let plot = Distribution { title, histogram: &tricks.0, tail, marks: &marks };
    Some(plot.svg_among(among.unwrap_or(0), width))
}

fn notes(Coverage { missing, rejected, duplicates, unrecomputable, .. }: Coverage) -> Vec<String> {
    let silent = missing.iter().filter(|gap| gap.done == 0).count();
    let silent = (silent > 0).then(|| format!("Shards that have saved nothing: {silent}"));
    let rejected = rejected.into_iter().map(|reason| format!("Rejected: {reason}"));
    let duplicates = duplicates.into_iter().map(|path| format!("Counted already: {path}"));
    let retired = unrecomputable.into_iter().map(|work| format!("Cannot be recomputed: {work}"));
    silent.into_iter().chain(rejected).chain(duplicates).chain(retired).collect()
}
