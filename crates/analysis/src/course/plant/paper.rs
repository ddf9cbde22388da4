//! The exercise that a planted fault becomes.

use super::wardrobe::Dressed;
use crate::Refusable;
use crate::base::session::Session;
use crate::course::exercise::{SPECTRUM_TELLS_LINE, TEST_TELLS_INPUT, check_questions, handout, link_to};
use faultline_api::{
    Ask, Exercise, Field, PlantOptions, Problem, Question, Request, Secrecy, Technique, Tool, Variant,
};

/// What all the variants have in common.
pub(super) struct Paper<'a> {
    options: &'a PlantOptions,
    title: String,
    questions: Vec<Question>,
    has_tests: bool,
    /// The correct program goes with the exercise, to say what a run that no test covers should do.
    has_reference: bool,
}

impl<'a> Paper<'a> {
    pub(super) fn new(session: &Session, correct: &Request, options: &'a PlantOptions) -> Refusable<Self> {
        let signature = session.signature();
        let has_inputs = !signature.input_columns().is_empty() || takes_unnamed_input(session);
        let takes_input = has_inputs && !session.runs_unit_tests();
        let usual = takes_input.then_some(Ask::Input).into_iter().chain([Ask::Line(Vec::new()), Ask::Mend]);
        let questions =
            if options.questions.is_empty() { usual.map(Question::from).collect() } else { options.questions.clone() };
        check_questions(&questions)?;
        let fits = |ask: &Ask| matches!(ask, Ask::Input | Ask::Line(_) | Ask::Mend | Ask::Tests | Ask::Text(_));
        let refusal = |message: String| Err(Problem::error(Field::Options, message).into());
        if let Some(name) = questions.iter().find(|question| !fits(&question.ask)).map(|question| question.ask.name()) {
            return refusal(format!(
                "`{name}` does not fit every variant. Ask `input`, `line`, `mend`, `tests` or `text`."
            ));
        }
        let class = session.program.classes.values().find(|it| !it.is_standard).filter(|_| session.runs_unit_tests());
        let subject = class.map_or(&session.function().name, |class| &class.name);
        let title = if options.title.trim().is_empty() { subject } else { options.title.trim() }.to_owned();
        let has_tests = session.trials()?.iter().any(|trial| !trial.expect.is_empty());
        let mut paper = Self { options, title, questions, has_tests, has_reference: true };
        if paper.asks(&Ask::Input) && !takes_input {
            return refusal("The program takes no input, so no question can ask for one.".to_owned());
        }
        paper.has_reference = has_tests || !correct.reference.trim().is_empty() || paper.asks(&Ask::Tests);
        Ok(paper)
    }

    /// Whether it has a question of the same kind.
    pub(super) fn asks(&self, ask: &Ask) -> bool {
        self.questions.iter().any(|question| question.ask.name() == ask.name())
    }

    pub(super) fn advice(&self) -> Vec<String> {
        let carried = "Each link carries the correct program, to judge answers by. Seal the homework to leave it out.";
        let remarks = [
            (self.has_reference && !self.options.sealed, carried),
            (self.has_tests && self.options.sealed && self.asks(&Ask::Input), TEST_TELLS_INPUT),
            (self.options.tools.contains(&Tool::Spectrum) && self.asks(&Ask::Line(Vec::new())), SPECTRUM_TELLS_LINE),
        ];
        remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark.to_owned()).collect()
    }

    pub(super) fn variant(&self, index: usize, dressed: Dressed) -> Refusable<Variant> {
        let exercise = Exercise {
            title: format!("{}, variant {}", self.title, index + 1),
            questions: self.questions.iter().map(|question| about(&dressed, question)).collect(),
            secrecy: if self.options.sealed { Secrecy::Key } else { Secrecy::Open },
            tools: self.options.tools.clone(),
            names: dressed.names,
            solution: if dressed.has_own_constants { dressed.correct.source.clone() } else { String::new() },
            ..Exercise::default()
        };
        let Dressed { correct, source, line, other_line, kind, change, input, .. } = dressed;
        let reference = if self.has_reference { correct.source.clone() } else { String::new() };
        let technique = Technique::Exercise(Box::new(exercise));
        let own = Request { source: source.clone(), reference, technique, ..correct };
        let given = handout(&own)?;
        let link = self.options.base.split('#').next().unwrap_or_default().to_owned() + &link_to(&given)?;
        let key = if given == own { String::new() } else { link_to(&own)? };
        let student = self.options.students.get(index).cloned();
        Ok(Variant {
            line,
            source,
            link,
            kind: kind.to_owned(),
            change,
            input,
            student,
            key,
            other_lines: Vec::from_iter(other_line),
        })
    }
}

/// Whether a run depends on values that are neither arguments nor read, such as those of `nondet`.
fn takes_unnamed_input(session: &Session) -> bool {
    let cases = crate::services::generate::cases(session, 1, &session.budget().share(1, 10));
    cases.into_iter().any(|case| !session.trial_of(String::new(), case).input.0.is_empty())
}

/// A question with this variant's answer and hints.
fn about(Dressed { line, other_line, kind, input, .. }: &Dressed, question: &Question) -> Question {
    let (ask, hints) = match &question.ask {
        Ask::Input => (Ask::Input, vec!["Try small inputs, one for each branch.".into(), format!("Try `{input}`.")]),
        Ask::Line(_) => {
            let lines = [*line].into_iter().chain(*other_line).collect();
            (Ask::Line(lines), vec!["Follow a failing run by hand, to the first value that is wrong.".into()])
        }
        Ask::Mend => (Ask::Mend, vec![format!("The kind of fault: {kind}."), format!("Change line {line}.")]),
        _ => return question.clone(),
    };
    Question { ask, hints, ..question.clone() }
}
