//! Noding to a decimal grid: snap rounding, and repairs where rounding the grid to doubles undoes it.
//!
//! Snap rounding is planar on the exact grid, but may leave a vertex so close to an edge that
//! rounding both to doubles takes it across. Such edges are snap-rounded again. That makes them
//! shorter, and edges that meet no hot pixel but their own two are too far from every vertex to
//! conflict (docs/node.md has the proof).

use std::collections::BTreeSet;

use super::error::Error;
use super::exact::Exact;
use super::graph::Graph;
use super::pixels::HotPixels;
use super::routes::Routes;
use crate::geometry::{Bounds, Point, Segment};
use crate::support::Context;
use crate::topology::{Grid, Lattice};

pub(super) fn node(
    segments: &[Segment],
    grid: &Grid,
    context: &Context<'_>,
) -> Result<Graph, Error> {
    let ends = segments.iter().flat_map(|it| [it.start, it.end]).map(Point::to_array);
    let lattice = Lattice::decimal(grid, Bounds::around(ends.chain([[0.0; 2]])).magnitude())?;
    let exact = Exact::new(segments, &context.part(0.0..0.4))?;
    let is_on_grid = |&point: &Point| lattice.centre(lattice.pixel(point)) == point;
    if exact.points().iter().all(is_on_grid) && exact.sites().is_empty() {
        // Snap rounding would bend these edges again wherever they pass close to a vertex.
        return Ok(Graph::new(segments, exact.round(context)?));
    }
    let crossings = exact.graph().junctions.iter().filter(|it| !it.is_vertex());
    let crossings = crossings.map(|it| lattice.pixel_of(it.point, || it.exact(exact.points())));
    let pixels = exact.points().iter().map(|&it| lattice.pixel(it)).chain(crossings).collect();
    drop(exact);
    let hot = HotPixels::new(lattice, pixels);
    let mut graph = Graph::new(segments, snap(segments, &hot, &context.part(0.4..0.7))?);
    loop {
        let parts: Vec<[u32; 2]> = graph.parts().collect();
        let edges: Vec<Segment> = parts.iter().map(|&ends| graph.between(ends)).collect();
        let conflicts = Exact::new(&edges, &context.part(0.7..1.0))?.conflicts();
        if conflicts.is_empty() {
            return Ok(graph);
        }
        let faulty = conflicts.into_iter().map(|part| parts[part as usize]).collect();
        graph = Graph::new(segments, snap_again(&graph, &faulty, &hot)?);
    }
}

/// Leads each segment through the centres of the hot pixels that it meets. Those of its ends are hot.
fn snap(segments: &[Segment], hot: &HotPixels, context: &Context<'_>) -> Result<Routes, Error> {
    let mut chains = Routes::with_capacity(segments.len(), hot.pixels.len());
    let mut met = Vec::new();
    for (number, &segment) in segments.iter().enumerate() {
        context.tick(number, segments.len())?;
        hot.along(segment, &mut met);
        chains.push(met[0].1, met.iter().map(|&(_, centre)| centre))?;
    }
    Ok(chains)
}

/// Leads each faulty edge through the hot pixels that it meets on the exact grid.
fn snap_again(
    graph: &Graph,
    faulty: &BTreeSet<[u32; 2]>,
    hot: &HotPixels,
) -> Result<Routes, Error> {
    // With a cell as the unit, the exact centres are doubles.
    let whole = HotPixels::new(Lattice::binary(1.0), hot.pixels.clone());
    let in_cells = |vertex: u32| whole.lattice.centre(hot.lattice.pixel(graph.point(vertex)));
    let mut chains = Routes::with_capacity(graph.chains.spans.len(), graph.chains.stops.len());
    let (mut met, mut stops) = (Vec::new(), Vec::new());
    for chain in graph.chains.iter() {
        for ends in chain.windows(2) {
            if faulty.contains(&[ends[0].min(ends[1]), ends[0].max(ends[1])]) {
                whole.along(Segment::new(in_cells(ends[0]), in_cells(ends[1])), &mut met);
                stops.extend(met.iter().map(|&(pixel, _)| hot.lattice.centre(pixel)));
            }
            stops.push(graph.point(ends[1]));
        }
        chains.push(graph.point(chain[0]), stops.drain(..))?;
    }
    if chains.stops.len() > graph.chains.stops.len() { Ok(chains) } else { Err(Error::Unverified) }
}
