//! The last hurdle for a draft that passes the tests: the contract or the reference program, on all inputs.

use super::Bench;
use crate::check;
use crate::session::Session;
use faultline_api::{Request, Test, Verdict};
use faultline_solver::Budget;

/// What model checking may spend on one draft.
const WORK: u64 = 20_000_000;

/// Says what the draft was shown to pass. If some input fails it, that input joins the tests.
pub(super) fn verify(bench: &mut Bench, variant: &Session, budget: &Budget) -> Option<String> {
    let request = variant.request;
    let passed = match bench.given {
        _ if request.tests.trim().is_empty() && bench.given > 0 => "Passes on the failing input".to_owned(),
        1 => "Passes the test".to_owned(),
        count => format!("Passes all {count} tests"),
    };
    if !check::has_specification(variant) && !(request.tests.trim().is_empty() && request.stdin.is_empty()) {
        return Some(format!("{passed}. Other inputs were not checked, as there is no contract."));
    }
    let any_input = Request { input: String::new(), stdin: String::new(), tests: String::new(), test: String::new(), ..request.clone() };
    let report = variant.aside(&any_input, budget.share(1, 4).limit_work(WORK), check::check).result.ok()?;
    let meets = if variant.reference.is_some() { "agrees with the reference" } else if check::has_specification(variant) { "meets the contract" } else { "does not crash" };
    match (report.verdict, report.bound) {
        (Verdict::Fails, _) => {
            let test = Test { input: report.input?, expect: report.expect, ..Test::default() };
            bench.add(bench.session.trial(test).ok()?);
            None
        }
        (Verdict::Holds, _) => Some(format!("{passed}, and provably {meets} on every input.")),
        (_, Some(bound)) => Some(format!("{passed}, and {meets} on every input within a bound of {bound}.")),
        (_, None) => Some(format!("{passed}. The check of all other inputs did not finish.")),
    }
}
