//! Who can say whether a call is right, other than the user: the reference program, or a contract.

use super::calls::{Behaviour, Calls};
use crate::base::session::Session;
use crate::base::trial::values;
use faultline_api::Judgement;
use faultline_exec::{Case, Fault, Outcome};
use faultline_ir::Type;
use std::cell::OnceCell;

pub(super) struct Oracle<'a> {
    session: &'a Session<'a>,
    calls: &'a Calls<'a>,
    case: &'a Case,
    /// The call that broke its postcondition, and its callers.
    broken: Vec<usize>,
    reference_run: OnceCell<Calls<'a>>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(session: &'a Session<'a>, calls: &'a Calls<'a>, case: &'a Case) -> Self {
        let last = calls.outcome.failure().filter(|it| it.fault == Fault::Postcondition).map(|_| calls.last_left);
        let broken = std::iter::successors(last, |&call| (call > 0).then(|| calls.all[call].parent)).collect();
        Self { session, calls, case, broken, reference_run: OnceCell::new() }
    }

    /// Judges a call, and says who judged it. If the call met its contract, the reference is still asked first, since a
    /// contract may say too little.
    pub(super) fn judge(&self, call: usize) -> Option<(Judgement, &'static str)> {
        if self.broken.contains(&call) {
            return Some((Judgement::Wrong, "a contract"));
        }
        let own = self.calls.behaviour(call, false);
        match self.wanted(call) {
            Some(wanted) if wanted == own => return Some((Judgement::Right, "the reference")),
            Some(Some(_)) => return Some((Judgement::Wrong, "the reference")),
            _ => {}
        }
        let has_contract = !self.session.program.functions[self.calls.all[call].function].ensures.is_empty();
        (has_contract && own.is_some()).then_some((Judgement::Right, "a contract"))
    }

    /// What the reference does in a call's place, if that is known. The inner `None` is a call that never returns.
    pub(super) fn wanted(&self, call: usize) -> Option<Option<Behaviour>> {
        let reference = self.session.reference?;
        if self.stands_alone(call) {
            let run = self.alone(reference, call)?;
            return (!run.all.is_empty() && run.is_whole).then(|| run.behaviour(0, false));
        }
        // The call cannot be run by itself, since it reads input or its arguments overlap. So it is compared with its
        // twin: the call in the same place of the reference's whole run.
        let case = Case { globals: Vec::new(), uninitialised: Default::default(), ..self.case.clone() };
        let run = self.reference_run.get_or_init(|| Calls::of(reference, reference.entry, &case, usize::MAX));
        let is_alike = |calls: &Calls, other| {
            calls.name(other) == self.calls.name(call) && calls.arguments(other) == self.calls.arguments(call)
        };
        let earlier = (0..call).filter(|&other| is_alike(self.calls, other)).count();
        let twins = || (0..run.all.len()).filter(|&other| is_alike(run, other));
        // A wrong comparator makes a sort repeat questions that it asks the right one only once.
        let function = &self.session.program.functions[self.calls.all[call].function];
        let is_callback =
            function.parameters.iter().any(|&it| function.locals[it].ty == Type::Pointer(Type::Void.into()));
        let twin = twins().nth(earlier).or_else(|| twins().next_back().filter(|_| is_callback))?;
        let same_globals = self.calls.globals(call, false).all(|own| run.globals(twin, true).any(|it| it == own));
        (run.is_whole && same_globals).then(|| run.behaviour(twin, false))
    }

    /// Whether the call does the same when it is run by itself.
    pub(super) fn stands_alone(&self, call: usize) -> bool {
        let own = self.calls.behaviour(call, false);
        self.alone(self.session, call)
            .is_some_and(|run| !matches!(run.outcome, Outcome::Excluded(_)) && run.behaviour(0, false) == own)
    }

    /// Runs a program's function of the same name, on the call's arguments and globals.
    fn alone(&self, session: &'a Session<'a>, call: usize) -> Option<Calls<'a>> {
        let (program, arguments) = (session.program, self.calls.arguments(call));
        let own = &self.session.program.functions[self.calls.all[call].function];
        let (id, function) = program.functions.iter().find(|(_, it)| {
            let types = it.parameter_locals().map(|local| &local.ty);
            it.name == own.name && types.eq(own.parameter_locals().map(|local| &local.ty))
        })?;
        let datum = |value, ty| values::datum(value, ty, Some(program.semantics())).ok();
        let arguments =
            function.parameters.iter().zip(arguments).map(|(&it, value)| datum(value, &function.locals[it].ty));
        let globals = self.calls.globals(call, true).filter_map(|(name, value)| {
            let (id, global) = program.globals.iter().find(|(_, global)| global.name == *name)?;
            Some((id, datum(value, &global.ty)?))
        });
        let case = Case { arguments: arguments.collect::<Option<_>>()?, globals: globals.collect(), ..Case::default() };
        Some(Calls::of(session, id, &case, 0))
    }
}
