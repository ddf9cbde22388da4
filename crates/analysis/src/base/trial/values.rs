//! Between JSON values and the interpreter's data, guided by a type.

use faultline_api::{self as api, Value, typed};
use faultline_exec::{Comparison, Datum, MAX_ARRAY_CELLS, ops, show};
use faultline_ir::{Scalar, Semantics, Type};

/// An integer beyond this is written as a string, since JSON readers that use doubles would lose digits.
const MAX_EXACT: i128 = 1 << 53;
const MAX_SHOWN: usize = 60;

/// Reads a value as one of type `ty`. `Err` completes a sentence that starts with the value's name.
///
/// A string gets a final 0 only if `semantics` are given and ask for one.
pub(crate) fn datum(value: &Value, ty: &Type, semantics: Option<&Semantics>) -> Result<Datum, String> {
    let misfit = |wanted: &str| format!("must be {wanted}, not {}", shortened(&typed(value)));
    match (ty, value) {
        (Type::Number(scalar) | Type::Char(scalar), _) => scalar_bits(value, *scalar, matches!(ty, Type::Char(_)))
            .map(Datum::Scalar)
            .ok_or_else(|| misfit(&wanted(*scalar))),
        (Type::Pointer(_), Value::Null) => Ok(Datum::Scalar(0)),
        (Type::Pointer(element) | Type::Array(element, _), _) => {
            let mut items = match (value, &**element) {
                (Value::Array(items), _) => items.iter().map(|item| datum(item, element, semantics)).collect(),
                (Value::String(text), Type::Char(Scalar::Int { bits: 16, .. })) => {
                    Ok(text.encode_utf16().map(|unit| Datum::Scalar(unit.into())).collect())
                }
                (Value::String(text), Type::Char(_)) => {
                    let end = semantics.is_some_and(|it| it.strings_end_with_zero).then_some(0);
                    Ok(text.bytes().chain(end).map(|byte| Datum::Scalar(byte.into())).collect())
                }
                (Value::Object(_), Type::Struct(_)) => datum(value, element, semantics).map(|one| vec![one]),
                _ => Err(misfit("a list such as [1, 2, 3]")),
            }?;
            if let Type::Array(_, Some(length)) = ty {
                if items.len() > *length as usize {
                    return Err(format!("has {} elements, and only {length} fit", items.len()));
                }
                items.resize(*length as usize, zero(element));
            }
            let list = Datum::List(items);
            if cells(&list) > MAX_ARRAY_CELLS {
                Err(format!("has more than the limit of {MAX_ARRAY_CELLS} cells"))
            } else {
                Ok(list)
            }
        }
        (Type::Struct(layout), Value::Object(fields)) => {
            if let Some(unknown) = fields.keys().find(|name| layout.fields.iter().all(|field| field.name != **name)) {
                return Err(format!("has no field `{unknown}`"));
            }
            let field = |field: &faultline_ir::Field| {
                fields.get(&field.name).map_or(Ok(zero(&field.ty)), |value| datum(value, &field.ty, semantics))
            };
            layout.fields.iter().map(field).collect::<Result<_, _>>().map(Datum::List)
        }
        (Type::Struct(_), _) => Err(misfit(r#"an object such as {"x": 1}"#)),
        (Type::Void, _) => Err(misfit("null")),
    }
}

pub(crate) fn zero(ty: &Type) -> Datum {
    match ty {
        Type::Array(element, length) => Datum::List(vec![zero(element); length.unwrap_or(0) as usize]),
        Type::Struct(layout) => Datum::List(layout.fields.iter().map(|field| zero(&field.ty)).collect()),
        _ => Datum::Scalar(0),
    }
}

fn cells(datum: &Datum) -> u64 {
    match datum {
        Datum::Scalar(_) => 1,
        Datum::List(items) => items.iter().map(cells).sum(),
    }
}

fn wanted(scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool => "true or false".to_owned(),
        Scalar::Float | Scalar::Double => "a number".to_owned(),
        _ => format!("a whole number from {} to {}", scalar.range().0, scalar.range().1),
    }
}

fn scalar_bits(value: &Value, scalar: Scalar, is_char: bool) -> Option<u64> {
    let text = match value {
        Value::String(text) if is_char && text.chars().count() == 1 => {
            return text.chars().next().map(u64::from).filter(|&code| scalar.truncate(code) == code);
        }
        Value::String(text) => text.trim().to_ascii_lowercase(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return None,
    };
    match scalar {
        Scalar::Float => text.parse::<f32>().ok().map(|number| ops::from_f64(scalar, number.into())),
        Scalar::Double => text.parse().ok().map(|number| ops::from_f64(scalar, number)),
        _ => {
            let whole = text.strip_suffix(".0").unwrap_or(&text);
            let number = text.parse::<bool>().map(i128::from).or(whole.parse()).ok()?;
            let (least, greatest) = scalar.range();
            (least..=greatest).contains(&number).then(|| scalar.truncate(number as u64))
        }
    }
}

pub(crate) fn json(datum: &Datum, ty: &Type, semantics: &Semantics) -> Value {
    match (datum, ty) {
        (Datum::Scalar(bits), Type::Number(scalar) | Type::Char(scalar)) => scalar_json(*scalar, *bits),
        (Datum::List(items), Type::Pointer(element) | Type::Array(element, _)) => {
            let text = matches!(**element, Type::Char(_)).then(|| as_text(items, semantics)).flatten();
            text.map_or_else(|| items.iter().map(|item| json(item, element, semantics)).collect(), Value::String)
        }
        (Datum::List(items), Type::Struct(layout)) => layout
            .fields
            .iter()
            .zip(items)
            .map(|(field, item)| (field.name.clone(), json(item, &field.ty, semantics)))
            .collect(),
        _ => Value::Null,
    }
}

/// Like [`json`], for what a run leaves. A string has then been read up to its final 0, and is without it.
pub(crate) fn json_of_final(datum: &Datum, ty: &Type, semantics: &Semantics) -> Value {
    match (datum, ty) {
        (Datum::List(items), Type::Pointer(element)) if matches!(**element, Type::Char(_)) => {
            printable(items).map_or_else(|| json(datum, ty, semantics), Value::String)
        }
        _ => json(datum, ty, semantics),
    }
}

/// Writes characters as a string, provided that the string would be read back as the same cells.
fn as_text(items: &[Datum], semantics: &Semantics) -> Option<String> {
    let items = if semantics.strings_end_with_zero { items.strip_suffix(&[Datum::Scalar(0)])? } else { items };
    printable(items)
}

fn printable(items: &[Datum]) -> Option<String> {
    let printable = |item: &Datum| match *item {
        Datum::Scalar(code @ 0x20..0x7f) => Some(char::from(code as u8)),
        _ => None,
    };
    items.iter().map(printable).collect()
}

pub(crate) fn scalar_json(scalar: Scalar, bits: u64) -> Value {
    let text = show(scalar, bits);
    match scalar {
        Scalar::Bool => Value::Bool(bits != 0),
        Scalar::Int { .. } if scalar.integer(bits).abs() <= MAX_EXACT => (scalar.integer(bits) as i64).into(),
        Scalar::Float | Scalar::Double if ops::to_f64(scalar, bits).is_finite() => text.parse::<f64>().ok().into(),
        _ => Value::String(text),
    }
}

/// A value as a sentence shows it.
pub(crate) fn shown(datum: &Datum, ty: &Type, semantics: &Semantics) -> String {
    match (datum, ty) {
        (&Datum::Scalar(code), Type::Char(_)) if let Some(character) = character(code) => character,
        (Datum::Scalar(bits), _) => show(ty.scalar().unwrap_or(Scalar::Pointer), *bits),
        _ => shortened(&typed(&json(datum, ty, semantics))),
    }
}

pub(crate) fn shortened(text: &str) -> String {
    crate::base::words::cut_short(text.chars(), MAX_SHOWN)
}

/// A character as a program writes it, such as `'a'` or `'\n'`, if it has such a form.
pub(crate) fn character(code: u64) -> Option<String> {
    match u8::try_from(code).ok()? {
        0 => Some(r"'\0'".to_owned()),
        b'"' => Some("'\"'".to_owned()),
        byte @ (b'\t' | b'\n' | b'\r' | b' '..=b'~') => Some(format!("'{}'", byte.escape_ascii())),
        _ => None,
    }
}

/// The interpreter's name for a way of comparing outputs.
pub(crate) fn comparison(comparison: api::Comparison) -> Comparison {
    match comparison {
        api::Comparison::Exact => Comparison::Exact,
        api::Comparison::Lines => Comparison::Lines,
        api::Comparison::Words => Comparison::Words,
    }
}
