//! Calls of the functions of `math.h`, in their `double` and `float` forms.

use super::{Accuracy, Draft, Programs};

/// Where a function is interesting.
#[derive(Clone, Copy)]
enum Domain {
    /// Numbers of every size and sign, with zeros, infinities and NaN.
    Any,
    /// As `Any` without NaN, whose sign is not defined.
    Signed,
    /// As `Any` without -0, because `fmin` and `fmax` may give either of two zeros.
    OneZero,
    /// Mostly within these bounds, and otherwise as `Any`.
    Around(f64, f64),
    Between(f64, f64),
    /// An `int`.
    Exponent,
}

use Domain::{Any, Around, Between, Exponent, OneZero, Signed};

/// Some functions, the domains of their arguments, and their tolerance in units in the last place.
const REAL_RESULTS: [(&str, &[Domain], u64); 15] = [
    ("sqrt floor ceil trunc round rint nearbyint", &[Any], 0),
    ("fmod remainder fdim", &[Any, Any], 0),
    ("fmin fmax", &[OneZero, OneZero], 0),
    ("copysign", &[Any, Signed], 0),
    ("ldexp scalbn", &[Any, Exponent], 0),
    ("cbrt sin cos tan atan asinh", &[Any], 4),
    ("exp exp2 expm1 sinh cosh tanh", &[Around(-20.0, 20.0)], 4),
    ("log log2 log10 log1p acosh", &[Around(0.0, 50.0)], 4),
    ("asin acos atanh", &[Around(-1.0, 1.0)], 4),
    ("atan2 hypot", &[Any, Any], 4),
    ("pow", &[Around(-2.0, 12.0), Around(-8.0, 8.0)], 4),
    ("erf", &[Around(-4.0, 4.0)], 4),
    // Libraries differ more on these three, and have no relative accuracy near the negative zeros of lgamma.
    ("erfc", &[Around(-4.0, 8.0)], 16),
    ("tgamma", &[Around(-10.0, 30.0)], 16),
    ("lgamma", &[Between(0.0, 100.0)], 16),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Double,
    Float,
}

pub(super) fn add_programs(programs: &mut Programs) {
    for (form, suffix, ty) in [(Form::Double, "", "double"), (Form::Float, "f", "float")] {
        for (functions, domains, tolerance) in REAL_RESULTS {
            let accuracy = match form {
                _ if tolerance == 0 => Accuracy::Exact,
                Form::Double => Accuracy::Double(tolerance),
                Form::Float => Accuracy::Float(tolerance),
            };
            for function in functions.split(' ').map(|function| format!("{function}{suffix}")) {
                programs.add(&function, accuracy, |draft| {
                    let arguments: Vec<_> = domains.iter().map(|&domain| argument(domain, form, draft)).collect();
                    format!("printf(\"%.17g\", {function}({}));", arguments.join(", "))
                });
            }
        }

        let mut add_exact = |function: &str, domain, statements: &str| {
            programs.add(function, Accuracy::Exact, |draft| {
                format!("{ty} x = {};\n{}", argument(domain, form, draft), statements.replace('@', function))
            });
        };
        for function in ["lround", "llround", "lrint"] {
            add_exact(&format!("{function}{suffix}"), Between(-1e3, 1e3), r#"printf("%lld", (long long) @(x));"#);
        }
        add_exact(&format!("ilogb{suffix}"), Any, r#"printf("%d", @(x));"#);
        add_exact(&format!("nan{suffix}"), Any, r#"printf("%g", x + @(""));"#);
        let with_exponent = r#"int power; printf("%.17g", @(x, &power)); printf(" %d", power);"#;
        add_exact(&format!("frexp{suffix}"), Any, with_exponent);
        let with_whole_part = format!(r#"{ty} whole; printf("%.17g", @(x, &whole)); printf(" %.17g", whole);"#);
        add_exact(&format!("modf{suffix}"), Any, &with_whole_part);
        for function in ["isnan", "isinf", "isfinite"] {
            add_exact(function, Any, r#"printf("%d", @(x));"#);
        }
        // Which number stands for "true" depends on the instructions that gcc chooses.
        add_exact("signbit", Signed, r#"printf("%d", @(x) != 0);"#);
    }
}

fn argument(domain: Domain, form: Form, draft: &mut Draft) -> String {
    let (largest_exponent, suffix) = if form == Form::Float { (127, "f") } else { (1023, "") };
    let value = match domain {
        Exponent => {
            let most = draft.pick(&[8, largest_exponent + 60]);
            return draft.within(-most..=most).to_string();
        }
        Around(..) if draft.one_in(4) => return argument(Any, form, draft),
        Around(low, high) | Between(low, high) => between(low, high, draft),
        Any | Signed | OneZero => match draft.below(8) {
            0 | 1 => {
                let special = match domain {
                    Signed => draft.pick(&["0.0", "-0.0", "INFINITY", "-INFINITY"]),
                    OneZero => draft.pick(&["0.0", "NAN", "INFINITY", "-INFINITY"]),
                    _ => draft.pick(&["0.0", "-0.0", "1.0", "-1.0", "NAN", "INFINITY", "-INFINITY"]),
                };
                return special.into();
            }
            2 => (draft.fraction() - 0.5) * 2_f64.powi(draft.within(-largest_exponent..=largest_exponent)),
            _ => between(-20.0, 20.0, draft),
        },
    };
    if form == Form::Float { format!("{:e}{suffix}", value as f32) } else { format!("{value:e}") }
}

/// Whole numbers and halves are frequent, because the ways to round differ on them.
fn between(low: f64, high: f64, draft: &mut Draft) -> f64 {
    let value = low + (high - low) * draft.fraction();
    if draft.one_in(3) { (value * 2.0).floor() / 2.0 } else { value }
}
