//! Any search as one call, for a front end that shows even an interrupted one, or sends it to a cluster.

use std::path::Path;

use bmn_loops::KnownModule;
use bmn_runner::{Choose, Gpus, Results, Run, Search, Setting, Shard, option_for, option_with};
use bmn_searches::{
    census::{CensusOptions, CensusPlan},
    hunt::{Basis, Forecast, ForecastOptions, Hunt, HuntOptions, HuntPlan},
    loops::{LoopsOptions, LoopsPlan},
    stats::{StatsOptions, StatsPlan},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Answer, Error, Work,
    plans::{Plan, forecast},
};

/// A search, with its options.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hunt(HuntOptions),
    Census(CensusOptions),
    Stats(StatsOptions),
    Loops(LoopsOptions),
}

enum AnyRun {
    Hunt(Run<HuntPlan>),
    Census(Run<CensusPlan>),
    Stats(Run<StatsPlan>),
    Loops(Run<LoopsPlan>),
}

/// Does the same with whatever a [`Request`] or an [`AnyRun`] holds.
macro_rules! whichever {
    ($kind:ident, $value:expr, |$it:ident| $body:expr) => {
        match $value {
            $kind::Hunt($it) => $body,
            $kind::Census($it) => $body,
            $kind::Stats($it) => $body,
            $kind::Loops($it) => $body,
        }
    };
}

/// A search that has ended. Nothing is made of it until that is asked for.
pub struct Ended {
    /// The failure or the cancellation that ended it, which leaves what was done before.
    pub stopped: Option<Error>,
    run: AnyRun,
}

impl Ended {
    fn of<S: Search>((run, stopped): (Run<S>, Option<Error>), any: fn(Run<S>) -> AnyRun) -> Ended {
        Ended { stopped, run: any(run) }
    }

    pub fn answer(&self) -> Result<Answer, Error> {
        whichever!(AnyRun, &self.run, |run| Plan::answer(&run.results()))
    }

    /// The same, without the forecast that a hunt's table has no place for, and that takes time.
    pub fn answer_for_table(&self) -> Result<Answer, Error> {
        match &self.run {
            AnyRun::Hunt(run) => Ok(Answer::Hunt(Hunt::with_model(&run.results(), None)?)),
            _ => self.answer(),
        }
    }

    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        Ok(whichever!(AnyRun, &self.run, |run| run.pack())?)
    }

    /// The modules that the search knows, and whether it has found more than it keeps.
    pub fn modules(&self) -> Result<(Vec<KnownModule>, bool), Error> {
        let AnyRun::Loops(run) = &self.run else { return Ok(Default::default()) };
        let Results { search, findings, .. } = run.results();
        let [.., is_capped] = findings.full_lists();
        Ok((search.modules(&findings)?, is_capped))
    }
}

impl Work {
    /// It is not stable.
    #[doc(hidden)]
    pub fn run(&self, request: &Request) -> Result<Ended, Error> {
        Ok(match request {
            Request::Hunt(options) => Ended::of(self.drive(options)?, AnyRun::Hunt),
            Request::Census(options) => Ended::of(self.drive(options)?, AnyRun::Census),
            Request::Stats(options) => Ended::of(self.drive(options)?, AnyRun::Stats),
            Request::Loops(it) => Ended::of(self.without_kernels().drive(it)?, AnyRun::Loops),
        })
    }

    /// A forecast even from a trial that was stopped, with what stopped it. It is not stable.
    #[doc(hidden)]
    pub fn trial(&self, options: &ForecastOptions) -> Result<(Forecast, Option<Error>), Error> {
        let (run, stopped) = self.for_trial().drive(options)?;
        Ok((forecast(&Basis::of_trial(&run.results()), options)?, stopped))
    }
}

/// A search whose shards run elsewhere.
pub struct Array<'a> {
    pub request: &'a Request,
    pub shards: u32,
    /// Whether its tasks have a time limit.
    pub is_timed: bool,
    pub has_gpus: bool,
}

/// What is left of an [`Array`], and its options, as in `--seed=7`.
pub struct Tasks {
    pub shards: Vec<Shard>,
    /// The options that say which run it is.
    pub identity: Vec<String>,
    /// The others, such as `--games`, which a run may change.
    pub goals: Vec<String>,
}

impl Array<'_> {
    pub fn command(&self) -> &'static str {
        fn command<O: Choose>(_: &O) -> &'static str {
            O::Search::COMMAND
        }
        whichever!(Request, self.request, |options| command(options))
    }

    /// Stores its parameters in `dir`, with no work done.
    pub fn prepare(&self, dir: &Path) -> Result<(), Error> {
        whichever!(Request, self.request, |options| {
            bmn_runner::prepare(dir, self.shards, |stored| options.choose(stored, self.setting()))?;
        });
        Ok(())
    }

    pub fn tasks(&self, dir: &Path) -> Result<Tasks, Error> {
        whichever!(Request, self.request, |options| self.tasks_of(options, dir))
    }

    fn setting(&self) -> Setting<'static> {
        let gpus = if self.has_gpus { Gpus::Elsewhere } else { Gpus::None };
        Setting { is_timed: self.is_timed, gpus }
    }

    fn tasks_of<O: Choose>(&self, options: &O, dir: &Path) -> Result<Tasks, Error> {
        let choose = |stored: Option<&_>| options.choose(stored, self.setting());
        let (search, shards) = bmn_runner::work_left(dir, self.shards, choose)?;
        let option = |name: &str, value: &str| option_with(&option_for(name), '=', value);
        let stored = serde_json::to_value(&search).expect("parameters are plain JSON");
        let goal = |(name, value): (&String, &Value)| match value {
            _ if O::Search::IDENTITY.contains(&name.as_str()) => None,
            Value::Null => None,
            Value::String(text) => Some(option(name, text)),
            other => Some(option(name, &other.to_string())),
        };
        Ok(Tasks {
            shards,
            identity: search.identity().iter().map(|(name, value)| option(name, value)).collect(),
            goals: stored.as_object().into_iter().flatten().filter_map(goal).collect(),
        })
    }
}
