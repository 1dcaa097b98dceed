//! A long command with its options, and what each of its tasks must be told.

use std::path::Path;

use bmn_search::{Devices, Search, option_for, option_with};
use serde_json::Value;

use crate::{
    exit::bad_input,
    long::{ExportArgs, KernelArg, RunArgs},
};

pub struct Job<'a> {
    pub run: &'a RunArgs,
    pub kernel: Option<&'a KernelArg>,
    pub export: &'a ExportArgs,
}

impl Job<'_> {
    /// The run's directory, if the options suit an array.
    pub fn dir(&self) -> anyhow::Result<&Path> {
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
        self.kernel.is_some_and(|kernel| match kernel.name() {
            "auto" => sbatch.iter().any(asks) && !kernel.on.devices.are_none(),
            name => name == "gpu",
        })
    }

    /// The arguments of every task, but for its directory and shard.
    ///
    /// Goals such as `--games` are left to the manifest if it `is_stored`, so that a task which has
    /// waited in the queue cannot take back a later change.
    pub fn args<S: Search>(&self, search: &S, is_stored: bool) -> Vec<String> {
        let mut options: Vec<_> =
            search.identity().into_iter().map(|(name, value)| (option_for(name), value)).collect();
        if !is_stored {
            for (flag, value) in parameters(search) {
                if options.iter().all(|(known, _)| *known != flag) {
                    options.push((flag, value));
                }
            }
        }
        let devices = self.kernel.map(|it| &it.on.devices).filter(|it| **it != Devices::Given);
        let running = [
            ("--kernel", self.kernel.map(|kernel| kernel.name().to_owned())),
            ("--devices", devices.map(Devices::to_string)),
            ("--threads", self.run.threads.map(|threads| threads.to_string())),
            ("--time", self.run.time.map(|time| humantime::format_duration(time).to_string())),
        ];
        options.extend(running.into_iter().filter_map(|(flag, value)| Some((flag.into(), value?))));
        let options = options.into_iter().map(|(flag, value)| option_with(&flag, '=', &value));
        let flags = self.run.ignore_locks.then(|| "--ignore-locks".to_owned());
        [S::COMMAND.to_owned()].into_iter().chain(options).chain(flags).collect()
    }
}

/// Each parameter that is set, under the option that it is named after.
fn parameters(search: &impl Search) -> impl Iterator<Item = (String, String)> {
    let fields = serde_json::to_value(search).and_then(serde_json::from_value);
    let fields: serde_json::Map<String, Value> = fields.expect("parameters are a JSON object");
    fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        (option_for(&name), text)
    })
}
