//! Tests that were written for one program, told again for a variant with other constants.

use super::metered;
use crate::Refusable;
use crate::base::session::Session;
use crate::services::run::run_one;
use faultline_api::{Expect, Request, Test};

/// Each test with its input as it was, and expecting what the `correct` program does. It is `None` if that program
/// does not allow the input, or fails on it.
pub(crate) fn retold(correct: &Request, tests: &[Test]) -> Refusable<Vec<Option<Test>>> {
    let alone = Request { reference: String::new(), ..correct.clone() };
    metered(&alone, |session| Ok(tests.iter().map(|test| retell(session, test)).collect()))
}

fn retell(session: &Session, test: &Test) -> Option<Test> {
    let unjudged = |expect: Expect| {
        let run = run_one(session, &session.trial(Test { expect, ..test.clone() }).ok()?)?.result;
        (run.passed && run.excluded.is_none()).then_some(run)
    };
    if unjudged(test.expect.clone()).is_some() {
        return Some(test.clone());
    }
    let (run, mut expect) = (unjudged(Expect::default())?, test.expect.clone());
    expect.result = expect.result.and(run.result);
    expect.stdout = expect.stdout.and(Some(run.stdout));
    for (name, value) in &mut expect.arguments {
        *value = run.arguments.get(name)?.clone();
    }
    Some(Test { expect, ..test.clone() })
}
