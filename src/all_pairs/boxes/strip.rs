//! One strip, laid out for vector loads.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::strips::Strips;
use crate::geometry::{Point, Segment, least};
use crate::support::Sorter;
use crate::support::vector::{Instructions, MAX_WIDTH};

/// The order of rows in a strip: by least x, then by number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RowKey(i64, u32);

impl RowKey {
    pub(super) const LEAST: Self = Self(i64::MIN, 0);

    pub(super) fn of(segment: Segment, id: u32) -> Self {
        Self::new(least_x(segment), id)
    }

    /// The integer has the order of `x`.
    fn new(x: f64, id: u32) -> Self {
        let magnitude = x.abs().to_bits() as i64;
        Self(if x < 0.0 { -magnitude } else { magnitude }, id)
    }
}

#[inline(always)]
fn least_x(segment: Segment) -> f64 {
    least(segment.start.x(), segment.end.x())
}

/// The segments of one strip, a coordinate to a column, and the buffers that sort them.
///
/// The columns hold the rows in order, each from its lesser end to its greater. With two sets, each
/// set's rows then follow again on their own, as candidates for the other. A vector of infinities
/// ends each list, so that every scan of a row stops.
#[derive(Default)]
pub(super) struct Strip {
    /// A pair is this strip's if at least one of its segments is wholly at or above the floor.
    pub(super) floor: f64,
    ids: Vec<u32>,
    /// Start x, start y, end x, end y.
    columns: [Vec<f64>; 4],
    /// With two sets: for each row, where the rows of the other set that sort after it start.
    firsts: Vec<u32>,
    members: Vec<u32>,
    keys: Vec<f64>,
    sorter: Sorter,
}

/// The columns of a strip. They have one length, so that one bounds check serves them all.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) ids: &'a [u32],
    pub(super) columns: [&'a [f64]; 4],
}

impl View<'_> {
    pub(super) fn segment(self, row: usize) -> Segment {
        let [ax, ay, bx, by] = self.columns.map(|column| column[row]);
        Segment::new(Point::from_finite(ax, ay), Point::from_finite(bx, by))
    }
}

impl Strip {
    /// Loads one of `strips`. A second set starts at `boundary`.
    pub(super) fn fill(
        &mut self,
        segments: &[Segment],
        strips: &Strips,
        index: usize,
        boundary: Option<usize>,
        instructions: Instructions,
    ) {
        self.floor = strips.cuts.floor(index);
        self.members.clear();
        strips.list(index, &mut self.members);
        // A loop that does nothing else lets the cache misses overlap.
        self.keys.clear();
        self.keys.extend(self.members.iter().map(|&id| least_x(segments[id as usize])));
        self.ids.clear();
        self.ids.extend(self.sorter.order(&self.keys).map(|at| self.members[at as usize]));

        let rows = self.len();
        let length = if boundary.is_some() { 2 * rows + 3 * MAX_WIDTH } else { rows + MAX_WIDTH };
        self.ids.resize(length, 0);
        self.columns.iter_mut().for_each(|column| column.resize(length, 0.0));
        let [ax, ay, bx, by] = &mut self.columns;
        load_columns(segments, &self.ids[..rows], [ax, ay, bx, by], instructions);
        self.end_list(rows);
        if let Some(boundary) = boundary {
            self.split_sets(boundary as u32);
        }
    }

    fn end_list(&mut self, at: usize) {
        for column in &mut self.columns {
            column[at..at + MAX_WIDTH].fill(f64::INFINITY);
        }
    }

    fn split_sets(&mut self, boundary: u32) {
        let rows = self.len();
        let in_first = self.members.partition_point(|&id| id < boundary);
        let mut next = [rows + MAX_WIDTH, rows + in_first + 2 * MAX_WIDTH];
        self.firsts.clear();
        for row in 0..rows {
            let set = usize::from(self.ids[row] >= boundary);
            self.ids[next[set]] = self.ids[row];
            self.columns.iter_mut().for_each(|column| column[next[set]] = column[row]);
            self.firsts.push(next[1 - set] as u32);
            next[set] += 1;
        }
        next.into_iter().for_each(|end| self.end_list(end));
    }

    /// How many rows it has.
    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// The key of a row. Past the last, it is above all others.
    pub(super) fn key(&self, row: usize) -> RowKey {
        RowKey::new(self.columns[0][row], self.ids[row])
    }

    /// Whether one of `rows` reaches more than `count` rows beyond the first.
    pub(super) fn has_more_candidates(&self, rows: Range<usize>, count: usize) -> bool {
        let [ax, _, bx, _] = &self.columns;
        let beyond = ax[rows.start..self.len()].get(count);
        beyond.is_some_and(|&left| bx[rows].iter().fold(false, |any, &right| any | (left <= right)))
    }

    /// With two sets, where each row's candidates start. With one, they follow the row.
    #[inline(always)]
    pub(super) fn sets(&self) -> Option<&[u32]> {
        Some(&self.firsts[..]).filter(|firsts| !firsts.is_empty())
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        let ([ax, ay, bx, by], length) = (&self.columns, self.ids.len());
        View {
            ids: &self.ids,
            columns: [&ax[..length], &ay[..length], &bx[..length], &by[..length]],
        }
    }
}

/// Copies the segments `ids` into columns, then turns round those that descend, a vector at a time.
fn load_columns(
    segments: &[Segment],
    ids: &[u32],
    columns: [&mut [f64]; 4],
    instructions: Instructions,
) {
    let [ax, ay, bx, by] = columns.map(|column| &mut column[..ids.len()]);
    for ((((&id, ax), ay), bx), by) in
        ids.iter().zip(&mut *ax).zip(&mut *ay).zip(&mut *bx).zip(&mut *by)
    {
        let Segment { start, end } = segments[id as usize];
        (*ax, *ay, *bx, *by) = (start.x(), start.y(), end.x(), end.y());
    }
    instructions.compile(
        #[inline(always)]
        || {
            for (((ax, ay), bx), by) in ax.iter_mut().zip(ay).zip(bx).zip(by) {
                let descends = (*bx < *ax) | ((*bx == *ax) & (*by < *ay));
                let order = |a: f64, b: f64| select_unpredictable(descends, a, b);
                (*ax, *bx) = (order(*bx, *ax), order(*ax, *bx));
                (*ay, *by) = (order(*by, *ay), order(*ay, *by));
            }
        },
    );
}
