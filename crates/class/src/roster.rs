//! A class list, as Moodle, Canvas, GitHub Classroom or a spreadsheet saves it.

use crate::table::{self, Table};
use faultline_api::Student;
use std::collections::HashMap;

pub const MAX_STUDENTS: usize = 1000;

// Where a list has several of a kind, the first of these titles counts.
const NAME: &[&str] = &["full name", "student", "student name", "name"];
const FIRST_NAME: &[&str] = &["first name", "firstname", "given name", "forename", "first"];
const LAST_NAME: &[&str] = &["last name", "lastname", "surname", "family name", "last"];
const EMAIL: &[&str] = &["email address", "email", "e-mail", "e-mail address", "mail"];
const ID: &[&str] = &["sis user id", "id number", "student id", "student number", "sid", "id", "identifier"];
const LOGIN: &[&str] = &["github username", "sis login id", "username", "login", "login id"];
const SECTION: &[&str] = &["section", "group", "groups"];

const NO_HEADING: &str = "The class list has no heading that names its columns. It needs `Name`, or `First name` and \
    `Last name`, and may have `Email`, `ID` and `Username`.";

pub fn read(text: &str) -> Result<Vec<Student>, String> {
    let is_known = |title: &str| [NAME, FIRST_NAME, LAST_NAME, EMAIL, ID, LOGIN].iter().any(|it| it.contains(&title));
    let Table { heading, rows } = table::read(text, is_known).ok_or(NO_HEADING)?;
    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    for (line, cells) in rows {
        let Some(student) = student(&heading, &cells).map_err(|why| format!("Line {line} of the class list {why}"))?
        else {
            continue;
        };
        if let Some(earlier) = lines.insert(student.clone(), line) {
            return Err(format!(
                "Lines {earlier} and {line} of the class list are the same. If they are two students, give each an email."
            ));
        }
        students.push(student);
    }
    match students.len() {
        0 => Err("The class list has no students under its heading.".to_owned()),
        1..=MAX_STUDENTS => Ok(students),
        _ => Err("The class list has more students than the limit of 1,000. Split it.".to_owned()),
    }
}

/// Tells a class list from tests, which may have a column of names too, but none that says how to reach anyone.
pub fn is_one(text: &str) -> bool {
    let is_reachable =
        |it: &Student| [&it.email, &it.login, &it.moodle_id, &it.canvas_id].iter().any(|text| !text.is_empty());
    read(text).is_ok_and(|students| students.iter().any(is_reachable))
}

/// `None` for a row that is about no student. An error completes a sentence about the row.
fn student(heading: &[String], cells: &[String]) -> Result<Option<Student>, String> {
    let column = |title: &&str| heading.iter().position(|other| other == title);
    let cell =
        |titles: &[&str]| titles.iter().find_map(column).and_then(|at| cells.get(at)).cloned().unwrap_or_default();
    let is_canvas = column(&"student").is_some() && column(&"id").is_some() && column(&"section").is_some();
    let is_heading_again = cells.iter().map(|cell| cell.to_lowercase().replace('_', " ")).eq(heading.iter().cloned());
    // Canvas has rows for the points possible and the posting policy, and one for its test student.
    if is_heading_again || (is_canvas && (cell(&["id"]).is_empty() || cell(NAME) == "Student, Test")) {
        return Ok(None);
    }
    if cells.iter().skip(heading.len()).any(|cell| !cell.is_empty()) {
        return Err("has more cells than the heading. A name with a comma in it needs quotes.".to_owned());
    }
    if cells.iter().any(|cell| cell.lines().skip(1).any(|line| line.contains(['@', ',', ';'])))
        && cells.len() < heading.len()
    {
        return Err("opens a quote that is never closed.".to_owned());
    }
    let identifier = cell(&["identifier"]);
    let moodle_id = identifier.strip_prefix("Participant ").unwrap_or_default().to_owned();
    let id = if is_canvas {
        cell(&["sis user id"])
    } else {
        Some(cell(ID)).filter(|id| !id.starts_with("Participant ")).unwrap_or_default()
    };
    let (email, login) = (cell(EMAIL), cell(LOGIN));
    if !email.is_empty() && !email.contains('@') {
        return Err("has no email address under the heading for one. Empty the cell, or remove the row.".to_owned());
    }
    // Beside a column of first names, "Name" is the last name.
    let parts = [
        cell(FIRST_NAME),
        if LAST_NAME.iter().any(|it| column(it).is_some()) { cell(LAST_NAME) } else { cell(&["name"]) },
    ];
    let joined = parts.join(" ").trim().to_owned();
    let names =
        [cell(&["full name"]), if parts[0].is_empty() { cell(NAME) } else { String::new() }, joined, identifier];
    let name = names
        .into_iter()
        .chain([email.clone(), login.clone(), id.clone()])
        .find(|name| name.contains(char::is_alphanumeric));
    let name = name.ok_or("names nobody. If it is not a student, remove it.")?;
    let canvas_id = if is_canvas { cell(&["id"]) } else { String::new() };
    Ok(Some(Student {
        name,
        email,
        id,
        login,
        section: cell(SECTION),
        moodle_id,
        moodle_maximum: cell(&["maximum grade"]),
        canvas_id,
    }))
}
