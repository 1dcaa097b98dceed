//! Progress on stderr: a live line on a terminal, and plain lines anywhere else.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use bmn_search::{Run, Search};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{human, output::note};

const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// A log gets a line once the run is this old, then less and less often, so a month's stays small.
const FIRST_LOG_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

/// A command's own part of the display.
pub trait Watcher<S: Search> {
    /// Announces what is new through `meter`, and gives the end of the progress line.
    fn watch(&mut self, run: &Run<S>, meter: &Meter) -> String;
}

impl<S: Search, F: FnMut(&Run<S>) -> String> Watcher<S> for F {
    fn watch(&mut self, run: &Run<S>, _: &Meter) -> String {
        self(run)
    }
}

pub struct Meter {
    line: ProgressBar,
    noun: &'static str,
    done_before: u64,
    total: Option<u128>,
    start: Instant,
    deadline: Option<Instant>,
    next_draw: Instant,
    next_log: Instant,
}

impl Meter {
    pub(super) fn new(
        noun: &'static str,
        done_before: u64,
        total: Option<u128>,
        deadline: Option<Instant>,
    ) -> Meter {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let line = ProgressBar::new_spinner().with_style(style);
        let start = Instant::now();
        Meter {
            line,
            noun,
            done_before,
            total,
            start,
            deadline,
            next_draw: start,
            next_log: start + FIRST_LOG_LINE,
        }
    }

    /// Prints a line that stays.
    pub fn announce(&self, news: impl Display) {
        self.line.suspend(|| note(news));
    }

    /// The items a second in this invocation, given how many are done in all.
    pub fn rate(&self, done: u64) -> f64 {
        done.saturating_sub(self.done_before) as f64 / self.start.elapsed().as_secs_f64()
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.next_draw
    }

    pub(super) fn show(&mut self, done: u64, news: &str) {
        let now = Instant::now();
        self.next_draw = now + REDRAW_EVERY;
        if !self.line.is_hidden() {
            self.line.set_message(self.text(done, news));
        } else if now >= self.next_log {
            self.next_log = now + ((now - self.start) / 2).clamp(FIRST_LOG_LINE, LONGEST_SILENCE);
            note(self.text(done, news));
        }
    }

    fn text(&self, done: u64, news: &str) -> String {
        let (noun, rate) = (self.noun, self.rate(done));
        let share =
            self.total.map(|total| format!(" ({:.1}%)", 100.0 * done as f64 / total as f64));
        let speed = if rate < 10.0 { format!("{rate:.1}") } else { human::rough(rate) };
        let mut parts = vec![
            format!("{} {noun}s{}", human::rough(done as f64), share.unwrap_or_default()),
            format!("{speed} {noun}s/s"),
        ];
        let by_count = self.total.map(|total| total.saturating_sub(done.into()) as f64 / rate);
        let by_clock =
            self.deadline.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64());
        let left =
            by_count.into_iter().chain(by_clock).reduce(f64::min).filter(|left| left.is_finite());
        parts.extend(left.map(|left| format!("{} left", human::time(left))));
        parts.extend((!news.is_empty()).then(|| news.to_owned()));
        parts.join(", ")
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.line.finish_and_clear();
    }
}
