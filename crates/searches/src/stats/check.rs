//! Checking the figures of a sample that somebody printed.

use bmn_rules::Rules;
use bmn_runner::{Audit, Effort, Results, Search};

use super::{answer::Stats, plan::StatsPlan};
use crate::{Counts, counting::cycles_by_position};

impl Stats {
    /// Checks all that needs no recomputing, and says what is left unproven. A report may have
    /// `uncounted_finds`, from journals whose counts it left out.
    #[doc(hidden)]
    pub fn check(self, uncounted_finds: bool, audit: &mut Audit) -> &'static str {
        let search = StatsPlan { deck: self.deck, seed: self.seed, games: None };
        let found = self.found.iter().map(|it| (&it.deal, it.period, it.balanced));
        let findings = Counts {
            cycles: cycles_by_position(found, self.deck, Rules::Standard, audit),
            tricks: self.tricks_histogram,
            cards: self.cards_histogram,
            endless: self.endless,
            undecided: self.undecided,
            longest_by_tricks: self.longest_by_tricks,
            ..Counts::default()
        };
        audit.add(search.audit(&findings, self.games.into()));
        let counted = findings.tricks.longest();
        let named = findings.longest_by_tricks.as_ref().map(|game| game.length.tricks);
        let named = if uncounted_finds { named.min(counted) } else { named };
        audit.agree("the longest in tricks_histogram", counted, named);

        let actual = Stats::of(&Results { search, findings, effort: Effort::default() });
        let cutoffs = [self.tail_cutoff, actual.tail_cutoff].map(|it| it.map(|it| it as f64));
        for (name, [claimed, actual]) in [
            ("mean_tricks", [self.mean_tricks, actual.mean_tricks]),
            ("mean_tricks_error", [self.mean_tricks_error, actual.mean_tricks_error]),
            ("mean_cards", [self.mean_cards, actual.mean_cards]),
            ("mean_cards_error", [self.mean_cards_error, actual.mean_cards_error]),
            ("tail_tricks", [self.tail_tricks, actual.tail_tricks]),
            ("tail_tricks_error", [self.tail_tricks_error, actual.tail_tricks_error]),
            ("tail_cutoff", cutoffs),
        ] {
            // The last digits do not survive every program that rewrites JSON.
            let near = |claimed: &f64| actual.is_some_and(|it| (claimed - it).abs() <= it * 1e-9);
            audit.agree(name, claimed.filter(near).and(actual).or(claimed), actual);
        }
        for (name, is_right) in [
            ("tricks_quantiles", self.tricks_quantiles == actual.tricks_quantiles),
            ("cards_quantiles", self.cards_quantiles == actual.cards_quantiles),
        ] {
            audit.require(is_right, || format!("{name} is not what the histogram gives"));
        }
        "that its histograms, its win rate and its counts of endless games are those of the seed's games"
    }
}
