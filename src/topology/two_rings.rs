//! The commonest small job, which needs no graph: two simple rings in general position.
//!
//! Each vertex and each crossing is measured against each edge. If all are clear of the edges that they
//! are not on, the rings are simple, they only cross, and rounding changes nothing. A result is then a
//! walk that changes rings at each crossing (Weiler and Atherton, 1977). Anything else is declined.

use super::arrangement::{Clearance, segment};
use super::rounding::Outline;
use crate::exact::Crossing;
use crate::geometry::{Bounds, Point, all_finite, most};
use crate::predicates::{encloses, round_crossing};
use crate::support::vector::{Instructions, Kernel, Lanes};

/// The most points of both rings, and the most crossings. Each has a bit in a mask.
const MOST: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Cross {
    point: Point,
    /// Of the first ring and the second.
    edges: [u8; 2],
    /// Whether that ring goes into the other here.
    enters: [bool; 2],
    /// Its place in the order along that ring.
    ranks: [u8; 2],
}

/// Scratch space, and the rings that it last accepted.
#[derive(Clone, Debug, Default)]
pub(crate) struct TwoRings {
    points: Vec<Point>,
    /// Where each ring's first point is, and the repeat of that.
    ends: [[usize; 2]; 2],
    is_counterclockwise: [bool; 2],
    crosses: Vec<Cross>,
    /// The crossings along each ring: the edge, a coordinate that grows along it, and the number.
    orders: [Vec<(u8, f64, u8)>; 2],
}

impl TwoRings {
    /// Takes two rings, and tells whether they are small, simple and in general position.
    pub(crate) fn accept(&mut self, rings: [&[[f64; 2]]; 2]) -> bool {
        self.accept_on(rings, Instructions::widest())
    }

    fn accept_on(&mut self, rings: [&[[f64; 2]]; 2], set: Instructions) -> bool {
        let is_ring = |it: &[[f64; 2]]| it.len() > 3 && it.first() == it.last() && all_finite(it);
        let [a, b] = rings.map(<[_]>::len);
        if a + b > MOST || !is_ring(rings[0]) || !is_ring(rings[1]) {
            return false;
        }
        self.points.clear();
        for ring in rings {
            self.points.extend(ring.iter().map(|&[x, y]| Point::from_finite(x, y)));
        }
        self.ends = [[0, a - 1], [a, a + b - 1]];
        set.run(Survey(self)).is_some() && self.order(0) && self.order(1)
    }

    /// Adds the rings that bound a region. It has the parts of each ring that are `inside` the other, or
    /// else those outside, and lies within that ring or `beyond` it.
    pub(crate) fn draw(&self, inside: [bool; 2], beyond: [bool; 2], outline: &mut Outline) {
        let is_forward = [0, 1].map(|ring| self.is_counterclockwise[ring] != beyond[ring]);
        if self.crosses.is_empty() {
            for ring in (0..2).filter(|&ring| self.is_within_other(ring) == inside[ring]) {
                let [first, last] = self.ends[ring];
                outline.add_ring(|into| extend(into, &self.points[first..last], is_forward[ring]));
            }
            return;
        }
        let is_start = |cross: &Cross| (cross.enters[0] == inside[0]) == is_forward[0];
        let mut starts = (0..)
            .zip(&self.crosses)
            .fold(0, |all, (number, cross)| all | u64::from(is_start(cross)) << number);
        while starts != 0 {
            let mut here = starts.trailing_zeros() as usize;
            outline.add_ring(|into| {
                while starts >> here & 1 == 1 {
                    starts ^= 1 << here;
                    here = self.follow(0, here, is_forward[0], into);
                    here = self.follow(1, here, is_forward[1], into);
                }
            });
        }
    }

    /// Adds a crossing and the vertices from there to the next along a ring, and gives the next.
    #[inline(always)]
    fn follow(&self, ring: usize, from: usize, is_forward: bool, into: &mut Vec<Point>) -> usize {
        let (order, here) = (&self.orders[ring], usize::from(self.crosses[from].ranks[ring]));
        let there = here + if is_forward { 1 } else { order.len() - 1 };
        let there = if there < order.len() { there } else { there - order.len() };
        let [low, high] = if is_forward { [here, there] } else { [there, here] };
        let [start, end] = [low, high].map(|rank| usize::from(order[rank].0) + 1);
        into.push(self.crosses[from].point);
        if low < high {
            extend(into, &self.points[start..end], is_forward);
        } else {
            let [first, last] = self.ends[ring];
            let parts = [&self.points[start..last], &self.points[first..end]];
            extend(into, parts[usize::from(!is_forward)], is_forward);
            extend(into, parts[usize::from(is_forward)], is_forward);
        }
        order[there].2.into()
    }

    /// Sorts the crossings along a ring. Rounding is monotonic, so coordinates that differ give the exact
    /// order. It fails if two do not.
    #[inline]
    fn order(&mut self, ring: usize) -> bool {
        let order = &mut self.orders[ring];
        order.clear();
        order.extend((0..).zip(&self.crosses).map(|(number, cross)| {
            let edge = segment(&self.points, cross.edges[ring].into());
            let [x, y] = [edge.end.x() - edge.start.x(), edge.end.y() - edge.start.y()];
            let along = [cross.point.x() * x.signum(), cross.point.y() * y.signum()];
            (cross.edges[ring], along[usize::from(x.abs() < y.abs())], number)
        }));
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (rank, &(_, _, number)) in (0..).zip(&*order) {
            self.crosses[usize::from(number)].ranks[ring] = rank;
        }
        order.windows(2).all(|two| (two[0].0, two[0].1) != (two[1].0, two[1].1))
    }

    /// For rings that do not meet.
    fn is_within_other(&self, ring: usize) -> bool {
        let (point, [first, last]) = (self.points[self.ends[ring][0]], self.ends[1 - ring]);
        encloses((first..last).map(|edge| segment(&self.points, edge as u32)), point)
    }
}

#[inline(always)]
fn extend(into: &mut Vec<Point>, points: &[Point], is_forward: bool) {
    if is_forward { into.extend_from_slice(points) } else { into.extend(points.iter().rev()) }
}

#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// Finds the crossings and the way that each ring runs, or fails.
struct Survey<'a>(&'a mut TwoRings);

impl Kernel for Survey<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<()> {
        let TwoRings { points, ends, is_counterclockwise, crosses, .. } = self.0;
        let (mut columns, mut largest) = ([[0.0; MOST]; 2], 0.0);
        for (number, point) in points.iter().enumerate() {
            [columns[0][number], columns[1][number]] = point.to_array();
            largest = most(largest, most(point.x().abs(), point.y().abs()));
        }
        let clearance = Clearance::new(largest);
        let gauge = |edge: usize| clearance.gauge(segment(points, edge as u32));
        let edges = ((1 << ends[1][1]) - 1) ^ (1 << ends[0][1]);

        // For each edge: the points clear on its left, the edges with both ends clear on one side of
        // its line, and those with one on each.
        let [mut lefts, mut apart, mut astride] = [[0u64; MOST]; 3];
        for edge in bits(edges) {
            let [left, right] = gauge(edge).sides(lanes, &columns, points.len());
            lefts[edge] = left;
            apart[edge] = (left & (left >> 1)) | (right & (right >> 1));
            astride[edge] = (left & (right >> 1)) | (right & (left >> 1));
            let [first, last] = ends[usize::from(edge > ends[0][1])];
            let before = if edge == first { last - 1 } else { edge - 1 };
            let after = if edge + 1 == last { first } else { edge + 1 };
            let neighbours = 1 << before | 2 << after;
            ((left | right) & neighbours == neighbours).then_some(())?;
            apart[edge] |= 1 << before | 1 << after;
        }
        for (ring, [first, last]) in ends.iter().copied().enumerate() {
            // No corner is straight, so one of least x is convex.
            let lesser = |a: usize, b: usize| if columns[0][b] < columns[0][a] { b } else { a };
            let corner = (first + 1..last).fold(first, lesser);
            let before = if corner == first { last - 1 } else { corner - 1 };
            is_counterclockwise[ring] = lefts[corner] >> before & 1 == 1;
        }

        crosses.clear();
        let mut crosses_on = [0u64; MOST];
        for e in bits(edges) {
            let later = edges & !apart[e] & (u64::MAX << e << 1);
            for f in bits(later).filter(|&f| apart[f] >> e & 1 == 0) {
                let [s, t] = [e, f].map(|edge| segment(points, edge as u32));
                if (astride[e] >> f) & (astride[f] >> e) & 1 == 0 {
                    let [s, t] = [s, t].map(|it| Bounds::between(it.start, it.end));
                    (!s.meets(t)).then_some(())?;
                    continue;
                }
                (e < ends[0][1] && ends[0][1] < f && crosses.len() < MOST).then_some(())?;
                let (point, number) = (round_crossing(&Crossing([s, t])), crosses.len());
                [columns[0][number], columns[1][number]] = point.to_array();
                crosses_on[e] |= 1 << number;
                crosses_on[f] |= 1 << number;
                let enters = [
                    (lefts[f] >> e & 1 == 0) == is_counterclockwise[1],
                    (lefts[e] >> f & 1 == 0) == is_counterclockwise[0],
                ];
                crosses.push(Cross { point, edges: [e as u8, f as u8], enters, ranks: [0; 2] });
            }
        }
        let mut clear = u64::MAX;
        for edge in bits(edges) {
            let [left, right] = gauge(edge).sides(lanes, &columns, crosses.len());
            clear &= left | right | crosses_on[edge];
        }
        (clear.trailing_ones() as usize >= crosses.len()).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn every_instruction_set_finds_the_same_crossings() {
        let (mut random, mut rings, mut accepted) = (Random::new(41), TwoRings::default(), 0);
        for round in 0..2_000 {
            let [a, b] = [3 + round % 29, 3 + round % 23].map(|corners| random.star(corners));
            let found = Instructions::all().map(|set| {
                let points = |it: &TwoRings| it.crosses.iter().map(|it| it.point).collect();
                rings.accept_on([&a, &b], set).then(|| -> Vec<Point> { points(&rings) })
            });
            assert!(found.iter().all(|it| *it == found[0]), "{a:?} {b:?}");
            accepted += usize::from(found[0].is_some());
        }
        assert!(accepted > 1_000, "{accepted}");
    }
}
