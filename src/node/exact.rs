//! The exact arrangement of loose segments, read segment by segment.

use std::iter::from_fn;
use std::ops::Range;

use super::error::Error;
use super::routes::Routes;
use crate::geometry::{Chains, NO_FEATURE, Point, Segment};
use crate::support::Context;
use crate::topology::{self, Arrangement, Paths, Selection, is_inside, round};

/// Whether two segments are consecutive edges of a line.
#[inline]
pub(super) fn follows(s: &Segment, t: &Segment) -> bool {
    s.end == t.start && s.start != s.end && t.start != t.end
}

pub(super) struct Exact<'a> {
    pub(super) segments: &'a [Segment],
    /// Segments that follow on from each other are one chain. Each chain has one point more than it has
    /// segments, so a segment's number is its edge's less its chain's.
    chains: Chains,
    arrangement: Arrangement,
}

impl<'a> Exact<'a> {
    pub(super) fn new(segments: &'a [Segment], context: &Context<'_>) -> Result<Self, Error> {
        let (mut chains, mut arrangement) =
            (Chains::with_capacity(segments.len()), Arrangement::default());
        let mut rest = segments;
        while let Some(first) = rest.first() {
            // Finding where a line ends as it is copied reads it only once.
            let (before, more) =
                (chains.points.len(), rest.windows(2).take_while(|two| follows(&two[0], &two[1])));
            chains.add_line(
                NO_FEATURE,
                [first.start, first.end].into_iter().chain(more.map(|two| two[1].end)),
            );
            rest = &rest[chains.points.len() - before - 1..];
        }
        arrangement.build(&chains, context).map_err(Error::of_arrangement)?;
        Ok(Self { segments, chains, arrangement })
    }

    pub(super) fn graph(&self) -> &topology::Graph {
        &self.arrangement.graph
    }

    pub(super) fn points(&self) -> &[Point] {
        &self.chains.points
    }

    pub(super) fn into_points(self) -> Vec<Point> {
        self.chains.points
    }

    /// Visits the arms along all the segments in order, each with the segment on any edge of its arc.
    #[inline]
    fn walk(&self, mut visit: impl FnMut(u32, &dyn Fn(u32) -> u32)) {
        for stretch in &self.graph().stretches {
            let segment =
                |edge: u32| stretch.along.edge_after(edge - stretch.ends[0]) - stretch.along.chain;
            stretch.arms().for_each(|arm| visit(arm, &segment));
        }
    }

    /// Each segment with each junction inside it, in order.
    pub(super) fn sites(&self) -> Vec<(u32, u32)> {
        let (graph, mut sites) = (self.graph(), Vec::new());
        self.walk(|arm, segment| {
            if is_inside(graph.arcs[arm as usize / 2].positions[!arm as usize & 1]) {
                sites.push((segment(graph.edge(arm ^ 1)), graph.origin(arm ^ 1)));
            }
        });
        sites
    }

    /// The segments that are at a junction which lies inside one of them, with repeats.
    pub(super) fn conflicts(&self) -> Vec<u32> {
        let (graph, mut conflicts) = (self.graph(), Vec::new());
        let mut is_inner = vec![false; graph.junctions.len()];
        self.sites().iter().for_each(|&(_, junction)| is_inner[junction as usize] = true);
        self.walk(|arm, segment| {
            let ends = [arm, arm ^ 1].into_iter().filter(|&it| is_inner[graph.origin(it) as usize]);
            conflicts.extend(ends.map(|it| segment(graph.edge(it))));
        });
        conflicts
    }

    /// Each segment, rounded by shortest paths.
    pub(super) fn round(&self, context: &Context<'_>) -> Result<Routes, Error> {
        let (graph, mut chosen, mut paths) = (self.graph(), Selection::default(), Paths::default());
        chosen.lines.items.extend(graph.distinct_arcs().map(|arc| 2 * arc));
        chosen.points.items.extend(graph.dots.iter().map(|dot| dot.0));
        chosen.end_piece();
        round(&mut paths, self.points(), graph, &chosen, None, &context.part(0.0..0.6))?;
        self.verify(&paths, &chosen, &context.part(0.6..1.0))?;

        let mut stops = Vec::with_capacity(paths.list.len());
        self.walk(|arm, segment| {
            let distinct = graph.distinct(arm);
            let (mut numbers, far) = (paths.of(distinct / 2), !distinct as usize & 1);
            while let Some(number) = if far == 1 { numbers.next() } else { numbers.next_back() } {
                let path = &paths.list[number as usize];
                // An arc that lies on another has one edge.
                let edge = if distinct == arm { path.edges[far] } else { graph.edge(arm) };
                stops.push((segment(edge), path.nodes[far]));
            }
        });
        let points = self.points();
        let mut routes = Routes::with_capacity(self.segments.len(), points.len() + stops.len());
        let mut stops = stops.into_iter().peekable();
        for (number, chain) in self.chains.list.iter().enumerate() {
            let Range { mut start, end } = chain.edges;
            while start < end {
                // A segment of no length is a chain of its own.
                let next = stops.peek().map_or(end, |stop| end.min(stop.0 as usize + number));
                let edge = if points[start] == points[start + 1] { start } else { next };
                routes.push_line(&points[start..=edge])?;
                if edge < end {
                    let own = from_fn(|| stops.next_if(|stop| stop.0 as usize + number == edge));
                    let inner = own.map(|(_, node)| paths.nodes[node as usize].point);
                    routes.push(points[edge], inner.chain([points[edge + 1]]))?;
                }
                start = edge + 1;
            }
        }
        Ok(routes)
    }

    /// Searches the crowded edges again, as they were rounded. The first search has shown that rounding
    /// can bring no others into conflict.
    fn verify(
        &self,
        paths: &Paths,
        chosen: &Selection,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        if self.graph().junctions.iter().all(|junction| junction.is_vertex()) {
            return Ok(());
        }
        let crowded = paths.list.iter().filter(|path| path.is_crowded).map(|path| path.nodes);
        let mut parts: Vec<[u32; 2]> = crowded.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        if !parts.is_empty() {
            parts.extend(chosen.points.items.iter().map(|&junction| [paths.node_of(junction); 2]));
        }
        parts.sort_unstable();
        parts.dedup();
        let point = |node: u32| paths.nodes[node as usize].point;
        let edges: Vec<Segment> =
            parts.into_iter().map(|[a, b]| Segment::new(point(a), point(b))).collect();
        let is_planar = Exact::new(&edges, context)?.sites().is_empty();
        if is_planar { Ok(()) } else { Err(Error::Unverified) }
    }
}
