//! The macros that gcc and the standard headers define on x86-64 Linux.

use std::f64::consts;

use crate::ast::ExprKind;
use crate::token::{Kind, Token};

/// The value of a macro such as `INT_MAX` or `M_PI`, as a literal of its type. An `Int` holds two's complement bits.
pub fn standard_constant(name: &str) -> Option<ExprKind> {
    match find(name)?.0 {
        Standard::Number(number) => Some(number),
        Standard::Other => None,
    }
}

pub(super) enum Standard {
    Number(ExprKind),
    /// A type, a function, or a value that is not modelled.
    Other,
}

/// The headers that define a macro. gcc's own need none.
type Headers = &'static [&'static str];

pub(super) fn find(name: &str) -> Option<(Standard, Headers)> {
    let within = |headers: Headers, found: Option<Standard>| Some((found?, headers));
    within(&[], predefined(name))
        .or_else(|| within(&["limits"], limits(name)))
        .or_else(|| within(&["stdint", "inttypes"], stdint(name)))
        .or_else(|| within(&["float"], float(name)))
        .or_else(|| within(&["math", "tgmath"], math(name)))
        .or_else(|| others(name))
}

/// Whether gcc is sure not to define a name that is reserved for it.
pub(super) fn is_foreign(name: &str) -> bool {
    const NAMES: &str = "__cplusplus __clang__ __APPLE__ __MACH__ __MINGW32__ __MINGW64__ __CYGWIN__ __FreeBSD__ \
        __WIN32__ __i386__ __arm__ __aarch64__ __ILP32__ __OPTIMIZE__ __STRICT_ANSI__ __CHAR_UNSIGNED__ \
        __STDC_NO_VLA__ __FRAMAC__ __CPROVER__";
    is_among(name, NAMES)
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

fn int(value: i32) -> Standard {
    Standard::Number(ExprKind::Int { value: (value as u32).into(), bits: 32, signed: true })
}

/// `end` is `MIN` or `MAX`. What is narrower than `int` has an `int` for its limit.
fn limit(end: &str, bits: u8, signed: bool) -> Option<Standard> {
    let greatest = u64::MAX >> (64 - bits + u8::from(signed));
    let value = match end {
        "MAX" => greatest,
        "MIN" if signed => !greatest,
        _ => return None,
    };
    Some(match bits {
        64 => Standard::Number(ExprKind::Int { value, bits, signed }),
        32 => Standard::Number(ExprKind::Int { value: (value as u32).into(), bits, signed }),
        _ => int(value as i32),
    })
}

fn predefined(name: &str) -> Option<Standard> {
    Some(match name {
        "__STDC__" | "__STDC_HOSTED__" | "__STDC_IEC_559__" | "__ELF__" | "__x86_64__" | "__amd64__" | "__LP64__"
        | "_LP64" | "__linux__" | "__linux" | "__unix__" | "__unix" | "linux" | "unix" => int(1),
        "__STDC_VERSION__" => Standard::Number(ExprKind::Int { value: 201_710, bits: 64, signed: true }),
        "__GNUC__" => int(12),
        "__GNUC_MINOR__" | "__SIZEOF_SHORT__" => int(2),
        "__SIZEOF_INT__" => int(4),
        "__CHAR_BIT__" | "__SIZEOF_LONG__" | "__SIZEOF_LONG_LONG__" | "__SIZEOF_POINTER__" => int(8),
        "__BYTE_ORDER__" | "__ORDER_LITTLE_ENDIAN__" => int(1234),
        "__ORDER_BIG_ENDIAN__" => int(4321),
        "__INT_MAX__" => int(i32::MAX),
        "__FILE__" | "__LINE__" | "__DATE__" | "__TIME__" | "__COUNTER__" | "__has_include" => Standard::Other,
        _ => return None,
    })
}

fn limits(name: &str) -> Option<Standard> {
    match name.rsplit_once('_')? {
        ("CHAR", "BIT") => Some(int(8)),
        ("MB_LEN", "MAX") => Some(int(16)),
        ("PATH", "MAX") => Some(int(4096)),
        ("NAME", "MAX") => Some(int(255)),
        ("LINE", "MAX") => Some(int(2048)),
        (ty @ ("CHAR" | "SCHAR" | "UCHAR"), end) => limit(end, 8, ty != "UCHAR"),
        (ty @ ("SHRT" | "USHRT"), end) => limit(end, 16, ty == "SHRT"),
        (ty @ ("INT" | "UINT"), end) => limit(end, 32, ty == "INT"),
        (ty @ ("LONG" | "LLONG" | "ULONG" | "ULLONG"), end) => limit(end, 64, ty.starts_with('L')),
        _ => None,
    }
}

fn stdint(name: &str) -> Option<Standard> {
    let (ty, end) = name.rsplit_once('_')?;
    let bits = match (ty, ty.strip_prefix("INT").or(ty.strip_prefix("UINT"))) {
        (_, Some("8" | "16" | "32" | "64" | "MAX")) if end == "C" => return Some(Standard::Other),
        (_, Some("8" | "_LEAST8" | "_FAST8")) => 8,
        (_, Some("16" | "_LEAST16")) => 16,
        ("WCHAR" | "SIG_ATOMIC", _) | (_, Some("32" | "_LEAST32")) => 32,
        ("SIZE" | "PTRDIFF", _) | (_, Some("64" | "_LEAST64" | "_FAST16" | "_FAST32" | "_FAST64" | "MAX" | "PTR")) => {
            64
        }
        _ => return None,
    };
    limit(end, bits, !ty.starts_with('U') && ty != "SIZE")
}

fn float(name: &str) -> Option<Standard> {
    let (ty, property) = name.split_once('_').filter(|(ty, _)| is_among(ty, "FLT DBL LDBL"))?;
    let real =
        |single, double| Standard::Number(if ty == "FLT" { ExprKind::Float(single) } else { ExprKind::Double(double) });
    let count = |single, double| int(if ty == "FLT" { single } else { double });
    let found = match property {
        "MAX" => real(f32::MAX, f64::MAX),
        "MIN" => real(f32::MIN_POSITIVE, f64::MIN_POSITIVE),
        "TRUE_MIN" => real(f32::from_bits(1), f64::from_bits(1)),
        "EPSILON" => real(f32::EPSILON, f64::EPSILON),
        "DIG" => count(6, 15),
        "DECIMAL_DIG" => count(9, 17),
        "MANT_DIG" => count(24, 53),
        "MAX_EXP" => count(f32::MAX_EXP, f64::MAX_EXP),
        "MIN_EXP" => count(f32::MIN_EXP, f64::MIN_EXP),
        "MAX_10_EXP" => count(f32::MAX_10_EXP, f64::MAX_10_EXP),
        "MIN_10_EXP" => count(f32::MIN_10_EXP, f64::MIN_10_EXP),
        "HAS_SUBNORM" => int(1),
        "RADIX" if ty == "FLT" => int(2),
        "ROUNDS" if ty == "FLT" => int(1),
        "EVAL_METHOD" if ty == "FLT" => int(0),
        _ => return None,
    };
    Some(if ty == "LDBL" { Standard::Other } else { found })
}

fn math(name: &str) -> Option<Standard> {
    const OTHERS: &str = "HUGE_VALL FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO FP_ILOGB0 FP_ILOGBNAN MATH_ERRNO \
        MATH_ERREXCEPT math_errhandling fpclassify isfinite isinf isnan isnormal signbit isgreater isgreaterequal \
        isless islessequal islessgreater isunordered";
    Some(Standard::Number(ExprKind::Double(match name {
        "INFINITY" | "HUGE_VALF" => return Some(Standard::Number(ExprKind::Float(f32::INFINITY))),
        "NAN" => return Some(Standard::Number(ExprKind::Float(f32::NAN))),
        "HUGE_VAL" => f64::INFINITY,
        "M_E" => consts::E,
        "M_LN2" => consts::LN_2,
        "M_LN10" => consts::LN_10,
        "M_LOG2E" => consts::LOG2_E,
        "M_LOG10E" => consts::LOG10_E,
        "M_PI" => consts::PI,
        "M_PI_2" => consts::FRAC_PI_2,
        "M_PI_4" => consts::FRAC_PI_4,
        "M_1_PI" => consts::FRAC_1_PI,
        "M_2_PI" => consts::FRAC_2_PI,
        "M_2_SQRTPI" => consts::FRAC_2_SQRT_PI,
        "M_SQRT2" => consts::SQRT_2,
        "M_SQRT1_2" => consts::FRAC_1_SQRT_2,
        _ => return is_among(name, OTHERS).then_some(Standard::Other),
    })))
}

/// The end of a directive that a macro of `inttypes.h` stands for: `ld` for `PRId64`.
fn format_macro(name: &str) -> Option<String> {
    let is_for_scanf = name.starts_with("SCN");
    let (letter, width) = name.strip_prefix("PRI").or(name.strip_prefix("SCN"))?.split_at_checked(1)?;
    let size = match width {
        "8" if is_for_scanf => "hh",
        "16" if is_for_scanf => "h",
        "8" | "16" | "32" => "",
        "64" | "MAX" | "PTR" => "l",
        _ => return None,
    };
    is_among(letter, "d i o u x X").then(|| format!("{size}{letter}"))
}

/// Turns a macro such as `PRId64` into its string.
pub(super) fn spell_format_macro(token: &mut Token) {
    if token.kind == Kind::Word
        && let Some(directive) = format_macro(&token.text)
    {
        (token.kind, token.text) = (Kind::String, format!("\"{directive}\"").into());
    }
}

fn others(name: &str) -> Option<(Standard, Headers)> {
    Some(match name {
        "NULL" => {
            (Standard::Other, &["stddef", "stdio", "stdlib", "string", "time", "locale", "wchar", "unistd", "pthread"])
        }
        "EOF" => (int(-1), &["stdio"]),
        "BUFSIZ" => (int(8192), &["stdio"]),
        "FILENAME_MAX" => (int(4096), &["stdio"]),
        "stdin" | "stdout" | "stderr" | "FOPEN_MAX" | "L_tmpnam" | "TMP_MAX" | "_IOFBF" | "_IOLBF" | "_IONBF" => {
            (Standard::Other, &["stdio"])
        }
        "SEEK_SET" | "SEEK_CUR" | "SEEK_END" => (Standard::Other, &["stdio", "unistd"]),
        "EXIT_SUCCESS" => (int(0), &["stdlib"]),
        "EXIT_FAILURE" => (int(1), &["stdlib"]),
        "RAND_MAX" => (int(i32::MAX), &["stdlib"]),
        "MB_CUR_MAX" => (Standard::Other, &["stdlib"]),
        "true" | "__bool_true_false_are_defined" => (int(1), &["stdbool"]),
        "false" => (int(0), &["stdbool"]),
        "bool" => (Standard::Other, &["stdbool"]),
        "assert" | "static_assert" => (Standard::Other, &["assert"]),
        "offsetof" => (Standard::Other, &["stddef"]),
        "va_start" | "va_arg" | "va_copy" | "va_end" => (Standard::Other, &["stdarg"]),
        "errno" => (Standard::Other, &["errno"]),
        "EINVAL" => (int(22), &["errno"]),
        "EDOM" => (int(33), &["errno"]),
        "ERANGE" => (int(34), &["errno"]),
        "EILSEQ" => (int(84), &["errno"]),
        "CLOCKS_PER_SEC" => {
            (Standard::Number(ExprKind::Int { value: 1_000_000, bits: 64, signed: true }), &["time", "pthread"])
        }
        "TIME_UTC" => (Standard::Other, &["time", "pthread"]),
        "PTHREAD_MUTEX_INITIALIZER" => (int(0), &["pthread"]),
        _ if format_macro(name).is_some() => (Standard::Other, &["inttypes"]),
        _ => return None,
    })
}
