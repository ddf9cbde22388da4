//! A function's contract. However many cases it has, it becomes one list of preconditions and one of postconditions.

use crate::lower::scope::Binding;
use crate::lower::{Lowered, Lowerer, Mode, Value, refuse, refuse_with};
use crate::{Case, Clause, CompareOp, ExprId, ExprKind, Function, LogicOp, Scalar, SiteKind, Span};
use faultline_syntax::ast;

/// An `old` declaration is evaluated wherever it is named, so a chain of them could grow beyond all reason.
const MAX_DEFINITION_SIZE: usize = 500;
/// Disjointness is a condition on every pair.
const MAX_BEHAVIORS: usize = 100;

/// What a case gets from those around it.
#[derive(Clone, Default)]
struct Outer<'a> {
    guard: Option<ExprId>,
    frames: Vec<&'a ast::Frame>,
    /// The case itself, after those around it.
    cases: Vec<&'a ast::Case>,
}

impl<'a> Lowerer<'a> {
    pub(in crate::lower) fn contract(&mut self, definition: &'a ast::Function, to: &mut Function) {
        let contract = &definition.contract;
        to.specified = !contract.cases.is_empty() || !definition.ensures.is_empty();
        if definition.modifiers.is_model && (to.specified || contract.measure.is_some()) && self.is_java() {
            let text = format!("Of the contract of the model method `{}`, only `requires` is checked.", to.name);
            self.leave_unchecked(definition.name.span, text);
        }
        self.with_parameters(definition, |this| {
            this.object_invariants(definition, to);
            this.bind_locals_at_exit();
            for clause in &definition.requires {
                to.requires.extend(this.clause(clause, SiteKind::Requires, Mode::OnEntry));
            }
            to.references = this.references(definition, &to.requires);
            let object = this.body.this.filter(|_| to.receiver.is_none());
            to.references.extend(object.map(|parameter| crate::Reference {
                parameter,
                nullable: false,
                restrict: false,
                extent: None,
            }));
            for clause in &definition.ensures {
                to.ensures.extend(this.clause(clause, SiteKind::Ensures, Mode::OnExit));
            }
            let required = this.cases(&contract.cases, &Outer::default(), to);
            if let Some(condition) = this.report(required).flatten() {
                to.requires.push(Clause { condition, site: this.site(SiteKind::Requires, this.span(condition)) });
            }
            this.forget_doubtful_extents(&mut to.references);
            this.note_lenient_validity();
            for coverage in &contract.coverage {
                let clause = this.coverage(coverage);
                to.ensures.extend(this.report(clause));
            }
            this.purity(contract.purity);
            to.ensures.extend(this.result_is_not_null(definition));
        });
    }

    /// Lowers alternatives. Returns what a call must meet to be in one of them, unless that is nothing.
    fn cases(&mut self, cases: &'a [ast::Case], outer: &Outer<'a>, to: &mut Function) -> Lowered<Option<ExprId>> {
        let alternatives = cases.iter().filter(|case| case.name.is_none()).count();
        let (mut conditions, mut whole) = (Vec::new(), None);
        for case in cases {
            if case.name.is_some() || alternatives > 1 {
                let name = case.name.as_ref().map(|name| name.text.clone());
                to.cases.push(Case { name, span: case.span });
            }
            let condition = self.scoped(case.span, |this| this.case_of_contract(case, outer, alternatives, to))?;
            conditions.extend(case.name.is_none().then_some(condition));
            whole = whole.map(|whole: Span| whole.to(case.span)).or(Some(case.span));
        }
        let conditions: Option<Vec<_>> = conditions.into_iter().collect();
        let (Some(conditions), Some(span), 1..) = (conditions, whole, alternatives) else { return Ok(None) };
        Ok(Some(self.all_joined(LogicOp::Or, &conditions, span)))
    }

    fn case_of_contract(
        &mut self,
        case: &'a ast::Case,
        outer: &Outer<'a>,
        alternatives: usize,
        to: &mut Function,
    ) -> Lowered<Option<ExprId>> {
        case.definitions.iter().for_each(|definition| self.define_old(definition));
        let own = self.guard(case, alternatives == 1 && case.name.is_none())?;
        let guard = self.both(outer.guard, own);
        let (frames, cases) =
            (outer.frames.iter().copied().chain(&case.frames).collect(), [&outer.cases[..], &[case]].concat());
        let inner = Outer { guard, frames, cases };
        for clause in &case.requires {
            let clause = self.clause(clause, SiteKind::Requires, Mode::OnEntry);
            to.requires.extend(clause.map(|clause| self.guarded(guard, clause)));
        }
        let met_on_entry = guard.map(|guard| self.node(ExprKind::Old(guard), Scalar::Bool, self.span(guard)));
        for clause in &case.ensures {
            let clause = self.clause(clause, SiteKind::Ensures, Mode::OnExit);
            to.ensures.extend(clause.map(|clause| self.guarded(met_on_entry, clause)));
        }
        if case.is_exceptional {
            let clause = Clause {
                condition: self.truth_value(false, case.span),
                site: self.site(SiteKind::MustThrow, case.span),
            };
            to.ensures.push(self.guarded(met_on_entry, clause));
        }
        self.signals(&inner.cases, met_on_entry)?;
        if case.cases.is_empty() {
            self.function_frame(&inner.frames, guard);
        }
        let nested = self.cases(&case.cases, &inner, to)?;
        Ok(self.both(own, nested))
    }

    /// When a case applies. Only where there is no other case can part of that be left unchecked.
    fn guard(&mut self, case: &ast::Case, is_alone: bool) -> Lowered<Option<ExprId>> {
        let (Some(first), Some(last)) = (case.guards.first(), case.guards.last()) else { return Ok(None) };
        let lower = if is_alone { Self::checked_part } else { Self::condition_with_objects };
        let conditions = case.guards.iter().map(|it| self.in_mode(Mode::OnEntry, |this| lower(this, &it.condition)));
        let conditions = conditions.collect::<Lowered<Vec<_>>>()?;
        Ok(Some(self.all_joined(LogicOp::And, &conditions, first.span.to(last.span))))
    }

    fn both(&mut self, left: Option<ExprId>, right: Option<ExprId>) -> Option<ExprId> {
        let (Some(left), Some(right)) = (left, right) else { return left.or(right) };
        Some(self.joined(LogicOp::And, left, right, self.span(left).to(self.span(right))))
    }

    pub(super) fn guarded(&mut self, guard: Option<ExprId>, clause: Clause) -> Clause {
        let Some(guard) = guard else { return clause };
        Clause {
            condition: self.joined(LogicOp::Implies, guard, clause.condition, self.span(clause.condition)),
            ..clause
        }
    }

    fn define_old(&mut self, definition: &ast::Variable) {
        let value = self.in_mode(Mode::OnEntry, |this| this.old_value(definition));
        let binding = match value {
            Err(refusal) if refusal.unread().is_some() => Binding::Unread,
            value => self.report(value).map_or(Binding::Refused, Binding::OnEntry),
        };
        self.bind(&definition.name.text, binding);
    }

    fn old_value(&mut self, definition: &ast::Variable) -> Lowered<Value> {
        let Some(value) = &definition.value else { return refuse(definition.span, "This needs a value.") };
        let ty = self.resolve(&definition.ty)?;
        let expr = self.value_as(value, &ty)?;
        if self.program.subexpressions(expr).nth(MAX_DEFINITION_SIZE).is_some() {
            let message = format!("Written out, this is over the limit of {MAX_DEFINITION_SIZE} operations.");
            return refuse_with(definition.span, message, "Move it into a model method.");
        }
        Ok(Value { expr, ty })
    }

    /// Whether the call was in each of these behaviours of the current function, or with no names in each that it has.
    pub(super) fn behaviors(&mut self, names: &[ast::Name], span: Span) -> Lowered<Vec<ExprId>> {
        let Some(definition) = self.definition() else { return refuse(span, "Only a function has behaviours.") };
        let all = || definition.contract.cases.iter().filter_map(|case| Some((&case.name.as_ref()?.text, case)));
        let mut chosen: Vec<_> = all().map(|it| it.1).filter(|_| names.is_empty()).collect();
        for name in names {
            let Some((_, case)) = all().find(|it| *it.0 == name.text) else {
                let message = format!("This function has no behaviour `{}`.", name.text);
                return Err(self.unknown(message, &name.text, name.span, all().map(|it| it.0.as_str())));
            };
            chosen.push(case);
        }
        match chosen.len() {
            0 => return refuse(span, "This function has no behaviours."),
            MAX_BEHAVIORS.. => return refuse(span, format!("This is over the limit of {MAX_BEHAVIORS} behaviours.")),
            _ => {}
        }
        self.with_parameters(definition, |this| {
            let applied = |case: &ast::Case| {
                let guard = this.guard(case, false)?.unwrap_or_else(|| this.truth_value(true, case.span));
                Ok(this.node(ExprKind::Old(guard), Scalar::Bool, this.span(guard)))
            };
            chosen.into_iter().map(applied).collect()
        })
    }

    /// It is a claim about the contract, so an input that breaks it fails, and is not left out.
    fn coverage(&mut self, coverage: &ast::Coverage) -> Lowered<Clause> {
        let (span, applied) = (coverage.span, self.behaviors(&coverage.names, coverage.span)?);
        if !coverage.is_disjoint {
            let condition = self.all_joined(LogicOp::Or, &applied, span);
            return Ok(Clause { condition, site: self.site(SiteKind::Complete, span) });
        }
        let mut overlaps = Vec::new();
        for (position, &first) in applied.iter().enumerate().skip(1) {
            let earlier = self.all_joined(LogicOp::Or, &applied[..position], span);
            overlaps.push(self.joined(LogicOp::And, first, earlier, span));
        }
        let overlap = self.all_joined(LogicOp::Or, &overlaps, span);
        Ok(Clause { condition: self.negated(overlap), site: self.site(SiteKind::Disjoint, span) })
    }

    /// In JML a result is not null unless it is `nullable`. A contract that compares it with null is taken to say so.
    fn result_is_not_null(&mut self, definition: &ast::Function) -> Option<Clause> {
        let contract = &definition.contract;
        let is_exempt = !self.is_java() || contract.may_return_null || contract.cases.is_empty();
        if is_exempt || !self.body.result.is_reference() {
            return None;
        }
        let exprs = &self.program.exprs;
        let is_result = |operand: ExprId| matches!(exprs[operand].kind, ExprKind::Result);
        let is_null = |operand: ExprId| matches!(exprs[operand].kind, ExprKind::Constant(0));
        let tests_result = |it: &crate::Expr| {
            matches!(it.kind, ExprKind::Compare(..))
                && it.kind.operands().any(is_result)
                && it.kind.operands().any(is_null)
        };
        if exprs.values().skip(self.body.first_expression).any(tests_result) {
            return None;
        }
        let span = definition.result.span;
        let (result, null) =
            (self.node(ExprKind::Result, Scalar::Pointer, span), self.integer(0, Scalar::Pointer, span));
        let condition = self.compare(CompareOp::NotEqual, result, null, span).expr;
        Some(Clause { condition, site: self.site(SiteKind::NonNull, span) })
    }
}
