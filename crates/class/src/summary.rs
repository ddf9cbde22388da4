//! The class at a glance, over the hand-ins that count.

use crate::{Answered, Gradebook};
use faultline_api::order::Order;
use faultline_api::{Ask, MarkOutcome};
use indexmap::IndexMap;

const COMMONEST: usize = 3;

pub struct QuestionSummary {
    pub title: String,
    pub right: usize,
    pub partly: usize,
    pub wrong: usize,
    pub unanswered: usize,
    pub waiting: usize,
    /// The wrong answers that several students gave, with how many did. For a fix or tests it is the engine's reason.
    pub commonest: Vec<(String, usize)>,
}

pub struct FaultSummary<'a> {
    pub kind: &'a str,
    pub students: usize,
    /// Their mean share of the points.
    pub share: f64,
}

pub fn by_question(book: &Gradebook) -> Vec<QuestionSummary> {
    let summary = |title: String| {
        let answers: Vec<_> = book.counted().filter_map(|entry| entry.answer(&title)).collect();
        let count = |outcome| answers.iter().filter(|answer| answer.standing() == outcome).count();
        let mut commonest = IndexMap::<String, usize>::new();
        for answer in answers.iter().filter(|answer| answer.standing() == MarkOutcome::Wrong) {
            *commonest.entry(gist(answer)).or_default() += 1;
        }
        commonest.sort_by(|_, a, _, b| b.cmp(a));
        QuestionSummary {
            right: count(MarkOutcome::Right),
            partly: count(MarkOutcome::Partly),
            wrong: count(MarkOutcome::Wrong),
            unanswered: count(MarkOutcome::Unanswered),
            waiting: count(MarkOutcome::Pending),
            commonest: commonest.into_iter().filter(|(_, count)| *count > 1).take(COMMONEST).collect(),
            title,
        }
    };
    book.key.titles().into_iter().map(summary).collect()
}

/// What answers that are wrong in the same way have in common.
fn gist(answer: &Answered) -> String {
    match answer.question.ask {
        Ask::Mend | Ask::Tests => answer.mark.reason.split([':', '.']).next().unwrap_or_default().to_owned(),
        _ => format!("`{}`", answer.question.answer.split_whitespace().take(30).collect::<Vec<_>>().join(" ")),
    }
}

/// The hardest comes first.
pub fn by_fault<'a>(book: &Gradebook<'a>) -> Vec<FaultSummary<'a>> {
    let mut shares = IndexMap::<&str, Vec<f64>>::new();
    for entry in book.counted() {
        if let Some(paper) = entry.work.paper.map(|index| &book.key.papers[index]).filter(|it| !it.fault.is_empty()) {
            shares.entry(&paper.fault).or_default().push(entry.share());
        }
    }
    let mean = |(kind, all): (&'a str, Vec<f64>)| FaultSummary {
        kind,
        students: all.len(),
        share: all.iter().sum::<f64>() / all.len() as f64,
    };
    let mut kinds: Vec<_> = shares.into_iter().map(mean).collect();
    kinds.order_by(|a, b| a.share.total_cmp(&b.share));
    kinds
}

impl Answered<'_> {
    /// The outcome once the lecturer's points are counted. Whatever still waits for those is pending.
    pub fn standing(&self) -> MarkOutcome {
        match self.points {
            None => MarkOutcome::Pending,
            Some(_) if !self.is_given => self.mark.outcome,
            Some(points) if points >= self.question.weight => MarkOutcome::Right,
            Some(points) if points > 0.0 => MarkOutcome::Partly,
            Some(_) => MarkOutcome::Wrong,
        }
    }
}
