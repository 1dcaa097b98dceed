//! The options that say how a long command is carried out.

use std::{path::PathBuf, time::Duration};

use bmn_core::{
    MAX_THREADS, Monitor, Shard, Work,
    unstable::{Devices, KERNELS, Listener},
};
use clap::builder::PossibleValuesParser;

use crate::{interrupt, output::note, values};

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
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = PossibleValuesParser::new(KERNELS))]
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

impl RunArgs {
    /// The work, with its progress shown. Signals are caught from now on.
    pub fn work(
        &self,
        kernel: Option<&KernelArg>,
        listener: impl Listener + 'static,
    ) -> anyhow::Result<Work> {
        let work = kernel.map_or_else(Work::new, KernelArg::work);
        let work = work.time(self.time).threads(self.threads).dir(self.dir.clone());
        let monitor = Monitor::with_listener(Box::new(listener), interrupt::catch()?);
        Ok(work.shard(self.shard).ignore_locks(self.ignore_locks).monitor(monitor))
    }
}

impl KernelArg {
    pub fn work(&self) -> Work {
        self.on.work().kernel(&self.kernel)
    }

    pub fn name(&self) -> &str {
        &self.kernel
    }
}

impl DevicesArg {
    pub fn work(&self) -> Work {
        Work::new().devices(&self.devices.to_string())
    }
}

/// Makes a call that is no search, and then says why any GPU was left out.
pub fn with_warnings<T>(work: Work, call: impl FnOnce(Work) -> T) -> T {
    let monitor = Monitor::default();
    let answer = call(work.monitor(monitor.clone()));
    monitor.warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
    answer
}
