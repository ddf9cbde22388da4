//! Planting faults: mutants of a correct program, each seen to fail, as exercises.

mod disguise;
mod paper;
mod wardrobe;

use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::course::exercise::faults::{Seen, candidates, exposing_input, failing_input};
use crate::course::exercise::{advice, metered};
use crate::services::mutate::Mutation;
use crate::services::specification::has_specification;
use faultline_api::{Ask, Field, Findings, Input, PlantOptions, PlantReport, Problem, Request, View};
use paper::Paper;
use wardrobe::Wardrobe;

const MAX_VARIANTS: usize = 1000;

/// A mutation of the correct program, with an input on which it then fails.
struct Fault {
    mutation: Mutation,
    input: Input,
}

pub(crate) fn plant(session: &Session, options: &PlantOptions) -> Refusable<PlantReport> {
    let wanted = if options.students.is_empty() { options.count as usize } else { options.students.len() };
    if !(1..=MAX_VARIANTS).contains(&wanted) {
        return Err(Problem::error(Field::Options, format!("The count must be from 1 to {MAX_VARIANTS}.")).into());
    }
    let correct = judged_request(session)?;
    let mut report = PlantReport { variants: Vec::new(), advice: metered(&correct, sound_original)? };
    let paper = Paper::new(session, &correct, options)?;
    let is_homework = options.sealed || !options.students.is_empty();
    let wardrobe = if is_homework { Wardrobe::of(session, &correct, options) } else { Wardrobe::empty(session) };
    report.advice.extend(paper.advice().into_iter().chain(is_homework.then(|| wardrobe.advice())));

    let (mut faults, mut search) = (Vec::new(), faults(session, &correct, &paper).fuse());
    for index in 0..wanted {
        session.journal.progress(|| "Planting faults".into(), index as u64, Some(wanted as u64));
        faults.extend(search.next());
        // Under other names, one fault can serve several students.
        let is_used_up = index >= faults.len() && (faults.is_empty() || !wardrobe.has_names());
        if is_used_up || !has_time(session) {
            break;
        }
        report.variants.push(paper.variant(index, wardrobe.dress(&correct, &faults[index % faults.len()], index))?);
        session.stream(|| Findings::Plant(report.clone()));
    }
    if report.variants.len() < wanted {
        let found = counted(report.variants.len(), "variant");
        session.journal.cut(format!("Only {found} of this program could be shown to fail. A longer one has more."));
    } else if faults.len() < wanted {
        let found = counted(faults.len(), "fault");
        report.advice.push(format!("The program has {found} to plant, so some variants share one under other names."));
    }
    Ok(report)
}

fn has_time(session: &Session) -> bool {
    session.check_budget().map_err(|exhausted| session.journal.ran_out(exhausted, "planting faults")).is_ok()
}

/// The faults about which every question can be asked, so that all variants are marked out of the same total.
fn faults<'a>(session: &'a Session, correct: &'a Request, paper: &'a Paper) -> impl Iterator<Item = Fault> {
    let mut seen = Seen::default();
    candidates(session).into_iter().take_while(|_| has_time(session)).filter_map(move |mutation| {
        let source = mutation.apply(&correct.source);
        let leaves_a_line = faultline_api::source_lines(&source)
            .nth(mutation.line as usize - 1)
            .is_some_and(|text| !text.trim().is_empty());
        if !seen.is_new(&source) || (!leaves_a_line && paper.asks(&Ask::Line(Vec::new()))) {
            return None;
        }
        let input = exposing_input(correct, &source).filter(|input| !input.0.is_empty() || !paper.asks(&Ask::Input))?;
        Some(Fault { mutation, input })
    })
}

/// The request that variants are judged by. Where nothing else says what is right, the program itself does.
fn judged_request(session: &Session) -> Refusable<Request> {
    let entry = session.exact_entry();
    let mut request = Request { entry, view: View::default(), visited: Vec::new(), ..session.request.clone() };
    if !has_specification(session) && session.trials()?.iter().all(|trial| trial.expect.is_empty()) {
        request.reference = request.source.clone();
    }
    Ok(request)
}

/// Refuses a program that already fails, and otherwise gives the advice on it.
fn sound_original(session: &Session) -> Refusable<Vec<String>> {
    let Some((input, message)) = failing_input(session)? else { return Ok(advice(session)) };
    let run = if input.0.is_empty() { String::new() } else { format!(" for {input}") };
    let problem = Problem::error(Field::Source, format!("This program already fails{run}: {message}."));
    Err(problem.with_help("Faults are planted in a correct program. Mend it first.").into())
}
