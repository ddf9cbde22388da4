//! What a verdict does not cover.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caveat {
    pub kind: CaveatKind,
    /// Whole sentences, which can follow any wording of the verdict.
    pub text: String,
}

impl Caveat {
    pub fn new(kind: CaveatKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    /// A claim and then each caveat. Reports hold claims only in this form, so a reader of the text misses none.
    pub fn append(claim: String, caveats: &[Self]) -> String {
        caveats.iter().fold(claim, |text, caveat| format!("{text} {}", caveat.text))
    }

    /// Undoes [`Self::append`], for a host that lists the caveats under the claim.
    pub fn strip<'a>(text: &'a str, caveats: &[Self]) -> &'a str {
        caveats.iter().rfold(text, |text, caveat| text.strip_suffix(&caveat.text).map_or(text, str::trim_end))
    }

    /// Whether it rules out any word of proof, where others only narrow what was proved.
    pub fn is_grave(&self) -> bool {
        self.kind.heading().is_some()
    }
}

/// The gravest come first, which is the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaveatKind {
    /// No input is known that meets the precondition and the assumptions.
    ImpossiblePrecondition,
    /// An input is known that fails after a signed overflow.
    FailsByOverflow,
    /// An annotation was read but not checked, or an invariant is assumed that nothing establishes.
    Unchecked,
    /// Only a crash could have failed.
    NoSpecification,
    /// Every run exits before its postcondition, or is left out as inexact.
    Unreached,
    /// No run within the bound gets as far as what was to be checked.
    Vacuous,
    /// Longer runs or arrays were not searched.
    Bound,
    /// A loop may never end.
    Termination,
    /// The lengths of arrays were assumed.
    Lengths,
    /// Some ways for pointers to be set, or to share memory, were not searched.
    References,
    /// Globals and fields were taken as they are initialised.
    FirstCall,
    /// Standard input was taken to be well formed.
    WellFormedInput,
    /// `main` was given no arguments.
    CommandLine,
    /// C's `long` and pointers were taken to have 64 bits, or a run may differ from one under gcc or Java.
    Platform,
    /// `malloc` was taken never to fail, and its blocks to start as zeros.
    Heap,
    /// Only numbers in a range that the user chose were considered.
    Range,
    /// Runs were left out in which a contract's arithmetic needs more than 64 bits.
    Inexact,
    /// Runs with a signed overflow were left out.
    Overflow,
}

impl CaveatKind {
    /// What heads a verdict that has such a caveat.
    pub(crate) fn heading(self) -> Option<&'static str> {
        match self {
            Self::ImpossiblePrecondition => Some("No input was found to meet the precondition"),
            Self::FailsByOverflow => Some("Fails only by overflow"),
            Self::Unchecked => Some("Part of the specification was not checked"),
            Self::NoSpecification => Some("No specification to check"),
            Self::Unreached => Some("No run was checked to its end"),
            Self::Vacuous => Some("The bound is too low to tell"),
            _ => None,
        }
    }
}
