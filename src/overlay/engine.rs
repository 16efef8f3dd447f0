//! The way through that every job takes: features, graph, labels, selection, rounding, pieces.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use super::operands::{Operand, Operands, Options};
use super::piece::Piece;
use super::provenance::Provenance;
use crate::error::Error;
use crate::geometry::{Geometry, Shape};
use crate::support::{Context, Workers};
use crate::topology::{
    Arrangement, Boundary, Faces, Fill, FillRule, Graph, Lattice, Linework, Outline, Paths,
    Selection, TwoRings, round,
};

/// The exact graph of some features, with its faces.
#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    pub(super) input: Linework,
    arrangement: Arrangement,
    pub(super) faces: Faces,
}

impl Map {
    #[inline]
    pub(super) fn graph(&self) -> &Graph {
        &self.arrangement.graph
    }
}

/// The stages of one job. A worker with many small jobs keeps one, and so allocates only results.
#[derive(Clone, Debug, Default)]
pub(super) struct Engine {
    pub(super) map: Map,
    pub(super) chosen: Selection,
    /// For each face, a bit for each operand that covers it.
    pub(super) bits: Vec<u8>,
    fill: Fill,
    paths: Paths,
    outline: Outline,
    two_rings: TwoRings,
}

/// The engines of a job's workers, kept from one part of the job to the next.
#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Engine>>);

impl Spares {
    pub(super) fn lend<T>(
        &self,
        job: impl FnOnce(&mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let spares = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut engine = spares().pop().unwrap_or_default();
        let result = job(&mut engine)?;
        spares().push(engine);
        Ok(result)
    }
}

thread_local! {
    static SPARE: Cell<Option<Box<Engine>>> = const { Cell::new(None) };
}

impl Engine {
    /// Runs a job on the thread's own engine, which is kept for the next if it stayed small.
    pub(super) fn lend<T>(job: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let mut engine = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = job(&mut engine)?;
        if engine.map.input.chains.points.len() + engine.map.graph().arcs.len() < 1024 {
            let _thread_is_ending = SPARE.try_with(|spare| spare.set(Some(engine)));
        }
        Ok(result)
    }

    /// Builds the map of `features`. `part` gives the owner of each, and how it is filled.
    pub(super) fn arrange(
        &mut self,
        features: Operands<'_>,
        part: impl Fn(usize) -> (u32, FillRule),
        context: &Context<'_>,
    ) -> Result<(), Error> {
        self.arrange_with(features, |feature| Some(part(feature)), &[], context)
    }

    /// The same, without the features that have no part, and with boundaries and their owners.
    pub(super) fn arrange_with(
        &mut self,
        features: Operands<'_>,
        part: impl Fn(usize) -> Option<(u32, FillRule)>,
        boundaries: &[(u32, &Boundary)],
        context: &Context<'_>,
    ) -> Result<(), Error> {
        let input = &mut self.map.input;
        let parts = || {
            features.iter().enumerate().filter_map(|(number, it)| Some((number, it, part(number)?)))
        };
        input.clear();
        if input.chains.points.capacity() < 1024 {
            let rings = parts().flat_map(|it| it.1.geometry.rings()).map(<[_]>::len);
            let lines = boundaries.iter().map(|it| it.1.lines.items.len());
            input.chains.points.reserve(rings.chain(lines).sum::<usize>().max(1024));
        }
        for (feature, Operand { geometry, .. }, (owner, rule)) in parts() {
            input.add_filled(owner, feature, geometry, rule);
        }
        boundaries.iter().for_each(|&(owner, boundary)| input.add_boundary(owner, boundary));
        self.build(context)
    }

    /// Builds the map of its input.
    pub(super) fn build(&mut self, context: &Context<'_>) -> Result<(), Error> {
        let Map { input, arrangement, faces } = &mut self.map;
        self.chosen.clear();
        self.fill.faulty.clear();
        arrangement.build_trimmed(&input.chains, &input.trims, context)?;
        faces.build(&input.chains, arrangement, context)
    }

    /// Labels the faces with a bit for each owner, of which there are at most two.
    pub(super) fn label_bits(&mut self) {
        let Map { input, arrangement, faces } = &self.map;
        self.fill.label(input, &arrangement.graph, faces, &mut self.bits, |bits, owner| {
            bits ^ 1 << owner
        });
    }

    pub(super) fn label<T: Clone + Default>(&mut self, toggle: impl Fn(&T, u32) -> T) -> Vec<T> {
        let (Map { input, arrangement, faces }, mut labels) = (&self.map, Vec::new());
        self.fill.label(input, &arrangement.graph, faces, &mut labels, toggle);
        labels
    }

    /// Whether every feature is valid, once the faces are labelled.
    pub(super) fn is_valid(&self) -> bool {
        self.fill.faulty.is_empty() && self.map.input.malformed.is_empty()
    }

    /// Those that are not, in no order and with repeats.
    pub(super) fn faulty_features(&self) -> impl Iterator<Item = usize> {
        let Linework { chains, malformed, .. } = &self.map.input;
        let faulty = self.fill.faulty.iter().map(|&chain| chains.list[chain as usize].feature);
        faulty.chain(malformed.iter().copied())
    }

    /// The same for each operand, ascending.
    pub(super) fn invalid(&self, features: Operands<'_>) -> [Vec<usize>; 2] {
        features.by_operand(self.faulty_features())
    }

    /// Rounds the one piece that was chosen. If it is empty, it is an empty collection.
    pub(super) fn piece(
        &mut self,
        features: Operands<'_>,
        options: &Options,
        context: &Context<'_>,
    ) -> Result<Piece, Error> {
        self.round(options, context)?;
        let Self { map, chosen, paths, outline, .. } = self;
        let provenance = Provenance::new(&map.input, map.graph(), features, options.sources);
        outline.draw(
            (&map.input.chains.points, map.graph()),
            (chosen, paths),
            0,
            provenance.is_some(),
            context,
        )?;
        let workers = context.workers(outline.vertices.points.len() >> 15);
        Ok(piece(outline, provenance.as_ref(), [u32::MAX; 2], &workers))
    }

    /// Rounds the one piece that was chosen, and leaves it to the caller to copy.
    pub(super) fn outline(
        &mut self,
        options: &Options,
        context: &Context<'_>,
    ) -> Result<&Outline, Error> {
        self.round(options, context)?;
        let Self { map, chosen, paths, outline, .. } = self;
        outline.draw(
            (&map.input.chains.points, map.graph()),
            (chosen, paths),
            0,
            false,
            context,
        )?;
        Ok(outline)
    }

    /// The piece that some regions of two rings make, if those need no graph. The regions are as
    /// [`TwoRings::draw`] takes them.
    pub(super) fn piece_of_rings(
        &mut self,
        rings: [&[[f64; 2]]; 2],
        regions: &[[[bool; 2]; 2]],
        context: &Context<'_>,
    ) -> Result<Option<Piece>, Error> {
        if !self.two_rings.accept(rings) {
            return Ok(None);
        }
        self.fill.faulty.clear();
        self.map.input.clear();
        self.outline.clear();
        for &[inside, beyond] in regions {
            self.two_rings.draw(inside, beyond, &mut self.outline);
        }
        self.outline.nest(context)?;
        Ok(Some(piece(&self.outline, None, [u32::MAX; 2], &Workers::ALONE)))
    }

    /// Rounds all the pieces that were chosen. `owners` gives those whose Z and M each prefers.
    pub(super) fn pieces(
        &mut self,
        features: Operands<'_>,
        options: &Options,
        owners: impl Fn(usize) -> [u32; 2] + Sync,
        context: &Context<'_>,
    ) -> Result<Vec<Piece>, Error> {
        self.round(options, &context.part(0.0..0.3))?;
        let Self { map, chosen, paths, .. } = &*self;
        let provenance = Provenance::new(&map.input, map.graph(), features, options.sources);
        let (points, inner) = (&map.input.chains.points, context.serial());
        let grain = (chosen.len() * 8192 / (points.len() + chosen.areas.items.len() + 1)).max(1);
        context.part(0.3..1.0).map(chosen.len(), grain, Outline::default, |outline, number| {
            outline.draw(
                (points, map.graph()),
                (chosen, paths),
                number,
                provenance.is_some(),
                &inner,
            )?;
            Ok(piece(outline, provenance.as_ref(), owners(number), &Workers::ALONE))
        })
    }

    fn round(&mut self, options: &Options, context: &Context<'_>) -> Result<(), Error> {
        let Map { input, arrangement, .. } = &self.map;
        let lattice =
            options.grid.as_ref().map(|grid| Lattice::decimal(grid, arrangement.runs.largest));
        let (points, lattice) = (&input.chains.points, lattice.transpose()?);
        Ok(round(
            &mut self.paths,
            points,
            &arrangement.graph,
            &self.chosen,
            lattice.as_ref(),
            context,
        )?)
    }
}

fn piece(
    outline: &Outline,
    provenance: Option<&Provenance<'_>>,
    owners: [u32; 2],
    workers: &Workers,
) -> Piece {
    let copy = |range| outline.copy(range);
    let mut polygons = Vec::with_capacity(outline.polygons().count());
    if workers.size() == 1 {
        polygons.extend(outline.polygons().map(|rings| rings.map(copy).collect()));
    } else {
        let all = Vec::from_iter(outline.polygons());
        workers.extend(&mut polygons, all.len(), |it| all[it].clone().map(copy).collect());
    }
    let geometry = if outline.lines.is_empty() && outline.points.is_empty() {
        if polygons.is_empty() {
            Geometry::Collection(Vec::new())
        } else {
            Geometry::Polygons(polygons)
        }
    } else {
        let lines = Geometry::Lines(outline.lines.iter().cloned().map(copy).collect());
        let all =
            [Geometry::Polygons(polygons), lines, Geometry::Points(copy(outline.points.clone()))];
        let members: Vec<Geometry> = all.into_iter().filter(|it| !it.is_empty()).collect();
        <[Geometry; 1]>::try_from(members).map_or_else(Geometry::Collection, |[only]| only)
    };
    let mut piece = Piece { shape: Shape::from(geometry), ..Piece::default() };
    if let Some(provenance) = provenance {
        provenance.describe(outline, owners, &mut piece);
    }
    piece
}
