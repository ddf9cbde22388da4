//! What an exercise's author should know before sharing it.

use crate::base::session::Session;
use crate::services::contract_text::{Text, words};
use faultline_api::{Ask, Exercise};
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

/// The advice about the program itself, which holds whatever the questions are.
pub(crate) fn advice(session: &Session) -> Vec<String> {
    let source = session.places.source;
    let text = Text::new(source, session.program.dialect);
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
        || !session.request.tests.trim().is_empty();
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

pub(super) fn on_questions(exercise: &Exercise) -> Option<String> {
    let asks = |is_wanted: fn(&Ask) -> bool| exercise.questions.iter().any(|question| is_wanted(&question.ask));
    (asks(|ask| *ask == Ask::Input) && asks(|ask| matches!(ask, Ask::Mcds | Ask::Mcs { .. })))
        .then(|| "A question about sets names a failing input, which answers the question that asks for one.".into())
}
