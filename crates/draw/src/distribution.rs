//! How long games last, on a log scale.

use std::{collections::BTreeMap, f64::consts::LN_10};

use maud::{Markup, html};

use crate::words::{counted, exact};
use crate::{
    scale::Scale,
    sheet::{
        BLUE, CHARACTER, GREEN, GRID, HEADING, MARGIN, MUTED, ORANGE, PAPER, Sheet, TEXT, dash,
        key, line_through, px,
    },
    spread::spread,
};

/// The share of games that last at least so many tricks.
#[derive(Clone, Copy, Debug)]
pub struct Distribution<'a> {
    /// The heading, such as `Game lengths of the standard deck`.
    pub title: &'a str,
    /// The number of games of each length in tricks.
    pub histogram: &'a BTreeMap<u64, u64>,
    /// A fit, drawn as a dashed line.
    pub tail: Option<Tail>,
    /// Lengths to point out, on the fit if there is one.
    pub marks: &'a [Mark],
}

/// The share of games with at least `n` tricks is `scale * exp(-n / tail_tricks)`.
#[derive(Clone, Copy, Debug)]
pub struct Tail {
    /// Where the fit meets zero tricks.
    pub scale: f64,
    /// The tricks over which the share falls by a factor of e.
    pub tail_tricks: f64,
}

/// A notable game, such as a published record.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Its length, which is printed after the label.
    pub tricks: u64,
    /// A few words, such as `Nessler 2022`.
    pub label: String,
}

/// The most powers of ten that the plot spans.
const MAX_DECADES: f64 = 40.0;

/// Rarity is how many powers of ten a share lies below 1.
impl Tail {
    fn rarity(&self, tricks: f64) -> f64 {
        tricks / self.tail_tricks / LN_10 - self.scale.log10()
    }

    fn tricks(&self, rarity: f64) -> f64 {
        (rarity + self.scale.log10()) * LN_10 * self.tail_tricks
    }

    fn is_drawable(&self) -> bool {
        [self.scale, self.tail_tricks].iter().all(|value| value.is_finite() && *value > 0.0)
    }
}

impl Distribution<'_> {
    /// The picture for a histogram that may hold only the longest of `all_games`, laid out for a
    /// width in pixels, which is kept within 300 to 1,600.
    pub fn svg_among(&self, all_games: u64, width: u32) -> String {
        let width = f64::from(width.clamp(300, 1600));
        let tail = self.tail.filter(Tail::is_drawable);
        let listed: u128 = self.histogram.values().map(|&count| u128::from(count)).sum();
        let games = listed.max(all_games.into());
        let steps = self.steps(listed, games);
        let (longest, rarest) = steps.last().copied().unwrap_or_default();
        let longest = self.marks.iter().map(|mark| mark.tricks as f64).fold(longest, f64::max);
        let rarest = tail.map_or(rarest, |tail| tail.rarity(longest).max(rarest));

        let mut entries = vec![(dash(GREEN), counted(games, "game"))];
        entries.extend(tail.map(|Tail { scale, tail_tricks }| {
            (dash(ORANGE), format!("fit: {scale:.2} exp(−n / {tail_tricks:.2})"))
        }));
        let (key, key_height) = key(&entries, HEADING - 4.0, width);
        let top = HEADING + key_height + 12.0;
        let bottom = top + (width * 0.48).clamp(240.0, 440.0);
        let x = Scale { most: (longest * 1.04).max(1.0), from: 64.0, to: width - MARGIN };
        let y = Scale { most: (rarest + 0.1).ceil().min(MAX_DECADES), from: top, to: bottom };

        let mut points: Vec<_> = steps.iter().map(|&(n, rarity)| (x.at(n), y.at(rarity))).collect();
        points.dedup_by(|next, kept| (next.0 - kept.0).hypot(next.1 - kept.1) < 0.5);
        let body = html! {
            (key)
            (axes(x, y))
            @if let Some(&(start, _)) = points.first() {
                @let line = line_through(points);
                path d={ (line) "V" (px(bottom)) "H" (px(start)) "z" } fill=(GREEN) opacity=".1" {}
                path d=(line) fill="none" stroke=(GREEN) stroke-width="2.5" stroke-linejoin="round" {}
            }
            @if let Some(tail) = tail {
                @let ends = [0.0, y.most].map(|rarity| tail.tricks(rarity).clamp(0.0, x.most));
                path d=(line_through(ends.map(|n| (x.at(n), y.at(tail.rarity(n).clamp(0.0, y.most))))))
                    fill="none" stroke=(ORANGE) stroke-width="1.5" stroke-dasharray="6 4" {}
            }
            (self.labelled_marks(tail, x, y))
        };
        let subtitle = "Share of games that last at least n tricks";
        Sheet { width, height: bottom + 56.0, title: self.title, subtitle }.around(body)
    }

    /// The corners of the curve, as tricks and rarity.
    fn steps(&self, listed: u128, games: u128) -> Vec<(f64, f64)> {
        let (mut left, mut shorter) = (listed, None);
        let start = |shortest| if listed < games { shortest as f64 } else { 0.0 };
        let mut corners = Vec::new();
        for (&tricks, &count) in self.histogram.iter().filter(|(_, count)| **count > 0) {
            let rarity = (games as f64 / left as f64).log10();
            let first = shorter.map_or(start(tricks), |shorter| shorter + 1.0);
            corners.extend([(first, rarity), (tricks as f64, rarity)]);
            left -= u128::from(count);
            shorter = Some(tricks as f64);
        }
        corners
    }

    fn labelled_marks(&self, tail: Option<Tail>, x: Scale, y: Scale) -> Markup {
        let mut marks: Vec<_> = self.marks.iter().collect();
        marks.sort_by_key(|mark| mark.tricks);
        let height = |mark: &&Mark| {
            y.at(tail.map_or(y.most, |tail| tail.rarity(mark.tricks as f64).clamp(0.0, y.most)))
        };
        let heights: Vec<_> = marks.iter().map(height).collect();
        let rows = spread(&heights, 15.0, (y.from + 8.0, y.to - 10.0));
        html! {
            @for ((mark, height), row) in marks.into_iter().zip(heights).zip(rows) {
                @let label = format!("{} · {}", mark.label, exact(mark.tricks));
                @let dot = x.at(mark.tricks as f64);
                // A label that was moved up or down must still clear the fit.
                @let fit = tail.map_or(dot, |tail| {
                    x.at(tail.tricks((row - y.from) / (y.to - y.from) * y.most))
                });
                @let left = dot.min(fit) - 24.0;
                @let (end, pad, anchor) = if left > label.chars().count() as f64 * CHARACTER {
                    (left, -4.0, "end")
                } else {
                    (dot.max(fit) + 24.0, 4.0, "start")
                };
                path d=(line_through([(dot, height), (end, row)])) stroke=(BLUE) opacity=".5" {}
                circle cx=(px(dot)) cy=(px(height)) r="4" fill=(BLUE) stroke=(PAPER) {}
                text x=(px(end + pad)) y=(px(row + 4.0)) text-anchor=(anchor) fill=(TEXT) { (label) }
            }
        }
    }
}

fn axes(x: Scale, y: Scale) -> Markup {
    html! {
        g fill=(MUTED) text-anchor="end" {
            @for decade in y.ticks(30.0) {
                @let height = px(y.at(decade as f64));
                path d={ "M" (x.from) " " (height) "H" (x.to) } stroke=(GRID) {}
                text x=(x.from - 8.0) y=(px(height + 4.0)) {
                    @if decade == 0 { "1" } @else { "10" tspan dy="-5" font-size="9" { "−" (decade) } }
                }
            }
        }
        g fill=(MUTED) text-anchor="middle" {
            path d={ "M" (x.from) " " (px(y.to)) "H" (x.to) } stroke=(MUTED) {}
            @for tricks in x.ticks(56.0) {
                @let place = px(x.at(tricks as f64));
                path d={ "M" (place) " " (px(y.to)) "v5" } stroke=(MUTED) {}
                text x=(place) y=(px(y.to + 19.0)) { (exact(tricks)) }
            }
            text x=(px(x.at(x.most / 2.0))) y=(px(y.to + 40.0)) { "n, in tricks" }
        }
    }
}
