//! `\forall` and `\exists`. Each variable gets its bounds from the comparisons in the range.

use super::scope::{Binding, Home, Variable};
use super::types::Ty;
use super::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{BinaryOp, CompareOp, ExprId, ExprKind, LocalId, LogicOp, Quantifier, Scalar, Span, Storage};
use faultline_syntax::ast;
use rustc_hash::FxHashSet;

const MAX_VARIABLES: usize = 8;
/// Further comparisons of one range are tested for each value, like any other condition.
const MAX_FACTS: usize = 64;

/// `lesser + gap <= greater`, as the range's `conjunct` says.
struct Fact {
    lesser: ExprId,
    greater: ExprId,
    gap: i128,
    conjunct: ExprId,
}

impl Lowerer<'_> {
    pub(super) fn quantified(
        &mut self,
        quantifier: ast::Quantifier,
        variables: &[ast::Parameter],
        range: Option<&ast::Expr>,
        body: &ast::Expr,
        span: Span,
    ) -> Lowered<Value> {
        if variables.len() > MAX_VARIABLES {
            return refuse(span, format!("A quantifier has more variables than the limit of {MAX_VARIABLES}."));
        }
        let for_all = quantifier == ast::Quantifier::ForAll;
        self.scoped(span, |this| {
            let variables = variables.iter().map(|it| this.bound_variable(it)).collect::<Lowered<Vec<_>>>()?;
            let range = range.map(|range| this.condition(range)).transpose()?;
            let mut whole = this.condition(body)?;
            if let Some(left) = range {
                let op = if for_all { LogicOp::Implies } else { LogicOp::And };
                whole = this.node(ExprKind::Logic { op, left, right: whole, effects: false }, Scalar::Bool, span);
            }
            Ok(Value { expr: this.bind_variables(for_all, &variables, whole, span)?, ty: Ty::BOOL })
        })
    }

    fn bound_variable(&mut self, variable: &ast::Parameter) -> Lowered<LocalId> {
        if !matches!(self.resolve(&variable.ty)?.scalar(), Scalar::Int { .. }) {
            return refuse(variable.span, "A quantifier's variable must be an integer.");
        }
        let local = self.local(&variable.name, &Ty::INT, Storage::Bound);
        self.bind(&variable.name.text, Binding::Variable(Variable::new(Home::Local(local), Ty::INT)));
        Ok(local)
    }

    fn bind_variables(&mut self, for_all: bool, variables: &[LocalId], whole: ExprId, span: Span) -> Lowered<ExprId> {
        let mut facts = Vec::new();
        self.gather_facts(whole, for_all, &mut facts);
        let (mut used, mut ranges) = (FxHashSet::default(), Vec::new());
        for (position, &variable) in variables.iter().enumerate() {
            let open = &variables[position..];
            let [low, high] = [false, true].map(|upper| self.bound(&facts, open, upper, &mut used));
            let (Some(low), Some(high)) = (low, high) else {
                let crate::Local { name, span, .. } = &self.body.locals[variable];
                let (side, join) = (if low.is_none() { "lower" } else { "upper" }, if for_all { "==>" } else { "&&" });
                let help = format!("Start with its range, as in `0 <= {name} && {name} < n {join} ...`.");
                return refuse_with(*span, format!("The quantifier gives `{name}` no {side} bound."), help);
            };
            ranges.push((variable, low, high));
        }
        let mut body = self.without(whole, for_all, &used).unwrap_or_else(|| self.integer(1, Scalar::Bool, span));
        for (variable, low, high) in ranges.into_iter().rev() {
            body =
                self.node(ExprKind::Quantifier(Quantifier { for_all, variable, low, high, body }), Scalar::Bool, span);
        }
        Ok(body)
    }

    /// Finds the comparisons among conjuncts, or with `in_antecedents` among those that guard `expr`.
    fn gather_facts(&self, expr: ExprId, in_antecedents: bool, facts: &mut Vec<Fact>) {
        match (&self.program.exprs[expr].kind, in_antecedents) {
            (&ExprKind::Logic { op: LogicOp::Implies, left, right, .. }, true)
            | (&ExprKind::Logic { op: LogicOp::And, left, right, .. }, false) => {
                self.gather_facts(left, false, facts);
                self.gather_facts(right, in_antecedents, facts);
            }
            (&ExprKind::Compare(op, a, b), false)
                if facts.len() < MAX_FACTS && matches!(self.program.exprs[a].ty, Scalar::Int { .. }) =>
            {
                let orders: &[_] = match op {
                    CompareOp::Less => &[(a, b, 1)],
                    CompareOp::LessOrEqual => &[(a, b, 0)],
                    CompareOp::Greater => &[(b, a, 1)],
                    CompareOp::GreaterOrEqual => &[(b, a, 0)],
                    CompareOp::Equal => &[(a, b, 0), (b, a, 0)],
                    CompareOp::NotEqual => &[],
                };
                facts.extend(orders.iter().map(|&(lesser, greater, gap)| Fact {
                    lesser,
                    greater,
                    gap,
                    conjunct: expr,
                }));
            }
            _ => {}
        }
    }

    /// A bound of the first of the `open` variables that mentions none of them. It may come by way of a later one, as
    /// `i` gets `n - 2` from `i < j < n`.
    fn bound(&mut self, facts: &[Fact], open: &[LocalId], upper: bool, used: &mut FxHashSet<ExprId>) -> Option<ExprId> {
        let mut reached = vec![(open[0], 0)];
        let (mut next, mut found) = (0, None);
        while let (Some(&(variable, slack)), None) = (reached.get(next), found) {
            for fact in facts {
                let (near, far) = if upper { (fact.lesser, fact.greater) } else { (fact.greater, fact.lesser) };
                let Some((_, shift)) = self.shifted_variable(near).filter(|&(it, _)| it == variable) else { continue };
                let slack = slack - shift + if upper { -fact.gap } else { fact.gap };
                if self.is_closed(far, open) {
                    used.extend((next == 0).then_some(fact.conjunct));
                    let (bound, op) = (self.shifted(far, slack), if upper { BinaryOp::Min } else { BinaryOp::Max });
                    let tighter = |other| self.node(ExprKind::Binary(op, other, bound), Scalar::LONG, self.span(far));
                    found = Some(found.map_or(bound, tighter));
                } else if let Some((other, shift)) = self.shifted_variable(far)
                    && open.contains(&other)
                    && reached.iter().all(|&(it, _)| it != other)
                {
                    reached.push((other, slack + shift));
                }
            }
            next += 1;
        }
        found
    }

    /// Reads `k`, `k + 1` or `k - 1`, for a quantifier's variable `k`.
    fn shifted_variable(&self, expr: ExprId) -> Option<(LocalId, i128)> {
        let crate::Expr { ref kind, ty, .. } = self.program.exprs[expr];
        match *kind {
            ExprKind::Bound(variable) => Some((variable, 0)),
            ExprKind::Convert(operand) if ty.bits() >= 32 => self.shifted_variable(operand),
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) if !ty.is_floating() => {
                let (step, (variable, shift)) = (ty.integer(self.constant(right)?), self.shifted_variable(left)?);
                Some((variable, if op == BinaryOp::Add { shift + step } else { shift - step }))
            }
            _ => None,
        }
    }

    fn is_closed(&self, expr: ExprId, open: &[LocalId]) -> bool {
        self.program.subexpressions(expr).all(|part| match &self.program.exprs[part].kind {
            ExprKind::Bound(variable) => !open.contains(variable),
            kind => !matches!(kind, ExprKind::Quantifier(_)),
        })
    }

    fn shifted(&mut self, expr: ExprId, by: i128) -> ExprId {
        let (span, wide) = (self.span(expr), self.convert(expr, Scalar::LONG));
        match self.program.exprs[wide].kind {
            _ if by == 0 => wide,
            ExprKind::Constant(bits) => self.integer(Scalar::LONG.integer(bits) + by, Scalar::LONG, span),
            _ => {
                let op = if by > 0 { BinaryOp::Add } else { BinaryOp::Subtract };
                let step = self.integer(by.abs(), Scalar::LONG, span);
                self.node(ExprKind::Binary(op, wide, step), Scalar::LONG, span)
            }
        }
    }

    /// `expr` without the conjuncts that became bounds, or nothing if they were all of it.
    fn without(&mut self, expr: ExprId, in_antecedents: bool, used: &FxHashSet<ExprId>) -> Option<ExprId> {
        match (&self.program.exprs[expr].kind, in_antecedents) {
            (&ExprKind::Logic { op: op @ LogicOp::Implies, left, right, .. }, true)
            | (&ExprKind::Logic { op: op @ LogicOp::And, left, right, .. }, false) => {
                match (self.without(left, false, used), self.without(right, in_antecedents, used)) {
                    (Some(left), Some(right)) => {
                        let kind = ExprKind::Logic { op, left, right, effects: false };
                        Some(self.node(kind, Scalar::Bool, self.span(expr)))
                    }
                    (left, right) => left.or(right),
                }
            }
            _ => (!used.contains(&expr)).then_some(expr),
        }
    }
}
