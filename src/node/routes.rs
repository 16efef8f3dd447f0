//! The path that each segment becomes.

use super::error::{Error, index};
use crate::geometry::Point;

/// A path for each segment, in which no stop repeats the one before it. Unlike the lists of a ragged
/// array, two of them can share a stop.
#[derive(Clone, Debug)]
pub(super) struct Routes<T = Point> {
    pub(super) stops: Vec<T>,
    /// The first and the last stop of each chain. One that starts where the chain before it ends
    /// shares that stop, which halves the stops of a polyline.
    pub(super) spans: Vec<[u32; 2]>,
}

impl<T: Copy + PartialEq> Routes<T> {
    /// Room for so many chains and stops.
    pub(super) fn with_capacity(chains: usize, stops: usize) -> Self {
        Self { stops: Vec::with_capacity(stops), spans: Vec::with_capacity(chains) }
    }

    /// Adds a chain that starts at `first` and goes on through `rest`.
    #[inline]
    pub(super) fn push(
        &mut self,
        first: T,
        rest: impl IntoIterator<Item = T>,
    ) -> Result<(), Error> {
        self.go_to(first);
        let start = self.stops.len() - 1;
        rest.into_iter().for_each(|stop| self.go_to(stop));
        self.spans.push([start as u32, index(self.stops.len())? - 1]);
        Ok(())
    }

    /// Adds a chain from each stop of a line to the next. No stop repeats the one before it.
    #[inline]
    pub(super) fn push_line(&mut self, line: &[T]) -> Result<(), Error> {
        if let [first, rest @ ..] = line
            && !rest.is_empty()
        {
            self.go_to(*first);
            let start = self.stops.len() as u32 - 1;
            self.stops.extend_from_slice(rest);
            self.spans.extend((start..index(self.stops.len())? - 1).map(|it| [it, it + 1]));
        }
        Ok(())
    }

    #[inline]
    fn go_to(&mut self, stop: T) {
        if self.stops.last() != Some(&stop) {
            self.stops.push(stop);
        }
    }

    #[inline]
    pub(super) fn get(&self, segment: usize) -> &[T] {
        let [first, last] = self.spans[segment];
        &self.stops[first as usize..=last as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.spans.len()).map(|segment| self.get(segment))
    }
}
