//! Arithmetic that knows its error: bounds, double-doubles, rationals and correct rounding.
//!
//! Throughout, u = 2^-53. A rounded operation is off by at most u times its computed result, or,
//! for a product that underflows, by at most η = 2^-1075 = u · `f64::MIN_POSITIVE`. Sums and
//! differences that underflow are exact.

mod crossing;
mod double_double;
mod dyadic;
mod enclosure;
mod estimate;
mod float;
mod fraction;
mod integer;
mod number;
mod polynomial;
mod quick;
mod quotient;
mod radical;
mod refined;
mod root;
mod short;
mod sign;
mod sum;
mod wide;

pub(crate) use crossing::Crossing;
pub(crate) use double_double::DoubleDouble;
pub(crate) use dyadic::Dyadic;
pub(crate) use enclosure::Enclosure;
pub(crate) use estimate::Estimate;
pub(crate) use float::{U, exponent, power_of_two};
pub use fraction::Fraction;
pub(crate) use number::{Number, cross, dot, triple, vector};
pub(crate) use polynomial::Polynomial;
pub(crate) use quotient::Quotients;
pub(crate) use radical::{Ball, Radical, Surd};
pub(crate) use root::{hypot, nearest_double};
pub use sign::Sign;
pub(crate) use sum::Sum;
