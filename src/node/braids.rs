//! Braids: many segments that all but coincide.
//!
//! m of them cross m²/2 times, and each would be led through most of those crossings, which takes m³
//! steps. Instead they are first *welded*: in place of crossing each other, they all pass through
//! common points, at or between the places where they end or something else meets them. Edges with a
//! common end do not cross, so the edges that result are noded quickly in their place. No given vertex moves.

use super::error::Error;
use super::exact::Exact;
use super::graph::Graph;
use super::routes::Routes;
use crate::all_pairs::Search;
use crate::exact::{Crossing, Number, Polynomial, Sign, dot, power_of_two, vector};
use crate::geometry::{Bounds, Point, Segment};
use crate::index::is_near;
use crate::intersect::{Kind, kind};
use crate::predicates::round_crossing;
use crate::support::{Context, DisjointSets, RaggedArray};

/// A segment that more than this many others run along and cross is in a braid.
const MOST_COMPANIONS: usize = 32;

/// How far a weld may be from a strand along each axis, as a share of the strand's largest coordinate.
const REACH: f64 = power_of_two(-43);

/// The graph, if there is a braid and welding it keeps every route advancing.
pub(super) fn node(exact: &Exact<'_>, context: &Context<'_>) -> Result<Option<Graph>, Error> {
    let crowded = &exact.graph().crowded;
    if !crowded.is_all && crowded.edges.len() <= MOST_COMPANIONS {
        return Ok(None);
    }
    let Some(sites) = Sites::new(exact) else { return Ok(None) };
    let mut welds = Vec::new();
    for strands in sites.braids() {
        context.report(1, 4)?;
        if sites.tangle(&strands)? {
            sites.place_welds(&strands, &mut welds);
        }
    }
    if welds.is_empty() {
        return Ok(None);
    }
    let welded = Graph::new(exact.segments, sites.routes(&welds)?);
    let parts: Vec<Segment> = welded.parts().map(|ends| welded.between(ends)).collect();
    let noded = Exact::new(&parts, &context.part(0.3..0.6))?.round(&context.part(0.6..1.0))?;
    let routes = compose(&welded, &noded)?;
    let advances = |(route, &segment): (&[Point], &Segment)| {
        route.windows(2).all(|step| Advance(segment, [step[0], step[1]]).sign() == Sign::Positive)
    };
    let is_sound = routes.iter().zip(exact.segments).all(advances);
    Ok(is_sound.then(|| Graph::new(exact.segments, routes)))
}

/// The junctions inside each segment, and the segments that each junction is inside.
struct Sites<'a> {
    exact: &'a Exact<'a>,
    of_segments: RaggedArray<u32>,
    through: RaggedArray<u32>,
}

impl<'a> Sites<'a> {
    /// Nothing, if no segment meets enough others to be in a braid.
    fn new(exact: &'a Exact<'a>) -> Option<Self> {
        let sites = exact.sites();
        let pairs = sites.iter().map(|&(segment, site)| (site, segment));
        let through = RaggedArray::group(exact.graph().junctions.len(), pairs);
        let others = |own: &[(u32, u32)]| {
            own.iter().map(|it| through.get(it.1 as usize).len()).sum::<usize>()
        };
        sites
            .chunk_by(|a, b| a.0 == b.0)
            .any(|own| others(own) > 2 * MOST_COMPANIONS)
            .then_some(())?;
        let of_segments = RaggedArray::group(exact.segments.len(), sites.iter().copied());
        Some(Self { exact, of_segments, through })
    }

    fn segment(&self, number: u32) -> Segment {
        self.exact.segments[number as usize]
    }

    fn point(&self, junction: u32) -> Point {
        self.exact.graph().junctions[junction as usize].point
    }

    /// The strands of each braid: segments that have many companions, and those companions.
    fn braids(&self) -> Vec<Vec<u32>> {
        let count = self.exact.segments.len();
        let (mut braids, mut companions) = (None, Vec::new());
        for (number, sites) in (0..).zip(self.of_segments.iter()) {
            // A crowd at one point has many pairs, and costs one vertex.
            let crowds = sites.iter().map(|&site| self.through.get(site as usize));
            let others = crowds.filter(|it| it.len() <= MOST_COMPANIONS).flatten().copied();
            if others.clone().nth(2 * MOST_COMPANIONS).is_some() {
                companions.clear();
                companions.extend(
                    others.filter(|&it| run_together([self.segment(number), self.segment(it)])),
                );
                for &other in companions.iter().filter(|_| companions.len() > MOST_COMPANIONS) {
                    braids.get_or_insert_with(|| DisjointSets::new(count)).unite(number, other);
                }
            }
        }
        let Some(mut braids) = braids else { return Vec::new() };
        let members: Vec<(u32, u32)> = (0..count as u32).map(|it| (braids.find(it), it)).collect();
        let braids = RaggedArray::group(count, members.into_iter());
        braids.iter().filter(|strands| strands.len() > 1).map(<[_]>::to_vec).collect()
    }

    /// Whether these segments cross anew once they are split at their rounded sites.
    fn tangle(&self, strands: &[u32]) -> Result<bool, Error> {
        let mut edges = Vec::new();
        for &strand in strands {
            let Segment { mut start, end } = self.segment(strand);
            let sites = self.of_segments.get(strand as usize).iter().map(|&site| self.point(site));
            edges.extend(
                sites
                    .chain([end])
                    .map(|it| Segment::new(std::mem::replace(&mut start, it), it).ascending()),
            );
        }
        edges.sort_unstable();
        edges.dedup();
        Ok(Search::new(&edges)?.kinds([Kind::Cross]).threads(1).first()?.is_some())
    }

    /// Adds each strand with the welds on it. They depend on neither the order nor the direction of
    /// the strands.
    fn place_welds(&self, strands: &[u32], welds: &mut Vec<(u32, Point)>) {
        let mut lines: Vec<(Segment, u32)> =
            strands.iter().map(|&it| (self.segment(it).ascending(), it)).collect();
        lines.sort_unstable();
        let Bounds([left, bottom, right, top]) = Bounds::between(lines[0].0.start, lines[0].0.end);
        let axis = usize::from(right / 2.0 - left / 2.0 < top / 2.0 - bottom / 2.0);
        let along = |point: Point| point.to_array()[axis];

        let is_foreign = |&site: &u32| {
            self.exact.graph().junctions[site as usize].is_vertex()
                || self
                    .through
                    .get(site as usize)
                    .iter()
                    .any(|it| strands.binary_search(it).is_err())
        };
        let sites = strands
            .iter()
            .flat_map(|&it| self.of_segments.get(it as usize))
            .copied()
            .filter(is_foreign);
        let ends = lines.iter().flat_map(|(line, _)| [line.start, line.end]);
        let mut stops: Vec<Point> = ends.chain(sites.map(|it| self.point(it))).collect();
        stops.sort_unstable_by(|&a, &b| along(a).total_cmp(&along(b)).then(a.cmp(&b)));
        stops.dedup();
        // With this much room on both sides, the steps to a weld and from it advance.
        let room = 4.0 * lines.iter().map(|it| reach(it.0)).fold(0.0, f64::max);
        let groups: Vec<&[Point]> =
            stops.chunk_by(|&a, &b| along(b) / 2.0 - along(a) / 2.0 <= room).collect();
        let passing = |at: f64| {
            lines.iter().filter(move |(line, _)| {
                let ends = [along(line.start), along(line.end)];
                ends.contains(&at) || (ends[0] < at) != (ends[1] < at)
            })
        };
        // A stop that is alone is a weld itself. Between two that are not, one is made.
        let lone = groups.iter().filter(|group| group.len() == 1).map(|group| group[0]);
        let gaps = groups.windows(2).filter(|pair| pair.iter().all(|group| group.len() > 1));
        let middles =
            gaps.map(|pair| along(pair[0][pair[0].len() - 1]).midpoint(along(pair[1][0])));
        for weld in
            lone.chain(middles.filter_map(|at| Some(point_at(passing(at).next()?.0, axis, at))))
        {
            let near = passing(along(weld)).filter(|it| is_near(it.0, reach(it.0), weld));
            welds.extend(near.map(|it| (it.1, weld)));
        }
    }

    /// The route of each segment through its welds, and through its sites but for the crossings of
    /// strands that share a weld.
    fn routes(&self, welds: &[(u32, Point)]) -> Result<Routes, Error> {
        let mut welds = RaggedArray::group(self.exact.segments.len(), welds.iter().copied());
        (0..welds.len()).for_each(|segment| welds.get_mut(segment).sort_unstable());
        let is_kept = |(junction, through): (usize, &[u32])| {
            let has = |weld: &Point, segment: &u32| {
                welds.get(*segment as usize).binary_search(weld).is_ok()
            };
            let is_common = |weld: &Point| through.iter().all(|it| has(weld, it));
            self.exact.graph().junctions[junction].is_vertex()
                || !through.first().is_some_and(|&it| welds.get(it as usize).iter().any(is_common))
        };
        let is_kept: Vec<bool> = self.through.iter().enumerate().map(is_kept).collect();
        let (mut routes, mut stops) = (Routes::with_capacity(welds.len(), 0), Vec::new());
        for ((&Segment { start, end }, sites), welds) in
            self.exact.segments.iter().zip(self.of_segments.iter()).zip(welds.iter())
        {
            stops
                .extend(sites.iter().filter(|&&it| is_kept[it as usize]).map(|&it| self.point(it)));
            let axis = usize::from(
                (end.x() / 2.0 - start.x() / 2.0).abs() < (end.y() / 2.0 - start.y() / 2.0).abs(),
            );
            let way = if start.to_array()[axis] < end.to_array()[axis] { 1.0 } else { -1.0 };
            if !welds.is_empty() {
                stops.extend(welds);
                stops.sort_by(|a, b| {
                    (way * a.to_array()[axis] + 0.0).total_cmp(&(way * b.to_array()[axis] + 0.0))
                });
            }
            routes.push(start, stops.drain(..).chain([end]))?;
        }
        Ok(routes)
    }
}

fn reach(segment: Segment) -> f64 {
    Bounds::between(segment.start, segment.end).magnitude() * REACH
}

/// Whether two segments cross, with two of their four ends within reach of the other. Among the least
/// doubles none do, as a few ulps more would break the bound on movement.
fn run_together([s, t]: [Segment; 2]) -> bool {
    let reach = reach(s).min(reach(t)) / 4.0;
    let ends = [(s, t.start), (s, t.end), (t, s.start), (t, s.end)].into_iter();
    reach > power_of_two(-1066)
        && ends.filter(|&(other, end)| is_near(other, reach, end)).nth(1).is_some()
        && kind(s, t) == Some(Kind::Cross)
}

/// The point of a segment that has this coordinate, which lies between its ends', correctly rounded.
fn point_at(segment: Segment, axis: usize, coordinate: f64) -> Point {
    let [start, end] = [segment.start, segment.end].map(|end| match axis {
        0 => Point::from_finite(coordinate, end.y()),
        _ => Point::from_finite(end.x(), coordinate),
    });
    if start == end {
        start
    } else {
        round_crossing(&Crossing([segment, Segment::new(start, end)]))
    }
}

/// The dot product of a segment and a step.
struct Advance(Segment, [Point; 2]);

impl Polynomial for Advance {
    fn value<N: Number>(&self) -> N {
        let Self(Segment { start, end }, [from, to]) = self;
        dot::<N, 2>(
            &vector(start.to_array(), end.to_array()),
            &vector(from.to_array(), to.to_array()),
        )
    }
}

/// The routes of `first`, with each of its edges replaced by its own route in `second`.
fn compose(first: &Graph, second: &Routes) -> Result<Routes, Error> {
    let mut routes = Routes::with_capacity(first.chains.spans.len(), first.chains.stops.len());
    for chain in first.chains.iter() {
        let stops = chain.windows(2).flat_map(|ends| {
            let path = second.get(first.edge_between([ends[0], ends[1]]));
            let is_reversed = ends[1] < ends[0];
            (0..path.len()).map(move |at| path[if is_reversed { path.len() - 1 - at } else { at }])
        });
        routes.push(first.point(chain[0]), stops)?;
    }
    Ok(routes)
}
