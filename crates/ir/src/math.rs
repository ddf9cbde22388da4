//! The functions of `math.h` that cannot be written as a program. The interpreter computes them, and the solver does
//! not follow them.

/// Declares an enum of functions, each with its name in C.
macro_rules! functions {
    ($(#[$doc:meta])* $group:ident: $($variant:ident $name:literal),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $group {
            $($variant),+
        }

        impl $group {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|function| function.name() == name)
            }
        }
    };
}

functions! {
    /// A function of one `double`.
    MathOfOne:
    Sqrt "sqrt", Cbrt "cbrt", Exp "exp", Exp2 "exp2", Expm1 "expm1", Log "log",
    Log2 "log2", Log10 "log10", Log1p "log1p", Logb "logb", Sin "sin", Cos "cos",
    Tan "tan", Asin "asin", Acos "acos", Atan "atan", Sinh "sinh", Cosh "cosh",
    Tanh "tanh", Asinh "asinh", Acosh "acosh", Atanh "atanh", Floor "floor", Ceil "ceil",
    Trunc "trunc", Round "round", Rint "rint", Erf "erf", Erfc "erfc", Tgamma "tgamma",
    Lgamma "lgamma"
}

functions! {
    /// A function of two `double`s. The second of `ldexp` is a whole number.
    MathOfTwo:
    Pow "pow", Atan2 "atan2", Hypot "hypot", Fmod "fmod",
    Remainder "remainder", Copysign "copysign", Ldexp "ldexp"
}
