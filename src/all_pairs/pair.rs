//! Pairs of segments that meet, and counts of them.

use crate::intersect::Kind;

/// Two segments that meet, by their positions in the caller's slices. Pairs are ordered by `a`,
/// then `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pair {
    /// The lesser position; or, of two sets, the position in the first.
    pub a: usize,
    /// The greater position; or, of two sets, the position in the other.
    pub b: usize,
    /// How they meet.
    pub kind: Kind,
}

/// How many pairs meet in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts([u64; 4]);

impl Counts {
    /// How many pairs meet in any way.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// How many pairs meet in this way.
    pub fn of(&self, kind: Kind) -> u64 {
        self.0[kind as usize]
    }

    #[inline(always)]
    pub(super) fn add(&mut self, kind: Kind, pairs: u64) {
        self.0[kind as usize] += pairs;
    }

    /// Adds the counts of `other` that are of these kinds.
    pub(super) fn absorb(&mut self, other: Self, kinds: Kinds) {
        for kind in Kind::ALL.into_iter().filter(|&kind| kinds.has(kind)) {
            self.add(kind, other.of(kind));
        }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct NamedCounts {
    cross: u64,
    touch: u64,
    joint: u64,
    overlap: u64,
}

#[cfg(feature = "serde")]
crate::geometry::serial::serde_as!(
    Counts,
    NamedCounts,
    |&Counts([cross, touch, joint, overlap])| NamedCounts { cross, touch, joint, overlap },
    |it| Ok::<_, std::convert::Infallible>(Counts([it.cross, it.touch, it.joint, it.overlap]))
);

/// A set of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds(u8);

impl Kinds {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(0b1111);

    pub(super) fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind as u8)
    }

    #[inline(always)]
    pub(super) fn has(self, kind: Kind) -> bool {
        self.0 & 1 << kind as u8 != 0
    }
}

/// A pair as the engines give it: two positions in the scene, of 31 bits each, and the kind. Its
/// order is that of [`Pair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Found(u64);

impl Found {
    #[inline(always)]
    pub(super) fn new(a: u32, b: u32, kind: Kind) -> Self {
        Self::in_order(a.min(b), a.max(b), kind)
    }

    #[inline(always)]
    pub(super) fn in_order(a: u32, b: u32, kind: Kind) -> Self {
        Self(u64::from(a) << 33 | u64::from(b) << 2 | kind as u64)
    }

    #[inline(always)]
    pub(super) fn pair(self) -> Pair {
        let [a, b] = self.positions();
        Pair { a, b, kind: self.kind() }
    }

    #[inline(always)]
    pub(super) fn positions(self) -> [usize; 2] {
        [(self.0 >> 33) as usize, (self.0 >> 2 & 0x7fff_ffff) as usize]
    }

    #[inline(always)]
    pub(super) fn has_kind_of(self, others: &[Self]) -> bool {
        others.iter().fold(0, |differences, other| differences | (self.0 ^ other.0)) & 3 == 0
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        match self.0 & 3 {
            0 => Kind::Cross,
            1 => Kind::Touch,
            2 => Kind::Joint,
            _ => Kind::Overlap,
        }
    }
}
