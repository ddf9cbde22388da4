//! The edits of a counting loop's whole head: it counts from the wrong start, or the wrong way.

use super::placing::{line_count, loops};
use super::{Edit, size};
use crate::services::mutate::{Kind, Outline};
use faultline_syntax::Span;
use faultline_syntax::ast::{Expr, ExprKind, Loop, LoopKind, StmtKind};

/// The places of `for (i = first; i < bound; i++)`.
struct Counting {
    first: Span,
    comparison: Span,
    bound: Span,
    step: Span,
}

pub(super) fn edits(outline: &Outline) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (repeated, ..) in loops(outline).filter(|it| line_count(outline, it.0.head) == 1) {
        let Some(head) = Counting::of(repeated).filter(|head| head.is_written(outline)) else { continue };
        let [first, comparison, bound] = [head.first, head.comparison, head.bound].map(|span| outline.text(span));
        let mut add = |size, texts: [&str; 4]| edits.push(head.rewritten(outline, repeated, size, texts));
        match (first, comparison) {
            ("0", "<") => add(size::NAME, ["1", "<=", bound, "++"]),
            ("1", "<=") => add(size::NAME, ["0", "<", bound, "++"]),
            _ => {}
        }
        match comparison {
            "<" => add(size::STATEMENT, [&format!("{bound} - 1"), ">=", first, "--"]),
            "<=" => add(size::STATEMENT, [bound, ">=", first, "--"]),
            ">" => add(size::STATEMENT, [&format!("{bound} + 1"), "<=", first, "++"]),
            ">=" => add(size::STATEMENT, [bound, "<=", first, "++"]),
            _ => {}
        }
    }
    edits
}

impl Counting {
    fn of(repeated: &Loop) -> Option<Self> {
        let LoopKind::For { start: Some(start), condition: Some(condition), step: Some(step) } = &repeated.kind else {
            return None;
        };
        let first = match &start.kind {
            StmtKind::Variables(variables) if variables.len() == 1 => variables[0].value.as_ref()?,
            StmtKind::Expr(Expr { kind: ExprKind::Assign { op: None, value, .. }, .. }) => value,
            _ => return None,
        };
        let (ExprKind::Binary { op_span: comparison, right, .. }, ExprKind::Step { op_span: step, .. }) =
            (&condition.kind, &step.kind)
        else {
            return None;
        };
        Some(Self { first: first.span, comparison: *comparison, bound: right.span, step: *step })
    }

    /// Whether its places follow each other in the text, as they need not if a macro supplies several of them.
    fn is_written(&self, outline: &Outline) -> bool {
        let places = [self.first, self.comparison, self.bound, self.step];
        places.is_sorted_by(|a, b| a.end <= b.start) && !outline.unit.is_expanded(self.step)
    }

    fn rewritten(&self, outline: &Outline, repeated: &Loop, size: u32, texts: [&str; 4]) -> Edit {
        let (mut text, mut from) = (String::new(), self.first.start);
        for (span, new) in [self.first, self.comparison, self.bound, self.step].into_iter().zip(texts) {
            text += outline.text(Span::new(from, span.start));
            text += new;
            from = span.end;
        }
        Edit::sized(size, outline.mutation(Kind::InitialValue, self.first.to(self.step), text, repeated.head))
    }
}
