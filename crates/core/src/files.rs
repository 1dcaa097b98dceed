//! Deals and claims as people write them.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bmn_notation::{FileError, Label, Notation, Options, Reader};
use bmn_rules::{DEFAULT_MAX_TRICKS, Deal, Rules};
use bmn_search::Source;
use bmn_verify::{Verdict, Verifier};

use crate::{Error, ErrorKind, Monitor, Work};

/// Reads a deal in any notation that the program takes. [`str::parse`] reads only `hand/hand`.
pub fn read_deal(text: &str) -> Result<Deal, Error> {
    Reading::new().deal(text)
}

/// How to read deals, and files of them.
///
/// ```
/// let log = "# two games\nJ--/-J-: endless\nJ-/--\n";
/// let entries = bmn_core::Reading::new().entries("the log", log.as_bytes());
/// let lines: Vec<u64> = entries.map(|entry| Ok(entry?.line)).collect::<Result<_, bmn_core::Error>>()?;
/// assert_eq!(lines, [2, 3]);
/// # Ok::<(), bmn_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reading(Options);

/// A deal in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// The hands.
    pub deal: Deal,
}

impl Reading {
    /// Takes any notation that is not ambiguous.
    pub fn new() -> Reading {
        Reading::default()
    }

    /// Says what digits in a deal mean.
    pub fn notation(self, notation: Notation) -> Reading {
        Reading(Options { notation, ..self.0 })
    }

    /// Says what one of a file's own names means, as `"prese=tricks".parse()` does.
    pub fn label(mut self, label: Label) -> Reading {
        self.0.labels.push(label);
        self
    }

    /// Gives each deal as soon as its line is read, as somebody who types them expects.
    pub fn eager(self, eager: bool) -> Reading {
        Reading(Options { eager, ..self.0 })
    }

    /// Reads one deal.
    pub fn deal(&self, text: &str) -> Result<Deal, Error> {
        bmn_notation::parse(text, self.0.notation).map_err(Error::bad_input)
    }

    /// The deals in a log, a table or JSON. The path `-` is standard input.
    pub fn file(
        &self,
        path: &Path,
    ) -> Result<impl Iterator<Item = Result<Entry, Error>> + use<>, Error> {
        Ok(self.entries(&file_name(path), open(path)?))
    }

    /// The same from any source, which messages call `name`. Reading goes on after a bad line.
    pub fn entries<R: Read>(
        &self,
        name: &str,
        source: R,
    ) -> impl Iterator<Item = Result<Entry, Error>> + use<R> {
        let name = name.to_owned();
        Reader::new(source, self.0.clone()).map(move |entry| match entry {
            Ok(entry) => Ok(Entry { line: entry.line, deal: entry.deal }),
            Err(ref error @ FileError::Io(ref cause)) => {
                Err(Error::new(ErrorKind::Io(cause.kind()), error.in_file(&name)))
            }
            Err(error) => Err(Error::bad_input(error.in_file(&name))),
        })
    }
}

/// What messages call a file.
#[doc(hidden)]
pub fn file_name(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

fn open(path: &Path) -> Result<Box<dyn Read>, Error> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    let unopened = |cause: io::Error| {
        Error::new(ErrorKind::Io(cause.kind()), format!("{}: {cause}", path.display()))
    };
    Ok(Box::new(File::open(path).map_err(unopened)?))
}

/// How to check claims.
#[derive(Clone, Debug)]
pub struct VerifyOptions {
    reading: Reading,
    rules: Rules,
    max_tricks: u64,
    recompute: u64,
}

impl VerifyOptions {
    /// Reads files in this way, replays each claim, and recomputes nothing.
    pub fn new(reading: Reading) -> VerifyOptions {
        let (rules, max_tricks) = (Rules::Standard, DEFAULT_MAX_TRICKS);
        VerifyOptions { reading, rules, max_tricks, recompute: 0 }
    }

    /// The ending for claims that name none.
    pub fn rules(self, rules: Rules) -> VerifyOptions {
        VerifyOptions { rules, ..self }
    }

    /// Stops a replay after this many tricks, and fails its claim.
    pub fn max_tricks(self, max_tricks: u64) -> VerifyOptions {
        VerifyOptions { max_tricks, ..self }
    }

    /// Also redoes this many work units, drawn from all the runs by the work that they claim.
    pub fn recompute(self, recompute: u64) -> VerifyOptions {
        VerifyOptions { recompute, ..self }
    }
}

impl Work {
    /// Replays the claims in runs, packs and files of results. Whatever is false or cannot be read
    /// is in the verdict, so ask whether that [holds](Verdict::holds).
    pub fn verify(&self, sources: &[Source], options: &VerifyOptions) -> Result<Verdict, Error> {
        let VerifyOptions { reading, rules, max_tricks, recompute } = options.clone();
        let mut verifier = Verifier::new(rules, max_tricks, reading.0);
        self.monitor.start(None);
        self.in_pool(|| {
            let mut runs = Vec::new();
            for source in sources {
                match source {
                    Source::Path(path) => match run_at(path) {
                        Some(run) => runs.push(Source::Path(run.into())),
                        None => self.check_file(path, &mut verifier),
                    },
                    pack => runs.push(pack.clone()),
                }
                self.monitor.advance(0)?;
            }
            let pace = |parts| self.monitor.advance(parts);
            let count = usize::try_from(recompute).unwrap_or(usize::MAX);
            let all = bmn_search::verify(&runs, count, || self.backend(), &pace)?;
            self.monitor.advance(0)?;
            for (run, verified) in runs.iter().zip(all) {
                verifier.run(&file_name(run.name()), verified, recompute > 0);
            }
            Ok(verifier.verdict)
        })
    }

    fn check_file(&self, path: &Path, verifier: &mut Verifier) {
        match open(path) {
            Ok(file) => verifier.file(&file_name(path), Watched(file, &self.monitor)),
            Err(error) => verifier.verdict.refuse(error.to_string()),
        }
    }
}

/// The run or the pack that `path` is, or is one of the files of.
fn run_at(path: &Path) -> Option<&Path> {
    let in_run = path.is_file()
        && (path.ends_with("manifest.json") || path.extension().is_some_and(|it| it == "journal"));
    let parent = path.parent().filter(|parent| parent != &Path::new("")).unwrap_or(Path::new("."));
    if in_run { Some(parent) } else { (path.is_dir() || bmn_search::is_pack(path)).then_some(path) }
}

/// A file whose bytes count as progress, and which fails once the call is cancelled.
struct Watched<'a, R>(R, &'a Monitor);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        self.1.advance(count as u64).map(|()| count).map_err(io::Error::other)
    }
}
