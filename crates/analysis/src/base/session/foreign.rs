//! Recognises a program in a language that Faultline does not read. It is asked only about text that does not compile,
//! so it can never turn a good program away.

use faultline_api::{Field, Problem, Range};

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// Whether a line, less its indentation, could hardly be Java or C.
    is_sign: fn(&str) -> bool,
}

/// TypeScript is taken for JavaScript.
const LANGUAGES: [Language; 4] = [
    Language { name: "C++", extensions: &["cpp", "cc", "cxx", "hpp"], is_sign: is_cpp },
    Language { name: "C#", extensions: &["cs"], is_sign: is_c_sharp },
    Language { name: "JavaScript", extensions: &["js", "mjs", "ts"], is_sign: is_javascript },
    Language { name: "Python", extensions: &["py"], is_sign: is_python },
];

/// The one thing to say about such a program, in place of the mistakes that reading it as Java or C would find.
pub(super) fn refusal(source: &str, file_name: &str, field: Field) -> Option<Problem> {
    let extension = file_name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
    let by_name = LANGUAGES.iter().find(|it| extension.as_deref().is_some_and(|own| it.extensions.contains(&own)));
    // A call that lacks its semicolon looks like Python, but not in a program whose other statements have theirs.
    let has_semicolons = code_lines(source).any(|(_, line)| line.trim_end().ends_with(';'));
    let possible = || LANGUAGES.iter().filter(|language| !(has_semicolons && language.name == "Python"));
    let by_text = code_lines(source).find_map(|(number, line)| {
        possible().find(|language| (language.is_sign)(line.trim())).map(|language| (language, number, line))
    });
    let (language, line, text) = by_text.or(by_name.map(|language| (language, 1, "")))?;
    let message = format!("This looks like {}, which Faultline does not read.", by_name.unwrap_or(language).name);
    let range = Range { line, column: 1, end_line: line, end_column: text.chars().count() as u32 + 1 };
    Some(Problem::error(field, message).at(range).with_help("It reads Java and C."))
}

/// Each line with its number, less the comments of Java and C, in which anything may be written.
fn code_lines(source: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut is_in_comment = false;
    (1..).zip(faultline_api::source_lines(source)).filter_map(move |(number, line)| {
        let starts_in_comment = is_in_comment;
        is_in_comment = match (line.rfind("/*"), line.rfind("*/")) {
            (None, None) => is_in_comment,
            (opening, closing) => opening > closing,
        };
        let code = line.split("//").next()?.split("/*").next()?;
        (!starts_in_comment).then_some((number, code))
    })
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

fn is_cpp(line: &str) -> bool {
    let header = line.strip_prefix("#include").and_then(|rest| rest.trim().strip_prefix('<')?.strip_suffix('>'));
    let starts = ["using namespace ", "std::", "cout <<", "cout<<", "cin >>", "cin>>", "template <", "template<"];
    header.is_some_and(|name| ["iostream", "vector", "algorithm", "iomanip", "cstdio", "bits/stdc++.h"].contains(&name))
        || starts_with_any(line, &starts)
}

fn is_c_sharp(line: &str) -> bool {
    starts_with_any(line, &["using System", "Console.Write"])
}

fn is_javascript(line: &str) -> bool {
    let declared = ["let ", "const "].iter().find_map(|word| line.strip_prefix(word)?.split_once('='));
    let has_no_type = declared.is_some_and(|(name, _)| name.trim().chars().all(char::is_alphanumeric));
    has_no_type || starts_with_any(line, &["function ", "export function ", "console.log("])
}

fn is_python(line: &str) -> bool {
    let opens_a_block =
        line.ends_with(':') && starts_with_any(line, &["def ", "elif ", "if ", "for ", "while ", "class "]);
    let is_a_call = line.ends_with(')') && (line.starts_with("print(") || line.contains("input("));
    let is_an_import = line.starts_with("from ") && line.contains(" import ");
    opens_a_block || (is_a_call && !starts_with_any(line, &["void ", "int ", "static "])) || is_an_import
}
