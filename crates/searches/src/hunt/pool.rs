//! Hunts of one deck, with any seeds and options, read as one search.

use std::collections::{BTreeSet, HashMap};

use bmn_rules::{Deal, Deck, Game, Measure};
use bmn_runner::{Audit, Error, Hunter, Merged, Reading, Results, Search, StoredRun, items_once};
use serde::{Deserialize, Serialize};

use super::{
    answer::check_deals,
    finds::Finds,
    forecast::{Basis, Evidence, LongGameCounts, Model, Outlook, Standing},
    plan::HuntPlan,
    record::NewRecord,
    strategy::Strategy,
};

/// What several hunts found. It serializes to the JSON object that `docs/formats.md` describes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pool {
    /// What every run deals.
    pub deck: Deck,
    /// Each seed's numbered games, once.
    pub games: u64,
    /// How many dealt games would have found as many long ones.
    #[serde(default)]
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<NewRecord>,
    /// The fields that a limit has cut short, so that they are not the whole list or count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub capped: Vec<String>,
    /// How many games reached each threshold, by their tricks.
    #[serde(default)]
    pub long_games: Vec<LongGameCounts>,
    /// The hunts, by seed.
    pub runs: Vec<PooledRun>,
    /// What a forecast is fitted to, unless the answer was read from JSON.
    #[serde(skip)]
    #[doc(hidden)]
    pub basis: Option<Box<Basis>>,
}

/// One of a pool's best games.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PooledRun {
    /// Its seed.
    pub seed: u64,
    /// Which games it played.
    #[serde(default)]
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

/// The runs so far.
struct Total {
    /// One hunt that stands for all: it keeps as many games as any does.
    hunt: HuntPlan,
    finds: Finds,
    /// The first run with each of the best games.
    finders: HashMap<Deal, usize>,
    evidence: Evidence,
    /// The games a second of each hunt.
    rates: Vec<f64>,
    runs: Vec<PooledRun>,
}

impl Pool {
    /// Pools some hunts of one deck, of which there is at least one.
    #[doc(hidden)]
    pub fn read(
        reading: &mut Reading,
        mut stored: Vec<StoredRun<HuntPlan>>,
        by: Measure,
    ) -> Result<Pool, Error> {
        let played = |hunt: &HuntPlan| (hunt.seed, hunt.strategy);
        let order = |hunt: &HuntPlan| (played(hunt), hunt.threshold, hunt.keep, hunt.max_threshold);
        stored.sort_by_key(|run| order(run.search()));
        let mut total = Total::new(&stored, by);
        reading.pool(
            &stored,
            |one, other| played(one) == played(other),
            |it| total.add_seed(it),
        )?;
        total.finish()
    }

    /// Checks all that needs no recomputing, and says what is left unproven.
    #[doc(hidden)]
    pub fn check(&self, audit: &mut Audit) -> &'static str {
        let best = self.best.iter().map(|found| &found.game.deal);
        check_deals(best.chain(&self.endless), self.deck, audit);
        for Found { game: Game { deal, length }, run, .. } in &self.best {
            if self.runs.get(*run).and_then(|run| run.longest) < Some(length.tricks) {
                audit.require(false, || format!("{deal} is longer than its run's longest"));
            }
        }
        "games, worth, long_games, the forecast, the games and longest of its runs, and that the seeds give these deals"
    }
}

impl Total {
    fn new(stored: &[StoredRun<HuntPlan>], by: Measure) -> Total {
        let hunts = || stored.iter().flat_map(StoredRun::searches);
        let hunt = HuntPlan {
            keep: hunts().map(|hunt| hunt.keep).max().unwrap_or(1),
            by,
            // A length that one stranger chose is no record for the others.
            record: hunts().try_fold(0, |most, hunt| Some(hunt.record?.max(most))),
            ..stored[0].search().clone()
        };
        let (finds, finders, rates, runs) = Default::default();
        Total { evidence: Evidence::new(hunt.deck), rates, hunt, finds, finders, runs }
    }

    /// Adds the runs of one seed and strategy. They play the same games, whatever else differs.
    fn add_seed(&mut self, runs: Vec<Merged<HuntPlan>>) {
        let reaches: Vec<_> = runs.iter().flat_map(|run| run.reaches()).collect();
        let all = || runs.iter().map(|run| &run.results);
        let games = all().map(|run| run.effort.items);
        let games = games.fold(items_once(self.hunt.units(), &reaches), u64::max);
        if let Some(furthest) = all().max_by_key(|it| it.effort.tallied()) {
            self.evidence.add(furthest, games);
            self.rates.push(furthest.effort.rate());
        }
        runs.into_iter().for_each(|run| self.add_run(run));
    }

    fn add_run(&mut self, Merged { results, path, hunters, .. }: Merged<HuntPlan>) {
        let Results { search: HuntPlan { seed, strategy, threshold, keep, .. }, findings, effort } =
            results;
        for game in findings.games() {
            self.finders.entry(game.deal.clone()).or_insert(self.runs.len());
        }
        let longest = findings.longest_tricks();
        self.hunt.merge(&mut self.finds, HuntPlan::finds(&findings));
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
        // Those of beaten games are forgotten from time to time, which bounds memory.
        if self.finders.len() > 8 * HuntPlan::MAX_KEEP {
            let kept = |game: &Game| (game.deal.clone(), self.finders[&game.deal]);
            self.finders = self.finds.games().map(kept).collect();
        }
    }

    fn finish(self) -> Result<Pool, Error> {
        let Total { hunt, finds, finders, evidence, rates, runs } = self;
        let Standing { worth, worth_error, coverage, forecast, long_games } =
            Standing::of(&evidence, &finds, Model::from(&evidence)?)?;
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
        Ok(Pool {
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
            basis: Some(Basis::of_past(evidence, rates, &finds).into()),
        })
    }
}
