//! Shapes in the plane.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::error::{GeometryError, finite};

/// A point in the plane with finite coordinates. Points are ordered by x, then by y.
///
/// ```
/// use truecross::Point;
///
/// assert!(Point::new(1.0, 9.0)? < Point::new(2.0, 0.0)?);
/// assert!(Point::new(f64::NAN, 0.0).is_err());
/// # Ok::<(), truecross::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    // Invariant: finite, and never -0.0.
    x: f64,
    y: f64,
}

impl Point {
    /// The point (x, y). `-0.0` becomes `0.0`.
    ///
    /// # Errors
    /// [`GeometryError::NotFinite`] if a coordinate is NaN or infinite.
    #[inline]
    pub fn new(x: f64, y: f64) -> Result<Self, GeometryError> {
        Ok(Self { x: finite(x)?, y: finite(y)? })
    }

    /// For coordinates that are known to be finite.
    #[inline]
    pub(crate) fn from_finite(x: f64, y: f64) -> Self {
        debug_assert!(x.is_finite() && y.is_finite());
        Self { x: x + 0.0, y: y + 0.0 }
    }

    /// `==`, without a branch.
    #[inline(always)]
    pub(crate) fn is_at(self, other: Self) -> bool {
        (self.x == other.x) & (self.y == other.y)
    }

    /// The first coordinate.
    #[inline]
    pub const fn x(self) -> f64 {
        self.x
    }

    /// The second coordinate.
    #[inline]
    pub const fn y(self) -> f64 {
        self.y
    }

    /// The coordinates, as `[x, y]`.
    #[inline]
    pub const fn to_array(self) -> [f64; 2] {
        [self.x, self.y]
    }

    #[inline]
    pub(crate) const fn each_ref(&self) -> [&f64; 2] {
        [&self.x, &self.y]
    }
}

impl Eq for Point {}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self > other).cmp(&(self < other))
    }
}

// The operators are written without branches: which end of a segment is less is a coin toss.
impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y < other.y))
    }

    #[inline]
    fn gt(&self, other: &Self) -> bool {
        other < self
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        (self.x < other.x) | ((self.x == other.x) & (self.y <= other.y))
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        other <= self
    }
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_array().map(f64::to_bits).hash(state);
    }
}

impl TryFrom<[f64; 2]> for Point {
    type Error = GeometryError;

    #[inline]
    fn try_from([x, y]: [f64; 2]) -> Result<Self, GeometryError> {
        Self::new(x, y)
    }
}

/// A closed segment. One of zero length is a point.
///
/// ```
/// use truecross::Segment;
///
/// let segment = Segment::try_from([[0.0, 0.0], [3.0, 1.0]])?;
/// assert_eq!(segment.end.x(), 3.0);
/// # Ok::<(), truecross::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// Where it starts.
    pub start: Point,
    /// Where it ends.
    pub end: Point,
}

impl Segment {
    /// The segment from `start` to `end`.
    #[inline]
    pub const fn new(start: Point, end: Point) -> Self {
        Self { start, end }
    }

    /// The same points, from the lesser end to the greater.
    #[inline]
    pub(crate) fn ascending(self) -> Self {
        let reversed = self.end < self.start;
        let pick = |this: Point, that: Point| Point {
            x: std::hint::select_unpredictable(reversed, that.x, this.x),
            y: std::hint::select_unpredictable(reversed, that.y, this.y),
        };
        Self::new(pick(self.start, self.end), pick(self.end, self.start))
    }

    /// Whether the closed bounding boxes of the two have a point in common.
    #[inline(always)]
    pub(crate) fn box_meets(self, other: Self) -> bool {
        // Unlike `f64::min`, these need not look for NaN.
        let span = |a: f64, b: f64| (if a < b { a } else { b }, if a > b { a } else { b });
        let overlap = |along: fn(Point) -> f64| {
            let (low, high) = span(along(self.start), along(self.end));
            let (other_low, other_high) = span(along(other.start), along(other.end));
            (low <= other_high) & (other_low <= high)
        };
        overlap(Point::x) & overlap(Point::y)
    }
}

impl TryFrom<[[f64; 2]; 2]> for Segment {
    type Error = GeometryError;

    #[inline]
    fn try_from([start, end]: [[f64; 2]; 2]) -> Result<Self, GeometryError> {
        Ok(Self::new(start.try_into()?, end.try_into()?))
    }
}

/// A solid, closed triangle. It may wind either way, or be flat, or be a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Triangle {
    /// Its vertices, in any order.
    pub vertices: [Point; 3],
}

impl Triangle {
    /// The triangle with these vertices.
    #[inline]
    pub const fn new(a: Point, b: Point, c: Point) -> Self {
        Self { vertices: [a, b, c] }
    }
}

impl TryFrom<[[f64; 2]; 3]> for Triangle {
    type Error = GeometryError;

    fn try_from([a, b, c]: [[f64; 2]; 3]) -> Result<Self, GeometryError> {
        Ok(Self::new(a.try_into()?, b.try_into()?, c.try_into()?))
    }
}

/// A solid, closed disc. One of radius zero is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    centre: Point,
    radius: f64,
}

impl Eq for Disc {}

impl Hash for Disc {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.centre, self.radius.to_bits()).hash(state);
    }
}

impl Disc {
    /// The points no further than `radius` from `centre`.
    ///
    /// # Errors
    /// If the radius is negative, NaN or infinite.
    pub fn new(centre: Point, radius: f64) -> Result<Self, GeometryError> {
        let radius = finite(radius)?;
        if radius < 0.0 {
            return Err(GeometryError::NegativeRadius);
        }
        Ok(Self { centre, radius })
    }

    /// Its centre.
    pub const fn centre(self) -> Point {
        self.centre
    }

    /// Its radius.
    pub const fn radius(self) -> f64 {
        self.radius
    }
}
