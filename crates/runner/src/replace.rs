//! Writing a pack in the place of another, which must lose none of that one's work.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Seek},
    path::Path,
};

use rayon::prelude::*;

use crate::{
    Error, Known, Pace, Results, Search, Source, Survey, Task,
    merge::{items_once, merge},
    search::to_json,
    store::{
        source::{Entry, RunCopy},
        whole::{self, Draft},
    },
};

/// A pack that is being written, and will take the place of whatever is at its path.
pub struct Replacement<'a> {
    path: &'a Path,
    draft: Draft,
}

impl<'a> Replacement<'a> {
    /// Refuses at once if what is there cannot be read as a pack.
    pub fn of<K: Known>(path: &'a Path) -> Result<Replacement<'a>, Error> {
        runs_at::<K>(path)?;
        whole::sweep(whole::folder_of(path));
        Ok(Replacement { path, draft: Draft::beside(path).map_err(Error::io(path))? })
    }

    /// Where to write it.
    pub fn file(&mut self) -> &mut File {
        self.draft.file()
    }

    /// Gives the pack its name, unless that would lose work.
    pub fn finish<K: Known>(mut self, pace: Pace) -> Result<(), Error> {
        let (path, old) = (self.path, runs_at::<K>(self.path)?);
        if !old.is_empty() {
            // On Windows, the draft's lock bars any other handle.
            let (file, mut bytes) = (self.file(), Vec::new());
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(Error::io(path))?;
            let new = [Source::Pack { name: "the new pack".into(), bytes: bytes.into() }];
            let compared =
                K::each(&mut Loss { path, old, new: Survey::of::<K>(&new)?.entries, pace });
            pace(0).and(compared)?;
        }
        self.draft.finish(path).map_err(Error::io(path))
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    let remedy = "Give --pack another name, or delete that file if you mean to lose it";
    Error::BadInput(format!("{} will not be replaced: {why}. {remedy}", path.display()))
}

/// The runs that replacing `path` would remove.
fn runs_at<K: Known>(path: &Path) -> Result<Vec<Entry>, Error> {
    match path.metadata() {
        Ok(about) if !about.is_file() => Err(refusal(path, "it is not a file")),
        Ok(about) if about.len() > 0 => match Survey::of::<K>(&[Source::Path(path.to_owned())])? {
            Survey { entries, unread } if unread.is_empty() => Ok(entries),
            Survey { unread, .. } => Err(refusal(path, &unread[0])),
        },
        _ => Ok(Vec::new()),
    }
}

/// Refuses if the old runs have anything that the new ones lack.
struct Loss<'a> {
    path: &'a Path,
    old: Vec<Entry>,
    new: Vec<Entry>,
    pace: Pace<'a>,
}

impl Task for Loss<'_> {
    fn on<S: Search>(&mut self) -> Result<(), Error> {
        let mut runs = BTreeMap::<_, Vec<RunCopy<S>>>::new();
        for copy in self.new.iter().filter_map(|entry| entry.copy::<S>().ok()) {
            runs.entry(copy.search.identity()).or_default().push(copy);
        }
        let old = self.old.par_iter().filter(|entry| entry.command == S::COMMAND);
        let loss = old.find_map_first(|entry| {
            let old = match entry.copy::<S>() {
                Ok(old) => old,
                Err(cause) => return Some(cause.to_string()),
            };
            let lacks = || {
                let name = entry.name().display().to_string();
                format!("{name} has work that the new pack lacks, unless it is among the paths too")
            };
            let Some(new) = runs.get(&old.search.identity()) else { return Some(lacks()) };
            let both: Vec<_> = new.iter().cloned().chain([old]).collect();
            match [&new[..], &both].map(|copies| work(copies, self.pace)) {
                [Err(rejection), _] | [_, Err(rejection)] => Some(rejection),
                [new, both] => (new != both).then(lacks),
            }
        });
        loss.map_or(Ok(()), |why| Err(refusal(self.path, why)))
    }
}

/// The items that some copies of a run count, those that they cover, and their finds; or why any is rejected.
fn work<S: Search>(copies: &[RunCopy<S>], pace: Pace) -> Result<(u64, u64, String), String> {
    let merged = merge(copies, false, pace);
    let Results { search, findings, effort } = &merged.results;
    let covered = items_once(search.units(), &merged.reaches());
    let work = (effort.items, covered, to_json(&S::finds(findings)));
    merged.coverage.rejected.into_iter().next().map_or(Ok(work), Err)
}
