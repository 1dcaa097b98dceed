//! A family's fair deals and their paths, in writing, as a figure for a paper.

use std::{error::Error, fmt};

use bmn_engine::Family;
use bmn_rules::Deal;
use maud::{Markup, html};

use crate::words::{counted, exact};
use crate::{
    family::Marker,
    game::named,
    sheet::{BRANCH, GREEN, HEADING, MARGIN, Sheet, TEXT, key, px},
};

/// The cards in all of a figure's positions: some twenty pages of the standard deck's.
const MAX_CARDS: usize = 100_000;
const FONT_SIZE: f64 = 14.0;
/// Spaced out, hyphens can be counted, and no font joins them into a dash.
const LETTER_SPACING: f64 = 0.8;
const ROW: f64 = 18.0;
/// How far a position stands to the right of the one that it leads to.
const INDENT: f64 = 7.0;
/// From a row's mark to its text.
const LABEL: f64 = 10.0;
const GUTTER: f64 = 14.0;
/// A figure of more rows than this takes two columns, so that it has the shape of a page.
const ONE_COLUMN: usize = 40;
const MIN_WIDTH: f64 = 640.0;

/// Why a family has no figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoFigure {
    /// There is nothing to label.
    NoFairDeal,
    /// The paths hold more than the limit for this deck.
    TooLarge {
        /// The positions on the paths.
        positions: usize,
        /// The most that a figure holds.
        limit: usize,
    },
}

impl fmt::Display for NoFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoFigure::NoFairDeal => write!(f, "the family has no fair deal to put in a figure"),
            NoFigure::TooLarge { positions, limit } => write!(
                f,
                "the fair deals and their paths are {} positions, and a figure holds {} of this \
                 deck; the picture shows them all, without their hands",
                exact(*positions as u64),
                exact(*limit as u64),
            ),
        }
    }
}

impl Error for NoFigure {}

/// One position, below the one that its trick leads to.
struct Row {
    member: usize,
    /// How many rows up that one is, unless this is a root.
    up: Option<usize>,
}

/// The fair deals of `deal`'s family, and each position from them to the cycle or the last trick,
/// as an SVG file.
pub fn figure_svg(family: &Family, deal: &Deal) -> Result<String, NoFigure> {
    let rows = rows(family);
    let (positions, limit) = (rows.len(), MAX_CARDS / deal.size());
    if positions == 0 {
        return Err(NoFigure::NoFairDeal);
    } else if positions > limit {
        return Err(NoFigure::TooLarge { positions, limit });
    }

    let columns = columns(&rows);
    let deepest = rows.iter().map(|row| family.members()[row.member].to_root.tricks).max();
    let column_width = INDENT * deepest.unwrap_or(0) as f64 + LABEL + text_width(deal) + GUTTER;
    let width = (2.0 * MARGIN + column_width * columns.len() as f64).max(MIN_WIDTH);
    let (key, key_height) = key(&meanings(family), HEADING - 4.0, width);
    let top = HEADING + key_height + 16.0;
    let bottom = columns.iter().filter_map(|column| heights(family, column).last());
    let height = top + bottom.fold(0.0, f64::max) + MARGIN;

    let body = html! {
        (key)
        @for (number, rows) in columns.iter().enumerate() {
            @let left = px(MARGIN + 8.0 + column_width * number as f64);
            g transform={ "translate(" (left) " " (top) ")" } { (column(family, rows)) }
        }
    };
    let end = match family.outcome().period() {
        Some(_) => format!("a cycle of {}", counted(family.roots() as u128, "position")),
        None => "one last trick".to_owned(),
    };
    let title = format!("{} behind {end}", counted(family.balanced().count() as u128, "fair deal"));
    let subtitle =
        format!("From the family of {}. The leader's hand is written first.", named(deal));
    Ok(Sheet { width, height, title: &title, subtitle: &subtitle }.around(body))
}

/// The members that a fair deal passes through on its way to a root, depth first.
fn rows(family: &Family) -> Vec<Row> {
    let members = family.members();
    let mut before = vec![Vec::new(); members.len()];
    let mut on_path: Vec<bool> = members.iter().map(|member| member.balanced).collect();
    for index in (family.roots()..members.len()).rev() {
        if let Some(next) = members[index].next.filter(|_| on_path[index]) {
            on_path[next] = true;
            before[next].push(index);
        }
    }
    let roots = (0..family.roots()).rev().filter(|&root| on_path[root]);
    let mut waiting: Vec<(usize, Option<usize>)> = roots.map(|root| (root, None)).collect();
    let mut rows = Vec::new();
    while let Some((member, next_row)) = waiting.pop() {
        waiting.extend(before[member].iter().map(|&earlier| (earlier, Some(rows.len()))));
        rows.push(Row { member, up: next_row.map(|next_row| rows.len() - next_row) });
    }
    rows
}

/// Breaks a long figure between two trees, as near to its middle as may be.
fn columns(rows: &[Row]) -> Vec<&[Row]> {
    let breaks = (1..rows.len()).filter(|&at| rows.len() > ONE_COLUMN && rows[at].up.is_none());
    match breaks.min_by_key(|at| at.abs_diff(rows.len() / 2)) {
        Some(at) => vec![&rows[..at], &rows[at..]],
        None => vec![rows],
    }
}

/// How far down its column each row is. A root of a cycle has a caption above it.
fn heights<'a>(family: &Family, rows: &'a [Row]) -> impl Iterator<Item = f64> + use<'a> {
    let caption = if family.outcome().period().is_some() { 1.5 * ROW } else { 0.0 };
    rows.iter().scan(-ROW - caption / 3.0, move |y, row| {
        *y += ROW + if row.up.is_none() { caption } else { 0.0 };
        Some(*y)
    })
}

fn column(family: &Family, rows: &[Row]) -> Markup {
    let members = family.members();
    let across = rows.iter().map(|row| INDENT * members[row.member].to_root.tricks as f64);
    let places: Vec<(f64, f64)> = across.zip(heights(family, rows)).collect();
    let trick = |(at, row): (usize, &Row)| {
        let ((x, y), (to_x, to_y)) = (places[at], places[at - row.up?]);
        Some(format!("M{x} {y}H{to_x}V{to_y}"))
    };
    let tricks: String = rows.iter().enumerate().filter_map(trick).collect();
    html! {
        path d=(tricks) fill="none" stroke=(BRANCH) {}
        @for (row, &(x, y)) in rows.iter().zip(&places) {
            @let marker = Marker::of(&members[row.member]);
            @if row.up.is_none() && family.outcome().period().is_some() {
                text x=(LABEL) y=(y - ROW + 5.0) font-size="13" font-weight="600" fill=(GREEN) {
                    "Position " (row.member + 1) " of the cycle"
                }
            }
            @if row.up.is_none() { (root_mark((x, y))) }
            @if marker != Marker::Uneven { (marker.draw((x, y), 4.0)) }
            @else if row.up.is_some() { circle cx=(x) cy=(y) r="1.8" fill=(BRANCH) {} }
            text class="position" x=(x + LABEL) y=(y + 5.0) fill=(TEXT) font-size=(FONT_SIZE)
                font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" letter-spacing=(LETTER_SPACING)
                font-weight=[(marker != Marker::Uneven).then_some("700")] {
                (family.position(row.member))
            }
        }
    }
}

fn root_mark((x, y): (f64, f64)) -> Markup {
    html! { rect x=(x - 5.0) y=(y - 5.0) width="10" height="10" fill=(GREEN) {} }
}

fn meanings(family: &Family) -> Vec<(Markup, String)> {
    let root = if family.outcome().period().is_some() { "on the cycle" } else { "the last trick" };
    let trick = html! { path d="M7 3H-4V-6" fill="none" stroke=(BRANCH) {} };
    let mut entries = Marker::meanings(family);
    entries.extend([(root_mark((0.0, 0.0)), root.into()), (trick, "one trick, upwards".into())]);
    entries
}

/// Every position has the same cards, and so the same width. The shares are those of bold Arial.
fn text_width(deal: &Deal) -> f64 {
    let width = |symbol: char| {
        LETTER_SPACING + FONT_SIZE * if symbol.is_alphabetic() { 0.72 } else { 0.34 }
    };
    deal.to_string().chars().map(width).sum()
}
