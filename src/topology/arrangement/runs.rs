//! An index of polylines that spends one box on each run of eight edges.

use std::ops::{ControlFlow, Range};

use crate::geometry::{Bounds, Point};
use crate::index::{Boxes, Budget, FAN, Forest, Tree, cluster_shared};
use crate::support::vector::Lanes;
use crate::support::{Context, GO_ON};

/// Up to this many runs need no tree.
const FEW: usize = 12;

const RUNS_PER_THREAD: usize = 4096;

/// Up to [`FAN`] consecutive edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) first: u32,
    /// Where its polyline ends, which may be far beyond it.
    pub(crate) end: u32,
}

impl Run {
    #[inline(always)]
    pub(crate) fn edges(self) -> Range<u32> {
        self.first..self.end.min(self.first + FAN as u32)
    }

    /// Its points, and the one after them. Those past the last of its polyline are of no meaning.
    #[inline(always)]
    pub(super) fn corners<'a>(
        self,
        points: &'a [Point],
        padded: &'a mut Option<Corners>,
    ) -> &'a Corners {
        let rest = &points[self.first as usize..];
        rest.first_chunk().unwrap_or_else(|| pad(rest, padded))
    }

    /// The box of each edge. Those past its last are of no meaning.
    #[inline(always)]
    pub(super) fn boxes<L: Lanes>(self, lanes: L, points: &[Point]) -> Boxes {
        let mut padded = None;
        let [corners @ .., _] = self.corners(points, &mut padded);
        Boxes::of_edges(lanes, corners)
    }
}

type Corners = [Point; FAN + 2];

#[cold]
fn pad<'a>(points: &[Point], padded: &'a mut Option<Corners>) -> &'a Corners {
    let corners = padded.insert(Corners::default());
    corners[..points.len()].copy_from_slice(points);
    corners
}

/// It can be built again in the same memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Runs {
    /// In the order of the tree's items.
    pub(crate) list: Vec<Run>,
    boxes: Vec<Bounds>,
    pub(crate) tree: Option<(Forest, Tree)>,
    /// The largest magnitude of a coordinate.
    pub(crate) largest: f64,
}

impl Runs {
    /// Indexes the polylines between the given pairs of points.
    pub(crate) fn build(
        &mut self,
        points: &[Point],
        polylines: impl Iterator<Item = [u32; 2]>,
        context: &Context<'_>,
    ) {
        let Self { list, boxes, .. } = self;
        list.clear();
        boxes.clear();
        for [start, end] in polylines {
            list.extend((start..end).step_by(FAN).map(|first| Run { first, end }));
        }
        let workers = context.workers(list.len() / RUNS_PER_THREAD);
        workers.extend(boxes, list.len(), |run| {
            let corners = &points[list[run].first as usize..=list[run].edges().end as usize];
            Bounds::around(corners.iter().map(|point| point.to_array()))
        });
        let origin = Bounds::between(Point::default(), Point::default());
        self.largest = boxes.iter().copied().fold(origin, Bounds::union).magnitude();
        self.tree = None;
        if list.len() > FEW {
            let order = cluster_shared(boxes.iter().copied(), &workers);
            let mut forest = Forest::with_capacity(order.len() / (FAN - 1) + FAN);
            let tree =
                forest.pack_shared(0..order.len(), |item| boxes[order[item] as usize], &workers);
            *list = order.iter().map(|&run| list[run as usize]).collect();
            self.tree = Some((forest, tree));
        }
    }

    /// Visits the pairs of runs whose boxes meet, until the budget is spent.
    #[inline]
    pub(super) fn pairs(
        &self,
        budget: &Budget,
        visit: &mut impl FnMut(Run, Run) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some((forest, tree)) = &self.tree {
            return forest
                .pairs_within(*tree, budget, &mut |a, b| visit(self.list[a], self.list[b]));
        }
        for (a, &bounds) in self.boxes.iter().enumerate() {
            for b in (a + 1..self.list.len()).filter(|&b| bounds.meets(self.boxes[b])) {
                visit(self.list[a], self.list[b])?;
            }
        }
        GO_ON
    }
}
