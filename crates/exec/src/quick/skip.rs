//! Skips the rounds of a long loop that are sure to be alike: loop acceleration (Boigelot and Wolper, CAV 1994).
//!
//! A variable's *slope* is how much it grows in one round. A first round is run to guess the slopes. A second is run
//! with a slope beside each value. If that bears the guess out, later rounds take the same path until a comparison
//! changes its answer or a number wraps around. So the machine can be put straight into the state that they lead to.

use crate::{ContextId, Location, Machine, Next, Observer, Pointer};
use faultline_ir::{BinaryOp, ExprId, ExprKind, Instr, Place, Scalar, Terminator};
use rustc_hash::FxHashMap;
use std::iter::successors;

/// A round is this many iterations, so that a loop that cycles through 2, 3, 4 or 6 states is skipped too.
const ITERATIONS_A_ROUND: u32 = 12;
const MAX_STEPS_A_ROUND: u64 = 4_000;
/// A try takes slow steps, so it is not made on a loop that has yet to go round this often.
const LEAST_ITERATIONS: u32 = 2 * ITERATIONS_A_ROUND;

impl<'p> Machine<'p> {
    /// Tries to skip rounds of the busiest loop. Returns `None` if it skipped nothing, though it may have run some
    /// iterations to find that out.
    pub(super) fn skip_rounds(&mut self, observer: &mut dyn Observer) -> Option<()> {
        if !self.is_left_alone() {
            return None;
        }
        self.iterate(self.busiest_loop()?, 1, observer, Self::is_plain_step)?;
        let earlier = self.clone();
        self.iterate(self.frame().context, ITERATIONS_A_ROUND, observer, Self::is_plain_step)?;
        let (start, block) = (self.steps, self.frame().block);
        let mut round =
            Round { earlier, guessed: FxHashMap::default(), written: FxHashMap::default(), alike: i128::MAX };
        self.iterate(self.frame().context, ITERATIONS_A_ROUND, observer, |machine| round.follow(machine))?;
        if self.frame().block != block || !round.bears_out_guesses(self) {
            return None;
        }
        // The last of the rounds that are alike is not skipped. Running it is what records how long the loop has
        // become.
        let steps = self.steps - start;
        let allowed = self.limits.steps.min(u32::MAX.into()).checked_sub(self.steps)?.checked_div(steps)?;
        let rounds = (round.alike.min(allowed.into()) as u32).checked_sub(1).filter(|&rounds| rounds > 1)?;
        for (&location, &(ty, slope)) in round.written.iter().filter(|(_, (_, slope))| *slope != 0) {
            let value = ty.truncate((self.number_at(location, ty) + slope * i128::from(rounds)) as u64);
            match location {
                Location::Local(local) => self.thread.frame.set(local, Some(value)),
                Location::Cell(pointer) => self.memory.fill(pointer, &[value]),
            }
        }
        self.steps += steps * u64::from(rounds);
        self.skipped_steps += steps * u64::from(rounds);
        self.thread.frame.context = self.contexts().later_iteration(self.frame().context, rounds * ITERATIONS_A_ROUND);
        Some(())
    }

    /// A round with any other step is never skipped, and library code may be long. So the try ends before such a step.
    fn is_plain_step(&self) -> Option<()> {
        let is_plain = match self.frame().next() {
            Next::Instr(instr) => {
                matches!(instr, Instr::Assign { .. } | Instr::Hold { .. } | Instr::Declare { .. } | Instr::Check { .. })
            }
            Next::Terminator(end) => end.successors().next().is_some(),
        };
        is_plain.then_some(())
    }

    /// Finds the loop around the next step, in the current function, that has gone round most often. Returns its
    /// current iteration, if it has gone round often enough.
    fn busiest_loop(&self) -> Option<ContextId> {
        let contexts = self.contexts();
        let around = successors(Some(self.frame().context), |&inner| Some(contexts.parent(inner)));
        let (iteration, context) = around.map_while(|context| Some((contexts.iteration(context)?, context))).max()?;
        (iteration >= LEAST_ITERATIONS).then_some(context)
    }

    /// Runs to the start of the `count`th iteration after `from`, unless `before_step` gives up.
    fn iterate(
        &mut self,
        from: ContextId,
        count: u32,
        observer: &mut dyn Observer,
        mut before_step: impl FnMut(&Self) -> Option<()>,
    ) -> Option<()> {
        let goal = self.contexts().later_iteration(from, count);
        for _ in 0..MAX_STEPS_A_ROUND {
            before_step(self)?;
            if self.step(observer).is_some() {
                break;
            } else if self.frame().context == goal {
                return Some(());
            }
        }
        None
    }

    fn number_at(&self, location: Location, ty: Scalar) -> i128 {
        let bits = match location {
            Location::Local(local) => self.frame().local(local),
            Location::Cell(pointer) => self.memory.read(pointer).ok(),
        };
        ty.integer(ty.truncate(bits.unwrap_or(0)))
    }

    fn number_of(&self, expr: ExprId) -> Option<i128> {
        Some(self.program.exprs[expr].ty.integer(self.evaluate(expr, None, &mut ()).ok()?))
    }
}

/// A round that is run with slopes. Its methods give `None` for whatever they cannot follow.
struct Round<'p> {
    /// The machine one round before this one began.
    earlier: Machine<'p>,
    /// Each location that the round read before writing it, with its type, its guessed slope, and the value that was
    /// read.
    guessed: FxHashMap<Location, ((Scalar, i128), i128)>,
    /// Each location that the round wrote, with the type and the slope of its new value.
    written: FxHashMap<Location, (Scalar, i128)>,
    /// How many later rounds are sure to go as this one has so far.
    alike: i128,
}

impl Round<'_> {
    fn follow(&mut self, machine: &Machine) -> Option<()> {
        let (location, written) = match machine.frame().next() {
            Next::Instr(&(Instr::Assign { place, value, .. } | Instr::Hold { place, value, .. })) => {
                (self.location(machine, place)?, (machine.program.exprs[value].ty, self.slope(machine, value)?))
            }
            Next::Instr(&Instr::Declare { local, cells: None, .. }) if machine.case.uninitialised.is_empty() => {
                (Location::Local(local), (machine.frame().function.locals[local].ty.scalar()?, 0))
            }
            Next::Instr(&Instr::Check { condition, .. })
            | Next::Terminator(&(Terminator::Branch { condition, .. } | Terminator::ShortCircuit { condition, .. })) => {
                return self.steady(machine, condition);
            }
            Next::Terminator(Terminator::Jump { .. }) => return Some(()),
            _ => return None,
        };
        self.written.insert(location, written);
        Some(())
    }

    fn bears_out_guesses(&self, machine: &Machine) -> bool {
        self.guessed.iter().all(|(&location, &(guess @ (ty, slope), then))| {
            machine.number_at(location, ty) == then + slope && self.written.get(&location).is_none_or(|&it| it == guess)
        })
    }

    fn location(&mut self, machine: &Machine, place: Place) -> Option<Location> {
        Some(match place {
            Place::Local(local) => Location::Local(local),
            Place::Cell(pointer) => {
                self.steady(machine, pointer)?;
                Location::Cell(Pointer::from_bits(machine.evaluate(pointer, None, &mut ()).ok()?))
            }
        })
    }

    /// Gives up unless an expression has the same value in every round.
    fn steady(&mut self, machine: &Machine, expr: ExprId) -> Option<()> {
        (self.slope(machine, expr)? == 0).then_some(())
    }

    /// How much an expression grows from one round to the next. It recurses as deep as the interpreter does.
    fn slope(&mut self, machine: &Machine, id: ExprId) -> Option<i128> {
        let expr = &machine.program.exprs[id];
        let is_integer = matches!(expr.ty, Scalar::Int { .. } | Scalar::Integer);
        let slope = match expr.kind {
            ExprKind::Read(place) => self.read(machine, place, expr.ty)?,
            ExprKind::Binary(BinaryOp::Add, a, b) => self.slope(machine, a)? + self.slope(machine, b)?,
            ExprKind::Binary(BinaryOp::Subtract, a, b) => self.slope(machine, a)? - self.slope(machine, b)?,
            ExprKind::Binary(BinaryOp::Multiply, a, b) => match (self.slope(machine, a)?, self.slope(machine, b)?) {
                (0, slope) => slope.checked_mul(machine.number_of(a)?)?,
                (slope, 0) => slope.checked_mul(machine.number_of(b)?)?,
                _ => return None,
            },
            ExprKind::Convert(a) if is_integer => self.slope(machine, a)?,
            ExprKind::Convert(a) if expr.ty == Scalar::Bool => {
                let slope = self.slope(machine, a)?;
                self.keep_sign(machine.number_of(a)?, slope)
            }
            ExprKind::Compare(_, a, b) => {
                let slope = self.slope(machine, a)? - self.slope(machine, b)?;
                self.keep_sign(machine.number_of(a)? - machine.number_of(b)?, slope)
            }
            ExprKind::Logic { op, left, .. } if (machine.number_of(left)? != 0) != op.continues_on() => {
                self.slope(machine, left)?
            }
            ExprKind::StringLength(_) | ExprKind::Quantifier(_) | ExprKind::Old(_) | ExprKind::Fold(_) => return None,
            ExprKind::Let { .. } | ExprKind::Apply { .. } | ExprKind::Room { .. } | ExprKind::Assignable(_) => {
                return None;
            }
            _ => {
                for operand in expr.kind.operands() {
                    self.steady(machine, operand)?;
                }
                0
            }
        };
        if slope != 0 {
            let ((least, greatest), number) = (expr.ty.range(), machine.number_of(id).filter(|_| is_integer)?);
            let room = if slope > 0 { greatest - number } else { least - number };
            self.alike = self.alike.min(room / slope);
        }
        (self.alike > 0).then_some(slope)
    }

    fn read(&mut self, machine: &Machine, place: Place, ty: Scalar) -> Option<i128> {
        let location = self.location(machine, place)?;
        let (held, slope) = self.written.get(&location).copied().unwrap_or_else(|| {
            let now = machine.number_at(location, ty);
            self.guessed.entry(location).or_insert(((ty, now - self.earlier.number_at(location, ty)), now)).0
        });
        (held == ty).then_some(slope)
    }

    /// Lowers `alike` to the rounds in which the difference of two compared numbers keeps its sign. In those the
    /// comparison always has the same answer, so its slope, which is returned, is 0.
    fn keep_sign(&mut self, difference: i128, slope: i128) -> i128 {
        if slope != 0 && difference.signum() != slope.signum() {
            self.alike = self.alike.min((difference.abs() - 1) / slope.abs());
        }
        0
    }
}
