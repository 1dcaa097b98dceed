//! The version that every file carries.

use std::path::Path;

use serde_json::Value;

use crate::Error;

/// It also fixes the deals that a seed gives, and the work units.
pub(crate) const FORMAT: u64 = 1;

pub(crate) fn check_format(path: &Path, value: &Value) -> Result<(), Error> {
    match value["format"].as_u64() {
        Some(FORMAT) => Ok(()),
        Some(format) if format > FORMAT => Err(Error::BadInput(format!(
            "{} is in format {format}, and this bmn reads up to {FORMAT}: use a newer one",
            path.display()
        ))),
        _ => Err(Error::damaged(path, "it names no known format")),
    }
}
