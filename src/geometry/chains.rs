//! Lines and rings, cleaned of what the geometric tests cannot take.

use std::array::from_fn;
use std::ops::Range;

use super::error::all_finite;
use super::{EdgeSource, Geometry, Point, Segment, least};
use crate::support::Workers;
use crate::support::vector::Instructions;

/// A line, a ring, or a piece of either between vertices that are not finite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    pub(crate) feature: usize,
    pub(crate) ring: usize,
    /// Its edges, at least one. Edge `i` leads from point `i` to point `i + 1`.
    pub(crate) edges: Range<usize>,
    pub(crate) closed: bool,
}

/// The feature of a chain that is part of none.
pub(crate) const NO_FEATURE: usize = usize::MAX;

/// Chains whose points are finite, with no point repeated in a row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chains {
    pub(crate) points: Vec<Point>,
    pub(crate) list: Vec<Chain>,
    /// A point and its position among the given vertices, wherever that does not follow from the
    /// point before. Of repeats, the last counts: the edge starts there.
    positions: Vec<(usize, usize)>,
}

/// Whether to add the edge that an unclosed chain lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    AsGiven,
    Joined,
}

impl Chains {
    pub(crate) fn with_capacity(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), ..Self::default() }
    }

    /// Adds the rings of a feature's polygons. Gives the chains of each polygon.
    pub(crate) fn add_polygons(&mut self, feature: usize, of: &Geometry) -> Vec<Range<usize>> {
        let mut added = Vec::new();
        for (mut ring, leaf) in numbered_leaves(of) {
            let Geometry::Polygons(polygons) = leaf else { continue };
            for polygon in polygons {
                let first = self.list.len();
                for vertices in polygon {
                    self.add(feature, ring, vertices, Ends::Joined);
                    ring += 1;
                }
                added.push(first..self.list.len());
            }
        }
        added
    }

    /// Adds a line or ring. If a vertex is not finite, it adds the open pieces around it.
    pub(crate) fn add(&mut self, feature: usize, ring: usize, vertices: &[[f64; 2]], ends: Ends) {
        self.add_shared([feature, ring], vertices, ends, &Workers::ALONE);
    }

    /// [`add`](Self::add), with the copying of a long one shared among workers.
    pub(crate) fn add_shared(
        &mut self,
        [feature, ring]: [usize; 2],
        vertices: &[[f64; 2]],
        ends: Ends,
        workers: &Workers,
    ) {
        let first = self.points.len();
        if self.add_plain(vertices, workers) {
            return self.end_chain([feature, ring], first, Some(ends));
        }
        if all_finite(vertices) {
            return self.add_piece([feature, ring, 0], vertices, Some(ends));
        }
        let mut position = 0;
        for piece in vertices.split(|&vertex| Point::try_from(vertex).is_err()) {
            self.add_piece([feature, ring, position], piece, None);
            position += piece.len() + 1;
        }
    }

    /// Adds a line or ring without its vertices that are not finite. Tells whether it has none.
    #[inline]
    pub(crate) fn add_finite(
        &mut self,
        feature: usize,
        ring: usize,
        vertices: &[[f64; 2]],
        ends: Ends,
    ) -> bool {
        let first = self.points.len();
        if self.add_plain(vertices, &Workers::ALONE) {
            self.end_chain([feature, ring], first, Some(ends));
            return true;
        }
        let is_finite = all_finite(vertices);
        if is_finite {
            self.add_points(vertices, 0);
        } else {
            for (position, &vertex) in vertices.iter().enumerate() {
                let Ok(point) = Point::try_from(vertex) else { continue };
                if self.points[first..].last() == Some(&point) {
                    self.truncate_points(self.points.len() - 1);
                }
                self.add_points(&[vertex], position);
            }
        }
        self.end_chain([feature, ring], first, Some(ends));
        is_finite
    }

    /// Adds an open chain as it is. A point is one whose only edge has no length.
    pub(crate) fn add_line(&mut self, feature: usize, points: impl IntoIterator<Item = Point>) {
        let first = self.points.len();
        self.positions.push((first, 0));
        self.points.extend(points);
        self.list.push(Chain {
            feature,
            ring: 0,
            edges: first..self.points.len() - 1,
            closed: false,
        });
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.list.clear();
        self.positions.clear();
    }

    /// Adds a chain of `other`. Its vertices are then numbered as if none had been repeated.
    pub(crate) fn copy(&mut self, other: &Self, chain: usize) {
        let (chain, first) = (&other.list[chain], self.points.len());
        self.positions.push((first, 0));
        self.points.extend_from_slice(&other.points[chain.edges.start..=chain.edges.end]);
        self.list.push(Chain { edges: first..first + chain.edges.len(), ..*chain });
    }

    /// Adds finite vertices that start at `position`. Without `ends` they are only part of a chain.
    fn add_piece(
        &mut self,
        [feature, ring, position]: [usize; 3],
        finite: &[[f64; 2]],
        ends: Option<Ends>,
    ) {
        let first = self.points.len();
        self.add_points(finite, position);
        self.end_chain([feature, ring], first, ends);
    }

    /// Makes a chain of the points from `first` on, if there are two.
    #[inline]
    fn end_chain(&mut self, [feature, ring]: [usize; 2], first: usize, ends: Option<Ends>) {
        if self.points.len() < first + 2 {
            return self.truncate_points(first);
        }
        let meet = self.points.last() == Some(&self.points[first]);
        let closed = ends.is_some_and(|ends| meet || ends == Ends::Joined);
        if closed && !meet {
            self.points.push(self.points[first]);
        }
        self.list.push(Chain { feature, ring, edges: first..self.points.len() - 1, closed });
    }

    /// Adds the vertices if there are some, all are finite, and none repeats the one before. That is usual.
    #[inline]
    fn add_plain(&mut self, vertices: &[[f64; 2]], workers: &Workers) -> bool {
        let (first, point) = (self.points.len(), |[x, y]: [f64; 2]| Point::from_finite(x, y));
        if workers.size() == 1 {
            if !is_plain(vertices) {
                return false;
            }
            self.points.extend(vertices.iter().copied().map(point));
        } else {
            let share = vertices.len().div_ceil(workers.size());
            let end = |at: usize| at.min(vertices.len());
            let own = |worker: usize| {
                &vertices[end(worker * share).saturating_sub(1)..end((worker + 1) * share)]
            };
            if workers.each(|worker| is_plain(own(worker))).contains(&false) {
                return false;
            }
            workers.extend(&mut self.points, vertices.len(), |it| point(vertices[it]));
        }
        self.positions.push((first, 0));
        true
    }

    fn add_points(&mut self, finite: &[[f64; 2]], mut position: usize) {
        // Each run ends before a repeat of its last vertex, which the next run stands in for.
        for (index, run) in finite.chunk_by(|a, b| a != b).enumerate() {
            if index > 0 {
                self.truncate_points(self.points.len() - 1);
            }
            self.positions.push((self.points.len(), position));
            self.points.extend(run.iter().map(|&[x, y]| Point::from_finite(x, y)));
            position += run.len();
        }
    }

    fn truncate_points(&mut self, length: usize) {
        self.points.truncate(length);
        self.positions.pop_if(|&mut (point, _)| point >= length);
    }

    #[inline]
    pub(crate) fn segment(&self, edge: usize) -> Segment {
        Segment::new(self.points[edge], self.points[edge + 1])
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = usize> {
        self.list.iter().flat_map(|chain| chain.edges.clone())
    }

    pub(crate) fn chain_of(&self, edge: usize) -> usize {
        self.list.partition_point(|chain| chain.edges.end <= edge)
    }

    pub(crate) fn source(&self, edge: usize) -> EdgeSource {
        let Chain { feature, ring, .. } = self.list[self.chain_of(edge)];
        EdgeSource { feature, ring, edge: self.position(edge) }
    }

    /// The position of an edge's start among the vertices that were given.
    #[inline]
    pub(crate) fn position(&self, edge: usize) -> usize {
        let known = self.positions.partition_point(|&(point, _)| point <= edge) - 1;
        let (point, position) = self.positions[known];
        position + (edge - point)
    }

    /// The edge that starts at the least vertex of a closed chain.
    pub(crate) fn least_corner(&self, chain: usize) -> usize {
        let edges = self.list[chain].edges.clone();
        edges.start + least_position(&self.points[edges])
    }
}

/// Whether there are vertices, all are finite, and none repeats the one before.
#[inline]
fn is_plain(vertices: &[[f64; 2]]) -> bool {
    // Without an early exit, this is vectorised.
    #[inline(always)]
    fn test(vertices: &[[f64; 2]]) -> bool {
        let mut faults = u64::from(vertices.is_empty() || !all_finite(&vertices[..1]));
        for (a, b) in vertices.iter().zip(vertices.get(1..).unwrap_or_default()) {
            let is_finite = (b[0].abs() < f64::INFINITY) & (b[1].abs() < f64::INFINITY);
            faults |= u64::from(!is_finite | ((a[0] == b[0]) & (a[1] == b[1])));
        }
        faults == 0
    }
    if vertices.len() < 64 {
        test(vertices)
    } else {
        Instructions::widest().compile(
            #[inline(always)]
            || test(vertices),
        )
    }
}

/// The position of the first of the least points. There is one.
#[inline]
pub(crate) fn least_position(points: &[Point]) -> usize {
    // Finding the least x first leaves only one branch that cannot be predicted.
    let (fours, rest) = points.as_chunks::<4>();
    let lefts =
        fours.iter().fold([f64::MAX; 4], |all, four| from_fn(|it| least(four[it].x(), all[it])));
    let left = lefts.into_iter().chain(rest.iter().map(|it| it.x())).fold(f64::MAX, least);
    let mut best = (0, f64::INFINITY);
    for (position, point) in points.iter().enumerate() {
        if point.x() == left && point.y() < best.1 {
            best = (position, point.y());
        }
    }
    best.0
}

/// The members of `geometry` that are not collections, each with the position of its first ring.
pub(crate) fn numbered_leaves(geometry: &Geometry) -> impl Iterator<Item = (usize, &Geometry)> {
    geometry.leaves().scan(0, |next, leaf| {
        let first = *next;
        *next += leaf.rings().count();
        Some((first, leaf))
    })
}
