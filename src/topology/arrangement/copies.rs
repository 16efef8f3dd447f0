//! Borders that chains share vertex for vertex, as the features of a map do.
//!
//! Each is searched once. Missing one costs only time: the search then finds it as an overlap.

use super::graph::{Graph, NONE, Stretch, Use};
use crate::geometry::{Chains, Point};

/// Fewer points than this are searched as they are.
const FEW: usize = 512;

/// One edge in this many, chosen by its hash, tells whether there are copies.
const SAMPLE: u64 = 32;

/// A look into the table gives up after this many slots, so that no input makes it slow.
const MOST_PROBES: usize = 16;

/// Cuts the chains into strands and, if it `looks` for them, copies.
pub(super) fn find(chains: &Chains, looks: bool, stretches: &mut Vec<Stretch>) {
    stretches.clear();
    let ranges = (0..).zip(&chains.list).map(|(i, it)| (i, [it.edges.start, it.edges.end]));
    if !looks || !has_copies(chains, 16) {
        let whole =
            |(chain, ends): (u32, [usize; 2])| Stretch::strand(chain, ends.map(|it| it as u32));
        return stretches.extend(ranges.map(whole));
    }
    let points = &chains.points[..];
    let mut table = Table::new(points, points.len());
    // The edges of strands so far. The gaps between chains are none, so no copy passes over one.
    let mut is_strand = vec![false; points.len()];
    for (chain, [mut edge, end]) in ranges {
        let mut start = edge;
        while edge < end {
            let Some(twin) = table.find_or_insert(edge, hash_of_edge(points, edge)) else {
                is_strand[edge] = true;
                edge += 1;
                continue;
            };
            if start < edge {
                stretches.push(Stretch::strand(chain, [start as u32, edge as u32]));
            }
            let is_reversed = points[twin] != points[edge];
            let goes_on = |step: usize| {
                let next = if is_reversed { twin.wrapping_sub(step) } else { twin + step };
                is_strand.get(next) == Some(&true)
                    && points[next + usize::from(!is_reversed)] == points[edge + step + 1]
            };
            let length = (1..end - edge).find(|&step| !goes_on(step)).unwrap_or(end - edge);
            let [own, first] =
                if is_reversed { [edge + length - 1, twin + 1 - length] } else { [edge, twin] };
            let along = Use { chain, edge: own as u32, is_reversed };
            stretches.push(Stretch {
                along,
                ends: [first as u32, (first + length) as u32],
                arcs: [0; 2],
            });
            edge += length;
            start = edge;
        }
        if start < end {
            stretches.push(Stretch::strand(chain, [start as u32, end as u32]));
        }
    }
}

/// Makes each copy a use of the arcs that it repeats.
pub(super) fn add_uses(graph: &mut Graph) {
    for stretch in 0..graph.stretches.len() {
        let copy = graph.stretches[stretch];
        for arc in (copy.arcs[0]..copy.arcs[1]).filter(|_| copy.is_copy()) {
            let steps = graph.arcs[arc as usize].edges()[0] - copy.ends[0];
            graph.add_use(arc, Use { edge: copy.along.edge_after(steps), ..copy.along });
        }
    }
}

/// Whether at least one edge in `so_many` seems to repeat another.
pub(in crate::topology) fn has_copies(chains: &Chains, so_many: usize) -> bool {
    let points = &chains.points[..];
    if points.len() < FEW || chains.list.len() == 1 {
        return false;
    }
    let mut table = Table::new(points, 2 * points.len() / SAMPLE as usize);
    let (mut sampled, mut repeated) = (0, 0);
    for edge in 0..points.len() - 1 {
        let hash = hash_of_edge(points, edge);
        if (hash >> 24).is_multiple_of(SAMPLE) {
            sampled += 1;
            repeated += usize::from(table.find_or_insert(edge, hash).is_some());
            if repeated > 32 && 4 * repeated > sampled {
                break;
            }
        }
    }
    so_many * repeated > sampled
}

/// The same for both directions. Its high bits are the well mixed ones.
#[inline(always)]
pub(in crate::topology) fn hash_of_edge(points: &[Point], edge: usize) -> u64 {
    let bits = |point: Point| point.x().to_bits().wrapping_add(point.y().to_bits().rotate_left(29));
    let sum = bits(points[edge]).wrapping_add(bits(points[edge + 1]));
    (sum ^ (sum >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Edges by their ends, with open addressing.
struct Table<'a> {
    points: &'a [Point],
    /// An edge in the bits of `edge_mask`, and part of its hash in the others.
    slots: Vec<u32>,
    edge_mask: u32,
}

impl<'a> Table<'a> {
    fn new(points: &'a [Point], edges: usize) -> Self {
        let edge_mask = (points.len().next_power_of_two() - 1) as u32;
        // A table that fits the cache can afford to be sparse.
        let slots = (edges + edges / 4).max((4 * edges).min(1 << 16));
        Self { points, slots: vec![NONE; slots + MOST_PROBES], edge_mask }
    }

    /// An earlier edge with the same ends, unless they are one point.
    #[inline(always)]
    fn find_or_insert(&mut self, edge: usize, hash: u64) -> Option<usize> {
        let home = ((hash >> 32) * (self.slots.len() - MOST_PROBES) as u64) >> 32;
        let tag = hash as u32 & !self.edge_mask;
        for slot in &mut self.slots[home as usize..][..MOST_PROBES] {
            if *slot == NONE {
                *slot = tag | edge as u32;
                break;
            }
            if *slot & !self.edge_mask == tag {
                let other = (*slot & self.edge_mask) as usize;
                let [a, b, c, d] = [edge, edge + 1, other, other + 1].map(|it| self.points[it]);
                if (a, b) == (c, d) || (a, b) == (d, c) {
                    return (a != b).then_some(other);
                }
            }
        }
        None
    }
}
