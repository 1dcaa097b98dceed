//! Telling runs and packs from other files, and finding all that a folder holds.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::WalkDir;

use super::{journal, manifest, pack, records, whole};
use crate::Error;

/// What a search through a folder does with symbolic links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// It takes them for what they point to.
    Followed,
    /// It passes over them.
    Skipped,
}

/// The runs and packs at any depth below `folder`, by name, and each place that could not be looked in.
pub fn runs_under(folder: &Path, links: Links) -> Vec<Result<PathBuf, Error>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(links == Links::Followed);
    let visible = walk.sort_by_file_name().into_iter().filter_entry(|it| !is_hidden(it.path()));
    let member = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => {
            let (kind, path) = (entry.file_type(), entry.into_path());
            let is_member = if kind.is_dir() { is_run(&path) } else { is_named_as_pack(&path) };
            (is_member && !kind.is_symlink()).then_some(Ok(path))
        }
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            // A link that leads round in a circle has no cause, and hides nothing.
            let cause = error.into_io_error()?;
            (path.is_dir() || is_named_as_pack(&path)).then_some(Err(Error::Io { path, cause }))
        }
    };
    visible.filter_map(member).collect()
}

/// Whether `dir` is a run's directory. One that has lost its manifest still is, and is named as damaged.
pub fn is_run(dir: &Path) -> bool {
    dir.join(manifest::FILE).symlink_metadata().is_ok()
        || files_in(dir, journal::EXTENSION).is_ok_and(|journals| !journals.is_empty())
}

/// The file that says which runs `run` holds: a directory's manifest, or a pack itself.
pub fn manifest_of(run: &Path) -> PathBuf {
    if run.is_file() { run.to_owned() } else { run.join(manifest::FILE) }
}

/// The files that hold the work of a run's directory, by name.
pub fn files_of(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    files_where(dir, is_file_of_a_run)
}

/// The run, the pack or the folder that `path` is, or is one of the files of.
pub fn run_at(path: &Path) -> Option<&Path> {
    if path.is_file() && is_file_of_a_run(path) {
        return Some(whole::folder_of(path));
    }
    (path.is_dir() || is_pack(path)).then_some(path)
}

fn is_file_of_a_run(path: &Path) -> bool {
    let extensions = [journal::EXTENSION, records::EXTENSION];
    path.ends_with(manifest::FILE) || extensions.iter().any(|it| has_extension(path, it))
}

/// When any shard of the run in `dir` last saved, if one has.
pub(crate) fn last_saved(dir: &Path) -> Option<SystemTime> {
    let journals = files_in(dir, journal::EXTENSION).ok()?;
    journals.iter().filter_map(|path| path.metadata().ok()?.modified().ok()).max()
}

/// Whether `path` is a file that is named as a pack, or starts as one does.
pub fn is_pack(path: &Path) -> bool {
    path.is_file() && (is_named_as_pack(path) || starts_as_pack(path))
}

fn is_named_as_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(pack::EXTENSION))
}

fn starts_as_pack(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == pack::MAGIC
}

/// The files in `dir` with this extension, by name.
pub(super) fn files_in(dir: &Path, extension: &str) -> Result<Vec<PathBuf>, Error> {
    files_where(dir, |path| has_extension(path, extension))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it == extension)
}

fn files_where(dir: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    let paths =
        fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(Error::io(dir))?;
    paths.retain(|path| is_wanted(path) && !is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// A copy made on a Mac has a hidden `._` twin of each file.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
