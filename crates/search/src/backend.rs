//! From the name that `--kernel` takes to a kernel for each thread.

use bmn_engine::{Cpu, Kernel};

use crate::Error;

/// The hardware that a run plays on.
#[derive(Clone, Debug)]
pub struct Backend {
    cpu: Cpu,
}

impl Backend {
    /// Every name that [`Backend::named`] knows, whether or not it runs here.
    pub const NAMES: [&str; 6] = ["auto", "scalar", "avx2", "avx512", "neon", "gpu"];

    /// The kernel with this name, if it runs here. `auto` is the fastest that does.
    pub fn named(name: &str) -> Result<Backend, Error> {
        if name == "auto" {
            return Ok(Cpu::best().into());
        }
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

    /// The name that `--kernel` takes.
    pub fn name(&self) -> &'static str {
        self.cpu.name()
    }

    /// A kernel for thread number `thread`.
    pub fn open(&self, _thread: usize) -> Result<Box<dyn Kernel>, Error> {
        Ok(Box::new(self.cpu))
    }
}

impl From<Cpu> for Backend {
    fn from(cpu: Cpu) -> Backend {
        Backend { cpu }
    }
}
