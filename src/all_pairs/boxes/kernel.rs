//! The inner loops: one segment ab against a vector of candidates cd.
//!
//! Rows go in rounds, a vector each. A first pass compares boxes. A second runs the filter of
//! `orient2d` where any overlap, which settles crossings and misses. A third compares ends where that
//! is unsure, which settles the joints and duplicates of which maps are made. What is left goes to the
//! exact test, one lane at a time.
//!
//! Each pass keeps what the next needs by writing every note and counting only those. So no turn of a
//! loop waits for the one before, and no branch depends on the geometry.

use std::ops::Range;

use super::budget::Effort;
use super::strip::{Strip, View};
use crate::all_pairs::sink::{PairSink, set_bits};
use crate::intersect::{Kind, kind_by_turns};
use crate::predicates::{Turns, filter_lanes};
use crate::support::Flow;
use crate::support::vector::{Kernel, Lanes};

/// The most rows that are scanned together.
pub(super) const MOST_ROWS: usize = 256;

/// So few rows make too short a round, so they go on with many vectors each.
const FEW_ROWS: usize = 32;

/// Finds the pairs of some rows of a strip.
pub(super) struct Rows<'a, 'b> {
    pub(super) strip: &'a Strip,
    pub(super) rows: Range<usize>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) sink: &'a mut PairSink<'b>,
}

/// A row, and a vector of its candidates.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Place {
    row: u32,
    first: u32,
}

/// Some lanes at each of some places.
struct Notes<T> {
    places: [Place; MOST_ROWS],
    lanes: [T; MOST_ROWS],
}

impl<T: Copy + Default> Notes<T> {
    fn new() -> Self {
        Self { places: [Place::default(); MOST_ROWS], lanes: [T::default(); MOST_ROWS] }
    }

    /// Adds a note to `count` others, if it is wanted.
    #[inline(always)]
    fn add(&mut self, count: &mut usize, place: Place, lanes: T, is_wanted: bool) {
        (self.places[*count % MOST_ROWS], self.lanes[*count % MOST_ROWS]) = (place, lanes);
        *count += usize::from(is_wanted);
    }

    #[inline(always)]
    fn first(&self, count: usize) -> impl Iterator<Item = (Place, T)> {
        self.places[..count].iter().copied().zip(self.lanes.iter().copied())
    }
}

pub(super) struct Scratch {
    pending: [Place; MOST_ROWS],
    unrolled: [Place; MOST_ROWS],
    near: Notes<u8>,
    unsure: Notes<[u8; 4]>,
    found: Notes<u8>,
}

impl Default for Scratch {
    fn default() -> Self {
        let [pending, unrolled] = [[Place::default(); MOST_ROWS]; 2];
        Self { pending, unrolled, near: Notes::new(), unsure: Notes::new(), found: Notes::new() }
    }
}

impl Kernel for Rows<'_, '_> {
    type Output = Flow<Effort>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Flow<Effort> {
        let Self { strip, rows, scratch, sink } = self;
        let Scratch { pending, unrolled, near, unsure, found } = scratch;
        let (view, mut effort, mut count) = (strip.view(), Effort::default(), rows.len());
        for (place, row) in pending[..count].iter_mut().zip(rows) {
            let first = strip.sets().map_or(row as u32 + 1, |firsts| firsts[row]);
            *place = Place { row: row as u32, first };
        }
        while count > 0 {
            let are_few = count <= FEW_ROWS;
            let round = match are_few {
                true => unroll::<L>(view, pending, &mut count, unrolled),
                false => &mut pending[..count],
            };
            effort.box_vectors += round.len() as i64;
            let [left, noted, joints] = match sink.lists(Kind::Joint) {
                true => compare_boxes::<L, true>(lanes, strip, round, [near, found], sink),
                false => compare_boxes::<L, false>(lanes, strip, round, [near, found], sink),
            };
            count = if are_few { count } else { left };
            list::<L>(view, found.first(joints), Kind::Joint, sink);

            effort.filter_vectors += noted as i64;
            let [doubts, crosses] = filter(lanes, view, near.first(noted), unsure, found, sink);
            list::<L>(view, found.first(crosses), Kind::Cross, sink);

            let [joints, rest] =
                compare_ends(lanes, view, unsure.first(doubts), [found, near], sink);
            list::<L>(view, found.first(joints), Kind::Joint, sink);
            for (place, open) in near.first(rest) {
                effort.exact_tests += i64::from(open.count_ones());
                test_exactly(strip, place, open.into(), sink);
            }
            sink.deliver_if_full()?;
        }
        Ok(effort)
    }
}

/// Fills `round` with the vectors of the last of the `count` pending rows, and drops those that it ends.
#[inline(always)]
fn unroll<'a, L: Lanes>(
    view: View<'_>,
    pending: &mut [Place],
    count: &mut usize,
    round: &'a mut [Place],
) -> &'a mut [Place] {
    let ([lefts, _, rights, _], mut length) = (view.columns, 0);
    while *count > 0 {
        let Place { row, mut first } = pending[*count - 1];
        loop {
            let Some(place) = round.get_mut(length) else {
                pending[*count - 1].first = first;
                return round;
            };
            (*place, length, first) = (Place { row, first }, length + 1, first + L::WIDTH as u32);
            if lefts[first as usize - 1] > rights[row as usize] {
                break;
            }
        }
        *count -= 1;
    }
    &mut round[..length]
}

/// Notes the lanes that are still open and, if they are `LISTED`, the joints. The rows that have more
/// candidates move to the front of `pending`. Gives the count of each of the three, the rows first.
#[inline(always)]
fn compare_boxes<L: Lanes, const LISTED: bool>(
    lanes: L,
    strip: &Strip,
    pending: &mut [Place],
    [near, found]: [&mut Notes<u8>; 2],
    sink: &mut PairSink<'_>,
) -> [usize; 3] {
    let (view, floor) = (strip.view(), lanes.splat(strip.floor));
    let (mut left, mut noted, mut listed, mut pairs) = (0, 0, 0, 0);
    for number in 0..pending.len() {
        let place = pending[number];
        let ([[_, ay], [bx, by]], [[cx, cy], [_, dy]]) = load(lanes, view, place);
        let low = lanes.max(lanes.min(ay, by), lanes.min(cy, dy));
        let high = lanes.min(lanes.max(ay, by), lanes.max(cy, dy));
        let in_reach = lanes.less_or_equal(cx, bx);
        let overlap = in_reach & lanes.less_or_equal(low, high) & lanes.less_or_equal(floor, low);
        // Ends are in (x, y) order, so a segment that starts where ab stops shares only that.
        let joints = overlap & same(lanes, [bx, by], [cx, cy]);
        near.add(&mut noted, place, (overlap ^ joints) as u8, overlap != joints);
        if LISTED {
            found.add(&mut listed, place, joints as u8, joints != 0);
        }
        pairs += u64::from(joints.count_ones());
        pending[left.min(number)] = Place { first: place.first + L::WIDTH as u32, ..place };
        left += (in_reach >> (L::WIDTH - 1)) as usize;
    }
    sink.counts.add(Kind::Joint, pairs);
    [left, noted, listed]
}

/// Notes the lanes that are unsure, with those in which c and d are surely off the line of ab; and the
/// crossings. Gives the count of each.
#[inline(always)]
fn filter<L: Lanes>(
    lanes: L,
    view: View<'_>,
    near: impl Iterator<Item = (Place, u8)>,
    unsure: &mut Notes<[u8; 4]>,
    found: &mut Notes<u8>,
    sink: &mut PairSink<'_>,
) -> [usize; 2] {
    let (mut doubts, mut listed, mut pairs) = (0, 0, 0);
    for (place, open) in near {
        let ([a, b], [c, d]) = load(lanes, view, place);
        let (ab, cd, ac) = (between(lanes, a, b), between(lanes, c, d), between(lanes, a, c));
        let at_c = filter_lanes(lanes, ab, ac);
        let at_d = filter_lanes(lanes, ab, between(lanes, a, d));
        let at_a = filter_lanes(lanes, ac, cd);
        let at_b = filter_lanes(lanes, cd, between(lanes, c, b));
        let open = u32::from(open) & !one_side(at_c, at_d) & !one_side(at_a, at_b);
        let crosses = open & at_a.sure & at_b.sure & at_c.sure & at_d.sure;
        let doubt = [(open ^ crosses) as u8, at_c.sure as u8, at_d.sure as u8, 0];
        unsure.add(&mut doubts, place, doubt, open != crosses);
        found.add(&mut listed, place, crosses as u8, crosses != 0);
        pairs += u64::from(crosses.count_ones());
    }
    sink.counts.add(Kind::Cross, pairs);
    [doubts, listed]
}

/// Notes the joints and the lanes that are left, and gives the count of each.
#[inline(always)]
fn compare_ends<L: Lanes>(
    lanes: L,
    view: View<'_>,
    unsure: impl Iterator<Item = (Place, [u8; 4])>,
    [found, rest]: [&mut Notes<u8>; 2],
    sink: &mut PairSink<'_>,
) -> [usize; 2] {
    let (mut listed, mut left, mut pairs) = (0, 0, [0; 2]);
    for (place, [open, c_is_off, d_is_off, _]) in unsure {
        let ([a, b], [c, d]) = load(lanes, view, place);
        let (a_is_c, b_is_d) = (same(lanes, a, c) as u8, same(lanes, b, d) as u8);
        // A common end from which the two surely part is all that they share.
        let joints = open & (a_is_c & d_is_off | b_is_d & c_is_off);
        let duplicates = open & a_is_c & b_is_d;
        found.add(&mut listed, place, joints, joints != 0);
        rest.add(&mut left, place, open & !joints & !duplicates, open != joints | duplicates);
        list::<L>(view, [(place, duplicates)].into_iter(), Kind::Overlap, sink);
        pairs = [pairs[0] + joints.count_ones(), pairs[1] + duplicates.count_ones()];
    }
    sink.counts.add(Kind::Joint, pairs[0].into());
    sink.counts.add(Kind::Overlap, pairs[1].into());
    [listed, left]
}

#[inline(always)]
fn list<L: Lanes>(
    view: View<'_>,
    notes: impl Iterator<Item = (Place, u8)>,
    kind: Kind,
    sink: &mut PairSink<'_>,
) {
    if sink.lists(kind) {
        for (Place { row, first }, lanes) in notes {
            let others = &view.ids[first as usize..][..L::WIDTH];
            sink.list(view.ids[row as usize], others, lanes.into(), kind);
        }
    }
}

/// A point in each lane.
type Points<L> = [<L as Lanes>::Floats; 2];

/// The ends of the row, and of the candidates.
#[inline(always)]
fn load<L: Lanes>(lanes: L, view: View<'_>, place: Place) -> ([Points<L>; 2], [Points<L>; 2]) {
    let ([x1, y1, x2, y2], row, first) = (view.columns, place.row as usize, place.first as usize);
    let a = [lanes.splat(x1[row]), lanes.splat(y1[row])];
    let b = [lanes.splat(x2[row]), lanes.splat(y2[row])];
    let end = first + L::WIDTH;
    let c = [lanes.load(&x1[first..end]), lanes.load(&y1[first..end])];
    let d = [lanes.load(&x2[first..end]), lanes.load(&y2[first..end])];
    ([a, b], [c, d])
}

#[inline(always)]
fn between<L: Lanes>(lanes: L, from: Points<L>, to: Points<L>) -> Points<L> {
    [lanes.sub(to[0], from[0]), lanes.sub(to[1], from[1])]
}

#[inline(always)]
fn same<L: Lanes>(lanes: L, p: Points<L>, q: Points<L>) -> u32 {
    lanes.equal(p[0], q[0]) & lanes.equal(p[1], q[1])
}

/// The lanes in which two points are surely on one side of a line.
#[inline(always)]
fn one_side(p: Turns, q: Turns) -> u32 {
    p.sure & q.sure & !(p.right ^ q.right)
}

#[inline(never)]
fn test_exactly(strip: &Strip, place: Place, lanes: u32, sink: &mut PairSink<'_>) {
    let (view, row) = (strip.view(), place.row as usize);
    for candidate in set_bits(lanes).map(|lane| place.first as usize + lane) {
        let (s, t) = (view.segment(row), view.segment(candidate));
        if let Some(kind) = kind_by_turns(s.start, s.end, t.start, t.end) {
            sink.add(view.ids[row], view.ids[candidate], kind);
        }
    }
}
