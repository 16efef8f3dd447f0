//! Putting the arms of each junction in order, and merging the arcs that overlap.
//!
//! This also finishes the list of crowded edges. The search has tested the ends of every two edges
//! whose boxes meet. Where two edges have a common point, the distance of one from the other grows
//! away from it, so it remains to test the next junction along each.

use std::cmp::Ordering;

use super::clearance::Clearance;
use super::contacts::boxes_share_more;
use super::graph::{Graph, Junction, NONE, Use, is_inside, segment};
use crate::geometry::{Point, Segment};
use crate::index::slots;
use crate::predicates::{Sign, compare_directions, orient2d};
use crate::support::vector::{AHEAD, prefetch};

/// At a junction with more arms than this, testing each pair costs more than calling them crowded.
const MOST_TESTED: usize = 8;

/// The sectors that lead right, left, down and up. The boxes of two arms in one of these share more than
/// their corner.
const SHARING_A_SIDE: [u8; 4] = [0b0000_0111, 0b0111_0000, 0b1100_0001, 0b0001_1100];

/// An arm with its direction.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    direction: Segment,
    arm: u32,
    /// The quadrants and the four directions along the axes, numbered in the order of directions.
    sector: u8,
}

impl Ray {
    #[inline(always)]
    fn new(direction @ Segment { start, end }: Segment, arm: u32) -> Self {
        let side = |along: fn(Point) -> f64| {
            usize::from(along(start) <= along(end)) + usize::from(along(start) < along(end))
        };
        static SECTORS: [[u8; 3]; 3] = [[6, 5, 4], [7, 0, 3], [0, 1, 2]];
        Self { direction, arm, sector: SECTORS[side(Point::x)][side(Point::y)] }
    }

    #[inline(always)]
    fn compare(&self, other: &Self) -> Ordering {
        self.sector
            .cmp(&other.sector)
            .then_with(|| compare_directions(self.direction, other.direction))
    }
}

/// Turns the list of each junction's arms into its clockwise ring. `rays` is scratch space.
pub(super) fn order(
    points: &[Point],
    clearance: Clearance,
    graph: &mut Graph,
    rays: &mut Vec<Ray>,
) {
    for junction in 0..graph.junctions.len() {
        if let Some(later) = graph.junctions.get(junction + AHEAD).filter(|it| it.arm != NONE) {
            prefetch(&graph.arcs[later.arm as usize / 2]);
            prefetch(&graph.clockwise[later.arm as usize]);
            later.site.iter().for_each(|&at| prefetch(&points[at as usize / 2]));
        }
        let mut arm = graph.junctions[junction].arm;
        if arm == NONE {
            continue;
        }
        // Both edges of a crossing pass through, so its arms are in pairs of consecutive numbers.
        if !graph.junctions[junction].is_vertex() {
            let other = graph.clockwise[arm as usize - 1];
            if graph.clockwise[other as usize - 1] == NONE {
                order_crossing(points, clearance, graph, [other, arm]);
                continue;
            }
        }
        if order_apart(points, graph, junction) {
            continue;
        }
        rays.clear();
        while arm != NONE {
            rays.push(Ray::new(graph.direction(points, arm), arm));
            arm = graph.clockwise[arm as usize];
        }
        test_neighbours(clearance, graph, graph.junctions[junction].point, rays);
        // Of arcs that overlap, the first that has a use stays.
        let rank = |ray: &Ray| (graph.uses(ray.arm / 2).next().is_none(), ray.arm);
        rays.sort_unstable_by(|a, b| a.compare(b).then_with(|| rank(a).cmp(&rank(b))));
        rays.dedup_by(|later, first| {
            let overlaps = first.compare(later).is_eq();
            if overlaps {
                merge(graph, later.arm, first.arm);
            }
            overlaps
        });
        let mut before = rays[rays.len() - 1].arm;
        for &Ray { arm, .. } in &*rays {
            graph.clockwise[arm as usize] = std::mem::replace(&mut before, arm);
        }
        graph.junctions[junction].arm = before;
    }
    test_bends(points, clearance, graph);
}

/// Orders arms that each have a sector of their own, if [`test_neighbours`] would have nothing to test. That
/// is usual where rings close, touch or share a border.
#[inline(always)]
fn order_apart(points: &[Point], graph: &mut Graph, junction: usize) -> bool {
    let Junction { point: here, mut arm, .. } = graph.junctions[junction];
    let (mut arms, mut taken, mut has_next) = ([NONE; 8], 0u8, false);
    while arm != NONE {
        let sector = Ray::new(graph.direction(points, arm), arm).sector;
        let next = next_inside(graph, arm);
        if taken >> sector & 1 == 1 || next == Some(here) {
            return false;
        }
        (arms[usize::from(sector % 8)], taken) = (arm, taken | 1 << sector);
        has_next |= next.is_some();
        arm = graph.clockwise[arm as usize];
    }
    if has_next && SHARING_A_SIDE.iter().any(|side| (taken & side).count_ones() > 1) {
        return false;
    }
    let mut before = arms[taken.ilog2() as usize];
    graph.junctions[junction].arm = before;
    for (_, sector) in slots(taken.into()) {
        graph.clockwise[arms[sector] as usize] = std::mem::replace(&mut before, arms[sector]);
    }
    true
}

/// Orders the four arms of two edges that cross, given the two that leave along them.
#[inline(always)]
fn order_crossing(points: &[Point], clearance: Clearance, graph: &mut Graph, [a, b]: [u32; 2]) {
    let edges = [graph.edge(a), graph.edge(b)];
    let [s, t] = [segment(points, edges[0]), segment(points, edges[1])];
    let is_clear = |arm: u32, other: Segment| {
        let gauge = clearance.gauge(other);
        let clears = |arm| next_inside(graph, arm).is_none_or(|it| gauge.clears(gauge.turn(it)));
        clears(arm) & clears(arm - 1)
    };
    if !(is_clear(a, t) & is_clear(b, s)) {
        graph.crowded.edges.extend(edges);
    }
    let is_left = orient2d(s.start, s.end, t.end) == Sign::Positive;
    let [right, left] = [b - u32::from(is_left), b - u32::from(!is_left)];
    for (arm, next) in [(a, right), (right, a - 1), (a - 1, left), (left, a)] {
        graph.clockwise[arm as usize] = next;
    }
}

/// The junction that an arm leads to, if that is inside the edge by which it leaves.
#[inline(always)]
fn next_inside(graph: &Graph, arm: u32) -> Option<Point> {
    let (arc, far) = (&graph.arcs[arm as usize / 2], !arm as usize & 1);
    let is_next = is_inside(arc.positions[far]) & (arc.edges()[0] == arc.edges()[1]);
    is_next.then(|| graph.junctions[arc.junctions[far] as usize].point)
}

fn test_neighbours(clearance: Clearance, graph: &mut Graph, here: Point, rays: &[Ray]) {
    let is_near = |own: &Ray| {
        next_inside(graph, own.arm).is_some_and(|point| {
            let is_near = |other: &Ray| {
                other.arm != own.arm
                    && boxes_share_more(here, [own.direction.end, other.direction.end])
                    && passes_near(clearance, other.direction, own.direction, point)
            };
            rays.len() > MOST_TESTED || point == here || rays.iter().any(is_near)
        })
    };
    if rays.iter().any(is_near) {
        for &Ray { arm, .. } in rays {
            graph.crowded.edges.push(graph.edge(arm));
        }
    }
}

/// Tests the junction next to each bend against the edge beyond the bend.
fn test_bends(points: &[Point], clearance: Clearance, graph: &mut Graph) {
    for arc in graph.arcs.iter().filter(|arc| arc.edges()[0] < arc.edges()[1]) {
        let [first, last] = arc.edges();
        for (end, edges) in [[first, first + 1], [last, last - 1]].into_iter().enumerate() {
            if is_inside(arc.positions[end]) {
                let point = graph.junctions[arc.junctions[end] as usize].point;
                if passes_near(
                    clearance,
                    segment(points, edges[1]),
                    segment(points, edges[0]),
                    point,
                ) {
                    graph.crowded.edges.extend(edges);
                }
            }
        }
    }
}

/// Whether the point of `own` that rounds to `point` may be near the line of `other`, and not on it.
/// The two have a point in common.
#[inline(always)]
fn passes_near(clearance: Clearance, other: Segment, own: Segment, point: Point) -> bool {
    let gauge = clearance.gauge(other);
    let is_off = |end| orient2d(other.start, other.end, end) != Sign::Zero;
    !gauge.clears(gauge.turn(point))
        && other.ascending() != own.ascending()
        && (is_off(own.start) || is_off(own.end))
}

/// Makes the arc of `arm` a use of that of `kept`, which leaves the same way. Each vertex of either
/// is a junction, so both lie within one edge, and they end together.
fn merge(graph: &mut Graph, arm: u32, kept: u32) {
    if graph.distinct(arm) == arm {
        let uses: Vec<Use> = graph.uses(arm / 2).collect();
        for it in uses {
            graph.add_use(
                kept / 2,
                Use { is_reversed: it.is_reversed ^ ((arm ^ kept) & 1 == 1), ..it },
            );
        }
        graph.arcs[arm as usize / 2].arm = kept ^ (arm & 1);
    }
}
