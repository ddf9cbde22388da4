//! Which numbers a user thinks of as characters. An expression's type does not say, so the declarations are asked.

use faultline_ir::{ExprId, ExprKind, Function, Place, Program, Type};

/// Whether an expression of `function` gives the value of a `char` variable, cell or result, perhaps widened.
pub(crate) fn is_character(program: &Program, function: &Function, mut expr: ExprId) -> bool {
    while let ExprKind::Convert(inner) | ExprKind::Old(inner) = program.exprs[expr].kind {
        expr = inner;
    }
    match program.exprs[expr].kind {
        ExprKind::Result => matches!(function.result, Type::Char(_)),
        ExprKind::Read(Place::Local(local)) => matches!(function.locals[local].ty, Type::Char(_)),
        ExprKind::Read(Place::Cell(pointer)) => points_to_characters(program, function, pointer),
        _ => false,
    }
}

/// Whether a pointer leads into a variable that holds nothing but characters.
pub(crate) fn points_to_characters(program: &Program, function: &Function, pointer: ExprId) -> bool {
    let mut ty = match program.exprs[program.outermost_root(pointer)].kind {
        ExprKind::Read(Place::Local(local)) => &function.locals[local].ty,
        ExprKind::Global(global) => &program.globals[global].ty,
        _ => return false,
    };
    while let Type::Pointer(element) | Type::Array(element, _) = ty {
        ty = element;
    }
    matches!(ty, Type::Char(_))
}
