//! The GPU kernel: deals are made and played on the device, through Vulkan, Metal or DirectX 12.
//!
//! This crate is a part of `bmn`. Depend on that crate, whose API is the stable one.

mod adapters;
mod address;
mod allocation;
mod busy;
mod device;
#[cfg(test)]
mod gpu_tests;
mod job;
mod kernel;
mod pace;
mod piece;
mod read_back;
mod report;
mod sender;
mod shader;
mod spot_check;

pub use adapters::{Adapter, Found};
pub use device::Gpu;
pub use kernel::GpuKernel;
