//! Where two edges meet, but for the joints along a strand.

use super::clearance::{Clearance, Gauge};
use super::graph::{Position, segment};
use crate::exact::{Crossing, Sign};
use crate::geometry::{Point, Segment};
use crate::predicates::{orient2d, round_crossing};

/// One point on two edges.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// Correctly rounded.
    pub(super) point: Point,
    /// A vertex first, if either is one.
    pub(super) site: [Position; 2],
}

/// What a search has found.
#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    pub(super) list: Vec<Contact>,
    /// Further positions of the contacts, each with its number in the list.
    pub(super) others: Vec<(Position, u32)>,
    /// Both edges of each pair in which an end of one is near the other's line, and not on it.
    pub(super) crowded: Vec<u32>,
}

/// An edge, and whether it is the last of its strand. Any other leaves its end to the next.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) number: u32,
    pub(super) is_last: bool,
}

impl Contacts {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.others.clear();
        self.crowded.clear();
    }

    /// Takes note of an edge that is nearly in line with the one before it, if it runs back.
    #[inline(always)]
    pub(super) fn bend(&mut self, points: &[Point], clearance: Clearance, e: Edge, f: Edge) {
        let (s, t) = (segment(points, e.number), segment(points, f.number));
        if boxes_share_more(s.end, [s.start, t.end]) {
            self.list.push(Contact { point: s.end, site: [2 * f.number; 2] });
            self.meet_closely(points, clearance, e, f);
        }
    }

    /// Takes note of how two edges meet that are not clear of each other.
    #[inline]
    pub(super) fn meet_closely(
        &mut self,
        points: &[Point],
        clearance: Clearance,
        e: Edge,
        f: Edge,
    ) {
        let (ours, theirs) = (&points[e.number as usize..][..2], &points[f.number as usize..][..2]);
        let same =
            (0..4).fold(0u32, |all, it| all | u32::from(ours[it / 2].is_at(theirs[it % 2])) << it);
        let (i, j) = (same.trailing_zeros() / 2 % 2, same.trailing_zeros() % 2);
        let (joint, far) = (ours[i as usize], [ours[1 - i as usize], theirs[1 - j as usize]]);
        // Most only share an end, from which they part at once.
        if !same.is_power_of_two() || boxes_share_more(joint, far) {
            self.meet_exactly(points, clearance, e, f);
        } else if ((i == 0) | e.is_last) & ((j == 0) | f.is_last) {
            self.list
                .push(Contact { point: joint, site: [2 * (e.number + i), 2 * (f.number + j)] });
        }
    }

    #[inline(never)]
    fn meet_exactly(&mut self, points: &[Point], clearance: Clearance, e: Edge, f: Edge) {
        let (s, t) = (segment(points, e.number), segment(points, f.number));
        let mut is_crowded = false;
        let mut sides = |line: Segment, of: Segment| {
            let gauge: Gauge = clearance.gauge(line);
            [of.start, of.end].map(|end| match gauge.side(end) {
                Some(side) => side,
                None if end == line.start || end == line.end => Sign::Zero,
                None => {
                    let side = orient2d(line.start, line.end, end);
                    is_crowded |= side != Sign::Zero;
                    side
                }
            })
        };
        let (of_s, of_t) = (sides(t, s), sides(s, t));
        if is_crowded {
            self.crowded.extend([e.number, f.number]);
        }
        if of_s[0] * of_s[1] == Sign::Negative && of_t[0] * of_t[1] == Sign::Negative {
            let site = [2 * e.number + 1, 2 * f.number + 1];
            return self.list.push(Contact { point: round_crossing(&Crossing([s, t])), site });
        }
        self.touch(points, e, of_s, f, true);
        self.touch(points, f, of_t, e, false);
    }

    /// Takes note of the ends of `e` that are on `f`, given their sides of its line.
    #[inline(always)]
    fn touch(&mut self, points: &[Point], e: Edge, sides: [Sign; 2], f: Edge, with_joints: bool) {
        let Segment { start, end } = segment(points, f.number);
        for (offset, side) in (0..=u32::from(e.is_last)).zip(sides) {
            if side != Sign::Zero {
                continue;
            }
            let point = points[(e.number + offset) as usize];
            // On one line, the (x, y) order is the order along it.
            let (place, counts) = match point {
                _ if point == start => (0, with_joints),
                _ if point == end => (2, with_joints && f.is_last),
                _ => (1, (start < point) == (point < end)),
            };
            if counts {
                self.list
                    .push(Contact { point, site: [2 * (e.number + offset), 2 * f.number + place] });
            }
        }
    }
}

/// Whether the boxes from `corner` to each of two points have more in common than that corner. If not, no
/// vertex in one can be a pin in the other.
#[inline(always)]
pub(super) fn boxes_share_more(corner: Point, [a, b]: [Point; 2]) -> bool {
    let is_one_side = |along: fn(Point) -> f64| {
        let (a, here, b) = (along(a), along(corner), along(b));
        ((a < here) & (b < here)) | ((a > here) & (b > here))
    };
    is_one_side(Point::x) | is_one_side(Point::y)
}
