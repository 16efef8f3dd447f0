//! The contacts within and between runs, many runs at a time.
//!
//! Each stage takes the whole batch: boxes, then the filter, then rounding. So all three use vectors, and
//! none waits for a branch of the one before.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::clearance::Clearance;
use super::contacts::{Contact, Contacts, Edge};
use super::graph::segment;
use super::runs::Run;
use crate::geometry::{Point, Segment};
use crate::index::{APART, Budget, FAN, load_points, slots};
use crate::predicates::round_crossings;
use crate::support::vector::{Instructions, Kernel, Lanes, prefetch};
use crate::support::{GO_ON, reserve};

/// The pairs of runs in a batch.
const RUNS: usize = 128;

/// Pairs of edges are filtered this many at a time.
const COLUMN: usize = 16;

/// Two edges: the place of their runs in the batch, above their bit in a mask of boxes.
type Candidate = u16;

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    /// Each pair in the order of its edges. A run with itself stands for the contacts within it, and at
    /// the bend that follows it.
    runs: Vec<[Run; 2]>,
    masks: Vec<u64>,
    /// Those whose boxes meet, those that clearly cross, and those that are not clear.
    candidates: [Vec<Candidate>; 3],
    places: Vec<Point>,
}

/// A search under way. It breaks if it takes too much time or memory.
pub(super) struct Scan<'a> {
    pub(super) points: &'a [Point],
    pub(super) clearance: Clearance,
    pub(super) instructions: Instructions,
    pub(super) budget: &'a Budget,
    pub(super) batch: &'a mut Batch,
    pub(super) contacts: &'a mut Contacts,
}

impl Scan<'_> {
    /// Searches the pairs of runs that `feed` adds, and each of `own` alone.
    pub(super) fn run(
        &mut self,
        own: &[Run],
        feed: impl FnOnce(&mut Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.batch.runs.clear();
        for &run in own {
            self.points[run.first as usize..].iter().step_by(4).take(3).for_each(prefetch);
            if run.first + 1 < run.end {
                self.add(run, run)?;
            }
        }
        feed(self)?;
        self.flush()
    }

    #[inline]
    pub(super) fn add(&mut self, a: Run, b: Run) -> ControlFlow<()> {
        self.batch.runs.push(select_unpredictable(a.first < b.first, [a, b], [b, a]));
        if self.batch.runs.len() == RUNS { self.flush() } else { GO_ON }
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let instructions = self.instructions;
        let count = instructions.run(Boxes(self));
        // Two edges have at most four contacts.
        let room = reserve(&mut self.contacts.list, 4 * count);
        if room.is_err() || is_piling_up(&self.contacts.list) {
            return ControlFlow::Break(());
        }
        self.budget.pay(2 * self.batch.runs.len() + count)?;
        let [crossing, unclear] = instructions.compile(
            #[inline(always)]
            || self.filter(count),
        );

        let Self { points, clearance, batch, contacts, .. } = self;
        let Batch { runs, candidates: [_, crosses, others], places, .. } = batch;
        let (crosses, pair) = (&crosses[..crossing], |it: &Candidate| edges(runs, *it));
        places.clear();
        round_crossings(
            crosses,
            |it| pair(it).map(|it| segment(points, it.number)),
            places,
            instructions,
        );
        contacts.list.extend(
            crosses.iter().map(pair).zip(&*places).map(|([e, f], &point)| Contact {
                point,
                site: [2 * e.number + 1, 2 * f.number + 1],
            }),
        );
        for [e, f] in others[..unclear].iter().map(pair) {
            contacts.meet_closely(points, *clearance, e, f);
        }
        runs.clear();
        GO_ON
    }

    /// Sorts out so many candidates, and tells how many cross and how many are not clear.
    #[inline(always)]
    fn filter(&mut self, count: usize) -> [usize; 2] {
        let Batch { runs, candidates: [all, crosses, others], .. } = self.batch;
        let (mut columns, mut crossing, mut unclear) = ([[Segment::default(); COLUMN]; 2], 0, 0);
        for chunk in all[..count].chunks(COLUMN) {
            for (lane, &candidate) in chunk.iter().enumerate() {
                let [e, f] = edges(runs, candidate);
                columns[0][lane] = segment(self.points, e.number);
                columns[1][lane] = segment(self.points, f.number);
            }
            let mut verdicts = [[0u64; COLUMN]; 2];
            for lane in 0..COLUMN {
                let [may_meet, is_clear] = self.clearance.judge(columns[0][lane], columns[1][lane]);
                verdicts[0][lane] = (may_meet & is_clear).into();
                verdicts[1][lane] = (may_meet & !is_clear).into();
            }
            for (lane, &candidate) in chunk.iter().enumerate() {
                (crosses[crossing], others[unclear]) = (candidate, candidate);
                crossing += verdicts[0][lane] as usize;
                unclear += verdicts[1][lane] as usize;
            }
        }
        [crossing, unclear]
    }
}

#[inline(always)]
fn edge(run: Run, offset: usize) -> Edge {
    let number = run.first + offset as u32;
    Edge { number, is_last: number + 1 == run.end }
}

#[inline(always)]
fn edges(runs: &[[Run; 2]], candidate: Candidate) -> [Edge; 2] {
    let ([a, b], candidate) = (runs[usize::from(candidate) / (FAN * FAN)], usize::from(candidate));
    [edge(a, candidate / FAN % FAN), edge(b, candidate % FAN)]
}

/// Whether a great many contacts seem to be one point, which the search by points takes as one.
fn is_piling_up(list: &[Contact]) -> bool {
    const MANY: usize = 1 << 19;
    let point = |back: usize| list[list.len() - 1 - back].point;
    list.len() > MANY && (1..=8).all(|step| point(step * (MANY / 8 - 1)) == point(0))
}

/// Tests the bends, lists the candidates whose boxes meet, and tells their number.
struct Boxes<'a, 'b>(&'a mut Scan<'b>);

impl Kernel for Boxes<'_, '_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Scan { points, clearance, ref mut batch, ref mut contacts, .. } = *self.0;
        let (Batch { runs, masks, candidates, .. }, mut total) = (batch, 0);
        masks.clear();
        for &[a, b] in &*runs {
            let mut wanted = !(u64::from(a.edges().end == b.first) << (FAN * (FAN - 1)));
            if a.first == b.first {
                wanted = APART;
                for (_, bend) in slots(unclear_bends(lanes, points, clearance, a)) {
                    contacts.bend(points, clearance, edge(a, bend), edge(a, bend + 1));
                }
            }
            let rows = u64::MAX >> (64 - FAN * a.edges().len());
            let columns = ((1 << b.edges().len()) - 1) * (u64::MAX / 0xff);
            let near = a.boxes(lanes, points).meeting_each_on(&b.boxes(lanes, points), lanes);
            let mask = near & wanted & rows & columns;
            masks.push(mask);
            total += mask.count_ones() as usize;
        }
        if candidates[0].len() < total + 4 {
            candidates.iter_mut().for_each(|list| list.resize(total + 4, 0));
        }
        // Most masks have few bits, so four are written whether they are there or not.
        let mut count = 0;
        for (first, mut mask) in (0..).step_by(FAN * FAN).zip(masks.iter().copied()) {
            let end = count + mask.count_ones() as usize;
            loop {
                for slot in &mut candidates[0][count..count + 4] {
                    *slot = first + mask.trailing_zeros() as Candidate;
                    mask &= mask.wrapping_sub(1);
                }
                count = end.min(count + 4);
                if count == end {
                    break;
                }
            }
        }
        total
    }
}

/// A bit for each edge of a run that is nearly in line with the next of its polyline.
#[inline(always)]
fn unclear_bends<L: Lanes>(lanes: L, points: &[Point], clearance: Clearance, run: Run) -> u64 {
    let (mut padded, mut clear) = (None, 0);
    let corners = run.corners(points, &mut padded);
    for first in (0..FAN).step_by(L::WIDTH) {
        let own = &corners[first..];
        let bends =
            [load_points(lanes, own), load_points(lanes, &own[1..]), load_points(lanes, &own[2..])];
        clear |= u64::from(clearance.bends(lanes, bends)) << first;
    }
    !clear & ((1 << (run.edges().end.min(run.end - 1) - run.first)) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predicates::{Sign, orient2d};
    use crate::support::Context;
    use crate::testing::Random;
    use crate::topology::arrangement::Runs;

    #[test]
    fn every_instruction_set_finds_what_the_edges_do_one_pair_at_a_time() {
        let mut random = Random::new(32);
        for round in 0..120 {
            let size = [3.0, 9.0, 1e6][round % 3];
            let mut point = |_| [(); 2].map(|()| (random.unit() * size).floor() * 0.1);
            let mut points = Vec::from_iter(
                (0..3 + round).map(&mut point).map(|[x, y]| Point::from_finite(x, y)),
            );
            points.dedup();
            let (last, mut runs) = (points.len() as u32 - 1, Runs::default());
            runs.build(&points, [[0, last]].into_iter(), &Context::default());
            let (points, clearance) = (&points[..], Clearance::new(runs.largest));
            let sorted = |contacts: Contacts| {
                let mut list = Vec::from_iter(contacts.list.iter().map(|it| (it.site, it.point)));
                list.sort_unstable();
                list
            };

            let mut expected = Contacts::default();
            let edge = |number: u32| Edge { number, is_last: number + 1 == last };
            for (e, f) in (0..last).flat_map(|f| (0..f).map(move |e| (e, f))) {
                let (s, t) = (segment(points, e), segment(points, f));
                if e + 1 < f {
                    expected.meet_closely(points, clearance, edge(e), edge(f));
                } else if orient2d(s.start, s.end, t.end) == Sign::Zero {
                    expected.bend(points, clearance, edge(e), edge(f));
                }
            }
            let expected = sorted(expected);

            let found = Instructions::all().map(|instructions| {
                let (batch, mut found) = (&mut Batch::default(), Contacts::default());
                let (budget, contacts) = (&Budget::new(usize::MAX), &mut found);
                let mut scan = Scan { points, clearance, instructions, budget, batch, contacts };
                let feed = |scan: &mut Scan<'_>| runs.pairs(budget, &mut |a, b| scan.add(a, b));
                assert_eq!(scan.run(&runs.list, feed), GO_ON);
                sorted(found)
            });
            assert!(found.iter().all(|it| *it == found[0]));
            // A bend that all but runs back is a contact too.
            let is_bend = |it: &&([u32; 2], Point)| it.0[0] == it.0[1] && !expected.contains(it);
            assert!(found[0].iter().filter(|it| !is_bend(it)).eq(&expected), "{points:?}");
        }
    }
}
