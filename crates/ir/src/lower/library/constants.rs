//! The named constants of `limits.h` and its kin, and of Java's number classes.

use crate::lower::types::Ty;
use crate::lower::{Lowerer, Value};
use crate::{Scalar, Span};

impl Lowerer<'_> {
    pub(in crate::lower) fn library_constant(&mut self, name: &str, span: Span) -> Option<Value> {
        let (bits, ty) = if self.is_java() { java(name) } else { c(name) }?;
        Some(Value { expr: self.integer(bits, ty.scalar(), span), ty })
    }
}

fn float(value: f32) -> (i128, Ty) {
    (value.to_bits().into(), Ty::Number(Scalar::Float))
}

fn double(value: f64) -> (i128, Ty) {
    (value.to_bits().into(), Ty::DOUBLE)
}

fn c(name: &str) -> Option<(i128, Ty)> {
    Some(match name {
        "NULL" | "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__" => (0, Ty::Void.pointer()),
        "EOF" => (-1, Ty::INT),
        "EXIT_SUCCESS" | "PTHREAD_MUTEX_INITIALIZER" => (0, Ty::INT),
        "EXIT_FAILURE" => (1, Ty::INT),
        "CHAR_BIT" => (8, Ty::INT),
        "FLT_MAX" => float(f32::MAX),
        "FLT_MIN" => float(f32::MIN_POSITIVE),
        "FLT_EPSILON" => float(f32::EPSILON),
        "INFINITY" => float(f32::INFINITY),
        "NAN" => float(f32::NAN),
        "DBL_MAX" => double(f64::MAX),
        "DBL_MIN" => double(f64::MIN_POSITIVE),
        "DBL_EPSILON" => double(f64::EPSILON),
        "M_PI" => double(std::f64::consts::PI),
        _ => return c_limit(name),
    })
}

fn c_limit(name: &str) -> Option<(i128, Ty)> {
    let (ty, end) = name.rsplit_once('_')?;
    let (signed, ty) = ty.strip_prefix('U').map_or((ty != "SIZE", ty), |ty| (false, ty));
    let bits = match ty {
        "CHAR" | "SCHAR" | "INT8" => 8,
        "SHRT" | "INT16" => 16,
        "INT" | "INT32" => 32,
        "LONG" | "LLONG" | "INT64" | "SIZE" => 64,
        _ => return None,
    };
    let scalar = Scalar::Int { bits, signed };
    let value = match end {
        "MIN" if signed => scalar.range().0,
        "MAX" => scalar.range().1,
        _ => return None,
    };
    Some((value, Ty::Number(crate::lower::convert::promote(scalar))))
}

fn java(path: &str) -> Option<(i128, Ty)> {
    let (class, name) = path.split_once('.')?;
    let real = |single: f32, wide: f64| if class == "Float" { float(single) } else { double(wide) };
    let ty = match (class, name) {
        ("Math", "PI") => return Some(double(std::f64::consts::PI)),
        ("Math", "E") => return Some(double(std::f64::consts::E)),
        ("Float" | "Double", "MAX_VALUE") => return Some(real(f32::MAX, f64::MAX)),
        ("Float" | "Double", "MIN_VALUE") => return Some(real(f32::from_bits(1), f64::from_bits(1))),
        ("Float" | "Double", "POSITIVE_INFINITY") => return Some(real(f32::INFINITY, f64::INFINITY)),
        ("Float" | "Double", "NEGATIVE_INFINITY") => return Some(real(f32::NEG_INFINITY, f64::NEG_INFINITY)),
        ("Float" | "Double", "NaN") => return Some(real(f32::NAN, f64::NAN)),
        ("Byte", _) => Ty::Number(Scalar::Int { bits: 8, signed: true }),
        ("Short", _) => Ty::Number(Scalar::Int { bits: 16, signed: true }),
        ("Character", _) => Ty::Char(Scalar::Int { bits: 16, signed: false }),
        ("Integer", _) => Ty::INT,
        ("Long", _) => Ty::LONG,
        _ => return None,
    };
    match name {
        "MIN_VALUE" => Some((ty.scalar().range().0, ty)),
        "MAX_VALUE" => Some((ty.scalar().range().1, ty)),
        "SIZE" => Some((ty.scalar().bits().into(), Ty::INT)),
        _ => None,
    }
}
