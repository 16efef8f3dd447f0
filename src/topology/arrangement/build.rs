//! From chains to their graph.

use super::arms::{self, Ray};
use super::batch::Batch;
use super::clearance::Clearance;
use super::contacts::{Contact, Contacts};
use super::cuts::Cutter;
use super::graph::Graph;
use super::runs::Runs;
use super::trims::{self, Trim};
use super::{copies, search};
use crate::error::Error;
use crate::geometry::Chains;
use crate::support::{Context, ensure_room};

/// The most points in the chains of one arrangement, and the most contacts between them. Positions
/// and arms then fit 32 bits.
pub(crate) const MOST_POINTS: usize = 1 << 29;

/// About the most memory that a job takes for each contact, its result included.
const BYTES_PER_CONTACT: usize = 400;

/// A [`Graph`], with the index and the scratch space that made it. Small ones are built again and
/// again in the same memory, with no tree and no thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    pub(crate) graph: Graph,
    /// Over the strands.
    pub(crate) runs: Runs,
    batch: Batch,
    contacts: Contacts,
    cutter: Cutter,
    rays: Vec<Ray>,
}

impl Arrangement {
    /// Replaces the graph by that of `chains`.
    pub(crate) fn build(&mut self, chains: &Chains, context: &Context<'_>) -> Result<(), Error> {
        self.build_trimmed(chains, &[], context)
    }

    /// The same, for chains of which some count only in part.
    pub(crate) fn build_trimmed(
        &mut self,
        chains: &Chains,
        trims: &[Trim],
        context: &Context<'_>,
    ) -> Result<(), Error> {
        self.build_by(chains, trims, context, true)
    }

    /// Without `is_quick` it looks for no copies, skips the search by boxes, and calls all edges crowded.
    pub(in crate::topology) fn build_by(
        &mut self,
        chains: &Chains,
        trims: &[Trim],
        context: &Context<'_>,
        is_quick: bool,
    ) -> Result<(), Error> {
        let Self { graph, runs, batch, contacts, cutter, rays } = self;
        let points = &chains.points[..];
        if points.len() > MOST_POINTS {
            return Err(Error::too_large("vertices", MOST_POINTS));
        }
        copies::find(chains, is_quick, &mut graph.stretches);
        runs.build(
            points,
            graph.stretches.iter().filter(|it| !it.is_copy()).map(|it| it.ends),
            context,
        );

        contacts.clear();
        for stretch in &graph.stretches {
            let contact = |end: u32| Contact { point: points[end as usize], site: [2 * end; 2] };
            contacts.list.extend(stretch.ends.map(contact));
        }
        let searching = &context.part(0.0..0.6);
        graph.crowded.is_all =
            !(is_quick && search::by_boxes(points, runs, batch, contacts, searching)?);
        if graph.crowded.is_all {
            contacts.list.truncate(2 * graph.stretches.len());
            search::by_points(points, runs, contacts, searching)?;
        }
        let count = contacts.list.len() + contacts.others.len();
        if count > MOST_POINTS {
            return Err(Error::too_large("places where edges meet", MOST_POINTS));
        }
        let is_large = count > 1 << 16;
        if is_large {
            ensure_room(count.saturating_mul(BYTES_PER_CONTACT))?;
            context.report(6, 10)?;
        }

        cutter.cut(points, contacts, graph);
        trims::apply(points, trims, graph)?;
        copies::add_uses(graph);
        if is_large {
            context.report(8, 10)?;
        }
        graph.crowded.edges.clone_from(&contacts.crowded);
        arms::order(points, Clearance::new(runs.largest), graph, rays);
        graph.crowded.edges.sort_unstable();
        graph.crowded.edges.dedup();
        if points.len() + contacts.list.len() > 1 << 16 {
            (*contacts, *cutter) = Default::default();
        }
        Ok(())
    }
}
