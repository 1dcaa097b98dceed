//! Reading stored runs of any kind as one answer, and packing them.

use std::{collections::BTreeSet, io::Write, path::Path, time::SystemTime};

use bmn_rules::{Deck, Measure};
use serde::{Serialize, Serializer};

use crate::{
    AnyResults, Coverage, Error, Hunt, Hunter, Loops, Pace, Results, Search, Source, Summarised,
    UNPACED, dispatch,
    kinds::Task,
    merge::{Merged, merge},
    options::options,
    pack::{Member, Writer},
    pool,
    replace::Replacement,
    source::{Copy, Entry, survey},
    store::{self, manifest},
};

/// A run or a pool, from all the places that hold some of it. It serializes to what
/// `bmn report --json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What the sound parts hold.
    #[serde(flatten)]
    pub results: AnyResults,
    /// Who is credited with one run. A pool credits each of its own.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub hunters: BTreeSet<Hunter>,
    /// What the results leave out.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// Whether the work goes on.
    #[serde(flatten)]
    pub activity: Activity,
}

/// What the directories among a report's paths show of their runs. A pack says nothing of this.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Activity {
    /// Whether a process is working on any shard.
    pub running: bool,
    /// When any shard last saved.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_timestamp")]
    pub last_saved: Option<SystemTime>,
}

fn as_timestamp<To: Serializer>(time: &Option<SystemTime>, to: To) -> Result<To::Ok, To::Error> {
    // A file may be dated earlier than the formatter can write.
    let time = time.map(|time| time.max(SystemTime::UNIX_EPOCH));
    time.map(|time| humantime::format_rfc3339_seconds(time).to_string()).serialize(to)
}

impl Activity {
    fn of(entries: &[Entry]) -> Activity {
        let dirs = || entries.iter().filter_map(Entry::dir);
        Activity {
            running: dirs().any(|dir| !store::running_shards(dir).is_empty()),
            last_saved: dirs().filter_map(store::last_saved).max(),
        }
    }
}

options! {
    /// How to make a report.
    ReportOptions {
        /// Which of a hunt's lists to give, if not the one that it was run with.
        by: Measure,
        /// Whom a pack credits with the runs that have no name yet.
        hunter: Hunter,
    }
}

/// Merges the runs in `sources`, which may be live, after replaying every claim in them. Hunts of
/// one deck that differ make a pool, and so do its searches for loops.
pub fn report(sources: &[Source], options: &ReportOptions, pace: Pace) -> Result<Report, Error> {
    read(sources, options, None, pace)
}

/// Makes the report, and a pack of all that it counts.
pub fn pack(sources: &[Source], options: &ReportOptions) -> Result<(Report, Vec<u8>), Error> {
    let mut bytes = Vec::new();
    let report = pack_into(sources, options, Path::new("the pack"), &mut bytes, UNPACED)?;
    Ok((report, bytes))
}

/// The same, into a file, which may be one of the sources. It replaces only a pack whose work it
/// all has.
pub fn pack_to(
    sources: &[Source],
    options: &ReportOptions,
    path: &Path,
    pace: Pace,
) -> Result<Report, Error> {
    let mut replacement = Replacement::of(path)?;
    let report = pack_into(sources, options, path, replacement.file(), pace)?;
    replacement.finish(pace).map(|()| report)
}

/// The deck of the runs in `source`, if they are all hunts of one, and so can join its pool.
pub fn hunted_deck(source: &Source) -> Result<Option<Deck>, Error> {
    let (entries, unread) = survey(std::slice::from_ref(source))?;
    if entries.iter().any(|entry| entry.command != Hunt::COMMAND) {
        return Ok(None);
    }
    let hunts = entries.iter().filter_map(|entry| entry.copy::<Hunt>().ok());
    let decks: BTreeSet<Deck> = hunts.map(|copy| copy.search.deck).collect();
    decks.first().map(|&deck| (decks.len() == 1).then_some(deck)).ok_or_else(|| first(unread))
}

fn pack_into(
    sources: &[Source],
    options: &ReportOptions,
    name: &Path,
    to: &mut dyn Write,
    pace: Pace,
) -> Result<Report, Error> {
    let mut writer = Writer::new(name, to)?;
    let report = read(sources, options, Some(&mut writer), pace)?;
    writer.finish().map(|()| report)
}

fn read(
    sources: &[Source],
    options: &ReportOptions,
    pack: Option<&mut Writer>,
    pace: Pace,
) -> Result<Report, Error> {
    let (entries, unread) = survey(sources)?;
    let Some(Entry { command, .. }) = entries.first() else { return Err(first(unread)) };
    if let Some(other) = entries.iter().find(|entry| entry.command != *command) {
        return Err(manifest::other_command(&other.name(), &other.command, command));
    }
    let activity = Activity::of(&entries);
    let reading = Reading { entries: &entries, unread, activity, options, pack, pace };
    match options.by {
        _ if command == Hunt::COMMAND => reading.hunts(),
        Some(_) => {
            Err(Error::BadInput(format!("--by is for hunts, and this is a run of `{command}`")))
        }
        None if command == Loops::COMMAND => reading.loops(),
        None => dispatch(command, reading),
    }
}

/// The error to give when nothing at all could be read.
pub(crate) fn first(unread: Vec<Error>) -> Error {
    unread.into_iter().next().unwrap_or(Error::BadInput("there is no run to read".to_owned()))
}

/// Runs of one command, on their way to a report.
struct Reading<'a, 'w> {
    entries: &'a [Entry],
    unread: Vec<Error>,
    activity: Activity,
    options: &'a ReportOptions,
    pack: Option<&'a mut Writer<'w>>,
    pace: Pace<'a>,
}

impl Task for Reading<'_, '_> {
    type Output = Result<Report, Error>;

    fn on<S: Summarised>(mut self, wrap: fn(Results<S>) -> AnyResults) -> Self::Output {
        let copies = self.copies()?;
        refuse_others(&copies, S::IDENTITY)?;
        self.one_run(&copies, wrap)
    }
}

impl<'a> Reading<'a, '_> {
    fn hunts(mut self) -> Result<Report, Error> {
        let (copies, by) = (self.copies::<Hunt>()?, self.options.by);
        refuse_others(&copies, &["deck"])?;
        if refuse_others(&copies, Hunt::IDENTITY).is_ok() {
            return self.one_run(&copies, |mut results| {
                results.search.by = by.unwrap_or(results.search.by);
                AnyResults::Hunt(results)
            });
        }
        let (pool, coverage) =
            pool::hunts::read(copies, self.options, self.pack.take(), self.pace)?;
        Ok(self.report(AnyResults::Pool(pool), BTreeSet::new(), coverage))
    }

    fn loops(mut self) -> Result<Report, Error> {
        let copies = self.copies::<Loops>()?;
        refuse_others(&copies, &["deck"])?;
        if refuse_others(&copies, Loops::IDENTITY).is_ok() {
            return self.one_run(&copies, AnyResults::Loops);
        }
        let (pool, coverage) =
            pool::loops::read(copies, self.options, self.pack.take(), self.pace)?;
        Ok(self.report(AnyResults::LoopsPool(pool), BTreeSet::new(), coverage))
    }

    fn report(
        self,
        results: AnyResults,
        hunters: BTreeSet<Hunter>,
        mut coverage: Coverage,
    ) -> Report {
        coverage.rejected.splice(..0, self.unread.iter().map(Error::to_string));
        Report { results, hunters, coverage, activity: self.activity }
    }

    /// The entries whose parameters are sound, of which there is at least one.
    fn copies<S: Search>(&mut self) -> Result<Vec<Copy<'a, S>>, Error> {
        let copy = |entry: &'a Entry| entry.copy().map_err(|error| self.unread.push(error)).ok();
        let copies: Vec<_> = self.entries.iter().filter_map(copy).collect();
        if copies.is_empty() { Err(first(std::mem::take(&mut self.unread))) } else { Ok(copies) }
    }

    fn one_run<S: Search>(
        mut self,
        copies: &[Copy<S>],
        wrap: impl FnOnce(Results<S>) -> AnyResults,
    ) -> Result<Report, Error> {
        let mut merged = merge(copies, self.pack.is_some(), self.pace);
        (self.pace)(0)?;
        if let Some(pack) = &mut self.pack {
            pack.add(&member(&mut merged, self.options))?;
        }
        let coverage = Coverage { missing: merged.missing(), ..merged.coverage };
        Ok(self.report(wrap(merged.results), merged.hunters, coverage))
    }
}

/// Credits a run that has no name yet, and readies it for a pack.
pub(crate) fn member<S: Search>(merged: &mut Merged<S>, options: &ReportOptions) -> Member {
    if merged.hunters.is_empty() {
        merged.hunters.extend(options.hunter.clone());
    }
    let shards = merged.splits.first().expect("a run has a copy");
    Member::of(&merged.results.search, *shards, &merged.packed())
}

/// Refuses copies that differ in any of these parameters.
fn refuse_others<S: Search>(copies: &[Copy<S>], parameters: &[&str]) -> Result<(), Error> {
    let first = &copies[0];
    copies.iter().try_for_each(|copy| {
        let Some((one, other)) = manifest::difference(&first.search, &copy.search, parameters)
        else {
            return Ok(());
        };
        let [first, copy] = [first, copy].map(|it| it.entry.name().display().to_string());
        Err(Error::BadInput(format!(
            "{first} and {copy} hold different runs: one has {one}, the other {other}"
        )))
    })
}
