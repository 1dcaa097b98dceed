//! Writing a pack in the place of another, which must lose none of that one's work.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Read, Seek},
    path::Path,
};

use rayon::prelude::*;

use crate::{
    AnyResults, COMMANDS, Error, Pace, Results, Search, Source, Summarised, dispatch,
    kinds::Task,
    merge::{items_once, merge},
    search::to_json,
    source::{Copy, Entry, survey},
    store::whole::{self, Draft},
};

/// A pack that is being written, and will take the place of whatever is at its path.
pub(crate) struct Replacement<'a> {
    path: &'a Path,
    draft: Draft,
}

impl<'a> Replacement<'a> {
    /// Refuses at once if what is there cannot be read as a pack.
    pub fn of(path: &'a Path) -> Result<Replacement<'a>, Error> {
        runs_at(path)?;
        whole::sweep(whole::folder_of(path));
        Ok(Replacement { path, draft: Draft::beside(path).map_err(Error::io(path))? })
    }

    pub fn file(&mut self) -> &mut File {
        self.draft.file()
    }

    /// Gives the pack its name, unless that would lose work.
    pub fn finish(mut self, pace: Pace) -> Result<(), Error> {
        let (path, old) = (self.path, runs_at(self.path)?);
        if !old.is_empty() {
            // On Windows, the draft's lock bars any other handle.
            let (file, mut bytes) = (self.file(), Vec::new());
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map_err(Error::io(path))?;
            let new =
                survey(&[Source::Pack { name: "the new pack".into(), bytes: bytes.into() }])?.0;
            let compare = |command| {
                let of_it = |entry: &&Entry| entry.command == command;
                let [old, new] = [&old, &new].map(|all| all.iter().filter(of_it).collect());
                dispatch(command, Loss { old, new, pace })
            };
            let loss = COMMANDS.iter().copied().find_map(compare);
            pace(0)?;
            loss.map_or(Ok(()), |why| Err(refusal(path, why)))?;
        }
        self.draft.finish(path).map_err(Error::io(path))
    }
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    let remedy = "Give --pack another name, or delete that file if you mean to lose it";
    Error::BadInput(format!("{} will not be replaced: {why}. {remedy}", path.display()))
}

/// The runs that replacing `path` would remove.
fn runs_at(path: &Path) -> Result<Vec<Entry>, Error> {
    match path.metadata() {
        Ok(about) if !about.is_file() => Err(refusal(path, "it is not a file")),
        Ok(about) if about.len() > 0 => match survey(&[Source::Path(path.to_owned())])? {
            (entries, unread) if unread.is_empty() => Ok(entries),
            (_, unread) => Err(refusal(path, &unread[0])),
        },
        _ => Ok(Vec::new()),
    }
}

/// Says what the old runs of one command have that the new ones lack, if anything.
struct Loss<'a> {
    old: Vec<&'a Entry>,
    new: Vec<&'a Entry>,
    pace: Pace<'a>,
}

impl Task for Loss<'_> {
    type Output = Option<String>;

    fn on<S: Summarised>(self, _: fn(Results<S>) -> AnyResults) -> Option<String> {
        let mut runs = BTreeMap::<_, Vec<Copy<S>>>::new();
        for copy in self.new.iter().filter_map(|entry| entry.copy::<S>().ok()) {
            runs.entry(copy.search.identity()).or_default().push(copy);
        }
        self.old.par_iter().find_map_first(|entry| {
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
        })
    }
}

/// The items that some copies of a run count, those that they cover, and their finds; or why any is rejected.
fn work<S: Search>(copies: &[Copy<S>], pace: Pace) -> Result<(u64, u64, String), String> {
    let merged = merge(copies, false, pace);
    let Results { search, findings, effort } = &merged.results;
    let covered = items_once(search.units(), &merged.reaches());
    let work = (effort.items, covered, to_json(&S::finds(findings)));
    merged.coverage.rejected.into_iter().next().map_or(Ok(work), Err)
}
