//! The set of rings, polygons or features that cover a face of the plane.

use std::rc::Rc;

/// An empty place among the few keys.
const VACANT: u32 = u32::MAX;

/// A set of keys. Few features cover most faces, so the first few keys need no allocation.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    few: [u32; 4],
    rest: Trie,
}

impl Default for Cover {
    #[inline]
    fn default() -> Self {
        Self { few: [VACANT; 4], rest: Trie::default() }
    }
}

impl Cover {
    /// This set with `key` added if it was absent, and removed if it was present.
    #[inline]
    pub(crate) fn toggled(&self, key: usize) -> Self {
        let (mut few, short) = (self.few, u32::try_from(key).unwrap_or(VACANT));
        let is_in_rest = short == VACANT || self.rest.contains(key);
        let place = |wanted: u32| few.iter().position(|&it| it == wanted);
        match place(short).or(place(VACANT)).filter(|_| !is_in_rest) {
            Some(place) => {
                few[place] = if few[place] == short { VACANT } else { short };
                Self { few, rest: self.rest.clone() }
            }
            None => Self { few, rest: self.rest.toggled(key) },
        }
    }

    #[inline]
    pub(crate) fn contains(&self, key: usize) -> bool {
        let is_among_few = self.few.iter().fold(false, |any, &it| any | (it as usize == key));
        (is_among_few && key != VACANT as usize) || self.rest.contains(key)
    }

    /// Its keys within `range`, from the greatest down.
    #[inline]
    pub(crate) fn keys(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let mut bound = range.end;
        std::iter::from_fn(move || {
            let rest = self.rest.0.as_ref().and_then(|_| self.rest.greatest_below(bound));
            let limit = u32::try_from(bound).unwrap_or(VACANT);
            let above =
                self.few.iter().map(|&it| if it < limit { it + 1 } else { 0 }).fold(0, u32::max);
            let next = (above as usize).checked_sub(1).max(rest);
            bound = next.filter(|&key| key >= range.start)?;
            Some(bound)
        })
    }
}

/// A set of keys that shares its memory with the set it was made from, so that each of n nested
/// faces can have its own. It is a binary trie without one-way branches (a Patricia tree).
#[derive(Clone, Debug, Default)]
struct Trie(Option<Rc<Branch>>);

/// The keys from `start` to `start + span`: one key, or two halves that are not empty.
#[derive(Debug)]
struct Branch {
    /// A multiple of `span`, which is a power of two.
    start: usize,
    span: usize,
    halves: [Trie; 2],
}

impl Trie {
    fn branch(key: usize, span: usize, halves: [Self; 2]) -> Self {
        Self(Some(Rc::new(Branch { start: key & !(span - 1), span, halves })))
    }

    #[inline]
    fn contains(&self, key: usize) -> bool {
        self.0.is_some() && self.greatest_below(key + 1) == Some(key)
    }

    fn toggled(&self, key: usize) -> Self {
        let leaf = || Self::branch(key, 1, Default::default());
        let Some(&Branch { start, span, ref halves }) = self.0.as_deref() else { return leaf() };
        if (key ^ start) >= span {
            let halves = if key < start { [leaf(), self.clone()] } else { [self.clone(), leaf()] };
            return Self::branch(key, 2 << (key ^ start).ilog2(), halves);
        }
        if span == 1 {
            return Self::default();
        }
        let [low, high] = halves;
        let in_low = key < start + span / 2;
        match if in_low {
            [low.toggled(key), high.clone()]
        } else {
            [low.clone(), high.toggled(key)]
        } {
            [Self(None), rest] | [rest, Self(None)] => rest,
            halves => Self::branch(key, span, halves),
        }
    }

    fn greatest_below(&self, bound: usize) -> Option<usize> {
        let Branch { start, span, halves: [low, high] } = self.0.as_deref()?;
        match span {
            _ if *start >= bound => None,
            1 => Some(*start),
            _ => high.greatest_below(bound).or_else(|| low.greatest_below(bound)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::Random;

    #[test]
    fn every_version_keeps_its_keys() {
        let mut random = Random::new(21);
        let mut versions = vec![(Cover::default(), BTreeSet::new())];
        for step in 0..2_000 {
            let key = (random.unit() * 70.0) as usize;
            let (cover, plain) = &versions[step - step % 2];
            versions.push((cover.toggled(key), plain ^ &BTreeSet::from([key])));
        }
        for (cover, plain) in versions {
            assert!(cover.keys(3..64).eq(plain.range(3..64).rev().copied()));
            assert!((0..80).all(|key| cover.contains(key) == plain.contains(&key)));
        }
    }
}
