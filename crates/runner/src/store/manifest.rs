//! The file that says which run a directory holds.

use std::{io, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    format::{FORMAT, check_format},
    patience, whole,
};
use crate::{Error, Search, Shard, option_for, option_with, search::fingerprint};

pub(crate) const FILE: &str = "manifest.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u64,
    pub command: String,
    pub shards: u32,
    parameters: Value,
}

impl Manifest {
    pub fn new<S: Search>(search: &S, shards: u32) -> Manifest {
        let parameters = serde_json::to_value(search).expect("parameters are plain JSON");
        Manifest { format: FORMAT, command: S::COMMAND.to_owned(), shards, parameters }
    }

    /// The manifest in `dir`, if there is one.
    pub fn read(dir: &Path) -> Result<Option<Manifest>, Error> {
        let path = dir.join(FILE);
        let bytes = match patience::read(&path) {
            // Windows calls this "not found" too.
            Err(_) if dir.ancestors().any(Path::is_file) => {
                return Err(Error::BadInput(format!("{} is not a directory", dir.display())));
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(Error::io(&path))?,
        };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Manifest::parse(&path, json).map(Some)
    }

    /// The manifest that `file` holds.
    pub fn parse(file: &Path, json: &[u8]) -> Result<Manifest, Error> {
        let damaged = |cause| Error::damaged(file, format!("not a run's manifest: {cause}"));
        let value: Value = serde_json::from_slice(json).map_err(damaged)?;
        check_format(file, &value)?;
        let manifest = Manifest::deserialize(value).map_err(damaged)?;
        Shard::new(0, manifest.shards).map_err(|cause| Error::damaged(file, cause))?;
        Ok(manifest)
    }

    /// The parameters, if `run` is of this kind. The manifest came from `file`.
    pub fn search<S: Search>(&self, run: &Path, file: &Path) -> Result<S, Error> {
        if self.command != S::COMMAND {
            return Err(other_command(run, &self.command, S::COMMAND));
        }
        S::deserialize(&self.parameters).map_err(|cause| Error::damaged(file, cause))
    }

    /// Writes the first manifest of a run. Returns false if another process got there first.
    pub fn create(&self, dir: &Path) -> Result<bool, Error> {
        let path = dir.join(FILE);
        match patience::patiently(|| whole::write(&path, &self.text(), false)) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            written => written.map(|()| true).map_err(Error::io(&path)),
        }
    }

    pub fn replace(&self, dir: &Path) -> Result<(), Error> {
        let path = dir.join(FILE);
        patience::patiently(|| whole::write(&path, &self.text(), true)).map_err(Error::io(&path))
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain JSON") + "\n"
    }
}

pub(crate) fn other_command(run: &Path, has: &str, wanted: &str) -> Error {
    Error::BadInput(format!("{} holds a run of `{has}`, not of `{wanted}`", run.display()))
}

/// What ties a journal to its manifest. The dashes belong to the format, whatever options are called.
pub(crate) fn run_id<S: Search>(search: &S) -> u32 {
    let dashed = search.identity().into_iter().map(|(name, value)| (format!("--{name}"), value));
    fingerprint(&(S::COMMAND, dashed.collect::<Vec<_>>()))
}

/// The first of these parameters that differs between two searches, as each has it.
pub(crate) fn difference<S: Search>(
    one: &S,
    other: &S,
    names: &[&str],
) -> Option<(String, String)> {
    let both = [one.identity(), other.identity()];
    let written = |parameters: &[(&str, String)], name| {
        let (value, option) = (parameters.iter().find(|it| it.0 == name), option_for(name));
        value.map_or(format!("no {option}"), |(_, value)| option_with(&option, ' ', value))
    };
    (names.iter())
        .map(|name| (written(&both[0], name), written(&both[1], name)))
        .find(|(one, other)| one != other)
}
