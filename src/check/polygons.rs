//! The validity of a polygon or multipolygon whose rings have had their form checked.

use std::collections::HashSet;

use super::defect::{Defect, DefectKind, Flow, GO_ON, Report};
use super::nesting::{self, Knots};
use super::pace::{Pace, WORK_PER_ARM};
use super::rings::Rings;
use crate::geometry::{Chains, EdgeSource, Point};
use crate::index::ChainIndex;
use crate::support::DisjointSets;
use crate::topology::{Arm, Junction, for_each_contact};

/// A place where rings of one polygon meet as they may, with an edge of each.
struct Touch {
    place: Point,
    arms: Vec<Arm>,
}

pub(super) fn check(
    parts: &[Vec<Vec<[f64; 2]>>],
    first: EdgeSource,
    pace: &Pace<'_>,
    report: Report,
) -> Flow {
    let rings = Rings::new(parts, first, pace);
    let workers = pace.workers(rings.chains.points.len());
    let index = ChainIndex::new(&rings.chains, workers);
    let (mut knots, mut touches) = (Knots::default(), Vec::new());
    for_each_contact(&rings.chains, &index, workers, |junction| {
        pace.wait(WORK_PER_ARM * junction.arms.len())?;
        let mut sound = junction.bundles().count() == junction.arms.len();
        check_junction(junction, &mut |defect| {
            sound = false;
            report(defect)
        })?;
        if sound {
            touches.extend(rings.touches(junction));
        } else {
            knots.tie(junction.arms.iter().flat_map(|arm| rings.keys(arm.chain)));
        }
        GO_ON
    })?;
    let strays = nesting::check(&rings, &index, &knots, pace, report)?;
    check_connection(&rings.chains, &touches, &strays, report)
}

impl Rings {
    fn touches(&self, junction: &Junction) -> Vec<Touch> {
        let mut arms = junction.arms.clone();
        arms.retain(|arm| self.chains.list[arm.chain].closed);
        arms.sort_by_key(|arm| arm.chain);
        arms.dedup_by_key(|arm| arm.chain);
        let groups = arms.chunk_by(|a, b| self.polygon_of[a.chain] == self.polygon_of[b.chain]);
        let touch = |arms: &[Arm]| Touch { place: junction.place, arms: arms.to_vec() };
        groups.filter(|arms| arms.len() > 1).map(touch).collect()
    }
}

/// A pass that overlaps another is reported for that alone: the foot of a spike is no second defect.
fn check_junction(junction: &Junction, report: Report) -> Flow {
    let crosses = junction.report_edge_defects(DefectKind::SelfIntersection, report)?;
    if crosses || junction.arms.len() < 4 {
        return GO_ON;
    }
    let mut arms = junction.lone_arms();
    arms.retain(|arm| !arm.at_end);
    if let Some((a, b)) = crossing_rings(&arms) {
        report(junction.defect_within(DefectKind::SelfIntersection, a, b))?;
    }
    arms.sort_unstable_by_key(|arm| (arm.pass, std::cmp::Reverse(arm.edge)));
    arms.dedup_by_key(|arm| arm.pass);
    for passes in arms.chunk_by(|a, b| a.chain == b.chain) {
        if let [a, b, ..] = passes {
            report(junction.defect_within(DefectKind::RingSelfIntersection, a, b))?;
        }
    }
    GO_ON
}

/// Two passes of different rings that cross. Going round, passes that do not cross open and close
/// as brackets do.
fn crossing_rings(arms: &[Arm]) -> Option<(&Arm, &Arm)> {
    let (mut stack, mut open) = (Vec::<&Arm>::new(), HashSet::new());
    for arm in arms {
        if open.insert(arm.pass) {
            stack.push(arm);
            continue;
        }
        if let Some(&inner) = stack.last().filter(|inner| inner.chain != arm.chain) {
            return Some((inner, arm));
        }
        open.remove(&arm.pass);
        while stack.pop_if(|inner| !open.contains(&inner.pass)).is_some() {}
    }
    None
}

/// Reports each touch that joins rings which were already joined: the loop cuts the interior.
fn check_connection(
    chains: &Chains,
    touches: &[Touch],
    strays: &HashSet<usize>,
    report: Report,
) -> Flow {
    let mut joined = DisjointSets::new(chains.list.len());
    for Touch { place, arms } in touches {
        let mut arms = arms.iter().filter(|arm| !strays.contains(&arm.chain));
        let Some(first) = arms.next() else { continue };
        let mut closes_loop = None;
        for arm in arms {
            let were_apart = joined.unite(first.chain as u32, arm.chain as u32);
            closes_loop = closes_loop.or((!were_apart).then_some(arm));
        }
        if let Some(arm) = closes_loop {
            let [a, b] = [first, arm].map(|arm| chains.source(arm.edge));
            report(Defect::new(DefectKind::DisconnectedInterior, *place, a).with(b))?;
        }
    }
    GO_ON
}
