//! The types of C's expressions, as far as the declarations show them. They keep edits that cannot compile untried.

use super::Outline;
use faultline_syntax::ast::{Expr, ExprKind, Field, Function, Item, Type, TypeKind, UnaryOp};
use std::mem::discriminant;

impl<'a> Outline<'a> {
    /// It recurses as deep as the expression nests.
    pub(crate) fn type_of(&self, expr: &'a Expr) -> Option<&'a Type> {
        match &expr.kind {
            ExprKind::Name(_) => Some(self.variable(expr)?.ty),
            ExprKind::Unary { op: UnaryOp::Deref, operand: pointer, .. } | ExprKind::Index { array: pointer, .. } => {
                pointee(self.type_of(pointer)?)
            }
            ExprKind::Member { object, name } => {
                Some(&self.fields(self.type_of(object)?).iter().find(|field| field.name.text == name.text)?.ty)
            }
            ExprKind::Call { name, .. } => Some(&self.function(&name.text)?.result),
            ExprKind::Cast { ty, .. } => Some(ty),
            _ => None,
        }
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
        self.unit.items.iter().filter_map(|item| if let Item::Function(it) = item { Some(it) } else { None })
    }

    pub(crate) fn function(&self, name: &str) -> Option<&'a Function> {
        self.functions().find(|function| function.name.text == name)
    }

    /// The arguments that a call may give a new value for, as `insert(head, x)` does for `head`.
    pub(crate) fn updated_by(&self, call: &'a Expr) -> impl Iterator<Item = &'a Expr> {
        let (name, arguments) = match &call.kind {
            ExprKind::Call { name, arguments, .. } => (&*name.text, &arguments[..]),
            _ => ("", &[][..]),
        };
        let updates_first = ["realloc", "toupper", "tolower"].contains(&name);
        let result = self.pointer_type_of(call);
        let is_updated = move |&(position, argument): &(usize, &'a Expr)| match result {
            Some(result) => self.pointer_type_of(argument).is_some_and(|ty| are_alike(ty, result)),
            None => updates_first && position == 0,
        };
        arguments.iter().enumerate().filter(is_updated).map(|(_, argument)| argument)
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
        (a, b, _) => discriminant(a) == discriminant(b),
    }
}
