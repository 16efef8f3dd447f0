//! Whether a polygon of one small ring is valid, with no tree and no allocation. Most features of a map are such.

use super::boxes::{FAN, slots};
use super::contacts::{doubles_back, may_double_back};
use crate::geometry::{Geometry, Point, Segment, all_finite};
use crate::intersect::kind;
use crate::support::vector::{Instructions, Kernel, Lanes, MAX_WIDTH};

/// Each edge is tried against each other, so past this many vertices a tree is quicker.
const MOST_VERTICES: usize = 200;

/// Whether it is one polygon of one small ring, and valid.
#[inline]
pub(crate) fn is_small_valid_ring(geometry: &Geometry) -> bool {
    let Some(ring) = geometry.only_ring() else { return false };
    (4..=MOST_VERTICES).contains(&ring.len())
        && ring.first() == ring.last()
        && all_finite(ring)
        && is_simple(ring, Instructions::widest())
}

/// The numbers that the columns of a ring take.
const fn room(vertices: usize) -> usize {
    2 * (vertices + vertices / 2 + MAX_WIDTH + 2)
}

fn is_simple(ring: &[[f64; 2]], instructions: Instructions) -> bool {
    match ring.len() {
        ..=32 => instructions.run(IsSimple(ring, &mut [0.0; room(32)])),
        _ => instructions.run(IsSimple(ring, &mut [0.0; room(MOST_VERTICES)])),
    }
}

/// Tries each edge against those of the half ring that follows it, a vector of edges at a time.
struct IsSimple<'a>(&'a [[f64; 2]], &'a mut [f64]);

impl Kernel for IsSimple<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let (ring, half) = (self.0, self.1.len() / 2);
        let ((xs, ys), mut edges) = (self.1[..2 * half].split_at_mut(half), 0);
        for (&[x, y], next) in ring.iter().zip(&ring[1..]) {
            (xs[edges], ys[edges]) = (x, y);
            edges += usize::from((x != next[0]) | (y != next[1]));
        }
        if edges < 3 {
            return false;
        }
        for at in 0..edges / 2 + L::WIDTH + 1 {
            (xs[edges + at], ys[edges + at]) = (xs[at], ys[at]);
        }
        let (xs, ys) = (&*xs, &*ys);
        let point = |at: usize| Point::from_finite(xs[at], ys[at]);
        let edge = |at: usize| Segment::new(point(at), point(at + 1));
        for first in (0..edges).step_by(L::WIDTH) {
            let own = (1 << L::WIDTH.min(edges - first)) - 1;
            let corners = [
                load(lanes, xs, ys, first),
                load(lanes, xs, ys, first + 1),
                load(lanes, xs, ys, first + 2),
            ];
            for (_, lane) in slots(u64::from(may_double_back(lanes, corners)) & own) {
                if doubles_back(
                    point(first + lane),
                    point(first + lane + 1),
                    point(first + lane + 2),
                ) {
                    return false;
                }
            }
            let ([ax, ay], [bx, by]) = (corners[0], corners[1]);
            let (left, right) = (lanes.min(ax, bx), lanes.max(ax, bx));
            let (bottom, top) = (lanes.min(ay, by), lanes.max(ay, by));
            let mut to = corners[2];
            for gap in (2..edges / 2 + 1).step_by(FAN) {
                let mut near = 0;
                for step in 0..FAN.min(edges / 2 + 1 - gap) {
                    let [cx, cy] = to;
                    to = load(lanes, xs, ys, first + gap + step + 1);
                    let meets = lanes.less_or_equal(left, lanes.max(cx, to[0]))
                        & lanes.less_or_equal(lanes.min(cx, to[0]), right)
                        & lanes.less_or_equal(bottom, lanes.max(cy, to[1]))
                        & lanes.less_or_equal(lanes.min(cy, to[1]), top);
                    near |= u64::from(meets) << (FAN * step);
                }
                for (step, lane) in slots(near & (own * (u64::MAX / 0xff))) {
                    if kind(edge(first + lane), edge(first + lane + gap + step)).is_some() {
                        return false;
                    }
                }
            }
        }
        true
    }
}

#[inline(always)]
fn load<L: Lanes>(lanes: L, xs: &[f64], ys: &[f64], at: usize) -> [L::Floats; 2] {
    [lanes.load(&xs[at..at + L::WIDTH]), lanes.load(&ys[at..at + L::WIDTH])]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intersect::Kind;
    use crate::testing::Random;

    #[test]
    fn every_instruction_set_finds_a_ring_simple_if_only_neighbours_meet() {
        let (mut random, mut simple) = (Random::new(25), 0);
        for round in 0..6_000 {
            let (corners, size) = (
                3 + round % if round % 8 == 0 { MOST_VERTICES - 3 } else { 60 },
                [2.0, 9.0, 60.0, 900.0][random.below(4)],
            );
            let ring = Vec::from_iter(
                random.star(corners).iter().map(|at| at.map(|it| (it * size).round())),
            );
            let mut points = Vec::from_iter(ring.iter().map(|&[x, y]| Point::from_finite(x, y)));
            points.dedup();
            let edges = Vec::from_iter(points.windows(2).map(|it| Segment::new(it[0], it[1])));
            let is_fine = |a: usize, b: usize| {
                let are_neighbours = b - a == 1 || b - a == edges.len() - 1;
                kind(edges[a], edges[b]) == are_neighbours.then_some(Kind::Joint)
            };
            let expected =
                edges.len() > 2 && (0..edges.len()).all(|b| (0..b).all(|a| is_fine(a, b)));
            for instructions in Instructions::all() {
                assert_eq!(is_simple(&ring, instructions), expected, "{ring:?}");
            }
            simple += usize::from(expected);
        }
        assert!((1_000..5_000).contains(&simple), "{simple}");
    }
}
