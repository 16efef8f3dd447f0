//! Predicates on points that may be crossings.

use std::cmp::Ordering;

use super::orient2d;
use crate::exact::{Crossing, Enclosure, Number, Polynomial, Sign, cross, power_of_two, vector};
use crate::geometry::Point;

/// A point with exact coordinates: one that was given, or one that two given segments define.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ImplicitPoint {
    Vertex(Point),
    Crossing(Crossing),
}

impl ImplicitPoint {
    /// `([X, Y], W)` such that the point is `origin` + (X/W, Y/W).
    fn homogeneous<N: Number>(&self, origin: Point) -> ([N; 2], N) {
        match self {
            Self::Vertex(point) => (vector(origin.to_array(), point.to_array()), N::from(1.0)),
            Self::Crossing(crossing) => crossing.homogeneous(origin),
        }
    }

    /// A given point near this one. Formulas that start from it lose less to cancellation.
    fn anchor(&self) -> Point {
        match self {
            Self::Vertex(point) => *point,
            Self::Crossing(crossing) => crossing.0[0].start,
        }
    }

    /// The sign of W. The ends of the second segment are on either side of the first.
    fn weight(&self) -> Sign {
        match self {
            Self::Vertex(_) => Sign::Positive,
            Self::Crossing(Crossing([s, t])) => orient2d(s.start, s.end, t.end),
        }
    }

    /// Enclosures of x and y, tight enough to order all but very close points.
    #[inline]
    pub(crate) fn enclose(&self) -> [Enclosure; 2] {
        match self {
            Self::Vertex(point) => point.to_array().map(Enclosure::exact),
            Self::Crossing(crossing) => enclose_crossing(crossing),
        }
    }

    /// The exact (x, y) order of two places that have these enclosures. `places` is called only if
    /// the enclosures do not tell.
    #[inline]
    pub(crate) fn compare(
        first: &[Enclosure; 2],
        second: &[Enclosure; 2],
        places: impl Fn() -> [Self; 2],
    ) -> Ordering {
        let along = |axis| Self::compare_along(axis, first, second, &places);
        along(0).then_with(|| along(1))
    }

    /// [`compare`](Self::compare), by one coordinate.
    #[inline]
    pub(crate) fn compare_along(
        axis: usize,
        first: &[Enclosure; 2],
        second: &[Enclosure; 2],
        places: impl Fn() -> [Self; 2],
    ) -> Ordering {
        first[axis].compare(&second[axis]).unwrap_or_else(|| compare_exactly(&places(), axis))
    }

    /// [`orient2d`] of any three places.
    pub(crate) fn orientation(places: [&Self; 3]) -> Sign {
        match places {
            [Self::Vertex(a), Self::Vertex(b), Self::Vertex(c)] => orient2d(*a, *b, *c),
            [Self::Vertex(a), Self::Vertex(b), Self::Crossing(crossing)] => {
                let beside = Beside([*a, *b], crossing);
                let sign = beside.filtered_sign().or_else(|| beside.refined_sign());
                sign.unwrap_or_else(|| beside.unfiltered_sign()) * places[2].weight()
            }
            [a, b, c] => WeightedArea(places).sign() * a.weight() * b.weight() * c.weight(),
        }
    }
}

/// The difference of two places along an axis, times both weights.
struct Gap<'a>(&'a [ImplicitPoint; 2], usize);

impl Polynomial for Gap<'_> {
    fn value<N: Number>(&self) -> N {
        let Self([first, second], axis) = *self;
        let (p, p_weight) = first.homogeneous::<N>(first.anchor());
        let (q, q_weight) = second.homogeneous::<N>(first.anchor());
        p[axis].times(&q_weight) - q[axis].times(&p_weight)
    }
}

/// [`WeightedArea`] of two given points and a crossing, which rounding asks for again and again.
struct Beside<'a>([Point; 2], &'a Crossing);

impl Polynomial for Beside<'_> {
    #[inline(always)]
    fn value<N: Number>(&self) -> N {
        let Self([a, b], crossing) = *self;
        cross(&vector(a.to_array(), b.to_array()), &crossing.homogeneous(a).0)
    }
}

/// Twice the signed area of three places, times all three weights.
struct WeightedArea<'a>([&'a ImplicitPoint; 3]);

impl Polynomial for WeightedArea<'_> {
    fn value<N: Number>(&self) -> N {
        let [(a, wa), (b, wb), (c, wc)] =
            self.0.map(|place| place.homogeneous::<N>(self.0[0].anchor()));
        wa.times(&cross(&b, &c)) + wb.times(&cross(&c, &a)) + wc.times(&cross(&a, &b))
    }
}

#[cold]
fn compare_exactly(places: &[ImplicitPoint; 2], axis: usize) -> Ordering {
    // Maps repeat their shared borders, so the same two segments often cross again.
    if let [ImplicitPoint::Crossing(first), ImplicitPoint::Crossing(second)] = places
        && first.is_of_same_edges(second)
    {
        return Ordering::Equal;
    }
    (Gap(places, axis).unfiltered_sign() * places[0].weight() * places[1].weight()).to_ordering()
}

/// The crossing as a pair of doubles, if its enclosures suggest one and it is that.
#[inline]
pub(super) fn as_vertex(crossing: &Crossing, [x, y]: [Enclosure; 2]) -> Option<Point> {
    let guess = Point::from_finite(x.likely_double()?, y.likely_double()?);
    crossing.0.iter().all(|s| orient2d(s.start, s.end, guess) == Sign::Zero).then_some(guess)
}

/// Finite enclosures of a crossing, exact if it is a pair of doubles.
#[inline]
pub(crate) fn enclose_crossing(crossing: &Crossing) -> [Enclosure; 2] {
    let [x, y] = crossing.enclose();
    if x.is_within(0.0) && y.is_within(0.0) {
        return [x, y];
    }
    if let Some(point) = as_vertex(crossing, [x, y]) {
        return point.to_array().map(Enclosure::exact);
    }
    // Loose enclosures would be right too, but would send many comparisons to rationals.
    let [s, _] = crossing.0;
    let limit = |from: f64, to: f64| from.abs().max(to.abs()) * power_of_two(-64);
    if x.is_within(limit(s.start.x(), s.end.x())) && y.is_within(limit(s.start.y(), s.end.y())) {
        [x, y]
    } else {
        crossing.enclose_rational()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn a_crossing_beside_a_line_through_its_rounded_place_turns_as_rationals_say() {
        let (mut random, mut refined) = (Random::new(7), 0);
        for _ in 0..10_000 {
            let crossing = random.crossing();
            let line = [crossing.0[random.below(2)].end, crossing.round_rational()];
            let [a, b] = line.map(ImplicitPoint::Vertex);
            let places = [&a, &b, &ImplicitPoint::Crossing(crossing)];
            let expected = WeightedArea(places).rational_sign() * places[2].weight();
            assert_eq!(ImplicitPoint::orientation(places), expected, "{crossing:?}");
            let beside = Beside(line, &crossing);
            refined +=
                usize::from(beside.filtered_sign().is_none() && beside.refined_sign().is_some());
        }
        assert!(refined > 1_000, "{refined}");
    }
}
