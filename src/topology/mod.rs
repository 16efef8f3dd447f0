//! The exact arrangement of chains, what covers each of its faces, and the one rounding of it.
//!
//! [`Linework`] goes into an [`Arrangement`], whose [`Faces`] a [`Fill`] labels. A job reads those, or
//! makes a [`Selection`] of them to [`round`]. A job that must stop at its first finding, and store no
//! graph, visits each [`Junction`] as the [`Sweep`] comes to it.

mod arrangement;
mod below;
mod boundary;
mod cancel;
mod cover;
mod faces;
mod fill;
mod junction;
mod linework;
mod rounding;
mod sites;
mod sweep;
#[cfg(test)]
mod tests;
mod touches;
mod two_rings;

pub(crate) use arrangement::{Arrangement, Graph, NONE, Trim, Use, is_inside, segment};
pub(crate) use boundary::Boundary;
pub(crate) use cancel::cancel_borders;
pub(crate) use cover::Cover;
pub(crate) use faces::{Faces, OUTSIDE};
pub(crate) use fill::Fill;
pub(crate) use junction::{Arm, Junction, for_each_contact, for_each_junction};
pub use linework::FillRule;
pub(crate) use linework::{Linework, Role};
pub use rounding::Grid;
pub(crate) use rounding::{
    GridFault, Lattice, Origin, Outline, Paths, Pixel, Selection, Trace, round,
};
pub(crate) use sites::Sites;
pub(crate) use sweep::Sweep;
pub(crate) use two_rings::TwoRings;
