//! Values of an earlier state: `\old`, and `\at` with a label.
//!
//! The machines keep the state in which a function was entered. For any other label, ghost code copies there what the
//! term reads, and the term reads the copies.

use super::unread;
use crate::lower::scope::Binding;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{BlockId, CompareOp, ExprId, ExprKind, Global, Instr, LocalId, Place, Scalar, Span, Storage, Type};
use cranelift_entity::EntityRef;
use faultline_syntax::ast::{self, ExprKind as Syntax};

/// A place in a function that a label names.
#[derive(Clone, Copy)]
pub(in crate::lower) struct Moment {
    pub(in crate::lower) block: BlockId,
    /// Otherwise it is the end of the block.
    pub(in crate::lower) is_at_start: bool,
    /// Locals that are declared from this offset on do not exist yet.
    pub(in crate::lower) position: u32,
}

/// The inside of `\old` or `\at`, from which `\at(x, Here)` reaches back out.
pub(in crate::lower) struct Earlier {
    outer_mode: Mode,
    first_local: usize,
    /// These are evaluated before the state changes.
    present_values: Vec<(LocalId, ExprId)>,
}

impl Lowerer<'_> {
    pub(super) fn on_entry(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<Value>) -> Lowered<Value> {
        match self.mode {
            Mode::OnEntry => lower(self),
            _ if self.body.is_model => unread(span, "an earlier state in a definition"),
            Mode::Midway | Mode::OnExit => self.in_earlier_state(span, |this| {
                let value = this.in_mode(Mode::OnEntry, lower)?;
                // A box that a call gives does not outlast the call, but its number does.
                let value = if this.is_from_a_call(value.expr) { this.unboxed(value) } else { value };
                Ok(Value { expr: this.node(ExprKind::Old(value.expr), value.ty.scalar(), span), ..value })
            }),
            _ => refuse(span, "`\\old` belongs in a contract."),
        }
    }

    pub(super) fn at_label(
        &mut self,
        label: &ast::Name,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let (innermost, in_body) = (self.body.open_loops.last().copied(), self.mode == Mode::Midway);
        let moment = match label.text.as_str() {
            "Pre" | "Old" => return self.on_entry(span, lower),
            "Here" | "Post" => return self.in_present_state(span, lower),
            "Init" => return unread(span, "the label `Init`"),
            "LoopEntry" | "LoopInit" => innermost.map(|[entry, _]| entry),
            "LoopCurrent" => innermost.map(|[_, iteration]| iteration),
            name => self.body.moments.get(name).copied(),
        };
        let Some(moment) = moment.filter(|_| in_body) else {
            let message = format!("No label `{}` comes before this.", label.text);
            let known =
                ["Pre", "Old", "Here", "LoopEntry"].into_iter().chain(self.body.moments.keys().map(String::as_str));
            return Err(self.unknown(message, &label.text, label.span, known));
        };
        self.in_earlier_state(span, |this| {
            let value = lower(this)?;
            Ok(Value { expr: this.value_at(moment, value.expr)?, ..value })
        })
    }

    fn in_earlier_state(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<Value>) -> Lowered<Value> {
        let first_local = self.body.locals.len();
        self.body.earlier.push(Earlier { outer_mode: self.mode, first_local, present_values: Vec::new() });
        let value = lower(self);
        let present_values = self.body.earlier.pop().map(|it| it.present_values).unwrap_or_default();
        let Value { mut expr, ty } = value?;
        if ty.is_aggregate() {
            return refuse(span, "`\\old` takes one value. Put the field inside it, as in `\\old(p.x)`.");
        }
        for (variable, value) in present_values.into_iter().rev() {
            expr = self.with_definition(variable, value, expr, span);
        }
        Ok(Value { expr, ty })
    }

    fn in_present_state(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Lowered<Value>) -> Lowered<Value> {
        let mut earlier = std::mem::take(&mut self.body.earlier);
        let Some(outermost) = earlier.first_mut() else { return lower(self) };
        let (inner_locals, value) =
            (outermost.first_local..self.body.locals.len(), self.in_mode(outermost.outer_mode, lower));
        let bound = value.and_then(|value| {
            let is_inner = |part| matches!(self.program.exprs[part].kind, ExprKind::Bound(it) if inner_locals.contains(&it.index()));
            if self.program.subexpressions(value.expr).any(is_inner) {
                return unread(span, "`Here` under a quantifier of an earlier state");
            }
            let (variable, bound) = self.hidden_variable(value.ty, span);
            outermost.present_values.push((variable, value.expr));
            Ok(bound)
        });
        self.body.earlier = earlier;
        bound
    }

    /// ACSL's `p{L}(x)`.
    pub(super) fn call_at(&mut self, call: &ast::Expr, label: &ast::Name, span: Span) -> Lowered<Value> {
        let Syntax::Call { name, arguments, .. } = &call.kind else {
            return self.at_label(label, span, |this| this.value(call));
        };
        self.at_label(label, span, |this| {
            this.scoped(span, |this| {
                let mut named = Vec::new();
                for (position, argument) in arguments.iter().enumerate() {
                    let value = this.in_present_state(span, |this| this.value(argument))?;
                    // No name of the user's can be a number.
                    this.bind(&position.to_string(), Binding::Value(value));
                    named.push(ast::Expr { kind: Syntax::Name(position.to_string()), span: argument.span });
                }
                this.call(None, name, &named, span, true)
            })
        })
    }

    /// An expression for the value that `expr` had at a moment.
    pub(super) fn value_at(&mut self, moment: Moment, expr: ExprId) -> Lowered<ExprId> {
        let (rewound, copies) = self.aside(self.span(expr), |this| this.rewound(moment, expr));
        let instrs = &mut self.body.drafts[moment.block].instrs;
        let at = if moment.is_at_start { 0 } else { instrs.len() };
        if rewound.is_ok() {
            instrs.splice(at..at, copies);
        }
        rewound
    }

    fn rewound(&mut self, moment: Moment, expr: ExprId) -> Lowered<ExprId> {
        let crate::Expr { mut kind, ty, span } = self.program.exprs[expr].clone();
        match kind {
            ExprKind::Old(_) => return Ok(expr),
            _ if self.reads_a_copy(expr) => return Ok(expr),
            ExprKind::Read(Place::Local(local)) => {
                let local = &self.body.locals[local];
                if local.span.start >= moment.position {
                    return refuse(span, format!("`{}` is not declared yet at that label.", local.name));
                }
                return Ok(self.hold(expr));
            }
            ExprKind::Read(Place::Cell(pointer)) if matches!(self.program.exprs[pointer].kind, ExprKind::Global(_)) => {
                return Ok(self.hold(expr));
            }
            ExprKind::Read(Place::Cell(pointer)) => {
                let pointer = self.rewound(moment, pointer)?;
                kind = ExprKind::Read(Place::Cell(self.redirected_to_copy(pointer, ty)?));
            }
            ExprKind::Apply { callee, .. } if !self.is_memoryless(callee) => return unread(span, "a call at a label"),
            ExprKind::StringLength(_) | ExprKind::Room { .. } => return unread(span, "this term at a label"),
            _ => {
                for operand in kind.operands_mut() {
                    *operand = self.rewound(moment, *operand)?;
                }
            }
        }
        Ok(self.node(kind, ty, span))
    }

    /// Whether an expression is one that an inner `\at` has already tied to its own label.
    fn reads_a_copy(&self, expr: ExprId) -> bool {
        let holder = match self.program.exprs[expr].kind {
            ExprKind::Read(Place::Cell(pointer)) => self.program.root(pointer),
            _ => expr,
        };
        let is_temporary = |local: LocalId| self.body.locals[local].storage == Storage::Temporary;
        matches!(self.program.exprs[holder].kind, ExprKind::Read(Place::Local(local)) if is_temporary(local))
    }

    fn is_memoryless(&self, callee: crate::FuncId) -> bool {
        let takes_pointer = |parameter: &ast::Parameter| {
            matches!(
                parameter.ty.kind,
                ast::TypeKind::Pointer(_) | ast::TypeKind::Array { .. } | ast::TypeKind::Struct(_)
            )
        };
        let has_globals = self.program.globals.values().any(|global| global.literal.is_none());
        !has_globals && !self.definitions[callee.index() - 1].parameters.iter().any(takes_pointer)
    }

    /// The same cell, in a copy of its object that is made now.
    fn redirected_to_copy(&mut self, pointer: ExprId, cell: Scalar) -> Lowered<ExprId> {
        let crate::Expr { mut kind, span, .. } = self.program.exprs[pointer].clone();
        match &mut kind {
            ExprKind::Offset { base, .. } | ExprKind::Field { base, .. } => {
                *base = self.redirected_to_copy(*base, cell)?
            }
            ExprKind::Global(_) | ExprKind::Read(Place::Local(_)) => {
                let (null, stride) = (self.integer(0, Scalar::Pointer, span), self.integer(1, Scalar::INT, span));
                let index = self.node(ExprKind::Distance(pointer, null), Scalar::LONG, span);
                let is_at_start = self.is_java() || matches!(kind, ExprKind::Global(_));
                let base = self.copy_of_object(pointer, cell, span);
                if is_at_start {
                    return Ok(base);
                }
                kind = ExprKind::Offset { base, index, stride, length: None };
            }
            _ => return unread(span, "a pointer that is read from memory at a label"),
        }
        Ok(self.node(kind, Scalar::Pointer, span))
    }

    /// A pointer without an object gets an empty copy, so that only a read of it crashes.
    fn copy_of_object(&mut self, pointer: ExprId, cell: Scalar, span: Span) -> ExprId {
        let ty = Type::Array(Box::new(Type::Number(Scalar::INT)), Some(0));
        let nothing = self.program.globals.push(Global {
            is_variable: false,
            name: "\"\"".into(),
            ty,
            span,
            literal: Some(Vec::new()),
            read_only: true,
        });
        let otherwise = self.node(ExprKind::Global(nothing), Scalar::Pointer, span);
        let (room, from) = (self.room(pointer, false), self.int(0, span).expr);
        let condition = self.compare(CompareOp::GreaterOrEqual, room, from, span).expr;
        let array = self.node(ExprKind::Choose { condition, then: pointer, otherwise }, Scalar::Pointer, span);
        let to = self.node(ExprKind::Length(array), Scalar::INT, span);
        let element = if cell == Scalar::Pointer { Ty::Void.pointer() } else { Ty::Number(cell) };
        let ((target, copy), site) = (self.temporary(element.pointer(), span), self.current_site());
        self.body.emit(Instr::CopyRange { site, target, array, from, to });
        copy.expr
    }
}
