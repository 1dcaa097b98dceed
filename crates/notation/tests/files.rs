//! Files of deals, as people and programs keep them.

use std::io::{self, Read};

use bmn_notation::{FileError, MAX_LINE_BYTES, Notation, Options, Reader};
use proptest::{prelude::*, test_runner::RngSeed};

const FIRST: &str = "---JQ---K-A----A-J-K---QK-";
const SECOND: &str = "-J-----------AJQA----K---Q";
const COUNTS: &str = "tricks 805, cards 5790";

/// In a sample, `@` is Kleber's deal, `<` and `>` are its hands, and `%` is the deal in debts.
fn expand(sample: &str) -> String {
    let debts = [FIRST, SECOND].concat();
    let debts: String = debts.chars().map(|card| "-JQKA".find(card).unwrap().to_string()).collect();
    sample.replace('@', "</>").replace('<', FIRST).replace('>', SECOND).replace('%', &debts)
}

/// One line for each entry: its line number, then its deal and claim, or its error.
fn read_bytes(bytes: impl Read) -> Vec<String> {
    let describe = |entry: Result<bmn_notation::Entry, FileError>| match entry {
        Ok(entry) => {
            let claim = entry.claim.map_or_else(|error| error, |claim| claim.to_string());
            let deal = entry.deal.to_string().replace(&expand("@"), "@");
            format!("{} {deal} {claim}", entry.line).trim_end().to_owned()
        }
        Err(error) => error.to_string(),
    };
    Reader::new(bytes, Notation::Auto).map(describe).collect()
}

fn read(sample: &str) -> Vec<String> {
    read_bytes(expand(sample).as_bytes())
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
fn logs_give_deals_with_their_claims() {
    assert_each(
        &[
            "@: 5790 turns, 805 tricks",
            "@ 805 tricks 5790 cards",
            "@ cards 5790 tricks 805",
            "- @ - 805 tricks, 5,790 cards",
            "[2024-01-02 10:20:30] thread 3 best=@ cards=5790 tricks=805",
            "1. Tricks: 805 Cards: 5790 Deal: < >",
            "A 52 card deal of 805 tricks (5790 cards) is `@`.",
            "#1 @ 805 tricks, 5790 cards",
            "p1: < p2: > 5790 cards, 805 tricks",
            "\x1b[1m@\x1b[0m: 5790 cards, 805 tricks",
            "< / >: 5790 cards, 805 tricks",
            "<\n> 5790 cards, 805 tricks",
            "5790,805,%",
            "5.79E+03,8.05E+02,%",
            "5.790E+03,805,%",
            "805\t5790\t<\t>",
            "@ 5790 805",
            "\"5,790\",\"805\",\"@\"",
        ],
        COUNTS,
    );
}

#[test]
fn what_is_ambiguous_is_not_claimed() {
    assert_each(
        &[
            "1,5790,805,@",
            "340,%",
            "#N/A,805,@",
            "@ 805",
            "3 cards 5790 tricks 805 @",
            "id,seed,deal\n1,2,@",
        ],
        "",
    );
}

#[test]
fn tables_are_read_by_their_headers() {
    assert_each(
        &[
            "deal,cards,tricks\n'@,5790,805\n",
            "\u{feff}Long games;;;\r\n;;;\r\nYear;Tricks;Cards;Deal\r\n1999;805;5.790;@\r\n;;;\r\n",
            "No\tHand 1\tHand 2\tTurns\tTricks\n1\t<\t>\t5790.0\t805\n",
            "Deal,Start,Cards played,Tricks\r1,%,5790,805\rTotal,,5790,805\r",
            "| Deal | Year | Cards | Tricks |\n|---|---|---|---|\n| `@` | 1999 | 5790 | 805 |",
            "rank  tricks  cards  deal\n   1     805   5790  @",
            "# year,cards,tricks,deal\n1999,5790,805,@",
            "note,deal,cards,tricks\n\"two\nlines, with 9 tricks\",\"<\n>\",5790,805",
        ],
        COUNTS,
    );
}

#[test]
fn json_is_read_at_any_depth() {
    assert_each(
        &[
            r#"{"deal":"@","cards":5790,"tricks":805,"trace":[{"hands":["J","-"],"cards":1}]}"#,
            r#"{"games":9,"seed":10000000000000000001,"best":[{"deal":"@","cards":5790,"tricks":805}],"endless":[]}"#,
            r#"[{"Deal":["<",">"],"Cards":"5790","Tricks":805.0}]"#,
            "[\n  {\n    \"deal\": \"@\",\n    \"cards\": 5790,\n    \"tricks\": 805\n  }\n]",
        ],
        COUNTS,
    );
    assert_eq!(read(r#"{"endless":["J--/-J-"],"deals":["J/J"]}"#), ["1 J/J", "1 J--/-J- endless"]);
    assert_eq!(
        read(r#"{"found":[{"deal":"J--/-J-","period":{"cards":6,"tricks":2},"balanced":1}]}"#),
        ["1 J--/-J- period tricks 2, period cards 6"]
    );
}

#[test]
fn hands_on_two_lines_are_one_deal() {
    assert_each(
        &["<\n>", "Title\n-----\n\n<\n\n>\n", "B: >\nA: <", "Player 1:\n<\nPlayer 2:\n>"],
        "",
    );
    assert_eq!(read("<>\n%\n"), ["1 @", "2 @"]);
    assert_eq!(read("JJ--\n----\n"), ["1 JJ--/----"]);
    assert_eq!(read("100\n010\n"), ["1 J--/-J-"]);
    assert_eq!(read("1: J\n2: -J\nJ--Q\n\nK--A"), ["1 J/-J", "3 J-/-Q", "5 K-/-A"]);
}

#[test]
fn small_deals_are_read_in_every_notation() {
    let sample = "-Q-/K-\n5 Q 10 / K 7\n020/30\n[0,2,0],[3,0]\n5H QS 10D / KC 7H\n3,5QT/K7\n-q- k-";
    let expected: Vec<String> = (1..=7).map(|line| format!("{line} -Q-/K-")).collect();
    assert_eq!(read(sample), expected);
}

#[test]
fn small_deals_are_found_among_words() {
    for line in
        ["Best: 5H QS 10D / KC 7H (2 tricks)", "got [0,2,0],[3,0] 2 tricks", "-Q- K- # 2 tricks"]
    {
        assert_eq!(read(line), ["1 -Q-/K- tricks 2"], "{line}");
    }
    assert_eq!(read("---JQ---K-A- ---A-J-K---QK-/> 805 tricks"), ["1 @ tricks 805"]);
}

#[test]
fn a_deal_is_not_cut_at_its_own_words_or_before_a_name() {
    for sample in [
        "-Q-- vs -QJ-: 2 tricks",
        "seed 42: p1=-Q-- p2=-QJ-: 2 tricks",
        "5 Q 6 7 / 8 Q J 9 tricks=2",
        "0200/0210 tricks: 2",
    ] {
        assert_eq!(read(sample), ["1 -Q--/-QJ- tricks 2"], "{sample}");
    }
}

#[test]
fn numbers_dates_and_prose_are_not_deals() {
    for line in [
        "2024",
        "5104",
        "100\n200",
        "1,2",
        "10,20,30",
        "4312;403",
        "2024-01-02",
        "01/02/2024",
        "12/2024",
        "10:20:30",
        "3.14",
        "seed 18446744073709551615",
        "1700000000000000000",
        "Jack",
        "a cat",
        "Q1",
        "A",
        "n/a",
        "see the Q/A",
        "----------",
        "|---|---|",
        "--- results ---",
        "- a",
        "# @",
        "run with --max-tricks 1/2",
        "/data/a/k",
        "3/4 done",
        "games 10000000000000000000",
        "9,12340123401234012341",
        "shard 10/100 of run A",
        "Jack and Jill - a tale",
    ] {
        assert_eq!(read(line), [""; 0], "{line}");
    }
}

#[test]
fn a_spoilt_deal_is_reported_and_reading_goes_on() {
    for (sample, message) in [
        ("J-Z/-J-", "line 1: unknown card 'Z' at character 3"),
        ("best: <X/> 9 tricks", "line 1: unknown card 'X' at character 33"),
        ("J—/-J-", "line 1: a typographic dash"),
        ("J--/", "line 1: the second hand is empty"),
        ("J--/-J-/--", "line 1: there are three hands"),
        ("J---J", "line 1: there is an odd number"),
        ("100010", "line 1: this could be a number or a deal"),
        ("..AJQKJJ.QK/..A.KJ.KQA", "line 1: unknown card '.'"),
        ("5 Q 9 / K 7 x J A", "line 1: unknown card 'x'"),
        ("2/3", "line 1: the digits could be"),
        ("5,7,%7", "line 1: '7' is not a debt"),
        ("5 Q Z 9 / K 7 J", "line 1: unknown card 'Z'"),
        ("<\n>-", "line 1: two hands in a row have 26 and 27"),
        ("<\n>Z", "line 2: unknown card 'Z'"),
        ("{\"deal\":\"J--/", "line 1: this is not valid JSON"),
        ("deal,tricks\n#NAME?,805", "line 2: the deal is #NAME?"),
        ("deal,tricks\n2.001E+51,805", "line 2: the deal is 2.001E+51"),
        ("p1,p2,tricks\n<,,805", "line 2: in ---JQ---K-A----A-J-K---QK-/: the second hand is"),
        ("deal,tricks\n,805", "line 2: this row has results but no deal"),
    ] {
        let read = read(&format!("{sample}\n@"));
        assert!(
            matches!(&read[..], [bad, good] if bad.starts_with(message) && good.ends_with('@')),
            "{sample}: {read:?}"
        );
    }
    assert_eq!(read("deal,tricks\n@,many"), ["2 @ \"many\" cannot be read as the count of tricks"]);
}

#[test]
fn utf_16_is_read_and_other_bytes_are_refused() {
    let text = expand("\u{feff}@\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_bytes(&bytes[..]), ["1 @"]);
    assert!(read_bytes(&b"PK\x03\x04\x14\x00\nJ/J"[..])[0].contains("not a text file"));
    assert!(read_bytes(io::repeat(0))[0].contains("not a text file"));
}

#[test]
fn a_line_past_the_limit_is_reported_and_passed_over() {
    let long = io::repeat(b'x').take(MAX_LINE_BYTES as u64 + 10_000);
    let read = read_bytes(long.chain(&b"\nJ/J"[..]));
    assert_eq!(read, ["line 1: it is longer than the limit of 16 MiB", "2 J/J"]);
    assert!(read_bytes(io::repeat(b'x').take(2 << 20))[0].ends_with("limit of 1 MiB"));
}

#[test]
fn an_endless_stream_yields_deals() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&b"J-\n"[..]).read(buffer)
        }
    }
    assert_eq!(Reader::new(Endless, Notation::Auto).take(1000).flatten().count(), 1000);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn no_clutter_hides_the_deal_on_the_next_line(
        clutter in r#"(deal|cards|p1|é|—|@|<|[-JQ0125/ ,;:|.=#"\[\]{}\t\n]){0,12}"#,
    ) {
        let read = read(&format!("{clutter}\nJ--/-J-"));
        prop_assert!(read.last().unwrap().ends_with("J--/-J-"));
    }

    #[test]
    fn any_deal_is_found_before_its_result(deal in "[-JQKA]{1,8}/[-JQKA]{1,8}") {
        let read = read(&format!("{deal}: finished after 2 tricks, 52 cards; player 1 wins"));
        prop_assert_eq!(read, [format!("1 {deal} finished, tricks 2, cards 52, winner 1")]);
    }
}

/// Kleber's deal as a list of debts, `width` to a line.
fn wrapped(width: usize, between: &str, line_end: &str) -> String {
    let debts: Vec<String> = expand("%").chars().map(String::from).collect();
    debts.chunks(width).map(|line| line.join(between)).collect::<Vec<_>>().join(line_end)
}

#[test]
fn a_wrapped_list_is_read_whole_or_reported() {
    let (first, second) = (FIRST.split_at(13), SECOND.split_at(13));
    assert_each(
        &[
            &wrapped(13, ", ", ",\n"),
            &format!("deck = [{}]", wrapped(20, ", ", ",\n    ")),
            &format!("int deck[] =\n{{\n{}\n}};", wrapped(26, ", ", ",\n")),
            &format!("[{}]", wrapped(37, " ", "\n ")),
            &format!("A: {}\n{}\nB: {}\n{}", first.0, first.1, second.0, second.1),
            &format!("</{}\n{}", second.0, second.1),
        ],
        "",
    );
    for list in [wrapped(13, " ", "\n"), wrapped(40, "", "\n"), wrapped(1, "", ",\n")] {
        let read = read(&list);
        assert!(
            matches!(&read[..], [one] if one.contains("one deck with the lines below")),
            "{read:?}"
        );
    }
}

#[test]
fn labelled_hands_are_one_deal_of_any_sizes() {
    for sample in [
        "A: --J-K-Q-----A-\n\nseed 5\nB: -J--K----Q--A---",
        "second hand: -J--K----Q--A---\nfirst hand: --J-K-Q-----A-",
        "Alice: --J-K-Q-----A-\nBob: -J--K----Q--A---",
        r#"{"north": "--J-K-Q-----A-", "south": "-J--K----Q--A---"}"#,
        "left,right\n--J-K-Q-----A-,-J--K----Q--A---",
    ] {
        let read = read(sample);
        assert!(
            matches!(&read[..], [one] if one.ends_with(" --J-K-Q-----A-/-J--K----Q--A---")),
            "{read:?}"
        );
    }
    assert_eq!(read("A: <"), ["line 1: this hand has a label, but the other hand is missing"]);
}

#[test]
fn hands_that_are_listed_by_player_are_not_paired_with_each_other() {
    for sample in [
        r#"{"p1": ["<", "<"], "p2": [">", ">"]}"#,
        r#"{"p1": ["<", "<", "<"], "p2": [">", ">", ">"]}"#,
        r#"{"p1": {"0": "<", "1": "<"}, "p2": {"0": ">", "1": ">"}}"#,
    ] {
        let read = read(sample);
        assert!(matches!(&read[..], [one] if one.contains("more than two hands")), "{read:?}");
    }
    assert_each(&[r#"{"p1": ["<"], "p2": [">"]}"#], "");
}

#[test]
fn a_stated_leader_goes_first_or_the_deal_is_refused() {
    assert_each(
        &[
            ">/< leader=2",
            ">/<, B to play",
            "deal,first\n>/<,2",
            "leader: B\nA: >\nB: <",
            "A: >\nB: <\nPlayer B goes first",
            r#"{"deal": ">/<", "b_starts": true}"#,
            r#"{"deal": ">/<", "turn": "B"}"#,
            // This is how `bmn family` marks a deal that it has already turned round.
            "@  (second player leads)",
        ],
        "",
    );
    for sample in ["@ (Bob leads)", r#"{"p0": "<", "p1": ">", "leader": 1}"#, "deal,leader\n@,0"] {
        assert!(read(sample)[0].contains("the leader is unclear"), "{sample}");
    }
}

#[test]
fn rows_with_their_own_results_are_not_paired() {
    assert_eq!(read("< 9 tricks\n> 8 tricks").len(), 2);
    assert_eq!(read("id,deal\n1,01000000300012002003\n2,00300000320000000112").len(), 2);
    assert_eq!(read("9 tricks\n<\n8 tricks\n>").len(), 2);
    assert_eq!(read("deal,tricks\n0200000003,5"), ["2 -Q---/----K tricks 5"]);
    assert_eq!(read("< (26 cards)\n> (26 cards)"), ["1 @"]);
}

#[test]
fn large_counters_are_not_deals() {
    for line in [
        "range 100000000000/200000000000 done",
        "1000000000000 2000000000000",
        "at 120000000000000000000000",
        "seed 12031400213004120310",
    ] {
        assert_eq!(read(line), [""; 0], "{line}");
    }
}

#[test]
fn a_plain_hand_finds_its_partner_across_a_line_of_text() {
    let (plain, courts) = ("-".repeat(26), "JQKA".repeat(4) + &"-".repeat(10));
    assert_eq!(read(&format!("{plain}\nagainst\n{courts}")), [format!("1 {plain}/{courts}")]);
    assert_each(&[&format!("{plain}\nResults\n<\n>")], "");
}

#[test]
fn a_stray_per_hides_no_count() {
    assert_each(&["@: 5790 cards, per 805 tricks"], COUNTS);
}

#[test]
fn a_short_run_among_words_is_refused_if_anything_rests_on_it() {
    for sample in [
        "@: 805 tricks\nnew record --J-K-Q- has 99 tricks",
        "@: 805 tricks\nand (--J-K-Q-) is endless",
        "@\nwe dealt --J-K-Q-\n-Q--K--J",
        "-Q--K--J\nis played against --J-K-Q-",
    ] {
        let is_refusal = |it: &String| it.starts_with("line 2: --J-K-Q- could be a hand");
        assert!(read(sample).iter().any(is_refusal), "{sample}: {:?}", read(sample));
    }
    assert_each(&["@\nthe pattern --J-K-Q- is common"], "");
    assert_each(&["@\nwith J-Q-K-A it takes 805 tricks"], "");
}

#[test]
fn doubtful_cards_in_any_notation_are_refused_with_their_results() {
    let forms = ["new record [$] has 99 tricks", "found $\nit lasts 99 tricks here"];
    for cards in
        ["JKQ-AKJQ", "q-a-kj", "JCCKAC", "5Q7KQ9", "5 Q 8 6 J A", "0,1,0,0,2,0", "00100200"]
    {
        for form in forms {
            let read = read(&format!("@: 805 tricks\n{}", form.replace('$', cards)));
            assert!(read[1].starts_with(&format!("line 2: {cards} could be a hand")), "{read:?}");
        }
    }
    assert_eq!(
        read(r#"{"best": "00100200", "tricks": 99}"#),
        ["line 1: this object has results but no deal"]
    );
    assert!(
        read(r#"{"log": ["J/J", "found 00100200, 99 tricks", "done"]}"#)[1].contains("could be")
    );
    for row in ["1205,170,A--A--", "1,1205,170,A--A--", "('ours', 'A--A--', 1205, 170)"] {
        assert!(read(row)[0].starts_with("line 1: A--A-- could be"), "{row}");
    }
    assert!(read("1205,170,00100200")[0].starts_with("line 1: 00100200 could be"));
}

#[test]
fn numbers_beside_cards_written_one_by_one_are_kept_apart_from_them() {
    let ranks =
        expand("@").replace('-', "9").chars().map(String::from).collect::<Vec<_>>().join(" ");
    let (turned, last) = (format!("{}/{}", &ranks[54..], &ranks[..51]), "tricks 805");
    assert_eq!(read(&format!("{turned} {last}")), [format!("1 {SECOND}/{FIRST} {last}")]);
    assert_eq!(read(&format!("{ranks} (5798, 865)")), ["1 @ tricks 865, cards 5798"]);
    assert_eq!(read("1 [0,2,0],[3,0]"), ["1 -Q-/K-"]);
    assert_eq!(read("[0, 2, 0] [3, 0] 3 11"), ["1 -Q-/K- tricks 3, cards 11"]);
}

#[test]
fn a_remark_beside_each_hand_does_not_make_it_a_deal() {
    assert_each(&["< (player 1)\n> (player 2)", "(1) <\n(2) >", "< (26)\n> (26)"], "");
    assert_eq!(read("J-Q-K------- 26\n-------J-Q-K 58").len(), 2);
}

#[test]
fn a_time_beside_a_deal_in_ranks_is_not_more_of_its_cards() {
    for line in ["10:20:30 <, >", "Hand 1: < 0.5s\nHand 2: > 0.5s"] {
        assert_eq!(read(&expand(line).replace('-', "C")), ["1 @"], "{line}");
    }
    assert_eq!(read("p1: 5QT p2: K7 2 tricks, 5 cards"), ["1 -Q-/K- tricks 2, cards 5"]);
}

#[test]
fn the_hands_of_two_decks_are_not_taken_for_two_deals() {
    assert!(read("<<\n>>")[0].contains("put / between its hands"));
    assert_eq!(read("A: <<\nB: >>"), read("<</>>"));
    assert_eq!(read("<<\n<<").len(), 2);
}

#[test]
fn a_line_of_prose_neither_parts_two_hands_nor_heads_a_table() {
    assert_each(&["best so far 99 tricks\n<\n> 805 tricks"], "tricks 805");
    assert_each(&["Search finished\nA: <\nB: >\ntricks: 805"], "tricks 805");
}

#[test]
fn the_numbers_and_names_in_a_log_are_not_doubtful_cards() {
    for line in [
        "shard 00000012: best so far 712 tricks",
        "[20240102103000] best so far 712 tricks",
        "01-02-2024 best so far 712 tricks",
        "1200000000 played, best so far 712 tricks",
        "12340/23412 best so far 712 tricks",
        "on an A100 and a K80 the best so far is 712 tricks",
        "Jack's attack on deck 8,4,0,0,0 gave 712 tricks",
        "- - - - - - best so far 712 tricks",
    ] {
        assert_eq!(read(&format!("@: 805 tricks\n{line}")), ["1 @ tricks 805"], "{line}");
    }
}

#[test]
fn a_typed_deal_is_given_without_waiting_for_the_next_line() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it waits for a further line")
        }
    }
    let typed = b"try --J-K-Q- next\nJ/-J\n".chain(Waiting);
    let options = Options { eager: true, ..Options::default() };
    assert_eq!(Reader::new(typed, options).next().unwrap().unwrap().deal.to_string(), "J/-J");
}
