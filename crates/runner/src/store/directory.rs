//! Starting and resuming the run in a directory.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{
    folder::files_in,
    journal,
    lock::Locks,
    manifest::{self, Manifest},
    progress::Progress,
    saving::Journal,
    whole,
};
use crate::{Error, Search, Shard};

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
        if !files_in(dir, journal::EXTENSION)?.is_empty() && Manifest::read(dir)?.is_none() {
            return Err(Error::damaged(dir, format!("it has journals but no {}", manifest::FILE)));
        }
        if manifest.create(dir)? {
            break manifest;
        }
    };
    reconcile(dir, &manifest, shards, choose)
}

/// The parameters as stored and as chosen, if the one run can go on as the other.
fn reconcile<S: Search>(
    dir: &Path,
    manifest: &Manifest,
    shards: u32,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<(S, S), Error> {
    let stored = manifest.search(dir, &dir.join(manifest::FILE))?;
    let chosen = choose(Some(&stored))?;
    let name = dir.display();
    if let Some((stored, chosen)) = manifest::difference(&stored, &chosen, S::IDENTITY) {
        return Err(Error::BadInput(format!(
            "the run in {name} has {stored}, not {chosen}: leave that option out to resume, or choose another --dir"
        )));
    }
    if manifest.shards != shards {
        let stored = manifest.shards;
        return Err(Error::BadInput(format!(
            "the run in {name} is split into {stored}, not {shards}: name one part with --shard I/{stored}"
        )));
    }
    if chosen.size().unwrap_or(u128::MAX) < stored.size().unwrap_or(u128::MAX) {
        // A lower total must suit every shard, not only the one at hand.
        for shard in Shard::WHOLE.cut_to(shards) {
            check_size(dir, &chosen, shard, &journal::read_shard(dir, shard, &chosen)?.progress)?;
        }
    }
    Ok((stored, chosen))
}

fn check_size<S: Search>(
    dir: &Path,
    search: &S,
    shard: Shard,
    progress: &Progress<S::Findings>,
) -> Result<(), Error> {
    match search.size() {
        Some(size) if search.units().share(shard, size) < progress.items().into() => {
            let (dir, next) = (dir.display(), progress.next_item(search, shard));
            Err(Error::BadInput(format!(
                "the run in {dir} is already past a total of {size}: the total is for the whole run, so give more than {next}"
            )))
        }
        _ => Ok(()),
    }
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

/// How many shards the run in `dir` has, if there is one.
pub fn shard_count(dir: &Path) -> Result<Option<u32>, Error> {
    Ok(Manifest::read(dir)?.map(|manifest| manifest.shards))
}

/// The parameters that [`prepare`] would give, and the shards that would then have work left.
/// Nothing is written.
pub fn work_left<S: Search>(
    dir: &Path,
    shards: u32,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<(S, Vec<Shard>), Error> {
    let search = match Manifest::read(dir)? {
        Some(manifest) => reconcile(dir, &manifest, shards, choose)?.1,
        None => choose(None)?,
    };
    let (size, satisfied) = (search.size(), AtomicBool::new(false));
    let if_unfinished = |shard| {
        let progress = journal::read_shard(dir, shard, &search)?.progress;
        satisfied.fetch_or(progress.satisfies(&search), Relaxed);
        let share = size.map_or(u128::MAX, |size| search.units().share(shard, size));
        Ok((u128::from(progress.items()) < share).then_some(shard))
    };
    let all: Vec<Shard> = Shard::WHOLE.cut_to(shards).collect();
    let left: Vec<_> = all.into_par_iter().map(if_unfinished).collect::<Result<_, Error>>()?;
    Ok((search, left.into_iter().flatten().filter(|_| !satisfied.load(Relaxed)).collect()))
}

pub(crate) fn open_shard<S: Search>(
    dir: &Path,
    shard: Shard,
    locks: Locks,
    choose: impl Fn(Option<&S>) -> Result<S, Error>,
) -> Result<(S, Progress<S::Findings>, Journal), Error> {
    let (stored, search) = settle(dir, shard.count(), choose)?;
    let (journal, progress) = Journal::open(dir, shard, locks, &search)?;
    check_size(dir, &search, shard, &progress)?;
    if search != stored {
        Manifest::new(&search, shard.count()).replace(dir)?;
    }
    whole::sweep(dir);
    Ok((search, progress, journal))
}
