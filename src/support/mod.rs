//! What knows no geometry: threads, progress and cancelling, vector instructions, and containers.

mod context;
mod loops;
mod memory;
mod monitor;
mod ragged;
#[cfg_attr(not(feature = "stress"), allow(dead_code))]
mod random;
mod sets;
mod sort;
pub(crate) mod vector;
#[cfg_attr(not(feature = "parallel"), path = "one_worker.rs")]
mod workers;

pub(crate) use context::{Context, Flow, GO_ON, Halt, context_methods};
pub use context::{Progress, Watched};
pub(crate) use memory::{Growth, ensure_room, reserve};
pub(crate) use monitor::Monitor;
pub(crate) use ragged::RaggedArray;
#[allow(unused_imports)]
pub(crate) use random::Random;
pub(crate) use sets::DisjointSets;
pub(crate) use sort::{Sorter, bins, flip};
pub(crate) use workers::Workers;
