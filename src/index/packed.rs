//! The packed R-tree.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::boxes::FAN;
use super::cluster::cluster;
use super::corridor::{Corridor, line_meets, side_of_box};
use super::forest::{Forest, Tree};
use crate::geometry::{Bounds, Point, Segment};
use crate::predicates::{Distance, Sign, least_gap};

/// An R-tree of boxes that is built once, in O(n log n). Its items are their positions in the input,
/// and each query is exact.
///
/// ```
/// use truecross::index::PackedRTree;
/// use truecross::{Bounds, Point, Segment};
///
/// let towns = [Point::new(0.0, 0.0)?, Point::new(4.0, 4.0)?, Point::new(9.0, 1.0)?];
/// let tree = PackedRTree::new(towns.map(|town| Bounds::between(town, town)));
///
/// let road = Segment::try_from([[1.0, 1.0], [9.0, 9.0]])?;
/// assert!(tree.along(road).eq([1]));
/// assert_eq!(tree.meeting(Bounds::between(road.start, road.end)).count(), 2);
/// assert!(tree.nearest(Point::new(8.0, 0.0)?).eq([2, 1, 0]));
/// # Ok::<(), truecross::GeometryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PackedRTree {
    forest: Forest,
    /// Its items are positions in `order`.
    tree: Tree,
    order: Vec<u32>,
}

impl PackedRTree {
    /// The tree of these boxes. `None`, which is the bounds of an empty geometry, takes up a position
    /// and is never found.
    ///
    /// # Panics
    /// If there are 2^32 boxes or more.
    pub fn new(boxes: impl IntoIterator<Item = impl Into<Option<Bounds>>>) -> Self {
        let boxes = boxes.into_iter().map(|bounds| bounds.into().unwrap_or(Bounds::EMPTY));
        Self::of(&boxes.collect::<Vec<_>>())
    }

    /// [`new`](Self::new) without a copy. [`Bounds::EMPTY`] is never found.
    pub(crate) fn of(boxes: &[Bounds]) -> Self {
        let order = cluster(boxes.iter().copied());
        let mut forest = Forest::with_capacity(order.len() / (FAN - 1) + FAN);
        let tree = forest.pack(0..order.len(), |position| boxes[order[position] as usize]);
        Self { forest, tree, order }
    }

    /// How many boxes it holds.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The box around them all, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        (!self.is_empty()).then_some(self.tree.bounds)
    }

    #[inline]
    fn item(&self, position: usize) -> usize {
        self.order[position] as usize
    }

    /// The boxes that have a point in common with `bounds`, in no stated order.
    #[inline]
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        self.forest.walk(self.tree, bounds, |_| true).map(|position| self.item(position))
    }

    /// The boxes that have a point in common with `segment`, in no stated order.
    #[inline]
    pub fn along(&self, segment: Segment) -> impl Iterator<Item = usize> {
        let bounds = Bounds::between(segment.start, segment.end);
        let positions = self.forest.walk(self.tree, bounds, move |it| line_meets(segment, it));
        positions.map(|position| self.item(position))
    }

    /// The boxes that have a point in common with a counterclockwise triangle, in no stated order.
    pub(crate) fn over(&self, corners @ [a, b, c]: [Point; 3]) -> impl Iterator<Item = usize> {
        let sides = [(c, a), (a, b), (b, c)].map(|(start, end)| Segment::new(start, end));
        let meets =
            move |it| sides.iter().all(|&side| side_of_box(side, it) != Some(Sign::Negative));
        let bounds = Bounds::around(corners.map(Point::to_array));
        self.forest.walk(self.tree, bounds, meets).map(|position| self.item(position))
    }

    /// All the boxes, from the nearest to `point` to the furthest. Each step takes O(log n). Boxes at
    /// exactly one distance come in no stated order.
    pub fn nearest(&self, point: Point) -> impl Iterator<Item = usize> {
        let distance = move |Bounds([left, bottom, right, top]): Bounds| {
            let (x, y) = (point.x().clamp(left, right), point.y().clamp(bottom, top));
            Distance::between(point, Point::from_finite(x, y))
        };
        self.forest.ascending(self.tree, distance).map(|(_, position)| self.item(position))
    }

    /// The boxes within `reach` of `segment` along both axes, and some up to two ulps further.
    #[inline]
    pub(crate) fn near(&self, segment: Segment, reach: f64) -> impl Iterator<Item = usize> {
        let corridor = Corridor::new(segment, reach);
        let positions =
            self.forest.walk(self.tree, corridor.bounds, move |it| corridor.reaches(it));
        positions.map(|position| self.item(position))
    }

    /// The boxes that are not empty, with neighbours next to each other.
    pub(crate) fn items(&self) -> impl Iterator<Item = usize> {
        self.order.iter().map(|&it| it as usize)
    }

    /// All the boxes, each with a lower bound on its distance from `bounds`, by ascending bound.
    pub(crate) fn by_gap(&self, bounds: Bounds) -> impl Iterator<Item = (f64, usize)> {
        // Doubles that are not negative are in the order of their bits.
        let items = self.forest.ascending(self.tree, move |it| least_gap(it, bounds).to_bits());
        items.map(|(gap, position)| (f64::from_bits(gap), self.item(position)))
    }

    /// Visits the pairs of one box of each tree that may be no further apart than `limit`, which a
    /// visit may lower. Neither tree is empty.
    pub(crate) fn close_pairs(
        &self,
        other: &Self,
        limit: &Cell<f64>,
        mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let visit = &mut |a, b| visit(self.item(a), other.item(b));
        self.forest.close_pairs(self.tree, (&other.forest, other.tree), &least_gap, limit, visit)
    }
}
