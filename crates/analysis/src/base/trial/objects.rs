//! The Java objects that people write otherwise than by their fields: strings, boxes, constants and maps.

use super::values;
use faultline_api::Value;
use faultline_exec::Datum;
use faultline_ir::{Layout, Semantics, Spelt, Type};

/// Reads a box or a constant of an enum. It is `None` for any other struct. `Err` says what the value must be.
pub(super) fn datum(value: &Value, layout: &Layout) -> Option<Result<Datum, String>> {
    let bits = match &layout.spelt {
        Spelt::ByFields => return None,
        Spelt::AsItsValue => {
            let (ty, scalar) = (&layout.fields[0].ty, layout.fields[0].ty.scalar()?);
            values::scalar_bits(value, scalar, matches!(ty, Type::Char(_))).ok_or_else(|| values::wanted(scalar))
        }
        Spelt::AsOneOf(names) => {
            let written = value.as_str().or(faultline_api::aliased(value)).and_then(|it| it.rsplit('.').next());
            let position = names.iter().position(|name| Some(name.as_str()) == written);
            position.map(|it| it as u64).ok_or_else(|| format!("one of {}", names.join(", ")))
        }
    };
    Some(bits.map(|bits| Datum::List(vec![Datum::List(vec![Datum::Scalar(bits)])])))
}

/// Whether a reference is to an entry of a map. The map itself is given as an array of those.
pub(super) fn is_entry(reference: &Type) -> bool {
    matches!(reference, Type::Pointer(it) if matches!(&**it, Type::Struct(layout) if layout.class.is_none() && layout.name == "Map.Entry"))
}

pub(super) fn entries<'v>(map: impl IntoIterator<Item = (&'v String, &'v Value)>) -> Value {
    map.into_iter()
        .map(|(key, value)| Value::from_iter([("key", key.clone().into()), ("value", value.clone())]))
        .collect()
}

/// Writes what a reference of type `ty` leads to, if that is one of Java's objects.
pub(super) fn json(items: &[Datum], ty: &Type, target: &Type, semantics: &Semantics) -> Option<Value> {
    let number = |item: &Datum| if let &Datum::Scalar(bits) = item { Some(bits) } else { None };
    match (target, items) {
        _ if ty.is_string() => {
            let units = items.iter().map(|item| Some(number(item)? as u16)).collect::<Option<Vec<_>>>()?;
            String::from_utf16(&units).ok().map(Value::from)
        }
        (Type::Struct(layout), [only @ Datum::List(fields)]) => match &layout.spelt {
            Spelt::AsItsValue => Some(values::json(fields.first()?, &layout.fields[0].ty, semantics)),
            Spelt::AsOneOf(names) => Some(names.get(number(fields.first()?)? as usize)?.clone().into()),
            Spelt::ByFields => {
                (!semantics.pointers_are_addresses && !is_entry(ty)).then(|| values::json(only, target, semantics))
            }
        },
        _ => None,
    }
}
