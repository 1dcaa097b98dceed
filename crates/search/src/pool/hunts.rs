//! Hunts of one deck, with any seeds and options, read as one search.

use std::collections::{BTreeSet, HashMap};

use bmn_rules::{Deal, Deck, Game, Measure};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    Basis, Coverage, Error, Finds, Glance, Hunt, Hunter, Lengths, LongGameCounts, NewRecord,
    Outlook, Pace, ReportOptions, Results, Search, Strategy,
    estimate::{Evidence, Standing},
    merge::{Merged, items_once, merge},
    pack::{Member, Writer},
    report::member,
    source::Copy,
};

/// How many seeds are read side by side before they join the total, which bounds memory.
const SEEDS_AT_ONCE: usize = 64;

/// What several hunts found. It serializes to the JSON object that `docs/pools.md` describes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pool {
    /// What every run deals.
    pub deck: Deck,
    /// Each seed's numbered games, once.
    pub games: u64,
    /// How many dealt games would have found as many long ones.
    pub worth: u64,
    /// Its standard error, unless forks have found too little to measure it by.
    pub worth_error: Option<u64>,
    /// The chance that any one family as long as the best has been met.
    pub coverage: Option<f64>,
    /// The longest games, one per family, as many as any run keeps.
    pub best: Vec<Found>,
    /// Deals that never end, one per cycle.
    pub endless: Vec<Deal>,
    /// What so many games can expect.
    pub forecast: Option<Outlook>,
    /// The games that pass a record.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<NewRecord>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<&'static str>,
    /// How many games reached each threshold, by their tricks.
    pub long_games: Vec<LongGameCounts>,
    /// The hunts, by seed.
    pub runs: Vec<PooledRun>,
    /// The long games of one strategy and threshold, for a plot.
    #[serde(skip)]
    #[doc(hidden)]
    pub lengths: Lengths,
    /// What a forecast is fitted to.
    #[serde(skip)]
    pub(crate) basis: Box<Basis>,
}

/// One of a pool's best games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The game.
    #[serde(flatten)]
    pub game: Game,
    /// Where in `runs` the first hunt that found it is, counting from 0.
    pub run: usize,
    /// That hunt's seed.
    pub seed: u64,
    /// Who is credited with that hunt.
    pub hunters: BTreeSet<Hunter>,
}

/// One of a pool's hunts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PooledRun {
    /// Its seed.
    pub seed: u64,
    /// Which games it played.
    pub strategy: Strategy,
    /// The tricks from which it extended games.
    pub threshold: u64,
    /// How many games it kept.
    pub keep: usize,
    /// The games that it played.
    pub games: u64,
    /// The tricks of its longest game.
    pub longest: Option<u64>,
    /// Who is credited with it.
    pub hunters: BTreeSet<Hunter>,
    /// The first place that it was read from. The answer itself is the same from any.
    #[serde(skip)]
    pub path: String,
}

/// One run, read.
struct Read {
    merged: Merged<Hunt>,
    path: String,
    packed: Option<Member>,
}

/// The runs so far.
struct Total {
    /// One hunt that stands for all: it keeps as many games as any does.
    hunt: Hunt,
    finds: Finds,
    /// The first run with each of the best games.
    finders: HashMap<Deal, usize>,
    evidence: Evidence,
    /// The games a second of each hunt.
    rates: Vec<f64>,
    runs: Vec<PooledRun>,
    coverage: Coverage,
}

/// Pools copies of hunts of one deck, of which there is at least one.
pub(crate) fn read(
    mut copies: Vec<Copy<Hunt>>,
    options: &ReportOptions,
    mut pack: Option<&mut Writer>,
    pace: Pace,
) -> Result<(Pool, Coverage), Error> {
    let played = |copy: &Copy<Hunt>| (copy.search.seed, copy.search.strategy);
    let identity = |copy: &Copy<Hunt>| {
        (played(copy), copy.search.threshold, copy.search.keep, copy.search.max_threshold)
    };
    copies.sort_by_key(identity);
    let packs = pack.is_some();
    let read_run = |copies: &[Copy<Hunt>]| {
        let mut merged = merge(copies, packs, pace);
        if merged.is_wholly_rejected() {
            return Err(merged.coverage.rejected);
        }
        let packed = packs.then(|| member(&mut merged, options));
        Ok(Read { merged, path: copies[0].entry.source.name().display().to_string(), packed })
    };
    let read_seed = |copies: &&[Copy<Hunt>]| -> Vec<Result<Read, Vec<String>>> {
        copies.chunk_by(|one, other| identity(one) == identity(other)).map(read_run).collect()
    };

    let mut total = Total::new(&copies, options.by.unwrap_or_default());
    let seeds: Vec<_> = copies.chunk_by(|one, other| played(one) == played(other)).collect();
    for some in seeds.chunks(SEEDS_AT_ONCE) {
        for runs in some.par_iter().map(read_seed).collect::<Vec<_>>() {
            let sound =
                |run: Result<_, _>| run.map_err(|why| total.coverage.rejected.extend(why)).ok();
            let runs: Vec<Read> = runs.into_iter().filter_map(sound).collect();
            if let Some(pack) = &mut pack {
                runs.iter().flat_map(|run| &run.packed).try_for_each(|run| pack.add(run))?;
            }
            total.add_seed(runs);
        }
        total.forget_the_beaten();
        pace(0)?;
    }
    total.finish()
}

impl Total {
    fn new(copies: &[Copy<Hunt>], by: Measure) -> Total {
        let hunts = || copies.iter().map(|copy| &copy.search);
        let hunt = Hunt {
            keep: hunts().map(|hunt| hunt.keep).max().unwrap_or(1),
            by,
            // A length that one stranger chose is no record for the others.
            record: hunts().try_fold(0, |most, hunt| Some(hunt.record?.max(most))),
            ..copies[0].search.clone()
        };
        let (finds, finders, rates, runs, coverage) = Default::default();
        Total { evidence: Evidence::new(hunt.deck), rates, hunt, finds, finders, runs, coverage }
    }

    /// Adds the runs of one seed and strategy. They play the same games, whatever else differs.
    fn add_seed(&mut self, runs: Vec<Read>) {
        let reaches: Vec<_> = runs.iter().flat_map(|run| run.merged.reaches()).collect();
        let all = || runs.iter().map(|run| &run.merged.results);
        let games = all().map(|run| run.effort.items);
        let games = games.fold(items_once(self.hunt.units(), &reaches), u64::max);
        if let Some(furthest) = all().max_by_key(|it| it.effort.tallied()) {
            self.evidence.add(furthest, games);
            self.rates.push(furthest.effort.rate());
        }
        runs.into_iter().for_each(|run| self.add_run(run));
    }

    fn add_run(&mut self, Read { merged, path, .. }: Read) {
        let Merged { results, hunters, coverage, .. } = merged;
        let Results { search: Hunt { seed, strategy, threshold, keep, .. }, findings, effort } =
            results;
        for game in findings.games() {
            self.finders.entry(game.deal.clone()).or_insert(self.runs.len());
        }
        let longest = findings.longest_tricks();
        self.hunt.merge(&mut self.finds, Hunt::finds(&findings));
        let games = effort.items;
        self.runs.push(PooledRun {
            seed,
            strategy,
            threshold,
            keep,
            games,
            longest,
            hunters,
            path,
        });
        self.coverage.add(coverage);
    }

    fn forget_the_beaten(&mut self) {
        let kept = |game: &Game| (game.deal.clone(), self.finders[&game.deal]);
        self.finders = self.finds.games().map(kept).collect();
    }

    fn finish(self) -> Result<(Pool, Coverage), Error> {
        let Total { hunt, finds, finders, evidence, rates, runs, coverage: left_out } = self;
        let Standing { worth, worth_error, coverage, forecast, long_games, lengths } =
            Standing::of(&evidence, &finds)?;
        let found = |game: &Game| {
            let run = finders[&game.deal];
            Found {
                game: game.clone(),
                run,
                seed: runs[run].seed,
                hunters: runs[run].hunters.clone(),
            }
        };
        let kept = runs.iter().map(|run| run.keep).max().unwrap_or(0);
        let mut records = hunt.new_records(&finds);
        records.iter_mut().for_each(|record| record.hunters = found(&record.game).hunters);
        let pool = Pool {
            deck: hunt.deck,
            games: evidence.games(),
            worth,
            worth_error,
            coverage,
            best: finds.best(hunt.by).take(kept).map(found).collect(),
            endless: finds.endless().cloned().collect(),
            forecast,
            records,
            capped: finds.capped(),
            long_games,
            runs,
            lengths,
            basis: Basis::of_past(evidence, rates, &finds).into(),
        };
        Ok((pool, left_out))
    }
}

impl Pool {
    pub(crate) fn glance(&self) -> Glance {
        Glance {
            best: self.best.iter().map(|found| found.game.clone()).collect(),
            endless: self.endless.clone(),
            worth: (self.worth != self.games).then_some(self.worth),
            forecast: self.forecast,
            has_more_cycles: self.capped.contains(&"endless"),
            records: self.records.iter().filter(|record| record.is_headline).cloned().collect(),
            lengths: self.lengths.clone(),
            items: self.games,
            ..Glance::new(Hunt::COMMAND, self.deck)
        }
    }
}
