//! Bentley–Ottmann, with no assumption of general position.
//!
//! Events are points in exact (x, y) order, so a vertical is just the steepest segment. No segment is
//! ever cut: a crossing stays the pair of input segments that makes it. After each event:
//!
//! 1. the status holds, bottom to top, the segments that have started and not ended;
//! 2. neighbours that run along each other are marked as bundled;
//! 3. neighbours that cross after the event have that crossing in the queue, and no others do.
//!
//! The segments through an event are therefore one run of the status. The run leaves reversed, less
//! those that end and with those that start, and only its two outer gaps can have new crossings.

mod endpoints;
mod event;
mod gather;
mod invariants;
mod partners;
mod queue;
pub(crate) mod status;

use endpoints::Endpoints;
use event::Arm;
pub(super) use event::{Event, Overlaps};
use queue::Queue;
use status::{OUTSIDE, Slot, Status};

use crate::exact::Crossing;
use crate::geometry::{Point, Segment};
use crate::predicates::{ImplicitPoint, Sign, orient2d};
use crate::support::{Flow, Monitor};

/// The hook is told of progress after this many arms, which take about a millisecond.
const ARMS_BETWEEN_REPORTS: usize = 1 << 14;

/// Visits, in (x, y) order, each point that is a crossing, or an endpoint that another segment holds.
/// The monitor is given with how many sweeps of the job come before this one, and how many it has.
pub(super) fn sweep(
    sweep: &mut Sweep,
    segments: &[Segment],
    (monitor, [before, all]): (&Monitor<'_>, [usize; 2]),
    visit: &mut dyn FnMut(&Event<'_>) -> Flow,
) -> Flow {
    monitor.report(before, all)?;
    sweep.start(segments);
    let mut unreported = 0;
    while let Some(step) = sweep.advance() {
        let (done, total) = sweep.endpoints.progress();
        let progress =
            (before.saturating_mul(total).saturating_add(done), all.saturating_mul(total));
        unreported += 1;
        if let Step::Gathered(below) = step {
            let Sweep { arriving, leaving, dots, .. } = &*sweep;
            let event = Event { arriving, leaving, dots, monitor, progress };
            let arms = event.arms();
            if arms > 1 {
                visit(&event)?;
            }
            unreported += arms;
            let place = cfg!(debug_assertions).then(|| event.place(segments));
            sweep.replace_run(below);
            if let Some(place) = place {
                invariants::check(sweep, below, sweep.leaving.len(), place);
            }
        }
        if unreported > ARMS_BETWEEN_REPORTS {
            unreported = 0;
            monitor.report(progress.0, progress.1)?;
        }
    }
    Ok(())
}

/// What became of the next point.
enum Step {
    /// It was a loose end, which meets nothing, and the sweep is past it.
    Passed,
    /// It is in hand, and its run is above this slot.
    Gathered(Slot),
}

/// A segment in the status.
#[derive(Clone, Copy, Debug, Default)]
struct Active {
    /// From its lesser end to its greater.
    segment: Segment,
    rank: u32,
    /// It runs along its upper neighbour.
    bundled: bool,
}

/// Which side of a segment a point is on: above is positive.
#[inline(always)]
fn side(segment: Segment, point: Point) -> Sign {
    orient2d(segment.start, segment.end, point)
}

/// Once it has run to its end, it can run again in the same memory.
#[derive(Default)]
pub(super) struct Sweep {
    endpoints: Endpoints,
    status: Status<Active>,
    queue: Queue,
    /// By rank, where an active segment is.
    slots: Vec<Slot>,
    /// The last segment to be inserted, if it is still there.
    finger: Slot,
    /// The insertion before was next to it, as in hatching, so the next may be too.
    finger_leads: bool,
    /// The event in hand, as it is shown.
    arriving: Vec<Arm>,
    leaving: Vec<Arm>,
    dots: Vec<u32>,
    /// What replaces the event's run in the status.
    successors: Vec<Active>,
}

impl Sweep {
    /// A sweep that has ended leaves its status and its queue empty.
    fn start(&mut self, segments: &[Segment]) {
        self.endpoints.reset(segments);
        self.slots.clear();
        self.slots.resize(segments.len(), OUTSIDE);
        (self.finger, self.finger_leads) = (OUTSIDE, false);
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<Step> {
        let vertex = self.endpoints.next();
        match self.queue.first_before(vertex) {
            Some(slot) => Some(Step::Gathered(self.gather_crossing(slot))),
            None => vertex.map(|vertex| self.advance_to_vertex(vertex)),
        }
    }

    #[inline(always)]
    fn advance_to_vertex(&mut self, point: Point) -> Step {
        let (starting, ending) = self.endpoints.take(point);
        // The run lies strictly between `below` and `above`.
        let (mut below, mut above) = match ending.map(|rank| self.slots[rank]) {
            Some(slot) => (self.status.below(slot), self.status.above(slot)),
            None => {
                let below = self.search(point);
                (below, self.status.above(below))
            }
        };
        let mut run = usize::from(ending.is_some());
        while ending.is_some() && self.holds(below, point) {
            (below, run) = (self.status.below(below), run + 1);
        }
        while self.holds(above, point) {
            (above, run) = (self.status.above(above), run + 1);
        }
        if run + starting.len() > 1 {
            self.gather_vertex(point, below, run, starting);
            return Step::Gathered(below);
        }

        let enters = run == 0 && self.endpoints.segments[starting.start].end != point;
        if enters {
            let slot = self.insert_above(below, self.active(starting.start));
            self.schedule(slot);
        } else if run == 1 {
            self.remove_above(below);
        }
        self.schedule(below);
        if cfg!(debug_assertions) {
            invariants::check(self, below, usize::from(enters), ImplicitPoint::Vertex(point));
        }
        Step::Passed
    }

    #[inline(always)]
    fn holds(&self, slot: Slot, point: Point) -> bool {
        let segment = self.status[slot].segment;
        slot != OUTSIDE && (segment.end == point || side(segment, point) == Sign::Zero)
    }

    #[inline(always)]
    fn active(&self, rank: usize) -> Active {
        Active { segment: self.endpoints.segments[rank], rank: rank as u32, bundled: false }
    }

    /// The highest slot whose segment is below `point`.
    #[inline(always)]
    fn search(&mut self, point: Point) -> Slot {
        let is_below = |active: &Active| side(active.segment, point) == Sign::Positive;
        let (status, finger) = (&mut self.status, self.finger);
        if self.finger_leads && finger != OUTSIDE {
            let over = is_below(&status[finger]);
            let next = if over { status.above(finger) } else { status.below(finger) };
            if next == OUTSIDE || is_below(&status[next]) != over {
                return if over { finger } else { next };
            }
        }
        let below = status.last_where(is_below);
        self.finger_leads = below == finger || status.above(below) == finger;
        below
    }

    /// Puts the successors in place of the run above `below`. They take over its slots, so a line
    /// that goes on, or a crossing, leaves the tree as it is.
    #[inline(always)]
    fn replace_run(&mut self, below: Slot) {
        let (old, new) = (self.arriving.len(), self.successors.len());
        let mut top = below;
        for index in 0..new {
            let active = self.successors[index];
            if index > 0 {
                self.queue.remove(top);
            }
            if index < old {
                top = self.status.above(top);
                self.status[top] = active;
                self.slots[active.rank as usize] = top;
            } else {
                top = self.insert_above(top, active);
            }
        }
        for _ in new..old {
            self.remove_above(top);
        }
        self.schedule(below);
        if top != below {
            self.schedule(top);
        }
    }

    #[inline(always)]
    fn insert_above(&mut self, below: Slot, active: Active) -> Slot {
        self.finger = self.status.insert_above(below, active);
        self.slots[active.rank as usize] = self.finger;
        self.finger
    }

    #[inline(always)]
    fn remove_above(&mut self, below: Slot) {
        let slot = self.status.above(below);
        self.queue.remove(slot);
        self.status.remove(slot);
        if self.finger == slot {
            self.finger = OUTSIDE;
        }
    }

    /// Queues the crossing of the segment at `slot` with its upper neighbour, if one is ahead.
    ///
    /// The two are strictly apart at the event. So they cross ahead exactly when the one that ends
    /// first ends strictly on the other's far side.
    #[inline(always)]
    fn schedule(&mut self, slot: Slot) {
        let above = self.status.above(slot);
        if slot != OUTSIDE && above != OUTSIDE {
            let (low, high) = (self.status[slot].segment, self.status[above].segment);
            let (line, end, far_side) = std::hint::select_unpredictable(
                low.end <= high.end,
                (&high, &low.end, Sign::Positive),
                (&low, &high.end, Sign::Negative),
            );
            if side(*line, *end) == far_side {
                return self.queue.set(slot, Crossing([low, high]));
            }
        }
        self.queue.remove(slot);
    }
}
