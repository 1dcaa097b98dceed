//! Takes the place of gpu.rs in a build without the `gpu` feature, where no device can exist.

use std::time::Duration;

use bmn_engine::Kernel;

use super::{devices::Devices, opened::Opened};
use crate::Error;

const WHY_NONE: &str = "this program was built without the gpu feature";

#[derive(Clone, Debug)]
pub enum Device {}

pub(super) fn open(devices: &Devices, _or_software: bool) -> Result<Opened<Device>, Error> {
    let refusal = |missing| Error::BadInput(format!("there is no GPU {missing}: {WHY_NONE}"));
    devices.among(&[]).map_err(refusal)?;
    let is_given = std::env::var_os("SLURM_GPUS_ON_NODE").is_some();
    let warnings = is_given.then(|| format!("Slurm gave this job a GPU, but {WHY_NONE}"));
    Ok(Opened {
        gpus: Vec::new(),
        warnings: Vec::from_iter(warnings),
        why_none: WHY_NONE.to_owned(),
    })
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
