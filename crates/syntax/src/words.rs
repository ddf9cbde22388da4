//! The reserved words of Java, C and their contracts.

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

pub(crate) fn is_keyword(word: &str, dialect: Dialect) -> bool {
    SHARED.contains(&word) || own_keywords(dialect).contains(&word)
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
    candidates.find(|&candidate| candidate != word && strsim::osa_distance(&lower, candidate) <= slips)
}

/// What a word at the start of a contract's clause does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClauseWord {
    Requires,
    Ensures,
    Assert,
    Assume,
    Invariant,
    LoopInvariant,
    Constructor,
    /// ACSL's `loop`, the first of two words.
    Loop,
    /// Stands alone, and says nothing about a run.
    Modifier,
    /// Can be left out without changing what the other clauses mean.
    Unchecked,
    Unsupported,
}

/// The clauses that are checked, in their usual spelling.
pub(crate) const CLAUSES: [&str; 7] =
    ["requires", "ensures", "assert", "assume", "invariant", "loop_invariant", "constructor"];

pub(crate) fn clause_word(word: &str) -> Option<ClauseWord> {
    Some(match word {
        "requires" => ClauseWord::Requires,
        "ensures" => ClauseWord::Ensures,
        "assert" => ClauseWord::Assert,
        "assume" => ClauseWord::Assume,
        "invariant" => ClauseWord::Invariant,
        "loop_invariant" | "maintaining" | "maintains" => ClauseWord::LoopInvariant,
        "constructor" => ClauseWord::Constructor,
        "loop" => ClauseWord::Loop,
        "public" | "private" | "protected" | "static" | "instance" | "global" | "pure" | "strictly_pure" | "helper"
        | "spec_public" | "spec_protected" | "non_null" | "nullable" | "normal_behavior" | "normal_behaviour" => {
            ClauseWord::Modifier
        }
        "assignable" | "assigns" | "modifies" | "modifiable" | "accessible" | "decreases" | "decreasing"
        | "loop_variant" | "loop_writes" | "loop_modifies" | "terminates" | "diverges" | "measured_by" | "signals"
        | "signals_only" | "exits" | "allocates" | "frees" | "initially" | "constraint" => ClauseWord::Unchecked,
        "also"
        | "behavior"
        | "behaviour"
        | "exceptional_behavior"
        | "assumes"
        | "ghost"
        | "model"
        | "predicate"
        | "logic"
        | "lemma"
        | "axiom"
        | "axiomatic"
        | "inductive" => ClauseWord::Unsupported,
        _ => return None,
    })
}
