//! The exact graph of some chains.
//!
//! Borders that are shared vertex for vertex are set aside as copies. What remains is searched in runs
//! of eight edges, and cut where edges meet. A stretch that meets nothing stays a range of the input.

mod arms;
mod batch;
mod build;
mod clearance;
mod contacts;
mod copies;
mod cuts;
mod graph;
mod runs;
mod search;
mod trims;

pub(crate) use build::Arrangement;
pub(super) use clearance::Clearance;
pub(super) use copies::{has_copies, hash_of_edge};
pub(crate) use graph::{Graph, NONE, Use, is_inside, segment};
pub(crate) use runs::Runs;
pub(crate) use trims::Trim;
