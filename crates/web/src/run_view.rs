//! A run or a pool at a glance.

use std::{cmp::Reverse, collections::BTreeSet, sync::Arc};

use bmn_core::{
    Answer, Census, Coverage, Deal, Deck, Error, Game, Hunt, Hunter, Length, NewRecord, Pool,
    PooledRun, Report, Rules, Shard, Stats,
    unstable::{RunState, words},
};
use serde::Serialize;

use crate::tiles::{self, Tile};

/// How many of a pool's hunts are listed: those with the most games.
const MOST_HUNTS: usize = 50;

/// `RunData` in the pages' types.
#[derive(Clone, Serialize)]
pub struct RunView {
    kind: &'static str,
    deck: Deck,
    rules: Rules,
    finished: bool,
    /// Whether a process is working on any shard now, and on which.
    running: bool,
    running_shards: Vec<Shard>,
    /// The games played, or whatever else the search counts.
    items: u64,
    /// The part of them that is done, unless the run is open-ended.
    share_done: Option<f64>,
    /// The same in words.
    progress: String,
    /// How long the rest takes, if the run goes on as it has.
    time_left: Option<String>,
    /// As text, since a page's numbers do not hold 64 bits.
    seed: Option<String>,
    tiles: Vec<Tile>,
    best: Vec<Game>,
    cycles: Vec<CycleView>,
    records: Vec<NewRecord>,
    hunters: BTreeSet<Hunter>,
    pool: Option<PoolView>,
    notes: Vec<String>,
    plot: Option<String>,
    /// What a plot of any width is drawn from.
    #[serde(skip)]
    answer: Arc<Answer>,
}

/// A cycle, by a deal that reaches it.
#[derive(Clone, Serialize)]
struct CycleView {
    deal: Deal,
    period: Option<Length>,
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
    /// Sums up a report.
    pub(crate) fn of(report: &Report) -> Result<RunView, Error> {
        let (answer, run) = (report.answer()?, report.run());
        answer.check_usual("the explorer's pages")?;
        let (best, cycles) = (Vec::from_iter(answer.best().into_iter().cloned()), cycles(&answer));
        let longest = best.iter().map(|game| game.length.tricks).max();
        let (seed, items) = match &answer {
            Answer::Hunt(hunt) => (Some(hunt.seed), hunt.games),
            Answer::Pool(pool) => (None, pool.games),
            Answer::Stats(stats) => (stats.runs.is_empty().then_some(stats.seed), stats.games),
            Answer::Loops(loops) => (loops.seed, loops.units),
            _ => (None, run.map_or(0, |run| run.effort.items)),
        };
        let size = run.and_then(|run| run.size);
        Ok(RunView {
            kind: report.kind(),
            deck: answer.deck(),
            rules: answer.rules(),
            finished: run.is_some_and(|run| run.is_finished),
            running: false,
            running_shards: Vec::new(),
            items,
            share_done: size.map(|size| items as f64 / size as f64),
            progress: progress(items, size),
            time_left: run.and_then(time_left),
            seed: seed.map(|seed| seed.to_string()),
            tiles: tiles::of_run(&answer, run, longest),
            best,
            cycles,
            records: answer.records().iter().filter(|it| it.passes_published).cloned().collect(),
            hunters: report.hunters().clone(),
            pool: if let Answer::Pool(pool) = &answer { Some(PoolView::of(pool)) } else { None },
            notes: notes(report.coverage()),
            plot: None,
            answer: answer.into(),
        })
    }

    /// The same, with a plot of so many pixels.
    pub(crate) fn with_plot(self, width: u32) -> RunView {
        let longest = self.best.iter().map(|game| game.length.tricks).max();
        RunView { plot: longest.and_then(|tricks| self.answer.svg_in_page(tricks, width)), ..self }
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

fn cycles(answer: &Answer) -> Vec<CycleView> {
    let view = |deal: &Deal, period| CycleView { deal: deal.clone(), period };
    match answer {
        Answer::Hunt(Hunt { endless, .. }) | Answer::Pool(Pool { endless, .. }) => {
            endless.iter().map(|deal| view(deal, None)).collect()
        }
        Answer::Census(Census { found, .. }) | Answer::Stats(Stats { found, .. }) => {
            found.iter().map(|it| view(&it.deal, Some(it.period))).collect()
        }
        Answer::Loops(loops) => {
            let fair = loops.found.iter().map(|it| view(&it.deal, Some(it.period)));
            let longest = loops.longest_period.iter();
            let other =
                longest.filter(|it| loops.found.iter().all(|fair| fair.period != it.period));
            fair.chain(other.map(|it| view(&it.deal, Some(it.period)))).collect()
        }
        _ => Vec::new(),
    }
}

fn progress(items: u64, size: Option<u128>) -> String {
    let done = words::exact(items);
    let Some(size) = size else { return format!("{done} so far, with no set total") };
    let all = if size < 10u128.pow(15) { words::exact(size) } else { words::rough(size as f64) };
    let tenths = (1000 * u128::from(items)).checked_div(size).unwrap_or(1000);
    format!("{}% done: {done} of {all}", tenths as f64 / 10.0)
}

fn time_left(RunState { effort, size, .. }: &RunState) -> Option<String> {
    let seconds = (*size)?.saturating_sub(effort.items.into()) as f64 / effort.rate();
    seconds.is_finite().then(|| words::time(seconds))
}

fn notes(Coverage { missing, rejected, duplicates, unrecomputable, .. }: &Coverage) -> Vec<String> {
    let silent = missing.iter().filter(|gap| gap.done == 0).count();
    let silent = (silent > 0).then(|| format!("Shards that have saved nothing: {silent}"));
    let rejected = rejected.iter().map(|reason| format!("Rejected: {reason}"));
    let duplicates = duplicates.iter().map(|path| format!("Counted already: {path}"));
    let retired = unrecomputable.iter().map(|work| format!("Cannot be recomputed: {work}"));
    silent.into_iter().chain(rejected).chain(duplicates).chain(retired).collect()
}
