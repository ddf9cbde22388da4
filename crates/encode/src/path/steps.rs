//! What each step of the machine adds to the system.

use super::evaluate::{Crash, Evaluated, Evaluator};
use super::shadow::{FrameShadow, Shadow, Value};
use super::{Assignment, Encoding, Goal, MAX_TERMS, Options, Target, WORK_A_STEP};
use faultline_exec::{Event, Fault, Location, Machine, Next, Occurrence, Origin, Outcome, Pointer, ThreadId};
use faultline_ir::{ExprId, Instr, Place, Role, Scalar, SiteId, Terminator};
use faultline_solver::{Budget, Definition, Exhausted, Term};
use rustc_hash::FxHashMap;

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
    /// How many values library code has assigned for each of the user's calls.
    assigned_by_library: FxHashMap<Occurrence, u32>,
    /// While dependences are traced, this stands for the conditions that the running library code has met.
    pub(super) way: Term,
    /// Likewise, what each printed string was made from, after the place in the output at which it ends.
    pub(super) texts: Vec<(usize, Term)>,
    /// The way that the running library code went at its latest test of a term, and at the one that made it throw.
    pub(super) last_turn: Option<Term>,
    pub(super) cause: Option<Term>,
    /// For each function of the library that has been asked about, whether it reads input.
    pub(super) readers: FxHashMap<faultline_ir::FuncId, bool>,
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
            assigned_by_library: FxHashMap::default(),
            way: Term::TRUE,
            texts: Vec::new(),
            last_turn: None,
            cause: None,
            readers: FxHashMap::default(),
        }
    }

    /// Encodes the path to its end.
    pub(super) fn run(mut self, budget: &Budget) -> Result<Self, Exhausted> {
        let mut terms = 0;
        while self.step() && !self.is_contract_too_large {
            // A step through references makes many more terms than an ordinary one.
            let made =
                (self.encoding.terms.count() - std::mem::replace(&mut terms, self.encoding.terms.count())) as u64;
            budget.spend(if self.shadow.references.borrow().is_empty() {
                WORK_A_STEP
            } else {
                WORK_A_STEP + 4 * made
            })?;
            if terms > MAX_TERMS {
                return Err(Exhausted::Terms);
            }
        }
        self.encoding.has_unfollowed = self.shadow.has_unfollowed.get();
        if self.is_contract_too_large { Err(Exhausted::Contract) } else { Ok(self) }
    }

    /// False once the path has ended.
    fn step(&mut self) -> bool {
        if self.machine.outcome().is_some() {
            return false;
        }
        let way = if self.machine.is_in_library() { self.way } else { Term::TRUE };
        if !self.machine.is_in_library() {
            (self.last_turn, self.cause) = (None, None);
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
        self.checks.extend(Some(way).filter(|&way| has_failed && way != Term::TRUE));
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
        self.machine.step_inside(&mut |event, _: &Machine| match event {
            Event::Store { location: Location::Local(local), .. } => {
                shadow.frame_mut(thread, depth).locals.remove(&local);
            }
            Event::Store { location: Location::Cell(pointer), .. } => drop(shadow.cells.remove(&pointer)),
            Event::Output { bytes, .. } => written.push(bytes),
            _ => {}
        });
        written
    }

    /// Counts an assignment as the machine does. Returns its occurrence, and how many that has made before it.
    pub(super) fn next_assignment(&mut self, site: SiteId) -> (Occurrence, u32) {
        let at = self.machine.occurrence(site);
        if self.machine.is_in_library() {
            let count = self.assigned_by_library.entry(at).or_default();
            return (at, std::mem::replace(count, *count + 1));
        }
        (at, self.encoding.assignments.last().filter(|last| last.at == at).map_or(0, |last| last.nth + 1))
    }

    /// Makes an assignment a soft constraint, with the demands so far, and returns the term for its value.
    pub(super) fn define(&mut self, site: SiteId, target: Target, ty: Scalar, value: Value) -> Term {
        let (at, nth) = self.next_assignment(site);
        if self.is_private(target) || self.is_reading_input() {
            return value.term;
        }
        if ty == Scalar::Pointer {
            return self.define_pointer((at, nth), target, value);
        }
        if (self.options.is_trusted)(at.site) {
            self.encoding.system.hard.append(&mut self.demands);
            return value.term;
        }
        let term = self.by_this_way(value.term);
        self.add_soft(Assignment { at, nth, target, ty, was: value.bits, choices: Vec::new() }, term)
    }

    /// Like [`Self::define`], for an argument, a result or a size. In library code those are no assignments.
    pub(super) fn pass(&mut self, site: SiteId, target: Target, ty: Scalar, value: Value) -> Term {
        if self.machine.is_in_library() { self.by_this_way(value.term) } else { self.define(site, target, ty, value) }
    }

    /// Whether a cell is one that library code keeps for itself.
    fn is_private(&self, target: Target) -> bool {
        match target {
            Target::Cell(_, Origin::Local(function, _), _) => {
                self.machine.program.functions[function].role == Role::Library
            }
            Target::Cell(_, Origin::Global(global), _) => {
                self.machine.is_in_library() && !self.machine.program.globals[global].is_variable
            }
            _ => false,
        }
    }

    /// Adds a soft constraint that a new variable equals `value`, and returns the variable.
    pub(super) fn add_soft(&mut self, assignment: Assignment, value: Term) -> Term {
        let Encoding { terms, system, assignments, .. } = &mut self.encoding;
        let demand = terms.all(self.demands.drain(..));
        let variable = terms.variable(format!("x{}", system.soft.len() + 1), terms.sort(value));
        system.soft.push(Definition { variable, value, demand });
        assignments.push(assignment);
        variable
    }

    fn instruction(&mut self, instr: &'a Instr) -> Evaluated<()> {
        let here = self.here();
        match *instr {
            Instr::Assign { site, place, value } => return self.assign(Some(site), place, value),
            Instr::Hold { place, value, .. } => return self.assign(None, place, value),
            Instr::Call { callee, ref arguments, .. } => return self.call(callee, arguments),
            Instr::Library { routine, ref arguments, .. } => return self.call_library(routine, arguments),
            Instr::Allocate { site, target, bytes, old, .. } => return self.allocate(site, target, bytes, old),
            Instr::Free { pointer, .. } => drop(self.evaluate(|evaluator| evaluator.fixed(pointer))?),
            Instr::PrintTo { site, room, ref pieces, .. } => return self.print_to(site, room, pieces),
            Instr::Scan { .. } if let Some(text) = instr.scanned_string() => {
                let start = Pointer::from_bits(self.evaluate(|evaluator| evaluator.fixed(text))?);
                let characters = self.evaluate(|evaluator| evaluator.characters(start));
                self.advance_unfollowed("sscanf", characters);
                return Ok(());
            }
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
            Instr::New { class, .. } => self.note_new_object(class),
            Instr::Nondet { .. } | Instr::Thread { .. } | Instr::View { .. } => {}
        }
        self.advance();
        Ok(())
    }

    pub(super) fn check(&mut self, holds: Term) {
        self.checks.push(holds);
        self.checks.append(&mut self.demands);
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
                } else if self.machine.is_in_library() {
                    let value = self.value(condition)?;
                    if self.encoding.terms.as_constant(value.term).is_none() {
                        self.last_turn =
                            Some(if value.bits != 0 { value.term } else { self.encoding.terms.not(value.term) });
                    }
                    self.note_way(value.term);
                }
            }
            Terminator::Throw { .. } => self.throw(),
            Terminator::Return { site, value } => return self.leave(site, value),
            Terminator::Jump { .. } | Terminator::Exit { .. } | Terminator::Error { .. } => {}
        }
        self.advance();
        Ok(())
    }
}
