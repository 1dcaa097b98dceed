//! What a job sends back, and whether it accounts for every game.

use bmn_engine::{MAX_KERNEL_TRICKS, Tally};

use crate::job::Job;

/// Games with this many cards are never tallied on the device, which keeps a report small.
pub const MAX_TALLIED_CARDS: u64 = 8192;

// Where each count lies, in words. The list of games set aside follows, in place of the histograms
// if there is no tally.
pub const TICKET: usize = 0;
pub const PLAYED: usize = 1;
pub const SET_ASIDE: usize = 2;
pub const FIRST_WINS: usize = 3;
pub const BY_TRICKS: usize = 4;
pub const BY_CARDS: usize = BY_TRICKS + MAX_KERNEL_TRICKS as usize;
const AFTER_TALLY: usize = BY_CARDS + MAX_TALLIED_CARDS as usize;

pub fn list_start(tallied: bool) -> u32 {
    (if tallied { AFTER_TALLY } else { BY_TRICKS }) as u32
}

/// Why a report cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The job did not run, or its deals were not made.
    Stale,
    /// Games are missing from the counts.
    CutShort,
    /// More games were set aside, this many, than the list had room for.
    Overflow(u32),
    /// The list names a game twice, or one that is not in the job.
    BadList,
}

/// A report that accounts for every game of its job.
pub struct Report {
    counts: Vec<u32>,
    pub set_aside: Vec<u32>,
}

impl Report {
    pub fn check(job: &Job, mut counts: Vec<u32>) -> Result<Report, Flaw> {
        let mut set_aside = counts.split_off(job.list_start as usize);
        if counts[TICKET] != job.ticket {
            return Err(Flaw::Stale);
        }
        let listed = counts[SET_ASIDE];
        let is_whole = |histogram: &[u32]| {
            histogram.iter().copied().map(u64::from).sum::<u64>() + u64::from(listed)
                == u64::from(job.count)
        };
        if counts[PLAYED] != job.count || !histograms(&counts).into_iter().flatten().all(is_whole) {
            return Err(Flaw::CutShort);
        }
        if listed > job.list_room {
            return Err(Flaw::Overflow(listed));
        }
        set_aside.truncate(listed as usize);
        set_aside.sort_unstable();
        if !set_aside.iter().chain([&job.count]).is_sorted_by(|one, next| one < next) {
            return Err(Flaw::BadList);
        }
        Ok(Report { counts, set_aside })
    }

    pub fn add_to(&self, tally: &mut Tally) {
        let totals = [&mut tally.tricks, &mut tally.cards];
        for (total, games) in totals.into_iter().zip(histograms(&self.counts).into_iter().flatten())
        {
            let used = games.iter().rposition(|&games| games > 0).map_or(0, |last| last + 1);
            total.resize(used.max(total.len()), 0);
            total.iter_mut().zip(games).for_each(|(total, &games)| *total += u64::from(games));
        }
        tally.first_player_wins += u64::from(self.counts[FIRST_WINS]);
    }
}

fn histograms(counts: &[u32]) -> Option<[&[u32]; 2]> {
    Some([counts.get(BY_TRICKS..BY_CARDS)?, counts.get(BY_CARDS..AFTER_TALLY)?])
}
