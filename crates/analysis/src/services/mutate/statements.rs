//! The mutations of whole statements.

use super::{Kind, Mutation, Outline};
use faultline_syntax::ast::{Stmt, StmtKind};

pub(super) fn mutations(outline: &Outline) -> Vec<Mutation> {
    let mutation = |&(statement, in_block): &(&Stmt, bool)| match &statement.kind {
        StmtKind::Expr(_) | StmtKind::Break(_) | StmtKind::Continue(_) => Some(outline.removal(statement, in_block)),
        StmtKind::If { branches, otherwise: Some(otherwise) } => {
            let then = &branches.last()?.body;
            // An `else if` is not swapped, since its `if` would then stand before the `else` and capture it.
            let is_safe = then.span.end <= otherwise.span.start && !matches!(otherwise.kind, StmtKind::If { .. });
            is_safe.then(|| outline.exchange(Kind::Branch, then.span, otherwise.span, then.span))
        }
        _ => None,
    };
    outline.statements.iter().filter_map(mutation).collect()
}

impl Outline<'_> {
    /// The mutation that removes a statement. Its line breaks stay, so that every other statement keeps its line
    /// number.
    pub(crate) fn removal(&self, statement: &Stmt, in_block: bool) -> Mutation {
        let breaks = self.text(statement.span).matches(['\r', '\n']);
        let text: String = (!in_block).then_some("{}").into_iter().chain(breaks).collect();
        self.mutation(Kind::Statement, statement.span, text, statement.span)
    }
}
