//! The faces of an arrangement, numbered so that each is reached across one arc from an earlier one.

use super::arrangement::{Arrangement, Graph, NONE, segment};
use super::below::edges_below;
use crate::error::Error;
use crate::geometry::{Chains, Point, least_position};
use crate::predicates::{ImplicitPoint, Sign, compare_directions, orient2d};
use crate::support::{Context, DisjointSets};

/// The unbounded face.
pub(crate) const OUTSIDE: u32 = 0;

/// They can be found again in the same memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faces {
    /// For each distinct arm, the face on its left.
    left: Vec<u32>,
    /// For each face but the first, an arm that has it on the left and its parent on the right. The
    /// faces are in the order of a depth-first walk.
    pub(super) entries: Vec<u32>,
    /// For each junction without arms, in order: its number, and an arm of its face or [`NONE`].
    lone: Vec<(u32, u32)>,
    /// For each arm, the next one round its face.
    next: Vec<u32>,
    components: DisjointSets,
    /// For the root of each component, the number of its least point.
    least: Vec<u32>,
    queries: Vec<Point>,
    found: Vec<u32>,
    stack: Vec<u32>,
}

impl Faces {
    /// Replaces these by the faces of `arrangement`.
    pub(crate) fn build(
        &mut self,
        chains: &Chains,
        arrangement: &Arrangement,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        let (points, graph) = (&chains.points[..], &arrangement.graph);
        self.next.clear();
        self.next
            .extend(graph.clockwise.as_chunks().0.iter().flat_map(|&[start, end]| [end, start]));
        self.find_components(points, graph);
        self.lone.clear();
        let lone = graph.dots.iter().filter(|dot| graph.junctions[dot.0 as usize].arm == NONE);
        self.lone.extend(lone.map(|dot| (dot.0, NONE)));
        self.lone.sort_unstable();
        self.lone.dedup();

        self.queries.clear();
        self.queries.extend(self.least.iter().map(|&point| points[point as usize]));
        self.queries.extend(self.lone.iter().map(|it| graph.junctions[it.0 as usize].point));
        if let [_] = self.queries[..] {
            self.found.clear();
            self.found.push(NONE);
        } else {
            edges_below(points, &arrangement.runs, &self.queries, &mut self.found, context)?;
        }
        let mut hits = self.queries.iter().zip(&self.found);
        let mut hit = || match hits.next() {
            Some((&point, &edge)) if edge != NONE => arm_below(points, graph, edge, point),
            _ => NONE,
        };

        // Exchanging two successors joins two cycles, so that one cycle runs round all of a face.
        let mut outside = NONE;
        for &point in &self.least {
            let own = outer_arm(points, graph, point);
            match (hit(), outside) {
                (NONE, NONE) => outside = own,
                (NONE, other) | (other, _) => self.next.swap(own as usize, other as usize),
            }
        }
        self.lone.iter_mut().for_each(|lone| lone.1 = hit());
        self.number(outside);
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// For each bounded face, an arm of its shell, across which lies an earlier face.
    pub(crate) fn entries(&self) -> &[u32] {
        &self.entries[1..]
    }

    /// The face on the left of a distinct arm.
    #[inline]
    pub(crate) fn left(&self, arm: u32) -> u32 {
        self.left[arm as usize]
    }

    /// The faces on the left and the right of a distinct arc.
    #[inline]
    pub(crate) fn beside(&self, arc: u32) -> [usize; 2] {
        [self.left(2 * arc) as usize, self.left(2 * arc + 1) as usize]
    }

    /// The face round a junction that has no arms.
    pub(crate) fn around(&self, junction: u32) -> u32 {
        match self.lone[self.lone.partition_point(|lone| lone.0 < junction)] {
            (_, NONE) => OUTSIDE,
            (_, arm) => self.left(arm),
        }
    }

    /// Lists the least point of each connected part that has an arc.
    fn find_components(&mut self, points: &[Point], graph: &Graph) {
        self.components.reset(graph.stretches.len());
        for arcs in graph.arcs.chunk_by(|a, b| a.stretch == b.stretch) {
            let ends = arcs.iter().map(|arc| arc.junctions[1]).chain([arcs[0].junctions[0]]);
            let arms = ends.map(|junction| graph.junctions[junction as usize].arm);
            let others = arms.map(|arm| graph.arcs[arm as usize / 2].stretch);
            self.components.unite_all([arcs[0].stretch].into_iter().chain(others));
        }
        self.least.clear();
        self.least.resize(graph.stretches.len(), NONE);
        for (number, strand) in (0..).zip(&graph.stretches) {
            let is_dot = points[strand.ends[0] as usize] == points[strand.ends[0] as usize + 1];
            if !strand.is_copy() && !is_dot {
                let ([first, last], least) =
                    (strand.ends, &mut self.least[self.components.find(number) as usize]);
                let own = first + least_position(&points[first as usize..=last as usize]) as u32;
                if *least == NONE || points[own as usize] < points[*least as usize] {
                    *least = own;
                }
            }
        }
        self.least.retain(|&point| point != NONE);
    }

    fn number(&mut self, outside: u32) {
        self.left.clear();
        self.left.resize(self.next.len(), NONE);
        self.entries.clear();
        self.stack.clear();
        match outside {
            NONE => self.entries.push(NONE),
            arm => self.stack.push(arm),
        }
        let Self { left, next, entries, stack, .. } = self;
        let (next, left) = (&next[..], &mut left[..next.len()]);
        while let Some(entry) = stack.pop() {
            if left[entry as usize] != NONE {
                continue;
            }
            let (face, mut arm) = (entries.len() as u32, entry);
            entries.push(entry);
            loop {
                left[arm as usize] = face;
                if left[arm as usize ^ 1] == NONE {
                    stack.push(arm ^ 1);
                }
                arm = next[arm as usize];
                if arm == entry {
                    break;
                }
            }
        }
    }
}

/// An arm whose left face surrounds the connected part that has this least point.
fn outer_arm(points: &[Point], graph: &Graph, point: u32) -> u32 {
    let position = 2 * point;
    let number = graph.arcs.partition_point(|arc| arc.positions[1] < position);
    let arc = &graph.arcs[number];
    let Some(end) = arc.positions.iter().position(|&it| it == position) else {
        let [before, here, after] = [point - 1, point, point + 1].map(|it| points[it as usize]);
        return 2 * number as u32 + u32::from(orient2d(before, here, after) == Sign::Positive);
    };
    let direction = |arm: u32| graph.direction(points, arm);
    let highest = graph
        .arms(arc.junctions[end])
        .max_by(|&a, &b| compare_directions(direction(a), direction(b)));
    highest.expect("an arc ends here")
}

/// The distinct arm on `edge` that has `point` above it, on its left.
fn arm_below(points: &[Point], graph: &Graph, edge: u32, point: Point) -> u32 {
    let line = segment(points, edge);
    let (position, ascends) = (2 * edge + 1, line.start < line.end);
    let is_left_of_ray = |junction: u32| {
        let junction = &graph.junctions[junction as usize];
        if junction.point.x() != point.x() || junction.is_vertex() {
            return junction.point.x() <= point.x();
        }
        let both = [junction.exact(points), ImplicitPoint::Vertex(point)];
        ImplicitPoint::compare_along(0, &both[0].enclose(), &both[1].enclose(), || both).is_le()
    };
    let after = graph.arcs.partition_point(|arc| {
        arc.positions[0] < position
            || (arc.positions[0] == position && is_left_of_ray(arc.junctions[0]) == ascends)
    });
    graph.distinct(2 * (after as u32 - 1) + u32::from(!ascends))
}
