//! Prints the marks in the format that was asked for, and warns of what the lecturer should look at.

use super::{Format, Grade};
use crate::output::{self, Status, refusal};
use faultline_api::Problem;
use faultline_class::{Advice, Entry, Gradebook, points, sheets};

pub(super) fn print(book: &Gradebook, advice: &[Advice], options: &Grade) -> Result<Status, Problem> {
    let out_of = options.out_of.unwrap_or(book.key.full_grade());
    let (text, left_out) = match options.format {
        Format::Marks => (sheets::marks(book, advice), Vec::new()),
        Format::Moodle => sheets::moodle(book, out_of).map_err(refusal)?,
        Format::Canvas => {
            sheets::canvas(book, out_of, options.assignment.as_deref().unwrap_or(book.key.title())).map_err(refusal)?
        }
        Format::Gradescope => (sheets::gradescope(only_student(book)?, options.out_of), Vec::new()),
    };
    output::print(&text)?;

    for entry in book.entries.iter().filter(|entry| entry.is_lost()) {
        output::warn(
            refusal(format!("{} was not marked", entry.work.file)).with_help(entry.problem.unwrap_or_default()),
        );
    }
    let remarks = if options.format == Format::Gradescope { Vec::new() } else { book.remarks() };
    for (heading, names) in
        remarks.into_iter().chain([("No grade in this sheet", left_out)]).filter(|it| !it.1.is_empty())
    {
        output::warn(refusal(format!("{heading} ({}): {}", names.len(), names.join("; "))));
    }
    if options.out_of.is_none() && matches!(options.format, Format::Moodle | Format::Canvas) {
        output::warn(
            refusal(format!("The grades are out of {}.", points(out_of)))
                .with_help("--out-of gives the assignment's own maximum"),
        );
    }
    let fullest = book.key.total();
    if book.key.papers.iter().any(|paper| paper.total() != fullest) {
        output::warn(
            refusal("The variants of this key have different totals.").with_help("compare marks by `percent`"),
        );
    }
    Ok(if book.entries.iter().any(|entry| entry.is_in_question || (entry.is_counted && entry.waits())) {
        Status::OutOfBudget
    } else if book.entries.iter().any(Entry::is_lost) {
        Status::FailureFound
    } else {
        Status::NothingWrong
    })
}

/// Gradescope runs its autograder once for each submission, which may have several files.
fn only_student<'b, 'a>(book: &'b Gradebook<'a>) -> Result<&'b Entry<'a>, Problem> {
    if book.counted().filter(|entry| !entry.work.student.name.is_empty()).count() > 1 {
        return Err(refusal("results.json is for one student, and these are the files of several"));
    }
    let likeliest = book.entries.iter().max_by(|a, b| a.is_counted.cmp(&b.is_counted).then(a.precedence(b)));
    likeliest.ok_or_else(|| refusal("there is no file to mark"))
}
