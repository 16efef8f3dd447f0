//! Disjoint sets, also known as union-find.

/// A partition of the numbers from 0 up. Halving each path makes an operation O(log n), amortised.
#[derive(Clone, Debug, Default)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// `count` sets of one number each.
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The same, in the memory that it has.
    #[inline]
    pub(crate) fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// The least number in the set of `item`.
    #[inline]
    pub(crate) fn find(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            (self.parents[item as usize], item) = (grandparent, grandparent);
        }
        item
    }

    /// Joins the sets of some items.
    #[inline]
    pub(crate) fn unite_all(&mut self, mut items: impl Iterator<Item = u32>) {
        let Some(first) = items.next() else { return };
        let mut root = self.find(first);
        items.for_each(|item| {
            let other = self.find(item);
            self.parents[root.max(other) as usize] = root.min(other);
            root = root.min(other);
        });
    }

    /// Joins two sets. Tells whether they were apart.
    #[inline]
    pub(crate) fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }
}
