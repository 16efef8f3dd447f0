//! Where an engine puts the pairs that it finds.

use super::pair::{Counts, Found, Kinds};
use crate::intersect::Kind;
use crate::support::Flow;

/// What the consumer of a search wants to be handed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    /// Other kinds are only counted.
    pub(super) kinds: Kinds,
    /// How many pairs are worth a delivery.
    pub(super) batch: usize,
}

/// Counts every pair, and hands on in batches those that were requested.
pub(super) struct PairSink<'a> {
    pub(super) counts: Counts,
    request: Request,
    batch: Vec<Found>,
    deliver: &'a mut dyn FnMut(&[Found]) -> Flow,
}

impl<'a> PairSink<'a> {
    pub(super) fn new(request: Request, deliver: &'a mut dyn FnMut(&[Found]) -> Flow) -> Self {
        Self { counts: Counts::default(), request, batch: Vec::new(), deliver }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, a: u32, b: u32, kind: Kind) {
        self.counts.add(kind, 1);
        if self.lists(kind) {
            self.batch.push(Found::new(a, b, kind));
        }
    }

    /// Lists a pair of `a` with each of `others` whose bit is set in `lanes`. They have been counted.
    #[inline(always)]
    pub(super) fn list(&mut self, a: u32, others: &[u32], lanes: u32, kind: Kind) {
        let found = |b: &u32| Found::new(a, *b, kind);
        if lanes.count_ones() as usize == others.len() {
            self.batch.extend(others.iter().map(found));
        } else {
            set_bits(lanes).for_each(|lane| self.batch.push(found(&others[lane])));
        }
    }

    #[inline(always)]
    pub(super) fn lists(&self, kind: Kind) -> bool {
        self.request.kinds.has(kind)
    }

    #[inline(always)]
    pub(super) fn deliver_if_full(&mut self) -> Flow {
        if self.batch.len() >= self.request.batch { self.deliver() } else { Ok(()) }
    }

    pub(super) fn deliver(&mut self) -> Flow {
        let flow = if self.batch.is_empty() { Ok(()) } else { (self.deliver)(&self.batch) };
        self.batch.clear();
        flow
    }
}

/// The positions of the bits that are set, ascending.
#[inline(always)]
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
