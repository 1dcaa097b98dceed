//! A device that plays nothing, and hands in games that the scalar kernel found earlier.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use bmn_engine::{Batch, Cpu, Forks, Kernel, KernelError, Packed, Pass, Played, Start};
use bmn_rules::Length;

/// The scalar kernel, which keeps all that it hands in.
#[derive(Clone, Default)]
pub struct Recorder(Arc<Mutex<Vec<Start>>>);

impl Kernel for Recorder {
    fn job_size(&mut self, pass: Pass) -> u32 {
        Cpu::best().job_size(pass)
    }

    fn play(
        &mut self,
        pass: Pass,
        job: &[(Batch<'_>, Length)],
    ) -> Result<Vec<Played>, KernelError> {
        let played = Cpu::best().play(pass, job)?;
        self.0.lock().unwrap().extend(played.iter().flat_map(|played| &played.starts));
        Ok(played)
    }
}

/// What so many games handed in, each with the highest bar at which it would have been.
pub struct Recording {
    games: u64,
    starts: Vec<(u64, Start)>,
}

impl Recorder {
    pub fn finish(self, games: u64) -> Recording {
        // A walker counts on to the end of its stint, so it hands in some that are that much short.
        let with_bar = |&start: &Start| {
            let tricks = start.position.fate().length().map_or(u64::MAX, |length| length.tricks);
            (tricks.saturating_add((start.head_start + Forks::STINT / 2).into()), start)
        };
        Recording {
            games,
            starts: std::mem::take(&mut *self.0.lock().unwrap()).iter().map(with_bar).collect(),
        }
    }
}

impl Recording {
    /// How many of the games are of these families.
    pub fn times_met(&self, families: &HashSet<Packed>) -> usize {
        let is_theirs =
            |(_, start): &&(u64, Start)| families.contains(&start.position.fate().family());
        self.starts.iter().filter(is_theirs).count()
    }
}

pub struct Replayer {
    recording: Arc<Recording>,
    /// The last bar, and the games that reach it.
    bar: Option<u64>,
    long: Vec<Start>,
}

impl Replayer {
    pub fn new(recording: Arc<Recording>) -> Replayer {
        Replayer { recording, bar: None, long: Vec::new() }
    }
}

impl Kernel for Replayer {
    /// What 50 ms hold at 1e10 games a second.
    fn job_size(&mut self, _: Pass) -> u32 {
        500_000_000
    }

    fn play(&mut self, _: Pass, job: &[(Batch<'_>, Length)]) -> Result<Vec<Played>, KernelError> {
        let Recording { games, starts } = &*self.recording;
        let replay = |&(Batch { first, count, .. }, bar): &(Batch<'_>, Length)| {
            if self.bar.replace(bar.tricks) != Some(bar.tricks) {
                self.long = starts.iter().filter(|it| it.0 >= bar.tricks).map(|it| it.1).collect();
            }
            let long = &self.long;
            let due = |played: u128| (played * long.len() as u128 / u128::from(*games)) as usize;
            let starts =
                (due(first)..due(first + u128::from(count))).map(|it| long[it % long.len()]);
            Played { starts: starts.collect(), ..Played::default() }
        };
        Ok(job.iter().map(replay).collect())
    }
}
