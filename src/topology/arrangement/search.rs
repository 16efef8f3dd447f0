//! Finding the contacts of all strands: by their boxes, or, where those overlap too much, by the
//! search whose time follows the answer.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::clearance::Clearance;
use super::contacts::{Contact, Contacts, Edge};
use super::graph::{Position, is_inside, segment};
use super::runs::{Run, Runs};
use crate::all_pairs::{MeetingPoint, Search};
use crate::error::Error;
use crate::geometry::{Point, Segment};
use crate::index::{APART, Budget, FAN, load_points, slots};
use crate::intersect::{ExactPoint, Kind, kind};
use crate::predicates::compare_directions;
use crate::support::vector::{Instructions, Kernel, Lanes};
use crate::support::{Context, GO_ON, Halt, reserve};

/// The steps that the search by boxes may take: so many for each run, and so many more. That also
/// bounds its contacts, of which m edges through one point have m²/2.
const STEPS: [usize; 2] = [128 * FAN, 1 << 23];

/// Fewer runs than this are searched in one go.
const FEW_RUNS: usize = 2048;

/// Adds the contacts between the runs. Returns false, having added only some, if that takes too much
/// time or memory.
pub(super) fn by_boxes(
    points: &[Point],
    runs: &Runs,
    contacts: &mut Contacts,
    context: &Context<'_>,
) -> Result<bool, Halt> {
    let steps = runs.list.len().saturating_mul(STEPS[0]).saturating_add(STEPS[1]);
    let (clearance, instructions) = (Clearance::new(runs.largest), Instructions::widest());
    let scan = Scan { points, clearance, instructions };
    let Some((forest, tree)) = runs.tree.as_ref().filter(|_| runs.list.len() >= FEW_RUNS) else {
        let budget = &Budget::new(steps);
        scan.within(&runs.list, contacts);
        let visit = &mut |a, b| scan.between(a, b, contacts, budget);
        return Ok(runs.pairs(budget, visit).is_continue());
    };

    let (subtrees, spent) = (forest.subtrees(*tree), AtomicUsize::new(0));
    let share = runs.list.len().div_ceil(subtrees.len());
    let search = |(): &mut (), task: usize| {
        let (own, mut found) = (subtrees[task], Contacts::default());
        let allowed = steps.saturating_sub(spent.load(Ordering::Relaxed));
        let budget = &Budget::new(allowed);
        scan.within(runs.list.chunks(share).nth(task).unwrap_or_default(), &mut found);
        let visit =
            &mut |a: usize, b: usize| scan.between(runs.list[a], runs.list[b], &mut found, budget);
        let mut later = subtrees[task + 1..].iter().filter(|it| it.bounds.meets(own.bounds));
        let is_done = forest.pairs_within(own, budget, visit).is_continue()
            && later.all(|&other| forest.pairs_between(own, other, budget, visit).is_continue());
        let used = if is_done { allowed - budget.left() } else { allowed };
        spent.fetch_add(used, Ordering::Relaxed);
        Ok::<_, Halt>(is_done.then_some(found))
    };
    let Some(found) = context.map(subtrees.len(), 1, || (), search)?.into_iter().collect() else {
        return Ok(false);
    };
    let found: Vec<Contacts> = found;
    if reserve(&mut contacts.list, found.iter().map(|it| it.list.len()).sum()).is_err() {
        return Ok(false);
    }
    for part in found {
        contacts.list.extend(part.list);
        contacts.crowded.extend(part.crowded);
    }
    Ok(true)
}

/// Whether a great many contacts seem to be one point, which the search by points takes as one.
#[inline]
fn is_piling_up(list: &[Contact]) -> bool {
    const MANY: usize = 1 << 19;
    let point = |back: usize| list[list.len() - 1 - back].point;
    list.len() > MANY && (1..=8).all(|step| point(step * (MANY / 8 - 1)) == point(0))
}

#[derive(Clone, Copy)]
struct Scan<'a> {
    points: &'a [Point],
    clearance: Clearance,
    instructions: Instructions,
}

impl Scan<'_> {
    /// The contacts within each run, and at the bend that follows it.
    fn within(self, runs: &[Run], contacts: &mut Contacts) {
        self.instructions.run(Within { scan: self, runs, contacts });
    }

    #[inline]
    fn between(self, a: Run, b: Run, contacts: &mut Contacts, budget: &Budget) -> ControlFlow<()> {
        let runs = if a.first < b.first { [a, b] } else { [b, a] };
        // Two edges have at most four contacts.
        if reserve(&mut contacts.list, 4 * FAN * FAN).is_err() || is_piling_up(&contacts.list) {
            return ControlFlow::Break(());
        }
        budget.spend(self.instructions.run(Between { scan: self, runs, contacts }))?;
        GO_ON
    }

    /// Tests those of the `wanted` pairs of an edge of each run whose boxes meet, and gives them.
    #[inline(always)]
    fn test<L: Lanes>(
        self,
        lanes: L,
        [a, b]: [Run; 2],
        wanted: u64,
        contacts: &mut Contacts,
    ) -> u64 {
        let rows = u64::MAX >> (64 - FAN * a.edges().len());
        let columns = ((1 << b.edges().len()) - 1) * (u64::MAX / 0xff);
        let near = a.boxes(self.points).meeting_each_on(&b.boxes(self.points), lanes);
        let pairs = near & wanted & rows & columns;
        for (i, j) in slots(pairs) {
            let (e, f) = (edge(a, a.first + i as u32), edge(b, b.first + j as u32));
            contacts.meet(self.points, self.clearance, e, f);
        }
        pairs
    }
}

#[inline(always)]
fn edge(run: Run, number: u32) -> Edge {
    Edge { number, is_last: number + 1 == run.end }
}

struct Within<'a> {
    scan: Scan<'a>,
    runs: &'a [Run],
    contacts: &'a mut Contacts,
}

impl Kernel for Within<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (Self { scan, runs, contacts }, mut padded) = (self, None);
        for &run in runs {
            let (corners, mut clear) = (run.corners(scan.points, &mut padded), 0);
            let bends = run.edges().end.min(run.end - 1) - run.first;
            for first in (0..FAN).step_by(L::WIDTH).take_while(|&it| it < bends as usize) {
                let own = &corners[first..];
                let [a, b, c] = [
                    load_points(lanes, own),
                    load_points(lanes, &own[1..]),
                    load_points(lanes, &own[2..]),
                ];
                clear |= scan.clearance.bends(lanes, [a, b, c]) << first;
            }
            for (_, bend) in slots((!clear & ((1 << bends) - 1)).into()) {
                let [e, f] = [0, 1].map(|next| edge(run, run.first + bend as u32 + next));
                contacts.bend(scan.points, scan.clearance, e, f);
            }
            if run.edges().len() > 2 {
                scan.test(lanes, [run; 2], APART, contacts);
            }
        }
    }
}

struct Between<'a> {
    scan: Scan<'a>,
    /// In the order of their edges.
    runs: [Run; 2],
    contacts: &'a mut Contacts,
}

impl Kernel for Between<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u64 {
        let Self { scan, runs: [a, b], contacts } = self;
        let bend = u64::from(a.edges().end == b.first) << (FAN * (FAN - 1));
        scan.test(lanes, [a, b], !bend, contacts)
    }
}

/// Adds one contact for each point where the runs meet, in O((n + k) log n) time.
pub(super) fn by_points(
    points: &[Point],
    runs: &Runs,
    contacts: &mut Contacts,
    context: &Context<'_>,
) -> Result<(), Error> {
    let mut edges: Vec<u32> = runs.list.iter().flat_map(|run| run.edges()).collect();
    edges.sort_unstable();
    let segments: Vec<Segment> = edges.iter().map(|&edge| segment(points, edge)).collect();
    let mut positions: Vec<Position> = Vec::new();
    let search = Search::new(&segments)?.with_context(context.clone());
    let flow = search.for_each_point(|found| {
        let MeetingPoint { point: exact, segments: members, .. } = found;
        if let Err(error) =
            reserve(&mut contacts.list, 1).and(reserve(&mut contacts.others, members.len()))
        {
            return ControlFlow::Break(error);
        }
        let point = exact.rounded();
        let ends_here = |&it: &usize| segments[it].start == point || segments[it].end == point;
        let is_vertex = members.iter().any(ends_here) && ExactPoint::from(point) == *exact;
        positions.clear();
        positions.extend(members.iter().map(|&it| match segments[it] {
            Segment { start, .. } if is_vertex && start == point => 2 * edges[it],
            Segment { end, .. } if is_vertex && end == point => 2 * edges[it] + 2,
            _ => 2 * edges[it] + 1,
        }));
        let first = segments[members[0]];
        let site = match positions[..] {
            [a, b] if a == b => {
                let back = Segment::new(first.end, first.start);
                compare_directions(back, segments[members[1]]).is_eq().then_some([a; 2])
            }
            _ if is_vertex => positions.iter().find(|&&it| !is_inside(it)).map(|&it| [it; 2]),
            _ => (members.iter().zip(&positions))
                .find(|&(&it, _)| kind(first, segments[it]) == Some(Kind::Cross))
                .map(|(_, &other)| [positions[0], other]),
        };
        if let Some(site) = site {
            let number = contacts.list.len() as u32;
            let others = positions.iter().filter(|it| !site.contains(it));
            contacts.others.extend(others.map(|&position| (position, number)));
            contacts.list.push(Contact { point, site });
        }
        ControlFlow::Continue(())
    })?;
    flow.break_value().map_or(Ok(()), |error| Err(error.into()))
}
