//! Statements other than loops and jumps.

use super::loops::Target;
use super::types::Ty;
use super::{Lowered, Lowerer, Mode, Value, refuse};
use crate::{BlockId, Check, CompareOp, ExprId, Instr, Scalar, SiteId, SiteKind, Span, Terminator};
use faultline_syntax::Diagnostic;
use faultline_syntax::ast::{self, Stmt, StmtKind};
use rustc_hash::FxHashSet;

impl Lowerer<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        for (position, statement) in statements.iter().enumerate() {
            if let (StmtKind::Loop(looped), Some(Stmt { kind: StmtKind::Block(_), .. })) =
                (&statement.kind, statements.get(position + 1))
            {
                self.warn_if_empty(&looped.body, "loop");
            }
            self.statement(statement);
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        let outer = (self.body.site.take(), std::mem::replace(&mut self.body.statement, statement.span));
        let lowered = self.lower_statement(statement);
        self.report(lowered);
        (self.body.site, self.body.statement) = outer;
    }

    /// The body of an `if` or a loop is a scope, with or without braces.
    pub(super) fn substatement(&mut self, statement: &Stmt) {
        self.block(statement.span, |this| this.statement(statement));
    }

    pub(super) fn block(&mut self, span: Span, lower: impl FnOnce(&mut Self)) {
        let objects = self.body.objects.len();
        self.scoped(span, lower);
        self.body.objects.truncate(objects);
    }

    fn lower_statement(&mut self, statement: &Stmt) -> Lowered<()> {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Empty => {}
            StmtKind::Block(block) => self.block(block.span, |this| this.statements(&block.statements)),
            StmtKind::Variables(variables) => variables.iter().for_each(|variable| self.declare_variable(variable)),
            StmtKind::Enum(enumerators) => self.enumerators(enumerators),
            StmtKind::Expr(expr) => self.expression_statement(expr)?,
            StmtKind::If { branches, otherwise } => self.if_ladder(branches, otherwise.as_deref()),
            StmtKind::Switch { value, body } => self.switch(value, body)?,
            StmtKind::Case(_) => return refuse(span, "`case` belongs directly inside a `switch`."),
            StmtKind::Loop(looped) => self.block(span, |this| this.any_loop(looped, None, span)),
            StmtKind::Break(label) => self.break_or_continue(label.as_ref(), false, span)?,
            StmtKind::Continue(label) => self.break_or_continue(label.as_ref(), true, span)?,
            StmtKind::Return(_) | StmtKind::Goto(_) if self.mode == Mode::Ghost => {
                return refuse(span, "Ghost code cannot change where the program goes.");
            }
            StmtKind::Return(value) => self.return_statement(value.as_ref(), span)?,
            StmtKind::Throw(exception) => self.throw(exception, span)?,
            StmtKind::Try(written) => self.try_statement(written, span)?,
            StmtKind::Yield(value) => self.yield_statement(value, span)?,
            &StmtKind::Class(index) => self.local_class(index),
            StmtKind::Goto(label) => self.goto(label, span),
            StmtKind::Labeled { label, body } => self.labeled(label, body)?,
            StmtKind::Ghost(statements) => self.as_ghost(|this| this.statements(statements)),
            StmtKind::Show(shown) => self.show(shown, span)?,
            StmtKind::Assert { condition, in_contract: false } => self.check(Check::Assert, condition, span)?,
            StmtKind::Assert { condition, .. } if says_unreachable(condition) => {
                self.commented_check(Check::Unreachable, condition, span)?
            }
            StmtKind::Assert { condition, .. } => self.commented_check(Check::Assert, condition, span)?,
            StmtKind::Assume(condition) => self.commented_check(Check::Assume, condition, span)?,
        }
        Ok(())
    }

    fn expression_statement(&mut self, expr: &ast::Expr) -> Lowered<()> {
        if let ast::ExprKind::Binary { op: ast::BinaryOp::Eq, op_span, .. } = expr.kind {
            let warning = Diagnostic::warning(expr.span, "This compares two values, and changes nothing.");
            self.add_warning(warning.with_help("To assign, write `=`.").with_fix("Write `=`", op_span, "="));
        }
        self.effect(expr)
    }

    pub(super) fn check(&mut self, check: Check, condition: &ast::Expr, span: Span) -> Lowered<()> {
        let kind = match check {
            Check::Assert | Check::Unreachable => SiteKind::Assertion,
            Check::LoopInvariant => SiteKind::Invariant,
            Check::Assume => SiteKind::Assumption,
            Check::Modelled(_) => SiteKind::Statement,
        };
        self.at_site(kind, span, |this, site| {
            let condition = this.checked_part(condition)?;
            this.body.emit(Instr::Check { site, check, condition });
            Ok(())
        })
    }

    pub(super) fn commented_check(&mut self, check: Check, condition: &ast::Expr, span: Span) -> Lowered<()> {
        self.in_mode(Mode::Midway, |this| this.check(check, condition, span))
    }

    /// Tests a condition, and continues in a new block where it is true.
    pub(super) fn branch(&mut self, kind: SiteKind, condition: &ast::Expr, otherwise: BlockId) -> SiteId {
        let (site, condition) = self.test(kind, condition);
        self.branch_on(site, condition, otherwise);
        site
    }

    pub(super) fn branch_on(&mut self, site: SiteId, condition: ExprId, otherwise: BlockId) {
        let then = self.body.block();
        self.body.end(Terminator::Branch { site, condition, then, otherwise });
        self.body.start(then);
    }

    /// A refused condition is reported here, so that the statements under it are still checked.
    pub(super) fn test(&mut self, kind: SiteKind, condition: &ast::Expr) -> (SiteId, ExprId) {
        self.at_site(kind, condition.span, |this, site| {
            let lowered = this.condition(condition);
            if let (Ok(_), ast::ExprKind::Assign { op: None, op_span, target, value }) = (&lowered, &condition.kind)
                && !fetches_next(target, value)
            {
                let warning = Diagnostic::warning(condition.span, "This condition assigns, and does not compare.");
                this.add_warning(warning.with_help("To compare, write `==`.").with_fix("Write `==`", *op_span, "=="));
            }
            (site, this.report(lowered).unwrap_or_else(|| this.integer(0, Scalar::Bool, condition.span)))
        })
    }

    fn if_ladder(&mut self, branches: &[ast::Branch], otherwise: Option<&Stmt>) {
        let after = self.body.block();
        for (position, branch) in branches.iter().enumerate() {
            let is_last = otherwise.is_none() && position + 1 == branches.len();
            let next = if is_last { after } else { self.body.block() };
            self.branch(SiteKind::If, &branch.condition, next);
            self.substatement(&branch.body);
            if is_last {
                self.warn_if_empty(&branch.body, "`if`");
            } else {
                self.body.jump(after);
                self.body.start(next);
            }
        }
        otherwise.into_iter().for_each(|otherwise| self.substatement(otherwise));
        self.body.start(after);
    }

    fn warn_if_empty(&mut self, body: &Stmt, owner: &str) {
        if matches!(body.kind, StmtKind::Empty) && !self.unit.is_expanded(body.span) {
            let message = format!("This `;` is the whole body of the {owner}, so what follows is outside it.");
            self.add_warning(Diagnostic::warning(body.span, message).with_fix("Remove the `;`", body.span, ""));
        }
    }

    /// All the tests come first, in the order of the cases, and then the statements.
    pub(super) fn switch(&mut self, value: &ast::Expr, body: &ast::Block) -> Lowered<()> {
        self.body.statement = value.span;
        let value = self.value(value)?;
        let value = if value.ty == Ty::Unknown { self.typed_by_its_cases(value, body)? } else { value };
        let value = match self.unboxed(value) {
            object if object.ty.is_object() => self.object_to_switch_on(object)?,
            number => {
                let expr = self.promoted_integer(&number)?;
                Value { expr: self.hold_if_fragile(expr), ..number }
            }
        };
        let after = self.body.block();
        let (mut arms, mut default, mut seen) = (Vec::new(), None, FxHashSet::default());
        for statement in &body.statements {
            let StmtKind::Case(label) = &statement.kind else { continue };
            let arm = self.body.block();
            arms.push(arm);
            let tested = match label {
                Some(label) => self.case(&value, label, statement.span, arm, &mut seen),
                None if default.replace(arm).is_some() => refuse(statement.span, "This `switch` has two `default`s."),
                None => Ok(()),
            };
            self.report(tested);
        }
        self.body.leave(Terminator::Jump { site: None, target: default.unwrap_or(after) });
        self.body.targets.push(Target { label: None, after, next: None, takes_break: true });
        let (mut arms, objects) = (arms.into_iter(), self.body.objects.len());
        self.block(body.span, |this| {
            for statement in &body.statements {
                match arms.as_slice().first().filter(|_| matches!(statement.kind, StmtKind::Case(_))) {
                    Some(&arm) => {
                        arms.next();
                        this.declare_early(objects);
                        this.body.start(arm);
                    }
                    None => this.statement(statement),
                }
            }
        });
        self.body.targets.pop();
        self.body.start(after);
        Ok(())
    }

    fn case(
        &mut self,
        value: &Value,
        label: &ast::Expr,
        span: Span,
        arm: BlockId,
        seen: &mut FxHashSet<String>,
    ) -> Lowered<()> {
        let (condition, written) = if value.ty.is_object() {
            self.object_case(value, label, span)?
        } else {
            self.number_case(value.expr, label, span)?
        };
        if !seen.insert(written.clone()) {
            return refuse(label.span, format!("This `switch` already has a case for {written}."));
        }
        let (site, otherwise) = (self.site(SiteKind::Case, span), self.body.block());
        self.body.end(Terminator::Branch { site, condition, then: arm, otherwise });
        self.body.start(otherwise);
        Ok(())
    }

    fn number_case(&mut self, value: ExprId, label: &ast::Expr, span: Span) -> Lowered<(ExprId, String)> {
        let (ty, number) = (self.program.exprs[value].ty, self.integer_constant(label)?);
        let label = self.in_mode(Mode::Constant, |this| this.index(label))?;
        let label = self.convert(label, ty);
        Ok((
            self.compare(CompareOp::Equal, value, label, span).expr,
            ty.integer(ty.truncate(number as u64)).to_string(),
        ))
    }

    pub(super) fn return_statement(&mut self, value: Option<&ast::Expr>, span: Span) -> Lowered<()> {
        self.at_site(SiteKind::Return, span, |this, site| {
            let value = this.returned(value, span)?;
            this.leave_through_finally(Terminator::Return { site, value }, None);
            Ok(())
        })
    }

    fn returned(&mut self, value: Option<&ast::Expr>, span: Span) -> Lowered<Option<ExprId>> {
        let result = self.body.result.clone();
        let complaint = match (value, &result) {
            (None, Ty::Void) => return Ok(None),
            (None, _) => format!("This `return` needs a value of type `{}`.", self.describe(&result)),
            // A lambda without braces may do something, and give nothing.
            (Some(value), Ty::Void) if value.span == span && self.lambda_parameters().is_some() => {
                return self.effect(value).map(|()| None);
            }
            (Some(value), Ty::Void) => match self.operand(value)? {
                Value { ty: Ty::Void, .. } if !self.is_java() => return Ok(None),
                _ => "This function is `void`, so it cannot return a value.".into(),
            },
            (Some(value), _) => {
                let value = self.value_as(value, &result)?;
                let Some(pointer) = self.body.result_pointer else { return Ok(Some(value)) };
                let pointer = self.read_local(pointer, Scalar::Pointer, span);
                return self.store(pointer, value, &result, Some(span)).map(|()| None);
            }
        };
        if self.is_java() {
            return refuse(span, complaint);
        }
        self.warn(span, complaint);
        Ok(None)
    }
}

/// Whether an assertion was written as `unreachable`. The parser reads `for b: unreachable` as an implication.
fn says_unreachable(condition: &ast::Expr) -> bool {
    match &condition.kind {
        ast::ExprKind::Unreachable => true,
        ast::ExprKind::Binary { op: ast::BinaryOp::Implies, right, .. } => says_unreachable(right),
        _ => false,
    }
}

/// Whether an assignment is one that C's conditions hold on purpose: `c = next()`, `c = *s++`, `c = s[i++]` or
/// `p = p->next`.
fn fetches_next(target: &ast::Expr, value: &ast::Expr) -> bool {
    use ast::ExprKind::{Call, Index, Member, Name, Step, Unary};
    match (&target.kind, &value.kind) {
        (_, Call { .. }) => true,
        (_, Unary { operand: place, .. } | Index { index: place, .. }) => matches!(place.kind, Step { .. }),
        (Name(pointer), Member { object, .. }) => {
            matches!(&object.kind, Unary { operand, .. } if matches!(&operand.kind, Name(name) if name == pointer))
        }
        _ => false,
    }
}
