//! The IR as text, for tests and for debugging.
//!
//! `x = e` is an assignment that may be blamed, and `x := e` only holds a value.

use crate::effects::scanned;
use crate::{BinaryOp, LogicOp, Terminator, ThreadOp};
use crate::{ExprId, ExprKind, Function, Instr, LocalId, Place, PrintPiece, Program, Scalar};

/// Writes out every function of a program. The initialiser is left out if it does nothing.
pub fn listing(program: &Program) -> String {
    let is_idle =
        |function: &Function| function.blocks.len() == 1 && function.blocks.values().all(|it| it.instrs.is_empty());
    let shown = program.functions.iter().filter(|&(id, function)| id != program.initialiser || !is_idle(function));
    shown.flat_map(|(_, function)| Lister { program, function }.lines()).map(|line| line + "\n").collect()
}

struct Lister<'p> {
    program: &'p Program,
    function: &'p Function,
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Lister<'_> {
    fn lines(&self) -> Vec<String> {
        let function = self.function;
        let mut lines =
            vec![format!("{}({})", function.name, list(function.parameters.iter().map(|&it| self.local(it))))];
        for (keyword, clauses) in [("requires", &function.requires), ("ensures", &function.ensures)] {
            lines.extend(clauses.iter().map(|clause| format!("  {keyword} {}", self.expr(clause.condition))));
        }
        for (id, block) in &function.blocks {
            let steps = block.instrs.iter().map(|instr| self.instr(instr)).chain([self.terminator(&block.terminator)]);
            let within = block.in_loop.map(|it| format!(" in {it}")).unwrap_or_default();
            lines.push(format!("  {id}{within}: {}", steps.collect::<Vec<_>>().join("; ")));
        }
        lines
    }

    fn local(&self, local: LocalId) -> String {
        self.function.locals[local].name.clone()
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Local(local) => self.local(local),
            Place::Cell(pointer) => match self.expr(pointer) {
                address if address.starts_with('&') => address[1..].to_owned(),
                pointer => format!("*{pointer}"),
            },
        }
    }

    fn exprs(&self, exprs: &[ExprId]) -> String {
        list(exprs.iter().map(|&expr| self.expr(expr)))
    }

    fn instr(&self, instr: &Instr) -> String {
        let into = |target: Option<LocalId>| target.map(|it| self.local(it) + " := ").unwrap_or_default();
        match *instr {
            Instr::New { target, class, .. } => {
                format!("{} = new {}", self.local(target), self.program.classes[class].name)
            }
            Instr::Declare { local, cells: None, .. } => format!("declare {}", self.local(local)),
            Instr::Declare { local, cells: Some(cells), .. } => {
                format!("declare {}[{}]", self.local(local), self.expr(cells))
            }
            Instr::Assign { place, value, .. } => format!("{} = {}", self.place(place), self.expr(value)),
            Instr::Hold { place, value, .. } => format!("{} := {}", self.place(place), self.expr(value)),
            Instr::NewArray { target, ref lengths, .. } => {
                format!("{}new[{}]", into(Some(target)), self.exprs(lengths))
            }
            Instr::CopyRange { target, array, from, to, .. } => {
                format!("{}copy({})", into(Some(target)), self.exprs(&[array, from, to]))
            }
            Instr::Fill { array, from, to, value, .. } => format!("fill({})", self.exprs(&[array, from, to, value])),
            Instr::Call { callee, ref arguments, target, .. } => {
                let arguments = list(arguments.iter().map(|argument| self.expr(argument.value)));
                format!("{}{}({arguments})", into(target), self.program.functions[callee].name)
            }
            Instr::Library { routine, ref arguments, target, .. } => {
                format!("{}library {}({})", into(target), self.program.functions[routine].name, self.exprs(arguments))
            }
            Instr::Allocate { target, .. } => {
                format!("{}allocate({})", into(Some(target)), self.exprs(&instr.operands()))
            }
            Instr::Free { pointer, .. } => format!("free {}", self.expr(pointer)),
            Instr::View { pointer, .. } => format!("view {}", self.expr(pointer)),
            Instr::PrintTo { target, .. } => format!("{}format({})", into(target), self.exprs(&instr.operands())),
            Instr::Nondet { target, .. } => format!("{}nondet", into(Some(target))),
            Instr::Check { check, condition, .. } => format!("{check:?} {}", self.expr(condition)),
            Instr::Print { ref pieces, target, .. } => {
                let pieces = pieces.iter().map(|piece| match piece {
                    PrintPiece::Text(text) => format!("{text:?}"),
                    PrintPiece::Value { value, .. } | PrintPiece::Computed { value, .. } => self.expr(*value),
                });
                format!("{}print({})", into(target), list(pieces))
            }
            Instr::Scan { ref directives, target, .. } => {
                let places = scanned(directives).map(|place| self.place(place));
                format!("{}scan({})", into(target), list(places))
            }
            Instr::Thread { op: ThreadOp::Create { handle, function, argument }, .. } => {
                format!("create {}({})", self.program.functions[function].name, self.exprs(&[handle, argument]))
            }
            Instr::Thread { op: ThreadOp::Join { handle }, .. } => format!("join {}", self.expr(handle)),
            Instr::Thread { op: ThreadOp::Lock { mutex }, .. } => format!("lock {}", self.expr(mutex)),
            Instr::Thread { op: ThreadOp::Unlock { mutex }, .. } => format!("unlock {}", self.expr(mutex)),
            Instr::Thread { op: ThreadOp::Result { handle, target }, .. } => {
                format!("result of {} to {}", self.expr(handle), self.expr(target))
            }
            Instr::Thread { op: ThreadOp::Exit { result }, .. } => format!("end thread {}", self.expr(result)),
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match *terminator {
            Terminator::Throw { exception, .. } => format!("throw {}", self.expr(exception)),
            Terminator::Jump { target, .. } => format!("goto {target}"),
            Terminator::Branch { condition, then, otherwise, .. } => {
                format!("branch {} ? {then} : {otherwise}", self.expr(condition))
            }
            Terminator::ShortCircuit { condition, then, otherwise, .. } => {
                format!("skip {} ? {then} : {otherwise}", self.expr(condition))
            }
            Terminator::Return { value: Some(value), .. } => format!("return {}", self.expr(value)),
            Terminator::Return { value: None, .. } => "return".into(),
            Terminator::Exit { .. } => "exit".into(),
            Terminator::Error { .. } => "error".into(),
        }
    }

    fn expr(&self, id: ExprId) -> String {
        let expr = &self.program.exprs[id];
        let infix = |a, symbol, b| format!("({} {symbol} {})", self.expr(a), self.expr(b));
        let call = |name: &str| format!("{name}({})", list(expr.kind.operands().map(|operand| self.expr(operand))));
        match expr.kind {
            ExprKind::Constant(bits) => constant(expr.ty, bits),
            ExprKind::Class(query, object) => format!("{query:?}({})", self.expr(object)),
            ExprKind::WouldCatch(class) => format!("catches({})", self.program.classes[class].name),
            ExprKind::Read(place) => self.place(place),
            ExprKind::Global(global) => format!("&{}", self.program.globals[global].name),
            ExprKind::Offset { base, index, .. } => {
                format!("&{}[{}]", self.expr(base).trim_start_matches('&'), self.expr(index))
            }
            ExprKind::Field { base, ref name, .. } => format!("&{}.{name}", self.expr(base).trim_start_matches('&')),
            ExprKind::Distance(..) => call("distance"),
            ExprKind::Length(_) => call("length"),
            ExprKind::StringLength(_) => call("strlen"),
            ExprKind::Unary(op, _) => call(&format!("{op:?}").to_lowercase()),
            ExprKind::Binary(BinaryOp::Add, a, b) => infix(a, "+", b),
            ExprKind::Binary(BinaryOp::Subtract, a, b) => infix(a, "-", b),
            ExprKind::Binary(BinaryOp::Multiply, a, b) => infix(a, "*", b),
            ExprKind::Binary(op, ..) => call(&format!("{op:?}").to_lowercase()),
            ExprKind::Compare(op, a, b) => infix(a, op.symbol(), b),
            ExprKind::Logic { op: LogicOp::And, left, right, .. } => infix(left, "&&", right),
            ExprKind::Logic { op: LogicOp::Or, left, right, .. } => infix(left, "||", right),
            ExprKind::Logic { op: LogicOp::Implies, left, right, .. } => infix(left, "==>", right),
            ExprKind::Choose { .. } => call("choose"),
            ExprKind::Convert(_) => match expr.ty {
                Scalar::Integer => call("exact"),
                Scalar::Int { bits, signed } => call(&format!("{}{bits}", if signed { 'i' } else { 'u' })),
                other => call(&format!("{other:?}").to_lowercase()),
            },
            ExprKind::Result => "\\result".into(),
            ExprKind::Old(_) => call("old"),
            ExprKind::Quantifier(it) => {
                let [low, high, body] = [it.low, it.high, it.body].map(|part| self.expr(part));
                let name = if it.for_all { "forall" } else { "exists" };
                format!("({name} {} in {low}..={high}: {body})", self.local(it.variable))
            }
            ExprKind::Fold(it) => call(&format!("fold {:?} {}", it.op, self.local(it.variable))),
            ExprKind::Let { variable, .. } => call(&format!("let {}", self.local(variable))),
            ExprKind::Narrow(_) => call("narrow"),
            ExprKind::Apply { callee, .. } => call(&self.program.functions[callee].name),
            ExprKind::Room { .. } => call("room"),
            ExprKind::Assignable(_) => call("assignable"),
            ExprKind::Bound(variable) => self.local(variable),
        }
    }
}

fn constant(ty: Scalar, bits: u64) -> String {
    match ty {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::Int { .. } | Scalar::Integer => ty.integer(bits).to_string(),
        Scalar::Float => format!("{:?}", f32::from_bits(bits as u32)),
        Scalar::Double => format!("{:?}", f64::from_bits(bits)),
        Scalar::Pointer if bits == 0 => "null".into(),
        Scalar::Pointer => format!("{bits:#x}"),
    }
}
