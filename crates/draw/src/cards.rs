//! Playing cards: 100 by 140 units about the origin, with an index in every corner, so that a fan
//! can be read from either side.

use std::{collections::BTreeSet, fmt};

use bmn_rules::{Card, Deal};
use maud::{Markup, html};

/// What is printed on a card. Only its kind matters to the game; the rest is for show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face {
    /// 2 to 10, then 11 to 14 for jack to ace.
    rank: usize,
    suit: usize,
}

const SUITS: [(char, &str); 4] = [
    (
        'S',
        "M0-10C3-5 9.5-2 9.5 2.5A4.5 4.5 0 0 1 1 4.5Q1.5 8 4 10H-4Q-1.5 8-1 4.5A4.5 4.5 0 0 1-9.5 2.5C-9.5-2-3-5 0-10z",
    ),
    ('H', "M0 10C-3 4-9.5 1-9.5-4.5A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4.5C9.5 1 3 4 0 10z"),
    (
        'C',
        "M-3-1.5A4.8 4.8 0 1 1 3-1.5A4.8 4.8 0 1 1 1 5Q1.5 8 4 10H-4Q-1.5 8-1 5A4.8 4.8 0 1 1-3-1.5z",
    ),
    ('D', "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5z"),
];
const RED: &str = "#c5222e";
const BLACK: &str = "#1b1f2a";
const NAVY: &str = "#27457e";
const GOLD: &str = "#e3ab2f";

impl Face {
    /// A face for each card of the deal, first hand first. No two match in a deck of the usual 52.
    pub fn of_deal(deal: &Deal) -> Vec<Face> {
        let mut seen = [0; 5];
        let face = |&card: &Card| {
            seen[card as usize] += 1;
            // A stride that shares no factor with 36 looks shuffled, and visits every plain card.
            let number = seen[card as usize] * 23 % 36;
            let rank = if card.is_court() { 10 + usize::from(card.debt()) } else { 2 + number % 9 };
            Face { rank, suit: number % 4 }
        };
        deal.first().iter().chain(deal.second()).map(face).collect()
    }

    fn index(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][self.rank - 2]
    }

    fn draw(self) -> Markup {
        let ink = if self.suit.is_multiple_of(2) { BLACK } else { RED };
        let pip = |x: i32, y: i32, size: f64| {
            let upright = if y > 0 { -size } else { size };
            let place = format!("translate({x} {y})scale({size} {upright})");
            html! { use href={ "#suit-" (SUITS[self.suit].0) } transform=(place) {} }
        };
        let half = html! {
            @for x in [-38, 38] {
                text x=(x) y="-48" font-size=(if self.rank == 10 { 17 } else { 20 })
                    letter-spacing=[(self.rank == 10).then_some(-1.5)] { (self.index()) }
                (pip(x, -35, 0.65))
            }
            @if (11..=13).contains(&self.rank) { (figure(self.rank)) }
        };
        html! {
            g id={ "card-" (self) } fill=(ink) font-weight="700" text-anchor="middle"
                font-family="Arial, Helvetica, sans-serif" {
                // Court cards are tinted, as they are what a reader looks for in a fan.
                (blank(if self.rank > 10 { "#fdeebb" } else { "#fff" }))
                @if (11..=13).contains(&self.rank) {
                    rect x="-27" y="-60" width="54" height="120" rx="3" fill="#fffaf0" stroke=(NAVY) {}
                }
                g id={ "half-" (self) } { (half) }
                use href={ "#half-" (self) } transform="rotate(180)" {}
                @if self.rank == 14 { (pip(0, 0, 2.4)) }
                @for (x, y) in pips(self.rank) { (pip(x, y, 0.95)) }
            }
        }
    }
}

/// Such as `10H` or `QS`.
impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.index(), SUITS[self.suit].0)
    }
}

/// Each of the 52 cards as an SVG file, named like `QS`, and one more named `back`.
pub fn card_svgs() -> impl Iterator<Item = (String, String)> {
    let file = |definitions: Markup, card: Markup| {
        html! { svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -70 100 140" { defs { (definitions) } (card) } }
            .into_string()
    };
    let faces = (2..=14).flat_map(|rank| (0..4).map(move |suit| Face { rank, suit }));
    faces
        .map(move |face| (face.to_string(), file(suit(face.suit), face.draw())))
        .chain([("back".to_owned(), file(suit(0), back()))])
}

fn suit(number: usize) -> Markup {
    let (letter, outline) = SUITS[number];
    html! { path id={ "suit-" (letter) } d=(outline) {} }
}

/// Cards for a picture to `use`, as `#card-QS` and its like.
pub(crate) fn definitions(faces: impl IntoIterator<Item = Face>) -> Markup {
    html! {
        defs {
            @for number in 0..SUITS.len() { (suit(number)) }
            @for face in BTreeSet::from_iter(faces) { (face.draw()) }
        }
    }
}

fn blank(paper: &str) -> Markup {
    html! { rect x="-49.5" y="-69.5" width="99" height="139" rx="7" fill=(paper) stroke="#747a72" stroke-width="1.3" {} }
}

fn back() -> Markup {
    html! {
        pattern id="weave" width="9" height="9" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
            path d="M0 0h9v9H0z" fill="#9d2233" {}
            path d="M4.5 0v9M0 4.5h9" stroke="#d9848d" {}
        }
        g {
            (blank("#fff"))
            rect x="-43" y="-63" width="86" height="126" rx="4" fill="url(#weave)" {}
            circle r="19" fill="#9d2233" stroke="#fff" stroke-width="2.5" {}
            use href="#suit-S" fill="#fff" {}
        }
    }
}

fn pips(rank: usize) -> Vec<(i32, i32)> {
    let (sides, middle): (&[i32], &[i32]) = match rank {
        2 => (&[], &[-44, 44]),
        3 => (&[], &[-44, 0, 44]),
        4 => (&[-44, 44], &[]),
        5 => (&[-44, 44], &[0]),
        6 => (&[-44, 0, 44], &[]),
        7 => (&[-44, 0, 44], &[-22]),
        8 => (&[-44, 0, 44], &[-22, 22]),
        9 => (&[-46, -16, 16, 46], &[0]),
        10 => (&[-46, -16, 16, 46], &[-31, 31]),
        _ => (&[], &[]),
    };
    let sides = sides.iter().flat_map(|&y| [(-16, y), (16, y)]);
    sides.chain(middle.iter().map(|&y| (0, y))).collect()
}

/// The upper half of a jack, queen or king. The robe takes the colour of the suit.
fn figure(rank: usize) -> Markup {
    let (hair, colour, hat, hat_colour) = match rank {
        11 => (
            "M-11-41Q-15-30-13-25H13Q15-30 11-41z",
            "#9a5b26",
            "M-14-39Q-17-51-2-51Q16-52 15-44L11-39z",
            NAVY,
        ),
        12 => (
            "M-10-42Q-17-30-16-16H16Q17-30 10-42z",
            "#b5651d",
            "M-9-41L-13-52L-6-47L0-55L6-47L13-52L9-41z",
            GOLD,
        ),
        _ => (
            "M-11-41Q-15-30-14-22H14Q15-30 11-41z",
            "#dcdde2",
            "M-11-40L-14-56L-7-49L0-57L7-49L14-56L11-40z",
            GOLD,
        ),
    };
    html! {
        g stroke=(BLACK) stroke-width=".7" stroke-linejoin="round" {
            path d="M-27 0V-7Q-25-20-8-22H8Q25-20 27-7V0z" {}
            path d="M-11-21L-6 0H6L11-21z" fill=(NAVY) {}
            path d="M-16-19L-10 0H-6L-11-21zM16-19L10 0H6L11-21z" fill=(GOLD) {}
            path d=(hair) fill=(colour) {}
            ellipse cy="-32" rx="8.5" ry="11" fill="#fbdcc0" {}
            @if rank == 13 { path d="M-8.5-31Q-9-19 0-13Q9-19 8.5-31Q5-26 0-29Q-5-26-8.5-31z" fill=(colour) {} }
            @if rank == 11 { path d="M4-47Q10-59 23-57Q19-47 4-47z" {} }
            path d=(hat) fill=(hat_colour) {}
            path d="M-2.5-26Q0-24.5 2.5-26" fill="none" {}
            path d="M-3.5-34.5v.5M3.5-34.5v.5" stroke-width="2" stroke-linecap="round" {}
            circle cy="-8" r="2.5" fill=(GOLD) {}
        }
    }
}
