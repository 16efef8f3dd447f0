//! An R-tree that changes (Guttman 1984).
//!
//! A node is split when it is full, and removed when it is empty. As in a B-tree that does not
//! rebalance (Sen and Tarjan 2009), the height is then logarithmic in the number of insertions.
//! Sizes only steer where a box goes, so their overflow does no harm.

use std::ops::ControlFlow;

use super::boxes::{Boxes, FAN, slots};
use super::cluster::{centre, cluster};
use crate::geometry::Bounds;
use crate::support::vector::Instructions;

/// A split leaves at least this many children on each side.
const LEAST: usize = 3;

/// The box of an item or a node, and its number.
type Child = (Bounds, u32);

#[derive(Clone, Debug)]
struct Node {
    boxes: Boxes,
    children: [u32; FAN],
    count: u8,
    /// 0 if the children are items.
    height: u8,
    /// It means nothing for the root.
    parent: u32,
}

impl Node {
    fn slot_of(&self, child: u32) -> usize {
        self.children.iter().position(|&it| it == child).expect("a parent has its child")
    }
}

/// Items are numbered by the caller, densely and below 2^32.
#[derive(Clone, Debug)]
pub(super) struct DynamicTree {
    nodes: Vec<Node>,
    spare: Vec<u32>,
    root: u32,
    /// For each item, its node.
    leaves: Vec<u32>,
    instructions: Instructions,
}

/// A quarter of the area, and a quarter of the perimeter.
fn sizes(Bounds([left, bottom, right, top]): Bounds) -> [f64; 2] {
    let (width, height) = (right / 2.0 - left / 2.0, top / 2.0 - bottom / 2.0);
    [width * height, width + height]
}

fn union(children: &[Child]) -> Bounds {
    children.iter().fold(Bounds::EMPTY, |bounds, child| bounds.union(child.0))
}

impl DynamicTree {
    /// Packed, with the boxes that are not empty as its items.
    pub(super) fn new(boxes: &[Bounds]) -> Self {
        let (nodes, leaves) =
            (Vec::with_capacity(boxes.len() / (FAN - 1) + 1), vec![0; boxes.len()]);
        let instructions = Instructions::widest();
        let mut tree = Self { nodes, spare: Vec::new(), root: 0, leaves, instructions };
        let order = cluster(boxes.iter().copied());
        let mut level: Vec<Child> = order.into_iter().map(|it| (boxes[it as usize], it)).collect();
        let mut height = 0;
        while level.len() > FAN {
            level = level.chunks(FAN).map(|children| tree.add_node(height, children)).collect();
            height += 1;
        }
        tree.root = tree.add_node(height, &level).1;
        tree
    }

    fn node(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }

    fn add_node(&mut self, height: u8, children: &[Child]) -> Child {
        let boxes = Boxes::new(0, |_| Bounds::EMPTY);
        let empty = Node { boxes, children: [0; FAN], count: 0, height, parent: 0 };
        let node = self.spare.pop().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(node as usize) {
            Some(spare) => *spare = empty,
            None => self.nodes.push(empty),
        }
        children.iter().for_each(|&child| self.adopt(node, child));
        (union(children), node)
    }

    /// Gives a child to a node that has room.
    fn adopt(&mut self, parent: u32, (bounds, child): Child) {
        let node = self.node(parent);
        node.boxes.set(node.count.into(), bounds);
        node.children[usize::from(node.count)] = child;
        node.count += 1;
        match node.height {
            0 => self.leaves[child as usize] = parent,
            _ => self.node(child).parent = parent,
        }
    }

    /// Brings the box that its parent has for `node` up to date, and gives that parent.
    fn refit(&mut self, node: u32) -> Option<u32> {
        let Node { ref boxes, parent, .. } = self.nodes[node as usize];
        let bounds = boxes.union();
        (node != self.root).then(|| {
            let slot = self.node(parent).slot_of(node);
            self.node(parent).boxes.set(slot, bounds);
            parent
        })
    }

    pub(super) fn insert(&mut self, item: u32, bounds: Bounds) {
        self.leaves.resize(self.leaves.len().max(item as usize + 1), 0);
        let mut node = self.root;
        while self.node(node).height > 0 {
            let Node { boxes, children, count, .. } = self.node(node);
            // The child that grows least in area, then in perimeter, and then the smallest.
            let cost = |slot: &usize| {
                let [old, new] = [boxes.get(*slot), boxes.get(*slot).union(bounds)].map(sizes);
                [new[0] - old[0], new[1] - old[1], old[1]].map(f64::to_bits)
            };
            node = children[(0..usize::from(*count)).min_by_key(cost).unwrap_or(0)];
        }
        let (mut next, mut homeless) = (Some(node), Some((bounds, item)));
        while let Some(node) = next {
            homeless = homeless.and_then(|child| self.place(node, child));
            next = self.refit(node);
        }
        if let Some(sibling) = homeless {
            let (root, Node { boxes, height, .. }) = (self.root, self.node(self.root).clone());
            self.root = self.add_node(height + 1, &[(boxes.union(), root), sibling]).1;
        }
    }

    /// Gives a child to a node. If that splits it, the result is its new sibling.
    fn place(&mut self, parent: u32, child: Child) -> Option<Child> {
        let node = self.node(parent);
        if usize::from(node.count) < FAN {
            self.adopt(parent, child);
            return None;
        }
        let mut all = [child; FAN + 1];
        (0..FAN).for_each(|slot| all[slot] = (node.boxes.get(slot), node.children[slot]));
        // Of the cuts across either axis, the one whose halves have the least perimeter.
        let cuts = [0, 1].into_iter().flat_map(|axis| {
            all.sort_unstable_by(|a, b| centre(a.0)[axis].total_cmp(&centre(b.0)[axis]));
            (LEAST..=FAN + 1 - LEAST).map(move |cut| (all, cut))
        });
        let cost = |(all, cut): &([Child; FAN + 1], usize)| {
            (sizes(union(&all[..*cut]))[1] + sizes(union(&all[*cut..]))[1]).to_bits()
        };
        let (all, cut) = cuts.min_by_key(cost)?;
        (node.boxes, node.count) = (Boxes::new(0, |_| Bounds::EMPTY), 0);
        let height = node.height;
        all[..cut].iter().for_each(|&child| self.adopt(parent, child));
        Some(self.add_node(height, &all[cut..]))
    }

    /// Removes an item that it holds.
    pub(super) fn remove(&mut self, item: u32) {
        let (mut next, mut leaving) = (Some(self.leaves[item as usize]), Some(item));
        while let Some(number) = next {
            if let Some(child) = leaving.take() {
                let node = self.node(number);
                node.count -= 1;
                let (slot, last) = (node.slot_of(child), usize::from(node.count));
                node.children[slot] = node.children[last];
                node.boxes.set(slot, node.boxes.get(last));
                node.boxes.set(last, Bounds::EMPTY);
                leaving = (last == 0 && number != self.root).then_some(number);
                self.spare.extend(leaving);
            }
            next = self.refit(number);
        }
        while let Node { count: 1, height: 1.., children, .. } = self.nodes[self.root as usize] {
            self.spare.push(std::mem::replace(&mut self.root, children[0]));
        }
    }

    /// Visits the items whose boxes meet `bounds` and pass `keep`, as the boxes around them must too.
    pub(super) fn search(
        &self,
        bounds: Bounds,
        keep: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.descend(self.root, bounds, keep, visit)
    }

    fn descend(
        &self,
        node: u32,
        bounds: Bounds,
        keep: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Node { boxes, children, height, .. } = &self.nodes[node as usize];
        let near = slots(boxes.meeting(bounds, self.instructions)).map(|(_, slot)| slot);
        near.filter(|&slot| keep(boxes.get(slot))).try_for_each(|slot| match height {
            0 => visit(children[slot]),
            _ => self.descend(children[slot], bounds, keep, visit),
        })
    }
}
