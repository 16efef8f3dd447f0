//! Two shapes at a time. Every decision here is a predicate's.
//!
//! | question | full answer | yes or no |
//! |---|---|---|
//! | two segments | [`meeting`], or just its [`kind`] | [`meets`] |
//! | a point and a [`Convex`] shape | [`locate`], [`locate_each`] | [`meets`] |
//! | two [`Convex`] shapes | [`relate`], [`common`], [`boundary_points`] | [`meets`] |
//! | a disc and a [`Convex`] shape | | [`disc_meets`] |
//!
//! Shapes in three dimensions are in [`space`].
//!
//! ```
//! use truecross::Segment;
//! use truecross::intersect::{Meeting, meeting};
//!
//! let s = Segment::try_from([[0.0, 0.0], [3.0, 1.0]])?;
//! let t = Segment::try_from([[1.0, -1.0], [1.0, 1.0]])?;
//! let Some(Meeting::Cross(point)) = meeting(s, t) else { panic!("they cross") };
//! assert_eq!(point.to_fractions()[1].to_string(), "1/3");
//! assert_eq!(point.rounded().y(), 1.0 / 3.0);
//! # Ok::<(), truecross::GeometryError>(())
//! ```

mod convex;
mod hull;
mod point;
mod polygon;
mod segments;
#[cfg(feature = "serde")]
mod serial;
pub mod space;

pub use crate::exact::Fraction;
pub use convex::{
    Location, Relation, boundary_points, common, disc_meets, locate, locate_each, meets, relate,
};
pub use hull::Convex;
pub use point::ExactPoint;
pub use polygon::ConvexPolygon;
pub use segments::{Kind, Meeting, kind, meeting};
pub(crate) use segments::{joint, kind_by_turns, meeting_of_kind};
