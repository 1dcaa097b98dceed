//! Sending a job, again and again until no game is missing.

use std::{sync::Arc, time::Duration};

use bmn_engine::{Batch, KernelError, Pass, Played};
use bmn_rules::Length;

use crate::{
    Gpu,
    device::Buffers,
    job::{Job, Needs},
    read_back::{self, Flaw},
    report,
    shader::MAX_LANES,
};

/// The deals of one workgroup. With more, fewer lanes idle while its last games end. With fewer, a
/// round has more workgroups to spread over a large GPU.
const SHARE: u32 = 32 * MAX_LANES;

/// The least room for long games.
const MIN_ROOM: u32 = 4096;

/// Sends jobs to a device, and learns what they need.
#[derive(Debug)]
pub(crate) struct Sender {
    pub gpu: Arc<Gpu>,
    buffers: Option<Buffers>,
    pub needs: Needs,
}

impl Sender {
    pub fn new(gpu: Arc<Gpu>) -> Sender {
        Sender { gpu, buffers: None, needs: Needs { share: SHARE, list_room: MIN_ROOM, ticket: 0 } }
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
            let cause = match read_back::read(&job, batches, &words) {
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
