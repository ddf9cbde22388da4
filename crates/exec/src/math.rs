//! The functions of `math.h`. The `libm` crate computes them, and not the host, so every machine gives the same bits.

use faultline_ir::{MathOfOne, MathOfTwo};

pub(crate) fn of_one(function: MathOfOne, x: f64) -> f64 {
    match function {
        MathOfOne::Logb if x == 0.0 || !x.is_finite() => libm::log2(x.abs()),
        MathOfOne::Logb => libm::ilogb(x).into(),
        MathOfOne::Sqrt => libm::sqrt(x),
        MathOfOne::Cbrt => libm::cbrt(x),
        MathOfOne::Exp => libm::exp(x),
        MathOfOne::Exp2 => libm::exp2(x),
        MathOfOne::Expm1 => libm::expm1(x),
        MathOfOne::Log => libm::log(x),
        MathOfOne::Log2 => libm::log2(x),
        MathOfOne::Log10 => libm::log10(x),
        MathOfOne::Log1p => libm::log1p(x),
        MathOfOne::Sin => libm::sin(x),
        MathOfOne::Cos => libm::cos(x),
        MathOfOne::Tan => libm::tan(x),
        MathOfOne::Asin => libm::asin(x),
        MathOfOne::Acos => libm::acos(x),
        MathOfOne::Atan => libm::atan(x),
        MathOfOne::Sinh => libm::sinh(x),
        MathOfOne::Cosh => libm::cosh(x),
        MathOfOne::Tanh => libm::tanh(x),
        MathOfOne::Asinh => libm::asinh(x),
        MathOfOne::Acosh => libm::acosh(x),
        MathOfOne::Atanh => libm::atanh(x),
        MathOfOne::Floor => libm::floor(x),
        MathOfOne::Ceil => libm::ceil(x),
        MathOfOne::Trunc => libm::trunc(x),
        MathOfOne::Round => libm::round(x),
        MathOfOne::Rint => libm::rint(x),
        MathOfOne::Erf => libm::erf(x),
        MathOfOne::Erfc => libm::erfc(x),
        MathOfOne::Tgamma => libm::tgamma(x),
        MathOfOne::Lgamma => libm::lgamma(x),
    }
}

pub(crate) fn of_two(function: MathOfTwo, x: f64, y: f64) -> f64 {
    match function {
        MathOfTwo::Ldexp => libm::ldexp(x, y as i32),
        MathOfTwo::Pow => libm::pow(x, y),
        MathOfTwo::Atan2 => libm::atan2(x, y),
        MathOfTwo::Hypot => libm::hypot(x, y),
        MathOfTwo::Fmod => libm::fmod(x, y),
        MathOfTwo::Remainder => libm::remainder(x, y),
        MathOfTwo::Copysign => libm::copysign(x, y),
    }
}
