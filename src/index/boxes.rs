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
    pub(crate) fn of_edges<L: Lanes>(lanes: L, points: &[Point; FAN + 1]) -> Self {
        let mut sides = [[0.0; FAN]; 4];
        for first in (0..FAN).step_by(L::WIDTH) {
            let (a, b) =
                (load_points(lanes, &points[first..]), load_points(lanes, &points[first + 1..]));
            for axis in 0..2 {
                lanes.store(lanes.min(a[axis], b[axis]), &mut sides[axis][first..]);
                lanes.store(lanes.max(a[axis], b[axis]), &mut sides[axis + 2][first..]);
            }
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
        #[inline(always)]
        fn fold([a, b, c, d, e, f, g, h]: [f64; FAN], by: impl Fn(f64, f64) -> f64) -> f64 {
            by(by(by(a, e), by(c, g)), by(by(b, f), by(d, h)))
        }
        let [left, bottom] = [fold(left, least), fold(bottom, least)];
        let [right, top] = [fold(right, most), fold(top, most)];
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
        let mut rows = [0u8; FAN];
        for first in (0..FAN).step_by(L::WIDTH) {
            for i in 0..N {
                let meets = share(lanes, [&lefts[first..], &rights[first..]], [left[i], right[i]])
                    & share(lanes, [&bottoms[first..], &tops[first..]], [bottom[i], top[i]]);
                rows[i] |= (meets << first) as u8;
            }
        }
        u64::from_le_bytes(rows)
    }
}

/// The lanes whose intervals share a point with one more. Comparisons are dearer than least and most.
#[inline(always)]
fn share<L: Lanes>(lanes: L, [lows, highs]: [&[f64]; 2], [low, high]: [f64; 2]) -> u32 {
    let from = lanes.max(lanes.load(lows), lanes.splat(low));
    lanes.less_or_equal(from, lanes.min(lanes.load(highs), lanes.splat(high)))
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
    let mut flat = [[0.0; 2]; MAX_WIDTH];
    for (pair, point) in flat.iter_mut().zip(&points[..L::WIDTH]) {
        *pair = point.to_array();
    }
    lanes.unzip(lanes.load(flat.as_flattened()), lanes.load(&flat.as_flattened()[L::WIDTH..]))
}
