//! The overlay of large layers, a tile at a time.
//!
//! A feature whose box misses another's has no effect on it. So a tile that is given its own features, and
//! all whose boxes meet theirs, finds the very pieces that the whole layers would give them.

use std::mem::replace;

use super::boolean::Operation;
use super::engine::Engine;
use super::layers;
use super::operands::{Operand, Operands, Options};
use super::piece::{Outcome, Piece};
use crate::error::Error;
use crate::geometry::Bounds;
use crate::index::{PackedRTree, is_small_valid_ring};
use crate::support::{Context, Halt, RaggedArray};

/// The points of a tile. The graph of a small one fits the cache, and large ones share fewer features.
const SIZES: [usize; 2] = [1 << 15, 1 << 18];

/// Tiles are given up if a feature's box meets more than this many others, on average.
const NEIGHBOURS: usize = 32;

/// As [`layers::overlay`], by tiles if that pays.
pub(super) fn overlay(
    operation: Operation,
    features: Operands<'_>,
    options: &Options,
    context: &Context<'_>,
) -> Result<Outcome, Error> {
    context.report(0, 1)?;
    let points: usize = features.iter().map(size).sum();
    let workers = context.workers(points / SIZES[0]).size();
    let mut counts = Vec::from(SIZES.map(|size| points.div_ceil(size).next_multiple_of(workers)));
    // A grid reaches beyond a box.
    counts.retain(|&count| count > 1 && options.grid.is_none());
    for count in counts {
        if let Some(tiles) = Tiles::new(operation, features, count, &context.part(0.0..0.05))?
            && 2 * tiles.points(features) < 3 * points
        {
            return tiles.overlay(operation, features, options, &context.part(0.05..1.0));
        }
    }
    layers::overlay(&mut Engine::default(), operation, features, options, context)
}

fn size(feature: &Operand<'_>) -> usize {
    1 + feature.geometry.rings().map(<[_]>::len).sum::<usize>()
}

pub(super) struct Tiles {
    /// For each feature, the tile that owns it.
    owners: Vec<usize>,
    /// For each tile, the features that it is given, ascending.
    pub(super) members: Vec<Vec<usize>>,
}

impl Tiles {
    /// So many tiles of about equal weight, unless the boxes overlap too much.
    pub(super) fn new(
        operation: Operation,
        features: Operands<'_>,
        count: usize,
        context: &Context<'_>,
    ) -> Result<Option<Self>, Halt> {
        let all = features.0[0].len() + features.0[1].len();
        let bounds = |(): &mut (), it| {
            Ok::<_, Halt>(features.get(it).geometry.bounds().unwrap_or(Bounds::EMPTY))
        };
        let boxes = context.part(0.0..0.3).map(all, 4096, || (), bounds)?;
        let tree = PackedRTree::of(&boxes);
        let (total, mut before) = (features.iter().map(size).sum::<usize>(), 0);
        let mut owners = vec![0; all];
        for feature in tree.items() {
            owners[feature] = before / total.div_ceil(count);
            before += size(features.get(feature));
        }
        let owned = RaggedArray::group(count, owners.iter().map(|&it| it as u32).zip(0..all));
        let gather = |latest: &mut Vec<usize>, tile: usize| {
            // A pair's piece belongs to its first feature.
            let leading = if operation.keeps(2) { all } else { features.0[0].len() };
            let own = owned.get(tile).iter().filter(|&&it| it < leading);
            let mut near = own.clone().flat_map(|&it| tree.meeting(boxes[it]));
            let steps = near.by_ref().take(NEIGHBOURS * (own.count() + all / count));
            let mut members =
                Vec::from_iter(steps.filter(|&it| replace(&mut latest[it], tile) != tile));
            // Any other feature of its own is here only to be found invalid.
            let is_idle =
                |it: usize| it >= leading && is_small_valid_ring(&features.get(it).geometry);
            members
                .extend(owned.get(tile).iter().filter(|&&it| latest[it] != tile && !is_idle(it)));
            members.sort_unstable();
            Ok::<_, Halt>(near.next().is_none().then_some(members))
        };
        let members = context.part(0.3..1.0).map(count, 1, || vec![count; all], gather)?;
        Ok(members.into_iter().collect::<Option<_>>().map(|members| Self { owners, members }))
    }

    /// Those of all the tiles together.
    fn points(&self, features: Operands<'_>) -> usize {
        self.members.iter().flatten().map(|&it| size(features.get(it))).sum()
    }

    pub(super) fn overlay(
        &self,
        operation: Operation,
        features: Operands<'_>,
        options: &Options,
        context: &Context<'_>,
    ) -> Result<Outcome, Error> {
        let (first, inner) = (features.0[0].len(), context.serial());
        let work = |engine: &mut Engine, tile: usize| {
            let members = &self.members[tile];
            let layers: [&[usize]; 2] =
                members.split_at(members.partition_point(|&it| it < first)).into();
            let [a, b] =
                layers.map(|it| Vec::from_iter(it.iter().map(|&it| features.get(it).borrowed())));
            let Outcome { mut pieces, invalid } =
                layers::overlay(engine, operation, Operands([&a, &b]), options, &inner)?;
            let number = |operand: usize, own: usize| layers[operand][own] - operand * first;
            pieces.retain_mut(|piece| {
                piece.renumber(number);
                piece.a.or(piece.b.map(|it| first + it)).is_some_and(|it| self.owners[it] == tile)
            });
            let invalid = (0..2)
                .flat_map(|operand| invalid[operand].iter().map(move |&it| layers[operand][it]));
            Ok::<_, Error>((pieces, Vec::from_iter(invalid)))
        };
        let mut tiles = context.map(self.members.len(), 1, Engine::default, work)?;

        // Each list is in order, so sorting their keys merges them.
        let key = |piece: &Piece| (piece.a.is_none(), piece.b.is_none(), piece.a, piece.b);
        let lists = tiles.iter().enumerate();
        let mut order =
            Vec::from_iter(lists.flat_map(|(tile, it)| it.0.iter().map(move |it| (key(it), tile))));
        order.sort();
        let invalid = features.by_operand(tiles.iter().flat_map(|it| it.1.iter().copied()));
        let mut lists = Vec::from_iter(tiles.iter_mut().map(|it| it.0.drain(..)));
        let mut pieces = Vec::with_capacity(order.len());
        pieces.extend(order.into_iter().filter_map(|(_, tile)| lists[tile].next()));
        Ok(Outcome { pieces, invalid })
    }
}
