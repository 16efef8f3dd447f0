//! How the geometries of two columns lie to each other, pair by pair.

use std::borrow::Cow;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use truecross::Error;
use truecross::relate::{Predicate, Prepared};

use crate::column::Column;
use crate::error::exception;
use crate::job::{Job, run};

/// A column whose geometries are prepared once each, however often broadcasting repeats them.
struct Operand<'a> {
    column: &'a Column,
    repeated: Option<Vec<Option<Prepared>>>,
}

impl<'a> Operand<'a> {
    fn new(job: Job<'_>, column: &'a Column) -> PyResult<Self> {
        let prepare = || column.before_broadcasting().map(job, |_, shape, _| Prepared::new(shape));
        Ok(Self { column, repeated: (column.len() > column.stored()).then(prepare).transpose()? })
    }

    #[inline]
    fn get(&self, at: usize) -> PyResult<Option<Cow<'_, Prepared>>> {
        if let Some(all) = &self.repeated {
            return Ok(all[self.column.origin(at)].as_ref().map(Cow::Borrowed));
        }
        let prepared = self.column.get(at)?.map(|shape| Prepared::new(&*shape).map(Cow::Owned));
        prepared.transpose().map_err(|error| Column::blame(error, [(self.column, at)]))
    }
}

/// The answer for each pair of which neither is missing.
fn pairwise<T: Send + 'static>(
    py: Python<'_>,
    [a, b]: [Column; 2],
    ask: impl Fn(&Prepared, &Prepared, usize) -> Result<T, Error> + Send + Sync + 'static,
) -> PyResult<impl Iterator<Item = Option<T>>> {
    let answers = run(py, a.vertices().saturating_add(b.vertices()), move |job| {
        let (left, right) = (Operand::new(job, &a)?, Operand::new(job, &b)?);
        job.map(a.len(), |_, at| match (&left.get(at)?, &right.get(at)?) {
            (Some(one), Some(other)) => ask(one, other, at).map(Some).map_err(exception),
            _ => Ok(None),
        })
    });
    answers.map(Vec::into_iter)
}

/// `predicate` is a name or a DE-9IM pattern.
#[pyfunction]
pub(crate) fn satisfies<'py>(
    py: Python<'py>,
    predicate: &str,
    a: Column,
    b: Column,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let predicate: Predicate = predicate.parse().map_err(exception)?;
    if [&a, &b].iter().any(|column| column.len() > column.stored()) {
        let answers = pairwise(py, [a, b], move |a, b, _| Ok(a.satisfies(predicate, b)))?;
        return Ok(PyArray1::from_iter(py, answers.map(|answer| answer == Some(true))));
    }
    // A geometry that is used once may not be worth preparing.
    let answers = run(py, a.vertices().saturating_add(b.vertices()), move |job| {
        job.map(a.len(), |_, at| match (a.get(at)?, b.get(at)?) {
            (Some(one), Some(other)) => truecross::relate::satisfies(&*one, predicate, &*other)
                .map_err(|error| Column::blame(error, [(&a, at), (&b, at)])),
            _ => Ok(false),
        })
    })?;
    Ok(PyArray1::from_vec(py, answers))
}

#[pyfunction]
pub(crate) fn relate(py: Python<'_>, a: Column, b: Column) -> PyResult<Vec<Option<String>>> {
    Ok(pairwise(py, [a, b], |a, b, _| Ok(a.relate(b).to_string()))?.collect())
}

#[pyfunction]
pub(crate) fn distance(py: Python<'_>, a: Column, b: Column) -> PyResult<Bound<'_, PyArray1<f64>>> {
    let distances = pairwise(py, [a, b], |a, b, _| Ok(a.distance(b)))?;
    Ok(PyArray1::from_iter(py, distances.map(|it| it.flatten().unwrap_or(f64::NAN))))
}

/// As in Shapely, nothing is within a distance that is negative or NaN.
#[pyfunction]
pub(crate) fn dwithin<'py>(
    py: Python<'py>,
    a: Column,
    b: Column,
    distances: PyReadonlyArray1<'py, f64>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let distances = distances.to_vec()?;
    let answers = pairwise(py, [a, b], move |a, b, at| match distances[at % distances.len()] {
        f64::INFINITY => Ok(a.bounds().and(b.bounds()).is_some()),
        distance @ 0.0.. => a.dwithin(b, distance),
        _ => Ok(false),
    })?;
    Ok(PyArray1::from_iter(py, answers.map(|answer| answer == Some(true))))
}
