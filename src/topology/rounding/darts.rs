//! The darts of one piece, and how they follow each other.
//!
//! They are linked after rounding, since that can make new touches.

use std::hint::select_unpredictable;
use std::iter::successors;
use std::mem::replace;

use super::paths::Paths;
use crate::geometry::Point;
use crate::predicates::compare_directions;
use crate::topology::arrangement::{Graph, NONE};

/// Past this many arms round a junction, comparing directions is quicker.
const FEW_ARMS: usize = 8;

/// A dart, and the node that it leaves.
pub(super) type Step = [u32; 2];

/// A dart of the piece, with all that a walk asks of it.
#[derive(Clone, Copy, Debug)]
struct Dart {
    number: u32,
    /// At its start and its end.
    nodes: [u32; 2],
    /// By which it leaves each; or [`NONE`], if rounding may have bent it.
    arms: [u32; 2],
    is_used: bool,
}

impl Dart {
    #[inline(always)]
    fn new(paths: &Paths, number: u32) -> Self {
        let path = &paths.list[number as usize / 2];
        let turned = |[a, b]: [u32; 2]| select_unpredictable(number & 1 == 1, [b, a], [a, b]);
        let arms = if path.is_crowded { [NONE; 2] } else { [2 * path.arc, 2 * path.last_arc + 1] };
        Self { number, nodes: turned(path.nodes), arms: turned(arms), is_used: false }
    }
}

/// What the piece has at a node.
#[derive(Clone, Copy, Debug, Default)]
struct Stop {
    /// How many darts leave.
    degree: u32,
    /// Their positions in the list; or, for more than two, where those start in `crowds`.
    exits: [u32; 2],
    /// One more than where a walk last had it, or than how many darts of a line arrive; or 0, if the piece
    /// does not have it.
    mark: u32,
}

/// Scratch space for one piece at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Darts {
    list: Vec<Dart>,
    /// Crowded darts under their nodes, the lesser first: those of the areas, and then of the lines.
    crowded: [Vec<([u32; 2], u32)>; 2],
    /// The nodes of the piece, with repeats.
    nodes: Vec<u32>,
    /// For each node.
    stops: Vec<Stop>,
    /// The exits of the nodes that have more than two: the node, and the position in the list.
    crowds: Vec<[u32; 2]>,
    walk: Vec<Step>,
}

impl Darts {
    /// Forgets the piece before.
    pub(super) fn start(&mut self, paths: &Paths) {
        self.nodes.drain(..).for_each(|node| self.stops[node as usize] = Stop::default());
        if self.stops.len() < paths.nodes.len() {
            self.stops.resize(paths.nodes.len(), Stop::default());
        }
    }

    /// Adds a node to the piece, after its rings and lines. Tells whether it is new.
    pub(super) fn add_node(&mut self, node: u32) -> bool {
        self.nodes.push(node);
        replace(&mut self.stops[node as usize].mark, 1) == 0
    }

    /// Visits the rings that `arms` bound, each with the number of the walk that it was cut from.
    ///
    /// A walk takes the sharpest left turn, which parts polygons that touch. It is cut wherever it
    /// repeats a vertex, which parts a hole from the shell that it touches.
    pub(super) fn rings(
        &mut self,
        (points, graph): (&[Point], &Graph),
        paths: &Paths,
        arms: &[u32],
        mut visit: impl FnMut(&[Step], u32),
    ) {
        self.gather(paths, arms, 0);
        // Rounding can close a sliver: its two sides cancel.
        if self.crowded[0].len() > 1 {
            let alike = self.crowded[0].chunk_by(|a, b| a.0 == b.0);
            self.crowded[0] = alike.filter_map(|it| survivor(paths, it)).collect();
        }
        self.list.extend(self.crowded[0].iter().map(|it| Dart::new(paths, it.1)));
        self.link();
        self.order_crowds(points, paths);
        let Self { list, stops, crowds, walk, .. } = self;
        let (list, stops) = (&mut list[..], &mut stops[..]);
        for first in 0..list.len() {
            let mut position = first;
            while !replace(&mut list[position].is_used, true) {
                let Dart { number, nodes: [from, to], arms: [_, back], .. } = list[position];
                walk.push([number, from]);
                stops[from as usize].mark = walk.len() as u32;
                let Stop { degree, exits, mark } = stops[to as usize];
                let start = (mark as usize).wrapping_sub(1);
                if walk.get(start).is_some_and(|step| step[1] == to) {
                    visit(&walk[start..], first as u32);
                    walk.truncate(start);
                }
                let turn =
                    |sorted: &[[u32; 2]]| by_direction((points, paths), list, number ^ 1, sorted);
                position = match degree {
                    1 => exits[0],
                    2 => by_graph(graph, list, back, exits).unwrap_or_else(|| {
                        let [a, b] =
                            exits.map(|it| paths.direction(points, list[it as usize].number));
                        let [low, high] = exits.map(|it| [to, it]);
                        turn(&if compare_directions(a, b).is_lt() {
                            [low, high]
                        } else {
                            [high, low]
                        })
                    }),
                    _ => turn(&crowds[exits[0] as usize..][..degree as usize]),
                } as usize;
            }
        }
    }

    /// Visits the lines that `arms` make, after the rings. A line goes on wherever just one dart arrives
    /// and one leaves.
    pub(super) fn lines(&mut self, paths: &Paths, arms: &[u32], mut visit: impl FnMut(&[Step])) {
        self.gather(paths, arms, 1);
        let [borders, crowded] = &mut self.crowded;
        crowded.dedup_by_key(|it| it.0);
        crowded.retain(|it| borders.binary_search_by_key(&it.0, |border| border.0).is_err());
        self.list.extend(crowded.iter().map(|it| Dart::new(paths, it.1)));
        self.list.sort_unstable_by_key(|dart| dart.number);
        for node in self.list.iter().flat_map(|dart| dart.nodes) {
            self.stops[node as usize] = Stop { mark: 1, ..Stop::default() };
        }
        self.link();
        let Self { list, nodes, stops, walk, .. } = self;
        for dart in &*list {
            nodes.push(dart.nodes[1]);
            stops[dart.nodes[1] as usize].mark += 1;
        }
        let only_exit = |node: u32| match stops[node as usize] {
            Stop { degree: 1, exits: [only, _], mark: 2 } => Some(only as usize),
            _ => None,
        };
        for takes_loops in [false, true] {
            for first in 0..list.len() {
                let mut next =
                    (takes_loops || only_exit(list[first].nodes[0]).is_none()).then_some(first);
                while let Some(at) = next.filter(|&it| !replace(&mut list[it].is_used, true)) {
                    walk.push([list[at].number, list[at].nodes[0]]);
                    next = only_exit(list[at].nodes[1]);
                }
                if !walk.is_empty() {
                    visit(walk);
                    walk.clear();
                }
            }
        }
    }

    #[inline]
    fn gather(&mut self, paths: &Paths, arms: &[u32], dimension: usize) {
        let crowded = &mut self.crowded[dimension];
        self.list.clear();
        self.list.reserve(arms.len());
        crowded.clear();
        for &arm in arms {
            for number in paths.of(arm / 2) {
                match Dart::new(paths, 2 * number + (arm & 1)) {
                    Dart { number, nodes: [a, b], arms: [NONE, _], .. } => {
                        crowded.push(([a.min(b), a.max(b)], number));
                    }
                    dart => self.list.push(dart),
                }
            }
        }
        crowded.sort_unstable();
    }

    /// Lists each dart at the node that it leaves.
    #[inline]
    fn link(&mut self) {
        let Self { list, nodes, stops, crowds, .. } = self;
        crowds.clear();
        nodes.extend(list.iter().map(|dart| dart.nodes[0]));
        for (position, &Dart { nodes: [node, _], .. }) in (0..).zip(&*list) {
            let stop = &mut stops[node as usize];
            match stop.exits.get_mut(stop.degree as usize) {
                Some(exit) => *exit = position,
                None if stop.degree > 2 => crowds.push([node, position]),
                None => {
                    crowds.extend([stop.exits[0], stop.exits[1], position].map(|it| [node, it]))
                }
            }
            stop.degree += 1;
        }
    }

    #[inline]
    fn order_crowds(&mut self, points: &[Point], paths: &Paths) {
        let direction =
            |position: u32| paths.direction(points, self.list[position as usize].number);
        self.crowds.sort_unstable_by(|a, b| {
            a[0].cmp(&b[0]).then_with(|| compare_directions(direction(a[1]), direction(b[1])))
        });
        for (start, &[node, _]) in self.crowds.iter().enumerate().rev() {
            self.stops[node as usize].exits[0] = start as u32;
        }
    }
}

/// Of two exits, the next clockwise from the arm `back`. Where no edge is crowded, the graph has the order.
#[inline(always)]
fn by_graph(graph: &Graph, list: &[Dart], back: u32, exits: [u32; 2]) -> Option<u32> {
    let [a, b] = [list[exits[0] as usize].arms[0], list[exits[1] as usize].arms[0]];
    let first = (back.max(a).max(b) != NONE).then_some(back);
    let around = successors(first, |&arm| Some(graph.clockwise[arm as usize]));
    let next = around.take(FEW_ARMS).find(|&arm| (arm == a) | (arm == b))?;
    Some(select_unpredictable(next == a, exits[0], exits[1]))
}

/// Of exits in the order of their directions, the next clockwise from the dart `back`.
#[inline(never)]
fn by_direction(
    (points, paths): (&[Point], &Paths),
    list: &[Dart],
    back: u32,
    sorted: &[[u32; 2]],
) -> u32 {
    let (back, direction) = (paths.direction(points, back), |it: u32| {
        paths.direction(points, list[it as usize].number)
    });
    let after = sorted.partition_point(|it| compare_directions(direction(it[1]), back).is_lt());
    sorted[after.checked_sub(1).unwrap_or(sorted.len() - 1)][1]
}

/// Of darts between the same two nodes, one that runs the way that most do.
fn survivor(paths: &Paths, darts: &[([u32; 2], u32)]) -> Option<([u32; 2], u32)> {
    let ascends = |&(nodes, dart): &([u32; 2], u32)| paths.origin(dart) == nodes[0];
    let up = darts.iter().filter(|it| ascends(it)).count();
    let most_ascend = (2 * up != darts.len()).then_some(2 * up > darts.len())?;
    darts.iter().copied().find(|it| ascends(it) == most_ascend)
}
