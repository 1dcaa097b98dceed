//! The sheet that every picture is drawn on: its colours, heading and key.

use maud::{Markup, PreEscaped, Render, html};

/// A colour for light pages, and its stand-in on dark ones. No two share a light value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ink(&'static str, &'static str);

pub const PAPER: Ink = Ink("#fffefb", "#181c1b");
pub const TEXT: Ink = Ink("#1d2321", "#e9ece8");
pub const MUTED: Ink = Ink("#5d6763", "#a0aaa5");
pub const GRID: Ink = Ink("#e6e4dc", "#2c3331");
pub const FAINT: Ink = Ink("#cfd2cb", "#424b48");
pub const BRANCH: Ink = Ink("#87938d", "#76847e");
pub const GREEN: Ink = Ink("#146c4f", "#5fd0a4");
pub const BLUE: Ink = Ink("#2563b8", "#6fa8f5");
pub const ORANGE: Ink = Ink("#c2510f", "#f79a55");
/// From rare to common.
pub const HEAT: [Ink; 4] = [
    Ink("#f2b134", "#9a5bd0"),
    Ink("#e8702a", "#e2608f"),
    Ink("#c02a4d", "#fb9a4b"),
    Ink("#5b1a78", "#fbe880"),
];

pub const MARGIN: f64 = 24.0;
/// Where the heading ends.
pub const HEADING: f64 = 72.0;
/// About the width of a character at the sheet's font size.
pub const CHARACTER: f64 = 6.9;

impl Render for Ink {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(self.0);
    }
}

/// A picture's size and heading.
pub struct Sheet<'a> {
    pub width: f64,
    pub height: f64,
    pub title: &'a str,
    pub subtitle: &'a str,
}

impl Sheet<'_> {
    /// The whole SVG file.
    ///
    /// Light colours are attributes, so a typesetter that ignores style sheets gets those. The
    /// sheet brings its own paper, as a page's theme need not be the one that the browser prefers.
    pub fn around(&self, body: Markup) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        let inks = [PAPER, TEXT, MUTED, GRID, FAINT, BRANCH, GREEN, BLUE, ORANGE];
        let dark = |Ink(light, dark): Ink| {
            format!("[fill='{light}']{{fill:{dark}}}[stroke='{light}']{{stroke:{dark}}}")
        };
        let dark: String = inks.into_iter().chain(HEAT).map(dark).collect();
        let fitted = |text: &str, size: f64| {
            let natural = text.chars().count() as f64 * CHARACTER * size / 12.0;
            px(size * ((width - 2.0 * MARGIN) / natural).min(1.0))
        };
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } role="img" font-size="12"
                font-family="Inter, 'Helvetica Neue', Arial, sans-serif" {
                title { (self.title) }
                desc { (self.subtitle) }
                style { "@media screen and (prefers-color-scheme:dark){" (PreEscaped(dark)) "}" }
                rect width=(width) height=(height) rx="12" fill=(PAPER) {}
                text x=(MARGIN) y="36" font-size=(fitted(self.title, 18.0)) font-weight="600"
                    fill=(TEXT) { (self.title) }
                text x=(MARGIN) y="56" font-size=(fitted(self.subtitle, 13.0)) fill=(MUTED) {
                    (self.subtitle)
                }
                (body)
            }
        };
        svg.into_string() + "\n"
    }
}

/// Swatches, each drawn around the origin, with their meanings, in rows from `top` down.
/// Also gives the height taken.
pub fn key(entries: &[(Markup, String)], top: f64, sheet_width: f64) -> (Markup, f64) {
    const ROW: f64 = 20.0;
    let (mut x, mut y) = (MARGIN, top);
    let mut place = |meaning: &str| {
        let width = 24.0 + meaning.chars().count() as f64 * CHARACTER;
        if x > MARGIN && x + width > sheet_width - MARGIN {
            (x, y) = (MARGIN, y + ROW);
        }
        let corner = format!("translate({} {})", px(x + 8.0), px(y + ROW / 2.0));
        x += width + 10.0;
        corner
    };
    let markup = html! {
        @for (swatch, meaning) in entries {
            g transform=(place(meaning)) { (swatch) text x="14" y="4" fill=(MUTED) { (meaning) } }
        }
    };
    (markup, y + ROW - top)
}

/// A swatch for an area.
pub fn square(ink: Ink) -> Markup {
    html! { rect x="-6" y="-6" width="12" height="12" rx="2" fill=(ink) {} }
}

/// A swatch for an area that is left blank.
pub fn outline() -> Markup {
    html! { rect x="-6" y="-6" width="12" height="12" rx="2" fill="none" stroke=(BRANCH) {} }
}

/// A swatch for a line.
pub fn dash(ink: Ink) -> Markup {
    html! { path d="M-8 0h16" stroke=(ink) stroke-width="2.5" {} }
}

/// Rounds a coordinate, since further digits only make the file larger.
pub fn px(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}

/// Path data for a line through the points.
pub fn line_through(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let pairs: Vec<_> = points.into_iter().map(|(x, y)| format!("{} {}", px(x), px(y))).collect();
    format!("M{}", pairs.join(" "))
}
