//! Exact unions of some of a dissolve's features, which can be made and merged in other processes.

use super::merging::{self, Merged, Merger, is_plain_area};
use super::operands::{Operand, Options};
use super::piece::Outcome;
use super::{groups, repair};
use crate::error::Error;
use crate::geometry::{Bounds, Shape};
use crate::support::Context;
use crate::topology::Boundary;

/// The union of some features, not yet rounded.
///
/// However features are dealt into partial unions, and in whatever order those are merged,
/// [`Overlay::finish`](super::Overlay::finish) gives the geometry that
/// [`Overlay::dissolve_by`](super::Overlay::dissolve_by) does.
///
/// Polygons shrink to their common boundary. Features with lines, points, Z or M are carried whole.
///
/// ```
/// use truecross::Geometry;
/// use truecross::overlay::{Overlay, PartialUnion, dissolve};
///
/// let tooth = |x: f64| Geometry::Polygons(vec![vec![vec![[x, 0.], [x + 3., 0.], [x + 1., 7.], [x, 0.]]]]);
/// let (teeth, overlay) = ([0., 1., 2., 3.].map(tooth), Overlay::new());
/// let (here, _) = overlay.partial_union(&teeth[..2], |tooth| tooth as u64)?;
/// let (there, _) = overlay.partial_union(&teeth[2..], |tooth| tooth as u64 + 2)?;
/// let merged = overlay.merge(&[here, PartialUnion::from_bytes(&there.to_bytes())?])?;
/// assert_eq!(overlay.finish(&[merged])?.pieces[0].shape.geometry, dissolve(&teeth)?);
/// # Ok::<(), truecross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PartialUnion {
    pub(super) boundary: Boundary,
    /// Whether a feature with polygons went into the boundary.
    pub(super) has_polygons: bool,
    /// The features that are carried whole, under their numbers.
    pub(super) others: Vec<(u64, Shape)>,
}

impl PartialUnion {
    /// A box that holds it, unless it is empty. To round one group as it is rounded among all, finish it
    /// together with those whose boxes meet its own: on a grid, after widening each by a cell.
    pub fn bounds(&self) -> Option<Bounds> {
        let own = Bounds::around(self.boundary.lines.items.iter().map(|point| point.to_array()));
        let others = self.others.iter().filter_map(|it| it.1.geometry.bounds());
        Some(others.fold(own, Bounds::union)).filter(|&it| it != Bounds::EMPTY)
    }

    pub(super) fn new(
        features: &[Operand<'_>],
        number: &dyn Fn(usize) -> u64,
        options: &Options,
        context: &Context<'_>,
    ) -> Result<(Self, Vec<usize>), Error> {
        let (areas, others): (Vec<_>, Vec<_>) =
            features.iter().enumerate().partition(|it| is_plain_area(it.1));
        let members = merging::members(areas.into_iter());
        let merger = Merger::new(options.rule, merging::points(&members), context);
        let Merged { mut boundaries, mut invalid, .. } =
            merger.isolating_invalid().merge_whole(&members)?;

        let whole: Vec<Operand<'_>> = others.iter().map(|it| it.1.clone()).collect();
        let mended = repair::repair(&whole, &Options { grid: None, ..options.clone() }, context)?;
        invalid.extend(mended.invalid[0].iter().map(|&it| others[it].0));
        invalid.sort_unstable();
        invalid.dedup();
        let carry = |(position, it): (usize, &Operand<'_>)| {
            (number(position), Shape::new(it.geometry.clone().into_owned(), it.extras.clone()))
        };
        let (has_polygons, others) = (!members.is_empty(), others.into_iter().map(carry).collect());
        Ok((Self { boundary: boundaries.swap_remove(0), has_polygons, others }, invalid))
    }

    pub(super) fn merge(
        parts: &[&Self],
        options: &Options,
        context: &Context<'_>,
    ) -> Result<Self, Error> {
        let boundaries: Vec<&Boundary> = parts.iter().map(|it| &it.boundary).collect();
        let mut merged = Merger::new(options.rule, 0, context).unite(&[], &boundaries, context)?;
        let mut others: Vec<_> = parts.iter().flat_map(|it| it.others.iter().cloned()).collect();
        others.sort_by_key(|it| it.0);
        let has_polygons = parts.iter().any(|it| it.has_polygons);
        Ok(Self { boundary: merged.boundaries.swap_remove(0), has_polygons, others })
    }

    pub(super) fn finish(
        parts: &[&Self],
        options: &Options,
        context: &Context<'_>,
    ) -> Result<Outcome, Error> {
        let carried = (0..)
            .zip(parts)
            .flat_map(|(group, it)| it.others.iter().map(move |it| (it.0, group, &it.1)));
        let mut carried: Vec<(u64, u32, &Shape)> = carried.collect();
        carried.sort_by_key(|it| it.0);
        let features: Vec<Operand<'_>> = carried.iter().map(|it| Operand::of(it.2)).collect();
        let boundaries: Vec<(u32, &Boundary)> =
            (0..).zip(parts.iter().map(|it| &it.boundary)).collect();
        let options = &Options { sources: false, ..options.clone() };
        let part = |number: usize| Some((carried[number].1, options.rule));
        let mut pieces =
            groups::unite(&features, part, &boundaries, parts.len(), options, context)?.pieces;
        for (group, (piece, part)) in pieces.iter_mut().zip(parts).enumerate() {
            let dimensions = part.others.iter().filter_map(|it| Operand::of(&it.1).dimension());
            piece.type_if_empty(dimensions.max().max(part.has_polygons.then_some(2)));
            piece.a = Some(group);
        }
        Ok(Outcome { pieces, ..Outcome::default() })
    }
}
