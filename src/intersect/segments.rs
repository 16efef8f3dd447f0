//! How two segments meet.

use std::fmt;

use super::ExactPoint;
use crate::exact::{Crossing, Sign};
use crate::geometry::{Point, Segment};
use crate::predicates::{ImplicitPoint, filter_crossing, orient2d};

/// The ways in which two closed segments can meet. A segment of zero length is its own endpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Kind {
    /// In one point, an endpoint of neither.
    Cross,
    /// In one point, an endpoint of exactly one.
    Touch,
    /// In one point, an endpoint of both.
    Joint,
    /// In a stretch of positive length.
    Overlap,
}

impl Kind {
    /// Every kind, in order.
    pub const ALL: [Self; 4] = [Self::Cross, Self::Touch, Self::Joint, Self::Overlap];

    /// Its name in lower case, as the command prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cross => "cross",
            Self::Touch => "touch",
            Self::Joint => "joint",
            Self::Overlap => "overlap",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What two segments have in common. Only a crossing can lie between doubles: it is an
/// [`ExactPoint`], or a [`Point`] once [`rounded`](Meeting::rounded).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Meeting<P = ExactPoint> {
    /// One point, an endpoint of neither.
    Cross(P),
    /// One point, an endpoint of exactly one.
    Touch(Point),
    /// One point, an endpoint of both.
    Joint(Point),
    /// A stretch of positive length, from its lesser end to its greater.
    Overlap(Segment),
}

impl<P> Meeting<P> {
    /// Its kind.
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Cross(_) => Kind::Cross,
            Self::Touch(_) => Kind::Touch,
            Self::Joint(_) => Kind::Joint,
            Self::Overlap(_) => Kind::Overlap,
        }
    }

    /// Its one point, or the two ends of an overlap in (x, y) order.
    #[inline]
    pub fn into_points(self) -> impl Iterator<Item = P>
    where
        P: From<Point>,
    {
        let (first, mut second) = match self {
            Self::Cross(point) => (point, None),
            Self::Touch(point) | Self::Joint(point) => (point.into(), None),
            Self::Overlap(stretch) => (stretch.start.into(), Some(stretch.end.into())),
        };
        std::iter::successors(Some(first), move |_| second.take())
    }
}

impl Meeting {
    /// The same meeting, with a crossing correctly rounded.
    #[inline]
    pub fn rounded(&self) -> Meeting<Point> {
        match *self {
            Self::Cross(ref point) => Meeting::Cross(point.rounded()),
            Self::Touch(point) => Meeting::Touch(point),
            Self::Joint(point) => Meeting::Joint(point),
            Self::Overlap(stretch) => Meeting::Overlap(stretch),
        }
    }
}

/// How two segments meet, if they do.
///
/// The answer does not change if the segments are swapped or either is reversed.
#[inline]
pub fn kind(s: Segment, t: Segment) -> Option<Kind> {
    if !s.box_meets(t) {
        return None;
    }
    match filter_crossing([s.start, s.end], [t.start, t.end]) {
        Some(crosses) => crosses.then_some(Kind::Cross),
        None => kind_by_turns(s.start, s.end, t.start, t.end),
    }
}

/// [`kind`] without its fast ways, for ab and cd on which they have been tried. It takes points,
/// which are passed in registers: segments would be copied to memory on the fast ways too.
#[inline(never)]
pub(crate) fn kind_by_turns(a: Point, b: Point, c: Point, d: Point) -> Option<Kind> {
    let (at_c, at_d) = (orient2d(a, b, c) as i8, orient2d(a, b, d) as i8);
    if at_c * at_d > 0 {
        return None;
    }
    let (at_a, at_b) = (orient2d(c, d, a) as i8, orient2d(c, d, b) as i8);
    if at_a * at_b > 0 {
        return None;
    }
    if at_a | at_b | at_c | at_d == 0 {
        return collinear_kind(Segment::new(a, b).ascending(), Segment::new(c, d).ascending());
    }
    // The lines are not parallel, so an end on the other's line is the common point.
    Some(match (at_a * at_b == 0, at_c * at_d == 0) {
        (false, false) => Kind::Cross,
        (true, true) => Kind::Joint,
        _ => Kind::Touch,
    })
}

/// On one line, the (x, y) order is the order along it.
fn collinear_kind(s: Segment, t: Segment) -> Option<Kind> {
    let (low, high) = (s.start.max(t.start), s.end.min(t.end));
    if low != high {
        return (low < high).then_some(Kind::Overlap);
    }
    Some(if ends_at(s, low) && ends_at(t, low) { Kind::Joint } else { Kind::Touch })
}

#[inline]
fn ends_at(segment: Segment, point: Point) -> bool {
    segment.start.is_at(point) | segment.end.is_at(point)
}

/// What two segments have in common, if anything.
///
/// The answer does not change if the segments are swapped or either is reversed.
#[inline]
pub fn meeting(s: Segment, t: Segment) -> Option<Meeting> {
    kind(s, t).map(|kind| meeting_of_kind(s, t, kind))
}

/// The meeting of two segments whose [`kind`] is known.
#[inline]
pub(crate) fn meeting_of_kind(s: Segment, t: Segment, kind: Kind) -> Meeting {
    match kind {
        Kind::Cross => Meeting::Cross(ExactPoint(ImplicitPoint::Crossing(Crossing([s, t])))),
        Kind::Touch => Meeting::Touch(touching_end(s, t)),
        Kind::Joint => Meeting::Joint(joint(s, t)),
        Kind::Overlap => {
            let (s, t) = (s.ascending(), t.ascending());
            Meeting::Overlap(Segment::new(s.start.max(t.start), s.end.min(t.end)))
        }
    }
}

/// The common end of two segments that meet in a joint.
#[inline(always)]
pub(crate) fn joint(s: Segment, t: Segment) -> Point {
    [s.end, s.start][usize::from(ends_at(t, s.start))]
}

/// The one end of either segment that lies inside the other.
fn touching_end(s: Segment, t: Segment) -> Point {
    let on_line = |line: Segment, end| {
        line.start != line.end && orient2d(line.start, line.end, end) == Sign::Zero
    };
    let candidates = [(t, s.start), (t, s.end), (s, t.start)];
    candidates.into_iter().find(|&(line, end)| on_line(line, end)).map_or(t.end, |(_, end)| end)
}
