//! What came of opening the GPUs that were asked for.

use bmn_engine::KernelError;

pub struct Opened<Device> {
    pub gpus: Vec<Result<(usize, Device), KernelError>>,
    pub warnings: Vec<String>,
    /// What to say if there are none.
    pub why_none: String,
}
