//! Adding a path to a report never loses anything, however its work overlaps the rest.

use std::path::Path;

use bmn::{Answer, Game, Measure, Report, ReportOptions, Rules, Shard, Source, Work};
use bmn_runner::{Locks, Run, Search, Stop, Units};
use bmn_searches::{census::CensusPlan, hunt::HuntPlan};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{common::Scratch, runner::files::played};

fn save<S: Search>(dir: &Path, search: &S, shards: impl IntoIterator<Item = Shard>) -> Source {
    for shard in shards {
        let mut run = Run::open(dir, shard, Locks::Needed, |_| Ok(search.clone())).unwrap();
        run.work(&bmn_engine::Cpu::best().into(), 1, &Stop::default(), |_| {}).unwrap();
    }
    Source::Path(dir.to_owned())
}

fn report(sources: &[Source]) -> Report {
    let report = Work::new().report(sources, &ReportOptions::new()).unwrap();
    assert_eq!(report.coverage().rejected, [""; 0]);
    report
}

/// The same sources, with the first two or so in a pack that never touches the disk.
fn partly_packed(sources: &[Source]) -> Vec<Source> {
    let (some, rest) = sources.split_at(sources.len().div_ceil(2));
    let bytes = Work::new().packed(some, &ReportOptions::new()).unwrap().into();
    [&[Source::Pack { name: "some.bmn".into(), bytes }], rest].concat()
}

/// Some shards of one split.
fn shards() -> impl Strategy<Value = Vec<Shard>> {
    let some = |count| {
        proptest::sample::subsequence(Vec::from_iter(0..count), 1..=count as usize).prop_map(
            move |indexes| indexes.iter().map(|&it| Shard::new(it, count).unwrap()).collect(),
        )
    };
    (1..=6u32).prop_flat_map(some)
}

fn hunts() -> impl Strategy<Value = Vec<(HuntPlan, Vec<Shard>)>> {
    let usual = HuntPlan::new("16,2,2,2,2".parse().unwrap(), 0).unwrap();
    // Mostly one run, and now and then another seed or threshold, which makes a pool.
    let hunt =
        (0..8u64, 0..8u64, 30_000..80_000u64).prop_map(move |(seed, threshold, games)| HuntPlan {
            seed: seed / 7,
            threshold: usual.threshold - 9 * (threshold / 7),
            games: Some(games),
            ..usual.clone()
        });
    vec((hunt, shards()), 2..5)
}

fn games_and_best(report: Report) -> (u64, Vec<Game>) {
    match report.answer().unwrap() {
        Answer::Hunt(hunt) => (hunt.games, hunt.best),
        Answer::Pool(pool) => (pool.games, pool.best.into_iter().map(|it| it.game).collect()),
        other => panic!("{other:?}"),
    }
}

/// The games that some hunt has played, counted unit by unit.
fn games_played(hunts: &[(HuntPlan, Vec<Shard>)]) -> u64 {
    let of_unit = |seed, unit: u32| {
        let has_unit = |shard: &Shard| unit % shard.count() == shard.index();
        let owners =
            hunts.iter().filter(|(hunt, shards)| hunt.seed == seed && shards.iter().any(has_unit));
        let (end, games) =
            (owners.filter_map(|(hunt, _)| hunt.size()).max(), Units::KERNEL.items(unit.into()));
        end.unwrap_or(0).clamp(games.start, games.end) - games.start
    };
    (0..30).map(|unit| of_unit(0, unit) + of_unit(1, unit)).sum::<u128>() as u64
}

fn family(game: &Game) -> bmn_engine::Packed {
    match bmn_engine::Packed::new(&game.deal).unwrap().fate() {
        bmn_engine::Fate::Finished { last, .. } => last,
        endless => panic!("{endless:?}"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn hunts_keep_every_find_and_count_each_game_once(hunts in hunts()) {
        let scratch = Scratch::new();
        let saved = |(number, (hunt, shards)): (usize, &(HuntPlan, Vec<Shard>))| {
            save(&scratch.path(number.to_string()), hunt, shards.clone())
        };
        let mut paths: Vec<_> = hunts.iter().enumerate().map(saved).collect();
        let each = paths.chunks(1).map(|path| games_and_best(report(path)));
        let mut best: Vec<Game> = each.flat_map(|(_, best)| best).collect();
        best.sort_by(|one, other| Measure::Tricks.longest_first(one, other));
        let mut families = std::collections::HashSet::new();
        best.retain(|game| families.len() < 10 && families.insert(family(game)));

        let (all, expected) = (report(&paths), (games_played(&hunts), best));
        let printed = serde_json::to_string(&all).unwrap();
        prop_assert_eq!(&games_and_best(all), &expected);
        paths.reverse();
        prop_assert_eq!(serde_json::to_string(&report(&paths)).unwrap(), printed);
        prop_assert_eq!(games_and_best(report(&partly_packed(&paths))), expected);
    }

    #[test]
    fn a_census_covers_no_less_and_counts_no_deal_twice(splits in vec(shards(), 2..5)) {
        let scratch = Scratch::new();
        let census = CensusPlan::new("10,2,2,1,1".parse().unwrap(), Rules::Standard).unwrap();
        let saved = |(number, shards): (usize, &Vec<Shard>)| {
            save(&scratch.path(number.to_string()), &census, shards.clone())
        };
        let mut paths: Vec<_> = splits.iter().enumerate().map(saved).collect();
        let object = |paths: &[Source]| serde_json::to_value(report(paths)).unwrap();
        let all = object(&paths);
        for fewer in (1..paths.len()).flat_map(|size| paths.windows(size)).map(object) {
            prop_assert!(played(&all) >= played(&fewer));
            for figure in ["/longest_by_tricks/tricks", "/longest_by_cards/cards", "/cycles"] {
                prop_assert!(all.pointer(figure).unwrap().as_u64() >= fewer.pointer(figure).unwrap().as_u64());
            }
        }
        let sum = |counts: Vec<&serde_json::Value>| counts.iter().filter_map(|it| it.as_u64()).sum::<u64>();
        let gaps = all["missing"].as_array().into_iter().flatten();
        let lacking = sum(gaps.clone().map(|it| &it["of"]).collect()) - sum(gaps.map(|it| &it["done"]).collect());
        prop_assert_eq!(&all["deals_in_deck"], played(&all) + lacking);
        let finished = sum(all["tricks_histogram"].as_object().unwrap().values().collect());
        prop_assert_eq!(finished + all["endless"].as_u64().unwrap(), played(&all));

        paths.reverse();
        prop_assert_eq!(&object(&paths), &all);
        let packed = object(&partly_packed(&paths));
        prop_assert_eq!((played(&packed), &packed["longest_by_tricks"]), (played(&all), &all["longest_by_tricks"]));
    }
}

#[test]
fn a_whole_census_stays_whole_beside_other_splits() {
    let scratch = Scratch::new();
    for (dir, shard) in [("a", "0/3"), ("a", "1/3"), ("a", "2/3"), ("b", "1/2"), ("c", "3/4")] {
        scratch.json(&format!("census --deck 8,2,2,2,0 --dir {dir} --shard {shard}"));
    }
    let mut all = scratch.json("report c a b");
    all.as_object_mut().unwrap().remove("duplicates");
    assert_eq!((played(&all), all), (270_270, scratch.json("report a")));
}

#[test]
fn splits_with_no_small_common_multiple_merge() {
    let scratch = Scratch::new();
    for count in [1000, 1001] {
        scratch.json(&format!(
            "hunt --seed 1 --games 8192 --dir {count} --shard {}/{count}",
            count - 1000
        ));
    }
    assert_eq!(scratch.json("report 1000 1001")["games"], 8192);
}

#[test]
fn a_report_that_names_games_beyond_its_totals_can_be_verified() {
    for (run, shards) in [
        ("census --deck 10,2,2,2,0", ["0/2", "0/3"]),
        ("stats --seed 1 --games 1e5", ["1/2", "0/3"]),
    ] {
        let scratch = Scratch::new();
        for (dir, shard) in ["a", "b"].into_iter().zip(shards) {
            scratch.json(&format!("{run} --dir {dir} --shard {shard}"));
        }
        let mut report = scratch.json("report a b");
        scratch.write("report.json", report.to_string());
        scratch.bmn("verify report.json").exits(0);
        report.as_object_mut().unwrap().remove("duplicates");
        scratch.write("report.json", report.to_string());
        scratch.bmn("verify report.json").exits(1).prints("the longest");
    }
}
