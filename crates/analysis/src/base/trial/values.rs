//! Between JSON values and the interpreter's data, guided by a type.

use faultline_api::{self as api, Value, typed};
use faultline_exec::{Comparison, Datum, MAX_ARRAY_CELLS, ops, show};
use faultline_ir::{Scalar, Semantics, Type};

/// An integer beyond this is written as a string, since JSON readers that use doubles would lose digits.
const MAX_EXACT: i128 = 1 << 53;
const MAX_SHOWN: usize = 60;
/// A pointer to a node that was written earlier is this word and the number of that node, from 1.
const NODE: &str = "node ";
/// What stands for the nodes of a result that lie too deep to be written out.
const DEEPER: &str = "…";

/// Reads a value as one of type `ty`. `Err` completes a sentence that starts with the value's name.
///
/// A string gets a final 0 only if `semantics` are given and ask for one.
pub(crate) fn datum(value: &Value, ty: &Type, semantics: Option<&Semantics>) -> Result<Datum, String> {
    let datum = unlinked_datum(value, ty, semantics)?;
    if let Err(node) = count_nodes(&datum, ty, 0) {
        return Err(format!("names node {}, and no such node comes before that place", node + 1));
    }
    Ok(datum)
}

/// Counts on the nodes of a value. `Err` is one that is named before it is written.
fn count_nodes(datum: &Datum, ty: &Type, before: u32) -> Result<u32, u32> {
    match (datum, &*ty.resolved()) {
        (&Datum::Same(node), _) if node >= before => Err(node),
        (Datum::List(items), ty @ (Type::Pointer(element) | Type::Array(element, _)))
            if element.scalar().is_none_or(|it| it == Scalar::Pointer) =>
        {
            let is_node = matches!(ty, Type::Pointer(_)) && element.resolved().is_node();
            items.iter().try_fold(before + u32::from(is_node), |count, item| count_nodes(item, element, count))
        }
        (Datum::List(items), Type::Struct(layout)) => items
            .iter()
            .zip(layout.fields.iter())
            .try_fold(before, |count, (item, field)| count_nodes(item, &field.ty, count)),
        _ => Ok(before),
    }
}

/// Does the work of [`datum`], but does not check that the nodes which are named exist.
fn unlinked_datum(value: &Value, ty: &Type, semantics: Option<&Semantics>) -> Result<Datum, String> {
    let ty = &*ty.resolved();
    let misfit = |wanted: &str| format!("must be {wanted}, not {}", shortened(&typed(value)));
    match (ty, value) {
        (Type::Number(scalar) | Type::Char(scalar), _) => scalar_bits(value, *scalar, matches!(ty, Type::Char(_)))
            .map(Datum::Scalar)
            .ok_or_else(|| misfit(&wanted(*scalar))),
        (Type::Pointer(_), Value::Null) => Ok(Datum::Scalar(0)),
        (Type::Pointer(target), _)
            if let Type::Struct(layout) = &**target
                && let Some(datum) = super::objects::datum(value, layout) =>
        {
            datum.map_err(|wanted| misfit(&wanted))
        }
        (Type::Pointer(entry), Value::Object(map)) if super::objects::is_entry(entry) => {
            unlinked_datum(&super::objects::entries(map), ty, semantics)
        }
        (Type::Pointer(_), Value::String(text)) if text == DEEPER && semantics.is_none() && !ty.is_string() => {
            Ok(Datum::Deeper(None))
        }
        (Type::Pointer(_), Value::Number(_) | Value::Bool(_)) if ty.is_string() => {
            unlinked_datum(&value.to_string().into(), ty, semantics)
        }
        (Type::Pointer(target), Value::Array(items)) if target.resolved().is_object() && items.len() != 1 => {
            Err(misfit("an object such as {x = 1}"))
        }
        (Type::Pointer(node), Value::String(text)) if node.resolved().is_node() => {
            let number = text.strip_prefix(NODE).and_then(|number| number.parse::<u32>().ok()?.checked_sub(1));
            // Only what is expected of a run has no `semantics`. An input must be written out whole.
            let is_left_open = text == DEEPER && semantics.is_none();
            number.map(Datum::Same).or(is_left_open.then_some(Datum::Deeper(None))).ok_or_else(|| {
                misfit(r#"a node such as {value = 1, next = null}, null, or "node 1" for an earlier one"#)
            })
        }
        (Type::Pointer(element) | Type::Array(element, _), _) => {
            let mut items = match (value, &*element.resolved()) {
                (Value::Array(items), _) => items.iter().map(|item| unlinked_datum(item, element, semantics)).collect(),
                (Value::String(text), Type::Char(Scalar::Int { bits: 16, .. })) => {
                    Ok(text.encode_utf16().map(|unit| Datum::Scalar(unit.into())).collect())
                }
                (Value::String(text), Type::Char(_)) => {
                    let end = semantics.is_some_and(|it| it.strings_end_with_zero).then_some(0);
                    Ok(text.bytes().chain(end).map(|byte| Datum::Scalar(byte.into())).collect())
                }
                (Value::Object(_), Type::Struct(_)) => unlinked_datum(value, element, semantics).map(|one| vec![one]),
                (_, Type::Struct(_)) => Err(misfit("an object such as {x = 1}, or a list of them")),
                _ => Err(misfit("a list such as [1, 2, 3]")),
            }?;
            if let Type::Array(_, Some(length)) = ty {
                if items.len() > *length as usize {
                    return Err(format!("has {} elements, and only {length} fit", items.len()));
                }
                items.resize(*length as usize, zero(element));
            }
            let list = Datum::List(items);
            if count_cells(&list) > MAX_ARRAY_CELLS {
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
                fields.get(&field.name).map_or(Ok(zero(&field.ty)), |value| unlinked_datum(value, &field.ty, semantics))
            };
            layout.fields.iter().map(field).collect::<Result<_, _>>().map(Datum::List)
        }
        (Type::Struct(_), _) => Err(misfit(r#"an object such as {"x": 1}"#)),
        (Type::Void | Type::Link(_), _) => Err(misfit("null")),
    }
}

pub(crate) fn zero(ty: &Type) -> Datum {
    match ty {
        Type::Array(element, length) => Datum::List(vec![zero(element); length.unwrap_or(0) as usize]),
        Type::Struct(layout) => Datum::List(layout.fields.iter().map(|field| zero(&field.ty)).collect()),
        _ => Datum::Scalar(0),
    }
}

pub(crate) fn count_cells(datum: &Datum) -> u64 {
    match datum {
        Datum::List(items) => items.iter().map(count_cells).sum(),
        _ => 1,
    }
}

pub(super) fn wanted(scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool => "true or false".to_owned(),
        Scalar::Float | Scalar::Double => "a number".to_owned(),
        _ => format!("a whole number from {} to {}", scalar.range().0, scalar.range().1),
    }
}

pub(super) fn scalar_bits(value: &Value, scalar: Scalar, is_char: bool) -> Option<u64> {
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
    match (datum, &*ty.resolved()) {
        (Datum::Same(node), _) => format!("{NODE}{}", node + 1).into(),
        (Datum::Deeper(_), _) => DEEPER.into(),
        (Datum::Scalar(1..), Type::Pointer(target)) => {
            if target.resolved().cells().is_some() { "dangling" } else { "not null" }.into()
        }
        (Datum::List(items), ty @ Type::Pointer(target))
            if let Some(value) = super::objects::json(items, ty, &target.resolved(), semantics) =>
        {
            value
        }
        (Datum::List(items), Type::Pointer(node))
            if items.len() == 1 && matches!(**node, Type::Link(_)) && node.resolved().links_to_itself() =>
        {
            json(&items[0], node, semantics)
        }
        (Datum::Scalar(bits), Type::Number(scalar) | Type::Char(scalar)) => scalar_json(*scalar, *bits),
        (Datum::List(items), Type::Pointer(element) | Type::Array(element, _)) => {
            let text = matches!(**element, Type::Char(_)).then(|| as_text(items, semantics)).flatten();
            text.map_or_else(|| items.iter().map(|item| json(item, element, semantics)).collect(), Value::String)
        }
        (Datum::List(items), Type::Struct(layout)) => layout
            .fields
            .iter()
            .zip(items)
            .filter(|(field, item)| !field.is_hidden() || **item != Datum::Scalar(0))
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

/// The text of a C string that ends with its 0.
pub(crate) fn c_string(datum: &Datum) -> String {
    let Datum::List(items) = datum else { return String::new() };
    let bytes =
        items.iter().map_while(|item| if let &Datum::Scalar(code @ 1..) = item { Some(code as u8) } else { None });
    String::from_utf8_lossy(&Vec::from_iter(bytes)).into_owned()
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
        (Datum::Scalar(0), Type::Pointer(_)) if !semantics.pointers_are_addresses => "null".to_owned(),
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
