//! The files that `play` and `family` draw.

use crate::common::Scratch;

const CASELLA: &str = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";

#[test]
fn play_draws_the_game_under_the_ending_asked_for() {
    let scratch = Scratch::new();
    let played = scratch.json("play --svg game.svg J/-J --rules contest --html game.html");
    assert_eq!(played["tricks"], 3);
    assert!(scratch.read("game.svg").contains("Player 2 wins after 3 tricks and 6 cards"));
    let page = scratch.read("game.html");
    assert!(page.contains(r#""deal":"J/-J","outcome":"finished","cards":6,"tricks":3"#));
    assert!(!page.contains(" src=") && !page.contains("\nimport "), "the page needs other files");
}

#[test]
fn a_picture_takes_one_sound_deal_and_a_place_to_go() {
    let scratch = Scratch::new();
    scratch.write("deals.txt", "J--/-J-\nQ--/-J-\n");
    scratch.bmn("play --file deals.txt --svg game.svg").exits(2).notes("take one deal");
    scratch.bmn("play J--/-J- J?/-- --svg game.svg").exits(2);
    assert!(!scratch.path("game.svg").exists());
    scratch.bmn("play J--/-J- --html absent/game.html").exits(2).notes("no directory absent");
    scratch.bmn("family J--/-J- --dot .").exits(2).notes("is a directory");
}

#[test]
fn a_replay_that_stops_short_is_announced() {
    let card = |place: usize| b"-JQKA--------"[place * place * 31 % 10_007 % 13] as char;
    let cards: String = (0..4_000).map(card).collect();
    let line = format!("play {cards} --max-tricks 30000 --html game.html");
    Scratch::new().bmn(&line).exits(0).notes("only the first 100,000 cards");
}

#[test]
fn family_draws_every_position() {
    let scratch = Scratch::new();
    assert_eq!(scratch.json(&format!("family --svg f.svg {CASELLA} --dot f.dot"))["balanced"], 30);
    assert!(scratch.read("f.svg").contains("2,670 positions behind a cycle of 62, with 30 fair"));
    assert_eq!(scratch.read("f.dot").matches("\" -> \"").count(), 2670);
}

#[test]
fn a_figure_labels_the_fair_deals_or_says_why_not() {
    let scratch = Scratch::new();
    let family = scratch.json(&format!("family {CASELLA} --figure f.svg"));
    let figure = scratch.read("f.svg");
    for deal in family["deals"].as_array().unwrap() {
        assert!(figure.contains(&format!(">{}<", deal.as_str().unwrap())), "{deal}");
    }
    scratch
        .bmn("family J/-- --figure f.svg --svg all.svg")
        .exits(1)
        .notes("no fair deal")
        .prints("positions");
    assert!(scratch.read("all.svg").starts_with("<svg"));
    assert_eq!(scratch.read("f.svg"), figure);
}
