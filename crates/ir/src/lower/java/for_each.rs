//! `for (T x : values)`, over an array or anything that has an iterator.

use super::calls::Subject;
use crate::lower::scope::{Binding, Home, Variable};
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{BinaryOp, BlockId, CompareOp, ExprId, ExprKind, Instr, LocalId, Place, Scalar, SiteId, SiteKind, Span};
use faultline_syntax::ast::{self, TypeKind};

/// The hidden state of the loop.
pub(in crate::lower) enum Walk {
    Array { array: Value, index: LocalId, position: ExprId },
    Iterator(Value),
}

impl Lowerer<'_> {
    pub(in crate::lower) fn start_walk(&mut self, values: &ast::Expr) -> Lowered<Walk> {
        let (value, span) = (self.value(values)?, values.span);
        if value.ty.is_pointer() && !value.ty.is_null() {
            let (held, array) = self.temporary(value.ty, span);
            self.set(held, value.expr);
            let zero = self.integer(0, Scalar::INT, span);
            let (index, position) = self.counter(zero);
            return Ok(Walk::Array { array, index, position });
        }
        let iterable = Ty::generic(self.built_in("Iterable"), vec![Ty::Unknown]);
        let value = if value.ty == Ty::Unknown { self.checked(value, iterable.clone()) } else { value };
        if !value.ty.is_object() || !self.is_subtype(&value.ty, &iterable) {
            let message =
                format!("This loop needs an array or a collection, but this is `{}`.", self.describe(&value.ty));
            return match self.holds(&value.ty) {
                _ if value.ty.is_string() => refuse_with(span, message, "Add `.toCharArray()`."),
                Some(_) => refuse_with(span, message, "Add `.keySet()`, `.values()` or `.entrySet()`."),
                None => refuse(span, message),
            };
        }
        self.call_for_lowering(Subject::Object(value), "iterator", Vec::new(), span).map(Walk::Iterator)
    }

    pub(in crate::lower) fn test_walk(
        &mut self,
        walk: &Walk,
        variable: &ast::Variable,
        head: Span,
        after: BlockId,
    ) -> SiteId {
        let condition = match walk {
            Walk::Array { array, position, .. } => {
                let length = self.node(ExprKind::Length(array.expr), Scalar::INT, self.span(array.expr));
                Ok(self.compare(CompareOp::Less, *position, length, head))
            }
            Walk::Iterator(iterator) => {
                self.call_for_lowering(Subject::Object(iterator.clone()), "hasNext", Vec::new(), head)
            }
        };
        let condition = self.report(condition).map_or_else(|| self.integer(0, Scalar::Bool, head), |it| it.expr);
        let site = self.site(SiteKind::LoopTest, head);
        self.branch_on(site, condition, after);
        let binding = self.take_element(walk, variable);
        let binding = self.report(binding).unwrap_or(Binding::Refused);
        self.declare_name(&variable.name, binding);
        site
    }

    fn take_element(&mut self, walk: &Walk, variable: &ast::Variable) -> Lowered<Binding> {
        let (Walk::Array { array: source, .. } | Walk::Iterator(source)) = walk;
        let span = variable.name.span.to(self.span(source.expr));
        let element = match walk {
            Walk::Array { array, position, .. } => self.element(array, *position, span)?,
            Walk::Iterator(iterator) => {
                self.call_for_lowering(Subject::Object(iterator.clone()), "next", Vec::new(), span)?
            }
        };
        let is_inferred = matches!(variable.ty.kind, TypeKind::Inferred);
        let ty = if is_inferred { element.ty.clone() } else { self.resolve(&variable.ty)? };
        let value = self.coerce(element, &ty)?;
        let (local, site) = (self.local_for(&variable.name, &ty)?, self.site(SiteKind::Assignment, span));
        self.body.emit(Instr::Assign { site, place: Place::Local(local), value });
        Ok(Binding::Variable(Variable::new(Home::Local(local), ty)))
    }

    pub(in crate::lower) fn step_walk(&mut self, walk: &Walk, head: Span) {
        if let Walk::Array { index, position, .. } = *walk {
            let one = self.integer(1, Scalar::INT, head);
            let further = self.node(ExprKind::Binary(BinaryOp::Add, position, one), Scalar::INT, head);
            self.set(index, further);
        }
    }
}
