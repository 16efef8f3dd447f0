//! The point at which two segments cross: as a formula, enclosed, and correctly rounded.

use super::double_double::DoubleDouble;
use super::{Dyadic, Enclosure, Fraction, Number, U, cross, power_of_two, vector};
use crate::geometry::{Point, Segment};
use crate::support::vector::Instructions;

/// Added to the permanents: 32u² times this is far more than all the η of their underflows.
pub(super) const UNDERFLOW: f64 = power_of_two(-960);

/// The points a, b, c and d.
pub(super) type Ends = [[f64; 2]; 4];

/// The one common point of two segments ab and cd that are not parallel.
///
/// With w = b - a, N = (c - a) × (d - c) and D = w × (d - c), it is a + w · N/D.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing(pub(crate) [Segment; 2]);

impl Crossing {
    #[inline(always)]
    pub(super) fn ends(&self) -> Ends {
        let [s, t] = &self.0;
        [s.start.to_array(), s.end.to_array(), t.start.to_array(), t.end.to_array()]
    }

    /// `([X, Y], D)` such that the point is `origin` + (X/D, Y/D).
    #[inline]
    pub(crate) fn homogeneous<N: Number>(&self, origin: Point) -> ([N; 2], N) {
        let [a, b, c, d] = self.ends();
        let (w, v) = (vector::<N, 2>(a, b), vector(c, d));
        let (numerator, denominator) = (cross(&vector(a, c), &v), cross(&w, &v));
        let from = vector::<N, 2>(origin.to_array(), a);
        let along = |axis: usize| from[axis].times(&denominator) + w[axis].times(&numerator);
        ([along(0), along(1)], denominator)
    }

    /// Whether both are of the same two segments, in any order and direction.
    #[inline]
    pub(crate) fn is_of_same_edges(&self, other: &Self) -> bool {
        let ([s, t], other) = (self.0.map(Segment::ascending), other.0.map(Segment::ascending));
        other == [s, t] || other == [t, s]
    }

    pub(crate) fn fractions(&self) -> [Fraction; 2] {
        let (numerators, denominator) = self.homogeneous::<Dyadic>(Point::default());
        numerators.map(|numerator| Fraction::quotient(numerator, denominator.clone()))
    }

    /// The point, correctly rounded, from rationals.
    #[cold]
    pub(crate) fn round_rational(&self) -> Point {
        let ([x, y], denominator) = self.homogeneous::<Dyadic>(Point::default());
        Point::from_finite(x.rounded_quotient(&denominator), y.rounded_quotient(&denominator))
    }

    /// Tight enclosures of x and y, from rationals.
    #[cold]
    pub(crate) fn enclose_rational(&self) -> [Enclosure; 2] {
        let (numerators, denominator) = self.homogeneous::<Dyadic>(Point::default());
        numerators.map(|numerator| Enclosure::of_quotient(numerator, &denominator))
    }

    /// Enclosures of x and y, from double-doubles.
    #[inline]
    pub(crate) fn enclose(&self) -> [Enclosure; 2] {
        // Only `mul_add` is wanted here, which came with the 256-bit instructions.
        Instructions::up_to(256).compile(
            #[inline(always)]
            || enclose(self.ends()),
        )
    }
}

/// Encloses the crossing of ab and cd. It has no branch, so that a loop over it is vectorised.
///
/// Let Ñ and D̃ be the computed N and D, and ρ = (P_N + P_D + `UNDERFLOW`)/|D̃|, which up to rounding is
/// at least 1 and |Ñ/D̃|. `UNDERFLOW` covers each η up to the division. The errors, in units of
/// u² · ρ, are:
///
/// - 32 from Ñ and D̃, as |Ñ - tD̃| ≤ 32u² · (P_N + t · P_D) and the true t = N/D lies in [0, 1];
/// - 22 from the division: the residual is at most 4u · |Ñ| and is computed to within 9u² · |Ñ|, and
///   the reciprocal that scales it is good to 3u;
/// - then, times |w|: 4 for the dropped product of low parts, 8 for two fused roundings, and 6 for
///   the last sum, which also costs u² of the result.
///
/// That is 72u² · ρ|w|, under ¾ of the 128u² · ρ|w| claimed. [`Enclosure::around`] covers the last
/// term and the few η of the final products. Any overflow reaches the radius as infinity or NaN; the
/// factor 4 makes it do so before the reciprocal could be subnormal.
#[inline(always)]
fn enclose(ends: Ends) -> [Enclosure; 2] {
    point_at(ends, parameter(ends))
}

#[inline(always)]
pub(super) fn between(from: [f64; 2], to: [f64; 2]) -> [DoubleDouble; 2] {
    [DoubleDouble::difference(to[0], from[0]), DoubleDouble::difference(to[1], from[1])]
}

/// The first half of [`enclose`]: the high and low parts of t, and 4ρ.
#[inline(always)]
fn parameter([a, b, c, d]: Ends) -> [f64; 3] {
    let (w, v) = (between(a, b), between(c, d));
    let (numerator, numerator_permanent) = DoubleDouble::cross(between(a, c), v);
    let (denominator, denominator_permanent) = DoubleDouble::cross(w, v);

    let reciprocal = 1.0 / denominator.high;
    let t_high = numerator.high * reciprocal;
    let residual = t_high.mul_add(-denominator.high, numerator.high) + numerator.low;
    let t_low = t_high.mul_add(-denominator.low, residual) * reciprocal;
    let four_rho =
        4.0 * (numerator_permanent + denominator_permanent + UNDERFLOW) * reciprocal.abs();
    [t_high, t_low, four_rho]
}

/// The second half of [`enclose`]: a + w · t.
#[inline(always)]
fn point_at([a, b, c, d]: Ends, t: [f64; 3]) -> [Enclosure; 2] {
    #[inline(always)]
    fn coordinate(a: f64, w: DoubleDouble, [t_high, t_low, four_rho]: [f64; 3]) -> Enclosure {
        let step = DoubleDouble::product(w.high, t_high);
        let tail = w.high.mul_add(t_low, w.low.mul_add(t_high, step.low));
        let head = DoubleDouble::sum(a, step.high);
        let centre = DoubleDouble::sum(head.high, head.low + tail);
        Enclosure::around(centre, w.high.abs() * four_rho * (32.0 * U * U))
    }
    // A segment that keeps a coordinate fixed gives it exactly.
    #[inline(always)]
    fn unless_fixed([a, b, c, d]: [f64; 4], computed: Enclosure) -> Enclosure {
        let fixed = Enclosure::exact(if a == b { a } else { c });
        if (a == b) | (c == d) { fixed } else { computed }
    }
    let w = between(a, b);
    [
        unless_fixed([a[0], b[0], c[0], d[0]], coordinate(a[0], w[0], t)),
        unless_fixed([a[1], b[1], c[1], d[1]], coordinate(a[1], w[1], t)),
    ]
}

/// Crossings are gathered this many at a time.
const COLUMN: usize = 32;

/// Rounds the crossing of the two segments that each item has, with vector instructions. It appends the
/// points to `rounded`, with NaN for a coordinate whose correctly rounded value double-doubles do not tell.
#[inline]
pub(crate) fn round_crossings<'a, T>(
    items: &'a [T],
    segments: impl Fn(&'a T) -> [&'a Segment; 2],
    rounded: &mut Vec<[f64; 2]>,
    instructions: Instructions,
) {
    instructions.compile(
        #[inline(always)]
        || {
            let mut columns = [[Segment::default(); COLUMN]; 2];
            for chunk in items.chunks(COLUMN) {
                // Drawings are full of upright and level lines, whose crossings need no arithmetic.
                let mut points = [[0.0; 2]; COLUMN];
                let is_rectilinear = chunk.iter().zip(&mut points).all(|(item, point)| {
                    let [s, t] = segments(item);
                    rectilinear(Crossing([*s, *t]).ends()).map(|it| *point = it).is_some()
                });
                if !is_rectilinear {
                    let [firsts, seconds] = &mut columns;
                    for ((item, first), second) in chunk.iter().zip(firsts).zip(seconds) {
                        let [s, t] = segments(item);
                        (*first, *second) = (*s, *t);
                    }
                    round_columns(&columns, &mut points);
                }
                rounded.extend_from_slice(&points[..chunk.len()]);
            }
        },
    );
}

/// The crossing, if one segment is upright and the other level.
#[inline(always)]
fn rectilinear([a, b, c, d]: Ends) -> Option<[f64; 2]> {
    if a[0] == b[0] {
        (c[1] == d[1]).then_some([a[0], c[1]])
    } else {
        (a[1] == b[1] && c[0] == d[0]).then_some([c[0], a[1]])
    }
}

#[inline(always)]
fn round_columns([firsts, seconds]: &[[Segment; COLUMN]; 2], rounded: &mut [[f64; 2]; COLUMN]) {
    let ends = |lane: usize| Crossing([firsts[lane], seconds[lane]]).ends();
    // One loop would be too long a chain for the CPU to overlap its turns.
    let [mut highs, mut lows, mut four_rhos] = [[0.0; COLUMN]; 3];
    for lane in 0..COLUMN {
        [highs[lane], lows[lane], four_rhos[lane]] = parameter(ends(lane));
    }
    for (lane, point) in rounded.iter_mut().enumerate() {
        let [x, y] = point_at(ends(lane), [highs[lane], lows[lane], four_rhos[lane]]);
        *point = [x.rounded().unwrap_or(f64::NAN), y.rounded().unwrap_or(f64::NAN)];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn enclosures_hold_the_exact_point_and_are_not_idle() {
        let mut random = Random::new(5);
        let mut most = 0f64;
        for _ in 0..30_000 {
            let crossing = random.crossing();
            let (numerators, denominator) = crossing.homogeneous::<Dyadic>(Point::default());
            let both = crossing.enclose().into_iter().zip(crossing.enclose_rational());
            for ((fast, tight), numerator) in both.zip(numerators) {
                assert!(tight.share_used(numerator.clone(), &denominator) <= 0.75, "{crossing:?}");
                if fast.is_within(f64::MAX) {
                    let share = fast.share_used(numerator, &denominator);
                    assert!(share <= 0.75, "{share} of the radius: {crossing:?}");
                    most = most.max(share);
                }
            }
        }
        assert!(most > 1.0 / 32.0, "a radius 32 times smaller would have held: {most}");
    }

    #[test]
    fn upright_and_level_segments_give_their_own_coordinates() {
        let segment = |[x1, y1, x2, y2]: [f64; 4]| Segment::try_from([[x1, y1], [x2, y2]]).unwrap();
        let mut random = Random::new(4);
        let points: Vec<[f64; 2]> = (0..75).map(|_| [random.unit(), random.unit()]).collect();
        let pairs = points.iter().map(|&[x, y]| {
            let mut pair = [[x, -1.0, x, f64::MAX], [f64::MAX, y, -1.0, y]].map(segment);
            pair.rotate_left(random.below(2));
            pair
        });
        let pairs: Vec<[Segment; 2]> = pairs.collect();
        for instructions in Instructions::all() {
            let mut rounded = Vec::new();
            round_crossings(&pairs, <[_; 2]>::each_ref, &mut rounded, instructions);
            assert_eq!(rounded, points);
        }
    }

    #[test]
    fn every_instruction_set_rounds_as_rationals_do_or_declines() {
        let mut random = Random::new(6);
        let mut told = [0, 0];
        let crossings: Vec<Crossing> = (0..15_000).map(|_| random.crossing()).collect();
        let expected: Vec<_> = crossings.iter().map(|c| c.round_rational().to_array()).collect();
        for instructions in Instructions::all() {
            let mut rounded = Vec::new();
            round_crossings(&crossings, |c| c.0.each_ref(), &mut rounded, instructions);
            assert_eq!(rounded.len(), crossings.len());
            for (value, exact) in rounded.as_flattened().iter().zip(expected.as_flattened()) {
                told[usize::from(value.is_nan())] += 1;
                assert!(value.is_nan() || value == exact);
            }
        }
        assert!(told.iter().all(|&count| count > 10_000), "{told:?}");
    }
}
