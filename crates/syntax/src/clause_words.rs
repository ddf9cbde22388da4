//! The words that begin the clauses of JML and ACSL.

use crate::words::closest;

/// What a word at the start of a clause does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClauseWord {
    Requires,
    Ensures,
    Assumes,
    Assert,
    Assume,
    /// ACSL's `check` and `admit` assert and assume, or stand before another clause.
    Check,
    Admit,
    Unreachable,
    Show,
    Invariant,
    LoopInvariant,
    /// A loop's variant, or before a function its measure.
    Decreases,
    Frame,
    LoopFrame,
    Constructor,
    /// ACSL's `loop`, the first of two words.
    Loop,
    /// ACSL's `for`, which ties a clause to some behaviours.
    For,
    Also,
    Behavior,
    ExceptionalBehavior,
    Signals,
    SignalsOnly,
    /// `complete` or `disjoint`.
    Coverage,
    /// What follows only repeats or illustrates the contract.
    Examples,
    Old,
    Ghost,
    Set,
    Model,
    /// `predicate`, `logic` or `inductive`.
    Definition,
    Axiomatic,
    /// Stands alone.
    Modifier(Modifier),
    /// Can be left out without changing what the other clauses mean.
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Pure,
    /// It makes a method pure without being a form of the keyword `pure`.
    ImpliesPure,
    Helper,
    Nullable,
    NonNull,
    /// It asks for other arithmetic than Faultline's.
    Arithmetic,
    /// It says nothing about a run.
    Silent,
}

use ClauseWord::*;

const WORDS: &[(ClauseWord, &[&str])] = &[
    (Requires, &["requires", "pre"]),
    (Ensures, &["ensures", "post"]),
    (Assert, &["assert", "hence_by"]),
    (Assume, &["assume"]),
    (Assumes, &["assumes"]),
    (Invariant, &["invariant"]),
    (LoopInvariant, &["loop_invariant", "maintaining", "maintains"]),
    (Constructor, &["constructor"]),
    (Check, &["check"]),
    (Admit, &["admit"]),
    (Unreachable, &["unreachable"]),
    (Show, &["show"]),
    (Decreases, &["decreases", "decreasing", "loop_decreases", "loop_variant", "measured_by"]),
    (Frame, &["assignable", "assigns", "modifies", "modifiable", "writes"]),
    (LoopFrame, &["loop_assigns", "loop_assignable", "loop_modifies", "loop_writes"]),
    (Loop, &["loop"]),
    (For, &["for"]),
    (Also, &["also"]),
    (Behavior, &["behavior", "behaviour", "normal_behavior", "normal_behaviour"]),
    (ExceptionalBehavior, &["exceptional_behavior", "exceptional_behaviour"]),
    (Signals, &["signals", "exsures"]),
    (SignalsOnly, &["signals_only"]),
    (Coverage, &["complete", "disjoint"]),
    (Examples, &["implies_that", "for_example", "example", "normal_example", "exceptional_example"]),
    (Old, &["old"]),
    (Ghost, &["ghost"]),
    (Set, &["set"]),
    (Model, &["model"]),
    (Definition, &["predicate", "logic", "inductive"]),
    (Axiomatic, &["axiomatic"]),
    (Modifier(Modifier::Pure), &["pure", "strictly_pure", "spec_pure"]),
    (Modifier(Modifier::ImpliesPure), &["function", "no_state", "heap_free"]),
    (Modifier(Modifier::Helper), &["helper"]),
    (Modifier(Modifier::Nullable), &["nullable", "nullable_by_default"]),
    (Modifier(Modifier::Arithmetic), &["spec_java_math", "code_java_math", "code_bigint_math"]),
    (Modifier(Modifier::NonNull), &["non_null"]),
    // Visibility, and where a declaration belongs.
    (Modifier(Modifier::Silent), &["public", "private", "protected", "spec_public", "spec_protected", "code", "final"]),
    (Modifier(Modifier::Silent), &["static", "instance", "global", "weak", "strong", "peer", "rep", "readonly"]),
    // What holds here anyway, and advice to other tools.
    (Modifier(Modifier::Silent), &["non_null_by_default", "spec_bigint_math", "spec_safe_math", "code_safe_math"]),
    (Modifier(Modifier::Silent), &["inline", "skiprac", "skipesc", "monitored", "uninitialized"]),
    // Other ways to end.
    (Unchecked, &["diverges", "terminates", "exits", "breaks", "continues", "returns"]),
    // What is read, called or used up.
    (Unchecked, &["accessible", "reads", "allocates", "frees", "callable", "captures", "duration", "working_space"]),
    // What is said of a class or a field.
    (Unchecked, &["initially", "constraint", "represents", "readable", "writable", "monitors_for", "in", "maps"]),
    // Aids to a proof, and the rest.
    (Unchecked, &["lemma", "axiom", "type", "import", "when", "refining", "recommends", "debug", "volatile"]),
];

/// Keywords that are also likely names for a variable or a function.
const NAMES_TOO: &[&str] = &[
    "pre",
    "post",
    "check",
    "show",
    "loop",
    "complete",
    "disjoint",
    "example",
    "old",
    "set",
    "model",
    "logic",
    "function",
    "helper",
    "code",
    "weak",
    "strong",
    "global",
    "instance",
    "peer",
    "rep",
    "type",
    "when",
    "in",
    "maps",
    "reads",
    "writes",
    "exits",
    "frees",
    "duration",
    "breaks",
    "returns",
    "debug",
    "predicate",
    "ghost",
];

pub(crate) fn clause_word(word: &str) -> Option<ClauseWord> {
    let word = word.strip_suffix("_redundantly").unwrap_or(word);
    WORDS.iter().find(|(_, spellings)| spellings.contains(&word)).map(|&(meaning, _)| meaning)
}

pub(crate) fn may_be_a_name(word: &str) -> bool {
    NAMES_TOO.contains(&word)
}

/// The keyword that `word` was probably meant to be.
pub(crate) fn intended_clause(word: &str) -> Option<&'static str> {
    let keywords = WORDS.iter().flat_map(|(_, spellings)| *spellings).copied();
    closest(word, keywords.filter(|keyword| !may_be_a_name(keyword)))
}
