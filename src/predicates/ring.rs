//! The sign of a ring's area.

use super::orient2d;
use crate::exact::{Number, Polynomial, Sign, cross, vector};
use crate::geometry::{Point, Segment};

/// Twice the signed area of a ring, whose last vertex may or may not repeat its first. The function
/// gives the finite coordinates at which a vertex is seen.
pub(crate) struct SignedArea<'a, V, F>(pub(crate) &'a [V], pub(crate) F);

impl<V, F: Fn(&V) -> [f64; 2]> SignedArea<'_, V, F> {
    /// Of the triangles from the first vertex to each edge of `path`. Summed by halves, so that the
    /// depth of the filter's bound stays small.
    fn fan<N: Number>(&self, path: &[V]) -> N {
        let Self(ring, seen) = self;
        let ray = |vertex| vector(seen(&ring[0]), seen(vertex));
        match path {
            [] | [_] => N::from(0.0),
            [a, b] => cross::<N, 2>(&ray(a), &ray(b)),
            [a, b, c] => cross::<N, 2>(&ray(a), &ray(b)) + cross(&ray(b), &ray(c)),
            _ => {
                let middle = path.len() / 2;
                self.fan::<N>(&path[..=middle]) + self.fan(&path[middle..])
            }
        }
    }
}

impl<V, F: Fn(&V) -> [f64; 2]> Polynomial for SignedArea<'_, V, F> {
    #[inline]
    fn value<N: Number>(&self) -> N {
        self.fan(self.0.get(1..).unwrap_or_default())
    }
}

/// [`Positive`](Sign::Positive) if a ring of finite vertices runs counterclockwise, by the exact
/// sign of its area.
#[cfg_attr(not(feature = "formats"), allow(dead_code))]
pub(crate) fn ring_sign(ring: &[[f64; 2]]) -> Sign {
    SignedArea(ring, |vertex: &[f64; 2]| *vertex).sign()
}

/// Whether an odd number of a closed ring's edges pass below a point that is on none of them.
#[inline]
pub(crate) fn encloses(edges: impl Iterator<Item = Segment>, point: Point) -> bool {
    let is_below = |edge: &Segment| {
        let Segment { start, end } = edge.ascending();
        (start.x() <= point.x()) != (end.x() <= point.x())
            && orient2d(start, end, point) == Sign::Positive
    };
    edges.filter(is_below).count() % 2 == 1
}
