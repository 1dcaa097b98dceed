//! What a user should hear of the hardware.

use std::sync::{Arc, Mutex, MutexGuard};

/// Why any GPU is left out, or was dropped. Its clones all show the same growing list.
#[derive(Clone, Debug, Default)]
pub struct Warnings(Arc<Mutex<Vec<String>>>);

impl Warnings {
    /// All so far, the oldest first.
    pub fn list(&self) -> Vec<String> {
        self.locked().clone()
    }

    pub(super) fn add(&self, warning: String) {
        self.locked().push(warning);
    }

    fn locked(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().expect("nothing panics while it holds the warnings")
    }
}
