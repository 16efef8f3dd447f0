//! Lanes as plain arrays, which the compiler maps to the target's baseline vectors.

use std::array::from_fn;

use super::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Floats = [f64; Portable::WIDTH];

#[inline(always)]
fn bits(test: impl Fn(usize) -> bool) -> u32 {
    (0..Portable::WIDTH).fold(0, |bits, lane| bits | u32::from(test(lane)) << lane)
}

impl Lanes for Portable {
    const WIDTH: usize = 2;
    type Floats = Floats;

    #[inline(always)]
    fn splat(self, value: f64) -> Floats {
        [value; Self::WIDTH]
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> Floats {
        from_fn(|lane| values[lane])
    }

    #[inline(always)]
    fn store(self, a: Floats, values: &mut [f64]) {
        values[..Self::WIDTH].copy_from_slice(&a);
    }

    #[inline(always)]
    fn unzip(self, a: Floats, b: Floats) -> [Floats; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }

    #[inline(always)]
    fn add(self, a: Floats, b: Floats) -> Floats {
        from_fn(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn sub(self, a: Floats, b: Floats) -> Floats {
        from_fn(|lane| a[lane] - b[lane])
    }

    #[inline(always)]
    fn mul(self, a: Floats, b: Floats) -> Floats {
        from_fn(|lane| a[lane] * b[lane])
    }

    #[inline(always)]
    fn min(self, a: Floats, b: Floats) -> Floats {
        from_fn(|lane| if a[lane] < b[lane] { a[lane] } else { b[lane] })
    }

    #[inline(always)]
    fn max(self, a: Floats, b: Floats) -> Floats {
        from_fn(|lane| if a[lane] > b[lane] { a[lane] } else { b[lane] })
    }

    #[inline(always)]
    fn abs(self, a: Floats) -> Floats {
        from_fn(|lane| a[lane].abs())
    }

    #[inline(always)]
    fn less(self, a: Floats, b: Floats) -> u32 {
        bits(|lane| a[lane] < b[lane])
    }

    #[inline(always)]
    fn less_or_equal(self, a: Floats, b: Floats) -> u32 {
        bits(|lane| a[lane] <= b[lane])
    }

    #[inline(always)]
    fn equal(self, a: Floats, b: Floats) -> u32 {
        bits(|lane| a[lane] == b[lane])
    }
}
