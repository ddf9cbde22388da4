//! The reserved words of Java and C.

use crate::Dialect;

const SHARED: &[&str] = &[
    "if", "else", "while", "for", "return", "int", "do", "switch", "case", "default", "break", "continue", "void",
    "char", "short", "long", "float", "double", "static", "const", "enum", "goto", "volatile",
];
const JAVA: &[&str] = &[
    "boolean",
    "byte",
    "class",
    "public",
    "private",
    "protected",
    "final",
    "new",
    "import",
    "package",
    "assert",
    "true",
    "false",
    "null",
    "try",
    "catch",
    "finally",
    "throw",
    "throws",
    "abstract",
    "extends",
    "implements",
    "instanceof",
    "interface",
    "native",
    "strictfp",
    "super",
    "synchronized",
    "transient",
];
const C: &[&str] =
    &["unsigned", "signed", "struct", "union", "typedef", "extern", "sizeof", "register", "auto", "_Bool"];

fn own_keywords(dialect: Dialect) -> &'static [&'static str] {
    if dialect == Dialect::Java { JAVA } else { C }
}

/// Most words differ in their first byte, which is far quicker to compare than a whole text.
#[inline]
pub(crate) fn are_same(one: &str, other: &str) -> bool {
    one.as_bytes().first() == other.as_bytes().first() && one == other
}

pub(crate) fn is_keyword(word: &str, dialect: Dialect) -> bool {
    let is_word = |keyword: &&str| are_same(keyword, word);
    // Many names have one letter, and no keyword has.
    word.len() > 1 && (SHARED.iter().any(is_word) || own_keywords(dialect).iter().any(is_word))
}

/// The keyword that `word` was probably meant to be.
pub(crate) fn intended_keyword(word: &str, dialect: Dialect) -> Option<&'static str> {
    match (word, dialect) {
        ("elif" | "elsif" | "elseif", _) => Some("else if"),
        ("foreach", _) => Some("for"),
        ("bool", Dialect::Java) => Some("boolean"),
        ("string", Dialect::Java) => Some("String"),
        ("boolean", Dialect::C) => Some("bool"),
        _ => closest(word, SHARED.iter().chain(own_keywords(dialect)).copied()),
    }
}

/// The first candidate that differs from `word` by letter case, or by one slip of the hand.
pub(crate) fn closest(word: &str, mut candidates: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let lower = word.to_lowercase();
    let slips = usize::from(word.len() > 2);
    let is_near = |candidate: &str| {
        lower.chars().count().abs_diff(candidate.len()) <= slips && strsim::osa_distance(&lower, candidate) <= slips
    };
    candidates.find(|&candidate| candidate != word && is_near(candidate))
}
