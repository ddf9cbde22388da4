//! The edits that are tried. They are the mutations, and more that are only used for mending.

mod borrowed;
mod bounds;
mod clauses;
pub(super) mod constants;
mod declarations;
mod divisions;
mod edit;
pub(super) mod guards;
mod literals;
mod loops;
mod missing;
mod objects;
mod placing;
pub(super) mod pointers;
mod repeats;
mod shapes;
mod statements;
mod terms;
mod values;
mod wording;

pub(super) use edit::{Edit, LINE_BREAK, size};
pub(super) use shapes::{is_comparison, is_literal};

use super::Survey;
use crate::base::order::Order;
use crate::services::mutate::{self, Mutation, Outline};
use faultline_ir::{Program, Span};
use faultline_syntax::ast::{BinaryOp, Expr, ExprKind, StmtKind};
use rustc_hash::FxHashSet;

/// The most literals, variables or expressions that an edit may choose among.
const MAX_BORROWED: usize = 16;

/// Making the edits of statements, and those that write new code, takes time that grows faster than the program. So they
/// are left out if it has more expressions than this.
const MOST_EXPRESSIONS: usize = 2500;

pub(super) fn is_too_large(outline: &Outline) -> bool {
    outline.spots.len() > MOST_EXPRESSIONS
}

/// The cures of the usual slips, smallest first.
pub(super) fn usual(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Edit> {
    let mut changes = mutate::mutations(outline);
    changes.extend(mutate::slips(outline));
    changes.extend(pointers::edits(outline, program, survey));
    changes.extend(objects::edits(outline));
    let mut edits = Edit::each(changes, outline);
    edits.extend(borrowed::simple(outline));
    edits.extend(values::edits(outline));
    edits.extend(literals::edits(outline, survey));
    edits.extend(declarations::edits(outline));
    edits.extend(loops::edits(outline));
    edits.extend(bounds::edits(outline, program, survey));
    edits.extend(divisions::edits(outline, program, survey));
    if !is_too_large(outline) {
        edits.extend(statements::edits(outline));
        edits.extend(missing::usual(outline));
    }
    edits.extend(repeats::edits(outline, &edits));
    tidied(outline, edits)
}

/// Drops the edits that make a statement into `sum += 0;` or the like, which only removes it in disguise.
///
/// They are not among the `pointless` ones, since mutation scores count them, and stored exercises rest on those scores.
pub(super) fn without_idle(outline: &Outline, mut edits: Vec<Edit>) -> Vec<Edit> {
    let mut idle = FxHashSet::default();
    for (statement, _) in outline.statements.iter().filter(|(_, is_in_block)| *is_in_block) {
        let StmtKind::Expr(Expr { kind: ExprKind::Assign { op_span, value, .. }, .. }) = &statement.kind else {
            continue;
        };
        for (operator, neutral) in [("+=", "0"), ("-=", "0"), ("*=", "1"), ("/=", "1")] {
            if outline.text(value.span) == neutral {
                idle.insert((*op_span, operator));
            } else if outline.text(*op_span) == operator {
                idle.insert((value.span, neutral));
            }
        }
    }
    edits.retain(|edit| !edit.parts.iter().any(|part| idle.contains(&(part.span, &*part.text))));
    edits
}

/// The edits that write new code, smallest first. There are many, and one of them may pass by chance, so they are tried
/// only if no usual edit is enough.
pub(super) fn further(outline: &Outline) -> Vec<Edit> {
    let kinds = [terms::edits, borrowed::expressions, clauses::edits, missing::further];
    tidied(outline, kinds.into_iter().filter(|_| !is_too_large(outline)).flat_map(|edits| edits(outline)).collect())
}

/// The edits that the runs themselves dictate.
pub(super) fn dictated(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Edit> {
    let changes = [wording::edits(outline, program, survey), pointers::settings(outline, program, survey).concat()];
    [Edit::each(changes.concat(), outline), bounds::enlargements(outline, program, survey)].concat()
}

fn tidied(outline: &Outline, mut edits: Vec<Edit>) -> Vec<Edit> {
    let pointless = pointless(outline);
    let is_pointless =
        |part: &Mutation| outline.text(part.span) == part.text || pointless.contains(&(part.span, &*part.text));
    // Every statement must keep its line, so code that is written over several cannot be borrowed.
    let adds_lines = |part: &Mutation| {
        part.text.matches(['\r', '\n']).count() > outline.text(part.span).matches(['\r', '\n']).count()
    };
    edits.retain(|edit| !edit.parts.iter().any(|part| is_pointless(part) || adds_lines(part)));
    // Of two edits that are the same, the one that names a slip stays, or else the smaller.
    edits.order_by_key(|edit| (edit.main().slip.is_none(), edit.size));
    let mut seen = FxHashSet::default();
    edits.retain(|edit| seen.insert(Vec::from_iter(edit.parts.iter().map(|part| (part.span, part.text.clone())))));
    edits.order_by_key(|edit| (edit.size, edit.main().span));
    edits
}

/// The changes that would leave `* 1`, `+ 0`, `x < x` or `x = x`, which nobody means to write. Each is a place and its new text.
fn pointless<'a>(outline: &Outline<'a>) -> FxHashSet<(Span, &'a str)> {
    let mut changes = FxHashSet::default();
    for spot in &outline.spots {
        match &spot.expr.kind {
            ExprKind::Binary { op, op_span, left, right } => {
                if is_comparison(spot.expr) {
                    changes.extend([(left.span, outline.text(right.span)), (right.span, outline.text(left.span))]);
                }
                match op {
                    BinaryOp::Mul | BinaryOp::Div | BinaryOp::Rem => _ = changes.insert((right.span, "1")),
                    BinaryOp::Add | BinaryOp::Sub => _ = changes.insert((right.span, "0")),
                    _ => {}
                }
                if outline.text(right.span) == "1" {
                    changes.extend(["*", "/", "%"].map(|other| (*op_span, other)));
                }
            }
            ExprKind::Assign { op: None, target, value, .. } => {
                changes.extend([(value.span, outline.text(target.span)), (target.span, outline.text(value.span))]);
            }
            _ => {}
        }
    }
    changes
}
