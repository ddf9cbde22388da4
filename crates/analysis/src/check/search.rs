//! The search for a failing input.

use super::{Checked, fails, verdict};
use crate::run::run_one;
use crate::session::Session;
use crate::trial::{Trial, values};
use faultline_api::Verdict;
use faultline_exec::Case;
use faultline_ir::SiteKind;
use faultline_solver::{Budget, Exhausted};

pub(super) enum Found {
    Failure(Box<Trial>),
    Nothing(NoFailure),
}

pub(super) struct NoFailure {
    pub(super) exhausted: Option<Exhausted>,
}

/// Whether anything but a crash can make a run fail.
pub(super) fn has_specification(session: &Session) -> bool {
    let specifies = |kind| matches!(kind, SiteKind::Ensures | SiteKind::Assertion | SiteKind::Invariant);
    session.reference.is_some() || session.program.sites.values().any(|site| specifies(site.kind))
}

pub(super) fn search(session: &Session, _: &Budget) -> Found {
    let function = session.function();
    let arguments = function.parameters.iter().map(|&parameter| values::zero(&function.locals[parameter].ty)).collect();
    let trial = session.trial_of(String::new(), Case { arguments, ..Case::default() });
    match session.start(&trial.case, None).run(&mut ()).failure() {
        Some(_) => Found::Failure(Box::new(trial)),
        None => Found::Nothing(NoFailure { exhausted: None }),
    }
}

impl Found {
    pub(super) fn into_checked(self, session: &Session) -> Checked {
        if let Self::Failure(trial) = self
            && let Some(failure) = run_one(session, &trial).and_then(|ran| ran.result.failure)
        {
            return fails(*trial, failure, None);
        }
        verdict(Verdict::Unknown, "No failing input was found.".to_owned())
    }
}
