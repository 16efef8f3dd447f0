//! The features of a job, and its options.

use std::borrow::Cow;

use crate::geometry::{AsShape, Extras, Geometry};
use crate::topology::{FillRule, Grid};

/// A feature of any type, so that the engine is compiled once.
#[derive(Clone, Debug)]
pub(super) struct Operand<'a> {
    pub(super) geometry: Cow<'a, Geometry>,
    pub(super) extras: &'a Extras,
}

impl<'a> Operand<'a> {
    #[inline]
    pub(super) fn of(shape: &'a (impl AsShape + ?Sized)) -> Self {
        Self { geometry: shape.geometry(), extras: shape.extras() }
    }

    pub(super) fn all(shapes: &'a [impl AsShape]) -> Vec<Self> {
        shapes.iter().map(Self::of).collect()
    }

    pub(super) fn borrowed(&self) -> Operand<'_> {
        Operand { geometry: Cow::Borrowed(&self.geometry), extras: self.extras }
    }

    /// Its ring, if it is one polygon without holes, Z or M.
    #[inline]
    pub(super) fn ring(&self) -> Option<&[[f64; 2]]> {
        self.geometry.only_ring().filter(|_| self.is_flat())
    }

    /// Whether it has neither Z nor M.
    #[inline]
    pub(super) fn is_flat(&self) -> bool {
        self.extras.z.is_empty() && self.extras.m.is_empty()
    }

    /// The greatest dimension that its type allows.
    pub(super) fn dimension(&self) -> Option<u8> {
        let of_leaf = |leaf: &Geometry| match leaf {
            Geometry::Polygons(_) => 2,
            Geometry::Lines(_) | Geometry::Ring(_) => 1,
            Geometry::Points(_) | Geometry::Collection(_) => 0,
        };
        self.geometry.leaves().map(of_leaf).max()
    }
}

/// The features of two operands. They are numbered straight through both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operands<'a>(pub(super) [&'a [Operand<'a>]; 2]);

impl<'a> Operands<'a> {
    pub(super) fn iter(self) -> impl Iterator<Item = &'a Operand<'a>> {
        self.0[0].iter().chain(self.0[1])
    }

    /// The operand of a feature, and its number there.
    #[inline]
    pub(super) fn locate(self, feature: usize) -> (usize, usize) {
        feature.checked_sub(self.0[0].len()).map_or((0, feature), |number| (1, number))
    }

    /// The numbers of some features in each operand: ascending, and each once.
    pub(super) fn by_operand(self, features: impl Iterator<Item = usize>) -> [Vec<usize>; 2] {
        let mut lists = [Vec::new(), Vec::new()];
        features
            .map(|it| self.locate(it))
            .for_each(|(operand, number)| lists[operand].push(number));
        for numbers in &mut lists {
            numbers.sort_unstable();
            numbers.dedup();
        }
        lists
    }

    #[inline]
    pub(super) fn get(self, feature: usize) -> &'a Operand<'a> {
        let (operand, number) = self.locate(feature);
        &self.0[operand][number]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) grid: Option<Grid>,
    pub(super) rule: FillRule,
    pub(super) all_dimensions: bool,
    pub(super) sources: bool,
}
