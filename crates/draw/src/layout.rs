//! Where each position of a family goes on the page.

use std::{
    f64::consts::{PI, TAU},
    iter::{repeat_n, successors},
};

use bmn_engine::{Family, Member};

use crate::spread::spread;

/// Half the width of a layout. It is large so that whole numbers are precise enough.
const REACH: f64 = 10_000.0;

/// A finite family deeper than this is wound into a spiral, as it is far longer than it is wide.
const MAX_STRAIGHT_TRICKS: u64 = 100;

type Point = (i32, i32);

/// A family laid out about the origin, with no two branches crossing.
///
/// A cycle is a ring that runs clockwise, with its trees outside. A finite game's tree flows to the
/// right, or into the middle of a spiral. Lines are SVG path data, which a canvas also reads.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The place of each member.
    pub points: Vec<Point>,
    /// A line from each member outside the cycle to the next.
    pub branches: String,
    /// The game from the deal that was asked about: to its last trick, or once round its cycle.
    pub game: String,
    /// How far the ring reaches, which may be beyond every member.
    ring: i32,
}

impl Layout {
    /// Lays out `family`, and traces the game from member number `start`.
    pub fn of(family: &Family, start: usize) -> Layout {
        let members = family.members();
        let next = |&index: &usize| members[index].next.filter(|_| index >= family.roots());
        let game: Vec<usize> = successors(Some(start), next).collect();
        match family.outcome().period() {
            Some(_) => ring(members, family.roots(), &game),
            None => ribbon(members, &game),
        }
    }

    /// The least and the greatest coordinates.
    pub fn bounds(&self) -> [Point; 2] {
        let ring = [(-self.ring, -self.ring), (self.ring, self.ring)];
        let start = if self.ring > 0 { ring } else { [self.points[0]; 2] };
        self.points.iter().fold(start, |[low, high], &(x, y)| {
            [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
        })
    }
}

fn depth(members: &[Member]) -> u64 {
    members.last().map_or(0, |deepest| deepest.to_root.tricks)
}

fn polar(radius: f64, angle: f64) -> Point {
    ((radius * angle.sin()).round() as i32, (-radius * angle.cos()).round() as i32)
}

/// Gives each leaf its own angle, and each other member the angles of its leaves.
fn ring(members: &[Member], roots: usize, game: &[usize]) -> Layout {
    let trees = || (roots..members.len()).filter_map(|index| Some((index, members[index].next?)));
    // Fair deals often come as siblings, whose marks would otherwise hide each other.
    let fair = members.iter().filter(|member| member.balanced).count();
    let fair_room = (members.len() as f64 / (fair as f64 * 2.5).max(120.0)).max(1.0);
    let mut leaves = vec![0.0_f64; members.len()];
    for (index, next) in trees().rev() {
        leaves[index] = leaves[index].max(if members[index].balanced { fair_room } else { 1.0 });
        leaves[next] += leaves[index];
    }
    // Even a root with no tree needs room.
    let padding = (leaves[..roots].iter().sum::<f64>() / roots as f64 * 0.25).max(1.0);
    let mut free = vec![0.0; members.len()];
    let mut angles = vec![0.0; members.len()];
    let mut total = 0.0;
    for root in 0..roots {
        (free[root], angles[root]) = (total, total + leaves[root] / 2.0);
        total += leaves[root] + padding;
    }
    for (index, next) in trees() {
        (free[index], angles[index]) = (free[next], free[next] + leaves[index] / 2.0);
        free[next] += leaves[index];
    }
    angles.iter_mut().for_each(|angle| *angle *= TAU / total);

    let inner = REACH * 0.4;
    let step = (REACH - inner) / depth(members).max(3) as f64;
    let radius = |index: usize| inner + step * members[index].to_root.tricks as f64;
    let points: Vec<_> = (0..members.len()).map(|at| polar(radius(at), angles[at])).collect();
    let at = |(x, y): Point| format!("{x} {y}");
    let arc = |radius: f64, from: f64, to: f64| {
        let (large, clockwise) = (u8::from((to - from).abs() > PI), u8::from(to > from));
        format!("A{radius:.0} {radius:.0} 0 {large} {clockwise} {}", at(polar(radius, to)))
    };
    // Inwards, round the ring to the next member's angle, and inwards again.
    let edge = |index: usize| {
        let next = members[index].next.unwrap_or(index);
        let (from, to, bend) = (angles[index], angles[next], radius(index) - step * 0.6);
        let turn = format!("{} {}", at(polar(bend, from)), arc(bend, from, to));
        format!("M{} {}L{}", at(points[index]), turn, at(points[next]))
    };
    let circle = format!("M0 {}{}{}", -inner, arc(inner, 0.0, PI), arc(inner, PI, TAU));
    let lead_in: String = game[..game.len() - 1].iter().map(|&index| edge(index)).collect();
    let branches = (roots..members.len()).map(edge).collect();
    Layout { points, branches, game: lead_in + &circle, ring: inner as i32 }
}

/// Sets the members of each depth side by side, each as near to its next as the others allow.
fn ribbon(members: &[Member], game: &[usize]) -> Layout {
    let levels = || members.chunk_by(|one, other| one.to_root.tricks == other.to_root.tricks);
    let widest = levels().map(<[Member]>::len).max().unwrap_or(1);
    // A spiral is short of room, so it squeezes its few widest levels for the sake of the others.
    let straight = depth(members) <= MAX_STRAIGHT_TRICKS;
    let gap = 1.0 / (widest as f64 * if straight { 1.0 } else { 0.5 }).max(12.0);
    let mut offsets: Vec<f64> = Vec::with_capacity(members.len());
    for level in levels() {
        let mut wanted = Vec::new();
        let mut own_slots = Vec::new();
        for member in level {
            // A fair deal keeps empty slots on both sides, for its mark.
            let margin = if member.balanced { 2 } else { 0 };
            own_slots.push(wanted.len() + margin);
            wanted.extend(repeat_n(member.next.map_or(0.0, |next| offsets[next]), 2 * margin + 1));
        }
        let drift = (wanted[0] + wanted[wanted.len() - 1]) / 2.0;
        wanted.iter_mut().for_each(|offset| *offset -= drift * 0.1);
        let slots = spread(&wanted, gap, (-0.5, 0.5));
        offsets.extend(own_slots.into_iter().map(|slot| slots[slot]));
    }

    let depth = depth(members);
    let place = |(member, offset): (&Member, f64)| {
        let along = member.to_root.tricks as f64 / depth.max(8) as f64;
        if straight {
            (((1.0 - 2.0 * along) * REACH) as i32, (offset * 0.8 * REACH) as i32)
        } else {
            spiral(along, offset, (depth as f64).sqrt() / 10.0)
        }
    };
    let points: Vec<Point> = members.iter().zip(offsets).map(place).collect();
    let edge = |index: usize| {
        let ((x, y), (to_x, to_y)) = (points[index], points[members[index].next.unwrap_or(index)]);
        format!("M{x} {y}l{} {}", to_x - x, to_y - y)
    };
    let branches = (1..members.len()).map(edge).collect();
    let game = game.iter().map(|&index| edge(index)).collect();
    Layout { points, branches, game, ring: 0 }
}

/// The point at a share of the way out along a spiral, and a share of its width off the centre.
fn spiral(along: f64, offset: f64, turns: f64) -> Point {
    const HOLE: f64 = 0.7;
    let pitch = REACH / (HOLE + turns + 0.5);
    // Equal lengths of ribbon cover equal areas.
    let winding = (HOLE.powi(2) + along * ((HOLE + turns).powi(2) - HOLE.powi(2))).sqrt();
    polar(pitch * (winding + offset * 0.92), -TAU * winding)
}
