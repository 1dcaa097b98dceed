//! Where stored runs are read from: directories, packs, and folders of either.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{BufRead, BufReader, Cursor, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::{iter::Either, prelude::*};

use super::{
    block::Block,
    folder::{Links, files_in, is_run, runs_under},
    journal,
    manifest::{self, Manifest},
    pack::{self, Body, Listed},
    progress::Stretch,
    records,
};
use crate::{Error, Hunter, Known, Search, Shard, search::to_json};

/// Something that holds runs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A run's directory, a pack, or a folder that has some of those in it.
    Path(PathBuf),
    /// A pack in memory.
    Pack {
        /// What messages call it.
        name: PathBuf,
        /// All of it.
        bytes: Arc<[u8]>,
    },
}

trait Rewindable: BufRead + Seek {}
impl<T: BufRead + Seek> Rewindable for T {}

impl Source {
    /// What messages call it.
    pub fn name(&self) -> &Path {
        let (Source::Path(name) | Source::Pack { name, .. }) = self;
        name
    }

    fn open_pack(&self, offset: u64) -> Result<Box<dyn Rewindable + '_>, Error> {
        let mut pack: Box<dyn Rewindable> = match self {
            Source::Path(path) => {
                Box::new(BufReader::new(File::open(path).map_err(Error::io(path))?))
            }
            Source::Pack { bytes, .. } => Box::new(Cursor::new(&bytes[..])),
        };
        pack.seek(SeekFrom::Start(offset)).map_err(Error::io(self.name()))?;
        Ok(pack)
    }

    /// Its runs, and what is wrong with any that cannot be read.
    fn entries(self) -> Vec<Result<Entry, Error>> {
        let found = match &self {
            Source::Path(dir) if dir.is_dir() && !is_run(dir) => {
                let each = |member: Result<PathBuf, Error>| match member {
                    Ok(path) => Source::Path(path).entries(),
                    Err(error) => vec![Err(error)],
                };
                let members = Some(runs_under(dir, Links::Followed)).filter(|it| !it.is_empty());
                let members = members.ok_or_else(|| not_a_run(dir));
                members.map(|members| members.into_par_iter().flat_map_iter(each).collect())
            }
            Source::Path(dir) if dir.is_dir() => Manifest::read(dir).and_then(|manifest| {
                let manifest = to_json(&manifest.ok_or_else(|| not_a_run(dir))?);
                Ok(vec![Entry::new(self.clone(), None, manifest)])
            }),
            Source::Path(path) if !path.is_file() => Err(not_a_run(path)),
            _ => self.open_pack(0).and_then(|it| pack::list(self.name(), it)).map(|runs| {
                let is_only = runs.len() == 1;
                let entry = |(Listed { offset, manifest }, number)| {
                    let number = (!is_only).then_some(number);
                    Entry::new(self.clone(), Some(Place { offset, number }), manifest)
                };
                runs.into_iter().zip(1..).map(entry).collect()
            }),
        };
        found.unwrap_or_else(|error| vec![Err(error)])
    }
}

fn not_a_run(path: &Path) -> Error {
    let why = match path.exists() {
        true => format!("it has no {}", manifest::FILE),
        false => "there is nothing of that name".to_owned(),
    };
    Error::BadInput(format!("{} is not a run's directory or a pack: {why}", path.display()))
}

/// The runs in some sources, in an order that does not depend on theirs, and what could not be read.
pub struct Survey {
    pub(crate) entries: Vec<Entry>,
    pub(crate) unread: Vec<Error>,
}

impl Survey {
    /// A path that is not there is a slip of the user's, so it is refused.
    pub fn of<K: Known>(sources: &[Source]) -> Result<Survey, Error> {
        Survey::of_commands(sources, Some(K::COMMANDS))
    }

    /// With `known` commands, a run of any other is unread.
    pub(crate) fn of_commands(sources: &[Source], known: Option<&[&str]>) -> Result<Survey, Error> {
        let is_absent = |source: &&Source| matches!(source, Source::Path(path) if !path.exists());
        if let Some(absent) = sources.iter().find(is_absent) {
            return Err(not_a_run(absent.name()));
        }
        let mut sources = sources.to_vec();
        sources.sort();
        let sort = |entry: Result<Entry, Error>| match entry {
            Ok(entry) if known.is_some_and(|known| !known.contains(&entry.command.as_str())) => {
                let (name, command) = (entry.name(), entry.command);
                Either::Right(Error::BadInput(format!(
                    "{} holds a run of {command:?}, which this bmn does not know",
                    name.display()
                )))
            }
            entry => entry.map_or_else(Either::Right, Either::Left),
        };
        let all = sources.into_par_iter().flat_map_iter(Source::entries);
        let (entries, unread) = all.partition_map(sort);
        Ok(Survey { entries, unread })
    }

    /// Fails if nothing at all could be read.
    pub fn not_empty(self) -> Result<Survey, Error> {
        if self.entries.is_empty() { Err(first(self.unread)) } else { Ok(self) }
    }

    /// The parameters of each run, if all are of this search.
    pub fn searches<S: Search>(&self) -> Option<impl Iterator<Item = Result<S, Error>>> {
        let are_its_own = self.entries.iter().all(|entry| entry.command == S::COMMAND);
        are_its_own.then(|| self.entries.iter().map(|entry| Ok(entry.copy()?.search)))
    }
}

/// The error to give when nothing at all could be read.
pub(crate) fn first(unread: Vec<Error>) -> Error {
    unread.into_iter().next().unwrap_or(Error::BadInput("there is no run to read".to_owned()))
}

/// One copy of one run, of which only the manifest has been read.
#[derive(Clone)]
pub(crate) struct Entry {
    pub source: Source,
    pub command: String,
    /// Where it is in its pack, unless it is a directory.
    place: Option<Place>,
    /// As JSON, which takes least memory.
    manifest: Arc<str>,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    /// Counted from 1, in a pack of several runs.
    number: Option<usize>,
}

/// An entry, once its kind is known.
#[derive(Clone)]
pub(crate) struct RunCopy<S> {
    pub entry: Entry,
    pub search: S,
    pub shards: u32,
}

/// What an entry holds.
pub(crate) struct Contents<F> {
    pub parts: Vec<Part<F>>,
    pub hunters: BTreeSet<Hunter>,
}

impl Entry {
    fn new(source: Source, place: Option<Place>, manifest: String) -> Result<Entry, Error> {
        let mut entry = Entry { source, command: String::new(), place, manifest: manifest.into() };
        entry.command = entry.manifest()?.command;
        Ok(entry)
    }

    /// What messages call it.
    pub fn name(&self) -> PathBuf {
        match self.place.and_then(|place| place.number) {
            Some(number) => format!("{} (run {number})", self.source.name().display()).into(),
            None => self.source.name().to_owned(),
        }
    }

    /// Its directory, unless it is in a pack.
    pub fn dir(&self) -> Option<&Path> {
        self.place.is_none().then(|| self.source.name())
    }

    fn manifest(&self) -> Result<Manifest, Error> {
        Manifest::parse(&self.name(), self.manifest.as_bytes())
    }

    pub fn copy<S: Search>(&self) -> Result<RunCopy<S>, Error> {
        let (manifest, name) = (self.manifest()?, self.name());
        let file = if self.place.is_some() { name.clone() } else { name.join(manifest::FILE) };
        let search: S = manifest.search(&name, &file)?;
        search.check().map_err(|cause| Error::damaged(&file, cause))?;
        Ok(RunCopy { entry: self.clone(), search, shards: manifest.shards })
    }

    pub fn contents<S: Search>(&self) -> Result<Contents<S::Findings>, Error> {
        let name = self.name();
        let Some(place) = self.place else {
            let journals = files_in(&name, journal::EXTENSION)?.into_iter().map(Part::Journal);
            let records = files_in(&name, records::EXTENSION)?.into_iter().map(Part::Records);
            return Ok(Contents {
                parts: journals.chain(records).collect(),
                hunters: BTreeSet::new(),
            });
        };
        let Body { hunters, blocks } = pack::read(&name, self.source.open_pack(place.offset)?)?;
        let parts = blocks.into_iter().map(|block| Part::Packed(name.clone(), block)).collect();
        Ok(Contents { parts, hunters })
    }
}

/// A piece of a run that is accepted or rejected whole.
pub(crate) enum Part<F> {
    Journal(PathBuf),
    Records(PathBuf),
    Packed(PathBuf, Block<F>),
}

impl<F> Part<F> {
    pub fn name(&self) -> String {
        let (Part::Journal(name) | Part::Records(name) | Part::Packed(name, _)) = self;
        name.display().to_string()
    }

    /// The shards that it says it holds, which costs little to ask.
    pub fn shards(&self) -> Vec<Shard> {
        match self {
            Part::Journal(path) => journal::shard_of(path).into_iter().collect(),
            Part::Records(_) => Vec::new(),
            Part::Packed(_, block) => block.extents.iter().map(|extent| extent.shard).collect(),
        }
    }

    /// Reads it, and shows `see` each line of a journal with its number.
    pub fn read<S: Search<Findings = F>>(
        self,
        search: &S,
        see: impl FnMut(usize, &Stretch<F>),
    ) -> Result<Block<F>, Error> {
        match self {
            Part::Journal(path) => {
                let journal::Contents { shard, progress, .. } = journal::read(&path, search, see)?;
                Ok(Block::of(search, shard, progress))
            }
            Part::Records(path) => {
                Ok(Block { extents: Vec::new(), findings: records::read(&path, search)? })
            }
            Part::Packed(_, block) => Ok(block),
        }
    }
}
