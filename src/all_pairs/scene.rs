//! The one list of segments that an engine works on.

use std::borrow::Cow;

use super::Window;
use super::pair::Found;
use crate::exact::{exponent, power_of_two};
use crate::geometry::{Point, Segment};

/// Beyond this exponent, either way, products of a few coordinates leave the range of doubles, and
/// the filters fail.
const MODERATE_EXPONENT: i32 = 100;

/// The caller's segments, one set after the other, less those that are clear of the window.
pub(super) struct Scene<'a> {
    pub(super) segments: Cow<'a, [Segment]>,
    /// Where the other set starts, if there are two.
    pub(super) boundary: Option<usize>,
    /// The caller's position of each segment, unless all are here.
    positions: Option<Vec<u32>>,
    /// The segments times a power of two, if their magnitudes are extreme.
    rescaled: Option<Vec<Segment>>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        first: &'a [Segment],
        other: Option<&[Segment]>,
        window: Option<Window>,
    ) -> Self {
        let (mut positions, mut first_length) = (None, first.len());
        let segments = match (other, window) {
            (None, None) => Cow::Borrowed(first),
            (Some(other), None) => Cow::Owned([first, other].concat()),
            (_, Some(window)) => {
                let near = |set| (0u32..).zip(set).filter(|&(_, s): &(_, &_)| window.may_hold(*s));
                let mut kept: (Vec<u32>, Vec<Segment>) = Default::default();
                kept.extend(near(first).map(|(position, &s)| (position, s)));
                first_length = kept.0.len();
                kept.extend(near(other.unwrap_or_default()).map(|(position, &s)| (position, s)));
                positions = Some(kept.0);
                Cow::Owned(kept.1)
            }
        };
        let rescaled = rescale(&segments);
        Self { segments, boundary: other.map(|_| first_length), positions, rescaled }
    }

    /// The segments that engines decide on. They meet just as the caller's do.
    pub(super) fn for_engines(&self) -> &[Segment] {
        self.rescaled.as_deref().unwrap_or(&self.segments)
    }

    #[inline]
    pub(super) fn is_other(&self, index: usize) -> bool {
        self.boundary.is_some_and(|boundary| index >= boundary)
    }

    /// Whether two segments may make a pair: of two sets, they must be one from each.
    #[inline]
    pub(super) fn may_pair(&self, a: usize, b: usize) -> bool {
        self.boundary.is_none_or(|boundary| (a < boundary) != (b < boundary))
    }

    /// A pair by the caller's positions. That keeps the order of pairs.
    #[inline]
    pub(super) fn for_caller(&self, found: Found) -> Found {
        let [a, b] = found.positions();
        Found::in_order(self.position(a) as u32, self.position(b) as u32, found.kind())
    }

    pub(super) fn all_for_caller(&self, found: &[Found]) -> Vec<Found> {
        match (&self.positions, self.boundary) {
            (None, None) => found.to_vec(),
            _ => found.iter().map(|&it| self.for_caller(it)).collect(),
        }
    }

    /// The position of a segment in the caller's slice.
    #[inline]
    pub(super) fn position(&self, index: usize) -> usize {
        match (&self.positions, self.boundary) {
            (Some(positions), _) => positions[index] as usize,
            (None, Some(boundary)) if index >= boundary => index - boundary,
            _ => index,
        }
    }
}

/// The segments brought to moderate magnitudes, if most are extreme and no bit is lost by it.
fn rescale(segments: &[Segment]) -> Option<Vec<Segment>> {
    let typical = |step: usize| {
        let Segment { start, end } = *segments.get(segments.len() * step / 7)?;
        let magnitudes = [start.x(), start.y(), end.x(), end.y()].map(f64::abs);
        Some(magnitudes.into_iter().fold(0.0, f64::max)).filter(|&most| most > 0.0).map(exponent)
    };
    let mut exponents: [i32; 7] = std::array::from_fn(|step| typical(step).unwrap_or(0));
    exponents.sort_unstable();
    let median = exponents[3].clamp(-1000, 1000);
    if median.abs() <= MODERATE_EXPONENT {
        return None;
    }
    let (there, back) = (power_of_two(-median), power_of_two(median));
    let point = |point: Point| {
        let [x, y] = point.to_array().map(|value| value * there);
        ([x * back, y * back] == point.to_array()).then(|| Point::from_finite(x, y))
    };
    segments.iter().map(|s| Some(Segment::new(point(s.start)?, point(s.end)?))).collect()
}
