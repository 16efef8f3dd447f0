//! The events that are known from the start: the ends of the segments, in (x, y) order.

use std::ops::Range;

use crate::geometry::{Point, Segment};
use crate::support::Sorter;

/// Segments in order of their starts. A segment's position here is its *rank*: those that are
/// active together have near ranks, which the cache likes.
#[derive(Default)]
pub(super) struct Endpoints {
    /// By rank, each from its lesser end to its greater.
    pub(super) segments: Vec<Segment>,
    /// By rank, the position in the input.
    pub(super) ids: Vec<u32>,
    /// Ranks in order of their ends.
    by_end: Vec<u32>,
    started: usize,
    ended: usize,
    orderer: Orderer,
}

impl Endpoints {
    /// Starts again, in the memory that it has.
    pub(super) fn reset(&mut self, input: &[Segment]) {
        let Self { segments, ids, by_end, orderer, .. } = self;
        orderer.order(input, |segment| segment.ascending().start, ids);
        segments.clear();
        segments.extend(ids.iter().map(|&id| input[id as usize].ascending()));
        orderer.order(segments, |segment| segment.end, by_end);
        (self.started, self.ended) = (0, 0);
        if input.len() > 1 << 16 {
            self.orderer = Orderer::default();
        }
    }

    /// The least endpoint that has not been taken.
    #[inline]
    pub(super) fn next(&self) -> Option<Point> {
        let end = self.segments[*self.by_end.get(self.ended)? as usize].end;
        Some(self.segments.get(self.started).map_or(end, |segment| segment.start.min(end)))
    }

    /// Takes the next point: gives the ranks that start there, and one that ends there but started
    /// before.
    #[inline]
    pub(super) fn take(&mut self, point: Point) -> (Range<usize>, Option<usize>) {
        let first = self.started;
        while self.segments.get(self.started).is_some_and(|segment| segment.start == point) {
            self.started += 1;
        }
        let mut arriving = None;
        while let Some(rank) = self.by_end.get(self.ended).map(|&rank| rank as usize) {
            if self.segments[rank].end != point {
                break;
            }
            arriving = if rank < first { Some(rank) } else { arriving };
            self.ended += 1;
        }
        (first..self.started, arriving)
    }

    /// How many endpoints have been taken, and how many there are.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.started + self.ended, 2 * self.segments.len())
    }
}

/// Scratch space.
#[derive(Default)]
struct Orderer {
    sorter: Sorter,
    xs: Vec<f64>,
    ys: Vec<f64>,
    column: Vec<u32>,
}

impl Orderer {
    /// Makes `order` the positions of `segments` in (x, y) order of their `point`.
    fn order(
        &mut self,
        segments: &[Segment],
        point: impl Fn(Segment) -> Point,
        order: &mut Vec<u32>,
    ) {
        let Self { sorter, xs, ys, column: sorted } = self;
        xs.clear();
        xs.extend(segments.iter().map(|&segment| point(segment).x()));
        order.clear();
        order.extend(sorter.order(xs));
        let columns = order.chunk_by_mut(|&a, &b| xs[a as usize] == xs[b as usize]);
        for column in columns.filter(|column| column.len() > 1) {
            ys.clear();
            ys.extend(column.iter().map(|&id| point(segments[id as usize]).y()));
            if !ys.is_sorted() {
                sorted.clear();
                sorted.extend(sorter.order(ys).map(|at| column[at as usize]));
                column.copy_from_slice(sorted);
            }
        }
    }
}
