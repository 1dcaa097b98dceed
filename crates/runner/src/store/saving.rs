//! Writing a shard's journal and records. What another program keeps from the disk waits in memory.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    journal::{self, Contents},
    lock::{Lock, Locks},
    patience::{may_pass, patiently},
    progress::Progress,
    records,
    sync::sync,
    whole,
};
use crate::{Error, Search, Shard};

/// How much the journals of one run may grow, and each at least, before they are summed up. This
/// bounds the time to resume or report however long the run has lasted.
const GROWTH_OF_RUN: u64 = 16 << 20;
const GROWTH_OF_SHARD: u64 = 32 << 10;

/// The sole right to write one shard's journal.
pub(crate) struct Journal {
    path: PathBuf,
    shard: Shard,
    header: String,
    /// Open once the journal has been written to, and until a write fails.
    file: Option<File>,
    bytes: u64,
    bytes_when_summed: u64,
    unwritten_lines: String,
    unwritten_records: Option<String>,
    locks: Locks,
    /// Whether the file is known to end at `bytes`, unless someone else has written to it.
    has_written: bool,
    _lock: Option<Lock>,
}

impl Journal {
    /// Takes the shard's lock and reads what it has done. No journal is changed before `append`.
    pub fn open<S: Search>(
        dir: &Path,
        shard: Shard,
        locks: Locks,
        search: &S,
    ) -> Result<(Journal, Progress<S::Findings>), Error> {
        let lock = match locks {
            Locks::Needed => Some(Lock::take(dir, shard)?),
            Locks::Ignored => Lock::take(dir, shard).ok(),
        };
        let Contents { progress, end: bytes, .. } = journal::read_shard(dir, shard, search)?;
        let journal = Journal {
            path: journal::path(dir, shard),
            shard,
            header: journal::header(search, shard),
            file: None,
            bytes,
            bytes_when_summed: 0,
            unwritten_lines: String::new(),
            unwritten_records: None,
            locks,
            has_written: false,
            _lock: lock,
        };
        Ok((journal, progress))
    }

    /// The shard's saved finds that pass a record.
    pub fn records<S: Search>(&self, search: &S) -> Result<S::Findings, Error> {
        records::read(&self.records_path(), search)
    }

    /// Saves `news`, which `total` already includes, with anything that was held up before.
    pub fn append<F: Serialize>(
        &mut self,
        news: &Progress<F>,
        total: &Progress<F>,
    ) -> Result<(), Error> {
        self.unwritten_lines += &lines(news);
        let [lines, records] = [self.write_lines(total), self.write_records()].map(unless_held_up);
        self.blame(lines, records)
    }

    pub fn save_records<S: Search>(
        &mut self,
        search: &S,
        finds: &S::Findings,
    ) -> Result<(), Error> {
        self.unwritten_records = Some(records::text(search, finds));
        let records = unless_held_up(self.write_records());
        self.blame(Ok(()), records)
    }

    /// Whether another program's use of a file has kept something from being saved.
    pub fn is_held_up(&self) -> bool {
        !self.unwritten_lines.is_empty() || self.unwritten_records.is_some()
    }

    /// Waits a while to save what is held up, and fails if it cannot.
    pub fn catch_up<F: Serialize>(&mut self, total: &Progress<F>) -> Result<(), Error> {
        let records = patiently(|| self.write_records());
        let lines = patiently(|| self.write_lines(total));
        self.blame(lines, records)
    }

    fn records_path(&self) -> PathBuf {
        self.path.with_extension(records::EXTENSION)
    }

    fn blame(&self, lines: io::Result<()>, records: io::Result<()>) -> Result<(), Error> {
        lines.map_err(|cause| unsaved(&self.path, cause))?;
        records.map_err(|cause| unsaved(&self.records_path(), cause))
    }

    fn write_records(&mut self) -> io::Result<()> {
        if let Some(text) = &self.unwritten_records {
            whole::write(&self.records_path(), text, true)?;
        }
        self.unwritten_records = None;
        Ok(())
    }

    fn write_lines<F: Serialize>(&mut self, total: &Progress<F>) -> io::Result<()> {
        if self.unwritten_lines.is_empty() {
            return Ok(());
        }
        let is_unguarded = self.locks == Locks::Ignored && self.has_written;
        if is_unguarded && fs::metadata(&self.path)?.len() != self.bytes {
            return Err(io::Error::other("another process is writing this shard too"));
        }
        let growth = (GROWTH_OF_RUN / u64::from(self.shard.count())).max(GROWTH_OF_SHARD);
        let is_long = self.bytes > 2 * self.bytes_when_summed + growth;
        match (self.bytes == 0 || is_long).then(|| self.sum_up(total)) {
            // A reader that keeps the file from being replaced seldom keeps it from growing.
            Some(Err(cause)) if is_long && may_pass(&cause) => self.add(),
            Some(summed) => summed,
            None => self.add(),
        }?;
        self.unwritten_lines.clear();
        self.has_written = true;
        Ok(())
    }

    fn add(&mut self) -> io::Result<()> {
        let mut file = match self.file.take() {
            Some(file) => file,
            None => {
                File::options().write(true).open(&self.path)?.set_len(self.bytes)?;
                File::options().append(true).open(&self.path)?
            }
        };
        self.has_written = false;
        file.write_all(self.unwritten_lines.as_bytes())?;
        sync(&file)?;
        self.bytes += self.unwritten_lines.len() as u64;
        self.file = Some(file);
        Ok(())
    }

    fn sum_up<F: Serialize>(&mut self, total: &Progress<F>) -> io::Result<()> {
        let text = self.header.clone() + &lines(total);
        self.file = None;
        whole::write(&self.path, &text, true)?;
        self.bytes = text.len() as u64;
        self.bytes_when_summed = self.bytes;
        Ok(())
    }
}

fn lines<F: Serialize>(progress: &Progress<F>) -> String {
    let whole = Some(&progress.whole).filter(|whole| whole.units > 0);
    whole.into_iter().chain(&progress.begun).map(journal::encode).collect()
}

fn unless_held_up(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|cause| if may_pass(&cause) { Ok(()) } else { Err(cause) })
}

fn unsaved(path: &Path, cause: io::Error) -> Error {
    let held = if may_pass(&cause) { ", perhaps as another program holds it" } else { "" };
    let remedy = "The run can be resumed from its last save";
    Error::io(path)(io::Error::other(format!("cannot save{held}: {cause}. {remedy}")))
}
