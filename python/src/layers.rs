//! The jobs on whole layers, which give positions from which Python makes the rows.

use std::borrow::Cow;
use std::ops::ControlFlow;

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use truecross::index::PackedRTree;
use truecross::join::Join;
use truecross::overlay::Outcome;
use truecross::relate::Predicate;
use truecross::{AsShape, Bounds, Geometry, Point};

use crate::arrays::{Pairs, pairs, rows};
use crate::booleans::{self, Regions, grid, operation};
use crate::column::Column;
use crate::error::exception;
use crate::job::{Job, run, within};
use crate::parts::as_in_geos;

pub(crate) fn regions(Outcome { pieces, invalid, .. }: Outcome) -> Regions {
    (Column::of(pieces.into_iter().map(|piece| Some(as_in_geos(piece))).collect()), invalid)
}

#[pyfunction]
pub(crate) fn overlay<'py>(
    py: Python<'py>,
    how: &str,
    layers: [Column; 2],
    all_dimensions: bool,
    grid_size: f64,
) -> PyResult<(Pairs<'py>, Regions)> {
    let ([a, b], operation, grid) = (layers, operation(how)?, grid(grid_size)?);
    let (owners, regions) = run(py, a.vertices() + b.vertices(), move |job| {
        let overlay = booleans::overlay(job, grid.as_ref()).all_dimensions(all_dimensions);
        let outcome =
            overlay.layers(operation, &a.layer(job)?, &b.layer(job)?).map_err(exception)?;
        let owners: Vec<_> = outcome.pieces.iter().map(|piece| [piece.a, piece.b]).collect();
        Ok((owners, regions(outcome)))
    })?;
    let side = |side: usize| owners.iter().map(move |it| it[side].map_or(-1, |at| at as i64));
    Ok(([0, 1].map(|it| PyArray1::from_iter(py, side(it))), regions))
}

/// The union of each group, in the order of their first features.
#[pyfunction]
pub(crate) fn dissolve(
    py: Python<'_>,
    column: Column,
    groups: PyReadonlyArray1<'_, i64>,
    grid_size: f64,
) -> PyResult<Regions> {
    let groups: Vec<usize> = groups.as_slice()?.iter().map(|&group| group as usize).collect();
    let grid = grid(grid_size)?;
    run(py, column.vertices(), move |job| {
        let outcome =
            booleans::overlay(job, grid.as_ref()).dissolve_by(&column.layer(job)?, &groups);
        outcome.map(regions).map_err(exception)
    })
}

/// A feature of a join. Millions of points are the usual input, so they take no allocation of their own.
enum Flat {
    Point([f64; 2]),
    Other(Box<Geometry>),
}

impl Flat {
    fn layer(job: Job<'_>, column: &Column) -> PyResult<Vec<Self>> {
        job.map(column.len(), |_, position| {
            Ok(match column.or_empty(position)?.geometry {
                Geometry::Points(points) if points.len() == 1 => Self::Point(points[0]),
                other => Self::Other(Box::new(other)),
            })
        })
    }
}

impl AsShape for Flat {
    #[inline]
    fn geometry(&self) -> Cow<'_, Geometry> {
        match self {
            Self::Point(point) => Cow::Owned(Geometry::Points(vec![*point])),
            Self::Other(geometry) => Cow::Borrowed(geometry),
        }
    }
}

/// The pairs for which a predicate holds, and the features that were found invalid. The predicate is
/// one that `relate` names, `dwithin` or `nearest`.
#[pyfunction]
pub(crate) fn join<'py>(
    py: Python<'py>,
    predicate: String,
    layers: [Column; 2],
    distance: f64,
) -> PyResult<(Pairs<'py>, [Vec<usize>; 2])> {
    let [a, b] = layers;
    let (found, invalid) = run(py, a.vertices() + b.vertices(), move |job| {
        let (left, right) = (Flat::layer(job, &a)?, Flat::layer(job, &b)?);
        let join = within!(job, Join::new(&left, &right));
        let join = match predicate.as_str() {
            "dwithin" => join.dwithin(distance),
            "nearest" if distance == f64::INFINITY => join.nearest(),
            "nearest" => join.nearest_within(distance),
            name => join.predicate(name.parse::<Predicate>().map_err(exception)?),
        };
        let (mut found, mut room) = (Vec::new(), Ok(()));
        let outcome = join.for_each_pair(|pair| {
            room = found.try_reserve(1).map(|()| found.push((pair.a, pair.b)));
            if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        room.map_err(exception)?;
        Ok((found, outcome.map_err(exception)?.invalid))
    })?;
    Ok((pairs(py, &found), invalid))
}

/// The pairs of closed boxes that meet, by their first. A box that is not finite meets none.
#[pyfunction]
pub(crate) fn box_pairs<'py>(
    py: Python<'py>,
    a: PyReadonlyArray2<'py, f64>,
    b: PyReadonlyArray2<'py, f64>,
) -> PyResult<Pairs<'py>> {
    let bounds = |&[left, bottom, right, top]: &[f64; 4]| {
        Some(Bounds::between(Point::new(left, bottom).ok()?, Point::new(right, top).ok()?))
    };
    let (a, b) = (rows::<_, 4>(&a)?, rows::<_, 4>(&b)?);
    let found = run(py, a.len() + b.len(), move |job| {
        let (tree, mut found) = (PackedRTree::new(b.iter().map(bounds)), Vec::new());
        for (one, bounds) in a.iter().enumerate().filter_map(|(at, it)| Some((at, bounds(it)?))) {
            job.check()?;
            found.extend(tree.meeting(bounds).map(|other| (one, other)));
        }
        Ok(found)
    })?;
    Ok(pairs(py, &found))
}
