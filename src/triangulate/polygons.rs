//! The triangles inside polygons.

use std::collections::HashMap;

use super::half_edge::NONE;
use super::outline::inside;
use super::patch::{Patch, admit};
use super::pocket::Across;
use super::ring::RingFiller;
use crate::check::is_valid;
use crate::error::Error;
use crate::geometry::{Extras, ExtrasBuilder, Geometry, Point, Segment, Shape};
use crate::overlay::Overlay;
use crate::support::{Context, Flow};

type Polygon = [Vec<[f64; 2]>];

/// A feature, with its number and the position of its first vertex in the input.
#[derive(Clone, Copy)]
pub(super) struct Feature<'a> {
    pub(super) number: usize,
    pub(super) first: u32,
    pub(super) geometry: &'a Geometry,
    pub(super) extras: &'a Extras,
}

/// Adds the triangles of a feature's polygons, if it has any.
pub(super) fn add_polygons(
    patch: &mut Patch,
    feature: Feature<'_>,
    filler: &mut RingFiller,
    context: &Context<'_>,
) -> Result<(), Error> {
    // Nearly every feature of a map is one small ring, which is checked on the way.
    if feature.geometry.only_ring().is_some_and(|ring| filler.fill(ring)) {
        add_ring(patch, filler, feature.first);
    } else if is_small_and_valid(feature.geometry) {
        let first = patch.points.len();
        admit(first + feature.geometry.vertices().count())?;
        add_region(patch, feature.geometry, filler, context)?;
        patch.inputs[first..].iter_mut().for_each(|at| *at += feature.first);
    } else if !add_mended(patch, feature, filler, context)? {
        return Ok(());
    }
    patch.features.push((feature.number, patch.origins.len() as u32 / 3));
    Ok(())
}

/// Whether it is a valid multipolygon that is quickly checked. A larger one is left to `repair`, which can be
/// cancelled.
fn is_small_and_valid(geometry: &Geometry) -> bool {
    matches!(geometry, Geometry::Polygons(_))
        && (1..1 << 14).contains(&geometry.rings().map(<[_]>::len).sum::<usize>())
        && is_valid(geometry)
}

/// Makes one valid region of a feature's polygons, and adds that. Tells whether it has any.
fn add_mended(
    patch: &mut Patch,
    feature: Feature<'_>,
    filler: &mut RingFiller,
    context: &Context<'_>,
) -> Result<bool, Error> {
    let Some((areas, inputs)) = areas_of(feature) else { return Ok(false) };
    let overlay = Overlay::new().with_context(context.part(0.0..0.3));
    let outcome = match areas.geometry {
        Geometry::Collection(_) => overlay.dissolve(&[&areas])?,
        _ => overlay.repair(&[&areas])?,
    };
    if !outcome.invalid[0].is_empty() {
        patch.repaired.push(feature.number);
    }
    let Shape { geometry: region, extras } = &outcome.pieces[0].shape;
    let first = patch.points.len();
    admit(first + region.vertices().count())?;
    add_region(patch, region, filler, &context.part(0.3..1.0))?;

    // So far each vertex has its position in the region.
    if *region == areas.geometry {
        patch.inputs[first..].iter_mut().for_each(|at| *at = inputs[*at as usize]);
        return Ok(true);
    }
    let mut known = HashMap::new();
    for (vertex, input) in areas.geometry.vertices().zip(inputs) {
        if let Ok(point) = Point::try_from(vertex) {
            known.entry(point).or_insert(input);
        }
    }
    let positions = patch.inputs.split_off(first);
    patch.inputs.extend(patch.points[first..].iter().map(|it| *known.get(it).unwrap_or(&NONE)));
    patch.note_crossings(first, |vertex| extras.at(positions[vertex] as usize));
    Ok(true)
}

/// The polygons of a feature, and the position in the input of each of their vertices.
fn areas_of(feature: Feature<'_>) -> Option<(Shape, Vec<u32>)> {
    let (mut members, mut inputs, mut at) = (Vec::new(), Vec::new(), feature.first);
    for leaf in feature.geometry.leaves() {
        let count = leaf.vertices().count() as u32;
        if matches!(leaf, Geometry::Polygons(_)) && count > 0 {
            members.push(leaf.clone());
            inputs.extend(at..at + count);
        }
        at += count;
    }
    let mut extras = ExtrasBuilder::default();
    for [z, m] in inputs.iter().map(|input| feature.extras.at((input - feature.first) as usize)) {
        extras.push(z, m);
    }
    let geometry = if members.len() > 1 { Geometry::Collection(members) } else { members.pop()? };
    Some((Shape::new(geometry, extras.finish(false)), inputs))
}

/// Adds valid polygons, in an order that depends on where they lie.
fn add_region(
    patch: &mut Patch,
    region: &Geometry,
    filler: &mut RingFiller,
    context: &Context<'_>,
) -> Flow {
    let (mut parts, mut total) = (Vec::new(), 0);
    for leaf in region.leaves() {
        let Geometry::Polygons(polygons) = leaf else { continue };
        for polygon in polygons {
            let count: usize = polygon.iter().map(Vec::len).sum();
            parts.extend(least_edge(polygon).map(|edge| (edge, total, count, polygon)));
            total += count;
        }
    }
    parts.sort_unstable_by_key(|part| part.0);
    let mut done = 0;
    for (_, first, count, polygon) in parts {
        let share = done as f64 / total as f64..(done + count) as f64 / total as f64;
        done += count;
        if let [ring] = &polygon[..]
            && filler.fill(ring)
        {
            add_ring(patch, filler, first as u32);
            continue;
        }
        let net = inside(polygon, &context.part(share))?.expect("valid rings do not cross");
        let inputs = net.labels.iter().map(|label| label + first as u32);
        patch.add(&net.points, inputs, &net.origins, net.twins.iter().copied());
    }
    Ok(())
}

/// No two valid polygons have it in common.
fn least_edge(polygon: &Polygon) -> Option<Segment> {
    let point = |[x, y]: [f64; 2]| Point::from_finite(x, y);
    let edges = polygon.first()?.windows(2).filter(|edge| edge[0] != edge[1]);
    edges.map(|edge| Segment::new(point(edge[0]), point(edge[1])).ascending()).min()
}

#[inline]
fn add_ring(patch: &mut Patch, RingFiller { pocket, positions, .. }: &RingFiller, first: u32) {
    let twins = pocket.neighbours().map(|across| match across {
        Across::Triangle(twin) => twin,
        Across::Side(_) => NONE,
    });
    patch.add(&pocket.ring, positions.iter().map(|at| at + first), &pocket.origins, twins);
}
