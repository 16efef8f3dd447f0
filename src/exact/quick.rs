//! The first try at rounding one crossing.
//!
//! A single call to [`Crossing::enclose`] waits on a long chain of dependent operations, most of which
//! put double-doubles in normal form. This leaves those out. Its error grows with ρ², not ρ, so it
//! declines on segments that are nearly parallel.

use super::crossing::{Ends, UNDERFLOW, between};
use super::double_double::DoubleDouble;
use super::{Crossing, U};
use crate::geometry::Point;
use crate::support::vector::Instructions;

impl Crossing {
    /// The point, correctly rounded, if the first try tells it.
    #[inline]
    pub(crate) fn round_quickly(&self) -> Option<Point> {
        let (x, y) = self.round_or_nan();
        (!(x.is_nan() | y.is_nan())).then(|| Point::from_finite(x, y))
    }

    #[inline]
    fn round_or_nan(&self) -> (f64, f64) {
        // A reference for each coordinate keeps the loads apart. One wide load of two values that the
        // caller has just stored would stall, for about as long as all the arithmetic takes.
        let [s, t] = &self.0;
        let ends = [s.start.each_ref(), s.end.each_ref(), t.start.each_ref(), t.end.each_ref()];
        // Only `mul_add` is wanted here, which came with the 256-bit instructions.
        Instructions::up_to(256).compile(
            #[inline(always)]
            move || round_or_nan(ends.map(|[x, y]| [*x, *y])).into(),
        )
    }

    /// Each coordinate that the first try tells or a segment keeps fixed, and NaN for any other. It has no
    /// branch, so that a loop over it is vectorised.
    #[inline(always)]
    pub(crate) fn round_in_lane(&self) -> [f64; 2] {
        self.fixed_or(round_or_nan(self.ends()))
    }

    /// Each coordinate that one of the segments keeps fixed, and `otherwise` for any other.
    #[inline(always)]
    pub(crate) fn fixed_or(&self, otherwise: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d] = self.ends();
        let fixed = |axis: usize| {
            let second = if c[axis] == d[axis] { c[axis] } else { otherwise[axis] };
            if a[axis] == b[axis] { a[axis] } else { second }
        };
        [fixed(0), fixed(1)]
    }
}

#[inline(always)]
fn round_or_nan(ends: Ends) -> [f64; 2] {
    let [x, y] = estimate(ends);
    [rounded(x), rounded(y)]
}

/// Rounding is monotonic, so if both ends of the interval round alike, so does all of it.
#[inline(always)]
fn rounded([high, low, radius]: [f64; 3]) -> f64 {
    let (least, greatest) = (high + (low - radius), high + (low + radius));
    // Two infinities are equal, but their difference is not zero.
    if least - greatest == 0.0 { least } else { f64::NAN }
}

/// For x and y: a high part, a low part, and a radius round their sum that holds the exact value,
/// even after `low ± radius` is rounded.
///
/// N is N₀ + N₁ and D is D₀ + D₁, each to within 32u² of its permanent, and with a tail under 5u of
/// it, but for a few η. Let t₀ be N₀/D₀ as computed, and ρ = (P_N + P_D + `UNDERFLOW`)/|D₀|, which up
/// to rounding is at least 1 and |t₀|. As the true t lies in [0, 1], |t - t₀| ≤ 8uρ. The correction
/// t₁ = (N₀ - t₀D₀ + N₁ - t₀D₁)/D₀ has terms that total 8uρ² at most. The errors, in units of u² · ρ²,
/// are:
///
/// - 32 from N and D, 40 from taking t₀D₁ for tD₁, and 41 from the five roundings of t₁;
/// - then, times |w|: 9 for the dropped product of low parts, and 28 for the three roundings of the
///   low part and the one of `low ± radius`, which also cost 4u² · |a|.
///
/// That is 150u² · (ρ²|w| + |a|), under ¾ of the radius. `UNDERFLOW` covers each η in N, D and t₁, and
/// `MIN_POSITIVE` those of the last products. Any overflow gives an infinity or NaN that reaches the
/// result; the factor 4 makes it do so before the reciprocal could be subnormal.
#[inline(always)]
fn estimate([a, b, c, d]: Ends) -> [[f64; 3]; 2] {
    let (w, v) = (between(a, b), between(c, d));
    let ([n0, n1], numerator_permanent) = DoubleDouble::cross_parts(between(a, c), v);
    let ([d0, d1], denominator_permanent) = DoubleDouble::cross_parts(w, v);

    let reciprocal = 1.0 / d0;
    let t0 = n0 * reciprocal;
    let t1 = t0.mul_add(-d1, t0.mul_add(-d0, n0) + n1) * reciprocal;
    let four_rho = 4.0 * (numerator_permanent + denominator_permanent + UNDERFLOW) * reciprocal;

    #[inline(always)]
    fn coordinate(a: f64, w: DoubleDouble, [t0, t1, four_rho]: [f64; 3]) -> [f64; 3] {
        let step = DoubleDouble::product(w.high, t0);
        let head = DoubleDouble::sum(a, step.high);
        let low = w.high.mul_add(t1, head.low + w.low.mul_add(t0, step.low));
        let reach = (four_rho * four_rho).mul_add(w.high.abs(), 16.0 * a.abs());
        [head.high, low, reach.mul_add(16.0 * U * U, f64::MIN_POSITIVE)]
    }
    [coordinate(a[0], w[0], [t0, t1, four_rho]), coordinate(a[1], w[1], [t0, t1, four_rho])]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Dyadic, Number, Sign};
    use crate::geometry::Segment;
    use crate::intersect::{Kind, kind};
    use crate::testing::Random;

    /// How much of its radius the worse coordinate needs.
    fn share_used(crossing: &Crossing) -> f64 {
        let (numerators, denominator) = crossing.homogeneous::<Dyadic>(Point::default());
        let mut most = 0f64;
        for (parts, numerator) in estimate(crossing.ends()).into_iter().zip(numerators) {
            if parts.iter().all(|part| part.is_finite()) {
                let [high, low, radius] = parts.map(Dyadic::from);
                let error = numerator - denominator.times(&(high + low));
                if error.sign() != Sign::Zero {
                    most = most.max(error.rounded_quotient(&denominator.times(&radius)).abs());
                }
            }
        }
        assert!(most <= 0.75, "{most} of the radius: {crossing:?}");
        most
    }

    /// Nearly parallel, with differences just above a power of two that all lose bits. That makes ρ
    /// large, and each tail as large as it can be.
    fn slender_crossing(random: &mut Random) -> Crossing {
        loop {
            let spread = random.scale(-40..-10);
            let [a, b, c, d] = [0.0, 1.0, 0.0, 1.0].map(|at| {
                let [x, y] = [(); 2].map(|()| at * 1.01 + random.mantissa() * spread);
                Point::from_finite(x, y)
            });
            let (s, t) = (Segment::new(a, b), Segment::new(c, d));
            if kind(s, t) == Some(Kind::Cross) {
                return Crossing([s, t]);
            }
        }
    }

    #[test]
    fn the_radius_holds_the_exact_point_and_is_not_idle() {
        let mut random = Random::new(3);
        let crossings =
            (0..30_000).flat_map(|_| [random.crossing(), slender_crossing(&mut random)]);
        let most = crossings.map(|crossing| share_used(&crossing)).fold(0.0, f64::max);
        assert!(most > 1.0 / 64.0, "a radius 64 times smaller would have held: {most}");
    }

    #[test]
    fn it_rounds_as_rationals_do_or_declines() {
        let mut random = Random::new(2);
        let mut told = [0, 0];
        for crossing in (0..30_000).map(|_| random.crossing()) {
            let quick = crossing.round_quickly();
            assert!(quick.is_none_or(|point| point == crossing.round_rational()), "{crossing:?}");
            told[usize::from(quick.is_some())] += 1;
        }
        assert!(told.iter().all(|&count| count > 3_000), "{told:?}");
    }
}
