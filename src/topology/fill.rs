//! Which polygons cover each face.
//!
//! One walk passes from face to face, and keeps the winding number of each ring up to date. No face
//! stores them, so deep nesting costs nothing, and no point is ever probed.

use super::arrangement::Graph;
use super::faces::Faces;
use super::linework::{FillRule, Linework, NO_SHELL, Part, Role};
use super::touches::Touches;
use crate::support::vector::{AHEAD, prefetch};

/// What the walk knows of one ring, at the face where it is.
#[derive(Clone, Copy, Debug, Default)]
struct Ring {
    winding: i32,
    is_filled: bool,
    /// The ring that it is taken from; itself, if it is a polygon; or `NO_SHELL`, if it is nothing.
    shell: u32,
    /// For a shell, how many of its holes are filled.
    holes: u32,
    /// For the first ring of a multipolygon, how many of its polygons cover the face.
    polygons: u32,
    was_filled: bool,
    /// For a hole, whether it has been seen to meet its shell.
    meets_shell: bool,
}

impl Ring {
    #[inline]
    fn covers(&self) -> bool {
        self.is_filled & (self.holes == 0)
    }
}

/// Scratch space, and what it found wrong.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fill {
    /// Rings of each polygon or multipolygon that is not valid, in no order. It is complete for those
    /// that are read by their structure, with `Linework::malformed`.
    pub(crate) faulty: Vec<u32>,
    rings: Vec<Ring>,
    /// For each owner, how many of its polygons cover the face.
    depths: Vec<u32>,
    touches: Touches,
}

impl Fill {
    /// Gives each face a label. The outside's is the default, and `toggle` changes one where an owner
    /// starts or ceases to cover.
    pub(crate) fn label<T: Clone + Default>(
        &mut self,
        input: &Linework,
        graph: &Graph,
        faces: &Faces,
        labels: &mut Vec<T>,
        toggle: impl Fn(&T, u32) -> T,
    ) {
        self.faulty.clear();
        self.touches.find(input, graph, &mut self.faulty);
        self.rings.clear();
        self.rings.extend((0..).zip(&input.parts).map(|(chain, part)| Ring {
            shell: if part.rule == FillRule::Structure { part.shell } else { chain },
            ..Ring::default()
        }));
        let owners = input.parts.iter().map(|part| part.owner as usize + 1).max().unwrap_or(0);
        self.walk(&input.parts, owners, graph, faces, labels, &toggle);
        if !self.faulty.is_empty() && self.free_stray_holes() {
            self.walk(&input.parts, owners, graph, faces, labels, &toggle);
        }
    }

    /// Makes a polygon of each hole that misses its shell. Tells whether there is one.
    fn free_stray_holes(&mut self) -> bool {
        self.touches
            .of_shells
            .iter()
            .for_each(|&hole| self.rings[hole as usize].meets_shell = true);
        let mut is_any = false;
        for chain in 0..self.rings.len() {
            let Ring { shell, was_filled, meets_shell, .. } = self.rings[chain];
            let has_shell = shell < chain as u32 && self.rings[shell as usize].was_filled;
            let is_stray = was_filled && has_shell && !meets_shell;
            let shell = if is_stray { chain as u32 } else { shell };
            self.rings[chain] = Ring { shell, was_filled, ..Ring::default() };
            is_any |= is_stray;
        }
        is_any
    }

    fn walk<T: Clone + Default>(
        &mut self,
        parts: &[Part],
        owners: usize,
        graph: &Graph,
        faces: &Faces,
        labels: &mut Vec<T>,
        toggle: &impl Fn(&T, u32) -> T,
    ) {
        self.depths.clear();
        self.depths.resize(owners, 0);
        labels.clear();
        labels.reserve(faces.len());
        labels.push(T::default());
        let mut here = 0;
        for (face, &entry) in faces.entries().iter().enumerate() {
            if let Some(later) = faces.entries().get(face + AHEAD) {
                prefetch(&graph.arcs[*later as usize / 2]);
            }
            let parent = faces.left(entry ^ 1);
            while here != parent {
                let exit = faces.entries[here as usize] ^ 1;
                self.cross(parts, graph, exit, |_| {});
                here = faces.left(exit);
            }
            let mut label = labels[parent as usize].clone();
            self.cross(parts, graph, entry, |owner| label = toggle(&label, owner));
            graph.uses(entry / 2).for_each(|it| self.inspect(parts, it.chain));
            here = labels.len() as u32;
            labels.push(label);
        }
    }

    /// Steps across an arm, from its right to its left.
    #[inline(always)]
    fn cross(&mut self, parts: &[Part], graph: &Graph, arm: u32, mut toggle: impl FnMut(u32)) {
        for along in graph.uses(arm / 2) {
            let part = &parts[along.chain as usize];
            if !part.is_ring() {
                continue;
            }
            let counter = if part.rule == FillRule::Structure { along.chain } else { part.first };
            let ring = &mut self.rings[counter as usize];
            ring.winding += if along.is_reversed == (arm & 1 == 1) { 1 } else { -1 };
            let is_filled = match part.rule {
                FillRule::Structure | FillRule::NonZero => ring.winding != 0,
                FillRule::EvenOdd => ring.winding & 1 == 1,
                FillRule::Positive => ring.winding > 0,
            };
            let (shell, step) = (ring.shell, if is_filled { 1 } else { -1 });
            if is_filled == ring.is_filled || shell == NO_SHELL {
                continue;
            }
            let covered = self.rings[shell as usize].covers();
            self.rings[counter as usize].is_filled = is_filled;
            let polygon = &mut self.rings[shell as usize];
            if shell != counter {
                polygon.holes = polygon.holes.wrapping_add_signed(step);
            }
            if polygon.covers() != covered {
                let step = if covered { -1 } else { 1 };
                let polygons = &mut self.rings[part.first as usize].polygons;
                *polygons = polygons.wrapping_add_signed(step);
                let depth = &mut self.depths[part.owner as usize];
                *depth = depth.wrapping_add_signed(step);
                if *depth == u32::from(!covered) {
                    toggle(part.owner);
                }
            }
        }
    }

    /// Looks at a ring's polygon, in a face beside the ring.
    #[inline(always)]
    fn inspect(&mut self, parts: &[Part], chain: u32) {
        let (part, ring) = (&parts[chain as usize], self.rings[chain as usize]);
        if !part.is_ring() || ring.shell == NO_SHELL {
            return;
        }
        let shell = self.rings[ring.shell as usize];
        if shell.holes > u32::from(shell.is_filled) || self.rings[part.first as usize].polygons > 1
        {
            self.faulty.push(chain);
        }
        // Of two rings that do not touch, each lies within one face of the other.
        self.rings[chain as usize].meets_shell |= shell.is_filled;
        if ring.is_filled && !ring.was_filled {
            self.rings[chain as usize].was_filled = true;
            if ring.shell == chain && shell.holes > 0 {
                let rest = self.rings.iter_mut().zip(parts).skip(chain as usize + 1);
                let holes =
                    rest.take_while(|(_, part)| part.role == Role::Hole && part.shell == chain);
                holes.for_each(|(hole, _)| hole.meets_shell |= hole.is_filled);
            }
        }
    }
}
