//! Finds a student on the class list, by any of the ways in which files and people name them.

use faultline_api::Student;
use std::collections::HashMap;

#[derive(PartialEq, Eq, Hash)]
enum Sign {
    Moodle(String),
    Canvas(String),
    Login(String),
    /// A name, an email address, an id or a login, [`squeezed`].
    Word(String),
}

pub(crate) struct Directory(HashMap<Sign, Vec<usize>>);

/// Only the letters and digits, without case or accents.
pub(crate) fn squeezed(text: &str) -> String {
    decomposed(text).chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(not(target_family = "wasm"))]
fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}

/// The browser has Unicode's tables, so the page need not carry them.
#[cfg(target_family = "wasm")]
fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// A name starting from each of its words, since one system puts the last name first and another does not.
fn spellings(name: &str) -> Vec<String> {
    let words: Vec<_> = name.split([' ', ',']).map(squeezed).filter(|word| !word.is_empty()).take(12).collect();
    (0..words.len()).map(|start| [words[start..].concat(), words[..start].concat()].concat()).collect()
}

pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    spellings(one).contains(&squeezed(other))
}

impl Directory {
    pub(crate) fn new(students: &[Student]) -> Self {
        let mut signs = HashMap::<_, Vec<usize>>::new();
        for (index, Student { name, email, id, login, moodle_id, canvas_id, .. }) in students.iter().enumerate() {
            let words = spellings(name).into_iter().chain([email, id, login].map(|text| squeezed(text)));
            let numbers =
                [Sign::Moodle(moodle_id.clone()), Sign::Canvas(canvas_id.clone()), Sign::Login(login.to_lowercase())];
            for sign in words.map(Sign::Word).chain(numbers).filter(|sign| !sign.is_empty()) {
                let bearers = signs.entry(sign).or_default();
                if bearers.last() != Some(&index) {
                    bearers.push(index);
                }
            }
        }
        Self(signs)
    }

    /// Of namesakes, it can only be the `likely` one.
    fn find(&self, sign: Sign, likely: Option<usize>) -> Option<usize> {
        match &self.0.get(&sign)?[..] {
            &[only] => Some(only),
            several => likely.filter(|likely| several.contains(likely)),
        }
    }

    pub(crate) fn by_name(&self, name: &str, likely: Option<usize>) -> Option<usize> {
        self.find(Sign::Word(squeezed(name)), likely)
    }

    pub(crate) fn by_sender(&self, sender: &Student, likely: Option<usize>) -> Option<usize> {
        let numbers = [Sign::Moodle(sender.moodle_id.clone()), Sign::Canvas(sender.canvas_id.clone())];
        numbers.into_iter().find_map(|sign| self.find(sign, likely)).or_else(|| self.by_name(&sender.name, likely))
    }

    /// A folder or a file that is named after a student, or a folder `ASSIGNMENT-LOGIN` of GitHub Classroom.
    pub(crate) fn by_path(&self, path: &str, likely: Option<usize>) -> Option<usize> {
        let (folders, file) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
        let by_login = |folder: &str| {
            let mut endings = folder.match_indices('-').map(|(at, _)| folder[at + 1..].to_lowercase());
            endings.find_map(|login| self.find(Sign::Login(login), likely))
        };
        // A file called `07.json` is as likely the seventh as it is student 7's.
        let by_name =
            |part: &str| self.by_name(part, likely).filter(|_| part.len() > 3 || part.parse::<u32>().is_err());
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim_end_matches(".faultline");
        folders
            .split(['/', '\\'])
            .find_map(|folder| by_name(folder).or_else(|| by_login(folder)))
            .or_else(|| by_name(stem))
    }
}

impl Sign {
    fn is_empty(&self) -> bool {
        let (Self::Moodle(text) | Self::Canvas(text) | Self::Login(text) | Self::Word(text)) = self;
        text.is_empty()
    }
}
