//! A pack: runs in one file that can be sent. `docs/formats.md` has the format.
//!
//! Each run is a gzip member of its own, so it can be read without unpacking the others.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Read, Seek, Write},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    block::Block,
    format::{FORMAT, check_format},
    manifest::Manifest,
};
use crate::{Error, Hunter, Search, search::to_json};

/// By custom, a pack's name ends in this.
pub(crate) const EXTENSION: &str = "bmn";
/// How every gzip file starts.
pub(crate) const MAGIC: [u8; 2] = [0x1f, 0x8b];

const KIND: &str = "bmn pack";
const MIB: u64 = 1 << 20;
const MAX_RUNS: usize = 100_000;
const MAX_BYTES: u64 = 256 * MIB;
const MAX_UNPACKED: u64 = 1024 * MIB;
const MAX_UNPACKED_RUN: u64 = 64 * MIB;
/// A manifest takes a quarter of this.
const MAX_FIRST_LINE: u64 = 1024;

/// What follows a run's manifest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Body<F> {
    pub hunters: BTreeSet<Hunter>,
    pub blocks: Vec<Block<F>>,
}

/// The last member, without which a pack may have been cut short between two runs.
#[derive(Serialize, Deserialize)]
struct End {
    runs: usize,
}

/// How much of each limit a pack has used, whether it is being read or written.
#[derive(Default)]
struct Size {
    runs: usize,
    bytes: u64,
    unpacked: u64,
}

impl Size {
    fn add_run(&mut self, unpacked: u64, name: &Path) -> Result<(), Error> {
        self.runs += 1;
        self.unpacked += unpacked;
        self.check(unpacked, name)
    }

    fn check(&self, last_run: u64, name: &Path) -> Result<(), Error> {
        let limit = if self.runs > MAX_RUNS {
            format!("{MAX_RUNS} runs")
        } else if self.bytes > MAX_BYTES {
            format!("{} MiB", MAX_BYTES / MIB)
        } else if last_run > MAX_UNPACKED_RUN {
            format!("{} MiB for one run, unpacked", MAX_UNPACKED_RUN / MIB)
        } else if self.unpacked > MAX_UNPACKED {
            format!("{} MiB unpacked", MAX_UNPACKED / MIB)
        } else {
            return Ok(());
        };
        Err(Error::BadInput(format!("{} is over a pack's limit of {limit}", name.display())))
    }
}

/// One run, ready to be written.
pub(crate) struct Member {
    bytes: Vec<u8>,
    unpacked: u64,
}

impl Member {
    pub fn of<S: Search>(search: &S, shards: u32, body: &Body<S::Findings>) -> Member {
        Member::of_lines(&[to_json(&Manifest::new(search, shards)), to_json(body)])
    }

    fn of_lines(lines: &[String]) -> Member {
        let text = lines.join("\n") + "\n";
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let bytes = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        Member { bytes: bytes.expect("memory takes any write"), unpacked: text.len() as u64 }
    }
}

/// Writes a pack one run at a time, and refuses one that could not be read.
pub(crate) struct Writer<'a> {
    name: &'a Path,
    to: &'a mut dyn Write,
    size: Size,
}

impl<'a> Writer<'a> {
    pub fn new(name: &'a Path, to: &'a mut dyn Write) -> Result<Writer<'a>, Error> {
        let mut writer = Writer { name, to, size: Size::default() };
        writer
            .write(&Member::of_lines(&[json!({ "format": FORMAT, "kind": KIND }).to_string()]))?;
        Ok(writer)
    }

    pub fn add(&mut self, run: &Member) -> Result<(), Error> {
        self.size.add_run(run.unpacked, self.name)?;
        self.write(run)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.write(&Member::of_lines(&[to_json(&End { runs: self.size.runs })]))
    }

    fn write(&mut self, member: &Member) -> Result<(), Error> {
        self.size.bytes += member.bytes.len() as u64;
        self.size.check(0, self.name)?;
        self.to.write_all(&member.bytes).map_err(Error::io(self.name))
    }
}

/// A whole pack, in memory.
pub(crate) fn of_one_run<S: Search>(
    search: &S,
    shards: u32,
    body: &Body<S::Findings>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Path::new("the pack"), &mut bytes)?;
    writer.add(&Member::of(search, shards, body))?;
    writer.finish().map(|()| bytes)
}

/// A run in a pack, still unread.
pub(crate) struct Listed {
    pub offset: u64,
    pub manifest: String,
}

/// Lists a pack's runs, after checking its limits, its checksums and that it is whole.
pub(crate) fn list(name: &Path, mut pack: impl BufRead + Seek) -> Result<Vec<Listed>, Error> {
    let bytes = pack.seek(io::SeekFrom::End(0)).and_then(|end| pack.rewind().map(|()| end));
    let mut size = Size { bytes: bytes.map_err(Error::io(name))?, ..Size::default() };
    let not_a_pack =
        || Error::BadInput(format!("{} is not a run's directory or a pack", name.display()));
    if !pack.fill_buf().map_err(Error::io(name))?.starts_with(&MAGIC) {
        return Err(not_a_pack());
    }
    size.check(0, name)?;
    let damaged = |cause: io::Error| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::damaged(name, "it is cut short: get another copy"),
        _ => Error::damaged(name, format!("it is damaged ({cause}): get another copy")),
    };
    let header = skim(&mut pack, MAX_FIRST_LINE).map_err(damaged)?.0;
    let header: Value = serde_json::from_str(&header).map_err(|_| not_a_pack())?;
    if header["kind"] != KIND {
        return Err(not_a_pack());
    }
    check_format(name, &header)?;

    let mut runs = Vec::new();
    loop {
        let offset = pack.stream_position().map_err(Error::io(name))?;
        let (line, unpacked) = skim(&mut pack, MAX_UNPACKED_RUN).map_err(damaged)?;
        match serde_json::from_str(&line) {
            Ok(End { runs: count }) => {
                let is_all = pack.fill_buf().map_err(Error::io(name))?.is_empty();
                let cause = "it does not end where it says: give packs to `report` one by one";
                let is_whole = is_all && count == runs.len();
                return if is_whole { Ok(runs) } else { Err(Error::damaged(name, cause)) };
            }
            Err(_) => size.add_run(unpacked, name)?,
        }
        runs.push(Listed { offset, manifest: line });
    }
}

/// The next member's first line, and its unpacked size. It stops just past `most` bytes more.
fn skim(pack: &mut impl BufRead, most: u64) -> io::Result<(String, u64)> {
    let mut member = BufReader::new(GzDecoder::new(pack));
    let line = first_line(&mut member)?;
    let rest = io::copy(&mut member.take(most + 1), &mut io::sink())?;
    let unpacked = line.len() as u64 + rest;
    Ok((line, unpacked))
}

fn first_line(member: &mut impl BufRead) -> io::Result<String> {
    let mut line = String::new();
    member.take(MAX_FIRST_LINE).read_line(&mut line).map(|_| line)
}

/// Reads the run whose member `pack` stands at.
pub(crate) fn read<F: DeserializeOwned>(name: &Path, pack: impl BufRead) -> Result<Body<F>, Error> {
    let (mut member, mut body) = (BufReader::new(GzDecoder::new(pack)), Vec::new());
    let read =
        first_line(&mut member).and_then(|_| member.take(MAX_UNPACKED_RUN).read_to_end(&mut body));
    read.map_err(Error::io(name))?;
    serde_json::from_slice(&body).map_err(|cause| Error::damaged(name, cause))
}
