//! Telling runs and packs from other files, and finding all that a folder holds.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::{
    Error, pack,
    store::{self, journal, manifest},
};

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
    let visible =
        walk.sort_by_file_name().into_iter().filter_entry(|it| !store::is_hidden(it.path()));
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
        || store::files_in(dir, journal::EXTENSION).is_ok_and(|journals| !journals.is_empty())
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
