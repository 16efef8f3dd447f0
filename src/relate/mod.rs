//! How any two geometries meet, and how far apart they are: the DE-9IM [`Matrix`] (Egenhofer and
//! Herring 1990; Clementini, Di Felice and van Oosterom 1993) and the named predicates of OGC.
//!
//! Nothing is rounded, so a near miss is never taken for a touch. To ask about one geometry many
//! times, make it [`Prepared`]; to ask about two layers, use [`join`](crate::join).
//!
//! ```
//! use truecross::Geometry;
//! use truecross::relate::{relate, touches};
//!
//! let ring = vec![[0.0, 0.0], [3.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
//! let field = Geometry::Polygons(vec![vec![ring]]);
//! let fence = |y: f64| Geometry::Lines(vec![vec![[1.5, -1.0], [1.5, y]]]);
//! assert!(touches(&field, fence(0.5))?);
//! assert!(!touches(&field, fence(0.5f64.next_down()))?);
//! assert_eq!(relate(&field, fence(0.5f64.next_up()))?.to_string(), "1020F1102");
//! # Ok::<(), truecross::Error>(())
//! ```
//!
//! - The boundary of lines is the points where an odd number of them end. A line of no length is a
//!   point.
//! - A collection is the union of its members: area hides line, and line hides point.
//! - A polygon need not be valid. Each is read by the even-odd rule, and holds all its rings.
//!
//! [`intersect::relate`](crate::intersect::relate) is another function. It takes two convex shapes,
//! and tells only whether they are apart, touch or overlap.

mod area;
mod areas;
mod cells;
mod evaluate;
mod form;
mod lines;
mod matrix;
mod nearness;
mod parts;
mod predicate;
mod prepared;
#[cfg(feature = "serde")]
mod serial;
mod small;
mod star;
mod tally;
mod tangled;

pub(crate) use evaluate::Couple;
pub use matrix::{Matrix, Pattern};
pub(crate) use nearness::{admit_distance, distance as exact_distance};
pub(crate) use parts::Parts;
pub use predicate::Predicate;
pub use prepared::{
    Prepared, contains, contains_properly, covered_by, covers, crosses, disjoint, distance,
    dwithin, equals, intersects, overlaps, relate, satisfies, touches, within,
};
