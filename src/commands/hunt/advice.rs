//! Advising a higher threshold when a GPU finds long games faster than the CPU can extend them.

use std::time::{Duration, Instant};

use bmn_search::{Backend, Hunt, Run};

use crate::long::{Meter, Watcher};

/// Long enough to outlast the start of a run, when every game is looked at.
const WINDOW: Duration = Duration::from_secs(3);
/// With a GPU busy for more of the time than this, a higher threshold would find no more.
const BUSY_ENOUGH: f64 = 0.7;
/// One game in 4,096, which is e^8.3, reaches a deck's default threshold.
const E_FOLDS_TO_DEFAULT: f64 = 8.3;

/// Another watcher, with the advice added.
pub struct Advised<'a, W> {
    watcher: W,
    /// Gone once the advice is given.
    backend: Option<&'a Backend>,
    /// When the window began, and the GPUs' busy time then.
    window: Option<(Instant, Duration)>,
}

impl<'a, W> Advised<'a, W> {
    pub fn new(watcher: W, backend: &'a Backend) -> Self {
        Advised { watcher, backend: Some(backend), window: None }
    }

    /// The share of the time for which the GPUs had work, at the end of each window.
    fn busy_share(&mut self) -> Option<f64> {
        let now = (Instant::now(), self.backend?.gpu_busy_time()?);
        let (start, busy_before) = *self.window.get_or_insert(now);
        self.window.take_if(|_| now.0 - start >= WINDOW)?;
        Some(now.1.saturating_sub(busy_before).div_duration_f64(now.0 - start))
    }
}

impl<W: Watcher<Hunt>> Watcher<Hunt> for Advised<'_, W> {
    fn watch(&mut self, run: &Run<Hunt>, meter: &Meter) -> String {
        let hunt = run.search();
        if let Some(busy) = self.busy_share().filter(|&busy| busy < BUSY_ENOUGH)
            && let Ok(default) = Hunt::new(hunt.deck, hunt.seed)
            && let Some((option, threshold)) = match hunt.max_threshold {
                Some(top) if run.done() >= Hunt::LAST_RISE => Some(("--max-threshold", top)),
                // It is about to rise by itself.
                Some(_) if hunt.threshold >= default.threshold => None,
                _ => Some(("--threshold", hunt.threshold)),
            }
        {
            self.backend = None;
            meter.announce(format_args!(
                "the GPU is idle {:.0}% of the time, while the CPU extends games: a run with {option} {} or higher would play more",
                100.0 * (1.0 - busy),
                higher_threshold(threshold, default.threshold, busy)
            ));
        }
        self.watcher.watch(run, meter)
    }
}

/// The threshold that cuts the games to extend by the GPU's shortfall, and once more by e, since
/// longer games cost more each.
fn higher_threshold(threshold: u64, default: u64, busy: f64) -> u64 {
    let e_folds = 1.0 - busy.max(1e-3).ln();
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
