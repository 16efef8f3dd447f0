//! The answers of a search that are points.

use std::ops::ControlFlow;

use super::boxes::Goal;
use super::engine::{Consumer, Run, Take};
use super::pair::{Found, Kinds};
use super::pairs::{BATCH, meeting_of};
use super::sink::Request;
use super::sweep::{Overlaps, Sweep, sweep};
use super::{Engine, Error, Search};
use crate::exact::Enclosure;
use crate::geometry::Point;
use crate::intersect::ExactPoint;
use crate::predicates::ImplicitPoint;
use crate::support::{Flow, Growth, Halt, ensure_room, reserve};

/// Up to this many arms at a point, it is quickest to go through its pairs.
const FEW_ARMS: usize = 12;

/// A place where segments meet: the one point of a pair, or an end of an overlap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MeetingPoint {
    /// Where it is.
    pub point: ExactPoint,
    /// The segments that meet there, ascending; of two sets, those of the first.
    pub segments: Vec<usize>,
    /// Of two sets, the segments of the other that meet there, ascending.
    pub other_segments: Vec<usize>,
}

/// Is given each point, with the scene's segments that meet there: in any order, perhaps repeated.
type Visitor<'a> = dyn FnMut(&Run<'_>, &dyn Fn() -> ImplicitPoint, &mut Vec<u32>) -> Flow + 'a;

impl Search<'_> {
    /// How many distinct points there are.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn count_points(&self) -> Result<u64, Error> {
        let mut count = 0;
        self.visit_points(&mut |_, _, _| {
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    /// The distinct points of the selected pairs, in exact (x, y) order, each with the segments of
    /// those pairs. A thousand segments through one point are half a million pairs, but one point.
    ///
    /// # Errors
    /// If it is cancelled, or memory cannot hold them.
    pub fn points(&self) -> Result<Vec<MeetingPoint>, Error> {
        let (mut points, mut growth, mut listed) = (Vec::new(), Growth::default(), 0);
        let flow = self.for_each_point(|point| {
            listed += point.segments.len() + point.other_segments.len() + 2;
            if reserve(&mut points, 1).and(growth.check(listed * size_of::<usize>())).is_err() {
                return ControlFlow::Break(());
            }
            points.push(point.clone());
            ControlFlow::Continue(())
        })?;
        if flow.is_break() { Err(Error::OutOfMemory) } else { Ok(points) }
    }

    /// Calls `visit` with each of the [`points`](Self::points), in order, until it breaks.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn for_each_point<B>(
        &self,
        mut visit: impl FnMut(&MeetingPoint) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let mut flow = ControlFlow::Continue(());
        let point = Point::default().into();
        let mut shown = MeetingPoint { point, segments: Vec::new(), other_segments: Vec::new() };
        self.visit_points(&mut |run, place, members| {
            members.sort_unstable();
            members.dedup();
            shown.point = ExactPoint(place());
            shown.segments.clear();
            shown.other_segments.clear();
            for member in members.iter().map(|&member| member as usize) {
                let other = run.scene.is_other(member);
                let list = if other { &mut shown.other_segments } else { &mut shown.segments };
                list.push(run.scene.position(member));
            }
            flow = visit(&shown);
            if flow.is_break() { Err(Halt) } else { Ok(()) }
        })?;
        Ok(flow)
    }

    fn visit_points(&self, visit: &mut Visitor<'_>) -> Result<(), Error> {
        let mut visit = |run: &Run<'_>,
                         place: &dyn Fn() -> ImplicitPoint,
                         members: &mut Vec<u32>| match self.window {
            Some(window) if !window.holds(place()) => Ok(()),
            _ => visit(run, place, members),
        };
        // The sweep gives points in order, but pays for every meeting, selected or not.
        let run = self.start();
        if (run.engine == Engine::Boxes || !self.keeps_all(&run))
            && run.starts_with_scan()
            && let Some(pairs) = run.monitor.conclude(self.scan_few_pairs(&run))?
        {
            return Ok(run.monitor.conclude(group_by_point(&run, &pairs, &mut visit))?);
        }
        let run = Run { monitor: run.context.monitor(), ..run };
        Ok(run.monitor.conclude(self.sweep_points(&run, &mut visit))?)
    }

    fn keeps_all(&self, run: &Run<'_>) -> bool {
        self.kinds == Kinds::ALL && !self.has_filter() && run.scene.boundary.is_none()
    }

    /// The selected pairs, unless the scan gives up, or they are too many to hold and sort.
    fn scan_few_pairs(&self, run: &Run<'_>) -> Flow<Option<Vec<Found>>> {
        let segments = run.scene.segments.len();
        let most = match (run.engine, run.scene.boundary) {
            (Engine::Boxes, _) => usize::MAX,
            // Here the sweep would also pay for the meetings inside each set.
            (_, Some(_)) => segments.saturating_mul(8).max(1 << 20),
            (_, None) => segments / 2,
        };
        let mut pairs = Vec::new();
        let (_, leftover) = run.scan(
            Goal::Points,
            &mut Consumer {
                request: Request { kinds: self.kinds, batch: BATCH },
                digest: &|found| {
                    found.iter().copied().filter(|&found| self.accepts(&run.scene, found)).collect()
                },
                take: Take::Anywhere(&mut |batch: Vec<Found>| {
                    reserve(&mut pairs, batch.len()).map_err(|_| Halt)?;
                    pairs.extend(batch);
                    if pairs.len() > most { Err(Halt) } else { Ok(()) }
                }),
            },
        )?;
        let fits = || pairs.len() < 1 << 16 || ensure_room(pairs.len() * size_of::<Spot>()).is_ok();
        Ok((leftover.is_none() && fits()).then_some(pairs))
    }

    fn sweep_points(&self, run: &Run<'_>, visit: &mut Visitor<'_>) -> Flow {
        let (scene, keeps_all) = (&run.scene, self.keeps_all(run));
        let mut members = Vec::new();
        let mut listed = vec![false; if keeps_all { 0 } else { scene.segments.len() }];
        sweep(&mut Sweep::default(), scene.for_engines(), (&run.monitor, [0, 1]), &mut |event| {
            members.clear();
            if keeps_all {
                members.extend(event.members());
            } else if event.arms() > FEW_ARMS {
                let accepts = |a, b, kind| self.accepts(scene, Found::new(a, b, kind));
                event.select_members(self.kinds, scene.boundary, accepts, &mut members)?;
            } else {
                event.for_each_pair(Overlaps::AtBothEnds, |a, b, kind| {
                    let wanted = self.kinds.has(kind) && scene.may_pair(a as usize, b as usize);
                    if wanted && self.accepts(scene, Found::new(a, b, kind)) {
                        let mut list =
                            |&id: &u32| !std::mem::replace(&mut listed[id as usize], true);
                        members.extend([a, b].into_iter().filter(&mut list));
                    }
                    Ok(())
                })?;
                members.iter().for_each(|&member| listed[member as usize] = false);
            }
            if members.is_empty() {
                return Ok(());
            }
            visit(run, &|| event.place(&scene.segments), &mut members)
        })
    }
}

/// One place of one pair: its point, or one end of its overlap.
struct Spot {
    enclosures: [Enclosure; 2],
    pair: Found,
    end: usize,
}

/// Sorts the places of `pairs` exactly, and visits each distinct one.
fn group_by_point(run: &Run<'_>, pairs: &[Found], visit: &mut Visitor<'_>) -> Flow {
    let places = |pair| meeting_of(&run.scene, pair).into_points().map(|point| point.0);
    let place = |spot: &Spot| places(spot.pair).nth(spot.end).expect("spots are made of places");
    let compare = |a: &Spot, b: &Spot| {
        ImplicitPoint::compare(&a.enclosures, &b.enclosures, || [place(a), place(b)])
    };

    let mut spots = Vec::with_capacity(pairs.len());
    for &pair in pairs {
        let spot =
            |(end, place): (usize, ImplicitPoint)| Spot { enclosures: place.enclose(), pair, end };
        spots.extend(places(pair).enumerate().map(spot));
    }
    spots.sort_unstable_by(compare);

    let mut members = Vec::new();
    for group in spots.chunk_by(|a, b| compare(a, b).is_eq()) {
        members.clear();
        members.extend(group.iter().flat_map(|spot| spot.pair.positions()).map(|id| id as u32));
        visit(run, &|| place(&group[0]), &mut members)?;
    }
    Ok(())
}
