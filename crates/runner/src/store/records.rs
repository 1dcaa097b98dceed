//! A shard's finds that pass a record. They have a file of their own, since a journal takes units
//! only in order and they must not wait.

use std::{io, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    format::{FORMAT, check_format},
    journal,
    manifest::run_id,
    patience,
};
use crate::{Error, Search};

pub(crate) const EXTENSION: &str = "record";

#[derive(Serialize, Deserialize)]
struct Line<F> {
    format: u64,
    run: u32,
    findings: F,
}

/// The finds in the file, which are none if it is not there, after replaying them.
pub(crate) fn read<S: Search>(path: &Path, search: &S) -> Result<S::Findings, Error> {
    let bytes = match patience::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
        bytes => bytes.map_err(Error::io(path))?,
    };
    let line: Value = journal::decode(&bytes).map_err(|cause| Error::damaged(path, cause))?;
    check_format(path, &line)?;
    let Line { run, findings, .. } =
        Line::deserialize(line).map_err(|cause| Error::damaged(path, cause))?;
    if run != run_id(search) {
        return Err(Error::damaged(path, "it belongs to another run than the manifest beside it"));
    }
    match search.audit(&findings, 0).failures.first() {
        Some(failure) => Err(Error::damaged(path, failure)),
        None => Ok(findings),
    }
}

pub(super) fn text<S: Search>(search: &S, findings: &S::Findings) -> String {
    journal::encode(&Line { format: FORMAT, run: run_id(search), findings })
}
