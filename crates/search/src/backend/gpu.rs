//! The GPUs, in a build with the `gpu` feature.

use std::{sync::Arc, time::Duration};

use bmn_engine::{Kernel, KernelError};
use bmn_gpu::{Adapter, Gpu, GpuKernel};

pub const WHY_NONE: &str = "no Vulkan, Metal or DirectX 12 driver lists a device";

#[derive(Clone, Debug)]
pub struct Device(Arc<Gpu>);

pub fn open_hardware() -> Vec<Result<Device, KernelError>> {
    Adapter::find_hardware().into_iter().map(Device::open).collect()
}

pub fn open_any() -> Vec<Result<Device, KernelError>> {
    Adapter::find().into_iter().map(Device::open).collect()
}

impl Device {
    fn open(adapter: Adapter) -> Result<Device, KernelError> {
        Gpu::open(adapter).map(Device)
    }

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
