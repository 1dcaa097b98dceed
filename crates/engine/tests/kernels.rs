//! Every kernel that runs here against the plain simulator.

mod common;

use std::collections::{BTreeMap, HashSet};

use bmn_engine::{Batch, Cpu, Deals, Kernel, Source, Tally};
use bmn_rules::{Deck, Length, Outcome, Rules, play};
use proptest::prelude::*;

fn decks() -> impl Strategy<Value = Deck> {
    let counts = |plain: usize, each: usize| [0..=plain, 0..=each, 0..=each, 0..=each, 0..=each];
    let jacks_only = [0..=56usize, 0..=12, 0..=0, 0..=0, 0..=0];
    let any = prop_oneof![counts(10, 2), counts(44, 4), counts(20, 15), jacks_only];
    let dealable = any.prop_filter_map("even and small enough", |counts| {
        Deck::new(counts).ok().filter(|&deck| Deals::new(deck, Source::Every).is_ok())
    });
    let extremes = [[0, 15, 15, 15, 15], [12, 12, 12, 12, 12], [60, 0, 0, 0, 0], [59, 0, 0, 0, 1]];
    let extremes = prop::sample::select(extremes.map(|counts| Deck::new(counts).unwrap()).to_vec());
    prop_oneof![8 => dealable, 1 => Just(Deck::STANDARD), 1 => extremes]
}

fn sources() -> impl Strategy<Value = Source> {
    any::<u64>().prop_flat_map(|seed| {
        prop::sample::select(vec![
            Source::Crossed { seed },
            Source::Independent { seed },
            Source::Every,
        ])
    })
}

fn counts(tally: &Tally) -> ([BTreeMap<usize, u64>; 2], u64) {
    let sparse =
        |counts: &Vec<u64>| counts.iter().copied().enumerate().filter(|&(_, n)| n > 0).collect();
    ([&tally.tricks, &tally.cards].map(sparse), tally.first_player_wins)
}

/// `BMN_EXPECT_KERNELS` lets a run under an emulator fail if a kernel was silently left out.
#[test]
fn the_expected_kernels_are_available() {
    let names: Vec<_> = Cpu::available().iter().map(Cpu::name).collect();
    let expected = std::env::var("BMN_EXPECT_KERNELS").unwrap_or_else(|_| "scalar".to_owned());
    assert!(expected.split(',').all(|name| names.contains(&name)), "{names:?} lacks {expected}");
    #[cfg(target_arch = "x86_64")]
    assert_eq!(names.contains(&"avx512"), is_x86_feature_detected!("avx512bw"));
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
}

#[test]
fn ranks_name_every_fair_deal_once() {
    for (counts, expected) in [
        ([4, 2, 0, 0, 0], 15),
        ([10, 1, 1, 1, 1], 24024),
        ([0, 2, 2, 1, 1], 180),
        ([4, 0, 0, 0, 0], 1),
    ] {
        let deck = Deck::new(counts).unwrap();
        let deals = Deals::new(deck, Source::Every).unwrap();
        let all: HashSet<_> =
            (0..deals.distinct()).map(|number| deals.deal(number).deal()).collect();
        assert_eq!((all.len() as u128, deals.distinct()), (expected, expected));
        assert!(all.iter().all(|deal| deal.is_balanced() && deal.deck() == deck));
    }
    let standard = Deals::new(Deck::STANDARD, Source::Every).unwrap();
    assert_eq!(standard.distinct(), 653_534_134_886_878_245_000);
}

#[test]
fn random_deals_are_uniform() {
    let deals = Deals::new("3,1,1,1,0".parse().unwrap(), Source::Independent { seed: 7 }).unwrap();
    let mut seen = BTreeMap::new();
    for number in 0..24_000 {
        *seen.entry(deals.deal(number)).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = seen.values().map(|count| (count - 200.0f64).powi(2) / 200.0).sum();
    // With 119 degrees of freedom, 180 is four standard deviations high.
    assert!(seen.len() == 120 && chi_squared < 180.0, "{chi_squared}");
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn kernels_agree_with_the_plain_simulator(
        deck in decks(),
        source in sources(),
        first in any::<u128>(),
        count in 1..700u32,
        tricks in prop_oneof![0..60u64, 250..300u64, Just(u64::MAX)],
        cards in prop_oneof![0..400u64, Just(u64::MAX)],
    ) {
        let deals = Deals::new(deck, source).unwrap();
        let (first, count) = if source == Source::Every {
            let count = u128::from(count).min(deals.distinct());
            (first % (deals.distinct() - count + 1), count as u32)
        } else {
            (first >> 65, count)
        };
        let batch = Batch { deals: &deals, first, count };
        let outcomes: Vec<Outcome> = (0..count)
            .map(|offset| play(&deals.deal(first + u128::from(offset)).deal(), Rules::Standard, u64::MAX))
            .collect();

        for mut kernel in Cpu::available() {
            let mut tally = Tally::default();
            let sifted = kernel.sift(batch, tricks).unwrap();
            let untallied = kernel.tally(batch, Length { cards, tricks }, &mut tally).unwrap();
            let mut expected = Tally::default();
            for (outcome, offset) in outcomes.iter().zip(0..) {
                let times = |list: &[u32]| list.iter().filter(|&&listed| listed == offset).count();
                let listed = (times(&sifted), times(&untallied));
                match *outcome {
                    Outcome::Finished { length, winner } if length.tricks < tricks => {
                        // A kernel may count one trick too many before it sets a game aside.
                        let at_bar = usize::from(length.tricks + 1 >= tricks.min(1000));
                        prop_assert!(listed.0 <= at_bar, "{}", kernel.name());
                        prop_assert!(listed.1 == usize::from(length.cards >= cards) || listed.1 == at_bar);
                        if listed.1 == 0 {
                            prop_assert!(length.cards < cards);
                            expected.add(length, winner);
                        }
                    }
                    _ => prop_assert_eq!(listed, (1, 1), "{}", kernel.name()),
                }
            }
            prop_assert_eq!(counts(&tally), counts(&expected), "{}", kernel.name());
        }
    }
}
