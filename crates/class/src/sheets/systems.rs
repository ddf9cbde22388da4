//! The marks as Moodle, Canvas and Gradescope import them.
//!
//! Only a hand-in that counts and has all its points gets a grade, so nobody is given a zero that the lecturer has not
//! seen.

use super::titled;
use crate::{Answered, Entry, Gradebook, points, table};
use faultline_api::{Secrecy, Student};
use serde_json::json;

/// A sheet, and the names of those who have a mark but no grade in it.
type Exported<'a> = Result<(String, Vec<&'a str>), String>;

/// Moodle's offline grading worksheet. It is refused without the column of dates, which may be empty.
pub fn moodle<'a>(book: &Gradebook<'a>, out_of: f64) -> Exported<'a> {
    let unknown = "No student has a Moodle number. Mark the zip that Moodle gives, or give its grading worksheet as the class list.";
    let (graded, left_out) = graded(book, |student| !student.moodle_id.is_empty(), unknown)?;
    let row = |entry: &Entry| {
        let Student { name, email, moodle_id, .. } = entry.work.student.clone();
        // Moodle shows a comment as HTML.
        let comment = entry.answers.iter().map(feedback).collect::<Vec<_>>().join(" ");
        let comment = comment.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        vec![
            format!("Participant {moodle_id}"),
            name,
            email,
            points(entry.share() * out_of),
            points(out_of),
            String::new(),
            comment,
        ]
    };
    let heading = [
        "Identifier",
        "Full name",
        "Email address",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
        "Feedback comments",
    ];
    Ok((table::write(titled(&heading), graded.into_iter().map(row)), left_out))
}

/// Canvas' gradebook, with one column for the assignment.
pub fn canvas<'a>(book: &Gradebook<'a>, out_of: f64, assignment: &str) -> Exported<'a> {
    let unknown =
        "No student has a Canvas number. Mark the zip that Canvas gives, or give its gradebook as the class list.";
    let (graded, left_out) = graded(book, |student| !student.canvas_id.is_empty(), unknown)?;
    let row = |entry: &Entry| {
        let Student { name, canvas_id, id, login, section, .. } = entry.work.student.clone();
        vec![name, canvas_id, id, login, section, points(entry.share() * out_of)]
    };
    let heading = titled(&["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment]);
    let possible = titled(&["Points Possible", "", "", "", "", &points(out_of)]);
    Ok((table::write(heading, [possible].into_iter().chain(graded.into_iter().map(row))), left_out))
}

fn graded<'b, 'a>(
    book: &'b Gradebook<'a>,
    is_known: fn(&Student) -> bool,
    unknown: &str,
) -> Result<(Vec<&'b Entry<'a>>, Vec<&'a str>), String> {
    if !book.entries.iter().any(|entry| is_known(&entry.work.student)) {
        return Err(unknown.to_owned());
    }
    let marked = book.entries.iter().filter(|entry| entry.is_counted || entry.is_in_question);
    let (graded, others): (Vec<_>, Vec<_>) =
        marked.partition(|it| it.is_counted && !it.waits() && is_known(&it.work.student));
    Ok((graded, others.into_iter().map(Entry::name).collect()))
}

fn feedback(answer: &Answered) -> String {
    let (earned, weight) = (points(answer.points.unwrap_or(0.0)), points(answer.question.weight));
    let reason = if answer.is_given { "" } else { &answer.mark.reason };
    format!("{}: {earned} of {weight}. {reason}", answer.title).trim_end().to_owned()
}

/// The `results.json` of Gradescope's autograder, for one student. An answer that waits for the lecturer has no score.
pub fn gradescope(entry: &Entry, out_of: Option<f64>) -> String {
    let scale = out_of.filter(|_| entry.out_of() > 0.0).map_or(1.0, |out_of| out_of / entry.out_of());
    let scaled = |points: f64| (points * scale * 100.0).round() / 100.0 + 0.0;
    let is_withheld = entry.work.is_anothers && !entry.is_counted;
    // A sealed exercise must not say what is right while the student can still hand in again.
    let is_sealed = entry.work.exercise().is_some_and(|exercise| exercise.secrecy == Secrecy::Key);
    let visibility = if is_sealed { "after_published" } else { "visible" };
    let test = |(answer, number): (&Answered, usize)| {
        let (name, output) = (table::inert(&answer.mark.prompt), table::inert(&answer.mark.reason));
        let mut test = json!({ "number": number.to_string(), "name": name, "output": output, "output_format": "text", "visibility": visibility });
        if let Some(points) = answer.points.filter(|_| !is_withheld) {
            test["score"] = scaled(points).into();
            test["max_score"] = scaled(answer.question.weight).into();
        }
        test
    };
    let results = json!({
        "score": if is_withheld { 0.0 } else { scaled(entry.mark()) },
        "output": entry.problem.map(table::inert).unwrap_or_else(|| if is_withheld { "This is not your own variant." } else { "" }.to_owned()),
        "output_format": "text",
        "visibility": if entry.problem.is_some() { "visible" } else { visibility },
        "tests": entry.answers.iter().zip(1..).map(test).collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}
