//! Radix sorting of doubles.
//!
//! Keys are mapped monotonically onto a few more bits than it takes to count them, and those bits
//! are radix sorted. Only a run that shares its bits and is out of order is sorted again, on its own
//! range: so a far outlier or a tight cluster costs one more round, not a slower sort.

use super::RaggedArray;
use super::vector::Instructions;

/// Keys get this many more bits than it takes to count them.
const SPARE_BITS: u32 = 9;

/// Up to this many items, a comparison sort is quicker.
const FEW: usize = 96;

/// Rounds on ever narrower ranges, after which a comparison sort keeps the time O(n log n).
const ROUNDS: u32 = 3;

/// The most bits in a digit. Its counters then fit the first-level cache.
const DIGIT_BITS: u32 = 11;

/// Buffers for sorting, to be used again and again.
#[derive(Debug, Default)]
pub(crate) struct Sorter {
    /// The bits of a key above its position.
    items: Vec<u64>,
    spare: Vec<u64>,
}

impl Sorter {
    /// The positions of `keys` in ascending order of key, and then of position. The keys are finite,
    /// and fewer than 2^32.
    pub(crate) fn order(
        &mut self,
        keys: &[f64],
    ) -> impl ExactSizeIterator<Item = u32> + Clone + use<'_> {
        self.sort(keys, ROUNDS);
        self.items.iter().map(|&item| item as u32)
    }

    fn sort(&mut self, keys: &[f64], rounds: u32) {
        if keys.len() <= FEW || rounds == 0 {
            self.items.clear();
            self.items.extend(0..keys.len() as u64);
            return sort_by_comparison(&mut self.items, keys);
        }
        let bits = (keys.len().ilog2() + SPARE_BITS).min(32);
        self.items.resize(keys.len(), 0);
        self.spare.resize(keys.len(), 0);
        Instructions::widest().compile(
            #[inline(always)]
            || quantise(keys, bits, &mut self.items),
        );
        match bits.div_ceil(DIGIT_BITS) {
            ..=2 => self.radix::<2>(bits.div_ceil(2)),
            _ => self.radix::<3>(bits.div_ceil(3)),
        }
        mend_ties(&mut self.items, keys, rounds - 1);
    }

    /// A stable sort of the items by `PASSES` digits of `width` bits, the least first.
    fn radix<const PASSES: usize>(&mut self, width: u32) {
        // The second mask changes nothing, but spares the bounds checks.
        let mask = ((1 << width) - 1) & ((1 << DIGIT_BITS) - 1);
        let digit = |item: u64, pass: usize| (item >> (32 + width * pass as u32)) as usize & mask;
        let mut starts = [[0u32; 1 << DIGIT_BITS]; PASSES];
        for &item in &self.items {
            for (pass, counts) in starts.iter_mut().enumerate() {
                counts[digit(item, pass)] += 1;
            }
        }
        for (pass, starts) in starts.iter_mut().enumerate() {
            starts[..=mask].iter_mut().fold(0, |sum, start| sum + std::mem::replace(start, sum));
            let sorted = &mut self.spare[..];
            for &item in &self.items {
                let start = &mut starts[digit(item, pass)];
                sorted[*start as usize] = item;
                *start += 1;
            }
            std::mem::swap(&mut self.items, &mut self.spare);
        }
    }
}

/// The positions of `items`, in bins whose keys ascend from one to the next, and each of which fits a cache
/// as a rule. The keys are finite, and fewer than 2^32.
pub(crate) fn bins<T>(items: &[T], key: impl Fn(&T) -> f64) -> RaggedArray<u32> {
    const SIZE: usize = 2048;
    let count = (items.len() / SIZE).clamp(1, SIZE);
    // A few outliers must not set the range. Each step is monotonic: ∞ · 0 becomes the first bin.
    let mut sample = Vec::from_iter(items.iter().step_by(SIZE / 2).map(|it| key(it) / 2.0));
    sample.sort_unstable_by(f64::total_cmp);
    let inner = &sample[sample.len() / 256..sample.len() - sample.len() / 256];
    let [least, greatest] = [inner.first(), inner.last()].map(|it| it.copied().unwrap_or(0.0));
    let scale = count as f64 / (greatest - least);
    let bin = |item: &T| (((key(item) / 2.0 - least) * scale) as u32).min(count as u32 - 1);
    RaggedArray::group(count, items.iter().map(bin).zip(0..items.len() as u32))
}

fn sort_by_comparison(items: &mut [u64], keys: &[f64]) {
    let key = |item: u64| keys[item as u32 as usize];
    items.sort_by(|&a, &b| (key(a) > key(b)).cmp(&(key(a) < key(b))));
}

/// Turns the bits of doubles into integers in the same order, and back.
#[inline(always)]
pub(crate) fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// Puts `bits` bits of each key above its position.
#[inline(always)]
fn quantise(keys: &[f64], bits: u32, items: &mut [u64]) {
    // The compiler can vectorise the least and the greatest of integers.
    let ordered = keys.iter().map(|key| flip(key.to_bits() as i64));
    let range =
        ordered.fold([i64::MAX, i64::MIN], |[low, high], key| [low.min(key), high.max(key)]);
    let [least, greatest] = range.map(|key| f64::from_bits(flip(key) as u64) / 2.0);

    // Halves cannot overflow, and each step is monotonic. Adding 2^52 rounds to a whole number.
    let top = ((1u64 << bits) - 1) as f64;
    let scale = (top / (greatest - least)).min(f64::MAX);
    for (position, (item, key)) in items.iter_mut().zip(keys).enumerate() {
        let level = (key / 2.0 - least) * scale;
        let level = if level < top { level } else { top } + (1u64 << 52) as f64;
        *item = level.to_bits() << 32 | position as u64;
    }
}

/// Sorts again each run of items that share their bits and are out of order.
fn mend_ties(items: &mut [u64], keys: &[f64], rounds: u32) {
    let key = |item: u64| keys[item as u32 as usize];
    let (mut next, mut sorter) = (0, Sorter::default());
    loop {
        let mut previous = f64::NEG_INFINITY;
        let falls = |&item: &u64| key(item) < std::mem::replace(&mut previous, key(item));
        let Some(at) = items[next..].iter().position(falls).map(|offset| next + offset) else {
            return;
        };
        let ties = |item: &&u64| **item >> 32 == items[at] >> 32;
        let start = at - items[..at].iter().rev().take_while(ties).count();
        next = at + items[at..].iter().take_while(ties).count();
        let run = &mut items[start..next];
        if run.len() <= FEW {
            sort_by_comparison(run, keys);
        } else {
            sorter.sort(&run.iter().copied().map(key).collect::<Vec<_>>(), rounds);
            sorter.items.iter_mut().for_each(|item| *item = run[*item as u32 as usize]);
            run.copy_from_slice(&sorter.items);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn it_is_a_stable_sort_however_the_keys_are_spread() {
        let mut random = Random::new(20);
        let mut sorter = Sorter::default();
        let spreads: [fn(&mut Random) -> f64; 6] = [
            |random| random.unit(),
            |random| random.any_float() + 0.0,
            |random| random.integer(20),
            |random| random.integer(500) * 5e-324 + 0.0,
            |random| if random.below(500) == 0 { 1e300 } else { 1e9 + random.unit() },
            |_| 7.0,
        ];
        for spread in spreads {
            for length in [0, 1, FEW, FEW + 1, 1_000, 40_000] {
                let keys: Vec<f64> = (0..length).map(|_| spread(&mut random)).collect();
                let mut expected: Vec<u32> = (0..length as u32).collect();
                expected.sort_by(|&a, &b| keys[a as usize].total_cmp(&keys[b as usize]));
                assert!(sorter.order(&keys).eq(expected.iter().copied()));

                let (bins, mut all) = (bins(&keys, |&key| key), Vec::new());
                for bin in bins.iter() {
                    let own = Vec::from_iter(bin.iter().map(|&it| keys[it as usize]));
                    all.extend(sorter.order(&own).map(|it| bin[it as usize]));
                }
                assert_eq!(all, expected);
            }
        }
    }
}
