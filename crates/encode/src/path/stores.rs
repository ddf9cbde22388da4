//! Assignments to variables and cells, and operations on whole arrays.

use super::Target;
use super::evaluate::Evaluated;
use super::memory::Address;
use super::shadow::{Held, Value};
use super::steps::Encoder;
use crate::ops;
use faultline_exec::{Origin, Pointer};
use faultline_ir::{CompareOp, ExprId, LocalId, Place, Scalar, SiteId};
use faultline_solver::Term;

impl Encoder<'_> {
    /// `site` is absent for a value that is only held.
    pub(super) fn assign(&mut self, site: Option<SiteId>, place: Place, expr: ExprId) -> Evaluated<()> {
        let (ty, here) = (self.ty(expr), self.here());
        match place {
            Place::Local(local) => {
                let (value, target) = (self.value(expr)?, Target::Local(self.machine.frame().id, local));
                let term = site.map_or(value.term, |site| self.define(site, target, ty, value));
                let demand = (!self.demands.is_empty()).then(|| self.encoding.terms.all(self.demands.drain(..)));
                self.advance();
                self.frame(here).locals.insert(local, Held { term, demand });
            }
            Place::Cell(pointer) => {
                // As in the machine, a crash of the value comes before the bounds check.
                let value = self.value(expr);
                let address = self.evaluate(|evaluator| evaluator.address(pointer, ty));
                let (value, address) = (value?, address?);
                let origin =
                    self.machine.memory().object(address.pointer.object).map_or(Origin::Input, |object| object.origin);
                let term = match site {
                    Some(site) => self.define(site, Target::Cell(pointer, origin, address.pointer), ty, value),
                    None => self.by_this_way(value.term),
                };
                let stored = self.stored(address, ty, Value { term, ..value });
                self.advance();
                self.shadow.cells.extend(stored);
            }
        }
        Ok(())
    }

    /// The cells that a store may change, with their new contents.
    fn stored(&mut self, address: Address, ty: Scalar, value: Value) -> Vec<(Pointer, Term)> {
        let term = value.term;
        if let Some(cases) = address.cases {
            let updated = |&(is_chosen, bits): &(Term, u64)| {
                let cell = Pointer::from_bits(bits);
                self.evaluate(|evaluator| {
                    let (old, is_other) = (evaluator.cell(cell, ty), evaluator.terms.not(is_chosen));
                    let on_run = if cell == address.pointer { value.bits } else { old.bits };
                    (cell, evaluator.one_of(&[(is_chosen, value), (is_other, old)], ty, on_run).term)
                })
            };
            return cases.iter().map(updated).collect();
        }
        let Some(offset) = address.free else { return vec![(address.pointer, term)] };
        self.evaluate(|evaluator| {
            let cells = evaluator.cells_like(address.pointer, ty).into_iter();
            let updated = cells.map(|cell| {
                let (chosen, old) = (evaluator.is_at(offset, cell), evaluator.cell(cell, ty));
                (cell, evaluator.terms.ite(chosen, term, old.term))
            });
            updated.collect()
        })
    }

    pub(super) fn new_array(&mut self, site: SiteId, target: LocalId, lengths: &[ExprId]) -> Evaluated<()> {
        let mut outermost = None;
        for &length in lengths {
            let (ty, value) = (self.ty(length), self.value(length)?);
            let term = if outermost.is_none() { self.pass(site, Target::Length, ty, value) } else { value.term };
            let terms = &mut self.encoding.terms;
            let term =
                ops::convert_by(terms, self.machine.program.semantics().float_to_integer, ty, Scalar::LONG, term);
            outermost.get_or_insert(term);
            let zero = ops::constant(terms, Scalar::LONG, 0);
            let is_possible = ops::compare(terms, CompareOp::GreaterOrEqual, Scalar::LONG, term, zero);
            self.check(is_possible);
        }
        self.advance();
        if let (Some(array), Some(length)) = (self.machine.frame().local(target), outermost) {
            self.shadow.lengths.insert(Pointer::from_bits(array).object, length);
        }
        Ok(())
    }

    pub(super) fn copy_range(&mut self, target: LocalId, array: ExprId, from: ExprId, to: ExprId) -> Evaluated<()> {
        let source = Pointer::from_bits(self.evaluate(|evaluator| evaluator.fixed(array))?);
        let (from, to) = (self.fixed_integer(from)?, self.fixed_integer(to)?);
        self.advance();
        if let (None, Some(copy)) = (self.machine.outcome(), self.machine.frame().local(target)) {
            for index in from..to {
                let term = self.shadow.cells.get(&source.moved(index)).copied();
                self.shadow.cells.extend(term.map(|term| (Pointer::from_bits(copy).moved(index - from), term)));
            }
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, site: SiteId, array: ExprId, [from, to]: [ExprId; 2], expr: ExprId) -> Evaluated<()> {
        let start = Pointer::from_bits(self.evaluate(|evaluator| evaluator.fixed(array))?);
        let (from, to, value) = (self.fixed_integer(from)?, self.fixed_integer(to)?, self.value(expr)?);
        let term = self.define(site, Target::Cells(array), self.ty(expr), value);
        self.advance();
        if self.machine.outcome().is_none() {
            self.shadow.cells.extend((from..to).map(|index| (start.moved(index), term)));
        }
        Ok(())
    }
}
