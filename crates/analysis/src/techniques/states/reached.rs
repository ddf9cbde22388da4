//! Questions about one state with a heap, which a sequence of calls has reached.

use super::history::{self, History};
use super::machine::Enabled;
use super::module::Module;
use super::operation::Operation;
use super::probe::{Condition, probe};
use super::record::Record;
use super::replay::REPLAY_STEPS;
use crate::services::formula::Formula;
use faultline_encode::merged::Inputs;
use faultline_exec::{Case, Datum, Event, Limits, Machine};
use faultline_ir::{ExprKind, Place};
use faultline_solver::{Budget, Term};

const ARGUMENTS_RUN: usize = 4;
const QUESTION_WORK: u64 = 2_000_000;
/// Likely arguments are tried in any case, so the solver gives up sooner on those that pass through a hash table.
const OBJECT_ARGUMENTS_WORK: u64 = 300_000;

/// The actions that are enabled after these calls, which have left the machine as it is. Returns `None` if the solver
/// cannot tell. `likely` has arguments for each action, which save asking it if they are allowed.
pub(super) fn enabled(
    module: &Module,
    history: &History,
    machine: &Machine,
    likely: &[Vec<Vec<Datum>>],
) -> Option<Enabled> {
    let program = module.session.program;
    let is_enabled = |action: usize| {
        let conditions = || module.function(action).requires.iter().map(|clause| clause.condition);
        let is_parameter = |id| matches!(program.exprs[id].kind, ExprKind::Read(Place::Local(_)));
        if conditions().flat_map(|it| program.subexpressions(it)).any(is_parameter) {
            if !program.classes.is_empty() && allows_any(module, history, action, &likely[action]) {
                return Some(true);
            }
            let answer = ask(module, history, |module, budget| has_arguments(module, action, budget));
            if answer.is_none() {
                let name = &module.names[action];
                module.session.journal.note(format!(
                    "Calls are left out if the solver cannot tell whether `{name}` is enabled after them."
                ));
            }
            return answer;
        }
        Some(conditions().all(|it| matches!(machine.evaluate(it, None, &mut ()), Ok(1..))))
    };
    (0..module.actions).map(is_enabled).collect()
}

/// Whether a run gets into an action after these calls, with one of the first few of these arguments.
fn allows_any(module: &Module, history: &History, action: usize, likely: &[Vec<Datum>]) -> bool {
    history::after(module, history, |session| {
        likely.iter().take(ARGUMENTS_RUN).any(|arguments| {
            let (case, entry) = (Case { arguments: arguments.clone(), ..Case::default() }, module.operations[action]);
            let limits = Limits { steps: REPLAY_STEPS, ..Limits::default() };
            let (mut machine, mut has_entered, mut overflowed) =
                (session.interpreter.start(entry, &case, limits), false, false);
            while !has_entered && machine.outcome().is_none() {
                machine.step(&mut |event, machine: &Machine| {
                    has_entered |= event == Event::Enter(entry) && machine.depth() == 0;
                    overflowed |= matches!(event, Event::Overflow(_));
                });
            }
            session.charge(machine.steps());
            has_entered && (!overflowed || session.request.wrap_around)
        })
    })
}

/// Arguments with which the solver expects an operation to return after these calls, and to fail in each way that it
/// can.
pub(super) fn telling_arguments(module: &Module, history: &History, operation: usize) -> Vec<Vec<Datum>> {
    if module.function(operation).parameters.is_empty() {
        return Vec::new();
    }
    ask(module, history, |module, budget| {
        let is_of_c = module.session.program.semantics().pointers_are_addresses;
        let budget = &budget.limit_work(if is_of_c { QUESTION_WORK } else { OBJECT_ARGUMENTS_WORK });
        let mut formula = Formula::default();
        let state = Record::state(module, &mut formula.terms);
        let Ok(Operation { arguments, exact, failures, .. }) =
            Operation::of(module, operation, &state, Term::TRUE, &mut formula.terms, budget)
        else {
            return Vec::new();
        };
        let solve = |goal| {
            let model = formula.find_small(&[goal], &arguments.variables, budget).ok()??;
            Some(arguments.concrete(&model, &formula.terms))
        };
        failures.iter().map(|failure| failure.1).chain([exact.when]).filter_map(solve).collect()
    })
}

/// Puts a question about the module as it is after these calls. Its fields are then constants, and no part of a state.
fn ask<T>(module: &Module, history: &History, question: impl FnOnce(&Module, &Budget) -> T) -> T {
    history::after(module, history, |session| {
        // Each call may have made a list longer, and so each loop over it.
        let bound = module.bound + history.len() as u32;
        let module = Module { session, fields: Vec::new(), bound, ..module.clone() };
        question(&module, &session.budget().limit_work(QUESTION_WORK))
    })
}

fn has_arguments(module: &Module, action: usize, budget: &Budget) -> Option<bool> {
    let (mut formula, mut inputs) = (Formula::default(), Inputs::default());
    let arguments = Record::arguments(module, action, &mut formula.terms);
    (inputs.arguments, inputs.uninitialised) = (arguments.values, Some(Default::default()));
    let requires = probe(module.unfolding(action), &mut formula.terms, inputs, budget, |scene| {
        Condition::of(scene, &module.function(action).requires, module.session.request.wrap_around)
    });
    let Condition { holds, undecided } = requires.ok()??;
    if formula.find(&[arguments.domain, holds], budget).ok()?.is_some() {
        return Some(true);
    }
    (!formula.may_hold(&[arguments.domain, undecided], budget)).then_some(false)
}
