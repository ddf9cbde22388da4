//! What is written for spreadsheets and course systems.

mod marks;
mod systems;

pub use marks::marks;
pub use systems::{canvas, gradescope, moodle};

use crate::table;
use faultline_api::{PlantReport, Variant};

/// Each student's link, for a mail merge. `base` comes before each link.
pub fn links(report: &PlantReport, base: &str) -> String {
    let row = |(variant, number): (&Variant, usize)| {
        let student = variant.student.clone().unwrap_or_default();
        vec![
            student.name,
            student.email,
            student.id,
            student.login,
            number.to_string(),
            format!("{base}{}", variant.link),
        ]
    };
    table::write(titled(&["name", "email", "id", "login", "variant", "link"]), report.variants.iter().zip(1..).map(row))
}

fn titled(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}
