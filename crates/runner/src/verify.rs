//! Checking stored runs: their checksums, every claim, and some of their work.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    Audit, Backend, Error, Known, Pace, Search, Source, Survey, Task,
    merge::merge,
    recompute::{self, Claim, Drawn},
    store::{
        progress::Stretch,
        source::{Contents, Entry, Part, RunCopy},
    },
};

/// What checking the runs in one source showed.
#[derive(Clone, Debug, Default)]
pub struct Verified {
    /// Every check made, with each failure named by its file. Reading a journal is one check.
    pub audit: Audit,
    /// How much was recomputed, unless that is all.
    pub notes: Vec<String>,
}

/// Checks the runs in each source. Of each command's work in them all, it also redoes a random part,
/// as much as `recompute` units. A backend is asked for only if that is some.
pub fn verify<K: Known>(
    sources: &[Source],
    recompute: usize,
    backend: impl FnOnce() -> Result<Backend, Error>,
    pace: Pace,
) -> Result<Vec<Result<Verified, Error>>, Error> {
    let (mut entries, mut verified) = (Vec::new(), Vec::new());
    for (place, source) in sources.iter().enumerate() {
        let survey = Survey::of::<K>(std::slice::from_ref(source)).and_then(Survey::not_empty);
        verified.push(survey.map(|survey| {
            entries.extend(survey.entries.into_iter().map(|entry| (place, entry)));
            let failures: Vec<_> = survey.unread.iter().map(Error::to_string).collect();
            let audit = Audit { checked: failures.len() as u64, failures };
            Verified { audit, notes: Vec::new() }
        }));
    }
    let backend = (recompute > 0 && !entries.is_empty()).then(backend).transpose()?;
    let recompute = backend.map(|backend| (recompute, backend));
    let mut check = Check { entries, recompute, pace, verified };
    K::each(&mut check).map(|()| check.verified)
}

struct Check<'a> {
    /// Each with the place of its source.
    entries: Vec<(usize, Entry)>,
    recompute: Option<(usize, Backend)>,
    pace: Pace<'a>,
    /// For each source.
    verified: Vec<Result<Verified, Error>>,
}

/// What checking one part of a run showed.
#[derive(Default)]
struct Checked {
    name: String,
    audit: Audit,
    claims: Vec<Claim>,
    redone: u128,
}

impl Checked {
    fn failed(error: Error) -> Checked {
        let mut checked = Checked::default();
        checked.audit.require(false, || error.to_string());
        checked
    }
}

impl Task for Check<'_> {
    fn on<S: Search>(&mut self) -> Result<(), Error> {
        let entries: Vec<_> = self.entries.iter().filter(|it| it.1.command == S::COMMAND).collect();
        let check = |(_, entry): &&'_ (usize, Entry)| -> Vec<Checked> {
            let parts = entry.copy::<S>().and_then(|copy| {
                let mut parts = check(&copy, self.recompute.is_some(), self.pace)?;
                parts.extend(recount(copy, self.pace));
                Ok(parts)
            });
            parts.unwrap_or_else(|error| vec![Checked::failed(error)])
        };
        let mut runs: Vec<Vec<Checked>> = entries.par_iter().map(check).collect();
        if let Some((count, backend)) = &self.recompute {
            self.redo::<S>(&entries, &mut runs, *count, backend)?;
        }

        let mut runs = runs.into_iter();
        for of_a_source in entries.chunk_by(|one, other| one.0 == other.0) {
            let verified = self.verified[of_a_source[0].0].as_mut().expect("it has entries");
            let (mut items, mut redone) = (0, 0);
            for part in runs.by_ref().take(of_a_source.len()).flatten() {
                items += part.claims.iter().map(Claim::items).sum::<u128>();
                redone += part.redone;
                verified.audit.add(part.audit);
            }
            if redone < items {
                let share = match 100.0 * redone as f64 / items as f64 {
                    0.0 => "none".to_owned(),
                    ..0.01 => "under 0.01%".to_owned(),
                    share => format!("{share:.2}%"),
                };
                let command = S::COMMAND;
                verified.notes.push(format!("{share} of the work of `{command}` was recomputed"));
            }
        }
        Ok(())
    }
}

impl Check<'_> {
    /// Redoes `count` units, drawn from all the runs' claims.
    fn redo<S: Search>(
        &self,
        entries: &[&(usize, Entry)],
        runs: &mut [Vec<Checked>],
        count: usize,
        backend: &Backend,
    ) -> Result<(), Error> {
        let (mut claims, mut origins) = (Vec::new(), Vec::new());
        for (run, parts) in runs.iter().enumerate() {
            let Ok(RunCopy { search, .. }) = entries[run].1.copy::<S>() else { continue };
            for (part, checked) in parts.iter().enumerate() {
                claims.extend(checked.claims.iter().map(|claim| (claim, search.units())));
                origins.resize(claims.len(), (run, part));
            }
        }
        let redo = |drawn: Drawn| {
            (self.pace)(1)?;
            let (run, part) = origins[drawn.claim];
            let copy = entries[run].1.copy::<S>()?;
            let stored = || stored(&copy, part, &runs[run][part].name);
            Ok((run, part, claims[drawn.claim].0.redo(drawn, &copy.search, backend, stored)?))
        };
        let drawn = recompute::draw(&claims, count).into_par_iter();
        for (run, part, (items, fault)) in drawn.map(redo).collect::<Result<Vec<_>, Error>>()? {
            let Checked { name, audit, redone, .. } = &mut runs[run][part];
            *redone += items;
            audit.checked += 1;
            audit.failures.extend(fault.map(|fault| format!("{name}: {fault}")));
        }
        Ok(())
    }
}

/// Reads and audits each part of a copy, and lists what could be redone if it `recomputes`.
fn check<S: Search>(
    copy: &RunCopy<S>,
    recomputes: bool,
    pace: Pace,
) -> Result<Vec<Checked>, Error> {
    let (Contents { parts, .. }, search) = (copy.entry.contents::<S>()?, &copy.search);
    let check_one = |part: Part<S::Findings>| {
        pace(1)?;
        let (name, shards, mut claims) = (part.name(), part.shards(), Vec::new());
        let is_packed = matches!(part, Part::Packed(..));
        let see = |number, line: &Stretch<S::Findings>| {
            if let [shard] = shards[..]
                && recomputes
                && line.methods.sole() == Some(search.method())
            {
                claims.push(Claim::of_line::<S>(shard, number, line));
            }
        };
        let block = part.read(search, see)?;
        let mut audit = block.audit(search);
        audit.checked += 1;
        if !audit.failures.is_empty() {
            claims.clear();
        } else if recomputes {
            let retired: BTreeSet<_> =
                block.extents.iter().flat_map(|extent| extent.methods.retired(search)).collect();
            claims.extend((is_packed && retired.is_empty()).then(|| Claim::of_block(&block)));
            for method in retired {
                audit.require(false, || {
                    format!(
                        "its finds hold, but this bmn cannot redo method {method} of `{}`: the release that did the work can",
                        S::COMMAND
                    )
                });
            }
        }
        audit.failures.iter_mut().for_each(|failure| *failure = format!("{name}: {failure}"));
        Ok(Checked { name, audit, claims, redone: 0 })
    };
    Ok(parts.into_par_iter().map(|part| check_one(part).unwrap_or_else(Checked::failed)).collect())
}

fn recount<S: Search>(copy: RunCopy<S>, pace: Pace) -> Option<Checked> {
    let (recount, name) = (S::RECOUNT?, copy.entry.name().display().to_string());
    let total = merge(&[copy], false, pace).results;
    let mut audit = recount(&total.search, &total.findings, total.effort.items);
    audit.failures.iter_mut().for_each(|failure| *failure = format!("{name}: {failure}"));
    Some(Checked { audit, ..Checked::default() })
}

/// Reads a part's findings again, since keeping those of all would take too much memory. A live run
/// may have gained journals meanwhile, which come before it.
fn stored<S: Search>(copy: &RunCopy<S>, index: usize, name: &str) -> Result<S::Findings, Error> {
    let mut parts = copy.entry.contents::<S>()?.parts.into_iter().skip(index);
    let part = parts.find(|part| part.name() == name);
    let part =
        part.ok_or_else(|| Error::damaged(name.as_ref(), "it was removed while being read"))?;
    Ok(part.read(&copy.search, |_, _| {})?.findings)
}
