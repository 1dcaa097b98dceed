//! Finding the runs and packs under `--dir`, and reading nothing else.

use std::{
    collections::HashMap,
    error::Error,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bmn_core::{
    Source,
    unstable::stored::{Links, files_of, is_run, manifest_of, runs_under},
};

use crate::{Role, pools};

/// The name of the run in the directory itself.
const ITSELF: &str = ".";
/// Sixteen times what the journals of a run usually grow to.
const MAX_RUN_BYTES: u64 = 256 << 20;

/// The path, size and time of each file that a report reads.
pub type Stamp = Vec<(PathBuf, u64, SystemTime)>;

/// The directory itself and what is below it, by name, where those are runs or packs; and why any
/// place could not be looked in. Links are not followed.
pub fn find(dir: &Path) -> (Vec<(String, PathBuf)>, Vec<String>) {
    let is_itself = dir.is_file() || is_run(dir);
    let mut runs = Vec::from_iter(is_itself.then(|| (ITSELF.to_owned(), dir.to_owned())));
    let mut unread = Vec::new();
    for found in runs_under(dir, Links::Skipped) {
        match found {
            Ok(path) => {
                let name = path.strip_prefix(dir).unwrap_or(&path).display().to_string();
                runs.push((name, path));
            }
            Err(error) => unread.push(error.to_string()),
        }
    }
    (runs, unread)
}

/// Checks each file of a run, or the one of a pack.
pub fn stamp(run: &Path) -> Result<Stamp, Box<dyn Error>> {
    if run.is_file() {
        let about = run.metadata()?;
        return Ok(vec![(run.to_owned(), about.len(), about.modified()?)]);
    }
    let mut stamp = Stamp::new();
    for path in files_of(run)? {
        let about = path.symlink_metadata()?;
        if !about.is_file() {
            let path = path.display();
            return Err(
                format!("{path} is not a plain file, and the explorer follows no links").into()
            );
        }
        stamp.push((path, about.len(), about.modified()?));
    }
    if stamp.iter().map(|&(_, bytes, _)| u128::from(bytes)).sum::<u128>() > MAX_RUN_BYTES.into() {
        let (run, limit) = (run.display(), MAX_RUN_BYTES >> 20);
        return Err(format!(
            "the files of {run} are over the explorer's limit of {limit} MiB: use bmn report"
        )
        .into());
    }
    stamp.sort();
    Ok(stamp)
}

/// Sorts hunts into pools, and remembers each path until its manifest, or its pack, changes.
#[derive(Default)]
pub struct Pools(HashMap<PathBuf, (Option<(u64, SystemTime)>, Role)>);

impl Pools {
    /// The [`pools`] of `runs`, with their paths.
    pub fn among(&mut self, runs: &[(String, PathBuf)]) -> Vec<(String, Vec<PathBuf>)> {
        let known = std::mem::take(&mut self.0);
        let mut roles = Vec::new();
        for (_, path) in runs {
            let about = manifest_of(path).symlink_metadata().ok().filter(|about| about.is_file());
            let version = about.and_then(|about| Some((about.len(), about.modified().ok()?)));
            let role = match known.get(path) {
                Some(&(seen, role)) if seen == version => role,
                _ if version.is_none() => Role::Unreadable,
                _ => Role::of(&Source::Path(path.clone())).unwrap_or(Role::Unreadable),
            };
            self.0.insert(path.clone(), (version, role));
            roles.push((path.clone(), role));
        }
        pools(&roles)
    }
}
