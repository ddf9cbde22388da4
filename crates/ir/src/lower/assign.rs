//! Assignments, in the order in which the JVM and gcc evaluate their parts.

use super::types::Ty;
use super::{Lowered, Lowerer, Value, refuse_with};
use crate::{ExprId, ExprKind, Instr, Place, SiteId, SiteKind, Span};
use faultline_syntax::ast::{self, BinaryOp, Expr};

impl Lowerer<'_> {
    pub(super) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        target: &Expr,
        value: &Expr,
        span: Span,
        is_used: bool,
    ) -> Lowered<Value> {
        self.check_assignment(target, Some(value), span, "assign. To compare, write `==`")?;
        self.check_writable(target)?;
        if matches!(value.kind, ast::ExprKind::New { .. }) && self.type_of(target)? == Ty::Scanner {
            return self.operand(value);
        }
        self.at_site(SiteKind::Assignment, span, |this, site| {
            // gcc starts with the right side, unless that is a call whose result is stored as it is.
            let is_call = op.is_none() && matches!(value.kind, ast::ExprKind::Call { .. });
            let (place, old, value) = if this.is_java() || is_call {
                this.target_then_value(target, value, op.is_some())?
            } else {
                this.value_then_target(target, value)?
            };
            this.finish_assignment(site, op, (place, old), value, is_used)
        })
    }

    fn target_then_value(&mut self, target: &Expr, value: &Expr, reads: bool) -> Lowered<(Place, Value, Value)> {
        let (place, mut old) = self.place(target)?;
        let mark = self.body.mark();
        self.expected = (old.ty.is_object() && !reads).then(|| (value.span, old.ty.clone()));
        let value = self.value(value)?;
        if reads {
            old.expr = self.keep_box(&old, mark).map_or_else(|| self.keep(old.expr, mark), |held| held.expr);
        }
        Ok((self.keep_place(place, mark), old, value))
    }

    fn value_then_target(&mut self, target: &Expr, value: &Expr) -> Lowered<(Place, Value, Value)> {
        let value = self.value(value)?;
        let mark = self.body.mark();
        let (place, old) = self.place(target)?;
        Ok((place, old, self.keep_operand(value, mark)))
    }

    /// `++` or `--`.
    pub(super) fn step(
        &mut self,
        op: BinaryOp,
        is_prefix: bool,
        target: &Expr,
        span: Span,
        is_used: bool,
    ) -> Lowered<Value> {
        self.check_assignment(target, None, span, "change a variable")?;
        self.check_writable(target)?;
        self.at_site(SiteKind::Assignment, span, |this, site| {
            let (place, old) = this.place(target)?;
            let before = (is_used && !is_prefix).then(|| Value { expr: this.hold(old.expr), ty: old.ty.clone() });
            let one = this.int(1, span);
            let after = this.finish_assignment(site, Some(op), (place, old), one, is_used && is_prefix)?;
            Ok(before.unwrap_or(after))
        })
    }

    /// The result reads the place again, so that whatever is blamed for the assignment reaches its users too.
    fn finish_assignment(
        &mut self,
        site: SiteId,
        op: Option<BinaryOp>,
        (mut place, old): (Place, Value),
        value: Value,
        is_used: bool,
    ) -> Lowered<Value> {
        let (span, ty) = (self.program.sites[site].span, old.ty.clone());
        if matches!(ty, Ty::Array(..)) {
            return refuse_with(span, "An array cannot be assigned as a whole.", "Assign its elements one by one.");
        }
        if matches!(ty, Ty::Function(_)) {
            return refuse_with(span, "A function cannot be assigned.", "Assign a pointer to a function instead.");
        }
        let value = match op {
            None => self.coerce(value, &ty)?,
            Some(op) => {
                let combined = self.combine(op, old, value, span)?;
                self.force(combined, &ty, span)?
            }
        };
        if let (Place::Cell(pointer), true) = (&mut place, is_used || ty.is_aggregate()) {
            *pointer = self.hold_address(*pointer);
        }
        let expr = match place {
            Place::Cell(pointer) if ty.is_aggregate() => {
                self.store(pointer, value, &ty, Some(span))?;
                pointer
            }
            _ => {
                self.body.emit(Instr::Assign { site, place, value });
                self.node(ExprKind::Read(place), ty.scalar(), span)
            }
        };
        Ok(Value { expr, ty })
    }

    /// Stores a value through a pointer, a struct cell by cell. With a span to `blame`, each cell is an assignment.
    pub(super) fn store(&mut self, to: ExprId, value: ExprId, ty: &Ty, blame: Option<Span>) -> Lowered<()> {
        let span = self.span(to);
        self.check_size(span)?;
        if !ty.is_aggregate() {
            let place = Place::Cell(to);
            let instr = match blame {
                Some(span) => Instr::Assign { site: self.site(SiteKind::Assignment, span), place, value },
                None => Instr::Hold { site: self.current_site(), place, value },
            };
            self.body.emit(instr);
            return Ok(());
        }
        let [to, from] = [to, self.hold_if_fragile(value)].map(|expr| Value { expr, ty: ty.clone() });
        let mut position = 0;
        while self.part_type(ty, position, span)?.is_some() {
            let (target, source) = (self.part(&to, position, span)?, self.part(&from, position, self.span(value))?);
            if let Some(Place::Cell(target)) = self.place_of(&target) {
                self.store(target, source.expr, &source.ty, blame)?;
            }
            position += 1;
        }
        Ok(())
    }
}
