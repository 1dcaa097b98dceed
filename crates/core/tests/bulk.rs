//! Bulk play, from each form of input, against the plain simulator.

use bmn_core::{
    Card, DEFAULT_MAX_TRICKS, Deal, Dealing, Deals, Deck, ErrorKind, Rules, Work, play, read_deal,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn debts() -> impl Strategy<Value = (Vec<u8>, usize)> {
    let debt = prop_oneof![2 => Just(0), 1 => 1..=4u8];
    (prop::collection::vec(debt, 2..140), any::<prop::sample::Index>()).prop_map(
        |(debts, split)| {
            let split = 1 + split.index(debts.len() - 1);
            (debts, split)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn texts_debts_and_deals_of_any_size_keep_their_order(
        all in prop::collection::vec(debts(), 0..40),
        rules in prop::sample::select(Rules::ALL),
    ) {
        let (mut deals, mut expected) = (Deals::default(), Vec::new());
        for (debts, split) in all {
            let cards: Vec<_> = debts.iter().map(|&debt| Card::from_debt(debt).unwrap()).collect();
            let deal = Deal::new(&cards[..split], &cards[split..]).unwrap();
            prop_assert_eq!(&read_deal(&deal.to_string()).unwrap(), &deal);
            deals.push(&deal);
            deals.push_text(&deal.to_string()).unwrap();
            deals.push_debts(&debts, split).unwrap();
            expected.extend([play(&deal, rules, DEFAULT_MAX_TRICKS); 3]);
        }
        prop_assert_eq!(Work::new().play_many(&deals, rules).unwrap(), expected);
    }

    #[test]
    fn any_debt_over_four_is_refused(
        (mut debts, split) in debts(),
        place in any::<prop::sample::Index>(),
        debt in 5..=255u8,
    ) {
        *place.get_mut(&mut debts) = debt;
        let refused = Deals::default().push_debts(&debts, split).unwrap_err();
        prop_assert_eq!(refused.kind(), ErrorKind::BadInput);
    }
}

#[test]
fn many_pieces_keep_their_order() {
    let dealings = [Deck::PIQUET, Deck::DOUBLE].map(Dealing::from);
    let deal = |number: u64| dealings[usize::from(number.is_multiple_of(1000))].random(1, number);
    let mut deals = Deals::default();
    (0..20_000).for_each(|number| deals.push(&deal(number)));
    let expected = (0..20_000).map(|number| play(&deal(number), Rules::Standard, u64::MAX));
    assert!(expected.eq(Work::new().threads(3).play_many(&deals, Rules::Standard).unwrap()));
}
