//! Whether two small polygons meet, which is quicker to tell than they are to prepare.

use crate::geometry::{Bounds, Geometry, Point, Segment, all_finite};
use crate::intersect::kind;
use crate::predicates::encloses;

/// The most vertices of both rings together.
const MOST: usize = 64;

/// Nothing, unless each is one small ring, closed and finite.
pub(super) fn rings_meet(a: &Geometry, b: &Geometry) -> Option<bool> {
    let (a, b) = (a.only_ring()?, b.only_ring()?);
    let is_ring = |it: &[[f64; 2]]| it.len() > 1 && it.first() == it.last() && all_finite(it);
    (a.len() + b.len() <= MOST && is_ring(a) && is_ring(b)).then_some(())?;
    let [ours, theirs] = [a, b].map(|ring| Bounds::around(ring.iter().copied()));
    let holds = |ring, bounds: Bounds, vertex: [f64; 2]| {
        bounds.contains(Bounds::around([vertex])) && encloses(edges(ring), point(vertex))
    };
    // What `encloses` says of a vertex on the other ring does not matter, as two edges then meet.
    let mut near = edges(a).filter(|s| theirs.meets(Bounds::between(s.start, s.end)));
    Some(
        ours.meets(theirs)
            && (holds(a, ours, b[0])
                || holds(b, theirs, a[0])
                || near.any(|s| edges(b).any(|t| kind(s, t).is_some()))),
    )
}

#[inline]
fn point([x, y]: [f64; 2]) -> Point {
    Point::from_finite(x, y)
}

#[inline]
fn edges(ring: &[[f64; 2]]) -> impl Iterator<Item = Segment> {
    ring.windows(2).map(|ends| Segment::new(point(ends[0]), point(ends[1])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::relate::Prepared;
    use crate::testing::Random;

    #[test]
    fn any_small_rings_meet_as_they_do_once_prepared() {
        let (mut random, mut meeting) = (Random::new(51), 0);
        for round in 0..20_000 {
            let [a, b] = [1 + round % 7, 1 + round % 5].map(|corners| {
                let (centre, reach) = (random.integer(3), [1, 3, 9][random.below(3)]);
                let mut ring = Vec::from_iter(
                    (0..corners).map(|_| [centre + random.integer(reach), random.integer(reach)]),
                );
                ring.push(ring[0]);
                Geometry::Polygons(vec![vec![ring]])
            });
            let expected = Prepared::new(&a).unwrap().intersects(&Prepared::new(&b).unwrap());
            assert_eq!(rings_meet(&a, &b), Some(expected), "{a:?} {b:?}");
            meeting += usize::from(expected);
        }
        assert!((4_000..16_000).contains(&meeting), "{meeting}");
    }
}
