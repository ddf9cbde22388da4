//! Why a postcondition or an assertion is false, with the values that make it so.

use super::listed;
use crate::session::Session;
use crate::trial::values;
use faultline_exec::{Machine, Next, show};
use faultline_ir::{CompareOp, ExprId, ExprKind, Instr, LocalId, LogicOp, Place, Quantifier, Scalar, SiteId};

const MAX_VALUES: usize = 5;

struct Witness<'a> {
    session: &'a Session<'a>,
    machine: &'a Machine<'a>,
    /// The instances of quantifiers that fail.
    bound: Vec<(LocalId, u64)>,
}

pub(super) fn broken(session: &Session, machine: &Machine, site: SiteId) -> String {
    let line = session.places.line(site);
    let Some(condition) = condition_at(session, machine, site) else { return format!("line {line} is false") };
    let mut witness = Witness { session, machine, bound: Vec::new() };
    let culprit = witness.narrow(condition);
    let line = session.places.range(session.program.exprs[culprit].span).line;
    if let Some((name, is, wanted)) = witness.equation(culprit) {
        return format!("{name} is {is}, and line {line} wants {wanted}");
    }
    let wants = format!("line {line} wants {}", session.places.expr_text(culprit));
    let values = witness.values(culprit);
    if values.is_empty() {
        format!("{wants}, which is false")
    } else {
        format!("{wants}, but {}", listed(&values, "and"))
    }
}

fn condition_at(session: &Session, machine: &Machine, site: SiteId) -> Option<ExprId> {
    if let Next::Instr(&Instr::Check { condition, site: checked, .. }) = machine.frame().next()
        && checked == site
    {
        return Some(condition);
    }
    let function = machine.frame().function;
    let mut clauses = function.requires.iter().chain(&function.ensures).chain(&session.program.invariants);
    clauses.find(|clause| clause.site == site).map(|clause| clause.condition)
}

impl<'a> Witness<'a> {
    fn kind(&self, expr: ExprId) -> &'a ExprKind {
        &self.session.program.exprs[expr].kind
    }

    fn value(&self, expr: ExprId) -> Option<u64> {
        self.machine.evaluate_instance(expr, &self.bound).ok()
    }

    /// The smallest part of a false condition that is to blame for it.
    fn narrow(&mut self, mut expr: ExprId) -> ExprId {
        loop {
            expr = match *self.kind(expr) {
                ExprKind::Logic { op: LogicOp::And, left, effects: false, .. } if self.value(left) == Some(0) => left,
                ExprKind::Logic { op: LogicOp::And | LogicOp::Implies, right, effects: false, .. } => right,
                ExprKind::Quantifier(quantifier) if quantifier.for_all && self.bind_false_instance(quantifier) => {
                    quantifier.body
                }
                _ => return expr,
            };
        }
    }

    fn bind_false_instance(&mut self, quantifier: Quantifier) -> bool {
        let (Some(low), Some(high)) = (self.value(quantifier.low), self.value(quantifier.high)) else { return false };
        for instance in (low as i64).max(i32::MIN.into())..=(high as i64).min(i32::MAX.into()) {
            self.bound.push((quantifier.variable, Scalar::INT.truncate(instance as u64)));
            if self.value(quantifier.body) == Some(0) {
                return true;
            }
            self.bound.pop();
        }
        false
    }

    /// For `a == b`: the name of one side, its value, and the other's value.
    fn equation(&self, expr: ExprId) -> Option<(String, String, String)> {
        let ExprKind::Compare(CompareOp::Equal, left, right) = *self.kind(expr) else { return None };
        let is_subject = |side| matches!(self.kind(side), ExprKind::Result);
        let swap = is_subject(right) || matches!(self.kind(left), ExprKind::Constant(_));
        let (subject, wanted) = if swap { (right, left) } else { (left, right) };
        let is_plain = self.bound.is_empty() && self.session.program.exprs[subject].ty != Scalar::Pointer;
        Some((self.name(subject), self.shown(subject)?, self.shown(wanted)?)).filter(|_| is_plain)
    }

    /// "x is 1", for each variable and cell that the expression reads.
    fn values(&self, expr: ExprId) -> Vec<String> {
        let (program, mut pending) = (self.session.program, vec![expr]);
        let mut values = Vec::new();
        while let Some(part) = pending.pop() {
            let is_read = matches!(
                self.kind(part),
                ExprKind::Read(_) | ExprKind::Result | ExprKind::Bound(_) | ExprKind::Length(_) | ExprKind::Old(_)
            );
            if is_read && program.exprs[part].ty != Scalar::Pointer {
                let fact = self.shown(part).map(|value| format!("{} is {value}", self.name(part)));
                values.extend(fact.filter(|fact| !values.contains(fact)));
            }
            if !matches!(self.kind(part), ExprKind::Old(_) | ExprKind::Quantifier(_) | ExprKind::Read(Place::Local(_)))
            {
                pending.extend(self.kind(part).operands().collect::<Vec<_>>().into_iter().rev());
            }
        }
        values.truncate(MAX_VALUES);
        values
    }

    fn name(&self, expr: ExprId) -> String {
        match self.kind(expr) {
            ExprKind::Result => "the result".to_owned(),
            _ => values::shortened(&self.session.places.expr_text(expr)),
        }
    }

    fn shown(&self, expr: ExprId) -> Option<String> {
        self.value(expr).map(|bits| show(self.session.program.exprs[expr].ty, bits))
    }
}
