//! Seeded inputs for the entry: small ones first, then larger ones with the program's own constants.

mod domain;
mod precondition;
mod shapes;
mod streams;

pub(crate) use domain::Domain;
pub(crate) use shapes::Shapes;

use crate::base::session::Session;
use faultline_exec::{Case, Event, Limits, Location, Machine, Object, Outcome, ops};
use faultline_ir::{ExprKind, Program, Scalar, Type};
use faultline_solver::Budget;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

/// A generated run is stopped after this many steps.
pub(crate) const SHORT_RUN: u64 = 20_000;
/// How far from zero the numbers of an input may go. Each size is used for two inputs in turn, and after the last one
/// sizes are picked at random.
const SIZES: [i128; 16] = [0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 5, 5, 8, 8, 12];
const TRIES_A_CASE: usize = 8;

/// Generates up to `count` different inputs that meet the precondition and the assumptions. They carry no expected
/// result or output.
pub(crate) fn cases(session: &Session, count: usize, budget: &Budget) -> Vec<Case> {
    if session.runs_unit_tests() {
        return session.unit_trials().into_iter().take(count).map(|trial| trial.case).collect();
    }
    let mut generator = Generator::new(session);
    let (mut seen, mut cases) = (FxHashSet::default(), Vec::new());
    for _ in 0..count * TRIES_A_CASE {
        if cases.len() == count || budget.check().is_err() {
            break;
        }
        if let Some(case) = generator.allowed_case(budget)
            && seen.insert(case.clone())
        {
            cases.push(case);
        }
    }
    cases
}

/// How a run ended within a number of steps, or within the request's own limit if that is lower.
#[derive(Clone, Copy)]
pub(crate) struct Glimpse {
    pub(crate) outcome: Outcome,
    pub(crate) overflowed: bool,
    /// Whether its own code read a cell of a block that nothing had written. A real run finds anything there, and this one 0.
    pub(crate) read_unwritten: bool,
    /// Whether it read anything that had no value, in a language where a real run could then find any.
    pub(crate) read_unset: bool,
}

/// A step of a contract takes longer than one of code, since none of the interpreter's shortcuts apply to it.
const WORK_A_CONTRACT_STEP: u64 = 3;

impl Glimpse {
    pub(crate) fn of(session: &Session, case: &Case, steps: u64) -> Self {
        let (mut overflowed, steps) = (false, steps.min(session.limits().steps));
        let mut machine = session.interpreter.start(session.entry, case, Limits { steps, ..Limits::default() });
        let (mut read_unwritten, mut read_unset) = (false, false);
        let outcome = machine.run_quickly(&mut |event, machine: &Machine| match event {
            Event::Overflow(_) => overflowed = true,
            Event::Uninitialised { location, .. } => {
                read_unset = true;
                if let (Location::Cell(cell), false) = (location, machine.is_in_library()) {
                    read_unwritten |= machine.memory().object(cell.object).is_some_and(Object::is_block);
                }
            }
            Event::UninitialisedInContract => read_unset = true,
            _ => {}
        });
        read_unset &= session.program.semantics().unset_variables_hold_anything;
        session.charge(machine.steps() + WORK_A_CONTRACT_STEP * machine.contract_steps());
        Self { outcome, overflowed, read_unwritten, read_unset }
    }

    /// Whether a limit stopped the run. Such a run may merely be long, and not wrong.
    pub(crate) fn is_long(self) -> bool {
        self.outcome.failure().is_some_and(|failure| failure.fault.is_endless())
    }
}

pub(crate) struct Generator<'s> {
    session: &'s Session<'s>,
    shapes: Shapes,
    numbers: Numbers,
    drawn: usize,
    has_mended: bool,
}

impl<'s> Generator<'s> {
    pub(crate) fn new(session: &'s Session<'s>) -> Self {
        let random = ChaCha8Rng::seed_from_u64(session.request.seed);
        let numbers = Numbers { random, constants: constants(session.program), size: 0, range: None };
        Self { session, shapes: Shapes::of(session), numbers, drawn: 0, has_mended: false }
    }

    /// Keeps every whole number of the inputs in `low..=high`.
    pub(crate) fn within(mut self, range: Option<(i128, i128)>) -> Self {
        self.numbers.range = range;
        self
    }

    /// Generates the next input, whether or not the precondition allows it. Returns `None` if the input would be too
    /// long.
    pub(crate) fn case(&mut self) -> Option<Case> {
        let case = self.arguments(false)?;
        streams::supply(self.session, case, &mut self.numbers)
    }

    /// Generates the next input that the precondition allows. If a few random tries all break it, the solver mends one.
    /// Returns `None` if that does not help either.
    pub(crate) fn allowed_case(&mut self, budget: &Budget) -> Option<Case> {
        let is_allowed =
            |case: &Case| !matches!(Glimpse::of(self.session, case, SHORT_RUN).outcome, Outcome::Excluded(_));
        for _ in 0..TRIES_A_CASE {
            if let Some(case) = self.case()
                && is_allowed(&case)
            {
                return Some(case);
            }
        }
        // The first input that the solver mends has the shortest arrays that the precondition allows.
        let is_first = !self.has_mended;
        self.has_mended = true;
        let wish = self.arguments(is_first)?;
        let case = precondition::nearest(self.session, &self.shapes, &wish, &mut self.numbers, budget)?;
        streams::supply(self.session, case, &mut self.numbers).filter(is_allowed)
    }

    fn arguments(&mut self, is_shortest: bool) -> Option<Case> {
        let numbers = &mut self.numbers;
        numbers.size = SIZES.get(self.drawn / 2).copied().unwrap_or_else(|| numbers.pick(&[3, 6, 12, 12, 30]));
        self.drawn += 1;
        let longest = if is_shortest { 0 } else { numbers.size.min(8) as u32 };
        let extra: Vec<_> = (0..self.shapes.dimensions()).map(|_| numbers.random.random_range(0..=longest)).collect();
        self.shapes.fitting_case(&extra, &mut |ty| numbers.draw(ty))
    }
}

struct Numbers {
    random: ChaCha8Rng,
    constants: Vec<i128>,
    size: i128,
    range: Option<(i128, i128)>,
}

impl Numbers {
    fn pick(&mut self, choices: &[i128]) -> i128 {
        choices.choose(&mut self.random).copied().unwrap_or(0)
    }

    fn draw(&mut self, ty: &Type) -> u64 {
        let (scalar, size) = (ty.scalar().unwrap_or(Scalar::INT), self.size);
        let mut number = self.random.random_range(0..=size);
        if size > 3 && self.random.random_ratio(1, 4) {
            number = self.constants.choose(&mut self.random).copied().unwrap_or(0) + self.pick(&[-1, 0, 0, 1]);
        } else if matches!(ty, Type::Char(_)) {
            number += i128::from(b'a') - number / 26 * 26;
        } else if scalar.range().0 < 0 || scalar.is_floating() {
            number *= self.pick(&[1, 1, -1]);
        }
        if scalar.is_floating() {
            return ops::from_f64(scalar, number as f64 / if size > 2 { self.pick(&[1, 2, 10]) as f64 } else { 1.0 });
        }
        if scalar == Scalar::Bool {
            return (number & 1) as u64;
        }
        if let Some((low, high)) = self.range.filter(|range| !(range.0..=range.1).contains(&number)) {
            let (nearest, inwards) = if number < low { (low, 1) } else { (high, -1) };
            number = nearest + inwards * (number.abs() % (high - low + 1));
        }
        scalar.truncate(number.clamp(scalar.range().0, scalar.range().1) as u64)
    }
}

/// The whole numbers that appear as constants in the program, in increasing order and without repeats.
pub(crate) fn constants(program: &Program) -> Vec<i128> {
    let constant = |expr: &faultline_ir::Expr| match (&expr.kind, expr.ty) {
        (&ExprKind::Constant(bits), Scalar::Int { .. } | Scalar::Integer) => Some(expr.ty.integer(bits)),
        _ => None,
    };
    program
        .exprs
        .values()
        .filter(|expr| program.is_own(expr.span))
        .filter_map(constant)
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}
