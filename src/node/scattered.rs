//! Many short lines in no order, which are noded in an order of their own.
//!
//! The arrangement numbers its parts along the input. If neighbours are far apart there, every step misses
//! the cache.

use super::error::Error;
use super::exact::follows;
use super::graph::Graph;
use crate::geometry::{Bounds, Segment};
use crate::support::bins;

/// The arrangement of fewer segments fits the cache.
pub(super) const MANY: usize = 1 << 16;

const SAMPLE: usize = 256;

/// Whether many of the segments start a line, far from where the one before it ended.
pub(super) fn is_scattered(segments: &[Segment]) -> bool {
    let sample = || segments.windows(2).step_by((segments.len() / SAMPLE) | 1);
    let size = |Bounds([left, bottom, right, top]): Bounds| (right - left) + (top - bottom);
    let whole = size(Bounds::around(sample().map(|two| two[0].end.to_array())));
    let is_leap = |two: &&[Segment]| size(Bounds::between(two[0].end, two[1].start)) > whole / 16.0;
    4 * sample().filter(is_leap).count() > SAMPLE
}

/// The graph that `node` makes of the segments, which it is given with neighbours next to each other.
pub(super) fn node(
    segments: &[Segment],
    node: impl FnOnce(&[Segment]) -> Result<Graph, Error>,
) -> Result<Graph, Error> {
    // A line stays whole, in the bin of its start.
    let mut lefts = Vec::with_capacity(segments.len());
    for line in segments.chunk_by(follows) {
        lefts.extend(line.iter().map(|_| line[0].start.x()));
    }
    let order = bins(&lefts, |&x| x).items;
    drop(lefts);
    let mut graph = node(&Vec::from_iter(order.iter().map(|&it| segments[it as usize])))?;

    let mut spans = vec![[0; 2]; order.len()];
    order
        .iter()
        .zip(&graph.chains.spans)
        .for_each(|(&segment, &span)| spans[segment as usize] = span);
    graph.chains.spans = spans;
    graph.sources.items.iter_mut().for_each(|it| *it = order[*it as usize / 2] << 1 | *it & 1);
    (0..graph.edges.len()).for_each(|edge| graph.sources.get_mut(edge).sort_unstable());
    Ok(graph)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Edges, Geometry};
    use crate::node::Noder;
    use crate::testing::Random;

    #[test]
    fn the_order_does_not_show_in_the_graph() {
        let mut random = Random::new(12);
        for round in 0..40 {
            let line = |_| {
                let mut at = [random.integer(20), random.integer(20)];
                let count = 2 + random.below(3);
                let step = |_| {
                    at = at.map(|it| it + random.integer(3));
                    at
                };
                Geometry::Lines(vec![(0..count).map(step).collect()])
            };
            let edges = Edges::new((0..10 * round).map(line)).unwrap();
            let graph = |segments: &[Segment]| Noder::new(segments)?.graph();
            let facts = |graph: Graph| {
                let chains = Vec::from_iter(graph.chains.iter().map(<[_]>::to_vec));
                (
                    graph.pieces(&edges),
                    chains,
                    graph.vertices,
                    graph.edges,
                    graph.sources,
                    graph.movement,
                )
            };
            let all = edges.segments();
            assert!(facts(node(all, graph).unwrap()) == facts(graph(all).unwrap()), "{all:?}");
            assert!(round < 20 || is_scattered(all));
        }
    }
}
