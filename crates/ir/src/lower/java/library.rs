//! The source of Java's library, from the crate's `library` folder. A file is parsed when it is first needed.

use faultline_syntax::{Dialect, ast};
use std::sync::OnceLock;

struct File {
    name: &'static str,
    classes: &'static [&'static str],
    text: &'static str,
}

const FILES: &[File] = &include!(concat!(env!("OUT_DIR"), "/java_library.rs"));

pub(super) struct Parsed {
    pub(super) unit: ast::Unit,
    pub(super) members: Vec<Vec<usize>>,
}

static PARSED: [OnceLock<Parsed>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

pub(super) fn parsed(file: usize) -> &'static Parsed {
    PARSED[file].get_or_init(|| {
        let unit = faultline_syntax::parse(FILES[file].text, Dialect::Java).0;
        Parsed { members: members(&unit), unit }
    })
}

/// The file that declares a top-level class.
pub(super) fn file_of(class: &str) -> Option<usize> {
    FILES.iter().position(|file| file.classes.contains(&class))
}

pub(super) fn class_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().flat_map(|file| file.classes).copied()
}

/// The package that `getName` gives for the classes of a file.
pub(super) fn package(file: usize) -> &'static str {
    const OF_LANG: [&str; 8] = ["Object", "Class", "String", "StringBuilder", "Throwable", "Integer", "Long", "Double"];
    const ALSO_OF_LANG: [&str; 6] = ["Float", "Short", "Byte", "Character", "Boolean", "StringBuffer"];
    match FILES[file].name {
        "IoExceptions" => "java.io",
        "Checks" => "org.opentest4j",
        "RegexExceptions" => "java.util.regex",
        "LangExceptions" => "java.lang",
        _ if FILES[file].classes.iter().any(|it| OF_LANG.contains(it) || ALSO_OF_LANG.contains(it)) => "java.lang",
        _ => "java.util",
    }
}

/// For each class of a unit, the positions of its members among the items.
pub(super) fn members(unit: &ast::Unit) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); unit.classes.len()];
    for (position, item) in unit.items.iter().enumerate() {
        if let Some(class) = unit.owner(item) {
            members[class].push(position);
        }
    }
    members
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_parses() {
        for file in super::FILES {
            let (_, diagnostics) = faultline_syntax::parse(file.text, faultline_syntax::Dialect::Java);
            let shown: Vec<_> = diagnostics.iter().map(|it| (&it.message, it.span.text(file.text))).collect();
            assert!(shown.is_empty(), "{}: {shown:?}", file.name);
        }
    }
}
