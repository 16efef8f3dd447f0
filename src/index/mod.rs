//! Indexes that a program can keep. Every query is exact.
//!
//! | to ask | of | use |
//! |---|---|---|
//! | which meet a box or a segment, or are nearest to a point | boxes that stay | [`PackedRTree`] |
//! | which meet a segment or a geometry | items that come, go and move | [`EditableIndex`] |
//! | where a point lies | polygons | [`PreparedPolygon`] |

mod boxes;
mod chains;
mod cluster;
mod contacts;
mod corridor;
mod dynamic;
mod editable;
mod forest;
mod locator;
mod packed;
mod pairs;
mod polygon;
mod ring;

pub(crate) use boxes::{APART, Boxes, FAN, load_points, slots};
pub(crate) use chains::ChainIndex;
pub(crate) use cluster::{cluster, cluster_shared};
pub(crate) use corridor::{is_near, side_of_box, widen};
pub use editable::{EditableIndex, Indexable};
pub(crate) use forest::{Budget, Forest, Tree};
#[allow(unused_imports)]
pub(crate) use locator::{Hit, Locator};
pub use packed::PackedRTree;
pub use polygon::PreparedPolygon;
pub(crate) use ring::is_small_valid_ring;
