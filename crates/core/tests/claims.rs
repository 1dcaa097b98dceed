//! In every form of claim, the truth passes, and one false figure does not.

use bmn_core::{
    DEFAULT_MAX_TRICKS, Deal, Deck, Reading, Rules, Source, Verdict, VerifyOptions, Work, play,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn verify(text: &str) -> Verdict {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let sources = [Source::Path(file.path().into())];
    Work::new().threads(1).verify(&sources, &VerifyOptions::new(Reading::new())).unwrap()
}

/// Each figure's name, its true text and a false one. A count is `off` too high.
fn figures(deal: &Deal, off: u64) -> Vec<(&'static str, String, String)> {
    let outcome = play(deal, Rules::Standard, DEFAULT_MAX_TRICKS);
    let (lead_in, period) =
        (outcome.lead_in().unwrap_or_default(), outcome.period().unwrap_or_default());
    let counts = [
        ("$tricks", outcome.length().tricks),
        ("$cards", outcome.length().cards),
        ("$lead_tricks", lead_in.tricks),
        ("$lead_cards", lead_in.cards),
        ("$period_tricks", period.tricks),
        ("$period_cards", period.cards),
    ];
    let (first, finite) =
        (outcome.winner().is_some_and(|it| it.number() == 1), outcome.winner().is_some());
    let choices = [
        ("$winner", first, "1", "2"),
        ("$loser", first, "2", "1"),
        ("$seat", first, "A", "B"),
        ("$ordinal", first, "first", "second"),
        ("$endless", finite, "false", "true"),
        ("$finite", finite, "True", "False"),
        ("$outcome", finite, "finite", "infinite"),
    ];
    let counts = counts.map(|(name, count)| (name, count.to_string(), (count + off).to_string()));
    let choices = choices.map(|(name, is_so, yes, no)| {
        let (right, wrong) = if is_so { (yes, no) } else { (no, yes) };
        (name, right.to_owned(), wrong.to_owned())
    });
    counts.into_iter().chain(choices).collect()
}

/// What goes wrong with any of the forms.
fn faults(forms: &str, deal: &Deal, off: u64) -> Vec<String> {
    let (text, figures) = (deal.to_string(), figures(deal, off));
    let (first, second) = text.split_once('/').unwrap();
    let debts: String =
        [deal.first(), deal.second()].concat().iter().map(|it| it.debt().to_string()).collect();
    let fill = |form: &str| {
        let form = form.replace("$deal", &text).replace("$debts", &debts);
        let form = form.replace("$first", first).replace("$second", second);
        figures.iter().fold(form, |form, (name, right, _)| form.replace(name, right))
    };
    let mut faults = Vec::new();
    for form in forms.split("\n=\n").skip(1) {
        let verdict = verify(&fill(form));
        if !verdict.holds() || verdict.unclaimed > 0 {
            faults.push(format!(
                "not passed: {}\n{:?} {:?}",
                fill(form),
                verdict.errors,
                verdict.failures
            ));
        }
        for (name, _, wrong) in &figures {
            for (at, _) in form.match_indices(name) {
                let forged = fill(&[&form[..at], wrong, &form[at + name.len()..]].concat());
                if verify(&forged).holds() {
                    faults.push(format!("passed with a false {name}: {forged}"));
                }
            }
        }
    }
    faults
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::with_cases(20) })]

    #[test]
    fn of_a_game_that_ends(
        cards in Just(Deck::STANDARD.cards().collect::<Vec<_>>()).prop_shuffle(),
        off in prop_oneof![1..3u64, 3..3000u64],
    ) {
        let deal = Deal::new(&cards[..26], &cards[26..]).unwrap();
        let faults = faults(include_str!("finished.txt"), &deal, off);
        prop_assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    }

    #[test]
    fn of_an_endless_game(cycle in select(bmn_records::catalogue()), off in 1..30u64) {
        let faults = faults(include_str!("endless.txt"), &cycle.deal, off);
        prop_assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    }
}
