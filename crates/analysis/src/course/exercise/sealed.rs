//! The students' copy of an exercise, and the little that a sealed one can say of their answers.

use super::{Judgement, inputs, line_number, marks, mend, metered, pending, suites};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use faultline_api::{Ask, Exercise, Field, Marked, Problem, Question, Request, Secrecy, Technique, link};

pub(super) const KEPT: &str = "Your lecturer will mark it.";

/// What students are given of the lecturer's copy.
pub(crate) fn handout(own: &Request) -> Refusable<Request> {
    let mut given = own.clone().without_answers();
    if let Some(key) = given.exercise().filter(|exercise| exercise.secrecy == Secrecy::Key) {
        return metered(&given, |session| Ok(seal(session, key, &marks(session, key)?)));
    }
    if let Some(exercise) = given.exercise_mut() {
        (exercise.hidden_tests, exercise.solution) = Default::default();
    }
    Ok(given)
}

pub(crate) fn link_to(request: &Request) -> Refusable<String> {
    Ok(link::encode(request).map_err(|error| Problem::error(Field::Options, error.to_string()))?)
}

/// Copies only what is known to be public, so that a field which is added later is left out.
pub(super) fn seal(session: &Session, key: &Exercise, marks: &[Marked]) -> Request {
    let question = |(question, mark): (&Question, &Marked)| {
        let ask = if let Ask::Line(_) = question.ask { Ask::Line(Vec::new()) } else { question.ask.clone() };
        Question { weight: question.weight, prompt: mark.prompt.clone(), ..ask.into() }
    };
    let exercise = Exercise {
        title: key.title.clone(),
        questions: key.questions.iter().zip(marks).map(question).collect(),
        secrecy: Secrecy::Sealed,
        tools: key.tools.clone(),
        names: key.names.clone(),
        ..Exercise::default()
    };
    let own = session.request;
    Request {
        source: own.source.clone(),
        file_name: own.file_name.clone(),
        supporting: own.supporting.clone(),
        language: own.language,
        entry: session.exact_entry(),
        tests: own.tests.clone(),
        compare: own.compare,
        steps: own.steps,
        wrap_around: own.wrap_around,
        technique: Technique::Exercise(Box::new(exercise)),
        ..Request::default()
    }
}

/// Says only whether an answer can be read, and whether a fix passes the public tests.
pub(super) fn check(session: &Session, exercise: &Exercise, question: &Question) -> Refusable<Judgement> {
    let answer = question.answer.trim();
    let unreadable = match question.ask {
        Ask::Mend => return mend::judge(session, exercise, &question.answer),
        Ask::Input | Ask::Refute(_) | Ask::Shrink => inputs::trial(session, answer).err(),
        Ask::Line(_) => line_number(session, answer).err(),
        Ask::Tests => {
            let read = |tests: Vec<_>| pending(format!("{} could be read. {KEPT}", counted(tests.len(), "test")));
            return Ok(suites::read(session, &question.answer).map_or_else(|judgement| judgement, read));
        }
        _ => None,
    };
    Ok(unreadable.unwrap_or_else(|| pending(KEPT)))
}
