//! A boolean of many small polygons whose result has only small ones, a patch of the plane at a time.
//!
//! A patch is given all the polygons near its *core*, and so has the true result there. If each polygon of
//! its result that meets the core stays near, those are whole. The graph of a patch fits a cache, and
//! patches can go to different threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::boolean::Operation;
use super::engine::Spares;
use super::operands::{Operands, Options};
use super::piece::{Outcome, Piece};
use crate::error::Error;
use crate::geometry::{Bounds, Geometry, Point, all_finite};
use crate::support::{Context, Workers};
use crate::topology::{FillRule, Outline};

/// The points of one patch, at most.
pub(super) const PATCH: usize = 1 << 15;

type Polygon = Vec<Vec<[f64; 2]>>;

#[derive(Clone, Copy)]
struct Part<'a> {
    feature: usize,
    /// The same for the polygons of one multipolygon.
    leaf: usize,
    rings: &'a Polygon,
    bounds: Bounds,
    points: usize,
}

/// The polygons of a result under their first edges, and the features that are invalid.
type Found = (Vec<([Point; 2], Polygon)>, Vec<usize>);

struct Job<'a> {
    operation: Operation,
    features: Operands<'a>,
    options: &'a Options,
    /// No polygon is wider or higher.
    extent: f64,
    patch: usize,
    spares: Spares,
    has_failed: AtomicBool,
    /// The points that are done, and all of them.
    progress: (AtomicUsize, usize),
    context: &'a Context<'a>,
}

/// The result, by patches of so many points; unless the input or the result does not suit that.
pub(super) fn boolean(
    operation: Operation,
    features: Operands<'_>,
    options: &Options,
    patch: usize,
    context: &Context<'_>,
) -> Result<Option<Outcome>, Error> {
    let is_plain =
        options.rule == FillRule::Structure && options.grid.is_none() && !options.sources;
    let Some(parts) = is_plain.then(|| parts(features, patch)).flatten() else { return Ok(None) };
    let sides = |&Part { bounds: Bounds([left, bottom, right, top]), .. }: &Part<'_>| {
        (right - left).max(top - bottom)
    };
    let job = Job {
        operation,
        features,
        options,
        extent: parts.iter().map(sides).fold(0.0, f64::max).next_up(),
        patch,
        spares: Spares::default(),
        has_failed: false.into(),
        progress: (0.into(), points(&parts)),
        context,
    };
    let plane = Bounds([f64::NEG_INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::INFINITY]);
    let (mut polygons, invalid) =
        job.divide(parts, plane, &context.workers(job.progress.1 / patch))?;
    if job.has_failed.into_inner() {
        return Ok(None);
    }
    polygons.sort_by_key(|it| it.0);
    let mut piece = Piece::default();
    if !polygons.is_empty() {
        piece.shape = Geometry::Polygons(polygons.into_iter().map(|it| it.1).collect()).into();
    }
    piece.type_if_empty(operation.dimension(features));
    let pieces = vec![piece];
    Ok(Some(Outcome { pieces, invalid: features.by_operand(invalid.into_iter()) }))
}

/// All the polygons, if they are plain, finite and small, and fill a few patches.
fn parts<'a>(features: Operands<'a>, patch: usize) -> Option<Vec<Part<'a>>> {
    let mut parts = Vec::new();
    let leaves = features
        .iter()
        .enumerate()
        .flat_map(|(feature, it)| it.geometry.leaves().map(move |leaf| (feature, it, leaf)));
    for (leaf, (feature, operand, geometry)) in leaves.enumerate() {
        let Geometry::Polygons(polygons) = geometry else { return None };
        for rings in polygons {
            let points = rings.iter().map(Vec::len).sum();
            if !(1..=patch / 8).contains(&points)
                || !rings.iter().all(|it| all_finite(it))
                || !operand.is_flat()
            {
                return None;
            }
            let bounds = Bounds::around(rings.iter().flatten().copied());
            parts.push(Part { feature, leaf, rings, bounds, points });
        }
    }
    (points(&parts) > 2 * patch).then_some(parts)
}

fn points(parts: &[Part<'_>]) -> usize {
    parts.iter().map(|it| it.points).sum()
}

/// A box that holds all within `by` of `bounds` along each axis.
fn widened(Bounds([left, bottom, right, top]): Bounds, by: f64) -> Bounds {
    Bounds([
        (left - by).next_down(),
        (bottom - by).next_down(),
        (right + by).next_up(),
        (top + by).next_up(),
    ])
}

impl Job<'_> {
    /// Where the polygons that meet a core must stay.
    fn near(&self, core: Bounds) -> Bounds {
        widened(core, 1.5 * self.extent)
    }

    /// This holds each edge that comes near a core, and so each vertex that can be a pin of one.
    fn reach(&self, core: Bounds) -> Bounds {
        widened(self.near(core), self.extent)
    }

    fn fail(&self) -> Found {
        self.has_failed.store(true, Relaxed);
        Found::default()
    }

    fn divide(
        &self,
        parts: Vec<Part<'_>>,
        core: Bounds,
        workers: &Workers,
    ) -> Result<Found, Error> {
        if self.has_failed.load(Relaxed) {
            return Ok(Found::default());
        }
        if points(&parts) <= self.patch {
            return self.solve(&parts, core);
        }
        let sample = parts.iter().step_by((parts.len() / 256) | 1);
        let mut corners = Vec::from_iter(sample.map(|it| [it.bounds.0[0], it.bounds.0[1]]));
        let Bounds([left, bottom, right, top]) = Bounds::around(corners.iter().copied());
        let (axis, middle) = (usize::from(right - left < top - bottom), corners.len() / 2);
        let cut =
            corners.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis];
        let cut = cut.clamp(core.0[axis], core.0[axis + 2]);
        let [low, high] = [axis + 2, axis].map(|side| {
            let mut half = core;
            half.0[side] = cut;
            let reach = self.reach(half);
            (Vec::from_iter(parts.iter().copied().filter(|it| it.bounds.meets(reach))), half)
        });
        let is_even = low.0.len().max(high.0.len()) < parts.len() * 3 / 4;
        if !is_even || low.0.len() + high.0.len() > parts.len() * 5 / 4 {
            return Ok(self.fail());
        }
        drop(parts);
        let (low, high) = workers
            .join(|| self.divide(low.0, low.1, workers), || self.divide(high.0, high.1, workers));
        let (mut all, high) = (low?, high?);
        all.0.extend(high.0);
        all.1.extend(high.1);
        Ok(all)
    }

    /// The polygons whose least vertices are in a core, less its right and top sides.
    fn solve(&self, parts: &[Part<'_>], core: Bounds) -> Result<Found, Error> {
        self.context.report(self.progress.0.fetch_add(points(parts), Relaxed), self.progress.1)?;
        let context = &self.context.serial();
        self.spares.lend(|engine| {
            engine.map.input.clear();
            for own in parts.chunk_by(|a, b| a.leaf == b.leaf) {
                let (feature, polygons) = (own[0].feature, own.iter().map(|it| it.rings));
                engine.map.input.add_parts(
                    self.features.locate(feature).0 as u32,
                    feature,
                    polygons,
                );
            }
            engine.build(context)?;
            engine.label_bits();
            engine.choose(self.operation, self.options.all_dimensions);
            let invalid = engine.faulty_features().collect();
            let own = self.own_polygons(engine.outline(self.options, context)?, core);
            Ok(own.map_or_else(|| self.fail(), |own| (own, invalid)))
        })
    }

    /// Nothing, if the result has lines or points, or a polygon that meets the core and strays.
    fn own_polygons(&self, outline: &Outline, core: Bounds) -> Option<Vec<([Point; 2], Polygon)>> {
        (outline.lines.is_empty() && outline.points.is_empty()).then_some(())?;
        let (near, Bounds([left, bottom, right, top])) = (self.near(core), core);
        let mut own = Vec::with_capacity(outline.polygons().count());
        for rings in outline.polygons() {
            let shell = &outline.vertices.points[rings.clone().next()?];
            let bounds = Bounds::around(shell.iter().map(|it| it.to_array()));
            (!bounds.meets(core) || near.contains(bounds)).then_some(())?;
            if (left..right).contains(&shell[0].x()) && (bottom..top).contains(&shell[0].y()) {
                own.push(([shell[0], shell[1]], rings.map(|it| outline.copy(it)).collect()));
            }
        }
        Some(own)
    }
}
