//! The exact boundary of a region, which can stand for the region in a later arrangement.
//!
//! It consists of parts of given edges, so its crossings with other edges are those of given edges:
//! however often boundaries are merged, nothing is rounded, and no predicate grows in degree.

use super::arrangement::{Graph, Trim, is_inside};
use crate::geometry::{Point, Segment};
use crate::predicates::{ImplicitPoint, Sign, orient2d};
use crate::support::RaggedArray;

/// Polylines that have the region on their left, and that close up once they are trimmed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Boundary {
    /// Each has at least two points, and repeats none in a row.
    pub(crate) lines: RaggedArray<Point>,
    /// In the order of their lines, whose numbers they have for chains.
    pub(crate) trims: Vec<Trim>,
}

impl Boundary {
    /// The boundary that these distinct arms make, which ascend.
    pub(crate) fn new(points: &[Point], graph: &Graph, arms: &[u32]) -> Self {
        let mut is_chosen = vec![false; graph.arcs.len()];
        arms.iter().for_each(|&arm| is_chosen[arm as usize / 2] = true);
        let mut boundary = Self::default();
        let stretch = |arm: u32| graph.arcs[arm as usize / 2].stretch;
        for run in arms.chunk_by(|&a, &b| a + 2 == b && stretch(a) == stretch(b)) {
            boundary.add(points, graph, &is_chosen, run);
        }
        boundary
    }

    /// Adds consecutive arcs of one strand.
    fn add(&mut self, points: &[Point], graph: &Graph, is_chosen: &[bool], run: &[u32]) {
        let (chain, start) = (self.lines.len() as u32, self.lines.items.len());
        let (first, last) = (run[0] & !1, run[run.len() - 1] | 1);
        let mut trims = [first, last].map(|arm| trim(points, graph, is_chosen, arm));
        let end_point = |arm: u32, trim: &Option<(u32, bool)>| match trim {
            Some(_) => graph.direction(points, arm).start,
            None => graph.junctions[graph.origin(arm) as usize].point,
        };
        self.lines.items.push(end_point(first, &trims[0]));
        for &arm in run {
            let (back, arc) = (arm | 1, &graph.arcs[arm as usize / 2]);
            self.lines.items.extend(&points[arc.edges()[0] as usize + 1..=arc.edges()[1] as usize]);
            if back != last
                && (graph.ends_an_edge(points, back) || graph.ends_an_edge(points, back + 1))
            {
                self.lines.items.push(graph.junctions[arc.junctions[1] as usize].point);
            }
        }
        self.lines.push([end_point(last, &trims[1])]);
        if run[0] & 1 == 1 {
            self.lines.items[start..].reverse();
            trims.reverse();
        }
        let trim_at = |junction: u32, chain: u32, is_end: bool| {
            let junction = &graph.junctions[junction as usize];
            Trim { chain, is_end, point: junction.exact(points), rounded: junction.point }
        };
        for (trim, is_end) in trims.iter().zip([false, true]) {
            self.trims.extend(trim.map(|(junction, _)| trim_at(junction, chain, is_end)));
        }
        // Where the boundary only goes on along another edge, edges that count nowhere keep the junction.
        for (junction, _) in trims.into_iter().flatten().filter(|&(_, turns)| !turns) {
            if let ImplicitPoint::Crossing(crossing) =
                graph.junctions[junction as usize].exact(points)
            {
                for Segment { start, end } in crossing.0 {
                    let chain = self.lines.len() as u32;
                    self.lines.push([start, end]);
                    self.trims.extend([false, true].map(|is_end| trim_at(junction, chain, is_end)));
                }
            }
        }
    }
}

/// The junction of an arm, if a line that ends there must be trimmed; and whether the boundary turns.
///
/// A line ends at a vertex of its own where an edge along it does, since that is a vertex of every result.
fn trim(points: &[Point], graph: &Graph, is_chosen: &[bool], arm: u32) -> Option<(u32, bool)> {
    let (junction, Segment { start, end }) = (graph.origin(arm), graph.direction(points, arm));
    if !is_inside(graph.arcs[arm as usize / 2].positions[arm as usize & 1])
        || graph.ends_an_edge(points, arm)
    {
        return None;
    }
    let mut others = graph.arms(junction).filter(|&it| it != arm && is_chosen[it as usize / 2]);
    let turns =
        others.any(|it| orient2d(start, end, graph.direction(points, it).end) != Sign::Zero);
    (turns || !graph.junctions[junction as usize].is_vertex()).then_some((junction, turns))
}
