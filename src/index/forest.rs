//! Packed trees of bounding boxes, many in one store. They are quick on the shapes that maps have,
//! and quadratic on some others, so the walks that list pairs have a budget.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{ControlFlow, Range};

use super::boxes::{Boxes, FAN, slots};
use crate::geometry::{Bounds, Point};
use crate::support::Workers;
use crate::support::vector::{Instructions, Kernel, Lanes};

/// The levels of a tree of 2^32 items.
const LEVELS: usize = 11;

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
pub(super) struct Node {
    pub(super) boxes: Boxes,
    pub(super) first: usize,
}

impl Node {
    #[inline]
    fn new(first: usize, count: usize, child: impl Fn(usize) -> Bounds) -> Self {
        Self { boxes: Boxes::new(count, |slot| child(first + slot)), first }
    }
}

/// The node over the edges between consecutive points, from one on.
struct EdgeLeaf<'a>(&'a [Point], usize);

impl Kernel for EdgeLeaf<'_> {
    type Output = Node;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Node {
        let Self(points, first) = self;
        let bounds = |edge: usize| Bounds::between(points[edge], points[edge + 1]);
        match points[first..].first_chunk() {
            Some(corners) => Node { boxes: Boxes::of_edges(lanes, corners), first },
            None => Node::new(first, points.len() - 1 - first, bounds),
        }
    }
}

/// Adds such a node for each run of the edges from one on.
struct EdgeLeaves<'a>(&'a [Point], usize, &'a mut Vec<Node>);

impl Kernel for EdgeLeaves<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(points, start, nodes) = self;
        for first in (start..points.len() - 1).step_by(FAN) {
            nodes.push(EdgeLeaf(points, first).run(lanes));
        }
    }
}

/// A tree or subtree of a [`Forest`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    pub(crate) bounds: Bounds,
    pub(super) node: usize,
    /// 0 if the children are items.
    pub(super) height: u32,
}

/// Each walk with a budget stops with a break when that is spent.
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    pub(super) nodes: Vec<Node>,
    pub(super) instructions: Instructions,
}

impl Forest {
    pub(crate) fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), instructions: Instructions::widest() }
    }

    /// Adds a tree over `items`, in which neighbours in number are neighbours in the tree.
    #[inline]
    pub(crate) fn pack(&mut self, items: Range<usize>, bounds: impl Fn(usize) -> Bounds) -> Tree {
        let level = self.nodes.len();
        let firsts = (items.start..items.end.max(items.start + 1)).step_by(FAN);
        self.nodes.extend(firsts.map(|first| Node::new(first, items.end - first, &bounds)));
        self.crown(level, 0)
    }

    /// [`pack`](Self::pack), with the lower levels of a large tree shared among workers.
    #[inline]
    pub(crate) fn pack_shared(
        &mut self,
        items: Range<usize>,
        bounds: impl Fn(usize) -> Bounds + Sync,
        workers: &Workers,
    ) -> Tree {
        if workers.size() == 1 || items.len() < FAN * WORTH_SHARING {
            return self.pack(items, bounds);
        }
        self.share(items.clone(), |first| Node::new(first, items.end - first, &bounds), workers)
    }

    /// The same for some of the edges between consecutive points.
    pub(super) fn pack_edges(
        &mut self,
        points: &[Point],
        edges: Range<usize>,
        workers: &Workers,
    ) -> Tree {
        let (level, instructions, points) =
            (self.nodes.len(), self.instructions, &points[..=edges.end]);
        if workers.size() == 1 || edges.len() < FAN * WORTH_SHARING {
            instructions.run(EdgeLeaves(points, edges.start, &mut self.nodes));
            return self.crown(level, 0);
        }
        self.share(edges, |first| instructions.run(EdgeLeaf(points, first)), workers)
    }

    /// Has workers make the two lowest levels. `leaf` gives the node over the items from one on.
    #[inline]
    fn share(
        &mut self,
        items: Range<usize>,
        leaf: impl Fn(usize) -> Node + Sync,
        workers: &Workers,
    ) -> Tree {
        let (level, mut parents) = (self.nodes.len(), Vec::new());
        workers.extend(&mut self.nodes, items.len().div_ceil(FAN), |node| {
            leaf(items.start + FAN * node)
        });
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
    pub(super) fn child(&self, tree: Tree, slot: usize) -> Tree {
        let node = &self.nodes[tree.node];
        Tree { bounds: node.boxes.get(slot), node: node.first + slot, height: tree.height - 1 }
    }

    /// The children of `tree` that meet `bounds`.
    #[inline]
    pub(super) fn near(&self, tree: Tree, bounds: Bounds) -> u64 {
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
}
