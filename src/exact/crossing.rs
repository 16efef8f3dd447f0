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
    #[inline(always)]
    pub(crate) fn homogeneous<N: Number>(&self, origin: Point) -> ([N; 2], N) {
        let [a, b, c, d] = self.ends();
        let (w, v) = (vector::<N, 2>(a, b), vector(c, d));
        let (numerator, denominator) = (cross(&vector(a, c), &v), cross(&w, &v));
        let from = vector::<N, 2>(origin.to_array(), a);
        let x = from[0].times(&denominator) + w[0].times(&numerator);
        let y = from[1].times(&denominator) + w[1].times(&numerator);
        ([x, y], denominator)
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

/// Encloses the crossing of ab and cd.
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
}
