//! Takes the place of gpu.rs in a build without the `gpu` feature, where no device can exist.

use std::time::Duration;

use bmn_engine::{Kernel, KernelError};

pub const WHY_NONE: &str = "this program was built without the gpu feature";

#[derive(Clone, Debug)]
pub enum Device {}

pub use open_any as open_hardware;

pub fn open_any() -> Vec<Result<Device, KernelError>> {
    Vec::new()
}

impl Device {
    pub fn name(&self) -> String {
        match *self {}
    }

    pub fn busy_time(&self) -> Duration {
        match *self {}
    }

    pub fn kernel(&self) -> Box<dyn Kernel> {
        match *self {}
    }
}
