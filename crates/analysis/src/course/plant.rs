//! Planting faults: mutants of a correct program, each seen to fail, as exercises.

use crate::Refusable;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::base::words::counted;
use crate::course::exercise::{advice, metered, with_variant};
use crate::services::check::search::{Found, search};
use crate::services::contract_text::relied_on;
use crate::services::mutate::{Mutation, Parsed, mutations};
use crate::services::run::run_one;
use crate::services::specification::has_specification;
use faultline_api::{
    Ask, Exercise, Field, Findings, Input, PlantOptions, PlantReport, Problem, Question, Request, Technique, Variant,
    View, link,
};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const MAX_VARIANTS: u32 = 1000;
/// The steps spent on showing that one program fails.
const SEARCH_WORK: u64 = 5_000_000;

pub(crate) fn plant(session: &Session, options: &PlantOptions) -> Refusable<PlantReport> {
    if !(1..=MAX_VARIANTS).contains(&options.count) {
        return Err(Problem::error(Field::Options, format!("The count must be from 1 to {MAX_VARIANTS}.")).into());
    }
    let base = judged_request(session)?;
    let mut report = PlantReport { variants: Vec::new(), advice: metered(&base, sound_original)? };
    let (source, wanted) = (session.places.source, options.count as usize);
    let mut seen = BTreeSet::new();
    for mutation in candidates(session) {
        if report.variants.len() == wanted {
            break;
        }
        if let Err(exhausted) = session.check_budget() {
            session.journal.ran_out(exhausted, "planting faults");
            break;
        }
        session.journal.progress(|| "Planting faults".into(), report.variants.len() as u64, Some(wanted as u64));
        let faulty = mutation.apply(source);
        if !seen.insert(faulty.split_whitespace().collect::<String>()) {
            continue;
        }
        let found = metered(&base, |original| with_variant(original, &faulty, failing_input)?);
        if let Ok(Some((input, _))) = found {
            let number = report.variants.len() + 1;
            report.variants.push(variant(session, &base, &options.base, number, &mutation, input)?);
            session.stream(|| Findings::Plant(report.clone()));
        }
    }
    if report.variants.len() < wanted {
        let found = counted(report.variants.len(), "variant");
        session.journal.cut(format!("Only {found} of this program could be shown to fail. A longer one has more."));
    }
    Ok(report)
}

/// The request that variants are judged by. Where nothing else says what is right, the program itself does.
fn judged_request(session: &Session) -> Refusable<Request> {
    let entry = session.exact_entry();
    let mut request = Request { entry, view: View::default(), visited: Vec::new(), ..session.request.clone() };
    if !has_specification(session) && session.trials()?.iter().all(|trial| trial.expect.is_empty()) {
        session.journal.note("There is no contract or test, so each link carries the program as its reference.");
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

/// Finds an input that fails, with a description of what goes wrong. The tests are tried first.
fn failing_input(session: &Session) -> Refusable<Option<(Input, String)>> {
    let failure = |trial: &Trial| Some((trial.input.clone(), run_one(session, trial)?.result.failure?.message));
    let trials = session.trials()?;
    let given = trials.iter().take_while(|_| session.check_budget().is_ok()).find_map(failure);
    // If the tests are the whole specification, a fix is judged by them alone, so no other input is looked for.
    if given.is_some() || !(has_specification(session) || trials.is_empty()) {
        return Ok(given);
    }
    Ok(match search(session, &session.budget().limit_work(SEARCH_WORK)) {
        Found::Failure(trial) => failure(&trial),
        Found::Nothing(_) => None,
    })
}

/// The mutations to try, shuffled by the seed. The order takes each line in turn, so that students who sit next to each
/// other get different faults.
fn candidates(session: &Session) -> Vec<Mutation> {
    let (source, dialect) = (session.places.source, session.program.dialect);
    let reserved = relied_on(source, dialect, &session.function().name);
    let mut all = mutations(&Parsed::new(source, dialect).outline());
    // A student answers with one line, so a fault must stay within one line.
    all.retain(|it| !it.span.text(source).contains('\n') && !reserved.iter().any(|span| span.contains(it.span)));
    all.shuffle(&mut ChaCha8Rng::seed_from_u64(session.request.seed));
    let mut taken = BTreeMap::<u32, u32>::new();
    let mut turns = Vec::new();
    for mutation in all {
        let count = taken.entry(mutation.line).or_default();
        turns.push((*count, mutation));
        *count += 1;
    }
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, mutation)| mutation).collect()
}

fn variant(
    session: &Session,
    base: &Request,
    address: &str,
    number: usize,
    mutation: &Mutation,
    input: Input,
) -> Refusable<Variant> {
    let (line, kind, source) = (mutation.line, mutation.kind.name(), mutation.apply(&base.source));
    let question = |ask: Ask, hints: &[String]| Question { hints: hints.to_vec(), ..ask.into() };
    let mut questions = vec![
        question(Ask::Line(vec![line]), &["Follow a failing run by hand, to the first value that is wrong.".into()]),
        question(Ask::Mend, &[format!("The kind of fault: {kind}."), format!("Change line {line}.")]),
    ];
    if !input.0.is_empty() {
        let hints = ["Try small inputs, one for each branch.".into(), format!("Try `{input}`.")];
        questions.insert(0, question(Ask::Input, &hints));
    }
    // A statement that is gone leaves no line to pick.
    if source.lines().nth(line as usize - 1).is_none_or(|text| text.trim().is_empty()) {
        questions.retain(|question| !matches!(question.ask, Ask::Line(_)));
    }
    let title = format!("{}, variant {number}", session.function().name);
    let technique = Technique::Exercise(Box::new(Exercise { title, questions, ..Exercise::default() }));
    let request = Request { source: source.clone(), technique, ..base.clone() };
    let fragment = link::encode(&request).map_err(|error| Problem::error(Field::Options, error.to_string()))?;
    let link = format!("{}{fragment}", address.split('#').next().unwrap_or_default());
    Ok(Variant { line, source, link, kind: kind.to_owned(), change: mutation.description(&base.source), input })
}
