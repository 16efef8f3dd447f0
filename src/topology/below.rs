//! The edge directly below a point, which tells what face the point is in.
//!
//! The ray leans as the (x, y) order does: it passes just right of the point, and so meets no vertex.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::arrangement::{NONE, Runs, segment};
use crate::all_pairs::Search;
use crate::all_pairs::status::{OUTSIDE, Status};
use crate::error::Error;
use crate::exact::{Number, Polynomial, Sign, cross, vector};
use crate::geometry::{Point, Segment, least};
use crate::index::Budget;
use crate::intersect::ExactPoint;
use crate::predicates::{compare_directions, orient2d};
use crate::support::{Context, GO_ON};

/// The steps that rays may take for each run and each point, before a sweep would be quicker.
const STEPS: usize = 256;

const RAYS_PER_THREAD: usize = 512;

/// For each of `queries`, the edge of `runs` directly below it, or [`NONE`]. An edge that has one of
/// the points starts there, in (x, y) order.
pub(super) fn edges_below(
    points: &[Point],
    runs: &Runs,
    queries: &[Point],
    found: &mut Vec<u32>,
    context: &Context<'_>,
) -> Result<(), Error> {
    let steps = STEPS.saturating_mul(runs.list.len() + queries.len() + STEPS);
    let shoot = |queries: &[Point], steps: usize, found: &mut Vec<u32>| {
        let budget = Budget::new(steps);
        found.extend(queries.iter().map_while(|&point| by_ray(points, runs, point, &budget)));
    };
    found.clear();
    let workers = context.workers(queries.len() / RAYS_PER_THREAD);
    if workers.size() == 1 {
        shoot(queries, steps, found);
    } else {
        let shares = workers.each(|worker| {
            let (own, mut found) =
                (queries.chunks(queries.len().div_ceil(workers.size())).nth(worker), Vec::new());
            shoot(own.unwrap_or_default(), steps, &mut found);
            found
        });
        *found = shares.concat();
    }
    if found.len() < queries.len() {
        *found = by_sweep(points, runs, queries, context)?;
    }
    Ok(())
}

fn by_ray(points: &[Point], runs: &Runs, point: Point, budget: &Budget) -> Option<u32> {
    let (mut best, floor) = ((NONE, Segment::default()), Cell::new(f64::MIN));
    let mut visit = |run: usize| {
        for edge in runs.list[run].edges() {
            let Segment { start, end } = segment(points, edge);
            if (start.x() <= point.x()) == (end.x() <= point.x()) {
                continue;
            }
            let line = Segment::new(start, end).ascending();
            if orient2d(line.start, line.end, point) == Sign::Positive
                && (best.0 == NONE || is_higher(line, best.1, point))
            {
                best = (edge, line);
                floor.set(least(start.y(), end.y()));
            }
        }
    };
    match &runs.tree {
        Some((forest, tree)) => {
            forest.downward(*tree, point, &floor, budget, &mut visit).continue_value()?
        }
        None => (0..runs.list.len()).for_each(visit),
    }
    Some(best.0)
}

/// Whether `s` is above `t` just right of `point`. Both ascend, and neither is upright.
fn is_higher(s: Segment, t: Segment, point: Point) -> bool {
    if s.start == t.start {
        return orient2d(t.start, t.end, s.end) == Sign::Positive;
    }
    match Height([s, t], point).sign() {
        Sign::Zero => orient2d(t.start, t.end, s.end) == Sign::Positive,
        sign => sign == Sign::Positive,
    }
}

/// How far one segment is above another at the x of a point, times both their widths.
struct Height([Segment; 2], Point);

impl Polynomial for Height {
    fn value<N: Number>(&self) -> N {
        let [(s_width, s_depth), (t_width, t_depth)] = self.0.map(|Segment { start, end }| {
            let along: [N; 2] = vector(start.to_array(), end.to_array());
            let depth = cross(&along, &vector(start.to_array(), self.1.to_array()));
            (along[0].clone(), depth)
        });
        t_depth.times(&s_width) - s_depth.times(&t_width)
    }
}

/// The same answers in O((n + k) log n) time, from the edges in order over each point where two meet.
fn by_sweep(
    points: &[Point],
    runs: &Runs,
    queries: &[Point],
    context: &Context<'_>,
) -> Result<Vec<u32>, Error> {
    // Segments of no length make a meeting of each query, and of each end of a polyline.
    let dot = |&point: &Point| Segment::new(point, point);
    let mut segments: Vec<Segment> = queries.iter().chain(queries).map(dot).collect();
    let mut edges = vec![NONE; segments.len()];
    for run in &runs.list {
        edges.extend(run.edges().chain([NONE; 2]));
        segments.extend(run.edges().map(|edge| segment(points, edge).ascending()));
        segments.extend([run.first, run.edges().end].map(|end| dot(&points[end as usize])));
    }
    let (mut status, mut slots) = (Status::<usize>::default(), vec![OUTSIDE; segments.len()]);
    let (mut found, mut leaving) = (vec![NONE; queries.len()], Vec::new());
    let search = Search::new(&segments)?.with_context(context.clone());
    let _never: ControlFlow<()> = search.for_each_point(|met| {
        let (point, mut below) = (met.point.rounded(), None);
        leaving.clear();
        for &member in met.segments.iter() {
            let (slot, end) = (slots[member], segments[member].end);
            // These are one run, so what is under the last to go is under them all.
            if slot != OUTSIDE {
                below = Some(status.below(slot));
                status.remove(slot);
            }
            if end != point || ExactPoint::from(end) != met.point {
                leaving.push(member);
            }
        }
        // If nothing arrives, this is a vertex, and `point` is exact.
        let is_below =
            |&it: &usize| orient2d(segments[it].start, segments[it].end, point) == Sign::Positive;
        let mut below = below.unwrap_or_else(|| status.last_where(is_below));
        for &query in met.segments.iter().filter(|&&it| it < queries.len() && below != OUTSIDE) {
            found[query] = edges[status[below]];
        }
        leaving.sort_by(|&a, &b| -> Ordering { compare_directions(segments[a], segments[b]) });
        for &member in &leaving {
            below = status.insert_above(below, member);
            slots[member] = below;
        }
        GO_ON
    })?;
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predicates::on_segment;
    use crate::testing::Random;

    #[test]
    fn rays_and_the_sweep_find_the_same_edges() {
        let mut random = Random::new(31);
        let mut hits = 0;
        for round in 0..300 {
            let mut point =
                |x: f64| Point::from_finite(random.integer(9) + x, random.integer(9) + x * 0.3);
            let mut points: Vec<Point> = (0..3 + round % 60).map(|_| point(0.0)).collect();
            let mut queries: Vec<Point> =
                (0..30).map(|it| point(f64::from(it % 2) * 0.5)).collect();
            points.dedup();
            let ends = (0..points.len() as u32 / 3).map(|it| [3 * it, 3 * it + 2]);
            queries.retain(|&it| {
                points.windows(2).all(|ends| !on_segment(it, Segment::new(ends[0], ends[1])))
            });
            let mut runs = Runs::default();
            runs.build(&points, ends, &Context::default());
            let swept = by_sweep(&points, &runs, &queries, &Context::default()).unwrap();
            for (&query, swept) in queries.iter().zip(swept) {
                let shot = by_ray(&points, &runs, query, &Budget::new(usize::MAX)).unwrap();
                assert_eq!(shot == NONE, swept == NONE);
                if shot != NONE {
                    let [s, t] = [shot, swept].map(|edge| segment(&points, edge).ascending());
                    assert!(!is_higher(s, t, query) && !is_higher(t, s, query), "{s:?} {t:?}");
                    hits += 1;
                }
            }
        }
        assert!(hits > 2_000, "{hits}");
    }
}
