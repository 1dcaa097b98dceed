//! What each numbered unit of work does.

use crate::{skeleton::MAX_PASSAGES, wheels::MAX_PERIOD};

/// The risk of the first searches at the main joint, by passages. Every unit may use their modules.
pub(crate) const BASE_RISK: [i16; 3] = [11, 12, 12];
/// The risk, by passages, of the first level above those. Each search then takes about 0.2 s.
const FIRST_RISK: [i16; MAX_PASSAGES] = [14, 13, 14, 14];
/// How many times larger a search is for one more risk.
const GROWTH_PER_LEVEL: f64 = 2.4;
/// The nodes that a unit spends on other joints, and how many joints share them in a wide survey.
const SURVEY_NODES: u64 = 4_000_000;
const JOINTS_PER_WIDE_SURVEY: u64 = 32;
/// Short periods are slow to pay, so they wait until the other methods have had this many rounds.
const ROUNDS_BEFORE_WHEELS: u64 = 25;
/// Periods of up to this many cards share one unit, and each card more multiplies the work.
const QUICK_PERIOD: usize = 30;
const GROWTH_PER_CARD: f64 = 1.45;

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
    /// One part of the search for cycles whose play repeats after so many cards.
    Wheels { cards: std::ops::RangeInclusive<usize>, part: (u64, u64) },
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
        0 if round >= ROUNDS_BEFORE_WHEELS => wheels(round - ROUNDS_BEFORE_WHEELS),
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

fn wheels(turn: u64) -> Option<Task> {
    let Some(mut turn) = turn.checked_sub(1) else {
        return Some(Task::Wheels { cards: 2..=QUICK_PERIOD, part: (0, 1) });
    };
    let mut parts = 1.0_f64;
    for cards in QUICK_PERIOD + 1..=MAX_PERIOD {
        let Some(later) = turn.checked_sub(parts as u64) else {
            return Some(Task::Wheels { cards: cards..=cards, part: (turn, parts as u64) });
        };
        (turn, parts) = (later, parts * GROWTH_PER_CARD);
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
