//! Lanes on AVX2 and AVX-512.

use std::arch::x86_64::{__m256d, __m512d, _CMP_EQ_OQ, _CMP_LE_OQ, _CMP_LT_OQ};

use pulp::x86::{V3, V4};

use super::Lanes;

/// The methods that are one instruction on two vectors.
macro_rules! arithmetic {
    ($set:ident: $($method:ident = $instruction:ident),*) => {$(
        #[inline(always)]
        fn $method(self, a: Self::Floats, b: Self::Floats) -> Self::Floats {
            self.$set.$instruction(a, b)
        }
    )*};
}

/// The three comparisons, from a function that is generic over the relation.
macro_rules! comparisons {
    ($compare:ident) => {
        comparisons!($compare: less = _CMP_LT_OQ, less_or_equal = _CMP_LE_OQ, equal = _CMP_EQ_OQ);
    };
    ($compare:ident: $($method:ident = $relation:ident),*) => {$(
        #[inline(always)]
        fn $method(self, a: Self::Floats, b: Self::Floats) -> u32 {
            $compare::<$relation>(self, a, b)
        }
    )*};
}

#[inline(always)]
fn first<const WIDTH: usize>(values: &[f64]) -> [f64; WIDTH] {
    *values.first_chunk().expect("a whole vector is left to load")
}

#[inline(always)]
fn compare_256<const RELATION: i32>(set: V3, a: __m256d, b: __m256d) -> u32 {
    set.avx._mm256_movemask_pd(set.avx._mm256_cmp_pd::<RELATION>(a, b)) as u32
}

#[inline(always)]
fn compare_512<const RELATION: i32>(set: V4, a: __m512d, b: __m512d) -> u32 {
    set.avx512f._mm512_cmp_pd_mask::<RELATION>(a, b).into()
}

impl Lanes for V3 {
    const WIDTH: usize = 4;
    type Floats = __m256d;

    #[inline(always)]
    fn splat(self, value: f64) -> __m256d {
        self.avx._mm256_set1_pd(value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> __m256d {
        pulp::cast(first::<4>(values))
    }

    #[inline(always)]
    fn store(self, a: __m256d, values: &mut [f64]) {
        values[..4].copy_from_slice(&pulp::cast::<_, [f64; 4]>(a));
    }

    #[inline(always)]
    fn unzip(self, a: __m256d, b: __m256d) -> [__m256d; 2] {
        const MIDDLE_SWAPPED: i32 = 0b11_01_10_00;
        [
            self.avx2._mm256_permute4x64_pd::<MIDDLE_SWAPPED>(self.avx._mm256_unpacklo_pd(a, b)),
            self.avx2._mm256_permute4x64_pd::<MIDDLE_SWAPPED>(self.avx._mm256_unpackhi_pd(a, b)),
        ]
    }

    #[inline(always)]
    fn abs(self, a: __m256d) -> __m256d {
        self.avx._mm256_andnot_pd(self.splat(-0.0), a)
    }

    arithmetic!(avx: add = _mm256_add_pd, sub = _mm256_sub_pd, mul = _mm256_mul_pd);
    arithmetic!(avx: min = _mm256_min_pd, max = _mm256_max_pd);
    comparisons!(compare_256);
}

impl Lanes for V4 {
    const WIDTH: usize = 8;
    type Floats = __m512d;

    #[inline(always)]
    fn splat(self, value: f64) -> __m512d {
        self.avx512f._mm512_set1_pd(value)
    }

    #[inline(always)]
    fn load(self, values: &[f64]) -> __m512d {
        pulp::cast(first::<8>(values))
    }

    #[inline(always)]
    fn store(self, a: __m512d, values: &mut [f64]) {
        values[..8].copy_from_slice(&pulp::cast::<_, [f64; 8]>(a));
    }

    #[inline(always)]
    fn unzip(self, a: __m512d, b: __m512d) -> [__m512d; 2] {
        [
            self.avx512f._mm512_permutex2var_pd(a, pulp::cast([0i64, 2, 4, 6, 8, 10, 12, 14]), b),
            self.avx512f._mm512_permutex2var_pd(a, pulp::cast([1i64, 3, 5, 7, 9, 11, 13, 15]), b),
        ]
    }

    #[inline(always)]
    fn abs(self, a: __m512d) -> __m512d {
        self.avx512f._mm512_abs_pd(a)
    }

    arithmetic!(avx512f: add = _mm512_add_pd, sub = _mm512_sub_pd, mul = _mm512_mul_pd);
    arithmetic!(avx512f: min = _mm512_min_pd, max = _mm512_max_pd);
    comparisons!(compare_512);
}
