//! A hunt in bounded steps, with no threads, clocks or files, for a browser.

use bmn_engine::Cpu;
use bmn_rules::Deck;
use bmn_runner::{Search, Source, Step, Stepped, Worker};
use bmn_searches::hunt::{Finds, Hunt, HuntPlan, Model};

use crate::Error;

/// What one unit of a hunt gave.
pub type HuntStep = Step<Finds>;

/// The first so many units of a hunt. All its state is its pack.
pub struct SteppedHunt(Stepped<HuntPlan>);

impl SteppedHunt {
    /// What `bmn hunt --seed` starts.
    pub fn new(seed: u64) -> Result<SteppedHunt, Error> {
        Ok(SteppedHunt(Stepped::new(HuntPlan::new(Deck::STANDARD, seed)?)))
    }

    /// Takes up a pack, after replaying its claims.
    pub fn open(pack: &Source) -> Result<SteppedHunt, Error> {
        Ok(SteppedHunt(Stepped::open(pack)?))
    }

    pub fn pack(&self) -> Result<Vec<u8>, Error> {
        Ok(self.0.pack()?)
    }

    /// How many units are done, which is the number of the next.
    pub fn units(&self) -> u64 {
        self.0.units()
    }

    /// Adds the next units, which took so long on so many threads.
    pub fn add(&mut self, steps: Vec<HuntStep>, seconds: f64, threads: usize) -> Result<(), Error> {
        Ok(self.0.add(steps, seconds, threads)?)
    }

    /// It has no forecast, since fitting the [model](SteppedHunt::model) plays games of its own.
    pub fn answer(&self) -> Result<Hunt, Error> {
        Ok(Hunt::with_model(&self.0.results(), None)?)
    }

    pub fn model(&self) -> Result<Option<Model>, Error> {
        Ok(Model::of(&self.0.results())?)
    }

    /// Its plan is never freed, as a Web Worker joins one hunt and ends with it.
    pub fn player(&self) -> Result<HuntPlayer, Error> {
        let plan = &*Box::leak(Box::new(self.0.results().search));
        Ok(HuntPlayer { plan, worker: plan.worker(Box::new(Cpu::best()))? })
    }
}

/// Plays the units of one hunt, in any order.
pub struct HuntPlayer {
    plan: &'static HuntPlan,
    worker: Box<dyn Worker<Finds>>,
}

impl HuntPlayer {
    pub fn play(&mut self, unit: u64) -> Result<HuntStep, Error> {
        Ok(Step::play(self.plan, &mut *self.worker, Cpu::best().name(), unit)?)
    }
}
