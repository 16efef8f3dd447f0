//! The rings of a multipolygon, and which polygon each belongs to.

use std::ops::Range;

use super::form::is_too_short;
use super::pace::Pace;
use crate::geometry::{Chains, EdgeSource, Ends};

/// What a polygon has to test its holes against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shell {
    /// Its first chain.
    Ring,
    Empty,
    /// Too short or not finite, and reported as that.
    Broken,
}

pub(super) struct Polygon {
    pub(super) chains: Range<usize>,
    pub(super) shell: Shell,
    /// Whether no vertex is NaN or infinite, so that its area is known.
    pub(super) finite: bool,
}

/// The rings of a multipolygon, without those that are too short.
pub(super) struct Rings {
    pub(super) chains: Chains,
    pub(super) polygons: Vec<Polygon>,
    /// For each chain.
    pub(super) polygon_of: Vec<usize>,
}

impl Rings {
    pub(super) fn new(parts: &[Vec<Vec<[f64; 2]>>], first: EdgeSource, pace: &Pace<'_>) -> Self {
        let mut chains = Chains::with_capacity(parts.iter().flatten().map(Vec::len).sum());
        let (mut polygons, mut polygon_of, mut ring) = (Vec::new(), Vec::new(), first.ring);
        for part in parts {
            let (start, mut shell, mut finite) = (chains.list.len(), Shell::Empty, true);
            for (position, vertices) in part.iter().enumerate() {
                let before = chains.list.len();
                let long_enough = !is_too_short(vertices);
                if long_enough {
                    chains.add_shared(
                        [first.feature, ring],
                        vertices,
                        Ends::Joined,
                        pace.workers(vertices.len()),
                    );
                }
                let whole = chains.list.get(before).is_some_and(|chain| chain.closed);
                finite &= whole || !long_enough;
                if position == 0 && !vertices.is_empty() {
                    shell = if whole { Shell::Ring } else { Shell::Broken };
                }
                ring += 1;
            }
            polygon_of.resize(chains.list.len(), polygons.len());
            polygons.push(Polygon { chains: start..chains.list.len(), shell, finite });
        }
        Self { chains, polygons, polygon_of }
    }

    /// The keys of a ring and of its polygon. Those of polygons come after those of all rings.
    pub(super) fn keys(&self, chain: usize) -> [usize; 2] {
        [chain, self.chains.list.len() + self.polygon_of[chain]]
    }
}
