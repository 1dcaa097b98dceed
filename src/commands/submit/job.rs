//! What each task of an array must be told.

use std::path::Path;

use bmn_core::unstable::{Devices, Tasks};

use crate::{commands::search::Job, exit::bad_input};

impl Job {
    /// The run's directory, if the options suit an array.
    pub fn array_dir(&self) -> anyhow::Result<&Path> {
        if self.run.shard.is_some() {
            return Err(bad_input("each task gets a --shard of its own: give --shards N instead"));
        }
        if self.export.is_given() {
            return Err(bad_input("give --csv and --svg to `bmn report`, once the tasks have run"));
        }
        let missing = || bad_input("give --dir, on a file system that every node shares");
        self.run.dir.as_deref().ok_or_else(missing)
    }

    /// Whether the tasks must have GPUs, or may use those that these options of sbatch ask for.
    pub fn has_gpus(&self, sbatch: &[String]) -> bool {
        let asks = |it: &String| {
            it.starts_with("--gpus") || (it.starts_with("--gres=") && it.contains("gpu"))
        };
        self.kernel.as_ref().is_some_and(|kernel| match kernel.name() {
            "auto" => sbatch.iter().any(asks) && !kernel.on.devices.are_none(),
            name => name == "gpu",
        })
    }

    /// The arguments of every task, but for its directory and shard.
    ///
    /// Goals such as `--games` are left to the manifest if it `is_stored`, so that a task which has
    /// waited in the queue cannot take back a later change.
    pub fn task_args(&self, command: &str, tasks: Tasks, is_stored: bool) -> Vec<String> {
        let kernel = self.kernel.as_ref();
        let devices = kernel.map(|it| &it.on.devices).filter(|it| **it != Devices::Given);
        let running = [
            kernel.map(|kernel| format!("--kernel={}", kernel.name())),
            devices.map(|devices| format!("--devices={devices}")),
            self.run.threads.map(|threads| format!("--threads={threads}")),
            self.run.time.map(|time| format!("--time={}", humantime::format_duration(time))),
            self.run.ignore_locks.then(|| "--ignore-locks".to_owned()),
        ];
        let goals = tasks.goals.into_iter().filter(|_| !is_stored);
        let options = tasks.identity.into_iter().chain(goals).chain(running.into_iter().flatten());
        [command.to_owned()].into_iter().chain(options).collect()
    }
}
