//! What the long commands share: their options, signals, progress and exports.

mod autosave;
mod export;
mod interrupt;
mod meter;

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use autosave::Autosave;
pub use bmn_core::MAX_THREADS;
use bmn_core::{Monitor, Work};
pub use bmn_search::cores;
use bmn_search::{
    Backend, Choose, Devices, Error, Gpus, Locks, Results, Run, Search, Setting, Shard, Stop,
    option_for, option_with,
};
use clap::builder::PossibleValuesParser;
pub use export::{ExportArgs, NO_LENGTHS, Shown, histograms_csv};
pub use meter::{Meter, Watcher};

use crate::{exit::Status, human, output::note, values};

/// The options of every long command.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Stop after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "T", value_parser = values::time)]
    pub time: Option<Duration>,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = values::count_up_to::<MAX_THREADS>)]
    pub threads: Option<usize>,
    /// Save the run in this directory, and resume it from there [default: after 30 seconds, a new one in your data folder]
    #[arg(long)]
    pub dir: Option<PathBuf>,
    /// Do not save the run, however long it goes on
    #[arg(long, conflicts_with = "dir")]
    pub no_save: bool,
    /// Do only part I of N, counting from 0
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on where the file system has no locks, or keeps a dead machine's; run each shard only once
    #[arg(long)]
    pub ignore_locks: bool,
}

/// The `--kernel` and `--devices` options.
#[derive(Clone, clap::Args)]
pub struct KernelArg {
    /// What plays the games
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = PossibleValuesParser::new(Backend::NAMES))]
    kernel: String,
    #[command(flatten)]
    pub on: DevicesArg,
}

/// The `--devices` option.
#[derive(Clone, clap::Args)]
pub struct DevicesArg {
    /// Which GPUs to use: numbers among those given to this job, such as 0,2, or none; PCI addresses and all override what was given
    #[arg(long, value_name = "LIST", default_value_t)]
    pub devices: Devices,
}

impl KernelArg {
    pub fn backend(&self) -> Result<Backend, Error> {
        let backend = Backend::named_on(&self.kernel, &self.on.devices)?;
        warn(&backend.warnings().list());
        Ok(backend)
    }

    /// Makes a call of the library with this kernel.
    pub fn call<T>(&self, call: impl FnOnce(Work) -> T) -> T {
        let monitor = Monitor::default();
        let work = Work::new().kernel(&self.kernel).devices(&self.on.devices.to_string());
        let answer = call(work.monitor(monitor.clone()));
        warn(&monitor.warnings());
        answer
    }

    pub fn name(&self) -> &str {
        &self.kernel
    }
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
}

/// One invocation of a long command. Signals are caught from when it is made.
pub struct Invocation<'a> {
    args: &'a RunArgs,
    interrupt: Arc<AtomicBool>,
}

/// What an invocation did, and how it ended.
pub struct Ended<S: Search> {
    pub results: Results<S>,
    /// An error here still leaves results to show.
    pub status: anyhow::Result<Status>,
}

impl RunArgs {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    pub fn begin(&self) -> anyhow::Result<Invocation<'_>> {
        Ok(Invocation { args: self, interrupt: interrupt::catch()? })
    }
}

impl Invocation<'_> {
    /// Starts or resumes the run, which will play on `backend`.
    pub fn open<O: Choose>(&self, options: &O, backend: &Backend) -> Result<Run<O::Search>, Error> {
        let gpus = Gpus::Here(backend, backend.threads(self.args.threads, cores()));
        let setting = Setting { is_timed: self.args.time.is_some(), gpus };
        let choose = |stored: Option<&_>| options.choose(stored, setting);
        let (dir, shard) = (self.args.dir.as_deref(), self.args.shard.unwrap_or(Shard::WHOLE));
        Run::open_with(dir, shard, Locks::ignored_if(self.args.ignore_locks), choose)
    }

    /// Works until the run is done, the time is up or a signal comes. `noun` is what it counts.
    pub fn drive<S: Search>(
        self,
        mut run: Run<S>,
        backend: &Backend,
        noun: &'static str,
        mut watcher: impl Watcher<S>,
    ) -> Ended<S> {
        let threads = backend.threads(self.args.threads, cores());
        let mut options = run.search().identity();
        options.extend(self.args.shard.map(|shard| ("shard", shard.to_string())));
        let options: String = options
            .iter()
            .map(|(name, value)| format!(" {}", option_with(&option_for(name), ' ', value)))
            .collect();
        let (command, kernel) = (S::COMMAND, backend.name());
        note(format_args!(
            "{command}{options}: {kernel} kernel, {}",
            human::counted(threads as u64, "thread")
        ));
        for (turn, (number, device)) in backend.devices().enumerate() {
            let unused = if turn < threads { "" } else { ", unused for want of threads" };
            note(format_args!("GPU {number}: {device}{unused}"));
        }
        if let [Some(_), Some(cpu)] = backend.parts() {
            note(format_args!("the {} kernel plays too, on the cores left over", cpu.name()));
        }
        if run.done() > 0 && run.is_finished() {
            note("the saved run has already reached its goal");
        } else if run.done() > 0 {
            note(format_args!("resuming after {}", human::counted(run.done(), noun)));
        }

        let mut autosave = Autosave::Off;
        if self.args.dir.is_none() && !self.args.no_save {
            autosave = Autosave::after_a_while();
            autosave::reminder(run.search()).into_iter().for_each(note);
        }

        let deadline = self.args.time.and_then(|time| Instant::now().checked_add(time));
        let stop = Stop::new(self.interrupt, deadline);
        let mut meter = Meter::new(noun, run.done(), run.share(), deadline);
        let mut warned = backend.warnings().list().len();
        let mut warn_of_news = |meter: &Meter| {
            for warning in &backend.warnings().list()[warned..] {
                meter.announce(format_args!("warning: {warning}"));
                warned += 1;
            }
        };
        let mut was_held_up = false;
        let worked = run.work(backend, threads, &stop, |run| {
            if !std::mem::replace(&mut was_held_up, run.is_held_up()) && was_held_up {
                meter.announce("warning: another program holds a file of the run, so saving waits until it lets go");
            }
            if meter.is_due() {
                autosave.watch(run, &meter);
                warn_of_news(&meter);
                let news = watcher.watch(run, &meter);
                meter.show(run.done(), &news);
            }
        });
        warn_of_news(&meter);
        autosave.watch(&mut run, &meter);
        watcher.watch(&run, &meter);
        drop(meter);
        if let Some(share) = backend.gpu_share() {
            note(format_args!("GPUs played {:.0}% of the {noun}s", 100.0 * share));
        }

        let interrupted = stop.is_interrupted() && !run.is_finished();
        if interrupted {
            let resume = if self.args.dir.is_some() { "; the same command resumes" } else { "" };
            note(format_args!("interrupted{resume}"));
        }
        autosave.directions(&run).into_iter().for_each(note);
        let status = if interrupted { Status::Interrupted } else { Status::Done };
        Ended { results: run.into_results(), status: worked.map(|()| status).map_err(Into::into) }
    }
}

/// The backend to use where only the plain simulator can play, with a note that says why.
pub fn plain_backend(reason: &str) -> Result<Backend, Error> {
    note(format_args!("{reason}, so the plain simulator plays these, which is slower"));
    Backend::named("scalar")
}
