//! An open-ended run with no threads, clocks or files, for a browser: the caller has each unit
//! played wherever it likes, adds them in order, and keeps the whole as a pack.

use serde::{Deserialize, Serialize};

use crate::{
    Effort, Error, Results, Search, Shard, Source, Survey, Worker,
    store::{
        block::{Block, Extent},
        pack::{self, Body},
        progress::{Methods, Progress, Sample, Stretch},
        source::Part,
    },
};

/// What one whole unit gave.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Step<F>(Stretch<F>);

impl<F> Step<F> {
    /// Does a unit on a worker of `search`, which has the kernel of this name.
    pub fn play<S: Search<Findings = F>>(
        search: &S,
        worker: &mut dyn Worker<F>,
        kernel: &str,
        unit: u64,
    ) -> Result<Step<F>, Error> {
        let all = search.units().items(unit);
        let (items, method) = ((all.end - all.start) as u64, search.method());
        let findings = worker.finish(all)?;
        Ok(Step(Stretch {
            start: unit,
            units: 1,
            effort: Effort { items, kernel: kernel.to_owned(), ..Effort::default() },
            methods: Methods::of(method),
            samples: vec![Sample { unit, items, digest: S::digest(&findings), method }],
            findings,
        }))
    }
}

/// The first so many whole units of a run that is not split.
pub struct Stepped<S: Search> {
    search: S,
    done: Stretch<S::Findings>,
}

impl<S: Search> Stepped<S> {
    /// A run with nothing done.
    pub fn new(search: S) -> Stepped<S> {
        Stepped { search, done: Stretch::default() }
    }

    /// Takes up what [`Stepped::pack`] wrote, after replaying its claims.
    pub fn open(pack: &Source) -> Result<Stepped<S>, Error> {
        let unfit = || Error::damaged(pack.name(), "it is not one run of whole units");
        let survey = Survey::of_commands(std::slice::from_ref(pack), None)?.not_empty()?;
        let [entry] = &survey.entries[..] else { return Err(unfit()) };
        let search: S = entry.copy()?.search;
        let Ok([Part::Packed(_, block)]) = <[_; 1]>::try_from(entry.contents::<S>()?.parts) else {
            return Err(unfit());
        };
        if let Some(failure) = block.audit(&search).failures.first() {
            return Err(Error::damaged(pack.name(), failure));
        }
        let Block { extents, findings } = block;
        let [Extent { shard, units, effort, methods, samples, untallied, .. }] =
            extents.try_into().map_err(|_| unfit())?;
        let is_whole = search.units().items(units).start == u128::from(effort.items);
        if shard != Shard::WHOLE || untallied || !is_whole {
            return Err(unfit());
        }
        Ok(Stepped {
            search,
            done: Stretch { start: 0, units, effort, methods, samples, findings },
        })
    }

    /// How many units are done, which is the number of the next.
    pub fn units(&self) -> u64 {
        self.done.units
    }

    /// Adds the next units, which took so long on so many threads. Any other unit is refused, so
    /// none counts twice.
    pub fn add(
        &mut self,
        steps: Vec<Step<S::Findings>>,
        seconds: f64,
        threads: usize,
    ) -> Result<(), Error> {
        for Step(step) in steps {
            if step.start != self.units() {
                let (unit, next) = (step.start, self.units());
                return Err(Error::BadInput(format!("unit {unit} is out of turn: {next} is next")));
            }
            self.done.extend(&self.search, step);
        }
        self.done.effort.seconds += seconds;
        self.done.effort.threads = threads;
        Ok(())
    }

    /// All the work so far.
    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        let progress = Progress { whole: self.done.clone(), begun: None };
        let blocks = vec![Block::of(&self.search, Shard::WHOLE, progress)];
        pack::of_one_run(&self.search, 1, &Body { hunters: Default::default(), blocks })
    }

    /// Everything that it has found.
    pub fn results(&self) -> Results<S> {
        let Stretch { findings, effort, .. } = self.done.clone();
        Results { search: self.search.clone(), findings, effort }
    }
}
