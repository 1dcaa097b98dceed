//! What each numbered unit of work does.

use crate::skeleton::MAX_PASSAGES;

/// The risk of the first searches at the main joint, by passages. Every unit may use their modules.
pub(crate) const BASE_RISK: [i16; 3] = [11, 12, 12];
/// The risk, by passages, of the first level above those. Each search then takes about 0.2 s.
const FIRST_RISK: [i16; MAX_PASSAGES] = [14, 13, 14, 14];
/// How many times larger a search is for one more risk.
const GROWTH_PER_LEVEL: f64 = 2.4;
/// The nodes that a unit spends on other joints, and how many joints share them in a wide survey.
const SURVEY_NODES: u64 = 4_000_000;
const JOINTS_PER_WIDE_SURVEY: u64 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Combine the modules that every unit knows.
    Base,
    /// One part of one search at the main joint.
    Deepen { passages: usize, risk: i16, part: (u64, u64) },
    /// Search each of these joints, by their numbers, as deeply as so many nodes allow.
    Survey { joints: std::ops::Range<usize>, nodes: u64 },
    /// Edit the modules of the main joint into others.
    Breed,
    /// Grow loops, from brute force alone or from the modules too.
    Grow { from_modules: bool },
}

/// The task of `unit`. The methods take turns, and growth has the turns of any that is done.
pub(crate) fn task(unit: u64, deck_size: usize, joints: usize) -> Task {
    let Some(turn) = unit.checked_sub(1) else { return Task::Base };
    let round = turn / 4;
    let task = match turn % 4 {
        1 => deepen(round, deck_size),
        2 => survey(round, joints),
        3 if round.is_multiple_of(2) => Some(Task::Breed),
        _ => None,
    };
    task.unwrap_or(Task::Grow { from_modules: round % 2 == 1 })
}

fn deepen(mut round: u64, deck_size: usize) -> Option<Task> {
    // In the standard deck, no module was seen to need more than a quarter of its size per passage.
    let most_risk = |passages: usize| (passages * deck_size * 3 / 10) as i16;
    let mut parts = 1.0_f64;
    for level in 0..30 {
        for (passages, first) in (1..).zip(FIRST_RISK) {
            let (risk, parts) = (first + level, parts as u64);
            if risk <= most_risk(passages) {
                let Some(later) = round.checked_sub(parts) else {
                    return Some(Task::Deepen { passages, risk, part: (round, parts) });
                };
                round = later;
            }
        }
        parts *= GROWTH_PER_LEVEL;
    }
    None
}

fn survey(round: u64, joints: usize) -> Option<Task> {
    let count = if round.is_multiple_of(2) { 1 } else { JOINTS_PER_WIDE_SURVEY };
    let first =
        usize::try_from((round / 2).checked_mul(count)?).ok().filter(|&first| first < joints)?;
    Some(Task::Survey {
        joints: first..joints.min(first + count as usize),
        nodes: SURVEY_NODES / count,
    })
}
