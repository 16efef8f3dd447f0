//! Trees over chains: which edges are near others, and which rings surround a point.

use std::ops::ControlFlow;

use super::boxes::FAN;
use super::cluster::cluster;
use super::forest::{Budget, Forest, Tree};
use crate::geometry::{Bounds, Chains, Segment};
use crate::intersect::Location;
use crate::predicates::{Sign, orient2d};
use crate::support::{GO_ON, Workers};

/// The steps that walks may take for each edge, before a sweep would have been quicker. It keeps
/// their cost linear.
const STEPS_PER_EDGE: usize = 32;

/// A tree over the edges of each chain, and one over the chains.
#[derive(Clone, Debug)]
pub(crate) struct ChainIndex {
    pub(super) forest: Forest,
    pub(super) trees: Vec<Tree>,
    /// Its items are positions in `order`.
    pub(super) top: Tree,
    order: Vec<u32>,
}

impl ChainIndex {
    pub(crate) fn new(chains: &Chains, workers: &Workers) -> Self {
        let Chains { points, list, .. } = chains;
        let mut forest = Forest::with_capacity(points.len() / (FAN - 1) + 2 * list.len() + 1);
        let trees: Vec<Tree> = list
            .iter()
            .map(|chain| forest.pack_edges(points, chain.edges.clone(), workers))
            .collect();
        let order = cluster(trees.iter().map(|tree| tree.bounds));
        let top = forest.pack(0..order.len(), |position| trees[order[position] as usize].bounds);
        Self { forest, trees, top, order }
    }

    #[inline]
    pub(super) fn chain(&self, position: usize) -> usize {
        self.order[position] as usize
    }

    pub(crate) fn budget(chains: &Chains) -> Budget {
        Budget::new(STEPS_PER_EDGE * chains.points.len())
    }

    /// Visits the other chains whose boxes hold that of a chain.
    pub(crate) fn chains_around(
        &self,
        chain: usize,
        budget: &Budget,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let bounds @ Bounds([left, bottom, ..]) = self.trees[chain].bounds;
        self.forest.search(
            self.top,
            Bounds([left, bottom, left, bottom]),
            budget,
            &mut |position| match self.chain(position) {
                other if other != chain && self.trees[other].bounds.contains(bounds) => {
                    visit(other)
                }
                _ => GO_ON,
            },
        )
    }

    /// The chains whose boxes meet `bounds`.
    #[inline]
    pub(crate) fn chains_meeting(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        self.forest.walk(self.top, bounds, |_| true).map(|position| self.chain(position))
    }

    /// The edges of a chain whose boxes meet `bounds`.
    #[inline]
    pub(crate) fn edges_meeting(
        &self,
        chain: usize,
        bounds: Bounds,
    ) -> impl Iterator<Item = usize> {
        self.forest.walk(self.trees[chain], bounds, |_| true)
    }

    /// Visits the pairs of one edge of each index whose boxes meet, as their chains and their edges.
    /// It stops with a break when the budget is spent.
    #[inline]
    pub(crate) fn pairs_across(
        &self,
        other: &Self,
        budget: &Budget,
        mut visit: impl FnMut([usize; 2], [usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut of_chains = |chains @ [a, b]: [usize; 2]| {
            let (ours, theirs) = (self.trees[a], (&other.forest, other.trees[b]));
            self.forest.pairs_across(ours, theirs, budget, &mut |i, j| visit(chains, [i, j]))
        };
        if self.trees.len() == 1 && other.trees.len() == 1 {
            return of_chains([0, 0]);
        }
        let visit = &mut |i, j| of_chains([self.chain(i), other.chain(j)]);
        self.forest.pairs_across(self.top, (&other.forest, other.top), budget, visit)
    }

    /// Where a point is relative to a closed chain, by the even-odd rule. The point is the start of
    /// `probe`, moved an infinitesimal way towards its end. `None` if the budget runs out.
    pub(crate) fn locate(
        &self,
        chains: &Chains,
        chain: usize,
        probe: Segment,
        budget: &Budget,
    ) -> Option<Location> {
        let point = probe.start;
        let (mut odd, mut on_edge) = (false, false);
        let mut visit = |edge| {
            // The ray goes down, and leans as the (x, y) order does, so it meets no vertex.
            let Segment { start, end } = chains.segment(edge).ascending();
            let passes = |vertex| vertex < point || (vertex == point && point <= probe.end);
            if start <= point && point <= end {
                let side = match orient2d(start, end, point) {
                    Sign::Zero => orient2d(start, end, probe.end),
                    side => side,
                };
                // A probe that moves leaves behind the edges that end at its start.
                let spans = passes(start) && !passes(end);
                on_edge |= side == Sign::Zero && (spans || point == probe.end);
                odd ^= side == Sign::Positive && spans;
            }
            GO_ON
        };
        let ray = Bounds([point.x(), f64::MIN, point.x(), point.y()]);
        self.forest.search(self.trees[chain], ray, budget, &mut visit).continue_value()?;
        Some(match (on_edge, odd) {
            (true, _) => Location::Boundary,
            (false, true) => Location::Inside,
            (false, false) => Location::Outside,
        })
    }
}
