//! Every defect of polygons, lines and coverages, each with its place. Start from [`Check`].
//! [`Area`] is exact point in polygon.
//!
//! ```
//! use truecross::Geometry;
//! use truecross::check::{Check, DefectKind};
//!
//! let bow_tie = vec![[0.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
//! let defects = Check::new([Geometry::Polygons(vec![vec![bow_tie]])])?.defects();
//! assert_eq!(defects[0].kind, DefectKind::SelfIntersection);
//! assert_eq!(
//!     defects[0].to_string(),
//!     "self-intersection at (1.0, 0.3333333333333333): \
//!      feature 0, ring 0, edge 0 and feature 0, ring 0, edge 2",
//! );
//! # Ok::<(), truecross::check::Error>(())
//! ```

mod borders;
mod coverage;
mod defect;
mod error;
mod feature;
mod form;
mod job;
mod junction;
mod lines;
mod nesting;
mod overlaps;
mod pace;
mod polygons;
mod rings;
mod run;

pub use crate::index::PreparedPolygon as Area;
pub use defect::{Defect, DefectKind, Remarks};
pub use error::Error;
pub use run::Check;
pub(crate) use run::is_valid;
