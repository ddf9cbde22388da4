//! What a search found, in words that claim no more than it showed.

use super::search::{Found, NoFailure, Proof, has_specification};
use super::{Checked, NOTHING_JUDGES, fails, fields, shown, verdict};
use crate::explain::{counted, listed};
use crate::generate::Shapes;
use crate::run::run_one;
use crate::session::Session;
use faultline_api::Verdict;
use faultline_encode::merged::End;

impl Found {
    pub(super) fn into_checked(self, session: &Session) -> Checked {
        match self {
            Self::Failure(trial) => run_one(session, &trial)
                .and_then(|ran| fails(*trial, &ran, None))
                .unwrap_or_else(|| verdict(Verdict::Unknown, "The run that fails could not be finished.".to_owned())),
            Self::Nothing(nothing) => nothing.into_checked(session),
        }
    }
}

impl NoFailure {
    pub(crate) fn verdict(&self) -> Verdict {
        match (self.proof, self.doubt, self.depth.bound) {
            _ if self.too_large.is_some() => Verdict::Unknown,
            (Some(_), ..) if !self.reads_stdin => Verdict::Holds,
            (Some(_), ..) | (_, None, Some(_)) => Verdict::HoldsWithinBound,
            _ => Verdict::Unknown,
        }
    }

    fn into_checked(self, session: &Session) -> Checked {
        if let Some(case) = &self.too_large {
            // Running it again cuts the report, with the limit that it meets.
            run_one(session, &session.trial_of(String::new(), case.clone()));
            return verdict(
                Verdict::Unknown,
                "No failing input was found, but one run needs too much memory.".to_owned(),
            );
        }
        let (journal, mut sentences) = (session.journal, vec![self.finding(session)]);
        sentences.extend(fields::caveat(session).filter(|_| self.verdict() != Verdict::Unknown));
        let overflow_input = self.overflow_input.clone().map(|case| session.trial_of(String::new(), case).input);
        match &overflow_input {
            Some(input) if input.0.is_empty() => {
                sentences =
                    vec!["Its run fails, but only after a signed overflow, and such runs are left out.".to_owned()]
            }
            Some(input) => {
                sentences.push(format!("Runs that overflow are left out, and one of them fails: {}.", shown(input)))
            }
            None if self.leaves_out_overflow => {
                journal.note("Runs with a signed overflow are left out. Allow wrap-around to include them.")
            }
            None => {}
        }
        if self.proof == Some(Proof::Induction) {
            journal.note("Induction shows that no check can fail. It does not show that every loop ends.");
        }
        if self.depth.gave_up {
            journal.note("The next bound was taking long. Set the bound yourself to give it all the time.");
        }
        if let Some(exhausted) = self.depth.exhausted.filter(|_| self.proof.is_none()) {
            journal.ran_out(exhausted, "searching for a failing input");
        }
        let mut checked = verdict(self.verdict(), sentences.join(" "));
        (checked.report.bound, checked.report.overflow_input) = (self.depth.bound, overflow_input);
        checked
    }

    fn finding(&self, session: &Session) -> String {
        let shapes = Shapes::of(session);
        let lengths =
            shapes.fixed_lengths().map(|(name, length)| format!("{name} has {}", counted(length as usize, "element")));
        let lengths: Vec<_> = lengths.collect();
        let lengths = listed(&lengths.iter().map(String::as_str).collect::<Vec<_>>(), "and");
        let inputs = if self.reads_stdin { "well-formed input" } else { "input" };
        let inputs = if lengths.is_empty() { inputs.to_owned() } else { format!("{inputs} in which {lengths}") };
        let claim = match has_specification(session) {
            true => format!("Holds for every {inputs}"),
            false => format!("There is no contract or assertion. No {inputs} makes it crash"),
        };
        match (self.proof, self.doubt, self.depth.bound) {
            (None, Some(End::THREADS), _) => {
                "No failing input was found, but the solver cannot follow threads. Races tries their schedules."
                    .to_owned()
            }
            (None, Some(what), _) => format!("No failing input was found, but the solver cannot follow {what}."),
            (None, _, None) => "No failing input was found before the budget ran out.".to_owned(),
            (Some(Proof::Unfolding), ..) if !self.is_possible => {
                "No input meets the precondition and the assumptions, so none can fail.".to_owned()
            }
            (Some(Proof::OnlyRun), ..) if !has_specification(session) => {
                format!("Its only run does not crash. {NOTHING_JUDGES}")
            }
            (Some(Proof::OnlyRun), ..) => "The program takes no input, and its only run passes.".to_owned(),
            (Some(Proof::Unfolding), ..) => format!("{claim}."),
            (Some(Proof::Induction), ..) => format!("{claim}, by induction."),
            (None, ..) => {
                format!("{claim}, on runs {}. Others were not searched.", self.depth.limits())
            }
        }
    }
}
