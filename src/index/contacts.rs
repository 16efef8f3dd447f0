//! Which edges of some chains meet others.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::boxes::{load_points, slots};
use super::chains::ChainIndex;
use super::forest::{Budget, Tree};
use crate::geometry::{Chains, Point};
use crate::intersect::kind;
use crate::predicates::{Sign, filter_lanes, orient2d};
use crate::support::vector::{Kernel, Lanes};
use crate::support::{GO_ON, Workers};

/// Into about this many turns each worker's part is cut, so that all end together.
const TURNS: usize = 64;

impl ChainIndex {
    /// The edges that meet another, but for the joints of consecutive edges, in order. `None` if a
    /// sweep is quicker.
    pub(crate) fn edges_in_contact(
        &self,
        chains: &Chains,
        workers: &Workers,
    ) -> Option<Vec<usize>> {
        let mut found = if workers.size() == 1 {
            let mut search = Contacts::new(self, chains);
            for (chain, &tree) in self.trees.iter().enumerate() {
                search.along(chain, &[tree], 0).continue_value()?;
            }
            search.between(&[self.top], 0).continue_value()?;
            search.found.edges
        } else {
            self.shared_search(chains, workers)?
        };
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// A task is a subtree of the tree over the chains, or of one chain's.
    fn shared_search(&self, chains: &Chains, workers: &Workers) -> Option<Vec<usize>> {
        let trees = (0..).map(Some).zip(&self.trees).chain([(None, &self.top)]);
        let (mut subtrees, mut tasks) = (Vec::new(), Vec::new());
        for (chain, &tree) in trees {
            let first = subtrees.len();
            subtrees.extend(self.forest.subtrees(tree));
            let all = first..subtrees.len();
            tasks.extend((0..all.len()).map(|own| (chain, all.clone(), own)));
        }
        // Those between chains may be long, so they come first.
        tasks.reverse();
        let (next, turn) = (AtomicUsize::new(0), tasks.len().div_ceil(TURNS * workers.size()));
        let shares = workers.each(|_| {
            let mut search = Contacts::new(self, chains);
            while let Some(tasks) = tasks.chunks(turn).nth(next.fetch_add(1, Relaxed)) {
                let flow = tasks.iter().cloned().try_for_each(|(chain, all, own)| match chain {
                    Some(chain) => search.along(chain, &subtrees[all], own),
                    None => search.between(&subtrees[all], own),
                });
                if flow.is_break() {
                    next.store(subtrees.len(), Relaxed);
                    return None;
                }
            }
            Some(search.found.edges)
        });
        Some(shares.into_iter().collect::<Option<Vec<_>>>()?.concat())
    }
}

/// One worker's search.
struct Contacts<'a> {
    index: &'a ChainIndex,
    budget: Budget,
    found: Found<'a>,
}

struct Found<'a> {
    chains: &'a Chains,
    edges: Vec<usize>,
    /// For each edge, once there is any.
    is_listed: Vec<bool>,
}

impl Found<'_> {
    #[cold]
    fn add(&mut self, pair: [usize; 2]) {
        self.is_listed.resize(self.chains.points.len(), false);
        let is_new = |&edge: &usize| !std::mem::replace(&mut self.is_listed[edge], true);
        self.edges.extend(pair.into_iter().filter(is_new));
    }

    #[inline]
    fn test(&mut self, a: usize, b: usize) -> ControlFlow<()> {
        if kind(self.chains.segment(a), self.chains.segment(b)).is_some() {
            self.add([a, b]);
        }
        GO_ON
    }
}

impl<'a> Contacts<'a> {
    #[inline]
    fn new(index: &'a ChainIndex, chains: &'a Chains) -> Self {
        let found = Found { chains, edges: Vec::new(), is_listed: Vec::new() };
        Self { index, budget: ChainIndex::budget(chains), found }
    }

    /// The part of the contacts within a chain that falls to one of its subtrees.
    fn along(&mut self, chain: usize, subtrees: &[Tree], own: usize) -> ControlFlow<()> {
        let Self { index, budget, found } = self;
        let Chains { points, list, .. } = found.chains;
        let (Range { start, end }, is_closed) = (list[chain].edges.clone(), list[chain].closed);
        let share = (end - start).div_ceil(subtrees.len());
        let [from, to] = [own * share, (own + 1) * share + 1].map(|it| end.min(start + it));
        index.forest.instructions.run(Spikes(from..to, found));
        if is_closed && doubles_back(points[end - 1], points[start], points[start + 1]) {
            found.add([start, end - 1]);
        }
        let seam = is_closed.then_some((start, end - 1));
        let visit = &mut |a, b| if Some((a, b)) == seam { GO_ON } else { found.test(a, b) };
        index.forest.share_of_pairs::<true>(&subtrees[own..], budget, visit)
    }

    /// The part of the contacts between chains that falls to one subtree of the tree over them.
    fn between(&mut self, subtrees: &[Tree], own: usize) -> ControlFlow<()> {
        let Self { index, budget, found } = self;
        if index.trees.len() < 2 {
            return GO_ON;
        }
        index.forest.share_of_pairs::<false>(&subtrees[own..], budget, &mut |i, j| {
            let [a, b] = [i, j].map(|position| index.trees[index.chain(position)]);
            index.forest.pairs_between(a, b, budget, &mut |a, b| found.test(a, b))
        })
    }
}

/// Finds those of some consecutive edges that run back along the one before.
struct Spikes<'a, 'b>(Range<usize>, &'a mut Found<'b>);

impl Kernel for Spikes<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(edges, found) = self;
        let points = &found.chains.points[..];
        for first in (edges.start..edges.end.saturating_sub(1)).step_by(L::WIDTH) {
            let mut suspects = (1 << L::WIDTH.min(edges.end - 1 - first)) - 1;
            if let Some(own) = points.get(first..first + L::WIDTH + 2) {
                let corners = [
                    load_points(lanes, own),
                    load_points(lanes, &own[1..]),
                    load_points(lanes, &own[2..]),
                ];
                suspects &= may_double_back(lanes, corners);
            }
            for edge in slots(suspects.into()).map(|(_, lane)| first + lane) {
                if doubles_back(points[edge], points[edge + 1], points[edge + 2]) {
                    found.add([edge, edge + 1]);
                }
            }
        }
    }
}

/// The lanes for which [`doubles_back`] may hold. Further bits have no meaning.
#[inline(always)]
pub(super) fn may_double_back<L: Lanes>(lanes: L, [a, b, c]: [[L::Floats; 2]; 3]) -> u32 {
    let passes = (lanes.less(a[0], b[0]) ^ lanes.less(c[0], b[0]))
        | (lanes.less(a[1], b[1]) ^ lanes.less(c[1], b[1]));
    let back = [lanes.sub(a[0], b[0]), lanes.sub(a[1], b[1])];
    let on = [lanes.sub(c[0], b[0]), lanes.sub(c[1], b[1])];
    !(passes | filter_lanes(lanes, back, on).sure)
}

/// Whether the edge from `b` to `c` runs back along that from `a` to `b`: `a` and `c` are on one side
/// of `b` along each axis, and in line with it.
#[inline]
pub(super) fn doubles_back(a: Point, b: Point, c: Point) -> bool {
    let side = |p: Point| [p.x() < b.x(), p.x() > b.x(), p.y() < b.y(), p.y() > b.y()];
    side(a) == side(c) && orient2d(a, b, c) == Sign::Zero
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Ends;
    use crate::intersect::Kind;
    use crate::support::Context;
    use crate::support::vector::Instructions;
    use crate::testing::Random;

    /// By the definition. No edge is wider than 3.
    fn expected(chains: &Chains) -> Vec<usize> {
        let left = |edge: usize| chains.segment(edge).ascending().start.x();
        let (mut edges, mut found) = (chains.edges().collect::<Vec<_>>(), Vec::new());
        edges.sort_by(|&a, &b| left(a).total_cmp(&left(b)));
        for (at, &a) in edges.iter().enumerate() {
            let chain = &chains.list[chains.chain_of(a)];
            for &b in edges[at + 1..].iter().take_while(|&&b| left(b) <= left(a) + 3.0) {
                let is_seam = chain.closed && a.abs_diff(b) + 1 == chain.edges.len();
                let is_next = chain.edges.contains(&b) && (a.abs_diff(b) == 1 || is_seam);
                let met = kind(chains.segment(a), chains.segment(b));
                found.extend(met.filter(|&it| !is_next || it == Kind::Overlap).map(|_| [a, b]));
            }
        }
        let mut found = found.concat();
        found.sort_unstable();
        found.dedup();
        found
    }

    #[test]
    fn any_number_of_workers_finds_the_edges_in_contact() {
        let mut random = Random::new(24);
        let small = (0..200).map(|round| vec![3 + round % 40; 1 + round % 2]);
        for lengths in small.chain([vec![9_000, 40, 5_000], vec![4; 5_000]]) {
            let mut chains = Chains::default();
            for (chain, &length) in lengths.iter().enumerate() {
                let mut at = [2.0 * chain as f64, 0.0];
                let mut step = |_| {
                    at = [at[0] + 1.0 + random.integer(2), random.integer(2)];
                    at
                };
                let mut walk: Vec<_> = (0..length).map(&mut step).collect();
                let is_short = (walk[0][0] - walk[length - 1][0]).abs() <= 3.0;
                walk.extend(is_short.then_some(walk[0]));
                chains.add(0, chain, &walk, Ends::AsGiven);
            }
            let several = Context::default().with_threads(3).workers(3);
            let expected = Some(expected(&chains));
            for (workers, set) in
                [&Workers::ALONE, &several, &Workers::ALONE].into_iter().zip(Instructions::all())
            {
                let mut index = ChainIndex::new(&chains, workers);
                index.forest.instructions = set;
                assert!(index.edges_in_contact(&chains, workers) == expected, "{lengths:?}");
            }
        }
    }
}
