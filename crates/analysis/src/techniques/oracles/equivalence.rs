//! Settles the mutants that behave like the program on every input of the pool. The solver either finds an input that
//! tells the two apart, or shows that there is none.

use super::judge::expected_runs;
use super::mutants::{Compared, PATIENCE, Tried};
use super::search::{self, CANNOT_FOLLOW, Finding, Gaps, Round, Step};
use super::study::Study;
use super::subject::Subject;
use super::suite::{Sample, Unfit};
use super::symbolic::Runs;
use crate::services::check::reference::differ;
use faultline_exec::Case;
use faultline_solver::{Exhausted, Term};

const ONLY_TESTS: &str = "only the JUnit tests were run";
const PROGRAM_IS_WRONG: &str = "it was seen to differ only where the program itself is wrong";

pub(super) fn settle(study: &Study, tried: &mut [Tried]) {
    let mut hidden: Vec<_> = tried.iter_mut().filter(|it| it.trials.iter().all(|trial| !trial.shows)).collect();
    if study.session.runs_unit_tests() {
        hidden.iter_mut().for_each(|mutant| mutant.solved = Some(Finding::Undecided(ONLY_TESTS)));
        return;
    }
    // A tenth of the budget is kept for comparing the criteria afterwards.
    let (session, total, budget) = (study.session, hidden.len() as u64, study.session.budget().share(9, 10));
    let mut killers: Vec<Sample> = Vec::new();
    for (mutant, done) in hidden.iter_mut().zip(0..) {
        session.journal.progress(|| "Asking the solver about survivors".to_owned(), done, Some(total));
        let task = ("looking for inputs that kill the survivors", &budget);
        // The inputs that killed earlier survivors are tried first. They often kill others too, and a run costs less
        // than a question to the solver.
        let mut runs = killers.iter().map(|sample| (sample, Compared::new(study, &mutant.subject, sample, PATIENCE)));
        let known =
            runs.find(|(_, compared)| !compared.is_correct).map(|(sample, compared)| (sample.case.clone(), compared));
        mutant.solved = Some(match known {
            Some(found) => Finding::Found(found),
            None => {
                let finding = search::search(session, task, |round| tell_apart(study, &mutant.subject, round));
                if let Finding::Found((case, _)) = &finding
                    && let Ok(killer) = Sample::new(study, String::new(), case, study.session.limits().steps)
                {
                    killers.push(killer);
                }
                finding
            }
        });
    }
}

fn tell_apart(study: &Study, mutant: &Subject, round: &mut Round) -> Result<Step<(Case, Compared)>, Exhausted> {
    let (original, budget) = (&study.original, round.budget);
    let own = Runs::of(round, &original.bare, original.entry, &original.conditions)?;
    let other = Runs::of(round, &mutant.bare, mutant.entry, &[])?;
    let terms = &mut round.formula.terms;
    let overflows = if study.session.request.wrap_around { Term::FALSE } else { own.encoding.overflowed };
    let is_exact = terms.not(overflows);
    let seen = terms.and(own.encoding.passes, is_exact);

    let agrees = own.agree(terms, &other, study.outputs.iter());
    let (disagrees, misprints) =
        (terms.not(agrees), differ(terms, &other.encoding.printed, &own.encoding.printed, budget)?);
    let strays = terms.or(disagrees, misprints);
    let strays = terms.and(other.encoding.passes, strays);
    let mut goal = vec![seen, terms.or(other.encoding.fails, strays)];
    if let Some(mut model) = round.formula.find(&goal, budget)? {
        for wish in wishes(study, &own, &other, round)? {
            round.formula.prefer(wish, &mut goal, &mut model, budget);
        }
        let model = round.formula.smallest(goal, model, &own.encoding.variables, budget);
        return Ok(replay(study, mutant, &own.encoding.case(&round.formula.terms, &model)));
    }
    if round.formula.find(&[own.encoding.fails, is_exact, other.encoding.passes], budget)?.is_some() {
        return Ok(Step::Doubtful(PROGRAM_IS_WRONG));
    }
    // On an input where only the mutant goes past the bound, it may never end. Running that input tells.
    let outlasts = round.formula.find_small(&[seen, other.encoding.cut], &own.encoding.variables, budget)?;
    let terms = &mut round.formula.terms;
    if let Some(found @ Step::Found(_)) =
        outlasts.as_ref().map(|it| replay(study, mutant, &own.encoding.case(terms, it)))
    {
        return Ok(found);
    }
    let lost = terms.or(other.encoding.unsupported, other.encoding.excluded);
    let lost = terms.and(seen, lost);
    let cut = if outlasts.is_some() { Term::TRUE } else { own.encoding.cut };
    Ok(Step::Nothing(Gaps { seen, cut, unsupported: terms.or(own.encoding.unsupported, lost) }))
}

/// The conditions that make an input a good test, the most important first. The program should be correct on it, and
/// the mutant should not overflow.
fn wishes(study: &Study, own: &Runs, mutant: &Runs, round: &mut Round) -> Result<[Term; 4], Exhausted> {
    let expected = expected_runs(study, round)?;
    let terms = &mut round.formula.terms;
    let contract = own.all(terms, study.contract());
    let agrees = own.agree(terms, &expected, study.outputs.iter().filter(|output| study.is_expected(output)));
    let is_meaningless = terms.or(contract.overflows, contract.cut);
    Ok([contract.holds, agrees, terms.not(is_meaningless), terms.not(mutant.encoding.overflowed)])
}

fn replay(study: &Study, mutant: &Subject, case: &Case) -> Step<(Case, Compared)> {
    let sample = match Sample::new(study, String::new(), case, study.session.limits().steps) {
        Ok(sample) => sample,
        Err(Unfit::Fails) => return Step::Doubtful(PROGRAM_IS_WRONG),
        Err(Unfit::Outside) => {
            return Step::Doubtful("it was seen to differ only where the contract or an oracle overflows");
        }
    };
    let compared = Compared::new(study, mutant, &sample, PATIENCE);
    if compared.shows { Step::Found((sample.case, compared)) } else { Step::Doubtful(CANNOT_FOLLOW) }
}
