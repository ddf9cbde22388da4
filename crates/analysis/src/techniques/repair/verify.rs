//! The last check of a draft that passes the tests. It must meet the contract, or agree with the reference program, on
//! all inputs.

use crate::base::session::Session;
use crate::base::words::listed;
use crate::services::bench::Bench;
use crate::services::check::Strength;
use crate::services::check::others::{Others, Precedents};
use crate::services::check::search::{Effort, Found, Proof, search_with};
use crate::services::specification::{self, has_specification, judges_other_inputs};
use faultline_api::{Caveat, Test};
use faultline_exec::{Event, Machine, Next};
use faultline_ir::Instr;
use faultline_solver::Budget;

/// What model checking may spend on one draft.
const WORK: u64 = 20_000_000;
/// A failed proof that took more work than this, which is about ten milliseconds, is not tried on later drafts.
const COSTLY_INDUCTION: u64 = 500_000;

/// What the checks of earlier drafts have shown.
#[derive(Default)]
pub(super) struct Experience {
    /// It is set once a costly proof has failed, since later drafts mostly have the same loops, and less work is left
    /// for them.
    skips_induction: bool,
    precedents: Precedents,
}

/// Says what the draft was shown to pass, with the caveats, or returns `None` if it is no repair.
///
/// A draft is no repair if it breaks another function, or if some input makes it fail. That input then joins the tests.
/// `unfinished` are the tests that are too long to run.
pub(super) fn verify(
    bench: &mut Bench,
    variant: &Session,
    unfinished: &[usize],
    experience: &mut Experience,
    budget: &Budget,
) -> Option<(String, Vec<Caveat>)> {
    let request = variant.request;
    let passed = match bench.given {
        count if !unfinished.is_empty() => {
            let names = Vec::from_iter(unfinished.iter().map(|&test| format!("“{}”", bench.entries[test].trial.name)));
            let (passed, names) = (count.saturating_sub(unfinished.len()), listed(&names, "or"));
            format!(
                "Passes {passed} of {count} tests, but like the program itself does not finish {names} within the limit on steps"
            )
        }
        _ if !variant.has_tests() && bench.given > 0 => "Passes on the failing input".to_owned(),
        2.. if !request.input.trim().is_empty() || !request.stdin.is_empty() => {
            "Passes your input and tests".to_owned()
        }
        1 => "Passes your one test".to_owned(),
        count => format!("Passes all {count} tests"),
    };
    let others = Others::unless_broken(bench.session, variant, &mut experience.precedents, &budget.share(1, 4))?;
    let remarks = others.remarks(variant);
    let has_tests = variant.has_tests() || !request.stdin.is_empty();
    if has_tests && !judges_other_inputs(variant) {
        let (claim, caveats) = (
            format!("{passed}. Other inputs were not checked, so add tests to be surer.{remarks}"),
            specification::unchecked(variant),
        );
        return Some((Caveat::append(claim, &caveats), caveats));
    }
    let effort = if experience.skips_induction { Effort { induction_work: 0, ..Effort::FULL } } else { Effort::FULL };
    let budget = budget.share(1, 4).limit_work(WORK);
    let found = variant.aside(request, budget, |aside| search_with(aside, aside.budget(), effort)).result;
    let nothing = match found {
        Found::Nothing(nothing) => nothing,
        Found::Failure(trial) => {
            bench.add(bench.session.trial(Test { input: trial.input, expect: trial.expect, ..Test::default() }).ok()?);
            return None;
        }
    };
    experience.skips_induction |= nothing.spent_on_failed_induction > COSTLY_INDUCTION;
    let meets = if variant.reference.is_some() {
        "agrees with the reference"
    } else if has_specification(variant) {
        "meets the contract"
    } else {
        "does not crash"
    };
    let subject = if remarks.is_empty() { String::new() } else { format!("`{}` ", variant.exact_entry()) };
    let claim = |strength| match strength {
        Strength::Nothing => format!("{passed}. The check of all other inputs did not finish."),
        _ if nothing.proof == Some(Proof::OnlyRun) => match remarks.is_empty() {
            true => "Passes the program's only run, which is all that judges it.".to_owned(),
            false => format!("Passes the only run of `{}`.", variant.exact_entry()),
        },
        Strength::Proved => format!("{passed}, and {subject}provably {meets} on every input."),
        Strength::Qualified | Strength::WithinBound => {
            format!("{passed}, and {subject}{meets} on the inputs that were considered.")
        }
    };
    Some(nothing.conclusion(variant).worded(|strength| claim(strength) + &remarks))
}

/// How many blocks a program makes on the tests, and neither frees nor keeps a pointer to.
pub(super) fn lost_blocks(bench: &Bench, variant: &Session) -> usize {
    let lost = bench.entries.iter().map(|entry| {
        let case = entry.case(variant);
        let mut machine = variant.interpreter.start(variant.entry, &case, entry.limits);
        machine.run_quickly(&mut ());
        variant.charge(machine.steps());
        machine.leaks().iter().map(|leak| leak.blocks).sum::<usize>()
    });
    lost.sum()
}

/// Says what an edit that passes has achieved, in words that claim no more than what judged it.
pub(super) fn achievement(bench: &Bench) -> String {
    match bench.entries.iter().filter(|entry| !entry.trial.expect.is_empty()).count() {
        _ if bench.failing().next().is_none() => "gives every variable a value before it is read".to_owned(),
        _ if !bench.session.has_tests() && has_specification(bench.session) => "makes the failing run pass".to_owned(),
        0 if !bench.session.runs_unit_tests() && bench.failing().all(|entry| entry.breaks_down) => {
            "lets the run end without a crash".to_owned()
        }
        _ if bench.entries.iter().any(|entry| entry.may_be_long) => "passes every test that it finishes".to_owned(),
        _ if bench.given == 1 => "passes your one test".to_owned(),
        _ => format!("passes all {} tests", bench.given),
    }
}

/// How many blocks a program makes on the tests.
pub(super) fn made_blocks(bench: &Bench, variant: &Session) -> usize {
    let mut made = 0;
    for entry in &bench.entries {
        let case = entry.case(variant);
        let mut machine = variant.interpreter.start(variant.entry, &case, entry.limits);
        machine.run(&mut |event, machine: &Machine| {
            let allocates = matches!(machine.frame().next(), Next::Instr(Instr::Allocate { .. }));
            made += usize::from(allocates && matches!(event, Event::Step(_)));
        });
        variant.charge(machine.steps());
    }
    made
}
