//! Which rings lie inside which.
//!
//! A ring that neither crosses nor overlaps another lies wholly inside it or wholly outside, so one
//! probe tells: a point just past the ring's least vertex, along its edge. No midpoint is computed.

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};

use super::defect::{Defect, DefectKind, Flow, GO_ON, Report};
use super::pace::{Pace, WORK_PER_ARM};
use super::rings::{Polygon, Rings, Shell};
use crate::index::{Budget, ChainIndex};
use crate::intersect::Location;
use crate::topology::{Cover, Sweep, for_each_junction};

/// How many of the rings or polygons around a probe are tried, for one that it is not knotted with.
/// It bounds the work on a heap of copies, which have their defects already.
const TRIES: usize = 16;

/// The junctions at which a self-intersection was found. Rings that share one are not tested for
/// nesting: "inside" means nothing for them.
#[derive(Default)]
pub(super) struct Knots {
    /// For the key of a ring or polygon, its knots in ascending order.
    by_key: HashMap<usize, Vec<usize>>,
    count: usize,
}

impl Knots {
    pub(super) fn tie(&mut self, keys: impl Iterator<Item = usize>) {
        for key in keys {
            let knots = self.by_key.entry(key).or_default();
            if knots.last() != Some(&self.count) {
                knots.push(self.count);
            }
        }
        self.count += 1;
    }

    fn join(&self, ring: usize, other: usize) -> bool {
        let both = self.by_key.get(&ring).zip(self.by_key.get(&other));
        both.is_some_and(|(own, other)| own.iter().any(|knot| other.binary_search(knot).is_ok()))
    }
}

/// Reports the rings that are not where they belong, and gives their chains.
pub(super) fn check(
    rings: &Rings,
    index: &ChainIndex,
    knots: &Knots,
    pace: &Pace<'_>,
    report: Report,
) -> ControlFlow<(), HashSet<usize>> {
    let chains = &rings.chains;
    let covers = covers_by_rays(rings, index, &ChainIndex::budget(chains));
    let covers = covers.map_or_else(|| covers_by_sweep(rings, pace), ControlFlow::Continue)?;
    let mut strays = HashSet::new();
    for (chain, cover) in covers.iter().enumerate().filter(|(i, _)| chains.list[*i].closed) {
        let probe = Probe { rings, knots, chain, cover };
        if let Some((kind, other)) = probe.misplacement() {
            strays.insert(chain);
            let corner = chains.least_corner(chain);
            let other = other.map(|other| chains.source(chains.list[other].edges.start));
            let defect = Defect::new(kind, chains.points[corner], chains.source(corner));
            report(Defect { other, ..defect })?;
        }
    }
    ControlFlow::Continue(strays)
}

/// A ring, with the keys of the rings and polygons that cover its probe by the even-odd rule. Its
/// own keys may or may not be among them.
struct Probe<'a> {
    rings: &'a Rings,
    knots: &'a Knots,
    chain: usize,
    cover: &'a Cover,
}

impl Probe<'_> {
    /// What is wrong with where the ring lies, and the ring that it should not be in or out of.
    fn misplacement(&self) -> Option<(DefectKind, Option<usize>)> {
        let polygon = &self.rings.polygons[self.rings.polygon_of[self.chain]];
        let shell = polygon.chains.start;
        let outside = || !self.cover.contains(shell) && !self.knots.join(self.chain, shell);
        match polygon.shell {
            Shell::Ring if self.chain == shell => {
                Some((DefectKind::NestedShells, Some(self.polygon_around()?.chains.start)))
            }
            Shell::Empty => Some((DefectKind::HoleOutsideShell, None)),
            Shell::Ring if outside() => Some((DefectKind::HoleOutsideShell, Some(shell))),
            _ => Some((DefectKind::NestedHoles, Some(self.others(holes(polygon)).next()?))),
        }
    }

    /// The keys in `range` that cover the ring, and are neither its own nor knotted with it.
    fn others(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let own = self.rings.keys(self.chain);
        let keys = self.cover.keys(range).filter(move |key| !own.contains(key));
        keys.take(TRIES).filter(|&key| !self.knots.join(self.chain, key))
    }

    fn polygon_around(&self) -> Option<&Polygon> {
        let first = self.rings.chains.list.len();
        let mut around =
            self.others(first..usize::MAX).map(|key| &self.rings.polygons[key - first]);
        // The even-odd rule also counts the inside of a misplaced hole.
        around.find(|polygon| {
            let in_shell =
                polygon.shell == Shell::Ring && self.cover.contains(polygon.chains.start);
            in_shell && polygon.finite && self.cover.keys(holes(polygon)).next().is_none()
        })
    }
}

fn holes(polygon: &Polygon) -> Range<usize> {
    polygon.chains.start + usize::from(polygon.shell == Shell::Ring)..polygon.chains.end
}

fn toggled(cover: &Cover, rings: &Rings, chain: usize) -> Cover {
    let [ring, polygon] = rings.keys(chain);
    cover.toggled(ring).toggled(polygon)
}

/// The cover of each ring's probe, from a ray for each ring whose box holds the ring. `None` if the
/// budget runs out.
fn covers_by_rays(rings: &Rings, index: &ChainIndex, budget: &Budget) -> Option<Vec<Cover>> {
    let chains = &rings.chains;
    let mut covers = vec![Cover::default(); chains.list.len()];
    if covers.len() == 1 {
        return Some(covers);
    }
    for (chain, cover) in covers.iter_mut().enumerate() {
        let (mut probe, mut around) = (None, Vec::new());
        let walk = index.chains_around(chain, budget, |other| {
            if chains.list[other].closed {
                let probe =
                    *probe.get_or_insert_with(|| chains.segment(chains.least_corner(chain)));
                match index.locate(chains, other, probe, budget) {
                    Some(Location::Inside) => around.push(other),
                    Some(_) => {}
                    None => return Flow::Break(()),
                }
            }
            GO_ON
        });
        walk.continue_value().filter(|()| around.len() <= TRIES)?;
        *cover =
            around.iter().fold(Cover::default(), |cover, &other| toggled(&cover, rings, other));
    }
    Some(covers)
}

/// The cover of each ring's probe, in O((n + k) log n) for k crossings.
fn covers_by_sweep(rings: &Rings, pace: &Pace<'_>) -> ControlFlow<(), Vec<Cover>> {
    let mut covers = vec![None; rings.chains.list.len()];
    let mut sweep = Sweep::new(&rings.chains);
    for_each_junction(&rings.chains, |junction| {
        sweep.advance(junction, |cover, chain| toggled(cover, rings, chain));
        for arm in junction.arms.iter().filter(|arm| arm.outgoing) {
            covers[arm.chain].get_or_insert_with(|| sweep.above(arm.edge).clone());
        }
        pace.wait(WORK_PER_ARM * junction.arms.len())
    })?;
    ControlFlow::Continue(covers.into_iter().map(Option::unwrap_or_default).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{form, polygons};
    use crate::geometry::EdgeSource;
    use crate::support::{Context, Workers};
    use crate::testing::Random;

    const FIRST: EdgeSource = EdgeSource { feature: 0, ring: 0, edge: 0 };

    fn unwatched<T>(work: impl FnOnce(&Pace<'_>) -> T) -> T {
        work(&Pace::new(&Context::alone().monitor(), &Workers::ALONE, &0.into(), 1))
    }

    fn is_untangled(parts: &[Vec<Vec<[f64; 2]>>]) -> bool {
        let mut only_nesting = |defect: Defect| match defect.kind {
            DefectKind::NestedShells => GO_ON,
            _ => Flow::Break(()),
        };
        unwatched(|pace| polygons::check(parts, FIRST, pace, &mut only_nesting)).is_continue()
    }

    #[test]
    fn rays_and_the_sweep_agree_on_rings_that_at_most_touch() {
        let mut random = Random::new(22);
        let mut simple_polygon = |corners: usize| loop {
            let mut ring = vec![[0.0; 2]; corners];
            ring.as_flattened_mut().fill_with(|| (random.unit() * 5.0).floor());
            ring.push(ring[0]);
            let parts = [vec![ring]];
            if !form::is_too_short(&parts[0][0]) && is_untangled(&parts) {
                break parts[0].clone();
            }
        };
        let [concave, triangles] = [6, 3].map(|n| [(); 300].map(|()| simple_polygon(n)));
        let pairs = concave.iter().flat_map(|a| triangles.iter().map(|b| [a.clone(), b.clone()]));
        let mut nested = 0;
        for parts in pairs.filter(|parts| is_untangled(parts)) {
            let rings = unwatched(|pace| Rings::new(&parts, FIRST, pace));
            let index = ChainIndex::new(&rings.chains, &Workers::ALONE);
            let rays = covers_by_rays(&rings, &index, &Budget::new(usize::MAX)).unwrap();
            let inside = |covers: &[Cover]| [covers[0].contains(1), covers[1].contains(0)];
            let swept = unwatched(|pace| covers_by_sweep(&rings, pace)).continue_value().unwrap();
            assert_eq!(inside(&rays), inside(&swept), "{parts:?}");
            nested += usize::from(inside(&rays).contains(&true));
        }
        assert!(nested > 200, "{nested}");
    }
}
