//! Cutting the strands into arcs at their contacts.

use std::cmp::Ordering;

use super::contacts::{Contact, Contacts};
use super::graph::{Arc, Graph, Junction, NONE, Position, exact_point, is_inside, segment};
use crate::geometry::{Point, Segment};
use crate::predicates::ImplicitPoint;
use crate::support::vector::{AHEAD, prefetch};
use crate::support::{DisjointSets, RaggedArray};

/// Many cuts are first dealt into buckets of positions, up to this many buckets for each contact.
const BUCKETS: usize = 16;

/// A position above the number of its contact, so that cuts sort along the strands.
type Cut = u64;

#[inline(always)]
fn cut(position: Position, contact: u32) -> Cut {
    u64::from(position) << 32 | u64::from(contact)
}

#[inline(always)]
fn position(cut: Cut) -> Position {
    (cut >> 32) as u32
}

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Cutter {
    cuts: RaggedArray<Cut>,
    /// The contacts that are one point.
    places: DisjointSets,
    /// The junction of each of those sets.
    junctions: Vec<u32>,
}

impl Cutter {
    /// Makes the arcs and junctions. The arms of a junction are left as a list, in descending order.
    ///
    /// The first contacts are the ends of the stretches, two for each.
    pub(super) fn cut(&mut self, points: &[Point], contacts: &Contacts, graph: &mut Graph) {
        self.sort(points, contacts);
        self.make_arcs(points, &contacts.list, graph);
        self.make_junctions(&contacts.list, graph);
    }

    /// At each position, the ends of stretches come first and in order.
    fn sort(&mut self, points: &[Point], contacts: &Contacts) {
        let all = || {
            let firsts = contacts.list.iter().zip(0..).map(|(it, number)| cut(it.site[0], number));
            let pairs = contacts.list.iter().zip(0..).filter(|(it, _)| it.site[0] != it.site[1]);
            let seconds = pairs.map(|(it, number)| cut(it.site[1], number));
            firsts.chain(seconds).chain(contacts.others.iter().map(|&(at, number)| cut(at, number)))
        };
        if contacts.list.len() < 32 {
            self.cuts.clear();
            all().for_each(|it| self.cuts.items.push(it));
            return self.cuts.items.sort_unstable();
        }
        let shift =
            (2 * points.len() / (BUCKETS * contacts.list.len()) + 1).next_power_of_two().ilog2();
        let buckets = ((2 * points.len()) >> shift) + 1;
        self.cuts.regroup(buckets, all().map(|it| (position(it) >> shift, it)));
        if shift > 0 {
            let bucket = |&a: &Cut, &b: &Cut| position(a ^ b) >> shift == 0;
            self.cuts.items.chunk_by_mut(bucket).for_each(<[_]>::sort_unstable);
        }
    }

    /// The arcs, with contacts in place of their junctions.
    fn make_arcs(&mut self, points: &[Point], contacts: &[Contact], graph: &mut Graph) {
        let Graph { arcs, stretches, .. } = graph;
        let ends = 2 * stretches.len();
        self.places.reset(contacts.len());
        arcs.clear();
        arcs.reserve(self.cuts.items.len());
        // The strand under way, and its latest cut.
        let mut open: Option<(u32, Cut)> = None;
        for same in self.cuts.items.chunk_by_mut(|&a, &b| position(a) == position(b)) {
            let at = position(same[0]);
            let mut reach = |from: (u32, Cut), to: Cut| {
                let (stretch, arm) = (from.0, 2 * arcs.len() as u32);
                arcs.push(Arc {
                    junctions: [from.1 as u32, to as u32],
                    positions: [position(from.1), at],
                    chain: stretches[stretch as usize].along.chain,
                    stretch,
                    arm,
                    more: NONE,
                });
                (stretch, to)
            };
            if is_inside(at) {
                let (line, mut from) = (segment(points, at / 2), open.expect("a strand has begun"));
                let order = |&a: &Cut, &b: &Cut| {
                    order_along(
                        points,
                        line,
                        &contacts[a as u32 as usize],
                        &contacts[b as u32 as usize],
                    )
                };
                if same.len() > 1 {
                    same.sort_unstable_by(order);
                }
                from = reach(from, same[0]);
                for next in &same[1..] {
                    if order(&from.1, next).is_eq() {
                        self.places.unite(from.1 as u32, *next as u32);
                    } else {
                        from = reach(from, *next);
                    }
                }
                open = Some(from);
                continue;
            }
            if let Some(from) = open {
                let point = at as usize / 2;
                if position(from.1) + 2 == at && points[point - 1] == points[point] {
                    self.places.unite(from.1 as u32, same[0] as u32);
                } else {
                    open = Some(reach(from, same[0]));
                }
            }
            self.places.unite_all(same.iter().map(|&cut| cut as u32));
            for &cut in same.iter().take_while(|&&cut| (cut as u32 as usize) < ends) {
                let (contact, is_end) = (cut as u32, cut & 1 == 1);
                let stretch = &mut stretches[contact as usize / 2];
                stretch.arcs[usize::from(is_end)] = arcs.len() as u32;
                if !stretch.is_copy() {
                    open = (!is_end).then_some((contact / 2, cut));
                }
            }
        }
    }

    fn make_junctions(&mut self, contacts: &[Contact], graph: &mut Graph) {
        let Graph { junctions, arcs, stretches, dots, clockwise, more, .. } = graph;
        self.junctions.clear();
        self.junctions.resize(contacts.len(), NONE);
        junctions.clear();
        clockwise.clear();
        clockwise.reserve(2 * arcs.len());
        dots.clear();
        more.clear();
        let mut junction_of = |junctions: &mut Vec<Junction>, contact: u32, at: Position| {
            let number = &mut self.junctions[self.places.find(contact) as usize];
            if *number == NONE {
                *number = junctions.len() as u32;
                let Contact { point, site } = contacts[contact as usize];
                junctions.push(Junction { point, site, arm: NONE });
            }
            if !is_inside(at) {
                junctions[*number as usize].site[0] = at;
            }
            *number
        };
        for number in 0..arcs.len() {
            if let Some(later) = arcs.get(number + AHEAD) {
                prefetch(&contacts[later.junctions[1] as usize]);
            }
            let arc = &mut arcs[number];
            for end in 0..2 {
                let junction = junction_of(junctions, arc.junctions[end], arc.positions[end]);
                arc.junctions[end] = junction;
                let head = &mut junctions[junction as usize].arm;
                clockwise.push(std::mem::replace(head, arc.arm + end as u32));
            }
        }
        for (number, dot) in (0..).zip(&*stretches).filter(|(_, it)| it.arcs[0] == it.arcs[1]) {
            dots.push((junction_of(junctions, 2 * number, 2 * dot.ends[0]), dot.along.chain));
        }
    }
}

/// The order of two contacts along `line`. Rounding is monotonic along both axes, so rounded places
/// that differ give the exact order.
#[inline(always)]
fn order_along(points: &[Point], line: Segment, a: &Contact, b: &Contact) -> Ordering {
    let by = |along: fn(Point) -> f64| {
        let is_first = (along(a.point) < along(b.point)) == (along(line.start) < along(line.end));
        if is_first { Ordering::Less } else { Ordering::Greater }
    };
    if a.point.x() != b.point.x() {
        by(Point::x)
    } else if a.point.y() != b.point.y() {
        by(Point::y)
    } else if !is_inside(a.site[0]) && !is_inside(b.site[0]) {
        Ordering::Equal
    } else {
        order_exactly(points, line, [a.site, b.site])
    }
}

#[cold]
fn order_exactly(points: &[Point], line: Segment, sites: [[Position; 2]; 2]) -> Ordering {
    let [a, b] = sites.map(|site| exact_point(points, site));
    let order = ImplicitPoint::compare(&a.enclose(), &b.enclose(), || [a, b]);
    if line.start < line.end { order } else { order.reverse() }
}
