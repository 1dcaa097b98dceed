//! Claims in files and saved runs, put to the plain simulator.

mod claims;
mod totals;
mod verdict;
mod verifier;

use std::{
    io::{self, Read},
    path::Path,
};

use bmn_rules::{DEFAULT_MAX_TRICKS, Pickup, Rules};
use bmn_runner::{Source, run_at};
use bmn_searches::All;
use claims::Judge;
pub use verdict::{Failure, FalseClaim, MOST_LISTED, Verdict};
use verifier::Verifier;

use crate::{
    Error, Monitor, Reading, Work,
    files::{file_name, open},
};

/// How to check claims.
#[derive(Clone, Debug)]
pub struct VerifyOptions {
    reading: Reading,
    judge: Judge,
    recompute: u64,
}

impl VerifyOptions {
    /// Reads files in this way, replays each claim, and recomputes nothing.
    pub fn new(reading: Reading) -> VerifyOptions {
        let (rules, pickup) = (Rules::Standard, Pickup::InOrder);
        let judge = Judge { rules, pickup, seed: None, max_tricks: DEFAULT_MAX_TRICKS };
        VerifyOptions { reading, judge, recompute: 0 }
    }

    /// The ending for claims that name none.
    pub fn rules(self, rules: Rules) -> VerifyOptions {
        VerifyOptions { judge: Judge { rules, ..self.judge }, ..self }
    }

    /// The pick-up for claims that name none.
    pub fn pickup(self, pickup: Pickup) -> VerifyOptions {
        VerifyOptions { judge: Judge { pickup, ..self.judge }, ..self }
    }

    /// The seed of shuffled piles, for claims that give none.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> VerifyOptions {
        VerifyOptions { judge: Judge { seed: seed.into(), ..self.judge }, ..self }
    }

    /// Stops a replay after this many tricks, and fails its claim.
    pub fn max_tricks(self, max_tricks: u64) -> VerifyOptions {
        VerifyOptions { judge: Judge { max_tricks, ..self.judge }, ..self }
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
        let VerifyOptions { reading, judge, recompute } = options.clone();
        let mut verifier =
            Verifier { judge, options: reading.side_by_side(true).0, verdict: Verdict::default() };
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
            let all = bmn_runner::verify::<All>(&runs, count, || self.backend(), &pace)?;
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

/// A file whose bytes count as progress, and which fails once the call is cancelled.
struct Watched<'a, R>(R, &'a Monitor);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(bytes)?;
        self.1.advance(count as u64).map(|()| count).map_err(io::Error::other)
    }
}
