//! Every kernel that runs here against the plain simulator.

mod common;

use std::collections::{BTreeMap, HashSet};

use bmn_engine::{
    Batch, Cpu, Deals, Kernel, KernelWord, Packed, PackedIn, Pass, Played, Source, Tally,
};
use bmn_rules::{Card, Deal, Deck, Length, Outcome, Rules, play};
use proptest::prelude::*;

fn decks() -> impl Strategy<Value = Deck> {
    let counts = |plain: usize, each: usize| [0..=plain, 0..=each, 0..=each, 0..=each, 0..=each];
    let jacks_only = [0..=56usize, 0..=12, 0..=0, 0..=0, 0..=0];
    let any = prop_oneof![
        counts(10, 2),
        counts(44, 4),
        counts(20, 15),
        jacks_only,
        counts(90, 8),
        counts(40, 24)
    ];
    let dealable = any.prop_filter_map("even and small enough", |counts| {
        Deck::new(counts).ok().filter(|&deck| Deals::new(deck, Source::Crossed { seed: 0 }).is_ok())
    });
    let extremes = [
        [0, 15, 15, 15, 15],
        [12, 12, 12, 12, 12],
        [60, 0, 0, 0, 0],
        [59, 0, 0, 0, 1],
        [0, 30, 30, 30, 30],
        [119, 0, 0, 0, 1],
        [72, 8, 8, 8, 8],
        [46, 4, 4, 4, 4],
    ];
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

fn endings() -> impl Strategy<Value = Rules> {
    prop::sample::select(Rules::ALL)
}

/// Any size and split, with court cards from very rare to everywhere.
fn any_deal(most_cards: usize) -> impl Strategy<Value = Deal> {
    let draws = prop::collection::vec(any::<u8>(), 2..=most_cards);
    let courts = prop::sample::select(vec![8, 40, 80, 160, 255u8]);
    (draws, courts, any::<prop::sample::Index>()).prop_map(|(draws, courts, split)| {
        let card = |draw| Card::ALL[if draw <= courts { 1 + usize::from(draw % 4) } else { 0 }];
        let cards: Vec<_> = draws.into_iter().map(card).collect();
        let (first, second) = cards.split_at(1 + split.index(cards.len() - 1));
        Deal::new(first, second).unwrap()
    })
}

fn times(list: &[u32], offset: u32) -> usize {
    list.iter().filter(|&&listed| listed == offset).count()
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
            (0..deals.distinct()).map(|number| deals.deal::<u64>(number).deal()).collect();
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
        *seen.entry(deals.deal::<u64>(number)).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = seen.values().map(|count| (count - 200.0f64).powi(2) / 200.0).sum();
    // With 119 degrees of freedom, 180 is four standard deviations high.
    assert!(seen.len() == 120 && chi_squared < 180.0, "{chi_squared}");
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn kernels_agree_with_the_plain_simulator(
        deck in decks(),
        source in sources(),
        rules in endings(),
        first in any::<u128>(),
        count in 1..700u32,
        tricks in prop_oneof![0..60u64, 250..300u64, Just(u64::MAX)],
        cards in prop_oneof![0..400u64, Just(u64::MAX)],
    ) {
        let deals = Deals::new(deck, source).or_else(|_| Deals::new(deck, Source::Crossed { seed: 0 })).unwrap();
        let (first, count) = if deals.source() == Source::Every {
            let count = u128::from(count).min(deals.distinct());
            (first % (deals.distinct() - count + 1), count as u32)
        } else {
            (first >> 65, count)
        };
        let batch = Batch { deals: &deals, first, count };
        let outcomes = |rules| -> Vec<Outcome> {
            let deal = |offset| deals.deal::<u128>(first + u128::from(offset)).deal();
            (0..count).map(|offset| play(&deal(offset), rules, u64::MAX)).collect()
        };
        let (standard, ended) = (outcomes(Rules::Standard), outcomes(rules));
        let last_followed = tricks.min(if deals.is_large() { u128::MAX_TRICKS } else { u64::MAX_TRICKS });

        for mut kernel in Cpu::available() {
            let sifted = kernel.sift(batch, tricks).unwrap();
            for (outcome, offset) in standard.iter().zip(0..) {
                let length = outcome.winner().map_or(u64::MAX, |_| outcome.length().tricks);
                // A sift may stop at a decided game, so it allows for a trick for each plain card.
                // Its count can also run on for the turns between two refills.
                let near_bar = length.saturating_add(deck.size() as u64 + 48) >= last_followed;
                let expected = usize::from(length >= tricks)..=usize::from(near_bar);
                prop_assert!(expected.contains(&times(&sifted, offset)), "{}", kernel.name());
            }

            let Played { set_aside: untallied, tally, .. } =
                kernel.play_batch(Pass::Tally(rules), batch, Length { cards, tricks }).unwrap();
            let mut expected = Tally::default();
            for (outcome, offset) in ended.iter().zip(0..) {
                let listed = times(&untallied, offset);
                match *outcome {
                    Outcome::Finished { length, winner }
                        if length.tricks < tricks && length.cards < cards =>
                    {
                        // A kernel may count one trick too many before it sets a game aside.
                        prop_assert!(listed <= usize::from(length.tricks + 1 >= last_followed));
                        if listed == 0 {
                            expected.add(length, winner);
                        }
                    }
                    _ => prop_assert_eq!(listed, 1, "{}", kernel.name()),
                }
            }
            prop_assert_eq!(counts(&tally), counts(&expected), "{}", kernel.name());
        }
    }

    #[test]
    fn any_deals_in_bulk_agree_with_the_plain_simulator(
        small in prop::collection::vec(any_deal(60), 0..300),
        large in prop::collection::vec(any_deal(120), 0..100),
        rules in endings(),
    ) {
        check_listed::<u64>(&small, rules);
        check_listed::<u128>(&large, rules);
    }
}

fn check_listed<W: KernelWord>(deals: &[Deal], rules: Rules) {
    let packed: Vec<_> = deals.iter().map(|deal| PackedIn::<W>::new(deal).unwrap()).collect();
    let expected: Vec<_> = deals.iter().map(|deal| play(deal, rules, u64::MAX)).collect();
    for kernel in Cpu::available() {
        let outcomes = kernel.play_each(&packed, rules);
        assert_eq!(outcomes.len(), deals.len());
        for ((deal, outcome), expected) in deals.iter().zip(outcomes).zip(&expected) {
            assert_eq!(outcome, *expected, "{deal} on {}", kernel.name());
        }
    }
}

/// Its tricks are large, so that some games turn more cards than a lane counts before they reach its bar.
#[test]
fn a_large_decks_long_games_have_all_their_cards() {
    let deals = Deals::new("110,10,0,0,0".parse().unwrap(), Source::Crossed { seed: 1 }).unwrap();
    let batch = Batch { deals: &deals, first: 0, count: 600_000 };
    let long = Cpu::best().sift(batch, 2400).unwrap().into_iter();
    let long = long.map(|number| deals.deal::<u128>(number.into()).deal());
    let cards = |deal: &Deal| {
        let outcome = play(deal, Rules::Standard, u128::MAX_TRICKS);
        outcome.winner().map(|_| outcome.length().cards)
    };
    let finite = Vec::from_iter(long.filter(|deal| cards(deal).is_some()));
    assert!(finite.len() >= 8 && finite.iter().filter_map(cards).max() > Some(1 << 15));
    check_listed::<u128>(&finite, Rules::Standard);
}

#[test]
fn a_large_deck_has_as_many_fair_deals_as_its_cards_have_orders() {
    let count = |deck: &str| bmn_engine::fair_deals(deck.parse().unwrap());
    assert_eq!(count("10,1,1,1,1"), 24024.0);
    assert!((count("117,2,1,0,0") / (120.0 * 119.0 * 118.0 / 2.0) - 1.0).abs() < 1e-12);
}

#[test]
fn a_sift_of_the_standard_deck_sets_aside_few_games_below_the_bar() {
    let deals = Deals::new(Deck::STANDARD, Source::Crossed { seed: 1 }).unwrap();
    let batch = Batch { deals: &deals, first: 0, count: 50_000 };
    let long = Cpu::available()[0].sift(batch, 150).unwrap();
    for mut kernel in Cpu::available() {
        let sifted = kernel.sift(batch, 150).unwrap();
        assert!(long.len() > 200 && long.iter().all(|offset| sifted.contains(offset)));
        assert!(sifted.len() < 3 * long.len(), "{}: {}", kernel.name(), sifted.len());
    }
}

#[test]
fn bulk_play_follows_endless_games_and_records_through_many_batches() {
    let deals =
        ["J--/-J-", "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---", "-/-", "A/-----"];
    let deals = deals.map(|text| {
        let (first, second) = text.split_once('/').unwrap();
        let hand = |text: &str| text.chars().filter_map(Card::from_symbol).collect::<Vec<_>>();
        Deal::new(&hand(first), &hand(second)).unwrap()
    });
    let index = |offset: usize| if offset % 20_000 < 2 { offset % 2 } else { 2 + offset % 2 };
    let packed = deals.each_ref().map(|deal| Packed::new(deal).unwrap());
    let list: Vec<_> = (0..150_000).map(|offset| packed[index(offset)]).collect();
    for &rules in Rules::ALL {
        let expected = deals.each_ref().map(|deal| play(deal, rules, u64::MAX));
        for kernel in Cpu::available() {
            let outcomes = kernel.play_each(&list, rules);
            assert!(outcomes.into_iter().eq((0..list.len()).map(|offset| expected[index(offset)])));
        }
    }
}
