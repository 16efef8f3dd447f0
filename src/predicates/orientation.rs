//! The two fast stages of `orient2d`, on which all else stands.

use super::fixed::fixed_point;
use super::orient2d;
use crate::exact::{DoubleDouble, Sign, U};
use crate::geometry::Point;
use crate::support::vector::{Kernel, Lanes, MAX_WIDTH};

/// The filter trusts the sign of l - r, the computed products, if
/// |l - r| > `RELATIVE` · |l + r| + `f64::MIN_POSITIVE`.
///
/// Each product has had three roundings, so it is off by at most γ · |product| + 2η, with
/// γ = (1 + u)³ - 1. Products of opposite signs cannot cancel, and their difference is at least
/// `MIN_POSITIVE`, far more than 4η. Otherwise |l| + |r| = |l + r|, and the sign is right when
/// |l - r| > γ · |l + r| + 4η. The test's own four roundings take γ = 3u + 3u² + u³ to under
/// 3u + 16u², and `MIN_POSITIVE` covers 4η and the underflow of the bound. After an overflow the
/// right side is infinite or NaN, or else l and -r have one sign and the answer is right.
const RELATIVE: f64 = (3.0 + 32.0 * U) * U;

/// The determinant in floats, and the magnitude above which its sign is right.
#[inline(always)]
pub(crate) fn estimate(a: Point, b: Point, c: Point) -> (f64, f64) {
    let left = (b.x() - a.x()) * (c.y() - a.y());
    let right = (b.y() - a.y()) * (c.x() - a.x());
    (left - right, RELATIVE * (left + right).abs() + f64::MIN_POSITIVE)
}

/// Whether ab and cd cross, if the filter is sure of all four turns. It takes one branch for them
/// all, as the separate signs of random segments cannot be predicted.
#[inline(always)]
pub(crate) fn filter_crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<bool> {
    let turns = [estimate(a, b, c), estimate(a, b, d), estimate(c, d, a), estimate(c, d, b)];
    let is_sure = turns.iter().fold(true, |sure, &(value, bound)| sure & (value.abs() > bound));
    let [at_c, at_d, at_a, at_b] = turns.map(|(value, _)| value.is_sign_negative());
    is_sure.then_some((at_c ^ at_d) & (at_a ^ at_b))
}

/// What the filter says of each lane, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Turns {
    /// The filter is sure, so the turn is left or right.
    pub(crate) sure: u32,
    /// The turn is right, if the filter is sure.
    pub(crate) right: u32,
}

/// The filter on each lane, for the turn from one computed difference of points to another.
#[inline(always)]
pub(crate) fn filter_lanes<L: Lanes>(lanes: L, along: [L::Floats; 2], to: [L::Floats; 2]) -> Turns {
    let (left, right) = (lanes.mul(along[0], to[1]), lanes.mul(along[1], to[0]));
    let relative = lanes.mul(lanes.splat(RELATIVE), lanes.abs(lanes.add(left, right)));
    let bound = lanes.add(relative, lanes.splat(f64::MIN_POSITIVE));
    Turns {
        sure: lanes.less(bound, lanes.abs(lanes.sub(left, right))),
        right: lanes.less(left, right),
    }
}

/// The exact sign, where it takes only comparisons or exact machine arithmetic. That is nearly every
/// degenerate call on real data.
#[inline]
pub(super) fn shortcut(a: Point, b: Point, c: Point) -> Option<Sign> {
    let (along, to) = ([b.x() - a.x(), b.y() - a.y()], [c.x() - a.x(), c.y() - a.y()]);
    // A computed difference has the sign of the exact one, even if it overflows.
    if (along[0] == 0.0) | (to[1] == 0.0) {
        return Some(-(Sign::of(along[1]) * Sign::of(to[0])));
    }
    if (along[1] == 0.0) | (to[0] == 0.0) {
        return Some(Sign::of(along[0]) * Sign::of(to[1]));
    }
    if b == c {
        return Some(Sign::Zero);
    }
    if let Some(sign) = by_exact_products([a, b, c], along, to) {
        return Some(sign);
    }
    // Scaling an axis by a positive number keeps the sign.
    let [ax, bx, cx] = fixed_point([a.x(), b.x(), c.x()], 62)?;
    let [ay, by, cy] = fixed_point([a.y(), b.y(), c.y()], 62)?;
    let left = i128::from(bx - ax) * i128::from(cy - ay);
    let right = i128::from(by - ay) * i128::from(cx - ax);
    Some(left.cmp(&right).into())
}

/// The sign, if floats lose nothing, as on a lattice: exact differences of at most 26 bits have
/// products of at most 52, and those are exact if they neither underflow nor overflow.
#[inline(always)]
fn by_exact_products([a, b, c]: [Point; 3], along: [f64; 2], to: [f64; 2]) -> Option<Sign> {
    let bits = along[0].to_bits() | along[1].to_bits() | to[0].to_bits() | to[1].to_bits();
    if bits.trailing_zeros() < 27 {
        return None;
    }
    let is_exact = |p: Point| {
        DoubleDouble::difference(p.x(), a.x()).is_single()
            & DoubleDouble::difference(p.y(), a.y()).is_single()
    };
    let (left, right) = (along[0] * to[1], along[1] * to[0]);
    let is_normal = |product: f64| (f64::MIN_POSITIVE..=f64::MAX).contains(&product.abs());
    (is_exact(b) & is_exact(c) & is_normal(left) & is_normal(right)).then(|| Sign::of(left - right))
}

/// For each set of right turns, as bits, the signs of as many points as a vector can hold.
static SIGNS: [[Sign; MAX_WIDTH]; 1 << MAX_WIDTH] = {
    let (mut table, mut at) = ([[Sign::Positive; MAX_WIDTH]; 1 << MAX_WIDTH], 0);
    while at < MAX_WIDTH << MAX_WIDTH {
        let (bits, lane) = (at / MAX_WIDTH, at % MAX_WIDTH);
        if bits >> lane & 1 == 1 {
            table[bits][lane] = Sign::Negative;
        }
        at += 1;
    }
    table
};

/// One line against many points: the filter on a group at a time, and all the stages on each group
/// in which it is ever unsure.
pub(super) struct Each<'a>(pub(super) [Point; 2], pub(super) &'a [Point]);

impl Kernel for Each<'_> {
    type Output = Vec<Sign>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Vec<Sign> {
        let Self([a, b], points) = self;
        let along = [lanes.splat(b.x() - a.x()), lanes.splat(b.y() - a.y())];
        let (groups, rest) = points.as_chunks::<MAX_WIDTH>();
        let mut signs = vec![Sign::Zero; points.len()];
        let (outputs, last) = signs.as_chunks_mut::<MAX_WIDTH>();
        for (output, group) in outputs.iter_mut().zip(groups) {
            let (mut sure, mut right, mut columns) = (0, 0, [[0.0; MAX_WIDTH]; 2]);
            for (lane, point) in group.iter().enumerate() {
                (columns[0][lane], columns[1][lane]) = (point.x(), point.y());
            }
            for first in (0..MAX_WIDTH).step_by(L::WIDTH) {
                let x = lanes.sub(lanes.load(&columns[0][first..]), lanes.splat(a.x()));
                let y = lanes.sub(lanes.load(&columns[1][first..]), lanes.splat(a.y()));
                let turns = filter_lanes(lanes, along, [x, y]);
                (sure, right) = (sure | turns.sure << first, right | turns.right << first);
            }
            if sure == (1 << MAX_WIDTH) - 1 {
                *output = SIGNS[right as usize];
            } else {
                one_by_one([a, b], group, output);
            }
        }
        one_by_one([a, b], rest, last);
        signs
    }
}

#[cold]
fn one_by_one([a, b]: [Point; 2], points: &[Point], signs: &mut [Sign]) {
    signs.iter_mut().zip(points).for_each(|(sign, &point)| *sign = orient2d(a, b, point));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Polynomial, power_of_two};
    use crate::predicates::determinants::Orient2d;
    use crate::support::vector::Instructions;
    use crate::testing::Random;

    fn rational(points: [Point; 3]) -> Sign {
        Orient2d(points.map(Point::to_array)).rational_sign()
    }

    /// The greatest |value| / bound among calls whose float sign is wrong.
    fn worst_wrong(mut triple: impl FnMut() -> [Point; 3]) -> f64 {
        let wrong = (0..200_000).filter_map(|_| {
            let [a, b, c] = triple();
            let (value, bound) = estimate(a, b, c);
            (value != 0.0 && Sign::of(value) != rational([a, b, c])).then(|| value.abs() / bound)
        });
        wrong.fold(0.0, f64::max)
    }

    #[test]
    fn the_filter_holds_and_a_bound_half_as_large_would_not() {
        // Differences just above a power of two, with rounding errors that can add up.
        let mut random = Random::new(7);
        let worst = worst_wrong(|| {
            let [ax, ay] = [(); 2].map(|()| random.mantissa() * U * 8.0);
            let [x, y, t] = [(); 3].map(|()| 1.0 + random.unit() / 64.0);
            let [cx, cy] = [ax - t * (x - ax), ay - t * (y - ay)].map(|value| random.nudge(value));
            [[ax, ay], [x, y], [cx, cy]].map(|[x, y]| Point::from_finite(x, y))
        });
        assert!(0.5 < worst && worst <= 1.0, "{worst}");
    }

    #[test]
    fn the_filter_needs_its_underflow_term() {
        // The exact products straddle 1.5 · 2^-1074 one way, and their rounded factors the other.
        let (unit, ulp) = (power_of_two(-537), power_of_two(-537 - 52));
        let a = Point::from_finite(0.49 * ulp, 0.0);
        let b = Point::from_finite(1.5 * unit, 1.5 * unit - ulp);
        let c = Point::from_finite(unit, unit);
        let mut random = Random::new(8);
        let worst = worst_wrong(|| {
            let shift = Point::from_finite(a.x() * random.mantissa(), a.x() * random.mantissa());
            let [b, c] =
                [b, c].map(|p| Point::from_finite(random.nudge(p.x()), random.nudge(p.y())));
            [shift, b, c]
        });
        // A wrong sign on subnormal products: the relative term alone would have been zero.
        assert!(0.0 < worst && worst < U * 8.0, "{worst}");
    }

    #[test]
    fn exact_products_decline_when_a_bit_would_be_lost() {
        let mut random = Random::new(10);
        let mut told = [0, 0];
        for _ in 0..50_000 {
            // Without the shift of `a`, the determinant is -step² units.
            let n = (random.mantissa().abs() * random.scale(23..28)).floor();
            let (step, unit) = (random.integer(1), random.scale(-600..540));
            let shift = random.integer(1) * random.scale(-60..-30);
            let points @ [a, b, c] = [[shift, 0.0], [n, n + step], [step - n, -n]]
                .map(|[x, y]| Point::from_finite(x * unit, y * unit));
            let [along, to] = [b, c].map(|p| [p.x() - a.x(), p.y() - a.y()]);
            let sign = by_exact_products(points, along, to);
            assert!(sign.is_none_or(|sign| sign == rational(points)), "{points:?}");
            told[usize::from(sign.is_some())] += 1;
        }
        assert!(told.iter().all(|&count| count > 5_000), "{told:?}");
    }

    #[test]
    fn every_instruction_set_gives_the_signs_of_rationals() {
        let mut random = Random::new(9);
        for length in 0..400 {
            let [a, b, points @ ..] = random.points::<82>();
            // Plain points fill groups that the filter settles alone.
            let plain = (0..length / 2).map(|_| Point::from_finite(random.unit(), random.unit()));
            let points: &[Point] =
                &plain.chain(points.into_iter().take(length % 81)).collect::<Vec<_>>();
            let expected: Vec<Sign> = points.iter().map(|&c| rational([a, b, c])).collect();
            for instructions in Instructions::all() {
                assert_eq!(instructions.run(Each([a, b], points)), expected);
            }
        }
    }
}
