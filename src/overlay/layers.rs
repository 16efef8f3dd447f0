//! The overlay of two layers: a piece for each pair of features that share a cell, and for what is
//! left of each feature.

use std::ops::Range;

use super::boolean::Operation;
use super::cells::{AtJunction, Cell, Cells, OnArc, gather};
use super::engine::Engine;
use super::operands::{Operands, Options};
use super::piece::Outcome;
use crate::error::Error;
use crate::support::Context;
use crate::topology::Cover;

pub(super) fn overlay(
    engine: &mut Engine,
    operation: Operation,
    features: Operands<'_>,
    options: &Options,
    context: &Context<'_>,
) -> Result<Outcome, Error> {
    engine.arrange(features, |it| (it as u32, options.rule), &context.part(0.0..0.6))?;
    let covers = engine.label(|cover: &Cover, owner| cover.toggled(owner as usize));
    let [first, count] = [features.0[0].len(), features.0[0].len() + features.0[1].len()];
    let mut pieces = Pieces { operation, layers: [0..first, first..count], cells: Vec::new() };
    pieces.choose(
        &Cells { map: &engine.map, covers: &covers },
        options.all_dimensions,
        &context.part(0.6..0.7),
    )?;
    let keys = gather(&pieces.cells, count + 1, &mut engine.chosen);
    drop((covers, pieces));

    let mut pieces = engine.pieces(features, options, |it| keys[it], &context.part(0.7..1.0))?;
    for (piece, key) in pieces.iter_mut().zip(keys) {
        for owner in key.into_iter().map(|it| it as usize).filter(|&it| it < count) {
            match features.locate(owner) {
                (0, number) => piece.a = Some(number),
                (_, number) => piece.b = Some(number),
            }
        }
    }
    pieces.retain(|piece| !piece.shape.geometry.is_empty());
    Ok(Outcome { pieces, invalid: engine.invalid(features) })
}

/// The cells of the pieces. A pair's key is its two features, and a remainder's is the number of all
/// features and then its own.
struct Pieces {
    operation: Operation,
    /// The features of each operand.
    layers: [Range<usize>; 2],
    cells: Vec<([u32; 2], Cell)>,
}

impl Pieces {
    fn choose(
        &mut self,
        cells: &Cells<'_>,
        all_dimensions: bool,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        let (graph, mut on_arc) = (cells.map.graph(), Vec::new());
        let has_lines = all_dimensions || cells.map.input.has_lower_dimensions;
        for arc in graph.distinct_arcs() {
            context.tick(arc as usize, graph.arcs.len())?;
            let beside = cells.beside(arc);
            cells.on_arc(arc, &mut on_arc);
            (0..2)
                .for_each(|side| self.choose_borders(2 * arc + side as u32, side, beside, &on_arc));
            if has_lines {
                self.choose_lines(arc, beside, &on_arc, all_dimensions);
            }
        }
        if has_lines {
            let is_every = all_dimensions && self.operation.keeps(3);
            cells.for_each_junction(is_every, |junction, at, around| {
                self.choose_points(junction, at, around, all_dimensions);
            });
        }
        Ok(())
    }

    #[inline]
    fn layer(&self, owner: u32) -> usize {
        usize::from(owner as usize >= self.layers[1].start)
    }

    #[inline]
    fn covering<'a>(&self, cover: &'a Cover, layer: usize) -> impl Iterator<Item = u32> + use<'a> {
        cover.keys(self.layers[layer].clone()).map(|it| it as u32)
    }

    #[inline]
    fn add_pair(&mut self, one: u32, other: u32, cell: Cell) {
        self.cells.push(([one.min(other), one.max(other)], cell));
    }

    #[inline]
    fn add_remainder(&mut self, owner: u32, cell: Cell) {
        if self.operation.keeps(1 << self.layer(owner)) {
            self.cells.push(([self.layers[1].end as u32, owner], cell));
        }
    }

    /// Adds an arm to the pieces that are on its left alone, in time that follows their number.
    #[inline]
    fn choose_borders(&mut self, arm: u32, side: usize, beside: [&Cover; 2], on_arc: &[OnArc]) {
        let (left, right, cell) = (beside[side], beside[1 - side], Cell::Border(arm));
        let ending =
            on_arc.iter().filter(|it| it.covers[side] && !it.covers[1 - side]).map(|it| it.owner);
        let has_pairs = self.operation.keeps(3);
        for owner in ending.clone().filter(|_| has_pairs) {
            let layer = self.layer(owner);
            // A pair of which both end here is added for the first.
            for other in self.covering(left, 1 - layer) {
                if layer == 0 || right.contains(other as usize) {
                    self.add_pair(owner, other, cell);
                }
            }
        }
        for layer in 0..2 {
            if !self.operation.keeps(1 << layer) || self.covering(left, 1 - layer).next().is_some()
            {
                continue;
            }
            if self.covering(right, 1 - layer).next().is_some() {
                self.covering(left, layer).for_each(|owner| self.add_remainder(owner, cell));
            } else {
                let layer = self.layers[layer].clone();
                let own = ending.clone().filter(|&it| layer.contains(&(it as usize)));
                own.for_each(|owner| self.add_remainder(owner, cell));
            }
        }
    }

    fn choose_lines(
        &mut self,
        arc: u32,
        beside: [&Cover; 2],
        on_arc: &[OnArc],
        all_dimensions: bool,
    ) {
        let layers = on_arc.split_at(on_arc.partition_point(|it| self.layer(it.owner) == 0));
        for (layer, own, others) in [(0, layers.0, layers.1), (1, layers.1, layers.0)] {
            for (owner, arm) in own.iter().filter_map(|it| Some((it.owner, it.bare_line()?))) {
                let is_elsewhere =
                    |other: &u32| others.binary_search_by_key(other, |it| it.owner).is_err();
                let mut around =
                    self.covering(beside[0], 1 - layer).filter(is_elsewhere).peekable();
                if others.is_empty() && around.peek().is_none() {
                    self.add_remainder(owner, Cell::Line(arm));
                } else if self.operation.keeps(3) {
                    around.for_each(|other| self.add_pair(owner, other, Cell::Line(arm)));
                }
            }
        }
        if self.operation.keeps(3) {
            for (a, b) in layers.0.iter().flat_map(|a| layers.1.iter().map(move |b| (a, b))) {
                let share_a_side = (0..2).any(|side| a.covers[side] && b.covers[side]);
                if let Some(arm) = a
                    .line
                    .or(b.line)
                    .or(all_dimensions.then_some(2 * arc))
                    .filter(|_| !share_a_side)
                {
                    self.add_pair(a.owner, b.owner, Cell::Line(arm));
                }
            }
        }
    }

    fn choose_points(
        &mut self,
        junction: u32,
        at: &[AtJunction],
        around: &Cover,
        all_dimensions: bool,
    ) {
        let (layers, cell) = (
            at.split_at(at.partition_point(|it| self.layer(it.owner) == 0)),
            Cell::Point(junction),
        );
        for (layer, own, others) in [(0, layers.0, layers.1), (1, layers.1, layers.0)] {
            for dot in own.iter().filter(|it| it.is_bare_dot(around)) {
                let is_elsewhere =
                    |other: &u32| others.binary_search_by_key(other, |it| it.owner).is_err();
                let mut covering = self.covering(around, 1 - layer).filter(is_elsewhere).peekable();
                if others.is_empty() && covering.peek().is_none() {
                    self.add_remainder(dot.owner, cell);
                } else if self.operation.keeps(3) {
                    covering.for_each(|other| self.add_pair(dot.owner, other, cell));
                }
            }
        }
        if self.operation.keeps(3) {
            for (a, b) in layers.0.iter().flat_map(|a| layers.1.iter().map(move |b| (a, b))) {
                let share_more = a.arms.iter().any(|arm| b.arms.binary_search(arm).is_ok())
                    || [a, b].iter().all(|it| around.contains(it.owner as usize));
                if !share_more && (all_dimensions || a.has_dot || b.has_dot) {
                    self.add_pair(a.owner, b.owner, cell);
                }
            }
        }
    }
}
