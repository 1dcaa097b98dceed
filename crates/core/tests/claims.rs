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

/// A form with the cards of a deal, and its true figures.
fn fill(form: &str, deal: &Deal) -> String {
    let text = deal.to_string();
    let (first, second) = text.split_once('/').unwrap();
    let debts: String =
        [deal.first(), deal.second()].concat().iter().map(|it| it.debt().to_string()).collect();
    let form = form.replace("$deal", &text).replace("$debts", &debts);
    let form = form.replace("$first", first).replace("$second", second);
    figures(deal, 0).iter().fold(form, |form, (name, right, _)| form.replace(name, right))
}

fn forms(file: &'static str) -> Vec<&'static str> {
    file.split("\n=\n").skip(1).collect()
}

/// What goes wrong with any of the forms.
fn faults(file: &'static str, deal: &Deal, off: u64) -> Vec<String> {
    let mut faults = Vec::new();
    for form in forms(file) {
        let verdict = verify(&fill(form, deal));
        if !verdict.holds() || verdict.unclaimed > 0 {
            faults.push(format!("not passed: {}\n{verdict:?}", fill(form, deal)));
        }
        for (name, _, wrong) in &figures(deal, off) {
            for (at, _) in form.match_indices(name) {
                let forged = fill(&[&form[..at], wrong, &form[at + name.len()..]].concat(), deal);
                if verify(&forged).holds() {
                    faults.push(format!("passed with a false {name}: {forged}"));
                }
            }
        }
    }
    faults
}

fn fair_deals() -> impl Strategy<Value = Deal> {
    let cards = Just(Deck::STANDARD.cards().collect::<Vec<_>>()).prop_shuffle();
    cards.prop_map(|cards| Deal::new(&cards[..26], &cards[26..]).unwrap())
}

/// Every text that is `form` with one more figure: in a field, in a column, or between any two words.
fn with_figure(form: &str, name: &str, figure: u64) -> Vec<String> {
    let insert = |text: &str, at: usize, more: &str| [&text[..at], more, &text[at..]].concat();
    let mut texts = Vec::new();
    for (at, _) in form.match_indices('{') {
        let fields = [format!("{figure}"), format!("\"{figure}\""), format!("{{\"n\": {figure}}}")];
        texts.extend(fields.map(|value| insert(form, at + 1, &format!("\"{name}\": {value}, "))));
    }
    for mark in [',', ';', '\t'] {
        let cell = |line: &str| if line.contains('$') { figure.to_string() } else { name.into() };
        let column = |add: &dyn Fn(&str) -> String| form.lines().map(|it| add(it) + "\n").collect();
        texts.push(column(&|line| format!("{line}{mark}{}", cell(line))));
        texts.push(column(&|line| format!("{}{mark}{line}", cell(line))));
    }
    let gaps = form.match_indices([' ', '\n', ',', ';', '\t']).map(|(at, _)| at);
    for at in gaps.chain([0, form.len()]) {
        let phrases = [
            format!(" {name} {figure} "),
            format!(" {figure} {name} "),
            format!(", {name}={figure}, "),
            format!("\n{name}: {figure}\n"),
        ];
        texts.extend(phrases.map(|phrase| insert(form, at, &phrase)));
    }
    texts
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::with_cases(20) })]

    #[test]
    fn of_a_game_that_ends(
        deal in fair_deals(),
        off in prop_oneof![1..3u64, 3..3000u64],
    ) {
        let faults = faults(include_str!("finished.txt"), &deal, off);
        prop_assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    }

    #[test]
    fn of_an_endless_game(cycle in select(bmn_records::catalogue()), off in 1..30u64) {
        let faults = faults(include_str!("endless.txt"), &cycle.deal, off);
        prop_assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    }

    #[test]
    fn a_false_figure_under_any_name_is_named_or_stops_the_pass(
        deal in fair_deals(),
        name in "[a-zé]{3,9}|[A-Z][a-z]{2,5}(_id|Count)|best|score|hands|game|deck|time|index|of",
        figure in 100_000..10_000_000u64,
        form in select(forms(include_str!("finished.txt"))),
    ) {
        for text in with_figure(form, &name, figure) {
            let verdict = verify(&fill(&text, &deal));
            let is_named = verdict.ignored.iter().any(|it| it.contains(&name) || it.contains(&figure.to_string()));
            prop_assert!(!verdict.holds() || is_named, "{text}: {verdict:?}");
        }
    }
}
