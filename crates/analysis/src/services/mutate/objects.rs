//! The slips of Java's references, fields and methods. The same kind of edit plants one and mends it.

use super::types::{are_alike, class_name};
use super::{MAX_NAMES, Mutation, Outline, Role, Slip, Spot};
use faultline_syntax::Span;
use faultline_syntax::ast::{ExprKind, Function};

/// The library's methods that are easily taken for each other.
const FAMILIES: &[&[&str]] = &[
    &["min", "max"],
    &["floor", "ceil", "round"],
    &["equals", "equalsIgnoreCase", "contains", "startsWith", "endsWith"],
    &["indexOf", "lastIndexOf"],
    &["toUpperCase", "toLowerCase"],
    &["isUpperCase", "isLowerCase", "isLetter", "isLetterOrDigit", "isDigit"],
    &["replace", "replaceAll", "replaceFirst"],
    &["print", "println"],
    &["next", "nextLine"],
    &["nextInt", "nextLong", "nextDouble"],
    &["add", "push", "addFirst", "addLast"],
    &["add", "set"],
    &["get", "remove"],
    &["peek", "poll", "pop", "pollFirst", "pollLast"],
    &["removeFirst", "removeLast", "getFirst", "getLast"],
    &["addAll", "retainAll", "removeAll"],
    &["put", "putIfAbsent"],
    &["containsKey", "containsValue"],
    &["getKey", "getValue"],
    &["first", "last"],
    &["firstKey", "lastKey"],
];

pub(super) fn slips<'a>(outline: &Outline<'a>, spot: &Spot<'a>, found: &mut Vec<Mutation>) {
    let context = spot.context();
    match &spot.expr.kind {
        ExprKind::Call { receiver, name, .. } => {
            let others = other_methods(outline, &name.text, receiver.is_some());
            found.extend(others.into_iter().map(|other| outline.slip(Slip::Method, name.span, other, spot.expr.span)));
        }
        ExprKind::Member { object, name } => {
            let Some((class, own)) = outline.class_of(object).zip(outline.type_of(spot.expr)) else { return };
            let alike = outline.fields_of_class(class).filter(|field| are_alike(&field.ty, own)).take(MAX_NAMES);
            found.extend(alike.map(|other| outline.slip(Slip::Field, name.span, &other.name.text, context)));
            if class_name(own) == Some(class) && outline.text(object.span) != "this" {
                found.push(outline.slip(Slip::Link, Span::new(object.span.end, name.span.end), "", context));
            }
        }
        ExprKind::Null => {
            let others = outline.visible_at(spot.expr.span.start).filter(|it| class_name(it.ty).is_some());
            let replaced = |name: &str| outline.slip(Slip::Reference, spot.expr.span, name, context);
            found.extend(others.take(MAX_NAMES).map(|other| replaced(&other.name.text)));
        }
        _ => {}
    }
    references(outline, spot, context, found);
}

/// Those of the library in the same family, and those of the same class that take and give the same.
fn other_methods<'a>(outline: &Outline<'a>, name: &str, has_receiver: bool) -> Vec<&'a str> {
    let families = FAMILIES.iter().filter(|family| has_receiver && family.contains(&name));
    let mut others: Vec<&str> = families.flat_map(|family| family.iter().copied()).collect();
    if let Some(own) = outline.function(name) {
        let is_alike = |other: &&Function| {
            other.class == own.class && !other.is_constructor && other.name.text != "main" && has_signature(other, own)
        };
        others.extend(outline.functions().filter(is_alike).take(MAX_NAMES).map(|other| other.name.text.as_str()));
    }
    others
}

pub(super) fn has_signature(function: &Function, other: &Function) -> bool {
    are_alike(&function.result, &other.result)
        && function.parameters.len() == other.parameters.len()
        && function.parameters.iter().zip(&other.parameters).all(|(a, b)| are_alike(&a.ty, &b.ty))
}

/// Another variable of the same class or `null`, and one link more.
fn references<'a>(outline: &Outline<'a>, spot: &Spot<'a>, context: Span, found: &mut Vec<Mutation>) {
    let is_place = matches!(spot.expr.kind, ExprKind::Name(_) | ExprKind::Member { .. });
    let Some(own) = outline.type_of(spot.expr).filter(|_| is_place) else { return };
    let Some(class) = class_name(own) else { return };
    let (span, code) = (spot.expr.span, outline.text(spot.expr.span));
    let mut add = |slip, text: &str| found.push(outline.slip(slip, span, text, context));
    // `p` for `p.next` has a name of its own.
    let owner = code.rsplit_once('.').map(|(owner, _)| owner);
    for other in outline.names_of_type(own, span.start).into_iter().filter(|&other| Some(other) != owner) {
        add(Slip::Reference, other);
    }
    let links: Vec<_> = outline.fields_of_class(class).filter(|field| are_alike(&field.ty, own)).collect();
    let is_passed = spot.parent.is_some_and(|parent| matches!(parent.kind, ExprKind::Call { .. }));
    if matches!(spot.role, Role::Value | Role::Initial) && !is_passed && !links.is_empty() {
        add(Slip::Reference, "null");
    }
    links.iter().take(MAX_NAMES).for_each(|link| add(Slip::Link, &format!("{code}.{}", link.name.text)));
}
