//! A thread's kernel, which repeats a job until no game is missing.

use std::{sync::Arc, time::Duration};

use bmn_engine::{Batch, Kernel, KernelError, MAX_KERNEL_TRICKS, Pass, Played};
use bmn_rules::Length;

use crate::{
    Gpu,
    device::Buffers,
    job::{Job, Needs},
    report::{self, Flaw, MAX_TALLIED_CARDS},
    shader::MAX_LANES,
    spot_check::SpotChecks,
};

/// The deals of one workgroup. With more, fewer lanes idle while its last games end. With fewer, a
/// round has more workgroups to spread over a large GPU.
const SHARE: u32 = 32 * MAX_LANES;

/// The least room for long games.
const MIN_ROOM: u32 = 4096;

/// One thread's use of a [`Gpu`]. Give a device a few, so that it always has a job waiting.
#[derive(Debug)]
pub struct GpuKernel {
    jobs: Jobs,
    checks: SpotChecks,
}

impl GpuKernel {
    /// A new kernel on a device that others may be using.
    pub fn new(gpu: Arc<Gpu>) -> GpuKernel {
        GpuKernel { jobs: Jobs::new(gpu), checks: SpotChecks::default() }
    }
}

impl Kernel for GpuKernel {
    fn job_size(&mut self, pass: Pass) -> u32 {
        self.jobs.gpu.pace.job_size(pass)
    }

    fn play(
        &mut self,
        pass: Pass,
        job: &[(Batch<'_>, Length)],
    ) -> Result<Vec<Played>, KernelError> {
        let within_limits = |&(batch, Length { cards, tricks })| {
            let cards = cards.min(MAX_TALLIED_CARDS);
            (batch, Length { cards, tricks: tricks.min(MAX_KERNEL_TRICKS) })
        };
        let job: Vec<_> = job.iter().map(within_limits).collect();
        let (played, time) = self.jobs.play(pass, &job)?;
        self.jobs.gpu.pace.learn(pass, job.iter().map(|(batch, _)| batch.count).sum(), time);
        for (&(batch, bar), played) in job.iter().zip(&played) {
            self.checks.after(pass, batch, bar, played, &mut self.jobs)?;
        }
        Ok(played)
    }
}

/// Sends jobs to a device, and learns what they need.
#[derive(Debug)]
pub(crate) struct Jobs {
    pub gpu: Arc<Gpu>,
    buffers: Option<Buffers>,
    pub needs: Needs,
}

impl Jobs {
    pub fn new(gpu: Arc<Gpu>) -> Jobs {
        Jobs { gpu, buffers: None, needs: Needs { share: SHARE, list_room: MIN_ROOM, ticket: 0 } }
    }

    /// Plays batches whose bars are within the device's limits, and says how long that took it. A
    /// sift or a tally sets aside exactly the games that reach the bar, in order.
    pub fn play(
        &mut self,
        pass: Pass,
        batches: &[(Batch<'_>, Length)],
    ) -> Result<(Vec<Played>, Duration), KernelError> {
        let games: u32 = batches.iter().map(|(batch, _)| batch.count).sum();
        loop {
            self.needs.ticket = self.needs.ticket.checked_add(1).unwrap_or(1);
            let job = Job::new(pass, batches, self.needs)?;
            let (words, time) = self.gpu.run(&job, &mut self.buffers)?;
            let needs = &mut self.needs;
            let cause = match report::read(&job, batches, &words) {
                Ok(played) => {
                    let wanted = 2 * words[report::LISTED];
                    needs.list_room =
                        wanted.max(needs.list_room - needs.list_room / 8).max(MIN_ROOM);
                    return Ok((played, time));
                }
                Err(Flaw::Overflow(listed)) if listed <= games => {
                    needs.list_room = 2 * listed;
                    continue;
                }
                // Some drivers end a long loop without a word. A smaller share makes it shorter.
                Err(Flaw::CutShort) if pass != Pass::Fork && needs.share > job.courts.lanes() => {
                    needs.share /= 2;
                    continue;
                }
                Err(Flaw::CutShort) => "it left games unplayed, even with the least work to a lane",
                Err(Flaw::Stale) => "it did not run a job that it was given",
                Err(Flaw::Overflow(_) | Flaw::BadList) => "it listed games that it was not given",
            };
            return Err(self.gpu.error(cause));
        }
    }
}
