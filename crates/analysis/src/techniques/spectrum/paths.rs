//! The paths through a program, each with an input that takes it. After Ali (LMU Munich, 2020).
//!
//! The solver is asked for a run, that run's path is forbidden, and it is asked again. So each feasible path is found
//! once for each verdict that it can have, as symbolic execution would find it, and no infeasible one is visited.

use super::abstraction::Abstraction;
use super::unfolded::{Move, Possible, Shape, Unfolded};
use crate::base::session::Session;
use crate::services::formula::in_range;
use crate::services::generate::{Glimpse, Shapes};
use faultline_api::{RankOptions, RunSource};
use faultline_exec::{Occurrence, Outcome};
use faultline_solver::{Exhausted, Model, Term};
use indexmap::IndexMap;

/// The bounds to try if the user gives none. They are tried in turn until both passing and failing paths have been
/// found, or until no path is cut by the bound.
const BOUNDS: [u32; 6] = [3, 5, 10, 20, 50, 100];
/// Paths that small numbers take are found first, so that their inputs are easy to read.
const RANGES: [Option<(i128, i128)>; 3] = [Some((0, 3)), Some((-16, 16)), None];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Path {
    pub(super) moves: Vec<Move>,
    pub(super) passed: bool,
    /// Where the path fails. It is `None` for a path that passes, or that fails only by disagreeing with the reference.
    pub(super) failure: Option<Occurrence>,
}

/// Each path with the text of an input that takes it. A path of the abstraction may have no such input.
pub(super) type Paths = IndexMap<Path, Option<String>, rustc_hash::FxBuildHasher>;

/// The bounds to try in turn.
pub(super) fn bounds(session: &Session) -> Vec<u32> {
    session.request.unwind.map_or(BOUNDS.to_vec(), |bound| vec![bound])
}

pub(super) fn find(session: &Session, options: &RankOptions) -> Paths {
    let (shapes, mut best) = (Shapes::of(session), Search::new(session, options, 0));
    for bound in bounds(session) {
        let mut search = Search::new(session, options, bound);
        let finished = Shape::all(&shapes, bound).try_for_each(|shape| search.explore(&shape));
        let is_enough = !search.is_cut || search.is_full || (search.count(true) > 0 && search.count(false) > 0);
        if finished.is_ok() || search.paths.len() >= best.paths.len() {
            best = search;
        }
        if let Err(exhausted) = finished {
            session.journal.ran_out(exhausted, &format!("looking for paths within a bound of {bound}"));
        }
        if is_enough || finished.is_err() {
            break;
        }
    }
    best.report(shapes.length_at(best.bound));
    best.paths
}

struct Search<'a> {
    session: &'a Session<'a>,
    options: &'a RankOptions,
    bound: u32,
    paths: Paths,
    /// Whether some run goes past the bound.
    is_cut: bool,
    /// Whether a path was left out because the limit on the number of paths had been reached.
    is_full: bool,
    refinements: usize,
    predicates_added: usize,
}

impl<'a> Search<'a> {
    fn new(session: &'a Session<'a>, options: &'a RankOptions, bound: u32) -> Self {
        let paths = Paths::default();
        Self { session, options, bound, paths, is_cut: false, is_full: false, refinements: 0, predicates_added: 0 }
    }

    fn count(&self, passed: bool) -> usize {
        self.paths.keys().filter(|path| path.passed == passed).count()
    }

    /// Finds the paths for one shape of input. Error paths come first, since they refine the abstraction in which the
    /// safe ones are then found.
    fn explore(&mut self, shape: &Shape) -> Result<(), Exhausted> {
        let budget = self.session.budget();
        if self.is_full && self.count(true) > 0 && self.count(false) > 0 {
            return Ok(());
        }
        let mut unfolded = Unfolded::new(self.session, shape, self.options.runs == RunSource::Predicates, budget)?;
        let definitions = std::mem::take(&mut unfolded.definitions);
        let mut abstraction = Abstraction::new(&mut unfolded.formula.terms, definitions, &unfolded.conditions);
        for passed in [false, true] {
            self.enumerate(&mut unfolded, &mut abstraction, passed)?;
        }
        let Unfolded { formula, encoding, counted, .. } = &mut unfolded;
        self.is_cut = self.is_cut || formula.find(&[encoding.cut, *counted, abstraction.exact], budget)?.is_some();
        if let Some(what) = formula.unsupported(encoding, &[*counted, abstraction.exact], budget)? {
            self.session.journal.cut(format!("The solver cannot follow {what}, so some paths are missing."));
        }
        Ok(())
    }

    fn enumerate(
        &mut self,
        unfolded: &mut Unfolded,
        abstraction: &mut Abstraction,
        passed: bool,
    ) -> Result<(), Exhausted> {
        let (session, budget) = (self.session, self.session.budget());
        let verdict = if passed { unfolded.passes } else { unfolded.fails };
        let mut unseen = unfolded.formula.terms.and(verdict, unfolded.counted);
        for range in RANGES {
            let small = in_range(&mut unfolded.formula.terms, &unfolded.encoding.variables, range);
            while let Some(model) = unfolded.formula.find(&[unseen, small, abstraction.constraint], budget)? {
                session.journal.progress(|| "Finding paths".to_owned(), self.paths.len() as u64, None);
                let (made, terms) = (unfolded.path(&model), &mut unfolded.formula.terms);
                let ending = unfolded.encoding.ending(terms, &model).copied();
                let decisions = made.iter().filter(|made| made.step.decision.is_some()).map(|made| made.when);
                let ends = ending.map_or(unfolded.encoding.passes, |ending| ending.when);
                let taken = terms.all(decisions.chain([ends, verdict, unfolded.counted]));
                let witness = witness(session, unfolded, [taken, abstraction.exact], (model, range.is_some()))?;
                if witness.is_none() && !passed {
                    self.refine(unfolded, abstraction, &made, taken)?;
                    continue;
                }
                let moves = made.iter().map(|made| made.step).collect();
                let path = Path { moves, passed, failure: ending.map(|ending| ending.at) };
                if !self.paths.contains_key(&path) && self.count(passed) >= self.options.most as usize {
                    self.is_full = true;
                    return Ok(());
                }
                self.keep(path, witness.map(|model| unfolded.encoding.case(&unfolded.formula.terms, &model)));
                let other = unfolded.formula.terms.not(taken);
                unseen = unfolded.formula.terms.and(unseen, other);
            }
        }
        Ok(())
    }

    /// Refines the abstraction to rule out an error path that no input takes. The path's conditions become predicates.
    /// If that adds nothing new, the whole path with its failure does.
    fn refine(
        &mut self,
        unfolded: &mut Unfolded,
        abstraction: &mut Abstraction,
        made: &[Possible],
        taken: Term,
    ) -> Result<(), Exhausted> {
        let (terms, budget) = (&mut unfolded.formula.terms, self.session.budget());
        let mut added = abstraction.refine(terms, &made.iter().map(|made| made.value).collect::<Vec<_>>(), budget)?;
        if added == 0 {
            added = abstraction.refine(terms, &[taken], budget)?;
        }
        self.refinements += 1;
        self.predicates_added += added;
        budget.check()
    }

    /// Records a path with its input. The interpreter runs the input first, and if its verdict differs from the
    /// solver's the path is dropped.
    fn keep(&mut self, path: Path, case: Option<faultline_exec::Case>) {
        let trial = case.map(|case| self.session.trial_of(String::new(), case));
        let outcome =
            trial.as_ref().map(|trial| Glimpse::of(self.session, &trial.case, self.session.limits().steps).outcome);
        if outcome.is_some_and(|it| if path.passed { it != Outcome::Passed } else { it.failure().is_none() }) {
            return self.session.journal.note("Some paths are left out: running their inputs gave another verdict.");
        }
        let input = self.paths.entry(path).or_default();
        if input.is_none() {
            *input = trial.map(|trial| trial.input.to_string());
        }
    }

    fn report(&self, length: Option<u32>) {
        let (journal, Self { bound, refinements, predicates_added, .. }) = (self.session.journal, self);
        if self.is_full {
            journal.cut(format!(
                "Reached the budget of {} paths of one verdict. The scores come from only some of the paths, and may \
                 mislead. Raise the budget, or lower the bound.",
                self.options.most
            ));
        }
        if self.is_cut {
            journal.note(format!("Paths on which a loop or a recursion goes past the bound of {bound} are left out."));
        }
        if let Some(length) = length {
            journal.note(format!("Arrays of up to {length} elements were considered."));
        }
        if self.options.runs == RunSource::Predicates {
            let spurious = self.paths.values().filter(|input| input.is_none()).count();
            journal.note(format!(
                "Infeasible error paths that refined the abstraction: {refinements}. Predicates that they added: \
                 {predicates_added}. Safe paths that no input takes: {spurious}."
            ));
        }
    }
}

/// Finds a model of the real program that takes the path, if there is one. The abstraction's model `found` is reused if
/// it is a real run and its numbers are already small.
fn witness(
    session: &Session,
    unfolded: &mut Unfolded,
    goal: [Term; 2],
    (found, is_small): (Model, bool),
) -> Result<Option<Model>, Exhausted> {
    if is_small && unfolded.formula.terms.evaluate(goal[1], &found) != 0 {
        return Ok(Some(found));
    }
    unfolded.formula.find_small(&goal, &unfolded.encoding.variables, session.budget())
}
