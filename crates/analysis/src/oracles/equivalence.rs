//! For a mutant that no input of the pool tells from the program: the solver finds one that does, or shows there is none.

use super::mutants::{Compared, PATIENCE, Tried};
use super::search::{self, Round, Step};
use super::study::Study;
use super::subject::Subject;
use super::suite::Sample;
use super::symbolic::Runs;
use crate::check::reference::differ;
use faultline_exec::{Case, Limits};
use faultline_solver::{Exhausted, Model, Term};

pub(super) fn settle(study: &Study, tried: &mut [Tried]) {
    let mut hidden: Vec<_> = tried.iter_mut().filter(|it| it.trials.iter().all(|trial| !trial.shows)).collect();
    let (session, total) = (study.session, hidden.len() as u64);
    for (mutant, done) in hidden.iter_mut().zip(0..) {
        session.journal.progress(|| "Asking the solver about survivors".to_owned(), done, Some(total));
        let doing = "looking for inputs that kill the survivors";
        mutant.solved = Some(search::search(session, doing, |round| tell_apart(study, &mutant.subject, round)));
    }
}

fn tell_apart(study: &Study, mutant: &Subject, round: &mut Round) -> Result<Step<(Case, Compared)>, Exhausted> {
    let original = &study.original;
    let own = Runs::of(round, &original.bare, original.entry, &original.conditions)?;
    let other = Runs::of(round, &mutant.bare, mutant.entry, &[])?;
    let (formula, budget) = (&mut round.formula, round.budget);
    let terms = &mut formula.terms;
    let contract = own.all(terms, study.contract());
    let overflows = if study.session.request.wrap_around { Term::FALSE } else { own.encoding.overflowed };
    let is_exact = terms.not(overflows);
    let counts = terms.and(own.encoding.passes, is_exact);

    let agrees = own.agree(terms, &other, study.outputs.iter());
    let misprints = differ(terms, &other.encoding.printed, &own.encoding.printed, budget)?;
    let disagrees = terms.not(agrees);
    let strays = terms.or(disagrees, misprints);
    let strays = terms.and(other.encoding.passes, strays);
    let differs = terms.or(other.encoding.fails, strays);
    let unfit = terms.any([contract.overflows, contract.cut]);
    let wishes = [terms.not(unfit), contract.holds, terms.not(other.encoding.overflowed)];

    let replay = |terms: &_, model: &Model| {
        let sample =
            Sample::new(study, String::new(), &own.encoding.case(terms, model), Limits::default().steps).ok()?;
        let compared = Compared::new(study, mutant, &sample, PATIENCE);
        compared.shows.then_some((sample.case, compared))
    };
    let mut goal = vec![counts, differs];
    if let Some(mut model) = formula.find(&goal, budget)? {
        wishes.into_iter().for_each(|wish| _ = formula.prefer(wish, &mut goal, &mut model, budget));
        let model = formula.smallest(goal, model, &own.encoding.variables, budget);
        return Ok(replay(&formula.terms, &model).map_or(Step::Doubtful, Step::Found));
    }
    // Where only the mutant passes the bound, it may never end.
    let outlasts = formula.find_small(&[counts, other.encoding.cut], &own.encoding.variables, budget)?;
    if let Some(found) = outlasts.as_ref().and_then(|model| replay(&formula.terms, model)) {
        return Ok(Step::Found(found));
    }
    let terms = &mut formula.terms;
    let lost = terms.or(other.encoding.unsupported, other.encoding.excluded);
    let lost = terms.and(counts, lost);
    let cut = if outlasts.is_some() { Term::TRUE } else { own.encoding.cut };
    Ok(Step::Nothing { cut, unsupported: terms.or(own.encoding.unsupported, lost) })
}
