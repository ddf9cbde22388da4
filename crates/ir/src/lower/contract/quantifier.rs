//! `\forall` and `\exists`. Each variable gets its bounds from the comparisons in the range.

use super::unread;
use crate::lower::java::words;
use crate::lower::types::Ty;
use crate::lower::{Lowered, Lowerer, Value, refuse, refuse_with};
use crate::{BinaryOp, CompareOp, ExprId, ExprKind, LocalId, LogicOp, Quantifier, Scalar, Span};
use faultline_syntax::ast;
use rustc_hash::FxHashSet;

const MAX_VARIABLES: usize = 8;
/// Further comparisons of one range are tested for each value, like any other condition.
const MAX_FACTS: usize = 64;

/// A variable of this many bits or fewer needs no bounds but those of its type.
const SMALL_TYPE_BITS: u32 = 16;

/// The values that a variable takes, with both ends included.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) variable: LocalId,
    pub(super) low: ExprId,
    pub(super) high: ExprId,
}

/// One end of a range, and how far out it can lie.
#[derive(Clone, Copy)]
struct Bound {
    expr: ExprId,
    furthest: i128,
}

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
        self.scoped(span, |this| {
            let variables = variables.iter().map(|it| this.quantified_variable(it)).collect::<Lowered<Vec<_>>>()?;
            let range = range.map(|range| this.condition(range)).transpose()?;
            let (for_all, op) = match quantifier {
                ast::Quantifier::ForAll => (true, LogicOp::Implies),
                ast::Quantifier::Exists => (false, LogicOp::And),
                fold => return this.jml_fold(fold, &variables, range, body, span),
            };
            let exists = if for_all { this.either_cell_exists(body)? } else { None };
            let range = range.into_iter().chain(exists).reduce(|range, it| this.joined(LogicOp::And, range, it, span));
            let body = this.condition(body)?;
            let whole = range.map_or(body, |range| this.joined(op, range, body, span));
            let (ranges, rest) = this.ranges(&variables, whole, for_all)?;
            let mut body = rest.unwrap_or_else(|| this.truth_value(true, span));
            for Range { variable, low, high } in ranges.into_iter().rev() {
                let quantifier = Quantifier { for_all, variable, low, high, body };
                body = this.node(ExprKind::Quantifier(quantifier), Scalar::Bool, span);
            }
            Ok(Value { expr: body, ty: Ty::BOOL })
        })
    }

    /// `a[i] == \old(a[i])` says that a cell is unchanged, which OpenJML takes to be true of one past the end of the
    /// array. For such a claim, this is the condition that there is a cell to speak of, now or on entry.
    fn either_cell_exists(&mut self, claim: &ast::Expr) -> Lowered<Option<ExprId>> {
        use ast::ExprKind::{Binary, Index, Member, Old};
        let (left, right) = match &claim.kind {
            Binary { op: ast::BinaryOp::Eq, left, right, .. } => (left, right),
            Binary { op: ast::BinaryOp::Implies, right, .. } => return self.either_cell_exists(right),
            _ => return Ok(None),
        };
        let ((Index { array, index }, Old(old)) | (Old(old), Index { array, index })) = (&left.kind, &right.kind)
        else {
            return Ok(None);
        };
        let Index { array: old_array, index: old_index } = &old.kind else { return Ok(None) };
        let is_same = |now, before| words(now).is_some_and(|name| words(before) == Some(name));
        if !self.is_java() || !is_same(array, old_array) || !is_same(index, old_index) {
            return Ok(None);
        }
        let (span, at) = (claim.span, |kind| Box::new(ast::Expr { kind, span: claim.span }));
        let length = |array: &ast::Expr| {
            at(Member { object: array.clone().into(), name: ast::Name { text: "length".into(), span } })
        };
        let [now, before] = [length(array), at(Old(length(old_array)))].map(|length| {
            self.condition(&at(Binary { op: ast::BinaryOp::Lt, op_span: span, left: index.clone(), right: length }))
        });
        Ok(Some(self.joined(LogicOp::Or, now?, before?, span)))
    }

    fn quantified_variable(&mut self, variable: &ast::Parameter) -> Lowered<LocalId> {
        let ty = self.resolve(&variable.ty)?;
        if !matches!(ty.number(), Some(Scalar::Int { .. } | Scalar::Integer | Scalar::Bool)) {
            return unread(variable.span, "a quantifier over anything but integers");
        }
        Ok(self.bound_variable(&variable.name, ty))
    }

    /// The range of each variable, and what is left of `whole` without the comparisons that gave them.
    pub(super) fn ranges(
        &mut self,
        variables: &[LocalId],
        whole: ExprId,
        in_antecedents: bool,
    ) -> Lowered<(Vec<Range>, Option<ExprId>)> {
        let mut facts = Vec::new();
        self.gather_facts(whole, in_antecedents, &mut facts);
        let (mut used, mut ranges) = (FxHashSet::default(), Vec::new());
        for (position, &variable) in variables.iter().enumerate() {
            let [low, high] = [false, true].map(|upper| {
                let stated = self.bound(&facts, &variables[position..], upper, &mut used);
                self.within_type(variable, stated, upper)
            });
            let (Some(low), Some(high)) = (low, high) else {
                let crate::Local { name, span, .. } = &self.body.locals[variable];
                let side = if low.is_none() { "lower" } else { "upper" };
                let join = if in_antecedents { "==>" } else { "&&" };
                let help = format!("Start with its range, as in `0 <= {name} && {name} < n {join} ...`.");
                return refuse_with(*span, format!("The quantifier gives `{name}` no {side} bound."), help);
            };
            ranges.push(Range { variable, low, high });
        }
        Ok((ranges, self.without(whole, in_antecedents, &used)))
    }

    /// A bound, cut to the values that the variable's type has.
    fn within_type(&mut self, variable: LocalId, stated: Option<Bound>, upper: bool) -> Option<ExprId> {
        let crate::Local { ty, span, .. } = &self.body.locals[variable];
        let (ty, span) = (ty.scalar()?, *span);
        let (end, op) = if upper { (ty.range().1, BinaryOp::Min) } else { (ty.range().0, BinaryOp::Max) };
        let end_of_type = |this: &mut Self| this.integer(end.min(i64::MAX.into()), Scalar::Integer, span);
        match stated {
            None => (ty.bits() <= SMALL_TYPE_BITS || end == 0).then(|| end_of_type(self)),
            Some(Bound { expr, furthest })
                if ty == Scalar::Integer || if upper { furthest <= end } else { furthest >= end } =>
            {
                Some(expr)
            }
            Some(Bound { expr, .. }) => {
                let kind = ExprKind::Binary(op, expr, end_of_type(self));
                Some(self.node(kind, Scalar::Integer, self.span(expr)))
            }
        }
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
                if facts.len() < MAX_FACTS
                    && matches!(self.program.exprs[a].ty, Scalar::Int { .. } | Scalar::Integer) =>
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
    fn bound(&mut self, facts: &[Fact], open: &[LocalId], upper: bool, used: &mut FxHashSet<ExprId>) -> Option<Bound> {
        let mut reached = vec![(open[0], 0)];
        let (mut next, mut found) = (0, None);
        while let (Some(&(variable, slack)), None) = (reached.get(next), found) {
            for fact in facts {
                let (near, far) = if upper { (fact.lesser, fact.greater) } else { (fact.greater, fact.lesser) };
                let Some((_, shift)) = self.shifted_variable(near).filter(|&(it, _)| it == variable) else { continue };
                let slack = slack - shift + if upper { -fact.gap } else { fact.gap };
                if self.is_closed(far, open) {
                    used.extend((next == 0).then_some(fact.conjunct));
                    let (least, greatest) = self.span_of_values(far);
                    let bound = Bound {
                        expr: self.shifted(far, slack),
                        furthest: slack + if upper { greatest } else { least },
                    };
                    found = Some(found.map_or(bound, |other| self.tighter(other, bound, upper)));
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

    fn tighter(&mut self, a: Bound, b: Bound, upper: bool) -> Bound {
        let (op, furthest) = if upper {
            (BinaryOp::Min, a.furthest.min(b.furthest))
        } else {
            (BinaryOp::Max, a.furthest.max(b.furthest))
        };
        Bound { expr: self.node(ExprKind::Binary(op, a.expr, b.expr), Scalar::Integer, self.span(b.expr)), furthest }
    }

    /// Reads `k`, `k + 1` or `k - 1`, for a quantifier's variable `k`.
    fn shifted_variable(&self, expr: ExprId) -> Option<(LocalId, i128)> {
        let crate::Expr { ref kind, ty, .. } = self.program.exprs[expr];
        match *kind {
            ExprKind::Bound(variable) => Some((variable, 0)),
            ExprKind::Convert(operand) if self.is_widened(operand, ty) => self.shifted_variable(operand),
            ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) if ty == Scalar::Integer => {
                let (step, (variable, shift)) = (ty.integer(self.constant(right)?), self.shifted_variable(left)?);
                Some((variable, if op == BinaryOp::Add { shift + step } else { shift - step }))
            }
            _ => None,
        }
    }

    fn is_closed(&self, expr: ExprId, open: &[LocalId]) -> bool {
        self.program.subexpressions(expr).all(|part| match &self.program.exprs[part].kind {
            ExprKind::Bound(variable) => !open.contains(variable),
            _ => true,
        })
    }

    /// An integer plus a constant, exactly.
    pub(super) fn shifted(&mut self, expr: ExprId, by: i128) -> ExprId {
        let (span, wide) = (self.span(expr), self.convert(expr, Scalar::Integer));
        match self.program.exprs[wide].kind {
            _ if by == 0 => wide,
            ExprKind::Constant(bits) if i64::try_from(Scalar::Integer.integer(bits) + by).is_ok() => {
                self.integer(Scalar::Integer.integer(bits) + by, Scalar::Integer, span)
            }
            _ => {
                let op = if by > 0 { BinaryOp::Add } else { BinaryOp::Subtract };
                let step = self.integer(by.abs(), Scalar::Integer, span);
                self.node(ExprKind::Binary(op, wide, step), Scalar::Integer, span)
            }
        }
    }

    /// `expr` without the conjuncts that became bounds, or nothing if they were all of it.
    fn without(&mut self, expr: ExprId, in_antecedents: bool, used: &FxHashSet<ExprId>) -> Option<ExprId> {
        match (&self.program.exprs[expr].kind, in_antecedents) {
            (&ExprKind::Logic { op: op @ LogicOp::Implies, left, right, .. }, true)
            | (&ExprKind::Logic { op: op @ LogicOp::And, left, right, .. }, false) => {
                match (self.without(left, false, used), self.without(right, in_antecedents, used)) {
                    (Some(left), Some(right)) => Some(self.joined(op, left, right, self.span(expr))),
                    (left, right) => left.or(right),
                }
            }
            _ => (!used.contains(&expr)).then_some(expr),
        }
    }
}
