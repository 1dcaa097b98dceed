//! Files of deals, as people and programs keep them.

use std::io::{self, Read};

use bmn_notation::{FileError, Item, Options, Reader};
use proptest::{prelude::*, test_runner::RngSeed};

const FIRST: &str = "---JQ---K-A----A-J-K---QK-";
const SECOND: &str = "-J-----------AJQA----K---Q";
const COUNTS: &str = "tricks 805, cards 5790";

/// In a sample, `@` is Kleber's deal, `«` and `»` are its hands, and `%` is the deal in debts.
fn expand(sample: &str) -> String {
    let debts = [FIRST, SECOND].concat();
    let debts: String = debts.chars().map(|card| "-JQKA".find(card).unwrap().to_string()).collect();
    sample.replace('@', "«/»").replace('«', FIRST).replace('»', SECOND).replace('%', &debts)
}

/// One line for each thing found, but for the names that are ignored.
fn read_with(bytes: impl Read, options: Options) -> Vec<String> {
    let describe = |item: Result<Item, FileError>| match item {
        Ok(Item::Entry(entry)) => {
            let deal = entry.deal.to_string().replace(&expand("@"), "@");
            let claim = entry.claim.as_ref().map_or_else(String::clone, |it| it.to_string());
            Some(format!("{} {deal} {claim}", entry.line()).trim_end().to_owned())
        }
        Ok(Item::Unread(line, cause)) => Some(format!("unread on line {line}: {cause}")),
        Ok(Item::Matched(it)) => Some(format!("{} and {}", it.matched_lines, it.unmatched_lines)),
        Ok(_) => None,
        Err(error) => Some(error.to_string()),
    };
    Reader::new("", bytes, options).filter_map(describe).collect()
}

fn read(sample: &str) -> Vec<String> {
    let [one_by_one, side_by_side] = [false, true].map(|side_by_side| {
        read_with(expand(sample).as_bytes(), Options { side_by_side, ..Options::default() })
    });
    assert_eq!(one_by_one, side_by_side);
    one_by_one
}

fn read_by(pattern: &str, sample: &str) -> Vec<String> {
    let pattern = Some(pattern.parse().unwrap());
    read_with(expand(sample).as_bytes(), Options { pattern, ..Options::default() })
}

/// Checks that each sample holds just Kleber's deal, with `claim`.
fn assert_each(samples: &[&str], claim: &str) {
    let expected = format!("@ {claim}");
    let wrong: Vec<_> = (samples.iter().map(|sample| (sample, read(sample))))
        .filter(|(_, read)| !matches!(&read[..], [one] if one.split_once(' ').unwrap().1 == expected.trim()))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn text_gives_deals_with_their_claims() {
    assert_each(
        &[
            "@: 5790 turns, 805 tricks",
            "@ 805 tricks 5790 cards",
            "@ cards 5790 tricks 805",
            "- @ - 805 tricks, 5,790 cards",
            "[2024-01-02 10:20:30] thread 3 best=@ cards=5790 tricks=805",
            "p1: « p2: » 5790 cards, 805 tricks",
            "\x1b[1m@\x1b[0m: 5790 cards, 805 tricks",
            "« / »: 5790 cards, 805 tricks # 1999",
            "«\n» 5790 cards, 805 tricks",
            "Starting hands: @\nThere were 5790 turns\nThere were 805 tricks",
        ],
        COUNTS,
    );
}

#[test]
fn tables_are_read_by_their_headers_or_as_two_numbers() {
    assert_each(
        &[
            "deal,cards,tricks\n'@,5790,805\n",
            "\u{feff}Long games;;;\r\n;;;\r\nYear;Tricks;Cards;Deal\r\n1999;805;5.790;@\r\n;;;\r\n",
            "No\tHand 1\tHand 2\tTurns\tTricks\n1\t«\t»\t5790.0\t805\n",
            "DEAL,Start,Cards played,TRICKS\r@,J/J,5790,805\r",
            "note,deal,cards,tricks\n\"two\nlines, with 9 tricks\",\"«\n»\",5790,805",
            "5790,805,%",
            "5.79E+03,8.05E+02,%",
            "805\t5790\t«\t»",
            "\"5,790\",\"805\",\"@\"",
        ],
        COUNTS,
    );
}

#[test]
fn json_is_flat_objects_and_lists_of_them() {
    assert_each(
        &[
            r#"{"deal":"@","cards":5790,"tricks":805,"trace":[{"hands":["J","-"],"cards":1}]}"#,
            r#"[{"Deal":["«","»"],"Cards":"5790","Tricks":805.0}]"#,
            r#"{"p1":"«","p2":"»","turns":5790,"tricks":805,"winner":null}"#,
            "[\n  {\n    \"deal\": \"@\",\n    \"cards\": 5790,\n    \"tricks\": 805\n  }\n]",
        ],
        COUNTS,
    );
    assert_eq!(read("[\n{\"deal\":\"J/J\"},\n\n{\"deal\":\"@\"}]"), ["2 J/J", "4 @"]);
    assert!(read(r#"{"deal":"@","tricks":1,"tricks":805}"#)[0].contains("two values"));
}

#[test]
fn hands_on_two_lines_are_one_deal() {
    assert_each(
        &["«\n»", "Title\n-----\n\n«\n\n»\n", "B: »\nA: «", "Player 1:\n«\nPlayer 2:\n»"],
        "",
    );
    assert_eq!(read("«»\n%\n"), ["1 @", "2 @"]);
    assert_eq!(read("JJ--\n----\n"), ["1 JJ--/----"]);
    assert_eq!(read("1: J\n2: -J\nJ--Q\n\nK--A"), ["1 J/-J", "3 J-/-Q", "5 K-/-A"]);
    assert_eq!(read("A: --J-K-Q--A-\n\nseed 5\nB: -J--K"), ["1 --J-K-Q--A-/-J--K"]);
    assert_eq!(read("« 9 tricks\n« 8 tricks").len(), 2);
}

#[test]
fn small_deals_are_read_in_every_notation() {
    let sample = "-Q-/K-\n5 Q 10 / K 7\n020/30\n[0,2,0],[3,0]\n5H QS 10D / KC 7H\n-2-/3-\n-q- k-";
    let expected: Vec<String> = (1..=7).map(|line| format!("{line} -Q-/K-")).collect();
    assert_eq!(read(sample), expected);
}

#[test]
fn numbers_dates_and_prose_are_not_deals() {
    for line in [
        "5104",
        "10,20,30",
        "2024-01-02",
        "01/02/2024",
        "10:20:30",
        "seed 12031400213004120310",
        "1700000000000000000",
        "Jack",
        "a cat",
        "A",
        "n/a",
        "----------",
        "--- results ---",
        "# @",
        "run with --max-tricks 1/2",
        "shard 10/100 of run A",
        "range 100000000000/200000000000 done",
        "Jack and Jill - a tale",
    ] {
        assert!(read(line).iter().all(|it| it.starts_with("unread")), "{line}: {:?}", read(line));
    }
}

#[test]
fn a_spoilt_deal_is_reported_and_reading_goes_on() {
    for (sample, message) in [
        ("J-Z/-J-", "unknown card 'Z' at character 3"),
        ("J—/-J-", "a typographic dash"),
        ("J--/", "the second hand is empty"),
        ("J---J", "there is an odd number"),
        ("100010", "this could be a number or a deal"),
        ("2/3", "the digits could be"),
        ("«\n»-", "two hands in a row have 26 and 27"),
        ("«\n»Z", "line 2: unknown card 'Z'"),
        ("A: «", "the other hand is missing"),
        ("@ beats J--/-J-", "cards in 2 places"),
        ("@ (Bob leads)", "who leads"),
        ("deal,leader\n@,0", "--players-from 0"),
        ("deal,tricks\n#NAME?,805", "line 2: the deal is #NAME?"),
        ("deal,tricks\n2.001E+51,805", "line 2: the deal is 2.001E+51"),
        ("p1,p2,tricks\n«,,805", "line 2: a hand is missing"),
        ("deal,tricks\n,805", "line 2: this row has no deal"),
    ] {
        let good = if sample.starts_with("p1") { "«,»" } else { "@" };
        let read = read(&format!("{sample}\n{good}"));
        assert!(
            matches!(&read[..], [bad, good] if bad.contains(message) && good.ends_with('@')),
            "{sample}: {read:?}"
        );
    }
}

#[test]
fn a_deck_that_is_wrapped_over_lines_is_refused() {
    let debts: Vec<String> = expand("%").chars().map(String::from).collect();
    let wrapped = |width, between, end| {
        debts.chunks(width).map(|line| line.join(between)).collect::<Vec<_>>().join(end)
    };
    for list in [wrapped(13, " ", "\n"), wrapped(13, ", ", ",\n"), wrapped(37, " ", "\n ")] {
        let read = read(&list);
        assert!(read.iter().all(|it| it.starts_with("line")), "{list}: {read:?}");
        assert_eq!(read_by("deck = [<deal>]", &format!("deck = [{list}]"))[0], "1 @");
    }
    assert!(read("««\n»»")[0].contains("put / between its hands"));
    assert_eq!(read("A: ««\nB: »»"), read("««/»»"));
}

#[test]
fn a_stated_leader_goes_first() {
    assert_each(
        &[
            "»/« leader=2",
            "»/«, B to play",
            "deal,leader\n»/«,2",
            "A: »\nB: «\nPlayer B goes first",
            r#"{"deal": "»/«", "next_leader": "B"}"#,
        ],
        "",
    );
}

#[test]
fn a_pattern_reads_what_it_matches_and_counts_the_lines() {
    let log = "Partie\n\nMischung @ dauert\n  805 Stiche (5.790 Karten)\nEnde 7\n";
    let pattern = "Mischung <deal> dauert <tricks> Stiche (<cards> Karten)";
    assert_eq!(read_by(pattern, log), [&format!("3 @ {COUNTS}"), "2 and 2"]);
    assert_eq!(
        read_by("a=<hand1><_>b=<hand2>", "a=« 17 b=»; a=J b=-"),
        ["1 @", "1 J/-", "1 and 0"]
    );
    assert!(read_by("<deal> <tricks>", "@ 805k")[0].contains("only part"));
    assert!(read_by("deal <deal>", "deal «/-J--Z--")[0].starts_with("line 1"));
    for (pattern, message) in [("<tricks>", "needs <deal>"), ("<deal> <score>", "no meaning")] {
        assert!(pattern.parse::<bmn_notation::Pattern>().unwrap_err().contains(message));
    }
}

#[test]
fn utf_16_is_read_and_other_bytes_are_refused() {
    let read = |bytes: &mut dyn Read| read_with(bytes, Options::default());
    let text = expand("\u{feff}@\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&mut &bytes[..]), ["1 @"]);
    assert!(read(&mut &b"PK\x03\x04\x14\x00\nJ/J"[..])[0].contains("not a text file"));
    assert!(read(&mut io::repeat(0))[0].contains("not a text file"));
    let long = read(&mut io::repeat(b'x').take(2 << 20).chain(&b"\nJ/J"[..]));
    assert_eq!(long, ["line 1: it is longer than the limit of 1 MiB", "2 J/J"]);
}

#[test]
fn an_endless_stream_yields_deals() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&b"J-\n"[..]).read(buffer)
        }
    }
    assert_eq!(Reader::new("", Endless, Options::default()).take(1000).flatten().count(), 1000);
}

#[test]
fn a_typed_deal_is_given_without_waiting_for_the_next_line() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it waits for a further line")
        }
    }
    let options = Options { eager: true, ..Options::default() };
    let first = Reader::new("", b"J/-J\n".chain(Waiting), options).next();
    assert!(matches!(first, Some(Ok(Item::Entry(it))) if it.deal.to_string() == "J/-J"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn no_clutter_hides_the_deal_on_the_next_line(
        clutter in r#"(deal|cards|p1|é|—|❤️|@|«|[-JQ0125/ ,;:|.=#"\[\]{}\t\n]){0,12}"#,
    ) {
        let options = Options { format: "text".parse().ok(), ..Options::default() };
        let read = read_with(expand(&format!("{clutter}\nJ--/-J-")).as_bytes(), options);
        prop_assert!(read.last().unwrap().ends_with("J--/-J-"));
        // In a format that is told from the start, it is read or something is refused.
        prop_assert!(!self::read(&format!("{clutter}\nJ--/-J-")).is_empty(), "nothing is said");
    }

    #[test]
    fn any_deal_is_found_before_its_result(deal in "[-JQKA]{1,8}/[-JQKA]{1,8}") {
        let read = read(&format!("{deal}: finished after 2 tricks, 52 cards; player 1 wins"));
        prop_assert_eq!(read, [format!("1 {deal} finished, tricks 2, cards 52, winner 1")]);
    }
}

#[test]
fn what_spans_several_lines_is_read_alike_wherever_a_batch_ends() {
    for (start, lines, found) in [
        ("", "1: «\n2: »\n805 tricks\n\nJ/J\n", 2),
        ("", "{\"deal\": \"@\", \"odd\": 1}\n{\"deal\": \"J/\n{\"deal\": \"J/J\"}\n", 3),
        ("deal,tricks\n", "@,805\nJ/,1\n\n", 2),
    ] {
        assert_eq!(read(&(start.to_owned() + &lines.repeat(1100))).len(), found * 1100, "{lines}");
    }
}
