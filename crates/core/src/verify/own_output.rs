//! The figures in bmn's own text and tables that are not about one deal's game, and go unchecked.

/// How much of the start of a file shows which command printed it.
pub const HEAD_BYTES: u64 = 4096;

const TOTALS: &str = "its totals, which are checked only in the output of --json";
const MEMBERS: &str =
    "the next positions, and which are fair; the family is checked in the output of family --json";
const TRICKS: &str =
    "the rows of a table of tricks; give verify the output of play without --trace";

/// Words that only a command's heading has, with what is unchecked below them.
const HEADINGS: [(&str, &str); 15] = [
    ("The family of this ", TOTALS),
    ("Every fair deal of the deck ", TOTALS),
    ("This census of the deck ", TOTALS),
    (" independent random deal", TOTALS),
    ("length,games_with_that_many_tricks", TOTALS),
    ("strategy,threshold,games,tricks,", TOTALS),
    ("Searched the deck ", TOTALS),
    (" games of the deck ", TOTALS),
    (" hunts of the deck ", TOTALS),
    ("Deals  Endless Cycles  ", TOTALS),
    ("deck,deals,endless_deals,", TOTALS),
    ("position,next,balanced,", MEMBERS),
    (" leads to the end; 1 trick", MEMBERS),
    ("; 0 tricks to the cycle", MEMBERS),
    ("deal,trick,leader,pile,taker,", TRICKS),
];

/// What goes unchecked in a file that starts with `head`, if a command of bmn printed it.
pub fn unchecked(head: &[u8]) -> Option<&'static str> {
    // The headings are ASCII, which UTF-16 pads with zeros.
    let head = String::from_utf8_lossy(head).replace('\0', "");
    HEADINGS.iter().find(|(words, _)| head.contains(words)).map(|(_, what)| *what)
}
