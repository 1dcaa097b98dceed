//! Which decks have endless deals.

use bmn_rules::Deck;
use maud::{Markup, html};

use crate::sheet::{
    FAINT, GRID, HEADING, HEAT, MARGIN, MUTED, Sheet, TEXT, key, outline, px, square,
};
use crate::words::counted;

/// What playing every deal of one deck showed.
#[derive(Clone, Copy, Debug)]
pub struct AtlasRow {
    /// The deck.
    pub deck: Deck,
    /// The cycles that its fair deals reach.
    pub cycles: u64,
    /// How many of its deals are endless.
    pub endless: u64,
    /// How many deals it has.
    pub deals: u64,
}

const MAX_SIZE: usize = 52;
/// From none to four of a court card.
const COUNTS: usize = 5;

const CELL: (f64, f64) = (6.0, 5.0);
const KING_BLOCK: f64 = CELL.1 * COUNTS as f64 + 2.0;
const QUEEN_BLOCK: f64 = KING_BLOCK * COUNTS as f64 + 8.0;
const PANEL: f64 = CELL.0 * (MAX_SIZE / 2) as f64;
const GUTTER: f64 = 14.0;
const LEFT: f64 = MARGIN + 92.0;
const TOP: f64 = HEADING + 72.0;

/// One deal in this many is endless, at the bounds between shades.
const SHADES: [u64; 3] = [1_000_000, 10_000, 100];

/// A map with a cell for each even deck of up to 52 cards and four of each court card, as an SVG
/// file. A deck without a row is left blank, and a row for any other deck is left out.
pub fn atlas_svg(rows: &[AtlasRow]) -> String {
    let cells: Vec<_> = rows.iter().filter_map(|row| Some((row, corner(row.deck)?))).collect();
    let (looping, finite): (Vec<_>, Vec<_>) = cells.iter().partition(|(row, _)| row.endless > 0);
    let cell = |(x, y): (f64, f64)| format!("M{x} {y}h5.4v4.4h-5.4z");
    let width = panel_left(COUNTS) - GUTTER + MARGIN;

    let meanings = ["under 1 in a million", "under 1 in 10,000", "under 1 in 100", "more"];
    let mut entries =
        vec![(outline(), "not computed".into()), (square(FAINT), "no endless deal".into())];
    entries.extend(HEAT.into_iter().map(square).zip(meanings.map(String::from)));
    let body = html! {
        (key(&entries, HEADING - 4.0, width).0)
        (frame())
        path d=(finite.iter().map(|&&(_, at)| cell(at)).collect::<String>()) fill=(FAINT) {}
        @for &&(row, at) in &looping {
            @let shade = SHADES.iter().filter(|&&n| row.endless.saturating_mul(n) >= row.deals).count();
            path d=(cell(at)) fill=(HEAT[shade]) {
                title {
                    (row.deck) ": " (row.endless) " endless of " (counted(row.deals, "deal"))
                    ", " (counted(row.cycles, "cycle"))
                }
            }
        }
    };
    let subtitle = format!(
        "Endless deals occur in {} of {}, and reach {}. Colour shows their share of a deck's deals.",
        looping.len(),
        counted(cells.len() as u128, "deck"),
        counted(cells.iter().map(|(row, _)| u128::from(row.cycles)).sum::<u128>(), "cycle"),
    );
    let height = TOP + QUEEN_BLOCK * COUNTS as f64 + 36.0;
    Sheet { width, height, title: "Which decks loop", subtitle: &subtitle }.around(body)
}

fn corner(deck: Deck) -> Option<(f64, f64)> {
    let [_, courts @ ..] = deck.counts();
    let [jacks, queens, kings, aces] = courts;
    let size = deck.size();
    (size <= MAX_SIZE && size.is_multiple_of(2) && courts.iter().all(|&count| count < COUNTS))
        .then(|| (column(jacks, size), block_top(queens, kings) + CELL.1 * aces as f64))
}

fn panel_left(jacks: usize) -> f64 {
    LEFT + (PANEL + GUTTER) * jacks as f64
}

fn column(jacks: usize, size: usize) -> f64 {
    panel_left(jacks) + CELL.0 * (size / 2 - 1) as f64
}

fn block_top(queens: usize, kings: usize) -> f64 {
    TOP + QUEEN_BLOCK * queens as f64 + KING_BLOCK * kings as f64
}

fn frame() -> Markup {
    let bottom = block_top(COUNTS, 0) - 8.0;
    html! {
        g fill=(MUTED) text-anchor="middle" font-size="11" {
            text x=(MARGIN + 20.0) y=(TOP - 8.0) fill=(TEXT) font-weight="600" { "Queens" }
            text x=(LEFT - 24.0) y=(TOP - 8.0) fill=(TEXT) font-weight="600" { "Kings" }
            @for queens in 0..COUNTS {
                text x=(MARGIN + 20.0) y=(block_top(queens, 2) + 18.0) font-size="16" fill=(TEXT) {
                    (queens)
                }
                @for kings in 0..COUNTS {
                    text x=(LEFT - 24.0) y=(block_top(queens, kings) + 16.0) { (kings) }
                }
            }
            @for jacks in 0..COUNTS {
                text x=(panel_left(jacks) + PANEL / 2.0) y=(TOP - 26.0) font-size="13"
                    font-weight="600" fill=(TEXT) { (counted(jacks as u128, "jack")) }
                @for size in (10..MAX_SIZE).step_by(10) {
                    text x=(column(jacks, size) + CELL.0 / 2.0) y=(TOP - 8.0) { (size) }
                }
                @for queens in 0..COUNTS {
                    rect x=(panel_left(jacks) - 1.5) y=(block_top(queens, 0) - 1.5) width=(PANEL + 2.0)
                        height=(px(KING_BLOCK * COUNTS as f64)) fill="none" stroke=(GRID) {}
                }
            }
        }
        text x=(LEFT) y=(bottom + 22.0) fill=(MUTED) {
            "Across: the cards in the deck. Down: queens, then kings, then five rows for 0 to 4 aces."
        }
    }
}
