//! The whole sheet of marks: a row for each file, and one for each student who handed in nothing.

use super::titled;
use crate::decisions::{STAMP, stamp};
use crate::{Advice, Entry, Gradebook, points, table};
use faultline_api::{MarkOutcome, Student};
use std::collections::HashMap;

type Row = HashMap<String, String>;

/// `advice` is for the first entries, in their order.
pub fn marks(book: &Gradebook, advice: &[Advice]) -> String {
    let titles = book.key.titles();
    let mut heading = titled(&["file", "student", "variant", "mark", "out of", "hints"]);
    heading.extend(titles.iter().flat_map(|title| [title.clone(), format!("{title}: why")]));
    heading.extend(titled(&[
        "likeliest lines",
        "repair",
        "problem",
        "link",
        "email",
        "id",
        "percent",
        "tries",
        "counted",
        "notes",
    ]));
    for title in &titles {
        heading.extend(title.starts_with("text").then(|| format!("{title}: answer")));
        heading.push(format!("{title}: points"));
    }
    heading.push(STAMP.to_owned());
    let marked = book
        .entries
        .iter()
        .enumerate()
        .map(|(index, entry)| row(entry, &advice.get(index).cloned().unwrap_or_default()));
    let missing = book.missing.iter().map(|&(student, paper)| {
        let mut row = person(student, paper);
        row.insert("problem".into(), "Nothing was handed in.".into());
        row
    });
    let cells = |mut row: Row| heading.iter().map(|title| row.remove(title).unwrap_or_default()).collect();
    table::write(heading.clone(), marked.chain(missing).map(cells))
}

fn person(student: &Student, paper: Option<usize>) -> Row {
    let variant = paper.map(|index| (index + 1).to_string()).unwrap_or_default();
    let cells = [("student", &student.name), ("email", &student.email), ("id", &student.id), ("variant", &variant)];
    cells.into_iter().map(|(title, text)| (title.to_owned(), text.clone())).collect()
}

fn row(entry: &Entry, advice: &Advice) -> Row {
    let mut row = person(&entry.work.student, entry.work.paper);
    let mut put = |title: &str, text: &str| row.insert(title.to_owned(), text.to_owned());
    put("file", &entry.work.file);
    put("notes", &entry.notes().join(" "));
    if let Some(problem) = entry.problem {
        put("problem", problem);
        return row;
    }
    let questions = || entry.answers.iter().map(|answer| answer.question);
    put("mark", &points(entry.mark()));
    put("out of", &points(entry.out_of()));
    put("percent", &points(100.0 * entry.share()));
    put("hints", &questions().map(|question| question.hints_used).sum::<usize>().to_string());
    put("tries", &questions().map(|question| u64::from(question.tries)).sum::<u64>().to_string());
    if !entry.is_in_question {
        put("counted", yes_or_no(entry.is_counted));
    }
    let engines = entry.answers.iter().map(|answer| match answer.mark.outcome {
        MarkOutcome::Pending | MarkOutcome::Undecided => (answer.title.clone(), String::new()),
        _ => (answer.title.clone(), points(answer.mark.points)),
    });
    let counted = ("counted".to_owned(), entry.counts_by_itself.map_or("", yes_or_no).to_owned());
    put(STAMP, &stamp(entry.work, [counted].into_iter().chain(engines)));
    put("likeliest lines", &advice.lines);
    put("repair", &advice.repair);
    put("link", &advice.link);
    for answer in &entry.answers {
        let title = &answer.title;
        put(title, answer.mark.outcome.name());
        put(&format!("{title}: why"), &answer.mark.reason);
        put(&format!("{title}: answer"), &answer.question.answer);
        put(&format!("{title}: points"), &answer.points.map(points).unwrap_or_default());
    }
    row
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}
