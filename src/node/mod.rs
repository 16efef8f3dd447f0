//! Splitting segments where they meet, into a graph that is still planar after rounding.
//!
//! Rounding a crossing to doubles bends both segments, which can make new crossings. On every
//! input, a [`Noder`] keeps these promises:
//!
//! 1. The [`Graph`] is planar as doubles. Wherever rounding comes near to breaking that, the exact
//!    intersector verifies it before it is returned.
//! 2. Each segment becomes a [`chain`](Graph::chain) of edges, or [collapses](Graph::collapsed) to a
//!    vertex if it has no length. Each edge knows its [`sources`](Edge::sources).
//! 3. No given vertex moves, crossings are correctly rounded, and a chain stays within half an ulp of
//!    its segment along each axis. The one exception is a *braid*, where more than 32 segments all but
//!    coincide and cross: those are led through common points, up to 2^-40 of their own largest
//!    coordinate away. [`Graph::movement`] tells how far a chain strayed.
//! 4. Segments that are already noded come back bit for bit.
//!
//! ```
//! use truecross::node::Noder;
//!
//! let segments = [[0.0, 0.0, 3.0, 1.0], [1.0, -1.0, 1.0, 1.0]];
//! let graph = Noder::new(&segments)?.graph()?;
//! assert_eq!(graph.edges().len(), 4);
//!
//! let chain: Vec<_> = graph.chain(0).map(|vertex| graph.vertices()[vertex].to_array()).collect();
//! assert_eq!(chain, [[0.0, 0.0], [1.0, 1.0 / 3.0], [3.0, 1.0]]);
//! assert!(graph.movement() < 2e-17);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assemble;
mod braids;
mod dangles;
mod error;
mod exact;
mod fixed;
mod graph;
mod grid;
mod lines;
mod movement;
mod pixels;
mod routes;
mod scattered;
#[cfg(feature = "serde")]
mod serial;
mod snapped;

use std::borrow::Cow;
use std::ops::ControlFlow;

use crate::all_pairs::{Endpoints, admit};
use crate::geometry::Segment;
use crate::support::{Context, Progress, Watched};
pub use crate::topology::Grid;
pub use dangles::NearMiss;
pub use error::Error;
use exact::Exact;
pub use graph::{Edge, Graph, Source};
pub use lines::Piece;

/// Nodes a set of segments. The [module](self) lists what it promises.
#[derive(Clone, Debug)]
#[must_use]
pub struct Noder<'a> {
    segments: Cow<'a, [Segment]>,
    grid: Option<Grid>,
    snap: Option<f64>,
    threads: usize,
}

impl<'a> Noder<'a> {
    /// A noder of these segments, to the full precision of doubles. A slice of [`Segment`] is
    /// borrowed, and any other is copied.
    ///
    /// # Errors
    /// If a coordinate is NaN or infinite, or there are too many segments.
    pub fn new<S: Endpoints>(segments: &'a [S]) -> Result<Self, Error> {
        Ok(Self { segments: admit(segments, 0)?, grid: None, snap: None, threads: 0 })
    }

    /// Snap-rounds to a grid: each coordinate becomes the double nearest to a multiple of its size.
    ///
    /// Promises 1 and 2 hold as before. Movement is within a cell, unless rounding the grid to
    /// doubles forces a repair. Noded segments that are on the grid come back bit for bit.
    ///
    /// ```
    /// use truecross::Point;
    /// use truecross::node::Noder;
    ///
    /// let graph = Noder::new(&[[0.0, 0.04, 0.31, 0.98]])?.grid("0.1".parse()?).graph()?;
    /// assert_eq!(graph.vertices(), [Point::new(0.0, 0.0)?, Point::new(0.3, 1.0)?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grid(mut self, grid: Grid) -> Self {
        self.grid = Some(grid);
        self
    }

    /// First closes misses of up to this distance, as [`snap`](crate::snap) does. That adds up to twice the
    /// distance to the [movement](Graph::movement). A distance that is negative or not finite is refused.
    pub fn snap(mut self, distance: f64) -> Self {
        self.snap = Some(distance);
        self
    }

    /// Sets how many threads search for meetings. 0, the default, is those of the rayon pool that it
    /// is called in, or of the global one. The graph does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `hook` every so often while it works, from any thread. If the hook breaks, the noding
    /// ends with [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn on_progress<'h>(
        self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'h,
    ) -> Watched<'h, Self> {
        let threads = self.threads;
        Watched::new(self, threads).on_progress(hook)
    }

    /// Builds the graph, and verifies it.
    ///
    /// # Errors
    /// [`Error::TooLarge`], and with a grid [`Error::GridTooFine`] and [`Error::GridOverflows`].
    pub fn graph(&self) -> Result<Graph, Error> {
        self.graph_in(&Context::default().with_threads(self.threads))
    }

    fn graph_in(&self, context: &Context<'_>) -> Result<Graph, Error> {
        let node = |segments: &[Segment], context: &Context<'_>| self.node(segments, context);
        match self.snap {
            Some(distance) => snapped::node(&self.segments, distance, node, context),
            None => node(&self.segments, context),
        }
    }

    fn node(&self, segments: &[Segment], context: &Context<'_>) -> Result<Graph, Error> {
        context.report(0, 1)?;
        if let Some(grid) = &self.grid {
            return fixed::node(segments, grid, context);
        }
        if segments.len() > scattered::MANY && scattered::is_scattered(segments) {
            return scattered::node(segments, |ordered| Self::node_freely(ordered, context));
        }
        Self::node_freely(segments, context)
    }

    /// Without a grid.
    fn node_freely(segments: &[Segment], context: &Context<'_>) -> Result<Graph, Error> {
        let exact = Exact::new(segments, &context.part(0.0..0.4))?;
        if let Some(welded) = braids::node(&exact, &context.part(0.4..0.5))? {
            return Ok(welded);
        }
        let routes = exact.round(&context.part(0.5..0.8))?;
        let spare = exact.into_points();
        context.report(8, 10)?;
        Ok(Graph::of_split(segments, routes, spare))
    }
}

impl Watched<'_, Noder<'_>> {
    /// [`Noder::graph`].
    ///
    /// # Errors
    /// As that has, and if it is cancelled.
    pub fn graph(&self) -> Result<Graph, crate::error::Error> {
        Ok(self.job.graph_in(&self.context)?)
    }
}
