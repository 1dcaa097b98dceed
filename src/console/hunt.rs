//! What a hunt announces while it runs.

use std::{collections::HashSet, fs::File, io::Write, mem};

use bmn_core::{
    Deal, Deck, Length, NewRecord,
    unstable::{HuntSoFar, MAX_ENDLESS, SoFar, published_games, stored::sync},
};

use super::meter::Meter;
use crate::show::{novelty, record};

/// What has been announced already.
pub struct HuntNews {
    deck: Deck,
    best: Length,
    most_tricks: u64,
    endless: HashSet<Deal>,
    records: HashSet<Deal>,
    /// Where records are written, unless the run saves them in its directory.
    record_file: Option<String>,
}

impl HuntNews {
    pub fn since(so_far: SoFar, deck: Deck, seed: u64, is_saved: bool) -> HuntNews {
        let found = if let SoFar::Hunt(found) = so_far { found } else { HuntSoFar::default() };
        HuntNews {
            deck,
            best: found.best.map(|game| game.length).unwrap_or_default(),
            most_tricks: found.most_tricks,
            endless: found.endless.into_iter().cloned().collect(),
            records: HashSet::new(),
            record_file: (!is_saved).then(|| format!("bmn-record-{seed}.txt")),
        }
    }

    /// Announces what is new, and gives the end of the progress line.
    pub fn news(&mut self, found: HuntSoFar, meter: &Meter) -> String {
        self.announce_records(found.records, meter);
        for deal in found.endless {
            if self.endless.len() < MAX_ENDLESS && self.endless.insert(deal.clone()) {
                meter.announce(format_args!("endless deal: {deal}{}", novelty(deal)));
            }
        }
        let Some(game) = found.best else { return String::new() };
        if game.length != mem::replace(&mut self.best, game.length) {
            meter.announce(format_args!("best so far: {}: {}", game.deal, game.length));
        }

        let before = mem::replace(&mut self.most_tricks, found.most_tricks);
        let published = published_games(self.deck);
        let passed =
            &published[..published.partition_point(|&(tricks, _)| tricks < self.most_tricks)];
        for (tricks, record) in passed.iter().filter(|&&(tricks, _)| tricks >= before) {
            meter.announce(format_args!("  that passes {tricks} tricks ({})", record.credit()));
        }
        let mut line = format!("best {} tricks", game.length.tricks);
        if !published.is_empty() {
            line += &format!(", {} of {} records passed", passed.len(), published.len());
        }
        if !self.records.is_empty() {
            line += ", NEW RECORD";
        }
        line
    }

    fn announce_records(&mut self, records: Vec<NewRecord>, meter: &Meter) {
        let words = |it: &NewRecord| match it.is_headline {
            true => record::announcement(it),
            false => format!("also a record: {}\n", record::line(it)),
        };
        let new = records.iter().filter(|record| !self.records.contains(&record.game.deal));
        let text: String = new.map(words).collect();
        if !text.is_empty() {
            let saved = self.record_file.as_ref().map(|name| append(name, &text));
            meter.announce((text + &saved.unwrap_or_default()).trim_end());
        }
        self.records = records.into_iter().map(|record| record.game.deal).collect();
    }
}

/// Adds to a file in the working directory, and says how that went.
fn append(name: &str, text: &str) -> String {
    let file = File::options().create(true).append(true).open(name);
    match file.and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| sync(&file))) {
        Ok(()) => format!("It is saved in {name}."),
        Err(cause) => format!("COPY IT NOW: it could not be saved in {name}: {cause}."),
    }
}
