//! One edit, which may change the text in several places, and how big it is.

use crate::services::mutate::{Kind, Mutation, Outline, Slip};

/// Stands for a line break in new code, so that every statement keeps its line during the search. It is white space that
/// nobody types.
pub(crate) const LINE_BREAK: &str = "\x0c\x0b";

/// Commoner slips count as smaller, and adding code is bigger than changing it.
pub(crate) mod size {
    /// A letter or a space, or `<` for `<=`.
    pub(crate) const TYPO: u32 = 2;
    pub(crate) const OPERATOR: u32 = 3;
    pub(crate) const NAME: u32 = 4;
    pub(crate) const STATEMENT: u32 = 5;
    pub(crate) const TERM: u32 = 6;
    pub(crate) const CLAUSE: u32 = 7;
    /// Code that is there for one value alone.
    pub(crate) const SPECIAL_CASE: u32 = 8;
}

#[derive(Clone)]
pub(crate) struct Edit {
    /// There is at least one, and they do not overlap. The first is where the fault would lie.
    pub(crate) parts: Vec<Mutation>,
    pub(crate) size: u32,
    /// It only makes an array longer, so the fault may as well be in the index that goes past its end.
    pub(crate) makes_room: bool,
    /// It only keeps an index within its array, which ends that crash wherever the fault lies.
    pub(crate) skirts_crash: bool,
    /// What to say of it, where quoting its first part would not tell.
    pub(super) wording: Option<String>,
}

impl Edit {
    /// An edit of the size that is usual for its kind.
    pub(crate) fn of(change: Mutation, outline: &Outline) -> Self {
        Self::sized(usual_size(&change, outline.source), change)
    }

    pub(crate) fn each(changes: impl IntoIterator<Item = Mutation>, outline: &Outline) -> Vec<Self> {
        changes.into_iter().map(|change| Self::of(change, outline)).collect()
    }

    pub(super) fn sized(size: u32, change: Mutation) -> Self {
        Self { parts: vec![change], size, makes_room: false, skirts_crash: false, wording: None }
    }

    pub(super) fn worded(size: u32, parts: Vec<Mutation>, wording: String) -> Self {
        Self { parts, size, makes_room: false, skirts_crash: false, wording: Some(wording) }
    }

    pub(crate) fn main(&self) -> &Mutation {
        &self.parts[0]
    }

    /// The edit as a mutation, if it changes one place and is told by quoting that.
    pub(crate) fn into_mutation(mut self) -> Option<Mutation> {
        self.parts.pop().filter(|_| self.wording.is_none())
    }

    /// Words that follow "On line 9,".
    pub(crate) fn description(&self, source: &str) -> String {
        self.wording.clone().unwrap_or_else(|| self.main().description(source))
    }
}

fn usual_size(edit: &Mutation, source: &str) -> u32 {
    let old = edit.span.text(source);
    match edit.slip {
        Some(Slip::StringComparison | Slip::LostResult | Slip::Size | Slip::UnsetField | Slip::Cast) => {
            return size::TYPO;
        }
        Some(Slip::Identity | Slip::ChangeInLoop) => return 1,
        Some(Slip::Field) if old.is_empty() => return 1,
        Some(Slip::Field | Slip::Order) => return size::OPERATOR,
        Some(Slip::Pointer | Slip::Reference | Slip::Link | Slip::Function | Slip::Method) => return size::NAME,
        Some(Slip::NullTest) => return size::STATEMENT,
        None => {}
    }
    match edit.kind {
        Kind::Text => size::TYPO,
        Kind::Type if edit.text == "(double) " => size::TYPO,
        Kind::InitialValue if old.is_empty() => 1,
        Kind::Relational if old.trim_end_matches('=') == edit.text.trim_end_matches('=') => size::TYPO,
        Kind::Relational | Kind::Arithmetic | Kind::Logical | Kind::Type | Kind::InitialValue | Kind::Constant => {
            size::OPERATOR
        }
        Kind::Term if edit.text.is_empty() => size::TYPO + u32::from(old.contains(char::is_alphabetic)),
        Kind::Branch if old.is_empty() => size::OPERATOR,
        Kind::Index | Kind::Variable | Kind::Order => size::NAME,
        Kind::Branch if !old.contains(';') => size::NAME,
        Kind::Negation | Kind::Statement => size::STATEMENT,
        Kind::Term | Kind::Branch => size::TERM,
    }
}
