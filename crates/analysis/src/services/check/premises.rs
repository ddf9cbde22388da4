//! Tracks the parts of postconditions that a bounded search has not yet tested. A claim under `==>` or `\forall` says
//! nothing until some run makes its premise true, or gives its range a value.

use crate::base::session::Session;
use faultline_encode::merged::{Hooks, Point, Scene};
use faultline_encode::ops;
use faultline_ir::{CompareOp, ExprId, ExprKind, FuncId, LogicOp, Program, Quantifier, Scalar, SiteId};
use faultline_solver::Term;

pub(super) struct Premise {
    pub(super) clause: SiteId,
    conditions: Vec<ExprId>,
    /// The two ends of a `\forall`'s range. The premise is met only if the range is not empty.
    range: Option<[ExprId; 2]>,
    /// A term of the latest encoding, which is true when the entry returns with this premise true.
    pub(super) is_met: Term,
}

pub(super) struct Premises {
    entry: FuncId,
    pub(super) unmet: Vec<Premise>,
}

impl Premises {
    pub(super) fn of(session: &Session) -> Self {
        let clauses = session.function().ensures.iter();
        let unmet = clauses.flat_map(|clause| within(session.program, clause.site, clause.condition)).collect();
        Self { entry: session.entry, unmet }
    }

    /// Forgets the terms of the previous encoding, since they mean nothing in the next one.
    pub(super) fn reset(&mut self) -> &mut Self {
        for premise in &mut self.unmet {
            premise.is_met = Term::FALSE;
        }
        self
    }
}

/// Finds the premises of a claim: for each of its conjuncts, what must be true for that conjunct to say anything.
fn within(program: &Program, clause: SiteId, claim: ExprId) -> Vec<Premise> {
    let (mut pending, mut found) = (vec![(claim, Vec::new())], Vec::<Premise>::new());
    while let Some((claim, mut conditions)) = pending.pop() {
        match program.exprs[claim].kind {
            ExprKind::Logic { op: LogicOp::And, left, right, .. } => {
                pending.extend([(left, conditions.clone()), (right, conditions)]);
            }
            ExprKind::Logic { op: LogicOp::Implies, left, right, .. } => {
                conditions.push(left);
                pending.push((right, conditions));
            }
            ExprKind::Quantifier(Quantifier { for_all: true, low, high, .. }) => {
                found.push(Premise { clause, conditions, range: Some([low, high]), is_met: Term::FALSE });
            }
            _ if conditions.is_empty() || found.iter().any(|known| known.conditions == conditions) => {}
            _ => found.push(Premise { clause, conditions, range: None, is_met: Term::FALSE }),
        }
    }
    found
}

impl Hooks for Premises {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        if point == Point::Exit && scene.depth() == 0 && scene.function() == self.entry {
            for premise in &mut self.unmet {
                premise.is_met = are_met(scene, &premise.conditions);
                if let Some(range) = premise.range {
                    let [low, high] = range.map(|end| scene.evaluate(end).value);
                    let has_values = ops::compare(scene.terms(), CompareOp::LessOrEqual, Scalar::LONG, low, high);
                    premise.is_met = scene.terms().and(premise.is_met, has_values);
                }
            }
        }
    }
}

/// A term that is true when the run reaches this point and every one of the conditions evaluates to true.
pub(crate) fn are_met(scene: &mut Scene, conditions: &[ExprId]) -> Term {
    let mut all = vec![scene.reached()];
    for &condition in conditions {
        let evaluated = scene.evaluate(condition);
        all.extend([evaluated.value, scene.terms().not(evaluated.crashes), scene.terms().not(evaluated.cut)]);
    }
    scene.terms().all(all)
}
