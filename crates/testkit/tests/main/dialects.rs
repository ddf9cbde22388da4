//! Nothing after lowering asks which language a program is in. It asks a table, so that a new language has one place
//! to give its answers.

use std::path::{Path, PathBuf};

const AFTER_LOWERING: [&str; 3] = ["exec", "encode", "analysis"];

const MAY_NAME_A_DIALECT: [&str; 3] = [
    // It maps dialects to and from the languages of a request.
    "analysis/src/base/session/compile.rs",
    // It chooses the table of spellings.
    "analysis/src/base/session/spelling.rs",
    // It borrows C's parser to read the escapes in a typed string.
    "analysis/src/base/suite/typed.rs",
];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Comments and unit tests do not count.
fn names_a_dialect(file: &str) -> bool {
    let code = file.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    // What starts with a small letter is a function, such as `Dialect::detect`.
    lines.flat_map(|line| line.split("Dialect::").skip(1)).any(|rest| !rest.starts_with(char::is_lowercase))
}

#[test]
fn only_the_listed_files_name_a_dialect_after_lowering() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut files: Vec<_> =
        AFTER_LOWERING.iter().flat_map(|name| files_under(&crates.join(name).join("src"))).collect();
    files.retain(|path| !path.ends_with("tests.rs") && names_a_dialect(&std::fs::read_to_string(path).unwrap()));
    files.sort();
    assert_eq!(files, MAY_NAME_A_DIALECT.map(|file| crates.join(file)), "ask `Semantics` or `Spelling` instead");
}
