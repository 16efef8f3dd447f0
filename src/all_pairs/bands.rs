//! Parting long segments that lie side by side, as in hatching, into bands that are swept apart.
//! The sweep of a band fits the cache, and threads can share the bands.
//!
//! The line of one segment cuts a band in two. Segments strictly on opposite sides of it cannot meet, and
//! those that reach it go to both halves. A pair of those belongs to the left one.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::geometry::Segment;
use crate::predicates::{Sign, estimate, orient2d};
use crate::support::Workers;
use crate::support::vector::{AHEAD, prefetch};

/// A band with fewer segments is not worth the cut.
pub(super) const LEAST_SEGMENTS: usize = 4096;

/// How many segments are tried as the cut, and against each other.
const SAMPLE: usize = 24;

/// Deeper cuts read the input too sparsely to pay, unless a thread is idle.
const USUAL_DEPTH: u32 = 4;

/// One bit of a `u8` stands for each cut above a band.
const MOST_DEPTH: u32 = u8::BITS;

#[derive(Debug, Default)]
pub(super) struct Band {
    /// The position of each of its segments in the input. It is empty if the band is all of them.
    members: Vec<u32>,
    /// For each member, the cuts that it reaches and that have this band on their right.
    borrowed: Vec<u8>,
}

impl Band {
    /// Small bands, or larger ones where no line parts the segments evenly.
    pub(super) fn part(segments: &[Segment], workers: &Workers) -> Vec<Self> {
        Self::default().divide(segments, 0, workers)
    }

    fn divide(self, all: &[Segment], depth: u32, workers: &Workers) -> Vec<Self> {
        let Some([left, right]) = self.halve(all, depth, workers) else { return vec![self] };
        drop(self);
        let (mut bands, more) = workers.join(
            || left.divide(all, depth + 1, workers),
            || right.divide(all, depth + 1, workers),
        );
        bands.extend(more);
        bands
    }

    /// Its segments, which it may copy to `buffer`.
    pub(super) fn segments<'a>(
        &self,
        all: &'a [Segment],
        buffer: &'a mut Vec<Segment>,
    ) -> &'a [Segment] {
        buffer.clear();
        buffer.extend(self.members.iter().map(|&it| all[it as usize]));
        if self.members.is_empty() { all } else { buffer }
    }

    /// The input positions of two of its segments, unless their pair is another band's.
    #[inline]
    pub(super) fn pair(&self, a: u32, b: u32) -> Option<[u32; 2]> {
        let [(a, first), (b, second)] = [a, b].map(|it| self.member(it as usize));
        (first & second == 0).then_some([a, b])
    }

    #[inline]
    fn member(&self, index: usize) -> (u32, u8) {
        self.members.get(index).map_or((index as u32, 0), |&it| (it, self.borrowed[index]))
    }

    fn halve(&self, all: &[Segment], depth: u32, workers: &Workers) -> Option<[Self; 2]> {
        let count = if self.members.is_empty() { all.len() } else { self.members.len() };
        let has_idle = 1 << depth < workers.size();
        if count < 2 * LEAST_SEGMENTS || depth >= if has_idle { MOST_DEPTH } else { USUAL_DEPTH } {
            return None;
        }
        let cut = even_cut(from_fn(|it| all[self.member(it * (count / SAMPLE)).0 as usize]))?;
        let mut sides = Vec::new();
        let sharing = if has_idle { workers } else { &Workers::ALONE };
        sharing.extend(&mut sides, count, |index| {
            self.members
                .get(index + 2 * AHEAD)
                .into_iter()
                .for_each(|&it| prefetch(&all[it as usize]));
            side(cut, all[self.member(index).0 as usize])
        });

        // The sample may mislead. Copies must not pile up from cut to cut, as each band sweeps their crossings.
        let beyond = [Sign::Negative, Sign::Positive];
        let sizes = beyond.map(|sign| sides.iter().filter(|&&it| it != sign).count());
        let copies = sizes[0] + sizes[1] - count;
        if sizes[0].max(sizes[1]) > count / 4 * 3 || (copies > count / 256 && !has_idle) {
            return None;
        }
        let half = |which: usize| {
            let (mut members, mut borrowed) =
                (vec![0; sizes[which] + 1], vec![0; sizes[which] + 1]);
            let mut length = 0;
            for (index, &side) in sides.iter().enumerate() {
                let (member, cuts) = self.member(index);
                let own = u8::from((which == 1) & (side == Sign::Zero)) << depth;
                (members[length], borrowed[length]) = (member, cuts | own);
                length += usize::from(side != beyond[which]);
            }
            members.truncate(length);
            Self { members, borrowed }
        };
        Some(sharing.join(|| half(0), || half(1)).into())
    }
}

/// The segment whose line leaves most of the others on its emptier side, if that is a third of them.
fn even_cut(sample: [Segment; SAMPLE]) -> Option<Segment> {
    let emptier = |cut: Segment| {
        let sides = sample.map(|it| side(cut, it));
        let on = |sign| sides.iter().filter(|&&it| it == sign).count();
        on(Sign::Positive).min(on(Sign::Negative))
    };
    let (count, cut) = sample.iter().map(|&cut| (emptier(cut), cut)).max_by_key(|it| it.0)?;
    (count >= sample.len() / 3).then_some(cut)
}

/// The side of the cut's line that all of `segment` is on, or zero if it reaches that line.
#[inline]
fn side(cut: Segment, segment: Segment) -> Sign {
    let turns = [segment.start, segment.end].map(|it| estimate(cut.start, cut.end, it));
    let is_sure = turns.iter().fold(true, |sure, &(value, bound)| sure & (value.abs() > bound));
    // Which side a segment is on is a coin toss, and that the filter is sure is not.
    let [start, end] = match is_sure {
        true => turns
            .map(|(value, _)| select_unpredictable(value < 0.0, Sign::Negative, Sign::Positive)),
        false => [segment.start, segment.end].map(|it| orient2d(cut.start, cut.end, it)),
    };
    select_unpredictable(start == end, start, Sign::Zero)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    fn segments(ends: impl Fn(f64) -> [f64; 4]) -> Vec<Segment> {
        let segment = |[x1, y1, x2, y2]: [f64; 4]| {
            Segment::new(Point::from_finite(x1, y1), Point::from_finite(x2, y2))
        };
        (0..40_000).map(|i| segment(ends(i.into()))).collect()
    }

    #[test]
    fn a_hatch_is_parted_evenly_and_a_star_is_not_at_all() {
        let hatch = segments(|i| [i, 0.0, i + 1e6, 1e6]);
        let bands = Band::part(&hatch, &Workers::ALONE);
        let sizes = Vec::from_iter(bands.iter().map(|band| band.members.len()));
        assert!(
            sizes.iter().all(|size| (LEAST_SEGMENTS / 2..2 * LEAST_SEGMENTS).contains(size)),
            "{sizes:?}"
        );
        assert_eq!(sizes.iter().sum::<usize>(), hatch.len() + bands.len() - 1);
        assert_eq!(Band::part(&segments(|i| [-1.0, -i, 1.0, i]), &Workers::ALONE).len(), 1);
    }
}
