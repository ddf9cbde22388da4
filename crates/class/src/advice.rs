//! For a fix that is wrong: where its bug is likeliest to be, a repair, and a link to the whole diagnosis.

use faultline_api::{Ask, Caveat, ExerciseReport, Findings, MarkOutcome, Report, Request, Technique, View, link};

const LINES: usize = 3;

#[derive(Clone, Default)]
pub struct Advice {
    pub(crate) lines: String,
    pub(crate) repair: String,
    pub(crate) link: String,
}

/// The diagnoses that may explain a wrong fix: on the public tests, and then on the hidden ones.
pub fn diagnoses(request: &Request, marks: &ExerciseReport) -> Vec<Request> {
    let Some(exercise) = request.exercise() else { return Vec::new() };
    let mut answers = exercise.questions.iter().zip(&marks.marks);
    let Some((fix, _)) =
        answers.find(|(question, mark)| question.ask == Ask::Mend && mark.outcome == MarkOutcome::Wrong)
    else {
        return Vec::new();
    };
    // The hidden tests expect what the original does, which a variant with constants of its own need not.
    let hidden = Some(&exercise.hidden_tests).filter(|tests| !tests.is_empty() && exercise.solution.is_empty());
    let diagnosis = |tests: &String| {
        let (source, tests, (input, stdin, test)) = (fix.answer.clone(), tests.clone(), Default::default());
        Request {
            source,
            tests,
            input,
            stdin,
            test,
            technique: Technique::Diagnose,
            view: View::default(),
            ..request.clone()
        }
    };
    [&request.tests].into_iter().chain(hidden).map(diagnosis).collect()
}

impl Advice {
    /// From the first diagnosis in which the fix fails. `base` is the address of the page.
    pub fn of(
        request: &Request,
        marks: &ExerciseReport,
        base: &str,
        analyse: impl Fn(&Request) -> Option<Report>,
    ) -> Self {
        let advice = |request: Request| {
            let Findings::Diagnose(report) = analyse(&request)?.findings else { return None };
            report.check.failure.as_ref()?;
            let lines: Vec<_> = report.ranking.iter().take(LINES).map(|ranked| ranked.line.to_string()).collect();
            let repair = report.repairs.first().map(|repair| Caveat::append(repair.summary.clone(), &repair.caveats));
            let page = base.split('#').next().unwrap_or_default();
            let link = link::encode(&request).map(|fragment| format!("{page}{fragment}"));
            Some(Self { lines: lines.join(", "), repair: repair.unwrap_or_default(), link: link.unwrap_or_default() })
        };
        diagnoses(request, marks).into_iter().find_map(advice).unwrap_or_default()
    }
}
