//! The program unfolded into one formula, with a term for every statement passed and every condition decided.
//!
//! A model of the formula then picks out one path, and a path is a conjunction of those terms.

use super::lines::executable_sites;
use crate::base::session::Session;
use crate::services::check::reference;
use crate::services::formula::Formula;
use crate::services::generate::Shapes;
use faultline_encode::merged::{Encoding, Hooks, Point, Scene, Step, Stream, Unfolding};
use faultline_exec::Occurrence;
use faultline_ir::{ExprId, ExprKind, Instr, Program, Scalar, SiteId, SiteKind, Terminator};
use faultline_solver::{Budget, Exhausted, Model, Term, Terms};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// One edge that a path takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    pub(super) at: Occurrence,
    /// A condition with no `&&` or `||` in it, and its value. A statement has none.
    pub(super) decision: Option<(ExprId, bool)>,
}

/// A move, and when a run makes it.
#[derive(Clone, Copy)]
pub(super) struct Possible {
    pub(super) step: Move,
    pub(super) when: Term,
    /// The condition's value.
    pub(super) value: Term,
}

pub(super) struct Unfolded {
    pub(super) formula: Formula,
    pub(super) encoding: Encoding,
    /// Every possible move, in the order in which any one run would make them.
    pub(super) moves: Vec<Possible>,
    pub(super) passes: Term,
    pub(super) fails: Term,
    /// True of the runs that count: those that do not overflow, or all of them if wrap-around is allowed.
    pub(super) counted: Term,
    /// The values of the program's conditions, assertions and contracts.
    pub(super) conditions: Vec<Term>,
    /// For each assignment that was loosened, the new variable that stands for its value, and its real value.
    pub(super) definitions: Vec<(Term, Term)>,
}

impl Unfolded {
    /// Unfolds the program within one bound, and for one choice of the arrays' lengths. With `loosen`, assignments give
    /// new variables in place of their values, for predicate abstraction.
    pub(super) fn new(session: &Session, shape: &Shape, loosen: bool, budget: &Budget) -> Result<Self, Exhausted> {
        let (mut formula, mut recorder) = (Formula::default(), Recorder::new(session, loosen));
        let terms = &mut formula.terms;
        let mut inputs = shape.shapes.inputs(terms, &shape.extra);
        if session.reference.is_some() {
            (inputs.stdin, inputs.nondet) = (Stream::Shared, Stream::Shared);
        }
        let unfolding = Unfolding::new(&session.interpreter, session.entry, shape.bound);
        let encoding = unfolding.encode(terms, &mut inputs, &mut recorder, budget)?;
        let (mut passes, mut fails, mut overflowed) = (encoding.passes, encoding.fails, encoding.overflowed);
        if let Some(reference) = session.reference {
            let compared = reference::compare(reference, &encoding, (terms, &mut inputs), shape.bound, budget)?;
            let differs = terms.or(compared.result_differs, compared.pieces_differ);
            let agrees = terms.not(differs);
            (passes, fails) = (terms.and(passes, agrees), terms.or(fails, differs));
            overflowed = terms.or(overflowed, compared.reference.overflowed);
        }
        let counted = if session.request.wrap_around { Term::TRUE } else { terms.not(overflowed) };
        let Recorder { moves, conditions, definitions, .. } = recorder;
        Ok(Self { formula, encoding, moves, passes, fails, counted, conditions, definitions })
    }

    /// The moves that a model's run makes. An operand that comes before a call is evaluated twice, and only the first
    /// time counts.
    pub(super) fn path(&self, model: &Model) -> Vec<Possible> {
        let whens: Vec<_> = self.moves.iter().map(|possible| possible.when).collect();
        let made = self.moves.iter().zip(self.formula.terms.evaluate_all(&whens, model)).filter(|made| made.1 != 0);
        let (mut seen, mut path) = (FxHashSet::default(), Vec::new());
        for (&possible, _) in made {
            if seen.insert((possible.step.at, possible.step.decision.map(|it| it.0))) {
                path.push(possible);
            }
        }
        path
    }
}

/// How much of the program and of its input is unfolded.
pub(super) struct Shape<'a> {
    shapes: &'a Shapes,
    bound: u32,
    extra: Vec<u32>,
}

impl<'a> Shape<'a> {
    /// Every shape for a bound. Arrays start at their shortest, and grow until they have `bound` extra elements.
    pub(super) fn all(shapes: &'a Shapes, bound: u32) -> impl Iterator<Item = Self> {
        (0..=bound).flat_map(|level| shapes.level(level)).map(move |extra| Self { shapes, bound, extra })
    }
}

struct Recorder<'a> {
    program: &'a Program,
    statements: BTreeSet<SiteId>,
    atoms: FxHashSet<ExprId>,
    checks: FxHashSet<ExprId>,
    loosened: FxHashSet<ExprId>,
    moves: Vec<Possible>,
    conditions: Vec<Term>,
    definitions: Vec<(Term, Term)>,
}

impl<'a> Recorder<'a> {
    fn new(session: &Session<'a>, loosen: bool) -> Self {
        let program = session.program;
        let (mut checks, mut loosened) = (FxHashSet::default(), FxHashSet::default());
        let clauses = program.functions.values().flat_map(|function| function.requires.iter().chain(&function.ensures));
        checks.extend(clauses.chain(&program.invariants).map(|clause| clause.condition));
        let (mut statements, mut tests) = (executable_sites(session), Vec::new());
        for block in program.functions.values().flat_map(|function| function.blocks.values()) {
            if let Terminator::Branch { site, condition, .. } = block.terminator {
                statements.remove(&site);
                tests.push(condition);
            }
            for instr in &block.instrs {
                match *instr {
                    Instr::Check { condition, .. } => checks.extend([condition]),
                    Instr::Assign { value, .. } if loosen => loosened.extend([value]),
                    _ => {}
                }
            }
        }
        let (moves, conditions, definitions) = Default::default();
        Self { program, statements, atoms: atoms(program, tests), checks, loosened, moves, conditions, definitions }
    }
}

/// The simplest conditions: those tests, and operands of `&&` and `||`, that are not themselves made with `&&` or `||`.
fn atoms(program: &Program, mut tests: Vec<ExprId>) -> FxHashSet<ExprId> {
    for expr in program.exprs.values() {
        if let ExprKind::Logic { left, right, .. } = expr.kind {
            tests.extend([left, right]);
        }
    }
    let inner = |&id: &ExprId| match program.exprs[id].kind {
        ExprKind::Convert(operand) => Some(operand),
        ExprKind::Unary(_, operand) if program.exprs[id].ty == Scalar::Bool => Some(operand),
        _ => None,
    };
    let is_compound = |id: ExprId| matches!(program.exprs[id].kind, ExprKind::Logic { .. });
    tests.into_iter().filter(|&test| !std::iter::successors(Some(test), inner).any(is_compound)).collect()
}

impl Hooks for Recorder<'_> {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        if let Point::Before(at) = point
            && self.statements.contains(&at.site)
        {
            self.moves.push(Possible { step: Move { at, decision: None }, when: scene.reached(), value: Term::TRUE });
        }
    }

    fn expression(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        use SiteKind::{Assertion, Assumption, Ensures, Invariant, Requires};
        let kind = self.program.sites[step.at.site].kind;
        let is_atom = self.atoms.contains(&step.expr);
        if is_atom || self.checks.contains(&step.expr) {
            self.conditions.push(value);
        }
        if is_atom && !matches!(kind, Assertion | Assumption | Requires | Ensures | Invariant) {
            for (outcome, holds) in [(true, value), (false, terms.not(value))] {
                let when = terms.and(step.reached, holds);
                self.moves.push(Possible {
                    step: Move { at: step.at, decision: Some((step.expr, outcome)) },
                    when,
                    value,
                });
            }
        }
        value
    }

    fn assigned(&mut self, terms: &mut Terms, step: Step, value: Term) -> Term {
        if !self.loosened.contains(&step.expr) || terms.name(value).is_some() {
            return value;
        }
        let variable = terms.variable("abstract", terms.sort(value));
        self.definitions.push((variable, value));
        variable
    }
}
