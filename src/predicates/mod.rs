//! Signs of determinants, right for every finite `f64`.
//!
//! Each predicate runs a float filter, then adaptive expansions where their exponent range is safe,
//! then rationals. The functions of [`staged`] also tell which of those decided.
//!
//! ```
//! use truecross::Point;
//! use truecross::predicates::{Sign, orient2d};
//!
//! let [a, b, c] = [[0.1, 0.1], [0.2, 0.3], [0.3, 0.5]].map(Point::try_from);
//! // The decimals are collinear, but the doubles nearest to them turn left.
//! assert_eq!(orient2d(a?, b?, c?), Sign::Positive);
//! # Ok::<(), truecross::GeometryError>(())
//! ```

mod adaptive;
mod circle;
mod crossing;
mod determinants;
mod direction;
mod distance;
mod fixed;
mod orientation;
mod rescaled;
mod ring;
mod rounding;
mod shell;
pub mod staged;
mod volume;

pub use crate::exact::Sign;
use crate::geometry::{Point, Point3, Segment};
use crate::support::vector::Instructions;
pub(crate) use crossing::{ImplicitPoint, enclose_crossing};
pub(crate) use direction::compare_directions;
pub(crate) use distance::{Distance, disc_meets_segment, least_gap};
pub(crate) use orientation::{Turns, estimate, filter_crossing, filter_lanes};
#[allow(unused_imports)]
pub(crate) use ring::ring_sign;
pub(crate) use ring::{SignedArea, encloses};
pub(crate) use rounding::{round_crossing, round_crossings};
pub(crate) use shell::volume_sign;

/// Which way the path from `a` through `b` to `c` turns: [`Positive`](Sign::Positive) for a left
/// turn (counterclockwise), [`Negative`](Sign::Negative) for a right turn, and
/// [`Zero`](Sign::Zero) if the points are collinear.
///
/// Swapping two arguments flips the sign; rotating all three keeps it.
#[inline]
pub fn orient2d(a: Point, b: Point, c: Point) -> Sign {
    staged::orient2d(a, b, c).answer
}

/// [`orient2d`]`(a, b, point)` for each of `points`, with vector instructions.
///
/// ```
/// use truecross::Point;
/// use truecross::predicates::{Sign, orient2d_each};
///
/// let (a, b) = (Point::new(0.0, 0.0)?, Point::new(2.0, 2.0)?);
/// let points = [Point::new(0.0, 1.0)?, Point::new(9.0, 9.0)?];
/// assert_eq!(orient2d_each(a, b, &points), [Sign::Positive, Sign::Zero]);
/// # Ok::<(), truecross::GeometryError>(())
/// ```
pub fn orient2d_each(a: Point, b: Point, points: &[Point]) -> Vec<Sign> {
    Instructions::widest().run(orientation::Each([a, b], points))
}

/// The sign of det(a - d, b - d, c - d): [`Positive`](Sign::Positive) if `d` is below the plane in
/// which `a`, `b` and `c` look counterclockwise from above, and [`Zero`](Sign::Zero) if the four
/// are coplanar.
///
/// This is Shewchuk's convention, the opposite of CGAL's. Swapping two arguments flips the sign.
#[inline]
pub fn orient3d(a: Point3, b: Point3, c: Point3, d: Point3) -> Sign {
    staged::orient3d(a, b, c, d).answer
}

/// Where `d` is relative to the circle through `a`, `b` and `c`, if those are counterclockwise:
/// [`Positive`](Sign::Positive) inside, [`Zero`](Sign::Zero) on it.
///
/// Swapping two arguments flips the sign.
#[inline]
pub fn incircle(a: Point, b: Point, c: Point, d: Point) -> Sign {
    staged::incircle(a, b, c, d).answer
}

/// Where `e` is relative to the sphere through `a`, `b`, `c` and `d`, if their [`orient3d`] is
/// positive: [`Positive`](Sign::Positive) inside, [`Zero`](Sign::Zero) on it.
///
/// Swapping two arguments flips the sign.
#[inline]
pub fn insphere(a: Point3, b: Point3, c: Point3, d: Point3, e: Point3) -> Sign {
    staged::insphere(a, b, c, d, e).answer
}

/// Whether `point` lies on the closed `segment`.
#[inline]
pub fn on_segment(point: Point, segment: Segment) -> bool {
    staged::on_segment(point, segment).answer
}

#[cfg(test)]
mod tests;
