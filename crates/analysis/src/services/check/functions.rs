//! Checking every function that has a contract, and `main`, when the request names none.

use super::others::quoted_entry;
use super::search::{Effort, Found, search_for_request};
use super::{Checked, Conclusion, Strength, failing, says_it_fails};
use crate::base::session::{Session, counterpart, functions_to_check, seeks_a_failure};
use crate::base::words::listed;
use crate::{Host, Refusable};
use faultline_api::{Caveat, CheckReport, Input, Request, Technique, Verdict};
use faultline_ir::FuncId;
use faultline_solver::Budget;
use std::collections::BTreeSet;

/// The work allowed for a glance, which is a short first search of one function. Every function gets a glance before
/// any is searched for longer, so that a quick failure never waits for a slow proof.
const GLANCE_WORK: u64 = 3_000_000;
/// All the glances together may take the time that is left divided by this number.
const GLANCE_SHARE: u32 = 4;
/// Once there is a failure to explain, the other functions may take only this much work together, and only the time
/// that is left divided by `SHARE_BESIDE_A_FAILURE`.
const WORK_BESIDE_A_FAILURE: u64 = 4_000_000;
const SHARE_BESIDE_A_FAILURE: u32 = 10;
/// A proof by induction that failed after more work than this, which is about a tenth of a second, was costly.
const COSTLY_INDUCTION: u64 = 5_000_000;

/// Opens a session and does `work` in it. If the request does not say which function it is about, the session's entry
/// is the function with the weakest verdict.
pub(crate) fn open_weakest<T>(
    request: &Request,
    host: &Host,
    work: impl FnOnce(&Session) -> Refusable<T>,
) -> Refusable<T> {
    Session::open(request, host, |session| {
        if seeks_a_failure(request) {
            return on_function(session, failing::function(session), work);
        }
        let functions = functions_to_check(request, session.program);
        if functions.len() < 2 {
            return work(session);
        }
        let (entry, checked) = check_all(session, &functions);
        on_function(session, entry, |weakest| {
            let request = &Request { entry: weakest.exact_entry(), ..request.clone() };
            work(&Session { request, reference: weakest.reference, checked: Some(&checked), ..weakest.at(entry) })
        })
    })
}

/// Does `work` with function `id` as the entry. The reference program judges it too, if that program has a function
/// with the same name, parameter types and result type.
pub(crate) fn on_function<T>(session: &Session, id: FuncId, work: impl FnOnce(&Session) -> T) -> T {
    if id == session.entry {
        return work(session);
    }
    let function = &session.program.functions[id];
    let reference = session.reference.and_then(|it| Some(it.at(counterpart(it.program, function)?)));
    let reference = reference.filter(|reference| reference.function().result == function.result);
    work(&Session { reference: reference.as_ref(), ..session.at(id) })
}

fn check_all(session: &Session, functions: &[FuncId]) -> (FuncId, Checked) {
    let found = search_all(session, functions);
    let first_failing = found.iter().position(|found| matches!(found, Found::Failure(_)));
    let conclude = |(index, (&id, found)): (usize, (&FuncId, Found))| {
        on_function(session, id, |session| {
            match first_failing {
                // A failure has been found for certain, so the report is complete even if another function's search ran
                // out of time. Concluding that search aside keeps it from marking the report as cut.
                Some(failing) if failing != index => {
                    session.aside(session.request, session.budget().clone(), |aside| found.into_checked(aside)).result
                }
                _ => found.into_checked(session),
            }
            .named(session)
        })
    };
    let mut all: Vec<_> = functions.iter().zip(found).enumerate().map(conclude).collect();
    let names: Vec<_> = functions.iter().map(|&id| on_function(session, id, quoted_entry)).collect();
    let reports: Vec<_> = all.iter().map(|checked| &checked.report).collect();
    let weakest = (0..reports.len()).min_by_key(|&index| weakness(reports[index])).unwrap_or(0);
    let input = on_function(session, functions[weakest], |it| Some(it.spelled(reports[weakest].input.as_ref()?)));
    let combined = combine(&reports, &names, weakest, input);
    (functions[weakest], Checked { report: combined, ..all.swap_remove(weakest) })
}

fn search_all(session: &Session, functions: &[FuncId]) -> Vec<Found> {
    let look = |index: usize, budget: &Budget, effort| {
        on_function(session, functions[index], |it| search_for_request(it, budget, effort))
    };
    let (glances, mut found, mut open) = (session.budget().share(1, GLANCE_SHARE), Vec::new(), Vec::new());
    let mut rest = None;
    let mut budget_after = |found: &[Found], usual: &Budget| {
        if session.request.technique != Technique::Check && found.iter().any(|it| matches!(it, Found::Failure(_))) {
            rest.get_or_insert_with(|| {
                session.budget().share(1, SHARE_BESIDE_A_FAILURE).limit_work(WORK_BESIDE_A_FAILURE)
            });
        }
        rest.as_ref().unwrap_or(usual).clone()
    };
    for index in 0..functions.len() {
        let budget = budget_after(&found, &glances).share(1, (functions.len() - index) as u32).limit_work(GLANCE_WORK);
        found.push(look(index, &budget, Effort::WAITING));
        if matches!(&found[index], Found::Nothing(it) if it.proof.is_none() || budget.check().is_err()) {
            open.push(index);
        }
    }
    // A caller's proof covers its callees' loops again. So if those resisted induction, and then a caller did too, the
    // other callers are likely to, and get less work for it.
    let (mut resisting, mut work_for_callers) = (BTreeSet::new(), Effort::WAITING.induction_work);
    for (&index, waiting) in open.iter().zip((1..=open.len() as u32).rev()) {
        let calls_resisting = !session.program.called_from([functions[index]]).is_disjoint(&resisting);
        let effort = Effort {
            deep_work: Effort::WAITING.deep_work / open.len() as u64,
            induction_work: if calls_resisting { work_for_callers } else { Effort::WAITING.induction_work },
        };
        let again = look(index, &budget_after(&found, session.budget()).share(1, waiting), effort);
        if matches!(&again, Found::Nothing(it) if it.proof.is_none() && it.spent_on_failed_induction > COSTLY_INDUCTION)
        {
            resisting.insert(functions[index]);
            work_for_callers /= if calls_resisting { 2 } else { 1 };
        }
        if reach(&again) >= reach(&found[index]) {
            found[index] = again;
        }
    }
    found
}

/// Measures how much a search showed, so that the better of two can be kept. A failure is best, then a proof, and then
/// a higher bound.
fn reach(found: &Found) -> (bool, bool, Option<u32>) {
    match found {
        Found::Failure(_) => (true, true, None),
        Found::Nothing(nothing) => (false, nothing.proof.is_some(), nothing.depth.bound),
    }
}

/// A key that sorts the weakest verdict first, and among equal verdicts the one with the gravest caveat. All failures
/// get the same key, so that the first failing function is the one explained.
fn weakness(report: &CheckReport) -> impl Ord + use<> {
    let order = [Verdict::Fails, Verdict::Unknown, Verdict::HoldsWithinBound, Verdict::Holds];
    let gravest = report.caveats.first().filter(|_| report.verdict != Verdict::Fails).map(|caveat| caveat.kind);
    (order.iter().position(|&verdict| verdict == report.verdict), gravest.is_none(), gravest)
}

/// Makes one report for all the functions. It is the report of the weakest, with the verdicts and caveats of them all.
fn combine(reports: &[&CheckReport], names: &[String], weakest: usize, input: Option<Input>) -> CheckReport {
    let own = reports[weakest];
    let names_where = |is_meant: &dyn Fn(&CheckReport) -> bool| -> Vec<_> {
        reports.iter().zip(names).filter(|(report, _)| is_meant(report)).map(|(_, name)| name).collect()
    };
    let mut distinct = Vec::new();
    for caveat in reports.iter().flat_map(|report| &report.caveats) {
        if !distinct.contains(&caveat) {
            distinct.push(caveat);
        }
    }
    let attributed = distinct.into_iter().map(|caveat| match names_where(&|it| it.caveats.contains(caveat)) {
        all if all.len() == names.len() => caveat.clone(),
        some => Caveat::new(caveat.kind, format!("For {}: {}", listed(&some, "and"), caveat.text)),
    });
    let (summary, caveats) = Conclusion::new(own.verdict, attributed.collect()).worded(|strength| match strength {
        _ if let (Some(input), Some(failure)) = (&input, &own.failure) => {
            says_it_fails(&format!("{} fails", names[weakest]), input, own.test.as_deref(), failure)
        }
        Strength::Proved => format!("{} meet their specifications for every input.", listed(names, "and")),
        Strength::Qualified | Strength::WithinBound if own.overflow_input.is_some() => {
            format!("{} fails after an overflow. No other kind of failure was found.", names[weakest])
        }
        Strength::Qualified | Strength::WithinBound => {
            format!("No failing input was found for {}.", listed(names, "or"))
        }
        Strength::Nothing => {
            let unknown = listed(&names_where(&|it| it.verdict == Verdict::Unknown), "and");
            format!("No failing input was found, but the search was not finished for {unknown}.")
        }
    });
    let verdicts = reports.iter().flat_map(|report| report.verdicts.iter().cloned()).collect();
    CheckReport { summary, caveats, verdicts, ..own.clone() }
}
