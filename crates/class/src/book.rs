//! The marks of a class: the engine's, with the lecturer's decisions, and which of each student's hand-ins counts.

use crate::key::titles;
use crate::{Class, Decisions, Key, Work};
use faultline_api::{ExerciseReport, MarkOutcome, Marked, Question, Student};
use indexmap::IndexMap;
use std::cmp::Ordering;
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
    /// Whether it would without the lecturer's word. `None` if that is needed.
    pub(crate) counts_by_itself: Option<bool>,
    /// Its student has handed in more than once.
    pub is_one_of_several: bool,
    /// It is no work, but lies beside work of the same student.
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
    let best = |may_count: &dyn Fn(&Entry) -> Option<bool>| {
        let allowed = own
            .iter()
            .enumerate()
            .filter(|(_, it)| it.problem.is_none() && may_count(it).unwrap_or(!it.work.is_anothers));
        allowed.max_by(|(_, a), (_, b)| may_count(a).cmp(&may_count(b)).then(a.precedence(b))).map(|(index, _)| index)
    };
    let (by_itself, chosen) = (best(&|_| None), best(&|entry| decisions.is_counted(entry.work)));
    // A student's sources are one piece of work, however many files they are.
    let is_attempt = |index, entry: &Entry| entry.has_answers() && (!entry.work.is_program || Some(index) == by_itself);
    let attempts = own.iter().enumerate().filter(|(index, entry)| is_attempt(*index, entry)).count();
    let has_work = own.iter().any(|entry| entry.problem.is_none());
    for (index, entry) in own.iter_mut().enumerate() {
        let is_undecided = entry.work.is_anothers && decisions.is_counted(entry.work).is_none();
        entry.is_counted = chosen == Some(index);
        entry.counts_by_itself =
            Some(by_itself == Some(index)).filter(|_| by_itself.is_some() || !entry.work.is_anothers);
        entry.is_in_question = chosen.is_none() && is_undecided;
        entry.is_one_of_several = attempts > 1 && is_attempt(index, entry);
        entry.is_beside_work = has_work && entry.work.is_stray;
    }
}

impl<'a> Entry<'a> {
    fn new(work: &'a Work, outcome: &'a Outcome, decisions: &Decisions) -> Self {
        let answered = |((title, question), mark): ((String, &'a Question), &'a Marked)| {
            let waits = matches!(mark.outcome, MarkOutcome::Pending | MarkOutcome::Undecided);
            let given = decisions.given(work, &title).filter(|given| {
                given.outcome == mark.outcome.name() && (waits || points(given.points) != points(mark.points))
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
        Self {
            work,
            answers,
            problem,
            counts_by_itself: None,
            is_counted,
            is_one_of_several,
            is_beside_work,
            is_in_question,
        }
    }

    fn has_answers(&self) -> bool {
        self.problem.is_none() && self.work.exercise().is_some_and(|exercise| exercise.has_answers())
    }

    /// The greater of two files of one student is likelier to be their work. Sources have no date, and one may only be
    /// a test or a helper, so of those it is the one that earns more.
    pub fn precedence(&self, other: &Self) -> Ordering {
        let kind = |it: &Self| {
            (it.has_answers(), it.problem.is_none(), !it.work.is_program, it.work.exercise().map(|it| it.handed_in))
        };
        let earned = |it: &Self| if it.work.is_program { it.mark() } else { 0.0 };
        kind(self).cmp(&kind(other)).then(earned(self).total_cmp(&earned(other)))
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

    /// It could not be marked, and may have been meant to be.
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
