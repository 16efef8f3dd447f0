//! The walks of a [`Forest`] that list pairs of items.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::boxes::{FAN, slots};
use super::forest::{Budget, Forest, Node, Tree};
use crate::geometry::Bounds;
use crate::support::vector::{Kernel, Lanes};

/// The pairs (i, j) with i < j, in a mask of [`Boxes::meeting_each`].
const ASCENDING_PAIRS: u64 = 0x0080_c0e0_f0f8_fcfe;

/// The pairs (i, i + 1) in such a mask, and the pair of the last slot with the first.
const CONSECUTIVE_PAIRS: u64 = 0x0080_4020_1008_0402;
const LAST_WITH_FIRST: u64 = 1 << (FAN * (FAN - 1));

/// The pairs (i, i) in such a mask.
const EQUAL_PAIRS: u64 = 0x8040_2010_0804_0201;

impl Forest {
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
        if tree.height > 1 {
            for (_, slot) in slots(self.near(tree, tree.bounds)) {
                self.within::<APART>(self.child(tree, slot), budget, visit)?;
            }
        }
        let wanted = ASCENDING_PAIRS | if tree.height == 1 { EQUAL_PAIRS } else { 0 };
        self.descend::<APART>(tree, (self, tree), wanted, budget, visit)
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

    /// Goes on to those of the `wanted` pairs of children that meet, in two trees of one height. All
    /// are wanted, unless the two are one.
    fn descend<const APART: bool>(
        &self,
        a: Tree,
        (other, b): (&Self, Tree),
        wanted: u64,
        budget: &Budget,
        visit: &mut impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (ours, theirs) = (&self.nodes[a.node], &other.nodes[b.node]);
        if a.height == 1 {
            let (nodes, masks) =
                ([(ours, &self.nodes[..]), (theirs, &other.nodes)], &mut [0; FAN * FAN]);
            let (found, steps) = self.instructions.run(Leaves::<APART> { nodes, wanted, masks });
            budget.pay(steps)?;
            return slots(found).try_for_each(|(i, j)| {
                let (a, b) =
                    (self.nodes[ours.first + i].first, other.nodes[theirs.first + j].first);
                slots(masks[FAN * i + j]).try_for_each(|(i, j)| visit(a + i, b + j))
            });
        }
        let mask = ours.boxes.meeting_each(&theirs.boxes, self.instructions);
        if a.height == 0 {
            let wanted = wanted_of_leaves::<APART>(ours, theirs, wanted != u64::MAX);
            let mut pairs = slots(budget.spend(mask & wanted)?);
            return pairs.try_for_each(|(i, j)| visit(ours.first + i, theirs.first + j));
        }
        let mut pairs = slots(budget.spend(mask & wanted)?);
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

/// The pairs of items that are `wanted` from two leaves, which may be one.
#[inline(always)]
fn wanted_of_leaves<const APART: bool>(ours: &Node, theirs: &Node, is_one: bool) -> u64 {
    let left_out = u64::from(APART & (ours.first + FAN == theirs.first)) * LAST_WITH_FIRST;
    let own = ASCENDING_PAIRS & !(u64::from(APART) * CONSECUTIVE_PAIRS);
    if is_one { own } else { !left_out }
}

/// Compares all the leaves of two nodes at one go, so that no comparison waits for a branch of another.
struct Leaves<'a, const APART: bool> {
    /// Each node, with its forest's.
    nodes: [(&'a Node, &'a [Node]); 2],
    /// The pairs of leaves. A node that is given twice pairs its leaves with themselves too.
    wanted: u64,
    /// For each pair of leaves that has any, the pairs of their items whose boxes meet.
    masks: &'a mut [u64; FAN * FAN],
}

impl<const APART: bool> Kernel for Leaves<'_, APART> {
    /// The pairs of leaves that have any, and the steps that all this is worth.
    type Output = (u64, usize);

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> (u64, usize) {
        let Self { nodes: [(ours, our_forest), (theirs, their_forest)], wanted, masks } = self;
        let near = ours.boxes.meeting_each_on(&theirs.boxes, lanes) & wanted;
        let (mut found, mut steps) = (0, 2 + 3 * near.count_ones());
        let is_one = wanted != u64::MAX;
        for (i, j) in slots(near) {
            let (a, b) = (&our_forest[ours.first + i], &their_forest[theirs.first + j]);
            let wanted = wanted_of_leaves::<APART>(a, b, is_one & (i == j));
            let mask = a.boxes.meeting_each_on(&b.boxes, lanes) & wanted;
            masks[(FAN * i + j) % (FAN * FAN)] = mask;
            found |= u64::from(mask != 0) << (FAN * i + j);
            steps += mask.count_ones();
        }
        (found, steps as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::support::GO_ON;
    use crate::support::vector::Instructions;
    use crate::testing::Random;

    #[test]
    fn every_instruction_set_finds_the_boxes_that_meet() {
        let mut random = Random::new(23);
        for count in (0..150).chain([700, 2_000]) {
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
