//! The geometry of a map feature, as its file holds it.

use super::{Bounds, EdgeSource, GeometryError, all_finite, first_not_finite};
use crate::support::vector::prefetch;

/// The geometry of one feature. Nothing about it is assumed: rings may be open, and coordinates
/// may be NaN, so that [`check`](crate::check) can say so.
///
/// A single point, line or polygon is a list of one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Geometry {
    /// Points, each as `[x, y]`.
    Points(Vec<[f64; 2]>),
    /// Lines, each a list of vertices.
    Lines(Vec<Vec<[f64; 2]>>),
    /// A line that is meant to be closed and simple, as WKT's `LINEARRING` is.
    Ring(Vec<[f64; 2]>),
    /// Polygons, each a shell followed by its holes. A ring repeats its first vertex at its end.
    Polygons(Vec<Vec<Vec<[f64; 2]>>>),
    /// Any geometries. A feature without geometry is an empty collection.
    Collection(Vec<Geometry>),
}

/// A type of OGC Simple Features. Its value is its code in WKB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SimpleType {
    Point = 1,
    LineString,
    Polygon,
    MultiPoint,
    MultiLineString,
    MultiPolygon,
    GeometryCollection,
}

impl Geometry {
    /// A list of one is its only member, unless it is marked as `multi`.
    pub(crate) fn kind(&self, multi: bool) -> SimpleType {
        match self {
            Self::Points(points) if multi || points.len() > 1 => SimpleType::MultiPoint,
            Self::Points(_) => SimpleType::Point,
            Self::Lines(lines) if lines.len() != 1 => SimpleType::MultiLineString,
            Self::Lines(_) | Self::Ring(_) if multi => SimpleType::MultiLineString,
            Self::Lines(_) | Self::Ring(_) => SimpleType::LineString,
            Self::Polygons(polygons) if multi || polygons.len() != 1 => SimpleType::MultiPolygon,
            Self::Polygons(_) => SimpleType::Polygon,
            Self::Collection(_) => SimpleType::GeometryCollection,
        }
    }

    /// Every vertex in the order in which it is held: points, and the vertices of lines and rings,
    /// with the one that closes a ring. [`Extras`](crate::Extras) follow this order.
    pub fn vertices(&self) -> impl Iterator<Item = [f64; 2]> {
        self.lists().flatten().copied()
    }

    /// Its lists of points, its lines and its rings, in order.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.leaves().flat_map(|leaf| {
            let points = if let Self::Points(points) = leaf { Some(&points[..]) } else { None };
            points.into_iter().chain(leaf.rings())
        })
    }

    /// Whether it has no vertex.
    pub fn is_empty(&self) -> bool {
        self.vertices().next().is_none()
    }

    /// The least box that holds its finite vertices, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        let around = |vertices: &[[f64; 2]]| match all_finite(vertices) {
            true => Bounds::around(vertices.iter().copied()),
            false => Bounds::around(vertices.iter().copied().filter(|&it| all_finite(&[it]))),
        };
        let of_leaf = |leaf: &Self| match leaf {
            Self::Points(points) => around(points),
            _ => leaf.rings().map(around).fold(Bounds::EMPTY, Bounds::union),
        };
        let bounds = self.leaves().map(of_leaf).fold(Bounds::EMPTY, Bounds::union);
        // Adding zero makes -0.0 into 0.0.
        (bounds != Bounds::EMPTY).then(|| Bounds(bounds.0.map(|side| side + 0.0)))
    }

    /// Names its first vertex that is NaN or infinite. Points count as the vertices of ring 0.
    pub(crate) fn ensure_finite(&self, feature: usize) -> Result<(), GeometryError> {
        let check = |ring: usize, vertices: &[[f64; 2]]| {
            let place = first_not_finite(vertices);
            let error = |edge| GeometryError::VertexNotFinite(EdgeSource { feature, ring, edge });
            place.map(error).map_or(Ok(()), Err)
        };
        let mut rings = 0..;
        self.leaves().try_for_each(|leaf| match leaf {
            Self::Points(points) => check(0, points),
            _ => {
                leaf.rings().zip(&mut rings).try_for_each(|(vertices, ring)| check(ring, vertices))
            }
        })
    }

    /// The geometries in it that are not collections, in order.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = &Self> {
        let mut first = Some(self);
        let mut open: Vec<std::slice::Iter<'_, Self>> = Vec::new();
        std::iter::from_fn(move || {
            loop {
                match first.take().or_else(|| open.last_mut()?.next()) {
                    Some(Self::Collection(members)) => open.push(members.iter()),
                    Some(leaf) => return Some(leaf),
                    None => drop(open.pop()?),
                }
            }
        })
    }

    /// Its ring, if it is one polygon without holes.
    #[inline]
    pub(crate) fn only_ring(&self) -> Option<&[[f64; 2]]> {
        let Self::Polygons(polygons) = self else { return None };
        let [rings] = &polygons[..] else { return None };
        let [ring] = &rings[..] else { return None };
        Some(ring)
    }

    /// Asks the cache for what lies so many pointers deep on the way to the start of its first polygon.
    #[inline(always)]
    pub(crate) fn prefetch(&self, depth: usize) {
        match (depth, self) {
            (0, _) => prefetch(self),
            (1, Self::Polygons(all)) => all.first().into_iter().for_each(prefetch),
            (2, Self::Polygons(all)) => all.iter().take(1).flatten().take(1).for_each(prefetch),
            (_, Self::Polygons(all)) => {
                if let Some(shell) = all.first().and_then(|it| it.first()) {
                    shell.iter().step_by(4).take(12).for_each(prefetch);
                }
            }
            _ => {}
        }
    }

    /// Its lines and rings in order, through all parts and members. A position in this sequence is
    /// what [`EdgeSource::ring`](crate::EdgeSource::ring) holds.
    pub fn rings(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.leaves().flat_map(|leaf| {
            let groups: (&[_], &[_]) = match leaf {
                Self::Lines(lines) => (lines, &[]),
                Self::Ring(ring) => (std::slice::from_ref(ring), &[]),
                Self::Polygons(polygons) => (&[], polygons),
                Self::Points(_) | Self::Collection(_) => (&[], &[]),
            };
            groups.0.iter().chain(groups.1.iter().flatten()).map(Vec::as_slice)
        })
    }
}

/// The empty collection.
impl Default for Geometry {
    fn default() -> Self {
        Self::Collection(Vec::new())
    }
}

impl AsRef<Geometry> for Geometry {
    fn as_ref(&self) -> &Self {
        self
    }
}
