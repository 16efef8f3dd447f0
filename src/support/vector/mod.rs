//! Vector instructions, chosen at run time. The only place that names `pulp`.
//!
//! Every instruction set computes the same IEEE operations lane by lane, so the choice changes
//! speed and nothing else.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

/// The most lanes that any instruction set has.
pub(crate) const MAX_WIDTH: usize = 8;

/// How many turns of a short loop it takes for a [`prefetch`] to arrive.
pub(crate) const AHEAD: usize = 12;

/// Asks for the start of `value` to be brought into the cache, where the target has a way to.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let _address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Operations on `WIDTH` doubles at once. A comparison gives one bit for each lane, and is false
/// where it meets NaN.
pub(crate) trait Lanes: Copy {
    const WIDTH: usize;
    type Floats: Copy;

    fn splat(self, value: f64) -> Self::Floats;
    /// The first `WIDTH` of `values`.
    fn load(self, values: &[f64]) -> Self::Floats;
    /// Overwrites the first `WIDTH` of `values`.
    fn store(self, a: Self::Floats, values: &mut [f64]);
    /// The even lanes of `a` and then of `b`, and the odd ones.
    fn unzip(self, a: Self::Floats, b: Self::Floats) -> [Self::Floats; 2];
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// Of values that are not NaN.
    fn min(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// Of values that are not NaN.
    fn max(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn abs(self, a: Self::Floats) -> Self::Floats;
    fn less(self, a: Self::Floats, b: Self::Floats) -> u32;
    fn less_or_equal(self, a: Self::Floats, b: Self::Floats) -> u32;
    fn equal(self, a: Self::Floats, b: Self::Floats) -> u32;
}

/// Code that is compiled once for each instruction set. `run` must be `#[inline(always)]`, as must
/// all that it calls with `lanes`: a call that is not inlined falls back to the baseline.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    /// The target's baseline: SSE2 on x86-64, NEON on AArch64.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

impl Instructions {
    /// The widest that there is.
    #[inline]
    pub(crate) fn widest() -> Self {
        Self::up_to(usize::MAX)
    }

    /// The widest whose vectors have at most `bits` bits.
    #[inline]
    pub(crate) fn up_to(bits: usize) -> Self {
        match bits {
            #[cfg(target_arch = "x86_64")]
            512.. => V4::try_new().map_or_else(|| Self::up_to(256), Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            256.. => V3::try_new().map_or(Self::Portable, Self::Avx2),
            _ => Self::Portable,
        }
    }

    /// Runs `kernel` on these instructions.
    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => kernel.run(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.vectorize(
                #[inline(always)]
                || kernel.run(lanes),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.vectorize(
                #[inline(always)]
                || kernel.run(lanes),
            ),
        }
    }

    /// Lets the compiler use these instructions in plain code: it vectorises loops, and `mul_add`
    /// is one instruction. `code` must be `#[inline(always)]`.
    #[inline]
    pub(crate) fn compile<T>(self, code: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => code(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.vectorize(code),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.vectorize(code),
        }
    }

    /// Each one that this CPU can run, some perhaps twice.
    #[cfg(test)]
    pub(crate) fn all() -> [Self; 3] {
        [128, 256, 512].map(Self::up_to)
    }
}
