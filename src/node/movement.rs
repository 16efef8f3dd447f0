//! How far the chains stray from their segments.

use super::routes::Routes;
use crate::exact::{DoubleDouble, U, power_of_two};
use crate::geometry::{Disc, Point, Segment};
use crate::predicates::{disc_meets_segment, on_segment};
use crate::support::vector::Instructions;

/// The greatest distance of a vertex from a segment whose chain has it, or of a chain's end from
/// the segment's, rounded up. By convexity no point of a chain is further from its segment than
/// this, nor any point of a segment from its chain. Only the `suspects` may have moved.
pub(super) fn largest(
    segments: &[Segment],
    chains: &Routes,
    suspects: impl Iterator<Item = usize>,
) -> f64 {
    let moves_of = |index: usize| moves(segments[index], chains.get(index));
    let mut bounds = Vec::new();
    for index in suspects {
        if *chains.get(index) != [segments[index].start, segments[index].end] {
            let each = moves_of(index).map(|(vertex, home)| at_most(vertex, home));
            bounds.push((each.fold(0.0, f64::max), index));
        }
    }
    // Measuring the likeliest first spares nearly all the others an exact test.
    let likeliest = bounds.iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let mut largest = 0.0;
    for &(bound, index) in likeliest.into_iter().chain(&bounds) {
        if bound > largest {
            for (vertex, home) in moves_of(index) {
                if at_most(vertex, home) > largest && !is_within(vertex, home, largest) {
                    largest = distance(vertex, home);
                }
            }
        }
    }
    largest
}

/// The vertices of a chain that may have moved, each with what it stands for.
#[inline]
fn moves(segment: Segment, chain: &[Point]) -> impl Iterator<Item = (Point, Segment)> {
    let last = chain.len() - 1;
    let end =
        |vertex: Point, end: Point| (vertex != end).then_some((vertex, Segment::new(end, end)));
    let inner = chain.get(1..last).unwrap_or_default().iter().map(move |&vertex| (vertex, segment));
    inner.chain(end(chain[0], segment.start)).chain(end(chain[last], segment.end))
}

pub(super) fn is_within(point: Point, segment: Segment, distance: f64) -> bool {
    if distance == 0.0 {
        return on_segment(point, segment);
    }
    Disc::new(point, distance).is_ok_and(|disc| disc_meets_segment(disc, segment))
}

/// The distance from a point to a segment, rounded up, for one that is at most `f64::MAX`.
pub(super) fn distance(point: Point, segment: Segment) -> f64 {
    // Doubles from zero up are ordered as their bits are.
    let (mut low, mut high) = (0, at_most(point, segment).min(f64::MAX).to_bits());
    while low < high {
        let middle = low.midpoint(high);
        if is_within(point, segment, f64::from_bits(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    f64::from_bits(high)
}

/// At least the distance from a point p to a segment ab, and in most cases hardly more.
///
/// With w = b - a, the distance is √(A² + O²)/|w|, where A = |w × (p - a)|, and O is how far a dot
/// product with w puts p beyond an end, or zero. A is taken with its error bound. Where the sign of
/// O is not certain, it is off by at most 5u · |w| · distance, and the other roundings add under 10u
/// of the result: 32u covers both. Between the two limits nothing overflows, and all underflows
/// together cost under 2^-330.
fn at_most(point: Point, segment: Segment) -> f64 {
    // Only `mul_add` is wanted here, which came with the 256-bit instructions.
    Instructions::up_to(256).compile(
        #[inline(always)]
        || bound(point, segment),
    )
}

#[inline(always)]
fn bound(point: Point, Segment { start, end }: Segment) -> f64 {
    let between = |from: Point, to: Point| {
        [DoubleDouble::difference(to.x(), from.x()), DoubleDouble::difference(to.y(), from.y())]
    };
    let dot =
        |p: [DoubleDouble; 2], q: [DoubleDouble; 2]| p[0].high * q[0].high + p[1].high * q[1].high;
    let (along, to) = (between(start, end), between(start, point));
    let (length, reach) = (dot(along, along), dot(to, to));
    let squared = if start == end {
        reach
    } else if length >= power_of_two(-400) && length.max(reach) <= power_of_two(400) {
        let (area, permanent) = DoubleDouble::cross(along, to);
        let area = area.high.abs() + 32.0 * U * U * permanent;
        let over = (-dot(along, to)).max(dot(along, between(end, point))).max(0.0);
        (area * area + over * over) / length
    } else {
        f64::INFINITY
    };
    squared.sqrt() * (1.0 + 32.0 * U) + power_of_two(-330)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn the_bound_holds_and_is_often_tight() {
        let mut random = Random::new(11);
        let mut tight = 0;
        for _ in 0..20_000 {
            let [point, start, end] = random.points();
            let segment = Segment::new(start, end);
            let bound = at_most(point, segment);
            if bound.is_finite() {
                assert!(is_within(point, segment, bound), "{point:?} {segment:?}");
                tight += usize::from(!is_within(point, segment, bound * (1.0 - 64.0 * U)));
            }
        }
        assert!(tight > 4_000, "{tight}");
    }
}
