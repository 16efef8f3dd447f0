//! The exact graph: junctions, and the arcs between them.

use std::iter::successors;

use crate::exact::Crossing;
use crate::geometry::{Point, Segment};
use crate::predicates::ImplicitPoint;

/// No junction, arm or use.
pub(crate) const NONE: u32 = u32::MAX;

/// A place on a chain: twice the number of a point, or one more for the inside of the edge that
/// starts there. Along a chain, positions ascend.
pub(crate) type Position = u32;

#[inline(always)]
pub(crate) fn is_inside(position: Position) -> bool {
    position & 1 == 1
}

#[inline(always)]
pub(crate) fn segment(points: &[Point], edge: u32) -> Segment {
    let ends = &points[edge as usize..][..2];
    Segment::new(ends[0], ends[1])
}

/// A point where chains meet or end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Junction {
    /// Correctly rounded.
    pub(crate) point: Point,
    /// A vertex and any other position, or the insides of two edges that cross.
    pub(super) site: [Position; 2],
    /// One of its arms, if it has any.
    pub(crate) arm: u32,
}

impl Junction {
    /// Whether it is a given vertex, and so [`point`](Self::point) is exact.
    #[inline]
    pub(crate) fn is_vertex(&self) -> bool {
        !is_inside(self.site[0])
    }

    #[inline]
    pub(crate) fn exact(&self, points: &[Point]) -> ImplicitPoint {
        exact_point(points, self.site)
    }
}

#[inline]
pub(super) fn exact_point(points: &[Point], [first, second]: [Position; 2]) -> ImplicitPoint {
    if is_inside(first) {
        ImplicitPoint::Crossing(Crossing([segment(points, first / 2), segment(points, second / 2)]))
    } else {
        ImplicitPoint::Vertex(points[first as usize / 2])
    }
}

/// The part of a chain between two junctions. Its *arms* are twice its number, which leaves its
/// start, and one more, which leaves its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc {
    pub(crate) junctions: [u32; 2],
    pub(crate) positions: [Position; 2],
    /// [`NONE`] if it lies beyond a trim.
    pub(crate) chain: u32,
    pub(crate) stretch: u32,
    /// Its own first arm; or, if it lies on an earlier arc, the arm of that which runs its way.
    pub(super) arm: u32,
    /// The first of its further uses.
    pub(super) more: u32,
}

impl Arc {
    /// Its first edge and its last. The points at which the others start lie inside it.
    #[inline]
    pub(crate) fn edges(&self) -> [u32; 2] {
        [self.positions[0] / 2, (self.positions[1] - 1) / 2]
    }
}

/// A chain that runs along an arc.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use {
    pub(crate) chain: u32,
    /// Its edge along the arc's first.
    pub(crate) edge: u32,
    pub(crate) is_reversed: bool,
}

impl Use {
    /// Its edge along the one that is `steps` after the arc's first.
    #[inline]
    pub(crate) fn edge_after(self, steps: u32) -> u32 {
        if self.is_reversed { self.edge - steps } else { self.edge + steps }
    }
}

/// Consecutive edges of a chain: a *strand*, which is searched and cut into arcs, or a *copy*, which
/// repeats part of an earlier strand vertex for vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// How the chain runs along the first of the edges between `ends`.
    pub(crate) along: Use,
    /// The numbers of the first point and the last: its own, or of what it repeats.
    pub(crate) ends: [u32; 2],
    /// The range of the arcs between them.
    pub(crate) arcs: [u32; 2],
}

impl Stretch {
    #[inline]
    pub(super) fn strand(chain: u32, ends: [u32; 2]) -> Self {
        Self { along: Use { chain, edge: ends[0], is_reversed: false }, ends, arcs: [0; 2] }
    }

    #[inline]
    pub(crate) fn is_copy(&self) -> bool {
        self.along.edge != self.ends[0]
    }

    /// The arms by which its chain passes along it, in order. They need not be distinct.
    pub(crate) fn arms(&self) -> impl Iterator<Item = u32> + use<> {
        let ([start, end], is_reversed) = (self.arcs, self.along.is_reversed);
        (0..end - start)
            .map(move |step| if is_reversed { 2 * (end - step) - 1 } else { 2 * (start + step) })
    }
}

/// The edges that may pass within rounding distance of a vertex that is not on them, and the edges
/// through such vertices. Rounding can change the topology nowhere else.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowded {
    pub(crate) is_all: bool,
    /// Ascending, each once.
    pub(crate) edges: Vec<u32>,
}

/// The planar graph that some chains draw. Nothing in it depends on rounding.
///
/// Arcs are numbered in the order of their positions. One that lies on an earlier arc has no arms or
/// uses of its own: it is a use of that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub(crate) junctions: Vec<Junction>,
    pub(crate) arcs: Vec<Arc>,
    /// All the chains, in order, in stretches.
    pub(crate) stretches: Vec<Stretch>,
    /// Each chain that is a point, as its junction and its number.
    pub(crate) dots: Vec<(u32, u32)>,
    pub(crate) crowded: Crowded,
    /// For each arm, the next one clockwise round its junction.
    pub(crate) clockwise: Vec<u32>,
    /// Uses, each with the next of its arc.
    pub(super) more: Vec<(Use, u32)>,
}

impl Graph {
    /// The arcs that lie on no earlier one.
    #[inline]
    pub(crate) fn distinct_arcs(&self) -> impl Iterator<Item = u32> + Clone {
        (0..).zip(&self.arcs).filter(|&(number, arc)| arc.arm == 2 * number).map(|it| it.0)
    }

    /// The arm of a distinct arc that stands for `arm`.
    #[inline]
    pub(crate) fn distinct(&self, arm: u32) -> u32 {
        self.arcs[arm as usize / 2].arm ^ (arm & 1)
    }

    /// The junction that an arm leaves.
    #[inline]
    pub(crate) fn origin(&self, arm: u32) -> u32 {
        self.arcs[arm as usize / 2].junctions[arm as usize & 1]
    }

    /// The arms of a junction, clockwise.
    #[inline]
    pub(crate) fn arms(&self, junction: u32) -> impl Iterator<Item = u32> + Clone {
        let first = self.junctions[junction as usize].arm;
        let next = move |&arm: &u32| Some(self.clockwise[arm as usize]).filter(|&it| it != first);
        successors((first != NONE).then_some(first), next)
    }

    /// The edge by which an arm leaves.
    #[inline]
    pub(crate) fn edge(&self, arm: u32) -> u32 {
        (self.arcs[arm as usize / 2].positions[arm as usize & 1] - (arm & 1)) / 2
    }

    /// All of that edge, pointing the arm's way.
    #[inline]
    pub(crate) fn direction(&self, points: &[Point], arm: u32) -> Segment {
        let (edge, back) = (self.edge(arm) as usize, arm as usize & 1);
        Segment::new(points[edge + back], points[edge + 1 - back])
    }

    /// The vertices of an arc, with its junctions rounded.
    pub(crate) fn polyline<'a>(
        &self,
        points: &'a [Point],
        arc: u32,
    ) -> impl Iterator<Item = Point> + Clone + use<'a> {
        let arc = &self.arcs[arc as usize];
        let [start, end] = arc.junctions.map(|it| self.junctions[it as usize].point);
        let inner = &points[arc.edges()[0] as usize + 1..=arc.edges()[1] as usize];
        [start].into_iter().chain(inner.iter().copied()).chain([end])
    }

    /// The chains that run along a distinct arc, its own first.
    #[inline]
    pub(crate) fn uses(&self, arc: u32) -> impl Iterator<Item = Use> + Clone {
        let arc = &self.arcs[arc as usize];
        let own = Use { chain: arc.chain, edge: arc.edges()[0], is_reversed: false };
        let next = |&(_, next): &(Use, u32)| self.more.get(next as usize).copied();
        let first = (own, arc.more);
        successors(if arc.chain == NONE { next(&first) } else { Some(first) }, next).map(|it| it.0)
    }

    /// Whether an edge that runs along a distinct arm ends at its junction.
    #[inline]
    pub(crate) fn ends_an_edge(&self, points: &[Point], arm: u32) -> bool {
        let junction = &self.junctions[self.origin(arm) as usize];
        let steps = self.edge(arm) - self.edge(arm & !1);
        junction.is_vertex()
            && self.uses(arm / 2).any(|it| {
                let Segment { start, end } = segment(points, it.edge_after(steps));
                start == junction.point || end == junction.point
            })
    }

    /// Whether an edge of an arc is crowded.
    pub(crate) fn is_crowded(&self, arc: u32) -> bool {
        let ([first, last], edges) = (self.arcs[arc as usize].edges(), &self.crowded.edges);
        self.crowded.is_all
            || edges.get(edges.partition_point(|&it| it < first)).is_some_and(|&it| it <= last)
    }

    /// Whether more than one chain runs along a distinct arc.
    #[inline]
    pub(crate) fn is_shared(&self, arc: u32) -> bool {
        self.arcs[arc as usize].more != NONE
    }

    #[inline]
    pub(super) fn add_use(&mut self, arc: u32, added: Use) {
        let next = std::mem::replace(&mut self.arcs[arc as usize].more, self.more.len() as u32);
        self.more.push((added, next));
    }
}
