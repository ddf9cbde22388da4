//! Whom a course system's name for a file or a folder says that it is from.

use crate::{File, is_archive};
use faultline_api::Student;

/// Canvas names only files, and the lecturer's own folder or zip may look like one of its names.
pub(crate) fn sender(file: &File) -> Option<Student> {
    let parts: Vec<_> = file.within.split(['/', '\\']).collect();
    let files = parts.iter().filter(|part| is_archive(part)).chain(parts.last());
    file.path.split(['/', '\\']).find_map(by_moodle).or_else(|| files.copied().find_map(by_canvas))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Zoë Smith_1234_assignsubmission_file`, as a folder or as the start of a file's name.
fn by_moodle(part: &str) -> Option<Student> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Student { name: name.replace('_', " "), moodle_id: id.to_owned(), ..Student::default() })
}

/// `smithzoe_1234_98765_name.json` for a file, and `smithzoe_1234_text.html` for text. `LATE` may follow the name.
fn by_canvas(part: &str) -> Option<Student> {
    let words: Vec<_> = part.split('_').filter(|word| !word.eq_ignore_ascii_case("late")).collect();
    let (name, id) = match words[..] {
        [name, id, "text.html" | "link.html"] => (name, id),
        [name, id, attachment, _, ..] if is_number(attachment) => (name, id),
        _ => return None,
    };
    let is_squeezed = !name.is_empty() && name.chars().all(|letter| letter.is_alphabetic() && !letter.is_uppercase());
    (is_squeezed && is_number(id)).then(|| Student {
        name: name.to_owned(),
        canvas_id: id.to_owned(),
        ..Student::default()
    })
}
