//! The mutations of whole statements.

use super::{Kind, Mutation, Outline};
use faultline_syntax::ast::{Stmt, StmtKind};

pub(super) fn mutations(outline: &Outline) -> Vec<Mutation> {
    let mutation = |&(statement, in_block): &(&Stmt, bool)| match &statement.kind {
        StmtKind::Expr(_) | StmtKind::Break(_) | StmtKind::Continue(_) => Some(outline.removal(statement, in_block)),
        StmtKind::If { branches, otherwise: Some(otherwise) } => {
            let then = &branches.last()?.body;
            // An `if` moved before the `else` would capture it.
            let is_safe = then.span.end <= otherwise.span.start && !matches!(otherwise.kind, StmtKind::If { .. });
            is_safe.then(|| outline.exchange(Kind::Branch, then.span, otherwise.span, then.span))
        }
        _ => None,
    };
    outline.statements.iter().filter_map(mutation).collect()
}

impl Outline<'_> {
    /// The statement gone, and every other on the line where it was.
    pub(crate) fn removal(&self, statement: &Stmt, in_block: bool) -> Mutation {
        let breaks = self.text(statement.span).matches(['\r', '\n']);
        let text: String = (!in_block).then_some("{}").into_iter().chain(breaks).collect();
        self.mutation(Kind::Statement, statement.span, text, statement.span)
    }
}
