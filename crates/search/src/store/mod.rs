//! A run's directory: one manifest, and a journal for each shard. `docs/runs.md` has the format.

pub(crate) mod journal;
pub(crate) mod manifest;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub(crate) use journal::Journal;
use manifest::Manifest;
use serde_json::Value;

use crate::{Error, Search, Shard, run::Progress};

/// The version of both files. It also fixes the deals that a seed gives, and the work units.
const FORMAT: u64 = 1;

/// Creates the run in `dir` if there is none, and gives its parameters as stored and as chosen.
fn settle<S: Search>(
    dir: &Path,
    shards: u32,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<(S, S), Error> {
    // Shards that start together race to write the manifest, and the losers adopt it.
    let manifest = loop {
        if let Some(manifest) = Manifest::read(dir)? {
            break manifest;
        }
        let manifest = Manifest::new(&choose(None)?, shards);
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        if !journals(dir)?.is_empty() && Manifest::read(dir)?.is_none() {
            return Err(Error::damaged(dir, format!("it has journals but no {}", manifest::FILE)));
        }
        if manifest.create(dir)? {
            break manifest;
        }
    };
    let stored = manifest.search(dir)?;
    let chosen = choose(Some(&stored))?;
    let dir = dir.display();
    if let Some((stored, chosen)) = manifest::difference(&stored, &chosen) {
        return Err(Error::BadInput(format!(
            "the run in {dir} has {stored}, not {chosen}: leave that option out to resume, or choose another --dir"
        )));
    }
    if manifest.shards != shards {
        let stored = manifest.shards;
        return Err(Error::BadInput(format!(
            "the run in {dir} is split into {stored}, not {shards}: name one part with --shard I/{stored}"
        )));
    }
    Ok((stored, chosen))
}

/// Creates or updates the manifest in `dir` without working on any shard, and gives the parameters.
pub fn prepare<S: Search>(
    dir: &Path,
    shards: u32,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<S, Error> {
    let (stored, chosen) = settle(dir, shards, choose)?;
    if chosen != stored {
        Manifest::new(&chosen, shards).replace(dir)?;
    }
    Ok(chosen)
}

pub(crate) fn open_shard<S: Search>(
    dir: &Path,
    shard: Shard,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<(S, Progress<S::Findings>, Journal), Error> {
    let (stored, search) = settle(dir, shard.count(), choose)?;
    let (journal, progress) = Journal::open(dir, shard, &search)?;
    let all = progress.clone().flatten(&search);
    if let Some(failure) = search.audit(&all.findings, all.effort.items.into()).failures.first() {
        return Err(Error::damaged(journal.path(), failure));
    }
    if let Some(size) = search.size()
        && search.units().share(shard, size) < progress.items().into()
    {
        let (dir, next) = (dir.display(), progress.next_item(&search, shard));
        return Err(Error::BadInput(format!(
            "the run in {dir} is already past a total of {size}: --games counts the whole run, so give more than {next}"
        )));
    }
    if search != stored {
        Manifest::new(&search, shard.count()).replace(dir)?;
    }
    Ok((search, progress, journal))
}

/// The journals in `dir`, by name.
pub(crate) fn journals(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths =
        fs::read_dir(dir).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(Error::io(dir))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == journal::EXTENSION));
    paths.sort();
    Ok(paths)
}

fn check_format(path: &Path, value: &Value) -> Result<(), Error> {
    match value["format"].as_u64() {
        Some(FORMAT) => Ok(()),
        Some(format) if format > FORMAT => Err(Error::BadInput(format!(
            "{} is in format {format}, and this bmn reads up to {FORMAT}: use a newer one",
            path.display()
        ))),
        _ => Err(Error::damaged(path, "it names no known format")),
    }
}

/// Writes a file that others see either whole or not at all.
fn write_whole(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    let dir = path.parent().unwrap_or(Path::new("."));
    // Created like any other file, so that it is as readable to the rest of a team.
    let mut file = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    if replace { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
}
