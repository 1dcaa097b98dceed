//! Progress on stderr: a live line on a terminal, and plain lines anywhere else.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use bmn_core::unstable::{Start, words};
use indicatif::{ProgressBar, ProgressStyle};

use super::start::noun;
use crate::output::note;

/// A log gets a line once the run is this old, then less and less often, so a month's stays small.
const FIRST_LOG_LINE: Duration = Duration::from_secs(2);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub struct Meter {
    line: ProgressBar,
    pub noun: &'static str,
    done_before: u64,
    total: Option<u128>,
    start: Instant,
    deadline: Option<Instant>,
    next_log: Instant,
}

impl Meter {
    pub fn new(run: &Start, time: Option<Duration>) -> Meter {
        let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
        let line = ProgressBar::new_spinner().with_style(style);
        let start = Instant::now();
        Meter {
            line,
            noun: noun(run),
            done_before: run.done,
            total: run.share,
            start,
            deadline: time.and_then(|time| start.checked_add(time)),
            next_log: start + FIRST_LOG_LINE,
        }
    }

    /// Prints a line that stays.
    pub fn announce(&self, news: impl Display) {
        self.line.suspend(|| note(news));
    }

    /// The items a second in this invocation, given how many are done in all.
    fn rate(&self, done: u64) -> f64 {
        done.saturating_sub(self.done_before) as f64 / self.start.elapsed().as_secs_f64()
    }

    pub fn clear(&self) {
        self.line.finish_and_clear();
    }

    pub fn show(&mut self, done: u64, news: &str) {
        let now = Instant::now();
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
        let speed = if rate < 10.0 { format!("{rate:.1}") } else { words::rough(rate) };
        let mut parts = vec![
            format!("{} {noun}s{}", words::rough(done as f64), share.unwrap_or_default()),
            format!("{speed} {noun}s/s"),
        ];
        let by_count = self.total.map(|total| total.saturating_sub(done.into()) as f64 / rate);
        let by_clock =
            self.deadline.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64());
        let left =
            by_count.into_iter().chain(by_clock).reduce(f64::min).filter(|left| left.is_finite());
        parts.extend(left.map(|left| format!("{} left", words::time(left))));
        parts.extend((!news.is_empty()).then(|| news.to_owned()));
        parts.join(", ")
    }
}
