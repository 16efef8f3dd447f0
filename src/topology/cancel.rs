//! Uniting polygons that tile a map, by dropping the borders that they share vertex for vertex.
//!
//! A valid polygon winds once round its inside, and two opposite edges change no winding number. So what is
//! left winds round just the union, though some of it may still lie inside.

use std::hint::select_unpredictable;

use super::arrangement::{has_copies, hash_of_edge};
use super::boundary::Boundary;
use super::linework::{Linework, Role};
use crate::geometry::Point;
use crate::predicates::orient2d;

/// Below one copy in this many edges, it does not pay.
const SHARED: usize = 5;

/// A rough boundary of the rings that are of valid polygons; or nothing, if few borders are shared.
pub(crate) fn cancel_borders(
    input: &Linework,
    mut is_valid: impl FnMut(u32) -> bool,
) -> Option<Boundary> {
    let (chains, points) = (&input.chains, &input.chains.points[..]);
    if !has_copies(chains, SHARED) {
        return None;
    }
    // For each edge that is left, 1 if the inside is on its left, and -1 if it is on its right.
    let (mut sides, mut edges) = (vec![0i8; points.len()], Vec::with_capacity(points.len()));
    for (number, chain) in (0..).zip(&chains.list).filter(|it| is_valid(it.0)) {
        let corner = chains.least_corner(number as usize);
        let before = if corner == chain.edges.start { chain.edges.end } else { corner } - 1;
        let turn = orient2d(points[before], points[corner], points[corner + 1]);
        let side = if input.role(number) == Role::Shell { turn } else { -turn };
        sides[chain.edges.clone()].fill(side as i8);
        edges.extend(chain.edges.start as u32..chain.edges.end as u32);
    }
    // A slot forgets an edge when another comes, so a second pass takes most of the pairs that the first
    // missed. Any others stay inside the union.
    let (mut table, count) = (vec![0; (2 * points.len()).next_power_of_two()], edges.len());
    for shift in [0, 16] {
        cancel(points, &edges, &mut sides, &mut table, shift);
        let mut left = 0;
        for at in 0..edges.len() {
            edges[left] = edges[at];
            left += usize::from(sides[edges[at] as usize] != 0);
        }
        edges.truncate(left);
    }
    // Edges that repeat in one direction do not cancel.
    if (count - edges.len()) * SHARED < 2 * points.len() {
        return None;
    }
    let mut boundary = Boundary::default();
    for run in edges.chunk_by(|&a, &b| a + 1 == b) {
        let line = points[run[0] as usize..][..=run.len()].iter().copied();
        match sides[run[0] as usize] {
            1 => boundary.lines.push(line),
            _ => boundary.lines.push(line.rev()),
        }
    }
    Some(boundary)
}

/// Clears the sides of each of `edges` that is opposite to the one before it in its slot. It has no branch.
fn cancel(points: &[Point], edges: &[u32], sides: &mut [i8], table: &mut [u32], shift: u32) {
    let bits = table.len().ilog2();
    for &edge in edges {
        let slot = (hash_of_edge(points, edge as usize) << shift >> (u64::BITS - bits)) as usize;
        let [own, other] = [edge, std::mem::replace(&mut table[slot], edge)].map(|it| it as usize);
        // An edge starts at its second point if it has the inside on its right.
        let ends =
            |edge: usize, side: i8| [edge + usize::from(side < 0), edge + usize::from(side > 0)];
        let (own_side, other_side) = (sides[own], sides[other]);
        let ([a, b], [c, d]) = (ends(own, own_side), ends(other, other_side));
        let is_opposite = points[a].is_at(points[d]) & points[b].is_at(points[c]);
        let kept = select_unpredictable(is_opposite, 0, -1);
        (sides[own], sides[other]) = (own_side & kept, other_side & kept);
    }
}
