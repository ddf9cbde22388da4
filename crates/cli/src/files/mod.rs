//! Reading users' files as they arrive: in any common encoding, and never more than a limit.

mod folder;
mod supporting;

pub(crate) use supporting::supporting;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use faultline_api::{Field, Problem, Student, link};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const MIB: u64 = 1 << 20;
pub(crate) const MAX_SOURCE: u64 = MIB;
pub(crate) const MAX_DATA: u64 = 64 * MIB;
const STANDARD_INPUT: &str = "-";

/// Without its folder.
pub(crate) fn name(path: &Path) -> String {
    let name = path.file_name().filter(|name| *name != STANDARD_INPUT);
    name.unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn program(path: &Path, field: Field) -> Result<String, Problem> {
    let source = text(path, field, MAX_SOURCE)?;
    if link::from_file(&source).is_ok() {
        let problem = Problem::error(field, format!("{} is a saved analysis, not a program", path.display()));
        return Err(problem.with_help(format!("run `faultline open {}`", path.display())));
    }
    Ok(source)
}

/// The text of a file of tests. A folder's pairs become JSON.
pub(crate) fn tests(path: &Path) -> Result<String, Problem> {
    let tests = if path.is_dir() { folder::tests(path)? } else { text(path, Field::Tests, MAX_DATA)? };
    if tests.trim().is_empty() {
        return Err(Problem::error(Field::Tests, format!("{} is empty", path.display())));
    }
    Ok(tests)
}

/// An option's own text, unless it names a file.
pub(crate) fn text_or_file(value: &str) -> Result<String, Problem> {
    let path = Path::new(value);
    // A misspelt name must not be taken for the text.
    let looks_like_one = [".txt", ".in", ".json"].iter().any(|end| value.ends_with(end)) && !value.contains(' ');
    if value == STANDARD_INPUT || looks_like_one || (path.exists() && !path.is_dir()) {
        return data(path, Field::Input);
    }
    Ok(value.to_owned())
}

pub(crate) fn holds_any(path: &Path, texts: &[&str]) -> bool {
    let held = if path.is_file() { text(path, Field::Options, MAX_DATA).unwrap_or_default() } else { String::new() };
    !held.is_empty() && texts.contains(&held.as_str())
}

/// What a program reads or prints, which must not depend on the system that saved it.
fn data(path: &Path, field: Field) -> Result<String, Problem> {
    Ok(text(path, field, MAX_DATA)?.replace("\r\n", "\n"))
}

/// `limit` is in bytes of UTF-8.
pub(crate) fn text(path: &Path, field: Field, limit: u64) -> Result<String, Problem> {
    let refusal = |why: String| Problem::error(field, format!("{} {why}", path.display()));
    let too_large = || refusal(format!("is larger than the limit of {} MiB", limit / MIB));
    if path.is_dir() {
        return Err(refusal("is a folder, not a file".into()));
    }
    // UTF-16 takes twice the room, and its byte-order mark.
    let most = 2 * limit + 2;
    let bytes = read(path, most + 1).map_err(|error| refusal(unread(&error)))?;
    let text = decode(&bytes);
    if bytes.len() as u64 > most || text.len() as u64 > limit {
        return Err(too_large());
    }
    if text.contains('\0') {
        return Err(refusal("is not a text file".into()).with_help("save it as plain text"));
    }
    Ok(text)
}

pub(crate) fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let refusal = |why: String| Problem::error(Field::Options, format!("{} {why}", path.display()));
    let bytes = read(path, limit + 1).map_err(|error| refusal(unread(&error)))?;
    if bytes.len() as u64 > limit {
        Err(refusal(format!("is larger than the limit of {} MiB", limit / MIB)))
    } else {
        Ok(bytes)
    }
}

pub(crate) fn roster(path: &Path) -> Result<Vec<Student>, Problem> {
    let text =
        text(path, Field::Options, MAX_DATA).map_err(|problem| problem.with_help("give the class list as CSV"))?;
    faultline_class::roster::read(&text)
        .map_err(|why| Problem::error(Field::Options, format!("{}: {why}", path.display())))
}

/// `None` if the bytes are not text.
pub(crate) fn as_text(bytes: &[u8]) -> Option<String> {
    Some(decode(bytes)).filter(|text| !text.contains('\0'))
}

fn unread(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "does not exist".into(),
        _ => format!("cannot be read: {error}"),
    }
}

fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == STANDARD_INPUT { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A byte-order mark overrules the guess.
fn decode(bytes: &[u8]) -> String {
    let guess: &'static Encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    guess.decode(bytes).0.into_owned()
}

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "int été;";
    let marked = format!("\u{feff}{text}");
    let mut files = vec![b"int \xe9t\xe9;".to_vec()];
    for form in [text, &marked] {
        files.push(form.into());
        files.push(form.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(form.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    for bytes in files {
        assert_eq!(decode(&bytes), text, "{bytes:?}");
    }
}
