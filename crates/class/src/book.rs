//! The marks of a class: the engine's, with the lecturer's decisions, and which of each student's hand-ins counts.

use crate::key::titles;
use crate::{Class, Decisions, Key, Work};
use faultline_api::{ExerciseReport, MarkOutcome, Marked, Question, Student};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// The engine's marks for a piece of work, or why there are none.
pub type Outcome = Result<ExerciseReport, String>;

pub struct Gradebook<'a> {
    pub key: &'a Key,
    /// One for each file that has an outcome so far.
    pub entries: Vec<Entry<'a>>,
    /// Those who handed in nothing, with the place of their variant.
    pub missing: Vec<(&'a Student, Option<usize>)>,
}

pub struct Entry<'a> {
    pub work: &'a Work,
    /// There are none if it could not be marked.
    pub answers: Vec<Answered<'a>>,
    pub problem: Option<&'a str>,
    /// It gives its student's mark.
    pub is_counted: bool,
    /// Its student has handed in more than once.
    pub is_one_of_several: bool,
    /// It could not be marked, but lies beside work of the same student that could.
    pub is_beside_work: bool,
    /// The lecturer has yet to say whether it counts.
    pub is_in_question: bool,
}

pub struct Answered<'a> {
    pub title: String,
    pub question: &'a Question,
    pub mark: &'a Marked,
    /// `None` while the answer waits for the lecturer.
    pub points: Option<f64>,
    /// The points are the lecturer's own.
    pub is_given: bool,
}

/// With at most two decimals.
pub fn points(number: f64) -> String {
    // A sum of nothing is -0, and adding 0 drops that sign.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

impl<'a> Gradebook<'a> {
    /// `outcomes` are those of the class's first works.
    pub fn new(class: &'a Class, outcomes: &'a [Outcome], decisions: &Decisions) -> Self {
        let mut entries: Vec<_> =
            class.works.iter().zip(outcomes).map(|(work, it)| Entry::new(work, it, decisions)).collect();
        let mut people = IndexMap::<_, Vec<_>>::new();
        for entry in &mut entries {
            people.entry(entry.work.person()).or_default().push(entry);
        }
        people.into_values().for_each(|own| choose(own, decisions));

        let (key, heard): (_, BTreeSet<_>) = (&class.key, class.works.iter().filter_map(|work| work.listed).collect());
        let silent = key.students.iter().enumerate().filter(|(place, _)| !heard.contains(place));
        let variant = |place| key.papers.iter().position(|paper| paper.owner == Some(place));
        Self { key, entries, missing: silent.map(|(place, student)| (student, variant(place))).collect() }
    }

    pub fn counted(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.is_counted)
    }

    /// The other hand-ins of the same student.
    pub fn rivals(&self, entry: &Entry) -> impl Iterator<Item = &Entry<'a>> {
        let (person, file) = (entry.work.person(), entry.work.file.clone());
        self.entries.iter().filter(move |other| other.work.file != file && other.work.person() == person)
    }

    /// What the lecturer should look at: a heading, and the students or the files under it.
    pub fn remarks(&self) -> Vec<(&'static str, Vec<&str>)> {
        let names = |holds: fn(&Entry) -> bool| {
            let mut seen = BTreeSet::new();
            let all = self.entries.iter().filter(|entry| holds(entry) && seen.insert(entry.work.person()));
            all.map(Entry::name).collect::<Vec<_>>()
        };
        let remarks = [
            ("Handed in nothing", self.missing.iter().map(|(student, _)| &*student.name).collect()),
            ("Handed in more than once", names(|entry| entry.is_one_of_several)),
            ("Did another's variant", names(|entry| entry.work.is_anothers)),
            ("Could not be marked", names(|entry| entry.is_lost())),
            ("Waiting for your points", names(|entry| entry.is_counted && entry.waits())),
        ];
        remarks.into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }
}

/// Of one person's files, the latest hand-in on their own variant counts, unless the lecturer says otherwise.
fn choose(mut own: Vec<&mut Entry>, decisions: &Decisions) {
    let has_answers =
        |entry: &Entry| entry.work.exercise().is_some_and(|it| it.has_answers()) && entry.problem.is_none();
    let (attempts, has_work) =
        (own.iter().filter(|it| has_answers(it)).count(), own.iter().any(|it| it.problem.is_none()));
    for entry in &mut own {
        entry.is_one_of_several = attempts > 1 && has_answers(entry);
        entry.is_beside_work = has_work && entry.problem.is_some();
    }
    let decided = |entry: &Entry| decisions.is_counted(&entry.work.file);
    let may_count = |entry: &Entry| entry.problem.is_none() && decided(entry).unwrap_or(!entry.work.is_anothers);
    let rank = |entry: &Entry| {
        (decided(entry), has_answers(entry), !entry.work.is_program, entry.work.exercise().map(|it| it.handed_in))
    };
    match own.iter_mut().filter(|entry| may_count(entry)).max_by_key(|entry| rank(entry)) {
        Some(chosen) => chosen.is_counted = true,
        None => {
            own.iter_mut().for_each(|entry| entry.is_in_question = entry.work.is_anothers && decided(entry).is_none())
        }
    }
}

impl<'a> Entry<'a> {
    fn new(work: &'a Work, outcome: &'a Outcome, decisions: &Decisions) -> Self {
        let answered = |((title, question), mark): ((String, &'a Question), &'a Marked)| {
            let waits = matches!(mark.outcome, MarkOutcome::Pending | MarkOutcome::Undecided);
            let given = decisions.given(&work.file, &title).filter(|given| {
                let is_current = given.outcome == mark.outcome.name()
                    && given.answer.as_ref().is_none_or(|it| *it == question.answer);
                is_current && (waits || points(given.points) != points(mark.points))
            });
            let points = given.map(|given| given.points).or((!waits).then_some(mark.points));
            Answered { is_given: given.is_some(), title, question, mark, points }
        };
        let answers = match (work.exercise(), outcome) {
            (Some(exercise), Ok(report)) => {
                titles(exercise).into_iter().zip(&exercise.questions).zip(&report.marks).map(answered).collect()
            }
            _ => Vec::new(),
        };
        let problem = outcome.as_ref().err().map(String::as_str);
        let (is_counted, is_one_of_several, is_beside_work, is_in_question) = Default::default();
        Self { work, answers, problem, is_counted, is_one_of_several, is_beside_work, is_in_question }
    }

    /// The student's, or else the file's.
    pub fn name(&self) -> &'a str {
        if self.work.student.name.is_empty() { &self.work.file } else { &self.work.student.name }
    }

    /// The points so far.
    pub fn mark(&self) -> f64 {
        self.answers.iter().filter_map(|answer| answer.points).sum()
    }

    pub fn out_of(&self) -> f64 {
        self.answers.iter().map(|answer| answer.question.weight).sum()
    }

    /// The part of the points that it has earned.
    pub fn share(&self) -> f64 {
        if self.out_of() > 0.0 { self.mark() / self.out_of() } else { 0.0 }
    }

    pub fn waits(&self) -> bool {
        self.answers.iter().any(|answer| answer.points.is_none())
    }

    /// It could not be marked, and nor could anything else of its student.
    pub fn is_lost(&self) -> bool {
        self.problem.is_some() && !self.is_beside_work
    }

    pub fn answer(&self, title: &str) -> Option<&Answered<'a>> {
        self.answers.iter().find(|answer| answer.title == title)
    }

    pub fn notes(&self) -> Vec<String> {
        let several = match self.is_counted {
            true => "Handed in more than once. This one counts.",
            false => "Handed in more than once. This one does not count.",
        };
        let given = self.answers.iter().filter(|answer| answer.is_given).map(|answer| {
            let excess =
                if answer.points > Some(answer.question.weight) { ", and are more than it is worth" } else { "" };
            format!("The points for `{}` are yours{excess}.", answer.title)
        });
        self.work.notes.iter().cloned().chain(self.is_one_of_several.then(|| several.to_owned())).chain(given).collect()
    }
}
