//! A float filter that tells at once on which side of an edge a point lies, and that rounding cannot
//! take it across.

use crate::exact::{Sign, power_of_two};
use crate::geometry::{Point, Segment};
use crate::support::vector::Lanes;

/// The filter for points whose coordinates are at most L in magnitude.
///
/// Take an edge with w = end - start, and a point p. Let D = w × (p - start) and |w| = |w.x| + |w.y|.
/// Rounding moves p and each point of the edge by at most uL along each axis, so it can bring them
/// together only if |D| ≤ 2uL · |w|. The computed D is off by under 4u times its two products, which
/// is 8uL · |w|, and by uL · |w| more if p is a rounded crossing. The margin of 16uL · |w| covers these
/// 11 and its own three roundings. `MIN_POSITIVE` covers each underflow, and the larger ulps of
/// subnormals, whose products with |w| are far below it. Past 2^500 a product might overflow, so the
/// margin is infinite or NaN, and no point is clear.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clearance(f64);

impl Clearance {
    pub(crate) fn new(largest: f64) -> Self {
        Self(if largest < power_of_two(500) { largest * power_of_two(-49) } else { f64::INFINITY })
    }

    #[inline(always)]
    pub(crate) fn gauge(self, Segment { start, end }: Segment) -> Gauge {
        let along = [end.x() - start.x(), end.y() - start.y()];
        Gauge {
            start,
            along,
            margin: (along[0].abs() + along[1].abs()) * self.0 + f64::MIN_POSITIVE,
        }
    }

    /// Whether two edges may meet or come near, and whether all four ends are clear. If both, they cross.
    #[inline(always)]
    pub(super) fn judge(self, s: Segment, t: Segment) -> [bool; 2] {
        let (from_s, from_t) = (self.gauge(s), self.gauge(t));
        let [c, d] = [from_s.turn(t.start), from_s.turn(t.end)];
        let [a, b] = [from_t.turn(s.start), from_t.turn(s.end)];
        let clear = [from_s.clears(c) & from_s.clears(d), from_t.clears(a) & from_t.clears(b)];
        let straddles = [(c < 0.0) != (d < 0.0), (a < 0.0) != (b < 0.0)];
        [(!clear[0] | straddles[0]) & (!clear[1] | straddles[1]), clear[0] & clear[1]]
    }

    /// The lanes in which a is clear of the line of bc, and c of that of ab.
    #[inline(always)]
    pub(super) fn bends<L: Lanes>(self, lanes: L, [a, b, c]: [[L::Floats; 2]; 3]) -> u32 {
        let back = [lanes.sub(a[0], b[0]), lanes.sub(a[1], b[1])];
        let on = [lanes.sub(c[0], b[0]), lanes.sub(c[1], b[1])];
        // Up to its sign, this is the turn for both.
        let turn = lanes.sub(lanes.mul(on[0], back[1]), lanes.mul(on[1], back[0]));
        lanes.less(lanes.add(self.margins(lanes, back), self.margins(lanes, on)), lanes.abs(turn))
    }

    #[inline(always)]
    fn margins<L: Lanes>(self, lanes: L, [x, y]: [L::Floats; 2]) -> L::Floats {
        let relative = lanes.mul(lanes.add(lanes.abs(x), lanes.abs(y)), lanes.splat(self.0));
        lanes.add(relative, lanes.splat(f64::MIN_POSITIVE))
    }
}

/// Measures points against the line of one edge.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    start: Point,
    along: [f64; 2],
    margin: f64,
}

impl Gauge {
    /// The computed D.
    #[inline(always)]
    pub(super) fn turn(&self, point: Point) -> f64 {
        self.along[0] * (point.y() - self.start.y()) - self.along[1] * (point.x() - self.start.x())
    }

    #[inline(always)]
    pub(super) fn clears(&self, turn: f64) -> bool {
        turn.abs() > self.margin
    }

    /// A bit for each of the first `count` points that is clear on the left, and on the right. They are
    /// given as their xs and their ys. Later bits have no meaning.
    #[inline(always)]
    pub(crate) fn sides<L: Lanes>(&self, lanes: L, of: &[[f64; 64]; 2], count: usize) -> [u64; 2] {
        let (mut sides, start) = ([0; 2], self.start.to_array());
        for first in (0..64 / L::WIDTH).map(|it| it * L::WIDTH).take_while(|&it| it < count) {
            let x = lanes.sub(lanes.load(&of[0][first..]), lanes.splat(start[0]));
            let y = lanes.sub(lanes.load(&of[1][first..]), lanes.splat(start[1]));
            let turn = lanes.sub(
                lanes.mul(lanes.splat(self.along[0]), y),
                lanes.mul(lanes.splat(self.along[1]), x),
            );
            sides[0] |= u64::from(lanes.less(lanes.splat(self.margin), turn)) << first;
            sides[1] |= u64::from(lanes.less(turn, lanes.splat(-self.margin))) << first;
        }
        sides
    }

    /// The side of a point that is clear.
    #[inline(always)]
    pub(super) fn side(&self, point: Point) -> Option<Sign> {
        let turn = self.turn(point);
        self.clears(turn).then_some(if turn < 0.0 { Sign::Negative } else { Sign::Positive })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::vector::{Instructions, Kernel};
    use crate::testing::Random;

    struct IsClear(Clearance, [Point; 3]);

    impl Kernel for IsClear {
        type Output = bool;

        #[inline(always)]
        fn run<L: Lanes>(self, lanes: L) -> bool {
            let corners = self.1.map(|it| it.to_array().map(|value| lanes.splat(value)));
            self.0.bends(lanes, corners) & 1 == 1
        }
    }

    #[test]
    fn a_bend_is_clear_just_past_the_margins_of_both_edges() {
        let (mut random, clearance, mut clear) = (Random::new(33), Clearance::new(4.0), 0);
        for _ in 0..4_000 {
            let [x, y, share] = [(); 3].map(|()| 0.5 + random.unit());
            let off = random.unit() * power_of_two(-44);
            let corners @ [a, b, c] = [[x, y], [0.0, 0.0], [x * share, y * share + off]]
                .map(|[x, y]| Point::from_finite(x, y));
            let [s, t] = [Segment::new(a, b), Segment::new(b, c)].map(|it| clearance.gauge(it));
            let expected = t.turn(a).abs() > s.margin + t.margin;
            for instructions in Instructions::all() {
                assert_eq!(instructions.run(IsClear(clearance, corners)), expected, "{corners:?}");
            }
            clear += usize::from(expected);
        }
        assert!((400..3_600).contains(&clear), "{clear}");
    }
}
