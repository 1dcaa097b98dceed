//! Advising a higher threshold when a GPU finds long games faster than the CPU can extend them.

use super::plan::HuntPlan;

/// With a GPU busy for more of the time than this, a higher threshold would find no more.
const BUSY_ENOUGH: f64 = 0.7;
/// One game in 4,096, which is e^8.3, reaches a deck's default threshold.
const E_FOLDS_TO_DEFAULT: f64 = 8.3;

impl HuntPlan {
    /// An option and its value, if GPUs that have had work for only this share of the time, after so
    /// many games, would play more with it.
    pub fn advice(&self, games: u64, busy: f64) -> Option<(&'static str, u64)> {
        if busy >= BUSY_ENOUGH {
            return None;
        }
        let default = HuntPlan::new(self.deck, self.seed).ok()?.threshold;
        let (option, threshold) = match self.max_threshold {
            Some(top) if games >= HuntPlan::LAST_RISE => ("--max-threshold", top),
            // It is about to rise by itself.
            Some(_) if self.threshold >= default => return None,
            _ => ("--threshold", self.threshold),
        };
        Some((option, higher_threshold(threshold, default, busy)))
    }
}

/// The threshold that cuts the games to extend by the GPU's shortfall, and once more by e, since
/// longer games cost more each.
fn higher_threshold(threshold: u64, default: u64, busy: f64) -> u64 {
    let e_folds = 1.0 - libm::log(busy.max(1e-3));
    default.max(
        threshold.saturating_add((e_folds * default as f64 / E_FOLDS_TO_DEFAULT).ceil() as u64),
    )
}

#[test]
fn ten_times_too_many_games_call_for_about_a_hundred_more_tricks() {
    assert_eq!(higher_threshold(244, 244, 0.1), 342);
    assert_eq!(higher_threshold(10, 244, 0.5), 244);
    assert_eq!(higher_threshold(244, 244, 0.0), 477);
}
