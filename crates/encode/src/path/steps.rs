//! What each step of the machine adds to the system.

use super::evaluate::{Crash, Evaluated, Evaluator};
use super::shadow::{FrameShadow, Shadow, Value};
use super::{Assignment, Encoding, Goal, Options, Printed, Target};
use crate::ops;
use faultline_exec::{Event, Fault, Location, Machine, Next, Outcome, ThreadId};
use faultline_ir::{Conversion, ExprId, Instr, Place, PrintPiece, Scalar, SiteId, Terminator};
use faultline_solver::{Definition, Term};

pub(super) struct Encoder<'a> {
    pub(super) machine: Machine<'a>,
    pub(super) options: Options<'a>,
    pub(super) shadow: Shadow,
    pub(super) encoding: Encoding,
    /// The demands of the expressions evaluated since the last constraint.
    pub(super) demands: Vec<Term>,
    /// The checks of this step, which are hard if it fails.
    checks: Vec<Term>,
    pub(super) is_contract_too_large: bool,
}

impl<'a> Encoder<'a> {
    pub(super) fn new(machine: Machine<'a>, options: Options<'a>) -> Self {
        let (shadow, encoding) = Default::default();
        Self {
            machine,
            options,
            shadow,
            encoding,
            demands: Vec::new(),
            checks: Vec::new(),
            is_contract_too_large: false,
        }
    }

    /// False once the path has ended.
    pub(super) fn step(&mut self) -> bool {
        if self.machine.outcome().is_some() {
            return false;
        }
        let encoded = match self.machine.frame().next() {
            Next::Instr(instr) => self.instruction(instr),
            Next::Terminator(terminator) => self.terminator(terminator),
        };
        if let Err(Crash(check)) = encoded {
            self.checks = vec![check];
            self.checks.append(&mut self.demands);
        }
        let fault = self.machine.outcome().and_then(Outcome::failure).map(|failure| failure.fault);
        let has_failed = encoded.is_err() || fault.is_some_and(|fault| fault != Fault::WrongOutput);
        if has_failed && self.checks.is_empty() {
            self.checks.push(self.encoding.terms.boolean(false));
        }
        if self.options.goal == Goal::WholeRun || (self.options.goal == Goal::Check && has_failed) {
            self.encoding.system.hard.append(&mut self.checks);
        }
        self.checks.clear();
        self.demands.clear();
        encoded.is_ok() && (self.options.goal != Goal::Deviations || !self.machine.pending_deviations().is_empty())
    }

    pub(super) fn evaluate<T>(&mut self, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let mut evaluator = Evaluator::new(&mut self.encoding.terms, &self.machine, &self.shadow, self.options);
        let result = work(&mut evaluator);
        self.demands.append(&mut evaluator.demands);
        self.is_contract_too_large |= evaluator.is_contract_too_large;
        result
    }

    pub(super) fn value(&mut self, expr: ExprId) -> Evaluated {
        self.evaluate(|evaluator| evaluator.value(expr))
    }

    pub(super) fn fixed_integer(&mut self, expr: ExprId) -> Evaluated<i128> {
        Ok(self.machine.program.exprs[expr].ty.integer(self.evaluate(|evaluator| evaluator.fixed(expr))?))
    }

    pub(super) fn ty(&self, expr: ExprId) -> Scalar {
        self.machine.program.exprs[expr].ty
    }

    pub(super) fn here(&self) -> (ThreadId, usize) {
        (self.machine.thread_id(), self.machine.depth())
    }

    pub(super) fn frame(&mut self, (thread, depth): (ThreadId, usize)) -> &mut FrameShadow {
        self.shadow.frame_mut(thread, depth)
    }

    /// Steps the machine. Whatever it stores is a constant, until the caller says otherwise.
    pub(super) fn advance(&mut self) -> Vec<std::ops::Range<usize>> {
        let ((thread, depth), shadow, mut written) = (self.here(), &mut self.shadow, Vec::new());
        self.machine.step(&mut |event, _: &Machine| match event {
            Event::Store { location: Location::Local(local), .. } => {
                shadow.frame_mut(thread, depth).locals.remove(&local);
            }
            Event::Store { location: Location::Cell(pointer), .. } => drop(shadow.cells.remove(&pointer)),
            Event::Output { bytes, .. } => written.push(bytes),
            _ => {}
        });
        written
    }

    /// Makes an assignment a soft constraint, with the demands so far, and returns its variable. Pointers are hard.
    pub(super) fn define(&mut self, site: SiteId, target: Target, ty: Scalar, value: Value) -> Term {
        if ty == Scalar::Pointer {
            self.demands.clear();
            return value.term;
        }
        if (self.options.is_trusted)(site) {
            self.encoding.system.hard.append(&mut self.demands);
            return value.term;
        }
        let encoding = &mut self.encoding;
        let demand = encoding.terms.all(self.demands.drain(..));
        let variable = ops::variable(&mut encoding.terms, ty, format!("x{}", encoding.system.soft.len() + 1));
        encoding.system.soft.push(Definition { variable, value: value.term, demand });
        let at = self.machine.occurrence(site);
        let nth = encoding.assignments.last().filter(|last| last.at == at).map_or(0, |last| last.nth + 1);
        encoding.assignments.push(Assignment { at, nth, target, ty, was: value.bits });
        variable
    }

    fn instruction(&mut self, instr: &'a Instr) -> Evaluated<()> {
        let here = self.here();
        match *instr {
            Instr::Assign { site, place, value } => return self.assign(Some(site), place, value),
            Instr::Hold { place, value, .. } => return self.assign(None, place, value),
            Instr::Call { callee, ref arguments, .. } => return self.call(callee, arguments),
            Instr::Print { site, ref pieces, .. } => return self.print(site, pieces),
            Instr::NewArray { site, target, ref lengths, .. } => return self.new_array(site, target, lengths),
            Instr::CopyRange { target, array, from, to, .. } => return self.copy_range(target, array, from, to),
            Instr::Fill { site, array, from, to, value } => return self.fill(site, array, [from, to], value),
            Instr::Check { condition, .. } => {
                let holds = self.value(condition)?;
                self.check(holds.term);
            }
            Instr::Declare { local, .. } => drop(self.frame(here).locals.remove(&local)),
            Instr::Scan { ref directives, .. } => {
                for directive in directives {
                    if let faultline_ir::ScanDirective::Value { ty, place: Some(Place::Cell(pointer)), .. } = *directive
                    {
                        // A directive that is never reached may name a bad cell, so only the machine knows if this crashes.
                        let address = self.evaluate(|evaluator| evaluator.address(pointer, ty));
                        self.checks.extend(address.err().map(|Crash(check)| check));
                    }
                }
            }
            Instr::Nondet { .. } | Instr::Thread { .. } => {}
        }
        self.advance();
        Ok(())
    }

    pub(super) fn check(&mut self, holds: Term) {
        self.checks.push(holds);
        self.checks.append(&mut self.demands);
    }

    fn print(&mut self, site: SiteId, pieces: &[PrintPiece]) -> Evaluated<()> {
        let mut numbers = Vec::new();
        for piece in pieces {
            numbers.push(match *piece {
                PrintPiece::Value { value, format } if format.conversion != Conversion::String => {
                    let (ty, number) = (self.ty(value), self.value(value)?);
                    if format.needs_code_point(ty) {
                        let is_code_point = ops::is_code_point(&mut self.encoding.terms, number.term);
                        if number.bits > char::MAX.into() {
                            return Err(Crash(is_code_point));
                        }
                        self.demands.push(is_code_point);
                    }
                    // Without an expected output, nothing could be mended by printing another number.
                    let is_judged = self.machine.case().expected.stdout.is_some();
                    let term = if is_judged { self.define(site, Target::Result, ty, number) } else { number.term };
                    Some((term, ty, format))
                }
                _ => None,
            });
        }
        let at = self.machine.occurrence(site);
        if self.machine.case().expected.stdout.is_some() && self.options.goal != Goal::Deviations {
            self.encoding.output_demands.append(&mut self.demands);
        }
        let pieces = self.advance().into_iter().zip(numbers);
        self.encoding.printed.extend(pieces.map(|(bytes, number)| Printed { at, bytes, number }));
        Ok(())
    }

    fn terminator(&mut self, terminator: &Terminator) -> Evaluated<()> {
        match *terminator {
            Terminator::Branch { site, condition, .. } | Terminator::ShortCircuit { site, condition, .. } => {
                let is_branch = matches!(terminator, Terminator::Branch { .. });
                let deviates = is_branch && self.machine.pending_deviations().contains(&self.machine.occurrence(site));
                let is_hard = self.options.goal == Goal::WholeRun || deviates;
                if is_hard || self.machine.evaluate(condition, None, &mut ()).is_err() {
                    let value = self.value(condition)?;
                    let taken = (value.bits != 0) != deviates;
                    self.encoding.system.hard.push(if taken {
                        value.term
                    } else {
                        self.encoding.terms.not(value.term)
                    });
                    self.encoding.system.hard.append(&mut self.demands);
                }
            }
            Terminator::Return { site, value } => return self.leave(site, value),
            Terminator::Jump { .. } | Terminator::Exit { .. } | Terminator::Error { .. } => {}
        }
        self.advance();
        Ok(())
    }
}
