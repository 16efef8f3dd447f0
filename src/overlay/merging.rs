//! Uniting many polygons up a tree of exact boundaries.
//!
//! n discs on a heap have n² crossings, but their union has few. Small groups of neighbours also fit a
//! cache, and can be given to different threads. Only the root is rounded, so the tree does not show in
//! the result.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::boolean::Operation;
use super::engine::Spares;
use super::operands::{Operand, Operands, Options};
use crate::check::is_valid;
use crate::error::Error;
use crate::geometry::{Bounds, Geometry};
use crate::index::cluster;
use crate::support::{Context, Random, Workers};
use crate::topology::{Boundary, FillRule, cancel_borders};

/// The points of one leaf of the tree, at most, unless it is one member.
const LEAF: usize = 16_384;

/// A group is a *heap* if the box of a member meets those of more others than this, on average.
const NEIGHBOURS: usize = 40;

/// Polygons of a feature that are filled together.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    feature: usize,
    geometry: &'a Geometry,
    bounds: Bounds,
    points: usize,
}

/// Whether a boundary can stand for a feature: it has only polygons, and neither Z nor M.
pub(super) fn is_plain_area(feature: &Operand<'_>) -> bool {
    feature.is_flat() && feature.geometry.leaves().all(|leaf| matches!(leaf, Geometry::Polygons(_)))
}

/// The members of numbered features, with neighbours next to each other.
pub(super) fn members<'a>(
    features: impl Iterator<Item = (usize, &'a Operand<'a>)>,
) -> Vec<Member<'a>> {
    let leaves =
        features.flat_map(|(feature, it)| it.geometry.leaves().map(move |leaf| (feature, leaf)));
    let members: Vec<Member<'_>> =
        leaves.map(|(feature, geometry)| Member::new(feature, geometry)).collect();
    cluster(members.iter().map(|it| it.bounds)).into_iter().map(|it| members[it as usize]).collect()
}

impl<'a> Member<'a> {
    fn new(feature: usize, geometry: &'a Geometry) -> Self {
        // The box only guides the grouping, so a few vertices will do. It is never empty or infinite.
        let first = geometry.rings().next().unwrap_or_default();
        let some = first.iter().step_by(first.len() / 8 + 1).copied();
        let bounds = Bounds::around(some.filter(|[x, y]| x.is_finite() && y.is_finite()));
        let bounds = if bounds == Bounds::EMPTY { Bounds([0.0; 4]) } else { bounds };
        Self { feature, geometry, bounds, points: geometry.rings().map(<[_]>::len).sum() }
    }
}

/// Boundaries whose regions are those of some members, and the features that are invalid.
#[derive(Default)]
pub(super) struct Merged {
    pub(super) boundaries: Vec<Boundary>,
    /// In no order, and with repeats.
    pub(super) invalid: Vec<usize>,
    /// Whether a boundary may have lines inside its region.
    is_rough: bool,
}

pub(super) struct Merger<'a> {
    rule: FillRule,
    isolates_invalid: bool,
    context: &'a Context<'a>,
    spares: Spares,
    /// The points that have been merged, and all of them.
    progress: (AtomicUsize, usize),
}

impl<'a> Merger<'a> {
    /// For members with so many points in all.
    pub(super) fn new(rule: FillRule, points: usize, context: &'a Context<'a>) -> Self {
        let progress = (AtomicUsize::new(0), points);
        Self { rule, isolates_invalid: false, context, spares: Spares::default(), progress }
    }

    /// Repairs each invalid member alone first. Its spikes could otherwise leave vertices on the borders
    /// of just those neighbours that share its leaf, and so the tree would show.
    pub(super) fn isolating_invalid(self) -> Self {
        Self { isolates_invalid: true, ..self }
    }

    /// Whether merging pays: some members are on a heap, or those in the middle lose half their points.
    pub(super) fn pays(&self, members: &[Member<'_>]) -> Result<bool, Error> {
        if has_heap(members) {
            return Ok(true);
        }
        if points(members) < 4 * LEAF {
            return Ok(false);
        }
        let mut sample = members;
        while let Some(halves) = halves(sample).filter(|_| points(sample) > LEAF / 4) {
            sample = halves[usize::from(sample.len() == members.len())];
        }
        let is_small = points(sample) <= LEAF;
        Ok(is_small
            && 2 * self.unite(sample, &[], &self.context.serial())?.boundaries[0].lines.items.len()
                < points(sample))
    }

    /// A few boundaries that stand for the members.
    pub(super) fn merge(&self, members: &[Member<'_>]) -> Result<Merged, Error> {
        let is_heavy = if has_heap(members) { 16 } else { 1 };
        self.merge_on(members, &self.context.workers(is_heavy * points(members) / LEAF))
    }

    /// One boundary that does.
    pub(super) fn merge_whole(&self, members: &[Member<'_>]) -> Result<Merged, Error> {
        let merged = self.merge(members)?;
        if merged.boundaries.len() == 1 && !merged.is_rough {
            Ok(merged)
        } else {
            self.unite_merged(merged, self.context)
        }
    }

    fn merge_on(&self, members: &[Member<'_>], workers: &Workers) -> Result<Merged, Error> {
        let (is_heap, alone) = (is_heap(members), &self.context.serial());
        let Some([low, high]) = halves(members).filter(|_| is_heap || points(members) > LEAF)
        else {
            let done = self.progress.0.fetch_add(points(members), Relaxed);
            self.context.report(done, self.progress.1)?;
            return self.unite_leaf(members, alone);
        };
        let (low, high) =
            workers.join(|| self.merge_on(low, workers), || self.merge_on(high, workers));
        let (mut merged, high) = (low?, high?);
        merged.boundaries.extend(high.boundaries);
        merged.invalid.extend(high.invalid);
        merged.is_rough |= high.is_rough;
        // The boxes of slanted strips make a heap too, though the strips are apart and nothing would go.
        let left: usize = merged.boundaries.iter().map(|it| it.lines.items.len()).sum();
        let have_met = merged.is_rough
            || left < points(members) * 7 / 8
            || merged.boundaries.iter().any(|it| !it.trims.is_empty());
        if is_heap && have_met { self.unite_merged(merged, alone) } else { Ok(merged) }
    }

    fn unite_leaf(&self, members: &[Member<'_>], context: &Context<'_>) -> Result<Merged, Error> {
        let (rough, rest) = self.without_shared_borders(members)?.unzip();
        let members = rest.as_deref().unwrap_or(members);
        if members.is_empty() && rough.is_some() {
            return Ok(Merged {
                boundaries: Vec::from_iter(rough),
                is_rough: true,
                invalid: Vec::new(),
            });
        }
        let rough = Vec::from_iter(&rough);
        let mut merged = self.unite(members, &rough, context)?;
        if !self.isolates_invalid || merged.invalid.is_empty() {
            return Ok(merged);
        }
        merged.invalid.sort_unstable();
        let repair = |it: &Member<'_>| match merged.invalid.binary_search(&it.feature) {
            Ok(_) => self.repair(it.geometry, context),
            Err(_) => Ok(None),
        };
        let repaired: Vec<Option<Geometry>> =
            members.iter().map(repair).collect::<Result<_, _>>()?;
        let valid = members.iter().zip(&repaired).map(|(member, repaired)| Member {
            geometry: repaired.as_ref().unwrap_or(member.geometry),
            ..*member
        });
        Ok(Merged {
            invalid: merged.invalid,
            ..self.unite(&Vec::from_iter(valid), &rough, context)?
        })
    }

    /// For members that tile a map: a rough boundary of the valid ones, and the others. That takes no graph.
    fn without_shared_borders<'m>(
        &self,
        members: &[Member<'m>],
    ) -> Result<Option<(Boundary, Vec<Member<'m>>)>, Error> {
        if !matches!(self.rule, FillRule::Structure | FillRule::EvenOdd) || points(members) > LEAF {
            return Ok(None);
        }
        self.spares.lend(|engine| {
            let (input, mut verdicts) = (&mut engine.map.input, vec![None; members.len()]);
            input.clear();
            fetched(members).enumerate().for_each(|(number, it)| input.add(0, number, it.geometry));
            let boundary = cancel_borders(input, |chain| {
                let number = input.chains.list[chain as usize].feature;
                *verdicts[number].get_or_insert_with(|| is_valid(members[number].geometry))
            });
            let rest = members.iter().zip(verdicts).filter(|it| it.1 != Some(true));
            Ok(boundary.map(|boundary| (boundary, rest.map(|it| *it.0).collect())))
        })
    }

    /// What some polygons fill, unless they are valid.
    fn repair(
        &self,
        polygons: &Geometry,
        context: &Context<'_>,
    ) -> Result<Option<Geometry>, Error> {
        let alone = [Operand::of(polygons)];
        let features = Operands([&alone, &[]]);
        let options =
            Options { grid: None, rule: self.rule, all_dimensions: false, sources: false };
        self.spares.lend(|engine| {
            let piece = engine.boolean(Operation::Union, features, &options, context)?;
            Ok((!engine.is_valid()).then_some(piece.shape.geometry))
        })
    }

    fn unite_merged(&self, merged: Merged, context: &Context<'_>) -> Result<Merged, Error> {
        let united = self.unite(&[], &merged.boundaries.iter().collect::<Vec<_>>(), context)?;
        Ok(Merged { invalid: merged.invalid, ..united })
    }

    /// The one boundary of some members and boundaries.
    pub(super) fn unite(
        &self,
        members: &[Member<'_>],
        boundaries: &[&Boundary],
        context: &Context<'_>,
    ) -> Result<Merged, Error> {
        self.spares.lend(|engine| {
            let input = &mut engine.map.input;
            input.clear();
            fetched(members).for_each(|it| input.add_filled(0, it.feature, it.geometry, self.rule));
            boundaries.iter().for_each(|it| input.add_boundary(0, it));
            engine.build(context)?;
            engine.label_bits();
            engine.choose(Operation::Union, false);
            let (map, arms) = (&engine.map, &engine.chosen.areas.items);
            let boundary = Boundary::new(&map.input.chains.points, map.graph(), arms);
            let invalid = engine.faulty_features().collect();
            Ok(Merged { boundaries: vec![boundary], invalid, is_rough: false })
        })
    }
}

/// The members in turn. Neighbours are seldom near in memory, so it asks ahead for what each points to.
fn fetched<'m, 'a>(members: &'m [Member<'a>]) -> impl Iterator<Item = &'m Member<'a>> {
    members.iter().enumerate().map(|(number, member)| {
        for depth in 0..4 {
            if let Some(later) = members.get(number + 2 * (4 - depth)) {
                later.geometry.prefetch(depth);
            }
        }
        member
    })
}

pub(super) fn points(members: &[Member<'_>]) -> usize {
    members.iter().map(|it| it.points).sum()
}

/// The two groups that `cluster` made of this one.
fn halves<'m, 'a>(members: &'m [Member<'a>]) -> Option<[&'m [Member<'a>]; 2]> {
    (members.len() > 1).then(|| members.split_at(members.len().next_power_of_two() / 2).into())
}

/// Judges by a sample of the pairs.
fn is_heap(members: &[Member<'_>]) -> bool {
    const PAIRS: usize = 256;
    let mut random = Random::new(members.len() as u64);
    let mut pick = || members[random.below(members.len())].bounds;
    members.len() > NEIGHBOURS && {
        let meeting = (0..PAIRS).filter(|_| pick().meets(pick())).count();
        meeting >= 8 && meeting * members.len() > NEIGHBOURS * PAIRS
    }
}

/// Whether some group of a few hundred neighbours is a heap.
fn has_heap(members: &[Member<'_>]) -> bool {
    members.chunks(512).any(is_heap)
}
