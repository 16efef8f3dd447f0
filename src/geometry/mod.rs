//! Plain values: points, segments, triangles and discs, finite once constructed, and the raw
//! geometries of map features.

mod bounds;
mod chains;
mod edges;
mod error;
mod feature;
#[cfg(feature = "geo-types")]
mod geo;
mod mesh;
mod plane;
mod rewrite;
#[cfg(feature = "serde")]
pub(crate) mod serial;
mod shape;
mod source;
mod space;
#[cfg(feature = "wkt")]
pub(crate) mod well_known;

pub use bounds::Bounds;
pub(crate) use bounds::{least, most};
pub(crate) use chains::{Chains, Ends, NO_FEATURE, least_position, numbered_leaves};
pub use edges::Edges;
pub use error::GeometryError;
pub(crate) use error::{all_finite, first_not_finite};
pub use feature::Geometry;
#[cfg(any(feature = "wkt", feature = "geo-types"))]
pub(crate) use feature::SimpleType;
pub use mesh::{Mesh, MeshError};
pub use plane::{Disc, Point, Segment, Triangle};
pub(crate) use rewrite::{List, Rewriter, members, rewrite};
pub(crate) use shape::ExtrasBuilder;
pub use shape::{AsShape, Extras, Shape};
pub use source::EdgeSource;
pub use space::{Point3, Segment3, Triangle3};
#[cfg(feature = "wkt")]
pub use well_known::ParseError;
