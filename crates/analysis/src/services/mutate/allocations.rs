//! The calls that make a block of C's heap, with what each block is put in.

use super::Outline;
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind, Stmt, StmtKind, Type};

pub(crate) struct Allocation<'a> {
    pub(crate) call: Span,
    /// The last argument, which counts bytes.
    pub(crate) size: &'a Expr,
    /// The code of the pointer that is given the block.
    pub(crate) holder: &'a str,
    pub(crate) ty: &'a Type,
}

impl<'a> Outline<'a> {
    pub(crate) fn allocations(&self) -> Vec<Allocation<'a>> {
        let declared =
            self.variables.iter().filter_map(|it| allocation(&it.name.text, it.ty, it.variable?.value.as_ref()?));
        let assigned = self.spots.iter().filter_map(|spot| match &spot.expr.kind {
            ExprKind::Assign { target, value, .. } if !self.unit.is_expanded(value.span) => {
                allocation(self.text(target.span), self.type_of(target)?, value)
            }
            _ => None,
        });
        declared.chain(assigned).filter(|it| !self.unit.is_expanded(it.call)).collect()
    }

    /// Whether a statement sets a field of a block, later in the function that made it.
    pub(crate) fn fills(&self, statement: &Stmt, block: &Allocation) -> bool {
        let StmtKind::Expr(Expr { kind: ExprKind::Assign { op: None, target, .. }, span }) = &statement.kind else {
            return false;
        };
        self.text(target.span).strip_prefix(block.holder).is_some_and(|rest| rest.starts_with("->"))
            && block.call.end <= span.start
            && self.functions().any(|function| function.span.contains(block.call.to(*span)))
    }
}

fn allocation<'a>(holder: &'a str, ty: &'a Type, value: &'a Expr) -> Option<Allocation<'a>> {
    match &value.kind {
        ExprKind::Cast { operand, .. } => allocation(holder, ty, operand),
        ExprKind::Call { name, arguments, .. } if ["malloc", "calloc", "realloc"].contains(&&*name.text) => {
            Some(Allocation { call: value.span, size: arguments.last()?, holder, ty })
        }
        _ => None,
    }
}
