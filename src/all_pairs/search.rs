//! What to search, and which pairs count.

use std::borrow::Cow;
use std::fmt;

use super::engine::Run;
use super::input::admit;
use super::pair::{Found, Kinds};
use super::scene::Scene;
use super::{Endpoints, Engine, Error, Pair, Window};
use crate::geometry::{Edges, Segment};
use crate::intersect::{Kind, Meeting, meeting};
use crate::support::vector::Instructions;
use crate::support::{Context, context_methods};

type Filter<'a> = dyn Fn(Pair) -> bool + Send + Sync + 'a;

/// A search for the meetings in a set of segments, or between two sets.
///
/// Make one, narrow it, then ask for [`count`](Self::count), [`pairs`](Self::pairs),
/// [`points`](Self::points), the [`first`](Self::first) pair, or a stream. The answers are exact, and
/// the same for every engine, thread count and CPU; only the order of a stream of pairs is not fixed.
///
/// With k meetings among n segments, it takes O((n + k) log n) time. Counts and streams need O(n)
/// memory. Meetings that are filtered out still count towards k.
///
/// ```
/// use truecross::all_pairs::Search;
/// use truecross::intersect::Kind;
///
/// let roads = [[0.0, 0.0, 3.0, 1.0], [3.0, 1.0, 3.0, 5.0]];
/// let rivers = [[1.0, -1.0, 1.0, 1.0]];
/// let bridges = Search::new(&roads)?.against(&rivers)?.kinds([Kind::Cross]).points()?;
/// assert_eq!(bridges[0].point.rounded().to_array(), [1.0, 1.0 / 3.0]);
/// # Ok::<(), truecross::all_pairs::Error>(())
/// ```
///
/// A progress hook is called at the start, and then about every millisecond.
///
/// ```
/// use std::ops::ControlFlow;
/// use truecross::all_pairs::{Error, Search};
///
/// let search = Search::new(&[[0.0, 0.0, 1.0, 1.0]])?.on_progress(|_| ControlFlow::Break(()));
/// assert_eq!(search.count(), Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Search<'a> {
    segments: Cow<'a, [Segment]>,
    other: Option<Cow<'a, [Segment]>>,
    /// Says which joints only link one edge of a line to the next.
    chains: Option<&'a Edges>,
    pub(super) kinds: Kinds,
    pub(super) window: Option<Window>,
    filters: Vec<Box<Filter<'a>>>,
    engine: Engine,
    context: Context<'a>,
    vector_bits: usize,
}

impl<'a> Search<'a> {
    /// The most segments in one search, both sets together: 2^31 - 1.
    pub const MAX_SEGMENTS: usize = super::error::MAX_SEGMENTS;

    /// A search among `segments`. A slice of [`Segment`] is borrowed, and any other is copied.
    ///
    /// # Errors
    /// If a coordinate is NaN or infinite, or there are too many segments.
    pub fn new<S: Endpoints>(segments: &'a [S]) -> Result<Self, Error> {
        Ok(Self {
            segments: admit(segments, 0)?,
            other: None,
            chains: None,
            kinds: Kinds::ALL,
            window: None,
            filters: Vec::new(),
            engine: Engine::default(),
            context: Context::default(),
            vector_bits: usize::MAX,
        })
    }

    /// A search among the edges of map features. It leaves out the joint of two consecutive edges of
    /// one line or ring, but not their overlap, which is a spike. To keep those joints, pass
    /// [`Edges::segments`] to [`new`](Self::new).
    ///
    /// # Errors
    /// If there are too many segments.
    pub fn from_edges(edges: &'a Edges) -> Result<Self, Error> {
        Ok(Self { chains: Some(edges), ..Self::new(edges.segments())? })
    }

    /// Only pairs of one segment from the first set and one from `other`.
    ///
    /// # Errors
    /// If a coordinate is NaN or infinite, or there are too many segments.
    pub fn against<S: Endpoints>(self, other: &'a [S]) -> Result<Self, Error> {
        Ok(Self { other: Some(admit(other, self.segments.len())?), chains: None, ..self })
    }

    /// Only pairs that meet in one of these ways.
    pub fn kinds(self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { kinds: kinds.into_iter().fold(Kinds::NONE, Kinds::with), ..self }
    }

    /// Only pairs whose least common point, in (x, y) order, is in `window`; and only points that
    /// are in it.
    pub fn window(self, window: Window) -> Self {
        Self { window: Some(window), ..self }
    }

    /// Only pairs that `keep` accepts, as well as any earlier filter. It may be called from any
    /// thread, and more than once for a pair.
    pub fn filter(mut self, keep: impl Fn(Pair) -> bool + Send + Sync + 'a) -> Self {
        self.filters.push(Box::new(keep));
        self
    }

    /// Uses this engine, and not [`Engine::Auto`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses no vector instructions wider than `bits`: 256 stops at AVX2, and 128 at the target's
    /// baseline. The default is the widest that the CPU has.
    pub fn max_vector_bits(self, bits: usize) -> Self {
        Self { vector_bits: bits, ..self }
    }

    context_methods!('a);

    /// Where a pair that this search found meets, exactly.
    ///
    /// # Panics
    /// If the segments of `pair` do not meet, or are not there: it is from another search.
    pub fn meeting(&self, pair: Pair) -> Meeting {
        let second = self.other.as_ref().unwrap_or(&self.segments);
        meeting(self.segments[pair.a], second[pair.b]).expect("the pair is from this search")
    }

    pub(super) fn start(&self) -> Run<'_> {
        Run {
            scene: Scene::new(&self.segments, self.other.as_deref(), self.window),
            monitor: self.context.monitor(),
            engine: self.engine,
            context: &self.context,
            instructions: Instructions::up_to(self.vector_bits),
        }
    }

    /// Whether pairs are selected by more than their kind, set and place.
    pub(super) fn has_filter(&self) -> bool {
        !self.filters.is_empty() || (self.chains.is_some() && self.kinds.has(Kind::Joint))
    }

    /// Whether the filters accept a pair.
    #[inline]
    pub(super) fn accepts(&self, scene: &Scene<'_>, found: Found) -> bool {
        let pair = scene.for_caller(found).pair();
        let links =
            |edges: &Edges| pair.kind == Kind::Joint && edges.are_consecutive(pair.a, pair.b);
        !self.chains.is_some_and(links) && self.filters.iter().all(|keep| keep(pair))
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("segments", &self.segments.len())
            .field("other_segments", &self.other.as_deref().map(<[_]>::len))
            .field("window", &self.window)
            .field("engine", &self.engine)
            .field("context", &self.context)
            .finish_non_exhaustive()
    }
}
