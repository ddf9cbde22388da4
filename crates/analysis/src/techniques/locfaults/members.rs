//! The members of a correction set, in the user's own terms: what each assignment sets, and to what.

use super::words;
use crate::base::session::{Session, is_character, points_to_characters};
use crate::base::trial::values;
use crate::services::printout::Misprints;
use faultline_api::Member;
use faultline_encode::path::{Assignment, Target};
use faultline_exec::{Origin, show};
use faultline_ir::{Conversion, ExprId, ExprKind, Function, Instr, Place, PrintPiece, Program, SiteKind, Type};

/// An assignment with its new value. Without one, the member says only that the value must be another.
pub(super) fn member(session: &Session, assignment: &Assignment, value: Option<u64>) -> Member {
    Member {
        at: session.occurrence(assignment.at),
        text: session.places.site_text(assignment.at.site),
        target: target(session, assignment),
        was: shown(session, assignment, assignment.was),
        value: value.map_or_else(|| "another value".to_owned(), |bits| shown(session, assignment, bits)),
    }
}

/// A value of an assignment, written as a character if that is what the assignment sets.
fn shown(session: &Session, assignment: &Assignment, bits: u64) -> String {
    if let Some(choice) = assignment.choices.iter().find(|choice| choice.pointer.bits() == bits) {
        return choice.name.clone();
    }
    let (program, site) = (session.program, &session.program.sites[assignment.at.site]);
    let function = &program.functions[site.function];
    let is_character = match assignment.target {
        Target::Local(function, local) => matches!(program.functions[function].locals[local].ty, Type::Char(_)),
        // The pointer is one of library code, whose function is not known here.
        Target::Cell(pointer, ..) | Target::Cells(pointer) if !is_own(program, pointer) => {
            match program.semantics().pointers_are_addresses {
                true => assignment.ty.bits() == 8,
                false => assignment.ty == faultline_ir::Scalar::CHAR,
            }
        }
        Target::Cell(pointer, ..) | Target::Cells(pointer) => points_to_characters(program, function, pointer),
        Target::Result if site.kind == SiteKind::Output => prints_a_character(program, function, assignment),
        Target::Result => matches!(function.result, Type::Char(_)),
        Target::Length | Target::Bytes | Target::Formatted => false,
    };
    values::character(bits).filter(|_| is_character).unwrap_or_else(|| show(assignment.ty, bits))
}

fn prints_a_character(program: &Program, function: &Function, printed: &Assignment) -> bool {
    let prints = Misprints::prints(program).filter(|(site, _)| *site == printed.at.site);
    let mut numbers = prints.flat_map(|(_, pieces)| pieces).filter_map(|piece| match *piece {
        PrintPiece::Value { value, format } if format.conversion != Conversion::String => {
            Some((value, format.conversion))
        }
        _ => None,
    });
    numbers.nth(printed.nth as usize).is_some_and(|(value, conversion)| match conversion {
        Conversion::Natural => is_character(program, function, value),
        other => other == Conversion::Char,
    })
}

/// Names what an assignment sets, such as `k`, `a[2]` or `the result`.
fn target(session: &Session, assignment: &Assignment) -> String {
    match assignment.target {
        Target::Local(function, local) => session.program.functions[function].locals[local].name.clone(),
        Target::Cell(pointer, origin, cell) => {
            let function = &session.program.functions[session.program.sites[assignment.at.site].function];
            cell_name(session, function, pointer, origin, cell.offset as u32)
        }
        Target::Cells(array) if !is_own(session.program, array) => "the cells".to_owned(),
        Target::Cells(array) => format!("the cells of {}", session.places.expr_text(array)),
        Target::Length => "the array's length".to_owned(),
        Target::Bytes => words::BYTES.to_owned(),
        Target::Formatted => "the number that it writes".to_owned(),
        Target::Result if session.program.sites[assignment.at.site].kind != SiteKind::Return => {
            words::OUTPUT.to_owned()
        }
        Target::Result => "the result".to_owned(),
    }
}

/// Names a cell by the variable that holds it, or else by the pointer through which `function` assigns it.
fn cell_name(session: &Session, function: &Function, pointer: ExprId, origin: Origin, offset: u32) -> String {
    let (program, places) = (session.program, &session.places);
    let (name, ty) = match (origin, &program.exprs[pointer].kind) {
        (Origin::Global(global), _) => (&program.globals[global].name, &program.globals[global].ty),
        (Origin::Local(function, local), _) => {
            let local = &program.functions[function].locals[local];
            (&local.name, &local.ty)
        }
        // The insides of Java's strings and collections mean nothing to the user.
        _ if !is_own(program, pointer)
            && !program.semantics().pointers_are_addresses
            && program.has_strings_or_collections() =>
        {
            return "a part of its value".to_owned();
        }
        (Origin::Allocated(made), _) if !is_own(program, pointer) => {
            return format!("cell {offset} of the block from line {}", places.line(made));
        }
        _ if !is_own(program, pointer) => return format!("cell {offset} of its argument"),
        (_, &ExprKind::Offset { base, .. }) if !program.semantics().pointers_are_addresses => {
            return if is_unnamed_array(program, function, base) {
                format!("cell {offset}")
            } else {
                format!("{}[{offset}]", places.expr_text(base))
            };
        }
        (_, ExprKind::Offset { .. } | ExprKind::Field { .. }) => return places.expr_text(pointer),
        _ => return format!("*{}", places.expr_text(pointer)),
    };
    name.clone() + &ty.selectors(offset)
}

fn is_own(program: &Program, expr: ExprId) -> bool {
    program.is_own(program.exprs[expr].span)
}

/// Whether an expression stands for an array that is made on the spot, by `new` or a list, and so has no name yet.
fn is_unnamed_array(program: &Program, function: &Function, array: ExprId) -> bool {
    let ExprKind::Read(Place::Local(holder)) = program.exprs[program.outermost_root(array)].kind else { return false };
    function.instrs().any(|instr| matches!(*instr, Instr::NewArray { target, .. } if target == holder))
}
