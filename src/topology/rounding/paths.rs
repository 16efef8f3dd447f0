//! The chosen arcs, as paths between nodes that are doubles.

use std::ops::Range;

use crate::geometry::{Point, Segment};
use crate::support::RaggedArray;
use crate::topology::arrangement::{Graph, NONE, is_inside};

/// The cells of an exact graph that each piece of a result consists of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Distinct arms that have the piece on their left, and not on their right.
    pub(crate) areas: RaggedArray<u32>,
    /// Distinct arms that are lines of it, each pointing the line's way.
    pub(crate) lines: RaggedArray<u32>,
    /// Junctions that are points of it.
    pub(crate) points: RaggedArray<u32>,
}

impl Selection {
    pub(crate) fn clear(&mut self) {
        self.areas.clear();
        self.lines.clear();
        self.points.clear();
    }

    /// How many pieces there are.
    pub(crate) fn len(&self) -> usize {
        self.areas.len()
    }

    /// Makes a piece of the items that were added since the last.
    #[inline]
    pub(crate) fn end_piece(&mut self) {
        self.areas.push([]);
        self.lines.push([]);
        self.points.push([]);
    }
}

/// What a vertex of a result is in the exact graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Junction(u32),
    /// A given point inside an arc.
    Bend {
        arc: u32,
        point: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) point: Point,
    pub(crate) origin: Origin,
}

/// Part of an arc, from node to node through the points at which all but its first edge start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub(crate) nodes: [u32; 2],
    pub(crate) arc: u32,
    /// The last arc that it runs on into.
    pub(super) last_arc: u32,
    /// The first and the last.
    pub(crate) edges: [u32; 2],
    /// Whether it is part of one crowded edge. Only such paths can come to lie on each other.
    pub(crate) is_crowded: bool,
}

impl Path {
    #[inline]
    pub(crate) fn bends(&self) -> Range<usize> {
        self.edges[0] as usize + 1..self.edges[1] as usize + 1
    }
}

/// Twice the number of a path runs along it, and one more against it. Either is a *dart*.
#[derive(Clone, Debug, Default)]
pub(crate) struct Paths {
    pub(crate) nodes: Vec<Node>,
    pub(crate) list: Vec<Path>,
    /// For each arc, where its paths start in the list; and then where the last end. One that only
    /// continues the edge of the arc before it has none.
    pub(super) starts: Vec<u32>,
    /// For each junction, its node if it has one.
    pub(super) node_of: Vec<u32>,
    /// For each junction, how many chosen arcs end there, or more than 2 if it must stay anyway.
    degrees: Vec<u8>,
    is_chosen: Vec<bool>,
}

impl Paths {
    /// The paths of an arc, in order.
    #[inline]
    pub(crate) fn of(&self, arc: u32) -> Range<u32> {
        self.starts[arc as usize]..self.starts[arc as usize + 1]
    }

    /// The node of a junction that was chosen as a point.
    pub(crate) fn node_of(&self, junction: u32) -> u32 {
        self.node_of[junction as usize]
    }

    /// The node that a dart leaves.
    #[inline]
    pub(crate) fn origin(&self, dart: u32) -> u32 {
        self.list[dart as usize / 2].nodes[dart as usize & 1]
    }

    /// The first edge of a dart, as it was rounded.
    #[inline]
    pub(super) fn direction(&self, points: &[Point], dart: u32) -> Segment {
        let (path, back) = (&self.list[dart as usize / 2], dart as usize & 1);
        let node = |end: usize| self.nodes[path.nodes[end] as usize].point;
        let next = if path.bends().is_empty() {
            node(1 - back)
        } else {
            points[path.edges[back] as usize + 1 - back]
        };
        Segment::new(node(back), next)
    }

    /// Makes the paths with each vertex correctly rounded. That is right but for crowded edges, of
    /// which each gets a path of its own.
    pub(super) fn draw(
        &mut self,
        points: &[Point],
        graph: &Graph,
        chosen: &Selection,
        is_all_crowded: bool,
    ) {
        self.count_degrees(graph, chosen);
        self.nodes.clear();
        self.list.clear();
        self.starts.clear();
        self.starts.reserve(graph.arcs.len() + 1);
        self.node_of.clear();
        self.node_of.resize(graph.junctions.len(), NONE);
        let mut crowded = &graph.crowded.edges[..];
        let mut first = 0;
        while first < graph.arcs.len() {
            self.starts.push(self.list.len() as u32);
            let mut last = first;
            if self.is_chosen[first] {
                while self.goes_straight_on(points, graph, last) {
                    last += 1;
                }
                let (from, to) = (&graph.arcs[first], &graph.arcs[last]);
                let (start, end) =
                    (self.node(graph, from.junctions[0]), self.node(graph, to.junctions[1]));
                let (low, high) = (from.edges()[0], to.edges()[1]);
                let (arc, last_arc) = (first as u32, last as u32);
                let path = || Path {
                    nodes: [start, end],
                    arc,
                    last_arc,
                    edges: [low, high],
                    is_crowded: false,
                };
                crowded = &crowded[crowded.iter().take_while(|&&it| it < low).count()..];
                if is_all_crowded {
                    self.push_apart(points, path(), low..=high);
                } else if crowded.first().is_none_or(|&it| it > high) {
                    self.list.push(path());
                } else {
                    self.push_apart(
                        points,
                        path(),
                        crowded.iter().copied().take_while(|&it| it <= high),
                    );
                }
                (first..last).for_each(|_| self.starts.push(self.list.len() as u32));
            }
            first = last + 1;
        }
        self.starts.push(self.list.len() as u32);
        for &junction in &chosen.points.items {
            self.node(graph, junction);
        }
    }

    fn count_degrees(&mut self, graph: &Graph, chosen: &Selection) {
        const STAYS: u8 = 4;
        self.degrees.clear();
        self.degrees.resize(graph.junctions.len(), 0);
        let ends = |&arm: &u32| graph.arcs[arm as usize / 2].junctions.map(|it| it as usize);
        // A line may end where the line of another piece begins.
        for arms in chosen.lines.iter().filter(|arms| !arms.is_empty()) {
            arms.iter().flat_map(ends).for_each(|end| self.degrees[end] ^= 1);
            for end in arms.iter().flat_map(ends) {
                self.degrees[end] = if self.degrees[end] == 0 { 0 } else { STAYS };
            }
        }
        chosen.points.items.iter().for_each(|&junction| self.degrees[junction as usize] = STAYS);
        self.is_chosen.clear();
        self.is_chosen.resize(graph.arcs.len(), false);
        for arms in [&chosen.areas.items, &chosen.lines.items] {
            for arm in arms {
                let is_new = !std::mem::replace(&mut self.is_chosen[*arm as usize / 2], true);
                for end in ends(arm) {
                    self.degrees[end] = self.degrees[end].saturating_add(u8::from(is_new));
                }
            }
        }
    }

    /// Whether the end of an arc is no vertex of the result: all that was chosen there passes through.
    #[inline]
    fn goes_straight_on(&self, points: &[Point], graph: &Graph, number: usize) -> bool {
        let arc = &graph.arcs[number];
        let back = 2 * number as u32 + 1;
        is_inside(arc.positions[1])
            && self.is_chosen[number + 1]
            && self.degrees[arc.junctions[1] as usize] == 2
            && !(graph.ends_an_edge(points, back) || graph.ends_an_edge(points, back + 1))
    }

    #[inline]
    fn node(&mut self, graph: &Graph, junction: u32) -> u32 {
        let node = &mut self.node_of[junction as usize];
        if *node == NONE {
            *node = self.nodes.len() as u32;
            let point = graph.junctions[junction as usize].point;
            self.nodes.push(Node { point, origin: Origin::Junction(junction) });
        }
        *node
    }

    /// Adds `rest` in parts, so that each of the `crowded` edges is one.
    #[inline(never)]
    fn push_apart(&mut self, points: &[Point], mut rest: Path, crowded: impl Iterator<Item = u32>) {
        let mut cut_before = |rest: &mut Path, point: u32, is_crowded: bool| {
            let (node, origin) = (self.nodes.len() as u32, Origin::Bend { arc: rest.arc, point });
            self.nodes.push(Node { point: points[point as usize], origin });
            let (nodes, edges) = ([rest.nodes[0], node], [rest.edges[0], point - 1]);
            self.list.push(Path { nodes, edges, is_crowded, ..*rest });
            (rest.nodes[0], rest.edges[0]) = (node, point);
        };
        for edge in crowded {
            if rest.edges[0] < edge {
                cut_before(&mut rest, edge, false);
            }
            if edge < rest.edges[1] {
                cut_before(&mut rest, edge + 1, true);
            } else {
                rest.is_crowded = true;
            }
        }
        self.list.push(rest);
    }
}
