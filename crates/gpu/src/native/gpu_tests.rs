//! The real shader against the plain simulator, and each way in which a device can fail.

use std::{
    io::Write,
    sync::{Arc, LazyLock, atomic::Ordering::Relaxed},
    thread,
};

use bmn_engine::{Batch, Cpu, Deals, Forks, Kernel, Pass, Played, Source, Tally};
use bmn_rules::{Deck, Length, Outcome, Rules, play};
use proptest::{
    prelude::*,
    test_runner::{RngSeed, TestRunner},
};

use crate::{
    Adapter, Gpu, GpuKernel,
    job::{Job, Needs, STACKS_BYTES},
    native::sender::Sender,
    piece::{MAX_DEALS, TABLE_BYTES},
    read_back::{self, Flaw},
    report,
    shader::PIECES_PER_ROUND,
    spot_check::counts,
};

const NO_BAR: Length = Length { cards: report::MAX_TALLIED_CARDS, tricks: 1000 };

const TALLY: Pass = Pass::Tally(Rules::Standard);

static GPUS: LazyLock<Vec<Arc<Gpu>>> =
    LazyLock::new(|| Adapter::find().into_iter().map(|found| Gpu::open(found).unwrap()).collect());

/// With `BMN_EXPECT_GPU` set, a test fails rather than skip.
fn gpus() -> impl Iterator<Item = Arc<Gpu>> {
    if GPUS.is_empty() {
        assert!(std::env::var_os("BMN_EXPECT_GPU").is_none(), "no GPU adapter was found");
        skip("no GPU adapter");
    }
    GPUS.iter().cloned()
}

/// Writes past the test harness, which hides `eprintln!`.
fn skip(why: &str) {
    let line = format!("SKIPPED {}: {why}\n", thread::current().name().unwrap_or_default());
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

fn deals(deck: &str, source: Source) -> Deals {
    Deals::new(deck.parse().unwrap(), source).unwrap()
}

fn simulate(batch: Batch<'_>, rules: Rules, bar: Length) -> (Vec<u32>, Tally) {
    let (mut set_aside, mut tally) = (Vec::new(), Tally::default());
    for offset in 0..batch.count {
        let deal = batch.deals.deal::<u64>(batch.first + u128::from(offset)).deal();
        match play(&deal, rules, u64::MAX) {
            Outcome::Finished { length, winner }
                if length.tricks < bar.tricks && length.cards < bar.cards =>
            {
                tally.add(length, winner);
            }
            _ => set_aside.push(offset),
        }
    }
    (set_aside, tally)
}

#[track_caller]
fn assert_exact(kernel: &mut GpuKernel, batch: Batch<'_>, bar: Length) {
    let limited =
        Length { cards: bar.cards.min(NO_BAR.cards), tricks: bar.tricks.min(NO_BAR.tricks) };
    for &rules in Rules::ALL {
        let (set_aside, expected) = simulate(batch, rules, limited);
        let played = kernel.play_batch(Pass::Tally(rules), batch, bar).unwrap();
        assert_eq!(played.set_aside, set_aside, "{rules} {batch:?}");
        assert_eq!(counts(&played.tally), counts(&expected), "{rules} {batch:?}");
    }
    let (long, _) = simulate(batch, Rules::Standard, Length { cards: u64::MAX, ..limited });
    assert_eq!(kernel.sift(batch, bar.tricks).unwrap(), long, "{batch:?}");
}

/// For jobs that would take the plain simulator too long, and for forks.
#[track_caller]
fn assert_as_on_cpu(jobs: &mut Sender, pass: Pass, job: &[(Batch<'_>, Length)]) {
    let whole = |it: Played| (it.set_aside, counts(&it.tally), it.starts);
    let expected = Cpu::available()[0].play(pass, job).unwrap().into_iter().map(whole);
    assert!(jobs.play(pass, job).unwrap().0.into_iter().map(whole).eq(expected), "{job:?}");
}

fn seeded(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    })
}

fn decks() -> impl Strategy<Value = Deck> {
    let counts = |plain: usize, each: usize| [0..=plain, 0..=each, 0..=each, 0..=each, 0..=each];
    let jacks_only = [0..=56usize, 0..=20, 0..=0, 0..=0, 0..=0];
    let any = prop_oneof![counts(10, 2), counts(44, 4), counts(20, 15), jacks_only];
    let dealable = any.prop_filter_map("even and small enough", |counts| {
        Deck::new(counts).ok().filter(|&deck| Deals::new(deck, Source::Every).is_ok())
    });
    let extremes = [
        "0,15,15,15,15",
        "12,12,12,12,12",
        "60,0,0,0,0",
        "59,0,0,0,1",
        "44,0,0,0,16",
        "0,4,4,4,4",
        "43,5,4,4,4",
    ];
    let extremes = prop::sample::select(extremes.map(|deck| deck.parse().unwrap()).to_vec());
    prop_oneof![6 => dealable, 1 => Just(Deck::STANDARD), 2 => extremes]
}

#[test]
fn the_shader_agrees_with_the_plain_simulator() {
    let sources = any::<u64>().prop_flat_map(|seed| {
        prop::sample::select(vec![
            Source::Crossed { seed },
            Source::Independent { seed },
            Source::Every,
        ])
    });
    let tricks = prop_oneof![0..3u64, 0..60u64, 250..300u64, Just(u64::MAX)];
    let cards = prop_oneof![0..400u64, Just(u64::MAX)];
    let cases = (decks(), sources, any::<u128>(), 1..700u32, tricks, cards);
    for gpu in gpus() {
        let outcome = seeded(300).run(&cases, |(deck, source, first, count, tricks, cards)| {
            let deals = Deals::new(deck, source).unwrap();
            let (first, count) = if source == Source::Every {
                let count = u128::from(count).min(deals.distinct());
                (first % (deals.distinct() - count + 1), count as u32)
            } else {
                (first >> 65, count)
            };
            let batch = Batch { deals: &deals, first, count };
            assert_exact(&mut GpuKernel::new(gpu.clone()), batch, Length { cards, tricks });
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn the_shader_plays_the_scalar_kernels_forks() {
    let forkable = decks().prop_filter("it has forks", |&deck| Forks::of(deck).is_ok());
    let decks = prop_oneof![forkable, Just("56,1,0,0,1".parse().unwrap()), Just(Deck::CAMICIA)];
    let cases =
        (decks, any::<u64>(), 0..1u128 << 50, 1..3000u32, prop_oneof![0..150u64, Just(1000)]);
    for gpu in gpus() {
        let outcome = seeded(150).run(&cases, |(deck, seed, walker, count, tricks)| {
            let deals = Deals::new(deck, Source::Crossed { seed }).unwrap();
            let batch = Batch { deals: &deals, first: walker * u128::from(Forks::WALK), count };
            assert_as_on_cpu(
                &mut Sender::new(gpu.clone()),
                Pass::Fork,
                &[(batch, Length { tricks, ..NO_BAR })],
            );
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn a_job_holds_many_batches_each_with_its_own_bar() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = |index: u32| {
        let count = if index == 7 { 140_000 } else { 500 + 30 * index };
        let batch = Batch { deals: &deals, first: u128::from(index) << 23, count };
        (batch, Length { tricks: 60 + u64::from(index), ..NO_BAR })
    };
    let job: Vec<_> = (0..2 * PIECES_PER_ROUND as u32 + 5).map(batch).collect();
    for gpu in gpus() {
        for pass in [Pass::Sift, TALLY, Pass::Fork] {
            assert_as_on_cpu(&mut Sender::new(gpu.clone()), pass, &job);
        }
    }
}

#[test]
fn the_largest_jobs_keep_within_the_tables() {
    let needs = Needs { share: 4096, list_room: 1, ticket: 1 };
    for (deck, pass) in
        [("standard", Pass::Fork), ("12,1,1,0,0", Pass::Fork), ("standard", Pass::Sift)]
    {
        let deals = deals(deck, Source::Crossed { seed: 1 });
        let batch = (Batch { deals: &deals, first: 0, count: MAX_DEALS }, NO_BAR);
        let job = Job::new(pass, &[batch; 100], needs).unwrap();
        assert_eq!(job.pieces.iter().map(|piece| piece.count).sum::<u32>(), 100 * MAX_DEALS);
        for piece in &job.pieces {
            assert!(
                (piece.layouts_start + piece.layouts) * job.courts.layout_bytes() <= TABLE_BYTES
            );
            let walkers = u64::from(piece.stacks_start + piece.count / Forks::WALK);
            assert!(
                walkers * 1024 <= STACKS_BYTES && piece.first_offset % Forks::WALK == 0
                    || pass != Pass::Fork
            );
        }
        assert!(deck != "standard" || job.rounds.len() == 4);
    }
}

#[test]
fn batches_cross_every_kind_of_boundary() {
    for gpu in gpus() {
        let mut kernel = GpuKernel::new(gpu);
        for deck in ["standard", "camicia", "16,11,11,11,11", "30,2,0,0,0"] {
            let mut around = |deals: &Deals, number: u128| {
                let batch = Batch { deals, first: number - 150, count: 250 };
                assert_exact(&mut kernel, batch, NO_BAR);
            };
            for source in [Source::Crossed { seed: 3 }, Source::Independent { seed: u64::MAX }] {
                let deals = deals(deck, source);
                let (width, height) = deals.grid_shape();
                around(&deals, (width as u128 * height) << 32);
            }
            let every = deals(deck, Source::Every);
            let grid = 128 * every.grid_shape().1;
            around(&every, 2 * grid);
            around(&every, (every.distinct() - 101) / grid * grid);
            around(&every, every.distinct() - 100);
        }
    }
}

#[test]
fn endless_games_are_set_aside_whatever_the_bar() {
    let deals = deals("10,2,0,0,0", Source::Every);
    let batch = Batch { deals: &deals, first: 0, count: deals.distinct() as u32 };
    assert!(!simulate(batch, Rules::Standard, NO_BAR).0.is_empty());
    for gpu in gpus() {
        assert_exact(&mut GpuKernel::new(gpu), batch, Length { cards: u64::MAX, tricks: u64::MAX });
    }
}

#[test]
fn threads_share_a_device() {
    for gpu in gpus() {
        thread::scope(|scope| {
            for seed in 0..4 {
                let mut jobs = Sender::new(gpu.clone());
                scope.spawn(move || {
                    let deals = deals("standard", Source::Crossed { seed });
                    for first in (0..200_000).step_by(20_480) {
                        let batch = Batch { deals: &deals, first, count: 20_480 };
                        let pass = if seed % 2 == 0 { TALLY } else { Pass::Fork };
                        assert_as_on_cpu(
                            &mut jobs,
                            pass,
                            &[(batch, Length { tricks: 200, ..NO_BAR })],
                        );
                    }
                });
            }
        });
    }
}

#[test]
fn a_batch_larger_than_a_piece_fills_the_tables() {
    for gpu in gpus() {
        for (deck, count) in [("5,1,0,0,0", MAX_DEALS + 1000), ("1,17,0,0,0", MAX_DEALS / 4 + 1000)]
        {
            let deals = deals(deck, Source::Independent { seed: 1 });
            let bar = Length { cards: 100, tricks: 3 };
            assert_as_on_cpu(
                &mut Sender::new(gpu.clone()),
                TALLY,
                &[(Batch { deals: &deals, first: 127, count }, bar)],
            );
        }
    }
}

#[test]
fn a_job_that_fills_its_list_is_played_again() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = Batch { deals: &deals, first: 5, count: 30_000 };
    for gpu in gpus() {
        let mut jobs = Sender::new(gpu);
        assert_as_on_cpu(&mut jobs, TALLY, &[(batch, Length { tricks: 20, ..NO_BAR })]);
        assert_eq!(jobs.needs.ticket, 2);
        assert_as_on_cpu(&mut jobs, TALLY, &[(batch, Length { tricks: 20, ..NO_BAR })]);
        assert_eq!(jobs.needs.ticket, 3, "the list stays long enough");
    }
}

#[test]
fn a_job_whose_loop_is_cut_short_is_played_again() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = Batch { deals: &deals, first: 0, count: 1 << 18 };
    for gpu in gpus() {
        let mut jobs = Sender::new(gpu.clone());
        jobs.needs.share = batch.count;
        assert_as_on_cpu(&mut jobs, Pass::Sift, &[(batch, Length { tricks: 200, ..NO_BAR })]);
        jobs.needs.share = batch.count;
        assert_as_on_cpu(&mut jobs, TALLY, &[(batch, NO_BAR)]);
        // Mesa's software driver ends loops after 65,535 rounds.
        if gpu.adapter().to_string().contains("llvmpipe") {
            assert!(jobs.needs.share < batch.count);
        } else {
            skip("this driver does not cut loops short");
        }
    }
}

#[test]
fn a_lost_device_is_an_error() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = Batch { deals: &deals, first: 0, count: 1000 };
    for shared in gpus() {
        let gpu = Gpu::open(Adapter::find().swap_remove(0)).unwrap();
        let mut kernel = GpuKernel::new(gpu.clone());
        kernel.sift(batch, 100).unwrap();
        gpu.device.destroy();
        for mut kernel in [kernel, GpuKernel::new(gpu)] {
            let error = kernel.play_batch(TALLY, batch, NO_BAR).unwrap_err();
            assert!(error.0.starts_with("the GPU "), "{error}");
        }
        assert_exact(&mut GpuKernel::new(shared), batch, NO_BAR);
    }
}

#[test]
fn a_hung_device_is_an_error_and_a_busy_one_is_not() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = Batch { deals: &deals, first: 0, count: 1000 };
    for _ in gpus().take(1) {
        let gpu = Gpu::open(Adapter::find().swap_remove(0)).unwrap();
        let behind_other_jobs = || match gpu.finished.fetch_add(1, Relaxed) {
            0..1000 => Err(wgpu::PollError::Timeout),
            _ => Ok(wgpu::PollStatus::WaitSucceeded),
        };
        assert_eq!(gpu.wait(behind_other_jobs), Ok(()));
        assert!(gpu.wait(|| Err(wgpu::PollError::Timeout)).is_err());
        let error = GpuKernel::new(gpu).sift(batch, 100).unwrap_err();
        assert!(error.0.contains("finished no job"), "{error}");
    }
}

#[test]
fn a_spot_check_notices_a_game_too_few_or_too_many() {
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batch = Batch { deals: &deals, first: 0, count: 1000 };
    let bar = Length { tricks: 100, ..NO_BAR };
    for gpu in gpus() {
        for pass in [Pass::Sift, TALLY, Pass::Fork] {
            let check = |bar, played: &Played| {
                Sender::new(gpu.clone()).spot_check(pass, (batch, bar), played)
            };
            let mut played = Cpu::available()[0].play_batch(pass, batch, bar).unwrap();
            check(bar, &played).unwrap();
            assert!(check(Length { tricks: 110, ..bar }, &played).is_err());
            let _ = (played.set_aside.pop(), played.starts.pop());
            assert!(check(bar, &played).unwrap_err().0.contains("disagrees with the CPU"));
        }
    }
}

#[test]
fn reports_that_do_not_add_up_are_refused() {
    use report::{BY_CARDS, BY_TRICKS, LISTED, PLAYED, TICKETS};
    let deals = deals("standard", Source::Crossed { seed: 1 });
    let batches = [(Batch { deals: &deals, first: 0, count: 5 }, NO_BAR)];
    let flaw = |pass, changes: &[(usize, u32)]| {
        let job = Job::new(pass, &batches, Needs { share: 128, list_room: 2, ticket: 9 }).unwrap();
        let mut words = vec![0; job.report_words() as usize];
        changes.iter().for_each(|&(index, word)| words[index] = word);
        read_back::read(&job, &batches, &words).err()
    };
    let [counts, list] = [0, 1].map(|batch| report::counts_start(TALLY, batch));
    let [tricks, cards] = [counts + BY_TRICKS + 1, counts + BY_CARDS + 7];
    let sound =
        [(TICKETS, 9), (counts + PLAYED, 5), (LISTED, 2), (tricks, 3), (cards, 3), (list, 4)];
    let with = |change| flaw(TALLY, &[&sound[..], &[change]].concat());
    assert_eq!(flaw(TALLY, &sound), None);
    assert_eq!(with((TICKETS, 8)), Some(Flaw::Stale));
    assert_eq!(with((counts + PLAYED, 4)), Some(Flaw::CutShort));
    assert_eq!(with((cards, 2)), Some(Flaw::CutShort));
    assert_eq!(with((LISTED, 3)), Some(Flaw::Overflow(3)));
    assert_eq!(with((list + 1, 4)), Some(Flaw::BadList));
    assert_eq!(flaw(Pass::Sift, &[&sound[..3], &[(counts + 1, 5)]].concat()), Some(Flaw::BadList));
    assert_eq!(flaw(Pass::Fork, &sound[..2]), None);
    assert_eq!(flaw(Pass::Fork, &sound[..3]), Some(Flaw::BadList), "zeros are not a game");
}
