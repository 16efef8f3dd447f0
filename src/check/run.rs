//! What to check, and the answers.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Error;
use super::defect::{Defect, Remarks};
use super::job::Job;
use crate::all_pairs::Search;
use crate::error;
use crate::geometry::Geometry;
use crate::index::is_small_valid_ring;
use crate::support::{Context, Progress, Watched};

/// A check of a list of features: for OGC validity, unless it is told otherwise.
///
/// Make one, then ask for all the [`defects`](Self::defects) or just the [`first`](Self::first).
/// The verdicts are those of JTS's rules in exact arithmetic, and the same for every thread count.
///
/// It takes O((n + k) log n) time for n edges, where k counts each edge at each point where it is
/// crossed or touched. Rings and features that lie inside each other add nothing to k.
///
/// ```
/// use truecross::Geometry;
/// use truecross::check::{Check, DefectKind};
///
/// let square = |low: f64, high: f64| {
///     let ring = vec![[low, low], [high, low], [high, high], [low, high], [low, low]];
///     Geometry::Polygons(vec![vec![ring]])
/// };
/// let parcels = [square(0.0, 9.0), square(1.0, 2.0)];
/// assert!(Check::new(&parcels)?.first().is_none());
///
/// let defects = Check::new(&parcels)?.coverage(true).defects();
/// assert_eq!((defects[0].kind, defects[0].source.feature), (DefectKind::InsideNeighbour, 1));
/// # Ok::<(), truecross::check::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is asked for an answer"]
pub struct Check<G> {
    features: Vec<G>,
    vertices: usize,
    simple: bool,
    coverage: bool,
    /// The features of each layer, if layers are kept apart.
    layers: Option<Vec<Vec<usize>>>,
    threads: usize,
}

impl<G: AsRef<Geometry>> Check<G> {
    /// A check of `features`, owned or borrowed. A coordinate that is not finite is a defect of its
    /// feature, and no error.
    ///
    /// # Errors
    /// If there are too many vertices.
    pub fn new(features: impl IntoIterator<Item = G>) -> Result<Self, Error> {
        let features: Vec<G> = features.into_iter().collect();
        let rings = features.iter().flat_map(|feature| feature.as_ref().rings());
        match rings.map(<[_]>::len).fold(0, usize::saturating_add) {
            vertices if vertices > Search::MAX_SEGMENTS => Err(Error::TooLarge),
            vertices => Ok(Self {
                features,
                vertices,
                simple: false,
                coverage: false,
                layers: None,
                threads: 0,
            }),
        }
    }

    /// Asks for OGC simplicity in place of validity: lines meet only end to end, no ring meets
    /// itself, and no multipoint repeats a point.
    pub fn simple(self, simple: bool) -> Self {
        Self { simple, ..self }
    }

    /// Adds the defects between the polygons of different features, valid or not. Gaps are allowed.
    ///
    /// Where more than 16 features lie on one another, each is paired with only some of the rest.
    /// [`Remarks::too_deep`] tells of that.
    pub fn coverage(self, coverage: bool) -> Self {
        Self { coverage, ..self }
    }

    /// Makes each layer a [`coverage`](Self::coverage) of its own. `layer_of` is given the position
    /// of each feature, and features of different layers are not compared.
    pub fn layers<K: Ord>(self, mut layer_of: impl FnMut(usize) -> K) -> Self {
        let mut layers = BTreeMap::<K, Vec<usize>>::new();
        for feature in 0..self.features.len() {
            layers.entry(layer_of(feature)).or_default().push(feature);
        }
        Self { layers: Some(layers.into_values().collect()), ..self }
    }

    /// Uses at most this many threads. With 0, the default, it uses the rayon pool that it is called
    /// in, or else the global one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `hook` every so often while it works, from any thread. If the hook breaks, the check
    /// ends with [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn on_progress<'a>(
        self,
        hook: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a,
    ) -> Watched<'a, Self> {
        let threads = self.threads;
        Watched::new(self, threads).on_progress(hook)
    }

    /// Every defect, once, by feature and then by kind.
    ///
    /// # Panics
    /// If memory cannot hold them. After [`on_progress`](Self::on_progress), that is an error.
    pub fn defects(&self) -> Vec<Defect> {
        let all = self.job(&self.context()).and_then(|job| job.all());
        all.unwrap_or_else(|error| panic!("{error}"))
    }

    /// The quick yes or no: one defect of the first feature that has any within it, or else one
    /// between features. It stops there, so it names any shared area as an overlap.
    pub fn first(&self) -> Option<Defect> {
        // It holds no more than its first defect takes, and has no hook.
        let first = self.job(&self.context()).and_then(|job| job.first());
        first.unwrap_or_else(|error| panic!("{error}"))
    }

    /// Calls `visit` with each defect, until it breaks, and holds none of them. The calls come one at
    /// a time, from any thread and in no fixed order, and must not wait for a rayon pool.
    ///
    /// # Errors
    /// If memory cannot hold the pairs of features that cross or overlap in a coverage.
    pub fn for_each_defect(
        &self,
        mut visit: impl FnMut(Defect) -> ControlFlow<()> + Send,
    ) -> Result<Remarks, error::Error> {
        self.job(&self.context())?.for_each(&mut visit)
    }

    fn context(&self) -> Context<'static> {
        Context::default().with_threads(self.threads)
    }

    fn job<'a>(&'a self, context: &'a Context<'_>) -> Result<Job<'a>, error::Error> {
        let features: Vec<&Geometry> = self.features.iter().map(AsRef::as_ref).collect();
        let coverages = match &self.layers {
            _ if !self.coverage => Vec::new(),
            Some(layers) => layers.clone(),
            None => vec![(0..features.len()).collect()],
        };
        Job::start(features, self.vertices, self.simple, coverages, context)
    }
}

/// Whether one feature is valid, on the caller's thread.
#[inline]
pub(crate) fn is_valid(geometry: &Geometry) -> bool {
    is_small_valid_ring(geometry)
        || Check::new([geometry]).is_ok_and(|check| check.threads(1).first().is_none())
}

impl<G: AsRef<Geometry>> Watched<'_, Check<G>> {
    /// [`Check::defects`].
    ///
    /// # Errors
    /// If it is cancelled, or memory cannot hold them.
    pub fn defects(&self) -> Result<Vec<Defect>, error::Error> {
        self.job.job(&self.context)?.all()
    }

    /// [`Check::first`].
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn first(&self) -> Result<Option<Defect>, error::Error> {
        self.job.job(&self.context)?.first()
    }

    /// [`Check::for_each_defect`].
    ///
    /// # Errors
    /// As that has, and if it is cancelled.
    pub fn for_each_defect(
        &self,
        mut visit: impl FnMut(Defect) -> ControlFlow<()> + Send,
    ) -> Result<Remarks, error::Error> {
        self.job.job(&self.context)?.for_each(&mut visit)
    }
}
