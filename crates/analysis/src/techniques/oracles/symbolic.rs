//! All the runs of a subject within a bound, as terms.

use super::outputs::{Output, Source};
use super::search::Round;
use faultline_encode::merged::{Encoding, Hooks, Point, Scene, Unfolding};
use faultline_exec::Interpreter;
use faultline_ir::{ExprId, FuncId, Program};
use faultline_solver::{Exhausted, Term, Terms};
use std::ops::Range;

pub(super) struct Runs {
    pub(super) encoding: Encoding,
    conditions: Vec<Evaluation>,
}

/// The value of a condition, or of several together, at the entry's exit.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub(super) holds: Term,
    pub(super) overflows: Term,
    pub(super) cut: Term,
}

impl Evaluation {
    pub(super) fn of(holds: Term) -> Self {
        Self { holds, overflows: Term::FALSE, cut: Term::FALSE }
    }

    pub(super) fn and(self, terms: &mut Terms, other: Self) -> Self {
        let (overflows, cut) = (terms.or(self.overflows, other.overflows), terms.or(self.cut, other.cut));
        Self { holds: terms.and(self.holds, other.holds), overflows, cut }
    }
}

struct AtExit<'a> {
    conditions: &'a [ExprId],
    evaluations: Vec<Evaluation>,
}

impl Hooks for AtExit<'_> {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        if point != Point::Exit || scene.depth() > 0 {
            return;
        }
        let reached = scene.reached();
        for (&condition, evaluation) in self.conditions.iter().zip(&mut self.evaluations) {
            let evaluated = scene.evaluate(condition);
            let terms = scene.terms();
            let survives = terms.not(evaluated.crashes);
            let is_true = terms.and(survives, evaluated.value);
            let (overflows, cut) = (terms.and(reached, evaluated.overflows), terms.and(reached, evaluated.cut));
            *evaluation = Evaluation { holds: terms.implies(reached, is_true), overflows, cut };
        }
    }
}

impl Runs {
    pub(super) fn of(
        round: &mut Round,
        program: &Program,
        entry: FuncId,
        conditions: &[ExprId],
    ) -> Result<Self, Exhausted> {
        let mut hooks = AtExit { conditions, evaluations: vec![Evaluation::of(Term::TRUE); conditions.len()] };
        let interpreter = Interpreter::new(program);
        let unfolding = Unfolding::new(&interpreter, entry, round.bound);
        let encoding = unfolding.encode(&mut round.formula.terms, &mut round.inputs, &mut hooks, round.budget)?;
        Ok(Self { encoding, conditions: hooks.evaluations })
    }

    pub(super) fn all(&self, terms: &mut Terms, conditions: Range<usize>) -> Evaluation {
        self.conditions[conditions].iter().fold(Evaluation::of(Term::TRUE), |all, &next| all.and(terms, next))
    }

    /// The condition that the run ends without failing.
    pub(super) fn ending(&self) -> Evaluation {
        Evaluation { holds: self.encoding.passes, overflows: self.encoding.overflowed, cut: self.encoding.cut }
    }

    /// A term that is true when this run and `other` leave the same values in these outputs. It has a meaning only if
    /// both runs end without failing.
    pub(super) fn agree<'o>(&self, terms: &mut Terms, other: &Self, outputs: impl Iterator<Item = &'o Output>) -> Term {
        let (own, other) = (&self.encoding, &other.encoding);
        outputs.fold(Term::TRUE, |all, output| {
            let mut same = match (output.term(own), output.term(other)) {
                (Some(a), Some(b)) => a.matches(terms, b, &output.ty),
                (a, b) => terms.boolean(a == b),
            };
            if output.source == Source::Result {
                let (both, alike) = (terms.and(own.returned, other.returned), terms.eq(own.returned, other.returned));
                same = terms.ite(both, same, alike);
            }
            terms.and(all, same)
        })
    }
}
