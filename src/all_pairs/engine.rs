//! The two engines, and the choice between them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::bands::{Band, LEAST_SEGMENTS};
use super::boxes::{Goal, Leftover, Scan, is_hopeless, useful_threads};
use super::pair::{Counts, Found, Kinds};
use super::scene::Scene;
use super::sink::{PairSink, Request};
use super::sweep::{Overlaps, Sweep, sweep};
use crate::support::vector::Instructions;
use crate::support::{Context, Flow, Monitor, Workers};

/// How a search finds its pairs. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The box scan, which hands over to the sweep once it has wasted about as much time as the
    /// sweep would need. That gives the sweep's bound at the scan's speed.
    #[default]
    Auto,
    /// Bentley–Ottmann alone, on one thread: O((n + k) log n) time and O(n) memory on any input.
    Sweep,
    /// The vector box scan alone. It is quadratic where boxes overlap and segments do not, and it
    /// holds all pairs in order to give points.
    Boxes,
}

/// One search at work.
pub(super) struct Run<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) monitor: Monitor<'a>,
    pub(super) engine: Engine,
    pub(super) context: &'a Context<'a>,
    pub(super) instructions: Instructions,
}

/// What becomes of the pairs that were requested: each batch is digested on the thread that found it,
/// and the results are taken one at a time.
pub(super) struct Consumer<'a, 't, B> {
    pub(super) request: Request,
    pub(super) digest: &'a (dyn Fn(&[Found]) -> B + Sync),
    pub(super) take: Take<'t, B>,
}

pub(super) enum Take<'a, B> {
    /// On the caller's thread, for which the workers may have to wait.
    Here(&'a mut dyn FnMut(B) -> Flow),
    /// On the thread that found the batch. It is quick, and waits for nothing.
    Anywhere(&'a mut (dyn FnMut(B) -> Flow + Send)),
}

impl Run<'_> {
    /// Finds each pair once, and counts them all, requested or not.
    pub(super) fn pairs<B: Send>(&self, mut consumer: Consumer<'_, '_, B>) -> Flow<Counts> {
        if !self.starts_with_scan() {
            return self.sweep(&mut consumer, None);
        }
        let (mut counts, leftover) = self.scan(Goal::Pairs, &mut consumer)?;
        if let Some(leftover) = leftover {
            let leftover = Some(&leftover).filter(|_| counts.total() > 0);
            counts.absorb(self.sweep(&mut consumer, leftover)?, Kinds::ALL);
        }
        Ok(counts)
    }

    pub(super) fn starts_with_scan(&self) -> bool {
        match self.engine {
            Engine::Auto => self.scene.boundary.is_some() || !is_hopeless(self.scene.for_engines()),
            Engine::Sweep => false,
            Engine::Boxes => true,
        }
    }

    /// Scans boxes until all pairs are found or, unless that engine was asked for, the budget is
    /// spent. In that case it also gives what is left.
    pub(super) fn scan<B: Send>(
        &self,
        goal: Goal,
        consumer: &mut Consumer<'_, '_, B>,
    ) -> Flow<(Counts, Option<Leftover>)> {
        self.monitor.report(0, 1)?;
        let workers = self.context.workers(useful_threads(&self.scene.segments));
        let scan = Scan::new(
            &self.scene,
            &workers,
            self.instructions,
            (self.engine == Engine::Auto).then_some(goal),
        );
        let counts = self.share(&workers, consumer, &|sink| scan.work(sink, &self.monitor))?;
        Ok((counts, scan.leftover()))
    }

    /// Has each worker do `work`, and brings what they find to the consumer.
    fn share<B: Send>(
        &self,
        workers: &Workers,
        consumer: &mut Consumer<'_, '_, B>,
        work: &(dyn Fn(&mut PairSink<'_>) -> Flow + Sync),
    ) -> Flow<Counts> {
        let Consumer { request, digest, ref mut take } = *consumer;
        // Waking another thread costs far more than a call.
        let batch = if workers.size() > 1 && request.batch > 1 {
            16 * request.batch
        } else {
            request.batch
        };

        let job = |send: &mut dyn FnMut(B) -> bool| {
            let mut deliver = |found: &[Found]| match send(digest(found)) {
                true => Ok(()),
                false => Err(self.monitor.halt()),
            };
            let mut sink = PairSink::new(Request { batch, ..request }, &mut deliver);
            work(&mut sink).map(|()| sink.counts)
        };
        let hand = |take: &mut dyn FnMut(B) -> Flow, batch| {
            self.monitor.check().and_then(|()| take(batch)).map_err(|_| self.monitor.halt()).is_ok()
        };
        let shares = match take {
            Take::Here(take) => workers.stream(job, &mut |batch| hand(take, batch)),
            Take::Anywhere(take) => {
                let take = Mutex::new(take);
                let lock = || take.lock().unwrap_or_else(PoisonError::into_inner);
                workers.each(|_| job(&mut |batch| hand(&mut **lock(), batch)))
            }
        };
        let mut counts = Counts::default();
        for share in shares {
            counts.absorb(share?, Kinds::ALL);
        }
        self.monitor.check()?;
        Ok(counts)
    }

    /// Sweeps for all pairs, or for those that a scan has left.
    fn sweep<B: Send>(
        &self,
        consumer: &mut Consumer<'_, '_, B>,
        leftover: Option<&Leftover>,
    ) -> Flow<Counts> {
        let segments = self.scene.for_engines();
        let bands = match self.engine {
            Engine::Auto => {
                Band::part(segments, &self.context.workers(segments.len() / LEAST_SEGMENTS))
            }
            _ => vec![Band::default()],
        };
        let next = AtomicUsize::new(0);
        let is_wanted = |&[a, b]: &[u32; 2]| {
            self.scene.may_pair(a as usize, b as usize)
                && leftover.is_none_or(|leftover| leftover.has(segments, a, b))
        };
        self.share(&self.context.workers(bands.len()), consumer, &|sink| {
            let (mut memory, mut buffer) = (Sweep::default(), Vec::new());
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for (number, band) in numbers.map_while(|it| Some((it, bands.get(it)?))) {
                let (own, turn) = (band.segments(segments, &mut buffer), [number, bands.len()]);
                sweep(&mut memory, own, (&self.monitor, turn), &mut |event| {
                    event.for_each_pair(Overlaps::AtStart, |a, b, kind| {
                        if let Some([a, b]) = band.pair(a, b).filter(is_wanted) {
                            sink.add(a, b, kind);
                        }
                        sink.deliver_if_full()
                    })
                })?;
            }
            sink.deliver()
        })
    }
}
