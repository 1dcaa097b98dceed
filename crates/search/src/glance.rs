//! Results of any kind in one shape, for a page that shows them all alike.

use bmn_rules::{Deal, Deck, Game, Rules};
use serde::Serialize;

use crate::{Counts, Estimate, Histogram, NewRecord, Outlook, Results, Search, Tail};

/// A run or a pool at a glance. What a search does not have is left empty.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Glance {
    pub command: &'static str,
    pub deck: Deck,
    pub rules: Rules,
    /// As text, since a page's numbers do not hold 64 bits.
    pub seed: Option<String>,
    pub items: u64,
    pub size: Option<f64>,
    pub finished: bool,
    pub seconds: f64,
    pub kernel: String,
    pub threads: usize,
    pub best: Vec<Game>,
    /// One deal for each cycle.
    pub endless: Vec<Deal>,
    /// Whether a limit has cut that list short.
    pub has_more_cycles: bool,
    /// In a census or a sample, how many games never end.
    pub endless_games: Option<u64>,
    pub undecided_games: u64,
    /// Where forks were played, how many dealt games they and any others are worth.
    pub worth: Option<u64>,
    pub forecast: Option<Outlook>,
    pub mean_tricks: Option<f64>,
    pub records: Vec<NewRecord>,
    #[serde(skip)]
    pub lengths: Lengths,
}

/// The lengths of games, for a plot.
#[derive(Clone, Debug, Default)]
pub struct Lengths {
    /// How many games had each number of tricks.
    pub tricks: Histogram,
    /// If those are only the long games, how many were played.
    pub among: Option<u64>,
    /// The fit to the longest of them.
    pub tail: Option<Tail>,
}

impl Glance {
    pub(crate) fn new(command: &'static str, deck: Deck) -> Glance {
        Glance {
            command,
            deck,
            rules: Rules::Standard,
            seed: None,
            items: 0,
            size: None,
            finished: false,
            seconds: 0.0,
            kernel: String::new(),
            threads: 0,
            best: Vec::new(),
            endless: Vec::new(),
            has_more_cycles: false,
            endless_games: None,
            undecided_games: 0,
            worth: None,
            forecast: None,
            mean_tricks: None,
            records: Vec::new(),
            lengths: Lengths::default(),
        }
    }

    /// What every kind of run has.
    pub(crate) fn progress<S: Search>(run: &Results<S>, deck: Deck, seed: Option<u64>) -> Glance {
        Glance {
            seed: seed.map(|seed| seed.to_string()),
            items: run.effort.items,
            size: run.search.size().map(|size| size as f64),
            finished: run.is_complete() || run.search.is_satisfied(&run.findings),
            seconds: run.effort.seconds,
            kernel: run.effort.kernel.clone(),
            threads: run.effort.threads,
            ..Glance::new(S::COMMAND, deck)
        }
    }

    pub(crate) fn with_counts(self, counts: &Counts) -> Glance {
        let longest = [&counts.longest_by_tricks, &counts.longest_by_cards];
        let mut best: Vec<Game> = longest.into_iter().flatten().cloned().collect();
        best.dedup();
        let tricks = counts.tricks.clone();
        Glance {
            best,
            endless: counts.cycles.values().map(|cycle| cycle.deal.clone()).collect(),
            endless_games: Some(counts.endless),
            undecided_games: counts.undecided,
            mean_tricks: Estimate::mean(&tricks).map(|mean| mean.value),
            lengths: Lengths { tail: Tail::of(&tricks), tricks, among: None },
            ..self
        }
    }
}
