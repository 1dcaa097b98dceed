//! Checking stored runs: their checksums, every claim, and some of their work.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    AnyResults, Audit, Backend, COMMANDS, Census, Error, Pace, Results, Search, Source, Summarised,
    dispatch,
    kinds::Task,
    merge::merge,
    recompute::{self, Claim, Drawn},
    report::first,
    run::Stretch,
    source::{Contents, Copy, Entry, Part, survey},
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
pub fn verify(
    sources: &[Source],
    recompute: usize,
    backend: impl FnOnce() -> Result<Backend, Error>,
    pace: Pace,
) -> Result<Vec<Result<Verified, Error>>, Error> {
    let (mut entries, mut all) = (Vec::new(), Vec::new());
    for (place, source) in sources.iter().enumerate() {
        all.push(survey(std::slice::from_ref(source)).and_then(|(found, unread)| {
            if found.is_empty() {
                return Err(first(unread));
            }
            entries.extend(found.into_iter().map(|entry| (place, entry)));
            let mut verified = Verified::default();
            unread.iter().for_each(|error| verified.audit.require(false, || error.to_string()));
            Ok(verified)
        }));
    }
    let backend = (recompute > 0 && !entries.is_empty()).then(backend).transpose()?;
    for &command in COMMANDS {
        let entries = entries.iter().filter(|(_, entry)| entry.command == command).collect();
        let recompute = backend.as_ref().map(|backend| (recompute, backend));
        for (place, more) in dispatch(command, Check { entries, recompute, pace })? {
            if let Ok(verified) = &mut all[place] {
                verified.audit.add(more.audit);
                verified.notes.extend(more.notes);
            }
        }
    }
    Ok(all)
}

/// The runs of one command, each with the place of its source.
struct Check<'a> {
    entries: Vec<&'a (usize, Entry)>,
    recompute: Option<(usize, &'a Backend)>,
    pace: Pace<'a>,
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
    type Output = Result<Vec<(usize, Verified)>, Error>;

    fn on<S: Summarised>(self, wrap: fn(Results<S>) -> AnyResults) -> Self::Output {
        let check = |(_, entry): &&'_ (usize, Entry)| -> Vec<Checked> {
            let parts = entry.copy().and_then(|copy| {
                let mut parts = check(&copy, self.recompute.is_some(), self.pace)?;
                parts.extend(recount(copy, wrap, self.pace));
                Ok(parts)
            });
            parts.unwrap_or_else(|error| vec![Checked::failed(error)])
        };
        let mut runs: Vec<Vec<Checked>> = self.entries.par_iter().map(check).collect();
        if let Some((count, backend)) = self.recompute {
            self.redo::<S>(&mut runs, count, backend)?;
        }

        let mut runs = runs.into_iter();
        let sum_up = |entries: &[&(usize, Entry)]| {
            let (mut verified, mut items, mut redone) = (Verified::default(), 0, 0);
            for part in runs.by_ref().take(entries.len()).flatten() {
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
                verified
                    .notes
                    .push(format!("{share} of the work of `{}` was recomputed", S::COMMAND));
            }
            (entries[0].0, verified)
        };
        Ok(self.entries.chunk_by(|one, other| one.0 == other.0).map(sum_up).collect())
    }
}

impl Check<'_> {
    /// Redoes `count` units, drawn from all the runs' claims.
    fn redo<S: Search>(
        &self,
        runs: &mut [Vec<Checked>],
        count: usize,
        backend: &Backend,
    ) -> Result<(), Error> {
        let (mut claims, mut origins) = (Vec::new(), Vec::new());
        for (run, parts) in runs.iter().enumerate() {
            let Ok(Copy { search, .. }) = self.entries[run].1.copy::<S>() else { continue };
            for (part, checked) in parts.iter().enumerate() {
                claims.extend(checked.claims.iter().map(|claim| (claim, search.units())));
                origins.resize(claims.len(), (run, part));
            }
        }
        let redo = |drawn: Drawn| {
            (self.pace)(1)?;
            let (run, part) = origins[drawn.claim];
            let copy = self.entries[run].1.copy::<S>()?;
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
fn check<S: Search>(copy: &Copy<S>, recomputes: bool, pace: Pace) -> Result<Vec<Checked>, Error> {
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

/// Only a census's shards together say how many deals reach a cycle.
fn recount<S: Search>(
    copy: Copy<S>,
    wrap: fn(Results<S>) -> AnyResults,
    pace: Pace,
) -> Option<Checked> {
    let name = copy.entry.name().display().to_string();
    let merged = (S::COMMAND == Census::COMMAND).then(|| merge(&[copy], false, pace))?;
    let AnyResults::Census(total) = wrap(merged.results) else { return None };
    let mut audit = total.search.recount(&total.findings, total.effort.items);
    audit.failures.iter_mut().for_each(|failure| *failure = format!("{name}: {failure}"));
    Some(Checked { audit, ..Checked::default() })
}

/// Reads a part's findings again, since keeping those of all would take too much memory. A live run
/// may have gained journals meanwhile, which come before it.
fn stored<S: Search>(copy: &Copy<S>, index: usize, name: &str) -> Result<S::Findings, Error> {
    let mut parts = copy.entry.contents::<S>()?.parts.into_iter().skip(index);
    let part = parts.find(|part| part.name() == name);
    let part =
        part.ok_or_else(|| Error::damaged(name.as_ref(), "it was removed while being read"))?;
    Ok(part.read(&copy.search, |_, _| {})?.findings)
}
