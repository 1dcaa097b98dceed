//! The GPUs, in a build with the `gpu` feature.

use std::{sync::Arc, time::Duration};

use bmn_engine::Kernel;
use bmn_gpu::{Found, Gpu, GpuKernel};

use super::{devices::Devices, opened::Opened};
use crate::Error;

#[derive(Clone, Debug)]
pub struct Device(Arc<Gpu>);

pub(super) fn open(devices: &Devices, or_software: bool) -> Result<Opened<Device>, Error> {
    let only_given = matches!(devices, Devices::Given | Devices::Numbered(_));
    let Found { adapters, warnings, limit } = Found::search(only_given, or_software);
    let why_none = match limit {
        _ if !warnings.is_empty() => warnings.join("; "),
        Some(limit) => format!("{limit}; --devices all overrides that"),
        None => "no Vulkan, Metal or DirectX 12 driver lists a device".to_owned(),
    };
    let addresses: Vec<_> = adapters.iter().map(|adapter| adapter.address()).collect();
    let numbers = devices.among(&addresses).map_err(|missing| {
        let names = adapters.iter().enumerate().map(|(number, it)| format!("GPU {number} is {it}"));
        let here = names.reduce(|names, name| format!("{names}; {name}"));
        Error::BadInput(format!(
            "there is no GPU {missing}: {}",
            here.as_ref().unwrap_or(&why_none)
        ))
    })?;
    let open = |number: usize| Ok((number, Device(Gpu::open(adapters[number].clone())?)));
    Ok(Opened { gpus: numbers.into_iter().map(open).collect(), warnings, why_none })
}

impl Device {
    pub fn name(&self) -> String {
        self.0.adapter().to_string()
    }

    pub fn busy_time(&self) -> Duration {
        self.0.busy_time()
    }

    pub fn kernel(&self) -> Box<dyn Kernel> {
        Box::new(GpuKernel::new(Arc::clone(&self.0)))
    }
}
