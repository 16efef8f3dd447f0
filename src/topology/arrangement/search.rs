//! Finding the contacts of all strands: by their boxes, or, where those overlap too much, by the
//! search whose time follows the answer.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::batch::{Batch, Scan};
use super::clearance::Clearance;
use super::contacts::{Contact, Contacts};
use super::graph::{Position, is_inside, segment};
use super::runs::Runs;
use crate::all_pairs::{MeetingPoint, Search};
use crate::error::Error;
use crate::geometry::{Point, Segment};
use crate::index::{Budget, FAN};
use crate::intersect::{ExactPoint, Kind, kind};
use crate::predicates::compare_directions;
use crate::support::vector::Instructions;
use crate::support::{Context, Halt, reserve};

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
    batch: &mut Batch,
    contacts: &mut Contacts,
    context: &Context<'_>,
) -> Result<bool, Halt> {
    let steps = runs.list.len().saturating_mul(STEPS[0]).saturating_add(STEPS[1]);
    let (clearance, instructions) = (Clearance::new(runs.largest), Instructions::widest());
    let Some((forest, tree)) = runs.tree.as_ref().filter(|_| runs.list.len() >= FEW_RUNS) else {
        let budget = &Budget::new(steps);
        let feed = |scan: &mut Scan<'_>| runs.pairs(budget, &mut |a, b| scan.add(a, b));
        let mut scan = Scan { points, clearance, instructions, budget, batch, contacts };
        return Ok(scan.run(&runs.list, feed).is_continue());
    };

    let (subtrees, spent) = (forest.subtrees(*tree), AtomicUsize::new(0));
    let share = runs.list.len().div_ceil(subtrees.len());
    let search = |batch: &mut Batch, task: usize, contacts: &mut Contacts| {
        let allowed = steps.saturating_sub(spent.load(Ordering::Relaxed));
        let budget = &Budget::new(allowed);
        let feed = |scan: &mut Scan<'_>| {
            let visit = &mut |a: usize, b: usize| scan.add(runs.list[a], runs.list[b]);
            forest.share_of_pairs::<false>(&subtrees[task..], budget, visit)
        };
        let own = runs.list.chunks(share).nth(task).unwrap_or_default();
        let is_done = Scan { points, clearance, instructions, budget, batch, contacts }
            .run(own, feed)
            .is_continue();
        spent.fetch_add(if is_done { allowed - budget.left() } else { allowed }, Ordering::Relaxed);
        is_done
    };
    if context.workers(subtrees.len()).size() == 1 {
        for task in 0..subtrees.len() {
            context.report(task, subtrees.len())?;
            if !search(batch, task, contacts) {
                return Ok(false);
            }
        }
        return Ok(true);
    }
    let search = |batch: &mut Batch, task: usize| {
        let mut found = Contacts::default();
        Ok::<_, Halt>(search(batch, task, &mut found).then_some(found))
    };
    let Some(found) = context.map(subtrees.len(), 1, Batch::default, search)?.into_iter().collect()
    else {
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
