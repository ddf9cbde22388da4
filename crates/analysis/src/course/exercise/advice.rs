//! What an exercise's author should know before sharing it.

use super::faults::failing_input;
use super::suites::NEEDS_REFERENCE;
use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::GIVEN_INPUT;
use crate::base::words::words;
use crate::services::contract_text::Text;
use crate::services::run::run_one;
use crate::services::specification::has_specification;
use faultline_api::{Ask, Exercise, Secrecy, Tool};
use faultline_ir::{ExprKind, Type};

const TELLING_WORDS: [&str; 14] = [
    "bug",
    "bugs",
    "buggy",
    "fault",
    "faulty",
    "wrong",
    "error",
    "mistake",
    "fix",
    "fixme",
    "todo",
    "oops",
    "incorrect",
    "instead",
];
const TELLING_PHRASES: [&str; 4] = ["should be", "should have", "off by one", "off-by-one"];

pub(crate) const TEST_TELLS_INPUT: &str =
    "A public test that fails answers the question that asks for a failing input.";

pub(crate) const SPECTRUM_TELLS_LINE: &str =
    "The spectrum often ranks the faulty line first. Without tests it makes up runs, and shows which of them fail.";

/// The advice about the program itself, which holds whatever the questions are.
pub(crate) fn advice(session: &Session) -> Vec<String> {
    let source = session.places.source;
    let text = Text::new(session, source);
    let telling = text.unit.comments.iter().filter(|comment| is_telling(comment.text(source)));
    let mut advice: Vec<_> = telling
        .map(|&comment| {
            let (line, quote) = (session.places.range(comment).line, session.places.quote(comment));
            format!("The comment on line {line} may give the fault away: `{quote}`.")
        })
        .collect();
    let entry = session.function();
    let exprs = &session.program.exprs;
    let mut promised = entry.ensures.iter().flat_map(|clause| session.program.subexpressions(clause.condition));
    let is_judged = promised.any(|expr| matches!(exprs[expr].kind, ExprKind::Result))
        || session.reference.is_some()
        || session.has_tests();
    if !is_judged && entry.result != Type::Void && entry.name != "main" {
        advice.push("No contract speaks of `\\result`, and there are no tests, so a fix may return anything.".into());
    }
    advice
}

fn is_telling(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    let is_contract = comment.get(2..3) == Some("@");
    let has_word = words(&comment).any(|word| TELLING_WORDS.contains(&word));
    !is_contract && (has_word || TELLING_PHRASES.iter().any(|phrase| comment.contains(phrase)))
}

/// The questions that cannot be judged, and those whose answer is in sight.
pub(super) fn on_questions(session: &Session, exercise: &Exercise) -> Refusable<Vec<String>> {
    let asks = |is_wanted: fn(&Ask) -> bool| exercise.questions.iter().any(|question| is_wanted(&question.ask));
    let (asks_input, fails) = (asks(|ask| *ask == Ask::Input), failing_input(session)?.is_some());
    let is_failing = |trial| run_one(session, trial).is_some_and(|ran| !ran.result.passed);
    let trials = session.trials()?;
    let a_test_fails = trials
        .iter()
        .filter(|trial| trial.name != GIVEN_INPUT)
        .take_while(|_| session.check_budget().is_ok())
        .any(is_failing);
    let remarks = [
        (
            !fails && asks(|ask| matches!(ask, Ask::Input | Ask::Line(_) | Ask::Mend)),
            "The program was not seen to fail, so there may be nothing to find. Give a test that it fails, a contract \
             or a reference program.",
        ),
        (
            asks_input && !has_specification(session),
            "The failing input cannot be judged, unless it crashes or is a test's very input. Give a reference program.",
        ),
        (
            asks(|ask| *ask == Ask::Mend) && !has_specification(session) && !trials.is_empty(),
            "Only the tests judge a fix, so one that is fitted to them is right. Give a reference program, or mark \
             with hidden tests.",
        ),
        (asks(|ask| *ask == Ask::Tests) && fails && session.reference.is_none(), NEEDS_REFERENCE),
        (exercise.tools.contains(&Tool::Spectrum) && asks(|ask| matches!(ask, Ask::Line(_))), SPECTRUM_TELLS_LINE),
        (asks_input && a_test_fails && exercise.secrecy == Secrecy::Key, TEST_TELLS_INPUT),
        (
            asks_input && asks(|ask| matches!(ask, Ask::Mcds | Ask::Mcs { .. })),
            "A question about sets names a failing input, which answers the question that asks for one.",
        ),
        (
            exercise.tools.contains(&Tool::Spectrum) && asks(|ask| matches!(ask, Ask::Score(..) | Ask::Ranking(..))),
            "The spectrum shows the scores that a question asks for.",
        ),
        (
            exercise.secrecy == Secrecy::Key && exercise.questions.iter().any(|question| !question.hints.is_empty()),
            "Students do not get the hints of a sealed exercise.",
        ),
    ];
    Ok(remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark.to_owned()).collect())
}
