//! Has every technique rank the lines of one program, so that the rankings can be compared.

use super::methods::{self, why_cut};
use crate::Refusable;
use crate::base::session::Session;
use crate::services::bench::Subject;
use crate::techniques::{bugassist, mutation, repair, slicing, spectrum};
use faultline_api::{
    BugAssistOptions, CompareOptions, CompareReport, Compared, Effort, Field, Metric, MutationMethod, Problem, Ranked,
    USUAL_EXPONENT,
};

/// What BugAssist and LocFaults may each spend, so that one hard formula does not hold up the table.
const SOLVER_WORK: u64 = 100_000_000;
/// The longest that a list of paths, of one path's sets, or of diagnoses may be.
const MOST_SETS: usize = 12;

pub(crate) fn compare(session: &Session, options: &CompareOptions) -> Refusable<CompareReport> {
    let count = faultline_syntax::LineIndex::new(session.places.source).line_count();
    if let Some(line) = options.faulty.iter().find(|line| !(1..=count).contains(line)) {
        return Err(Problem::error(
            Field::Options,
            format!("Line {line} is marked as faulty, but the program has no such line."),
        )
        .into());
    }
    let Subject { checked, bench } = Subject::new(session)?;
    let check = checked.report.clone();
    let Some(trial) = &checked.failing else {
        let (techniques, paths, diagnoses) = Default::default();
        return Ok(CompareReport { check, techniques, paths, diagnoses, has_more_sets: false });
    };
    let (budget, executable) = (session.budget(), spectrum::executable_lines(session));
    let compared = |name: &str, ranking: Vec<Ranked>, milliseconds, cut| {
        let omega = (!options.faulty.is_empty()).then(|| Effort::of(&ranking, &options.faulty, &executable).omega);
        Compared { name: name.to_owned(), ranking, omega, milliseconds, cut }
    };

    let covered =
        session.aside(session.request, budget.share(1, 4), |aside| super::cover(aside, &bench, session.limits().steps));
    let combined = session.aside(session.request, budget.share(1, 2), |aside| {
        super::diagnose_within(aside, checked.clone(), super::REPAIR_WORK)
    });
    let sliced = session.aside(session.request, budget.share(1, 4), |aside| slicing::of_failure(aside, &trial.case));
    let mutated = session
        .aside(session.request, budget.share(1, 4), |aside| mutation::Matrix::of(&bench, repair::suspect_edits, aside));
    let located = methods::locfaults(session, &checked, budget.share(1, 2).limit_work(SOLVER_WORK));
    let diagnosed = bugassist::diagnose(&bench, &BugAssistOptions::default(), false, &budget.limit_work(SOLVER_WORK));

    let (combined_cut, located_cut) = (why_cut(&combined), why_cut(&located));
    let (mut paths, ranking) = located.result.map(|report| (report.paths, report.ranking)).unwrap_or_default();
    let lengths = paths.iter().map(|path| path.mcs.len()).chain([paths.len(), diagnosed.diagnoses.len()]);
    let has_more_sets = lengths.max() > Some(MOST_SETS);
    paths.truncate(MOST_SETS);
    paths.iter_mut().for_each(|path| path.mcs.truncate(MOST_SETS));
    let diagnoses = diagnosed.diagnoses.iter().take(MOST_SETS).cloned().collect();
    let mut techniques = vec![
        compared("combined", combined.result?.ranking, combined.milliseconds, combined_cut),
        compared("locfaults", ranking, located.milliseconds, located_cut),
        compared("bugassist", diagnosed.ranking(), diagnosed.milliseconds, diagnosed.cut),
    ];
    let counts = covered.result.counts(&[]);
    techniques.extend(Metric::ALL.map(|metric| {
        compared(
            metric.name(),
            covered.result.ranking(&counts, metric, USUAL_EXPONENT),
            covered.milliseconds,
            covered.cut.clone(),
        )
    }));
    let by_distance = sliced.result.map(|slice| slice.ranking).unwrap_or_default();
    techniques.push(compared("slice", by_distance, sliced.milliseconds, sliced.cut));
    techniques.extend(MutationMethod::ALL.map(|method| {
        compared(method.name(), mutated.result.scores(method).ranking, mutated.milliseconds, mutated.cut.clone())
    }));
    if techniques.iter().any(|technique| technique.cut.is_some()) {
        session.journal.note("Some techniques were stopped early, and are ranked by what they had found.");
    }
    if let Err(exhausted) = budget.check() {
        session.journal.ran_out(exhausted, "comparing the techniques");
    }
    Ok(CompareReport { check, techniques, paths, diagnoses, has_more_sets })
}
