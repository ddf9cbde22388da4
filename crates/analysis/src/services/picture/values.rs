//! The values of a run, as a node or a frame shows them.

use crate::services::steps::brief_value;
use faultline_api::Node;
use faultline_exec::{Event, Machine, Next};
use faultline_ir::{ExprId, ExprKind, FuncId, Instr, Place, Scalar, ScanDirective, ScanKind, Terminator, Type};

/// One value, as the failing run has it and as the deviated run does.
#[derive(Clone, Default)]
pub(super) struct Readings {
    /// The failing run's, or the deviated run's where only that one comes.
    pub(super) first: String,
    /// It is empty unless both runs come, with different values.
    pub(super) deviated: String,
}

impl Readings {
    pub(super) fn of(failing: Option<String>, deviated: Option<String>) -> Self {
        match (failing.filter(|value| !value.is_empty()), deviated) {
            (Some(first), Some(deviated)) if first != deviated => Self { first, deviated },
            (failing, deviated) => Self { first: failing.or(deviated).unwrap_or_default(), deviated: String::new() },
        }
    }

    pub(super) fn on(self, node: Node) -> Node {
        Node { value: self.first, deviated_value: self.deviated, ..node }
    }
}

/// What the machine's next step assigns, reads, prints, returns or compares. It is empty for any other step.
pub(super) fn of_next_step(machine: &Machine) -> String {
    let function = machine.frame().function;
    let value = match machine.frame().next() {
        Next::Instr(&Instr::Assign { place: Place::Local(local), value, .. }) => {
            typed(machine, value, &function.locals[local].ty)
        }
        Next::Instr(&(Instr::Assign { value, .. } | Instr::Fill { value, .. })) => number(machine, value),
        Next::Instr(Instr::Print { .. }) => printed(machine),
        Next::Instr(Instr::Scan { directives, .. }) => read(machine, directives),
        Next::Terminator(&Terminator::Return { value: Some(value), .. }) => typed(machine, value, &function.result),
        Next::Terminator(&(Terminator::Branch { condition, .. } | Terminator::ShortCircuit { condition, .. })) => {
            compared(machine, condition)
        }
        _ => None,
    };
    value.unwrap_or_default()
}

/// The value that the call which comes next passes as one of its arguments.
pub(super) fn of_argument(machine: &Machine, callee: FuncId, position: usize, value: ExprId) -> String {
    let callee = &machine.program.functions[callee];
    let parameter = callee.parameters.get(position).map(|&parameter| &callee.locals[parameter]);
    parameter.and_then(|parameter| typed(machine, value, &parameter.ty)).unwrap_or_default()
}

fn typed(machine: &Machine, expr: ExprId, ty: &Type) -> Option<String> {
    let bits = machine.evaluate(expr, None, &mut ()).ok()?;
    ty.scalar().map(|_| brief_value(machine, bits, ty))
}

/// An expression has a width but no type, so a character shows as its number here, and a pointer not at all.
fn number(machine: &Machine, expr: ExprId) -> Option<String> {
    let (bits, scalar) = (machine.evaluate(expr, None, &mut ()).ok()?, machine.program.exprs[expr].ty);
    (scalar != Scalar::Pointer).then(|| brief_value(machine, bits, &Type::Number(scalar)))
}

/// The two sides of a comparison. Of any other condition the edge that is taken says enough.
fn compared(machine: &Machine, condition: ExprId) -> Option<String> {
    match machine.program.exprs[condition].kind {
        ExprKind::Compare(_, left, right) => Some(format!("{} vs {}", number(machine, left)?, number(machine, right)?)),
        ExprKind::Convert(inner) => compared(machine, inner),
        _ => None,
    }
}

fn printed(machine: &Machine) -> Option<String> {
    let mut after = machine.clone();
    after.step(&mut ());
    let text = String::from_utf8_lossy(after.output().get(machine.output().len()..)?);
    Some(format!("{text:?}"))
}

fn read(machine: &Machine, directives: &[ScanDirective]) -> Option<String> {
    let mut stored = Vec::new();
    machine.clone().step(&mut |event, _: &Machine| {
        if let Event::Store { value, .. } = event {
            stored.push(value);
        }
    });
    let mut values = Vec::new();
    for directive in directives {
        match *directive {
            // A word takes many cells, so the stores after it cannot be matched with their directives.
            ScanDirective::Value { kind: ScanKind::Word, .. } => break,
            ScanDirective::Value { kind, ty, place: Some(_), .. } if let Some(&bits) = stored.get(values.len()) => {
                values.push(brief_value(
                    machine,
                    bits,
                    &if kind == ScanKind::Char { Type::Char(ty) } else { Type::Number(ty) },
                ))
            }
            _ => {}
        }
    }
    Some(values.join(", "))
}
