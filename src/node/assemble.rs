//! Merging chains into a graph: equal points become one vertex, and equal steps one edge.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::routes::Routes;
use super::{Graph, movement};
use crate::geometry::{Point, Segment};
use crate::support::vector::{AHEAD, prefetch};
use crate::support::{RaggedArray, Sorter, bins};
use crate::topology::NONE;

impl Graph {
    /// The graph that the chains of `segments` draw. Whether it is planar is for the caller to verify.
    pub(super) fn new(segments: &[Segment], chains: Routes) -> Self {
        let movement = movement::largest(segments, &chains, 0..segments.len());
        Self::assemble(chains, movement, Vec::new())
    }

    /// The same for chains that keep the ends of their segments. The vertices take the memory of `spare`.
    pub(super) fn of_split(segments: &[Segment], chains: Routes, spare: Vec<Point>) -> Self {
        let split = (0..).zip(&chains.spans).filter(|(_, [first, last])| last - first > 1);
        let movement = movement::largest(segments, &chains, split.map(|it| it.0));
        Self::assemble(chains, movement, spare)
    }

    fn assemble(chains: Routes, movement: f64, mut vertices: Vec<Point>) -> Self {
        let (order, stops) = number(chains.stops, &mut vertices);
        let chains = Routes { stops, spans: chains.spans };
        let (edges, sources) = merge_steps(&chains, order);
        let around = OnceLock::new();
        let mut graph =
            Self { vertices, edges, sources, chains, isolated: Vec::new(), around, movement };
        if graph.chains.spans.iter().any(|[first, last]| first == last) {
            let degrees = (0..).zip(graph.degrees());
            graph.isolated = degrees.filter(|&(_, degree)| degree == 0).map(|it| it.0).collect();
        }
        graph
    }
}

/// Makes `vertices` the distinct points in ascending order. Gives the positions of all the points in that
/// order, and the vertex at each position.
///
/// It sorts one bin of x at a time, within the cache.
fn number(points: Vec<Point>, vertices: &mut Vec<Point>) -> (Vec<u32>, Vec<u32>) {
    let (mut bins, mut numbers) = (bins(&points, |point| point.x()), vec![0; points.len()]);
    let (mut sorter, mut xs, mut sorted) = (Sorter::default(), Vec::new(), Vec::new());
    vertices.clear();
    vertices.reserve_exact(points.len());
    for bin in 0..bins.len() {
        let positions = bins.get_mut(bin);
        xs.clear();
        xs.extend(positions.iter().map(|&position| {
            prefetch(&numbers[position as usize]);
            points[position as usize].x()
        }));
        sorted.clear();
        let order = sorter.order(&xs).map(|it| positions[it as usize]);
        sorted.extend(order.map(|position| (points[position as usize], position)));
        mend_runs(&mut sorted, |it| it.0.x(), |it| it.0);
        for (slot, &(point, position)) in positions.iter_mut().zip(&sorted) {
            if vertices.last() != Some(&point) {
                vertices.push(point);
            }
            (*slot, numbers[position as usize]) = (position, vertices.len() as u32 - 1);
        }
    }
    vertices.shrink_to_fit();
    (bins.items, numbers)
}

/// Sorts by `key` some items that are in order of `head`, with which each key begins.
#[inline]
fn mend_runs<T, H: PartialEq, K: Ord>(
    items: &mut [T],
    head: impl Fn(&T) -> H,
    key: impl Fn(&T) -> K,
) {
    let mut next = 0;
    while let Some(at) = items[next..].windows(2).position(|two| key(&two[1]) < key(&two[0])) {
        let (at, own) = (next + at, head(&items[next + at]));
        let start = at - items[..at].iter().rev().take_while(|it| head(it) == own).count();
        next = at + items[at..].iter().take_while(|it| head(it) == own).count();
        items[start..next].sort_unstable_by_key(&key);
    }
}

/// The distinct steps of the chains in ascending order, and the sources of each. `order` has the stops by
/// their vertices.
fn merge_steps(chains: &Routes<u32>, order: Vec<u32>) -> (Vec<[u32; 2]>, RaggedArray<u32>) {
    /// About so many stops are taken at a time, so that their steps stay in the cache.
    const CHUNK: usize = 2048;
    // For each stop, the segment that arrives there.
    let (stops, mut arrivals) = (&chains.stops[..], Vec::with_capacity(order.len() + 1));
    for (segment, &[first, last]) in (0..).zip(&chains.spans) {
        arrivals.resize(first as usize + 1, NONE);
        (first..last).for_each(|_| arrivals.push(segment));
    }
    arrivals.resize(order.len() + 1, NONE);

    let (mut edges, mut steps) = (Vec::with_capacity(order.len()), Vec::new());
    let [starts, items] = [1, 0].map(|more| Vec::with_capacity(order.len() + more));
    let (mut sources, mut rest) = (RaggedArray { starts, items }, &order[..]);
    let mut ahead = order.iter().skip(4 * AHEAD);
    while !rest.is_empty() {
        let (least, vertex) = (rest.len().min(CHUNK), |&stop: &u32| stops[stop as usize]);
        let ties = rest[least..].iter().take_while(|it| vertex(it) == vertex(&rest[least - 1]));
        let chunk;
        (chunk, rest) = rest.split_at(least + ties.count());

        // A step belongs to its lesser end, and is its greater end above its source.
        let mut count = 0;
        steps.resize(2 * chunk.len(), (0, 0));
        for stop in chunk.iter().map(|&stop| stop as usize) {
            if let Some(&later) = ahead.next() {
                [stops, &arrivals].into_iter().for_each(|list| prefetch(&list[later as usize]));
            }
            let from = stops[stop];
            let step = |other: usize, segment: u32, is_reversed: u32| {
                let to = stops[other.min(stops.len() - 1)];
                let step = u64::from(to) << 32 | u64::from(segment << 1 | is_reversed);
                select_unpredictable((segment != NONE) & (from < to), step, u64::MAX)
            };
            let back = step(stop.wrapping_sub(1), arrivals[stop], 1);
            let on = step(stop + 1, arrivals[stop + 1], 0);
            steps[count..count + 2].copy_from_slice(&[(from, back.min(on)), (from, back.max(on))]);
            count += usize::from(back != u64::MAX) + usize::from(on != u64::MAX);
        }
        mend_runs(&mut steps[..count], |it| it.0, |it| u128::from(it.0) << 64 | u128::from(it.1));
        for &(from, step) in &steps[..count] {
            let edge = [from, (step >> 32) as u32];
            if edges.last() != Some(&edge) {
                edges.push(edge);
                sources.starts.push(sources.items.len() as u32);
            }
            sources.items.push(step as u32);
        }
    }
    sources.starts.push(sources.items.len() as u32);
    (edges, sources)
}
