//! `faultline exercise`, and the marks of a hand-in that is opened.

use super::Command;
use super::homework::{Homework, numbered};
use crate::engine::Analysis;
use crate::options::Shared;
use crate::print::{Page, Tone, count};
use faultline_api::{
    Ask, Exercise, Findings, MarkOutcome, NO_SECRETS, Problem, Question, Request, SEALED, Secrecy, Technique, link,
};

/// Set questions on a program, for students to answer in the page
#[derive(clap::Args)]
pub(super) struct SetExercise {
    /// A question: input, 'line 9', mcds, mcs, 'mcs {7, 9} after {10}', 'refute CLAIM', mend, tests,
    /// 'text QUESTION', or another from the manual's page on teaching. It repeats
    #[arg(long, value_name = "QUESTION", default_values = ["input", "mend"])]
    ask: Vec<Ask>,
    /// The next hint for a question, as '2: Look at the loop.' It repeats
    #[arg(long, value_name = "N: TEXT")]
    hint: Vec<String>,
    #[command(flatten)]
    homework: Homework,
}

impl Command for SetExercise {
    const NAME: &str = "exercise";
    const EXAMPLES: &[&str] = &[
        "faultline exercise lessons/Maximum.java --ask 'line 8' --ask mend --hint '1: Try one element.'",
        "faultline exercise lessons/Maximum.java --ask 'line 8' --ask mend --weight '2: 3' --sealed --key key.faultline.json",
    ];

    fn request(self, shared: &Shared) -> Result<Request, Problem> {
        let mut questions: Vec<Question> = self.ask.into_iter().map(Question::from).collect();
        for hint in &self.hint {
            let (question, text) = numbered(&mut questions, hint)?;
            question.hints.push(text.into());
        }
        self.homework.weigh(&mut questions)?;
        let exercise = Exercise {
            title: self.homework.title.clone().unwrap_or_default(),
            questions,
            secrecy: if self.homework.sealed { Secrecy::Key } else { Secrecy::Open },
            tools: self.homework.tools(),
            ..Exercise::default()
        };
        shared.request(Technique::Exercise(Box::new(exercise)))
    }

    fn print(analysis: &Analysis, page: &mut Page) {
        let (Technique::Exercise(exercise), Findings::Exercise(report)) =
            (&analysis.request.technique, &analysis.report.findings)
        else {
            return;
        };
        let total = report.marks.len();
        let is_blank = report.count(MarkOutcome::Unanswered) == total;
        let name = if exercise.student.is_empty() { "This hand-in" } else { &exercise.student };
        let score = match exercise.secrecy {
            Secrecy::Sealed => format!("{name} is sealed. `faultline grade` marks it, with the key."),
            _ => format!("{name} has {} of {total} right.", report.count(MarkOutcome::Right)),
        };
        page.headline(
            Tone::Plain,
            &if is_blank { format!("An exercise of {}.", count(total, "question")) } else { score },
        );
        for (mark, number) in report.marks.iter().zip(1..) {
            page.item(0, Tone::Plain, &format!("{number}. {}", mark.prompt));
            match mark.outcome {
                MarkOutcome::Right => page.item(1, Tone::Success, &mark.reason),
                MarkOutcome::Wrong => page.item(1, Tone::Failure, &mark.reason),
                MarkOutcome::Pending => page.item(1, Tone::Faint, &mark.reason),
                MarkOutcome::Undecided | MarkOutcome::Partly => page.item(1, Tone::Warning, &mark.reason),
                MarkOutcome::Unanswered => {}
            }
        }
        if is_blank && let Some(fragment) = report.handout.clone().or_else(|| link::encode(analysis.request).ok()) {
            page.heading("The students' link, to follow the address of the page");
            page.verbatim(&fragment);
            print_advice(&report.advice, exercise.secrecy != Secrecy::Open, page);
        }
    }
}

pub(super) fn print_advice(advice: &[String], is_sealed: bool, page: &mut Page) {
    page.gap();
    advice.iter().for_each(|advice| page.item(0, Tone::Warning, advice));
    page.item(0, Tone::Faint, if is_sealed { SEALED } else { NO_SECRETS });
}
