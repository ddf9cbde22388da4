//! The types of expressions, as far as the declarations show them. They keep edits that cannot compile untried.

use super::Outline;
use faultline_syntax::ast::{Expr, ExprKind, Field, Function, Item, Type, TypeKind, UnaryOp, Variable};
use std::mem::discriminant;

/// The methods that seem to change a `String`, and in truth return another.
const STRING_MAKERS: &[&str] =
    &["concat", "replace", "replaceAll", "replaceFirst", "strip", "substring", "toLowerCase", "toUpperCase", "trim"];

impl<'a> Outline<'a> {
    /// It recurses as deep as the expression nests.
    pub(crate) fn type_of(&self, expr: &'a Expr) -> Option<&'a Type> {
        match &expr.kind {
            ExprKind::Name(_) => Some(self.variable(expr)?.ty),
            ExprKind::Unary { op: UnaryOp::Deref, operand: pointer, .. } | ExprKind::Index { array: pointer, .. } => {
                pointee(self.type_of(pointer)?)
            }
            ExprKind::Member { object, name } if self.has_objects() => {
                Some(&self.fields_of_class(self.class_of(object)?).find(|field| field.name.text == name.text)?.ty)
            }
            ExprKind::Member { object, name } => {
                Some(&self.fields(self.type_of(object)?).iter().find(|field| field.name.text == name.text)?.ty)
            }
            ExprKind::Call { name, .. } => Some(&self.function(&name.text)?.result),
            ExprKind::Cast { ty, .. } | ExprKind::New { class: ty, .. } => Some(ty),
            _ => None,
        }
    }

    /// The name of the Java class that an expression is declared to have.
    pub(crate) fn class_of(&self, expr: &'a Expr) -> Option<&'a str> {
        match &expr.kind {
            ExprKind::String(_) if self.has_objects() => Some("String"),
            ExprKind::Name(name) if name == "this" => {
                Some(&self.unit.classes[self.unit.class_at(expr.span.start)?].name.text)
            }
            _ => class_name(self.type_of(expr)?),
        }
    }

    /// It is empty unless the class is the program's own.
    pub(crate) fn fields_of_class(&self, class: &'a str) -> impl Iterator<Item = &'a Variable> + use<'a> {
        let unit = self.unit;
        let members =
            unit.items.iter().filter(move |it| unit.owner(it).is_some_and(|it| unit.classes[it].name.text == class));
        members.flat_map(|item| if let Item::Variables(fields) = item { &fields[..] } else { &[] })
    }

    pub(crate) fn pointer_type_of(&self, expr: &'a Expr) -> Option<&'a Type> {
        self.type_of(expr).filter(|ty| is_pointer(ty))
    }

    pub(crate) fn is_string(&self, expr: &'a Expr) -> bool {
        let element = self.type_of(expr).and_then(pointee);
        matches!(expr.kind, ExprKind::String(_)) || element.is_some_and(|it| matches!(it.kind, TypeKind::Char))
    }

    /// It is empty unless the type is a struct.
    pub(crate) fn fields(&self, ty: &Type) -> &'a [Field] {
        let TypeKind::Struct(index) = ty.kind else { return &[] };
        self.unit.structs.get(index).and_then(|it| it.fields.as_deref()).unwrap_or_default()
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &'a Function> + use<'a> {
        self.unit.functions()
    }

    pub(crate) fn function(&self, name: &str) -> Option<&'a Function> {
        self.functions().find(|function| function.name.text == name)
    }

    /// The arguments that a call may give a new value for, as `insert(head, x)` does for `head` and `s.trim()` for `s`.
    pub(crate) fn updated_by(&self, call: &'a Expr) -> impl Iterator<Item = &'a Expr> {
        let (receiver, name, arguments) = match &call.kind {
            ExprKind::Call { receiver, name, arguments } => (receiver.as_deref(), &*name.text, &arguments[..]),
            _ => (None, "", &[][..]),
        };
        let updates_first = ["realloc", "toupper", "tolower", "toUpperCase", "toLowerCase", "copyOf"].contains(&name);
        let result = self.type_of(call).filter(|ty| is_link(ty));
        let is_like_result = move |part| self.type_of(part).zip(result).is_some_and(|(a, b)| are_alike(a, b));
        let is_updated = move |&(position, argument): &(usize, &'a Expr)| match result {
            Some(_) => is_like_result(argument),
            None => updates_first && position == 0,
        };
        let gives_new_string = move |object| self.class_of(object) == Some("String") && STRING_MAKERS.contains(&name);
        let receiver = receiver.filter(|&object| gives_new_string(object) || is_like_result(object));
        receiver.into_iter().chain(arguments.iter().enumerate().filter(is_updated).map(|(_, argument)| argument))
    }

    /// The nearest variables of a type that can be named at an offset.
    pub(crate) fn names_of_type(&self, ty: &Type, offset: u32) -> Vec<&'a str> {
        let alike = self.visible_at(offset).filter(|variable| are_alike(variable.ty, ty));
        alike.take(super::MAX_NAMES).map(|variable| variable.name.text.as_str()).collect()
    }
}

pub(crate) fn is_pointer(ty: &Type) -> bool {
    matches!(ty.kind, TypeKind::Pointer(_))
}

pub(crate) fn class_name(ty: &Type) -> Option<&str> {
    let TypeKind::Class { path, .. } = &ty.kind else { return None };
    Some(&path.last()?.text)
}

/// Whether a value is a pointer of C, or a reference to an object of Java.
pub(crate) fn is_link(ty: &Type) -> bool {
    is_pointer(ty) || class_name(ty).is_some()
}

pub(crate) fn pointee(ty: &Type) -> Option<&Type> {
    match &ty.kind {
        TypeKind::Pointer(element) | TypeKind::Array { element, .. } => Some(element),
        _ => None,
    }
}

/// Whether a value of one type is easily written for one of the other.
pub(crate) fn are_alike(a: &Type, b: &Type) -> bool {
    match (&a.kind, &b.kind, pointee(a).zip(pointee(b))) {
        (.., Some((a, b))) => are_alike(a, b),
        (TypeKind::Struct(a), TypeKind::Struct(b), _) => a == b,
        (TypeKind::Class { .. }, TypeKind::Class { .. }, _) => class_name(a) == class_name(b),
        (a, b, _) => discriminant(a) == discriminant(b),
    }
}
