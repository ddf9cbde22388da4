//! Which instructions are steps, and which frames and globals a person sees.

use faultline_exec::{Machine, Next};
use faultline_ir::{CallForm, Check, ExprKind, Function, FunctionKind, Global, GlobalId, Instr, Place, Program, Role};
use faultline_ir::{ScanDirective, SiteKind, Spelt, Storage, Terminator, Type};
use faultline_syntax::TEST_ENTRY;

/// The calls that a `for` over a collection makes. Its test and its variable are steps already.
const ITERATION: [&str; 3] = ["iterator", "hasNext", "next"];

/// Whether an instruction is shown as a statement. Bare declarations are not, and nor are the extra instructions that
/// lowering splits a statement into.
pub(crate) fn is_statement(function: &Function, instr: &Instr) -> bool {
    let is_kept = |place| !matches!(place, Place::Local(local) if function.locals[local].storage == Storage::Temporary);
    match instr {
        Instr::Declare { .. }
        | Instr::Hold { .. }
        | Instr::NewArray { .. }
        | Instr::New { .. }
        | Instr::CopyRange { .. }
        | Instr::Allocate { .. }
        | Instr::View { .. }
        | Instr::Check { check: Check::Modelled(_), .. }
        | Instr::Nondet { .. } => false,
        Instr::Scan { directives, .. } => {
            directives.iter().any(|it| matches!(it, ScanDirective::Value { place: Some(place), .. } if is_kept(*place)))
        }
        _ => true,
    }
}

pub(crate) fn is_a_step(machine: &Machine) -> bool {
    let (program, frame) = (machine.program, machine.frame());
    let kind = |site| program.sites[site].kind;
    match frame.next() {
        _ if is_trusted(program, frame.function) => false,
        Next::Instr(&Instr::Library { routine, target, .. }) if program.functions[routine].is_standard() => {
            let routine = &program.functions[routine];
            let following = frame.function.blocks[frame.block].instrs.get(frame.index + 1);
            // Boxing, joining strings and making an object only work out a value for the statement.
            matches!(routine.form, CallForm::Plain | CallForm::Method)
                && !(target.is_some() && ITERATION.contains(&routine.name.as_str()))
                && !following.is_some_and(|instr| throws(program, instr))
        }
        Next::Instr(instr) if throws(program, instr) => kind(instr.site()) != SiteKind::Bookkeeping,
        Next::Instr(&Instr::Hold { site, .. }) => kind(site) == SiteKind::Catch,
        Next::Instr(instr) if assigned_global(program, instr).is_some_and(|it| is_constant(&program.globals[it])) => {
            false
        }
        Next::Instr(instr) => is_statement(frame.function, instr),
        Next::Terminator(Terminator::ShortCircuit { .. }) => false,
        Next::Terminator(&Terminator::Return { site, .. }) => {
            frame.function.kind != FunctionKind::Initialiser
                && !matches!(kind(site), SiteKind::End | SiteKind::Unwinding)
        }
        _ => true,
    }
}

pub(crate) fn assigned_global(program: &Program, instr: &Instr) -> Option<GlobalId> {
    let (Instr::Assign { place, .. } | Instr::Hold { place, .. }) = instr else { return None };
    if let ExprKind::Global(global) = program.exprs[place.pointer()?].kind { Some(global) } else { None }
}

/// An exception that will be caught starts on its way with a store to a hidden global.
fn throws(program: &Program, instr: &Instr) -> bool {
    program.thrown.is_some() && assigned_global(program, instr) == program.thrown
}

/// The library, a supporting file, or the function that runs JUnit's tests.
fn is_trusted(program: &Program, function: &Function) -> bool {
    function.role == Role::Library || (function.name == TEST_ENTRY && !program.tests.is_empty())
}

pub(crate) fn is_seen(program: &Program, function: &Function) -> bool {
    function.kind != FunctionKind::Initialiser && !is_trusted(program, function)
}

pub(super) fn is_shown(global: &Global) -> bool {
    global.is_variable && !is_constant(global)
}

/// A constant of an enum is kept in a global, which could only ever show its own name.
fn is_constant(global: &Global) -> bool {
    let Type::Struct(layout) = global.ty.part(0) else { return false };
    let name = global.name.rsplit('.').next();
    matches!(&layout.spelt, Spelt::AsOneOf(names) if names.iter().any(|it| Some(it.as_str()) == name))
}
