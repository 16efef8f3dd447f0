//! A geometry that is asked about many times, and the same questions for one that is asked once.

use super::evaluate::Couple;
use super::matrix::Matrix;
use super::nearness::{self, admit_distance};
use super::parts::Parts;
use super::predicate::Predicate;
use super::small::rings_meet;
use crate::error::Error;
use crate::geometry::{AsShape, Bounds, Geometry, Point, Segment};
use crate::index::Indexable;
use crate::intersect::Location;

/// A geometry that keeps what it learns of itself from one question to the next. Each index is built
/// when it is first needed. Threads can share it.
///
/// ```
/// use truecross::relate::{Predicate, Prepared};
/// use truecross::{Geometry, Point};
///
/// let ring = vec![[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [0.0, 0.0]];
/// let park = Prepared::new(Geometry::Polygons(vec![vec![ring]]))?;
/// let path = Prepared::new(Geometry::Lines(vec![vec![[1.0, 1.0], [9.0, 9.0]]]))?;
/// assert!(path.crosses(&park));
/// assert_eq!(path.relate(&park).to_string(), "1010F0212");
/// assert!(park.satisfies(Predicate::Covers, &Point::new(4.5, 4.5)?.into()));
/// assert_eq!(park.distance(&Point::new(-3.0, -4.0)?.into()), Some(5.0));
/// # Ok::<(), truecross::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prepared(Parts);

impl Prepared {
    /// Copies and checks the coordinates, in O(n).
    ///
    /// # Errors
    /// If a coordinate is NaN or infinite, or there are 2^30 vertices or more.
    pub fn new(shape: impl AsShape) -> Result<Self, Error> {
        Parts::new(&shape.geometry(), 0).map(Self)
    }

    /// The least box that holds it, unless it is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(self.0.bounds()).filter(|&bounds| bounds != Bounds::EMPTY)
    }

    /// Whether `point` is in its interior, on its boundary, or outside.
    pub fn locate(&self, point: Point) -> Location {
        self.0.locate(point)
    }

    /// The DE-9IM matrix of this geometry with `other`.
    pub fn relate(&self, other: &Self) -> Matrix {
        Couple::new(&self.0, &other.0).matrix()
    }

    /// Whether `predicate` holds of this geometry and `other`. It stops as soon as that is settled.
    pub fn satisfies(&self, predicate: Predicate, other: &Self) -> bool {
        Couple::new(&self.0, &other.0).satisfies(predicate)
    }

    /// The least distance between a point of each, correctly rounded. There is none if one is empty.
    pub fn distance(&self, other: &Self) -> Option<f64> {
        nearness::distance(&self.0, &other.0, f64::INFINITY).map(|distance| distance.rounded())
    }

    /// Whether the exact distance is at most `distance`. It is not if one is empty.
    ///
    /// # Errors
    /// If `distance` is negative, NaN or infinite.
    pub fn dwithin(&self, other: &Self, distance: f64) -> Result<bool, Error> {
        Ok(Couple::new(&self.0, &other.0).is_within(admit_distance(distance)?))
    }
}

impl From<Point> for Prepared {
    fn from(point: Point) -> Self {
        Self(Parts::point(point))
    }
}

impl From<Segment> for Prepared {
    fn from(Segment { start, end }: Segment) -> Self {
        let line = Geometry::Lines(vec![vec![start.to_array(), end.to_array()]]);
        Self::new(line).expect("a segment is finite")
    }
}

impl Indexable for Prepared {
    fn bounds(&self) -> Option<Bounds> {
        self.bounds()
    }

    fn meets(&self, other: &Self) -> bool {
        self.intersects(other)
    }
}

/// An error names `a` as feature 0, and `b` as feature 1.
fn prepare(a: impl AsShape, b: impl AsShape) -> Result<[Prepared; 2], Error> {
    Ok([Parts::new(&a.geometry(), 0)?, Parts::new(&b.geometry(), 1)?].map(Prepared))
}

/// The DE-9IM matrix of two geometries.
///
/// # Errors
/// If a coordinate is NaN or infinite. The error names `a` as feature 0, and `b` as feature 1.
pub fn relate(a: impl AsShape, b: impl AsShape) -> Result<Matrix, Error> {
    prepare(a, b).map(|[a, b]| a.relate(&b))
}

/// Whether `predicate` holds of two geometries. It stops as soon as that is settled.
///
/// # Errors
/// As [`relate`].
pub fn satisfies(a: impl AsShape, predicate: Predicate, b: impl AsShape) -> Result<bool, Error> {
    let (a, b) = (&*a.geometry(), &*b.geometry());
    if matches!(predicate, Predicate::Intersects | Predicate::Disjoint)
        && let Some(meet) = rings_meet(a, b)
    {
        return Ok(meet == matches!(predicate, Predicate::Intersects));
    }
    prepare(a, b).map(|[a, b]| a.satisfies(predicate, &b))
}

/// The least distance between a point of each, correctly rounded. There is none if one is empty.
///
/// # Errors
/// As [`relate`].
pub fn distance(a: impl AsShape, b: impl AsShape) -> Result<Option<f64>, Error> {
    prepare(a, b).map(|[a, b]| a.distance(&b))
}

/// Whether the exact distance of two geometries is at most `distance`. It is not if one is empty.
///
/// # Errors
/// As [`relate`], and if `distance` is negative, NaN or infinite.
pub fn dwithin(a: impl AsShape, b: impl AsShape, distance: f64) -> Result<bool, Error> {
    prepare(a, b).and_then(|[a, b]| a.dwithin(&b, distance))
}

macro_rules! named_predicates {
    ($($name:ident $variant:ident,)*) => {
        impl Prepared {$(
            #[doc = concat!("[`Predicate::", stringify!($variant), "`], with this geometry as A.")]
            pub fn $name(&self, other: &Self) -> bool {
                self.satisfies(Predicate::$variant, other)
            }
        )*}
        $(
            #[doc = concat!("Whether [`Predicate::", stringify!($variant), "`] holds.")]
            ///
            /// # Errors
            /// As [`relate`].
            pub fn $name(a: impl AsShape, b: impl AsShape) -> Result<bool, Error> {
                satisfies(a, Predicate::$variant, b)
            }
        )*
    };
}

named_predicates! {
    intersects Intersects,
    disjoint Disjoint,
    contains Contains,
    within Within,
    covers Covers,
    covered_by CoveredBy,
    contains_properly ContainsProperly,
    touches Touches,
    crosses Crosses,
    overlaps Overlaps,
    equals Equals,
}
