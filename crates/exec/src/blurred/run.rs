//! The steps of a blurred run. One that touches nothing blurred is left to the interpreter.

use super::{Blur, Range};
use crate::evaluate::RangeEvaluator;
use crate::{Location, Machine, Next, Occurrence, Outcome, Pointer};
use faultline_ir::{Clause, ExprId, Instr, Place, Scalar, ScanDirective, ScanKind, SiteId, Terminator, Type};

/// A run is lost if it takes this many steps without a halt, as a loop of the library can.
const MAX_STEPS_TO_A_HALT: u64 = 50_000;

/// How a blurred run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// None of the real runs that it stands for passes.
    Fails,
    MayPass,
    /// It does something that ranges cannot follow, so nothing is known.
    Lost,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        if outcome == Outcome::Passed || outcome.has_used_up_a_limit() { Self::Lost } else { Self::Fails }
    }
}

pub enum Halt<'p> {
    /// The run is at a [meeting point](Machine::is_at_meeting_point).
    Meets(Occurrence),
    /// The run has taken one branch, and this copy of it has taken the other.
    Forks(Box<BlurredRun<'p>>),
    Ends(Ending),
}

/// What one step did with blurred values. The locals are those of the frame at `depth`.
#[derive(Clone, Debug)]
pub struct Flow {
    pub depth: usize,
    pub sources: Vec<Location>,
    /// The variable or cell that got a value from the sources.
    pub target: Option<Location>,
    /// Whether the sources may decide how the run goes on, other than through the target.
    pub decides: bool,
}

/// A blurred run. It ignores what is printed, so it may pass where the real runs print something wrong.
#[derive(Clone)]
pub struct BlurredRun<'p> {
    pub machine: Machine<'p>,
    /// How many more conditions it may deviate. One that the ranges leave open goes either way without that.
    pub left: u32,
    has_halted_here: bool,
}

/// A run with what it needs to take steps.
struct Stepper<'a, 'p> {
    machine: &'a mut Machine<'p>,
    blur: &'a Blur,
    reads: Vec<Location>,
    flows: Option<&'a mut Vec<Flow>>,
}

impl<'p> BlurredRun<'p> {
    /// Goes on from the state of a real run, which must have come to its entry function.
    pub fn new(machine: Machine<'p>, left: u32) -> Self {
        Self { machine, left, has_halted_here: false }
    }

    /// Runs to the next halt. What it does with blurred values is added to `flows`, if they are wanted.
    pub fn advance(&mut self, blur: &Blur, flows: Option<&mut Vec<Flow>>) -> Halt<'p> {
        self.try_advancing(blur, flows).unwrap_or_else(Halt::Ends)
    }

    fn try_advancing(&mut self, blur: &Blur, flows: Option<&mut Vec<Flow>>) -> Result<Halt<'p>, Ending> {
        // Taking a branch can end a run at once, by going past the bound.
        self.machine.outcome.map_or(Ok(()), Err)?;
        self.machine.limits.steps = self.machine.steps + MAX_STEPS_TO_A_HALT;
        let mut stepper = Stepper { machine: &mut self.machine, blur, reads: Vec::new(), flows };
        loop {
            let next = stepper.machine.frame().next();
            let Next::Terminator(
                end @ &(Terminator::Branch { site, condition, then, otherwise }
                | Terminator::ShortCircuit { site, condition, then, otherwise }),
            ) = next
            else {
                stepper.step(next)?;
                continue;
            };
            if !std::mem::take(&mut self.has_halted_here) && stepper.machine.is_at_meeting_point() {
                self.has_halted_here = true;
                return Ok(Halt::Meets(stepper.machine.occurrence(site)));
            }
            let truth = stepper.decide(condition, None)?.known();
            let [usual, other] = if truth == Some(0) { [otherwise, then] } else { [then, otherwise] };
            let may_deviate =
                self.left > 0 && matches!(end, Terminator::Branch { .. }) && stepper.machine.is_within_bound();
            if truth.is_some() && !may_deviate {
                stepper.machine.step_to(site, usual)?;
                continue;
            }
            let mut fork = Box::new(Self::new(stepper.machine.clone(), self.left - u32::from(truth.is_some())));
            stepper.machine.outcome = stepper.machine.step_to(site, usual).err();
            fork.machine.outcome = fork.machine.step_to(site, other).err();
            return Ok(Halt::Forks(fork));
        }
    }
}

impl Stepper<'_, '_> {
    fn step(&mut self, next: Next) -> Result<(), Ending> {
        match next {
            Next::Instr(instr) => self.execute(instr),
            Next::Terminator(&Terminator::Return { value, .. }) => self.leave(value),
            Next::Terminator(Terminator::Exit { .. }) => Err(Ending::Lost),
            Next::Terminator(_) => Ok(self.machine.advance(&mut ())?),
        }
    }

    fn execute(&mut self, instr: &Instr) -> Result<(), Ending> {
        match *instr {
            Instr::Assign { site, place, value } | Instr::Hold { site, place, value } => {
                self.assign(site, place, value)?;
            }
            Instr::Check { condition, .. } => self.require(condition, None)?,
            Instr::Print { target: None, .. } => {
                for operand in instr.operands() {
                    let printed = self.decide(operand, None)?;
                    self.refuse_blurred_array(operand, printed.low)?;
                }
            }
            Instr::Call { site, callee, .. } => {
                let values = self.arguments(instr)?;
                self.machine.push_call(site, callee, values)?;
                self.require_all(&self.machine.frame().function.requires, None)?;
                return Ok(self.machine.begin(&mut ())?);
            }
            Instr::Library { site, routine, .. } => {
                let values = self.arguments(instr)?;
                return Ok(self.machine.enter_library(site, routine, values)?);
            }
            Instr::Print { .. } | Instr::Thread { .. } => return Err(Ending::Lost),
            _ => {
                for operand in instr.operands() {
                    match self.known(operand) {
                        // The instruction may skip this operand, so it is left to find the crash for itself.
                        Err(Ending::Fails) => {}
                        value if leaves_cells_unread(instr) => _ = value?,
                        value => self.refuse_blurred_array(operand, value?)?,
                    }
                }
                return Ok(self.machine.advance(&mut ())?);
            }
        }
        self.machine.thread.frame.index += 1;
        Ok(self.machine.count_steps(1, instr.site())?)
    }

    fn assign(&mut self, site: SiteId, place: Place, value: ExprId) -> Result<(), Ending> {
        let ty = self.machine.program.exprs[value].ty;
        let location = match place {
            Place::Local(local) => Location::Local(local),
            Place::Cell(pointer) => Location::Cell(Pointer::from_bits(self.known(pointer)? as u64)),
        };
        let (range, decides) = self.evaluate(None, |evaluator| evaluator.range(value));
        let is_blurred = !self.reads.is_empty();
        let (is_followed, is_allowed) = match location {
            Location::Local(_) => (is_blurred, true),
            Location::Cell(cell) if self.blur.covers_target(self.machine, cell) => (true, ty == Scalar::INT),
            Location::Cell(_) => (false, !is_blurred),
        };
        if is_followed {
            self.report(Some(location), decides);
        }
        let bits = range?.bits(ty).filter(|_| is_allowed).ok_or(Ending::Lost)?;
        Ok(self.machine.store(place, location, bits, site, &mut ())?)
    }

    fn leave(&mut self, value: Option<ExprId>) -> Result<(), Ending> {
        let (program, function) = (self.machine.program, self.machine.frame().function);
        let result = value.map(|value| self.pass(value)).transpose()?.or((function.result != Type::Void).then_some(0));
        let is_entry = self.machine.depth() == 0;
        self.require_all(program.postconditions(function, is_entry), result)?;
        if is_entry {
            let ending = self.blur.judge(self.machine, result, &mut self.reads);
            self.report(None, true);
            return Err(ending);
        }
        if let Some(target) = self.machine.return_to_caller() {
            self.machine.thread.frame.set(target, Some(result.unwrap_or(0)));
        }
        Ok(())
    }

    fn arguments(&mut self, call: &Instr) -> Result<Vec<u64>, Ending> {
        call.operands().into_iter().map(|argument| self.pass(argument)).collect()
    }

    /// The bits of an argument or a result. Flows are not followed from one frame to another, so it counts as deciding.
    fn pass(&mut self, value: ExprId) -> Result<u64, Ending> {
        self.decide(value, None)?.bits(self.machine.program.exprs[value].ty).ok_or(Ending::Lost)
    }

    fn require(&mut self, condition: ExprId, result: Option<u64>) -> Result<(), Ending> {
        if self.decide(condition, result)?.known() == Some(0) { Err(Ending::Fails) } else { Ok(()) }
    }

    fn require_all<'c>(
        &mut self,
        clauses: impl IntoIterator<Item = &'c Clause>,
        result: Option<u64>,
    ) -> Result<(), Ending> {
        clauses.into_iter().try_for_each(|clause| self.require(clause.condition, result))
    }

    /// The interpreter would read the cells of a blurred array as if they were exact.
    fn refuse_blurred_array(&self, operand: ExprId, value: i128) -> Result<(), Ending> {
        let is_pointer = self.machine.program.exprs[operand].ty == Scalar::Pointer;
        let is_blurred = is_pointer && self.blur.covers_target(self.machine, Pointer::from_bits(value as u64));
        if is_blurred { Err(Ending::Lost) } else { Ok(()) }
    }

    fn known(&mut self, expr: ExprId) -> Result<i128, Ending> {
        self.evaluate(None, |evaluator| evaluator.known(expr)).0
    }

    /// Evaluates an expression on which the rest of the run may depend.
    fn decide(&mut self, expr: ExprId, result: Option<u64>) -> Result<Range, Ending> {
        let range = self.evaluate(result, |evaluator| evaluator.range(expr)).0;
        if !self.reads.is_empty() {
            self.report(None, true);
        }
        range
    }

    /// Leaves the blurred reads in `reads`, and also says whether they may decide a crash.
    fn evaluate<T>(&mut self, result: Option<u64>, work: impl FnOnce(&mut RangeEvaluator) -> T) -> (T, bool) {
        self.reads.clear();
        let mut unobserved = ();
        let exact = self.machine.evaluator(result, &mut unobserved);
        let mut evaluator = RangeEvaluator { exact, blur: self.blur, reads: &mut self.reads, is_risky: false };
        let (value, is_risky, steps) = (work(&mut evaluator), evaluator.is_risky, evaluator.exact.steps);
        self.machine.steps += steps;
        (value, is_risky)
    }

    fn report(&mut self, target: Option<Location>, decides: bool) {
        if let Some(flows) = &mut self.flows {
            flows.push(Flow { depth: self.machine.depth(), sources: self.reads.clone(), target, decides });
        }
    }
}

/// Whether an instruction reads nothing of the arrays that it is given, and writes only whole `int`s to them.
fn leaves_cells_unread(instr: &Instr) -> bool {
    let is_plain = |directive: &ScanDirective| match directive {
        ScanDirective::Value { kind, ty, .. } => {
            matches!(kind, ScanKind::Integer { .. } | ScanKind::Token) && *ty == Scalar::INT
        }
        other => !matches!(other, ScanDirective::From(_)),
    };
    match instr {
        Instr::Scan { directives, .. } => directives.iter().all(is_plain),
        other => matches!(other, Instr::Fill { .. } | Instr::Free { .. } | Instr::View { .. }),
    }
}
