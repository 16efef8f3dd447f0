//! The sweep's status: a sequence with stable handles.
//!
//! It is a linked list with an AVL tree over it, and holds no comparator. Order is position, so
//! neighbours can trade their values at a crossing, and a search brings its own test.
//!
//! A node joins the tree only when a search has to step over it. That happens once, so each operation
//! is O(log n) amortised; and a node that no search passes comes and goes in O(1).

use std::ops::{Index, IndexMut};

/// A handle to a place in the sequence. It is good until that place is removed.
pub(crate) type Slot = u32;

/// The place before the first and after the last.
pub(crate) const OUTSIDE: Slot = 0;

const BELOW: usize = 0;
const ABOVE: usize = 1;

#[derive(Clone, Debug, Default)]
struct Node<T> {
    value: T,
    children: [Slot; 2],
    neighbours: [Slot; 2],
    parent: Slot,
    /// 0 if it is not in the tree.
    height: u8,
}

/// A sequence, from bottom to top, with search, insertion and removal.
#[derive(Debug)]
pub(crate) struct Status<T> {
    /// The node at `OUTSIDE` has height 0, closes the list into a ring, and holds the root as its
    /// lower child.
    nodes: Vec<Node<T>>,
    free: Vec<Slot>,
}

impl<T: Default> Default for Status<T> {
    fn default() -> Self {
        Self { nodes: vec![Node::default()], free: Vec::new() }
    }
}

impl<T> Status<T> {
    /// The slot under `slot`. Under `OUTSIDE` is the top one.
    #[inline]
    pub(crate) fn below(&self, slot: Slot) -> Slot {
        self.node(slot).neighbours[BELOW]
    }

    /// The slot over `slot`. Over `OUTSIDE` is the bottom one.
    #[inline]
    pub(crate) fn above(&self, slot: Slot) -> Slot {
        self.node(slot).neighbours[ABOVE]
    }

    /// The highest slot whose value is `low`, or `OUTSIDE`. Those that are must all be below those
    /// that are not.
    #[inline]
    pub(crate) fn last_where(&mut self, mut low: impl FnMut(&T) -> bool) -> Slot {
        let (mut slot, mut last) = (self.node(OUTSIDE).children[BELOW], OUTSIDE);
        while slot != OUTSIDE {
            let node = self.node(slot);
            let is_low = low(&node.value);
            last = std::hint::select_unpredictable(is_low, slot, last);
            slot = node.children[usize::from(is_low)];
        }
        loop {
            let next = self.above(last);
            if next == OUTSIDE || self.node(next).height > 0 || !low(&self[next]) {
                return last;
            }
            self.join_tree(last, next);
            last = next;
        }
    }

    /// Puts `value` just above `below`, or at the bottom if that is `OUTSIDE`.
    #[inline]
    pub(crate) fn insert_above(&mut self, below: Slot, value: T) -> Slot {
        let (above, children) = (self.above(below), [OUTSIDE; 2]);
        let node = Node { value, children, neighbours: [below, above], parent: OUTSIDE, height: 0 };
        let slot = self.free.pop().unwrap_or(self.nodes.len() as Slot);
        match self.nodes.get_mut(slot as usize) {
            Some(vacant) => *vacant = node,
            None => self.nodes.push(node),
        }
        self.node_mut(below).neighbours[ABOVE] = slot;
        self.node_mut(above).neighbours[BELOW] = slot;
        slot
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: Slot) {
        let &Node { neighbours: [below, above], height, .. } = self.node(slot);
        self.node_mut(below).neighbours[ABOVE] = above;
        self.node_mut(above).neighbours[BELOW] = below;
        self.free.push(slot);
        if height > 0 {
            self.leave_tree(slot);
        }
    }

    /// The empty link of the tree that comes next above `slot`, as a node and a side.
    fn link_above(&self, slot: Slot) -> (Slot, usize) {
        let (mut parent, mut side) = (slot, if slot == OUTSIDE { BELOW } else { ABOVE });
        while self.node(parent).children[side] != OUTSIDE {
            (parent, side) = (self.node(parent).children[side], BELOW);
        }
        (parent, side)
    }

    /// Hangs `slot` in the tree, next above `below`.
    fn join_tree(&mut self, below: Slot, slot: Slot) {
        let (parent, side) = self.link_above(below);
        self.attach(parent, side, slot);
        self.node_mut(slot).height = 1;
        self.rebalance_from(parent);
    }

    fn leave_tree(&mut self, slot: Slot) {
        let &Node { children, parent, height, .. } = self.node(slot);
        if children.contains(&OUTSIDE) {
            self.replace(slot, children[BELOW].max(children[ABOVE]));
            return self.rebalance_from(parent);
        }
        // The next node of the tree has no lower child, so it can leave its place and take this one.
        let (next, _) = self.link_above(slot);
        let mut shrunk = next;
        if next != children[ABOVE] {
            shrunk = self.node(next).parent;
            self.replace(next, self.node(next).children[ABOVE]);
            self.attach(next, ABOVE, children[ABOVE]);
        }
        self.replace(slot, next);
        self.attach(next, BELOW, children[BELOW]);
        self.node_mut(next).height = height;
        self.rebalance_from(shrunk);
    }

    #[inline(always)]
    fn node(&self, slot: Slot) -> &Node<T> {
        &self.nodes[slot as usize]
    }

    #[inline(always)]
    fn node_mut(&mut self, slot: Slot) -> &mut Node<T> {
        &mut self.nodes[slot as usize]
    }

    /// The parent of `OUTSIDE` is written freely, and never read.
    #[inline(always)]
    fn attach(&mut self, parent: Slot, side: usize, child: Slot) {
        self.node_mut(parent).children[side] = child;
        self.node_mut(child).parent = parent;
    }

    /// Hangs `new` where `old` hangs.
    #[inline(always)]
    fn replace(&mut self, old: Slot, new: Slot) {
        let parent = self.node(old).parent;
        self.attach(parent, usize::from(self.node(parent).children[ABOVE] == old), new);
    }

    #[inline(always)]
    fn heights_under(&self, slot: Slot) -> [u8; 2] {
        let [low, high] = self.node(slot).children;
        [self.node(low).height, self.node(high).height]
    }

    /// Lifts the child on `side` over `slot`, and gives it.
    fn rotate(&mut self, slot: Slot, side: usize) -> Slot {
        let child = self.node(slot).children[side];
        self.replace(slot, child);
        self.attach(slot, side, self.node(child).children[1 - side]);
        self.attach(child, 1 - side, slot);
        for changed in [slot, child] {
            let [low, high] = self.heights_under(changed);
            self.node_mut(changed).height = 1 + low.max(high);
        }
        child
    }

    /// Restores heights and balance upwards, as far as a height has changed.
    fn rebalance_from(&mut self, mut slot: Slot) {
        while slot != OUTSIDE {
            let before = self.node(slot).height;
            let [low, high] = self.heights_under(slot);
            if low.abs_diff(high) > 1 {
                let side = usize::from(high > low);
                let child = self.node(slot).children[side];
                let under = self.heights_under(child);
                if under[1 - side] > under[side] {
                    self.rotate(child, 1 - side);
                }
                slot = self.rotate(slot, side);
            } else {
                self.node_mut(slot).height = 1 + low.max(high);
            }
            if self.node(slot).height == before {
                return;
            }
            slot = self.node(slot).parent;
        }
    }
}

impl<T> Index<Slot> for Status<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &T {
        &self.node(slot).value
    }
}

impl<T> IndexMut<Slot> for Status<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.node_mut(slot).value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    /// Lists the subtree in order, and checks its links, heights and balance.
    fn walk(status: &Status<usize>, slot: Slot, parent: Slot, out: &mut Vec<Slot>) -> u8 {
        if slot == OUTSIDE {
            return 0;
        }
        let node = status.node(slot);
        let low = walk(status, node.children[BELOW], slot, out);
        out.push(slot);
        let high = walk(status, node.children[ABOVE], slot, out);
        assert_eq!((node.parent, node.height), (parent, 1 + low.max(high)));
        assert!(low.abs_diff(high) <= 1);
        node.height
    }

    #[test]
    fn it_behaves_as_a_list_and_stays_balanced() {
        let mut random = Random::new(22);
        let (mut status, mut model) = (Status::default(), Vec::new());
        for step in 0..6_000 {
            let grow = if step % 2_000 < 1_000 { 2 } else { 1 };
            if model.is_empty() || random.below(3) < grow {
                let at = random.below(model.len() + 1);
                let below = if at == 0 { OUTSIDE } else { model[at - 1] };
                model.insert(at, status.insert_above(below, 0));
            } else {
                status.remove(model.remove(random.below(model.len())));
            }
            let mut in_order = Vec::new();
            walk(&status, status.node(OUTSIDE).children[BELOW], OUTSIDE, &mut in_order);
            assert!(model.iter().filter(|&&slot| status.node(slot).height > 0).eq(&in_order));

            let ring = [&[OUTSIDE], &model[..], &[OUTSIDE]].concat();
            for (position, two) in ring.windows(2).enumerate() {
                assert_eq!((status.above(two[0]), status.below(two[1])), (two[1], two[0]));
                status[two[1]] = position;
            }
            let limit = random.below(model.len() + 1);
            assert_eq!(status.last_where(|&position| position < limit), ring[limit]);
            assert!(limit == 0 || status.node(ring[limit]).height > 0);
        }
    }
}
