//! From the name that `--kernel` takes to a kernel for each thread.

mod devices;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod opened;
mod redo;
mod shared;
mod warnings;

use std::{num::NonZero, sync::Arc, time::Duration};

use bmn_engine::{Cpu, Kernel, KernelError};

use crate::{Error, Hardware, Search, Worker};
pub use devices::Devices;
use gpu::Device;
use opened::Opened;
use redo::Redoing;
use shared::{SharedGpus, SharedKernel};
pub use warnings::Warnings;

/// While one thread's job runs, another's waits in line, and a third works through its results.
const THREADS_PER_GPU: usize = 3;

/// The cores that this process may use. Not every cluster confines a job to its own.
pub fn cores() -> usize {
    let allocated = std::env::var("SLURM_CPUS_ON_NODE").ok().and_then(|cpus| cpus.parse().ok());
    std::thread::available_parallelism().into_iter().chain(allocated).min().map_or(1, NonZero::get)
}

/// The hardware that a run plays on: some GPUs, the CPU, or both.
#[derive(Clone, Debug)]
pub struct Backend {
    /// Each with the number that [`Devices::Numbered`] knows it by.
    gpus: Vec<(usize, Device)>,
    cpu: Cpu,
    /// Present if both play.
    shared: Option<Arc<SharedGpus>>,
    warnings: Warnings,
}

/// A backend on one GPU, or why that cannot be opened.
type Tried = Result<Backend, Error>;

impl Backend {
    /// Every name that [`Backend::named`] knows, whether or not it runs here.
    pub const NAMES: [&str; 6] = ["auto", "scalar", "avx2", "avx512", "neon", "gpu"];

    /// The kernel with this name, if it runs here.
    ///
    /// `auto` is the fastest CPU kernel with the hardware among `devices`. `gpu` is that hardware
    /// alone, or else a software adapter.
    pub fn named(name: &str, devices: &Devices) -> Result<Backend, Error> {
        let refusal = |why: &str| Error::BadInput(format!("the {name} kernel cannot run: {why}"));
        match name {
            "auto" if devices.are_none() => Ok(Cpu::best().into()),
            "gpu" if devices.are_none() => Err(refusal("--devices is none")),
            "auto" => Ok(Backend::on(gpu::open(devices, false)?).with_cpu()),
            "gpu" => match gpu::open(devices, true)? {
                opened if opened.gpus.is_empty() => Err(refusal(&opened.why_none)),
                opened => match Backend::on(opened) {
                    backend if !backend.gpus.is_empty() => Ok(backend),
                    backend => Err(KernelError(backend.warnings.list().join("; ")).into()),
                },
            },
            _ if *devices != Devices::Given && !devices.are_none() => {
                Err(refusal("it uses no GPU, so leave out --devices or --kernel"))
            }
            _ => {
                let available = Cpu::available();
                let cpu = available.iter().find(|cpu| cpu.name() == name).ok_or_else(|| {
                    let names: Vec<_> = available.iter().map(Cpu::name).collect();
                    Error::BadInput(format!(
                        "the {name} kernel cannot run on this machine, which has {}",
                        names.join(", ")
                    ))
                })?;
                Ok((*cpu).into())
            }
        }
    }

    /// A backend for each of `devices` that `gpu` would use, or the reason why it cannot be opened,
    /// and the warnings about any others.
    pub fn each_gpu(devices: &Devices) -> Result<(Vec<Tried>, Warnings), Error> {
        if devices.are_none() {
            return Ok(Default::default());
        }
        let Opened { gpus, warnings, .. } = gpu::open(devices, true)?;
        let alone = |gpu: Result<_, KernelError>| {
            Ok(Backend { gpus: vec![gpu?], ..Backend::from(Cpu::best()) })
        };
        let all = Warnings::default();
        warnings.into_iter().for_each(|warning| all.add(warning));
        Ok((gpus.into_iter().map(alone).collect(), all))
    }

    fn on(opened: Opened<Device>) -> Backend {
        let mut backend = Backend::from(Cpu::best());
        opened.warnings.into_iter().for_each(|warning| backend.warnings.add(warning));
        for gpu in opened.gpus {
            match gpu {
                Ok(gpu) => backend.gpus.push(gpu),
                Err(error) => backend.warnings.add(error.0),
            }
        }
        backend
    }

    /// The same GPUs, with the CPU kernel playing whenever they all have enough to do, and in the
    /// place of any that fails.
    pub fn with_cpu(self) -> Backend {
        let turns = self.gpus.iter().cycle().take(self.gpu_threads());
        let kernels: Vec<_> = turns.map(|(number, device)| (*number, device.kernel())).collect();
        if kernels.is_empty() { self } else { self.beside(kernels) }
    }

    /// Has these kernels play as its GPUs do, each for the device with its number.
    pub fn beside(self, kernels: impl IntoIterator<Item = (usize, Box<dyn Kernel>)>) -> Backend {
        Backend { shared: Some(SharedGpus::new(kernels.into_iter(), self.warnings())), ..self }
    }

    /// The GPUs that have not been dropped.
    fn working(&self) -> impl Iterator<Item = &Device> {
        let works = |number| self.shared.as_ref().is_none_or(|shared| !shared.has_dropped(number));
        self.gpus.iter().filter(move |(number, _)| works(*number)).map(|(_, device)| device)
    }

    /// The GPUs alone, if there are any, and the CPU kernel alone, if it plays.
    pub fn parts(&self) -> [Option<Backend>; 2] {
        let gpus = (!self.gpus.is_empty()).then(|| Backend { shared: None, ..self.clone() });
        [gpus, (self.gpus.is_empty() || self.shared.is_some()).then(|| self.cpu.into())]
    }

    /// The part of it that a search can use.
    pub fn suited_to(&self, search: &impl Search) -> Backend {
        match search.hardware() {
            Hardware::AnyKernel => self.clone(),
            Hardware::CpuKernel => self.cpu.into(),
            Hardware::NoKernel => Cpu::available()[0].into(),
        }
    }

    /// The CPU kernel that is named, or else the fastest.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The part of the deals so far that the GPUs played, if the CPU kernel plays too.
    pub fn gpu_share(&self) -> Option<f64> {
        self.shared.as_ref()?.gpu_share()
    }

    /// The name that `--kernel` takes. While any GPU plays, it is `gpu`.
    pub fn name(&self) -> &'static str {
        if self.working().next().is_none() { self.cpu.name() } else { "gpu" }
    }

    /// The numbers and names of the GPUs.
    pub fn devices(&self) -> impl Iterator<Item = (usize, String)> {
        self.gpus.iter().map(|(number, device)| (*number, device.name()))
    }

    /// Why any GPU is left out, or is dropped later.
    pub fn warnings(&self) -> Warnings {
        self.warnings.clone()
    }

    /// How many threads it takes to keep the GPUs busy, however few the cores.
    pub fn gpu_threads(&self) -> usize {
        THREADS_PER_GPU * self.gpus.len()
    }

    /// How many threads to start. Where the CPU kernel plays beside GPUs, those that sleep until a
    /// GPU answers come on top of the number asked for.
    pub fn threads(&self, asked: Option<usize>, cores: usize) -> usize {
        match self.shared {
            Some(_) => asked.unwrap_or(cores) + self.gpu_threads(),
            None => asked.unwrap_or(cores.max(self.gpu_threads())),
        }
    }

    /// For how long the GPUs have had work, on average, of those that have had any.
    pub fn gpu_busy_time(&self) -> Option<Duration> {
        let times: Vec<_> =
            self.working().map(Device::busy_time).filter(|time| !time.is_zero()).collect();
        times.iter().sum::<Duration>().checked_div(times.len() as u32)
    }

    /// A worker for thread number `thread`, which outlasts any GPU that has the CPU beside it.
    pub fn worker<'a, S: Search>(
        &'a self,
        search: &'a S,
        thread: usize,
    ) -> Result<impl Worker<S::Findings>, Error> {
        let hire = move || search.worker(self.open(thread)?);
        Ok(Redoing { gpus: self.shared.as_deref(), worker: hire()?, hire })
    }

    /// A kernel for thread number `thread`.
    pub fn open(&self, thread: usize) -> Result<Box<dyn Kernel>, Error> {
        Ok(match (&self.shared, thread.checked_rem(self.gpus.len())) {
            (Some(shared), _) => Box::new(SharedKernel::new(Arc::clone(shared), self.cpu)),
            (None, Some(device)) => self.gpus[device].1.kernel(),
            (None, None) => Box::new(self.cpu),
        })
    }
}

impl From<Cpu> for Backend {
    fn from(cpu: Cpu) -> Backend {
        Backend { gpus: Vec::new(), cpu, shared: None, warnings: Warnings::default() }
    }
}
