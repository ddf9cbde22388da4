//! Marking an exercise. The engine works out each answer afresh, and says why a student's is right or wrong.
//!
//! Every question has its own allowance of steps and no clock, so a mark is the same on any machine.

mod advice;
mod contract;
pub(crate) mod faults;
mod inputs;
mod mend;
mod ranks;
mod retell;
mod sealed;
mod sets;
mod slices;
mod slips;
mod smallest;
mod suites;
mod unit_tests;

pub(crate) use advice::{SPECTRUM_TELLS_LINE, TEST_TELLS_INPUT, advice};
pub(crate) use retell::retold;
pub(crate) use sealed::{handout, link_to};

use crate::base::session::{Compilation, Journal, Session};
use crate::base::suite;
use crate::services::check::on_function;
use crate::techniques::locfaults;
use crate::{Host, Refusable};
use faultline_api::{Ask, Exercise, ExerciseReport, Field, MarkOutcome, Marked, Problem, Question, Request, Secrecy};
use std::time::Duration;

const MAX_QUESTIONS: usize = 30;
const MAX_WEIGHT: f64 = 1000.0;
/// How many steps the marking of one question may take. This many take a few seconds.
const WORK: u64 = 100_000_000;

/// How an answer was marked, and the reason that the student is given.
struct Judgement(MarkOutcome, String);

fn right(reason: impl Into<String>) -> Judgement {
    Judgement(MarkOutcome::Right, reason.into())
}

fn wrong(reason: impl Into<String>) -> Judgement {
    Judgement(MarkOutcome::Wrong, reason.into())
}

fn undecided(reason: impl Into<String>) -> Judgement {
    Judgement(MarkOutcome::Undecided, reason.into())
}

fn pending(reason: impl Into<String>) -> Judgement {
    Judgement(MarkOutcome::Pending, reason.into())
}

/// Reports a mistake in the exercise itself, as opposed to one in the student's answer.
fn flaw(message: impl Into<String>) -> Vec<Problem> {
    Problem::error(Field::Options, message).into()
}

pub(crate) fn mark(session: &Session, exercise: &Exercise) -> Refusable<ExerciseReport> {
    let marks = marks(session, exercise)?;
    for tests in [&session.request.tests, &exercise.hidden_tests] {
        if let Some(note) = suite::parse_suite(tests, &session.signature()).ok().and_then(|suite| suite.note) {
            session.journal.note(note);
        }
    }
    let mut advice = advice(session);
    // This takes a search, which is not worth a student's wait after every answer.
    if exercise.secrecy != Secrecy::Sealed && !exercise.has_answers() {
        advice.extend(metered_on_entry(session, |session| advice::on_questions(session, exercise))?);
    }
    let handout = (exercise.secrecy == Secrecy::Key).then(|| link_to(&sealed::seal(session, exercise, &marks)));
    Ok(ExerciseReport { marks, advice, handout: handout.transpose()? })
}

pub(crate) fn check_questions(questions: &[Question]) -> Refusable<()> {
    if !(1..=MAX_QUESTIONS).contains(&questions.len()) {
        return Err(flaw(format!("An exercise has from 1 to {MAX_QUESTIONS} questions.")));
    }
    match questions.iter().position(|question| !(0.0..=MAX_WEIGHT).contains(&question.weight)) {
        Some(index) => Err(flaw(format!("Question {} must be worth from 0 to {MAX_WEIGHT} points.", index + 1))),
        None => Ok(()),
    }
}

fn marks(session: &Session, exercise: &Exercise) -> Refusable<Vec<Marked>> {
    check_questions(&exercise.questions)?;
    let mark = |question| metered_on_entry(session, |session| mark_one(session, exercise, question));
    exercise.questions.iter().map(mark).collect()
}

fn metered_on_entry<T>(session: &Session, work: impl FnOnce(&Session) -> Refusable<T>) -> Refusable<T> {
    metered(session.request, |metered| on_function(metered, session.entry, work))
}

/// Does `work` in a session that has a limit on steps but no clock, so that its result is the same on any machine.
pub(crate) fn metered<T>(request: &Request, work: impl FnOnce(&Session) -> Refusable<T>) -> Refusable<T> {
    let mut journal = Journal::new(&Host { clock: || Duration::ZERO, events: &|_| {} }, Request::default().timeout)?;
    journal.budget = journal.budget.limit_work(WORK);
    Session::open_in(request, &journal, work)
}

fn mark_one(session: &Session, exercise: &Exercise, question: &Question) -> Refusable<Marked> {
    let answer = Some(question.answer.trim()).filter(|answer| !answer.is_empty());
    let mut share = None;
    let (prompt, judgement) = match &question.ask {
        _ if exercise.secrecy == Secrecy::Sealed => {
            (question.prompt.clone(), answer.map(|_| sealed::check(session, exercise, question)).transpose()?)
        }
        Ask::Text(prompt) => (prompt.clone(), answer.map(|_| pending(sealed::KEPT))),
        Ask::Tests => {
            let (judgement, earned) = answer.map(|_| suites::judge(session, &question.answer)).transpose()?.unzip();
            share = earned;
            (suites::PROMPT.to_owned(), judgement)
        }
        Ask::Input => {
            let prompt = "Give an input on which the program fails.".to_owned();
            (prompt, answer.map(|answer| inputs::failing(session, answer)).transpose()?)
        }
        Ask::Refute(claim) => {
            let prompt = format!("Refute `{claim}`: give an input that breaks it.");
            (prompt, inputs::refuting(session, claim, answer)?)
        }
        Ask::Line(lines) => {
            if lines.is_empty() || lines.iter().any(|&line| code_on(session, line).is_none()) {
                return Err(flaw("The faulty line must be one of the program's, with code on it."));
            }
            let prompt = "Which line holds the fault?".to_owned();
            (prompt, answer.map(|answer| faulty_line(session, exercise, lines, answer)).transpose()?)
        }
        Ask::Score(metric, line) => ranks::score(session, *metric, *line, answer)?,
        Ask::Ranking(metric, lines) => ranks::order(session, *metric, lines, answer)?,
        Ask::Mutation(method, line) => ranks::by_mutants(session, *method, *line, answer)?,
        Ask::Slice(kind, line) => slices::listing(session, *kind, *line, answer)?,
        Ask::Shrink => smallest::input(session, answer)?,
        Ask::Mcds => sets::deviations(session, &exercise.locate, answer)?,
        Ask::Mcs { set, after } => sets::correction(session, &exercise.locate, set, after, answer)?,
        Ask::Mend => (
            mend::prompt(session, exercise),
            answer.map(|_| mend::judge(session, exercise, &question.answer)).transpose()?,
        ),
    };
    let Judgement(outcome, reason) = judgement.unwrap_or(Judgement(MarkOutcome::Unanswered, String::new()));
    let share = share.unwrap_or(if outcome == MarkOutcome::Right { 1.0 } else { 0.0 });
    Ok(Marked { prompt, outcome, reason, points: share * question.weight })
}

fn code_on<'a>(session: &Session<'a>, line: u32) -> Option<&'a str> {
    Some(faultline_api::line_text(session.places.source, line)).filter(|text| !text.is_empty())
}

/// Judges an answer that names the faulty line. A fault can often be mended in several places, so another line is also
/// right if the student's own fix mends the program by changing that line alone.
fn faulty_line(session: &Session, exercise: &Exercise, lines: &[u32], answer: &str) -> Refusable<Judgement> {
    let line = match line_number(session, answer) {
        Ok(line) => line,
        Err(judgement) => return Ok(judgement),
    };
    if lines.contains(&line) {
        return Ok(right(format!("The fault is on line {line}.")));
    }
    if let Some(fix) = exercise.questions.iter().find(|question| question.ask == Ask::Mend)
        && changes_only(session.places.source, &fix.answer, line)
        && mend::judge(session, exercise, &fix.answer)?.0 == MarkOutcome::Right
    {
        return Ok(right(format!("The fault was put elsewhere, but your change to line {line} alone mends it.")));
    }
    let located = locfaults::locate(session, &exercise.locate)?;
    Ok(wrong(match located.paths.first() {
        _ if located.ranking.iter().any(|ranked| ranked.line == line) => {
            format!("Line {line} is a suspect, as a change there can correct one failing run. The fault is elsewhere.")
        }
        Some(path) if !path.lines.contains(&line) => format!("The program can fail without running line {line}."),
        _ => format!("The fault is not on line {line}."),
    }))
}

fn line_number(session: &Session, answer: &str) -> Result<u32, Judgement> {
    let line = answer.to_lowercase().trim_start_matches("line").trim().parse();
    let line = line.map_err(|_| wrong("Give one line's number."))?;
    code_on(session, line).map(|_| line).ok_or_else(|| wrong(format!("There is no code on line {line}.")))
}

fn changes_only(original: &str, fix: &str, line: u32) -> bool {
    let (before, after) = (original.trim_end().lines(), fix.trim_end().lines());
    let changed = before.clone().zip(after.clone()).zip(1..).filter(|((old, new), _)| old.trim() != new.trim());
    before.count() == after.count() && changed.map(|(_, number)| number).eq([line])
}

/// Does `work` on another version of the program's source, keeping the session's entry, tests and reference.
pub(crate) fn with_variant<T>(session: &Session, source: &str, work: impl FnOnce(&Session) -> T) -> Refusable<T> {
    let compilation = Compilation::of_variant(session, source)?;
    Ok(work(&Session::new(session.request, &compilation, session.journal, session.reference)))
}
