//! `switch` on a string or an enum, and `switch` as an expression.

use super::calls::Subject;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse, refuse_with, unsupported};
use crate::{BlockId, ClassQuery, CompareOp, ExprId, Span};
use faultline_syntax::ast::{self, ClassKind, Expr, ExprKind as Syntax};

/// A `switch` expression that is open.
pub(in crate::lower) struct Yielding {
    expected: Option<Ty>,
    /// Each value so far, with its block. That stays open, as the type to convert to depends on them all.
    arms: Vec<(Value, BlockId)>,
    finallies: usize,
}

impl Lowerer<'_> {
    /// Where inference has given up, the first label tells the type, and the run checks it.
    pub(in crate::lower) fn typed_by_its_cases(&mut self, value: Value, body: &ast::Block) -> Lowered<Value> {
        let label = body
            .statements
            .iter()
            .find_map(|it| if let ast::StmtKind::Case(label) = &it.kind { label.as_ref() } else { None });
        let ty = match label.map(|it| &it.kind) {
            Some(Syntax::String(_)) => Ty::string(),
            Some(Syntax::Char(_)) => self.char_type(),
            Some(Syntax::Name(_)) => return Ok(value),
            _ => Ty::INT,
        };
        Ok(Value { expr: self.coerce(value, &ty)?, ty })
    }

    /// The value that the cases of a `switch` on an object are compared with.
    pub(in crate::lower) fn object_to_switch_on(&mut self, value: Value) -> Lowered<Value> {
        let span = self.span(value.expr);
        if !value.ty.is_string() && self.kind_of(self.run_time_class(&value.ty)) != ClassKind::Enum {
            let message = format!(
                "A `switch` takes an integer, a `char`, a `String` or an enum, and this is `{}`.",
                self.describe(&value.ty)
            );
            return refuse(span, message);
        }
        let present = self.query(ClassQuery::Present, value.expr, span);
        Ok(Value { expr: self.hold(present), ..value })
    }

    /// The test of one case, and what sets its label apart from the others.
    pub(in crate::lower) fn object_case(
        &mut self,
        subject: &Value,
        label: &Expr,
        span: Span,
    ) -> Lowered<(ExprId, String)> {
        let class = self.run_time_class(&subject.ty);
        if subject.ty.is_string() {
            let value = self.in_mode(Mode::Constant, |this| this.value(label))?;
            self.coerce(value.clone(), &subject.ty)?;
            let text = self.constant_text(&value).unwrap_or_else(|| format!("at {}", label.span.start));
            return Ok((
                self.call_for_lowering(Subject::Object(subject.clone()), "equals", vec![value], span)?.expr,
                format!("{text:?}"),
            ));
        }
        let Syntax::Name(name) = &label.kind else {
            return refuse_with(
                label.span,
                "A case of an enum is the bare name of a constant.",
                "Leave out the name of the enum.",
            );
        };
        let Some(field) = self.field_of(class, name) else {
            let known = self.syntax_of(class).into_iter().flat_map(|it| &it.constants).map(|it| it.text.as_str());
            return Err(self.unknown(
                format!("`{}` has no constant `{name}`.", self.class_name(class)),
                name,
                label.span,
                known,
            ));
        };
        let constant = self.read_field(None, field, label.span)?;
        Ok((self.compare(CompareOp::Equal, subject.expr, constant.expr, span).expr, name.clone()))
    }

    pub(in crate::lower) fn switch_expression(
        &mut self,
        value: &Expr,
        body: &ast::Block,
        span: Span,
    ) -> Lowered<Value> {
        let expected = self.expected_at(span);
        self.require_code(span, "hold a `switch`")?;
        let (site, statement) = (self.current_site(), self.body.statement);
        self.body.yields.push(Yielding { expected, arms: Vec::new(), finallies: self.body.finallies.len() });
        let lowered = self.switch(value, body);
        let arms = self.body.yields.pop().map(|it| it.arms).unwrap_or_default();
        (self.body.site, self.body.statement) = (Some(site), statement);
        lowered?;
        if arms.is_empty() {
            return if self.errors.is_empty() {
                refuse(span, "No case of this `switch` gives a value.")
            } else {
                Err(crate::lower::Refusal(None))
            };
        }
        // Java's compiler sees to it that some case applies. Only a deviated run gets past them all.
        self.body.end(crate::Terminator::Error { site });
        self.join_arms(arms, span)
    }

    pub(in crate::lower) fn yield_statement(&mut self, value: &Expr, span: Span) -> Lowered<()> {
        let Some(open) = self.body.yields.last() else {
            return refuse(span, "`yield` belongs inside a `switch` that gives a value.");
        };
        if open.finallies != self.body.finallies.len() {
            return unsupported(span, "a `yield` out of a `try` that has a `finally`");
        }
        self.expected = open.expected.clone().map(|ty| (value.span, ty));
        let (value, block) = (self.value(value)?, self.body.current);
        self.body.yields.last_mut().into_iter().for_each(|open| open.arms.push((value.clone(), block)));
        self.body.start_apart();
        Ok(())
    }
}
