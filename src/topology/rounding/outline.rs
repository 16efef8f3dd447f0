//! One rounded piece: its polygons, lines and points, in canonical order.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::darts::{Darts, Step};
use super::holes::{self, Ring};
use super::paths::{Origin, Paths, Selection};
use crate::error::Error;
use crate::geometry::{Point, least_position};
use crate::predicates::{Sign, orient2d};
use crate::support::{Context, flip};
use crate::topology::arrangement::{Graph, NONE};

/// Where a vertex comes from, and the edge that leaves it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    pub(crate) origin: Origin,
    /// These two are [`NONE`] where no edge leaves.
    pub(crate) arc: u32,
    pub(crate) edge: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vertices {
    pub(crate) points: Vec<Point>,
    /// For each point, if they were asked for.
    pub(crate) traces: Vec<Trace>,
    is_traced: bool,
}

/// It can be drawn again in the same memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(crate) vertices: Vertices,
    pub(crate) lines: Vec<Range<usize>>,
    pub(crate) points: Range<usize>,
    /// Each shell, and then its holes.
    rings: Vec<Ring>,
    darts: Darts,
}

impl Outline {
    /// For each polygon, the vertices of its shell and then of its holes.
    pub(crate) fn polygons(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = Range<usize>> + Clone + Sync> {
        let polygons = self.rings.chunk_by(|a, b| a.shell == b.shell);
        polygons.map(|rings| rings.iter().map(|it| it.ends[0] as usize..it.ends[1] as usize + 1))
    }

    #[inline]
    pub(crate) fn copy(&self, vertices: Range<usize>) -> Vec<[f64; 2]> {
        self.vertices.points[vertices].iter().map(|point| point.to_array()).collect()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.vertices.points.clear();
        self.vertices.traces.clear();
        self.vertices.is_traced = false;
        self.rings.clear();
        self.lines.clear();
        self.points = 0..0;
    }

    /// Adds a ring whose vertices `push` gives, each once and with the interior on the left.
    #[inline]
    pub(in crate::topology) fn add_ring(&mut self, push: impl FnOnce(&mut Vec<Point>)) {
        let (start, number) = (self.vertices.points.len(), self.rings.len() as u32);
        push(&mut self.vertices.points);
        self.rings.push(self.vertices.close_ring(start, number, number));
    }

    /// Makes polygons of the rings.
    #[inline]
    pub(crate) fn nest(&mut self, context: &Context<'_>) -> Result<(), Error> {
        if self.rings.len() > 1 {
            holes::assign(&self.vertices.points, &mut self.rings, context)?;
            sort(&self.vertices.points, &mut self.rings);
        }
        Ok(())
    }

    /// Replaces this by a piece of `chosen`, which `paths` has rounded.
    pub(crate) fn draw(
        &mut self,
        (points, graph): (&[Point], &Graph),
        (chosen, paths): (&Selection, &Paths),
        piece: usize,
        is_traced: bool,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        self.clear();
        let Self { vertices, rings, darts, .. } = self;
        vertices.is_traced = is_traced;
        darts.start(paths);
        darts.rings((points, graph), paths, chosen.areas.get(piece), |ring, walk| {
            let start = vertices.add_darts(points, paths, ring);
            rings.push(vertices.close_ring(start, rings.len() as u32, walk));
        });
        self.nest(context)?;

        let Self { vertices, lines, darts, .. } = self;
        if !chosen.lines.get(piece).is_empty() {
            darts.lines(paths, chosen.lines.get(piece), |line| {
                let start = vertices.add_darts(points, paths, line);
                vertices.add_node(paths, paths.origin(line[line.len() - 1][0] ^ 1));
                lines.push(start..vertices.points.len());
            });
            lines.sort_unstable_by_key(|line| &vertices.points[line.clone()]);
        }

        let start = vertices.points.len();
        if !chosen.points.get(piece).is_empty() {
            let nodes = chosen.points.get(piece).iter().map(|&junction| paths.node_of(junction));
            let mut nodes: Vec<u32> = nodes.filter(|&node| darts.add_node(node)).collect();
            nodes.sort_unstable_by_key(|&node| paths.nodes[node as usize].point);
            nodes.into_iter().for_each(|node| vertices.add_node(paths, node));
        }
        self.points = start..self.vertices.points.len();
        Ok(())
    }
}

/// Like `rotate_left`, whose three calls cost more than a small ring does.
#[inline]
fn rotate(ring: &mut [Point], by: usize) {
    const SMALL: usize = 16;
    if ring.len() > SMALL {
        return ring.rotate_left(by);
    }
    let (mut turned, mut from) = ([Point::default(); SMALL], by);
    for point in &mut turned[..ring.len()] {
        *point = ring[from];
        from = select_unpredictable(from + 1 == ring.len(), 0, from + 1);
    }
    ring.copy_from_slice(&turned[..ring.len()]);
}

/// Orders the shells by their first edges, and after each its holes likewise.
fn sort(points: &[Point], rings: &mut Vec<Ring>) {
    let first_edge = |ring: &Ring| [0, 1].map(|step| points[ring.ends[0] as usize + step]);
    let key = |ring: &Ring| {
        let least = points[rings[ring.shell as usize].ends[0] as usize];
        let [x, y] = least.to_array().map(|it| i128::from(flip(it.to_bits() as i64)));
        (x << 64) + y + (1 << 63)
    };
    let mut keyed = Vec::from_iter(rings.iter().map(key).zip(0u32..));
    keyed.sort_unstable_by_key(|it| it.0);
    for alike in keyed.chunk_by_mut(|a, b| a.0 == b.0).filter(|it| it.len() > 1) {
        alike.sort_unstable_by_key(|&(_, number)| {
            let ring = &rings[number as usize];
            (first_edge(&rings[ring.shell as usize])[1], ring.shell != number, first_edge(ring))
        });
    }
    *rings = keyed.into_iter().map(|it| rings[it.1 as usize]).collect();
}

impl Vertices {
    /// Makes a ring of the vertices from `start` on, from its least. The turn there tells whether it is
    /// a shell.
    fn close_ring(&mut self, start: usize, number: u32, walk: u32) -> Ring {
        let ring = &mut self.points[start..];
        let least = least_position(ring);
        rotate(ring, least);
        let is_shell = orient2d(ring[ring.len() - 1], ring[0], ring[1]) == Sign::Positive;
        self.points.push(self.points[start]);
        if self.is_traced {
            self.traces[start..].rotate_left(least);
            self.traces.push(Trace { arc: NONE, edge: NONE, ..self.traces[start] });
        }
        let ends = [start as u32, self.points.len() as u32 - 1];
        Ring { ends, walk, shell: if is_shell { number } else { NONE } }
    }

    /// Adds the vertices of some darts but for the last, and tells where they start.
    #[inline]
    fn add_darts(&mut self, points: &[Point], paths: &Paths, darts: &[Step]) -> usize {
        let start = self.points.len();
        for &[dart, node] in darts {
            let (path, is_back) = (&paths.list[dart as usize / 2], dart & 1 == 1);
            let node = &paths.nodes[node as usize];
            self.points.push(node.point);
            match &points[path.bends()] {
                [] => {}
                bends if is_back => self.points.extend(bends.iter().rev()),
                bends => self.points.extend_from_slice(bends),
            }
            if self.is_traced {
                let (arc, [first, last]) = (path.arc, path.edges);
                self.traces.push(Trace {
                    origin: node.origin,
                    arc,
                    edge: if is_back { last } else { first },
                });
                self.traces.extend((1..=last - first).map(|step| {
                    let edge = if is_back { last - step } else { first + step };
                    Trace {
                        origin: Origin::Bend { arc, point: edge + u32::from(is_back) },
                        arc,
                        edge,
                    }
                }));
            }
        }
        start
    }

    fn add_node(&mut self, paths: &Paths, node: u32) {
        let node = paths.nodes[node as usize];
        self.points.push(node.point);
        if self.is_traced {
            self.traces.push(Trace { origin: node.origin, arc: NONE, edge: NONE });
        }
    }
}
