//! `bmn stats`: estimates from a random sample of deals.

use std::io::Write;

use bmn_core::Answer;
use bmn_engine::MAX_PACKED_CARDS;
use bmn_rules::{DEFAULT_MAX_TRICKS, Deck, Game};
use bmn_search::{Counts, Quantile, Results, Run, Stats, StatsOptions, StatsSummary};

use super::loops::endless_line;
use crate::{
    exit::Status,
    human,
    long::{ExportArgs, KernelArg, RunArgs, Shown, histograms_csv, plain_backend},
    output::{Output, note},
    table::{CsvArgs, Extent},
    values,
};

#[derive(clap::Args)]
pub struct Args {
    /// standard, camicia, piquet, jass, spanish, double, or counts plain,J,Q,K,A of up to 10,000 cards [default: standard]
    #[arg(long)]
    deck: Option<Deck>,
    /// How many games the whole run plays [default without --time: 1e7, fewer for large decks]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    games: Option<u64>,
    /// The seed of the deals [default: a random one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::count)]
    seed: Option<u64>,
    #[command(flatten)]
    pub kernel: KernelArg,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub export: ExportArgs,
}

impl Args {
    pub fn options(&self) -> StatsOptions {
        StatsOptions::new().deck(self.deck).seed(self.seed).games(self.games)
    }
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<Status> {
    args.export.check(out)?;
    let invocation = args.run.begin()?;
    let mut backend = args.kernel.backend()?;
    let run = invocation.open(&args.options(), &backend)?;
    if !run.search().uses_kernel() {
        backend = plain_backend(&format!("the kernels hold at most {MAX_PACKED_CARDS} cards"))?;
    }
    let ended = invocation.drive(run, &backend, "game", |run: &Run<Stats>| {
        let Counts { tricks, endless, .. } = run.findings();
        format!(
            "longest {} tricks, {} endless",
            tricks.longest().unwrap_or(0),
            human::exact(*endless)
        )
    });
    args.export.show(&ended.results, out)?;
    ended.status
}

/// A figure to two digits of its error.
fn with_error(value: Option<f64>, error: Option<f64>) -> String {
    match (value, error) {
        (None, _) => "unknown".to_owned(),
        (Some(value), None) => format!("{value} (too few games for an error)"),
        (Some(value), Some(error)) => {
            let places =
                if error > 0.0 { (1.0 - error.log10().floor()).max(0.0) as usize } else { 0 };
            format!("{value:.places$} ± {error:.places$}")
        }
    }
}

fn with_interval(Quantile { length, low, high, .. }: &Quantile) -> String {
    let bound = |bound: &Option<u64>| bound.map_or("?".to_owned(), |bound| bound.to_string());
    format!("{length} ({} to {})", bound(low), bound(high))
}

impl Shown for Results<Stats> {
    fn text(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        let stats = StatsSummary::of(self);
        let games = human::counted(stats.games, "independent random deal");
        writeln!(text, "{games} of the deck {}, with seed {}.", stats.deck, stats.seed)?;
        writeln!(text, "Figures are of the games that finish, ± one standard error.\n")?;
        let tail = stats.tail_cutoff.map(|cutoff| format!(", fitted from length {cutoff}"));
        for (name, figure) in [
            ("Mean tricks", with_error(stats.mean_tricks, stats.mean_tricks_error)),
            ("Mean cards", with_error(stats.mean_cards, stats.mean_cards_error)),
            (
                "Player 1's win rate",
                with_error(stats.first_player_win_rate, stats.first_player_win_rate_error),
            ),
            (
                "Tail in tricks",
                with_error(stats.tail_tricks, stats.tail_tricks_error) + &tail.unwrap_or_default(),
            ),
            ("Endless games", human::exact(stats.endless)),
        ] {
            writeln!(text, "{name:21}{figure}")?;
        }
        if stats.undecided > 0 {
            let (games, cap) =
                (human::counted(stats.undecided, "game"), human::exact(DEFAULT_MAX_TRICKS));
            writeln!(
                text,
                "{games} passed the cap of {cap} tricks, so these figures are too low."
            )?;
        }
        writeln!(text, "\n{:21}{:28}Cards (95% interval)", "Quantile", "Tricks (95% interval)")?;
        for (tricks, cards) in stats.tricks_quantiles.iter().zip(&stats.cards_quantiles) {
            let share = format!("{:.1}%", 100.0 * tricks.share);
            writeln!(text, "{share:21}{:27} {}", with_interval(tricks), with_interval(cards))?;
        }
        if let Some(Game { deal, length }) = stats.longest_by_tricks {
            writeln!(text, "\nThe longest:\n{deal}  {length}")?;
        }
        if !stats.found.is_empty() {
            let which = if stats.capped.is_empty() { "each cycle" } else { "some of the cycles" };
            writeln!(text, "\nA deal that never ends, for {which} reached:")?;
        }
        for cycle in &stats.found {
            writeln!(text, "{}", endless_line(&cycle.deal))?;
        }
        Ok(())
    }

    fn csv(&self, _: CsvArgs, text: &mut dyn Write) -> anyhow::Result<()> {
        self.histogram_csv(text)
    }

    fn histogram_csv(&self, text: &mut dyn Write) -> anyhow::Result<()> {
        // The table has no place for them, and they must not be lost.
        self.findings.cycles.values().for_each(|cycle| note(endless_line(&cycle.deal)));
        Ok(histograms_csv(&self.findings, Extent::Whole, text)?)
    }

    fn answer(&self) -> anyhow::Result<Answer> {
        Ok(Answer::Stats(StatsSummary::of(self)))
    }
}
