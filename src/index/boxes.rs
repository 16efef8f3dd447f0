//! Eight boxes side by side, which vector instructions test at once: the node of every tree here.

use crate::geometry::{Bounds, Point, least, most};
use crate::support::vector::{Instructions, Kernel, Lanes, MAX_WIDTH};

pub(crate) const FAN: usize = 8;

/// The pairs (i, j) with i + 1 < j, in a mask of [`Boxes::meeting_each`].
pub(crate) const APART: u64 = 0x0000_80c0_e0f0_f8fc;

/// The left, bottom, right and top sides of [`FAN`] boxes. Unused slots hold the empty box.
#[derive(Clone, Debug)]
pub(crate) struct Boxes([[f64; FAN]; 4]);

impl Boxes {
    #[inline]
    pub(super) fn new(count: usize, bounds: impl Fn(usize) -> Bounds) -> Self {
        let mut boxes = Self(Bounds::EMPTY.0.map(|side| [side; FAN]));
        (0..count.min(FAN)).for_each(|slot| boxes.set(slot, bounds(slot)));
        boxes
    }

    /// Those of the edges between consecutive points.
    #[inline(always)]
    pub(crate) fn of_edges(points: &[Point; FAN + 1]) -> Self {
        let mut sides = [[0.0; FAN]; 4];
        for edge in 0..FAN {
            let (a, b) = (points[edge], points[edge + 1]);
            (sides[0][edge], sides[1][edge]) = (least(a.x(), b.x()), least(a.y(), b.y()));
            (sides[2][edge], sides[3][edge]) = (most(a.x(), b.x()), most(a.y(), b.y()));
        }
        Self(sides)
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Bounds {
        Bounds(self.0.each_ref().map(|column| column[slot]))
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, bounds: Bounds) {
        for (column, side) in self.0.iter_mut().zip(bounds.0) {
            column[slot] = side;
        }
    }

    #[inline]
    pub(super) fn union(&self) -> Bounds {
        let [left, bottom, right, top] = self.0;
        let [left, bottom] = [left, bottom].map(|side| side.into_iter().fold(side[0], least));
        let [right, top] = [right, top].map(|side| side.into_iter().fold(side[0], most));
        Bounds([left, bottom, right, top])
    }

    /// A bit for each box that meets `bounds`.
    #[inline]
    pub(super) fn meeting(&self, bounds: Bounds, instructions: Instructions) -> u64 {
        instructions.run(Meetings(self, &bounds.0.map(|side| [side])))
    }

    /// A byte for each of these boxes, with a bit for each of `others` that it meets.
    #[inline]
    pub(super) fn meeting_each(&self, others: &Self, instructions: Instructions) -> u64 {
        instructions.run(Meetings(others, &self.0))
    }

    /// [`meeting_each`](Self::meeting_each), within a kernel.
    #[inline(always)]
    pub(crate) fn meeting_each_on<L: Lanes>(&self, others: &Self, lanes: L) -> u64 {
        Meetings(others, &self.0).run(lanes)
    }
}

/// Which of the first boxes meet each of the `N` others: a byte for each of the others.
struct Meetings<'a, const N: usize>(&'a Boxes, &'a [[f64; N]; 4]);

impl<const N: usize> Kernel for Meetings<'_, N> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u64 {
        let Self(Boxes([lefts, bottoms, rights, tops]), [left, bottom, right, top]) = self;
        let mut mask = 0;
        for first in (0..FAN).step_by(L::WIDTH) {
            for i in 0..N {
                let meets = lanes.less_or_equal(lanes.load(&lefts[first..]), lanes.splat(right[i]))
                    & lanes.less_or_equal(lanes.load(&bottoms[first..]), lanes.splat(top[i]))
                    & lanes.less_or_equal(lanes.splat(left[i]), lanes.load(&rights[first..]))
                    & lanes.less_or_equal(lanes.splat(bottom[i]), lanes.load(&tops[first..]));
                mask |= u64::from(meets) << (FAN * i + first);
            }
        }
        mask
    }
}

/// The bits of a mask, each as its byte and its place in that byte.
#[inline]
pub(crate) fn slots(mut mask: u64) -> impl Iterator<Item = (usize, usize)> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some((bit / FAN, bit % FAN))
    })
}

/// The xs and the ys of the first points, as many as there are lanes.
#[inline(always)]
pub(crate) fn load_points<L: Lanes>(lanes: L, points: &[Point]) -> [L::Floats; 2] {
    let mut columns = [[0.0; MAX_WIDTH]; 2];
    for (lane, point) in points[..L::WIDTH].iter().enumerate() {
        [columns[0][lane], columns[1][lane]] = point.to_array();
    }
    [lanes.load(&columns[0]), lanes.load(&columns[1])]
}
