//! What a search has found, and the work behind it.

use serde::{Deserialize, Serialize};

use crate::Search;

/// A search with what it has found, over one shard or many.
#[derive(Clone, Debug)]
pub struct Results<S: Search> {
    /// The parameters.
    pub search: S,
    /// What was found.
    pub findings: S::Findings,
    /// The work behind it.
    pub effort: Effort,
}

impl<S: Search> Results<S> {
    /// Whether the run has a size, and these results cover all of it.
    pub fn is_complete(&self) -> bool {
        self.search.size() == Some(self.effort.items.into())
    }
}

/// How much work was done, and on what.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    /// The games played, or whatever else the search counts.
    pub items: u64,
    /// The time that took.
    pub seconds: f64,
    /// The kernel last used.
    pub kernel: String,
    /// The threads last used.
    pub threads: usize,
    /// How many of the items gave only their finds, and are in no histogram. Only a merge has any.
    #[serde(skip)]
    pub untallied: u64,
}

impl Effort {
    /// The items that the findings' histograms are of.
    pub fn tallied(&self) -> u64 {
        self.items.saturating_sub(self.untallied)
    }

    /// The items a second, or none if no time was taken.
    pub fn rate(&self) -> f64 {
        if self.seconds > 0.0 { self.items as f64 / self.seconds } else { 0.0 }
    }

    /// Adds work that ran alongside, so that items over seconds stays the combined rate.
    pub fn add_beside(&mut self, other: Effort) {
        self.items = self.items.saturating_add(other.items);
        self.untallied = self.untallied.saturating_add(other.untallied);
        self.seconds = self.seconds.max(other.seconds);
        self.threads = self.threads.saturating_add(other.threads);
        if self.kernel.is_empty() {
            self.kernel = other.kernel;
        }
    }
}
