//! The box scan: cut the plane into horizontal strips, sort each by x, and test each segment against
//! those that start before it ends, a vector at a time.
//!
//! A segment is copied into every strip that it reaches. A pair belongs to the one strip that holds
//! the higher of the two lowest points, and there to the *row* of the segment that sorts first.

mod budget;
mod forecast;
mod kernel;
mod leftover;
mod sample;
mod strip;
mod strips;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use budget::Budget;
pub(super) use budget::Goal;
pub(super) use forecast::{is_hopeless, useful_threads};
use kernel::{MOST_ROWS, Rows, Scratch};
pub(super) use leftover::Leftover;
use strip::{RowKey, Strip};
use strips::{Cuts, Strips};

use super::scene::Scene;
use super::sink::PairSink;
use crate::geometry::Segment;
use crate::support::vector::Instructions;
use crate::support::{Flow, Monitor, Workers};

/// A block of several rows has at most this many candidates for each segment of the input. That
/// bounds how far the scan can overrun its budget.
const BLOCK_CANDIDATES_PER_SEGMENT: usize = 1;

/// The hook is told of progress after about this much work, in the budget's nanoseconds.
const WORK_BETWEEN_REPORTS: i64 = 1_000_000;

/// One scan, which any number of threads work on.
pub(super) struct Scan<'a> {
    segments: &'a [Segment],
    boundary: Option<usize>,
    strips: Strips,
    instructions: Instructions,
    budget: Budget<'a>,
    /// A strip longer than this is left to one thread: a copy for each would be too much memory.
    longest_shared: usize,
    next_strip: AtomicUsize,
    /// For each strip, its first row that nobody has claimed. A claimed row is always finished.
    next_rows: Vec<AtomicUsize>,
    rows_done: AtomicUsize,
    /// For each strip, the key below which all its rows are done.
    frontiers: Mutex<Vec<RowKey>>,
}

impl<'a> Scan<'a> {
    /// With a `limit`, the scan gives up once the sweep would have reached that goal sooner.
    pub(super) fn new(
        scene: &'a Scene<'_>,
        workers: &Workers,
        instructions: Instructions,
        limit: Option<Goal>,
    ) -> Self {
        let segments = scene.for_engines();
        let strips = Strips::new(segments, Cuts::choose(segments, workers), workers);
        Self {
            segments,
            boundary: scene.boundary,
            instructions,
            budget: Budget::new(segments, scene.boundary, limit),
            longest_shared: (4 * segments.len()).max(1 << 22) / workers.size(),
            next_strip: AtomicUsize::new(0),
            next_rows: (0..strips.len()).map(|_| AtomicUsize::new(0)).collect(),
            rows_done: AtomicUsize::new(0),
            frontiers: Mutex::new(vec![RowKey::LEAST; strips.len()]),
            strips,
        }
    }

    /// One thread's share: whole strips while there are any, then rows of those still in hand.
    pub(super) fn work(&self, sink: &mut PairSink<'_>, monitor: &Monitor<'_>) -> Flow {
        let count = self.strips.len();
        let fresh = std::iter::repeat_with(|| self.next_strip.fetch_add(1, Relaxed));
        let shared = (0..count).filter(|&index| {
            let rows = self.strips.rows_in(index);
            self.next_rows[index].load(Relaxed) < rows && rows <= self.longest_shared
        });
        let mut worker = Worker {
            strip: Strip::default(),
            scratch: Scratch::default(),
            unreported: 0,
            sink,
            monitor,
        };
        for index in fresh.take_while(|&index| index < count).chain(shared) {
            if self.budget.is_spent() {
                break;
            }
            self.work_on(index, &mut worker)?;
        }
        worker.sink.deliver()
    }

    fn work_on(&self, index: usize, worker: &mut Worker<'_, '_>) -> Flow {
        let Worker { strip, scratch, unreported, sink, monitor } = worker;
        strip.fill(self.segments, &self.strips, index, self.boundary, self.instructions);
        let (mut frontier, mut block) = (RowKey::LEAST, MOST_ROWS);
        while !self.budget.is_spent() {
            let rows = self.claim(index, strip, (2 * block).min(MOST_ROWS));
            (frontier, block) = (strip.key(rows.end), rows.len());
            if rows.is_empty() {
                break;
            }
            let before = sink.counts.total();
            let effort =
                self.instructions.run(Rows { strip, rows: rows.clone(), scratch, sink })?;
            *unreported += self.budget.charge(rows.len(), effort, sink.counts.total() - before);

            let done = self.rows_done.fetch_add(rows.len(), Relaxed);
            monitor.check()?;
            if *unreported > WORK_BETWEEN_REPORTS {
                *unreported = 0;
                monitor.report(done, self.strips.rows())?;
                sink.deliver()?;
            }
        }
        let known = &mut self.frontiers.lock().expect("no thread panics while holding it")[index];
        *known = frontier.max(*known);
        Ok(())
    }

    /// Claims up to `most` rows of a strip, and fewer if they have many candidates.
    fn claim(&self, index: usize, strip: &Strip, most: usize) -> Range<usize> {
        let limit = BLOCK_CANDIDATES_PER_SEGMENT * self.segments.len().max(1024);
        let mut rows = 0..0;
        let _always = self.next_rows[index].fetch_update(Relaxed, Relaxed, |start| {
            rows = start..(start + most).min(strip.len());
            while rows.len() > 1 && strip.has_more_candidates(rows.clone(), limit / rows.len()) {
                rows.end -= rows.len() / 2;
            }
            Some(rows.end)
        });
        rows
    }

    /// What is left to find, if the scan gave up.
    pub(super) fn leftover(self) -> Option<Leftover> {
        let frontiers = self.frontiers.into_inner().expect("no thread panics while holding it");
        let left = self.rows_done.into_inner() < self.strips.rows();
        left.then(|| Leftover::new(self.segments, self.strips.cuts, frontiers))
    }
}

/// What one thread keeps from strip to strip.
struct Worker<'a, 'b> {
    strip: Strip,
    scratch: Scratch,
    unreported: i64,
    sink: &'a mut PairSink<'b>,
    monitor: &'a Monitor<'a>,
}
