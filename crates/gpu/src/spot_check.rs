//! Comparing a device with the CPU, a sample at a time.

use bmn_engine::{Batch, Cpu, Forks, Kernel, KernelError, Pass, Played, Start, Tally};
use bmn_rules::Length;

use crate::sender::Sender;

/// The games in a sample, which are one walker's, and from one sample to the next. Samples take the
/// CPU about 2 ms each, which is 4% of one thread at 1e10 games a second.
const SAMPLE: u32 = Forks::WALK;
const INTERVAL: u64 = 1 << 29;

#[derive(Debug, Default)]
pub struct SpotChecks {
    played: u64,
    next_at: u64,
}

impl SpotChecks {
    /// Checks part of a batch that the device has `played`, if a check is due.
    pub fn after(
        &mut self,
        pass: Pass,
        batch: Batch<'_>,
        bar: Length,
        played: &Played,
        jobs: &mut Sender,
    ) -> Result<(), KernelError> {
        let is_first = self.played == 0;
        self.played += u64::from(batch.count);
        if self.played <= self.next_at {
            return Ok(());
        }
        // Young runs are checked more often, so that short ones are too.
        self.next_at = self.played + (3 * self.played).min(INTERVAL);

        // Long games are too rare to meet by chance, so the sample has one if it can.
        let long = played.set_aside.iter().copied().chain(played.starts.iter().map(|it| it.walker));
        let middle = long.clone().nth(long.count() / 2).unwrap_or(batch.count / 2);
        let start = middle - middle % SAMPLE;
        let count = SAMPLE.min(batch.count - start);
        let sample = Batch { first: batch.first + u128::from(start), count, ..batch };
        // The scalar kernel never sets aside a game below the bar.
        let on_cpu = |bar| Cpu::available()[0].play_batch(pass, sample, bar);
        let mut agrees = long_games(played, start) == long_games(&on_cpu(bar)?, 0);

        // That says little about the short games, so the same shader plays the sample again, and
        // shows something of each: its tally, or its side of a bar that about half of them reach. A
        // walker's long game rests on all of its earlier ones, and one walker alone would keep the
        // whole device for as long as a full round, so that is done once.
        if pass != Pass::Fork || is_first {
            let low = Length { tricks: 2 + batch.deals.deck().courts() as u64, ..bar };
            let bar = if matches!(pass, Pass::Tally(_)) { bar } else { low };
            let (again, expected) = (&jobs.play(pass, &[(sample, bar)])?.0[0], on_cpu(bar)?);
            agrees &= long_games(again, 0) == long_games(&expected, 0);
            agrees &= counts(&again.tally) == counts(&expected.tally);
        }
        if agrees {
            return Ok(());
        }
        let cause = format!(
            "it disagrees with the CPU about the {count} games from number {}",
            sample.first
        );
        Err(jobs.gpu.error(&cause))
    }
}

/// Those of the sample that starts at this offset, with their offsets in it.
fn long_games(played: &Played, start: u32) -> (Vec<u32>, Vec<Start>) {
    let within = |offset: u32| offset.checked_sub(start).filter(|&offset| offset < SAMPLE);
    let starts =
        played.starts.iter().filter_map(|it| Some(Start { walker: within(it.walker)?, ..*it }));
    (played.set_aside.iter().copied().filter_map(within).collect(), starts.collect())
}

/// A tally in a form that ignores unused counters.
pub fn counts(tally: &Tally) -> ([Vec<(usize, u64)>; 2], u64) {
    let used =
        |games: &Vec<u64>| games.iter().copied().enumerate().filter(|&(_, n)| n > 0).collect();
    ([&tally.tricks, &tally.cards].map(used), tally.first_player_wins)
}
