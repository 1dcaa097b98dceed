//! A shard's journal: lines of checksummed JSON, a header and then stretches of work.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;

use super::{
    format::{FORMAT, check_format},
    manifest::run_id,
    patience,
    progress::{Progress, Stretch},
};
use crate::{Error, Search, Shard, search::to_json};

pub(crate) const EXTENSION: &str = "journal";

#[derive(Serialize, Deserialize)]
struct Header {
    format: u64,
    run: u32,
    shard: Shard,
}

/// What a journal holds.
pub(crate) struct Contents<F> {
    pub shard: Shard,
    pub progress: Progress<F>,
    /// Where the next line goes, which is before a torn one. It is 0 if the file must be rewritten.
    pub(super) end: u64,
}

pub(super) fn path(dir: &Path, shard: Shard) -> PathBuf {
    dir.join(format!("shard-{}-of-{}.{EXTENSION}", shard.index(), shard.count()))
}

/// The first line of a shard's journal.
pub(super) fn header(search: &impl Search, shard: Shard) -> String {
    encode(&Header { format: FORMAT, run: run_id(search), shard })
}

/// The shard that a journal says it holds.
pub(crate) fn shard_of(path: &Path) -> Option<Shard> {
    let first_line = || {
        let mut line = Vec::new();
        BufReader::new(File::open(path)?).read_until(b'\n', &mut line).map(|_| line)
    };
    decode(&patience::patiently(first_line).ok()?).ok().map(|header: Header| header.shard)
}

/// Reads a journal, which may be growing meanwhile, and shows `see` each line with its number.
pub(crate) fn read<S: Search>(
    path: &Path,
    search: &S,
    mut see: impl FnMut(usize, &Stretch<S::Findings>),
) -> Result<Contents<S::Findings>, Error> {
    let bytes = patience::read(path).map_err(Error::io(path))?;
    let ended = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    // A last line that lacks only its newline may hold a month's work.
    let (intact, end) = match decode::<IgnoredAny>(&bytes[ended..]) {
        Ok(_) => (&bytes[..], 0),
        Err(_) => (&bytes[..ended], ended as u64),
    };
    let lines = intact.split_inclusive(|&byte| byte == b'\n').zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim_ascii().is_empty());

    let header: Value = lines
        .next()
        .ok_or("it is cut short".to_owned())
        .and_then(|(line, _)| decode(line))
        .map_err(|cause| {
            let remedy = "Restore the file, or delete it to redo its shard";
            Error::damaged(path, format!("line 1 is damaged: {cause}. {remedy}"))
        })?;
    check_format(path, &header)?;
    let Header { run, shard, .. } =
        Header::deserialize(header).map_err(|cause| Error::damaged(path, cause))?;
    if run != run_id(search) {
        return Err(Error::damaged(path, "it belongs to another run than the manifest beside it"));
    }

    let mut progress = Progress::default();
    for (line, number) in lines {
        let damaged = |cause: &str| {
            let remedy =
                "Restore the file, or delete that line and those after it to redo their work";
            Error::damaged(path, format!("line {number} is damaged: {cause}. {remedy}"))
        };
        let stretch: Stretch<S::Findings> = decode(line).map_err(|cause| damaged(&cause))?;
        if stretch.start != progress.whole.units
            || stretch.start.checked_add(stretch.units).is_none()
        {
            return Err(damaged("it does not follow on from the line before"));
        }
        if !stretch.has_own_samples(shard) {
            return Err(damaged("its samples are not of its own units"));
        }
        if let Some(fault) = stretch.methods.fault(search, true, &stretch.samples) {
            return Err(damaged(&fault));
        }
        see(number, &stretch);
        progress.add(search, stretch);
        if !progress.adds_up(search, shard) {
            return Err(damaged("its count of items does not fit its units"));
        }
    }
    Ok(Contents { shard, progress, end })
}

/// What one shard of the run in `dir` has saved, after replaying its claims.
pub(super) fn read_shard<S: Search>(
    dir: &Path,
    shard: Shard,
    search: &S,
) -> Result<Contents<S::Findings>, Error> {
    let path = path(dir, shard);
    if !path.try_exists().map_err(Error::io(&path))? {
        return Ok(Contents { shard, progress: Progress::default(), end: 0 });
    }
    let contents = read(&path, search, |_, _| {})?;
    if contents.shard != shard {
        return Err(Error::damaged(&path, format!("it holds shard {}", contents.shard)));
    }
    let all = contents.progress.clone().flatten(search);
    match search.audit(&all.findings, all.effort.items.into()).failures.first() {
        Some(failure) => Err(Error::damaged(&path, failure)),
        None => Ok(contents),
    }
}

pub(super) fn encode(value: &impl Serialize) -> String {
    let json = to_json(value);
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}

pub(super) fn decode<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    match line.trim_ascii_end().split_at_checked(9) {
        Some((sum, json)) if sum == format!("{:08x} ", crc32fast::hash(json)).as_bytes() => {
            serde_json::from_slice(json).map_err(|cause| cause.to_string())
        }
        _ => Err("its checksum is wrong".to_owned()),
    }
}
