//! A family as a picture, or as a graph for Graphviz.

use std::io::{self, Write};

use bmn_engine::{Family, Member};
use bmn_rules::{Deal, Seat};
use maud::{Markup, html};

use crate::words::counted;
use crate::{
    Layout,
    game::named,
    sheet::{BLUE, BRANCH, GREEN, HEADING, MARGIN, ORANGE, PAPER, Sheet, TEXT, dash, key, px},
};

const WIDTH: f64 = 880.0;
/// With more positions than this, their dots would hide the branches.
const MAX_DOTTED: usize = 8_000;

/// How a position is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// The hands differ in size.
    Uneven,
    /// A fair deal.
    Fair,
    /// A fair deal that the second player leads, in the seats of the deal that was asked about.
    FairSecondLeads,
}

impl Marker {
    /// The marker for a member of a family.
    pub fn of(member: &Member) -> Marker {
        match (member.balanced, member.leader) {
            (false, _) => Marker::Uneven,
            (true, Some(Seat::Second)) => Marker::FairSecondLeads,
            (true, _) => Marker::Fair,
        }
    }

    /// Entries for a key: each kind of fair deal that the family has, with their number.
    pub(crate) fn meanings(family: &Family) -> Vec<(Markup, String)> {
        let entry = |(marker, meaning): (Marker, &str)| {
            let count = family.members().iter().filter(|&it| Marker::of(it) == marker).count();
            (count > 0).then(|| (marker.draw((0.0, 0.0), 4.5), format!("{meaning} ({count})")))
        };
        [(Marker::Fair, "fair deal"), (Marker::FairSecondLeads, "fair, second player leads")]
            .into_iter()
            .filter_map(entry)
            .collect()
    }

    pub(crate) fn draw(self, (x, y): (f64, f64), size: f64) -> Markup {
        let half = px(size * 1.3);
        html! {
            @if self == Marker::FairSecondLeads {
                path d=(format!("M{x} {y}m0-{half}l{half} {half}-{half} {half}-{half}-{half}z")) fill=(ORANGE) {}
            } @else {
                circle cx=(x) cy=(y) r=(px(size)) fill=(BLUE) {}
            }
        }
    }
}

/// The family of `deal`, as an SVG file.
pub fn family_svg(family: &Family, deal: &Deal) -> String {
    let members = family.members();
    let start = family.index_of(deal).expect("a deal is in its own family");
    let layout = Layout::of(family, start);
    let fair = family.balanced().count();
    let endless = family.outcome().period().is_some();

    let halo = |(x, y): (f64, f64), unit: f64| {
        html! { circle cx=(x) cy=(y) r=(px(8.0 * unit)) fill="none" stroke=(TEXT) stroke-width=(px(1.5 * unit)) {} }
    };
    let game = if endless { "its game and cycle" } else { "its game" };
    let mut entries =
        vec![(halo((0.0, 0.0), 0.8), "this deal".to_owned()), (dash(GREEN), game.into())];
    entries.extend(Marker::meanings(family));
    let (key, key_height) = key(&entries, HEADING - 4.0, WIDTH);

    let [low, high] = layout.bounds().map(|(x, y)| (f64::from(x), f64::from(y)));
    let unit = ((high.0 - low.0).max(high.1 - low.1) / (WIDTH - 3.0 * MARGIN)).max(20.0);
    let (top, height) = (HEADING + key_height + 16.0, (high.1 - low.1) / unit);
    let shift = (px(WIDTH / 2.0 - (low.0 + high.0) / 2.0 / unit), px(top - low.1 / unit));
    let at = |index: usize| (f64::from(layout.points[index].0), f64::from(layout.points[index].1));
    let dots = |points: &[(i32, i32)]| -> String {
        points.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect()
    };
    let crowding = (members.len() as f64).log10();
    let body = html! {
        (key)
        g transform=(format!("translate({} {})scale({:.6})", shift.0, shift.1, 1.0 / unit)) {
            g fill="none" stroke-linecap="round" stroke-linejoin="round" {
                path d=(layout.branches) stroke=(BRANCH) stroke-width=(px(unit * (1.6 - 0.28 * crowding).max(0.2))) {}
                @if members.len() <= MAX_DOTTED {
                    path d=(dots(&layout.points)) stroke=(BRANCH) stroke-width=(px(unit * (7.0 - 1.5 * crowding))) {}
                }
                path d=(layout.game) stroke=(GREEN) stroke-width=(px(unit * if members.len() > MAX_DOTTED { 1.2 } else { 2.2 })) {}
                path d=(dots(&layout.points[..family.roots()])) stroke=(GREEN) stroke-width=(px(unit * 6.0)) {}
            }
            @let size = unit * (40.0 / (fair as f64).sqrt()).clamp(1.4, 5.0);
            g class="fair" stroke=(PAPER) stroke-width=(px(size / 5.0)) {
                @for index in family.balanced() { (Marker::of(&members[index]).draw(at(index), size)) }
            }
            (halo(at(start), unit))
        }
    };
    let end = if endless {
        format!("a cycle of {}", family.roots())
    } else {
        "one last trick".to_owned()
    };
    let title = format!(
        "{} behind {end}, with {}",
        counted(members.len() as u128, "position"),
        counted(fair as u128, "fair deal"),
    );
    let subtitle = format!("The family of {}", named(deal));
    Sheet { width: WIDTH, height: top + height + 1.5 * MARGIN, title: &title, subtitle: &subtitle }
        .around(body)
}

/// Writes the family in Graphviz's language, with an edge for each trick. Nodes are named by their hands.
pub fn write_family_dot(family: &Family, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "digraph family {{")?;
    writeln!(out, "  node [shape=point, fontname=monospace];")?;
    for (index, member) in family.members().iter().enumerate() {
        let position = family.position(index);
        let look = match Marker::of(member) {
            Marker::Uneven => "",
            Marker::Fair => " [shape=box, color=blue, class=fair]",
            Marker::FairSecondLeads => {
                " [shape=octagon, color=orange, class=\"fair second-leads\"]"
            }
        };
        writeln!(out, "  \"{position}\"{look};")?;
        if let Some(next) = member.next {
            let look = if index < family.roots() {
                " [color=darkgreen, penwidth=3, class=cycle]"
            } else {
                ""
            };
            writeln!(out, "  \"{position}\" -> \"{}\"{look};", family.position(next))?;
        }
    }
    writeln!(out, "}}")
}
