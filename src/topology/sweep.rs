//! A sweep over junctions that knows, for each edge, what covers the face above it.
//!
//! A closed chain has an even number of arms at every junction, so a face's cover is that of the
//! face below with the chain between them toggled, whichever way one gets there. That holds for
//! rings that cross, too. Open chains bound nothing, and are left out.

use super::cover::Cover;
use super::junction::Junction;
use crate::all_pairs::status::{OUTSIDE, Slot, Status};
use crate::geometry::{Chains, Segment};
use crate::predicates::{Sign, orient2d};

#[derive(Default)]
struct Active {
    /// From its lesser end to its greater.
    segment: Segment,
    above: Cover,
}

pub(crate) struct Sweep {
    /// The edges that have started and not ended, bottom to top. `OUTSIDE` has an empty cover.
    status: Status<Active>,
    /// For each active edge, where it is.
    slots: Vec<Slot>,
}

impl Sweep {
    pub(crate) fn new(chains: &Chains) -> Self {
        Self { status: Status::default(), slots: vec![OUTSIDE; chains.points.len()] }
    }

    /// Moves past the next junction. `toggle` gives the cover on the other side of a chain.
    pub(crate) fn advance(&mut self, junction: &Junction, toggle: impl Fn(&Cover, usize) -> Cover) {
        let Junction { chains, place, arms } = junction;
        let bounding = || arms.iter().filter(|arm| chains.list[arm.chain].closed);
        if let [leaving, arriving] = &arms[..]
            && junction.is_bend()
            && bounding().count() == 2
        {
            self.slots[leaving.edge] = self.slots[arriving.edge];
            self.status[self.slots[leaving.edge]].segment =
                chains.segment(leaving.edge).ascending();
            return;
        }

        // The arriving edges are one run, so what is under the last to go is under them all.
        let mut below = None;
        for arm in bounding().filter(|arm| !arm.outgoing) {
            below = Some(self.status.below(self.slots[arm.edge]));
            self.status.remove(self.slots[arm.edge]);
        }
        let mut previous_chain = None;
        for arm in bounding().filter(|arm| arm.outgoing) {
            // If nothing arrives, the junction is a vertex, and `place` is exact.
            let is_below = |Active { segment, .. }: &Active| {
                orient2d(segment.start, segment.end, *place) == Sign::Positive
            };
            let under = below.unwrap_or_else(|| self.status.last_where(is_below));
            let segment = chains.segment(arm.edge).ascending();
            // Past both sides of one corner, the face is the one below it.
            let above = match previous_chain.replace(arm.chain) {
                Some(chain) if chain == arm.chain => {
                    self.status[self.status.below(under)].above.clone()
                }
                _ => toggle(&self.status[under].above, arm.chain),
            };
            self.slots[arm.edge] = self.status.insert_above(under, Active { segment, above });
            below = Some(self.slots[arm.edge]);
        }
    }

    /// The cover above an edge that has just left a junction. Of edges that overlap, the last arm's
    /// is that of the face.
    pub(crate) fn above(&self, edge: usize) -> &Cover {
        &self.status[self.slots[edge]].above
    }
}
