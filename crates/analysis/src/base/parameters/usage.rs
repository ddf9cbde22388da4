//! What the code does with its pointers.

use super::extent::unconverted;
use faultline_ir::{
    CompareOp, Conversion, ExprId, ExprKind, Function, FunctionKind, Instr, LocalId, Place, PrintPiece, Program,
    Scalar, Storage, Type, WriteKind,
};
use rustc_hash::FxHashSet;

const MAX_CALLS: usize = 2;

pub(crate) fn reads(program: &Program, expr: ExprId, local: LocalId) -> bool {
    match program.exprs[expr].kind {
        ExprKind::Convert(inner) | ExprKind::Old(inner) => reads(program, inner, local),
        ExprKind::Read(place) => place == Place::Local(local),
        _ => false,
    }
}

/// The expressions in a function's body and in its contract.
pub(crate) fn expressions<'p>(program: &'p Program, function: &'p Function) -> impl Iterator<Item = ExprId> {
    let is_inside = |span: faultline_ir::Span| (function.span.start..function.span.end).contains(&span.start);
    let own = program.exprs.iter().filter(move |(_, expr)| is_inside(expr.span)).map(|(id, _)| id);
    let clauses = function.requires.iter().chain(&function.ensures);
    own.chain(clauses.flat_map(|clause| program.subexpressions(clause.condition)))
}

pub(crate) fn is_read(program: &Program, function: &Function, local: LocalId) -> bool {
    expressions(program, function).any(|id| reads(program, id, local))
}

/// Whether a C pointer is used as an array, and not just to reach one value.
pub(crate) fn is_walked(program: &Program, function: &Function, pointer: LocalId) -> bool {
    is_walked_within(program, function, pointer, MAX_CALLS)
}

/// Does the work of `is_walked`, following the pointer through at most `calls` nested calls. A pointer that is passed
/// on further than that is assumed to be an array.
fn is_walked_within(program: &Program, function: &Function, pointer: LocalId, calls: usize) -> bool {
    let Type::Pointer(element) = &function.locals[pointer].ty else { return false };
    let ends = ends_of_one_value(program, function);
    let is_indexed = expressions(program, function)
        .filter(|id| !ends.contains(id))
        .any(|id| matches!(program.exprs[id].kind, ExprKind::Offset { base, .. } if reads(program, base, pointer)));
    let walks = |callee: &Function, parameter| calls == 0 || is_walked_within(program, callee, parameter, calls - 1);
    let is_passed_on = || {
        function.instrs().any(|instr| match instr {
            Instr::Call { callee, arguments, .. } => {
                let callee = &program.functions[*callee];
                let mut passed = arguments.iter().zip(&callee.parameters);
                passed.any(|(argument, &parameter)| reads(program, argument.value, pointer) && walks(callee, parameter))
            }
            Instr::Library { arguments, .. } => arguments.iter().any(|&argument| reads(program, argument, pointer)),
            Instr::Assign { value, .. } | Instr::Hold { value, .. } => reads(program, *value, pointer),
            _ => false,
        })
    };
    match **element {
        // A `void *` counts as an array only in a callee, which may cast it to an array of any type.
        Type::Void => calls < MAX_CALLS,
        Type::Char(_) => true,
        Type::Struct(_) => is_indexed,
        _ => is_indexed || is_passed_on(),
    }
}

/// Finds the `p + 0` and `p + 1` to which `\valid(p)` and `\separated(p, q)` are lowered. They look like indexing, but
/// only mark the two ends of a single value.
fn ends_of_one_value(program: &Program, function: &Function) -> Vec<ExprId> {
    let is_at = |id: ExprId, position| match program.exprs[id].kind {
        ExprKind::Offset { index, .. } => {
            matches!(program.exprs[unconverted(program, index)].kind, ExprKind::Constant(it) if it == position)
        }
        _ => false,
    };
    let ends = |id: ExprId| match program.exprs[id].kind {
        ExprKind::Room { pointer, .. } if is_at(pointer, 0) => vec![pointer],
        ExprKind::Compare(CompareOp::LessOrEqual, end, start) if is_at(end, 1) && is_at(start, 0) => vec![end, start],
        _ => Vec::new(),
    };
    expressions(program, function).flat_map(ends).collect()
}

/// Whether the program looks for the 0 that ends a C string.
pub(crate) fn reads_strings(program: &Program) -> bool {
    let is_character = |id: ExprId| {
        let expr = &program.exprs[unconverted(program, id)];
        matches!((&expr.kind, expr.ty), (ExprKind::Read(_), Scalar::Int { bits: 8, .. }))
    };
    let is_zero = |id: ExprId| matches!(program.exprs[unconverted(program, id)].kind, ExprKind::Constant(0));
    let finds_end = program.exprs.values().any(|expr| match expr.kind {
        ExprKind::StringLength(_) => true,
        ExprKind::Convert(operand) => expr.ty == Scalar::Bool && is_character(operand),
        ExprKind::Compare(CompareOp::Equal | CompareOp::NotEqual, a, b) => {
            (is_character(a) && is_zero(b)) || (is_character(b) && is_zero(a))
        }
        _ => false,
    });
    let is_string = |piece: &PrintPiece| matches!(piece, PrintPiece::Value { format, .. } if format.conversion == Conversion::String);
    finds_end
        || program.instrs().any(|instr| matches!(instr, Instr::Print { pieces, .. } if pieces.iter().any(is_string)))
}

/// Whether a run of `entry` could go differently when two of its references share memory.
pub(crate) fn can_tell_sharing(program: &Program, entry: &Function) -> bool {
    writes_memory(program) || looks_at_addresses(program, entry)
}

fn looks_at_addresses(program: &Program, entry: &Function) -> bool {
    let is_address = |id: ExprId| {
        program.exprs[id].ty == Scalar::Pointer
            && !matches!(program.exprs[unconverted(program, id)].kind, ExprKind::Constant(_))
    };
    let required: FxHashSet<_> = entry.requires.iter().flat_map(|it| program.subexpressions(it.condition)).collect();
    program.exprs.iter().any(|(id, expr)| match expr.kind {
        // In a precondition, `\separated` and `!=` compare addresses only to keep references apart, so they do not
        // count.
        ExprKind::Compare(CompareOp::LessOrEqual | CompareOp::NotEqual, ..) if required.contains(&id) => false,
        ExprKind::Compare(_, a, b) | ExprKind::Distance(a, b) => is_address(a) && is_address(b),
        ExprKind::Convert(pointer) => matches!(expr.ty, Scalar::Int { .. }) && is_address(pointer),
        _ => false,
    })
}

/// Whether the code stores to memory that an argument could point to.
fn writes_memory(program: &Program) -> bool {
    let writes = |function: &Function| {
        function.instrs().flat_map(Instr::writes).any(|write| match (write.place, write.kind) {
            (Place::Local(_), _) => false,
            (Place::Cell(_), WriteKind::Filled(_)) => true,
            (Place::Cell(pointer), WriteKind::Assigned(_) | WriteKind::Scanned | WriteKind::Formatted) => {
                !is_in_a_local(program, function, pointer)
            }
            // These are lowering's own stores, ghost code, and the handles and results of threads.
            (Place::Cell(_), WriteKind::Declared | WriteKind::Held(_) | WriteKind::Yielded | WriteKind::FromThread) => {
                false
            }
        })
    };
    program.functions.values().filter(|function| function.kind != FunctionKind::Initialiser).any(writes)
}

fn is_in_a_local(program: &Program, function: &Function, pointer: ExprId) -> bool {
    match program.exprs[program.root(pointer)].kind {
        ExprKind::Read(Place::Local(local)) => function.locals[local].storage == Storage::Memory,
        _ => false,
    }
}
