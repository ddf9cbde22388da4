//! What a search found, in words that claim no more than it showed.

use super::conclusion::{Conclusion, Strength};
use super::search::{Found, NoFailure, Proof};
use super::{Checked, fails, unknown};
use crate::base::session::Session;
use crate::base::trial::GIVEN_INPUT;
use crate::base::words::{counted, listed};
use crate::services::run::run_one;
use crate::services::specification::has_specification;
use faultline_api::Verdict;
use faultline_encode::merged::End;
use faultline_exec::Case;
use faultline_ir::{Clause, ExprKind, FunctionKind, LocalId, SiteKind, Type};

impl Found {
    pub(super) fn into_checked(self, session: &Session) -> Checked {
        match self {
            Self::Failure(trial) => run_one(session, &trial)
                .and_then(|ran| fails(session, *trial, &ran, None))
                .inspect(|_| note_made_up_objects(session))
                .inspect(|_| note_made_up_globals(session))
                .unwrap_or_else(|| unknown(session, "The run that fails could not be finished.".to_owned())),
            Self::Nothing(nothing) => nothing.into_checked(session),
        }
    }
}

/// If nothing limits the globals that are part of the input, a failing input may give them values that no code could.
fn note_made_up_globals(session: &Session) {
    let (program, function) = (session.program, session.function());
    let mut assumed = program.preconditions(function).flat_map(|clause| program.subexpressions(clause.condition));
    let limits_any = assumed.any(|it| matches!(program.exprs[it].kind, ExprKind::Global(_) | ExprKind::Apply { .. }));
    let names = Vec::from_iter(function.free_fields.iter().map(|it| format!("`{}`", program.globals[it.global].name)));
    if !limits_any && !names.is_empty() {
        session.journal.note(format!(
            "The input may give any value to {}. To rule some out, add a `requires` or an invariant.",
            listed(&names, "and")
        ));
    }
}

/// The search does not call constructors, so a failing input may hold an object that no code could make.
fn note_made_up_objects(session: &Session) {
    let (program, function) = (session.program, session.function());
    let has_invariant = |clause: &Clause| program.sites[clause.site].kind == SiteKind::Invariant;
    if function.makes_own_object() || program.preconditions(function).any(has_invariant) {
        return;
    }
    let is_constructed =
        |name: &&String| program.functions.values().any(|it| it.kind == FunctionKind::Constructor && it.name == **name);
    let class_of = |&parameter: &LocalId| match program.resolve(function.locals[parameter].ty.part(0)) {
        Type::Struct(layout) => layout.class.map(|class| &program.classes[class]).filter(|it| !it.is_standard),
        _ => None,
    };
    if let Some(name) = function.parameters.iter().filter_map(class_of).map(|class| &class.name).find(is_constructed) {
        session.journal.note(format!(
            "The input's `{name}` was made up field by field. If the class never holds such values, give it an `invariant`."
        ));
    }
}

impl NoFailure {
    pub(crate) fn conclusion(&self, session: &Session) -> Conclusion {
        let verdict = match (self.proof, self.doubt, self.depth.bound) {
            _ if self.too_large.is_some() => Verdict::Unknown,
            (Some(_), ..) if !self.reads_stdin => Verdict::Holds,
            (Some(_), ..) | (_, None, Some(_)) => Verdict::HoldsWithinBound,
            _ => Verdict::Unknown,
        };
        Conclusion::new(verdict, self.caveats(session, verdict != Verdict::Unknown))
    }

    fn into_checked(self, session: &Session) -> Checked {
        let journal = session.journal;
        if let Some(case) = &self.too_large {
            // This case needs too much memory. Running it again marks the report as cut, and names the limit that it
            // meets.
            run_one(session, &session.trial_of(String::new(), case.clone()));
        }
        if let Some(case) = &self.reads_unwritten {
            // Running it again gives the warnings, which say where it reads.
            run_one(session, &session.trial_of(String::new(), case.clone()));
        }
        if self.depth.gave_up {
            journal.note("The next bound was taking long. Set the bound yourself to give it all the time.");
        }
        if let Some(exhausted) = self.depth.exhausted.filter(|_| self.proof.is_none()) {
            journal.ran_out(exhausted, "searching for a failing input");
        }
        let mut report = self.conclusion(session).into_report(|strength| self.finding(session, strength));
        report.bound = self.depth.bound;
        if self.proof == Some(Proof::OnlyRun) && !has_specification(session) {
            // Nothing judges this run, so the user is shown what it does.
            let only = session.trial_of(GIVEN_INPUT.to_owned(), Case::default());
            report.runs.extend(run_one(session, &only).map(|ran| ran.result));
        }
        report.overflow_input = self.overflow_input.map(|case| session.trial_of(String::new(), case).input);
        Checked { report, failing: None, bound_needed: 0 }
    }

    fn finding(&self, session: &Session, strength: Strength) -> String {
        let is_specified = has_specification(session);
        let inputs = match strength {
            Strength::Nothing => return self.why_unknown(session),
            Strength::Proved => "every input",
            Strength::Qualified | Strength::WithinBound => "every input that was considered",
        };
        let name = session.exact_entry();
        let claim = match is_specified {
            true => format!("`{name}` meets its specification for {inputs}"),
            false => format!("`{name}` is free of crashes for {inputs}"),
        };
        match self.proof {
            _ if !self.is_possible => format!("No run of `{name}` was checked."),
            Some(_) if self.unreached(session).is_some() => format!("No run of `{name}` was seen to fail."),
            _ if self.overflow_input.is_some() => {
                format!(
                    "The only failures found for `{name}` follow a signed overflow. Allow wrap-around to see one explained."
                )
            }
            None => format!("No run of `{name}` within the bound {}.", if is_specified { "fails" } else { "crashes" }),
            Some(Proof::OnlyRun) if !is_specified => format!("The only run of `{name}` does not crash."),
            Some(Proof::OnlyRun) => format!("`{name}` takes no input, and its only run passes."),
            Some(Proof::Exhaustion { runs }) if !matches!(strength, Strength::Proved) => {
                format!("{claim}: {} in all, and each was run.", counted(runs, "input"))
            }
            Some(Proof::Exhaustion { runs: 1 }) => format!("{claim}. Only one is allowed, and it was run."),
            Some(Proof::Exhaustion { runs }) => format!("{claim}. Only {runs} are allowed, and each was run."),
            Some(Proof::Induction) => format!("{claim}, by induction."),
            Some(Proof::Unfolding) => format!("{claim}."),
        }
    }

    fn why_unknown(&self, session: &Session) -> String {
        let rest = match self.doubt {
            _ if self.too_large.is_some() => ", but one run needs too much memory.".to_owned(),
            Some(End::THREADS) => ", but the solver cannot follow threads. Races tries their schedules.".to_owned(),
            Some(what) => format!(", but the solver cannot follow {what}."),
            None => " before the budget ran out.".to_owned(),
        };
        format!("No failing input was found for `{}`{rest}", session.exact_entry())
    }
}
