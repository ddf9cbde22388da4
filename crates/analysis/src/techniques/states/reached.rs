//! Questions about one state with a heap, which a sequence of calls has reached.

use super::history::{self, History};
use super::machine::Enabled;
use super::module::Module;
use super::operation::Operation;
use super::probe::{Condition, probe};
use super::record::Record;
use crate::services::formula::Formula;
use faultline_encode::merged::Inputs;
use faultline_exec::{Datum, Machine};
use faultline_ir::{ExprKind, Place};
use faultline_solver::{Budget, Term};

const QUESTION_WORK: u64 = 2_000_000;

/// The actions that are enabled after these calls, which have left the machine as it is. Returns `None` if the solver
/// cannot tell.
pub(super) fn enabled(module: &Module, history: &History, machine: &Machine) -> Option<Enabled> {
    let program = module.session.program;
    let is_enabled = |action| {
        let conditions = || module.function(action).requires.iter().map(|clause| clause.condition);
        let is_parameter = |id| matches!(program.exprs[id].kind, ExprKind::Read(Place::Local(_)));
        if conditions().flat_map(|it| program.subexpressions(it)).any(is_parameter) {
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

/// Arguments with which the solver expects an operation to return after these calls, and to fail in each way that it
/// can.
pub(super) fn telling_arguments(module: &Module, history: &History, operation: usize) -> Vec<Vec<Datum>> {
    if module.function(operation).parameters.is_empty() {
        return Vec::new();
    }
    ask(module, history, |module, budget| {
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
