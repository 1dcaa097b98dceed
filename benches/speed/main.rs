//! Times the baseline and each CPU kernel in turns, and prints their ratios. See docs/speed.md.

mod baseline;

use std::{
    collections::{BTreeMap, BTreeSet},
    hint::black_box,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bmn_engine::{Cpu, Packed, UNPLAYED};
use bmn_rules::{Card, Rules, play};
use clap::Parser;
use serde::Deserialize;

/// Each figure is the median over some rounds, and each ratio is taken within a round.
#[derive(Parser)]
struct Args {
    /// Another `bmn` program to time beside this one
    #[arg(long, value_name = "PROGRAM")]
    against: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// How long each turn of the hunt lasts
    #[arg(long, value_name = "T", default_value = "1s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

const LISTED: usize = 500_000;
const THIS: &str = env!("CARGO_BIN_EXE_bmn");

/// The measurements for each row and column of a table.
#[derive(Default)]
struct Table(BTreeMap<String, BTreeMap<&'static str, Vec<f64>>>);

impl Table {
    fn add(&mut self, row: &str, column: &'static str, value: f64) {
        self.0.entry(row.to_owned()).or_default().entry(column).or_default().push(value);
    }

    fn print(self) {
        for (row, columns) in self.0 {
            println!("{row}");
            for (column, mut values) in columns {
                values.sort_by(f64::total_cmp);
                let (least, most) = (values[0], values[values.len() - 1]);
                println!("  {:7.2} {column} ({least:.2} to {most:.2})", values[values.len() / 2]);
            }
        }
    }
}

fn main() -> Result<()> {
    let (args, mut table) = (Args::parse(), Table::default());
    time_hunts(&args, &mut table)?;
    table.print();
    Ok(())
}

fn time_hunts(args: &Args, table: &mut Table) -> Result<()> {
    let deals = checked_deals()?;
    let mut signatures = BTreeSet::new();
    for _ in 0..args.rounds {
        let baseline = baseline::rate(args.time);
        table.add("baseline", "million games a second", baseline / 1e6);
        let ours = hunt_rates(Path::new(THIS), args.time)?;
        let theirs = args.against.as_ref().map(|other| hunt_rates(other, args.time)).transpose()?;
        for (cpu, Row { kernel, games_per_second: hunt, .. }) in Cpu::available().iter().zip(&ours)
        {
            table.add(&format!("hunt, {kernel}"), "million games a second", hunt / 1e6);
            table.add(&format!("hunt, {kernel}"), "times the baseline", hunt / baseline);
            for count in [LISTED / 10, LISTED] {
                let (row, rate) =
                    (format!("{count} listed deals, {kernel}"), listed_rate(cpu, &deals[..count]));
                table.add(&row, "million games a second", rate / 1e6);
                table.add(&row, "times the hunt", rate / hunt);
            }
        }
        for other in theirs.iter().flatten() {
            if let Some(row) = ours.iter().find(|row| row.kernel == other.kernel) {
                let ratio = row.games_per_second / other.games_per_second;
                table.add(&format!("hunt, {}", row.kernel), "times the other program", ratio);
            }
        }
        signatures
            .extend(ours.into_iter().chain(theirs.into_iter().flatten()).map(|row| row.signature));
        ensure!(signatures.len() == 1, "the signatures differ: {signatures:?}");
    }
    Ok(())
}

/// In the pieces that `play_many` takes, and without the first touch of the answers' memory.
fn listed_rate(cpu: &Cpu, deals: &[Packed]) -> f64 {
    let (mut outcomes, start) = (black_box(vec![UNPLAYED; deals.len()]), Instant::now());
    for (deals, outcomes) in deals.chunks(1 << 13).zip(outcomes.chunks_mut(1 << 13)) {
        cpu.play_into(deals, Rules::Standard, outcomes);
    }
    black_box(outcomes).len() as f64 / start.elapsed().as_secs_f64()
}

/// The baseline's deals, once the plain simulator has agreed with it on the first of them.
fn checked_deals() -> Result<Vec<Packed>> {
    let mut shuffler = baseline::Shuffler::new();
    let next = |number| {
        let pack = shuffler.next();
        let cards = pack.map(|debt| Card::ALL[usize::from(debt)]);
        let deal = Packed::of_hands(&cards[..26], &cards[26..]).context("a pack fits")?;
        let expected = || play(&deal.deal(), Rules::Standard, u64::MAX).length().tricks;
        ensure!(number >= 10_000 || baseline::tricks(pack) == expected(), "the baseline is wrong");
        Ok(deal)
    };
    (0..LISTED).map(next).collect()
}

#[derive(Deserialize)]
struct Row {
    kernel: String,
    games_per_second: f64,
    signature: String,
}

fn hunt_rates(program: &Path, time: Duration) -> Result<Vec<Row>> {
    let time = humantime::format_duration(time).to_string();
    let rows = output(program, &["--json", "bench", "--time", &time])?;
    Ok(rows.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn output(program: &Path, words: &[&str]) -> Result<String> {
    // No build has this back end, so `bench` finds no GPU to spend time on.
    let output = Command::new(program).args(words).env("WGPU_BACKEND", "gl").output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
