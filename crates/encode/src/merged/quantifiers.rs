//! Quantifiers, sums and the like in a contract, written out as one instance after another.

use super::arrays::LEAST_CELLS;
use super::expr::WIDE;
use super::{Encoder, End};
use crate::exact::Exact;
use crate::ops;
use faultline_ir::{CompareOp, ExprId, ExprKind, Fold, LocalId, Quantifier, Scalar};
use faultline_solver::{Sort, Term};

type Visit<'v, E> = dyn FnMut(&mut E, Term) -> Term + 'v;

impl Encoder<'_> {
    /// Calls `visit` for each instance, with the condition that it is reached. That answers whether to go on. Returns
    /// the condition that instances are left.
    ///
    /// A range that depends on the input is unfolded as far as any array reaches, or the bound if that is further.
    fn unfold(&mut self, variable: LocalId, [low, high, body]: [ExprId; 3], visit: &mut Visit<Self>) -> Term {
        let [low, high] = [low, high].map(|end| self.exact(end));
        let is_fixed = low.is_constant() && high.is_constant();
        let furthest = u64::from(self.heap.longest.max(self.unfolding.unwind));
        let distance = low.likely_distance_to(high, self.terms);
        let has_lost_its_start = self.is_inductive() && !low.is_constant() && distance.is_none();
        if has_lost_its_start && self.has_long_fixed_arrays() && self.is_subscript(variable, body) {
            return self.unfold_by_cell(variable, [low, high], visit);
        }
        let limit = match distance {
            _ if is_fixed => u64::MAX,
            // Such is the part of an array that a loop has been through, if it began at an index of the input.
            Some(distance) => furthest.min(u64::try_from(i64::from(distance) + 1).unwrap_or(0)),
            None => furthest,
        };
        let mut going = Term::TRUE;
        for count in 0.. {
            let step = self.exact_index(count);
            let (instance, in_range) = self.only_if(going, |this| {
                this.arithmetic(|it| {
                    let instance = it.binary(faultline_ir::BinaryOp::Add, low, step);
                    (it.narrow(instance, Scalar::Integer), it.compare(CompareOp::LessOrEqual, instance, high))
                })
            });
            going = self.terms.and(going, in_range);
            if going == Term::FALSE || count == limit || !self.spend(16) {
                break;
            }
            let goes_on =
                self.with_bound(variable, instance.into(), |this| this.only_if(going, |this| visit(this, going)));
            going = self.terms.and(going, goes_on);
        }
        going
    }

    /// Like [`Self::unfold`], with an instance for each index of the longest array. A range that reaches outside those
    /// indices is left whole.
    ///
    /// Induction forgets where a range starts. Instances that were counted from there would each have to be read among
    /// all the cells, and those of the next iteration would be other terms.
    fn unfold_by_cell(&mut self, variable: LocalId, [low, high]: [Exact; 2], visit: &mut Visit<Self>) -> Term {
        let longest = u64::from(self.heap.longest);
        let [first, last] = [0, longest].map(|index| self.exact_index(index));
        let [starts_inside, ends_inside, has_instances] =
            [(first, low), (high, last), (low, high)].map(|(a, b)| self.is_at_most(a, b));
        let is_inside = self.terms.and(starts_inside, ends_inside);
        let mut going = is_inside;
        for index in 0..=longest {
            let instance = self.exact_index(index);
            let conditions = [going, self.is_at_most(low, instance), self.is_at_most(instance, high)];
            let (reached, value) = (self.terms.all(conditions), self.terms.constant(WIDE, index));
            if !self.spend(16) {
                break;
            }
            let goes_on =
                self.with_bound(variable, value.into(), |this| this.only_if(reached, |this| visit(this, reached)));
            let is_not_stopped = self.terms.implies(reached, goes_on);
            going = self.terms.and(going, is_not_stopped);
        }
        let is_outside = self.terms.not(is_inside);
        self.terms.and(is_outside, has_instances)
    }

    /// Whether some array is long, and none has the unknown length that would put its indices out of reach.
    fn has_long_fixed_arrays(&self) -> bool {
        self.heap.longest as usize >= LEAST_CELLS && self.state.memory.values().all(|object| object.opaque.is_none())
    }

    /// Whether `body` has the bound variable itself for an index, as in `a[i]`.
    fn is_subscript(&self, variable: LocalId, body: ExprId) -> bool {
        let exprs = &self.program.exprs;
        self.program.subexpressions(body).any(|part| {
            let ExprKind::Offset { mut index, .. } = exprs[part].kind else { return false };
            while let ExprKind::Convert(inner) | ExprKind::Narrow(inner) = exprs[index].kind {
                index = inner;
            }
            matches!(exprs[index].kind, ExprKind::Bound(bound) if bound == variable)
        })
    }

    fn exact_index(&mut self, index: u64) -> Exact {
        let term = self.terms.constant(WIDE, index);
        Exact::new(self.terms, term, Scalar::LONG)
    }

    fn is_at_most(&mut self, a: Exact, b: Exact) -> Term {
        self.arithmetic(|it| it.compare(CompareOp::LessOrEqual, a, b))
    }

    pub(super) fn quantify(&mut self, quantifier: Quantifier) -> Term {
        let mut decided = Term::FALSE;
        let unfinished =
            self.unfold(quantifier.variable, [quantifier.low, quantifier.high, quantifier.body], &mut |this, going| {
                let holds = this.number(quantifier.body);
                let decides = if quantifier.for_all { this.terms.not(holds) } else { holds };
                let decides_now = this.terms.and(going, decides);
                decided = this.terms.or(decided, decides_now);
                this.terms.not(decides)
            });
        if self.is_inductive() && unfinished != Term::FALSE {
            let [crashes, decides] = ["rest crashes", "rest decides"].map(|name| {
                let unknown = self.terms.variable(name, Sort::BOOL);
                self.terms.and(unfinished, unknown)
            });
            self.end(End::Crash, crashes);
            decided = self.terms.or(decided, decides);
        } else {
            self.end(End::Cut, unfinished);
        }
        if quantifier.for_all { self.terms.not(decided) } else { decided }
    }

    pub(super) fn exact_fold(&mut self, fold: Fold) -> Exact {
        let mut total = self.exact(fold.empty);
        let unfinished = self.unfold(fold.variable, [fold.low, fold.high, fold.body], &mut |this, going| {
            let term = this.exact(fold.body);
            total = this.arithmetic(|it| {
                let combined = it.binary(fold.op, total, term);
                it.choose(going, combined, total)
            });
            Term::TRUE
        });
        self.end(End::Cut, unfinished);
        total
    }

    /// Of floats, or for the least or the greatest of integers of one type.
    pub(super) fn fold(&mut self, fold: Fold, ty: Scalar) -> Term {
        let mut total = self.number(fold.empty);
        let unfinished = self.unfold(fold.variable, [fold.low, fold.high, fold.body], &mut |this, going| {
            let term = this.number(fold.body);
            let combined = ops::binary(this.terms, fold.op, ty, total, term).term;
            total = this.terms.ite(going, combined, total);
            Term::TRUE
        });
        self.end(End::Cut, unfinished);
        total
    }
}
