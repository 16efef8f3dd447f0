//! Packed trees of bounding boxes, many in one store. They are quick on the shapes that maps have,
//! and quadratic on some others, so the walks that list pairs have a budget.

use std::cell::Cell;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::{ControlFlow, Range};

use super::boxes::{Boxes, FAN, slots};
use crate::geometry::{Bounds, Point};
use crate::support::Workers;
use crate::support::vector::Instructions;

/// The levels of a tree of 2^32 items.
const LEVELS: usize = 11;

/// The pairs (i, j) with i < j, in a mask of [`Boxes::meeting_each`].
const ASCENDING_PAIRS: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The pairs (i, i + 1) in such a mask, and the pair of the last slot with the first.
const CONSECUTIVE_PAIRS: u64 = 0x0080_4020_1008_0402;
const LAST_WITH_FIRST: u64 = 1 << (FAN * (FAN - 1));

/// Workers share a level of a tree that has this many nodes.
const WORTH_SHARING: usize = 1024;

/// How many more steps a walk may take.
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub(crate) fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    /// Pays for a visit to a node and to the children in `mask`, which it hands on.
    #[inline]
    pub(crate) fn spend(&self, mask: u64) -> ControlFlow<(), u64> {
        self.pay(2 + mask.count_ones() as usize).map_continue(|()| mask)
    }

    #[inline]
    pub(crate) fn pay(&self, steps: usize) -> ControlFlow<()> {
        self.0.set(self.0.get().saturating_sub(steps));
        if self.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn left(&self) -> usize {
        self.0.get()
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// The boxes of up to [`FAN`] consecutive children: items, or nodes.
#[derive(Clone, Debug)]
struct Node {
    boxes: Boxes,
    first: usize,
}

impl Node {
    #[inline]
    fn new(first: usize, count: usize, child: impl Fn(usize) -> Bounds) -> Self {
        Self { boxes: Boxes::new(count, |slot| child(first + slot)), first }
    }
}

/// A tree or subtree of a [`Forest`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    pub(crate) bounds: Bounds,
    node: usize,
    /// 0 if the children are items.
    height: u32,
}

/// Each walk with a budget stops with a break when that is spent.
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    nodes: Vec<Node>,
    instructions: Instructions,
}

impl Forest {
    pub(crate) fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), instructions: Instructions::widest() }
    }

    /// Adds a tree over `items`, in which neighbours in number are neighbours in the tree.
    #[inline]
    pub(crate) fn pack(
        &mut self,
        items: Range<usize>,
        bounds: impl Fn(usize) -> Bounds + Sync,
    ) -> Tree {
        self.pack_shared(items, bounds, &Workers::ALONE)
    }

    /// [`pack`](Self::pack), with the lower levels of a large tree shared among workers.
    #[inline]
    pub(crate) fn pack_shared(
        &mut self,
        items: Range<usize>,
        bounds: impl Fn(usize) -> Bounds + Sync,
        workers: &Workers,
    ) -> Tree {
        self.pack_leaves(
            items.clone(),
            |first| Node::new(first, items.end - first, &bounds),
            workers,
        )
    }

    /// The same for some of the edges between consecutive points.
    pub(super) fn pack_edges(
        &mut self,
        points: &[Point],
        edges: Range<usize>,
        workers: &Workers,
    ) -> Tree {
        let leaf = |first: usize| match points[first..=edges.end].first_chunk() {
            Some(corners) => Node { boxes: Boxes::of_edges(corners), first },
            None => Node::new(first, edges.end - first, |it| {
                Bounds::between(points[it], points[it + 1])
            }),
        };
        self.pack_leaves(edges.clone(), leaf, workers)
    }

    /// `leaf` gives the node over the items from one on.
    #[inline]
    fn pack_leaves(
        &mut self,
        items: Range<usize>,
        leaf: impl Fn(usize) -> Node + Sync,
        workers: &Workers,
    ) -> Tree {
        let (level, count, mut parents) = (self.nodes.len(), items.len().div_ceil(FAN), Vec::new());
        if workers.size() == 1 || count < WORTH_SHARING {
            self.nodes.extend((0..count.max(1)).map(|node| leaf(items.start + FAN * node)));
            return self.crown(level, 0);
        }
        workers.extend(&mut self.nodes, count, |node| leaf(items.start + FAN * node));
        let end = self.nodes.len();
        workers.extend(&mut parents, (end - level).div_ceil(FAN), |node| {
            self.parent(level + FAN * node, end)
        });
        self.nodes.append(&mut parents);
        self.crown(end, 1)
    }

    /// The node over those from `first` on, of a level that stops at `end`.
    #[inline]
    fn parent(&self, first: usize, end: usize) -> Node {
        Node::new(first, end - first, |child| self.nodes[child].boxes.union())
    }

    /// Adds the levels above the last one, which starts at `level` and is of this height.
    fn crown(&mut self, mut level: usize, mut height: u32) -> Tree {
        while self.nodes.len() > level + 1 {
            let end = self.nodes.len();
            for first in (level..end).step_by(FAN) {
                self.nodes.push(self.parent(first, end));
            }
            (level, height) = (end, height + 1);
        }
        Tree { bounds: self.nodes[level].boxes.union(), node: level, height }
    }

    #[inline]
    fn child(&self, tree: Tree, slot: usize) -> Tree {
        let node = &self.nodes[tree.node];
        Tree { bounds: node.boxes.get(slot), node: node.first + slot, height: tree.height - 1 }
    }

    /// The children of `tree` that meet `bounds`.
    #[inline]
    fn near(&self, tree: Tree, bounds: Bounds) -> u64 {
        self.nodes[tree.node].boxes.meeting(bounds, self.instructions)
    }

    /// Visits the items whose boxes meet `bounds`.
    pub(crate) fn search(
        &self,
        tree: Tree,
        bounds: Bounds,
        budget: &Budget,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        slots(budget.spend(self.near(tree, bounds))?).try_for_each(|(_, slot)| match tree.height {
            0 => visit(self.nodes[tree.node].first + slot),
            _ => self.search(self.child(tree, slot), bounds, budget, visit),
        })
    }

    /// Visits the items whose boxes meet the ray from `point` down to `floor`, the higher ones first as
    /// a rule. A visit may raise the floor.
    pub(crate) fn downward(
        &self,
        tree: Tree,
        point: Point,
        floor: &Cell<f64>,
        budget: &Budget,
        visit: &mut impl FnMut(usize),
    ) -> ControlFlow<()> {
        let Node { boxes, first } = &self.nodes[tree.node];
        let ray = Bounds([point.x(), floor.get(), point.x(), point.y()]);
        let mut mask = budget.spend(self.near(tree, ray))?;
        let top = |slot: usize| boxes.get(slot).0[3];
        while let Some((_, slot)) = slots(mask).max_by(|a, b| top(a.1).total_cmp(&top(b.1)))
            && top(slot) >= floor.get()
        {
            mask ^= 1 << slot;
            match tree.height {
                0 => visit(first + slot),
                _ => self.downward(self.child(tree, slot), point, floor, budget, visit)?,
            }
        }
        ControlFlow::Continue(())
    }

    /// At most 512 subtrees of one height that hold all its items, for workers to share.
    pub(crate) fn subtrees(&self, tree: Tree) -> Vec<Tree> {
        let children =
            |tree: Tree| slots(self.near(tree, tree.bounds)).map(move |it| self.child(tree, it.1));
        let levels = tree.height.saturating_sub(2).min(3);
        (0..levels).fold(vec![tree], |trees, _| trees.into_iter().flat_map(children).collect())
    }

    /// The items whose boxes meet `bounds` and pass `keep`, as the boxes around them must too.
    #[inline]
    pub(crate) fn walk(
        &self,
        tree: Tree,
        bounds: Bounds,
        keep: impl Fn(Bounds) -> bool,
    ) -> impl Iterator<Item = usize> {
        // For each height, a node and its children that are still to be visited.
        let (mut nodes, mut masks) = ([0; LEVELS], [0u8; LEVELS]);
        let mut height = tree.height as usize;
        (nodes[height], masks[height]) = (tree.node, self.near(tree, bounds) as u8);
        std::iter::from_fn(move || {
            loop {
                while masks[height] == 0 {
                    height = (height < tree.height as usize).then_some(height + 1)?;
                }
                let slot = masks[height].trailing_zeros() as usize;
                masks[height] &= masks[height] - 1;
                let node = &self.nodes[nodes[height]];
                if keep(node.boxes.get(slot)) {
                    let child = node.first + slot;
                    let Some(lower) = height.checked_sub(1) else { return Some(child) };
                    let mask = self.nodes[child].boxes.meeting(bounds, self.instructions);
                    (height, nodes[lower], masks[lower]) = (lower, child, mask as u8);
                }
            }
        })
    }

    /// The items by ascending `key` of their boxes. No box has a lesser key than one around it.
    pub(crate) fn ascending<K: Ord>(
        &self,
        tree: Tree,
        key: impl Fn(Bounds) -> K,
    ) -> impl Iterator<Item = (K, usize)> {
        // Each is a key, a level at which items are 0, and a node or an item.
        let mut queue = BinaryHeap::with_capacity(FAN * (tree.height as usize + 3));
        let mut next = Some((tree.height, tree.node));
        std::iter::from_fn(move || {
            loop {
                if let Some((level, node)) = next.take() {
                    let Node { boxes, first } = &self.nodes[node];
                    for slot in (0..FAN).take_while(|&slot| boxes.get(slot) != Bounds::EMPTY) {
                        queue.push(Reverse((key(boxes.get(slot)), level, first + slot)));
                    }
                }
                let Reverse((key, level, index)) = queue.pop()?;
                let Some(lower) = level.checked_sub(1) else { return Some((key, index)) };
                next = Some((lower, index));
            }
        })
    }

    /// Visits the pairs of items, the lesser first, whose boxes meet.
    pub(crate) fn pairs_within(
        &self,
        tree: Tree,
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.within::<false>(tree, budget, visit)
    }

    /// The part of [`pairs_within`](Self::pairs_within) that falls to one of the
    /// [`subtrees`](Self::subtrees), which is given with all those after it. With `APART`, consecutive
    /// items are no pair.
    #[inline]
    pub(crate) fn share_of_pairs<const APART: bool>(
        &self,
        subtrees: &[Tree],
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = subtrees[0];
        self.within::<APART>(own, budget, visit)?;
        let mut later = subtrees[1..].iter().filter(|other| other.bounds.meets(own.bounds));
        later.try_for_each(|&it| self.descend::<APART>(own, (self, it), u64::MAX, budget, visit))
    }

    fn within<const APART: bool>(
        &self,
        tree: Tree,
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if tree.height > 0 {
            for (_, slot) in slots(self.near(tree, tree.bounds)) {
                self.within::<APART>(self.child(tree, slot), budget, visit)?;
            }
        }
        let left_out = if APART && tree.height == 0 { CONSECUTIVE_PAIRS } else { 0 };
        self.descend::<APART>(tree, (self, tree), ASCENDING_PAIRS & !left_out, budget, visit)
    }

    /// Visits the pairs of an item of `a` and an item of `b` whose boxes meet.
    #[inline]
    pub(crate) fn pairs_between(
        &self,
        a: Tree,
        b: Tree,
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.pairs_across(a, (self, b), budget, visit)
    }

    /// [`pairs_between`](Self::pairs_between), with a tree of another forest.
    pub(crate) fn pairs_across(
        &self,
        a: Tree,
        (other, b): (&Self, Tree),
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match a.height.cmp(&b.height) {
            Ordering::Equal => self.descend::<false>(a, (other, b), u64::MAX, budget, visit),
            Ordering::Less => {
                slots(budget.spend(other.near(b, a.bounds))?).try_for_each(|(_, j)| {
                    self.pairs_across(a, (other, other.child(b, j)), budget, visit)
                })
            }
            Ordering::Greater => {
                slots(budget.spend(self.near(a, b.bounds))?).try_for_each(|(_, i)| {
                    self.pairs_across(self.child(a, i), (other, b), budget, visit)
                })
            }
        }
    }

    /// Goes on to those of the `wanted` pairs of children that meet, in two trees of one height.
    fn descend<const APART: bool>(
        &self,
        a: Tree,
        (other, b): (&Self, Tree),
        wanted: u64,
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (ours, theirs) = (&self.nodes[a.node], &other.nodes[b.node]);
        let mask = ours.boxes.meeting_each(&theirs.boxes, self.instructions);
        let is_next = APART & (a.height == 0) & (ours.first + FAN == theirs.first);
        let wanted = wanted & !(u64::from(is_next) * LAST_WITH_FIRST);
        let mut pairs = slots(budget.spend(mask & wanted)?);
        if a.height == 0 {
            return pairs.try_for_each(|(i, j)| visit(ours.first + i, theirs.first + j));
        }
        pairs.try_for_each(|(i, j)| {
            let (a, b) = (self.child(a, i), other.child(b, j));
            self.descend::<APART>(a, (other, b), u64::MAX, budget, visit)
        })
    }

    /// Visits the pairs of an item of `a` and an item of `b` whose boxes may be no further apart
    /// than `limit`, the nearer ones first as a rule. A visit may lower the limit.
    pub(crate) fn close_pairs(
        &self,
        a: Tree,
        (other, b): (&Self, Tree),
        gap: &impl Fn(Bounds, Bounds) -> f64,
        limit: &Cell<f64>,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (ours, theirs) = (&self.nodes[a.node], &other.nodes[b.node]);
        let nearest_first = |node: &Node, to: Bounds| {
            let mut gaps: [_; FAN] = std::array::from_fn(|slot| (f64::NAN, slot));
            let count = (0..FAN).take_while(|&slot| node.boxes.get(slot) != Bounds::EMPTY).count();
            gaps[..count].iter_mut().for_each(|it| it.0 = gap(node.boxes.get(it.1), to));
            gaps[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            gaps.into_iter().take_while(|it| it.0 <= limit.get()).map(|it| it.1)
        };
        let size = |Bounds([left, bottom, right, top]): Bounds| (right - left) + (top - bottom);
        if a.height > 0 && (b.height == 0 || size(a.bounds) >= size(b.bounds)) {
            nearest_first(ours, b.bounds)
                .try_for_each(|i| self.close_pairs(self.child(a, i), (other, b), gap, limit, visit))
        } else if b.height > 0 {
            nearest_first(theirs, a.bounds).try_for_each(|j| {
                self.close_pairs(a, (other, other.child(b, j)), gap, limit, visit)
            })
        } else {
            nearest_first(ours, b.bounds).try_for_each(|i| {
                nearest_first(theirs, ours.boxes.get(i))
                    .try_for_each(|j| visit(ours.first + i, theirs.first + j))
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::support::GO_ON;
    use crate::testing::Random;

    #[test]
    fn every_instruction_set_finds_the_boxes_that_meet() {
        let mut random = Random::new(23);
        for count in 0..150 {
            let mut corner = || Point::from_finite((random.unit() * 9.0).floor(), random.unit());
            let boxes: Vec<_> = (0..count).map(|_| Bounds::between(corner(), corner())).collect();
            let meet = |&(a, b): &(usize, usize)| boxes[a].meets(boxes[b]);
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            for instructions in Instructions::all() {
                let mut forest = Forest { nodes: Vec::new(), instructions };
                let [low, high] = [0..count / 3, count / 3..count]
                    .map(|items| forest.pack(items, |item| boxes[item]));
                let (mut found, budget) = (Vec::new(), &Budget::new(usize::MAX));
                let visit = &mut |a, b| {
                    found.push((a, b));
                    GO_ON
                };
                assert_eq!(forest.pairs_within(low, budget, visit), GO_ON);
                assert_eq!(forest.pairs_within(high, budget, visit), GO_ON);
                assert_eq!(forest.pairs_between(low, high, budget, visit), GO_ON);
                found.sort_unstable();
                assert!(found.into_iter().eq(all.clone().filter(meet)));
            }
        }
    }
}
