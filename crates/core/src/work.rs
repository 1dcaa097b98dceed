//! How a long call is carried out, watched and stopped.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bmn_engine::Cpu;
use bmn_runner::{Backend, Devices, Shard, Stop};
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::{Error, Monitor};

/// The most threads that a call may be given.
pub const MAX_THREADS: usize = 4096;

/// How long calls are carried out. Each of them is a method of this. It is also read from JSON
/// with the names of its options.
///
/// ```
/// use bmn_core::{ErrorKind, HuntOptions, Monitor, Work};
///
/// let monitor = Monitor::default();
/// let work = Work::new().threads(1).monitor(monitor.clone());
/// let hunting = std::thread::spawn(move || work.hunt(&HuntOptions::new()));
/// while monitor.progress().done == 0 {
///     std::thread::yield_now();
/// }
/// monitor.cancel();
/// assert_eq!(hunting.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    threads: Option<usize>,
    kernel: Option<String>,
    devices: Option<String>,
    #[serde(deserialize_with = "written_time")]
    pub(crate) time: Option<Duration>,
    pub(crate) dir: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) ignore_locks: bool,
    #[serde(skip)]
    pub(crate) monitor: Monitor,
}

impl Work {
    /// On every core, with no limit of time, and saving nothing.
    pub fn new() -> Work {
        Work::default()
    }

    /// How many threads to use, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Work {
        Work { threads: threads.into(), ..self }
    }

    /// What plays the games: `auto`, `scalar`, `avx2`, `avx512`, `neon` or `gpu`.
    pub fn kernel(self, name: &str) -> Work {
        Work { kernel: Some(name.to_owned()), ..self }
    }

    /// Which GPUs play: numbers such as `0,2` among those that Slurm or a variable such as
    /// `CUDA_VISIBLE_DEVICES` gave, or `none`. PCI addresses and `all` override what was given.
    pub fn devices(self, list: &str) -> Work {
        Work { devices: Some(list.to_owned()), ..self }
    }

    /// Ends a search after this long, with the answer so far.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Work {
        Work { time: time.into(), ..self }
    }

    /// Saves a search in this directory as it goes, and resumes it from there.
    pub fn dir(self, dir: impl Into<Option<PathBuf>>) -> Work {
        Work { dir: dir.into(), ..self }
    }

    /// Does only this part of a search.
    pub fn shard(self, shard: impl Into<Option<Shard>>) -> Work {
        Work { shard: shard.into(), ..self }
    }

    /// Goes on where the directory's file system has no locks, or keeps a dead machine's. Nothing
    /// then stops two processes from spoiling one shard's journal.
    pub fn ignore_locks(self, ignore_locks: bool) -> Work {
        Work { ignore_locks, ..self }
    }

    /// Lets another thread watch and cancel the call.
    pub fn monitor(self, monitor: Monitor) -> Work {
        Work { monitor, ..self }
    }

    pub(crate) fn devices_asked(&self) -> Result<Devices, bmn_runner::Error> {
        Ok(self.devices.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }

    pub(crate) fn backend(&self) -> Result<Backend, bmn_runner::Error> {
        let backend =
            Backend::named(self.kernel.as_deref().unwrap_or("auto"), &self.devices_asked()?)?;
        self.monitor.keep_warnings(backend.warnings());
        Ok(backend)
    }

    /// The CPU kernel that is named, or else the fastest. No GPU is opened.
    pub(crate) fn cpu(&self) -> Result<Cpu, Error> {
        match self.kernel.as_deref() {
            None | Some("auto") => Ok(Cpu::best()),
            Some("gpu") => Err(Error::bad_input("listed deals are played on the CPU")),
            Some(_) => Ok(self.backend()?.cpu()),
        }
    }

    pub(crate) fn threads_on(&self, backend: &Backend) -> Result<usize, Error> {
        Ok(backend.threads(self.threads_asked()?, bmn_runner::cores()))
    }

    pub(crate) fn threads_asked(&self) -> Result<Option<usize>, Error> {
        match self.threads {
            Some(threads) if !(1..=MAX_THREADS).contains(&threads) => {
                Err(Error::bad_input(format!("the threads must be from 1 to {MAX_THREADS}")))
            }
            threads => Ok(threads),
        }
    }

    /// Runs `call` with its parallel parts on the threads asked for.
    pub(crate) fn in_pool<T: Send>(
        &self,
        call: impl FnOnce() -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        // A page cannot start threads.
        if cfg!(target_family = "wasm") {
            return call();
        }
        let threads = self.threads_asked()?.unwrap_or_else(bmn_runner::cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|cause| Error::bad_input(format!("cannot start {threads} threads: {cause}")))?
            .install(call)
    }

    /// Starts the clock.
    pub(crate) fn stop(&self) -> Stop {
        self.monitor.stop_at(self.time.and_then(|time| Instant::now().checked_add(time)))
    }
}

/// Reads a time as the program does, such as `90s`, `2h` or `1h30m`.
pub fn read_time(text: &str) -> Result<Duration, Error> {
    // The parser takes `M` for months, which few who type `10M` mean.
    if text.contains('M') {
        let advice = "write m for minutes, or months";
        return Err(Error::bad_input(format!("{text} is ambiguous: {advice}")));
    }
    humantime::parse_duration(text)
        .map_err(|cause| Error::bad_input(format!("{cause}: write it like 90s, 10m or 2h")))
}

fn written_time<'de, From: Deserializer<'de>>(from: From) -> Result<Option<Duration>, From::Error> {
    let text = Option::<String>::deserialize(from)?;
    text.as_deref().map(read_time).transpose().map_err(From::Error::custom)
}
