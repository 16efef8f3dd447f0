//! The answers of a search that are pairs.

use std::ops::ControlFlow;

use super::engine::{Consumer, Run, Take};
use super::pair::{Found, Kinds};
use super::scene::Scene;
use super::sink::Request;
use super::{Counts, Error, Pair, Search};
use crate::geometry::{Point, Segment};
use crate::intersect::{Kind, Meeting, joint, meeting_of_kind};
use crate::predicates::round_crossings;
use crate::support::{Halt, reserve};

/// Pairs in a delivery: enough to spread its cost, and few enough to stay in the cache.
pub(super) const BATCH: usize = 512;

/// Selected pairs, on their way to a visitor.
struct Batch {
    /// By the caller's positions.
    found: Vec<Found>,
    /// If they were asked for, the rounded place of each, or both ends of its overlap.
    places: Vec<Point>,
}

impl Search<'_> {
    /// How many pairs meet, by kind.
    ///
    /// # Errors
    /// [`Error::Cancelled`], as for every answer, if the progress hook breaks.
    pub fn count(&self) -> Result<Counts, Error> {
        let run = self.start();
        let mut counts = Counts::default();
        if self.selects() {
            let tally = |_: &Run<'_>, found: &[Found]| {
                let mut counts = Counts::default();
                found.iter().for_each(|found| counts.add(found.kind(), 1));
                counts
            };
            self.stream(
                &run,
                BATCH,
                tally,
                Take::Anywhere(&mut |share| {
                    counts.absorb(share, Kinds::ALL);
                    Ok(())
                }),
            )?;
        } else {
            let request = Request { kinds: Kinds::NONE, batch: BATCH };
            let all =
                run.pairs(Consumer { request, digest: &|_| (), take: Take::Anywhere(&mut Ok) });
            counts.absorb(run.monitor.conclude(all)?, self.kinds);
        }
        Ok(counts)
    }

    /// Every pair that meets, sorted.
    ///
    /// # Errors
    /// If it is cancelled, or memory cannot hold them.
    pub fn pairs(&self) -> Result<Vec<Pair>, Error> {
        let run = self.start();
        let (mut all, mut pairs, mut room) = (Vec::new(), Vec::new(), Ok(()));
        let mut keep = |batch: Batch| {
            room = reserve(&mut all, batch.found.len()).map(|()| all.extend(batch.found));
            if room.is_ok() { Ok(()) } else { Err(Halt) }
        };
        self.stream_batches(&run, false, Take::Anywhere(&mut keep))?;
        room.and_then(|()| reserve(&mut pairs, all.len())).map_err(|_| Error::OutOfMemory)?;
        all.sort_unstable();
        pairs.extend(all.into_iter().map(Found::pair));
        Ok(pairs)
    }

    /// Some pair that meets, if any does. It stops as soon as it has one, so which one may vary.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn first(&self) -> Result<Option<Pair>, Error> {
        let run = self.start();
        let mut first = None;
        // Most of what a filter is shown may be refused, and a delivery for each would be slow.
        let batch = if self.selects() { BATCH } else { 1 };
        let mut keep = |found: Option<Found>| {
            first = found;
            found.map_or(Ok(()), |_| Err(Halt))
        };
        self.stream(&run, batch, |_, found| found.first().copied(), Take::Anywhere(&mut keep))?;
        Ok(first.map(|found| run.scene.for_caller(found).pair()))
    }

    /// Calls `visit`, on the caller's thread, with each pair that meets, until it breaks. The order
    /// is not fixed.
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn for_each_pair<B>(
        &self,
        mut visit: impl FnMut(Pair) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        self.visit_batches(false, |batch| batch.found.iter().try_for_each(|it| visit(it.pair())))
    }

    /// Like [`for_each_pair`](Self::for_each_pair), with each pair's correctly rounded place. Those
    /// are computed many at a time, on every thread, which is faster than asking for each.
    ///
    /// ```
    /// use std::io::Write;
    /// use std::ops::ControlFlow;
    /// use truecross::all_pairs::Search;
    ///
    /// let mut out = Vec::new();
    /// let segments = [[0.0, 0.0, 3.0, 1.0], [1.0, -1.0, 1.0, 1.0]];
    /// let flow = Search::new(&segments)?.for_each_meeting(|pair, meeting| {
    ///     let y = meeting.into_points().next().map(|point| point.y());
    ///     match writeln!(out, "{} {} {y:?}", pair.a, pair.b) {
    ///         Ok(()) => ControlFlow::Continue(()),
    ///         Err(error) => ControlFlow::Break(error),
    ///     }
    /// })?;
    /// assert!(flow.is_continue());
    /// assert_eq!(out, b"0 1 Some(0.3333333333333333)\n");
    /// # Ok::<(), truecross::all_pairs::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is cancelled.
    pub fn for_each_meeting<B>(
        &self,
        mut visit: impl FnMut(Pair, Meeting<Point>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        self.visit_batches(true, |batch| {
            let mut places = &batch.places[..];
            for alike in runs_of_a_kind(&batch.found) {
                let (kind, own) = (alike[0].kind(), places);
                let mut show = |meeting: fn(Point) -> Meeting<Point>| {
                    let mut both = alike.iter().zip(own);
                    both.try_for_each(|(found, &place)| visit(found.pair(), meeting(place)))
                };
                match kind {
                    Kind::Cross => show(Meeting::Cross),
                    Kind::Touch => show(Meeting::Touch),
                    Kind::Joint => show(Meeting::Joint),
                    Kind::Overlap => {
                        alike.iter().zip(own.as_chunks().0).try_for_each(|(found, &[a, b])| {
                            visit(found.pair(), Meeting::Overlap(Segment::new(a, b)))
                        })
                    }
                }?;
                places = &own[alike.len() * (1 + usize::from(kind == Kind::Overlap))..];
            }
            ControlFlow::Continue(())
        })
    }

    /// Shows `visit` each batch, and keeps what it breaks with.
    fn visit_batches<B>(
        &self,
        round: bool,
        mut visit: impl FnMut(&Batch) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let (run, mut flow) = (self.start(), ControlFlow::Continue(()));
        let mut show = |batch: Batch| {
            flow = visit(&batch);
            if flow.is_break() { Err(Halt) } else { Ok(()) }
        };
        self.stream_batches(&run, round, Take::Here(&mut show))?;
        Ok(flow)
    }

    /// This is not generic, so the engines are compiled once, here, and not in each caller.
    fn stream_batches(
        &self,
        run: &Run<'_>,
        round: bool,
        take: Take<'_, Batch>,
    ) -> Result<(), Error> {
        let digest = |run: &Run<'_>, found: &[Found]| Batch {
            found: run.scene.all_for_caller(found),
            places: if round { rounded_places(run, found) } else { Vec::new() },
        };
        self.stream(run, BATCH, digest, take)
    }

    /// Whether each pair must be looked at, to tell if it counts.
    fn selects(&self) -> bool {
        self.has_filter() || self.window.is_some()
    }

    /// Passes the selected pairs, in batches, through `digest` to `take`.
    fn stream<B: Send>(
        &self,
        run: &Run<'_>,
        batch: usize,
        digest: impl Fn(&Run<'_>, &[Found]) -> B + Sync,
        take: Take<'_, B>,
    ) -> Result<(), Error> {
        let in_window = |found: Found| {
            let least = || meeting_of(&run.scene, found).into_points().next();
            self.window.is_none_or(|window| least().is_some_and(|point| window.holds(point.0)))
        };
        let digest = |found: &[Found]| {
            if !self.selects() {
                return digest(run, found);
            }
            let selected = |&found: &Found| self.accepts(&run.scene, found) && in_window(found);
            digest(run, &found.iter().copied().filter(selected).collect::<Vec<_>>())
        };
        let request = Request { kinds: self.kinds, batch };
        let flow = run.pairs(Consumer { request, digest: &digest, take });
        Ok(run.monitor.conclude(flow.map(drop))?)
    }
}

#[inline(always)]
pub(super) fn meeting_of(scene: &Scene<'_>, found: Found) -> Meeting {
    let [a, b] = found.positions();
    meeting_of_kind(scene.segments[a], scene.segments[b], found.kind())
}

/// Like `chunk_by`, and quicker on the long runs that engines give.
#[inline]
fn runs_of_a_kind(mut found: &[Found]) -> impl Iterator<Item = &[Found]> {
    std::iter::from_fn(move || {
        let first = *found.first()?;
        let blocks = found.as_chunks::<16>().0.iter();
        let whole = 16 * blocks.take_while(|block| first.has_kind_of(*block)).count();
        let rest = found[whole..].iter().take_while(|&&it| first.has_kind_of(&[it]));
        found.split_off(..whole + rest.count())
    })
}

/// The correctly rounded place of each pair, or both ends of its overlap.
fn rounded_places(run: &Run<'_>, found: &[Found]) -> Vec<Point> {
    let (all, mut places) = (&run.scene.segments[..], Vec::with_capacity(found.len()));
    let segments = |found: &Found| {
        let [a, b] = found.positions();
        [all[a], all[b]]
    };
    for alike in runs_of_a_kind(found) {
        let pairs = alike.iter().map(segments);
        match alike[0].kind() {
            Kind::Cross => round_crossings(alike, segments, &mut places, run.instructions),
            Kind::Joint => places.extend(pairs.map(|[s, t]| joint(s, t))),
            kind => pairs.for_each(|[s, t]| {
                places.extend(meeting_of_kind(s, t, kind).rounded().into_points())
            }),
        }
    }
    places
}
