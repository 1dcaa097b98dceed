//! What a hunt announces while it runs.

use std::collections::HashSet;

use bmn_rules::{Deal, Length, Measure};
use bmn_search::{Hunt, Run};

use super::record::Records;
use crate::{
    commands::loops::novelty,
    long::{Meter, Watcher},
};

/// What has been announced already.
pub struct News {
    best: Length,
    most_tricks: u64,
    endless: HashSet<Deal>,
    records: Records,
}

fn best(run: &Run<Hunt>, by: Measure) -> Length {
    run.findings().best(by).next().map(|game| game.length).unwrap_or_default()
}

impl News {
    pub fn since(run: &Run<Hunt>, is_saved: bool) -> News {
        News {
            best: best(run, run.search().by),
            most_tricks: best(run, Measure::Tricks).tricks,
            endless: run.findings().endless().cloned().collect(),
            records: Records::new(is_saved),
        }
    }
}

impl Watcher<Hunt> for News {
    fn watch(&mut self, run: &Run<Hunt>, meter: &Meter) -> String {
        let (hunt, finds) = (run.search(), run.findings());
        let has_record = self.records.watch(run, meter);
        for deal in finds.endless() {
            if self.endless.len() < Hunt::MAX_ENDLESS && self.endless.insert(deal.clone()) {
                meter.announce(format_args!("endless deal: {deal}{}", novelty(deal)));
            }
        }
        let Some(game) = finds.best(hunt.by).next() else { return String::new() };
        if game.length != std::mem::replace(&mut self.best, game.length) {
            meter.announce(format_args!("best so far: {}: {}", game.deal, game.length));
        }

        let before = std::mem::replace(&mut self.most_tricks, best(run, Measure::Tricks).tricks);
        let records = bmn_records::finished(hunt.deck);
        let passed = &records[..records.partition_point(|&(tricks, _)| tricks < self.most_tricks)];
        for (tricks, record) in passed.iter().filter(|&&(tricks, _)| tricks >= before) {
            meter.announce(format_args!("  that passes {tricks} tricks ({})", record.credit()));
        }
        let mut line = format!("best {} tricks", game.length.tricks);
        if !records.is_empty() {
            line += &format!(", {} of {} records passed", passed.len(), records.len());
        }
        if has_record {
            line += ", NEW RECORD";
        }
        line
    }
}
